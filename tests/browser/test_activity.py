"""A lecturer writes an activity, two students hand it in, and it is marked."""

import csv
import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ddcore.cli import main
from ddcore.guides import activity
from support.access import violations
from support.exercises import answer, box, confirm, right_answers
from support.marking import SAMPLE, report_of, zipped
from support.moodle import Moodle
from support.native import readouts
from support.page import press, type_in
from tools.browser import settle, visit

WORDS = "문턱에서는 <b>약한</b> 방향이 노이즈를 키웁니다."
SAMPLES = Path(__file__).with_name("samples")


def act(page, action):
    page.click(f"[data-action={action}]")
    settle(page)


def downloaded(frame, selector):
    with getattr(frame, "page", frame).expect_download() as download:
        frame.click(selector)
    return download.value.suggested_filename, download.value.path().read_bytes()


def upload(page, picker, files):
    given = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    page.set_input_files(f"[data-picker={picker}]", given)
    settle(page)


def add_step(page, state, title, question, ticks=(), **fields):
    act(page, "add")
    visit(page, f"{state}&lang=ko")
    press(page, "add-step")
    page.fill("[name=title]", title)
    for shown, name in ticks:
        page.check(f"[data-shown={shown}] [value={name}]")
    for name, value in {"question": question, **fields}.items():
        field = page.locator(f".step-form [name={name}]")
        if isinstance(value, list):
            for index, each in enumerate(value):
                field.nth(index).fill(each)
        elif field.evaluate("box => box.matches('select')"):
            field.select_option(value)
        else:
            field.fill(value)
    if question == "choice":
        page.locator("[name=right]").first.check()
    press(page, "save-step")


def write_three_steps(page):
    press(page, "write")
    press(page, "new")
    page.fill("[name=title]", "3주차: 보간 문턱")
    page.fill("[name=author]", "통계학과 <i>조교</i>")
    settle(page)
    choice = {"prompt": "p가 40이면 시험 오차는?", "options": ["커진다", "작아진다"]}
    add_step(page, "lab=fit&p=30", "예상하기", "choice", words=f"# {WORDS}", **choice)
    number = {"prompt": "시험 오차는?", "readout": "test_error", "varied": "noise_seed"}
    add_step(page, "lab=fit", "어림하기", "number", **number)
    task = {"prompt": "0.006 아래로 낮추세요.", "readout": "test_error", "goal": "0.006"}
    ticks = [("readouts", "test_error")]  # its solution's control is ticked with it
    add_step(page, "lab=fit", "봉우리 없애기", "task", ticks, **task, changed="ridge", value="100")
    expect(page.locator(".step-form [role=alert]")).to_contain_text("조건")
    assert not violations(page)
    for name in ("noise", "ridge"):
        page.select_option("[name=changed]", name)
        assert page.is_checked("[data-shown=controls] [value=noise]") == (name == "noise")
    page.fill("[name=value]", "0,001")
    press(page, "save-step")
    expect(page.locator("[data-check=sound]")).to_contain_text("3개")
    assert not violations(page)


def work_through(page, option, number, ridge):
    for each in (3 - option, option):  # a slip is not yet an answer
        page.click(f"[data-option='{each}']")
    press(page, "submit")
    assert page.locator("[data-again]").count() == 0
    press(page, "forward")
    page.fill("[data-answer]", number)
    press(page, "submit")
    press(page, "forward")
    type_in(page, "ridge", ridge)
    press(page, "submit")


def error_for(markdown, code):
    """The student's own seed, and then the lab run afresh."""
    state = activity.step(activity.pack(markdown), "ko", 1, code).before.link
    assert "noise_seed=" in state
    return f"{readouts(state)['test_error']:.3g}"


def test_an_activity_is_written_played_from_a_link_and_scorm_and_marked(
    new_page, host, html, tmp_path
):
    lecturer = new_page()
    lecturer.goto(f"{host({'/': html}).origin}/#lang=ko")
    settle(lecturer)
    write_three_steps(lecturer)
    markdown = downloaded(lecturer, "[data-action=markdown]")[1].decode()
    act(lecturer, "hand_out")
    address = lecturer.input_value("[data-share-text=link]")
    package = downloaded(lecturer, "[data-file='scorm.zip']")[1]
    lecturer.keyboard.press("Escape")

    first, requests = new_page(), []
    first.on("request", lambda request: requests.append(request.url))
    first.goto(address)
    settle(first)
    expect(first.locator("[data-author]")).to_contain_text("통계학과 <i>조교</i>")
    first.fill("[data-box=variant]", "2027-0001")
    press(first, "begin")
    expect(first.locator("[data-step]")).to_contain_text(f"# {WORDS}")
    assert first.locator("[data-write], .start-presenting").count() == 0
    work_through(first, 1, error_for(markdown, "20270001"), "0.001")
    expect(first.locator("[data-verdict=right]")).to_contain_text("0.001")
    press(first, "add-to-report")
    first.fill("[data-comment]", WORDS)
    assert not violations(first)
    files = dict([downloaded(first, "[data-save-report]")])
    assert len([each for each in requests if each.startswith("http")]) == 1

    moodle = Moodle(host, html, student="2027-0002", package=package)
    second = moodle.launch(new_page().context)
    work_through(second, 2, error_for(markdown, "20270002"), "10")
    expect(second.locator("[data-met=false]")).to_be_visible()
    press(second, "forward")
    expect(second.locator(".report .alert")).to_contain_text("3. 봉우리 없애기")
    files |= [downloaded(second, "[data-save-report]")]
    confirm(second, "finish")
    assert moodle.grade() == ("completed", "33.3")
    assert [each["result"] for each in moodle.interactions()] == ["wrong", "correct", "neutral"]
    assert moodle.interactions()[0]["student_response"] == "(2) 작아진다"

    act(lecturer, "mark")
    upload(lecturer, "class", {"site.zip": zipped(files), "notes.txt": b"hello"})
    scores = {"20270001": "100", "20270002": "33.3"}
    for code, score in scores.items():
        expect(lecturer.locator(f"[data-code='{code}'] [data-score]")).to_have_text(score)
    shares = lecturer.locator("[data-marks] tfoot td").all_inner_texts()
    assert shares[1:] == ["50%", "100%", "50%"]
    expect(lecturer.locator("[data-to-check]")).to_contain_text("notes.txt")
    expect(lecturer.locator("[data-written]")).to_contain_text(WORDS)
    assert not violations(lecturer)
    in_page = downloaded(lecturer, "[data-csv]")[1]

    (tmp_path / "site.zip").write_bytes(zipped(files))
    (tmp_path / "notes.txt").write_bytes(b"hello")
    given = [str(tmp_path / name) for name in ("site.zip", "notes.txt")]
    assert main(["mark", *given, "--lang", "ko", "-o", str(tmp_path / "marks.csv")]) == 0
    assert (tmp_path / "marks.csv").read_bytes() == in_page
    rows = list(csv.DictReader(in_page.decode("utf-8-sig").splitlines(keepends=True)))
    assert [(row["code"], float(row["score"])) for row in rows[:2]] == [
        (code, float(score)) for code, score in scores.items()
    ]

    reader, requests[:] = first.context.new_page(), []
    reader.on("request", lambda request: requests.append(request.url))
    reader.set_content(files["descent-lab-report-20270001.html"].decode())
    expect(reader.locator("figure blockquote")).to_have_text(WORDS)
    assert reader.locator("figure img").evaluate("image => image.naturalWidth") > 600
    assert not [each for each in requests if not each.startswith("data:")]


def test_a_copy_is_edited_as_text_with_errors_by_line_and_plays_on_the_projector(page):
    visit(page, "lab=receipts")
    press(page, "write")
    page.select_option(".author select", "receipts")
    press(page, "copy")
    press(page, "as-text")
    whole = page.input_value("[data-source]")
    lines = whole.split("\n")
    at = max(index for index, line in enumerate(lines) if line.startswith("@chart"))
    page.fill("[data-source]", "\n".join([*lines[:at], "@chart nothing", *lines[at + 1 :]]))
    settle(page)
    expect(page.locator(".author [role=alert]")).to_contain_text(f"Line {at + 1}: “nothing”")
    expect(page.locator("[data-action=hand_out]")).to_be_disabled()
    press(page, "to-line")
    assert page.evaluate("getSelection().toString()").strip() == "@chart nothing"
    page.fill("[data-source]", whole)
    settle(page)

    stored = page.evaluate("JSON.stringify(localStorage)")
    act(page, "present")
    while not page.locator("[data-question]").count():
        page.keyboard.press("PageDown")
        settle(page)
    page.keyboard.press("PageDown")
    expect(page.locator("[data-answered]")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".rehearsal")).to_be_visible()
    expect(page.locator("[data-question]")).to_be_visible()
    assert page.evaluate("JSON.stringify(localStorage)") == stored


def test_version_1_drafts_and_charts_open_whole(page):
    saved = json.loads((SAMPLES / "activities-version-1.json").read_text("utf-8"))
    visit(page, "lab=valley")
    for key, value in saved.items():
        page.evaluate(f"text => localStorage['{key}'] = text", json.dumps(value))
    page.evaluate("dispatchEvent(new StorageEvent('storage'))")
    press(page, "report")
    expect(page.locator("[data-comment]")).to_have_value("λ가 봉우리를 없앤다")
    page.keyboard.press("Escape")
    press(page, "write")
    if page.locator("[data-all-drafts]").count():
        press(page, "all-drafts")
    press(page, "draft")
    act(page, "add")
    press(page, "add-step")
    page.fill("[name=title]", "half written")
    page.keyboard.press("Escape")
    press(page, "write")
    press(page, "edit-step")
    expect(page.locator("[data-box=p]")).to_have_value("30")
    expect(page.locator("[name=options]").first).to_have_value("커진다")
    page.locator("[name=right]").nth(1).check()
    press(page, "save-step")
    press(page, "as-text")
    # Only the key has changed, so the answers that students gave are still found.
    [draft] = saved["descent-lab-activities"]["drafts"].values()
    swapped = draft["markdown"].replace("[x] 커진다\n- [ ]", "[ ] 커진다\n- [x]")
    assert swapped != draft["markdown"]
    assert page.input_value("[data-source]") == swapped
    page.keyboard.press("Escape")
    press(page, "add-step")
    expect(page.locator("[name=title]")).to_have_value("half written")
    page.keyboard.press("Escape")


def test_an_experiment_is_marked_from_the_state_with_the_students_own_seed(page):
    visit(page, "activity=experiments&variant=2027-0007&step=3")
    assert page.locator("[data-author]").count() == 0
    own = activity.step("experiments", "en", 2, "20270007").before.link
    norm = readouts(own)["hessian_norm"]
    assert own != "lab=sharpness"
    shown = float(page.get_attribute("[data-readout=hessian_norm]", "data-value"))
    assert shown == pytest.approx(norm)
    alpha = 1000 * (1150 * norm / readouts(f"{own}&alpha=1000")["hessian_norm"]) ** 0.5
    type_in(page, "alpha", f"{alpha / 2:.0f}")
    press(page, "submit")
    expect(page.locator("[data-met=false]")).to_be_visible()
    press(page, "contents")
    assert page.locator("[data-full-lab]").count() == 0
    page.keyboard.press("Escape")
    type_in(page, "alpha", f"{alpha:.0f}")
    press(page, "forward")  # a solution is kept, though it was not checked
    expect(page.locator("[data-verdict=right]")).to_be_visible()
    press(page, "contents")
    press(page, "full-lab")
    page.wait_for_url(lambda url: "lab=sharpness" in url)
    page.reload()
    settle(page)
    press(page, "to-activity")
    press(page, "hand-in")
    assert page.get_attribute("[data-report-score]", "data-report-score") == "25"
    page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("given", "said"),
    [(activity.pack(SAMPLE)[:-9], "cut short"), ("~key", "too long"), ("nothing", "experiments")],
    ids=["cut", "long", "unknown"],
)
def test_an_activity_that_cannot_open_says_why_and_its_file_can(page, given, said):
    visit(page, f"activity={given}")
    expect(page.get_by_role("alert")).to_contain_text(said)
    upload(page, "play", {"week 3.md": SAMPLE.replace("\n", "\r\n").encode("utf-16")})
    expect(page.locator("[data-welcome] h1")).to_have_text("보간 문턱")


def drop(page, path):
    """As from a file manager, which alone gives the page a folder's entries."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for stage in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": stage, "x": 20, "y": 20, "data": data})


def test_files_and_folders_are_dropped_or_chosen_with_the_page_opened_from_a_file(page, tmp_path):
    (folder := tmp_path / "3주차" / "kim").mkdir(parents=True)
    (folder / "report.html").write_bytes(report_of("a", right_answers("ridge", "a")))
    visit(page, "lang=en")
    press(page, "mark")
    drop(page, folder / "report.html")
    expect(page.locator("[data-score]")).to_have_text("100", timeout=30_000)
    press(page, "clear")
    drop(page, folder.parent)
    expect(page.locator(".marking [role=alert]")).to_contain_text("Choose a folder")
    page.set_input_files("[data-picker=folder]", folder.parent)
    expect(page.locator("[data-code=a] th")).to_have_attribute("title", "3주차/kim/report.html")
    page.click(".marking summary")
    expect(page.locator(".marking :checked")).to_have_attribute("value", "ridge")
    page.check(".marking [value=ball]")
    expect(page.locator("[data-score]")).to_have_text("50")
    page.keyboard.press("Escape")


def test_exercises_are_handed_in_and_a_dropped_folder_is_marked_with_its_progress_shown(
    new_page, host, html, tmp_path
):
    page = new_page()
    page.goto(f"{host({'/': html}).origin}/#lab=exercises&exercises=ridge&variant=A-1")
    settle(page)
    answer(page, "ridge.cap", right_answers("ridge", "a1")["ridge.cap"])
    box(page, "ridge.gain").fill("12")
    press(page, "hand-in")
    expect(page.locator(".report .alert")).to_contain_text("The gain cap (problem 8) (3)")
    files = dict([downloaded(page, "[data-save-report]")])
    page.keyboard.press("Escape")
    for number in range(2, 301):  # a browser lists a folder 100 entries at a time
        files[f"{number}.html"] = report_of(f"a{number}", right_answers("ridge", f"a{number}"))
    for name, content in files.items():
        (folder := tmp_path / "class" / Path(name).stem).mkdir(parents=True)
        (folder / "report.html").write_bytes(content)
    press(page, "mark")
    page.evaluate("""() => new MutationObserver(() => {
      window.largest = document.querySelector("[data-working] progress")?.max ?? window.largest;
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    drop(page, tmp_path / "class")
    page.wait_for_selector("[data-marks]")
    assert page.evaluate("largest") == 300
    assert sorted(page.locator("[data-score]").all_inner_texts()) == ["100"] * 299 + ["25"]
    expect(page.locator("[data-code=a7] th")).to_have_attribute("title", "class/7/report.html")
    page.click("dialog details:has(.set) summary")
    page.check("dialog .set [value=ball]")
    page.keyboard.press("Escape")
    press(page, "mark")
    expect(page.locator("[data-code=a7] [data-score]")).not_to_have_text("100")
    expect(page.locator("dialog .set [value=ball]")).to_be_checked()


def test_the_longest_answers_fit_scorm_and_a_long_copy_opens_its_own_bookmark(new_page, host, html):
    steps = (f"## S {{#s{n}}}\n@state lab=receipts\n@chart totals\n@words Why?\n" for n in range(3))
    filler = random.Random(1).randbytes(3000).hex()
    packed = activity.pack(f"---\nformat: 1\ntitle: T\n---\n{''.join(steps)}\n@fold More\n{filler}")
    moodle = Moodle(host, html, package=activity.package(html.encode(), packed, "en"))
    frame = moodle.launch(new_page().context)
    for _ in range(3):
        frame.focus("[data-answer]")
        frame.page.keyboard.insert_text('"\\alpha"\n' * 300)
        press(frame, "submit")
        press(frame, "forward")
    assert frame.locator("[data-notice]").count() == 0
    saved = json.loads(moodle.saved["cmi.suspend_data"])["answers"]
    assert [len(each) > 800 for each in saved.values()] == [True] * 3

    assert "activity=~" in frame.url
    bookmark = frame.page.context.new_page()
    bookmark.goto(frame.url)
    settle(bookmark)
    expect(bookmark.locator("[data-steps]")).to_have_attribute("data-steps", "3")
