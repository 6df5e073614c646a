"""Runs nbgrader as a teacher does, in a copy of the homework folder."""

import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

HOMEWORK = Path(__file__).parents[2] / "teaching" / "homework"
# nbgrader looks for alembic on the PATH, and this environment may not be activated.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def nbgrader(course, *arguments, **variables):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    environment = os.environ | {"PATH": PATH, "BETALIB_THROWAWAY_MACHINE": ""} | variables
    return subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)


def succeed(course, *arguments, **variables):
    done = nbgrader(course, *arguments, **variables)
    assert done.returncode == 0, done.stderr
    return done.stderr


def copy_course(course, term):
    shutil.copytree(HOMEWORK / "source", course / "source")
    for name in (".gitignore", "term_numbers.py"):
        shutil.copy(HOMEWORK / name, course)
    config = (HOMEWORK / "nbgrader_config.py").read_text("utf-8")
    config = re.sub(r"(?m)^TERM = \d+", f"TERM = {term!r}", config)
    (course / "nbgrader_config.py").write_text(config, "utf-8")


def read(folder, assignment):
    return nbformat.read(folder / assignment / f"{assignment}.ipynb", as_version=4)


def marking(cell):
    return cell.metadata.get("nbgrader", {})


def cell_named(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def errors(notebook):
    """The cells that raised or warned, by name."""
    return {
        cell.id: output
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "error" or output.get("name") == "stderr"
    }


def hand_in(course, student, notebook):
    """Save homework 1 of term 1 where the README says."""
    path = course / "term1/submitted" / student / "homework1/homework1.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def exported(course, **variables):
    """Each student's score and note."""
    succeed(course, "export", **variables)
    with open(course / "term1/grades.csv", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    return {
        row["student_id"]: (float(row["score"]) if row["score"] else None, row.get("note"))
        for row in rows
    }


@contextmanager
def gradebook(course):
    with Gradebook(f"sqlite:///{course / 'term1/gradebook.db'}") as book:
        yield book
        book.db.commit()


def mark_by_hand(course, student, marks):
    """What Formgrader stores when a mark is typed."""
    with gradebook(course) as book:
        for question, mark in marks.items():
            grade = book.find_grade(question, "homework1", "homework1", student)
            grade.manual_score, grade.needs_manual_grade = mark, False
