"""What is written under a chart that leaves the page, so that a reader can check it."""

from collections.abc import Mapping

from ddcore import link, registry
from ddcore.app.lab import Result
from ddcore.app.settings import Slider
from ddcore.app.text import Words
from ddcore.data.dataset import is_own_table
from ddcore.link.wording import joined, stated, text

LONGEST_VALUE = 300


def caption(
    state: link.Link, result: Result, pins: Mapping[int, Words] | None = None
) -> list[Words]:
    """Paragraphs: the lab, every setting that it uses, the `pins`' labels, and the link."""
    # A guide's step has defaults of its own, and the link must do without the guide.
    lab, values = registry.load(state.lab.name), state.values
    in_use = [
        each
        for each in lab.settings
        if each not in result.unused and (values[each] or isinstance(each, Slider))
    ]
    paragraphs: list[Words] = [text("lab", title=lab.text("name"))]
    if in_use:
        paragraphs.append(joined(stated(each, values, result) for each in in_use))
    paragraphs += [text("pin", number=n, label=label) for n, label in (pins or {}).items()]
    if result.unfinished():
        paragraphs.append(text("unfinished"))
    pairs = link.Link(lab, values, pins=state.pins if pins else {}).pairs()
    tables = [each.name for each in lab.settings if is_own_table(values[each])]
    pairs |= {n: "~" for n, value in pairs.items() if n in tables or len(value) > LONGEST_VALUE}
    return [*paragraphs, text("link", fragment=link.join(pairs))]
