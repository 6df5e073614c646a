"""A picture with its caption, as HTML and as a widget."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import dropwhile
from pathlib import Path
from traceback import extract_tb, format_list
from typing import Any

from ipywidgets import HTML, Widget

from ..errors import NoAnswer
from ..outputs.publishing import TEXT, WIDTH_PX, note_html, publish
from ..outputs.runs import request
from ..outputs.stored import FINGERPRINT
from ..table import as_text
from . import canvas
from .fast.renderer import FastRenderer
from .fingerprint import fingerprint

HEIGHT_PX = WIDTH_PX * canvas.HEIGHT_PT // canvas.WIDTH_PT
MACHINERY = Path(__file__).parents[1]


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


def bug_report(bug: Exception) -> str:
    """The traceback, without the steps that lead from here to the author's own code."""
    steps = extract_tb(bug.__traceback__)
    authors = dropwhile(lambda step: Path(step.filename).is_relative_to(MACHINERY), steps)
    return "".join(format_list(list(authors)))


def question_html(title: str, question: str) -> str:
    return f'<p style="{TEXT};margin:0"><strong>{as_text(title)}</strong> {as_text(question)}</p>'


@dataclass(frozen=True)
class Still:
    """A picture as it is first drawn, which is what a notebook stores."""

    html: str
    svg: str  # in base64, which diffs shorten; empty if the values have no answer
    caption: str
    for_the_file: dict[str, str]

    def publish(
        self,
        kind: str,
        widget: Widget | None = None,
        note: str = "",
        question: Sequence[str] = (),
        **about: Any,
    ) -> None:
        """A `question` is its title, its text, and then each way to answer it."""
        html, text = self.html + (note_html(note) if note else ""), self.caption
        if question:
            title, asked, *ways = question
            listed = "".join(f"<li>{as_text(way)}</li>" for way in ways)
            html = f"{question_html(title, asked)}<ul>{listed}</ul>{html}"
            text = "\n".join([asked, *ways])
        parts = {"svg": self.svg, "caption": self.caption, "note": note, "question": list(question)}
        data = {"text/html": html, "text/plain": text, **self.for_the_file}
        publish(kind, data, widget, still=parts, **about)


class Picture(HTML):
    """Shows the latest picture, or in its place the reason why there is none."""

    def __init__(self) -> None:
        super().__init__(layout={"width": f"{WIDTH_PX}px", "max_width": "100%", "margin": "2px 0"})
        self.render = FastRenderer()
        self.svg, self.caption = b"", ""
        self.error: Exception | None = None

    def draw(self, draw: canvas.Draw) -> None:
        self.svg, self.error = b"", None
        try:
            self.svg, self.caption = self.render(draw)
            self.value = picture_html(self.svg, self.caption)
        except NoAnswer as reason:
            self.caption = str(reason)
            self.value = message_html(self.caption)
        except Exception as bug:  # JupyterLab shows nothing of an error in a widget's handler
            self.error = bug
            self.caption = f"Drawing failed with {type(bug).__name__}: {bug}"
            report = f"{self.caption}\n\n{bug_report(bug)}"
            self.value = message_html(report, "white-space:pre-wrap;font-family:monospace")

    def first_draw(self, draw: canvas.Draw) -> Still:
        """Draw, and return what to store. A bug stops the cell, as usual."""
        self.draw(draw)
        if self.error:
            raise self.error
        is_needed = self.svg and not request().get("waking")  # a waking lesson's file has them
        extras = png_and_fingerprint(draw) if is_needed else {}
        return Still(self.value, b64encode(self.svg).decode(), self.caption, extras)


def png_and_fingerprint(draw: canvas.Draw) -> dict[str, str]:
    """The one is for viewers that drop SVG, and the other for tests and diffs."""
    with canvas.course_style():
        figure, _ = canvas.plain_figure(draw)
        png = b64encode(canvas.as_file(figure, "png", dpi=103)).decode()
        return {"image/png": png, FINGERPRINT: fingerprint(figure)}
