"""Every stated time comes from one rule, which docs/writing-a-lesson.md gives."""

import re
from pathlib import Path

import pytest
from course_facts import cells, every_lesson, tags

from lessonkit.course import lessons

ROOT = Path(__file__).parents[1]
TABLES = ["README.md", "notebooks/00_contents.ipynb"]

WORDS_A_MINUTE = 130
EXPLORER_MINUTES = 2
PREDICTION_MINUTES = 2
CODE_MINUTES = 1


def unfolded_cells(lesson):
    """The cells that a reader meets, outside the exercises and the optional sections."""
    is_left_out = False
    for cell in cells(lesson):
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            is_optional = cell.metadata.get("jp-MarkdownHeadingCollapsed", False)
            is_left_out = is_optional or cell.source.startswith(("## Exercises", "## Practice"))
        if not is_left_out and "model-answer" not in tags(cell):
            yield cell


def minutes_on(cell):
    if cell.cell_type == "markdown":
        unfolded = re.sub(r"<details>.*?</details>", "", cell.source, flags=re.S)
        return len(unfolded.split()) / WORDS_A_MINUTE
    if re.search(r"^explore\(", cell.source, re.M):
        return EXPLORER_MINUTES
    if re.search(r"^predict\(", cell.source, re.M):
        return PREDICTION_MINUTES
    return 0 if cell.metadata.get("jupyter", {}).get("source_hidden") else CODE_MINUTES


def minutes_for(lesson):
    return 5 * round(sum(map(minutes_on, unfolded_cells(lesson))) / 5)


@every_lesson
def test_a_lesson_states_the_time_that_the_rule_gives(lesson):
    stated = re.findall(r"about (\d+) minutes, plus exercises", lesson.read_text(encoding="utf-8"))
    assert stated == [str(minutes_for(lesson))]


@pytest.mark.parametrize("table", TABLES)
def test_the_tables_of_core_lessons_give_the_same_times(table):
    text = (ROOT / table).read_text(encoding="utf-8")
    for lesson in lessons()[:5]:
        stated = re.findall(rf"{lesson.name}\) \|[^|]*\| (\d+) \|", text)
        assert stated == [str(minutes_for(lesson))], lesson.name
