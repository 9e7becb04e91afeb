"""Activities: their links, a student's own seed, the shipped experiments, and the author's form."""

import base64
import re
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from ddcore import link, registry
from ddcore.app.text import LANGUAGES, InputError, say
from ddcore.guides import activity, editing, guide, judge, shelf, source, steps
from ddcore.guides.scene import read_scene
from ddcore.guides.step_form import StepForm, write_step
from support.exercises import unzipped
from support.marking import SAMPLE
from support.native import readouts, run
from tools.project import ROOT

HEAD = "---\nformat: 1\ntitle: T\n---\n"
STEP = "## S {#s}\n@state lab=receipts\n@chart totals\n"
FORM = StepForm(
    *("Title", "", "lab=fit&p=30", ["p"], ["errors"], [], [], []),
    *("", "Well?", ["up", "down", ""], ["", "No", ""], 0),
    *("test_error", "10", "", "<", "1,5", "", "", "", "", "", ""),
)


def played(markdown, index=0, code=""):
    return activity.step(activity.pack(markdown), "en", index, code)


def test_a_link_of_version_1_opens_whole():
    saved = (ROOT / "tests/unit/samples/activity-link-version-1.txt").read_text()
    packed = link.split(saved)["activity"]
    assert activity.markdown_of(packed, "en") == SAMPLE
    found = activity.outline(packed, "en", "2027-0001", in_scorm=False)
    assert (found.code, found.is_ours) == ("20270001", False)
    # Saved answers are found by these two, so neither may ever change.
    assert found.id == "dd2ebe37b45d"
    assert activity.step(packed, "en", 1, "2027-0001").before.link == "lab=fit&p=12&noise_seed=85"


def test_no_cut_of_a_link_opens_a_part_of_the_activity():
    packed = activity.pack(SAMPLE)
    for length in range(2, len(packed)):
        with pytest.raises(InputError, match="cut short"):
            activity.markdown_of(packed[:length], "en")


def test_a_link_that_inflates_without_end_is_refused_at_the_limit():
    bomb = base64.urlsafe_b64encode(zlib.compress(HEAD.encode() + b"x" * 50_000_000, 1)).decode()
    assert len(activity.markdown_of(f"1.{bomb}", "en")) < 1_000_000
    with pytest.raises(InputError, match="200,000"):
        activity.read(f"1.{bomb}", "en")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("".join(STEP.replace("#s}", f"#s{n}}}") for n in range(61)), "Line 185: .* 60 steps"),
        (STEP + " ".join(f"{{{{apple(error1={n / 100})}}}}" for n in range(21)), "Line 8: .* 20"),
        (STEP + r"$\def\a{xx}\def\b{\a\a}\b$", "Line 8: The formula"),
        (STEP + "@vary error1=0.1", "Line 8: “error1=0.1” is not a setting with its choices"),
        (STEP + "@vary error1=0.1,x", "Line 8: error1 cannot be “x”"),
        (STEP + "@vary nothing=1..5", "Line 8: .*nothing"),
        (STEP + "@until apple > 99\n@task Go\n@answer error1=0", "Line 10: A task"),
    ],
    ids=lambda value: value[-18:],
)
def test_what_is_past_a_limit_or_cannot_work_names_its_line(body, said):
    with pytest.raises(InputError, match=said):
        played(HEAD + body)


def test_scorm_limits_written_answers_to_what_fits_or_refuses_the_package():
    def written(count):
        asked = (STEP.replace("#s}", f"#s{n}}}") + "@words Why?\n" for n in range(count))
        return activity.pack(HEAD + "".join(asked))

    assert activity.outline(written(3), "en", "", in_scorm=False).longest_words == 2000
    assert 3400 < 3 * activity.outline(written(3), "en", "", in_scorm=True).longest_words < 3600
    page = unzipped(activity.package(b"<head></head>", written(3), "ko"))["index.html"]
    start = html.fromstring(page).find(".//meta").get("content")
    assert start == f"activity={written(3)}&lang=ko"
    with pytest.raises(InputError, match="4,096"):
        activity.package(b"", written(40), "en")


@pytest.mark.parametrize("lab", registry.every(), ids=lambda lab: lab.name)
def test_a_readout_is_final_as_soon_as_it_is_known(lab):
    """Marking stops a lab there."""
    state = link.read_strictly(f"lab={lab.name}&{lab.quick}&noise_seed=77&split_seed=77")
    early, result = {}, lab.view(state.values)
    while True:
        early = {r.name: r.value for r in result.readouts if r.value is not None} | early
        if not (task := next((e for e in (*result.rough, *result.tasks) if not e.done), None)):
            break
        task.finish()
        result = lab.view(state.values)
    assert early == pytest.approx({r.name: r.value for r in result.readouts}, 0, 0, nan_ok=True)


def solutions(step, code):
    """The scene, and the stops of its first slider that meet the task."""
    scene = steps.joined(steps.lines_before(step, code))
    slider = read_scene(scene).lab.controls[0]
    moves = (f"{slider.name}={stop}" for stop in slider.control()["stops"])
    assert not judge.meets_task(scene, "")
    return scene, [each for each in moves if judge.meets_task(scene, each)]


TASKS = {s.name: s for s in activity.read("experiments", "en").steps if s.prompt.kind == "task"}


def test_the_smallest_ridge_is_judged_as_whole_error_curves_judge_it():
    scene, found = solutions(TASKS["ridge"], "20271234")
    state = "&".join(re.findall("^state (.*)", scene, re.M))
    assert "noise_seed" in state

    def has_peak(ridge):
        errors = run(f"{state}&ridge={ridge}").arrays["test_errors"]
        return errors[39] > 2 * errors[399]

    ridges = [float(each.removeprefix("ridge=")) for each in found]
    assert not any(map(has_peak, ridges))
    assert all(has_peak(ridge / 3) for ridge in ridges)
    assert has_peak(ridges[0] / 1.6)  # the stop before


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize(
    "codes", [["20271234"], pytest.param(list(map(str, range(1500))), marks=pytest.mark.slow)]
)
def test_each_experiment_starts_unsolved_and_a_few_stops_of_its_slider_solve_it(name, codes):
    one_of_each = {steps.joined(steps.lines_before(TASKS[name], code)): code for code in codes}
    for code in one_of_each.values():
        assert 1 <= len(solutions(TASKS[name], code)[1]) <= 25, code


@pytest.mark.parametrize("moved", ["noise=0", "ridge=0.001&noise=0.01", "ridge=-1", "ridge=1e3"])
def test_a_task_is_met_only_with_its_own_controls(moved):
    step = activity.read(activity.pack(SAMPLE), "en").steps[2]
    assert judge.is_right(step, "kim", "ridge=0.001")
    assert not judge.is_right(step, "kim", moved)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", shelf.NAMES)
def test_a_copy_has_its_guides_steps_as_the_authors_own(name, language):
    draft = editing.read(editing.copy_of(name, language), language)
    original = activity.read(name, language).steps
    copied = activity.read(draft.activity, language).steps
    assert [(s.name, s.title, s.part) for s in copied] == [
        (s.name, s.title, s.part) for s in original
    ]
    assert all(each.startswith("## ") for each in draft.steps)
    assert not activity.outline(draft.activity, language, "", in_scorm=False).is_ours


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    saved = editing.read_file(SAMPLE.replace("\n", "\r\n").encode(encoding))
    assert source.read(saved) == source.read(SAMPLE)


def test_a_draft_that_does_not_parse_still_lists_its_sections():
    draft = editing.read(SAMPLE.replace("@vary", "@vray"), "en")
    assert say(draft.problem, "en").startswith("Line 17: “vray”")
    assert [(each.line, each.title) for each in draft.sections][1] == (15, "어림하기")
    renamed = source.read(editing.with_head(SAMPLE, " New\ntitle ", ""))
    assert renamed.about == {"format": "1", "title": "New title", "author": ""}


@pytest.mark.parametrize(
    "changes",
    [
        {"question": "choice", "cut": "errors", "upto": "30", "changed": "p", "value": "40"},
        {"question": "number", "readouts": ["test_error"], "varied": "noise_seed"},
        {"question": "sketch", "cut": "errors", "upto": "30", "curve": "test.solid"},
        {"question": "task", "comparison": ">", "changed": "p", "value": "40"},
        {"question": "words", "later_charts": ["spectrum"]},
    ],
    ids=lambda changes: changes["question"],
)
def test_the_form_writes_each_kind_of_question(changes):
    step = played(HEAD + write_step(replace(FORM, **changes)))
    before, after = (read_scene(stage.scene) for stage in (step.before, step.after))
    assert step.ask.form == changes["question"]
    assert (before.charts[0].upto, after.charts[0].upto) == (
        float(changes.get("upto", "inf")),
        np.inf,
    )
    assert [chart.name for chart in after.charts[1:]] == changes.get("later_charts", [])
    assert step.after.state["p"] == changes.get("value", "30")
    assert (before.readouts, after.readouts) == ((), tuple(changes.get("readouts", ())))
    if step.ask.form == "number":
        error = readouts("p=30")["test_error"]
        assert step.ask.accepted == pytest.approx((0.9 * error, 1.1 * error))


def test_the_form_takes_no_option_to_be_right_unasked():
    with pytest.raises(InputError) as refusal:
        write_step(replace(FORM, question="choice", right=None))
    assert "Tick the right option" in say(refusal.value.text, "en")


PIECES = [
    "@then",
    "## x {#y}",
    "# ",
    "- [x] a",
    "\n",
    "\r",
    "\u2028",
    " :: ",
    "<img src=x>",
    "글",
    " ",
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=6).map(lambda each: "".join(each) + "a")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TYPED, TYPED, TYPED)
def test_whatever_is_typed_in_the_form_stays_words(words, label, title):
    form = replace(FORM, state="lab=receipts", controls=[], charts=["totals"], question="choice")
    form = replace(form, title=title, words=words, afterwards=words, options=[label, "b", ""])
    [step] = guide.read(HEAD + write_step(form), "en").steps
    assert step.title == " ".join(title.split())
    assert [(each.right, each.reply.html) for each in step.ask.options] == [
        (True, ""),
        (False, "<p>No</p>"),
    ]
    assert step.before.blocks[0].html == step.after.blocks[0].html
    assert "<img" not in step.before.blocks[0].html + step.ask.options[0].label


def test_a_step_keeps_its_name_until_its_answers_would_mean_something_else():
    form = replace(FORM, question="choice")
    first = write_step(form)

    def name(**changes):
        return source.HEADING.match(write_step(replace(form, **changes), first))[2]

    assert name(right=1) == name(words="More") == source.HEADING.match(first)[2]
    assert name(options=["Up!", "down", ""]) == name()
    for options in (["up", "down", "level"], ["down", "up", ""]):
        assert name(options=options) != name() != name(question="words")


def test_a_share_is_asked_for_and_judged_in_per_cent():
    form = replace(FORM, state="lab=digits&samples=30&p=10", readout="test_mistakes")
    shown = 100 * readouts(form.state)["test_mistakes"]
    markdown = HEAD + write_step(replace(form, question="number"))
    [step] = activity.read(activity.pack(markdown), "en").steps
    assert played(markdown).ask.unit == "%"
    typed = (f"{shown:.1f}", f"{shown:.1f} %", f"{shown / 100}")
    assert [judge.is_right(step, "", each) for each in typed] == [True, True, False]
    task = replace(form, question="task", goal=f"{shown - 5:.0f}%", changed="p", value="2000")
    assert played(HEAD + write_step(task)).ask.form == "task"


@pytest.mark.parametrize("option", ["- [X] a", "* [x] a", "-[x] a", "  - [x]a", "+ [ x ] a"])
def test_options_and_directives_are_read_as_people_type_them(option):
    step = played(f"{HEAD}{STEP}@choice Well?\n{option} :: Yes\n- [] b\n @then\nSecret")
    assert [(each.label, each.right) for each in step.ask.options] == [("a", True), ("b", False)]
    assert (step.before.blocks, step.after.blocks[0].html) == ([], "<p>Secret</p>")
