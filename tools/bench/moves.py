"""Every slider and handle over its whole range: how soon the charts follow, and the memory used."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from ddcore import link
from tools.bench.driver import drags, opened, running, slide, sliders
from tools.bench.row import Row
from tools.bench.stock import plain_sweep, started
from tools.browser import WATCH_HEAP, settle, visit, wasm_megabytes
from tools.screens import screens

FRAME = 30  # a thirtieth of a plain sweep stands for one frame
MOVES = 60
ROUNDS = (4, 14, 16)  # moves a slider, so that each round stops at other values
_LONG_TASKS = """globalThis.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" })"""

Times = dict[str, dict[str, list[float]]]  # by lab, and then by slider or handle


def _slowest(times: list[float]) -> float:
    """The 95th percentile."""
    return quantiles(times, n=20, method="inclusive")[-1]


def _main_sliders(page: Page, stock: Page) -> Iterator[Row]:
    """Each is dragged for the first time, to its end and back."""
    for lab, name, until in (
        ("fit", "p", "ready"),
        ("fit", "ridge", "ready"),
        ("fit", "steps", "ready"),
        ("sharpness", "alpha", "answer"),
        ("sharpness", "alpha", "ready"),
    ):
        visit(page, f"lab={lab}")
        baseline = plain_sweep(stock)
        times = slide(page, name, MOVES, until) + slide(page, name, MOVES, until, back=True)
        label = f"`{name}` in {lab}" + ", until ready" * (until == "ready")
        yield Row(f"{label}: median", median(times), *baseline, FRAME)
        if name == "p":
            yield Row(f"{label}: 95th percentile", _slowest(times), *baseline, FRAME)


def _every_move(page: Page, count: int, times: Times) -> None:
    for screen in screens(quick=False):
        lab = link.read(screen).lab
        visit(page, screen)
        for name, took in drags(page, count):
            times[lab.name][name] += took
        for name in sliders(page):
            # Once it has been seen trained, a lab's other sliders are moved while it trains.
            opened(page, screen, "answer" if lab.quick else "ready")
            times[lab.name][name] += slide(page, name, count)


def _page_megabytes(page: Page) -> float:
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    return session.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def _every_lab(page: Page, stock: Page) -> Iterator[Row]:
    times: Times = defaultdict(lambda: defaultdict(list))
    sizes, sweeps = [], [plain_sweep(stock)[1]]
    for count in ROUNDS:
        _every_move(page, count, times)
        made = sum(len(each) for lab in times.values() for each in lab.values())
        sizes.append((made, wasm_megabytes(page), _page_megabytes(page)))
        sweeps.append(plain_sweep(stock)[1])
    baseline = "plain sweep", median(sweeps)

    # A new n is a new model, whose cost grows as n³, so it would hide every other slider.
    new_models = {lab: own.pop("n") for lab, own in times.items() if "n" in own}
    for lab, own in times.items():
        took, name = max((_slowest(each), name) for name, each in own.items() if len(each) > 1)
        yield Row(f"{lab}: slowest control (`{name}`), 95th percentile", took, *baseline, FRAME)
    took, lab = max((_slowest(each), lab) for lab, each in new_models.items())
    yield Row(f"`n` up to 200: slowest lab ({lab}), 95th percentile", took, *baseline, FRAME)

    *earlier, (made, heap, in_page) = sizes
    after = f"after {made:,} moves"
    for few, heap_then, _ in earlier:
        yield Row(f"WebAssembly heap {after}", heap, f"after {few:,}", heap_then, 1 / 1.1, "MB")
    yield Row(f"WebAssembly heap {after}", heap, "limit", 200, 1, "MB")
    few, _, page_then = earlier[0]
    yield Row(f"The page's own heap {after}", in_page, f"after {few:,}", page_then, None, "MB")
    visit(page, "lab=fit")
    page.wait_for_timeout(2000)
    yield Row("Interpreters left when idle", len(page.workers), "needed", 1, 1, "")


def _slowed(page: Page, stock: Page) -> Iterator[Row]:
    baseline = plain_sweep(stock)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(f"() => {{ {_LONG_TASKS} }}")
    names = "ridge", "steps", "p", "n"
    times = [time for name in names for time in slide(page, name, MOVES // 2)]
    settle(page)
    yield Row("Page slowed 4 times: fit, median", median(times), *baseline)
    longest = max(page.evaluate("longest"), 50)
    yield Row("Page slowed 4 times: longest block of input, at most", longest, *baseline)


def measure(browser: Browser) -> Iterator[Row]:
    with started(browser) as stock, running(browser, WATCH_HEAP) as page:
        for part in (_main_sliders, _every_lab, _slowed):
            yield from part(page, stock)
