"""QTI 1.2 as Canvas reads it: one quiz, with a group for each part that picks one variant."""

import hashlib
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from ddcore.exercises.markup import leaf, tag, xml_file, zip_file
from ddcore.exercises.question_bank import Answer, BankItem, ItemGroup, decimal

_RESPONSE = "response1"


def _material(html: str) -> Element:
    return tag("material", leaf("mattext", html, texttype="text/html"))


def _field(label: str, entry: object) -> Element:
    return tag("qtimetadatafield", leaf("fieldlabel", label), leaf("fieldentry", entry))


def _compare(test: str, value: str) -> Element:
    return leaf(test, value, respident=_RESPONSE)


def _within_margin(answer: Answer) -> Element:
    low, high = (decimal(float(answer.given) + side * float(answer.margin)) for side in (-1, 1))
    between = tag("and", _compare("vargte", low), _compare("varlte", high))
    return tag("or", _compare("varequal", answer.given), between)


def _rule(condition: Element, effect: Element, *, goes_on: bool) -> Element:
    test = tag("conditionvar", condition)
    return tag("respcondition", test, effect, continue_="Yes" if goes_on else "No")


def _item(ident: str, name: str, question: BankItem) -> Element:
    shown = [("general_fb", tag("other"), question.solution)]
    if question.is_choice:
        options = {f"{ident}_{index}": each for index, each in enumerate(question.answers)}
        labels = (tag("response_label", _material(a.given), ident=i) for i, a in options.items())
        kind, response, entry = "multiple_choice", "response_lid", tag("render_choice", *labels)
        right = next(_compare("varequal", i) for i, each in options.items() if each.right)
        shown += [(f"{i}_fb", _compare("varequal", i), a.feedback) for i, a in options.items()]
    else:
        # Canvas takes every listed number to be right, so the usual mistakes stay out.
        box = tag("render_fib", tag("response_label", ident="answer1"), fibtype="Decimal")
        kind, response, entry = "numerical", "response_str", box
        right = _within_margin(question.answers[0])
    fields = _field("question_type", f"{kind}_question"), _field("points_possible", 1)
    score = tag("decvar", maxvalue=100, minvalue=0, varname="SCORE", vartype="Decimal")
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *fields)),
        tag(
            "presentation",
            _material(question.body),
            tag(response, entry, ident=_RESPONSE, rcardinality="Single"),
        ),
        tag(
            "resprocessing",
            tag("outcomes", score),
            *(
                _rule(
                    when, tag("displayfeedback", feedbacktype="Response", linkrefid=i), goes_on=True
                )
                for i, when, _ in shown
            ),
            _rule(right, leaf("setvar", 100, action="Set", varname="SCORE"), goes_on=False),
        ),
        *(tag("itemfeedback", tag("flow_mat", _material(html)), ident=i) for i, _, html in shown),
        ident=ident,
        title=name,
    )


def _ident(*content: object) -> str:
    """From the content, since Canvas replaces what it has imported under the same name before."""
    return "dd" + hashlib.sha256(repr(content).encode()).hexdigest()[:20]


def _section(title: str, labels: Sequence[str], group: ItemGroup) -> Element:
    ident = _ident(title, group.key, *(question.body for question in group.questions))
    pick = leaf("selection_number", 1), tag("selection_extension", leaf("points_per_item", 1))
    items = (
        _item(f"{ident}_{index}", f"{group.title} · {label}", question)
        for index, (label, question) in enumerate(zip(labels, group.questions, strict=True))
    )
    ordering = tag("selection_ordering", tag("selection", *pick))
    return tag("section", ordering, *items, ident=ident, title=group.title)


def package(title: str, labels: Sequence[str], groups: Iterable[ItemGroup]) -> bytes:
    sections = [_section(title, labels, group) for group in groups]
    ident = _ident(*(section.get("ident") for section in sections))
    path = f"{ident}/{ident}.xml"
    quiz = tag(
        "questestinterop",
        tag(
            "assessment", tag("section", *sections, ident="root_section"), ident=ident, title=title
        ),
        xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    )
    resource = tag("resource", tag("file", href=path), identifier=ident, type="imsqti_xmlv1p2")
    manifest = tag(
        "manifest",
        tag("metadata", leaf("schema", "IMS Content"), leaf("schemaversion", "1.1.3")),
        tag("organizations"),
        tag("resources", resource),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    return zip_file({"imsmanifest.xml": xml_file(manifest), path: xml_file(quiz)})
