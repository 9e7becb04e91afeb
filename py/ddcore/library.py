"""The labs from Python: `ddcore.run("fit", p=40, ridge=1e-3)`."""

import base64
import html
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ddcore import link, registry
from ddcore.app.lab import Lab, Result
from ddcore.app.settings import Values
from ddcore.app.text import Catalogue, InputError, excerpt, say
from ddcore.arguments import check_names, refusal, text
from ddcore.arrays import Array
from ddcore.data import digits
from ddcore.data.dataset import FEWEST_ROWS, write_rows
from ddcore.data.tables import Ambiguity, Choices, Observations, read_file
from ddcore.data.tables.many import LabelledRows, from_arrays, read_many
from ddcore.data.years import are_dates, decimal_years
from ddcore.export import plotting, script
from ddcore.labs.shared.examples import TABLE, use_table
from ddcore.labs.shared.records import DATA

if TYPE_CHECKING:
    import matplotlib.figure

_SCREEN_DPI, _CSS_DPI = 192, 96


def _html_table(rows: Iterable[Sequence[str]]) -> str:
    cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


class Experiment:
    """One lab, run to the end. In Jupyter it shows its charts, readouts and summary."""

    def __init__(self, state: link.Link) -> None:
        self._state, self._result = state, state.lab.run(state.values)
        self._language = state.values[link.LANG]
        self.link: str = state.fragment()
        """Put it after `index.html#` to open the page in this state."""
        self.settings: dict[str, str] = state.written()
        self.readouts: dict[str, float] = {
            each.name: float(each.value) for each in self._result.readouts if each.value is not None
        }
        # Copies, since the labs keep theirs in caches.
        self.arrays: dict[str, Array] = {n: a.copy() for n, a in self._result.arrays.items()}
        self.charts: list[str] = [panel.name for panel in self._result.panels]
        sentences = (self._result.summary, *self._result.notes)
        self.summary: str = " ".join(say(words, self._language) for words in sentences)

    def figure(self, *charts: str) -> "matplotlib.figure.Figure":
        """The named charts, or all of them, as a Matplotlib figure."""
        return plotting.draw(self._state, self._result, self._language, charts)

    def save(self, path: str | PathLike[str], *charts: str) -> None:
        """Write `figure(*charts)` to a .pdf, .svg or .png file."""
        ending = plotting.format_of(Path(path))
        Path(path).write_bytes(plotting.encode(self.figure(*charts), ending))

    def script(self) -> str:
        """Plain NumPy that prints the same readouts."""
        return script.write(self._state, self._language)

    def __repr__(self) -> str:
        lines = (f"  {name} = {value:.6g}" for name, value in self.readouts.items())
        return "\n".join([f"Experiment({self.link[:200]})", *lines])

    def _repr_html_(self) -> str:
        try:
            drawing = self.figure()
            png = base64.b64encode(plotting.encode(drawing, "png", _SCREEN_DPI)).decode()
            size = f'width="{drawing.get_figwidth() * _CSS_DPI:.0f}" style="max-width: 100%"'
            names = ", ".join(self.charts)
            picture = f'<img src="data:image/png;base64,{png}" alt="{names}" {size}>'
        except InputError as error:
            picture = f"<p><i>{html.escape(say(error.text, self._language))}</i></p>"
        rows = (
            (each.name, say(each.label, self._language), say(each.words(), self._language))
            for each in self._result.readouts
        )
        return f"{picture}{_html_table(rows)}<p>{html.escape(self.summary)}</p>"


def _records_text(value: Any) -> str:
    """A table or a pair of arrays, written out as the setting `data`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Observations):
        return value.setting()
    if isinstance(value, LabelledRows):
        raise InputError(Catalogue("tables")("one_input_only"))
    not_a_pair = InputError(Catalogue("input")("bad_pair", fewest=FEWEST_ROWS))
    try:
        given_x, given_y = map(np.asarray, value)
        has_dates = are_dates(given_x)
        x, y = np.array([decimal_years(given_x) if has_dates else given_x, given_y], float)
    except (TypeError, ValueError):
        raise not_a_pair from None
    is_usable = x.ndim == 1 and len(x) >= FEWEST_ROWS and np.isfinite([x, y]).all()
    if not (is_usable and np.ptp(x) and np.ptp(y)):
        raise not_a_pair
    return write_rows("x", "y", x, y, has_dates)


def _table_text(value: object) -> str:
    """The same, for a lab with many inputs, as the setting `table`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Observations) and value.source:
        value = read_many(*value.source)
    if not isinstance(value, LabelledRows):
        value = from_arrays(tuple(value) if isinstance(value, tuple | list) else ())
    return value.setting


def read_table(path: str | PathLike[str], **choices: Any) -> Observations | LabelledRows:
    """A text file or workbook, for `run(data=…)`. The choices are those of `ddcore data`.

    With `inputs`, `target` or `target_kind`, it is for the labs with many inputs, and its
    `arrays()` are for the estimators.
    """
    if not isinstance(path, str | PathLike):
        raise refusal("path", type(path).__name__, text("allowed.path"))
    check_names("read_table", choices, [each.name for each in fields(Choices)])
    if isinstance(choices.get("inputs"), str | int):
        choices["inputs"] = [choices["inputs"]]
    try:
        return read_file(path, Choices(**choices))
    except Ambiguity as question:
        raise InputError(question.with_options(f'{question.choice}="{{}}"')) from None


def load_digits() -> tuple[Array, Array]:
    """The labs' 1,797 handwritten digits: rows of 64 pixels from 0 to 16, and their labels."""
    data = digits.load_digits()
    return data.inputs.copy(), data.targets.copy()


def _names_a_file(value: object) -> bool:
    endings = (".csv", ".tsv", ".txt", ".xls", ".xlsx")
    return isinstance(value, PathLike) or (isinstance(value, str) and value.endswith(endings))


def is_list(name: str, given: object) -> bool:
    """Whether a setting is given several values. For `data`, that is a list of series' names."""
    if name == DATA.name:
        return isinstance(given, list) and all(isinstance(each, str) for each in given)
    is_one = isinstance(given, str | Mapping) or getattr(given, "ndim", None) == 0
    return isinstance(given, Iterable) and not is_one


def open_lab(lab: str, settings: Mapping[str, object]) -> link.Link:
    """A lab's name or a link, with these settings changed."""
    if not isinstance(lab, str):
        raise refusal("lab", lab, text("allowed.lab"))
    fragment = lab if "=" in lab or "." in lab else f"lab={lab}"
    state = link.read_strictly(fragment)
    for name, value in settings.items():
        if is_list(name, value):
            raise InputError(text("one_value", name=excerpt(name)))
        if name == DATA.name and _names_a_file(value):
            raise InputError(text("data_is_a_path"))
        if name == DATA.name and TABLE in state.lab.settings:
            use_table(state.values, _table_text(value), [*link.split(fragment), *settings])
            continue
        setting = link.find_setting(state.lab, name, own=True)
        if setting == DATA:
            value = _records_text(value)
        state.values[setting] = setting.read(str(value))
    return state


class ChosenSettings:
    """Watches runs of a lab, to say which of the user's settings were not used as given."""

    def __init__(self, lab: Lab, names: Collection[str]) -> None:
        self._chosen = [each for each in lab.settings if each.name in names]
        self._idle, self._capped = set(self._chosen), dict[str, float]()

    def observe(self, values: Values, result: Result) -> None:
        self._idle &= set(result.unused)
        for each in self._chosen:
            if each.name in result.highest and values[each] > result.highest[each.name]:
                self._capped[each.name] = result.highest[each.name]

    def warn(self) -> None:
        notes = [
            text("idle_setting", name=each.name) for each in self._chosen if each in self._idle
        ]
        notes += [text("capped_setting", name=n, most=most) for n, most in self._capped.items()]
        for note in notes:
            warnings.warn(say(note, "en"), stacklevel=3)


def run(lab: str = registry.DEFAULT, **settings: object) -> Experiment:
    """Run a lab, given by its name or by a link, with any settings changed.

    Settings have the names and limits that they have in links, and `lang="ko"` gives Korean.
    `data` also takes what `read_table` returns, or a pair of arrays (x, y). In a lab with many
    inputs, x has a row for each example.
    Raises InputError, which names the setting and what it allows.
    """
    state = open_lab(lab, settings)
    experiment, chosen = Experiment(state), ChosenSettings(state.lab, settings)
    chosen.observe(state.values, experiment._result)
    chosen.warn()
    return experiment


class Description(list[tuple[str, ...]]):
    """Rows of words, which print as a table."""

    def __repr__(self) -> str:
        return "\n".join(f"{name:<15}{' | '.join(rest)}" for name, *rest in self)

    def _repr_html_(self) -> str:
        return _html_table(self)


def describe(lab: str | None = None, lang: str = "en") -> Description:
    """A lab's settings as (name, label, default, allowed values), or else the labs."""
    language = link.LANG.read(lang)
    if lab is None:
        return Description(
            (each.name, say(each.text("question"), language)) for each in registry.every()
        )
    return Description(
        (e.name, say(e.label, language), e.write(e.default), say(e.allowed(), language))
        for e in open_lab(lab, {}).lab.settings
    )
