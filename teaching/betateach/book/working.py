"""Takes a teacher's answers and working out of a notebook, so that they are neither run nor shown.

Cells are emptied and not removed, so that a message can still give a cell's number.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, zip_longest

from nbformat import NotebookNode

from lessonkit.course import lessons
from lessonkit.questions.catalogue import CHECK

from ..audience import tags_of
from ..running import read_notebook

ASKED = re.compile(r"\W*Exercise (\d+\.\d+)")


@dataclass
class Stub:
    """The cell for an answer, as the course has it."""

    name: str
    signature: str  # the def line, if the answer is a function


@cache
def course_stubs() -> dict[str, Stub]:
    """By cell id."""
    return {
        cell.id: Stub(CHECK.findall(cell.source)[0], "".join(re.findall("^def .*", cell.source)))
        for lesson in lessons()
        for cell in read_notebook(lesson, lesson.read_bytes()).cells
        if is_answer(cell)
    }


def signature_of(cell: NotebookNode) -> str:
    """Of a cell that `take_out_working` has been over."""
    names = CHECK.findall(cell.source)
    return next((stub.signature for stub in course_stubs().values() if stub.name in names), "")


def take_out_working(cells: list[NotebookNode], working: list[NotebookNode]) -> None:
    for cell in working:
        empty(cell)
    for question, answers in list(answers_by_question(cells)):
        names = dict.fromkeys(filter(None, (name_of(cell, question) for cell in answers)))
        for cell, name in zip_longest(answers, list(names) or [""]):
            empty(cell)
            if name is None:  # the rest of an answer that was split
                cell.metadata.tags = []
            elif name:  # it is code again, even if it was made Markdown or Raw
                cell.update(cell_type="code", outputs=[], execution_count=None)
                cell.pop("attachments", None)
                cell.source = f"__import__('betalib').check({name!r})"


def empty(cell: NotebookNode) -> None:
    cell.source = ""
    if cell.cell_type == "code":
        cell.outputs = []


def answers_by_question(cells: list[NotebookNode]) -> Iterator[tuple[str, list[NotebookNode]]]:
    """Each run of exercise cells, with the text above it."""
    question = ""
    written = [cell for cell in cells if cell.source or is_answer(cell)]
    for are_answers, run in groupby(written, is_answer):
        if are_answers:
            yield question, list(run)
        else:
            question = list(run)[-1].source


def is_answer(cell: NotebookNode) -> bool:
    return "exercise" in tags_of(cell)


def name_of(cell: NotebookNode, question: str) -> str | None:
    """The exercise that both cell and question name, or else the one that the cell was made for."""
    checked, asked = CHECK.findall(cell.source), ASKED.match(question)
    if asked and asked[1] in checked:
        return asked[1]
    stub = course_stubs().get(cell.get("id", ""))
    return stub.name if stub else next(iter(checked), None)
