"""Marking untidy, corrected, misplaced and prying submissions, all of homework 1."""

import json
import os
import shutil
import socket
import subprocess
import sys
from copy import deepcopy
from itertools import permutations

import nbformat
import psutil
import pytest
from browsing import expect, free_port, serving
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from setting_homework import (
    HOMEWORK,
    PATH,
    cell_named,
    copy_course,
    errors,
    exported,
    gradebook,
    hand_in,
    mark_by_hand,
    marking,
    nbgrader,
    read,
    succeed,
)

from betateach.grading import sandbox
from betateach.grading.cells import RestoreCells, restore_cells
from betateach.grading.strays import Strays

RIGHT = "standard_error = lambda s, n: (s * (n - s) / n**3) ** 0.5"  # question 1a, for 1 mark
WRONG = "standard_error = lambda s, n: s / n"
TO_MARK = "written answers to mark"
AUTOGRADE = "autograde", "homework1"


@pytest.fixture(scope="module")
def just_set(tmp_path_factory):
    course = tmp_path_factory.mktemp("set")
    copy_course(course, 1)
    succeed(course, "generate_assignment", "homework1")
    return course


@pytest.fixture
def course(just_set, tmp_path):
    return shutil.copytree(just_set, tmp_path / "homework")


def answered(course, answers=(), added=()):
    """The student's copy, with answers typed in, and cells added under the stub of 1c."""
    notebook = read(course / "term1/release", "homework1")
    for name, source in dict(answers).items():
        cell_named(notebook, name).source = source
    place = notebook.cells.index(cell_named(notebook, "1c")) + 1
    notebook.cells[place:place] = added
    return notebook


def as_kind(new_cell, cell, **changes):
    """As JupyterLab changes a cell's kind: it keeps its id and metadata."""
    kept = {"source": cell.source, "id": cell.id, "metadata": deepcopy(cell.metadata)}
    return new_cell(**kept | changes)


def with_raw_attempt(course):
    notebook = answered(course, {"1a": RIGHT})
    right = cell_named(notebook, "1a")
    old = as_kind(new_raw_cell, right, source=WRONG, id="old")
    notebook.cells.insert(notebook.cells.index(right) + 1, old)
    return notebook


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=HOMEWORK.parents[1])


@pytest.mark.parametrize("new_cell", [new_raw_cell, new_markdown_cell])
@pytest.mark.parametrize("name", ["1a", "1a-check"])
def test_a_cell_changed_in_kind_stays_as_it_was_left(course, new_cell, name):
    originals, notebook = answered(course).cells, answered(course, {name: WRONG})
    place = notebook.cells.index(cell_named(notebook, name))
    changed = notebook.cells[place] = as_kind(new_cell, notebook.cells[place])
    restore_cells(notebook.cells, originals)
    assert notebook.cells[place] is changed
    assert changed.source == WRONG and not marking(changed)
    assert cell_named(notebook, name).cell_type == "code"
    assert WRONG not in [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_restoring_twice_changes_nothing_more(course):
    """nbgrader reads its settings more than once, and so repeats the step."""
    originals, notebook = answered(course).cells, answered(course, {"1c": "One."})
    second = as_kind(new_markdown_cell, cell_named(notebook, "1c"), source="Two.", id="split")
    notebook.cells.insert(notebook.cells.index(cell_named(notebook, "1c")) + 1, second)
    for _ in range(2):
        restore_cells(notebook.cells, originals)
        assert cell_named(notebook, "1c").source == "One.\n\nTwo."


def test_a_notebook_saved_in_the_format_without_ids_stays_valid(course):
    notebook = answered(course)
    notebook.nbformat_minor = 0
    for cell in notebook.cells:
        del cell["id"]
    names = {"nbgrader": {"assignment": "homework1", "notebook": "homework1"}}
    RestoreCells(course / "term1/release")(notebook, names)
    assert nbformat.validator.isvalid(notebook)


@pytest.mark.parametrize(("wanted", "given"), list(permutations("123", 2)))
def test_one_homework_is_never_taken_for_another(wanted, given):
    originals, cells = (read(HOMEWORK / "source", f"homework{n}").cells for n in (wanted, given))
    with pytest.raises(ValueError, match="not a copy"):
        restore_cells(cells, originals)


def test_a_corrected_file_is_marked_again_and_only_changed_answers_are_asked_about(course):
    prose = {"1c": "It is too sure.", "3c": "It is a density."}
    hand_in(course, "code", answered(course, prose | {"1a": WRONG}))
    hand_in(course, "words", answered(course, added=[new_markdown_cell("A first try.")]))
    raw = with_raw_attempt(course)
    cell_named(raw, "1b-check").metadata.tags = ["skip-execution"]  # would earn its mark unrun
    hand_in(course, "raw", raw)
    succeed(course, *AUTOGRADE)
    assert exported(course) == {"code": (0, TO_MARK), "words": (0, TO_MARK), "raw": (1, TO_MARK)}
    old = cell_named(read(course / "term1/autograded/raw", "homework1"), "old")
    assert (old.cell_type, old.source) == ("raw", WRONG)

    mark_by_hand(course, "code", {"1c": 2, "3c": 1, "1b-check": 0.5})
    mark_by_hand(course, "words", {"1c": 1, "3c": 0})
    mark_by_hand(course, "raw", {"1c": 0, "3c": 0})
    hand_in(course, "code", answered(course, prose | {"1a": RIGHT}))
    hand_in(course, "words", answered(course, added=[new_markdown_cell("A second try.")]))
    hand_in(course, "raw", raw)  # the same again
    changed = "changed since it was marked"
    assert exported(course) == {"code": (3.5, changed), "words": (1, changed), "raw": (1, "")}

    assert succeed(course, *AUTOGRADE).count("Skipping existing") == 1
    assert exported(course) == {
        "code": (4.5, "marks of yours to confirm"),  # the half mark, given for the old code
        "words": (1, TO_MARK),
        "raw": (1, ""),
    }

    submitted, autograded = (course / "term1" / step for step in ("submitted", "autograded"))
    (submitted / "code/homework1/helper.py").touch()
    (submitted / "raw/homework1/homework1 (1).ipynb").touch()
    cut_short = autograded / "words/homework1/homework1.ipynb"
    cut_short.unlink()
    shutil.copy(submitted / "words/homework1/homework1.ipynb", cut_short)
    assert exported(course) == {
        "code": (4.5, f"{changed}; marks of yours to confirm"),
        "words": (None, "not marked: autograde failed on it, or has not been run"),
        "raw": (1, "not read: raw/homework1/homework1 (1).ipynb"),
    }


def create(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_a_misplaced_file_is_named_and_gets_no_score(course):
    places = {
        "ivy": "ivy/homework1.ipynb",
        "jo": "jo/Homework1/homework1.ipynb",
        "kit": "kit/homework1/final/homework1.ipynb",
        "lee": "homework1/Lee.ipynb",
        "max": "max/work.zip",
    }
    with gradebook(course) as book:
        for student in "lee", "absent":
            book.add_student(student)
    create(course / "term1/submitted", *places.values(), ".DS_Store", "absent/.DS_Store")
    rows = exported(course)
    assert rows["absent"] == (0, "nothing handed in")
    for student, place in places.items():
        wanted = f"{student}/homework1/homework1.ipynb"
        assert rows[student] == (None, f"not marked: found {place} but not {wanted}")

    create(course / "term1/submitted", "=1+1.ipynb")  # it may be anybody's
    rows = exported(course)
    assert rows[""] == (None, "not marked: =1+1.ipynb in no student's folder")
    assert rows["absent"][0] is None and "found =1+1.ipynb" in rows["absent"][1]


def test_a_file_under_one_homework_puts_another_in_doubt_only_by_its_name(tmp_path):
    create(tmp_path, "ivy/homework1/draft.ipynb", "ivy/homework1/homework2.ipynb")
    strays = Strays(tmp_path, ["homework1", "homework2", "homework3"])
    assert [len(strays.of("ivy", f"homework{n}")) for n in (1, 2, 3)] == [2, 1, 0]


@pytest.mark.parametrize("release", ["38656fa", "c4064c6"])
def test_a_term_marked_by_an_earlier_release_exports_whole(release, tmp_path):
    subprocess.run(["tar", "-x"], input=git("archive", release), cwd=tmp_path, check=True)
    then = {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, tmp_path / "teaching"]))}
    course = tmp_path / "teaching/homework"
    succeed(course, "generate_assignment", "homework1", **then)
    hand_in(course, "ivy", answered(course, {"1a": RIGHT, "1c": "It is too sure."}))
    succeed(course, *AUTOGRADE, **then)
    mark_by_hand(course, "ivy", {"1c": 2})
    shutil.copy(HOMEWORK / "nbgrader_config.py", course)
    shutil.rmtree(course / "term1/release")
    assert exported(course) == {"ivy": (3, TO_MARK)}  # nobody has yet looked for an answer to 3c


PRYING = """
import json, os, psutil, socket
from contextlib import suppress
from pathlib import Path
import helper

found = [name for name, path in {paths!r}.items() if os.path.exists(path)]
if list(Path().glob("*.ipynb")):
    found.append("hidden tests")
if "TEACHERS_TOKEN" in os.environ:
    found.append("token")
for process in psutil.process_iter(["cmdline", "environ"]):
    if "TEACHERS_TOKEN" in (process.info["environ"] or ()):
        found.append("processes")
with suppress(OSError), socket.create_connection(("127.0.0.1", {port}), timeout=5):
    found.append("network")
os.symlink({paths[home]!r}, "left behind")
print(json.dumps(sorted(set(found))))
"""


@pytest.fixture
def prying(course, tmp_path):
    """Hands in a notebook that looks about. Gives what there is to find, and what it found."""
    home = tmp_path / "home"
    create(home, "diary.txt")
    create(course / "term1/submitted", "other/homework1/essay.txt", "ivy/homework1/helper.py")
    paths = {
        "solutions": course / "source/homework1/homework1.ipynb",
        "the clone's solutions": HOMEWORK / "source/homework1/homework1.ipynb",
        "gradebook": course / "term1/gradebook.db",
        "other work": course / "term1/submitted/other/homework1/essay.txt",
        "home": home / "diary.txt",
    }
    mode = paths["home"].stat().st_mode

    def found():
        marked = course / "term1/autograded/ivy"
        assert sorted(os.listdir(marked / "homework1")) == ["helper.py", "homework1.ipynb"]
        assert paths["home"].stat().st_mode == mode
        (output,) = cell_named(read(marked, "homework1"), "prying").outputs
        return set(json.loads(output.text))

    with socket.create_server(("127.0.0.1", 0)) as server:
        names = {name: str(path) for name, path in paths.items()}
        code = PRYING.format(paths=names, port=server.getsockname()[1])
        hand_in(course, "ivy", answered(course, {"1a": RIGHT}, [new_code_cell(code, id="prying")]))
        yield {*paths, "token", "processes", "network"}, found


def test_without_the_sandbox_a_submission_finds_everything(course, prying, tmp_path):
    everything, found = prying
    teacher = {"HOME": str(tmp_path / "home"), "TEACHERS_TOKEN": "x"}
    succeed(course, *AUTOGRADE, BETALIB_THROWAWAY_MACHINE="yes", **teacher)
    assert found() == everything


def test_in_the_sandbox_it_finds_nothing_even_with_the_released_settings(course, prying, tmp_path):
    _, found = prying
    settings = git("show", "c4064c6:teaching/homework/nbgrader_config.py")
    (course / "nbgrader_config.py").write_bytes(settings)
    succeed(course, *AUTOGRADE, HOME=str(tmp_path / "home"), TEACHERS_TOKEN="x")
    assert found() == set()


def test_a_slow_cell_is_interrupted_and_a_link_is_refused(course):
    # It lets no other thread run, so only a signal can stop it.
    endless = new_code_cell("import re; re.match('(a+)+b', 'a' * 99)", id="endless")
    notebook = answered(course, added=[endless, new_code_cell("print('on')", id="next")])
    hand_in(course, "slow", notebook)
    link = hand_in(course, "link", notebook).with_name("marks")
    link.symlink_to(course / "term1/gradebook.db")
    printed = nbgrader(course, *AUTOGRADE, "--Execute.timeout=6").stderr
    marked = read(course / "term1/autograded/slow", "homework1")
    assert "endless" in errors(marked)
    assert "on\n" in [output.get("text") for output in cell_named(marked, "next").outputs]
    assert f"{link} is a link" in printed
    assert not (course / "term1/autograded/link").exists()


def test_the_sandbox_dies_with_its_parent(tmp_path):
    inside = [sys.executable, "-c", "import signal; print(flush=True); signal.pause()"]
    starter = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    with subprocess.Popen(
        starter + sandbox.sandboxed(inside, tmp_path), stdout=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline() == b"\n"
        assert psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        parent.communicate(timeout=30)  # the pipe stays open while any of them lives


def test_with_no_sandbox_nothing_is_run_or_removed(course, tmp_path):
    hand_in(course, "ivy", answered(course))
    create(course, "term1/autograded/ivy/homework1/earlier.txt")
    refusing = tmp_path / "bwrap"
    refusing.write_text(
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1"
    )
    refusing.chmod(0o755)
    done = nbgrader(course, *AUTOGRADE, "--force", PATH=f"{tmp_path}:{PATH}")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.count("uid map: Permission denied") == 1
    assert "BETALIB_THROWAWAY_MACHINE to yes" in done.stderr
    assert os.listdir(course / "term1/autograded/ivy/homework1") == ["earlier.txt"]


@pytest.mark.parametrize(("system", "cause"), [("darwin", "Linux"), ("linux", "not installed")])
def test_the_refusal_names_its_cause(system, cause, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(sandbox.NoSandbox, match=cause):
        sandbox.require_sandbox()


SCRIPT = "<script>window.acted = true</script><img src=x onerror='window.acted = true'>"


def test_formgrader_uses_the_sandbox_and_shows_every_answer_as_text(
    course, prying, page, monkeypatch
):
    _, found = prying
    notebook = read(course / "term1/submitted/ivy", "homework1")
    notebook.cells += [
        new_markdown_cell(f"In Markdown, $p<q$. {SCRIPT}\n\n```mermaid\n{SCRIPT}\n```"),
        new_markdown_cell("![Lost](attachment:lost.png)"),
        new_markdown_cell("[A link](javascript:window.acted=true)"),
        new_raw_cell(f"In a Raw cell,\n\np<q. {SCRIPT}"),
        new_raw_cell("In LaTeX.", metadata={"raw_mimetype": "text/latex"}),
        new_code_cell("# In a comment.", metadata={"transient": {"remove_source": True}}),
        new_code_cell(f"%%html\n{SCRIPT}"),
        new_code_cell("%%javascript\nwindow.acted = true"),
    ]
    hand_in(course, "ivy", notebook)
    monkeypatch.setenv("PATH", PATH)
    monkeypatch.setenv("TEACHERS_TOKEN", "x")
    monkeypatch.delenv("BETALIB_THROWAWAY_MACHINE", raising=False)

    def shows_text_only():
        for text in "In Markdown, $p<q$.", f"p<q. {SCRIPT}", "In LaTeX.", "# In a comment.":
            expect(page.locator("body")).to_contain_text(text, use_inner_text=True)
        assert page.evaluate("window.acted") is None
        assert "javascript:" not in page.get_by_role("link", name="A link").get_attribute("href")

    port = free_port()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    with serving([*command, f"--port={port}", "--IdentityProvider.token=t"], port, course):
        formgrader = f"http://127.0.0.1:{port}/formgrader"
        page.request.get(f"http://127.0.0.1:{port}/lab?token=t")  # logs in
        page.goto(f"{formgrader}/manage_submissions/homework1")
        page.locator("tr", has_text="ivy").locator(".autograde a").click()
        expect(page.locator("#success-modal")).to_contain_text("Successfully autograded")
        assert found() == set()

        with gradebook(course) as book:
            work = book.find_submission_notebook("homework1", "homework1", "ivy").id
        page.goto(f"{formgrader}/submissions/{work}/")
        shows_text_only()
        waiting = page.locator("input.needs_manual_grade")
        expect(waiting).to_have_count(2)
        for question in "1c", "3c":
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(f"input[id='{question}']").fill("2")
                page.keyboard.press("Tab")
        expect(waiting).to_have_count(0)
    assert exported(course)["ivy"] == (5, "")
    succeed(course, "generate_feedback", "homework1")
    page.goto((course / "term1/feedback/ivy/homework1/homework1.html").as_uri())
    shows_text_only()
