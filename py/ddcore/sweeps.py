"""Any lab over a grid of settings: `ddcore.sweep("fit", p=range(1, 81), noise_seed=range(5))`."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any

from ddcore import link, registry
from ddcore.app.csv_file import write_csv
from ddcore.app.settings import Number, Setting, Values
from ddcore.app.text import InputError, excerpt, say
from ddcore.arguments import refusal, text
from ddcore.library import ChosenSettings, is_list, open_lab

MOST_RUNS = 1_000_000
PROGRESS_SECONDS = 0.5

Row = dict[str, Any]
Progress = Callable[[int, int], object]
"""Is told how many runs are done, and how many there are."""


class SweepRows(list[Row]):
    """A row for each run: the settings that vary, and then the readouts."""

    def csv(self) -> bytes:
        names = list(dict.fromkeys(name for row in self for name in row))
        return write_csv([names, *([row.get(name, math.nan) for name in names] for row in self)])

    def save(self, path: str | PathLike[str]) -> None:
        """As a CSV file."""
        Path(path).write_bytes(self.csv())


class ProgressLine:
    """One line on standard error, which is written over."""

    def __init__(self, language: str, is_shown: bool) -> None:
        self._language, self._is_shown, self._written_at = language, is_shown, -math.inf

    def __call__(self, done: int, total: int) -> None:
        if self._is_shown and (done == total or monotonic() - self._written_at > PROGRESS_SECONDS):
            line = say(text("progress", done=f"{done:,}", total=f"{total:,}"), self._language)
            print(f"\r{line}", end="\n" if done == total else "", file=sys.stderr, flush=True)
            self._written_at = monotonic()


def _cell(setting: Setting[Any], value: object) -> object:
    """A number stays one. A word, such as `auto`, is written as in a link."""
    written = setting.write(value)
    is_word = isinstance(setting, Number) and written in setting.special and written != "inf"
    if isinstance(value, int | float) and not is_word:
        return int(value) if isinstance(value, bool) else value
    return written


class SettingGrid:
    """Every combination of some settings' values, all of which are checked before any run."""

    def __init__(
        self, state: link.Link, axes: Mapping[str, Iterable[object]], fixed: Iterable[str] = ()
    ) -> None:
        """`fixed` names the settings of `state` that the user chose."""
        self._state, self._fixed = state, fixed
        self.axes: dict[Setting[Any], list[Any]] = {}
        self.size = 1
        for name, given in axes.items():
            setting = link.find_setting(state.lab, name, own=True)
            values = list(islice(given, MOST_RUNS + 1))
            self.size *= len(values)
            if not values:
                raise InputError(text("no_values", name=name))
            if self.size > MOST_RUNS:
                raise InputError(text("too_many_runs", limit=f"{MOST_RUNS:,}"))
            self.axes[setting] = [setting.read(str(value)) for value in values]

    def __iter__(self) -> Iterator[Values]:
        """The last setting varies fastest."""
        for chosen in product(*self.axes.values()):
            yield Values(self._state.values | dict(zip(self.axes, chosen, strict=True)))

    def check_readouts(self, wanted: Sequence[str]) -> None:
        """Some readouts exist only once a run is finished, and some only with certain settings."""
        lab, known = self._state.lab, dict[str, None]()
        for result in chain([lab.run(next(iter(self)), wanted)], map(lab.view, self)):
            known |= dict.fromkeys(each.name for each in result.readouts)
            if all(name in known for name in wanted):
                return
        unknown = next(name for name in wanted if name not in known)
        facts = {"name": excerpt(unknown), "lab": lab.name, "known": ", ".join(known)}
        raise InputError(text("no_readout", **facts))

    def rows(self, wanted: Sequence[str], progress: Progress | bool) -> Iterator[Row]:
        """Each run stops once its readouts are known: the wanted, or else those the page shows."""
        lab, language = self._state.lab, self._state.values[link.LANG]
        report = progress if callable(progress) else ProgressLine(language, is_shown=progress)
        if wanted:
            self.check_readouts(wanted)
        chosen = ChosenSettings(lab, [*self._fixed, *(setting.name for setting in self.axes)])
        report(0, self.size)
        for done, values in enumerate(self, 1):
            names = wanted or [each.name for each in lab.view(values).readouts if each.visible]
            result = lab.run(values, names)
            chosen.observe(values, result)
            found = {each.name: each.value for each in result.readouts if each.value is not None}
            row = {setting.name: _cell(setting, values[setting]) for setting in self.axes}
            yield row | {name: float(found.get(name, math.nan)) for name in names}
            report(done, self.size)
        chosen.warn()


def sweep(
    lab: str = registry.DEFAULT,
    readouts: str | Iterable[str] = (),
    *,
    progress: Progress | bool = True,
    **settings: Any,
) -> SweepRows:
    """Run a lab for every combination of the settings that are given as lists, ranges or arrays.

    The other settings are as in `run`. Only the named `readouts` are computed; by default, those
    that the page shows. A readout that a run does not have is NaN. The rows suit
    `pandas.DataFrame`. `progress` is a line on standard error, or a function of (done, total).
    """
    if not isinstance(readouts, Iterable):
        raise refusal("readouts", readouts, text("allowed.names"))
    wanted = [readouts] if isinstance(readouts, str) else [*map(str, readouts)]
    axes = {name: given for name, given in settings.items() if is_list(name, given)}
    fixed = {name: given for name, given in settings.items() if name not in axes}
    return SweepRows(SettingGrid(open_lab(lab, fixed), axes, fixed).rows(wanted, progress))
