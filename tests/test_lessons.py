"""What nbval cannot see: every slider's range, and each lesson's shape."""

import itertools
import re
from pathlib import Path

import nbformat
import pytest
from course_facts import cells, every_lesson, number_of, run, tags
from pictures import painted

from lessonkit.course import COURSE
from lessonkit.explorers.explorer import Explorer
from lessonkit.outputs.stored import VIEW
from lessonkit.pictures import canvas
from lessonkit.questions.exercises import EXERCISES
from lessonkit.questions.predictions import PREDICTIONS

pytestmark = pytest.mark.filterwarnings("error")
every_notebook = pytest.mark.parametrize(
    "lesson", sorted(COURSE.glob("*.ipynb")), ids=lambda path: f"lesson_{path.stem}"
)
FALSE_CERTAINTY = r"(probability|chance)( is| of)? [01]\.00+\b|-0\.0*\b(?!\d)"
SIGN_IN_A_BRACKET = r"[(\[][^)\]]*[-+=,]"
DUST = r"\b(nan|inf|None)\b|np\.|\d\.\d{11}|\de[+-]\d"


def text_of(lesson, kind):
    return "\n".join(cell.source for cell in cells(lesson, kind))


def explorers(lesson):
    return [widget for widget in run(lesson)[1].widgets if isinstance(widget, Explorer)]


def settings(control):
    """Every option; or both ends, the start, and a number off the steps, as if typed in."""
    if hasattr(control, "options"):
        return [value for _, value in control._options_full]
    if not hasattr(control, "min"):
        return [True, False] if isinstance(control.value, bool) else [control.value]
    low, high = control.min, control.max
    if isinstance(control.value, tuple):
        return [(low, low), (low, high), (high, high), control.value]
    if hasattr(control, "base"):
        low, high = control.base**low, control.base**high
    return list(dict.fromkeys([low, control.value, high, type(low)(low + (high - low) / 3.07)]))


def corners(controls):
    """Every combination of settings or, where those are hundreds, an even sample."""
    every = list(itertools.islice(itertools.product(*map(settings, controls)), 10**6))
    return every[:: len(every) // 300 * 2 + 1]


@every_lesson
def test_every_slider_corner_draws_quickly_and_cleanly(lesson):
    for explorer in explorers(lesson):
        controls, view, pictures = list(explorer.controls.values()), explorer.view, set()
        start = [control.value for control in controls]
        for values in [*corners(controls), start]:
            for control, value in zip(controls, values, strict=True):
                control.value = value
            where = f"{explorer.draw.__name__} at {values}: {view.caption}"
            assert view.error is None and view.caption.endswith((".", "!")), where
            assert not re.search(f"{DUST}|{FALSE_CERTAINTY}", view.caption), where
            if "<img" in view.value:
                pictures.add(view.render.on_kept_frame(explorer.picture)[0])
        assert len(pictures) > 2, explorer.draw.__name__
        fast, _ = view.render.on_kept_frame(explorer.picture)
        assert painted(fast) == painted(canvas.render(explorer.picture)[0])


@every_lesson
def test_each_explorer_keeps_its_own_example_after_run_all(lesson):
    stored = [
        output.data["text/plain"]
        for cell in cells(lesson, "code")
        for output in cell.outputs
        if output.get("metadata", {}).get("betalib", {}).get("kind") in ("explorer", "workbench")
    ]
    for explorer in explorers(lesson):
        explorer.redraw()
    assert [explorer.view.caption for explorer in explorers(lesson)] == stored


@every_lesson
def test_lines_can_be_told_apart_in_grey(lesson):
    for explorer in explorers(lesson):
        ax = canvas.blank_axes()
        explorer.picture(ax)
        named = [line for line in ax.lines if not line.get_label().startswith("_")]
        looks = [
            (
                line.get_linestyle(),
                line.get_marker(),
                line.get_mfc() == "white",
                len(line.get_xdata()) > 2,
            )
            for line in named
        ]
        assert len(set(looks)) == len(looks), explorer.draw.__name__


@every_lesson
def test_its_colours_come_from_the_palette(lesson):
    answers = (COURSE / "answers" / f"lesson_{lesson.name[:2]}.py").read_text(encoding="utf-8")
    assert not re.findall(r'"#[0-9A-Fa-f]{6}"', text_of(lesson, "code") + answers)


@every_lesson
def test_it_has_its_explorers_predictions_exercises_and_practice(lesson):
    number, code = number_of(lesson), text_of(lesson, "code")
    predictions, exercises = (
        re.findall(rf'\b{call}\("(.+?)"', code) for call in ("predict", "check")
    )
    assert sorted(predictions) == list(PREDICTIONS.of_lesson(number))
    assert sorted(exercises) == list(EXERCISES.of_lesson(number))
    least = (2, 1, 3) if 6 <= number <= 10 else (3, 2, 4)
    found = map(len, (explorers(lesson), predictions, exercises))
    assert all(count >= wanted for count, wanted in zip(found, least, strict=True))
    prose = text_of(lesson, "markdown")
    assert "A model answer" in prose and "## Recap" in prose and f"practice({number})" in code
    assert all(f"**Exercise {name}" in prose for name in exercises)
    assert number > 5 or "**On paper" in prose


@every_lesson
def test_each_prediction_is_answered_in_veiled_text_after_it(lesson):
    asked, answered = set(), set()
    for cell in cells(lesson):
        revealed = {
            tag.removeprefix("reveals-") for tag in tags(cell) if tag.startswith("reveals-")
        }
        assert revealed <= asked and not (revealed and "exercise" in tags(cell)), cell.source
        if cell.cell_type == "code":
            asked |= set(re.findall(r'\bpredict\("(.+?)"', cell.source))
        elif "Recap" not in cell.source:
            answered |= revealed
    assert answered == asked


@every_lesson
def test_answer_cells_are_tagged_for_what_they_ask(lesson):
    for cell in cells(lesson, "code"):
        names = re.findall(r'\bcheck\("(.+?)"', cell.source)
        assert ("exercise" in tags(cell)) == bool(names), cell.source
        assert ("raises-exception" in tags(cell)) == bool(names), "or it would stop Run All"
        is_function = any(EXERCISES.find(name).cases for name in names)
        assert ("exercise-function" in tags(cell)) == is_function, cell.source


@every_lesson
def test_no_formula_on_a_slide_can_break_inside_a_bracket(lesson):
    """JupyterLab may break a line of mathematics at any sign, unless it is all in braces."""
    for cell in cells(lesson, "markdown"):
        if cell.metadata.get("slideshow", {}).get("slide_type") != "skip":
            text = re.sub(r"\$\$.*?\$\$", "", cell.source, flags=re.S)
            for formula in re.findall(r"\$(.+?)\$", text):
                assert formula.startswith("{") or not re.search(SIGN_IN_A_BRACKET, formula)


@every_lesson
def test_a_question_with_boxes_asks_for_no_python(lesson):
    """How to write the answer is a comment in its cell, which only the notebook shows."""
    for name, exercise in EXERCISES.of_lesson(number_of(lesson)).items():
        [question] = re.findall(rf"\*\*Exercise {name}.*", text_of(lesson, "markdown"))
        assert exercise.needs_python or not re.search(r"Python|`[^`]*\(", question), name


@every_lesson
def test_the_tables_of_lessons_ask_its_own_question(lesson):
    question = nbformat.read(lesson, 4).metadata.betalib.question
    for table in Path(__file__).parents[1] / "README.md", COURSE / "00_contents.ipynb":
        asked = re.findall(rf"{lesson.name}\) \| ([^|]*) \|", table.read_text(encoding="utf-8"))
        assert asked == [question], table.name


@every_notebook
def test_nbval_compares_every_cell_and_nothing_stored_is_stale(lesson):
    notebook = nbformat.read(lesson, 4)
    nbformat.validate(notebook)
    code = cells(lesson, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search("nbval", str(notebook), re.IGNORECASE)
    assert VIEW not in str(notebook) and "widgets" not in notebook.metadata
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@every_notebook
def test_its_links_lead_somewhere(lesson):
    links = re.findall(r"\]\(([^)#]*)#?(.*?)\)", text_of(lesson, "markdown"))
    assert links
    for name, anchor in links:
        target = lesson.parent / name if name else lesson
        headings = re.findall(r"^#+ (.*)", text_of(target, "markdown"), re.MULTILINE)
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings]
