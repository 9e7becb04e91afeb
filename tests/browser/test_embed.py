"""The Share dialog, and the embed inside hosts on other origins."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from support.native import assert_printed
from support.page import readout, slide
from tools.browser import settle, visit
from tools.project import ROOT

# The snippet exactly as the manual gives it.
RESIZER = re.search(
    r"<script>.*?</script>", (ROOT / "docs/links.md").read_text("utf-8"), re.DOTALL
)[0]
NO_STORAGE = """const deny = () => { throw new DOMException("denied", "SecurityError") };
for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { get: deny });
history.pushState = history.replaceState = deny"""
NO_BLOB_WORKERS = "default-src 'self' data: 'unsafe-inline' 'wasm-unsafe-eval'"


def framed(page, host, code):
    # localhost and 127.0.0.1 are different sites, not only different origins.
    page.goto(host({"/": code + RESIZER}).origin.replace("127.0.0.1", "localhost"))
    frame = page.query_selector("iframe").content_frame()
    settle(frame)
    return frame


@pytest.mark.parametrize(
    ("attributes", "headers", "script"),
    [
        pytest.param('sandbox="allow-scripts"', {}, "", id="sandboxed"),
        pytest.param("", {}, NO_STORAGE, id="storage blocked"),
        pytest.param("", {"Content-Security-Policy": NO_BLOB_WORKERS}, "", id="no blob workers"),
    ],
)
def test_the_embed_works_in_a_strict_host(new_page, host, html, attributes, headers, script):
    page = new_page()
    page.add_init_script(script)
    source = f"{host({'/': html}, headers).origin}/#embed=1&p=30"
    frame = framed(page, host, f'<iframe {attributes} width=1000 src="{source}"></iframe>')
    assert_printed(readout(frame, "test_error"), "0.0108")
    slide(frame, "p", 41)
    settle(frame)
    assert_printed(readout(frame, "test_error"), "2.0799")
    assert frame.get_attribute("text=Open in a new tab", "href").endswith("/#lab=fit&p=41")
    assert page.evaluate("history.length") == 2
    if headers:
        assert not page.workers


def test_the_dialogs_code_embeds_the_chosen_parts_and_its_height_settles(new_page, host, html):
    page = new_page()
    page.goto(f"{host({'/': html}).origin}/#p=30&lang=en&theme=dark")
    settle(page)
    page.click("[data-share]")
    preview = page.frame_locator(".preview")
    expect(preview.locator("[data-figure=spectrum]")).to_be_visible()
    for part in ("chart.spectrum", "steps"):
        page.uncheck(f"[data-part='{part}']")
    expect(preview.locator("[data-figure=spectrum]")).to_have_count(0)
    code = page.input_value("[data-share-text=code]")

    frame = framed(page, host, code)
    assert_printed(readout(frame, "test_error"), "0.0108")
    assert frame.locator("[data-figure]").count() == 2
    assert frame.locator("[data-setting=steps], .lesson, .masthead").count() == 0

    def settled_height():
        content = frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
        expect(page.locator("iframe")).to_have_js_property("clientHeight", content)
        page.wait_for_timeout(200)
        assert page.locator("iframe").evaluate("frame => frame.clientHeight") == content
        return content

    closed = settled_height()
    frame.click(".more summary")
    assert settled_height() > closed
    frame.click(".more summary")
    assert settled_height() == closed


def scanned(code):
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), 0)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_from_a_file_the_dialog_asks_for_an_address_and_the_qr_code_scans(page):
    visit(page, "ridge=1e-3&lang=en")
    page.click("[data-share]")
    expect(page.locator("dialog")).to_contain_text("students need a hosted address")
    expect(page.locator("[data-share-text]")).to_have_count(0)
    page.fill("[data-hosted]", "javascript:alert(1)")
    expect(page.get_by_role("alert")).to_contain_text("not a web address")
    page.fill("[data-hosted]", ' lab.example/a"b/#old ')
    address = "https://lab.example/a%22b/#lab=fit&ridge=1e-3&lang=en"
    expect(page.locator("[data-share-text=link]")).to_have_value(address)
    page.get_by_role("button", name="Enlarge for the room").click()
    assert scanned(page.locator(".qr svg")) == address
    expect(page.frame_locator(".preview").locator("[data-box=ridge]")).to_be_visible()
    page.keyboard.press("Escape")

    visit(page, "ridge=1e-3&lang=en&present=1&theme=dark")
    page.reload()  # the address is remembered
    settle(page)
    page.click("[data-share]")
    assert scanned(page.locator(".for-the-room svg")) == address
    assert page.locator(".preview").count() == 0
    page.keyboard.press("Escape")


def test_a_version_1_hosted_address_opens_whole(page):
    sample = (ROOT / "tests/browser/samples/hosting-version-1.json").read_text("utf-8")
    visit(page, "lab=fit&present=1")
    page.evaluate("text => localStorage.setItem('descent-lab-hosting', text)", sample)
    page.evaluate("dispatchEvent(new StorageEvent('storage'))")
    page.click("[data-share]")
    expect(page.locator("[data-hosted]")).to_have_value("lab.example/강의/")
    page.keyboard.press("Escape")


def test_the_offline_copy_starts_from_a_file_at_the_saved_state(page, new_page, html, tmp_path):
    visit(page, "steps=1e14&lang=ko")
    page.click("[data-share]")
    with page.expect_download() as saved:
        page.click("[data-offline]")
    saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
    assert path.stat().st_size == pytest.approx(len(html.encode()), abs=1000)
    page.keyboard.press("Escape")
    copy = new_page(offline=True)
    copy.goto(path.as_uri())
    settle(copy)
    assert_printed(readout(copy, "test_error"), "0.2183")
    assert copy.get_attribute("html", "lang") == "ko"


def shared_texts(page):
    with page.expect_download() as saved:
        page.click("[data-offline]")
    texts = [page.input_value(f"[data-share-text={name}]") for name in ("link", "code")]
    return [*texts, saved.value.path().read_text("utf-8")]


def test_the_sharers_code_is_left_out_unless_asked_for(page):
    visit(page, "lab=exercises&exercises=ridge&variant=hush2027&lang=en")
    page.click("[data-share]")
    page.fill("[data-hosted]", "lab.example")
    assert not any("hush2027" in text for text in shared_texts(page))
    page.check("[data-share-code]")
    assert all("variant=hush2027" in text for text in shared_texts(page))
    page.keyboard.press("Escape")

    visit(page, "lab=receipts&data=wage_of_mine:age:1,2,3,4,5,6:1,2,3,4,5,7&lang=en")
    page.click("[data-share]")
    assert not any("wage_of_mine" in text for text in shared_texts(page))  # another lab's table
    page.keyboard.press("Escape")


def test_own_data_downloads_and_other_tabs_can_be_unticked(page):
    visit(page, "lab=sharpness&sharpness_view=damage&lang=en")
    chart = page.locator("[data-figure]").last.get_attribute("data-figure")
    visit(page, "lab=sharpness&lang=en")
    expect(page.locator(f"[data-figure={chart}]")).to_have_count(0)
    page.click("[data-share]")
    preview = page.frame_locator(".preview")
    expect(preview.locator("[data-own-data]")).to_be_visible()
    for part in ("data", "export", "bits", f"chart.{chart}"):
        page.uncheck(f"[data-part='{part}']")
    expect(preview.locator("[data-own-data], .export")).to_have_count(0)
    page.fill("[data-hosted]", "lab.example")
    assert f"hide=data,export,bits,chart.{chart}" in page.input_value("[data-share-text=code]")
    page.keyboard.press("Escape")
