"""More packages for the page's console: from Pyodide's distribution, or through micropip."""

import re
from importlib import invalidate_caches

from ddcore.app.text import InputError, Text, excerpt
from ddcore.console import text
from ddcore.console.wheels import Wheels, missing, source, titles

# micropip raises ValueError for nearly everything, so only its words tell the causes apart.
_CAUSES = {
    "Can't find a pure Python": "no_wheel",
    "is not compatible": "no_wheel",
    "was built with": "no_wheel",
    "is not supported": "no_wheel",
    "Can't fetch wheel": "unreachable",
    "Can't fetch metadata": "not_found",
    "already installed": "conflict",
}


def requirements_in(typed: str) -> list[str]:
    """Names or addresses of wheels, also when they are pasted with their `pip install`."""
    names = re.sub(r"^\s*[!%]?(pip3?|micropip)\s+install\b", "", typed)
    names = re.sub(r"\s*([<>=!~]=|[<>])\s*", r"\1", names)
    words = (word.strip("'\"") for word in re.split(r"\s+|,(?![<>=!~])", names))
    return [word for word in words if word and not word.startswith("-")]


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return "unreachable"
    return next((cause for words, cause in _CAUSES.items() if words in str(error)), "other")


async def _load_pinned(wheels: Wheels, packages: list[str]) -> None:
    """Pyodide checks each file against the lock's hash. It only logs a failure."""
    from pyodide_js import loadPackage

    def quietly(message: str) -> None:
        pass

    await loadPackage(missing(wheels, packages), messageCallback=quietly, errorCallback=quietly)
    if failed := missing(wheels, packages):
        raise InputError(
            text("load.failed", names=titles(failed), source=source(wheels[failed[0]]))
        )


async def install(typed: str, wheels: Wheels) -> Text:
    if not (wanted := requirements_in(typed)):
        raise InputError(text("install.nothing"))
    names = excerpt(", ".join(each.rpartition("/")[2] for each in wanted), 120)
    await _load_pinned(wheels, wanted)
    try:
        if others := [each for each in wanted if each not in wheels]:
            import micropip

            await micropip.install(others)
    except Exception as error:
        detail = excerpt(re.split(r"\n|\. ", str(error))[0], 200)
        raise InputError(text(f"install.{_cause(error)}", names=names, detail=detail)) from error
    invalidate_caches()
    return text("install.done", names=names)
