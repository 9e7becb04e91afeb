"""Runs the user's code in the page's second interpreter."""

import ast
import inspect
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NoReturn

from ddcore.app.figure import Figure
from ddcore.app.text import InputError, Text, excerpt, say
from ddcore.console import plotting, pyplot, text
from ddcore.console.files import MOST_BYTES, MOST_FILES, DrawnFigure, SavedFile, saved_since, stamps
from ddcore.console.output import MOST_CHARACTERS, Allowance, Limited
from ddcore.console.wheels import Offer, Wheels, missing, offer, providing

FILE = "script.py"
LONGEST_TRACEBACK = MOST_CHARACTERS // 5
# One for all runs, since a logger keeps the stream that it first saw.
_allowance = Allowance()
# Scripts work here, so a file that one saves is there for the next.
_folder = TemporaryDirectory()


@dataclass
class Outcome:
    figures: list[Figure] = field(default_factory=list)  # the stand-in's
    pictures: list[DrawnFigure] = field(default_factory=list)  # the real Matplotlib's
    files: list[SavedFile] = field(default_factory=list)
    traceback: str = ""
    hint: Text | None = None
    offer: Offer | None = None


def _no_input(prompt: object = "") -> NoReturn:
    raise InputError(text("no_input"))


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    """A library may put its own error in place of a failed import."""
    while error:
        yield error
        error = error.__context__


def _imported_by(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def _offer(error: BaseException, source: str, wheels: Wheels) -> Offer | None:
    """What would get the script past this error, and past its later imports too."""
    causes = list(_with_causes(error))
    lacking = [str(each.name) for each in causes if isinstance(each, ImportError)]
    if any(map(plotting.is_beyond_stand_in, causes)):
        lacking.append("matplotlib")
    if not providing(wheels, lacking):
        return None
    later = [name for name in _imported_by(source) if name not in plotting.LENT]
    return offer(wheels, providing(wheels, [*lacking, *later]))


def _explain(error: BaseException, source: str, wheels: Wheels) -> Outcome:
    """The traceback from the user's own first line, and what to do about it if that is known."""
    outcome = Outcome(offer=_offer(error, source, wheels))
    if outcome.offer and any(isinstance(each, ImportError) for each in _with_causes(error)):
        error.__notes__ = []  # the offer replaces Pyodide's advice, and ours
    elif isinstance(error, InputError):
        outcome.hint = error.text
    elif isinstance(error, ModuleNotFoundError):
        outcome.hint = text("missing_module", name=error.name)
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if "ddcore/console/" not in frame.filename]
    report.stack = traceback.StackSummary.from_list(frames)
    outcome.traceback = "".join(report.format())[-LONGEST_TRACEBACK:]
    return outcome


async def _execute(source: str) -> None:
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    code = compile(source, FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    # A real module, because pickle, dataclasses and doctest look for it by name.
    main, earlier = ModuleType("__main__"), sys.modules["__main__"]
    vars(main).update(input=_no_input)
    sys.modules["__main__"] = main
    try:
        if inspect.iscoroutine(running := eval(code, vars(main))):
            await running
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        sys.modules["__main__"] = earlier


async def run(source: str, language: str, wheels: Wheels) -> Outcome:
    """Each run starts with no variables, as a script does. `wheels` is what the page can load."""
    _allowance.renew(say(text("output_cut"), language))
    pyplot.start_afresh()
    folder = Path(_folder.name)
    folder.mkdir(exist_ok=True)  # a script may have removed it
    outcome, before = Outcome(), stamps(folder)
    stdout, stderr = (Limited(stream, _allowance) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(stdout), redirect_stderr(stderr), chdir(folder):
        try:
            if "matplotlib" in wheels and not missing(wheels, ["matplotlib"]):
                plotting.use_matplotlib()
            else:
                plotting.use_stand_in()
            try:
                await _execute(source)
            finally:
                plotting.show_remaining()
        except BaseException as error:
            outcome = _explain(error, source, wheels)
    print(_allowance.ending(), end="", flush=True)
    sys.stderr.flush()
    outcome.figures, outcome.pictures = pyplot.finished_figures(), plotting.take_pictures()
    outcome.files, left_out = saved_since(before, folder)
    if left_out and not outcome.hint:
        limits = {"count": MOST_FILES, "size": MOST_BYTES // 10**6}
        outcome.hint = text("too_many_files", names=excerpt(", ".join(left_out), 120), **limits)
    return outcome
