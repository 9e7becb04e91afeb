"""The fitting labs' readouts and notes, which show only what float64 can vouch for."""

import math
from functools import partial
from typing import Any

from ddcore.app.lab import Readout, Result
from ddcore.app.settings import Setting
from ddcore.app.text import Text, Words, show
from ddcore.arrays import Array
from ddcore.labs.shared.fitting import Fitting, all_columns, text
from ddcore.maths.precision import reliable_digits
from ddcore.maths.spectral import Spectrum

ALL_DIGITS = 5  # what a readout shows, unless its whole part is longer


def rough(value: float, digits: int) -> str | None:
    """The digits that hold: ≈ 240, or with none, ~100. None if the usual ones all do."""
    usual = ALL_DIGITS + 1 if 1e5 <= abs(value) < 1e6 else ALL_DIGITS
    if digits >= usual or value == 0 or not math.isfinite(value):
        return None
    if digits == 0:
        return f"~{show(math.copysign(10.0 ** round(math.log10(abs(value))), value))}"
    return f"≈ {show(float(f'{value:.{digits - 1}e}'), digits)}"


def quoted(value: float, digits: int) -> str:
    """A number for a sentence."""
    if digits >= 3 and abs(value) < 10**digits:
        return show(value)
    return rough(value, digits) or show(value)


def readout(name: str, label: Words, value: float | None, digits: int) -> Readout:
    return Readout(name, label, value, shown=None if value is None else rough(value, digits))


def fit_readouts(now: Fitting, *names: str) -> list[Readout]:
    """Each is named after an attribute of the fit, or is `sigma_min`."""

    def named(name: str) -> Readout:
        if name == "sigma_min":
            return sigma_min_readout(now.fit.spectrum)
        if name == "effective_size":  # which rounding hardly moves
            return Readout(name, text(name), now.fit.effective_size)
        return readout(name, text(name), getattr(now.fit, name), now.digits)

    return [named(name) for name in names]


def sigma_min_readout(spectrum: Spectrum) -> Readout:
    if spectrum.sigma[-1] == 0:
        return Readout("sigma_min", text("sigma_min"), 0, shown=f"≤ {show(spectrum.cutoff, 2)}")
    return readout("sigma_min", text("sigma_min"), spectrum.sigma[-1], reliable_digits(spectrum))


def precision_notes(spectrum: Spectrum, is_truncated: bool, digits: int) -> list[Text]:
    notes, total = [], len(spectrum.sigma)
    if dropped := total - spectrum.rank:
        facts = {"count": dropped, "total": total, "cutoff": spectrum.cutoff}
        notes.append(text("note.truncated" if is_truncated else "note.unresolved", **facts))
    if digits < ALL_DIGITS:
        notes.append(text("note.digits" if digits else "note.no_digits"))
    return notes


def completed(now: Fitting, result: Result, *unused: Setting[Any]) -> Result:
    """With the notes on the records and on rounding, and the controls that this fit has."""
    on_rounding = precision_notes(now.fit.spectrum, now.truncated, now.digits)
    result.notes = [*now.records.notes, *on_rounding, *result.notes]
    result.highest = {**now.records.highest, **result.highest}
    result.unused = (*now.unused, *unused)
    result.groundwork = result.groundwork or partial(all_columns, now.models)
    return result


def stretch_notes(truncated: Array) -> list[Text]:
    return [text("note.stretch")] if truncated.any() else []


def curve_notes(sizes: Array, truncated: Array) -> list[Text]:
    """For curves against p."""
    notes = stretch_notes(truncated)
    if len(sizes) < sizes[-1]:
        notes.append(text("note.thinned", count=len(sizes), p=int(sizes[-1])))
    return notes
