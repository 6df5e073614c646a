"""nbval guards the mathematics and the pictures, and `betalib refresh` stores what it compares."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import betalib
from betateach.refresh import refresh
from lessonkit.course import lessons
from lessonkit.outputs.stored import FINGERPRINT

FAULTS = {
    "variance": (3, "(self.strength + 1))", "self.strength)"),
    "update": (4, 'validation.count("failures", failures)', "failures + successes"),
    "interval": (5, 'inner_probability("mass", mass)) / 2', 'inner_probability("mass", mass))'),
}


def nbval(notebook, request, *options, **environment):
    """Test one notebook with this project's settings."""
    options = "-c", request.config.inipath, "-p", "no:cacheprovider", "-rN", "-n0", *options
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options, notebook],
        cwd=request.config.rootpath,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_the_lesson_that_teaches_it(fault, tmp_path, request):
    number, right, wrong = FAULTS[fault]
    shutil.copytree(Path(betalib.__file__).parent, tmp_path / "betalib")
    [source] = tmp_path.rglob("distribution.py")
    code = source.read_text(encoding="utf-8")
    assert code.count(right) == 1
    source.write_text(code.replace(right, wrong), encoding="utf-8")
    done = nbval(lessons()[number - 1], request, "-x", PYTHONPATH=str(tmp_path))
    assert done.returncode == 1 and "Cell outputs differ" in done.stdout


def test_an_error_in_an_answer_cell_fails_in_spite_of_its_tag(tmp_path, request):
    cell = nbformat.v4.new_code_cell("print(1)", metadata={"tags": ["raises-exception"]})
    cell.execution_count, cell.outputs = 1, [nbformat.v4.new_output("stream", text="1\n")]
    cell.source += "\n1 / 0"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "answer.ipynb")
    done = nbval(tmp_path / "answer.ipynb", request)
    assert done.returncode == 1 and "Cell outputs differ" in done.stdout


PICTURES = {  # for each way of showing a picture: a cell that does so with `draw`
    "explore": "explore(draw, n=IntSlider(3))",
    "show": "show(draw, n=3)",
    "predict": """Choice(name="99a", question="?", scene=".", options={"a": "."}, right="a",
       draw=lambda ax, guess, revealed: draw(ax, 3))
predict("99a")""",
}
DRAW = """def draw(ax, n):
    plot_density(ax, Beta(140 + n, 110), top=15)
    return "The same caption."
"""
PICTURE_FAULTS = {
    "a stray line": ("    return", "    ax.axhline(1)\n    return"),
    "a curve moved by one head": ("140", "141"),
}


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    imports = "from ipywidgets import IntSlider\nfrom betalib import *"
    cells = [nbformat.v4.new_code_cell(cell) for cell in (imports, DRAW, *PICTURES.values())]
    path = tmp_path_factory.mktemp("pictures") / "pictures.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    return path


@pytest.mark.parametrize("fault", PICTURE_FAULTS)
def test_a_changed_picture_fails_until_it_is_refreshed(fault, pictures, tmp_path, request):
    notebook, path = nbformat.read(pictures, 4), tmp_path / pictures.name
    notebook.cells[1].source = DRAW.replace(*PICTURE_FAULTS[fault])
    nbformat.write(notebook, path)
    report = nbval(path, request).stdout
    assert report.count(f"mismatch '{FINGERPRINT}'") == len(PICTURES), report
    assert refresh(path)
    assert nbval(path, request).returncode == 0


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
