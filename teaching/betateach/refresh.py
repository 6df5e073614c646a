"""`betalib refresh`: run notebooks and store the outputs that nbval compares."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from betalib.interaction.outputs import drop_views


def refresh(path: Path) -> bool:
    """Run the notebook from the top, and say whether it changed. A failure leaves it as it was."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": path.parent}},
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise ValueError(f"{path} was left as it was, because a cell failed.\n{error}") from None
    drop_views(notebook)
    notebook.metadata.language_info = {"name": "python"}  # without this machine's version
    after = nbformat.writes(notebook) + "\n"
    if after != before:
        draft = path.with_name(f".{path.name}.new")
        draft.write_text(after, encoding="utf-8", newline="\n")
        draft.replace(path)
    return after != before
