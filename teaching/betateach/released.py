"""Gives a copy saved with betalib 0.1 the marks that audience.py goes by. The file is unchanged."""

import re

import nbformat
from nbformat import NotebookNode

from betalib.course import COURSE

from .audience import about, tags_of

OPENINGS = {  # how that release began each output that it did not mark
    "verdict": re.compile(r"(✓ Right|✗ Not yet|○ Not attempted) \("),
    "hint": re.compile(r"\*\*Hint \d+ of \d+\.\*\*"),
    "solution": re.compile(r"\*\*Solution \S+\.\*\*"),
}


def mark_outputs(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "kind" not in about(output) and (kind := kind_of(output)):
                output["metadata"] = {"betalib": {"kind": kind}}


def kind_of(output: NotebookNode) -> str | None:
    data = output.get("data", {})
    if "betalib" in output.get("metadata", {}):
        return "prediction" if "<ul>" in data.get("text/html", "") else "picture"
    text = output.get("text") or data.get("text/plain", "")
    return next((kind for kind, opening in OPENINGS.items() if opening.search(text)), None)


def tag_function_exercises(notebook: NotebookNode, name: str) -> None:
    """Take the tag from the course's lesson of that name, whose cells have the same ids."""
    if (COURSE / name).is_file():
        cells = nbformat.read(COURSE / name, as_version=4).cells
        functions = {cell.id for cell in cells if "exercise-function" in tags_of(cell)}
        for cell in notebook.cells:
            if cell.get("id") in functions:
                cell.metadata.tags = sorted(tags_of(cell) | {"exercise-function"})
