"""Each lesson's independent values, from tests/lessons, and the lesson itself as it runs."""

from functools import cache
from pathlib import Path
from runpy import run_path

import nbformat
import pytest
from showing import showing

from lessonkit.course import lessons


def number_of(lesson):
    return int(lesson.name[:2])


every_lesson = pytest.mark.parametrize(
    "lesson", lessons(), ids=lambda path: f"lesson_{path.name[:2]}"
)


@cache
def facts(lesson):
    """What tests/lessons/lesson_NN.py works out without betalib."""
    return run_path(str(Path(__file__).parent / "lessons" / f"lesson_{lesson.name[:2]}.py"))


def cells(lesson, kind=None):
    return [cell for cell in nbformat.read(lesson, 4).cells if kind in (None, cell.cell_type)]


def tags(cell):
    return cell.metadata.get("tags", [])


@cache
def run(lesson):
    """Run the lesson in this process. Gives its names, and all that it showed."""
    names = {}
    with showing() as shown:
        for cell in cells(lesson, "code"):
            exec(cell.source, names)
    return names, shown
