"""Cell outputs that hold a live widget together with a still copy of it.

A saved widget view outlives its kernel and reopens as "model not found", hiding the still copy.
So betalib marks its outputs, and `drop_views` takes the views out whenever a notebook is saved.
"""

from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
FINGERPRINT = "application/vnd.betalib.picture"  # nothing shows it; nbval and diffs compare it


def publish(
    kind: str, html: str, text: str, still: dict | None = None, widget: Any = None, **about: Any
) -> None:
    """Show `widget` where a kernel is running, and the richest of the others elsewhere.

    `kind` and `about` go into the output's metadata, for slides, pages and the site to go by.
    """
    from IPython.display import display  # not at the top: the server has no use for it

    from .runs import history

    data: dict[str, Any] = {"text/html": html, "text/plain": text, **(still or {})}
    if widget:
        data[VIEW] = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    metadata = {"betalib": {"kind": kind, **about}}
    history.note_output(data, metadata)
    display(data, raw=True, metadata=metadata)


def drop_views(notebook: dict[str, Any]) -> None:
    """Remove the widget view from betalib's outputs. Other widgets are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "betalib" in output.get("metadata", {}):
                output.get("data", {}).pop(VIEW, None)
