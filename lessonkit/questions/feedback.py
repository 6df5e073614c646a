"""`check`, `hint` and `solution`. Each shows at once, wherever it stands in a cell."""

from dataclasses import dataclass, field
from typing import Any

from IPython import get_ipython
from ipywidgets import HTML, HBox, VBox

from ..outputs.buttons import button
from ..outputs.prose import Prose, as_markdown
from ..outputs.publishing import publish
from ..outputs.runs import history
from ..pictures import palette
from ..progress import progress
from ..table import as_text
from .catalogue import CHECK, lesson_of
from .exercises import EXERCISES, Exercise, Mark

_hinted: set[str] = set()  # the exercises that `hint` has been called for, in this kernel
STOPPED = "Python stopped before your answer was checked. The last line of its message says why."


@dataclass
class Feedback:
    """Shows itself when it is made, and so not a second time as its cell's result."""

    name: str
    shown_in: int | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._ipython_display_()

    def _ipython_display_(self) -> None:
        shell = get_ipython()
        if shell and self.shown_in != shell.execution_count:
            self.shown_in = shell.execution_count
            self.show()

    def show(self) -> None:
        raise NotImplementedError


@dataclass(repr=False)
class Verdict(Feedback):
    message: str
    correct: bool
    attempted: bool

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{state_of(self)} ({self.name}). {self.message}"

    def show(self) -> None:
        html = verdict_html(self, repr(self))
        panel = HelpPanel(EXERCISES.find(self.name), html, self.correct)
        publish("verdict", {"text/html": html, "text/plain": repr(self)}, panel, name=self.name)


@dataclass(repr=False)
class Advice(Feedback):
    kind: str
    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def show(self) -> None:
        publish(self.kind, as_markdown(self.markdown), name=self.name)


def check(name: str, answer: Any = ...) -> Verdict:
    """Say whether `answer` is right, not yet attempted, or what went wrong."""
    exercise = EXERCISES.find(name)
    mark = exercise.mark(answer)
    if mark.correct and not is_solved(exercise.name):
        progress().write(f"solved-{exercise.name}", {"solved": True})
    return Verdict(exercise.name, mark.message, mark.correct, mark.attempted)


def hint(name: str) -> Advice:
    """Give one more hint each time. A new kernel starts with those already taken."""
    exercise = EXERCISES.find(name)
    if exercise.name in _hinted or not hints_taken(exercise):
        take_hint(exercise)
    _hinted.add(exercise.name)
    onward = f'That was the last hint. `solution("{exercise.name}")` shows the whole answer.'
    if hints_taken(exercise) < len(exercise.hints):
        onward = "Run this cell again for the next hint."
    return Advice(exercise.name, "hint", "\n\n".join([*hints_so_far(exercise), onward]))


def solution(name: str) -> Advice:
    """Give the reasoning, and code that passes the check."""
    exercise = EXERCISES.find(name)
    return Advice(exercise.name, "solution", solution_of(exercise))


def help_after_error(result: Any) -> None:
    """An answer that Python cannot run still gets its verdict, and so its hints."""
    call = CHECK.search(result.info.raw_cell or "")
    if result.success or history.outputs or not call:
        return
    if call[1] in EXERCISES.of_lesson(lesson_of(call[1])):
        Verdict(call[1], STOPPED, correct=False, attempted=True)


class HelpPanel(VBox):
    """A verdict, with buttons for the hints and the solution under it."""

    def __init__(self, exercise: Exercise, verdict: str, correct: bool) -> None:
        self.exercise, self.solution_open = exercise, False
        if is_solved(exercise.name) and not correct:
            verdict += '<p style="margin:0 14px"><em>You have solved this one before.</em></p>'
        self.hint, self.solution = button("", self.next_hint), button("", self.toggle_solution)
        self.advice = Prose()
        super().__init__([HTML(verdict), HBox([self.hint, self.solution]), self.advice])
        self.update()

    def next_hint(self) -> None:
        take_hint(self.exercise)
        self.update()

    def toggle_solution(self) -> None:
        self.solution_open = not self.solution_open
        self.update()

    def update(self) -> None:
        parts = hints_so_far(self.exercise)
        self.hint.description = "Another hint" if parts else "Give me a hint"
        self.hint.disabled = len(parts) == len(self.exercise.hints)
        self.solution.description = f"{'Hide' if self.solution_open else 'Show'} the solution"
        if self.solution_open:
            parts.append(solution_of(self.exercise))
        self.advice.say("\n\n".join(parts))


def state_of(mark: Mark | Verdict) -> str:
    return "✓ Right" if mark.correct else "✗ Not yet" if mark.attempted else "○ Not attempted"


def verdict_html(mark: Mark | Verdict, text: str) -> str:
    colour = palette.GREEN if mark.correct else palette.ORANGE if mark.attempted else palette.GREY
    style = f"border-left:4px solid {colour};padding:4px 10px;margin:2px 0;line-height:1.45"
    return f'<p role="status" style="{style}">{as_text(text)}</p>'


def is_solved(name: str) -> bool:
    return progress().read(f"solved-{name}").get("solved") is True


def hints_taken(exercise: Exercise) -> int:
    taken = progress().read(f"hints-{exercise.name}").get("taken")
    return max(0, min(taken, len(exercise.hints))) if isinstance(taken, int) else 0


def take_hint(exercise: Exercise) -> None:
    progress().write(f"hints-{exercise.name}", {"taken": hints_taken(exercise) + 1})


def hints_so_far(exercise: Exercise) -> list[str]:
    taken, total = exercise.hints[: hints_taken(exercise)], len(exercise.hints)
    return [f"**Hint {number} of {total}.** {text}" for number, text in enumerate(taken, 1)]


def solution_of(exercise: Exercise) -> str:
    return f"**Solution {exercise.name}.** {exercise.worked}"


if _shell := get_ipython():
    _shell.events.register("post_run_cell", help_after_error)
