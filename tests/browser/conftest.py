from contextlib import ExitStack, contextmanager

import pytest

from support.hosts import Host
from tools.browser import chromium
from tools.project import DIST

PROJECTOR = {"viewport": {"width": 1280, "height": 800}, "locale": "en-GB"}


@pytest.fixture(scope="session")
def browser():
    # Inlining while it optimises Pyodide costs Chromium over a second of CPU in each new page.
    with chromium("--js-flags=--no-wasm-inlining") as launched:
        yield launched


@contextmanager
def watched_page(browser, **options):
    """A blank page in a profile of its own. An uncaught exception in it fails the test."""
    errors = []
    with browser.new_context(**PROJECTOR | {"reduced_motion": "reduce"} | options) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
    assert not errors


@pytest.fixture(scope="module")
def page(browser):
    """One page for a whole file, so that Python starts once: move it with `visit`."""
    with watched_page(browser) as opened:
        yield opened


@pytest.fixture
def new_page(browser):
    """Opens a fresh page, with any of Playwright's context options."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, **options))


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(files, headers=None):
            started = Host(files, headers)
            stack.callback(started.close)
            return started

        yield start


@pytest.fixture(scope="session")
def html():
    return (DIST / "index.html").read_text("utf-8")
