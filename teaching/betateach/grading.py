"""Two additions to nbgrader, so that every student is either marked or named."""

import csv
from copy import deepcopy
from io import StringIO
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Assignment, Gradebook
from nbgrader.plugins import ExportPlugin
from traitlets import Unicode

from lessonkit.files import replace_file

DELETED = "*This answer's cell was deleted. Look for the answer in the cells nearby.*"
PERSONAL = ("last_name", "first_name", "email")
COLUMNS = [  # nbgrader's own, and a note
    *("assignment", "duedate", "timestamp", "student_id", *PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score", "note"),
]


def role(cell: NotebookNode) -> dict[str, Any]:
    return cell.metadata.get("nbgrader") or {}


class RestoreCells:
    """Gives a submission exactly one of each cell that marking needs, losing none of its work."""

    def __init__(self, released: Path) -> None:
        self.released = released

    def __call__(self, notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        names = resources["nbgrader"]
        path = self.released / names["assignment"] / f"{names['notebook']}.ipynb"
        originals, cells = nbformat.read(path, as_version=4).cells, notebook.cells
        copies = [[cell for cell in cells if is_copy(cell, original)] for original in originals]
        if 2 * sum(map(bool, copies)) < sum(bool(role(original)) for original in originals):
            raise ValueError(f"{names['student']}'s notebook is not a copy of {path.name}.")
        for cell in cells:
            cell.metadata.pop("nbgrader", None)
        following = len(cells)  # where the next of the released cells stands
        for original, found in reversed(list(zip(originals, copies, strict=True))):
            if role(original) and not found:
                found = [replacement_for(original)]
                cells.insert(following, found[0])
            if role(original):
                restore(original, found)
            if found:
                following = next(place for place, cell in enumerate(cells) if cell is found[0])
        return notebook, resources


def is_copy(cell: NotebookNode, original: NotebookNode) -> bool:
    """Some editors drop a cell's metadata, and others change its id."""
    name = role(cell).get("grade_id")
    return name == role(original).get("grade_id") if name else cell.get("id") == original.id


def replacement_for(original: NotebookNode) -> NotebookNode:
    cell = deepcopy(original)
    if role(cell)["solution"]:  # the stub would overwrite an answer in a cell of the student's own
        cell.source = DELETED if cell.cell_type == "markdown" else ""
    return cell


def restore(original: NotebookNode, copies: list[NotebookNode]) -> None:
    """The last copy is the one marked. The others still run, or are read as part of it."""
    copies[-1].metadata.nbgrader = deepcopy(role(original))
    if original.cell_type == "markdown":
        copies[-1].source = "\n\n".join(dict.fromkeys(cell.source for cell in copies))


class GradeSheet(ExportPlugin):
    """nbgrader's grade sheet, except that work which was never marked has no score, and a note."""

    folder = Unicode(help="Holds the folders submitted and autograded.").tag(config=True)

    def export(self, gradebook: Gradebook) -> None:
        enrolled = {
            student.id: {name: getattr(student, name) for name in PERSONAL}
            for student in gradebook.students
        }
        handed_in = {path.parent.name for path in Path(self.folder).glob("submitted/*/*")}
        text = StringIO()
        sheet = csv.DictWriter(text, COLUMNS, extrasaction="ignore", lineterminator="\n")
        sheet.writeheader()
        for assignment in gradebook.assignments:
            if not self.assignment or assignment.name in self.assignment:
                for student in sorted(
                    map(str, self.student) if self.student else {*enrolled, *handed_in}
                ):
                    sheet.writerow(enrolled.get(student, {}) | self.row(assignment, student))
        replace_file(Path(self.to), text.getvalue().encode())
        self.log.info("Exported grades to %s", self.to)

    def row(self, assignment: Assignment, student: str) -> dict[str, Any]:
        name = assignment.name
        row = {"assignment": name, "duedate": assignment.duedate, "student_id": student}
        row["max_score"] = assignment.max_score
        submitted, marked = (
            Path(self.folder, step, student, name) for step in ("submitted", "autograded")
        )
        work = next((each for each in assignment.submissions if each.student.id == student), None)
        if work and (marked / f"{name}.ipynb").exists():
            penalty = work.late_submission_penalty
            return row | {
                "timestamp": work.timestamp,
                "raw_score": work.score,
                "late_submission_penalty": penalty,
                "score": max(0.0, work.score - penalty),
                "note": "written answers to mark" if work.needs_manual_grade else "",
            }
        if not work and not submitted.exists():
            return row | {"raw_score": 0.0, "score": 0.0, "note": "nothing handed in"}
        files = sorted(path.name for path in submitted.glob("*"))
        reason = "autograde failed on it, or has not been run"
        if f"{name}.ipynb" not in files:
            reason = f"there is no {name}.ipynb among {files}"
        self.log.warning("%s of %s is not marked: %s.", name, student, reason)
        return row | {"note": f"not marked: {reason}"}
