"""`betalib refresh` never loses an edit, and files are written whole or not at all."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from betateach.refresh import notebooks_in, refresh
from lessonkit.files import create_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, symlinks and rlimits")


def notebook(folder, source):
    nbformat.write(new_notebook(cells=[new_code_cell(source)]), folder / "own.ipynb")
    return folder / "own.ipynb"


def test_an_edit_saved_meanwhile_survives(tmp_path):
    save = "import nbformat as f; nb = f.read('own.ipynb', 4)\n"
    save += "nb.cells.append(f.v4.new_markdown_cell('new')); f.write(nb, 'own.ipynb')"
    path = notebook(tmp_path, save)
    with pytest.raises(ValueError, match="saved while it ran"):
        refresh(path)
    assert nbformat.read(path, 4).cells[-1].source == "new"


@posix_only
def test_it_keeps_the_mode_and_the_symlink(tmp_path):
    path, link = notebook(tmp_path, "6 * 7"), tmp_path / "link.ipynb"
    path.chmod(0o640)
    link.symlink_to(path)
    assert refresh(link) and link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    assert nbformat.read(path, 4).cells[0].outputs[0].data["text/plain"] == "42"


def test_a_failed_cell_is_given_by_its_place(tmp_path):
    cells = [new_markdown_cell("# Mine"), new_code_cell("1"), new_code_cell("undefined")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    with pytest.raises(ValueError, match="because cell 3 failed"):
        refresh(tmp_path / "own.ipynb")


def test_a_dead_kernel_is_named(tmp_path):
    path = notebook(tmp_path, "import os; os._exit(1)")
    before = path.read_bytes()
    with pytest.raises(ValueError, match="its kernel failed"):
        refresh(path)
    assert path.read_bytes() == before


def test_a_number_means_the_users_own_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="betalib start"):
        notebooks_in("4")
    copy = Path("beta-lessons", "04_conjugate_update.ipynb")
    copy.parent.mkdir()
    copy.touch()
    assert notebooks_in("4") == [copy.absolute()] and notebooks_in("beta-lessons") == [copy]


@posix_only
@pytest.mark.parametrize(("write", "name"), [("create_file", "new"), ("replace_file", "old")])
def test_a_full_disk_leaves_no_part_of_a_file(tmp_path, write, name):
    (tmp_path / "old").write_text("kept")
    code = f"import pathlib, resource; from lessonkit.files import {write}\n"
    code += "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
    code += f"{write}(pathlib.Path({name!r}), bytes(5000))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "File too large" in done.stderr and done.stderr.rstrip().endswith(f"{name}'")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "kept"}


def test_a_new_file_never_replaces_one(tmp_path):
    create_file(tmp_path / "a", b"first")
    with pytest.raises(FileExistsError):
        create_file(tmp_path / "a", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]
