"""What a real kernel shows and remembers, from one day to the next."""

import os
import shutil

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lessonkit.course import COURSE


def run(folder, *sources, **environment):
    """Run the cells in a new kernel. Gives the texts that each one showed."""
    sources = ["from betalib import *", *sources]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    client = NotebookClient(notebook, resources={"metadata": {"path": folder}}, allow_errors=True)
    client.execute(env=os.environ | environment)
    return [
        [out.get("text") or out.get("evalue") or out.data["text/plain"] for out in cell.outputs]
        for cell in notebook.cells[1:]
    ]


TABLE = "from lessonkit.questions.contents import progress_table; print(progress_table())"


def test_hints_and_solved_exercises_outlive_the_kernel(tmp_path):
    shutil.copy(next(COURSE.glob("04_*")), tmp_path)
    run(tmp_path, 'hint("4.2")', 'hint("4.2")', 'check("4.2", Beta(12, 23))')
    [hints], [table] = run(tmp_path, 'hint("4.2")', TABLE)
    assert "Hint 2" in hints and "Hint 3" not in hints
    assert "[Lesson 4]" in table and "○●○○○" in table


def test_reading_a_lesson_or_running_one_in_batch_leaves_nothing_behind(tmp_path):
    run(tmp_path, 'check("4.2", ...)', 'predict("4a")', "practice(4)", "my_progress()")
    run(tmp_path, 'check("4.2", Beta(12, 23))', 'hint("4.2")', BETALIB_PROGRESS="off")
    assert not list(tmp_path.iterdir())


def test_a_hint_a_solution_and_a_verdict_each_show_once_in_one_cell(tmp_path):
    [shown] = run(tmp_path, 'hint("4.2")\nsolution("4.2")\ncheck("4.2", 1)')
    assert [text[:6] for text in shown] == ["**Hint", "**Solu", "✗ Not "]


def test_the_names_that_an_answer_assigns_keep_its_values(tmp_path):
    *_, [verdict], [after] = run(
        tmp_path,
        "strength = 3.3",
        "show(lambda ax: f'{strength}')",
        'strength = 40\ncheck("4.3", 10 / strength)',
        "print(strength)",
    )
    assert verdict.startswith("✓") and after == "40\n"


def test_an_answer_that_python_cannot_run_still_gets_one_verdict(tmp_path):
    sources = ['answer = 2 (\ncheck("4.2", answer)', 'check("4.2", 1)\n1 / 0', 'check("4.x", 1)']
    [_, stopped], [verdict, _], [_] = run(tmp_path, *sources)
    assert "Python stopped" in stopped and "You gave 1" in verdict


def test_the_answers_beside_a_notebook_come_first_and_edits_are_seen(tmp_path):
    (tmp_path / "answers").mkdir()
    own = 'from betalib import Exercise\nExercise("4.2", "answer = 7", "", [], [])'
    (tmp_path / "answers" / "lesson_04.py").write_text(own)
    edit = f"open('answers/lesson_04.py', 'w').write({own.replace('7', '8')!r});"
    shown = run(tmp_path, 'check("4.2", 7)', edit, 'check("4.2", 8)', 'check("1.2", Beta(8, 19))')
    assert [texts[0][0] for texts in shown if texts] == ["✓", "✓", "✓"]
