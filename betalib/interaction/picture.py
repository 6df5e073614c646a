"""A picture with its caption, as HTML and as a widget."""

import traceback
from base64 import b64encode
from contextlib import suppress
from html import escape

from ipywidgets import HTML

from ..drawing import canvas
from ..drawing.fast_render import FastRenderer
from ..drawing.fingerprint import fingerprint
from ..errors import NoAnswer
from ..table import as_text
from .outputs import FINGERPRINT
from .runs import request

WIDTH_PX = 720  # in CSS pixels
HEIGHT_PX = WIDTH_PX * canvas.HEIGHT_PT // canvas.WIDTH_PT
TEXT = f"max-width:{WIDTH_PX}px;font-size:var(--jp-content-font-size1,14px);line-height:1.45"


def picture_html(svg: bytes, caption: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return (
        f'<img src="{source}" alt="{escape(caption or "A picture without a caption")}" '
        f'width="{WIDTH_PX}" height="{HEIGHT_PX}" '
        'style="display:block;max-width:100%;height:auto">' + caption_html(caption)
    )


def caption_html(caption: str) -> str:
    """At least two lines tall, so that the page does not jump when a caption wraps."""
    return f'<p style="{TEXT};min-height:2.9em;margin:4px 0 0">{as_text(caption)}</p>'


def message_html(message: str, style: str = "display:grid;place-content:center") -> str:
    """Text that takes up exactly the room of a picture."""
    return (
        f'<div role="status" style="{TEXT};aspect-ratio:{WIDTH_PX}/{HEIGHT_PX};'
        f'box-sizing:border-box;padding:1em 2em;overflow:auto;border:1px dashed #888;{style}">'
        f"<div>{as_text(message)}</div></div>{caption_html('')}"
    )


class Picture(HTML):
    """Shows the latest picture, or in its place the reason why there is none."""

    def __init__(self) -> None:
        super().__init__(layout={"width": f"{WIDTH_PX}px", "max_width": "100%", "margin": "2px 0"})
        self.render = FastRenderer()
        self.caption = ""
        self.error: Exception | None = None

    def draw(self, draw: canvas.Draw) -> None:
        self.error = None
        try:
            svg, self.caption = self.render(draw)
            self.value = picture_html(svg, self.caption)
        except NoAnswer as reason:
            self.caption = str(reason)
            self.value = message_html(self.caption)
        except Exception as bug:  # JupyterLab shows nothing of an error in a widget's handler
            self.error = bug
            self.caption = f"Drawing failed with {type(bug).__name__}: {bug}"
            steps = traceback.extract_tb(bug.__traceback__)[5:]  # from `draw` onwards
            report = f"{self.caption}\n\n{''.join(traceback.format_list(steps))}"
            self.value = message_html(report, "white-space:pre-wrap;font-family:monospace")

    def first_draw(self, draw: canvas.Draw) -> dict[str, str]:
        """Draw, and return what else to store: a PNG for viewers that drop SVG, and a fingerprint.

        A lesson that is waking has those two in its file already. A bug stops the cell, as usual.
        """
        self.draw(draw)
        if self.error:
            raise self.error
        if request().get("waking"):
            return {}
        with suppress(NoAnswer), canvas.course_style():
            figure, _ = canvas.plain_figure(draw)
            png = b64encode(canvas.as_file(figure, "png", dpi=103)).decode()
            return {"image/png": png, FINGERPRINT: fingerprint(figure)}
        return {}
