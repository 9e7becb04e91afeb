"""Print a table's x and y, or its inputs and target, as JSON, as the labs would read them."""

import json
from argparse import ArgumentParser, Namespace

from ddcore.app.text import say
from ddcore.commands import add_table_arguments, choices_of
from ddcore.data.many_inputs import Variable
from ddcore.data.tables import read_file
from ddcore.data.tables.many import LabelledRows


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="FILE", help="a CSV or text file, or an Excel workbook")
    add_table_arguments(parser)


def _column(column: Variable) -> dict[str, object]:
    values = column.values.tolist()
    if column.categories:
        values = [column.categories[each] for each in values]
    return {"name": column.name, "values": values}


def execute(options: Namespace) -> None:
    table = read_file(options.data, choices_of(options))
    report: dict[str, object]
    if isinstance(table, LabelledRows):
        report = {"inputs": [*map(_column, table.inputs)], "target": _column(table.target)}
    else:
        report = {
            "x_name": say(table.x_name, "en"),
            "y_name": say(table.y_name, "en"),
            "x": table.x.tolist(),
            "y": table.y.tolist(),
        }
    report["skipped"] = table.skipped
    report["notes"] = [say(note, "en") for note in (*table.notes, *table.reasons)]
    print(json.dumps(report, allow_nan=False, ensure_ascii=False))
