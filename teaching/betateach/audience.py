"""Which cells an audience is not shown. The slides read audience.json too.

A cell is hidden whole if it has one of the audience's tags, or an output of one of its kinds.
No audience is shown working, which browser/extension/audience.ts finds in the same way.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

HIDDEN = json.loads(Path(__file__).with_name("audience.json").read_text(encoding="utf-8"))


def is_hidden(cell: NotebookNode, audience: str) -> bool:
    rule = HIDDEN[audience]
    return not (
        tags_of(cell).isdisjoint(rule["tags"]) and kinds_in(cell).isdisjoint(rule["outputs"])
    )


def working_in(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The cells under the heading "Exercises" that nobody has marked as part of an exercise.

    An unmarked heading, such as "My notes", is working too, and does not end the exercises.
    """
    is_among_exercises = False
    for cell in cells:
        text = cell.source if cell.cell_type == "markdown" else ""
        is_marked = tags_of(cell) or cell.metadata.get("slideshow", {}).get("slide_type")
        if text.startswith("## Exercises"):
            is_among_exercises = True
        elif text and is_marked:
            is_among_exercises &= not text.startswith("## ")
        elif is_among_exercises and not tags_of(cell) & {"exercise", "model-answer", "show-code"}:
            yield cell


def tags_of(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def about(output: NotebookNode) -> dict[str, Any]:
    """What betalib noted about one of its outputs, such as its kind. Nothing, for any other."""
    return output.get("metadata", {}).get("betalib", {})


def kinds_in(cell: NotebookNode) -> set[str | None]:
    return {about(output).get("kind") for output in cell.get("outputs", [])}


def predictions_in(cell: NotebookNode) -> list[str]:
    marks = map(about, cell.get("outputs", []))
    return [mark["name"] for mark in marks if mark.get("kind") == "prediction" and "name" in mark]


def revealed_by(cell: NotebookNode) -> set[str]:
    """The predictions that this cell gives away."""
    return {tag.removeprefix("reveals-") for tag in tags_of(cell) if tag.startswith("reveals-")}
