"""A focused control keeps its keys, and what is typed beside a slider means what it says."""

import pytest
from browsing import expect, type_into

CONTROLS = """
from ipywidgets import *
from betalib import explore

def draw(ax, **values):
    return " ".join(f"{name}={value};" for name, value in values.items())

explore(
    draw,
    tosses=SelectionSlider(options=[10, 100, 1000, 10000]),
    coin=SelectionSlider(options=["Fair", "Bent"]),
    tail=FloatSlider(0.01, min=0, max=0.05, step=0.005, readout_format=".1%"),
    count=IntSlider(5, max=5000, readout_format=",d"),
    share=FloatSlider(0.5, max=1, step=0.05),
    fruit=Dropdown(options=["apple", "banana", "mango"]),
    side=RadioButtons(options=["left", "right"]),
    shown=Checkbox(False),
)
"""


def test_readout_and_picture_agree_whatever_is_typed(lab):
    outputs = lab.open_cells(CONTROLS).run_all().cell("explore(")
    names = ["tosses", "coin", "tail", "count", "share"]
    for name, typed, shown, value in [
        ("tosses", "10000", "10000", 10000),
        ("tosses", "1,100", "1000", 1000),
        ("tosses", "many", "1000", 1000),
        ("coin", "bent", "Bent", "Bent"),
        ("coin", "7", "Bent", "Bent"),
        ("tail", "2.5%", "2.5%", 0.025),
        ("tail", "3", "3.0%", 0.03),
        ("count", "1,200", "1,200", 1200),
        ("share", "25%", "0.25", 0.25),
        ("share", "80", "0.80", 0.8),
        ("share", "0,75", "0.75", 0.75),
        ("share", "0.31", "0.30", 0.3),
    ]:
        readout = outputs.locator(".widget-readout").nth(names.index(name))
        type_into(readout, typed)
        readout.blur()
        expect(readout).to_have_text(shown)
        expect(outputs).to_contain_text(f"{name}={value};")
    readout.fill("0.9")
    readout.blur()  # with no Enter
    expect(outputs).to_contain_text("share=0.9;")


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_shortcuts_take_no_key_from_a_control(lab, app):
    name = lab.open_cells(CONTROLS, "'below'").ask("panel.title.label")
    if app == "notebooks":
        lab.page.goto(f"{lab.server.url}/notebooks/{name}")
    outputs = lab.wait_until_awake().run_all().cell("explore(")
    for control, keys, result in [
        ("select", ["ArrowDown"], "fruit=banana"),
        ("select", ["m"], "fruit=mango"),
        ("input[type=radio]", ["ArrowDown"], "side=right"),
        ("input[type=checkbox]", ["b", "x", "Space"], "shown=True"),
        (".noUi-handle", ["d", "d", "a", "ArrowUp"], "tosses=100;"),
    ]:
        outputs.locator(control).first.focus()
        lab.page.wait_for_timeout(1100)  # a drop-down joins letters that are typed within a second
        for key in keys:
            lab.page.keyboard.press(key)
        expect(outputs).to_contain_text(result)
    assert lab.ask("panel.content.widgets.map(cell => cell.model.type)") == ["code", "code"]
    with lab.page.expect_request(lambda request: request.method == "PUT" and name in request.url):
        lab.page.keyboard.press("ControlOrMeta+s")
