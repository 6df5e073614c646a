"""`betalib page`: a lesson as one live page, with outside requests blocked."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import nbformat
import pytest
from browsing import BETALIB, expect, free_port, serving
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessonkit.course import lessons

SHEET = ".betalib-page"


@contextmanager
def showing(lesson, folder):
    port, log = free_port(), folder / "server.log"
    command = [BETALIB, "page", lesson, "--no-browser", f"--port={port}"]
    with serving(command, port, folder) as process:
        home = f"http://127.0.0.1:{port}"
        token = re.search(rf"{home}/doc/tree/\S+\?token=(\w{{32,}})", log.read_text())[1]
        yield SimpleNamespace(home=home, token=token, log=log, process=process, folder=folder)


@pytest.fixture(scope="module")
def pages(browser, tmp_path_factory):
    with showing("4", tmp_path_factory.mktemp("pages")) as server:
        yield server


def visit(page, server, name=None):
    path = f"doc/tree/{name}" if name else ""
    page.goto(f"{server.home}/{path}?token={server.token}")
    return wait_until_run(page)


def wait_until_run(page):
    page.locator(f"{SHEET} h1").wait_for()
    expect(page.locator(".betalib-presenter > .betalib-notice")).to_be_empty()
    return page.locator(SHEET)


@pytest.mark.parametrize("lesson", [lessons()[4], lessons()[12]], ids=lambda path: path.stem)
def test_a_lesson_is_live_and_typeset_with_no_code(page, pages, lesson):
    cells = nbformat.read(lesson, 4).cells
    cells = [cell for cell in cells if "about-code" not in cell.metadata.get("tags", [])]
    pictures = sum(str(cell.get("outputs")).count("<img") for cell in cells)
    sheet = visit(page, pages, lesson.name)
    while (veils := sheet.locator(".betalib-veil button")).count():
        veils.first.dispatch_event("click")
    expect(sheet.locator(".jp-OutputArea img")).to_have_count(pictures)
    expect(sheet.locator(".betalib-live, .cm-editor")).to_have_count(0)
    expect(sheet.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0)
    expect(sheet.locator("mjx-merror")).to_have_count(0)
    sheet.get_by_role("heading", name="Recap").wait_for()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    text = page.inner_text("body")
    assert "Kernel" not in text.split(), "there are no menus"
    assert "Exercise " in text
    for phrase in (
        "from betalib import",
        "error when",
        "Not attempted",
        "three dots",
        "Write a function",
        "hint(",
        "In code,",
    ):
        assert phrase not in text
    assert page.outside == []


def test_sliders_predictions_and_links_work_and_the_file_is_not_written(page, pages):
    sheet = visit(page, pages)
    expect(sheet.locator("h1")).to_contain_text("Lesson 4.")
    sheet.locator("input[type=radio]").first.click()
    sheet.get_by_text("Lock in my guess").first.click()
    sheet.get_by_text(re.compile(r"^(Yes|Not so)\.")).wait_for()

    explorer = sheet.locator(
        ".jp-OutputArea:has(.noUi-handle):not(:has(.betalib-prediction))"
    ).first
    caption = explorer.locator("img").get_attribute("alt")
    explorer.locator(".noUi-handle").first.press("ArrowRight")
    expect(explorer.locator("img")).not_to_have_attribute("alt", caption)

    sheet.get_by_role("link", name="Lesson 5.").last.click()
    sheet.locator("h1", has_text="Lesson 5.").wait_for()
    assert page.outside == []
    fourth = lessons()[3]
    assert (pages.folder / "beta-lessons" / fourth.name).read_bytes() == fourth.read_bytes()


def test_the_workbench_takes_a_large_upload_and_saves_beside_the_lesson(page, pages, tmp_path):
    file = tmp_path / "tosses.csv"  # 12 MB, more than tornado allows by default
    file.write_text("result,note\n" + "".join(f"{side},{'x' * 300}\n" for side in "HHHT") * 10_000)
    sheet = visit(page, pages, lessons()[9].name)
    sheet.get_by_role("button", name="Upload a file").click()
    with page.expect_file_chooser() as chooser:
        sheet.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file)
    sheet.get_by_role("combobox", name="outcome column", exact=True).select_option(label="result")
    sheet.get_by_text("We saw 30,000 successes").wait_for()
    sheet.get_by_text("Save picture and text").click()
    sheet.get_by_text("Saved results").wait_for()
    [saved] = pages.folder.glob("beta-lessons/results/*.txt")
    assert "30,000 successes" in saved.read_text()


def test_nothing_is_served_without_the_token(page, pages):
    (pages.folder / "beta-lessons/figure.png").write_bytes(b"mine")
    page.goto(pages.home)
    assert "/login" in page.url
    assert page.request.get(f"{pages.home}/files/figure.png").body() != b"mine"
    assert not page.request.get(f"{pages.home}/api/contents").ok


def test_a_teachers_own_notebook(page, tmp_path):
    about_code = {"tags": ["about-code"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_markdown_cell("Read this code.", metadata=about_code),
        new_code_cell("n = 6\nprint('an aside')", metadata=about_code),
        new_code_cell("print(n * 7)"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "my léçon #1.ipynb")
    with showing("my léçon #1.ipynb", tmp_path) as server:
        visit(page, server)
        expect(page.locator(SHEET)).to_have_text("Mine 42", use_inner_text=True)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert "Kernel shutdown" in server.log.read_text()


def test_no_answer_shows_and_no_cell_ends_the_page(pages, page):
    stub = {"tags": ["exercise"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("from betalib import *"),
        new_code_cell("n = 4.2\nsolution(n)\nprint('beside the solution')"),
        new_code_cell("shown = [hint(name) for name in ['4.1']]"),
        new_markdown_cell("Write a function.", metadata={"tags": ["exercise-function"]}),
        new_code_cell("def double(x):\n    return 2 * x\nprint('my answer')\n1 / 0", metadata=stub),
        new_code_cell("print(double(21))"),
        new_code_cell("undefined"),
        new_markdown_cell("The end."),
    ]
    nbformat.write(new_notebook(cells=cells), pages.folder / "beta-lessons/scratch.ipynb")
    visit(page, pages, "scratch.ipynb")
    whole = r"^\s*Mine\s+Work these on paper.*hints.\s+42\s+This cell stopped .*\s+The end.\s*$"
    expect(page.locator(SHEET)).to_have_text(re.compile(whole), use_inner_text=True)
    assert not re.search("Solution 4|Hint 1|beside the solution|my answer", page.inner_html(SHEET))


def test_what_gives_a_prediction_away_is_veiled_until_it_is_settled(pages, page):
    telling = {"tags": ["reveals-4a"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("from betalib import predict\npredict('4a')"),
        new_markdown_cell("The answer.", metadata=telling),
        new_code_cell("print('The number.')", metadata=telling),
    ]
    nbformat.write(new_notebook(cells=cells), pages.folder / "beta-lessons/veils.ipynb")
    for _ in range(2):  # a reload starts afresh
        sheet = visit(page, pages, "veils.ipynb")
        sheet.locator("input[type=radio]").first.click()
        expect(sheet.locator(".betalib-veil")).to_have_count(1)
        expect(sheet).not_to_contain_text(re.compile("The (answer|number)"))
        sheet.get_by_text("Lock in my guess").click()
        expect(sheet).to_contain_text(re.compile(r"The answer\..*The number\.", re.S))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["99"], "no lesson 99"),
        (["gone.ipynb"], "neither a lesson's number nor a notebook's path"),
        (["1", "--port=70000"], "from 1 to 65535"),
    ],
)
def test_bad_arguments_get_one_line(tmp_path, arguments, message):
    run = subprocess.run(
        [BETALIB, "page", *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 1 and message in run.stderr and run.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("command", "module"), [("handouts", "latex2mathml"), ("site", "nh3")])
def test_a_missing_extra_gets_one_line(monkeypatch, tmp_path, command, module):
    from betateach.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(sys, "argv", ["betalib", command, "1"])
    with pytest.raises(SystemExit, match=r"^betalib: .*--extra teach.*$"):
        main()
