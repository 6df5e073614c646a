"""`betalib page`: the lessons in Voilà, with outside requests blocked."""

import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import nbformat
import pytest
from browsing import BETALIB, expect, free_port, serving
from conftest import need
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from betalib.course import lessons


@pytest.fixture(scope="module")
def voila():
    need("voila", "the extra `teach`")


@contextmanager
def showing(lesson, folder):
    port, log = free_port(), folder / "server.log"
    command = [BETALIB, "page", lesson, "--no-browser", f"--port={port}"]
    with serving(command, port, folder) as process:
        home = f"http://127.0.0.1:{port}"
        token = re.search(rf"{home}/\?token=(\w{{32,}})", log.read_text())[1]
        yield SimpleNamespace(home=home, token=token, log=log, process=process, folder=folder)


@pytest.fixture(scope="module")
def pages(voila, browser, tmp_path_factory):
    with showing("4", tmp_path_factory.mktemp("pages")) as server:
        yield server


def visit(page, server, name=None):
    path = f"voila/render/{name}" if name else ""
    page.goto(f"{server.home}/{path}?token={server.token}")
    page.locator("h1").wait_for()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_lesson_is_live_and_typeset_with_no_code(page, pages, lesson):
    cells = nbformat.read(lesson, 4).cells
    cells = [cell for cell in cells if "about-code" not in cell.metadata.get("tags", [])]
    pictures = sum(str(cell.get("outputs")).count("<img") for cell in cells)
    visit(page, pages, lesson.name)
    expect(page.locator(".jp-OutputArea img")).to_have_count(pictures, timeout=60_000)
    expect(page.locator(".betalib-live, .cm-editor, .highlight")).to_have_count(0)
    expect(page.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0, timeout=30_000)
    expect(page.locator("mjx-merror")).to_have_count(0)
    for skip in page.locator(".betalib-skip").all():
        skip.click()
    page.get_by_role("heading", name="Recap").wait_for()
    text = page.inner_text("body")
    assert "Exercise " in text
    for phrase in (
        "import ",
        "error when",
        "Not attempted",
        "three dots",
        "Write a function",
        "hint(",
        "In code,",
    ):
        assert phrase not in text
    assert page.outside == []
    page.goto("about:blank")  # stops its kernel


def test_sliders_predictions_and_links_work(page, pages):
    visit(page, pages)
    expect(page.locator("h1")).to_contain_text("Lesson 4.")
    page.locator("input[type=radio]").first.click()
    page.get_by_text("Lock in my guess").first.click()
    page.get_by_text(re.compile(r"^(Yes|Not so)\.")).wait_for()

    explorer = page.locator(".jp-OutputArea:has(.noUi-handle):not(:has(.betalib-prediction))").first
    caption = explorer.locator("img").get_attribute("alt")
    explorer.locator(".noUi-handle").first.press("ArrowRight")
    expect(explorer.locator("img")).not_to_have_attribute("alt", caption)

    kernel = re.findall(r"Kernel started: (\S+)", pages.log.read_text())[-1]
    page.get_by_role("link", name="Lesson 5.").last.click()
    page.locator("h1", has_text="Lesson 5.").wait_for()
    deadline = time.monotonic() + 30
    while f"Kernel shutdown: {kernel}" not in pages.log.read_text():
        assert time.monotonic() < deadline, "leaving a page should stop its kernel"
        page.wait_for_timeout(100)
    assert page.outside == []


def test_the_workbench_takes_a_large_upload_and_saves_beside_the_lesson(page, pages, tmp_path):
    file = tmp_path / "tosses.csv"  # 12 MB, more than tornado allows by default
    file.write_text("result,note\n" + "".join(f"{side},{'x' * 300}\n" for side in "HHHT") * 10_000)
    visit(page, pages, lessons()[9].name)
    page.get_by_role("button", name="Upload a file").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file)
    page.get_by_role("combobox", name="outcome column", exact=True).select_option(label="result")
    page.get_by_text("We saw 30,000 successes").wait_for()
    page.get_by_text("Save picture and text").click()
    page.get_by_text("Saved results").wait_for()
    [saved] = pages.folder.glob("beta-lessons/results/*.txt")
    assert "30,000 successes" in saved.read_text()


def test_nothing_is_served_without_the_token(page, pages):
    (pages.folder / "beta-lessons/figure.png").write_bytes(b"mine")
    page.goto(pages.home)
    assert "/login" in page.url
    assert not page.request.get(f"{pages.home}/voila/files/figure.png").ok
    assert not page.request.get(f"{pages.home}/voila/api/contents").ok


def test_a_teachers_own_notebook(voila, page, tmp_path):
    about_code = {"tags": ["about-code"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_markdown_cell("Read this code.", metadata=about_code),
        new_code_cell("n = 6\nprint('an aside')", metadata=about_code),
        new_code_cell("print(n * 7)"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "my léçon #1.ipynb")
    (tmp_path / "voila.json").write_text('{"Voila": {"token": "", "auto_token": false}}')
    with showing("my léçon #1.ipynb", tmp_path) as server:
        visit(page, server)
        expect(page.locator("#rendered_cells")).to_have_text("Mine 42", use_inner_text=True)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert "Kernel shutdown" in server.log.read_text()


def test_no_answer_shows_and_no_cell_ends_the_page(pages, page):
    stub = {"tags": ["exercise"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("from betalib import *\nfrom betalib.interaction.exercises import EXERCISES"),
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
    whole = r"^\s*Mine\s+Work these on paper.*hints.\s+42\s+There was an error.*\s+The end.\s*$"
    expect(page.locator("#rendered_cells")).to_have_text(re.compile(whole), use_inner_text=True)
    assert not re.search("Solution 4|Hint 1|beside the solution|my answer", page.content())


def test_what_gives_a_prediction_away_is_veiled_until_it_is_settled(pages, page):
    telling = {"tags": ["reveals-4a"]}
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("from betalib import predict\npredict('4a')"),
        new_markdown_cell("The answer.", metadata=telling),
        new_code_cell("print('The number.')", metadata=telling),
        new_markdown_cell("Nobody asked.", metadata={"tags": ["reveals-4z"]}),
    ]
    nbformat.write(new_notebook(cells=cells), pages.folder / "beta-lessons/veils.ipynb")
    answers = [page.get_by_text("The answer."), page.get_by_text("The number.")]
    notes = "nodes => nodes.filter(n => getComputedStyle(n, '::before').content != 'none').length"
    for _ in range(2):  # a reload starts afresh
        visit(page, pages, "veils.ipynb")
        page.locator("input[type=radio]").first.click()
        expect(page.get_by_text("Nobody asked.")).to_be_visible()
        assert not any(answer.is_visible() for answer in answers)
        assert page.locator("[cell-index]").evaluate_all(notes) == 1
        page.get_by_text("Lock in my guess").click()
        for answer in answers:
            expect(answer).to_be_visible()


def test_a_released_copy_still_loses_its_function_exercises(voila):
    from betateach.audience import is_hidden
    from betateach.released import tag_function_exercises

    notebook = nbformat.read(lessons()[3], 4)
    [question] = [cell for cell in notebook.cells if "**Exercise 4.4" in cell.source]
    del question.metadata["tags"]
    assert not is_hidden(question, "page")
    tag_function_exercises(notebook, lessons()[3].name)
    assert is_hidden(question, "page")


def test_the_browser_is_sent_the_token_and_the_socket_has_no_delay(voila, monkeypatch):
    from betalib import server
    from betateach import page

    started = []
    monkeypatch.setenv("BETALIB_PROGRESS", "off")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(page.LessonServer, "start", lambda self: started.append(self))
    page.serve(str(lessons()[0]), 8866, True)
    settings = started[0].init_settings()
    assert settings["kernel_websocket_connection_class"] is server.NoDelayConnection
    token = settings["identity_provider"].token
    assert token and started[0].connection_url == f"http://127.0.0.1:8866/?token={token}#"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["99"], "no lesson 99"),
        (["gone.ipynb"], "neither a lesson's number nor a notebook's path"),
        (["1", "--port=70000"], "from 1 to 65535"),
    ],
)
def test_bad_arguments_get_one_line(voila, tmp_path, arguments, message):
    run = subprocess.run(
        [BETALIB, "page", *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 1 and message in run.stderr and run.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "module"), [("page", "voila"), ("handouts", "latex2mathml"), ("site", "nh3")]
)
def test_a_missing_extra_gets_one_line(monkeypatch, tmp_path, command, module):
    from betateach.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(sys, "argv", ["betalib", command, "1"])
    with pytest.raises(SystemExit, match=r"^betalib: .*--extra teach.*$"):
        main()
