"""Seconds from a ready kernel to a live lesson, in the real JupyterLab in Chromium.

    uv run --group browser python -m benchmarks.waking [01 05 ...]

The clock starts when the kernel has answered the page's first request, which after a reload is as
soon as the page has connected. The lesson is live when every explorer and prediction shows its
controls. JupyterLab builds a long page a few cells at a time, and a cell that is not there cannot
be live, so the last column counts a reload from when the last cell was built.

Exit status 0 means that all meet the targets.
"""

import operator
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import figure, heading, row
from lessonkit.course import lessons
from tests.browsing import CHROMIUM_OPTIONS, PANEL, Lab, course, offline_page

TARGETS = {"With a new kernel": 2.5, "After a reload": 1, "Of that, after the page": 1}
STOPWATCH = f"""
window.seconds = (async () => {{
    const until = async test => {{
        while (!test()) await new Promise(done => setTimeout(done, 20));
        return performance.now();
    }};
    const kernel = () => {PANEL}?.sessionContext?.session?.kernel;
    await until(kernel);
    await kernel().info;
    const ready = performance.now();
    const built = until(() => {PANEL}.content.widgets.every(cell => cell.node.isConnected));
    const isInteractive = cell => ['explorer', 'prediction'].includes(
        cell.model.outputs?.get(0)?.metadata.betalib?.kind);
    const cells = {PANEL}.content.widgets.filter(isInteractive);
    const hasWidget = cell => cell.isHidden || cell.node.querySelector('.jupyter-widgets');
    const live = await until(() => cells.every(hasWidget));
    return [live - ready, Math.max(0, live - await built)].map(ms => ms / 1000);
}})();
"""


def main() -> None:
    chosen = [each for each in lessons() if each.name.startswith(tuple(sys.argv[1:]) or "")]
    heading("Lesson", *TARGETS)
    times = []
    with (
        tempfile.TemporaryDirectory() as folder,
        course(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        chromium = shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)
        for lesson in chosen:
            lab = Lab(offline_page(browser), server)
            lab.page.add_init_script(STOPWATCH)
            opened, _ = lab.open(lesson.name).page.evaluate("seconds")
            lab.wait_until_still().page.reload()
            reloaded = lab.wait_until_awake().page.evaluate("seconds")
            row(lesson.name[:2], figure(opened), *map(figure, reloaded))
            times.append((opened, *reloaded))
            lab.shut_down()
            lab.page.close()
    slowest = [max(column) for column in zip(*times, strict=True)]
    row("**slowest**", *map(figure, slowest))
    row("**target**", *TARGETS.values())
    sys.exit(any(map(operator.gt, slowest, TARGETS.values())))


if __name__ == "__main__":
    main()
