"""A teacher changes a lesson's example in its one visible cell, and everything else follows."""

import ast
import io
from contextlib import redirect_stdout
from functools import cache, partial

import numpy as np
import pytest
from course_facts import cells, number_of, tags
from scipy import stats
from showing import showing

from lessonkit.course import lessons
from lessonkit.explorers.explorer import Explorer
from lessonkit.pictures import canvas

NEW_BAG = (("{0.25: 20, 0.5: 70, 0.9: 10}", "{0.1: 40, 0.5: 50, 0.6: 5, 1: 5}"),)
NEW_COACH = (
    ("coach_prior = Beta(8, 4)", "coach_prior = Beta(3, 12)"),
    ("sunk, thrown = 12, 40", "sunk, thrown = 33, 60"),
)
NEW_BIRTHS = (("girls, boys = 437, 543", "girls, boys = 310, 290"), ("= 0.485", "= 0.55"))
NEW_SURVEY = (("{0.5: 0.3, 0.9: 0.5}", "{0.5: 0.6, 0.9: 0.75}"), ("= 11, 27", "= 9, 40"))
NEW_GROWER = (("= 0.60, 0.85, 0.95", "= 0.40, 0.70, 0.90"), ("= 25, 50", "= 20, 80"))
NEW_TASTER = (("picked, tasted = 5, 20", "picked, tasted = 21, 30"),)
NEW_RATS = (("0/19 0/18 0/18 0/17", "9/19 9/18 8/18 8/17"),)


def is_example(cell):
    """Predictions and exercises ask about numbers of their own."""
    return "exercise" not in tags(cell) and not cell.source.startswith(("predict(", "practice("))


@cache
def run_with(number, edits):
    """Run a lesson with those edits. Gives (section, text, explorer or None) for each output."""
    [lesson] = [each for each in lessons() if number_of(each) == number]
    notebook = cells(lesson)
    for old, new in edits:
        [cell] = [each for each in notebook if each.cell_type == "code" and old in each.source]
        assert not cell.metadata.get("jupyter", {}).get("source_hidden"), old
        cell.source = cell.source.replace(old, new)
    names, outputs, section = {}, [], 0
    for cell in notebook:
        if cell.cell_type == "markdown":
            section += sum(
                line.startswith("## ") and line[3].isdigit() for line in cell.source.splitlines()
            )
        elif is_example(cell):
            text, explorer = run_cell(cell.source, names)
            if text:
                outputs.append((section, text, explorer))
    return outputs


def run_cell(source, names):
    *body, last = ast.parse(source).body
    with showing() as shown, redirect_stdout(io.StringIO()) as printed:
        exec(ast.unparse(ast.Module(body, [])), names)
        result = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
    captions = [data["text/plain"] for data in shown]
    text = "".join([printed.getvalue(), *captions, "" if result is None else repr(result)])
    return text, next((each for each in shown.widgets if isinstance(each, Explorer)), None)


def explorer_named(outputs, name):
    [explorer] = [each for _, _, each in outputs if each and each.draw.__name__ == name]
    return explorer


def curves_of(explorer, **values):
    """Each labelled line of the picture, with the sliders at their starts or at `values`."""
    ax = canvas.blank_axes()
    starts = {name: control.value for name, control in explorer.controls.items()}
    caption = explorer.draw(ax, **starts | values)
    return {line.get_label(): np.array(line.get_data()) for line in ax.lines}, caption


@pytest.mark.parametrize(
    ("number", "edits", "sections", "with_data_of_their_own"),
    [
        (4, NEW_BAG, {1}, []),
        (4, NEW_COACH, {2, 3, 4, 5}, ["Beta(1, 10) has"]),
        (4, NEW_BIRTHS, {7}, []),
        (5, NEW_SURVEY, {1, 2, 3, 4, 5}, ["draw_slide"]),
        (5, NEW_GROWER, {6, 7, 8, 9, 10}, []),
        (13, NEW_TASTER, {1, 2, 3, 4, 5}, ["5 parameters", "draw_hills"]),
        (13, NEW_RATS, {6}, []),
    ],
    ids=["bag", "coach", "births", "survey", "grower", "taster", "rats"],
)
def test_an_example_changes_every_output_of_its_sections_and_no_other(
    number, edits, sections, with_data_of_their_own
):
    pairs = zip(run_with(number, ()), run_with(number, edits), strict=True)
    for (section, before, explorer), (_, after, _) in pairs:
        name = explorer.draw.__name__ if explorer else before
        follows = section in sections and not name.startswith(tuple(with_data_of_their_own))
        assert (after != before) == follows, after


@pytest.mark.parametrize(
    ("heads", "tails", "most_probable"), [(1, 0, 0.5), (3, 0, 0.5), (4, 0, 0.9), (4, 1, 0.5)]
)
def test_the_table_for_three_coins_shows_what_the_text_says(heads, tails, most_probable):
    thetas = [0.25, 0.5, 0.9]
    kept = np.array([20, 70, 10]) * stats.binom.pmf(heads, heads + tails, thetas)
    table = explorer_named(run_with(4, ()), "draw_table")
    _, caption = curves_of(table, heads=heads, tails=tails)
    assert thetas[kept.argmax()] == most_probable
    for theta, probability in zip(thetas, kept / kept.sum(), strict=True):
        assert f"{probability:.3f} for θ = {theta}" in caption


def test_no_number_of_the_old_coach_is_left():
    text = "\n".join(text for section, text, _ in run_with(4, NEW_COACH) if section <= 5)
    for stale in "Beta(8, 4)", "Beta(13, 29)", "Beta(20, 32)", "0.667", "0.300", "of 40", "1/41":
        assert stale not in text
    for fresh in "Beta(3, 12) becomes Beta(36, 39)", "Beta(34, 28)", "1/61":
        assert fresh in text
    assert "0.200 × 0.200 + 0.800 × 0.550 = 0.480" in text


def test_every_curve_is_the_new_coachs():
    prior, scaled = stats.beta(3, 12).pdf, stats.beta(34, 28).pdf
    expected = {
        "prior": prior,
        "your Beta": prior,
        "likelihood": partial(stats.binom.pmf, 33, 60),
        "scaled likelihood": scaled,
        "posterior": stats.beta(36, 39).pdf,
        "the grid's posterior": stats.beta(36, 39).pdf,
    }
    outputs, seen = run_with(4, NEW_COACH), set()
    for name in "likelihood", "match", "update", "tug", "trail":
        values = {"throws": 60} if name == "trail" else {}
        curves, _ = curves_of(explorer_named(outputs, f"draw_{name}"), **values)
        for label in curves.keys() & expected:
            theta, height = curves[label]
            assert height == pytest.approx(expected[label](theta), rel=1e-6), (name, label)
            seen.add(label)
    assert seen == set(expected)


def test_the_sliders_still_reach_what_the_text_asks_for():
    outputs = run_with(4, NEW_COACH)
    for name, values, words in [
        ("draw_match", {"alpha": 36, "beta": 39}, "A perfect match"),
        ("draw_tug", {"strength": 60}, "50% of the weight"),
        ("draw_trail", {"throws": 60}, "Beta(36, 39)"),
    ]:
        explorer = explorer_named(outputs, name)
        for slider, value in values.items():
            assert explorer.controls[slider].min <= value <= explorer.controls[slider].max
        assert words in curves_of(explorer, **values)[1]
