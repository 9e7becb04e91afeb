"""Words and numbers as a reader sees them, in each language."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

from ddcore.app.cache import cached

_STRINGS = Path(__file__).parent.parent / "strings"
_FOLDERS = {folder.name for folder in _STRINGS.iterdir() if folder.is_dir()}
LANGUAGES = ("en", *sorted(_FOLDERS - {"en"}))  # the first is the default
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return f"10{str(exponent).translate(_SUPERSCRIPTS)}"


def show(number: float, digits: int = 3) -> str:
    """Write a number to so many significant digits: 0.0051, 309,671, 1.73×10⁻⁷."""
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    if number == 0:
        return "0"
    mantissa, power = f"{number:.{digits - 1}e}".split("e")
    exponent = int(power)
    if -3 <= exponent < 6:
        written = _without_trailing_zeros(f"{number:,.{max(0, digits - 1 - exponent)}f}")
    else:
        written = f"{_without_trailing_zeros(mantissa)}×{power_of_ten(exponent)}"
        if abs(float(mantissa)) == 1:
            written = written.replace("1×", "")
    return written.replace("-", "−")


def _without_trailing_zeros(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal


@cached(keep=1000)
def _read(folder: str, file: str, language: str) -> Mapping[str, str]:
    return json.loads(Path(folder, file.format(language=language)).read_text("utf-8"))


class Text:
    """A catalogue entry with its values, not yet in any one language."""

    def __init__(self, catalogue: "Catalogue", key: str, values: Mapping[str, object]) -> None:
        self.catalogue, self.key, self.values = catalogue, key, values

    def __repr__(self) -> str:
        return f"Text({say(self, 'en')!r})"


Words = Text | str
"""A plain string is the same in every language: a symbol, or the user's own words."""


def say(words: object, language: str) -> str:
    """Put a text, or a value inside one, into a language."""
    if isinstance(words, Text):
        values = {name: say(value, language) for name, value in words.values.items()}
        return words.catalogue.entries(language)[words.key].format_map(values)
    return show(words) if isinstance(words, float) else str(words)


class Catalogue:
    """The entries of strings/<language>/<area>.json: `Catalogue("fit")("summary", p=40)`."""

    def __init__(self, area: str) -> None:
        self._folder, self._file = str(_STRINGS), f"{{language}}/{area}.json"

    @classmethod
    def beside(cls, module_file: str) -> "Catalogue":
        """A lab's own words: words.<language>.json in its folder."""
        catalogue = cls("words")
        catalogue._folder, catalogue._file = str(Path(module_file).parent), "words.{language}.json"
        return catalogue

    def entries(self, language: str) -> Mapping[str, str]:
        return _read(self._folder, self._file, language)

    def __call__(self, key: str, /, **values: object) -> Text:
        return Text(self, key, values)


class InputError(ValueError):
    """Something that the user gave cannot be used; `text` says why."""

    def __init__(self, text: Text) -> None:
        super().__init__(say(text, "en"))
        self.text = text


def excerpt(given: str, limit: int = 40) -> str:
    """The user's words, cut to one short line for a message."""
    line = "".join(character if character.isprintable() else " " for character in given[:limit])
    return f"{line}…" if len(given) > limit else line
