"""Reads a notebook, and runs it with no browser."""

import os
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode


def read_notebook(path: Path, content: bytes) -> NotebookNode:
    try:
        return nbformat.reads(content.decode(), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from None


def client_for(notebook: NotebookNode, folder: Path, **options: Any) -> NotebookClient:
    """Its kernel starts in `folder`, and its outputs are the same from run to run."""
    return NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
        **options,
    )


def environment() -> dict[str, str]:
    """For such a kernel. It records no progress, and keeps to one core, as others may run too."""
    return os.environ | {"BETALIB_PROGRESS": "off", "OPENBLAS_NUM_THREADS": "1"}
