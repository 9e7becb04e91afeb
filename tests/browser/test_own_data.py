"""Importing a table in the page."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from ddcore.data.dataset import read_dataset
from ddcore.data.tables import Choices, read_bytes
from ddcore.data.tables.grid import MOST_BYTES
from support.native import readouts
from support.page import choose_file, press, readout
from support.tables import SAMPLES, VISITS, YEARS, wave
from tools.browser import settle, visit
from tools.project import ROOT

START = "lab=fit&p=5&lang=en"
DATES = ("when,price\n" + "".join(f"0{n}/01/2024,{n * n}\n" for n in range(1, 9))).encode()


@pytest.fixture(autouse=True)
def _closed(page):
    visit(page, START)
    yield
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def assert_fits(page, content, **choices):
    """The page shows what native Python makes of the same file."""
    data = quote(read_bytes(content, Choices(**choices)).setting())
    expected = readouts(f"{START}&data={data}")["test_error"]
    assert readout(page, "test_error") == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("visits*")), ids=lambda file: file.name)
def test_a_file_is_previewed_and_fitted(page, file):
    content = file.read_bytes()
    points = read_bytes(content)
    choose_file(page, content, file.name)
    expect(page.locator("[data-rows]")).to_have_text(f"8 rows read, {points.skipped} skipped")
    press(page, "use")
    assert_fits(page, content)
    y_name = read_dataset(points.setting()).y_name
    expect(page.locator("[data-figure=curve]")).to_contain_text(y_name)
    expect(page.locator("[data-data-name]")).to_have_text(file.name)
    expect(page.locator("[data-own-data]")).to_be_focused()


def test_a_dropped_file_opens_and_its_columns_can_be_swapped(page):
    content = (SAMPLES / "visits.csv").read_bytes()
    drop = """text => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.csv"));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      return !document.querySelector("[data-figure=curve]").dispatchEvent(event);
    }"""
    assert page.evaluate(drop, content.decode())
    settle(page)
    page.select_option("[data-column=x]", label="visits")
    settle(page)
    press(page, "use")
    assert_fits(page, content, x="visits", y="year")


def test_pasted_cells_stay_text_and_travel_in_the_link(page, new_page):
    name = "<img src=x> 50%: a&b=c #1"
    cells = f"연도\t{name}\n" + "".join(f"{x:g}\t{y}\n" for x, y in zip(YEARS, VISITS, strict=True))
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("cells => navigator.clipboard.writeText(cells)", cells)
    page.keyboard.press("ControlOrMeta+V")
    press(page, "use")
    other, requests = new_page(), []
    other.on("request", lambda request: requests.append(request.url))
    other.goto(page.url)
    settle(other)
    assert_fits(other, cells.encode())
    expect(other.locator("[data-figure=curve]")).to_contain_text(name)
    assert all(url.startswith(("file:", "blob:", "data:")) for url in requests)
    assert not other.locator("img[src=x]").count()


@pytest.mark.parametrize("box", [".cm-content", "input[type=text]"])
def test_pasting_over_a_selection_stays_in_its_box(page, box):
    if box == ".cm-content":
        press(page, "show-python")
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('12\\n34')")
    editor = page.locator(f"{box}:visible").first
    editor.click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+V")
    assert editor.evaluate("box => box.value ?? box.innerText").split() == ["12", "34"]
    assert not page.locator("dialog").count()
    page.reload()


def test_a_workbook_offers_its_sheets_and_shows_dates(page):
    content = (SAMPLES / "visits.xlsx").read_bytes()
    choose_file(page, content, "visits.xlsx")
    page.select_option("[data-option=sheet]", "Empty")
    expect(page.locator("dialog [role=alert]")).to_contain_text("The table is empty")
    page.select_option("[data-option=sheet]", "실내 온도")
    expect(page.locator("dialog")).to_contain_text("from 2021-03-12")
    expect(page.locator("dialog .plot")).to_contain_text("2021-03-12")
    press(page, "use")
    assert_fits(page, content, sheet="실내 온도")


def test_the_separator_can_be_corrected(page):
    content = b"".join(b"2024-01-0%d 18,%d\n" % (n, n * n % 7) for n in range(1, 9))
    choose_file(page, content)
    press(page, "answer=space")
    expect(page.locator(".data-rows")).to_contain_text("18,4")
    page.click("dialog summary")
    page.select_option("[data-option=separator]", "comma")
    settle(page)
    press(page, "use")
    assert_fits(page, content, separator="comma")


def test_an_ambiguous_date_waits_for_an_answer(page):
    press(page, "own-data")
    page.fill("dialog textarea", DATES.decode())
    press(page, "read-cells")
    expect(page.locator("dialog [role=alert]")).to_contain_text("“02/01/2024” is ambiguous")
    expect(page.locator("[data-use]")).to_be_disabled()
    press(page, "answer=mdy")
    press(page, "use")
    assert_fits(page, DATES, dates="mdy")
    expect(page.locator("[data-figure=curve]")).to_contain_text("2024-03")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "save the sheet as CSV"),
        ((SAMPLES / "far-apart.xls").read_bytes(), "more than 2,000,000 cells"),
        ((SAMPLES / "visits.xls").read_bytes()[:1500], "damaged"),
        (b"a,b\n1,2\n2,3\n", "Too few rows"),
        (b"1" * (MOST_BYTES + 1), "larger than 10 MB"),
    ],
    ids=["workbook", "vast", "damaged", "short", "large"],
)
def test_a_failed_import_keeps_the_data(page, content, cause):
    visit(page, f"{START}&data=nile")
    before = page.url, readout(page, "test_error")
    choose_file(page, content)
    expect(page.locator("dialog [role=alert]")).to_contain_text(cause)
    page.keyboard.press("Escape")
    assert (page.url, readout(page, "test_error")) == before


def test_a_large_table_stays_in_the_tab(page):
    content = wave(5000)
    choose_file(page, content, "wave.csv")
    expect(page.locator("dialog")).to_contain_text("too large to travel in a link")
    press(page, "use")
    assert re.search(r"&data=~\w+$", page.url)
    page.get_by_role("button", name="Reset").click()
    settle(page)
    expect(page.locator("[data-data-name]")).to_have_count(0)
    page.evaluate("history.back()")
    expect(page.locator("[data-data-name]")).to_have_text("wave.csv")
    visit(page, START)
    press(page, "last-table")
    assert_fits(page, content)
    visit(page, "lab=fit&lang=en&data=~")
    expect(page.locator("[role=alert]")).to_contain_text("too large to travel")


def test_a_built_in_series_has_its_credit_and_presets(page):
    press(page, "own-data")
    press(page, "series=nile")
    expect(page.locator(".stage")).to_contain_text("Cobb (1978)")
    page.locator("[data-series-preset]").last.click()
    settle(page)
    expected = readouts("data=nile&p=400&ridge=1")["test_error"]
    assert readout(page, "test_error") == pytest.approx(expected, rel=1e-8)
    press(page, "made-up")
    assert "data=" not in page.url
    visit(page, "lab=receipts")
    expect(page.locator("[data-own-data]")).to_have_count(0)


@pytest.mark.parametrize(("looks", "width"), [("theme=light&lang=ko", 320), ("theme=dark", 1280)])
def test_the_dialog_is_accessible(page, looks, width):
    def check():
        found = page.evaluate("axe.run('dialog').then(report => report.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert page.eval_on_selector("dialog", "box => box.scrollWidth <= box.clientWidth")

    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, f"lab=fit&{looks}")
    press(page, "own-data")
    check()
    choose_file(page, DATES)
    check()
    press(page, "answer=dmy")
    page.click("dialog summary")
    check()
