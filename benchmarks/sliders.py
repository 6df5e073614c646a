"""Every slider, from key press to loaded picture, in the real JupyterLab in Chromium.

    uv run python -m benchmarks.sliders [LESSON_NUMBER ...]

Each is timed where it starts, at both of its ends, and while a key is held down. The yardsticks
are `interact` with pyplot, and the floor: a picture that takes no work to make.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from playwright.sync_api import Locator, sync_playwright

from betalib.course import lessons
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

_ = interact(redraw, s=IntSlider(12, max=40))
"""
FLOOR = """
from ipywidgets import HTML, IntSlider, VBox, dlink

def picture(s):
    svg = f"<svg xmlns='http://www.w3.org/2000/svg'><text y='30'>{s}</text></svg>"
    return f'<img width="720" height="310" src="data:image/svg+xml,{svg}">'

slider, screen = IntSlider(12, max=40), HTML()
dlink((slider, "value"), (screen, "value"), picture)
VBox([slider, screen])
"""
# Presses each key in turn and times the next picture; or, if `held`, counts pictures a second.
PRESS = """async (handle, [keys, held]) => {
    const outputs = handle.closest('.jp-OutputArea'), loads = [], waits = [];
    const pause = ms => new Promise(resume => setTimeout(resume, ms));
    const note = () => loads.push(performance.now());
    outputs.addEventListener('load', note, true);
    const began = performance.now();
    for (const key of keys) {
        const seen = loads.length, pressed = performance.now();
        handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
        await pause(held ? 1000 / 60 : 80);
        for (let i = 0; !held && i < 8 && loads.length == seen; i++) await pause(40);
        if (loads.length > seen) waits.push(loads[seen] - pressed);
    }
    if (held) await pause(400);
    outputs.removeEventListener('load', note, true);
    return held ? [1000 * loads.length / (loads.at(-1) - began)] : waits;
}"""
RIGHT, LEFT = ["ArrowRight"], ["ArrowLeft"]


class Timing(NamedTuple):
    name: str
    start: float  # milliseconds
    ends: float  # milliseconds, at the slower end
    held: float  # pictures a second


def time_slider(name: str, slider: Locator) -> Timing:
    handle = slider.locator(".noUi-handle")
    first = slider.locator(".widget-readout").inner_text()
    start = handle.evaluate(PRESS, [(RIGHT + LEFT * 2 + RIGHT) * 3, False])
    [held] = handle.evaluate(PRESS, [(RIGHT * 10 + LEFT * 20 + RIGHT * 10) * 2, True])
    ends = [
        handle.evaluate(PRESS, [keys, False])
        for keys in (["Home", *(RIGHT + LEFT) * 2], ["End", *(LEFT + RIGHT) * 2])
    ]
    type_into(slider.locator(".widget-readout"), first)
    # At an end with no answer there is a sentence, and no picture to time.
    return Timing(name, median(start), max(median(end) for end in ends if end), held)


def time_cells(lab: Lab, label: str, cells: list[str]) -> Iterator[Timing]:
    lab.run_all()
    for source in cells:
        sliders = lab.cell(source).locator(".widget-slider")
        lab.page.wait_for_timeout(500)
        for slider in sliders.all():
            yield time_slider(f"{label}: {slider.locator('label').inner_text()}", slider)
    lab.shut_down()


def main() -> None:
    chosen = [path for path in lessons() if not sys.argv[1:] or str(int(path.name[:2])) in sys.argv]
    with (
        TemporaryDirectory() as folder,
        course(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS
        )
        lab = Lab(offline_page(browser, 1280, 1000), server)
        [usual] = time_cells(lab.open_cells(USUAL), "", [USUAL])
        [floor] = time_cells(lab.open_cells(FLOOR), "", [FLOOR])
        heading("times faster than interact", "at its start", "at its ends", "key held down")
        timings = []
        for lesson in chosen:
            sources = [cell.source for cell in nbformat.read(lesson, 4).cells]
            live = [
                code for code in sources if code.startswith(("explore(", "predict(", "workbench("))
            ]
            for timing in time_cells(lab.open(lesson.name), lesson.name[:2], live):
                timings.append(timing)
                report(timing, usual)
    _, starts, ends, held = zip(*timings, strict=True)
    report(
        Timing(f"**median of {len(timings)}**", median(starts), median(ends), median(held)), usual
    )
    report(Timing("**slowest**", max(starts), max(ends), min(held)), usual)
    report(floor._replace(name="**the floor**"), usual)


def report(timing: Timing, usual: Timing) -> None:
    ratios = usual.start / timing.start, usual.ends / timing.ends, timing.held / usual.held
    row(timing.name, *map(figure, ratios))


if __name__ == "__main__":
    main()
