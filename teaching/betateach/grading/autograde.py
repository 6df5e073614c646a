"""`nbgrader autograde`, and Formgrader's button for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbconvert.preprocessors import ExecutePreprocessor
from nbgrader.api import Gradebook, SubmittedNotebook
from nbgrader.converters import Autograde, NbGraderException
from traitlets import import_item

from .kernel import ExecuteApart
from .sandbox import NoSandbox, is_waived, require_sandbox
from .submission import Submission


class CarefulAutograde(Autograde):
    """Uses the sandbox, marks a changed file again, and leaves written answers to a person."""

    autograde_preprocessors: list
    force: bool

    def start(self) -> None:
        try:
            if not is_waived():
                require_sandbox()
        except NoSandbox as refusal:
            self.log.error("%s", refusal)
            raise NbGraderException(str(refusal)) from None
        self.autograde_preprocessors = [
            ExecuteApart if runs_code(step) else step for step in self.autograde_preprocessors
        ]
        self.forced = self.force
        super().start()

    def init_destination(self, assignment_id: str, student_id: str) -> bool:
        """Whether to mark this submission. If so, its last marked copy is removed."""
        self.submission = Submission(self.coursedir, assignment_id, student_id)
        self.earlier_answers = self.submission.written_answers()
        self.force = self.forced or not self.submission.is_marked() or self.submission.has_changed()
        return super().init_destination(assignment_id, student_id)

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        if links := self.submission.links():  # nbgrader would copy in what they point to
            raise NbGraderException(f"{links[0]} is a link. Remove it, or put a file in its place.")
        super().init_assignment(assignment_id, student_id)

    def convert_single_notebook(self, notebook_filename: str) -> None:
        with self.marks_of(notebook_filename) as marks:
            settled = {
                grade.name
                for grade in marks.grades
                if grade.manual_score is not None and not grade.needs_manual_grade
            }
        super().convert_single_notebook(notebook_filename)
        answers = self.submission.written_answers()
        with self.marks_of(notebook_filename) as marks:
            # nbgrader takes an untouched stub for no answer, but the answer may be in any cell.
            for grade in marks.grades:
                if grade.name in answers:
                    unchanged = answers[grade.name] == self.earlier_answers.get(grade.name)
                    grade.needs_manual_grade = not (unchanged and grade.name in settled)
                    grade.auto_score = None
            for comment in marks.comments:
                comment.auto_comment = None  # "No response."

    @contextmanager
    def marks_of(self, notebook_filename: str) -> Iterator[SubmittedNotebook]:
        names = self.init_single_notebook_resources(notebook_filename)["nbgrader"]
        with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as gradebook:
            yield gradebook.find_submission_notebook(
                names["notebook"], names["assignment"], names["student"]
            )
            gradebook.db.commit()


def runs_code(step: object) -> bool:
    """A setting gives each step as a class, a class's name or a function."""
    step = import_item(step) if isinstance(step, str) else step
    return isinstance(step, type) and issubclass(step, ExecutePreprocessor)
