"""`my_progress`: how far the learner has come in each lesson."""

from urllib.parse import quote
from weakref import WeakSet

from ..course import NOTEBOOK_FOLDER, lessons
from ..outputs.prose import Prose
from ..outputs.publishing import publish_live
from ..progress import progress
from .drills import DRILLS
from .exercises import EXERCISES
from .feedback import is_solved
from .practice import lessons_started, was_missed
from .predictions import PREDICTIONS

_tables: WeakSet[Prose] = WeakSet()


def my_progress() -> None:
    """Show the guesses made and the exercises solved, in each lesson that has been started."""
    table = Prose(progress_table())
    _tables.add(table)
    publish_live("contents", table, "Your progress appears here.")


def update_tables() -> None:
    """The page calls this when the learner comes back to the contents."""
    for table in list(_tables):
        table.say(progress_table())


def progress_table() -> str:
    rows, started = [], lessons_started()
    for path in lessons(NOTEBOOK_FOLDER):
        if (number := int(path.name[:2])) in started:
            guessed = [each.recall() is not None for each in PREDICTIONS.of_lesson(number).values()]
            solved = [is_solved(name) for name in EXERCISES.of_lesson(number)]
            missed = sum(map(was_missed, DRILLS.of_lesson(number).values()))
            cells = [f"[Lesson {number}]({quote(path.name)})", tally(guessed), tally(solved)]
            if progress().read("place").get("lesson") == path.name:
                cells[0] += " **(you stopped here)**"
            rows.append(f"| {' | '.join(cells)} | {missed or ''} |")
    if not rows:
        return "You have not started a lesson yet."
    header = "| Lesson | Guesses made | Exercises solved | Kinds of practice to retry |"
    return "\n".join([header, "|:--|:--|:--|:--|", *rows])


def tally(done: list[bool]) -> str:
    return f"{''.join('●' if each else '○' for each in done)} {sum(done)} of {len(done)}"
