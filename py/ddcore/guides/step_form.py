"""The form behind "Add as a step", written out as the guides' Markdown."""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import quote

from ddcore import link
from ddcore.app.settings import write_number
from ddcore.app.text import InputError
from ddcore.app.typed import parse_number
from ddcore.guides import source, text
from ddcore.guides.quotes import Quoter
from ddcore.guides.source import one_line

_MOST = {"charts": 3, "readouts": 6, "controls": 4}  # that fit one screen beside the words
_FORMAT_LINE = re.compile(r"^[^\S\n]*(?=[#@]|[-*+] *\[ *[xX]? *\](?!\())", re.MULTILINE)


@dataclass
class StepForm:
    """What an author fills in. `later_…` show only once the question is answered."""

    title: str
    words: str
    state: str
    controls: list[str]
    charts: list[str]
    later_charts: list[str]
    readouts: list[str]
    later_readouts: list[str]
    question: str  # a source.Form, or empty
    prompt: str
    options: list[str]
    replies: list[str]
    right: int | None  # an option's index, -1 in a poll, or None until the author has said
    readout: str  # that a number or a task is about
    tolerance: str  # in per cent
    varied: str  # a seed that each student's code picks
    comparison: str
    goal: str
    cut: str  # a chart that breaks off at `upto` until the answer
    upto: str
    curve: str  # the mark in it that is to be sketched
    changed: str  # a setting that has `value` after the answer: for a task, its solution
    value: str
    afterwards: str


def _prose(typed: str) -> str:
    """Escaped, so that words in a form's box never become a heading, an option or a directive."""
    return _FORMAT_LINE.sub(r"\\", "\n".join(source.lines_of(typed.strip())))


def _question_lines(form: StepForm) -> list[str]:
    if not one_line(form.prompt):
        raise InputError(text("form.no_prompt"))
    lines = [f"@{form.question} {one_line(form.prompt)}"]
    if form.question in ("number", "task") and not form.readout:
        raise InputError(text("form.no_readout"))
    if form.question == "choice":
        if form.right is None:
            raise InputError(text("form.no_right"))
        if form.right >= 0 and not one_line(form.options[form.right]):
            raise InputError(text("form.blank_right"))
        for index, (label, reply) in enumerate(zip(form.options, form.replies, strict=True)):
            said = (
                one_line(each).replace("::", r"\:\:") for each in (label, reply) if one_line(each)
            )
            if one_line(label):
                lines.append(f"- [{'x' if index == form.right else ' '}] {' :: '.join(said)}")
    elif form.question == "number":
        lines.append(f"@answer {form.readout} ± {_typed_number(form.tolerance)}%")
    elif form.question == "task":
        is_share = Quoter(link.read_strictly(form.state)).is_per_cent(form.readout)
        goal = _typed_number(form.goal) + (" / 100" if is_share else "")
        lines.append(f"@until {form.readout} {form.comparison} {goal}")
        if not (form.changed and one_line(form.value)):
            raise InputError(text("form.no_solution"))
    elif form.question == "sketch":
        if not (form.cut and one_line(form.upto) and form.curve):
            raise InputError(text("form.no_cut"))
        lines.append(f"@answer {form.cut} {form.curve}")
    return lines


def _typed_number(typed: str) -> str:
    return write_number(parse_number(typed.rstrip(" %％")))


def _listed(keyword: str, names: list[str]) -> list[str]:
    return [f"@{keyword} {' '.join(names)}"] if names else []


def _name(question: list[str], earlier: str) -> str:
    """Answers are kept under it, so it stays while an option's number keeps its meaning."""

    def labels(lines: list[str]) -> list[str]:
        return [option[2] for line in lines if (option := source.OPTION.fullmatch(line))]

    heading, old, new = source.HEADING.match(earlier), labels(earlier.split("\n")), labels(question)
    is_same_kind = not question or f"\n{question[0].split()[0]} " in earlier
    is_moved = len(old) != len(new) or any(
        a != b and a in new for a, b in zip(old, new, strict=True)
    )
    return heading[2] if heading and is_same_kind and not is_moved else secrets.token_hex(3)


def write_step(form: StepForm, earlier: str = "") -> str:
    """The form as a section of Markdown, which may replace an earlier one."""
    if not one_line(form.title):
        raise InputError(text("form.no_title"))
    if not form.charts:
        raise InputError(text("form.no_chart"))
    shown = (form.charts + form.later_charts, form.readouts + form.later_readouts, form.controls)
    if any(len(names) > most for names, most in zip(shown, _MOST.values(), strict=True)):
        raise InputError(text("form.too_much", **_MOST))
    question = _question_lines(form) if form.question else []
    asked = [form.readout] if form.question == "number" else []
    is_cut = form.question and form.cut in form.charts and one_line(form.upto)
    cuts = {form.cut: f" upto={_typed_number(form.upto)}"} if is_cut else {}
    before = [
        f"## {one_line(form.title)} {{#{_name(question, earlier)}}}",
        f"@state {form.state}",
        *([f"@vary {form.varied}=0..999"] if asked and form.varied else []),
        *_listed("controls", form.controls),
        *(f"@chart {name}{cuts.get(name, '')}" for name in form.charts),
        *_listed("readouts", [name for name in form.readouts if name not in asked]),
    ]
    blocks = ["\n".join(before), _prose(form.words)]
    if form.question:
        is_changed = form.changed and one_line(form.value)
        change = f"{form.changed}={quote(one_line(form.value), safe=',:')}"
        after = [
            "@then",
            *([f"@state {change}"] if is_changed else []),
            *(f"@chart {name}" for name in (*form.charts, *form.later_charts)),
            *_listed("readouts", [*dict.fromkeys([*form.readouts, *form.later_readouts, *asked])]),
        ]
        blocks += ["\n".join(question), "\n".join(after), _prose(form.afterwards)]
    return "\n\n".join(filter(None, blocks))
