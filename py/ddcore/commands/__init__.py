"""Each module is a subcommand, with `configure(parser)` and `execute(options)`."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields

from ddcore import link, registry
from ddcore.app.text import InputError, say
from ddcore.data.tables import Choices, Observations, read_bytes
from ddcore.data.tables.choices import OPTIONS, text
from ddcore.data.tables.grid import bytes_of
from ddcore.data.tables.many import LabelledRows, read_many
from ddcore.labs.shared.examples import TABLE, use_table
from ddcore.labs.shared.records import DATA


def _between_commas(listed: str) -> list[str]:
    return next(csv.reader([listed], skipinitialspace=True), [])


def add_table_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table (worked out if left out)").add_argument
    add("--x", metavar="COLUMN", help="a name, or a number from 1; 0 counts the rows")
    add("--y", metavar="COLUMN", help="a name, or a number from 1")
    many = "for a lab with many inputs: names, numbers or ranges, such as age,3,5-9"
    add("--inputs", metavar="COLUMNS", type=_between_commas, help=many)
    add("--target", metavar="COLUMN", help="what those inputs are to predict")
    add("--target-kind", choices=OPTIONS["target_kind"], help="what the target is")
    add("--decimal", choices=OPTIONS["decimal"], help="the decimal mark")
    add("--dates", choices=OPTIONS["dates"], help="what 01/02/03, 2020.1 or 00:00 means")
    add("--series", choices=OPTIONS["series"], help="which way a series runs")
    add("--separator", choices=OPTIONS["separator"], help="what is between cells")
    add("--align", choices=OPTIONS["align"], help="the end at which uneven rows match the header")
    add("--sheet", metavar="SHEET", help="of a workbook: a name, or a number from 1")
    add("--encoding", metavar="NAME", help="such as cp949, cp1252 or shift_jis")


def choices_of(options: Namespace) -> Choices:
    return Choices(**{each.name: getattr(options, each.name) for each in fields(Choices)})


def add_link_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("link", metavar="LINK", help="a link, its fragment, or the name of a lab")
    parser.add_argument("--data", metavar="FILE", help="a table to fit, in place of the link's")
    add_table_arguments(parser)


def read_link_arguments(options: Namespace) -> link.Link:
    state = link.read(f"lab={options.link}" if options.link in registry.NAMES else options.link)
    if options.data is not None:
        for setting in (DATA, TABLE):
            state.problems.pop(setting.name, None)  # the link's own table may have been left out
    if state.problems:
        raise InputError(next(iter(state.problems.values())))
    if options.data is None:
        if choices_of(options) != Choices():
            raise InputError(text("needs_data"))
        return state
    language = state.values[link.LANG]
    table: Observations | LabelledRows
    if TABLE in state.lab.settings:
        table = read_many(bytes_of(options.data), choices_of(options), language)
        use_table(state.values, table.setting, link.split(options.link))
    elif DATA in state.lab.settings:
        table = read_bytes(bytes_of(options.data), choices_of(options))
        state.values[DATA] = DATA.read(table.setting(language))
    else:
        raise InputError(text("lab_takes_no_data", lab=state.lab.name))
    skipped = [text("skipped", count=f"{table.skipped:,}")] if table.skipped else []
    for note in (*table.notes, *skipped, *table.reasons):
        print(f"ddcore: {say(note, 'en')}", file=sys.stderr)
    return state
