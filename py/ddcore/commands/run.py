"""Print a lab's settings, readouts and arrays as JSON."""

import json
import math
from argparse import ArgumentParser, Namespace

import numpy as np

from ddcore.app.settings import Slider, Toggle
from ddcore.commands import add_link_arguments, read_link_arguments


def configure(parser: ArgumentParser) -> None:
    add_link_arguments(parser)


def _json_value(value: object) -> object:
    """JSON has no infinity or NaN: they become "inf" and null."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        return [_json_value(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def execute(options: Namespace) -> None:
    state = read_link_arguments(options)
    result = state.lab.run(state.values)
    settings: dict[str, object] = {"lab": state.lab.name, **state.written()}
    for setting in state.lab.settings:
        is_word = isinstance(setting, Slider) and settings[setting.name] in setting.special
        if isinstance(setting, Slider | Toggle) and not is_word:
            settings[setting.name] = json.loads(str(settings[setting.name]))
    report = {
        "settings": settings,
        "readouts": {readout.name: _json_value(readout.value) for readout in result.readouts},
        "arrays": {name: _json_value(array) for name, array in result.arrays.items()},
    }
    print(json.dumps(report, allow_nan=False, ensure_ascii=False))
