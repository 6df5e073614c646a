"""Finds and reads the notebooks that make a book."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from betalib.course import COURSE

from ..released import mark_outputs

CONTENTS, INDEX = "00_contents.ipynb", "index.html"  # the front page takes that notebook's place


class Shelf:
    def __init__(self, source: Path | None) -> None:
        self.folder = (source or COURSE).absolute()
        paths = [path for path in sorted(self.folder.glob("[!.]*.ipynb")) if path.name != CONTENTS]
        paths.sort(key=lambda path: path.name == "formulas.ipynb")  # the last page of all
        if not paths:
            raise ValueError(f"There are no notebooks in {source}.")
        if any(path.stem.lower() == "index" for path in paths):
            raise ValueError("Rename index.ipynb: its page would take the place of the index.")
        self.notebooks = {path.name: read(path) for path in paths}
        self.pages = {CONTENTS: INDEX} | {path.name: f"{path.stem}.html" for path in paths}


def read(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from None
    mark_outputs(notebook)
    return notebook
