"""The lessons as slides."""

import json
import re

import pytest
from browsing import Lab, course, edit, expect, offline_page
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessonkit.course import lessons

SLIDE, FIRST = ".betalib-slide", lessons()[0].name
FAULTS = """cells => {
    const faults = [];
    for (const cell of cells) {
        const edge = cell.getBoundingClientRect().right;
        for (const part of [cell, ...cell.querySelectorAll('p, li, img, table, mjx-math')]) {
            const box = part.getBoundingClientRect(), style = getComputedStyle(part);
            if (!box.width || part.closest('mjx-assistive-mml')) continue;
            const name = `${part.tagName} ${part.textContent.slice(0, 40)}`;
            if (box.top < 0 || box.bottom > innerHeight) faults.push(`too tall: ${name}`);
            if (box.right > edge + 1) faults.push(`too wide: ${name}`);
            const size = parseFloat(style.fontSize) * part.currentCSSZoom;
            if (part.matches('p, li, table') && size < 24) faults.push(`small text: ${name}`);
            if (part.matches('img') && box.width < 850) faults.push('small picture');
        }
        for (const label of cell.querySelectorAll('.widget-label, .widget-readout, .widget-button'))
            if (label.scrollWidth > label.clientWidth + 1) faults.push(`cut: ${label.textContent}`);
    }
    return faults;
}"""


def present(lab, name=None):
    """Press the key that presents a lesson, on a 1280 × 720 screen."""
    page = lab.page
    page.set_viewport_size({"width": 1280, "height": 720})
    if name:
        lab.open(name)
    page.keyboard.press("Alt+p")
    expect(page.locator(f"{SLIDE} h1")).to_be_visible()
    expect(page.get_by_text("Running…")).to_have_count(0)
    return page


def position(page):
    """The number of this slide, and of the last."""
    counter = page.locator(".betalib-slides nav span").last.inner_text()
    return [int(number) for number in counter.split("/")]


def each_slide(page):
    """Step through with one key, lifting veils, and stop at each slide once it is drawn."""
    for number in range(1, position(page)[1] + 1):
        assert position(page)[0] == number
        if page.locator(f"{SLIDE} .betalib-veil").count():
            page.keyboard.press("PageDown")
        for unready in ".betalib-live", ".jp-RenderedMarkdown:empty", ".jp-OutputArea-output:empty":
            expect(page.locator(f"{SLIDE} {unready}")).to_have_count(0)
        expect(page.locator(SLIDE)).not_to_contain_text("Loading widget")
        expect(page.locator(f"{SLIDE} .jp-RenderedMarkdown", has_text="$")).to_have_count(0)
        yield page.locator(SLIDE)
        page.keyboard.press("PageDown")


def go_to(page, selector):
    return next(slide for slide in each_slide(page) if slide.locator(selector).count())


def faults_of(slide):
    slide.evaluate(
        "async () => { for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame) }"
    )
    return slide.evaluate_all(FAULTS)


def lock_in(slide):
    if slide.get_by_role("radio").count():
        slide.get_by_role("radio").first.click()
    slide.get_by_role("button", name="Lock in").click()
    expect(slide.get_by_role("button", name="Ask me again")).to_be_visible()


@pytest.mark.parametrize("lesson", lessons()[:5], ids=lambda path: path.stem)
def test_every_core_slide_fits_and_can_be_read_from_the_back(fresh_lab, lesson):
    page, faults = present(fresh_lab, lesson.name), {}
    assert position(page)[1] >= 10
    for slide in each_slide(page):
        found = faults_of(slide)
        if slide.get_by_text("Lock in my guess").count():
            lock_in(slide)
            found += faults_of(slide)
        if found:
            faults[slide.inner_text()[:40]] = set(found)
    assert faults == {}
    assert page.outside == []


def test_controls_keep_their_keys_and_the_rest_change_slide(fresh_lab):
    page = present(fresh_lab, FIRST)
    options = go_to(page, "input[type=radio]").get_by_role("radio")
    options.first.click()
    page.keyboard.press("ArrowRight")
    expect(options.nth(1)).to_be_checked()
    page.keyboard.press("Home")

    slide = go_to(page, ".noUi-handle")
    number, readout = position(page)[0], slide.locator(".widget-readout").first
    before, track = slide.locator("img").get_attribute("src"), slide.locator(".noUi-base").first
    handle, box = slide.locator(".noUi-handle").first, track.bounding_box()
    handle.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"])
    page.mouse.up()
    expect(slide.locator("img")).not_to_have_attribute("src", before)
    expect(readout).to_have_text("0.50")  # the middle of θ's slider
    page.keyboard.press("ArrowRight")
    expect(readout).not_to_have_text("0.50")
    assert position(page)[0] == number
    for key, goal in ("Space", number + 1), ("ArrowLeft", number), ("PageUp", number - 1):
        page.keyboard.press(key)
        assert position(page)[0] == goal


def test_presenting_changes_nothing_asks_afresh_and_is_over_after_a_reload(fresh_lab):
    lab, cells = fresh_lab.open(FIRST), "panel.content.widgets.map(c => c.model.sharedModel.source)"
    lock_in(lab.cell('predict("1a")'))
    record = lab.server.folder / ".betalib/progress/guess-1a.json"
    guess, before = record.read_bytes(), lab.ask(cells)
    lab.page.locator(".jp-Cell h1").click()

    page = present(lab)
    page.locator(f"{SLIDE} h1").dblclick()
    for key in "Enter", "x", "b", "d", "d", "m", "Shift+Enter", "Control+Shift+-":
        page.keyboard.press(key)
    slide = go_to(page, ".betalib-prediction")
    expect(slide.locator(".betalib-settled")).to_have_count(0)
    slide.get_by_role("radio").last.click()
    slide.get_by_role("button", name="Lock in").click()
    expect(slide.locator(".betalib-settled")).to_be_visible()
    for key in "xb":  # the button has gone, and the focus with it
        page.keyboard.press(key)
    page.keyboard.press("Home")
    page.keyboard.press("Alt+p")
    expect(page.locator(SLIDE)).to_have_count(0)
    expect(lab.cell('predict("1a")').get_by_role("radio").first).to_be_checked()
    assert lab.ask(cells) == before and not lab.ask("panel.context.model.dirty")
    assert lab.ask("panel.content.widgets.every(cell => cell.rendered ?? true)")
    assert record.read_bytes() == guess

    present(lab).reload()
    lab.wait_until_awake()
    expect(page.get_by_role("menuitem", name="Kernel")).to_be_visible()
    expect(page.locator(SLIDE)).to_have_count(0)
    expect(lab.cell('predict("1a")').get_by_role("radio").first).to_be_checked()


def test_a_teachers_own_notebook_shows_no_answers_and_veils_its_spoilers(lab):
    def starts(cell, *tags):
        cell.metadata.update(slideshow={"slide_type": "slide"}, tags=list(tags))
        return cell

    cells = [
        starts(new_markdown_cell("# Mine")),
        new_code_cell("from betalib import *\nprint('no', 'code')"),
        *(new_code_cell(f"{call}('1.1')") for call in ("solution", "hint", "check")),
        new_markdown_cell("A model answer", metadata={"tags": ["model-answer"]}),
        starts(new_code_cell("print(6 * 7)"), "show-code"),
        starts(new_markdown_cell("Spoiler"), "reveals-1a"),
    ]
    name = "mine.ipynb"
    (lab.server.folder / name).write_bytes((lab.server.folder / FIRST).read_bytes())
    edit(lab.server.folder / name, lambda old: old.__setitem__(slice(None), cells))
    page = present(lab, name)
    for words in r"^Mine¶?\s*no code\s*$", r"6 \* 7\).*42", r"^Hidden until", r"^Spoiler\s*$":
        expect(page.locator(SLIDE)).to_have_text(re.compile(words, re.S))
        page.keyboard.press("ArrowRight")


def test_any_slide_can_be_jumped_to_and_is_returned_to(fresh_lab):
    lab, page = fresh_lab, present(fresh_lab, FIRST)
    menu = page.get_by_role("combobox", name="Go to a slide")
    titles = menu.locator("option").all_inner_texts()
    assert titles[-1].endswith("(after your guess)") and any("Prediction 1b" in t for t in titles)
    menu.select_option(index=6)
    page.keyboard.press("ArrowLeft")
    assert position(page)[0] == 6
    counts = "panel.content.widgets.map(cell => cell.model.executionCount)"
    before = lab.ask(counts)
    page.keyboard.press("Escape")
    expect(page.locator(SLIDE)).to_have_count(0)
    page.keyboard.press("Alt+p")
    expect(page.locator(SLIDE)).to_be_visible()
    expect(page.get_by_text("Running…")).to_have_count(0)
    assert position(page)[0] == 6 and lab.ask(counts) == before, "and nothing has run again"


def test_a_failed_cell_and_a_lost_server_are_shown_and_no_old_number_is(browser, tmp_path):
    with course(tmp_path) as server:
        lab = Lab(offline_page(browser), server).open_cells("n = 6", "print(n * 7)").run_all()
        lab.ask("panel.model.cells.get(0).sharedModel.setSource('n = seven')")
        page, slides = lab.page, lab.page.get_by_role("dialog", name="Slides")
        page.keyboard.press("Alt+p")
        expect(slides.get_by_role("status")).to_contain_text("NameError")
        expect(slides).to_contain_text("has not run")
        expect(slides).not_to_contain_text("42")
    expect(slides.get_by_role("status")).to_contain_text("Python has stopped")
    expect(page.locator(SLIDE)).to_have_attribute("inert", "")
    page.close()


def test_a_users_own_shortcut_comes_first(lab):
    mine = {"command": "notebook:insert-cell-below", "keys": ["Alt P"], "selector": "body"}
    setting = lab.server.settings / "@jupyterlab/shortcuts-extension/shortcuts.jupyterlab-settings"
    setting.parent.mkdir(parents=True, exist_ok=True)
    setting.write_text(json.dumps({"shortcuts": [mine]}))
    try:
        lab.open_cells("1").page.keyboard.press("Alt+p")
        expect(lab.page.locator(".jp-Cell")).to_have_count(2)
        expect(lab.page.locator(SLIDE)).to_have_count(0)
    finally:
        setting.unlink()
