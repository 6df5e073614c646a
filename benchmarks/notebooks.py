"""Run All, kernel memory, starting up and handouts, each beside a bare equivalent.

uv run --extra teach python -m benchmarks.notebooks
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from jupyter_client.manager import start_new_kernel

from lessonkit.course import lessons
from tests.browsing import BETALIB, free_port, serving

from .timing import figure, heading, row, seconds

ONE_PLOT = """
import matplotlib.pyplot as plt, numpy as np
from scipy import stats
x = np.linspace(0, 1, 200)
plt.plot(x, stats.beta.pdf(x, 2, 5))
plt.show()
"""
MOVES = """
import numpy as np
from ipywidgets import FloatSlider, IntSlider
from ipywidgets.widgets.widget import _instances
sliders = [w for w in _instances.values() if type(w) in (IntSlider, FloatSlider)]
pick = np.random.default_rng(1)
for move in range(5000):
    slider = sliders[move % len(sliders)]
    slider.value = pick.uniform(slider.min, slider.max)
"""


@contextmanager
def kernel() -> Iterator[tuple[Callable[[str], None], Callable[[], float]]]:
    """A new kernel: a way to run a cell as JupyterLab would, and its memory in MiB."""
    manager, client = start_new_kernel(
        stderr=subprocess.DEVNULL, env=os.environ | {"BETALIB_PROGRESS": "off"}
    )

    def run(source: str) -> None:
        client.session.metadata["cellId"] = str(hash(source))
        reply = client.execute_interactive(source, output_hook=lambda _: None)
        assert reply["content"]["status"] == "ok", reply["content"]

    try:
        yield run, lambda: psutil.Process(manager.provisioner.pid).memory_info().rss / 2**20  # type: ignore[union-attr]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def code_of(lesson: Path) -> list[str]:
    return [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]


def run_all(cells: list[str]) -> tuple[float, float]:
    """Seconds from the first cell to the last in a kernel that has started, and then its memory."""
    with kernel() as (run, memory):
        start = time.perf_counter()
        for cell in cells:
            run(cell)
        return time.perf_counter() - start, memory()


def growth(cells: list[str], then: list[str]) -> float:
    with kernel() as (run, memory):
        for cell in cells:
            run(cell)
        before = memory()
        for cell in then:
            run(cell)
        return memory() - before


def start_up(command: list[str]) -> None:
    port = free_port()
    options = ["--no-browser", "--allow-root", f"--port={port}"]
    with TemporaryDirectory() as folder, serving(command + options, port, Path(folder)) as server:
        server.kill()


def export(*command: str) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([*command, folder], check=True, capture_output=True)


def main() -> None:
    bare = min(run_all([ONE_PLOT])[0] for _ in range(3))
    heading("lesson", "Run All / one plot", "MiB", "after 5,000 moves", "after 200 re-runs")
    for lesson in lessons():
        cells = code_of(lesson)
        best, memory = min(run_all(cells) for _ in range(3))
        last = [cell for cell in cells if re.search(r"(?m)^(explore|workbench)\(", cell)][-1]
        more = growth(cells, [MOVES]), growth(cells, [last] * 200)
        row(lesson.name[:2], figure(best / bare), figure(memory), *(f"{mib:+.0f}" for mib in more))

    heading("job", "against", "time / theirs")
    jupyter = [sys.executable, "-m", "jupyterlab"]
    ratio = seconds(lambda: start_up([BETALIB, "start"])) / seconds(lambda: start_up(jupyter))
    row("betalib start, until it answers", "jupyter lab", figure(ratio))
    nbconvert = [
        sys.executable,
        "-m",
        "nbconvert",
        "--to=html",
        *map(str, lessons()),
        "--output-dir",
    ]
    ratio = seconds(lambda: export(BETALIB, "handouts")) / seconds(lambda: export(*nbconvert))
    row("betalib handouts", "nbconvert to HTML", figure(ratio))


if __name__ == "__main__":
    main()
