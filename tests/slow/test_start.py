"""`betalib start`, from a clone and from a built wheel."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import nbformat
import pytest
from browsing import BETALIB, edit, free_port, own_settings, serving
from nbformat.v4 import new_code_cell

from betateach.cli import split_folder
from lessonkit.course import COURSE, lessons
from lessonkit.jupyter import copies, trust
from lessonkit.jupyter.copies import copy_missing
from lessonkit.jupyter.start import lesson_to_open, prepare
from lessonkit.progress import Records

ROOT = Path(__file__).parents[2]
FOURTH = lessons()[3].name
not_on_windows = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or limits")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where the lessons will go, for a user whom Jupyter has never met."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "my lessons" / "é"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """A copy of the course that stands in for the installed one, and may be changed."""
    course = shutil.copytree(COURSE, tmp_path / "course")
    for module in copies, trust:
        monkeypatch.setattr(module, "COURSE", course)
    return course


@pytest.fixture
def first_release(folder):
    """The folder as release 0.1.0 made it."""
    folder.mkdir(parents=True)
    for lesson in lessons()[:10]:
        show = ["git", "show", f"38656fa:notebooks/{lesson.name}"]
        content = subprocess.run(show, cwd=ROOT, capture_output=True).stdout
        (folder / lesson.name).write_bytes(content)
    return folder


def files_in(folder):
    paths = [*folder.glob("*.ipynb"), *folder.glob("answers/*.py")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def authors(lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    assert trust.is_lesson(lesson)
    assert trust.changed_answers(lesson) == []
    known = trust.are_courses(lesson, [cell.source for cell in cells])
    return ["course" if is_known else "unknown" for is_known in known]


def add_work(lesson):
    edit(lesson, lambda cells: cells.append(new_code_cell("my_work = 1")))


def test_only_missing_files_are_added(folder):
    copy_missing(folder)
    assert files_in(folder) == files_in(COURSE)
    assert {"00_contents.ipynb", "glossary.ipynb", "answers/lesson_13.py"} < set(files_in(folder))
    first, second = (folder / lesson.name for lesson in lessons()[:2])
    first.write_text("my own work")
    second.unlink()
    assert [path.name for path in copy_missing(folder)] == [second.name]
    assert first.read_text() == "my own work"
    assert second.read_bytes() == lessons()[1].read_bytes()


@not_on_windows
def test_a_full_disk_leaves_no_part_of_a_file(tmp_path):
    command = ["sh", "-c", 'ulimit -f 100; exec "$0" start x', BETALIB]
    done = subprocess.run(
        command, cwd=tmp_path, env=own_settings(tmp_path), capture_output=True, text=True
    )
    assert done.returncode == 1 and ".ipynb" in done.stderr and "Traceback" not in done.stderr
    assert files_in(tmp_path / "x").items() < files_in(COURSE).items()
    assert not list(tmp_path.rglob("*.draft"))
    copy_missing(tmp_path / "x")
    assert files_in(tmp_path / "x") == files_in(COURSE)


@pytest.mark.parametrize("records_lost", [False, True])
def test_a_learners_edits_are_no_newer_version(folder, capsys, records_lost):
    prepare(folder, False)
    add_work(folder / FOURTH)
    (folder / "answers/lesson_04.py").write_text("# a teacher's own")
    if records_lost:
        shutil.rmtree(folder / ".betalib")
    before = files_in(folder)
    prepare(folder, True)
    assert capsys.readouterr().out == "Your lessons are up to date.\n"
    assert files_in(folder) == before


def test_an_update_keeps_the_old_lessons_whole_with_their_answers(folder, next_release, capsys):
    prepare(folder, False)
    add_work(folder / FOURTH)
    before = files_in(folder)

    def rewrite(cells):
        next(cell for cell in cells if cell.cell_type == "code").source += "\n# mended"

    edit(next_release / FOURTH, rewrite)
    (next_release / "answers/lesson_07.py").write_text("# mended")
    edit(next_release / lessons()[0].name, lambda cells: cells[0].metadata.update(trifle=1))
    prepare(folder, False)
    [line] = capsys.readouterr().out.splitlines()
    assert ": 4, 7." in line and "--update" in line
    assert files_in(folder) == before

    prepare(folder, True)
    [kept] = (folder / "earlier").iterdir()
    assert str(kept) in capsys.readouterr().out
    for name in FOURTH, lessons()[6].name, "answers/lesson_04.py", "answers/lesson_07.py":
        assert files_in(kept)[name] == before[name]
        assert files_in(folder)[name] == files_in(next_release)[name]
    assert set(authors(kept / FOURTH)) == {"course", "unknown"}, "it still wakes"
    prepare(folder, False)
    assert capsys.readouterr().out == ""


def test_the_first_releases_copies_wake_and_can_be_updated(first_release, capsys):
    folder = first_release
    add_work(folder / FOURTH)
    cut_short = folder / lessons()[1].name
    cut_short.write_bytes(cut_short.read_bytes()[:50_000])
    before = files_in(folder)
    prepare(folder, False)
    assert ": 1, 2, 3, 4, 5, 6, 7, 8, 9, 10." in capsys.readouterr().out
    assert before.items() < files_in(folder).items()
    for lesson in before.keys() - {cut_short.name, FOURTH}:
        assert set(authors(folder / lesson)) == {"course"}
    *theirs, mine = authors(folder / FOURTH)
    assert (set(theirs), mine) == ({"course"}, "unknown")

    prepare(folder, True)
    assert files_in(folder) == files_in(COURSE)
    assert before.items() < files_in(next((folder / "earlier").iterdir())).items()


def test_the_second_releases_copies_wake_with_their_own_answers(folder):
    archive = subprocess.check_output(["git", "archive", "c4064c6:notebooks"], cwd=ROOT)
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    prepare(folder, False)
    for lesson in folder.glob(trust.WAKING):
        assert set(authors(lesson)) == {"course"}


def test_a_changed_answers_file_holds_back_its_lesson_and_the_contents(folder):
    prepare(folder, False)
    (folder / "answers/lesson_04.py").write_text("# a classmate's")
    for name in FOURTH, "00_contents.ipynb":
        assert trust.changed_answers(folder / name) == ["answers/lesson_04.py"]
    assert trust.changed_answers(folder / lessons()[4].name) == []


def test_what_an_update_has_kept_wakes_even_if_it_is_cut_short(first_release, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    prepare(first_release, False)
    monkeypatch.setattr(copies, "replace_file", killed)
    with pytest.raises(KeyboardInterrupt):
        prepare(first_release, True)
    [kept] = (first_release / "earlier").iterdir()
    assert set(authors(kept / FOURTH)) == {"course"}


@not_on_windows
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_a_killed_commands_draft_does_not_stay(tmp_path, stop):
    dies = f"import os, signal; os.fsync = lambda _: os.kill(os.getpid(), signal.{stop})"
    command = [
        sys.executable,
        "-c",
        f"{dies}\nfrom betateach.cli import main; main()",
        "start",
        "x",
    ]
    assert subprocess.run(command, cwd=tmp_path, env=own_settings(tmp_path)).returncode
    assert len(list(tmp_path.rglob("*.draft"))) == (stop == "SIGKILL")
    copy_missing(tmp_path / "x")
    assert not list(tmp_path.rglob("*.draft"))


def test_only_the_folder_that_was_set_up_holds_lessons(folder, tmp_path):
    prepare(folder, False)
    assert trust.is_lesson(folder / FOURTH) and trust.is_lesson(folder / "00_contents.ipynb")
    assert not trust.is_lesson(folder / "04_mine.ipynb")
    assert not trust.is_lesson(shutil.copytree(folder, tmp_path / "copied") / FOURTH)
    shutil.rmtree(folder)
    prepare(tmp_path / "theirs", False)
    assert not trust.is_lesson((tmp_path / "theirs").rename(folder) / FOURTH)


@pytest.mark.parametrize(
    ("place", "opened"),
    [(None, "01"), (FOURTH, "04"), ("../../a.ipynb", "01"), (["damaged"], "01")],
)
def test_it_opens_where_the_learner_stopped(folder, place, opened):
    Records(folder).write("place", {"lesson": place})
    assert lesson_to_open(folder).startswith(opened)


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "beta-lessons", ""),
        ("mine --port 9", "mine", "--port 9"),
        ("--port 9 mine", "mine", "--port 9"),
        ("--no-browser mine --port=9", "mine", "--no-browser --port=9"),
        ("--ip localhost", "beta-lessons", "--ip localhost"),
    ],
)
def test_the_folder_is_told_from_the_options(words, folder, options):
    found, passed_on = split_folder(words.split())
    assert (found.name, passed_on) == (folder, options.split())


@pytest.mark.parametrize(
    ("words", "cause"), [(["a file"], "is a file"), (["a", "b"], "one folder")]
)
def test_a_bad_folder_gets_one_clear_line(tmp_path, words, cause):
    (tmp_path / "a file").write_text("kept")
    done = subprocess.run([BETALIB, "start", *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "a file").read_text() == "kept"


@not_on_windows
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_is_private_whatever_the_settings_and_stops_cleanly(tmp_path, stop):
    (tmp_path / "config").mkdir()
    lax = {"ServerApp": {"ip": "nowhere.invalid"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "config/jupyter_server_config.json").write_text(json.dumps(lax))
    port = free_port()
    with serving([BETALIB, "start", "--no-browser", "--port", str(port)], port, tmp_path) as server:
        contents = f"http://127.0.0.1:{port}/api/contents"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(contents)
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"http://127.0.0.1:{port}/betalib/worked", data=b"{}")
        log = (tmp_path / "server.log").read_text()
        token = re.search(r"127.0.0.1:\d+/lab/tree/01_coin_intuition.ipynb\?token=(\w{32,})", log)[
            1
        ]
        listed = json.load(urllib.request.urlopen(f"{contents}?token={token}"))["content"]
        assert FOURTH in [each["name"] for each in listed] and (tmp_path / "beta-lessons").is_dir()
        server.send_signal(stop)
        assert server.wait(60) == 0
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def test_the_wheel_holds_the_lessons_and_nothing_private(tmp_path, request):
    uv = shutil.which("uv")
    source = tmp_path / "source"
    left_out = shutil.ignore_patterns(".venv*", ".git", "node_modules")
    shutil.copytree(request.config.rootpath, source, ignore=left_out)
    (source / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    (source / "notebooks/.ipynb_checkpoints/draft.ipynb").write_text("{}")
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        wheel.extractall(tmp_path / "installed")
    course = {name.partition("lessonkit/notebooks/")[2] for name in names} - {""}
    assert course == set(files_in(COURSE))
    assert any(name.endswith("labextensions/betalib/static/remoteEntry.js") for name in names)
    assert not any("overrides" in name for name in names), "they would replace a site's settings"
    assert any(name.endswith("jupyter_server_config.d/betalib.json") for name in names)
    assert not any("homework/" in name for name in names)
    assert [name for name in names if "/browser/" in name] == ["lessonkit/browser/upload.js"]
    ask = [
        sys.executable,
        "-c",
        "import lessonkit.course as m; print(m.lessons()[0])",
    ]
    found = subprocess.check_output(ask, cwd=tmp_path / "installed", text=True)
    assert found.startswith(str(tmp_path / "installed/lessonkit/notebooks"))
    ask = [sys.executable, "-c", "from betateach.cli import main; main()", "guide"]
    guide = subprocess.check_output(ask, cwd=tmp_path / "installed", encoding="utf-8")
    assert guide.startswith("# Changing and writing lessons") and "coach_prior" in guide


def test_the_server_does_not_load_the_mathematics():
    ask = "import sys, betalib.server, lessonkit.jupyter.server\n"
    ask += "print(*{'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", ask], text=True).strip() == ""
