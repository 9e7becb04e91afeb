"""What the scripts print, against what the labs show."""

import pytest

from ddcore import link
from ddcore.app.text import say
from ddcore.app.typed import parse_number


def printed(output):
    pairs = (line.split(" = ") for line in output.splitlines())
    return {name: float(value) for name, value in pairs}


def assert_agrees(name, found, value, shown):
    """To the six digits printed. Where the lab shows only a bound, the rest is rounding."""
    if shown.startswith("<"):
        assert abs(found) < parse_number(shown[1:]), name
    else:
        assert found == pytest.approx(value, rel=2e-5, abs=0 if value else 1e-12), name


def assert_matches(output, fragment, *, whole=True):
    """Every readout on screen is printed, and whatever is printed is a readout.

    Unless `whole`, the lab stops once it knows these, and leaves its curves unfinished.
    """
    found, state = printed(output), link.read_strictly(fragment)
    result = state.lab.run(state.values, () if whole else found)
    readouts = {each.name: each for each in result.readouts}
    assert {name for name in readouts if readouts[name].visible} <= set(found) <= set(readouts)
    for name, value in found.items():
        assert_agrees(name, value, readouts[name].value, say(readouts[name].words(), "en"))
