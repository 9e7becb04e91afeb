"""The public API, and the examples in its manual."""

import doctest
import os
import subprocess
import sys
import warnings

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import ddcore
from ddcore import registry
from ddcore.cli import main
from tools.project import ROOT

VISITS = ROOT / "tests/unit/samples/visits.csv"


def test_the_manuals_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert tried > 10 and not failed
    assert (tmp_path / "errors.svg").read_text("utf-8").count("<path") > 10


def test_importing_the_package_imports_nothing_else():
    code = "import sys, ddcore; print([m for m in sys.modules if 'ddcore.' in m or m == 'numpy'])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py").strip() == b"[]"


def test_every_public_name_is_there_and_documented():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    for name in dir(ddcore):
        assert callable(getattr(ddcore, name)) and f"`{name}" in manual
    assert not hasattr(ddcore, "nothing")


def test_jupyter_shows_charts_and_readouts_with_names_as_text():
    result = ddcore.run("data=<b>:y:1,2,3,4,5,6,7:5,3,4,8,9,7,1", p=3, lang="ko")
    shown, _ = DisplayFormatter().format(result)
    assert "data:image/png;base64,iVBOR" in shown["text/html"]
    assert "시험 오차" in shown["text/html"] and "<b>" not in shown["text/html"]
    assert "test_error = " in shown["text/plain"]


def test_without_matplotlib_jupyter_still_shows_the_readouts(monkeypatch):
    monkeypatch.setitem(sys.modules, "ddcore.export.plotting.layout", None)
    shown = ddcore.run("receipts")._repr_html_()
    assert "pip install matplotlib" in shown and "1.5125" in shown


def test_numpy_values_and_flags_are_settings():
    result = ddcore.run("fit", p=np.int64(12), ridge=np.float64(0.5), steps=np.inf, pieces=True)
    assert result.link == "lab=fit&p=12&ridge=0.5&pieces=1"
    assert ddcore.run(f"https://example.org/index.html#{result.link}").readouts == result.readouts
    assert "\np = 12 " in result.script()


def test_changing_an_array_does_not_change_later_results():
    first = ddcore.run("fit", p=5)
    first.arrays["y"][:] = 0
    assert ddcore.run("fit", p=5).readouts == first.readouts


@pytest.mark.parametrize(
    ("lab", "settings", "message"),
    [
        ("fit", {"p": 0}, "p cannot be “0”"),
        ("fit", {"q": 1}, "no setting called “q”"),
        ("fitt", {}, "The labs are"),
        ("fit", {"data": ([1, 2, 3], [1, 2])}, "equally long"),
        ("fit", {"data": (range(9), [np.nan] * 9)}, "finite"),
        ("fit", {"data": (range(9), [1] * 9)}, "both vary"),
        ("fit", {"data": "sales.csv"}, "read_table"),
        ("fit", {"data": {"x": 1}}, r"\(x, y\)"),
        ("digits", {"data": np.eye(9)}, r"a pair \(x, y\)"),
        ("fit", {"p": (1, 2)}, "use ddcore.sweep"),
        ("fit", {"p": np.arange(1, 3)}, "use ddcore.sweep"),
        ("fit", {"data": (np.array([*range(8), "NaT"], "datetime64[D]"), range(9))}, "finite"),
        ("batch", {"steps": 100}, "no setting called “steps”. This lab has .*train_steps"),
        ("receipts", {"data": (range(9), range(9))}, "no setting called “data”"),
        (40, {}, "a lab's name or a link"),
    ],
)
def test_bad_input_names_its_cause(lab, settings, message):
    with pytest.raises(ddcore.InputError, match=message):
        ddcore.run(lab, **settings)


def test_a_setting_without_effect_is_told_but_a_link_may_carry_any():
    with pytest.warns(UserWarning, match="width has no effect") as told:
        ddcore.run("fit", p=5, features="relu", width=0.3)
    assert [each.filename for each in told] == [__file__]
    with warnings.catch_warnings(action="error"):
        assert ddcore.run("lab=receipts&p=5").readouts == ddcore.run("receipts").readouts


def test_gains_in_any_order_and_for_columns_of_steps():
    sigma, steps = np.array([0.5, 0, 3, 1]), np.array([[0], [1], [9], [np.inf]])
    plain = sigma / (sigma**2 + 2) * (1 - (1 - (sigma**2 + 2) / 11) ** steps)
    np.testing.assert_allclose(ddcore.gain(sigma.tolist(), 2, steps), plain)
    assert ddcore.gain([0, 2], steps=steps)[-1].tolist() == [0, 0.5] and ddcore.gain(4) == 0.25


def test_decompose_takes_lists_and_one_hot_labels():
    matrix, labels = [[1, 2, 0], [0, 1, 5]], [[1, 0, 0], [0, 0, 1]]
    expected = np.linalg.pinv(matrix) @ labels
    np.testing.assert_allclose(ddcore.decompose(matrix).weights(labels), expected, atol=1e-14)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ddcore.gain([1, -1]), "sigma cannot be “-1.0”"),
        (lambda: ddcore.gain([1], ridge=-1), "ridge cannot be"),
        (lambda: ddcore.gain([2, 1], ridge=[1, 2, 3]), "must form a column"),
        (lambda: ddcore.decompose([1, 2]), "Reshape"),
        (lambda: ddcore.decompose([[1, np.nan]]), r"matrix\[0, 1\] is NaN"),
        (lambda: ddcore.decompose([[1, 2]]).weights([1, 2]), "each of the 1 rows"),
        (lambda: ddcore.Features("bump"), "one of bumps"),
        (lambda: ddcore.Features(width=0), "above 0"),
        (lambda: ddcore.Features().matrix(np.eye(10), 5), "use FeatureRegressor"),
        (lambda: ddcore.read_table(VISITS, decimal="."), "point, comma"),
        (lambda: ddcore.read_table(VISITS, sep=";"), "It has x, y, decimal"),
        (lambda: ddcore.read_table(b"1,2"), "the path of a file"),
    ],
)
def test_wrong_arguments_name_their_cure(call, message):
    with pytest.raises(ddcore.InputError, match=message):
        call()


def test_a_question_about_a_table_says_which_argument_answers_it(tmp_path):
    (tmp_path / "t.csv").write_text("".join(f"0{k}/02/2024,{k * k}\n" for k in range(1, 9)))
    with pytest.raises(ddcore.InputError, match='dates="dmy" for “Day first: 2024-02-01”'):
        ddcore.read_table(tmp_path / "t.csv")
    assert "2024-02-01 to 2024-02-08" in repr(ddcore.read_table(tmp_path / "t.csv", dates="dmy"))


def test_an_array_of_dates_is_fitted_as_dates():
    days = np.arange("2020-07-02", "2020-07-12", dtype="datetime64[D]")
    written = ddcore.run(lab="fit", data=(days, np.arange(10) ** 2), p=3).settings["data"]
    assert written.startswith("x:y:2020.5,") and written.endswith(":dates")


def test_built_in_series_can_be_swept():
    rows = ddcore.sweep("fit", "test_error", data=["nile", "sunspots"], p=400, progress=False)
    assert [round(row["test_error"], 2) for row in rows] == [1.41, 2.45]


def test_a_command_takes_a_labs_name(capsys):
    assert main(["run", "receipts"]) == 0 and '"apple": 1.512' in capsys.readouterr().out


def test_any_of_pythons_names_for_an_encoding(tmp_path):
    (tmp_path / "t.csv").write_text(
        "해,값\n" + "".join(f"{k},{k * k}\n" for k in range(9)), "utf-8-sig"
    )
    assert ddcore.read_table(tmp_path / "t.csv", encoding="utf-8-sig").x_name == "해"


@pytest.mark.parametrize(
    "arguments", [("run", "lab=receipts"), ("sweep", "lab=fit", "p=1:3", "-q")]
)
def test_a_closed_pipe_ends_a_command_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-E", "-m", "ddcore", *arguments]
    done = subprocess.run(command, cwd=ROOT / "py", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("name", ["double-descent", "sharpness"])
def test_the_project_notebooks_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)
    notebook, variables = nbformat.read(ROOT / f"notebooks/{name}.ipynb", 4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
    assert plt.get_fignums() and np.isfinite(variables["results"].test_error).all()
    plt.close("all")


def test_describe():
    assert [row[0] for row in ddcore.describe()] == [lab.name for lab in registry.every()]
    assert ddcore.describe("fit", lang="ko")[0][:3] == ("p", "특징 수 p", "40")
    assert "from 1 to 2,000" in repr(ddcore.describe("fit"))
