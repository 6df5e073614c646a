"""The site against its four targets: the whole build, recording, a first load and a slider's step.

    uv run --extra teach --group browser python -m benchmarks.site
    uv run --extra teach --group browser --with panel python -m benchmarks.site recording

The first writes _site/ afresh and reads it; name `build`, `loading` or `sliders` to run one part.
Keep the two apart, since JupyterLab does not find its extensions under `--with`. The yardsticks
are Panel's `save(embed=True)`, and `interact`.
"""

import gzip
import mimetypes
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import Any

from ipywidgets import IntSlider
from playwright.sync_api import Browser, sync_playwright

from betalib import Beta, plot_update
from betateach.recording.controls import Positions
from betateach.recording.tiles import PictureGrid
from betateach.site import write_site
from lessonkit.pictures import canvas
from tests.browsing import CHROMIUM_OPTIONS, Lab, course, offline_page

from .sliders import USUAL, sweep, timed
from .timing import figure, heading, row

SITE = Path("_site")
SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 9e4,
}
STEP = """async (slider, value) => {
    const figure = slider.closest("figure"), began = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    while (figure.hasAttribute("aria-busy")) await new Promise((go) => setTimeout(go));
    figure.querySelector(".now").getBoundingClientRect();  // laid out, as a loaded image is
    return performance.now() - began;
}"""
FIRST_USE = f"""addEventListener("DOMContentLoaded", () => setTimeout(async () => {{
    const slider = [...document.querySelectorAll("[type=range]")].find((each) => each.offsetParent)
        ?? document.querySelector("[type=range]");
    slider.closest("figure").scrollIntoView();
    await ({STEP})(slider, +slider.value + (slider.value == slider.max ? -1 : 1));
    window.usableAt = performance.now();
}}))"""
# Steps through up to 25 new positions at a held key's pace. Then drags from end to end and back, a
# new position on each frame, and compares the pictures shown with the frames of an idle page.
SWEEP = f"""async (slider) => {{
    const frame = () => new Promise(requestAnimationFrame);
    const waits = [], [start, last] = [slider.value, +slider.max];
    slider.scrollIntoView({{block: "center"}});
    slider.focus();
    for (let value = 0; value <= last; value += Math.ceil(last / 24)) {{
        await new Promise((go) => setTimeout(go, 33));
        waits.push(await ({STEP})(slider, value));
    }}
    let [shown, began] = [0, await frame()];
    for (let i = 0; i < 10; i++) await frame();
    const idle = (await frame() - began) / 11;
    began = await frame();
    for (let i = 0; i < 30; i++) {{
        slider.value = Math.round(last * Math.abs(1 - i / 15));
        slider.dispatchEvent(new Event("input", {{bubbles: true}}));
        await frame();
        shown += !slider.closest("figure").hasAttribute("aria-busy");
    }}
    const kept = shown * idle / (performance.now() - began);
    await ({STEP})(slider, start);
    return [waits, kept];
}}"""


def build() -> None:
    heading("the whole site", "minutes", "MB")
    for name, afresh in ("built afresh", True), ("built again, unchanged", False):
        began = perf_counter()
        write_site(SITE, afresh=afresh, report=lambda line: print(line, file=sys.stderr))
        size = sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file())
        row(name, figure((perf_counter() - began) / 60), figure(size / 1e6))


def three_curves(ax: Any, successes: int, failures: int) -> str:
    plot_update(ax, Beta(8, 4), successes, failures, top=10)
    return f"{successes} successes and {failures} failures."


def record_ours(side: int, folder: Path) -> int:
    positions = Positions({name: IntSlider(max=side - 1) for name in ("successes", "failures")})
    PictureGrid(
        positions.axes, lambda ax, at: three_curves(ax, **positions.values(at)), "r-"
    ).record(folder)
    return sum(len(gzip.compress(tile.read_bytes())) for tile in folder.iterdir())


def record_panel(side: int, folder: Path, kind: str) -> int:
    import panel

    def picture(successes: int, failures: int) -> Any:
        ax = canvas.blank_axes()
        three_curves(ax, successes, failures)
        return panel.pane.Matplotlib(ax.figure, format=kind)

    sliders = [panel.widgets.IntSlider(start=0, end=side - 1) for _ in range(2)]
    page = panel.Column(*sliders, panel.bind(picture, *sliders))
    page.save(folder / "page.html", embed=True, max_opts=side, max_states=side**2, progress=False)
    return len(gzip.compress((folder / "page.html").read_bytes()))


def cost(recorder: Any, *options: str, side: int = 16) -> tuple[float, float]:
    """Seconds and gzipped bytes for each position, leaving out what does not grow with them."""
    runs = []
    for count in 2, 2, side:  # the first warms up
        with TemporaryDirectory() as folder:
            began = perf_counter()
            size = recorder(count, Path(folder), *options)
            runs.append((perf_counter() - began, size))
    _, (few_seconds, few_bytes), (seconds, size) = runs
    return (seconds - few_seconds) / (side**2 - 4), (size - few_bytes) / (side**2 - 4)


def recording() -> None:
    heading("recording three curves", "ms a position", "KB a position", "ours is faster", "smaller")
    ours = cost(record_ours)
    costs = {f"Panel, {kind}": cost(record_panel, kind) for kind in ("svg", "png")}
    for name, (seconds, size) in {"betalib site": ours, **costs}.items():
        row(name, *map(figure, [seconds * 1000, size / 1000, seconds / ours[0], size / ours[1]]))


class Gzipping(SimpleHTTPRequestHandler):
    """Compresses and keeps connections open, as a static host does."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self) -> None:
        content = gzip.compress((SITE / self.path.lstrip("/")).read_bytes(), 6)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "font/woff2")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def lessons_in_chromium() -> Iterator[tuple[Browser, dict[str, str]]]:
    """A browser, and the address of each lesson's page."""
    with sync_playwright() as driver, ThreadingHTTPServer(("127.0.0.1", 0), Gzipping) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        home, pages = f"http://127.0.0.1:{server.server_port}", sorted(SITE.glob("[0-9]*.html"))
        chromium = shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)
        yield browser, {page.name[:2]: f"{home}/{page.name}" for page in pages}
        server.shutdown()


def loading() -> None:
    heading("lesson, with nothing cached", "first load, KB gzipped", "seconds to a working slider")
    weigh = """() => ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .reduce((sum, each) => sum + each.transferSize, 0)"""
    with lessons_in_chromium() as (browser, addresses):
        for lesson, address in addresses.items():
            with browser.new_page(viewport={"width": 390, "height": 800}) as page:
                page.goto(address, wait_until="networkidle")
                size = page.evaluate(weigh)
            with browser.new_page(viewport={"width": 390, "height": 800}) as page:
                network = page.context.new_cdp_session(page)
                network.send("Network.enable")
                network.send("Network.emulateNetworkConditions", SLOW_LINK)
                page.add_init_script(FIRST_USE)
                page.goto(address)
                while not (usable := page.evaluate("window.usableAt")):
                    page.wait_for_timeout(100)
                row(lesson, figure(size / 1000), figure(usable / 1000))


def sliders() -> None:
    with lessons_in_chromium() as (browser, addresses), TemporaryDirectory() as folder:
        with course(Path(folder)) as server, offline_page(browser, 1280, 1000) as notebook:
            [(_, usual)] = sweep(Lab(notebook, server).open_cells(USUAL).run_all(), [USUAL])

        def report(name: str, waits: list[float], kept: list[float]) -> None:
            step, slow = median(waits), quantiles(waits, n=100, method="inclusive")[-1]
            faster = median(timed(usual)) / step
            row(name, *map(figure, [step, slow, faster, median(kept), min(kept)]))

        columns = ["median step, ms", "99th percentile", "times faster than interact"]
        heading("lesson", *columns, "share of frames drawn in a drag", "its worst slider")
        every_wait, every_share = [], []
        for lesson, address in addresses.items():
            with browser.new_page(viewport={"width": 1280, "height": 1000}) as page:
                page.goto(address)
                page.locator(".skip").evaluate_all("all => all.forEach((each) => each.click())")
                swept = [each.evaluate(SWEEP) for each in page.locator("[type=range]").all()]
            waits, kept = [wait for each, _ in swept for wait in each], [each for _, each in swept]
            report(lesson, waits, kept)
            every_wait += waits
            every_share += kept
        report("**all**", every_wait, every_share)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (build, recording, loading, sliders)}
    for name in sys.argv[1:] or ["build", "loading", "sliders"]:
        parts[name]()
