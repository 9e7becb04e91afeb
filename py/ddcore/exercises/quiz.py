"""Many variants of some exercises, for question banks and for paper."""

from collections.abc import Callable
from dataclasses import dataclass

from ddcore.app.settings import Count
from ddcore.app.text import Catalogue, InputError, excerpt
from ddcore.exercises import canvas, moodle, paper
from ddcore.exercises.markup import read_title, zip_file
from ddcore.exercises.problem_set import EXERCISES, pose
from ddcore.exercises.question_bank import groups, question
from ddcore.exercises.variant import LONGEST_CODE, VARIANT

text = Catalogue("gradebook")

VARIANTS = Count(text, "variants", 30, 1, 500)


def _read_code(given: str) -> str:
    try:
        return VARIANT.read(given)
    except InputError:
        raise InputError(text("bad_code", given=excerpt(given), limit=LONGEST_CODE)) from None


def _read_count(given: str) -> int:
    try:
        return VARIANTS.read(given)
    except InputError:
        raise InputError(text("bad_count", given=excerpt(given), limit=VARIANTS.high)) from None


def read_codes(roster: str) -> list[str]:
    """One code a line, so that "Kim, Minsu" is one student."""
    codes: dict[str, str] = {}
    for given in roster.splitlines():
        code = _read_code(given)
        if code in codes:
            raise InputError(text("repeated_code", code=excerpt(given.strip())))
        if code:
            codes[code] = " ".join(given.split())
        if len(codes) > VARIANTS.high:
            raise InputError(text("many_codes", limit=VARIANTS.high))
    return list(codes.values())


@dataclass
class Quiz:
    """A variant for each code of the roster; without one, the codes are <series>-1, -2, ….

    Students are shown only the number, since the whole code opens the worked solutions.
    """

    language: str
    series: str
    variants: str = str(VARIANTS.default)
    roster: str = ""
    exercises: str = ""
    title: str = ""

    def __post_init__(self) -> None:
        self.title = read_title(self.title, self.language)
        self.labels = self.codes = read_codes(self.roster)
        if not self.codes:
            if not _read_code(self.series):  # the codes would be the labels that students see
                raise InputError(text("blank_series"))
            self.labels = [str(number + 1) for number in range(_read_count(self.variants))]
            self.codes = [f"{self.series}-{label}".lstrip("-") for label in self.labels]
        names = EXERCISES.read(self.exercises)
        self.problems = [[pose(name, _read_code(code)) for name in names] for code in self.codes]
        self.questions = {
            problem: [question(problem, part, self.language) for part in problem.parts]
            for variant in self.problems
            for problem in variant
        }

    def moodle(self) -> bytes:
        return moodle.bank(self.title, self.labels, self.problems, self.questions, self.language)

    def canvas(self) -> bytes:
        by_part = groups(self.problems, self.questions, self.language)
        return canvas.package(self.title, self.labels, by_part)

    def key(self) -> bytes:
        return paper.answer_key(
            self.labels, self.codes, self.problems, self.questions, self.language
        )

    def worksheet(self) -> bytes:
        return paper.worksheet(self.title, self.labels, self.problems, self.language)


FILES: dict[str, Callable[[Quiz], bytes]] = {
    "moodle.xml": Quiz.moodle,
    "canvas-qti.zip": Quiz.canvas,
    "answer-key.csv": Quiz.key,
    "worksheet.html": Quiz.worksheet,
}


def export(quiz: Quiz) -> bytes:
    """Every file in one zip, so that a key is never apart from its questions."""
    return zip_file({name: make(quiz) for name, make in FILES.items()})
