"""Seconds from a ready kernel to a live lesson, in the real JupyterLab in Chromium.

    uv run --group browser python -m benchmarks.waking [01 05 ...]

The kernel is ready when it has answered JupyterLab's first request. The lesson is live when
every explorer and prediction shows its controls. Exit status 0 means that all meet the target.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import figure, heading, row
from lessonkit.course import lessons
from tests.browsing import CHROMIUM_OPTIONS, PANEL, Lab, course, offline_page

TARGET = 4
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
    const isInteractive = cell => ['explorer', 'prediction'].includes(
        cell.model.outputs?.get(0)?.metadata.betalib?.kind);
    const cells = {PANEL}.content.widgets.filter(isInteractive);
    const hasWidget = cell => cell.node.querySelector('.jupyter-widgets');
    const live = await until(() => cells.every(hasWidget));
    const whole = await until(() => {PANEL}.node.dataset.betalib == 'awake');
    return [(live - ready) / 1000, (whole - ready) / 1000];
}})();
"""


def main() -> None:
    chosen = [each for each in lessons() if each.name.startswith(tuple(sys.argv[1:]) or "")]
    heading("Lesson", "New kernel: live", "with answers", "Reload: live", "with answers")
    worst = 0.0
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
            opened = lab.open(lesson.name).page.evaluate("seconds")
            lab.page.reload()
            reloaded = lab.wait_until_awake().page.evaluate("seconds")
            row(lesson.name[:2], *map(figure, opened + reloaded))
            worst = max(worst, opened[0], reloaded[0])
            lab.shut_down()
            lab.page.close()
    print(f"\nSlowest: {worst:.1f} s (target {TARGET})")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
