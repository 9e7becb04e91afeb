"""Tables with many inputs: how they are read, refused and written into a link."""

import json
from itertools import product
from urllib.parse import quote

import numpy as np
import pytest
from sklearn import datasets

from ddcore import link
from ddcore.app.text import InputError, say
from ddcore.cli import main
from ddcore.data.many_inputs import LONGEST_TEXT, read_examples
from ddcore.data.tables import Ambiguity, Choices, page
from ddcore.data.tables.many import from_arrays, read_many
from ddcore.labs.shared.examples import TABLE
from support.tables import SAMPLES, VISITS, YEARS, csv_of, scikit_csv

PATIENTS = (SAMPLES / "patients.csv").read_bytes()


def read(content, **choices):
    return read_many(content, Choices(**choices))


def names(table):
    return [column.name for column in table.inputs]


def said(sentences):
    assert all(say(each, "ko") for each in sentences)
    return " ".join(say(each, "en") for each in sentences)


@pytest.mark.parametrize(
    ("name", "classes"), [("iris", 3), ("wine", 3), ("diabetes", 0), ("breast_cancer", 2)]
)
def test_well_known_tables_are_read_exactly(name, classes):
    x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    data = read_examples(read(scikit_csv(name)).setting).data
    assert np.array_equal(data.inputs, x) and np.array_equal(data.targets, y)
    assert data.classes == classes


def test_ids_dates_and_free_text_are_passed_over_and_gaps_counted():
    table = read(PATIENTS)
    assert names(table) == ["age", "sex", "pain", "dose"]
    assert (table.target.name, table.target.categories) == ("outcome", ("better", "worse"))
    assert [column.categories for column in table.inputs[1:3]] == [
        ("female", "male"),
        ("mild", "none", "severe"),
    ]
    assert (len(table.target.values), table.skipped) == (10, 2)
    assert (
        said(table.reasons) == "Line 5 has no value for “dose”. Line 13 has no value for “outcome”."
    )
    for words in ("a code: PatientId", "dates: seen", "words: name", "“Male” was read as “male”"):
        assert words in said(table.notes)
    kept = read_examples(table.setting)
    assert kept.gaps == 2
    assert kept.data.inputs[0].tolist() == [34, 1, 0, 1, 0, 0, 2.5]
    assert kept.data.one_hot == (1, 2, 3, 4, 5)


def test_columns_are_chosen_by_name_number_or_range():
    table = read(PATIENTS, inputs=["seen", 1, "5-6"], target="age")
    assert names(table) == ["PatientId", "seen", "sex", "pain"]
    assert (table.target.categories, table.skipped) == ((), 0)
    assert table.inputs[1].values[0] == pytest.approx(2024 + 14 / 366)
    assert names(read(PATIENTS, x="dose", y="age")) == ["dose"]


@pytest.mark.parametrize(
    ("header", "target"), [("a,Label,b", "Label"), ("target,a,b", "target"), ("a,b,c,", "c")]
)
def test_the_target_is_named_so_or_else_the_last(header, target):
    rows = [[n * n % 7, n % 2, n * n % 5] for n in range(20)]
    assert read(csv_of(header.split(","), rows)).target.name == target


@pytest.mark.parametrize(
    ("values", "choice", "classes"),
    [
        (range(25), None, 25),
        ([2, 4], None, 2),
        (["1", "1.0", "2"], None, 2),
        (["o", "x"], None, 2),
        (["+", "-"], None, 2),
        (["Aa", "AA", "aa"], None, 3),
        (["1st", "2nd", "3rd"], None, 3),
        (["Jan", "Feb", "Mar"], None, 3),
        (range(20, 45), None, 0),
        ([0.5, 1.5], None, 0),
        ([0.5, 1.5], "class", 2),
        (range(3), "number", 0),
    ],
)
def test_a_target_is_a_class_or_a_number(values, choice, classes):
    rows = [[n * n % 13, values[n % len(values)]] for n in range(100)]
    table = read(csv_of(["a", "b"], rows), target_kind=choice)
    assert (len(table.target.categories), table.skipped) == (classes, 0)


@pytest.mark.parametrize(
    "header", [["", "a", "b", "c", "y"], ["n", "a", "b", "c", "y"], ["", *"0123"]]
)
def test_an_index_is_no_input_and_a_counted_header_no_example(header):
    rows = [[n, n * n % 7, n % 5, n % 4, n % 2] for n in range(700)]
    table = read(csv_of(header, rows))
    assert (len(table.inputs), len(table.target.values), table.skipped) == (3, 700, 0)


def test_a_table_of_words_alone():
    rows = product(["sun", "rain"], ["hot", "mild", "cold"], ["no", "yes"])
    data = read_examples(read(csv_of(["sky", "heat", "play"], rows)).setting).data
    assert (data.inputs.shape, data.classes) == ((12, 5), 2)


def wide(columns, cell, target=lambda row: row % 2, rows=120):
    body = [[*(cell(row + c) for c in range(columns)), target(row)] for row in range(rows)]
    return csv_of([*(f"c{c}" for c in range(columns)), "label"], body)


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        (wide(201, lambda n: n % 3, rows=9), {}, "201 columns .* limit is 200"),
        (wide(2, lambda n: n % 3, lambda row: row % 31), {}, "31 classes, and the limit is 30"),
        (wide(2, lambda n: n % 3, lambda row: f"k-{row}"), {}, "120 classes"),
        (wide(2, lambda n: f"k-{n % 40}"), {"inputs": [1]}, "“c0” has 40 categories"),
        (wide(21, lambda n: f"k-{n % 20}"), {}, "420 inputs, and the limit is 400"),
        (wide(2, lambda n: 1), {}, "same value in all rows"),
        (wide(2, lambda n: n % 3, lambda row: "yes"), {}, "“label” is constant"),
        (wide(2, lambda n: n % 3, rows=5), {}, "Too few rows: 5"),
        (wide(2, lambda n: f"{n % 3}e200"), {}, "too large"),
        (wide(2, lambda n: n % 3, lambda row: ""), {}, "“label” is empty"),
        (PATIENTS, {"inputs": []}, "No column is chosen"),
        (PATIENTS, {"inputs": ["outcome"]}, "cannot be an input too"),
        (PATIENTS, {"target": "height"}, "does not name one column"),
        (PATIENTS, {"target_kind": "number"}, "“better” does not read as a value"),
        (PATIENTS, {"series": "across"}, "a row for each example"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals_name_their_cause(content, choices, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content, **choices)
    assert say(refusal.value.text, "ko")


def test_too_many_coded_classes_may_be_numbers():
    content = wide(2, lambda n: n % 3, lambda row: row % 31)
    with pytest.raises(Ambiguity) as asked:
        read(content)
    assert not read(content, **{asked.value.choice: "number"}).target.categories


@pytest.mark.parametrize(
    ("rows", "columns", "kept"), [(400, 100, 400), (3000, 200, 229), (2500, 2, 2000)]
)
def test_a_large_table_is_packed_and_sampled_to_fit_a_link(rows, columns, kept):
    x = np.random.default_rng(0).normal(size=(rows, columns)) * np.geomspace(1e-9, 1e9, columns)
    written = from_arrays((x, np.arange(rows) + 1e9)).setting
    assert len(quote(written, safe=",:")) <= LONGEST_TEXT < link.LONGEST - 50_000
    table = TABLE.read(written)
    assert (table.total, len(table.data.targets)) == (rows, kept)
    error = table.data.inputs - x[(table.data.targets - 1e9).astype(int)]
    assert (np.abs(error) <= np.ptp(x, axis=0) / 52_000).all()


def test_version_1_of_a_packed_table_opens():
    table = TABLE.read("v1;rows=9;gaps=2;packed=6;a:-1.5~1e-1~--0-1--0z-zz;y:0~1e0~-0-0-1:p,q,r")
    assert table.inputs[0].values == pytest.approx([-1.5, -1.4, -1.3, 4.9, 4.8, 408])
    assert (table.target.values.tolist(), table.total, table.gaps) == ([0, 1, 0, 1, 0, 2], 9, 2)


def test_packing_leaves_counts_exact():
    x, y = datasets.load_digits(return_X_y=True)
    data = TABLE.read(from_arrays((x, y)).setting).data
    assert np.array_equal(data.inputs, x) and np.array_equal(data.targets, y)


@pytest.mark.parametrize(
    "given",
    [
        "iris",
        "v2;rows=6;a:1,2,3,4,5,6;y:1,2,3,4,5,6",
        "v1;rows=6;y:1,2,3,4,5,6",
        "v1;rows=6;a:1,2,3,4,5;y:1,2,3,4,5,6",
        "v1;rows=6;a:1,2,3,4,5,nan;y:1,2,3,4,5,6",
        "v1;rows=6;a:1,2,3,4,5,6;y:0,1,2,0,1,2:a,b",
        "v1;rows=6;a:1,2,3,4,5,6;y:1,1,1,1,1,1",
        "v1;rows=6;packed=6;a:0~1e0~01234;y:0~1e0~012345",
        "v1;rows=6;packed=6;a:0~inf~012345;y:0~1e0~012345",
        "v1;rows=6;packed=6;a:0~1e0~;y:0~1e0~012345",
    ],
)
def test_a_damaged_link_is_refused(given):
    with pytest.raises(InputError, match="v1;rows=6;size"):
        TABLE.read(given)


def test_the_dialog_keeps_its_choices_when_they_fail():
    shown = page.preview("en", Choices(target="name", target_kind="number"), PATIENTS, True)
    assert (shown.y, shown.inputs, shown.result) == (2, [4, 5, 6, 7, 8], None)
    assert page.preview("en", Choices(), PATIENTS, True).result.data == read(PATIENTS).setting
    page.forget()


def test_the_command_prints_the_columns(capsys):
    main(["data", str(SAMPLES / "patients.csv"), "--inputs", "age, sex", "--target", "dose"])
    report = json.loads(capsys.readouterr().out)
    assert [column["values"][0] for column in report["inputs"]] == [34, "female"]
    assert (report["target"]["name"], report["skipped"]) == ("dose", 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda content: content.replace(b"PatientId", b"PATIENTID"),
        lambda content: content.replace(b"2.5,better", b"2.5,Better."),
        lambda content: content.replace(b"\n", b",checked\n"),
        lambda content: content.replace(b",", b";").replace(b".", b","),
        lambda content: b"Trial 4\n\n" + content + b"\nSource: the clinic\n",
    ],
)
def test_an_untidy_file_reads_like_a_clean_one(change):
    assert read(change(PATIENTS)).setting == read(PATIENTS).setting


@pytest.mark.parametrize("name", ["visits.xlsx", "visits.xls"])
def test_a_workbook_is_read_too(name):
    table = read((SAMPLES / name).read_bytes())
    assert (table.inputs[0].values.tolist(), table.target.values.tolist()) == (YEARS, VISITS)
