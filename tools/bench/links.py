"""From opening a link in a running page until it answers, and until it is ready."""

import random
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, Page

from ddcore import link
from ddcore.app.settings import Choice
from ddcore.guides import shelf
from ddcore.labs.shared.fitting import FEATURES
from tools.bench.driver import opened, running
from tools.bench.row import Row
from tools.bench.stock import plain_sweep, started
from tools.browser import WATCH_HEAP, wasm_megabytes
from tools.course import built
from tools.screens import screens

SEED = 2027
DRAWS = 3  # links for each tab
GUIDE_STEPS = 12
NAMED = ("n=200", "n=200&width=0.07", "n=200&steps=1e4", "n=200&p=2000&width=0.07")
HEAVIEST = "lab=risk&risk_view=seeds&n=200"  # in memory


def random_link(screen: str, rng: random.Random) -> str:
    """Every slider at any of its stops, and any choice and seed."""
    pairs = link.split(screen)
    for setting in link.read(screen).lab.settings:
        control = setting.control()
        allowed = setting.options if isinstance(setting, Choice) else control.get("stops")
        if control["kind"] == "seed":
            allowed = [str(rng.randrange(1000))]
        if allowed:
            pairs.setdefault(setting.name, rng.choice(allowed))
    return link.join(pairs)


def _named(page: Page, stock: Page) -> Iterator[Row]:
    baseline = plain_sweep(stock)
    for seed, name in enumerate(NAMED, 2):  # a seed for each, so that they share no work
        _, ready = opened(page, f"lab=fit&{name}&feature_seed={seed}", "ready")
        yield Row(f"`{name}`, ready", ready, *baseline, 1 / 10)
    for lab, target in (("batch", 1 / 10), ("stability", None)):
        _, ready = opened(page, f"lab={lab}", "ready")
        yield Row(f"{lab}, trained and ready", ready, *plain_sweep(stock), target)
    # On some splits SAM takes thousands of steps, and not hundreds.
    took = [opened(page, f"lab=batch&split_seed={seed}", "ready")[1] for seed in (1, 2, 3)]
    yield Row("batch, three other splits: median", median(took), *plain_sweep(stock))
    yield Row("batch, three other splits: slowest", max(took), *plain_sweep(stock))


def _drawn(page: Page, stock: Page) -> Iterator[Row]:
    """A link to another lab may ask for minutes of training, so only its answer is timed."""
    rng = random.Random(SEED)
    linear: list[tuple[float, float, str]] = []
    others: list[tuple[float, float, str]] = []
    for screen in screens(quick=False):
        is_linear = FEATURES in link.read(screen).lab.settings
        for _ in range(DRAWS):
            times = opened(page, random_link(screen, rng), "ready" if is_linear else "answer")
            (linear if is_linear else others).append((*times, screen))
    baseline = plain_sweep(stock)
    for links, kind in ((linear, "linear"), (others, "other")):
        took, _, screen = max(links)
        label = f"{len(links)} random links of the {kind} labs"
        yield Row(f"{label}: slowest answer (`{screen}`)", took, *baseline, 1)
    label, ready = f"{len(linear)} random links of the linear labs", [e[1:] for e in linear]
    yield Row(f"{label}, ready: median", median(took for took, _ in ready), *baseline, 1 / 10)
    took, screen = max(ready)
    yield Row(f"{label}, ready: slowest (`{screen}`)", took, *baseline, 1 / 10)
    yield Row("WebAssembly heap after these links", wasm_megabytes(page), "limit", 200, 1, "MB")
    opened(page, HEAVIEST, "whole")
    yield Row(f"WebAssembly heap after `{HEAVIEST}`", wasm_megabytes(page), "limit", 200, 1, "MB")


def _guide_steps(page: Page, stock: Page) -> Iterator[Row]:
    counts = {name: len(built(name, "en").steps) for name in shelf.NAMES}
    steps = [f"guide={name}&step={k + 1}" for name in counts for k in range(counts[name])]
    drawn = random.Random(SEED).sample(steps, GUIDE_STEPS)
    times, baseline = [opened(page, step, "ready")[1] for step in drawn], plain_sweep(stock)
    yield Row(f"{GUIDE_STEPS} random steps of guides, ready: median", median(times), *baseline)


def measure(browser: Browser) -> Iterator[Row]:
    with started(browser) as stock, running(browser, WATCH_HEAP) as page:
        for part in (_named, _drawn, _guide_steps):
            yield from part(page, stock)
