"""The grade sheet, with a note wherever a score is not the last word."""

import csv
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, SubmittedAssignment
from nbgrader.plugins import ExportPlugin
from traitlets import Unicode

from lessonkit.files import replace_file

from .strays import Strays
from .submission import Submission

PERSONAL = ("last_name", "first_name", "email")
COLUMNS = [  # nbgrader's own, and a note
    *("assignment", "duedate", "timestamp", "student_id", *PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score", "note"),
]
NOTHING = {"raw_score": 0.0, "score": 0.0, "note": "nothing handed in"}


class GradeSheet(ExportPlugin):
    """nbgrader's grade sheet, except that work which was never marked has no score, and a note."""

    folder = Unicode(help="Holds the folder submitted.").tag(config=True)

    def export(self, gradebook: Gradebook) -> None:
        names = [assignment.name for assignment in gradebook.assignments]
        self.strays = Strays(Path(self.folder, "submitted"), names)
        text = StringIO()
        sheet = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        sheet.writeheader()
        for row in self.rows(gradebook):
            sheet.writerow(row)
            if row["note"] not in ("", NOTHING["note"]):
                whose = row.get("student_id", "someone")
                self.log.warning("%s of %s: %s", row.get("assignment", "Work"), whose, row["note"])
        replace_file(Path(self.to), text.getvalue().encode(errors="backslashreplace"))
        self.log.info("Exported grades to %s", self.to)

    def rows(self, gradebook: Gradebook) -> Iterator[dict[str, Any]]:
        enrolled = {
            student.id: {name: getattr(student, name) for name in PERSONAL}
            for student in gradebook.students
        }
        students = sorted(map(str, self.student or {*enrolled, *self.strays.students()}))
        for assignment in gradebook.assignments:
            if self.assignment and assignment.name not in self.assignment:
                continue
            for student in students:
                yield {
                    "assignment": assignment.name,
                    "duedate": assignment.duedate,
                    "student_id": student,
                    "max_score": assignment.max_score,
                    **enrolled.get(student, {}),
                    **self.result(assignment, student),
                }
        if self.strays.loose:
            yield {"note": f"not marked: {listed(self.strays.loose)} in no student's folder"}

    def result(self, assignment: Assignment, student: str) -> dict[str, Any]:
        name = assignment.name
        files = Submission(self.parent.coursedir, name, student)
        strays = self.strays.of(student, name)
        work = next((each for each in assignment.submissions if each.student.id == student), None)
        if work and files.is_marked():
            return scores(work) | {"note": "; ".join(doubts(work, files, strays))}
        place = f"{student}/{name}/{name}.ipynb"
        if files.handed_in.exists():
            return {"note": "not marked: autograde failed on it, or has not been run"}
        if found := strays or self.strays.loose:
            return {"note": f"not marked: found {listed(found)} but not {place}"}
        if work or files.handed_in.parent.exists():
            return {"note": f"not marked: there is no {place}"}
        return NOTHING


def scores(work: SubmittedAssignment) -> dict[str, Any]:
    return {
        "timestamp": work.timestamp,
        "raw_score": work.score,
        "late_submission_penalty": work.late_submission_penalty,
        "score": max(0.0, work.score - work.late_submission_penalty),
    }


def doubts(work: SubmittedAssignment, files: Submission, strays: list[Path]) -> Iterator[str]:
    if files.has_changed():
        yield "changed since it was marked"
    if strays:
        yield f"not read: {listed(strays)}"
    grades = [grade for notebook in work.notebooks for grade in notebook.grades]
    answers = files.written_answers()
    written = [grade for grade in grades if grade.name in answers or grade.auto_score is None]
    if any(grade.manual_score is None or grade.needs_manual_grade for grade in written):
        yield "written answers to mark"
    if any(grade.needs_manual_grade for grade in grades if grade not in written):
        yield "marks of yours to confirm"


def listed(paths: list[Path]) -> str:
    return ", ".join(path.as_posix() for path in paths)
