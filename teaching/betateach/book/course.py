"""Finds and reads the notebooks that make a book."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from lessonkit.course import COURSE
from lessonkit.jupyter.editions import RELEASED, cells_of, fingerprint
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
            known = courses_cells(name)
            added = [
                cell
                for cell in notebook.cells
                if cell.source.strip() and fingerprint(cell.source) not in known
                if cell.cell_type != "raw" and not is_hidden(cell, audience)
            ]
            if added:
                yield f"{name}: publishing what you added or changed: {listed(added, notebook)}"


def courses_cells(name: str) -> set[str]:
    """The fingerprints of that notebook's cells, as they are or as any release had them."""
    text = [each for files in RELEASED.values() for each in files.get(f"text of {name}", [])]
    return {*courses_code(name), *text, *cells_of(COURSE / name, ("markdown",)).values()}


def read(path: Path, report: Report) -> NotebookNode:
    notebook = read_notebook(path, path.read_bytes())
    known, working = courses_cells(path.name), list(working_in(notebook.cells))
    theirs = [cell for cell in notebook.cells if fingerprint(cell.source) not in known]
    spoilers = [cell for cell in may_spoil(theirs) if "exercise" not in tags_of(cell)]
    for cell in spoilers:
        cell.metadata.tags = sorted(tags_of(cell) | {"spoiler"})
    if cells := listed([*working, *spoilers], notebook):
        report(f"{path.name}: leaving out working on the exercises: {cells}")
    take_out_working(notebook.cells, working)
    return notebook


def listed(cells: list[NotebookNode], notebook: NotebookNode) -> str:
    """Each cell's number, and how it begins."""
    return ", ".join(
        f"cell {number} ({cell.source.strip().splitlines()[0][:30]!r})"
        for number, cell in enumerate(notebook.cells, 1)
        if cell.source.strip() and any(cell is each for each in cells)
    )
