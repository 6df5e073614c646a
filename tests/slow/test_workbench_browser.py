"""Lesson 10's workbench, in the real JupyterLab."""

from pathlib import Path

import pytest
from browsing import PANEL, expect


@pytest.fixture
def outputs(lab):
    outputs = lab.open("10_your_own_data.ipynb").cell("workbench(\n")
    outputs.get_by_role("button", name="Upload a file").click()
    return outputs


def upload(outputs, file):
    with outputs.page.expect_file_chooser() as chooser:
        outputs.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file)


def picker(outputs, name):
    return outputs.get_by_role("combobox", name=name, exact=True)


def test_upload_a_file_sort_its_values_and_save_the_conclusion(lab, outputs, tmp_path):
    rows = ["Équipe;Résultat;Note", *["<b>$x$;oui;"] * 7, *["<b>$x$;non;"] * 3]
    rows += ["Noël;non;" + "n" * 100] * 120_000  # past tornado's usual limit of 10 MB
    (tmp_path / "a.csv").write_text("\n".join(rows), encoding="utf-8-sig")
    upload(outputs, tmp_path / "a.csv")
    picker(outputs, "outcome column").select_option(label="Résultat")
    outputs.get_by_role("button", name="failure").first.click()  # non
    outputs.get_by_role("button", name="success").last.click()  # oui
    picker(outputs, "group column").select_option(label="Équipe")
    picker(outputs, "group").select_option(label="<b>$x$")
    expect(outputs).to_contain_text("We saw 7 successes (oui) and 3 failures (non) in 10 trials.")
    outputs.get_by_role("button", name="Save picture and text").click()
    expect(outputs).to_contain_text("Saved results")
    [saved] = (lab.server.folder / "results").glob("*.txt")
    assert "0.39 to 0.89" in saved.read_text(encoding="utf-8")

    assert outputs.bounding_box()["height"] < 540  # what a 1366 × 660 window leaves to a notebook
    lab.page.set_viewport_size({"width": 900, "height": 660})
    lab.page.wait_for_function(f"{PANEL}.node.clientWidth < 900")
    widths = "node => [node, ...node.querySelectorAll('.widget-box, .jp-OutputArea-output')]"
    assert outputs.evaluate(f"{widths}.every(box => box.scrollWidth <= box.clientWidth + 1)")


def test_a_vast_file_is_refused_and_the_next_one_is_read(outputs, tmp_path):
    good, vast = tmp_path / "good.csv", tmp_path / "vast.csv"
    with vast.open("wb") as file:
        file.truncate(270_000_000)
    good.write_text("ok\nyes\nno\n")
    upload(outputs, good)
    picker(outputs, "outcome column").select_option(label="ok")
    expect(outputs).to_contain_text("in 2 trials")
    upload(outputs, vast)
    expect(outputs).to_contain_text("the limit is 50,000,000 bytes")
    expect(outputs.get_by_role("button", name="Save picture")).to_be_disabled()
    good.write_text("ok\nyes\nno\nno\n")
    upload(outputs, good)
    expect(outputs).to_contain_text("in 3 trials")


def test_keys_in_a_drop_down_stay_there(lab, outputs):
    cells = f"{PANEL}.content.widgets.map(cell => cell.model.type)"
    before, report = lab.page.evaluate(cells), picker(outputs, "report")
    report.focus()
    for key in "ArrowDown", "b", "m":
        lab.page.keyboard.press(key)
    expect(report).to_have_value("three priors")
    assert lab.page.evaluate(cells) == before


def test_doubtful_rows_are_answered_together_and_a_group_is_left_out(outputs):
    upload(outputs, Path(__file__).parents[1] / "cases" / "signed_subtotals.csv")
    picker(outputs, "outcome column").select_option(label="defect")
    expect(outputs).to_contain_text("Row 23: Line B Total,0")
    outputs.get_by_role("button", name="Leave them all out").click()
    picker(outputs, "group column").select_option(label="line")
    expect(outputs).to_contain_text("Line A: 1 of 10")
    outputs.get_by_title("Leave out: Line A: 1 of 10").click()
    expect(outputs).to_contain_text("We saw 1 success (1) and 19 failures (0) in 20 trials")
    outputs.get_by_title("Put back: Line A").click()
    expect(outputs).to_contain_text("We saw 2 successes (1) and 28 failures (0) in 30 trials")
