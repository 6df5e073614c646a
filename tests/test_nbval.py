"""nbval guards the mathematics, and `betalib refresh` stores what it compares."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import betalib
from betalib.course import lessons
from betateach.refresh import refresh

FAULTS = {
    "variance": (3, "(self.strength + 1))", "self.strength)"),
    "update": (4, 'validation.count("failures", failures)', "failures + successes"),
    "interval": (5, 'inner_probability("mass", mass)) / 2', 'inner_probability("mass", mass))'),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_the_lesson_that_teaches_it(fault, tmp_path, request):
    number, right, wrong = FAULTS[fault]
    shutil.copytree(Path(betalib.__file__).parent, tmp_path / "betalib")
    [source] = tmp_path.rglob("distribution.py")
    code = source.read_text(encoding="utf-8")
    assert code.count(right) == 1
    source.write_text(code.replace(right, wrong), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-x", "-p", "no:cacheprovider", lessons()[number - 1]],
        cwd=request.config.rootpath,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Cell outputs differ" in done.stdout


def test_refreshing_twice_changes_nothing(tmp_path):
    copy = Path(shutil.copy(lessons()[0], tmp_path))
    notebook = nbformat.read(copy, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    nbformat.write(notebook, copy)
    assert refresh(copy)
    once = copy.read_bytes()
    assert b"image/png" in once and b"widget-view" not in once
    assert not refresh(copy) and copy.read_bytes() == once


def test_a_failing_notebook_is_left_as_it_was(tmp_path):
    path = tmp_path / "broken.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        refresh(path)
    assert path.read_bytes() == before
