"""Mark a class's reports and progress files, and write a CSV."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ddcore.app.text import LANGUAGES, InputError, excerpt, say
from ddcore.guides import activity, editing, shelf
from ddcore.marking import text
from ddcore.marking.marker import Assignment
from ddcore.marking.pile import Pile, is_clutter
from ddcore.marking.sheet import ClassMarker, Sheet, to_csv


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER", help="a course site's zip too")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="such as marks.csv")
    against = parser.add_mutually_exclusive_group().add_argument
    against("--exercises", default="", metavar="NAMES", help="default: those that most files name")
    which = "your .md file, or a built-in one's name; default: the copy that most files hold"
    against("--activity", default="", metavar="FILE", help=which)
    add("--lang", choices=LANGUAGES, default="en", help="of the notes")


def _files(options: Namespace) -> Iterator[tuple[str, Path]]:
    """Each once, named from the folder that was given."""
    seen = {Path(each).resolve() for each in (options.output, options.activity)}
    for given in options.paths:
        given.stat()  # a missing one is an error, and not a row
        inside = (path for path in sorted(given.rglob("*")) if path.is_file())
        for path in inside if given.is_dir() else [given]:
            name = path.relative_to(given).as_posix() if given.is_dir() else path.name
            if path.resolve() not in seen and not is_clutter(name):
                seen.add(path.resolve())
                yield name, path


def _assignment(options: Namespace) -> Assignment:
    if not options.activity or options.activity in shelf.NAMES:
        return Assignment(options.exercises, options.activity)
    markdown = editing.read_file(Path(options.activity).read_bytes())
    return Assignment(activity=activity.pack(markdown))


def _summarise(sheet: Sheet, language: str) -> None:
    for row in sheet.rows:
        for note in row.notes:
            print(f"ddcore: {excerpt(row.file, 200)}: {say(note, language)}", file=sys.stderr)
    for note in sheet.notes:
        print(f"ddcore: {say(note, language)}", file=sys.stderr)
    marked = sum(row.is_marked for row in sheet.rows)
    counted = text("counted", title=sheet.title, marked=marked, files=len(sheet.rows))
    print(excerpt(say(counted, language), 300))
    for column in sheet.columns:
        if column.share_right is not None:
            print(f"{column.share_right:5.0%}  {excerpt(column.key, 100)}")


def execute(options: Namespace) -> None:
    assignment, pile = _assignment(options), Pile()
    for name, path in _files(options):
        pile.count(path.stat().st_size)
        pile.add(name, path.read_bytes())
    if not pile.files:
        raise InputError(text("no_files"))
    marker = ClassMarker(pile.files, assignment, options.lang)
    for _ in marker.work():
        if sys.stderr.isatty():
            print(f"{len(marker.rows)} / {len(pile.files)}", end="\r", file=sys.stderr)
    sheet = marker.sheet()
    options.output.write_bytes(to_csv(sheet, options.lang))
    _summarise(sheet, options.lang)
