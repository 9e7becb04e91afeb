"""The start page, the five kinds of question, saved answers, the projector and the article."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ddcore import registry
from support.access import violations
from support.guides import PHONE, forget
from support.native import assert_printed, readouts
from support.page import readout, slide, type_in
from support.start import SLOW_START
from tools.browser import PAGE, settle, visit
from tools.course import built

PLACES, ANSWERS = "descent-lab-guides", "descent-lab-answers:fit"
STEPS = [step.name for step in built("fit", "en").steps]
SIZE = dict(zip(("width", "height"), PHONE, strict=True))


def saved_answers(page):
    saved = json.loads(page.evaluate(f"localStorage['{ANSWERS}']"))
    return saved["answers"] | saved["solutions"]


def at(name):
    return f"guide=fit&step={STEPS.index(name) + 1}"


def open_step(page, name, more=""):
    forget(page)
    visit(page, at(name) + more)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def tab_to(page, selector):
    page.focus("[data-step]")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_the_start_page_teaches_before_python_has_started(new_page):
    page = new_page(viewport=SIZE, has_touch=True, locale="ko-KR")
    page.add_init_script(SLOW_START)
    page.goto(PAGE)
    for part in ("h1", "[data-figure=curve]", "[data-setting=p]", "[data-option='3']"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    before = page.inner_html("[data-figure=curve] .marks")
    expect(page.locator("[data-chapter] .plot > svg")).to_have_count(len(registry.NAMES))
    page.tap("[data-option='3']")
    expect(page.locator("[data-verdict=right]")).to_be_visible()
    assert page.inner_html("[data-figure=curve] .marks") != before
    assert page.get_attribute("html", "data-state") == "loading"

    page.evaluate("release()")
    slide(page, "p", 20)
    settle(page)
    page.reload()
    expect(page.locator("[data-box=p]")).to_have_value("20")
    assert page.locator(".route").count() == 1
    page.tap("[data-forward]")
    expect(page).to_have_url(re.compile("#guide=fit&step=2$"))


def test_only_an_address_with_no_settings_opens_the_start_page(page):
    for link, is_start in (("p=30", 0), ("lang=ko", 1), ("embed=1", 0), ("present=1", 0), ("", 1)):
        visit(page, link)
        assert page.locator(".route").count() == is_start, link
        assert page.locator("[data-figure=spectrum]").count() == 1 - is_start, link
    assert not violations(page)
    page.get_by_role("button", name="Load problem 8").click()
    settle(page)
    assert_printed(readout(page, "test_error"), "0.0051")


@pytest.mark.parametrize(
    ("link", "words"),
    [("guide=nope", "guide cannot be “nope”. The guides are fit"), ("guide=fit&step=99", "1 to")],
)
def test_a_bad_guide_or_step_is_named(page, link, words):
    visit(page, link)
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.locator("[data-step]")).to_be_visible()


def test_every_question_by_keyboard_with_names_for_a_screen_reader(page):
    def assert_answered(words):
        expect(page.locator("[data-answered]")).to_be_focused()
        expect(page.locator("[data-answered]")).to_contain_text(words)
        assert not violations(page)

    def open_question(name, words):
        open_step(page, name)
        expect(page.get_by_role("group", name=words)).to_be_visible()
        assert not violations(page)

    open_question("dots", "what will the curve do?")
    tab_to(page, "[data-option='1']")
    press(page, "Enter")
    assert_answered("more ways to bend")

    open_question("norm", "Guess it")
    tab_to(page, "[data-answer]")
    page.keyboard.type("lots\n")
    expect(page.get_by_role("alert")).to_contain_text("“lots” is not a number")
    page.get_by_role("textbox", name="Guess it").fill("10^2")
    press(page, "Enter")
    assert_answered(f"You said 10^2. It is {readouts('p=400')['weight_norm']:.3g}.")

    open_question("sketch", "Draw how")
    tab_to(page, ".sketch-keys input")
    press(page, "ArrowUp", "Tab", "ArrowDown", "ArrowDown")
    sliders = page.get_by_role("slider", name="Your sketch")
    first, second = (float(sliders.nth(k).get_attribute("aria-valuetext")) for k in (0, 1))
    assert first > readouts("p=37")["test_error"] > second
    tab_to(page, "[data-submit]")
    press(page, "Enter")
    assert_answered("double descent")
    assert page.get_attribute("[data-sketch] path", "d").count("L") == 2

    open_question("ridge", "Find a")
    expect(page.locator("[data-submit]")).to_be_disabled()
    tab_to(page, "[data-box=ridge]")
    page.keyboard.type("0.002\n")
    expect(page.locator("[data-question] [role=status]")).to_contain_text("That does it")
    tab_to(page, "[data-submit]")
    press(page, "Enter")
    assert_answered("= 0.002")

    open_question("why", "A friend says")
    tab_to(page, "[data-answer]")
    page.keyboard.type("Only up to <p = n>.")
    press(page, "Tab", "Enter")
    assert_answered("Only up to <p = n>.")


def test_every_question_by_touch(new_page):
    page = new_page(viewport=SIZE, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)

    def swipe(selector, *shares):
        box = page.locator(selector).bounding_box()
        for index, (across, down) in enumerate(shares):
            point = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
            kind = "touchMove" if index else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    def finish(button="[data-submit]"):
        page.tap(button)
        expect(page.locator("[data-answered]")).to_be_in_viewport()

    visit(page, at("sketch"))
    swipe("[data-sketch-pad]", (0.05, 0.9), (0.1, 0.5), (0.5, 0.3), (0.99, 0.1))
    assert page.evaluate("scrollY") == 0
    finish()
    (x, y) = json.loads(saved_answers(page)["sketch"])[-1]
    assert (x, y) == pytest.approx((400, 10 ** (1 - 4 * 0.1)), rel=0.1)
    visit(page, at("best"))
    swipe("[data-setting=p]", (0.17, 0.5), (0.5, 0.5), (0.74, 0.5))
    finish()
    for name in ("norm", "why"):
        visit(page, at(name))
        page.tap("[data-answer]")
        page.keyboard.type("12")
        finish()
    visit(page, at("many"))
    page.tap(".plot")
    expect(page.locator(".tooltip")).to_contain_text("True curve")
    page.tap("[data-step] h1")
    expect(page.locator(".tooltip")).to_have_count(0)
    finish("[data-option='1']")


def test_words_that_quote_a_state_are_withdrawn_when_it_moves_on(page):
    open_step(page, "ridge")
    page.click("[data-forward]")
    quoted = page.get_by_text("for one, the peak is gone")
    expect(quoted).to_be_visible()
    type_in(page, "ridge", "0")
    expect(quoted).to_be_hidden()
    assert "0.0051" not in page.locator("main").aria_snapshot()
    page.locator("[data-put-back]").first.click()
    expect(quoted).to_be_visible()
    expect(page.locator("[data-box=ridge]")).to_have_value("0.001")


def test_an_answer_does_not_stay_up_over_another_state(page):
    open_step(page, "dots")
    page.click("[data-option='3']")
    type_in(page, "p", "3")
    assert not re.search("overfits|Swing wildly", page.locator("main").aria_snapshot())
    expect(page.locator("[data-put-back]:visible")).to_have_count(1)


def draw(page):
    box = page.locator("[data-sketch-pad]").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 10, steps=3)
    page.mouse.up()


def test_half_a_sketch_is_kept_and_forward_hands_it_in(page):
    open_step(page, "sketch")
    draw(page)
    for button in ("[data-language=ko]", "[data-back]", "[data-forward]", "[data-forward]"):
        page.click(button)
        settle(page)
    expect(page.locator("[data-answered]")).to_be_visible()
    expect(page.locator("[data-sketch] text")).to_have_text("내 예상")


def test_a_sandboxed_frame_takes_answers_and_leads_back_from_the_lab(new_page, host, html):
    source = f"{host({'/': html}).origin}/#{at('norm')}&embed=1"
    frame = f'<iframe sandbox="allow-scripts" width="900" height="700" src="{source}"></iframe>'
    page = new_page()
    page.goto(host({"/": frame}).origin)
    guide = page.frame_locator("iframe")
    guide.locator("[data-answer]").fill("0")
    guide.locator("[data-answer]").press("Enter")
    expect(guide.locator("[data-verdict=wrong]")).to_be_visible(timeout=60_000)
    for button in ("[data-contents]", "[data-full-lab]", ".take-guide"):
        guide.locator(button).click()
    expect(guide.locator("[data-verdict=wrong]")).to_contain_text("You said 0")


@pytest.mark.parametrize(("width", "height"), [(750, 360), (360, 640)])
def test_a_small_or_sideways_phone_keeps_a_readable_chart(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    open_step(page, "best")
    type_in(page, "p", "400")
    assert page.get_by_role("alert").bounding_box()["width"] > 300
    assert page.locator(".plot").bounding_box()["height"] > 100
    for part in ("figure", "[data-step] h1"):
        expect(page.locator(part)).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 800})


def test_a_step_looks_the_same_however_it_was_reached(page):
    open_step(page, "u")
    direct = page.inner_html("[data-figure=errors] .marks")
    visit(page, "lab=fit&noise=0.5&ridge=1&steps=10")
    page.click(".take-guide")
    expect(page).to_have_url(re.compile(f"#{at('u')}$"))
    type_in(page, "p", "3")
    for button in ("[data-forward]", "[data-back]"):
        page.click(button)
        settle(page)
    assert page.inner_html("[data-figure=errors] .marks") == direct
    type_in(page, "p", "5")
    page.click("[data-contents]")
    page.click("[data-full-lab]")
    settle(page)
    assert readout(page, "test_error") == pytest.approx(readouts("p=5")["test_error"])


def test_saved_answers_of_version_1_open_whole_and_two_tabs_lose_nothing(new_page, host, html):
    address, page = host({"/": html}).origin, new_page()
    page.goto(address)
    saved = json.loads((Path(__file__).parent / "samples/guides-version-1.json").read_text("utf-8"))
    for key, value in saved.items():
        page.evaluate(f"text => localStorage['{key}'] = text", json.dumps(value))
    page.reload()
    expect(page.locator("[data-chapter=fit]")).to_contain_text(f"6 of {len(STEPS)} steps")
    page.click("[data-resume]")
    expect(page.locator(".own-words")).to_have_text("문턱까지만 <b>맞다</b>")
    kept = {"dots": "Swing wildly", "best": "p = 28", "norm": "You said 100", "errors": "Thousands"}
    for name, words in kept.items():
        visit(page, at(name))
        expect(page.locator("[data-verdict=right]")).to_contain_text(words)
    visit(page, at("sketch"))
    expect(page.locator("[data-sketch]")).to_be_visible()

    other = page.context.new_page()
    other.goto(f"{address}#{at('many')}")
    other.click("[data-option='2']")
    visit(page, at("why"))
    page.click("[data-again]")
    page.fill("[data-answer]", "half a thou")
    page.reload()
    expect(page.locator("[data-answer]")).to_have_value("half a thou")
    assert set(saved_answers(page)) == {*kept, "sketch", "many"}

    for key, kind in ((ANSWERS, "descent-lab-progress"), (PLACES, PLACES)):
        newer = json.dumps({"format": kind, "version": 2})
        page.evaluate(f"text => {{ localStorage.clear(); localStorage['{key}'] = text }}", newer)
        page.goto(f"{address}#{at('dots')}")
        page.reload()
        page.click("[data-option='1']")
        expect(page.locator("[data-answered]")).to_be_visible()
        expect(page.get_by_text("not keeping your place")).to_be_visible()
        assert page.evaluate(f"localStorage['{key}']") == newer


def place(page):
    return page.url.partition("#")[2].replace("&present=1", "")


def test_the_clicker_goes_back_exactly_as_it_came_and_across_labs(page):
    forget(page)
    visit(page, f"{at('why')}&present=1")
    seen = [place(page)]
    for key in ["PageDown", "ArrowRight"] * 3:
        press(page, key)
        seen.append(place(page))
    assert seen[1] == f"{at('why')}&reveal=1"
    assert seen[-1].startswith("guide=receipts")
    for expected in seen[-2::-1]:
        press(page, "PageUp")
        expect(page).to_have_url(f"{PAGE}#{expected}&present=1")
    assert page.evaluate("localStorage.length") == 0


def test_the_clicker_works_after_a_box_slider_or_menu_and_a_reload_keeps_the_step(page):
    visit(page, f"{at('u')}&present=1")
    for focus, key in (("[data-box=p]", "ArrowRight"), ("[data-setting=p]", "PageDown")):
        page.click(focus)
        press(page, key)
        expect(page.locator("[data-question=sketch]")).to_be_visible()
        press(page, "ArrowLeft")
    type_in(page, "p", "12")
    press(page, ".")
    expect(page.locator(".blank-sign")).to_be_visible()
    press(page, "PageDown", "PageDown")
    expect(page).to_have_url(re.compile("reveal=1"))  # writes to the address are rationed
    page.reload()
    settle(page)
    expect(page.locator("[data-answered]")).to_contain_text("double descent")
    assert float(page.get_attribute(".plot > svg", "font-size")) >= 18

    visit(page, "lab=fit&present=1")
    page.click(".more summary")
    page.select_option("select[data-setting=curve]", "peak")
    page.focus("select[data-setting=curve]")
    press(page, "ArrowRight")
    expect(page.locator("[data-step]")).to_have_attribute("data-step", "1")
    page.click("[data-play=p]")
    page.click("[data-contents]")
    press(page, "PageDown")
    page.wait_for_timeout(900)  # longer than a step of the play
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("[data-box=p]")).to_have_value("37")
    press(page, "PageUp", "PageUp")
    expect(page.locator("select[data-setting=curve]")).to_have_value("peak")
    press(page, "Escape")
    expect(page.locator(".masthead")).to_be_visible()


def test_blank_hides_the_answers_but_not_the_givens(page):
    visit(page, f"{at('sketch')}&present=1")
    asked = page.inner_html("[data-figure=errors] .marks")
    press(page, "PageDown", "b")
    assert page.inner_html("[data-figure=errors] .marks") == asked
    page.wait_for_url("**reveal=1*")
    page.reload()
    settle(page)
    assert "double descent" not in page.inner_text("main")
    press(page, "b")
    expect(page.get_by_text("double descent")).to_be_visible()

    visit(page, "lab=fit&present=1")
    press(page, "b")
    assert page.locator("[data-readout][data-value], [data-figure=errors] .marks *").count() == 0
    expect(page.locator("[data-handles=records]")).to_be_visible()
    expect(page.get_by_text("Results hidden")).to_be_visible()
    page.click("[data-play=p]")
    page.wait_for_function("document.querySelector('[data-box=p]').value > 45")
    page.click("[data-play=p]")
    press(page, "b")
    assert readout(page, "test_error") < 0.1


@pytest.mark.parametrize("link", ["guide=fit&lesson=1&lang=ko", "lab=receipts&lesson=1&embed=1"])
def test_the_article_has_every_step_with_its_answer_and_picture(page, link):
    visit(page, link)
    guide = built("fit", "ko") if "guide" in link else built("receipts", "en")
    expect(page.locator(".lesson section")).to_have_count(len(guide.steps))
    assert page.locator(".illustration:not(:has(figure))").count() == 0
    assert page.locator(".lesson :is([data-box], [data-handles], .pickable)").count() == 0
    assert not violations(page)
    page.emulate_media(media="print")
    assert page.locator(".lesson button:visible, .masthead:visible").count() == 0
    assert page.locator(".lesson .posed:visible").count() == sum(bool(s.ask) for s in guide.steps)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.emulate_media(media="screen")


def test_the_glossary_starts_with_the_terms_on_screen_in_both_languages(page):
    visit(page, "lab=fit&lang=ko")
    page.click("[data-glossary]")
    here, elsewhere = page.locator(".glossary").first, page.locator(".glossary").last
    expect(here.locator("dt", has_text="보간 문턱")).to_contain_text("interpolation")
    expect(elsewhere).to_contain_text("Hessian")
    expect(here).not_to_contain_text("Hessian")
    assert not violations(page)
    page.keyboard.press("Escape")


def test_the_route_leads_on_from_the_start_page_and_counts_its_first_step(page):
    forget(page)
    page.set_viewport_size({"width": 320, "height": 500})
    visit(page, "lang=en")
    for button in ("[data-option='3']", "[data-forward]", "[data-forward]"):
        page.click(button)
        settle(page)
    assert page.evaluate("scrollY") == 0
    page.set_viewport_size({"width": 1280, "height": 800})
    page.click(".brand")
    expect(page.locator("[data-chapter=fit]")).to_contain_text("3 of")
    page.click("[data-menu] summary")
    page.locator(".menu").get_by_text("Too many answers").click()
    expect(page.locator("[data-step] h1")).to_have_text("One record, two weights")
    visit(page, f"guide=minnorm&step={len(built('minnorm', 'en').steps)}")
    page.get_by_role("link", name="The full lab").click()
    expect(page.locator(".take-guide")).to_have_attribute("href", re.compile("guide=minnorm"))


def test_the_language_button_keeps_the_focus_and_the_step(page):
    visit(page, at("u"))
    page.focus("[data-language=ko]")
    press(page, "Enter")
    expect(page.locator("[data-language=en]")).to_be_focused()
    expect(page.locator("[data-step]")).to_contain_text("훈련 오차")


def test_settings_after_a_question_mark_count_and_trackers_do_not(new_page):
    page = new_page()
    page.goto(f"{PAGE}?course=7&utm_source=mail&p=400&noise=0.5#noise=0.1")
    settle(page)
    assert_printed(readout(page, "test_error"), "0.0070")
    assert page.get_by_role("alert").count() == 0
    assert page.url == f"{PAGE}?course=7#p=400&noise=0.1"
