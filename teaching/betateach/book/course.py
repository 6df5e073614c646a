"""Finds and reads the notebooks that make a book."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from lessonkit.course import COURSE
from lessonkit.jupyter.editions import cells_of, fingerprint
from lessonkit.jupyter.trust import courses_code

from ..audience import is_hidden, tags_of, working_in
from ..running import read_notebook
from ..selection import Report, select
from ..spoilers import may_spoil
from .working import take_out_working

CONTENTS, INDEX = "00_contents.ipynb", "index.html"  # the front page takes that notebook's place


class Course:
    """`also` names other notebooks in the `source` folder that are to be pages too."""

    def __init__(
        self, source: Path | None, also: Iterable[Path] = (), report: Report = print
    ) -> None:
        self.folder = (source or COURSE).absolute()
        named = [self.name_of(path) for path in also]
        paths = select(self.folder, named, report, "To publish one, add --also NOTEBOOK.")
        paths = [path for path in paths if path.name != CONTENTS]
        paths.sort(key=lambda path: path.name == "formulas.ipynb")  # the last page of all
        if not paths:
            raise ValueError(f"There are no lessons in {source}.")
        if any(path.stem.lower() == "index" for path in paths):
            raise ValueError("Rename index.ipynb: its page would take the place of the index.")
        self.notebooks = {path.name: read(path, report) for path in paths}
        self.pages = {CONTENTS: INDEX} | {path.name: f"{path.stem}.html" for path in paths}

    def name_of(self, path: Path) -> str:
        """It may be given by its name alone, or by its path."""
        inside = self.folder / path.name
        is_meant = path == Path(path.name) or path.resolve() == inside.resolve()
        if not (is_meant and inside.is_file() and path.suffix == ".ipynb"):
            raise ValueError(f"{path} is not a notebook in {self.folder}, beside the lessons.")
        return path.name

    def additions(self, audience: str) -> Iterator[str]:
        """A line for each page that shows that audience something which the course never had."""
        for name, notebook in self.notebooks.items():
            if not (COURSE / name).exists():
                yield f"{name}: publishing this notebook of your own"
                continue
            ids, code = cells_of(COURSE / name, ("code", "markdown")), courses_code(name)
            added = [
                cell
                for cell in notebook.cells
                if cell.get("id") not in ids and fingerprint(cell.source) not in code
                if cell.source.strip() and cell.cell_type != "raw" and not is_hidden(cell, audience)
            ]
            if added:
                yield f"{name}: publishing what was added: {listed(added, notebook)}"


def read(path: Path, report: Report) -> NotebookNode:
    notebook = read_notebook(path, path.read_bytes())
    for cell in may_spoil(notebook.cells):
        cell.metadata.tags = sorted(tags_of(cell) | {"spoiler"})
    if working := [cell for cell in working_in(notebook.cells) if cell.source.strip()]:
        report(f"{path.name}: leaving out working among the exercises: {listed(working, notebook)}")
    take_out_working(notebook.cells)
    return notebook


def listed(cells: list[NotebookNode], notebook: NotebookNode) -> str:
    """Each cell's number, and how it begins."""
    return ", ".join(
        f"cell {number} ({cell.source.strip().splitlines()[0][:30]!r})"
        for number, cell in enumerate(notebook.cells, 1)
        if any(cell is each for each in cells)
    )
