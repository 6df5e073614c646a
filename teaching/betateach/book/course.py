"""Finds and reads the notebooks that make a book."""

from pathlib import Path

from nbformat import NotebookNode

from lessonkit.course import COURSE

from ..audience import tags_of
from ..running import read_notebook
from ..spoilers import may_spoil

CONTENTS, INDEX = "00_contents.ipynb", "index.html"  # the front page takes that notebook's place


class Course:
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
    notebook = read_notebook(path, path.read_bytes())
    for cell in may_spoil(notebook.cells):
        cell.metadata.tags = sorted(tags_of(cell) | {"spoiler"})
    return notebook
