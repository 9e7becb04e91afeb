"""An author's draft. Its Markdown is all there is; the page's forms only write sections of it."""

import re
from dataclasses import dataclass

from ddcore.app.text import InputError, Text
from ddcore.data.decoding import decode
from ddcore.guides import activity, shelf, source, text
from ddcore.guides.guide import exercises_of
from ddcore.guides.steps import steps_of

_SECTION = re.compile(r"^(?=#{1,2} |@use )", re.MULTILINE)


def _split(markdown: str) -> list[str]:
    """The head, and then each step, part heading or @use line with what follows it."""
    return [each.strip() for each in _SECTION.split("\n".join(source.lines_of(markdown)))]


@dataclass
class Section:
    markdown: str
    title: str
    line: int
    is_part: bool


@dataclass
class Draft:
    """`activity` is its text for a link. That and `steps` count only if there is no `problem`."""

    title: str
    author: str
    head: str
    sections: list[Section]
    steps: list[str]  # the Markdown on which each depends, so that one is checked only once
    activity: str
    problem: Text | None


def read(markdown: str, language: str) -> Draft:
    """All that can be said without running a lab."""
    head, *rest = _split(markdown[: source.LONGEST + 1])
    about = dict(re.findall(r"^(title|author): *(.*)", head, re.MULTILINE))
    numbered = enumerate(source.lines_of(markdown[: source.LONGEST + 1]), 1)
    headings = [(number, line) for number, line in numbered if _SECTION.match(line)]
    sections = [
        Section(each, re.sub(r"^#+ |\{#.*", "", heading).strip(), number, heading.startswith("# "))
        for each, (number, heading) in zip(rest, headings, strict=True)
    ]
    draft = Draft(about.get("title", ""), about.get("author", ""), head, sections, [], "", None)
    try:
        given = source.read(markdown)
        steps = steps_of(given, language)
        exercises_of(given)  # refuses one that does not exist
    except InputError as error:
        draft.problem = error.text
        return draft
    named = {step.name: step.name for step in steps}  # a borrowed step is its name
    for each in rest:
        if heading := source.HEADING.match(each):
            named[heading[2]] = each
    draft.steps, draft.activity = list(named.values()), activity.pack(markdown)
    return draft


def read_file(payload: bytes) -> str:
    if len(payload) > 4 * source.LONGEST:
        raise InputError(text("too_long", limit=f"{source.LONGEST:,}"))
    return decode(payload)


def with_head(markdown: str, title: str, author: str) -> str:
    """The draft under this title and author. From nothing, it is a new draft."""
    head, *rest = _split(markdown)
    others = [line for line in head.splitlines() if not re.match("---|format|title|author", line)]
    lines = [
        f"format: {source.VERSION}",
        f"title: {source.one_line(title)}",
        f"author: {source.one_line(author)}",
    ]
    return "\n\n".join(["\n".join(["---", *lines, *filter(None, others), "---"]), *rest]) + "\n"


def _written_out(section: str, language: str) -> list[str]:
    if not section.startswith("@use "):
        return [section]
    _, guide, *names = section.split()
    theirs = _split(shelf.markdown_of(guide, language))
    return [
        each.replace(f"{{#{name}}}", f"{{#{guide}-{name}}}")
        for name in names
        for each in theirs
        if f"{{#{name}}}" in each
    ]


def copy_of(guide: str, language: str) -> str:
    """One of our guides, with every step written out, and nothing that leads on to the next."""
    head, *rest = _split(shelf.markdown_of(guide, language))
    head = re.sub(r"^(next|picture):.*\n", "", head, flags=re.MULTILINE)
    sections = [each for section in rest for each in _written_out(section, language)]
    return "\n\n".join([head, *sections]) + "\n"
