"""What nbval cannot see: every slider's range, and each lesson's shape."""

import itertools
import re
from functools import cache

import nbformat
import pytest
from pictures import painted
from showing import showing

from betalib.course import lessons
from betalib.drawing import canvas
from betalib.interaction.exercises import EXERCISES
from betalib.interaction.explorer import Explorer
from betalib.interaction.outputs import VIEW
from betalib.interaction.predictions import PREDICTIONS

pytestmark = [
    pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.name[:2]),
    pytest.mark.filterwarnings("error"),
]


def sources(lesson, kind):
    return [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == kind]


@cache
def explorers(lesson):
    names = {}
    with showing() as shown:
        for source in sources(lesson, "code"):
            exec(source, names)
    return [widget for widget in shown.widgets if isinstance(widget, Explorer)]


def settings(control):
    """Every option; or both ends, the start, and a number off the steps, as if typed in."""
    if hasattr(control, "options"):
        return [value for _, value in control._options_full]
    low, high = control.min, control.max
    if hasattr(control, "base"):
        low, high = control.base**low, control.base**high
    return list(dict.fromkeys([low, control.value, high, type(low)(low + (high - low) / 3.07)]))


def test_every_slider_corner_draws_quickly_and_cleanly(lesson, monkeypatch):
    for explorer in explorers(lesson):
        controls, screen, pictures = list(explorer.controls.values()), explorer.view, set()
        start = [control.value for control in controls]
        for values in [*itertools.product(*map(settings, controls)), start]:
            for control, value in zip(controls, values, strict=True):
                control.value = value
            where = f"{explorer.draw.__name__} at {values}"
            assert screen.error is None, f"{where}: {screen.caption}"
            assert screen.caption.endswith((".", "!")), where
            assert not re.search(r"\b(nan|inf|None)\b|-0\.0*\b(?!\d)|np\.", screen.caption), where
            if "<img" in screen.value:
                pictures.add(screen.render.on_kept_frame(explorer.picture)[0])
        assert len(pictures) > 2, explorer.draw.__name__
        fast, _ = screen.render.on_kept_frame(explorer.picture)
        assert painted(fast) == painted(canvas.render(explorer.picture)[0])


def test_each_explorer_keeps_its_own_example_after_run_all(lesson):
    cells = nbformat.read(lesson, 4).cells
    stored = [
        cell.outputs[0].data["text/plain"]
        for cell in cells
        if re.match(r"explore\(|workbench\(", cell.source)
    ]
    for explorer in explorers(lesson):
        explorer.redraw()
    assert [explorer.view.caption for explorer in explorers(lesson)] == stored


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


def test_it_has_its_explorers_predictions_and_exercises(lesson):
    number, code = int(lesson.name[:2]), "\n".join(sources(lesson, "code"))
    predictions, exercises = (
        re.findall(rf'{call}\("(.+?)"', code) for call in ("predict", "check")
    )
    assert predictions == [name for name in PREDICTIONS.all() if name[:-1] == str(number)]
    assert exercises == [name for name in EXERCISES.all() if name.startswith(f"{number}.")]
    least = (3, 2, 4) if number <= 5 else (2, 1, 3)
    found = map(len, (explorers(lesson), predictions, exercises))
    assert all(count >= wanted for count, wanted in zip(found, least, strict=True))
    prose = "\n".join(sources(lesson, "markdown"))
    assert "A model answer" in prose and "## Recap" in prose
    assert all(f"**Exercise {name}" in prose for name in exercises)


def test_nbval_compares_every_cell_and_nothing_stored_is_stale(lesson):
    notebook = nbformat.read(lesson, 4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search("nbval|raises-exception", str(notebook), re.IGNORECASE)
    assert VIEW not in str(notebook) and "widgets" not in notebook.metadata
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


def test_its_links_lead_somewhere(lesson):
    links = re.findall(r"\]\((.+?)\)", "\n".join(sources(lesson, "markdown")))
    assert links and all((lesson.parent / link).exists() for link in links)
