"""The SCORM 1.2 package: the whole page, opening at exercises or an activity, and a manifest."""

import re
from xml.etree.ElementTree import tostring

from ddcore.exercises.markup import LONGEST_TITLE, leaf, read_title, tag, xml_file, zip_file
from ddcore.exercises.problem_set import EXERCISES

PAGE = "index.html"


def _manifest(title: str) -> bytes:
    item = tag("item", leaf("title", title), identifier="exercises", identifierref="page")
    resource = {"type": "webcontent", "adlcp:scormtype": "sco", "href": PAGE}
    namespaces = {
        "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
    }
    manifest = tag(
        "manifest",
        tag("metadata", leaf("schema", "ADL SCORM"), leaf("schemaversion", "1.2")),
        tag(
            "organizations",
            tag("organization", leaf("title", title), item, identifier="course"),
            default="course",
        ),
        tag("resources", tag("resource", tag("file", href=PAGE), identifier="page", **resource)),
        identifier="descent-lab",
        version="1",
        **namespaces,
    )
    return xml_file(manifest)


def package(payload: bytes, exercises: str = "", language: str = "", title: str = "") -> bytes:
    """`payload` is the page. With no language, each student gets their browser's."""
    # Named even when it is all of them, which is what the score is out of.
    link = f"lab=exercises&exercises={','.join(EXERCISES.read(exercises))}"
    if language:
        link += f"&lang={language}"
    return package_at(payload, link, read_title(title, language or "en"))


def package_at(payload: bytes, link: str, title: str) -> bytes:
    head, end, body = payload.partition(b"</head>")
    head = re.sub(rb'<meta name="start-link"[^>]*>', b"", head)
    start = tostring(
        tag("meta", name="start-link", content=link, **{"data-scorm": ""}), method="html"
    )
    manifest = _manifest(read_title(title[:LONGEST_TITLE], "en"))
    return zip_file({"imsmanifest.xml": manifest, PAGE: b"".join([head, start, end, body])})
