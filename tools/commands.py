"""What each command of build.py does, once its environment is set up."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools import dist, distribution
from tools.project import DIST, ROOT, run

BIOME = ("node", ROOT / "node_modules/@biomejs/biome/bin/biome")
IMPORT_LINTER = (Path(sys.executable).with_name("lint-imports"), "--no-logo")


def _build_parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"build.py {command}")
    parser.add_argument(
        "--wheels",
        metavar="FROM",
        nargs="?",
        const=distribution.ADDRESS,
        help="put SciPy, Matplotlib, pandas and scikit-learn beside the page, from Pyodide's "
        "distribution or from this copy of it: a folder or an address",
    )
    return parser


def build(*arguments: str) -> None:
    dist.build(_build_parser("build").parse_args(arguments).wheels)


def serve(*arguments: str) -> None:
    parser = _build_parser("serve")
    parser.add_argument("--port", type=int, help="by default 8000, or any free one")
    options = parser.parse_args(arguments)
    port = options.port
    dist.build(options.wheels)
    handler = partial(SimpleHTTPRequestHandler, directory=DIST)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", 8000 if port is None else port), handler)
    except OSError as error:
        if port is not None:
            sys.exit(f"Cannot serve on port {port}: {error.strerror}")
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Descent Lab is at http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()


def lint(*arguments: str) -> None:
    fix = "--fix" in arguments
    run(sys.executable, "-m", "ruff", "format", "--quiet" if fix else "--check")
    run(sys.executable, "-m", "ruff", "check", *["--fix"] * fix)
    run(*IMPORT_LINTER)
    run(*BIOME, "check", "--error-on-warnings", *["--write"] * fix)
    run("node", "node_modules/typescript/bin/tsc")
    run(sys.executable, "-m", "mypy")


def test(*arguments: str) -> None:
    """With arguments, only builds and passes them to pytest."""
    from tools.browser import find_chromium

    with ThreadPoolExecutor() as beside:  # the checks and the build each keep one core busy
        building = beside.submit(dist.build)
        if not arguments:
            lint()
        building.result()
    os.environ["DESCENT_LAB_CHROMIUM"] = find_chromium()
    # In the folders' order, so that the run ends on short unit files and neither process waits.
    everything = ("-q", "-n2", "--dist=loadfile", "--no-loadscope-reorder")
    run(sys.executable, "-m", "pytest", *(arguments or everything))


def webkit() -> None:
    test("-q", "tests/browser/test_other_browsers.py", "-m", "webkit")


def bench(*parts: str) -> None:
    dist.build()
    run(sys.executable, "-m", "tools.bench", *parts)


def docs() -> None:
    run(sys.executable, "-m", "tools.page_types")
    dist.build()
    run(sys.executable, "-m", "tools.docs")


if __name__ == "__main__":
    command = globals()[sys.argv[1]]
    try:
        command(*sys.argv[2:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
