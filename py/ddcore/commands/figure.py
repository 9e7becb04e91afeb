"""Draw a lab's charts with Matplotlib, as PDF, SVG or PNG."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ddcore.app.text import LANGUAGES
from ddcore.commands import add_link_arguments, read_link_arguments
from ddcore.export import plotting
from ddcore.link import LANG


def configure(parser: ArgumentParser) -> None:
    add_link_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", type=Path, required=True, help="a .pdf, .svg or .png")
    add("--chart", metavar="NAME", action="append", default=[], help="only this chart; repeatable")
    add("--lang", choices=LANGUAGES, help="by default the link's, or else en")


def execute(options: Namespace) -> None:
    ending = plotting.format_of(options.output)
    state = read_link_arguments(options)
    language = options.lang or state.values[LANG]
    drawing = plotting.draw(state, state.lab.run(state.values), language, options.chart)
    options.output.write_bytes(plotting.encode(drawing, ending))
