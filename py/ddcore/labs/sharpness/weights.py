"""The weights under α: as lines whose widths show their sizes, as dots, and in the Hessian."""

from itertools import pairwise
from typing import Literal

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Figure, HeatMap, Line, Mark, Note, Points, Rule
from ddcore.app.lab import Result
from ddcore.app.text import Words, show
from ddcore.arrays import Array
from ddcore.labs.sharpness.model import SharpnessModel
from ddcore.labs.sharpness.state import State, decade, text
from ddcore.maths.network import Network

SHOWN = 36  # rows and columns of the heat map
_LOWERED = "₁₂₃₄"
DRAWN = 6  # units of a layer
ALONG = np.append(np.linspace(0, 1, 13), np.nan)  # the gap parts one line from the next
EASED = ALONG**2 * (3 - 2 * ALONG)


def line_width(size: float) -> float:
    """A cube root, so that weights from 10⁻³ to 10³ all show and can be told apart."""
    return min(max(1.3 * size ** (1 / 3), 0.15), 12)


def _heights(units: int) -> Array:
    count = min(units, DRAWN)
    return (count - 1) / 2 - np.arange(count)


def _layer_name(units: int) -> Words:
    key = "network.some" if units > DRAWN else "network.all"
    return text(key, drawn=min(units, DRAWN), count=units)


@cached(keep=2, passing=True)
def _connections(network: Network) -> list[tuple[int, float, Array, Array]]:
    """(layer, |w|, x, y) for each size of weight in each layer, between evenly spaced units."""
    drawn = [np.linspace(0, units - 1, min(units, DRAWN)).astype(int) for units in network.widths]
    found = []
    for k, (weights, _) in enumerate(network.layers()):
        sizes = np.abs(weights[drawn[k]][:, drawn[k + 1]])
        starts = _heights(network.widths[k])[:, None, None]
        ends = _heights(network.widths[k + 1])[None, :, None]
        y = starts + (ends - starts) * EASED
        x = np.broadcast_to(k + ALONG, y.shape)
        for size in sorted(set(sizes.ravel().tolist())):
            found.append((k, size, x[sizes == size].ravel(), y[sizes == size].ravel()))
    return found


@cached(passing=True)
def network_figure(now: SharpnessModel) -> Figure:
    network, top = now.minimum.network, (DRAWN - 1) / 2
    scales = network.block_scales(now.factors)[::2].tolist()
    marks: list[Mark] = [Line([], [], colour="fit", width=4, label=text("network.weight"))]
    for k, unscaled, x, y in _connections(network):
        size = unscaled * scales[k]
        title = text("network.size", layer=k + 1, size=size)
        marks.append(Line(x, y, colour="fit", width=line_width(size), opacity=0.6, title=title))
    for k, units in enumerate(network.widths):
        heights = _heights(units)
        marks.append(Points(np.full(len(heights), k), heights, size=6))
    for k, scale in enumerate(scales):
        marks.append(Note(k + 0.5, top + 0.2, colour="current", label=f"× {show(scale)}"))

    names: list[Words] = ["t", *map(_layer_name, network.widths[1:-1]), "f(t)"]
    margin = 0.06 * len(scales)
    x_axis = Axis(text("network.built"), -margin, len(scales) + margin, ticks=[*enumerate(names)])
    y_axis = Axis("", -top - 0.6, top + 1.3, ticks=[])
    return Figure("network", text("network.title"), x_axis, y_axis, marks)


def _sample(state: State, count: int) -> list[Array]:
    """Evenly spaced parameters of each layer, leaving out the output's bias, which never moves."""
    blocks = state.now.network.blocks
    edges = [*(block.start for block in blocks[::2]), blocks[-1].start]
    return [
        np.linspace(start, end - 1, min(end - start, count // (len(edges) - 1))).astype(int)
        for start, end in pairwise(edges)
    ]


def _layer_axis(layers: int, *, downwards: bool = False) -> Axis:
    places = np.arange(layers)[:: -1 if downwards else 1] + 0.5
    ticks: list[tuple[float, Words]] = [(at, f"θ{_LOWERED[k]}") for k, at in enumerate(places)]
    return Axis(text("axis.layer"), 0, layers, ticks=ticks)


def _dividers(layers: int, axis: Literal["x", "y"]) -> list[Mark]:
    return [Rule(axis, at, colour="faint", dash="solid") for at in range(1, layers)]


def _weights_figure(state: State) -> Figure:
    layers = _sample(state, 160)
    chosen = np.concatenate(layers)
    x = np.concatenate([k + (np.arange(len(p)) + 0.5) / len(p) for k, p in enumerate(layers)])
    before, now = (np.abs(each.network.theta[chosen]) for each in (state.before, state.now))
    marks = [
        *_dividers(len(layers), "x"),
        Points(x, before, colour="faint", size=1.6, opacity=0.6, label=text("before")),
        Points(x, now, colour="fit", size=2.2, label=text("now")),
    ]
    reach = 1e5 * 100.0 ** len(state.later)
    y = Axis(text("axis.weight"), 1 / reach, reach, log=True)
    return Figure("weights", text("weights"), _layer_axis(len(layers)), y, marks)


def _hessian_figure(state: State) -> Figure:
    layers = _sample(state, SHOWN)
    entries = state.minimum.curvature.entries(state.now.factors, np.concatenate(layers))
    starts = [k + np.arange(len(part)) / len(part) for k, part in enumerate(layers)]
    edges, count = np.concatenate([*starts, [len(layers)]]), len(layers)
    middle = decade(state.numbers["least_trace"], -2)
    scale = Axis("|H|", middle * 1e-6, middle * 1e6, log=True)
    sizes = np.where(entries == 0, np.nan, np.abs(entries))
    cells = HeatMap(edges, count - edges, sizes, scale, title="|H|")
    title = text("blocks" if count == 2 else "blocks_deep")
    axes = _layer_axis(count), _layer_axis(count, downwards=True)
    return Figure("hessian", title, *axes, [cells, *_dividers(count, "x"), *_dividers(count, "y")])


def tab(state: State) -> Result:
    scales = state.now.network.block_scales(state.now.factors)
    first, last = float(scales[0]), float(scales[-2])
    summary = text("summary.weights", first=first, last=last, h_first=first**-2, h_last=last**-2)
    return Result(
        state.readouts(),
        [network_figure(state.now), state.curve(), _weights_figure(state), _hessian_figure(state)],
        state.summary(summary),
        notes=[text("note.sampled")],
    )
