"""A teacher's untidy folder: only what was meant is run, published or presented."""

import re
import shutil
import subprocess
from base64 import b64decode
from gzip import decompress

import nbformat
import pytest
from browsing import BETALIB, edit, expect
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from test_released import FIRST, SECOND, released

from betateach.book.course import Course
from lessonkit.course import COURSE, lessons

LESSON, PAGE = "04_conjugate_update.ipynb", "04_conjugate_update.html"
STRAYS = ["04_conjugate_update-Copy1.ipynb", "04_solutions.ipynb", "20_marks.ipynb"]
STRAYS += ["Untitled.ipynb"]


def printing(text, before=""):
    output = new_output("stream", text=text)
    return new_code_cell(f"{before}print({text!r})", execution_count=1, outputs=[output])


def work_in(cells):
    def stub(name):
        return next(place for place, cell in enumerate(cells) if f'check("{name}"' in cell.source)

    cells[stub("4.4")].source = "def SECRET_helper(x):\n    return x\n\n1 / 0"
    cells[stub("4.5")].source = 'import os; os._exit(1)  # SECRET\ncheck("4.1", 1)'
    cells[stub("4.1")] = new_markdown_cell(
        'SECRET check("4.1", 1)', metadata={"tags": ["exercise"]}
    )
    cells.insert(stub("4.6") + 1, printing("SECRET 0.269"))
    cells.insert(stub("4.6") + 1, new_markdown_cell("## SECRET notes"))
    cells.insert(stub("4.6"), new_code_cell("SECRET = 1", metadata={"tags": ["exercise"]}))
    cells.insert(stub("4.3"), new_markdown_cell("SECRET: remind them of the strength"))
    cells.insert(stub("4.2") + 1, printing("SECRET Beta(12, 23)", "open('ran', 'w')\n"))
    cells[1].source += " We meet on Friday."
    cells.insert(1, printing("Our room is B12", "solution = 1\nsunk = solution\n"))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "beta-lessons"
    folder.mkdir()
    for name in LESSON, "glossary.ipynb":
        shutil.copy(COURSE / name, folder)
    edit(folder / LESSON, work_in)
    for name in STRAYS:
        cell = printing("SECRET Ivy, 12 marks", "open('ran', 'w')\n")
        nbformat.write(new_notebook(cells=[cell]), folder / name)
    return folder


def betalib(folder, *arguments):
    command = [BETALIB, *arguments]
    return subprocess.run(command, cwd=folder.parent, capture_output=True, text=True)


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.mark.parametrize("command", ["handouts", "site"])
def test_only_lessons_are_published_without_working_and_additions_are_named(folder, command):
    done, out = betalib(folder, command, "out", "--from", folder), folder.parent / "out"
    assert done.returncode == 0, done.stderr
    assert {path.name for path in out.glob("*.html")} == {"index.html", PAGE, "glossary.html"}
    texts = [path.read_bytes() for path in out.rglob("*") if path.is_file()]
    texts += [decompress(b64decode(each[15:-2])) for each in texts if each.startswith(b"betalibP")]
    assert not any(b"SECRET" in each for each in texts) and not (folder / "ran").exists()

    said = done.stdout.splitlines()
    assert sum(all(name in line for name in STRAYS) for line in said) == 1
    [named] = [line for line in said if "publishing" in line]
    assert re.findall(r"cell (\d+)", named) == ["2", "3"] and "solution = 1" in named
    page = read(out / PAGE)
    assert "Our room is B12" in page.main.text
    assert len(page.select(".stage svg")) == (COURSE / LESSON).read_text().count('"still"')
    assert [each.text for each in page.select(".room code")] == [
        "def posterior_mean(alpha, beta, successes, trials):"
    ]
    if command == "site":
        boxes = {form["data-name"]: len(form.select("input")) for form in page.select(".exercise")}
        assert boxes == {"4.1": 1, "4.2": 2, "4.3": 1, "4.4": 0, "4.5": 2, "4.6": 1}
        assert len(page.select(".exercise")) == len(boxes)


def test_another_notebook_is_published_if_it_is_named(folder):
    for name in "Untitled.ipynb", "beta-lessons/Untitled.ipynb":
        done = betalib(folder, "handouts", "out", "--from", folder, "--also", name)
        assert "Untitled.ipynb: publishing this notebook of your own" in done.stdout
        assert "Ivy" in read(folder.parent / "out/Untitled.html").main.text
    for name in "gone.ipynb", "elsewhere/Untitled.ipynb":
        done = betalib(folder, "handouts", "out", "--from", folder, "--also", name)
        assert done.returncode == 1 and f"{name} is not a notebook in" in done.stderr


def test_a_lesson_of_ones_own_is_taken_unless_another_claims_its_number(folder):
    for name in "14_bus", "15_tram", "15_tram_solutions":
        title = new_markdown_cell(f"# Lesson {name[:2]}. Mine")
        nbformat.write(new_notebook(cells=[title]), folder / f"{name}.ipynb")
    done = betalib(folder, "handouts", "out", "--from", folder)
    assert [path.name for path in folder.parent.glob("out/1*")] == ["14_bus.html"]
    assert "15_tram.ipynb, 15_tram_solutions.ipynb" in done.stdout


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_a_released_copy_has_nothing_to_be_named(tmp_path, release):
    (tmp_path / "old").mkdir()
    for lesson in lessons()[: 10 if release == FIRST else None]:
        text = released(release, f"notebooks/{lesson.name}")
        (tmp_path / "old" / lesson.name).write_text(text, encoding="utf-8")
    said = []
    course = Course(tmp_path / "old", report=said.append)
    assert [*said, *course.additions("handout with code")] == []


def test_a_bare_refresh_runs_only_the_courses_notebooks(folder):
    (folder / LESSON).unlink()
    before = (folder / "Untitled.ipynb").read_bytes()
    done = betalib(folder, "refresh")
    assert done.returncode == 0 and re.match(f"Left out.*{', '.join(STRAYS)}", done.stdout)
    assert not (folder / "ran").exists() and (folder / "Untitled.ipynb").read_bytes() == before
    assert betalib(folder, "refresh", folder / "Untitled.ipynb").returncode == 0
    assert (folder / "ran").exists()


def test_the_front_page_gives_the_command_for_the_notebooks(folder):
    options = ["handouts", "out", "--from", folder, "--repository"]
    betalib(folder, *options, "https://example.org/us/beta/")
    section = read(folder.parent / "out/index.html").select_one("#notebooks").parent
    assert section.pre.text == "uvx --from git+https://example.org/us/beta betalib start"
    assert "whoever" not in section.text
    for address in "git@example.org:us/beta", "https://me:key@example.org/b", "https://a.org/b;ls":
        assert "https://HOST/OWNER/NAME" in betalib(folder, *options, address).stderr


def test_working_is_on_no_slide(fresh_lab):
    edit(fresh_lab.server.folder / LESSON, work_in)
    page = fresh_lab.open(LESSON).page
    page.keyboard.press("Alt+p")
    slide = page.locator(".betalib-slide")
    expect(slide).to_contain_text("Our room is B12")
    expect(page.get_by_text("Running…")).to_have_count(0)
    page.keyboard.press("End")
    page.keyboard.press("PageUp")  # the slide that the exercises follow
    expect(slide.locator("table")).to_be_visible()
    assert "SECRET" not in slide.inner_html() and not (fresh_lab.server.folder / "ran").exists()
