"""What a lab shows at first, what it folds, and that nothing on it misleads."""

import re

import pytest
from playwright.sync_api import expect

from support.native import assert_printed
from support.page import next_frame, readout, resize, slide, type_in
from tools.browser import settle, visit

PHONE, LAPTOP = (390, 750), (1280, 800)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_folded_setting_that_shapes_the_picture_is_in_view_and_can_be_cleared(page, size):
    resize(page, *size)
    visit(page, "lab=risk&steps=1e4&moved=3:0.5&features=relu")
    for name in ("steps", "moved", "features"):
        expect(page.locator(f"[data-changed={name}]")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-changed=steps]")).to_contain_text("10000")
    page.click("[data-changed=steps]")
    expect(page).to_have_url(re.compile("#lab=risk&moved=3:0.5&features=relu$"))
    expect(page.locator("[data-changed]")).to_have_count(2)


@pytest.mark.parametrize(
    "link", ["noise=0.10", "row_seed=3", "noise=0.3&hide=noise", "noise=0.3&hide=more", "p=7"]
)
def test_a_default_unused_hidden_or_visible_setting_is_not_listed_as_changed(page, link):
    visit(page, f"lab=fit&{link}")
    expect(page.locator("[data-changed]")).to_have_count(0)


def test_a_box_and_its_slider_show_the_value_in_use(page):
    visit(page, "lab=spectrum&p=10&direction=30")
    expect(page.locator("[data-box=direction]")).to_have_value("10")
    expect(page.locator("[data-setting=direction]")).to_have_attribute("aria-valuetext", "10")
    type_in(page, "p", "40")
    expect(page.locator("[data-box=direction]")).to_have_value("30")
    visit(page, "lab=risk&data=nile&n=200")
    used = page.input_value("[data-box=n]")
    assert int(used) < 100
    visit(page, "lab=fit&data=nile&n=200")
    expect(page.locator("[data-changed=n] b")).to_have_text(used)


# As Chrome does it: neighbouring texts are merged, and then swapped for <font> elements.
TRANSLATE = """() => {
  const app = document.getElementById("app");
  app.normalize();
  const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(text => !text.parentElement.closest("font"))) {
    const font = document.createElement("font");
    font.append(text.data);
    text.replaceWith(font);
  }
}"""


def test_a_translated_page_says_what_an_untranslated_one_says(new_page):
    page = new_page()
    links = ["p=400", "p=8&width=0.5&noise=0.2", "p=8&noise=0.3", "p=0", "p=-1", "lab=receipts",
             "lab=receipts&third=1", "lab=receipts&lang=ko", "lab=exercises"]  # fmt: skip

    def words(link):
        visit(page, link)
        next_frame(page)
        return page.text_content("main")

    plain = [words(link) for link in links]
    visit(page, "lab=fit")
    for link, expected in zip(links, plain, strict=True):
        page.evaluate(TRANSLATE)
        assert words(link) == expected, link


def test_a_translated_page_keeps_its_unchanged_words_and_its_tooltips_follow(new_page):
    page = new_page()
    visit(page, "lab=fit")
    chart, tooltip = page.locator("[data-figure=errors] .plot > svg"), page.locator(".tooltip")
    chart.press("ArrowRight")
    first = tooltip.text_content()
    chart.press("Shift+ArrowRight")
    page.evaluate(TRANSLATE)
    chart.press("Shift+ArrowLeft")
    expect(tooltip).to_have_text(first)
    slide(page, "p", 30)
    settle(page)
    assert_printed(readout(page, "test_error"), "0.0108")
    assert page.locator(".readouts dt:not(:has(font)), h1:not(:has(font))").count() == 0
    assert page.locator(".summary").evaluate("summary => summary.translate")


CUT_BOXES = """() => [...document.querySelectorAll("[data-box]")].filter(box => {
  const {width, right} = box.getBoundingClientRect();
  return width && (box.scrollWidth > box.clientWidth || right > innerWidth);
}).map(box => box.value)"""
CROWDED_READOUTS = """() => [...document.querySelectorAll("[data-readout]")]
  .filter(number => number.scrollWidth > number.clientWidth).map(number => number.innerText)"""


@pytest.mark.parametrize("width", [320, 390, 900, 1280])
def test_no_box_cuts_its_number_and_no_readouts_run_together(page, width):
    resize(page, width, 800)
    for link in (
        "lab=fit&ridge=2.5e-13&steps=123456789012345&noise_seed=4294967295&noise=0.123456789",
        "lab=receipts&total1=12000&apples2=1234.5&error1=-1234.5678",
        "lab=sharpness&alpha=1000&epsilon=0.1&embed=1",
    ):
        visit(page, link)
        page.evaluate("document.querySelector('.more')?.setAttribute('open', '')")
        assert not page.evaluate(CUT_BOXES)
        assert not page.evaluate(CROWDED_READOUTS)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("lab", "name"), [("fit", "p"), ("fit", "n"), ("receipts", "total2")])
def test_on_a_phone_a_refusal_is_in_view_by_its_box(page, lab, name):
    resize(page, *PHONE)
    visit(page, f"lab={lab}")
    page.evaluate("document.querySelector('.more')?.setAttribute('open', ''); scrollTo(0, 600)")
    type_in(page, name, "abc")
    message, box = page.get_by_role("alert"), page.locator(f"[data-box={name}]")
    expect(message).to_contain_text("abc")
    expect(message).to_be_in_viewport(ratio=0.99)
    expect(box).to_be_in_viewport()
    assert abs(message.bounding_box()["y"] - box.bounding_box()["y"]) < 120
    message.get_by_role("button", name="Dismiss").click()
    expect(message).to_have_count(0)


def test_a_lab_opens_with_three_readouts_and_an_embed_with_all(page):
    resize(page, *LAPTOP)
    visit(page, "lab=fit")
    everything, seen = page.locator("[data-readout]"), page.locator("[data-readout]:visible")
    expect(seen).to_have_count(3)
    assert readout(page, "rank") == 40
    page.click("[data-more-readouts]")
    expect(seen).to_have_count(everything.count())
    page.click("[data-more-readouts]")
    visit(page, "lab=fit&embed=1")
    expect(seen).to_have_count(everything.count())
    expect(page.locator("[data-more-readouts]")).to_have_count(0)


@pytest.mark.parametrize("width", [900, 1101])
def test_the_lecturers_tools_do_not_cover_the_menu(page, width):
    resize(page, width, 700)
    visit(page, "lab=exercises")
    menu, tools = (page.locator(each).bounding_box() for each in ("nav summary", ".lecturer-tools"))
    assert tools["x"] > menu["x"] + menu["width"] or tools["y"] > menu["y"] + menu["height"]


def test_a_phone_held_sideways_keeps_the_sliders_beside_every_chart(page):
    resize(page, 750, 340)
    visit(page, "lab=fit")
    page.locator("[data-figure=spectrum]").scroll_into_view_if_needed()
    expect(page.locator("[data-setting=p]")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_phone_shows_one_example_and_one_button_a_chart_until_asked(page):
    resize(page, *PHONE)
    visit(page, "lab=fit")
    expect(page.locator(".presets button:visible")).to_have_count(2)
    page.get_by_role("button", name="More examples").click()
    expect(page.get_by_role("button", name="Reset")).to_be_visible()
    tools = page.locator("[data-figure=errors] .panel-tools button:visible")
    expect(tools).to_have_count(1)
    tools.click()
    expect(tools).to_have_count(4)
    tools.last.click()
