"""From a text file's bytes to rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ddcore.app.text import InputError, excerpt
from ddcore.data.decoding import decode
from ddcore.data.tables.choices import Ambiguity, Choices, text
from ddcore.data.tables.grid import MOST_LEADING_ROWS, Grid
from ddcore.data.tables.kinds import is_value

DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
GAPS = (r"\s{2,}|\t", r"\s+")  # text in aligned columns

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_END = "\0end"


def _refuse_other_formats(content: str) -> None:
    # Many sites' "Excel download" is a web page.
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta|head)", content, re.IGNORECASE):
        raise InputError(text("web_page"))
    if re.match(r'\s*(\[\s*[\[{]|\{\s*")', content):
        raise InputError(text("json"))


def _lines(content: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(content))


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator in GAPS:
        gap = re.compile(separator)
        for number, line in enumerate(lines, 1):
            cells = gap.split(line.strip().removeprefix("# ").lstrip())
            yield number, [cell.strip('"') for cell in cells]
        return
    # A quotation mark that is never closed swallows every later line, and so the end mark too.
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield number, cells
            number = reader.line_num + 1
    raise InputError(text("open_quote", line=number))


def _first_rows(lines: list[str], separator: str) -> list[list[str]]:
    rows = []
    with suppress(InputError):
        for _, cells in _split(lines, separator):
            rows.append([cell.strip() for cell in cells[:40]])
    return rows


def _merit(lines: list[str], separator: str) -> tuple[float, int, int]:
    """The right separator gives each row two values, splits no number, and makes even rows."""
    rows = _first_rows(lines, separator)
    rows = ([row for row in rows if re.search(r"\d", "".join(row))] or rows)[-40:]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    even = max(widths.values(), default=0)
    # Any text falls apart at its spaces, so spaces count only where they make even rows.
    if even <= (len(rows) / 2 if separator in GAPS else 0):
        return 0, 0, 0
    found = [[is_value(c) for c in row if re.search(r"\d", c)] for row in rows if len(row) > 1]
    values = sum(min(2, sum(row)) for row in found) / len(rows)
    return values, -sum(row.count(False) for row in found), even


def _has_header(lines: list[str], separator: str) -> bool:
    """Whether this separator gives a row of names that is as wide as the rows under it."""
    rows = _first_rows(lines, separator)
    for at, names in enumerate(rows[:-1]):
        is_as_wide = len(names) > 1 and all(len(row) == len(names) for row in rows[at : at + 4])
        if is_as_wide and not any(re.match(r"[-+]?\d", name) for name in names):
            return True
    return False


def _separator(content: str, chosen: str | None) -> str:
    if chosen in DELIMITERS:
        return DELIMITERS[chosen]
    lines = (line for line in _lines(content[:500_000]) if line.strip() and line[0] != "#")
    head = list(islice(lines, MOST_LEADING_ROWS))
    merits = {each: _merit(head, each) for each in (*DELIMITERS.values(), *GAPS)}
    best = max(DELIMITERS.values(), key=merits.__getitem__)
    spaced = max(GAPS, key=merits.__getitem__)
    if chosen == "space":
        return spaced
    if _is_one_column(head):
        return "\t"
    # Tabs that only line text up come in varying numbers, and mixed with spaces.
    if best == "\t" and merits[spaced] > merits[best] and merits[spaced][2] > merits[best][2]:
        return spaced
    if (best != "," and merits[best][0] >= 0.5) or (best == "," and _is_csv(head[-40:])):
        return best
    if merits[spaced][0] < merits[best][0] or not merits[spaced][0] or _has_header(head, best):
        return best
    if merits[spaced][:2] > merits[best][:2] or _has_header(head, spaced):
        return spaced
    if merits[spaced][:2] < merits[best][:2]:
        return best
    # 2024-01-05 18,12 is an hour and 12, or a day and 18.12.
    answers = {
        name: " │ ".join(map(excerpt, _first_rows(head, separator)[-1][:4]))
        for name, separator in (*DELIMITERS.items(), ("space", spaced))
        if separator in (best, spaced)
    }
    raise Ambiguity(text("ask.separator", cell=excerpt(head[-1].strip())), "separator", answers)


def _is_one_column(lines: list[str]) -> bool:
    """Numbers like 1,200 under one name are not two columns."""
    number = re.compile(r"\s*-?\d{1,3}(,\d{3})*(\.\d+)?\s*")
    has_one_name = len(lines) > 1 and not re.search(r"[,;|\t\d]", lines[0])
    return has_one_name and all(map(number.fullmatch, lines[1:]))


def _is_csv(lines: list[str]) -> bool:
    """Whether most lines have a comma that cannot be part of a number or a date."""
    outside = re.compile(r"(?<!\d),|,(?![\d\s])")
    return sum(bool(outside.search(line)) for line in lines) > len(lines) / 2


def read_delimited(payload: bytes, choices: Choices) -> Grid:
    content = decode(payload, choices.encoding)
    _refuse_other_formats(content)
    declared = re.match(r'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', content)  # Excel's own hint
    if declared:
        content = content[declared.end() :]
    separator = (
        declared[1]
        if declared and not choices.separator
        else _separator(content, choices.separator)
    )
    return Grid.of(_split(_lines(content), separator), separator)
