"""With .gitconfig included, `git diff` of a lesson is one that a person can read."""

import shutil
import subprocess
from pathlib import Path

import nbformat

from betateach.refresh import refresh

ROOT = Path(__file__).parents[2]
SOURCE = """from betalib import Beta, plot_density, show
def draw(ax):
    plot_density(ax, Beta(2, 5))
    return f"The mean is {Beta(2, 5).mean:.3f}."
show(draw)"""


def test_a_diff_shows_source_and_numbers_and_a_picture_in_a_line(tmp_path):

    def git(*words):
        return subprocess.check_output(["git", *words], cwd=tmp_path, encoding="utf-8")

    def diff_after(source):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, id="a")])
        nbformat.write(notebook, tmp_path / "a.ipynb")
        refresh(tmp_path / "a.ipynb")
        diff = git("diff")
        git("add", ".")
        return diff

    git("init", "-q")
    for name in ".gitconfig", ".gitattributes":
        shutil.copy(ROOT / name, tmp_path)
    git("config", "include.path", "../.gitconfig")
    diff_after(SOURCE)
    moved = SOURCE.replace("(2, 5))", "(2, 6))")
    diff = diff_after(moved)
    assert "+    plot_density(ax, Beta(2, 6))" in diff and "image/png" in diff and len(diff) < 2500
    diff = diff_after(moved.replace("(2, 5).mean", "(2, 6).mean"))
    assert "0.286" in diff and "0.250" in diff and len(diff) < 2500
