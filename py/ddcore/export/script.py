"""A lab in its present state as one script that runs without ddcore, and a script as a notebook.

`labs/<name>/script.py` is an ordinary module, with a function named after each of the lab's tabs,
or one named `main`. A script is the settings, the source of all that the function uses, and then
the bodies of its preambles and of itself. docs/python.md, "Add a script", has the rules.
"""

import json
import math
import re
from typing import Any

from ddcore import link
from ddcore.app.settings import Choice, Number, Setting, write_number
from ddcore.app.text import Catalogue, InputError, say
from ddcore.data.dataset import Dataset
from ddcore.data.many_inputs import ExampleTable
from ddcore.data.series import SERIES
from ddcore.export import source
from ddcore.export.examples import digits_source, table_source

text = Catalogue("script")

CELL = "# %%"
_SHARED = "ddcore.labs.shared.script"
# Choices that are written as their entry in a table, so that the other entries stay out.
_TABLES = {
    "curve": ("ddcore.maths.records", "CURVES"),
    "features": ("ddcore.maths.features", "FAMILIES"),
}


def _string(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _table(data: Dataset, language: str) -> str:
    # A built-in series is named in English, since Colab has no Korean font to label it with.
    lines = [
        f'"x_name": {_string(say(data.x_name, "en"))},',
        f'"y_name": {_string(say(data.y_name, "en"))},',
        f'"x": np.array({data.x.tolist()}),',
        f'"y": np.array({data.y.tolist()}),',
        f'"dates": {bool(data.has_dates)},',
    ]
    if data.written in SERIES:
        lines.insert(0, f"# {say(Catalogue('data')(f'{data.written}.credit'), language)}")
    return "{\n" + "".join(f"    {line}\n" for line in lines) + "}"


def _literal(setting: Setting[Any], value: Any, language: str) -> str:
    if isinstance(value, Dataset):
        return _table(value, language)
    if isinstance(value, ExampleTable):
        return table_source(value)
    if isinstance(setting, Number):
        if math.isinf(value):
            return "np.inf"
        word = setting.write(value)
        return _string(word) if word in setting.special else write_number(value)
    if isinstance(value, tuple):
        return repr(dict(value))
    return _string(value) if isinstance(value, str) else repr(value)


def _module(lab: str) -> str:
    return f"ddcore.labs.{lab}.script"


def _functions(state: link.Link) -> list[source.Function]:
    """Those that apply: one named `…_with_<setting>` only if that setting is off its default."""
    changed = [each.name for each in state.lab.settings if state.values[each] != each.default]
    if state.lab.script_case:
        changed.append(state.lab.script_case(state.values))
    every = [*source.functions(_SHARED), *source.functions(_module(state.lab.name))]
    return [each for each in every if each.name.partition("_with_")[2] in ("", *changed)]


def _steps(state: link.Link) -> list[source.Function]:
    """The open tab's function, after the nearest preambles that return what it needs."""
    functions = _functions(state)
    by_tab = {each.name.partition("_with_")[0]: each for each in functions}
    tabs = [state.values[e] for e in state.lab.settings if isinstance(e, Choice) and e.tabs]
    steps = [next(by_tab[name] for name in (*tabs, "main") if name in by_tab)]
    wanted = set(steps[0].parameters)
    for preamble in reversed(functions):
        if preamble.returns & wanted:
            steps.insert(0, preamble)
            wanted = wanted - preamble.returns | set(preamble.parameters)
    return steps


def _entries(state: link.Link) -> dict[str, source.Entry]:
    chosen = [each for each in state.lab.settings if each.name in _TABLES]
    return {each.name: source.entry(*_TABLES[each.name], state.values[each]) for each in chosen}


def program(state: link.Link) -> source.Program:
    return source.program(_steps(state), _entries(state))


def _settings(state: link.Link, code: source.Program, language: str) -> str:
    """A setting that names a function has to follow it, so it comes last."""
    entries, plain, late = _entries(state), [], []
    for each in state.lab.settings:
        if each.name in code.parameters:
            entry = entries.get(each.name)
            value = entry.text if entry else _literal(each, state.values[each], language)
            line = f"{each.name} = {value}  # {say(each.label, language)}"
            if entry and value.isidentifier():
                late.append(line)
            else:
                plain.append(line)
    return "\n\n\n".join(["\n".join(plain), *code.before_entries, *late])


def write(state: link.Link, language: str) -> str:
    lab = state.lab
    if not source.path_of(_module(lab.name)).exists():
        raise InputError(text("none", lab=lab.name))
    code = program(state)
    cells = {"settings": _settings(state, code, language)}
    if "packed_digits" in code.parameters:
        cells["digits"] = digits_source(language)
    cells |= {"definitions": code.definitions, "body": code.body}
    parts = [f"# Descent Lab: {say(lab.text('question'), language)}\n{code.imports}"]
    for heading, cell in cells.items():
        has_heading = cell.startswith(CELL)
        parts.append(cell if has_heading else f"{CELL} {say(text(heading), language)}\n{cell}")
    return "\n\n\n".join(parts) + "\n"


def for_page(fragment: str, language: str) -> str:
    """Like the page's charts, it leaves out whatever is wrong in the link."""
    return write(link.read(fragment), language)


def notebook(source: str) -> bytes:
    """A Jupyter notebook in which each line `# %% Title` has become a heading and a new cell."""
    cells: list[dict[str, object]] = []
    for index, piece in enumerate(re.split(rf"^{CELL}(.*)$", source, flags=re.MULTILINE)):
        cell: dict[str, object] = {"id": f"cell-{index}", "metadata": {}}
        if piece.strip() and index % 2:
            cells.append(cell | {"cell_type": "markdown", "source": f"## {piece.strip()}"})
        elif piece.strip():
            unrun: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
            cells.append(cell | unrun | {"source": piece.strip("\n")})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    book = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(book, ensure_ascii=False, indent=1).encode(errors="replace")
