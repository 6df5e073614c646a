"""The lessons as slides, in jupyterlab-deck. The server has a settings folder of its own."""

import re
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from browsing import PANEL, expect
from conftest import missing
from jupyterlab.commands import get_app_dir

from betalib.course import lessons

SHOWN = ".jp-deck-mod-onscreen"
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
        if (cell.querySelector('.cm-editor')?.checkVisibility()) faults.push('code showing');
    }
    return faults;
}"""


@pytest.fixture
def present(lab):
    """Open a lesson on a 1280 × 720 screen, and press the key that presents it."""
    if not find_spec("jupyterlab_deck"):
        missing("slides need the extra `teach`")
    installed = Path(get_app_dir(), "settings/overrides.d/betalib.json5")
    source = Path(__file__).parents[1] / "betalib/commands/slides.json5"
    if not installed.exists() or installed.read_bytes() != source.read_bytes():
        missing("slides.json5 has changed: uv sync --extra teach --reinstall-package betalib")

    def present(name):
        lab.page.set_viewport_size({"width": 1280, "height": 720})
        lab.open(name).page.keyboard.press("Alt+p")
        lab.page.locator(f".jp-Deck {SHOWN} h1").wait_for()
        return lab.page

    yield present
    with lab.page.expect_response(lambda r: "deck" in r.url and r.request.method == "PUT"):
        lab.command("deck:stop")  # deck mode is a saved setting


def slides_of(lesson):
    """The numbers of the cells on each slide."""
    slides = []
    for index, cell in enumerate(nbformat.read(lesson, 4).cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        assert kind in ("slide", "skip", None), f"{lesson.name}, cell {index}"
        if kind == "slide":
            slides.append([index])
        elif kind is None:
            slides[-1].append(index)
    return slides


def wait_for_slide(page, cells):
    page.wait_for_function(
        f"""cells => {PANEL}.content.widgets.every(
            (cell, index) => cell.node.matches('{SHOWN}') == cells.includes(index))""",
        arg=cells,
        timeout=10_000,
    )
    expect(page.locator(f"{SHOWN} .betalib-live")).to_have_count(0)
    expect(page.locator(f"{SHOWN} .jp-RenderedMarkdown", has_text="$")).to_have_count(0)


def change(page, action):
    """Do something, and wait for the picture to answer."""
    picture = page.locator(f"{SHOWN} .widget-html").last
    before = picture.inner_html()
    action()
    page.wait_for_function(
        "([node, before]) => node.innerHTML != before", arg=[picture.element_handle(), before]
    )


def reveal(page):
    if page.locator(f"{SHOWN} input[type=radio]").count():
        page.locator(f"{SHOWN} input[type=radio]").first.click()
    expect(page.locator(f"{SHOWN} .widget-button")).to_be_enabled()
    page.locator(f"{SHOWN} .widget-button").click()
    expect(page.locator(f"{SHOWN} .widget-html").last).to_contain_text(
        re.compile(r"^(Yes\.|Not so\.|You said)")
    )


@pytest.mark.parametrize("lesson", lessons()[:5], ids=lambda path: path.stem)
def test_every_core_slide_fits_and_is_one_key_press_away(present, server, lesson):
    page, faults = present(lesson.name), {}
    slides = slides_of(server.folder / lesson.name)
    assert len(slides) >= 10
    for cells in slides:
        wait_for_slide(page, cells)
        found = page.locator(SHOWN).evaluate_all(FAULTS)
        if page.locator(SHOWN).get_by_text("Lock in my guess").count():
            reveal(page)
            found += page.locator(SHOWN).evaluate_all(FAULTS)
        if found:
            faults[cells[0]] = found
        page.keyboard.press("ArrowRight")
    assert faults == {}
    assert page.outside == []


def test_sliders_follow_mouse_and_keys_without_changing_slide(present):
    page, slides = present(lessons()[0].name), slides_of(lessons()[0])
    cells = nbformat.read(lessons()[0], 4).cells
    number = next(n for n, slide in enumerate(slides) if "explore(" in cells[slide[-1]].source)
    for slide in slides[1 : number + 1]:
        page.keyboard.press("PageDown")
        wait_for_slide(page, slide)

    handle, readout = (
        page.locator(f"{SHOWN} .{c}").first for c in ["noUi-handle", "widget-readout"]
    )
    track = page.locator(f"{SHOWN} .noUi-base").first.bounding_box()
    handle.hover()
    page.mouse.down()
    change(page, lambda: page.mouse.move(track["x"] + track["width"] * 0.7, track["y"]))
    page.mouse.up()
    dragged = float(readout.inner_text())
    assert dragged == pytest.approx(0.7, abs=0.02)  # θ runs from 0 to 1, in steps of 0.01

    for key, step in ("ArrowRight", 1), ("ArrowUp", 2), ("ArrowLeft", 1), ("ArrowDown", 0):
        page.keyboard.press(key)
        expect(readout).to_have_text(f"{dragged + step / 100:.2f}")
        wait_for_slide(page, slides[number])

    for key, goal in ("Space", number + 1), ("ArrowLeft", number), ("PageUp", number - 1):
        page.keyboard.press(key)
        wait_for_slide(page, slides[goal])
    page.keyboard.press("Home")
    wait_for_slide(page, slides[0])


def test_arrows_choose_among_a_predictions_options(present):
    page, slides = present(lessons()[0].name), slides_of(lessons()[0])
    for slide in slides[1:3]:
        page.keyboard.press("Space")
        wait_for_slide(page, slide)
    options = page.locator(f"{SHOWN} input[type=radio]")
    change(page, options.first.click)
    page.keyboard.press("ArrowRight")
    expect(options.nth(1)).to_be_checked()
    wait_for_slide(page, slides[2])


def test_outside_deck_mode_a_lesson_looks_as_usual(present, lab):
    page = present(lessons()[0].name)
    page.keyboard.press("Alt+p")
    expect(page.locator(".jp-Deck")).to_have_count(0)
    assert lab.cell("explore(").locator("img").bounding_box()["width"] == 720
    expect(page.locator(".cm-content", has_text="explore(").first).to_be_visible()
    lab.command("deck:start")
