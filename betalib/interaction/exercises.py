"""`check`, `hint` and `solution`. The exercises themselves are in betalib/answers."""

import dis
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent
from types import FunctionType
from typing import Any

from ..maths.fit_report import Fit
from ..table import as_text
from .catalogue import Catalogue
from .matching import EXACT, Value, as_value, is_nearly, kind_of, numbers_in, same

EXERCISES: Catalogue["Exercise"] = Catalogue("exercise")
PYTHON_TIPS = {  # what an error's message may contain, and what usually lies behind it
    "not callable": "To multiply, write the *. And .mean and .sd take no brackets.",
    "for ^": "A power is written **, and never ^.",
}


@dataclass
class Exercise:
    """Creating one makes it known to `check`, `hint` and `solution`: see docs/writing-a-lesson.md.

    The right answer is whatever `code` assigns to the name `defines`. If that is a function, it
    and the learner's are compared on each tuple of arguments in `cases`.
    """

    name: str
    code: str
    reasoning: str  # Markdown
    hints: Sequence[str]  # Markdown, gentlest first
    mistakes: Sequence[tuple[Any, str]]  # a wrong result (or function), and what to say to it
    defines: str = "answer"
    cases: Sequence[tuple] = ()
    tolerance: float = 0.003  # relative
    hints_given: int = 0

    def __post_init__(self) -> None:
        self.code, self.reasoning = dedent(self.code).strip(), dedent(self.reasoning).strip()
        EXERCISES.add(self.name, self)

    @cached_property
    def answer(self) -> Any:
        names: dict[str, Any] = {}
        exec(self.code, names)
        if callable(names[self.defines]) and not self.cases:
            raise ValueError(f"Exercise {self.name} asks for a function, so it needs cases.")
        return names[self.defines]

    def values(self, answer: Any) -> list[Value]:
        """What the right answer, or a known mistake, gives in each case."""
        results = [answer(*deepcopy(case)) for case in self.cases] if self.cases else [answer]
        values = [value for value in map(as_value, results) if value is not None]
        if len(values) < len(results):
            raise TypeError(f"Exercise {self.name} must give numbers or Betas, not {results}.")
        return values


@dataclass(frozen=True)
class Verdict:
    name: str
    message: str
    correct: bool = False
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        state = "✓ Right" if self.correct else "✗ Not yet" if self.attempted else "○ Not attempted"
        return f"{state} ({self.name}). {self.message}"

    def _repr_html_(self) -> str:
        colour = "#009E73" if self.correct else "#D55E00" if self.attempted else "#888888"
        style = f"border-left:4px solid {colour};padding:4px 10px;margin:2px 0"
        return f'<p role="status" style="{style}">{as_text(repr(self))}</p>'


@dataclass(frozen=True)
class Advice:
    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown


def check(name: str, answer: Any = ...) -> Verdict:
    """Say whether `answer` is right, not yet attempted, or what went wrong."""
    exercise = EXERCISES.find(name)
    if answer is ...:
        return unattempted(exercise)
    if not exercise.cases:
        return judge(exercise, [answer], ["You gave"])
    if not callable(answer):
        advice = f"Pass the function itself, with no brackets after it: {exercise.defines}."
        return Verdict(exercise.name, f"You gave {brief(answer)}. {advice}")
    return try_function(exercise, answer)


def unattempted(exercise: Exercise) -> Verdict:
    advice = (
        f'Replace the three dots with your answer. If you are stuck, run hint("{exercise.name}").'
    )
    return Verdict(exercise.name, advice, attempted=False)


def try_function(exercise: Exercise, function: Callable) -> Verdict:
    results, calls = [], []
    for case in exercise.cases:
        call = f"{exercise.defines}({', '.join(map(brief, case))})"
        try:
            results.append(function(*deepcopy(case)))
        except (Exception, SystemExit) as error:
            problem = f"{type(error).__name__}: {error}"[:300]
            tips = [tip for sign, tip in PYTHON_TIPS.items() if sign in problem]
            return Verdict(exercise.name, " ".join([f"{call} stopped with {problem}.", *tips]))
        calls.append(f"{call} gave")
    if all(result is ... for result in results):
        return unattempted(exercise)
    verdict = judge(exercise, results, calls)
    if not verdict.correct and (name := leftover_in(function)):
        advice = f"Your function uses {name}, which is left over from another cell."
        return Verdict(exercise.name, f"{verdict.message} {advice}")
    return verdict


def leftover_in(function: Callable) -> str | None:
    """A number or a Beta that the function takes from the notebook, and not from its inputs."""
    if isinstance(function, FunctionType):
        for step in dis.get_instructions(function):
            value = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
            if as_value(value) is not None:
                return step.argval
    return None


def judge(exercise: Exercise, results: list[Any], leads: list[str]) -> Verdict:
    given, right = [as_value(result) for result in results], exercise.values(exercise.answer)

    def misses(expected: list[Value], tolerance: float) -> list[int]:
        return [i for i, value in enumerate(given) if not same(value, expected[i], tolerance)]

    def wrong(index: int, message: str) -> Verdict:
        value = given[index]
        shown = f"{value:.6g}" if isinstance(value, float) else brief(value or results[index])
        return Verdict(exercise.name, f"{leads[index]} {shown}. {message}")

    # Exact matches come first, so that a known mistake never passes as rounding.
    for tolerance in EXACT, exercise.tolerance:
        failed = misses(right, tolerance)
        if not failed:
            return Verdict(
                exercise.name, f'To compare methods, run solution("{exercise.name}").', True
            )
        for mistake, message in exercise.mistakes:
            if not misses(exercise.values(mistake), tolerance):
                return wrong(failed[0], message)
    first = failed[0]
    advice = diagnose(results[first], right[first], exercise)
    return wrong(first, advice or f'That is not it. For a nudge, run hint("{exercise.name}").')


def diagnose(result: Any, right: Value, exercise: Exercise) -> str | None:
    """Slips that can happen in any exercise."""
    given, wanted = as_value(result), f"The answer should be {kind_of(right)}."
    if isinstance(result, str):
        return f"That is text. {wanted} Leave out any quotes."
    if isinstance(result, Fit):
        return "That is the whole fit. Add .prior to get its Beta."
    if result is None and exercise.cases:
        return "Does your function end with a return line?"
    if isinstance(result, float) and given is None:
        return "Look for a division by zero, or a root or logarithm of a negative number."
    if (
        isinstance(given, tuple)
        and isinstance(right, float)
        and given[:1] == (0,)
        and not exercise.cases
    ):
        return f"{wanted} Write decimals with a point, not a comma."
    if kind_of(given) != kind_of(right):
        return wanted
    if isinstance(given, float) and isinstance(right, float):
        if 0 < right < 1 and same(float(f"{given / 100:.12g}"), right, exercise.tolerance):
            return "That looks like a percentage. Give it as a number between 0 and 1."
        if 0 < right < 1 < given:
            return "The answer is below 1. Check the brackets round each top and bottom."
    pairs = zip(numbers_in(given or 0), numbers_in(right), strict=True)
    if all(is_nearly(mine, exact) for mine, exact in pairs):
        return "That may be rounded too far. Keep three significant figures, all the way through."
    return None


def brief(value: object) -> str:
    """The start of a learner's value, whatever it is."""
    try:
        text = repr(value)
    except Exception:
        text = f"a {type(value).__name__}"
    return text[:60] + "…" * (len(text) > 60)


def hint(name: str) -> Advice:
    """Give one more hint each time that it is called."""
    exercise = EXERCISES.find(name)
    total = len(exercise.hints)
    exercise.hints_given = min(exercise.hints_given + 1, total)
    steps = [
        f"**Hint {number} of {total}.** {text}"
        for number, text in enumerate(exercise.hints[: exercise.hints_given], 1)
    ]
    last = f'That was the last hint. `solution("{exercise.name}")` shows the whole answer.'
    onward = "Run this cell again for the next hint." if exercise.hints_given < total else last
    return Advice("\n\n".join([*steps, onward]))


def solution(name: str) -> Advice:
    """Give the reasoning, and code that passes the check."""
    exercise = EXERCISES.find(name)
    code = f'```python\n{exercise.code}\n\ncheck("{exercise.name}", {exercise.defines})\n```'
    return Advice(f"**Solution {exercise.name}.** {exercise.reasoning}\n\n{code}")
