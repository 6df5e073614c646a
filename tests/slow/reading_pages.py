"""Looks at the site's and the handouts' pages as a reader's browser shows them."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from axe_playwright_python.sync_playwright import Axe

# How many pixels differ between what a figure shows and an SVG document, with both in one font.
DIFFERENCE = """async (figure, fresh) => {
    const pixels = async (svg) => {
        const image = new Image(1008, 434), canvas = new OffscreenCanvas(1008, 434);
        const style = "<style>text { font-family: sans-serif !important; } "
            + "svg { stroke-linejoin: round; }</style></svg>";
        image.src = "data:image/svg+xml," + encodeURIComponent(svg.replace(/<.svg>\\s*$/, style));
        await image.decode();
        canvas.getContext("2d").drawImage(image, 0, 0, 1008, 434);
        return canvas.getContext("2d").getImageData(0, 0, 1008, 434).data;
    };
    const shown = new XMLSerializer().serializeToString(figure.querySelector(".now svg"));
    const [first, second] = [await pixels(shown), await pixels(fresh)];
    let count = 0;
    for (let i = 0; i < first.length; i += 4)
        count += [0, 1, 2, 3].some((c) => Math.abs(first[i + c] - second[i + c]) > 100);
    return count;
}"""
MOVE = """async (figure, position) => {
    figure.querySelectorAll(".control :is(input, select)").forEach((control, axis) => {
        control.value = position[axis];
    });
    figure.querySelector(".control :is(input, select)")
        .dispatchEvent(new Event("input", {bubbles: true}));
    for (let wait = 0; figure.hasAttribute("aria-busy") && wait < 6000; wait++)
        await new Promise((go) => setTimeout(go, 10));
    return {
        readings: [...figure.querySelectorAll(".reading")].map((each) => each.textContent),
        caption: figure.querySelector(".now .stage").getAttribute("aria-label"),
    };
}"""


def cut_off(page):
    wider = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.textContent)"
    return page.locator(":is(.formula, .table, pre):visible").evaluate_all(wider)


def serious_faults(page):
    axe = Axe()
    return [
        (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
        for fault in axe.run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


def answer(form, *typed):
    """Type into an exercise's boxes, and give the verdict."""
    for box, text in zip(form.locator(".boxes input").all(), typed, strict=True):
        box.fill(str(text))
    box.press("Enter")
    return form.locator(".verdict:not(:empty)").inner_text()


class Driver:
    """A browser that Playwright cannot drive. A subclass supplies `evaluate`."""

    def wait_for(self, selector, text):
        deadline = time.monotonic() + 60
        script = f"document.querySelector({selector!r})?.innerText"
        while text not in (found := self.evaluate(script) or ""):
            assert time.monotonic() < deadline, f"{selector} says {found!r}"
            time.sleep(0.05)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, handler=Quiet):
    """A plain static host on loopback. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
