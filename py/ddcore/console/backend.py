"""The real Matplotlib's backend in the page: `plt.show()` turns the open figures into pictures."""

import warnings
from io import BytesIO
from unicodedata import east_asian_width

import matplotlib
from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from ddcore.app.text import InputError
from ddcore.console import text
from ddcore.console.files import DrawnFigure, encoded
from ddcore.console.pyplot import MOST_CHARTS

DPI, CSS_DPI = 192, 96
LONGEST_SIDE = 4000  # pixels

shown: list[DrawnFigure] = []


def _picture(figure: Figure) -> DrawnFigure:
    """Matplotlib has no Korean font. Text in an SVG is left to the browser, which has."""
    words = "".join(each.get_text() for each in figure.findobj(Text))
    is_east_asian = any(east_asian_width(letter) == "W" for letter in words)
    ending, kind = ("svg", "image/svg+xml") if is_east_asian else ("png", "image/png")
    margin = 0.4 if is_east_asian else 0.1  # inches: Matplotlib takes such text for narrower
    file, dpi = BytesIO(), min(DPI, LONGEST_SIDE / max(figure.get_size_inches()))
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=ending, dpi=dpi, bbox_inches="tight", pad_inches=margin)
    number = len(shown) + 1
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    title = "; ".join(filter(None, titles)) or text("figure", number=number)
    width = round(figure.get_figwidth() * CSS_DPI)
    return DrawnFigure(f"figure{number}.{ending}", encoded(file.getvalue()), kind, title, width)


def show_open_figures() -> None:
    """They are closed too, as they are once a script's windows have been."""
    try:
        for figure in map(pyplot.figure, pyplot.get_fignums()):
            if len(shown) == MOST_CHARTS:
                raise InputError(text("too_many_charts", limit=MOST_CHARTS))
            if figure.axes or figure.texts or figure.images:
                shown.append(_picture(figure))
    finally:
        pyplot.close("all")


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_open_figures()

    def show(self) -> None:
        """`figure.show()` leaves it open, so it is shown with the rest."""


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
