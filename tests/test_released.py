"""Learners keep their copies of release 0.1.0's lessons, which must still run and mark rightly."""

import re
import subprocess
from pathlib import Path

import nbformat
import pytest
from conftest import missing
from showing import showing

from betalib import Exercise, check
from lessonkit.course import lessons
from lessonkit.explorers.explorer import Explorer

RELEASE = "38656fa"
pytestmark = pytest.mark.parametrize("lesson", lessons()[:10], ids=lambda path: path.name[:2])


def released(path):
    command = ["git", "show", f"{RELEASE}:{path}"]
    done = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, encoding="utf-8")
    return done.stdout or missing("the released lessons come from git's history")


def test_it_runs_and_its_sliders_reach_their_ends(lesson):
    names = {}
    with showing() as shown:
        for cell in nbformat.reads(released(f"notebooks/{lesson.name}"), 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    explorers = [widget for widget in shown.widgets if isinstance(widget, Explorer)]
    assert explorers
    for explorer in explorers:
        for control in explorer.controls.values():
            if isinstance(control.value, int | float) and hasattr(control, "max"):
                control.value = control.max
            assert explorer.view.error is None, explorer.view.caption


def test_its_exercises_keep_their_answers(lesson):
    source = released(f"betalib/answers/lesson_{lesson.name[:2]}.py")
    source = re.sub(r"from \.\.interaction.*", "", source)
    exercises = {}

    def collect(name, **parts):
        exercises[name] = Exercise("", **parts)

    names = {"Exercise": collect, "Choice": dict, "Estimate": dict}
    exec(re.sub(r"from \.\.\S+", "from betalib", source), names)
    assert len(exercises) >= 3
    for name, exercise in exercises.items():
        assert check(name, exercise.answer).correct, name
        assert not any(check(name, mistake).correct for mistake, _ in exercise.mistakes), name
