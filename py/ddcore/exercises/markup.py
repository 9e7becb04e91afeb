"""Writing XML, HTML and zip files."""

import io
import zipfile
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ddcore.app.text import Catalogue, InputError, say

text = Catalogue("gradebook")

LONGEST_TITLE = 100


def tag(name: str, /, *children: Element, **attributes: object) -> Element:
    """An element around others. `_` ends a reserved word: `class_`."""
    element = Element(name, {key.rstrip("_"): str(value) for key, value in attributes.items()})
    element.extend(children)
    return element


def leaf(name: str, content: object, /, **attributes: object) -> Element:
    """An element around plain text."""
    element = tag(name, **attributes)
    element.text = str(content)
    return element


def xml_file(root: Element) -> bytes:
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True)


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
