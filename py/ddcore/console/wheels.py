"""SciPy, Matplotlib and their kin from Pyodide's distribution: what is missing, and the offer."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import distributions
from typing import TypedDict
from urllib.parse import urlsplit

from ddcore.app.text import Text
from ddcore.console import text

_TITLES = {"scipy": "SciPy", "matplotlib": "Matplotlib"}


class Wheel(TypedDict):
    """An entry of Pyodide's lock file, with its whole address and its size."""

    file_name: str
    depends: list[str]
    imports: list[str]
    bytes: int


Wheels = Mapping[str, Wheel]


@dataclass
class Offer:
    packages: list[str]
    words: Text


def is_installed(package: str) -> bool:
    return any(distributions(name=package))


def missing(wheels: Wheels, packages: Iterable[str]) -> list[str]:
    """Those of these packages, and of all that they need, which are still to be loaded."""
    needed = [name for name in packages if name in wheels]
    for name in needed:  # which grows meanwhile
        needed += [each for each in wheels[name]["depends"] if each not in needed]
    return [name for name in dict.fromkeys(needed) if not is_installed(name)]


def providing(wheels: Wheels, modules: Iterable[str]) -> list[str]:
    """The packages that have these modules, and are not wholly loaded."""
    tops = {module.partition(".")[0] for module in modules}
    found = (name for name, wheel in wheels.items() if tops.intersection(wheel["imports"]))
    return [name for name in found if missing(wheels, [name])]


def titles(packages: Iterable[str]) -> str:
    return ", ".join(_TITLES.get(name, name) for name in packages)


def source(wheel: Wheel) -> str:
    address = urlsplit(wheel["file_name"])
    return address.netloc or address.path.rpartition("/")[0]


def offer(wheels: Wheels, packages: list[str]) -> Offer:
    size = math.ceil(sum(wheels[name]["bytes"] for name in missing(wheels, packages)) / 1e5) / 10
    facts = {"names": titles(packages), "size": size, "source": source(wheels[packages[0]])}
    return Offer(packages, text("offer", **facts))
