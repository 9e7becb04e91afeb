"""Rows with more or fewer cells than the header, whose values may be under the wrong names."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from ddcore.app.text import Text
from ddcore.data.tables.choices import Ambiguity, labelled, text
from ddcore.data.tables.columns import LABEL_NAME, TIME_NAME
from ddcore.data.tables.grid import Row, cell_at, spread, usual_width
from ddcore.data.tables.kinds import is_value, kind_of


def _data_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """A sample without comments and footnotes."""
    sample = spread(rows, 300)
    return [row for row in sample if sum(map(is_value, row[:20])) > 1] or sample


def _named_width(header: list[Row]) -> int:
    """Up to the last name: a separator may follow it."""
    return max((at + 1 for row in header for at, name in enumerate(row) if name), default=0)


def _has_row_numbers(names: Row, rows: Sequence[Row]) -> bool:
    """R's write.table numbers the rows, and puts no name above the numbers."""
    if TIME_NAME.search(names[0]) or LABEL_NAME.match(names[0]):
        return False
    is_numbered = all(row[0] == str(number) for number, row in enumerate(rows[:300], 1))
    return is_numbered and len(rows[0]) == len(names) + 1


def aligned_header(
    header: list[Row],
    rows: list[Row],
    separator: str,
    align: str | None,
    place: Callable[[int], Text],
) -> list[Row]:
    """Where every row is longer than the header, either end of it may lack a name."""
    width, sample = max(map(len, header), default=0), _data_rows(rows)
    lacking, named = min(map(len, sample)) - width, _named_width(header)
    longer = next((row for row in sample if any(row[named:])), None)
    if not header or lacking <= 0 or align == "left":
        return header
    # A comma may instead have cut a number in two.
    is_numbered = separator != "," and _has_row_numbers(header[-1], rows)
    if not longer and not is_numbered:
        return header
    # After row numbers, an empty last cell may be a stray separator or an empty column.
    if align == "right" or (is_numbered and is_value(rows[0][-1])):
        return [("",) * lacking + names for names in header]
    longer = longer or rows[0]
    asked = text("ask.align", place=place(rows.index(longer)), cells=len(longer), names=width)
    raise Ambiguity(asked, "align", labelled("left", "right"))


def _holds_values(rows: Sequence[Row], position: int) -> bool:
    kinds = [kind_of(row[position]) for row in rows[:20]]
    return kinds.count("number") + kinds.count("date") > kinds.count("word")


def _has_cut_number(cells: Row) -> bool:
    """Whether two neighbours could be the 1 and 200 of 1,200."""
    pairs = (",".join(pair) for pair in pairwise(cells))
    return any(re.fullmatch(r"\D{0,3}\d{1,3},\d{3}(\.\d+)?\D*", pair) for pair in pairs)


def misaligned_rows(
    header: list[Row], rows: list[Row], separator: str
) -> tuple[list[int], list[int]]:
    """The rows that are too long to be trusted, and those too short."""
    if len(set(map(len, rows))) == 1:
        return [], []
    sample = _data_rows(rows)
    usual, lengths = usual_width(sample), sorted(map(len, sample))
    named = _named_width(header) or usual
    least = max(named, min(usual, max(map(len, header), default=0)))
    width = next((length for length in lengths if length >= least), least)
    regular = [row for row in sample if len(row) == width]
    numeric = {at for at in range(width) if _holds_values(regular, at)}
    may_end_empty = any(kind_of(cell_at(row, named - 1)) == "missing" for row in regular)
    # Under a header, a lone short row has lost a cell, rather than all the others gained one.
    shortest = lengths[1] if header and len(lengths) > 1 else lengths[0]

    def is_too_long(row: Row) -> bool:
        if separator == "," and _has_cut_number(row[shortest - 1 :]):
            return True
        if len(row) <= width:
            return False
        # A remark or a stray separator at the end moves nothing, and each column keeps its kind.
        kinds = [*map(kind_of, row)]
        for at, kind in enumerate(kinds):
            if kind != "missing" and (kind == "word") == (at in numeric):
                return True
        return may_end_empty and "word" not in kinds[width:]

    # A row may leave out a last remark. If it lacks a number, nothing shows which.
    shortest_whole = min(usual, max(numeric, default=-1) + 1)
    plain = min(width, shortest)
    long = [index for index, row in enumerate(rows) if len(row) > plain and is_too_long(row)]
    short = [index for index, row in enumerate(rows) if 1 < len(row) < shortest_whole]
    return long, short
