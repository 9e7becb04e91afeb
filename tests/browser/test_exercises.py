import json

import pytest
from playwright.sync_api import expect

from ddcore.exercises import progress
from ddcore.exercises.problem_set import NAMES
from ddcore.exercises.quiz import Quiz, export
from support.access import violations
from support.exercises import answer, box, confirm, enter, part, right_answers, score, unzipped
from support.page import readout, type_in
from tools.browser import PAGE, settle, visit
from tools.project import ROOT

RIDGE = "lab=exercises&exercises=ridge"


def stored(page, code):
    return page.evaluate("key => localStorage.getItem(key)", f"descent-lab-progress:{code}")


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path().read_bytes()


def upload(page, content):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.set_input_files("[data-progress-file]", file)
    settle(page)


def test_problem_8_from_a_mistake_to_its_solution(page):
    visit(page, RIDGE)
    assert "power of ten" in answer(page, "ridge.plain", "5.77e5")
    assert "“<b>1</b>” is not a number" in answer(page, "ridge.plain", "<b>1</b>")
    assert "Right" in answer(page, "ridge.plain", "577만")
    expect(box(page, "ridge.plain")).not_to_be_editable()
    assert "multiply by ln 2" in answer(page, "ridge.steps", "5.3×10^14")
    for count in (1, 2):
        page.click("[data-action=hint]")
        expect(page.locator(".problem .hint")).to_have_count(count)

    page.click("[data-action=load]")
    settle(page)
    assert readout(page, "test_error") == pytest.approx(0.0051, abs=5e-5)
    page.click("[data-back]")
    expect(page.locator(".problem h2")).to_be_focused()
    box(page, "ridge.cap").press_sequentially("15.8\n")
    assert score(page) == 50

    expect(page.locator(".solution")).to_have_count(0)
    confirm(page, "solution")
    expect(page.locator(".solution")).to_contain_text("3.66×10¹⁴")
    expect(box(page, "ridge.steps")).not_to_be_editable()
    assert score(page) == 50
    visit(page, f"{RIDGE}&present=1")
    page.keyboard.press("b")
    expect(page.locator(".problem :is(.solution, .hint, input):visible")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator(".solution")).to_be_visible()
    confirm(page, "restart")
    assert score(page) == 0
    expect(box(page, "ridge.steps")).to_be_editable()


def test_each_variant_has_its_own_numbers_and_progress(page):
    visit(page, "lab=exercises&exercises=receipts")
    published = page.inner_text(".statement")
    type_in(page, "variant", "김 하늘")
    assert page.inner_text(".statement") != published
    for key, typed in right_answers("receipts", "김하늘").items():
        assert "Right" in answer(page, key, typed)
    expect(page.locator(".solution li")).to_have_count(7)
    type_in(page, "variant", "")
    assert (page.inner_text(".statement"), score(page)) == (published, 0)
    page.go_back()
    expect(page.locator("[data-readout=score]")).to_have_text("100")


@pytest.mark.parametrize("code", ["이바다", "20271234", "x"])
def test_native_answers_are_right_under_webassembly(page, code):
    answers = {key: typed for name in NAMES for key, typed in right_answers(name, code).items()}
    visit(page, "lab=exercises")
    upload(page, progress.Progress(code, answers).write().encode())
    expect(page.locator("[data-box=variant]")).to_have_value(code)
    assert score(page) == 100


def test_downloaded_progress_loads_again(page):
    visit(page, f"{RIDGE}&variant=file")
    answer(page, "ridge.cap", right_answers("ridge", "file")["ridge.cap"])
    file = downloaded(page, "[data-action=download]")
    confirm(page, "restart")
    upload(page, file[:-5])
    expect(page.locator("[data-loaded]")).to_contain_text("damaged")
    assert score(page) == 0
    upload(page, file)
    assert score(page) == 25


@pytest.mark.parametrize(
    ("code", "saved", "cause"),
    [
        ("cut", '{"format":"descent-lab-progress","vers', "damaged"),
        ("odd", progress.Progress("odd", hints={"ridge": "many"}).write(), "damaged"),
        ("new", '{"format":"descent-lab-progress","version":2}', "newer"),
    ],
    ids=["cut", "odd", "new"],
)
def test_unreadable_progress_is_reported_and_kept(page, code, saved, cause):
    visit(page, "lab=receipts")
    page.evaluate("pair => localStorage.setItem(...pair)", [f"descent-lab-progress:{code}", saved])
    visit(page, f"{RIDGE}&variant={code}")
    expect(page.locator("[role=alert]")).to_contain_text(cause)
    assert "Right" in answer(page, "ridge.cap", right_answers("ridge", code)["ridge.cap"])
    assert stored(page, code) == saved
    assert downloaded(page, "[data-notice=refused] button").decode() == saved
    confirm(page, "replace")
    expect(page.locator("[data-notice]")).to_have_count(0)
    assert progress.report(stored(page, code), "ridge")["score"] == 25


def test_a_loaded_answer_replaces_a_wrong_one_and_says_so(page):
    visit(page, f"{RIDGE}&variant=newer")
    answer(page, "ridge.cap", "1")
    upload(page, progress.Progress("newer", {"ridge.cap": "2"}).write().encode())
    expect(box(page, "ridge.cap")).to_have_value("2")
    expect(page.locator("[data-loaded]")).to_contain_text("part 2: the file's answer replaced “1”")


def test_the_course_link_offers_to_continue(page):
    course = "lab=exercises&exercises=equation"
    visit(page, f"{course}&variant=2027-0001")
    answer(page, "equation.why", "right")
    visit(page, course)
    assert "Right" in answer(page, "equation.norm", "√5")
    page.get_by_role("button", name="Continue as 20270001").click()
    expect(page.locator("[data-box=variant]")).to_have_value("20270001")
    expect(part(page, "equation.why")).to_have_attribute("data-right", "true")
    expect(page.locator("[data-offer]")).to_have_count(0)


def test_a_link_opens_on_its_exercise_with_lecturers_tools_last(page):
    page.set_viewport_size({"width": 390, "height": 750})
    visit(page, "lab=receipts")
    page.evaluate("scrollTo(0, 1e6)")
    visit(page, "lab=exercises&exercise=volume")
    expect(page.locator("[data-problem=volume] h2")).to_be_in_viewport()
    last = page.locator("[data-action=download]").bounding_box()["y"]
    for tool in ("[data-action=homework]", "[data-share]"):
        assert page.locator(tool).bounding_box()["y"] > last
    page.set_viewport_size({"width": 1280, "height": 800})


def contents(content):
    files = unzipped(content).items()
    return {name: unzipped(file) if name.endswith(".zip") else file for name, file in files}


def test_the_questions_come_with_their_key_and_the_same_again_after_a_reload(page):
    visit(page, "home=1&lang=ko")
    page.click("[data-action=homework]")  # which leads to the exercises
    series = page.input_value("dialog [name=series]")
    assert json.loads(page.evaluate("localStorage['descent-lab-homework']"))["series"] == series
    for name, typed, words in [("variants", "many", "유형 수는"), ("series", " ", "출제 코드를")]:
        page.fill(f"dialog [name={name}]", typed)
        page.click('[data-file="quiz.zip"]')
        expect(page.locator("dialog output")).to_contain_text(words)
    choices = {"variants": "5", "series": series, "title": "과제 <1> & 2"}
    for name, typed in choices.items():
        page.fill(f"dialog [name={name}]", typed)
    page.uncheck("dialog [value=threshold]")
    native = contents(export(Quiz("ko", exercises=",".join(NAMES[1:]), **choices)))
    assert contents(downloaded(page, '[data-file="quiz.zip"]')) == native
    page.reload()
    settle(page)
    page.click("[data-action=homework]")
    assert contents(downloaded(page, '[data-file="quiz.zip"]')) == native
    page.click("[data-action=series]")
    expect(page.locator("dialog [name=series]")).not_to_have_value(series)
    page.keyboard.press("Escape")


def test_version_1_homework_choices_open_whole(page):
    # As lecturers' browsers hold it. Never regenerate it.
    sample = (ROOT / "tests/browser/samples/homework-version-1.json").read_text("utf-8")
    visit(page, "lab=exercises")
    page.evaluate("text => localStorage.setItem('descent-lab-homework', text)", sample)
    page.click("[data-action=homework]")
    for name in ("title", "variants", "series", "roster"):
        expect(page.locator(f"dialog [name={name}]")).to_have_value(json.loads(sample)[name])
    ticked = page.eval_on_selector_all("dialog :checked", "all => all.map((each) => each.value)")
    assert ticked == ["receipts", "ridge"]
    page.click("[data-action=link]")
    page.fill("[data-hosted]", "lab.example")
    link = "https://lab.example/#lab=exercises&exercises=receipts,ridge&lang=en"
    expect(page.locator("[data-share-text=link]")).to_have_value(link)
    page.keyboard.press("Escape")


@pytest.mark.parametrize(("theme", "lang", "width"), [("light", "en", 320), ("dark", "ko", 1280)])
def test_it_is_accessible(page, theme, lang, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, f"lab=exercises&exercise=receipts&variant={theme}&theme={theme}&lang={lang}")
    answer(page, "receipts.weak", right_answers("receipts", theme)["receipts.weak"])
    answer(page, "receipts.why", "average")
    page.click("[data-action=hint]")
    confirm(page, "solution")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not violations(page)
    page.click("[data-action=homework]")
    assert page.eval_on_selector("dialog", "box => box.scrollWidth <= box.clientWidth")
    assert not violations(page)
    page.keyboard.press("Escape")


def test_nothing_is_lost_before_python_or_between_tabs(page):
    visit(page, RIDGE)
    confirm(page, "restart")
    early = page.context.new_page()
    early.add_init_script("window.Worker = class { postMessage() {} }")  # so Python never starts
    early.goto(f"{PAGE}#{RIDGE}")
    answer(page, "ridge.plain", "5.77e6")
    expect(box(early, "ridge.plain")).to_have_value("5.77e6")
    enter(early, "ridge.cap", "15.8")
    expect(part(early, "ridge.cap")).to_contain_text("as soon as Python has started")
    box(early, "ridge.gain").fill("1.73e")
    # With a code on its way, the published numbers must not be there to answer.
    early.locator("[data-box=variant]").press_sequentially("7\n")
    expect(early.locator("[data-part]")).to_have_count(0)
    early.close()
    expect(page.locator("[data-readout=score]")).to_have_text("50")
    page.reload()
    assert score(page) == 50
    expect(box(page, "ridge.gain")).to_have_value("1.73e")


def test_everything_works_where_storage_is_blocked(new_page, host, html):
    lab = host({"/index.html": html})
    address = f"{lab.origin}/index.html#{RIDGE}&embed=1"
    iframe = f'<iframe sandbox="allow-scripts" width="900" height="700" src="{address}"></iframe>'
    page = new_page()
    page.goto(host({"/": iframe}).origin)
    frame = page.frames[1]
    settle(frame)
    expect(frame.locator("[data-notice=not-kept]")).to_contain_text("not being kept")
    assert frame.locator("[data-action=homework]").count() == 0
    box(frame, "ridge.cap").press_sequentially("15.8\n")
    assert score(frame) == 25
    frame.click("[data-action=load]")
    expect(frame.locator(".way-back button")).to_have_count(1)  # no ×, since there is no menu
    frame.click("[data-back]")
    confirm(frame, "solution")
    assert score(frame) == 25
    expect(frame.locator(".solution li")).to_have_count(4)
