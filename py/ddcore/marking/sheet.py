"""A class's marks: a row for each file, and a column for each part."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ddcore.app.csv_file import write_csv
from ddcore.app.text import InputError, Words, say
from ddcore.exercises import progress
from ddcore.exercises.problem_set import EXERCISES, NAMES, pose, title
from ddcore.exercises.progress import Progress
from ddcore.guides import activity
from ddcore.marking import text
from ddcore.marking.hand_in import HandIn, Remark
from ddcore.marking.marker import Assignment, MarkedPart, mark
from ddcore.marking.pile import Handed
from ddcore.marking.versions import carried_over, is_a_version


@dataclass
class SheetRow:
    """A file that could not be marked has a note that says why."""

    file: str
    code: str = ""
    name: str = ""
    is_marked: bool = False
    score: float | None = None
    parts: list[MarkedPart] = field(default_factory=list)
    charts: list[Remark] = field(default_factory=list)
    notes: list[Words] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.code or self.name


@dataclass
class SheetColumn:
    """`share_right` is of all the marked files, and None for a part that nothing marks."""

    key: str
    label: str
    share_right: float | None
    is_written: bool


@dataclass
class SheetExercise:
    name: str
    title: Words
    parts: int


@dataclass
class Sheet:
    title: Words
    exercises: list[SheetExercise]  # whose parts the columns are; none for an activity
    columns: list[SheetColumn]
    rows: list[SheetRow]
    mean: float | None
    notes: list[Words]


def _id_of(handed: HandIn, language: str) -> str | None:
    """Its activity's id; "" for exercises; None for a report with nothing but charts."""
    if handed.assignment is None:
        return None
    return handed.assignment.activity and activity.read(handed.assignment.activity, language).id


class ClassMarker:
    """Marks every file against one assignment: the lecturer's, or else the one that most name.

    So a student who edits the right answers in their own file gains nothing.
    """

    def __init__(self, files: Sequence[Handed], given: Assignment, language: str) -> None:
        self._language, self._notes = language, list[Words]()
        self._files = [self._identified(each) for each in files]
        self.assignment = given if given != Assignment() else self._of_most()
        self._blank = mark(Progress("").write(), self.assignment, language).parts
        self.rows: list[SheetRow] = []

    def _identified(self, handed: Handed) -> tuple[Handed, str | None]:
        try:
            return handed, _id_of(handed.content, self._language) if handed.content else None
        except InputError as error:
            return Handed(handed.file, problem=error.text), None

    def _markdown(self, assignment: Assignment) -> str:
        return activity.markdown_of(assignment.activity, self._language)

    def _of_most(self) -> Assignment:
        counts = Counter(found for _, found in self._files if found is not None)
        most = max(counts, key=counts.__getitem__, default="")
        handed_in = [each.content for each, found in self._files if each.content and found == most]
        if not most:
            return self._most_exercises(handed_in)
        named = [each.assignment or Assignment() for each in handed_in]
        versions = Counter(map(self._markdown, named))
        self._notes.append(text("own_copies" if len(versions) == 1 else "many_copies"))
        return max(named, key=lambda each: versions[self._markdown(each)])

    def _most_exercises(self, handed_in: Sequence[HandIn]) -> Assignment:
        """By vote, so that no one file, by naming more or fewer, changes the class's scores."""
        sets = [each.assignment or Assignment() for each in handed_in]
        named = Counter(self._exercises(each) for each in sets if each.exercises)
        commonest = max(named, key=named.__getitem__, default=NAMES)
        votes = Counter[str]()
        for each, own in zip(handed_in, sets, strict=True):
            # A progress file names no set, so it is of the commonest if its answers keep to that.
            answered = {key.split(".")[0] for key in progress.read(each.saved).answers}
            keeps_to_it = not own.exercises and answered <= set(commonest)
            votes.update(commonest if keeps_to_it else self._exercises(own))
        needed = max(votes.values(), default=0) / 2
        return Assignment(EXERCISES.write(tuple(name for name in NAMES if votes[name] >= needed)))

    def _exercises(self, assignment: Assignment) -> tuple[str, ...]:
        try:
            return EXERCISES.read(assignment.exercises)
        except InputError:
            return ()

    def _row(self, handed: Handed) -> SheetRow:
        content = handed.content
        if content is None:
            return SheetRow(handed.file, notes=[handed.problem or ""])
        given = progress.read(content.saved)
        row = SheetRow(handed.file, given.variant, content.name, charts=content.charts)
        try:
            answers = self._answers(given, content.assignment, row)
            marking = mark(answers.write(), self.assignment, self._language)
        except InputError as error:
            row.notes = [error.text]
        else:
            row.is_marked, row.score, row.parts = True, marking.score, marking.parts
        return row

    def _answers(self, given: Progress, own: Assignment | None, row: SheetRow) -> Progress:
        """As answers to the assignment that is being marked. Raises InputError if they are not."""
        if own is None:
            raise InputError(text("only_charts"))
        if not (own.activity or self.assignment.activity):
            if not set(self._exercises(self.assignment)) <= set(self._exercises(own)):
                row.notes.append(text("other_exercises"))
            return given
        if own.activity and self.assignment.activity:
            old, new = (activity.read(e.activity, self._language) for e in (own, self.assignment))
            if old.given == new.given:
                return given
            if is_a_version(old, new):
                row.notes.append(text("other_version"))
                return carried_over(given, old, new)
        raise InputError(text("other_assignment", title=own.title(self._language)))

    def work(self) -> Iterator[float]:
        """Marks a file at a time, for a `Task`."""
        for handed, _ in self._files:
            yield len(self.rows) / len(self._files)
            self.rows.append(self._row(handed))
        marked = [row for row in self.rows if row.is_marked]
        counts = Counter(row.student for row in marked)
        for row in marked:
            if not row.student:
                row.notes.append(text("no_code"))
            elif counts[row.student] > 1:
                row.notes.append(text("repeated_code", count=counts[row.student]))

    def sheet(self) -> Sheet:
        marked, columns = [row for row in self.rows if row.is_marked], []
        for index, part in enumerate(self._blank):
            right = sum(bool(row.parts[index].right) for row in marked)
            share = right / len(marked) if marked and part.right is not None else None
            key = part.label if self.assignment.activity else part.key
            columns.append(SheetColumn(key, part.label, share, part.is_written))
        scores = [row.score for row in marked if row.score is not None]
        mean = round(sum(scores) / len(scores), 1) if scores else None
        names = () if self.assignment.activity else self._exercises(self.assignment)
        exercises = [SheetExercise(name, title(name), len(pose(name).parts)) for name in names]
        heading = self.assignment.title(self._language)
        return Sheet(heading, exercises, columns, self.rows, mean, self._notes)


def to_csv(sheet: Sheet, language: str) -> bytes:
    """A part is 1 or 0, or what was written. The last column has anything that needs a look."""

    def cells(row: SheetRow) -> list[str | float]:
        parts = [each.answer if each.right is None else int(each.right) for each in row.parts]
        comments = "\n".join(f"{each.title}: {each.comment}" for each in row.charts if each.comment)
        extras = {"name": row.name, "comments": comments}
        return [
            row.file,
            row.code,
            "" if row.score is None else row.score,
            *(parts or [""] * len(sheet.columns)),
            *(extras[name] for name in used),
            " ".join(say(note, language) for note in row.notes),
        ]

    has = {
        "name": any(row.name for row in sheet.rows),
        "comments": any(each.comment for row in sheet.rows for each in row.charts),
    }
    used = [name for name in has if has[name]]
    heading = ["file", "code", "score", *(column.key for column in sheet.columns), *used, "note"]
    return write_csv([heading, *map(cells, sheet.rows)])
