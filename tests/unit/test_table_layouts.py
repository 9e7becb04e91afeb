"""Whole tables: separators, encodings, titles, totals, and what is refused."""

from datetime import datetime

import pytest

from ddcore.app.text import InputError, say
from ddcore.data.tables import Ambiguity, Choices, read_bytes, read_file
from ddcore.data.tables.grid import MOST_BYTES, MOST_ROWS
from support.tables import SAMPLES, VISITS, YEARS, wave, year_of


def rows(pattern):
    pairs = enumerate(zip(YEARS, VISITS, strict=True), 1)
    return "".join(pattern.format(i=i, x=int(x), y=y) + "\n" for i, (x, y) in pairs)


def across(values, pattern="{}"):
    return ",".join(pattern.format(f"{value:g}") for value in values)


def read(table, **choices):
    return read_bytes(table.encode(), Choices(**choices))


def names(points):
    return say(points.x_name, "en"), say(points.y_name, "en")


def assert_visits(points, skipped=0):
    assert (points.x.tolist(), points.y.tolist(), points.skipped) == (YEARS, VISITS, skipped)


@pytest.mark.parametrize(
    ("file", "expected", "skipped"),
    [
        ("visits.csv", ("year", "visits"), 0),
        ("visits-cp949.csv", ("연도", "관람객(천 명)"), 2),
        ("visits-utf16.txt", ("year", "visits"), 0),
        ("visits-cp1252.csv", ("Année", "Entrées"), 0),
        ("visits-across.csv", ("Date", "전국"), 0),
        ("visits-aligned.txt", ("year", "visits"), 0),
        ("visits.xlsx", ("year", "visits"), 1),
        ("visits.xls", ("year", "visits"), 0),
    ],
)
def test_files(file, expected, skipped):
    points = read_file(SAMPLES / file)
    assert_visits(points, skipped)
    assert names(points) == expected


BODY = rows("{x},{y}")
SAME = {
    "title": "Visits, 2015 to 2022\n\nyear,visits\n" + BODY,
    "metadata": "Exported,2024-03-23\nStation,108\nSource,Museum\nyear,visits\n" + BODY,
    "a table of metadata": "lat,lon,height\n37.5,127,38\n\nyear,visits\n" + BODY,
    "long preamble": "Some words, and more; here\n" * 120 + "year,visits\n" + BODY,
    "comments": "# a, b\nyear,visits\n" + BODY.replace("2018", "# closed, 3 weeks\n2018"),
    "group row": "When,How many\nyear,visits\n" + BODY,
    "footnotes": "year,visits\n" + BODY + "\nSource: museum, 2024, page 3\nNote,rounded\n",
    "second table": "year,visits\n" + BODY + "\nStaff\nage,people\n20,3\n30,4\n",
    "starts at B2": ",,\n,Title,\n,year,visits\n" + rows(",{x},{y}"),
    "Excel's hint": "sep=;\nyear;visits\n" + rows("{x};{y}"),
    "y first": "visits,year\n" + rows("{y},{x}"),
    "index": ",year,visits\n" + rows("{i},{x},{y}"),
    "codes and constants": "지점,name,year,floor,visits\n" + rows("108,Seoul,{x},2,{y}"),
    "text with separators": "year,visits,tags\n" + rows('{x},{y},"a;1;2\nb, 3"'),
    "bare text with separators": "year,visits,tags\n" + rows("{x},{y},a;b|c 1 2 3"),
    "a remark past the header": "year,visits\n" + BODY.replace("655.0", "655.0,estimate"),
    "all of one category": "sex,year,visits\n" + rows("계,{x},{y}"),
    "Markdown": "| year | visits |\n|---|--:|\n" + rows("| {x} | {y} |"),
    "fenced": "```csv\nyear,visits\n" + BODY + "```\n",
    "spaces": "year visits\n" + rows("{x} {y}"),
    "spaces and a comma": "year visits\n" + rows("{x} {y}").replace(".", ","),
    "spaces under a title": "Visits\nyear visits\n" + rows("{x} {y}"),
    "printed by pandas": "   year   visits\n" + rows("{i}  {x}  {y}"),
    "tabs that line text up": "year\tvisits\n" + BODY.replace(",", "\t\t", 3).replace(",", "\t"),
    "single quotes": "'year' 'visits'\n" + rows("{x} {y}"),
    "old Mac": ("year,visits\n" + BODY).replace("\n", "\r"),
    "x in a row, y in the next": f"year,{across(YEARS)}\nvisits,{across(VISITS)}\n",
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_table(name):
    points = read(SAME[name])
    assert_visits(points)
    assert names(points) == ("year", "visits")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("", ("Column 1", "Column 2")),
        ("Only a title\n", ("Column 1", "Column 2")),
        ("x,y\n", ("x", "y")),
        (",visits\n", ("Column 1", "visits")),
        ("year,visits\n,(thousands)\n", ("year", "visits (thousands)")),
        ("연도,관람객\n년,천 명\n", ("연도 (년)", "관람객 (천 명)")),
        ('year,"visits\nin all"\n', ("year", "visits in all")),
        ("연도,1월\n", ("연도", "1월")),
        ("year,Jan\n", ("year", "Jan")),
        ("age,2024\n", ("age", "2024")),
        ("year,<b>=1+1</b>\n", ("year", "<b>=1+1</b>")),
    ],
)
def test_names(header, expected):
    points = read(header + BODY)
    assert_visits(points)
    assert names(points) == expected


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("hours,score,student", "{i}.5,{y},2024{month}"),
        ("area,rent,room", "{i}.5,{y},19{month}"),
        ("Vgs,Id_mA,Vds", "{i}.5,{y},{i}.25"),
        ("ID_mm,flow,temp", "{i}.5,{y},{i}.25"),
    ],
)
def test_measurements_keep_their_order_beside_what_only_looks_like_a_date_or_code(header, row):
    lines = (row.format(i=i, y=7 * i % 5, month=f"{i:02}") for i in range(1, 13))
    assert names(read("\n".join([header, *lines]))) == tuple(header.split(",")[:2])


def test_two_header_rows_tell_columns_apart():
    table = "시점,서울,,부산,\n,남,여,남,여\n" + rows("{x},{i},1,2,{y}")
    assert names(read(table)) == ("시점", "서울 남")
    assert_visits(read(table, y="부산 여"))


@pytest.mark.parametrize(
    "table",
    [
        "year,visits\n" + BODY + "Total,8292.5\n",
        "year,visits\n" + BODY + ",8292.5\n",
        "year,visits\n2014,about 700\n" + BODY,
        "year,visits\n" + BODY.replace("2019", "year,visits\n2019"),
        "name,year,visits\n" + rows("a{i},{x},{y}") + "Average,2018.5,1036.6\n",
        "name,year,visits\n" + rows("a,{x},{y}").replace("a,2019", "소계,2018,4520\na,2019"),
        "year staff visits\n" + rows("{x} 3 {y}") + "2023 1400\n",
        f"지역,{across(YEARS, '{}년')},합계\n전국,{across(VISITS)},8292.5\n",
    ],
)
def test_one_row_is_skipped(table):
    points = read(table)
    assert_visits(points, skipped=1)
    assert len(points.reasons) == 1


def test_years_across_many_rows():
    others = "".join(f"Land {n},L{n},{across([n + y for y in VISITS])},\n" for n in range(1, 30))
    table = (
        f"Updated,2024-06-28,\n\nName,Code,{across(YEARS)},\n{others}Korea,KOR,{across(VISITS)},"
    )
    assert_visits(read(table, y="KOR"))
    assert len(read(table, series="down", x="2015", y="2016").x) == 30


def test_a_few_years_across_are_names():
    points = read("region,2020,2021\n" + rows("R{i},{i},{y}"))
    assert (names(points), points.y.tolist()) == (("2020", "2021"), VISITS)


def test_items_under_each_year():
    pairs = ",".join(f"{n},{y}" for n, y in enumerate(VISITS))
    for years in (across(YEARS, "{0},{0}"), across(YEARS, "{},")):
        table = f"지역,{years}\n지역{',직원,관람객' * 8}\n전국,{pairs}\n"
        assert_visits(read(table, y="전국 관람객"))


def test_items_joined_to_their_years():
    header = across(YEARS, "{0}년_직원,{0}년_관람객")
    pairs = ",".join(f"{n},{y}" for n, y in enumerate(VISITS))
    assert_visits(read(f"지역,{header}\n전국,{pairs}\n", y="관람객"))


def test_a_word_for_missing_may_fill_most_of_a_column():
    points = read("t,v\n" + "".join(f"{n},{'no data' if n % 3 else n}\n" for n in range(28)))
    assert (points.y.tolist(), points.skipped) == ([*range(0, 28, 3)], 18)


def test_date_and_time_columns_are_joined():
    points = read("date,time,visits\n" + rows("{x}-03-01,{i}:30,{y}"))
    expected = [year_of(datetime(int(x), 3, 1, i, 30)) for i, x in enumerate(YEARS, 1)]
    assert points.x.tolist() == pytest.approx(expected, rel=1e-14)


def test_year_and_month_columns_are_joined():
    table = "연도,월,값\n2020,10월,1\n,11월,2\n,12월,3\n2021,1월,4\n,2월,5\n,3월,6\n"
    points = read(table)
    months = [(2020, 10), (2020, 11), (2020, 12), (2021, 1), (2021, 2), (2021, 3)]
    assert points.x.tolist() == pytest.approx([year_of(datetime(*m, 1)) for m in months], rel=1e-14)
    assert names(points) == ("연도 + 월", "값")


@pytest.mark.parametrize("y", ["Visits (k)", "visits(K)", "visits", "3", 3])
def test_choosing_a_column(y):
    assert_visits(read("year,staff,Visits (k)\n" + rows("{x},{i},{y}"), y=y))


@pytest.mark.parametrize("table", ["visits\n" + rows("{y:,}"), "name,visits\n" + rows("a,{y}")])
def test_one_column_can_be_read_against_its_row_numbers(table):
    with pytest.raises(Ambiguity, match="Only one column, “visits”"):
        read(table)
    points = read(table, x="0")
    assert (points.x.tolist(), points.y.tolist()) == ([*range(1, 9)], VISITS)


def test_another_encoding_can_be_named():
    table = ("年度,売上高\n" + BODY).encode("shift_jis")
    assert_visits(read_bytes(table))
    assert names(read_bytes(table, Choices(encoding="shift_jis"))) == ("年度", "売上高")
    with pytest.raises(InputError, match="encoding “nonsense”"):
        read_bytes(table, Choices(encoding="nonsense"))


REFUSED = {
    "is empty": b" \n,,\n",
    "header but no rows": b"year,visits\n",
    "No column of the table holds numbers": b"city,river\n" + b"Seoul,Han\n" * 8,
    "Too few rows: 2 ": b"year,visits\n2015,1\n2016,2\n",
    "“year” is constant": ("year,visits\n" + rows("2015,{y}")).encode(),
    "“visits” is constant": ("year,visits\n" + rows("{x},7")).encode(),
    "Line 3 has more cells": ("year,visits\n" + rows("{x},{y:,}")).encode(),
    "Line 2 has more cells": rows("{x},{y:,}").encode(),
    "Line 5 opens a quotation": ("year,visits\n" + BODY.replace("2018,", '2018,"')).encode(),
    "Line 10: “1e200” is too large": ("year,visits\n" + BODY + "2023,1e200").encode(),
    "Paste its cells, or save the sheet as CSV": b"PK\x03\x04\x14\x00",
    "cannot be opened as a workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a web page": b"<html><table><tr><td>1,2</td></tr></table>",
    "not text": b"%PDF-1.7\n1 0 obj",
    "JSON": b'[{"year": 2015, "visits": 1}]',
    "larger than 10 MB": b"1" * (MOST_BYTES + 1),
    "more than 200,000 rows": wave(MOST_ROWS + 1),
    "more than 5,000 series": (b"1," * 6000 + b"\n") * 8,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_their_cause(cause):
    with pytest.raises(InputError, match=cause) as refused:
        read_bytes(REFUSED[cause])
    assert say(refused.value.text, "ko") != str(refused.value)


def test_the_most_rows_are_all_read():
    assert len(read_bytes(wave(MOST_ROWS)).x) == MOST_ROWS
