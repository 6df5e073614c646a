"""The lessons in the real JupyterLab, in Chromium, with outside requests blocked."""

import json
import re
from base64 import b64decode

import pytest
from browsing import expect, type_into

LESSON_1 = "01_coin_intuition.ipynb"
EXPLORER = """
from ipywidgets import FloatSlider, IntSlider
from betalib import Beta, explore, plot_density

prior = Beta(2, 2)

def draw(ax, heads):
    plot_density(ax, prior.update(heads, 50 - heads), top=10)
    return f"{prior} and {heads} heads."

explore(draw, heads=IntSlider(25, max=50))
"""


def nudge(outputs, key="ArrowRight"):
    outputs.locator(".noUi-handle").first.press(key)


def assert_picture_shows(outputs):
    expect(outputs.locator("img")).to_have_js_property("complete", True)
    assert outputs.locator("img").evaluate("image => image.naturalWidth") > 0
    assert "model not found" not in outputs.inner_text()


def test_open_slide_save_and_reopen(lab):
    lab.open()
    expect(lab.page.get_by_role("heading", name="Lesson 1. Three coins")).to_be_visible()

    outputs = lab.cell("draw_kept,")
    expect(outputs.locator(".noUi-handle")).to_have_count(2)
    picture = outputs.locator("img")
    outputs.locator(".noUi-handle").first.focus()
    before, box = picture.get_attribute("src"), outputs.bounding_box()
    nudge(outputs)
    expect(outputs).to_contain_text("curve is Beta(3, 4).")
    expect(picture).to_have_attribute("alt", re.compile(r"Heads: 2\. Tails: 3\."))
    assert picture.get_attribute("src") != before
    assert outputs.bounding_box()["height"] == box["height"], "nothing may jump"
    assert box["height"] < lab.page.locator(".jp-Notebook:visible").bounding_box()["height"]

    type_into(outputs.locator(".widget-readout").first, "9")
    expect(outputs).to_contain_text("A coin cannot show 9 heads in 5 tosses.")
    assert outputs.bounding_box()["height"] == pytest.approx(box["height"], abs=1)
    type_into(outputs.locator(".widget-readout").first, "0")
    expect(outputs).to_contain_text("Beta(1, 6)")
    expect(lab.page.get_by_text("official Jupyter news")).to_have_count(0)

    lab.command("docmanager:save")
    assert "widget-view" not in (lab.server.folder / LESSON_1).read_text(encoding="utf-8")
    copy = lab.server.folder / "asleep.ipynb"  # as any viewer without a kernel would find it
    copy.write_bytes((lab.server.folder / LESSON_1).read_bytes())
    lab.open(copy.name).skip_predictions()
    for cell in "draw_kept,", 'predict("1c")':
        assert_picture_shows(lab.cell(cell))
    assert lab.page.outside == []


def test_predict_by_keyboard_and_correct_a_wrong_answer(lab):
    outputs = lab.open("04_conjugate_update.ipynb").cell('predict("4a")')
    outputs.get_by_label("B", exact=True).focus()
    for key in "Tab", "Space":
        lab.page.keyboard.press(key)
    expect(outputs.get_by_label("C", exact=True)).to_be_checked()
    expect(outputs.get_by_role("button", name="Lock in")).to_be_enabled()
    for key in "Tab", "Tab", "Enter":
        lab.page.keyboard.press(key)
    expect(outputs).to_contain_text("Not so. Halfway would be fair")

    check = 'check("4.2"'
    expect(lab.cell(check)).to_contain_text("Not attempted")
    for answer, reply in [
        ("Beta(12, 32)", "You added the trials where the failures belong"),
        ("'<b>$x$</b>'", "You gave '<b>$x$</b>'"),
        ("Beta(12, 23)", "✓ Right"),
    ]:
        lab.run(check, f"{check}, {answer})")
        expect(lab.cell(check)).to_contain_text(reply)


def test_cells_run_twice_and_out_of_order(lab):
    outputs = lab.open_cells(EXPLORER, "prior = Beta(9, 9)").run_all().cell("explore(")
    nudge(outputs)
    expect(outputs).to_contain_text("Beta(2, 2) and 26 heads.")
    for cell in "explore(", "Beta(9, 9)", "explore(", "Beta(9, 9)":
        lab.run(cell)
    expect(outputs).to_contain_text("Beta(2, 2) and 25 heads.")
    nudge(outputs, "ArrowLeft")
    expect(outputs).to_contain_text("Beta(2, 2) and 24 heads.")


@pytest.mark.parametrize("subshells", ["perCommTarget", "disabled"])
def test_a_slider_moves_while_another_cell_is_busy_plotting(lab, subshells):
    setting = (
        lab.server.settings / "@jupyterlab/apputils-extension/kernels-settings.jupyterlab-settings"
    )
    setting.parent.mkdir(parents=True, exist_ok=True)
    setting.write_text(json.dumps({"commsOverSubshells": subshells}))
    enough = lab.server.folder / "enough"
    enough.unlink(missing_ok=True)
    busy = r"""
from pathlib import Path
from matplotlib import pyplot
pyplot.rcParams["font.size"] = 17
print("working")
sizes = set()
for _ in range(2000):
    if Path("enough").exists():
        break
    figure, ax = pyplot.subplots()
    sizes |= {ax.text(0, 0, r"$\theta^2$").get_size() for _ in range(20)}
    figure.canvas.draw()
    pyplot.close(figure)
print("finished with", sizes, pyplot.rcParams["font.size"])
"""
    lab.open_cells(EXPLORER, busy).run("explore(")
    lab.run("working", wait=False)
    expect(lab.cell("working")).to_contain_text("working")
    outputs = lab.cell("explore(")
    for heads in range(26, 46):
        nudge(outputs)
        expect(outputs.locator(".widget-readout")).to_have_text(str(heads))
        lab.page.wait_for_timeout(50)  # ipykernel 7.0 redraws now; 7.4 waits for the cell
    assert "finished" not in lab.cell("working").inner_text()
    enough.touch()
    expect(outputs).to_contain_text("and 45 heads.")
    expect(lab.cell("working")).to_contain_text("finished with {17.0} 17.0")


def test_sliders_come_back_after_a_restart(lab):
    outputs = lab.open_cells(EXPLORER).run_all().cell("explore(")
    nudge(outputs)
    expect(outputs).to_contain_text("26 heads.")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    assert_picture_shows(outputs)
    lab.run("explore(")
    expect(outputs).to_contain_text("25 heads.")
    nudge(outputs, "ArrowLeft")
    expect(outputs).to_contain_text("24 heads.")


def test_odd_numbers_typed_into_a_readout(lab):
    outputs = lab.open_cells(EXPLORER).run_all().cell("explore(")
    for typed, heads in ("999", 50), ("-4", 0), ("7.9", 7), ("many", 7), ("12", 12):
        type_into(outputs.locator(".widget-readout"), typed)
        expect(outputs).to_contain_text(f"and {heads} heads.")


def test_a_learners_own_draw_and_pyplot_figure(lab):
    own = """
from ipywidgets import IntSlider
from matplotlib import pyplot
from betalib import explore

pyplot.style.use("dark_background")

def draw(ax, top):
    ax.bar(["left", "right"], [10, top])
    ax.scatter([0, 1], [top, 10])
    ax.text(0.5, 20, "a note")
    ax.set(yscale="log", title=f"Up to {top}")
    return f"Bars of 10 and {top}."

explore(draw, top=IntSlider(90, max=100))
"""
    theirs = "pyplot.plot([1, 2])\nprint(pyplot.gca().get_facecolor(), len(pyplot.gca().lines))"
    outputs = lab.open_cells(own, theirs).run_all().cell("explore(")
    nudge(outputs)
    expect(outputs).to_contain_text("Bars of 10 and 91.")
    assert_picture_shows(outputs)
    svg = b64decode(outputs.locator("img").get_attribute("src").split(",")[1]).decode()
    assert all(part in svg for part in ("Up to 91", "a note", ">right<", 'fill="#ffffff"'))
    expect(lab.cell("pyplot.plot(")).to_contain_text("(0.0, 0.0, 0.0, 1.0) 1")
    assert_picture_shows(lab.cell("pyplot.plot("))
