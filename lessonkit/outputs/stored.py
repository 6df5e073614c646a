"""What a notebook's file keeps of the course's outputs.

A saved widget view outlives its kernel and reopens as "model not found", hiding the stored copy.
So these outputs are marked, and `drop_views` takes the views out whenever a notebook is saved.
"""

from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
FINGERPRINT = "application/vnd.betalib.picture"  # nothing shows it; nbval and diffs compare it


def drop_views(notebook: dict[str, Any]) -> None:
    """Remove the widget view from the course's outputs. Other widgets are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "betalib" in output.get("metadata", {}):
                output.get("data", {}).pop(VIEW, None)
