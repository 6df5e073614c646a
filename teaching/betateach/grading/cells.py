"""Puts right the cells that a student copied, split or deleted."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4.nbbase import random_cell_id

DELETED = "*This answer's cell was deleted. Look for the answer in the cells nearby.*"


class RestoreCells:
    """Gives a submission exactly one of each cell that marking needs, losing none of its work."""

    def __init__(self, released: Path) -> None:
        self.released = released

    def __call__(self, notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        names = resources["nbgrader"]
        path = self.released / names["assignment"] / f"{names['notebook']}.ipynb"
        restore_cells(notebook.cells, read_cells(path))
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first with cell ids
        return notebook, resources


def read_cells(path: Path) -> list[NotebookNode]:
    return nbformat.read(path, as_version=4).cells


def role(cell: NotebookNode) -> dict[str, Any]:
    return cell.metadata.get("nbgrader") or {}


def restore_cells(cells: list[NotebookNode], originals: list[NotebookNode]) -> None:
    copies = [[cell for cell in cells if is_copy(cell, original)] for original in originals]
    kept = [bool(found) for found, each in zip(copies, originals, strict=True) if role(each)]
    if 2 * sum(kept) <= len(kept):
        raise ValueError("This notebook is not a copy of the homework that was set.")
    reserved = {original.get("id") for original in originals if role(original)}
    for cell in cells:  # each is the student's own, unless it is chosen below
        cell.metadata.pop("nbgrader", None)
        if "id" not in cell or cell.id in reserved:
            cell.id = random_cell_id()
    following = len(cells)  # where the next of the released cells stands
    for original, found in reversed(list(zip(originals, copies, strict=True))):
        if role(original) and not found:
            found = [replacement_for(original)]
            cells.insert(following, found[0])
        if role(original):
            restore(original, found)
        if found:
            following = next(place for place, cell in enumerate(cells) if cell is found[0])


def is_copy(cell: NotebookNode, original: NotebookNode) -> bool:
    """Some editors drop a cell's metadata, and others change its id."""
    if cell.cell_type != original.cell_type:  # such as an old attempt, made Raw so as not to run
        return False
    name = role(cell).get("grade_id")
    return name == role(original).get("grade_id") if name else cell.get("id") == original.id


def replacement_for(original: NotebookNode) -> NotebookNode:
    cell = deepcopy(original)
    if role(cell)["solution"]:  # the stub would overwrite an answer in a cell of the student's own
        cell.source = DELETED if cell.cell_type == "markdown" else ""
    return cell


def restore(original: NotebookNode, copies: list[NotebookNode]) -> None:
    """The last copy is the one marked. The others still run, or are read as part of it."""
    marked = copies[-1]
    marked.id = original.id
    marked.metadata = deepcopy(original.metadata)  # all of it: a tag can stop a check from running
    if original.cell_type == "markdown":
        marked.source = "\n\n".join(dict.fromkeys(cell.source for cell in copies))
