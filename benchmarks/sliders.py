"""Every slider, from key press to loaded picture, in the real JupyterLab in Chromium.

    uv run --group browser python -m benchmarks.sliders [LESSON_NUMBER ...]

Each is swept from one end to the other, so first visits to an axis range and pauses to collect
garbage all count. The yardsticks are `interact` with pyplot, and the floor: a bare Image widget.
Both are put into the middle of each lesson, since a long page slows every widget on it.
"""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
from playwright.sync_api import sync_playwright

from lessonkit.course import lessons
from tests.browsing import CHROMIUM_OPTIONS, Lab, course, offline_page, type_into

from .timing import figure, heading, row

USUAL = """
import numpy as np
from ipywidgets import IntSlider, interact
from matplotlib import pyplot
from scipy import stats

def redraw(s):
    theta, curves = np.linspace(0, 1, 300), [(8, 4), (s + 1, 41 - s), (s + 8, 44 - s)]
    pyplot.figure(figsize=(7, 3))
    for shapes, label in zip(curves, ["prior", "scaled likelihood", "posterior"]):
        pyplot.plot(theta, stats.beta.pdf(theta, *shapes), label=label)
    band = np.linspace(*stats.beta.interval(0.95, *curves[2]))
    pyplot.fill_between(band, stats.beta.pdf(band, *curves[2]), alpha=0.2)
    pyplot.gca().set(xlabel="θ", ylabel="density")
    pyplot.legend()
    pyplot.show()

_ = interact(redraw, s=IntSlider(12, max=40, description="interact"))
"""
FLOOR = """
from ipywidgets import Image, IntSlider, VBox, dlink

def picture(s):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="310">'
        f'<text y="30">{s}</text></svg>'
    ).encode()

slider, image = IntSlider(12, max=150, description="floor"), Image(format="svg+xml")
dlink((slider, "value"), (image, "value"), picture)
VBox([slider, image])
"""
# Goes to the left end, and then steps right until the handle stops. Returns each step's wait, in
# milliseconds. A step ends with a picture, or with the sentence that stands in for one.
SWEEP = """async handle => {
    const outputs = handle.closest('.jp-OutputArea'), waits = [];
    const pause = ms => new Promise(resume => setTimeout(resume, ms));
    const place = () => handle.parentElement.style.transform;
    let shown = () => {};
    const note = () => shown(true);
    const sentences = new MutationObserver(changes => {
        if (changes.some(c => [...c.addedNodes].some(node => node.role == 'status'))) note();
    });
    outputs.addEventListener('load', note, true);
    sentences.observe(outputs, {subtree: true, childList: true});
    for (let key = 'Home'; ; key = 'ArrowRight') {
        const next = new Promise(done => { shown = done; setTimeout(done, 2000, false); });
        const before = place(), pressed = performance.now();
        handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
        if (place() != before) waits.push(await next ? performance.now() - pressed : null);
        else if (key != 'Home') break;
        await pause(5);
    }
    outputs.removeEventListener('load', note, true);
    sentences.disconnect();
    return waits;
}"""
LIVE = re.compile(r"^(explore|predict|workbench)\(", re.MULTILINE)

Waits = list[float | None]  # None where nothing changed within two seconds


def sweep(lab: Lab, cells: list[str]) -> Iterator[tuple[str, Waits]]:
    """Each slider's label and waits. Predictions are then skipped, to unveil what follows."""
    for source in cells:
        outputs = lab.cell(source)
        outputs.locator("img").first.wait_for()
        lab.page.wait_for_timeout(200)
        for slider in outputs.locator(".widget-slider:visible").all():
            readout = slider.locator(".widget-readout")
            start = readout.inner_text()
            waits = slider.locator(".noUi-handle").last.evaluate(SWEEP)
            type_into(readout, start)
            lab.page.wait_for_timeout(150)
            yield slider.locator("label").inner_text(), waits
        for skip in outputs.locator(".betalib-skip:visible").all():
            skip.click()
    lab.shut_down()


def timed(waits: Waits) -> list[float]:
    return [wait for wait in waits if wait is not None]


def sweep_lesson(lab: Lab, lesson: Path) -> tuple[list[tuple[str, Waits]], Waits, Waits]:
    """The waits of each of its sliders, then of the floor and of `interact` on the same page."""
    cells = nbformat.read(lesson, 4).cells
    live = [cell.source for cell in cells if cell.cell_type == "code" and LIVE.search(cell.source)]
    lab.open(lesson.name).command("notebook:expand-all-headings")
    middle = len(live) // 2
    for source in USUAL, FLOOR:
        cell = json.dumps({"cell_type": "code", "source": source})
        lab.ask(f"void panel.model.sharedModel.insertCell({lab.index(live[middle])}, {cell})")
        lab.run(source)
    lab.wait_until_saved()
    sliders = list(sweep(lab, [*live[:middle], FLOOR, USUAL, *live[middle:]]))
    own = [(label, waits) for label, waits in sliders if label not in ("floor", "interact")]
    return own, dict(sliders)["floor"], dict(sliders)["interact"]


def report(name: str, waits: Waits, floor: Waits, usual: Waits) -> None:
    median, worst = np.percentile(timed(waits) or [np.nan], [50, 99])
    floor_median, floor_worst = np.percentile(timed(floor), [50, 99])
    ratios = median / floor_median, worst / floor_worst, np.median(timed(usual)) / median
    row(name, len(waits), waits.count(None), *map(figure, [*ratios, floor_median]))


def main() -> None:
    chosen = [path for path in lessons() if not sys.argv[1:] or str(int(path.name[:2])) in sys.argv]
    ratios = "median / floor's", "99th percentile / floor's", "interact / median"
    heading("slider", "steps", "no change", *ratios, "floor, ms")
    every: Waits = []
    floors: Waits = []
    usuals: Waits = []
    with (
        TemporaryDirectory() as folder,
        course(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS
        )
        lab = Lab(offline_page(browser, 1280, 1000), server)
        for lesson in chosen:
            sliders, floor, usual = sweep_lesson(lab, lesson)
            for label, waits in sliders:
                report(f"{lesson.name[:2]}: {label}", waits, floor, usual)
                every += waits
            floors += floor
            usuals += usual
    report("**every step**", every, floors, usuals)


if __name__ == "__main__":
    main()
