"""Writing XML, HTML and zip files."""

import io
import zipfile
from collections.abc import Mapping
from html import escape
from typing import NewType

from ddcore.app.text import Catalogue, InputError, say

text = Catalogue("gradebook")

LONGEST_TITLE = 100


Markup = NewType("Markup", bytes)
"""XML or HTML in UTF-8. A tree of a large quiz's million elements would be slow to write."""


def tag(name: str, /, *children: Markup, **attributes: object) -> Markup:
    """An element around others. `_` ends a reserved word: `class_`."""
    start = name
    for key, value in attributes.items():
        start += f' {key.rstrip("_")}="{escape(str(value))}"'
    return Markup(b"".join([f"<{start}>".encode(), *children, f"</{name}>".encode()]))


def leaf(name: str, content: object, /, **attributes: object) -> Markup:
    """An element around plain text."""
    return tag(name, Markup(escape(str(content), quote=False).encode()), **attributes)


def xml_file(root: Markup) -> bytes:
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + root


def zip_file(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def read_title(given: str, language: str) -> str:
    """The lecturer's title on one line, without the control characters that XML cannot hold."""
    title = " ".join("".join(c if c.isprintable() else " " for c in given).split())
    if len(title) > LONGEST_TITLE:
        raise InputError(text("long_title", limit=LONGEST_TITLE))
    return title or say(text("title"), language)
