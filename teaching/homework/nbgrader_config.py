"""nbgrader's settings for the homework. Run nbgrader from this folder."""

import re
from pathlib import Path
from runpy import run_path

from nbformat import NotebookNode

from betateach.grading import GradeSheet, RestoreCells  # importing it turns the sandbox on

TERM = 1  # Add one for a new term: new numbers, and a new folder for the students' work.

if type(TERM) is not int:  # nbgrader would log an ordinary exception and carry on
    raise SystemExit(f"TERM in nbgrader_config.py must be a whole number such as 2, not {TERM!r}.")

HERE = Path(__file__).resolve().parent
NUMBERS = run_path(str(HERE / "term_numbers.py"))["numbers"](TERM)


def fill_in_numbers(notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
    """Write this term's value over each NUMBER.name, and drop the cell that defines NUMBER."""
    notebook.cells = [
        cell for cell in notebook.cells if "source-only" not in cell.metadata.get("tags", [])
    ]
    for cell in notebook.cells:
        cell.source = re.sub(r"NUMBER\.(\w+)", lambda m: str(getattr(NUMBERS, m[1])), cell.source)
    return notebook, resources


c = get_config()  # noqa: F821 (nbgrader supplies it)
c.GenerateAssignment.preprocessors.prepend([fill_in_numbers])
c.GenerateSolution.preprocessors.prepend([fill_in_numbers])

folder = f"term{TERM}"
(HERE / folder).mkdir(exist_ok=True)
c.CourseDirectory.root = str(HERE)
c.CourseDirectory.course_id = "beta"
c.CourseDirectory.db_url = f"sqlite:///{HERE / folder / 'gradebook.db'}"
for step in ("release", "solution", "submitted", "autograded", "feedback"):
    c.CourseDirectory[f"{step}_directory"] = f"{folder}/{step}"
c.Autograde.sanitize_preprocessors.prepend([RestoreCells(HERE / folder / "release")])
c.ExportApp.plugin_class = GradeSheet
c.GradeSheet.folder = str(HERE / folder)
c.ExportPlugin.to = str(HERE / folder / "grades.csv")

c.GenerateFeedback.force = True  # or a page would keep the marks that it was first written with
c.Execute.timeout = 60  # seconds for a cell, after which it is interrupted and marking goes on
