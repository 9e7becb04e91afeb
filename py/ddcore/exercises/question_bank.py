"""Each part as a question, with a key that an LMS can hold.

An LMS takes one number a question, and Canvas rounds keys to four decimals. So a pair is asked
for by its second number, and a very small or large answer as a multiple of a power of ten.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ddcore.app.text import Catalogue, Text, say
from ddcore.exercises.answer_types import RIGHT, Options, Pair, Part, Quantity
from ddcore.exercises.problem import Problem
from ddcore.exercises.problem_set import title

text = Catalogue("gradebook")

DECIMALS = 4


@dataclass(frozen=True)
class Answer:
    """An option's HTML, or a number with its `margin`."""

    given: str
    right: bool
    feedback: str
    margin: str = "0"


@dataclass(frozen=True)
class BankItem:
    """The words are HTML. A number is entered in units of 10^power."""

    statement: str
    prompt: str
    solution: str
    answers: Sequence[Answer]
    is_choice: bool = False
    power: int = 0

    @property
    def body(self) -> str:
        return self.statement + self.prompt


Questions = Mapping[Problem, Sequence[BankItem]]  # one for each part


@dataclass(frozen=True)
class ItemGroup:
    """One part in every variant; a quiz picks one of them for each student."""

    key: str
    title: str
    questions: Sequence[BankItem]


def decimal(number: float) -> str:
    return f"{number:.{DECIMALS}f}".rstrip("0").rstrip(".")


def _single(part: Pair) -> Quantity:
    """The second number; of a direction, when its first is positive."""

    def second(pair: tuple[float, float]) -> float:
        return -pair[1] if part.direction and pair[0] < 0 else pair[1]

    mistakes = {name: second(pair) for name, pair in part.mistakes.items()}
    return Quantity(part.name, second(part.value), mistakes, within=part.within)


def _numbers(problem: Problem, part: Quantity, power: int, language: str) -> Iterator[Answer]:
    for verdict, value in {RIGHT: part.value, **part.mistakes}.items():
        exact, tolerance = value / 10.0**power, part.tolerance(value) / 10.0**power
        # Rounded inwards, so that the LMS accepts nothing that our own checker would not.
        spare = tolerance - abs(round(exact, DECIMALS) - exact)
        margin = math.floor(spare * 10**DECIMALS * (1 - 1e-6)) / 10**DECIMALS
        # Nobody enters a mistake that is far off the scale that the question asks for.
        if margin >= 0 and abs(exact) < 1e4:
            feedback = say(problem.feedback(part, verdict), language)
            yield Answer(decimal(exact), verdict == RIGHT, feedback, decimal(margin))


def question(problem: Problem, part: Part, language: str) -> BankItem:
    def paragraphs(*texts: Text) -> str:
        return "".join(f"<p>{say(each, language)}</p>" for each in texts)

    statement, asked = paragraphs(problem.words("statement")), [problem.words(part.name)]
    solution = paragraphs(problem.solution(part))
    if isinstance(part, Options):
        options = [
            Answer(say(label, language), name == RIGHT, say(problem.feedback(part, name), language))
            for name, label in problem.options(part).items()
        ]
        return BankItem(statement, paragraphs(*asked), solution, options, is_choice=True)
    if isinstance(part, Pair):
        which = "enter.direction" if part.direction else "enter.second"
        asked.append(text(which, second=problem.words(part.name, "second")))
        part = _single(part)
    power = 0
    if part.within is None:
        if not 0.1 <= abs(part.value) < 1000:
            power = int(f"{part.value:.6e}".partition("e")[2])
        exponent = str(power).replace("-", "−")
        asked.append(text("enter.scaled", power=exponent) if power else text("enter.plain"))
    answers = list(_numbers(problem, part, power, language))
    return BankItem(statement, paragraphs(*asked), solution, answers, power=power)


def groups(
    variants: Sequence[Sequence[Problem]], questions: Questions, language: str
) -> Iterator[ItemGroup]:
    for problems in zip(*variants, strict=True):
        first = problems[0]
        for index, part in enumerate(first.parts):
            name = f"{say(title(first.name), language)} ({index + 1})"
            yield ItemGroup(first.key(part), name, [questions[each][index] for each in problems])
