"""Starts the course's servers on loopback, and drives JupyterLab in a browser."""

import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import nbformat

BETALIB = str(Path(sys.executable).with_name("betalib"))
CHROMIUM_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PANEL = "window.jupyterapp?.shell.currentWidget"
STILL = f"""async () => {{
    const view = {PANEL}.content.outerNode;
    for (let frames = 0, last; frames < 20; frames++) {{
        await new Promise(requestAnimationFrame);
        const now = [view.scrollTop, view.scrollHeight].join();
        if (now != last) [frames, last] = [0, now];
    }}
}}"""


def expect(subject):
    """Playwright's `expect`, patient, and imported late, since some benchmarks use no browser."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect(subject)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def own_settings(folder):
    """An environment in which Jupyter reads and writes none of the user's settings."""
    names = ["CONFIG", "DATA", "RUNTIME"]
    places = {f"JUPYTER_{name}_DIR": str(folder / name.lower()) for name in names}
    return os.environ | places | {"BETALIB_PROGRESS": "on"}  # kept in the test's own folder


@contextmanager
def serving(command, port, folder):
    """Run a server until the block ends. Its output goes to folder/server.log."""
    log = folder / "server.log"
    with log.open("w") as out:
        process = subprocess.Popen(
            command, env=own_settings(folder), cwd=folder, stdout=out, stderr=out
        )
    try:
        deadline = time.monotonic() + 90
        while not answers(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        process.wait(60)


def answers(port):
    with suppress(OSError):
        try:
            urllib.request.urlopen(f"http://127.0.0.1:{port}/api", timeout=30).close()
        except urllib.error.HTTPError as refusal:
            refusal.close()
        return True
    return False


@contextmanager
def course(folder, betalib=BETALIB):
    """`betalib start`, with the lessons in folder/lessons. It serves Notebook 7 too."""
    port, token = free_port(), secrets.token_hex()
    command = [betalib, "start", "lessons", "--no-browser", f"--port={port}"]
    command += [f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"]
    command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    with serving(command, port, folder):
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{port}",
            token=token,
            folder=folder / "lessons",
            settings=folder / "config/lab/user-settings",
        )


def offline_page(browser, width=1366, height=660):
    """A page the size of a small laptop's. Outside requests are blocked, and listed in .outside."""
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(90_000)
    page.outside = []

    def block(route):
        page.outside.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), block)
    return page


class Lab:
    """One notebook, open in JupyterLab."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, name=None):
        path = f"/lab/tree/{name}?reset&" if name else "/?"
        self.page.goto(f"{self.server.url}{path}token={self.server.token}")
        return self.wait_until_awake()

    def open_cells(self, *sources):
        """Open a new notebook with these code cells."""
        name = f"scratch_{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in sources],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.server.folder / name)
        return self.open(name)

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status == 'idle'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def wait_until_awake(self):
        """Until a lesson has woken, or any other notebook has been left alone."""
        self.page.wait_for_function(f"/awake|other/.test({PANEL}?.node.dataset.betalib)")
        self.wait_for_kernel()
        return self

    def wait_until_saved(self):
        """Until the extension has ended all the saving that is due, which may be none."""
        self.page.wait_for_function(f"!{PANEL}.node.dataset.betalibSaving")
        return self

    def wait_until_still(self):
        """Until the page is no longer held in place, and has not moved for twenty frames."""
        expect(self.page.locator(".betalib-held")).to_have_count(0)
        self.page.evaluate(STILL)
        return self

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def ask(self, expression):
        """Evaluate JavaScript in which `panel` is the notebook's panel."""
        return self.page.evaluate(f"(panel => {expression})({PANEL})")

    def skip_predictions(self):
        while (skips := self.page.locator(".betalib-veil button")).count():
            skips.first.dispatch_event("click")
        return self

    def index(self, text):
        code = "({model}) => model.type == 'code' ? model.sharedModel.source : ''"
        sources = self.page.evaluate(f"{PANEL}.content.widgets.map({code})")
        return next(index for index, source in enumerate(sources) if text in source)

    def cell(self, text):
        """Scroll to the first code cell that contains `text`, and return its outputs."""
        index = self.index(text)
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'start').catch(() => null)")
        cell = f"[id='{self.ask('panel.id')}'] [data-windowed-list-index='{index}']"
        outputs = self.page.locator(f"{cell} .jp-Cell-outputArea")
        outputs.evaluate("node => node.scrollIntoView({block: 'center'})")
        return outputs

    def run(self, text, source=None, wait=True):
        """Run the cell that contains `text`, after replacing its source if one is given."""
        self.page.evaluate(
            f"""async ([index, source, wait]) => {{
                const book = {PANEL}.content;
                book.deselectAll();
                book.activeCellIndex = index;
                if (source) book.activeCell.model.sharedModel.source = source;
                const done = jupyterapp.commands.execute('notebook:run-cell');
                if (wait) await done;
            }}""",
            [self.index(text), source, wait],
        )

    def shut_down(self):
        self.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")


def edit(path, change):
    """Change a notebook's list of cells on disk, as another program might."""
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def type_into(readout, text):
    """Type a number into a slider's readout, as a learner can."""
    readout.click()
    readout.press("ControlOrMeta+a")
    readout.press_sequentially(text)
    readout.press("Enter")
