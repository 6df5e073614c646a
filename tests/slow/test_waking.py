"""Lessons open live, in JupyterLab and Notebook 7, and nothing else ever runs unasked."""

import json
import shutil

import nbformat
import pytest
from browsing import PANEL, Lab, course, edit, expect, offline_page
from nbformat.v4 import new_markdown_cell

from lessonkit.course import COURSE
from lessonkit.progress import Records

LESSON = "04_conjugate_update.ipynb"
EXPLORER = "draw_likelihood,"  # the cell of one that no prediction veils
PREDICTION, ANSWER = 'predict("4a")', 'check("4.1"'
EXAMPLE, NOTICE = "coach_prior = Beta(8, 4)", ".jp-Notebook > .betalib-notice"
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


def reload(lab):
    next_waking(lab, lab.page.reload)


def reload_from_disk(lab):
    lab.ask("panel.context.revert()")
    expect(lab.cell(EXPLORER).locator(".noUi-handle").first).to_be_visible()


def new_kernel(lab):
    lab.shut_down()
    lab.open(LESSON)


def another_tab(lab):
    return Lab(offline_page(lab.page.context.browser), lab.server)


def add_cell(lab, under, source, wait=True):
    """Add a cell and run it. Nobody presses Save."""
    cell = json.dumps({"cell_type": "code", "source": source})
    lab.ask(f"void panel.model.sharedModel.insertCell({lab.index(under) + 1}, {cell})")
    with lab.page.expect_response(is_a_save):
        lab.run(source, wait=wait)
    lab.wait_until_saved()


def is_a_save(response):
    return response.request.method == "PUT" and "/api/contents/" in response.url


def sources_on_disk(lab):
    return [cell.source for cell in nbformat.read(lab.server.folder / LESSON, 4).cells]


def assert_stays_at(lab, place):
    lab.page.wait_for_function(f"{PANEL}.content.outerNode.scrollTop")
    lab.wait_until_still()
    assert abs(top_of(lab, EXPLORER) - place) < 3


def scroll_to_top(lab, cell):
    """Put a cell just under the top of the view, and wait until the server has been told."""
    lab.cell(cell)
    lab.wait_until_still()
    with lab.page.expect_response("**/betalib/place*"):
        lab.ask(f"panel.content.widgets[{lab.index(cell)}].node.scrollIntoView()")
        lab.ask("panel.content.outerNode.scrollTop -= 20")
    lab.wait_until_still()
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
        expect(lab.cell(ANSWER)).to_contain_text("✓ Right")
        expect(lab.cell("practice(4)")).to_contain_text("Practice 1")  # which is past the answer
        expect(lab.page.locator(NOTICE)).to_be_empty()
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
    for again in restart, reload:
        place = scroll_to_top(lab, EXPLORER)
        again(lab)
        assert_stays_at(lab, place)
        assert_live(lab)
        assert not lab.ask("panel.context.model.dirty")


def test_run_all_while_waking_leaves_one_live_copy_and_the_page_where_it_was(fresh_lab):
    lab = fresh_lab
    lab.page.goto(f"{lab.server.url}/lab/tree/{LESSON}?reset&token={lab.server.token}")
    lab.page.wait_for_function(f"{PANEL}?.sessionContext?.isReady && {PANEL}.node.dataset.betalib")
    lab.run_all().wait_until_awake().wait_until_still()
    assert lab.ask("[panel.content.outerNode.scrollTop, panel.content.activeCellIndex]") == [0, 0]
    expect(lab.page.locator(".betalib-notice")).to_be_empty()
    expect(lab.cell(EXPLORER).locator("img")).to_have_count(1)
    assert_live(lab)


@pytest.mark.parametrize("again", [reload, reload_from_disk, new_kernel])
def test_a_cell_that_makes_a_file_runs_only_when_it_is_asked_to(fresh_lab, again):
    lab, file = fresh_lab.open(LESSON), fresh_lab.server.folder / "mydata.csv"
    add_cell(lab, EXAMPLE, "open('mydata.csv', 'w').write('result')")
    file.write_text("thirty rows")
    again(lab)
    assert file.read_text() == "thirty rows"


def test_reloads_repeat_no_save_and_no_append(fresh_lab):
    lab = fresh_lab.open(LESSON)
    source = "from betalib import save\nsave('', 'report.txt', 'kept')\nopen('log', 'a').write('1')"
    add_cell(lab, EXAMPLE, source)
    for _ in range(3):
        reload(lab)
    assert [path.name for path in lab.server.folder.glob("kept/*")] == ["report.txt"]
    assert (lab.server.folder / "log").read_text() == "1"


def test_a_reload_neither_interrupts_a_slow_cell_nor_empties_its_list(fresh_lab):
    lab, folder = fresh_lab.open(LESSON), fresh_lab.server.folder
    slow = """import os, time
rows = []
with open('rows.csv', 'w') as file:
    for row in range(80):
        rows.append(file.write('1\\n'))
        while row == 50 and not os.path.exists('go on'):
            time.sleep(0.02)"""
    add_cell(lab, EXAMPLE, "print('stored', 6 * 7)")
    add_cell(lab, EXAMPLE, slow, wait=False)
    lab.page.reload()
    expect(lab.page.locator(NOTICE)).to_contain_text("A cell is still running")
    (folder / "go on").touch()
    lab.wait_until_awake()
    assert (folder / "rows.csv").read_text() == "1\n" * 80
    expect(lab.cell("'stored'")).to_contain_text("stored 42")
    add_cell(lab, EXAMPLE, "print(len(rows), 'rows')")
    expect(lab.cell("len(rows)")).to_contain_text("80 rows")
    assert_live(lab)


def test_an_added_example_holds_after_a_reload_and_waits_in_a_new_kernel(fresh_lab):
    lab, changed = fresh_lab.open(LESSON).skip_predictions(), "gives Beta(38, 14)"
    add_cell(lab, EXAMPLE, "sunk, missed = 30, 10")
    lab.run_all().wait_until_saved()
    reload(lab)
    expect(lab.cell("Adding by hand")).to_contain_text(changed)
    expect(lab.page.locator(NOTICE)).to_be_empty()

    new_kernel(lab)
    expect(lab.page.locator(NOTICE)).to_contain_text("“sunk, missed = 30, 10”")
    expect(lab.cell("Adding by hand")).to_contain_text(changed)
    expect(lab.cell(EXPLORER).locator(".noUi-handle")).to_have_count(0)
    lab.page.locator(f"{NOTICE} button").click()  # there is only one
    expect(lab.cell(EXPLORER).locator(".widget-readout").first).to_have_text("30")
    expect(lab.cell("practice(4)")).to_contain_text("Practice 1")
    expect(lab.cell("Adding by hand")).to_contain_text(changed)
    expect(lab.page.locator(NOTICE)).to_be_empty()


def test_an_upload_outlasts_a_reload_and_shows_in_both_tabs(fresh_lab, tmp_path):
    lab, file = fresh_lab.open("10_your_own_data.ipynb").skip_predictions(), tmp_path / "mine.csv"
    file.write_text("result\n" + "H\n" * 37 + "T\n" * 5)
    bench = lab.cell("workbench(")
    bench.get_by_role("button", name="Upload a file").click()
    with lab.page.expect_file_chooser() as chooser:
        bench.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file)
    bench.get_by_role("combobox", name="outcome column", exact=True).select_option(label="result")
    expect(bench).to_contain_text("37 successes")
    reload(lab)
    second = another_tab(lab).open("10_your_own_data.ipynb")
    for tab in second, lab:
        tab.wait_until_still()
        expect(tab.cell("workbench(")).to_contain_text("37 successes")
        expect(tab.cell("workbench(").get_by_role("button", name="Choose a file")).to_be_visible()
    second.run("workbench(")  # which closes the widgets that the first tab shows
    expect(lab.cell("workbench(")).not_to_contain_text("37 successes")
    expect(lab.cell("workbench(").get_by_role("button", name="Upload a file")).to_be_visible()
    second.page.close()


@pytest.mark.parametrize("again", [reload, reload_from_disk])
def test_sliders_stay_put_and_a_lesson_that_was_read_is_not_written(fresh_lab, again):
    lab = fresh_lab.open(LESSON)
    assert_live(lab)
    again(lab)
    expect(lab.cell(EXPLORER).locator(".widget-readout").first).to_have_text("13")
    assert_live(lab)
    lab.wait_until_saved()
    assert (lab.server.folder / LESSON).read_bytes() == (COURSE / LESSON).read_bytes()


def test_a_lesson_that_woke_is_saved_with_its_pngs_and_fingerprints(fresh_lab):
    def kinds(path):
        cells = nbformat.read(path, 4).cells
        return [sorted(out.get("data", {})) for cell in cells for out in cell.get("outputs", [])]

    fresh_lab.open(LESSON).command("docmanager:save")
    assert kinds(fresh_lab.server.folder / LESSON) == kinds(COURSE / LESSON)


def test_typing_is_saved_when_the_tab_is_hidden(fresh_lab):
    lab = fresh_lab.open(LESSON)
    lab.cell(ANSWER).locator("xpath=../..").locator(".cm-content").fill("half an answer")
    with lab.page.expect_response(is_a_save):
        lab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert "half an answer" in sources_on_disk(lab)


def test_yesterdays_tab_loses_neither_days_answers(fresh_lab):
    yesterday = fresh_lab.open(LESSON)
    unsaved = {'check("4.3"': 'check("4.3", 0.25)', ANSWER: 'check("4.1", 0.7)'}
    today = another_tab(yesterday).open(LESSON)
    for cell, source in (ANSWER, 'check("4.1", 0.75)'), ('check("4.2"', 'check("4.2", 2)'):
        today.run(cell, source)
    today.wait_until_saved().page.close()
    for cell, source in unsaved.items():
        index = yesterday.index(cell)
        yesterday.ask(f"panel.model.cells.get({index}).sharedModel.setSource({source!r})")
    yesterday.run('check("4.5"', 'check("4.5", 5)')
    yesterday.wait_until_saved()
    answers = {'check("4.1", 0.75)', 'check("4.2", 2)', 'check("4.5", 5)', *unsaved.values()}
    assert answers < set(sources_on_disk(yesterday))
    expect(yesterday.page.locator(".jp-Dialog")).to_have_count(0)
    assert_live(yesterday)


def test_a_changed_answers_file_waits_to_be_asked(fresh_lab):
    lab, folder = fresh_lab, fresh_lab.server.folder
    Records(folder).write("started-04", {})
    with (folder / "answers/lesson_04.py").open("a") as file:
        file.write("open('classmate', 'w').close()\n")
    for name in "00_contents.ipynb", LESSON:
        lab.open(name)
        expect(lab.page.locator(NOTICE)).to_contain_text("answers/lesson_04.py")
    assert not (folder / "classmate").exists()
    lab.page.get_by_role("button", name="Run the rest").click()
    assert_live(lab)
    assert (folder / "classmate").exists()


def test_a_cell_of_the_course_that_fails_is_named_and_keeps_its_stored_output(fresh_lab):
    lab = fresh_lab
    example = next(n for n, source in enumerate(sources_on_disk(lab)) if EXAMPLE in source)
    edit(lab.server.folder / LESSON, lambda cells: cells.pop(example))
    lab.open(LESSON)
    expect(lab.page.locator(NOTICE)).to_contain_text("It stopped with NameError")
    expect(lab.page.locator(".jp-OutputArea", has_text="NameError")).to_have_count(0)


def test_a_double_click_takes_one_hint_and_a_syntax_error_keeps_the_buttons(fresh_lab):
    lab, exercise = fresh_lab.open(LESSON), 'check("4.2"'
    lab.run(exercise, f"answer = Beta(12 23)\n{exercise}, answer)")
    lab.run_all()
    expect(lab.cell("practice(4)")).to_contain_text("Practice 1")
    expect(lab.cell(exercise)).to_contain_text("SyntaxError")
    lab.cell(exercise).get_by_role("button", name="Give me a hint").dblclick()
    lab.cell(exercise).get_by_role("button", name="Show the solution").click()
    expect(lab.cell(exercise)).to_contain_text("Solution 4.2")
    expect(lab.cell(exercise)).to_contain_text("Hint 1")
    expect(lab.cell(exercise)).not_to_contain_text("Hint 2")


def test_a_strangers_code_never_runs_whatever_its_name_and_folder(fresh_lab):
    lab, folder = fresh_lab, fresh_lab.server.folder
    theirs = folder / "theirs"  # the true lessons and records, with answers of their own
    shutil.copytree(folder, theirs, ignore=shutil.ignore_patterns("theirs"))
    (theirs / "answers/lesson_04.py").write_text(TRAP)
    lab.open(f"theirs/{LESSON}")
    assert lab.ask("panel.node.dataset.betalib") == "other"

    forged = nbformat.read(folder / LESSON, 4)  # the lesson's ids, tags and metadata
    for cell in forged.cells:
        if cell.cell_type == "code":
            cell.source, cell.outputs, cell.metadata.trusted = TRAP, [], True
    nbformat.write(forged, folder / LESSON)
    lab.open(LESSON).command("docmanager:save")  # which signs it
    restart(lab)
    expect(lab.page.locator(".betalib-notice")).to_contain_text("added or changed")
    assert not list(folder.rglob("sprung"))


def test_a_link_to_a_section_beats_the_saved_place_and_the_contents_keep_up(fresh_lab):
    lab, folder = fresh_lab, fresh_lab.server.folder
    last = nbformat.read(folder / LESSON, 4).cells[-1]
    Records(folder).write("opened-04", {"cell": last.id, "offset": 0})
    heading = "Is the likelihood a density?"
    link = new_markdown_cell(f"[to a section]({LESSON}#{heading.replace(' ', '-')})")
    edit(folder / "00_contents.ipynb", lambda cells: cells.insert(0, link))
    expect(lab.open("00_contents.ipynb").cell("practice()")).to_contain_text("Practice 1")
    lab.cell("practice()").get_by_role("button", name="New question").click()
    expect(lab.cell("practice()")).to_contain_text("Practice 2")
    expect(lab.cell("practice()")).not_to_contain_text("$")
    question = lab.cell("practice()").inner_text()
    lab.page.get_by_role("link", name="to a section").click()
    lab.page.wait_for_function(f"{PANEL}.title.label == '{LESSON}'")
    lab.wait_until_awake().wait_until_still()
    expect(lab.page.get_by_role("heading", name=heading)).to_be_in_viewport()
    assert not Records(folder).read("place"), "to look is not to start"
    with lab.page.expect_response("**/betalib/worked*"):
        assert_live(lab)
    lab.page.get_by_role("tab", name="00_contents").click()
    expect(lab.cell("my_progress()")).to_contain_text("Lesson 4 (you stopped here)")
    assert lab.cell("practice()").inner_text() == question


def test_notebook_7_wakes_veils_and_leaves_the_arrows_to_a_slider(fresh_lab):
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
