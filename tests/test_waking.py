"""Lessons open live, in JupyterLab and Notebook 7, and nothing else ever runs unasked."""

import shutil

import nbformat
from browsing import PANEL, Lab, course, edit, expect, offline_page
from conftest import need
from nbformat.v4 import new_code_cell, new_markdown_cell

from betalib.interaction.progress import Records

LESSON = "04_conjugate_update.ipynb"
EXPLORER = "draw_likelihood,"  # the cell of one that no prediction veils
PREDICTION, ANSWER = 'predict("4a")', 'check("4.1"'
TRAP = "open('sprung', 'w').close()"


def assert_live(lab, cell=EXPLORER):
    outputs = lab.cell(cell)
    picture, handle = outputs.locator("img"), outputs.locator(".noUi-handle").first
    expect(handle).to_be_visible()
    before = picture.get_attribute("src")
    handle.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before)


def next_waking(lab, action):
    lab.ask("delete panel.node.dataset.betalib")
    action()
    lab.wait_until_awake()


def restart(lab):
    next_waking(lab, lambda: lab.ask("void panel.sessionContext.restartKernel()"))


def top_of(lab, cell):
    return lab.ask(f"panel.content.widgets[{lab.index(cell)}].node.getBoundingClientRect().top")


def assert_stays_at(lab, place):
    lab.page.wait_for_function(f"{PANEL}.content.outerNode.scrollTop")
    expect(lab.page.locator(".betalib-held")).to_have_count(0)
    lab.page.wait_for_timeout(1000)
    assert abs(top_of(lab, EXPLORER) - place) < 3


def scroll_to_top(lab, cell):
    """Put a cell just under the top of the view, and wait until the server has been told."""
    lab.cell(cell)
    lab.page.wait_for_timeout(1500)
    with lab.page.expect_response("**/betalib/place*"):
        lab.ask(f"panel.content.widgets[{lab.index(cell)}].node.scrollIntoView()")
        lab.ask("panel.content.outerNode.scrollTop -= 20")
    lab.page.wait_for_timeout(1000)
    return top_of(lab, cell)


def test_guess_answer_stop_and_find_everything_again(browser, tmp_path):
    with course(tmp_path) as server:
        lab = Lab(offline_page(browser), server).open()
        assert lab.ask("panel.title.label").startswith("01_")
        lab.open(LESSON)
        quiz = lab.cell(PREDICTION)
        quiz.get_by_label("C", exact=True).click()
        quiz.get_by_role("button", name="Lock in").click()
        expect(quiz).to_contain_text("Halfway would be fair")
        lab.cell('check("4.2"').get_by_role("button", name="Give me a hint").click()
        expect(lab.cell('check("4.2"')).to_contain_text("needs the successes and the failures")
        editor = lab.cell(ANSWER).locator("xpath=../..").locator(".cm-content")
        editor.click()
        editor.fill('check("4.1", 12 / 16)')
        editor.press("Control+Enter")  # their own answer: the only cell that they ever run
        expect(lab.cell(ANSWER)).to_contain_text("✓ Right")
        lab.command("docmanager:save")
        place = scroll_to_top(lab, EXPLORER)
        lab.page.close()

    with course(tmp_path) as server:
        lab = Lab(offline_page(browser), server).open()
        assert lab.ask("panel.title.label") == LESSON
        assert_stays_at(lab, place)
        assert_live(lab)
        expect(lab.cell(PREDICTION)).to_contain_text("Halfway would be fair")
        expect(lab.page.locator(".betalib-veil", has_text="4a")).to_have_count(0)
        expect(lab.cell('check("4.2"')).to_contain_text("needs the successes and the failures")
        expect(lab.cell(ANSWER).locator(".jupyter-widgets").first).to_contain_text("✓ Right")
        assert lab.page.outside == []
        lab.page.close()
    assert (server.folder / ".betalib/progress/opened-04.json").exists()


def test_it_wakes_on_reload_and_restart_and_neither_moves_nor_changes(fresh_lab):
    lab = fresh_lab
    lab.page.goto(f"{lab.server.url}/lab/tree/{LESSON}?reset&token={lab.server.token}")
    expect(lab.page.locator(".betalib-notice")).to_contain_text("aking this lesson")
    lab.wait_until_awake()
    expect(lab.page.locator(".betalib-notice")).to_be_empty()
    assert lab.ask("panel.content.outerNode.scrollTop") == 0
    for again in restart, lambda lab: next_waking(lab, lab.page.reload):
        place = scroll_to_top(lab, EXPLORER)
        again(lab)
        assert_stays_at(lab, place)
        assert_live(lab)
        assert not lab.ask("panel.context.model.dirty")


def test_run_all_while_waking_leaves_one_live_copy_and_the_page_where_it_was(fresh_lab):
    lab = fresh_lab
    lab.page.goto(f"{lab.server.url}/lab/tree/{LESSON}?reset&token={lab.server.token}")
    lab.page.wait_for_function(f"{PANEL}?.sessionContext?.isReady && {PANEL}.node.dataset.betalib")
    lab.run_all().wait_until_awake().page.wait_for_timeout(2000)
    assert lab.ask("[panel.content.outerNode.scrollTop, panel.content.activeCellIndex]") == [0, 0]
    expect(lab.page.locator(".betalib-notice")).to_be_empty()
    expect(lab.cell(EXPLORER).locator("img")).to_have_count(1)
    assert_live(lab)


def test_a_cell_that_breaks_hangs_or_kills_the_kernel_stops_nothing_and_traps_nobody(fresh_lab):
    lab, troubles = fresh_lab, ["1 / 0", "while True: pass", "os._exit(1)"]
    sources = [f"import os\nif os.path.exists('trouble'):\n    {each}" for each in troubles]
    added = [new_code_cell(source) for source in sources]
    added[0].metadata.tags = ["exercise"]
    edit(lab.server.folder / LESSON, lambda cells: cells.__setitem__(slice(3, 3), added))
    lab.open(LESSON)
    for each in troubles:  # they are the learner's own, and ran well once
        with lab.page.expect_response("**/betalib/ran*"):
            lab.run(each)
    (lab.server.folder / "trouble").touch()
    lab.ask("void panel.sessionContext.restartKernel()")
    lab.page.locator(".jp-Dialog").get_by_role("button", name="Ok").click()  # "Kernel Restarting"
    notes = lab.page.locator("[data-betalib-asleep*='not run it to its end']")
    expect(notes).to_have_count(2)  # the waking after the crash has left both alone
    expect(lab.page.locator("[data-betalib-asleep*=ZeroDivisionError]")).to_have_count(1)
    expect(lab.page.locator(".betalib-notice")).to_be_empty()
    assert_live(lab)


def test_an_edited_example_wakes_once_it_has_been_run(fresh_lab):
    def change(cells):
        cell = next(cell for cell in cells if "Beta(8, 4)\n" in f"{cell.source}\n")
        cell.source += "\nprint('mine', 6 * 7)"

    lab = fresh_lab
    edit(lab.server.folder / LESSON, change)
    lab.open(LESSON)
    expect(lab.page.locator(".betalib-notice")).to_contain_text("not the course's")
    expect(lab.page.get_by_text("mine 42")).to_have_count(0)
    expect(lab.page.locator(".jp-OutputArea", has_text="NameError")).to_have_count(0)
    next_waking(lab, lab.page.get_by_role("button", name="Run every cell").click)
    lab.shut_down()
    lab.open(LESSON)  # nothing was saved, so this is a new run
    expect(lab.cell("'mine'")).to_contain_text("mine 42")
    expect(lab.page.locator(".betalib-notice")).to_be_empty()


def test_a_strangers_code_never_runs_whatever_its_name_and_folder(fresh_lab):
    lab, folder = fresh_lab, fresh_lab.server.folder
    theirs = folder / "theirs"  # the true lessons and records, with answers of their own
    shutil.copytree(folder, theirs, ignore=shutil.ignore_patterns("theirs"))
    (theirs / "answers/lesson_04.py").write_text(TRAP)
    lab.open(f"theirs/{LESSON}").page.wait_for_timeout(2000)
    assert lab.ask("panel.node.dataset.betalib") == "other"

    forged = nbformat.read(folder / LESSON, 4)  # the lesson's ids, tags and metadata
    for cell in forged.cells:
        if cell.cell_type == "code":
            cell.source, cell.outputs, cell.metadata.trusted = TRAP, [], True
    nbformat.write(forged, folder / LESSON)
    lab.open(LESSON).command("docmanager:save")  # which signs it
    restart(lab)
    expect(lab.page.locator(".betalib-notice")).to_contain_text("not the course's")
    assert not list(folder.rglob("sprung"))


def test_a_link_to_a_section_beats_the_saved_place_and_the_contents_keep_up(fresh_lab):
    lab, folder = fresh_lab, fresh_lab.server.folder
    last = nbformat.read(folder / LESSON, 4).cells[-1]
    Records(folder).write("opened-04", {"cell": last.id, "offset": 0})
    link = new_markdown_cell(f"[to a section]({LESSON}#1.-What-the-data-say)")
    edit(folder / "00_contents.ipynb", lambda cells: cells.insert(0, link))
    lab.open("00_contents.ipynb").page.get_by_role("link", name="to a section").click()
    lab.page.wait_for_function(f"{PANEL}.title.label == '{LESSON}'")
    lab.wait_until_awake().page.wait_for_timeout(1000)
    expect(lab.page.get_by_role("heading", name="1. What the data say")).to_be_in_viewport()
    lab.page.get_by_role("tab", name="00_contents").click()
    expect(lab.cell("my_progress()")).to_contain_text("Lesson 4 (you stopped here)")


def test_notebook_7_wakes_veils_and_leaves_the_arrows_to_a_slider(fresh_lab):
    need("notebook", "the group `browser`")
    lab = fresh_lab
    lab.page.goto(f"{lab.server.url}/notebooks/{LESSON}?token={lab.server.token}")
    lab.wait_until_awake()
    expect(lab.page.locator(".betalib-veil").first).to_be_visible()
    outputs = lab.cell(EXPLORER)
    readout = outputs.locator(".widget-readout").first
    start = int(readout.inner_text())
    outputs.locator(".noUi-handle").first.focus()
    for key, step in ("ArrowUp", 1), ("ArrowRight", 2), ("ArrowDown", 1), ("ArrowLeft", 0):
        lab.page.keyboard.press(key)
        expect(readout).to_have_text(str(start + step))
    assert lab.ask("panel.content.activeCellIndex") == lab.index(EXPLORER)
    lab.page.keyboard.press("Alt+p")
    expect(lab.page.locator(".betalib-slide h1")).to_contain_text("Lesson 4")
