"""The `ddcore` command. Each module in `commands` is one subcommand."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ddcore import commands
from ddcore.app.text import InputError, say
from ddcore.data.tables.choices import Ambiguity


class _OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _cause(error: InputError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, Ambiguity):
        flag = error.choice.replace("_", "-")
        return say(error.with_options(f"--{flag} {{}}"), "en")
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _OneLineParser(prog="ddcore", description="Descent Lab at the command line.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    arguments = sys.argv[1:] if arguments is None else arguments
    names = [entry.name for entry in pkgutil.iter_modules(commands.__path__)]
    # Importing the others takes longer than most runs, so only the help and a typo do.
    for name in [name for name in names if name in arguments[:1]] or names:
        command = import_module(f"{commands.__name__}.{name}")
        about = command.__doc__
        subparser = subparsers.add_parser(name, help=about, description=about)
        command.configure(subparser)
        subparser.set_defaults(execute=command.execute)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        options.execute(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except (InputError, OSError) as error:
        print(f"ddcore: {_cause(error)}", file=sys.stderr)
        return 2
    return 0
