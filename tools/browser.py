"""Chromium for the tests, the benchmark and the screenshots."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tools.project import DIST, run

PAGE = (DIST / "index.html").as_uri()
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# The address bar's pop-ups cost two seconds of CPU in each new profile, even with no window. This
# replaces Playwright's list, so it repeats what keeps the browser quiet and off the network.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "ThirdPartyStoragePartitioning,Translate"
)


def find_chromium() -> str:
    """DESCENT_LAB_CHROMIUM, or one on PATH, or else one that Playwright fetches."""
    found = os.environ.get("DESCENT_LAB_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )
    if found:
        return found
    with sync_playwright() as playwright:
        fetched = playwright.chromium.executable_path
    if not Path(fetched).exists():
        run(sys.executable, "-m", "playwright", "install", "chromium")
    return fetched


@contextmanager
def chromium(*more_flags: str) -> Iterator[Browser]:
    path = find_chromium()
    with sync_playwright() as playwright:
        flags = ["--disable-quic", f"--disable-features={_UNWANTED}", *more_flags]
        yield playwright.chromium.launch(executable_path=path, args=flags)


def settle(page: Page, seconds: float = 120) -> None:
    """Wait until everything shown matches the settings."""
    page.wait_for_selector(
        "html[data-state=ready], html[data-state=error]", state="attached", timeout=seconds * 1000
    )
    if page.get_attribute("html", "data-state") == "error":
        raise RuntimeError(page.inner_text("[role=alert]"))


def visit(page: Page, fragment: str) -> None:
    """Open a link: in the running page if there is one, which saves starting Python again."""
    if page.url == "about:blank":
        page.goto(f"{PAGE}#{fragment}")
    else:
        # Setting the hash fires `popstate` at once or in the next task.
        page.evaluate(
            "link => { location.hash = link; return new Promise(done => setTimeout(done)) }",
            fragment,
        )
    settle(page)


WATCH_HEAP = """{
  const spy = `{ const real = WebAssembly.instantiate;
    WebAssembly.instantiate = async (source, imports) => {
      const made = await real(source, imports);
      self.heap ??= made.instance?.exports.memory ?? imports?.env.memory;
      return made;
    } }`;
  globalThis.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [spy, ...parts] : parts, options);
    }
  };
}"""
"""An init script that lets `wasm_megabytes` see into the worker."""


def wasm_megabytes(page: Page) -> float:
    return page.workers[0].evaluate("heap.buffer.byteLength") / 1e6
