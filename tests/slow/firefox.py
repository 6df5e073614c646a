"""Drives Debian's Firefox through WebDriver BiDi, which it speaks with no driver."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import websocket
from reading_pages import Driver

OFFLINE = 'user_pref("network.dns.disabled", true);'


class Firefox(Driver):
    def __init__(self, socket):
        self.socket, self.sent = socket, 0
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.sent:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address, width=390):
        size = {"width": width, "height": 800}
        self.ask("browsingContext.setViewport", context=self.tab, viewport=size)
        self.ask("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, script):
        script = f"Promise.resolve({script}).then(value => JSON.stringify(value ?? null))"
        target = {"context": self.tab}
        reply = self.ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press(self, selector, keys):
        self.evaluate(f"document.querySelector({selector!r}).focus()")
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.ask("input.performActions", context=self.tab, actions=[keyboard])


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "needs `firefox-esr` on PATH"
    (profile / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stderr if "BiDi listening on" in line)
            address = f"{line.split()[-1]}/session"
            socket = websocket.create_connection(address, timeout=120, suppress_origin=True)
            yield Firefox(socket)
            socket.close()
        finally:
            process.terminate()
