"""Moodle XML: a category for each exercise, with a Cloze question for each variant.

A Cloze question has its answers in its text, as fields like {1:NUMERICAL:=2.5:0.02#Right~%0%…}.
"""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from ddcore.app.text import say
from ddcore.exercises.markup import leaf, tag, xml_file
from ddcore.exercises.problem import Problem
from ddcore.exercises.problem_set import title as title_of
from ddcore.exercises.question_bank import Answer, BankItem, Questions

_MARKS = re.compile(r"[{}~\\]|(?<!&)#")


def _in_field(html: str) -> str:
    """Moodle cuts a field at its own marks, and then decodes the entities in it once.

    A backslash will not do: Moodle leaves the one before a tilde in the text.
    """
    return _MARKS.sub(lambda mark: f"&#{ord(mark[0])};", html).replace("&", "&amp;")


def _alternative(answer: Answer, is_choice: bool) -> str:
    given = _in_field(answer.given) if is_choice else f"{answer.given}:{answer.margin}"
    return f"{'=' if answer.right else '%0%'}{given}#{_in_field(answer.feedback)}"


def field(item: BankItem) -> str:
    """Worth one point. Options are shuffled radio buttons, since a menu cannot show subscripts."""
    kind = "MULTICHOICE_VS" if item.is_choice else "NUMERICAL"
    return f"{{1:{kind}:{'~'.join(_alternative(each, item.is_choice) for each in item.answers)}}}"


def _numbered(items: Iterable[str]) -> str:
    return f"<ol>{''.join(f'<li>{each}</li>' for each in items)}</ol>"


def _html(name: str, content: str) -> Element:
    return tag(name, leaf("text", content), format="html")


def _cloze(name: str, items: Sequence[BankItem]) -> Element:
    parts = _numbered(f'{each.prompt}<div class="mb-3">{field(each)}</div>' for each in items)
    return tag(
        "question",
        tag("name", leaf("text", name)),
        _html("questiontext", items[0].statement + parts),
        _html("generalfeedback", _numbered(each.solution for each in items)),
        type="cloze",
    )


def bank(
    title: str,
    labels: Sequence[str],
    variants: Sequence[Sequence[Problem]],
    questions: Questions,
    language: str,
) -> bytes:
    entries = []
    for number, problems in enumerate(zip(*variants, strict=True), 1):
        exercise = say(title_of(problems[0].name), language)
        # Moodle sorts categories by name, and reads a single slash as a subcategory.
        names = (name.replace("/", "//") for name in (title, f"{number:02} {exercise}"))
        path = leaf("text", "$course$/top/" + " / ".join(names))
        entries.append(tag("question", tag("category", path), type="category"))
        for label, problem in zip(labels, problems, strict=True):
            entries.append(_cloze(f"{exercise} · {label}", questions[problem]))
    return xml_file(tag("quiz", *entries))
