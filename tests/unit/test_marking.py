"""Reports, and marking a class's files with `ddcore mark`."""

import csv
import io
import json
import random
import re

import pytest
from lxml import html

from ddcore.cli import main
from ddcore.exercises import progress
from ddcore.guides import activity
from ddcore.marking import hand_in, pile
from support.exercises import right_answers
from support.marking import SAMPLE, report_of, zipped
from support.native import readouts
from tools.project import ROOT

PACKED = activity.pack(SAMPLE)
# As students handed them in. Never regenerate these.
REPORT_1 = (ROOT / "tests/unit/samples/report-version-1.html").read_bytes()
PROGRESS_1 = (ROOT / "tests/unit/progress-version-1.json").read_bytes()


@pytest.fixture
def mark(tmp_path):
    def marked(files, *options):
        folder = tmp_path / f"class {len(list(tmp_path.iterdir()))}"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        assert main(["mark", str(folder), *options, "-o", str(folder / "marks.csv")]) == 0
        written = (folder / "marks.csv").read_bytes().decode("utf-8-sig")
        return {row["file"]: row for row in csv.DictReader(io.StringIO(written, newline=""))}

    return marked


def test_a_report_of_version_1_is_marked_whole(mark):
    assert mark({"a.html": REPORT_1})["a.html"] == {
        "file": "a.html",
        "code": "20270001",
        "score": "66.7",
        "1. 예상하기": "1",
        "2. 어림하기": "1",
        "3. 봉우리 없애기": "0",
        "4. 설명하기": "약한 방향 </script> 때문",
        "comments": "Error at every model size: λ가 봉우리를 없앤다",
        "note": "",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_progress_of_version_1_scores_what_it_always_has(mark, encoding):
    saved = PROGRESS_1.decode().encode(encoding)
    for names in ("", "receipts,ridge"):
        [row] = mark({"p.json": saved}, "--exercises", names).values()
        expected = progress.report(PROGRESS_1.decode(), names)
        assert float(row["score"]) == expected["score"] > 0
        right = {key for key, each in expected["marks"].items() if each.right}
        assert {key for key, cell in row.items() if cell == "1"} == right


def test_each_student_is_marked_on_their_own_seed(mark):
    packed = activity.pack(SAMPLE.replace("p=12", "p=40"))
    state = activity.step(packed, "en", 1, "kim").before.link
    answers = {"estimate": f"{readouts(state)['test_error']:.3g}"}
    rows = mark({f"{code}.html": report_of(code, answers, packed) for code in ("kim", "lee")})
    assert [row["2. 어림하기"] for row in rows.values()] == ["1", "0"]


def test_a_forged_score_or_key_gains_nothing(mark, tmp_path):
    forged = activity.pack(SAMPLE.replace("[ ] 작아", "[x] 작아"))
    files = {f"{code}.html": report_of(code, {"guess": "1"}, PACKED) for code in "ab"}
    files["b.html"] = files["b.html"].replace("점수: 0".encode(), "점수: 100".encode())
    files["c.html"] = report_of("c", {"guess": "1"}, forged)
    files["key.md"] = activity.markdown_of(forged, "en").encode()
    rows = mark(files)
    assert [row["score"] for row in rows.values()] == ["0.0", "0.0", "0.0", ""]
    assert [bool(row["note"]) for row in rows.values()] == [False, False, True, True]

    (tmp_path / "mine.md").write_text(SAMPLE, "utf-8")
    alone = mark({"c.html": files["c.html"]}, "--activity", str(tmp_path / "mine.md"))
    assert alone["c.html"]["score"] == "0.0"


@pytest.mark.parametrize(
    ("options", "marks"),
    [
        ("- [x] 커진다\n- [ ] 작아진다", ["0", "1"]),
        ("- [x] 작아진다!\n- [ ] 커진다", ["1", "0"]),
        ("- [x] 그대로다\n- [x] 커진다\n- [ ] 모른다", ["0", "1"]),
    ],
    ids=["swapped", "mended", "removed"],
)
@pytest.mark.parametrize("name", ["guess", "renamed"])
def test_a_corrected_key_marks_what_was_chosen(mark, tmp_path, options, marks, name):
    key = re.sub(r"- \[ \].*\n.*", options, SAMPLE).replace("#guess", f"#{name}")
    (tmp_path / "key.md").write_text(key.replace("보간 문턱", "보간 문턱 (정답 수정)"), "utf-8")
    files = {f"{option}.html": report_of(option, {"guess": option}, PACKED) for option in "12"}
    rows = mark(files, "--activity", str(tmp_path / "key.md"))
    assert [row["1. 예상하기"] for row in rows.values()] == marks


def test_naming_fewer_exercises_raises_no_score(mark):
    files = {
        f"{code}.html": report_of(code, right_answers("ridge", code), exercises=names)
        for code, names in (("a", "ridge,ball"), ("b", "ridge"))
    }
    assert [row["score"] for row in mark(files).values()] == ["50.0", "50.0"]


def test_a_few_files_of_other_exercises_change_no_one_elses_score(mark):
    files = {f"{code}.html": report_of(code, right_answers("ridge", code)) for code in "wxyz"}
    files["names all.json"] = progress.Progress("d", right_answers("ridge", "d")).write().encode()
    files["last week.html"] = report_of("e", right_answers("ball", "e"), exercises="ball")
    assert {name: (row["score"], row["note"][:22]) for name, row in mark(files).items()} == {
        **dict.fromkeys(files, ("100.0", "")),
        "last week.html": ("0.0", "It is from another set"),
    }


@pytest.mark.parametrize(("answered", "score"), [("ridge", "100.0"), ("ball", "6.2")])
def test_progress_files_are_of_a_reports_set_if_their_answers_keep_to_it(mark, answered, score):
    files = {"report.html": report_of("r", right_answers("ridge", "r"))}
    for code in "xyz":
        saved = progress.Progress(code, right_answers(answered, code))
        files[f"{code}.json"] = saved.write().encode()
    assert {row["score"] for row in mark(files).values()} == {score}


def test_a_typed_name_stands_for_a_missing_code(mark):
    nameless = report_of("", right_answers("ridge", ""))
    files = {
        f"{number}.html": nameless.replace(b'"name": ""', b'"name": "%b"' % name)
        for number, name in enumerate([b"Kim", b"Lee", b"Lee"])
    }
    notes = [row["note"] for row in mark(files).values()]
    assert notes == ["", *["2 files are from this student."] * 2]


def test_damaged_files_and_repeated_codes_are_listed_and_stop_nothing(mark, capsys):
    good = report_of("a", {"guess": "2"}, PACKED)
    said = {
        "kim/report.html": (good, "2 files are from this student"),
        "lee/mine.zip": (zipped({"report.html": good}), None),
        "blank.html": (report_of("", {"guess": "2"}, PACKED), "no student number"),
        "cut.html": (good[:400], "damaged"),
        "empty.html": (b"", "empty"),
        "report.pdf": (b"%PDF-1.7", "PDF"),
        "newer.html": (good.replace(b'"version": 1', b'"version": 2', 1), "newer"),
        "bad link.html": (good.replace(PACKED[-20:].encode(), b""), "cut short"),
        "exercises.json": (PROGRESS_1, "something else"),
        "charts.html": (report_of("a", {}), "no answers"),
        "broken.zip": (b"PK\3\4", "cannot be unpacked"),
    }
    files = {name: content for name, (content, _) in said.items()}
    rows = mark({"site.zip": zipped(files | {"__MACOSX/._x": b"", ".DS_Store": b""})})
    assert len(rows) == len(said)
    assert rows["lee/mine.zip/report.html"]["score"] == "33.3"
    errors = capsys.readouterr().err
    for name, (_, words) in said.items():
        if words:
            assert words in rows[name]["note"]
            assert re.search(f"{name}: .*{words}", errors)


def test_no_damage_to_a_file_stops_the_marking(mark):
    rng, files = random.Random(14), {}
    data = re.search(rb'report">(.*?)</script>', REPORT_1)[1]

    def paths(node):
        members = node.items() if isinstance(node, dict) else enumerate(node)
        for key, value in members:
            yield node, key
            if isinstance(value, dict | list):
                yield from paths(value)

    for number in range(len(list(paths(json.loads(data))))):
        for kind, wrong in enumerate([None, 7, "\ud800=1", [], {}, {"a": []}]):
            fields = json.loads(data)
            node, key = list(paths(fields))[number]
            node[key] = wrong
            altered = json.dumps(fields).replace("<", "\\u003c").encode()
            files[f"{number}-{kind}.html"] = REPORT_1.replace(data, altered)
    whole = zipped({"a.html": REPORT_1})
    for number in range(200):
        at = rng.choice([rng.randrange(40), -rng.randrange(2, 80)])
        files[f"{number}.zip"] = whole[:at] + rng.randbytes(1) + whole[at + 1 :]
    rows = mark(files)
    assert all(row["score"] or row["note"] for row in rows.values())
    assert {name for name in files if name.endswith("html")} <= set(rows)


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_korean_names_in_a_zip_that_does_not_name_its_encoding(mark, encoding):
    name = "김민수_보고서.html"
    stand_in = "x" * len(name.encode(encoding))
    archive = zipped({stand_in: REPORT_1}).replace(stand_in.encode(), name.encode(encoding))
    assert list(mark({"site.zip": archive})) == [f"site.zip/{name}"]


def test_a_students_text_stays_text_in_the_report_and_the_sheet(mark):
    nasty = '=1+1"><script>alert(1)</script><img src=//x onerror=alert(1)>'
    chart = dict.fromkeys(("title", "link", "comment", "svg"), nasty)
    written = report_of("=cmd|<b>", {"why": nasty, "guess": nasty}, PACKED, charts=[chart])
    page = html.fromstring(written)
    assert [each.get("type") for each in page.iter("script")] == ["application/json"]
    assert [each.get("src")[:5] for each in page.iter("img")] == ["data:"]
    assert not page.xpath("//@onerror")
    assert hand_in.read(written).charts[0].comment == nasty
    [row] = mark({"a.html": written}).values()
    assert (row["code"], row["4. 설명하기"]) == ("'=cmd|<b>", f"'{nasty}")


def test_too_much_is_refused_before_it_is_unpacked(mark, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(pile, "LARGEST_FILE", 100)
    assert (
        "too large" in mark({"site.zip": zipped({"a.html": REPORT_1})})["site.zip/a.html"]["note"]
    )
    (tmp_path / "many.zip").write_bytes(zipped({f"{n}.html": b"" for n in range(2001)}))
    capsys.readouterr()
    for given, said in (("many.zip", "2,000 files"), ("missing", "No such file")):
        assert main(["mark", str(tmp_path / given), "-o", str(tmp_path / "marks.csv")]) == 2
        assert said in capsys.readouterr().err
        assert not (tmp_path / "marks.csv").exists()
