"""Excel workbooks: their sheets, their kinds of cell, and their limits."""

import io
import struct
import zipfile
from datetime import datetime, timedelta

import pytest

import ddcore
from ddcore.app.text import InputError, say
from ddcore.data.tables import Choices, read_bytes
from ddcore.data.tables.page import preview
from ddcore.data.tables.workbook import MOST_UNPACKED_BYTES
from ddcore.data.years import moment_of
from support.tables import SAMPLES, VISITS

BOOK = (SAMPLES / "visits.xlsx").read_bytes()
VISITS_SHEET = "xl/worksheets/sheet3.xml"


def read(**choices):
    return read_bytes(BOOK, Choices(**choices))


def edited(part, edit):
    """The sample with one part changed, or left out if `edit` gives None."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            if (content := edit(old.read(name)) if name == part else old.read(name)) is not None:
                new.writestr(name, content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def test_the_first_visible_sheet_with_a_table_is_read():
    table = read()
    assert table.y.tolist() == VISITS  # formulas' results, with the digits that Excel hides
    assert say(table.notes[0], "en") == "Of 4 sheets, “Visits” was read."
    assert say(table.reasons[0], "en") == "Line 13 has no value for “visits”."


@pytest.mark.parametrize("sheet", ["실내 온도", "실내온도", 3, "3"])
def test_a_sheet_can_be_chosen_and_its_dates_are_dates(sheet):
    table = ddcore.read_table(SAMPLES / "visits.xlsx", sheet=sheet)
    hours = [datetime(2021, 3, 12, 21) + timedelta(hours=n) for n in range(8)]
    assert (table.has_dates, [*map(moment_of, table.x)]) == (True, hours)
    # The text 1,5 in another column does not make a thousand of the number 18.375.
    assert table.y.tolist()[:3] == [18, 18.375, 18.625]


def test_times_and_durations_are_hours():
    assert read(sheet=3, x="시각").x.tolist() == [n + 0.5 for n in range(8)]
    assert read(sheet=3, x="경과").x.tolist() == [12 * n for n in range(8)]


def test_a_sheet_without_a_table_leaves_the_others_to_choose():
    reply = preview("en", Choices(sheet="Empty"), BOOK)
    assert reply.sheets == ["Cover", "Visits", "실내 온도", "Empty"]
    assert say(reply.problem, "en") == "The table is empty."
    with pytest.raises(InputError, match="The sheets are 1 “Cover”, 2 “Visits”"):
        read(sheet="Sales")


def with_rows(rows):
    return edited(VISITS_SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


FAR_CELL = b'<row r="90000"><c r="ZZ90000"><v>1</v></c></row>'
# Were it loaded, it would take hundreds of gigabytes.
WITHOUT_ADDRESSES = b'<row r="900000"/><row>' + b"<c/>" * 16000 + b"<c><v>1</v></c></row>"


def understated():
    """An .xls file that says it has 9 rows, with a cell in row 8,000 and column 256."""
    book = (SAMPLES / "far-apart.xls").read_bytes()
    book = book.replace(struct.pack("<IHH", 65536, 0, 256), struct.pack("<IHH", 9, 0, 256))
    # A cell's record ends its length with a zero byte, and goes on with its row and column.
    return book.replace(struct.pack("<xHH", 65535, 255), struct.pack("<xHH", 7999, 255))


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("more than 64 MB", lambda: edited(VISITS_SHEET, lambda s: s + b" " * MOST_UNPACKED_BYTES)),
        ("more than 2,000,000 cells", lambda: with_rows(FAR_CELL)),
        ("more than 2,000,000 cells", lambda: with_rows(WITHOUT_ADDRESSES)),
        ("more than 2,000,000 cells", understated),
        ("more than 2,000,000 cells", (SAMPLES / "far-apart.xls").read_bytes),
        ("an archive", lambda: edited("xl/workbook.xml", lambda _: None)),
        ("damaged", lambda: edited(VISITS_SHEET, lambda sheet: sheet[:900])),
        ("damaged", lambda: BOOK[:3000]),
        ("damaged", lambda: (SAMPLES / "visits.xls").read_bytes()[:1500]),
    ],
)
def test_refusals_name_their_cause(cause, make):
    with pytest.raises(InputError, match=cause):
        read_bytes(make())


def test_empty_cells_with_only_a_style_do_not_count():
    assert read_bytes(with_rows(b'<row><c r="ZZ90000" s="1"/></row>')).y.tolist() == VISITS
