"""From an Excel workbook to rows of cells, written as a text table would have them."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import chain, islice
from typing import TYPE_CHECKING

from ddcore.app.cache import cached
from ddcore.app.text import InputError, excerpt
from ddcore.data.dataset import FEWEST_ROWS
from ddcore.data.tables.choices import check_limit, find_name, text
from ddcore.data.tables.grid import MOST_LEADING_ROWS, Grid
from ddcore.data.tables.kinds import is_value

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files start
MOST_UNPACKED_BYTES = 64 * 2**20
MOST_CELLS = 2_000_000

_ROW_OR_CELL = re.compile(
    rb"""<(?:\w+:)?(row|c)(?=[\s/>])(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,9}))?+[^<>]*+>"""
)
# The DIMENSIONS record of [MS-XLS] 2.4.90: first row, rows, first column, columns.
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1])\0.\0(.[\0\1])\0\0", re.DOTALL)


@cached(keep=256)
def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((code - ord("A") + 1) * 26**at for at, code in enumerate(reversed(letters.upper())))


def _cells_spanned(xml: bytes) -> int:
    """From A1 to the farthest filled cell. A row or cell without an address follows the last."""
    row = column = height = width = 0
    for tag in _ROW_OR_CELL.finditer(xml):
        name, letters, number = tag.groups()
        if name == b"row":
            row, column = int(number or row + 1), 0
            continue
        column = _column_number(letters) if letters else column + 1
        if not tag[0].endswith(b"/>"):
            height, width = max(height, int(number or row)), max(width, column)
    return height * width


def _xlsx_cell_counts(payload: bytes) -> Iterator[int]:
    with zipfile.ZipFile(io.BytesIO(payload)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise InputError(text("unpacks_too_large", limit=MOST_UNPACKED_BYTES // 2**20))
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(text("other_archive"))
        for part in archive.infolist():
            # No further than the size that the archive states, which may be untrue.
            yield _cells_spanned(archive.open(part).read(part.file_size + 1))


def _xls_cell_counts(payload: bytes) -> Iterator[int]:
    for rows, columns in _DIMENSIONS.findall(payload):
        yield int.from_bytes(rows, "little") * int.from_bytes(columns, "little")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        written = repr(value).removesuffix(".0")
        # A fourth decimal shows that the point of 1.234 does not mark thousands.
        return f"{written}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", written) else written
    if isinstance(value, timedelta):
        return f"{_as_text(value / timedelta(hours=1))} h"
    if isinstance(value, datetime | time):
        return str(value).removesuffix(":00")
    return str(value)


def _rows(sheet: "CalamineSheet") -> Iterator[list[str]]:
    """From the sheet's row 1, so that messages count rows as Excel does."""
    for row in sheet.iter_rows() if sheet.height else ():
        yield [*map(_as_text, row)]


def _has_values(sheet: "CalamineSheet") -> bool:
    cells = chain.from_iterable(islice(_rows(sheet), MOST_LEADING_ROWS))
    return len([*islice(filter(is_value, cells), FEWEST_ROWS)]) == FEWEST_ROWS


def read_workbook(payload: bytes, wanted: str | int | None) -> Grid:
    """The sheet that is wanted, or else the first that is more than a cover page."""
    import python_calamine as calamine

    try:
        # calamine takes memory for every cell up to the farthest, filled or not: so count first.
        counts = _xlsx_cell_counts if payload.startswith(XLSX) else _xls_cell_counts
        check_limit("too_many_cells", sum(counts(payload)), MOST_CELLS)
        book = calamine.load_workbook(io.BytesIO(payload))
        names = [
            each.name
            for each in book.sheets_metadata
            if each.typ == calamine.SheetTypeEnum.WorkSheet
            and each.visible == calamine.SheetVisibleEnum.Visible
        ]
        if not names:
            raise InputError(text("empty"))

        def load(name: str) -> "CalamineSheet":
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)  # an .xls file may have stated fewer
            check_limit("too_many_cells", (last_row + 1) * (last_column + 1), MOST_CELLS)
            return sheet

        if wanted is None:
            sheet = next(filter(_has_values, map(load, names)), None) or load(names[0])
        else:
            sheet = load(names[find_name(wanted, "sheet", [[name] for name in names])])
    except calamine.PasswordError:
        raise InputError(text("password")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(text("broken_workbook")) from None
    grid = Grid.of(enumerate(_rows(sheet), 1), ",")
    grid.sheets, grid.sheet = names, sheet.name
    if wanted is None and len(names) > 1:
        grid.notes.append(text("note.sheet", name=excerpt(sheet.name), count=len(names)))
    return grid
