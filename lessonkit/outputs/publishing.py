"""Cell outputs that hold a live widget together with a copy of it that needs no kernel."""

from typing import Any

from IPython import display
from ipywidgets import Widget

from ..table import as_text
from .runs import history
from .stored import VIEW
from .widget_lifetime import keep_until_rerun

WIDTH_PX = 720  # of a picture, and of the text around it, in CSS pixels
TEXT = f"max-width:{WIDTH_PX}px;font-size:var(--jp-content-font-size1,14px);line-height:1.45"


def publish(kind: str, data: dict[str, Any], widget: Widget | None = None, **about: Any) -> None:
    """Show `widget` where a kernel is running, and the richest form of `data` elsewhere.

    `kind` and `about` go into the output's metadata, for slides, pages and the site to go by.
    """
    if widget:
        keep_until_rerun(widget)
        data = data | {VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
    metadata = {"betalib": {"kind": kind, **about}}
    history.note_output(data, metadata)
    display.display(data, raw=True, metadata=metadata)


def publish_live(kind: str, widget: Widget, note: str, **about: Any) -> None:
    """Show a widget of which nothing is worth storing. The `note` stands in its place."""
    publish(kind, {"text/html": note_html(note), "text/plain": note}, widget, **about)


def note_html(text: str) -> str:
    """A line for a reader with no kernel. Pages hide the part that only a notebook can act on."""
    advice = '<span class="betalib-live">To bring it to life, choose Run ▸ Run All Cells.</span>'
    return f'<p style="{TEXT};margin:0"><em>{as_text(text)} {advice}</em></p>'
