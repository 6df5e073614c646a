"""Drives WebKitGTK, the engine of Safari, through Debian's WebKitWebDriver on a virtual screen."""

import json
import os
import shutil
import signal
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from browsing import answers, free_port
from reading_pages import Driver


class WebKit(Driver):
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += f"/{self.ask('', capabilities={})['sessionId']}"

    def ask(self, path, method="POST", **parameters):
        body = json.dumps(parameters).encode() if method == "POST" else None
        request = urllib.request.Request(self.address + path, body, method=method)
        try:
            with urllib.request.urlopen(request, timeout=120) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as refusal:
            raise AssertionError(refusal.read().decode()) from None

    def open(self, address, width=1000):
        self.ask("/window/rect", width=width, height=900)
        self.ask("/url", url=address)

    def evaluate(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def press(self, selector, keys):
        [element] = self.ask("/element", using="css selector", value=selector).values()
        self.ask(f"/element/{element}/value", text=keys)


@contextmanager
def webkit(home):
    assert shutil.which("WebKitWebDriver"), "needs Debian's webkit2gtk-driver and xvfb"
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            while not answers(port):
                assert process.poll() is None
                time.sleep(0.05)
            browser = WebKit(port)
            yield browser
            browser.ask("", "DELETE")
        finally:
            os.killpg(process.pid, signal.SIGTERM)
