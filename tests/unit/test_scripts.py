"""Each lab's script stands alone, and prints what the lab shows."""

import os
import random
import re
import subprocess
import sys
from itertools import product
from unittest.mock import MagicMock
from urllib.parse import quote, urlencode

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from ddcore import link, registry
from ddcore.app.settings import Choice
from ddcore.app.text import LANGUAGES, InputError
from ddcore.export import script
from ddcore.labs.shared.records import CURVE
from support.scripts import assert_matches
from tools.screens import quick_link, screens

matplotlib.use("agg")

WITH_CHARTS = [lab for lab in registry.every() if not lab.addon]
NAMES = 'US$ \'1\' \\ $:"""%0Aimport os #'
OWN = "data=" + quote(f"{NAMES}:1,2,2,4,5,7,8,9,12,13:5,3,4,8,9,7,7.5,2,1,4")
CHANGED = [
    "lab=network&epochs=0&widest=4&samples=30&label_noise=0.5&components=3",
    "lab=network&epochs=30&widest=4&weight_decay=0.1&table=v1;rows=6;a:1,2,3,4,5,7;y:2,1,4,3,9,5",
    "lab=fit&p=400&ridge=1e-3&noise=0.3&noise_seed=7&feature_seed=3&n=25&width=0.2",
    "lab=fit&steps=1e14&moved=20:0.5,21:-0.25,150:1",
    "lab=fit&steps=0&p=1&n=5",
    "lab=fit&feature_seed=0",
    "lab=fit&data=nile&p=12&row_seed=2&moved=3:1",
    f"lab=fit&{OWN}&p=5",
    "lab=receipts&third=1&error1=-0.4&pears3=12.5",
    "lab=receipts&apples2=40&pears2=40&total2=120",
    "lab=minnorm&unknowns=5&a2=-3&slide=-2&target=7",
    "lab=minnorm&a1=0&a2=0",
    "lab=spectrum&direction=5&p=90&steps=1e3",
    "lab=spectrum&data=nile&p=20",
    "lab=spectrum&spectrum_view=threshold&p=12&ridge=0.1",
    "lab=training&steps=1e4&ridge=1e-6&p=60",
    "lab=training&ridge=100",
    "lab=training&steps=0&data=nile&p=9",
    "lab=risk&ridge=1e-3&noise=0.4&p=70&steps=100",
    "lab=risk&data=nile&p=15",
    "lab=risk&risk_view=seeds&n=9&ridge=1e-3&steps=100&noise_seed=4&features=fourier",
    "lab=risk&risk_view=seeds&data=nile&p=15",
    "lab=risk&risk_view=gaussian&inputs=6&n=7&signal=2",
    "lab=digits&samples=20&p=33&ridge=0.1&steps=50&label_noise=0.3&split_seed=2&feature_seed=3",
    "lab=digits&samples=20&p=20&digits_view=draw&drawing=241276124290-36527652",
    "lab=digits&p=3&table=v1;rows=8;a:1,2,3,4,5,6,7,9;b:3,1,4,1,5,9,2,6;y:2,7,1,8,2,8,1,9",
    "lab=valley&valley_view=volume&n1=2&n2=4&boxes=8&valley_epsilon=0.9",
    "lab=valley&valley_view=hyperbola&valley_alpha=0.2&valley_epsilon=0.6",
    "lab=coordinates&warp=0.8&theta=0.9",
    "lab=stability&stability_view=valley&valley_rate=0.55",
    "lab=stability&descent_rate=2&split_seed=3",
    "lab=batch&train_steps=300&data=nile&batch_alpha=0.3&start=3&batch_size=1&sam_radius=0.1",
    "lab=sharpness&alpha=1e-3&n=20",
    "lab=sharpness&alpha=300&epsilon=0.5&net_seed=4&n=12",
    "lab=sharpness&depth=2&alpha2=20&n=15&sharpness_view=damage&bits=8",
    "lab=sharpness&depth=3&alpha=0.1&alpha2=0.1&alpha3=0.1&n=15",
    f"lab=sharpness&{OWN}&alpha=0.1",
]

LONGEST = {
    "fit": 240,
    "spectrum": 270,
    "training": 315,
    "network": 600,
    "risk": 300,
    "digits": 465,
    "batch": 650,
    "stability": 410,
    "sharpness": 560,
}
QUICKER = {"fit": "&p=24", "sharpness": "&n=10"}


def each_choice(lab):
    """Its defaults, and each other tab or option; the shared ones only in the first lab."""
    yield quick_link(lab)
    for setting in lab.settings:
        owner = next(each for each in registry.every() if setting in each.settings)
        if isinstance(setting, Choice) and owner is lab:
            more = QUICKER.get(lab.name, "")
            yield from (f"{quick_link(lab)}&{setting.name}={o}{more}" for o in setting.options[1:])


def source_of(fragment, language="en"):
    return script.write(link.read_strictly(fragment), language)


def check(fragment, capsys):
    exec(source_of(fragment).replace("plt.show()", ""), {})
    figures = [plt.figure(number) for number in plt.get_fignums()]
    assert figures and all(figure.axes[0].has_data() for figure in figures)
    plt.close("all")
    assert_matches(capsys.readouterr().out, fragment)


@pytest.mark.parametrize(
    "fragment", [*(f for lab in WITH_CHARTS for f in each_choice(lab)), *CHANGED]
)
def test_prints_the_readouts(fragment, capsys):
    check(fragment, capsys)


def check_numbers(fragment):
    """Without drawing, which would take most of the time."""
    lines, source = [], source_of(fragment).replace("import matplotlib.pyplot as plt", "")
    pyplot = MagicMock(subplots=lambda *_, **__: (MagicMock(), [MagicMock(), MagicMock()]))
    exec(source, {"print": lines.append, "plt": pyplot})
    assert_matches("\n".join(lines), fragment, whole=False)


# The tab with twenty sets of features is too slow for so many states, and has some in CHANGED.
ON_RECORDS = [
    s for s in screens() if {"ridge", "n"} <= set(link.read(s).written()) and "seeds" not in s
]


@pytest.mark.parametrize("ridge", [0, 1e-6, 1e-2, 1, 100])
@pytest.mark.parametrize("screen", ON_RECORDS)
def test_any_settings(screen, ridge):
    """Each regime of ridge, steps and size meets every other; only the rest is left to chance."""
    rng = random.Random(f"{screen}{ridge}")
    for steps, size in product([0, 1, 1e3, "inf"], [0.3, 1, 3]):
        n = rng.randint(5, 12)
        chosen = {"ridge": ridge, "steps": steps, "n": n, "p": round(size * n)}
        chosen |= {"noise_seed": rng.getrandbits(32), "curve": rng.choice(CURVE.options)}
        check_numbers(f"{screen}&{urlencode(chosen)}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lab", WITH_CHARTS, ids=lambda lab: lab.name)
def test_stands_alone(lab, language):
    for fragment in each_choice(lab):
        source = source_of(fragment, language)
        imported = set(
            re.findall(r"^\s*(?:import|from) (\w+)[\w.]*(?: import | as |$)", source, re.M)
        )
        assert imported <= {"numpy", "matplotlib", *sys.stdlib_module_names}
        assert "noqa" not in source


def test_runs_as_a_file_with_the_users_names_as_text(tmp_path):
    fragment = f"lab=fit&{OWN}&p=5"
    check_labels = "\nfigure = plt.figure(1); figure.canvas.draw(); axes = figure.axes[0]"
    check_labels += (
        "\nassert axes.get_xlabel() == \"US$ '1' \\\\ $\" and 'import os' in axes.get_ylabel()"
    )
    path = tmp_path / "downloaded.py"
    path.write_text(source_of(fragment, "ko") + check_labels, "utf-8")
    environment = os.environ | {"MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, "-I", path], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert_matches(done.stdout, fragment)


def settings_of(fragment):
    scope = {}
    exec("# %%".join(source_of(fragment).split("# %%")[:2]), scope)
    return scope


def test_the_settings_are_plain_values():
    found = settings_of("lab=fit&features=legendre&ridge=1e-3&moved=20:0.5")
    names = ("p", "ridge", "steps", "width", "moved")
    assert [found[name] for name in names] == [40, 1e-3, np.inf, "auto", {20: 0.5}]
    assert found["features"].__name__ == "legendre" and found["curve"](0) == 0.5
    assert not {"data", "row_seed"} & set(found)
    data = settings_of("data=day:sales:2001.5,2002,2003,2004,2005,2006:1,2,3,4,5,7:dates")["data"]
    assert (data["x_name"], data["y_name"], data["dates"]) == ("day", "sales", True)
    assert (data["x"][0], data["y"][-1]) == (2001.5, 7)


def test_edited_settings_take_effect(capsys):
    source = source_of("lab=fit").replace("\np = 40 ", "\np = 9 ").replace("\nn = 40 ", "\nn = 15 ")
    source = re.sub(r"\ncurve = .*", "\ncurve = lambda t: 1.2 * t", source)
    exec(source.replace("plt.show()", ""), {})
    plt.close("all")
    assert_matches(capsys.readouterr().out, "lab=fit&p=9&n=15&curve=line")


@pytest.mark.parametrize("screen", [s for s in screens() if not link.read(s).lab.addon])
def test_is_short_enough_to_read(screen):
    lab = link.read(screen).lab.name
    assert len(source_of(screen).splitlines()) <= LONGEST.get(lab, 200)


@pytest.mark.parametrize(
    ("fragment", "change", "name"),
    [
        ("lab=fit", "data=nile", "split_table"),
        ("lab=fit", "moved=3:1", "after_moves"),
        ("lab=fit", "features=fourier", "def fourier"),
        ("lab=sharpness", "depth=2", "deepened"),
        ("lab=sharpness", "sharpness_view=damage", "quantised"),
    ],
)
def test_has_only_the_code_that_its_state_runs(fragment, change, name):
    assert name not in source_of(fragment)
    assert name in source_of(f"{fragment}&{change}")


def test_the_fit_defines_no_function_that_it_never_calls():
    source, called = source_of("lab=fit&steps=100"), set()
    code = compile(source.replace("import matplotlib.pyplot as plt", ""), "script", "exec")
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_name))
    try:
        exec(code, {"plt": MagicMock()})
    finally:
        sys.setprofile(None)
    assert set(re.findall(r"def (\w+)", source)) <= called


@pytest.mark.parametrize("lab", [lab.name for lab in registry.every() if lab.addon])
def test_a_lab_without_charts_says_that_it_has_no_script(lab):
    with pytest.raises(InputError, match="has no script"):
        source_of(f"lab={lab}")


def test_the_notebook_is_valid_and_prints_the_same(capsys):
    source = source_of("lab=receipts&third=1", "ko")
    book = nbformat.reads(script.notebook(source).decode(), as_version=4)
    nbformat.validate(book)
    assert book.cells[1].source == "## 설정"
    scope = {}
    for cell in book.cells:
        if cell.cell_type == "code":
            exec(cell.source.replace("plt.show()", ""), scope)
    plt.close("all")
    assert_matches(capsys.readouterr().out, "lab=receipts&third=1")


def test_a_public_series_keeps_its_credit():
    assert "# Source: Cobb (1978)" in source_of("data=nile")
