"""The one reader of users' tables, for the page and the command line.

bytes → `delimited` or `workbook` → `grid` (rows of cells) → `layout` (named columns)
→ `table` (x and y as numbers), or `variables` (numbers or categories) → `many` (inputs, target)
"""

from os import PathLike

from ddcore.data.tables.choices import Ambiguity, Choices
from ddcore.data.tables.grid import bytes_of
from ddcore.data.tables.many import LabelledRows, read_many
from ddcore.data.tables.table import Observations, read_bytes

__all__ = ["Ambiguity", "Choices", "Observations", "read_bytes", "read_file"]


def read_file(
    path: str | PathLike[str], choices: Choices | None = None
) -> Observations | LabelledRows:
    """With many inputs if the choices ask for them, and otherwise as x and y."""
    read = read_many if choices and choices.asks_for_many else read_bytes
    return read(bytes_of(path), choices)
