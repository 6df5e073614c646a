"""What gives a prediction away stays hidden until the guess is locked in or skipped."""

import json

from browsing import PANEL, edit, expect
from nbformat.v4 import new_markdown_cell

LESSON, PREDICTION, SECRET = "04_conjugate_update.ipynb", 'predict("4a")', "The butler did it"
WATCH = f"""
window.glimpses = 0;
(function look() {{
    const seen = node => node.textContent.includes('{SECRET}')
        && node.checkVisibility({{visibilityProperty: true}});
    glimpses += [...document.querySelectorAll('h2, .cm-line, .jp-tocItem-content')].some(seen);
    requestAnimationFrame(look);
}})();
"""


def open_with_spoiler(lab):
    spoiler = new_markdown_cell(f"## {SECRET}", metadata={"tags": ["reveals-4a"]})
    edit(lab.server.folder / LESSON, lambda cells: cells.insert(1, spoiler))
    lab.page.add_init_script(WATCH)
    lab.open(LESSON).command("toc:show-panel")
    expect(lab.page.locator(".jp-tocItem-content").first).to_contain_text("Lesson 4")
    heading = lab.page.locator(".jp-Notebook h2", has_text=SECRET)
    return heading, lab.page.locator(".jp-tocItem-content", has_text=SECRET)


def test_never_seen_or_read_out_until_the_guess_is_locked(fresh_lab):
    lab = fresh_lab
    heading, entry = open_with_spoiler(lab)
    expect(heading).to_be_attached()
    tree = lab.page.context.new_cdp_session(lab.page).send("Accessibility.getFullAXTree")
    spoken = json.dumps([node.get("name") for node in tree["nodes"] if not node["ignored"]])
    assert "Hidden until you lock in" in spoken and SECRET not in spoken
    assert lab.page.evaluate("glimpses") == 0

    quiz = lab.cell(PREDICTION)
    quiz.get_by_label("A", exact=True).click()
    quiz.get_by_role("button", name="Lock in").click()
    expect(entry).to_be_visible()
    lab.ask("panel.content.scrollToItem(0)")
    expect(heading).to_be_visible()
    assert lab.page.evaluate("glimpses") > 0
    expect(lab.page.locator(".betalib-veil", has_text="4b").first).to_be_attached()

    lab.cell(PREDICTION).get_by_role("button", name="Ask me again").click()
    expect(heading).to_be_hidden()
    expect(entry).to_have_count(0)


def test_skipping_works_with_no_kernel_and_is_remembered_by_the_next(fresh_lab):
    lab = fresh_lab
    heading, _ = open_with_spoiler(lab)
    lab.ask("panel.sessionContext.shutdown()")
    lab.page.get_by_role("button", name="Skip and show it").first.press("Enter")
    expect(heading).to_be_visible()
    lab.ask("void panel.sessionContext.changeKernel({name: 'python3'})")
    expect(lab.cell(PREDICTION).locator(".betalib-settled")).to_be_visible()
    lab.page.reload()
    lab.wait_until_awake()
    expect(lab.page.locator(".betalib-veil", has_text="4a")).to_have_count(0)


def test_shift_enter_leaves_each_question_on_screen(fresh_lab):
    lab = fresh_lab.open(LESSON).skip_predictions()
    lab.page.locator(".jp-Cell h1").click()
    questions = {lab.index(f'predict("4{letter}")') for letter in "abc"}
    for index in range(max(questions) + 1):
        lab.page.keyboard.press("Shift+Enter")
        lab.page.wait_for_function(f"{PANEL}.content.activeCellIndex == {index + 1}")
        if index in questions:
            cell = lab.page.locator(f"[data-windowed-list-index='{index}']")
            expect(cell.locator(".betalib-prediction")).to_be_visible()
            lab.wait_until_still()
            expect(cell.get_by_text("Predict (")).to_be_in_viewport(ratio=0.99)
