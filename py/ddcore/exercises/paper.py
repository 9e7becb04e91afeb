"""A worksheet to print, and the answer key as a spreadsheet."""

from collections.abc import Sequence
from string import ascii_uppercase
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ddcore.app.csv_file import Row, write_csv
from ddcore.app.text import Catalogue, Text, say
from ddcore.exercises.answer_types import RIGHT, Options, Part
from ddcore.exercises.markup import leaf, tag
from ddcore.exercises.problem import Problem
from ddcore.exercises.problem_set import title as title_of
from ddcore.exercises.question_bank import BankItem, Questions

text = Catalogue("gradebook")

_STYLE = """
body { max-width: 46rem; margin: auto; padding: 0 1rem; font: 11pt/1.5 system-ui, sans-serif }
:lang(ko) { word-break: keep-all }
section + section { break-before: page }
header { display: flex; flex-wrap: wrap; gap: 0 2em; align-items: baseline; margin-top: 2em }
h1 { flex: 1; margin: 0; font-size: 1.4em }
h2 { margin: 1.4em 0 0; font-size: 1.05em }
article { break-inside: avoid }
li { margin: 0.5em 0 }
li ol { list-style: upper-alpha }
li li { margin: 0 }
sub, sup { line-height: 0 }
.blank { display: inline-block; width: 11em; height: 1.8em; margin: 0 4px;
  border-bottom: 1px solid }
"""
_COLUMNS = ("variant", "code", "exercise", "part", "answer", "bank_key", "margin", "power")


def _prose(name: str, words: Text, language: str, *after: Element) -> Element:
    """An element around our own words, which may hold <sub> and <sup>."""
    element = ElementTree.XML(f"<{name}>{say(words, language)}</{name}>")
    element.extend(after)
    return element


def _part(problem: Problem, part: Part, language: str) -> Element:
    space = tag("span", class_="blank")
    if isinstance(part, Options):
        space = tag(
            "ol", *(_prose("li", each, language) for each in problem.options(part).values())
        )
    return _prose("li", problem.words(part.name), language, space)


def _problem(problem: Problem, language: str) -> Element:
    return tag(
        "article",
        leaf("h2", say(title_of(problem.name), language)),
        _prose("p", problem.words("statement"), language),
        tag("ol", *(_part(problem, part, language) for part in problem.parts)),
    )


def worksheet(
    title: str, labels: Sequence[str], variants: Sequence[Sequence[Problem]], language: str
) -> bytes:
    sheets = (
        tag(
            "section",
            tag(
                "header",
                leaf("h1", title),
                leaf("span", say(text("sheet.variant", label=label), language)),
                _prose("span", text("sheet.name"), language, tag("span", class_="blank")),
            ),
            _prose("p", text("enter.plain"), language),
            *(_problem(problem, language) for problem in problems),
        )
        for label, problems in zip(labels, variants, strict=True)
    )
    head = tag("head", tag("meta", charset="utf-8"), leaf("title", title), leaf("style", _STYLE))
    page = tag("html", head, tag("body", *sheets), lang=language)
    return b"<!doctype html>\n" + ElementTree.tostring(page, "utf-8", method="html")


def _answer_cells(problem: Problem, part: Part, asked: BankItem) -> Row:
    if isinstance(part, Options):
        return ascii_uppercase[list(problem.options(part)).index(RIGHT)], "", "", ""
    key = asked.answers[0]
    return part.answer(), float(key.given), float(key.margin), asked.power


def answer_key(
    labels: Sequence[str],
    codes: Sequence[str],
    variants: Sequence[Sequence[Problem]],
    questions: Questions,
    language: str,
) -> bytes:
    rows: list[Row] = [[say(text(f"column.{name}"), language) for name in _COLUMNS]]
    for label, code, problems in zip(labels, codes, variants, strict=True):
        for problem in problems:
            start = label, code, say(title_of(problem.name), language)
            for index, part in enumerate(problem.parts):
                cells = _answer_cells(problem, part, questions[problem][index])
                rows.append([*start, index + 1, *cells])
    return write_csv(rows)
