"""Learners keep their copies of released lessons, which must still run and mark rightly."""

import re
import subprocess
from pathlib import Path

import nbformat
import pytest
from scipy import stats
from showing import showing
from test_workbench import ARMS, run, start, upload

import betalib
from betalib import Exercise, check
from lessonkit.course import lessons
from lessonkit.explorers.explorer import Explorer

FIRST, SECOND = "38656fa", "c4064c6"
COPIES = [*((FIRST, each) for each in lessons()[:10]), *((SECOND, each) for each in lessons())]
every_copy = pytest.mark.parametrize(
    ("release", "lesson"), COPIES, ids=lambda x: getattr(x, "stem", x)
)


def released(release, path):
    command = ["git", "show", f"{release}:{path}"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")


@every_copy
def test_it_runs_and_its_sliders_reach_their_ends(release, lesson):
    names = {}
    with showing() as shown:
        for cell in nbformat.reads(released(release, f"notebooks/{lesson.name}"), 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    explorers = [widget for widget in shown.widgets if isinstance(widget, Explorer)]
    assert explorers
    for explorer in explorers:
        for control in explorer.controls.values():
            if isinstance(control.value, int | float) and hasattr(control, "max"):
                control.value = control.max
            assert explorer.view.error is None, explorer.view.caption


@every_copy
def test_its_exercises_keep_their_answers(release, lesson, monkeypatch):
    folder = "betalib" if release == FIRST else "notebooks"
    source = released(release, f"{folder}/answers/lesson_{lesson.name[:2]}.py")
    source = re.sub(r"from \.\.interaction.*", "", source)
    exercises = {}

    def collect(name, **parts):
        exercises[name] = Exercise("", **parts)

    stand_ins = {"Exercise": collect, "Choice": dict, "Estimate": dict}
    stand_ins["drill"] = lambda *_, **__: id
    for name, stand_in in stand_ins.items():  # so that the course's own questions stay as they are
        monkeypatch.setattr(betalib, name, stand_in)
    exec(re.sub(r"from \.\.\S+", "from betalib", source), stand_ins)
    assert len(exercises) >= 3
    for name, exercise in exercises.items():
        assert check(name, exercise.answer).correct, name
        assert not any(check(name, mistake).correct for mistake, _ in exercise.mistakes), name


@pytest.mark.parametrize(("release", "places"), [(FIRST, 3), (SECOND, 4)])
def test_its_workbench_still_works(release, places):
    bench = start(run(nbformat.reads(released(release, "notebooks/10_your_own_data.ipynb"), 4)))
    upload(bench, ARMS, successes="bought", trials="visits", by="design")
    bench.group.value = "A"
    low, high = stats.beta.interval(0.95, 121, 2281)
    assert f"{low:.{places}f} to {high:.{places}f}" in bench.view.caption
