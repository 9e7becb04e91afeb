"""The rules of the layout hold, and the checks of `build.py lint` notice when one is broken."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from tools.commands import BIOME, IMPORT_LINTER
from tools.project import PACKAGE, ROOT, WEB

# A folder of web/ may import those in later rows. main.tsx puts them together.
WEB_LAYERS = ["addons shell", "guide", "charts", "controls", "ui", "state", "runtime"]
WRONG_IMPORTS = {
    "maths.spectral": "app.cache",
    "data.dataset": "labs.shared.records",
    "fast.sweep": "data.units",
    "console.run": "export.script",
    "labs.fit.model": "app.cache",
    "labs.valley.model": "app.figure",
    "labs.batch.model": "app.text",
    "labs.risk.model": "app.task",
}


def complaints(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 1
    return done.stdout + done.stderr


def test_import_linter_names_each_wrong_import(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "ddcore", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for importer, imported in WRONG_IMPORTS.items():
        path = tmp_path / "ddcore" / f"{importer.replace('.', '/')}.py"
        path.write_text(f"import ddcore.{imported}\n", "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    said = " ".join(complaints(*IMPORT_LINTER, cwd=tmp_path, env=environment).split())
    for importer, imported in WRONG_IMPORTS.items():
        assert f"ddcore.{importer} -> ddcore.{imported}" in said


@pytest.mark.parametrize(
    ("module", "name", "instead"),
    [
        ("functools", "cache", "cached"),
        ("functools", "lru_cache", "cached"),
        ("csv", "writer", "write_csv"),
        ("csv", "DictWriter", "write_csv"),
        ("numpy", "savetxt", "write_csv"),
    ],
)
def test_ruff_allows_one_cache_and_one_csv_writer(module, name, instead):
    ruff = (sys.executable, "-m", "ruff", "check", "--stdin-filename=py/ddcore/export/new.py")
    said = complaints(*ruff, cwd=ROOT, input=f"import {module}\n\nuse = {module}.{name}\n")
    assert re.search(rf"is banned: Use \S+\.{instead},", said)


def test_biome_refuses_a_cycle_even_of_types(tmp_path):
    shutil.copy(ROOT / "biome.json", tmp_path)
    (tmp_path / "a.ts").write_text('import type { B } from "./b";\nexport type A = B[];\n')
    (tmp_path / "b.ts").write_text('import type { A } from "./a";\nexport type B = { a: A };\n')
    assert "noImportCycles" in complaints(*BIOME, "lint", "--vcs-enabled=false", cwd=tmp_path)


def test_the_folders_of_the_page_import_one_way():
    depth = {folder: row for row, folders in enumerate(WEB_LAYERS) for folder in folders.split()}
    imports = [
        (path.relative_to(WEB), (path.parent / target).resolve().relative_to(WEB))
        for path in WEB.glob("*/**/*.ts*")
        for target in re.findall(r'(?:from |import |import\()"(\.[^"]+)"', path.read_text("utf-8"))
    ]
    crossing = [(a, b) for a, b in imports if a.parts[0] != b.parts[0]]
    assert crossing
    assert [(a, b) for a, b in crossing if depth[a.parts[0]] >= depth[b.parts[0]]] == []


def test_no_new_class_takes_the_name_of_another():
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = Counter(name for each in sources for name in re.findall(r"(?m)^class (\w+)", each))
    shared = {name for name, count in names.items() if count > 1}
    assert not shared


def test_a_command_does_not_import_what_only_the_others_need():
    code = """
import sys; sys.modules.update(markdown_it=None, matplotlib=None)
from ddcore.cli import main
sys.exit(main(["run", "receipts"]))"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py")
    assert b'"price_error"' in printed
