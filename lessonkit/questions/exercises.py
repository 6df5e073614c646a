"""An exercise, and the verdict on an answer to it. The course's own are in notebooks/answers."""

import dis
import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent
from types import FunctionType
from typing import Any

from .catalogue import Catalogue
from .marking import Named, Rule, Value, as_value, kinds, near, numbers_in, rules_for

EXERCISES: Catalogue["Exercise"] = Catalogue("exercise")
PYTHON_TIPS = {  # what an error's message may contain, and what usually lies behind it
    "not callable": "To multiply, write the *. And .mean and .sd take no brackets.",
    "for ^": "A power is written **, and never ^.",
}


@dataclass(frozen=True)
class Mark:
    message: str
    correct: bool = False
    attempted: bool = True


UNATTEMPTED = Mark("Replace the three dots with your answer.", attempted=False)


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
    labels: Sequence[str] = ()  # for the numbers of a tuple, where each is typed into a box
    needs_python: bool = False  # nothing on the site can give the answer, so it has no box there
    python_hint: str = ""  # Markdown, folded under the last hint

    def __post_init__(self) -> None:
        self.code, self.reasoning = dedent(self.code).strip(), dedent(self.reasoning).strip()
        self.needs_python |= bool(self.cases)
        if self.python_hint:
            *earlier, last = self.hints or [""]
            self.hints = [*earlier, f"{last}\n\n{in_python(self.python_hint)}"]
        if self.name:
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
            raise TypeError(f"Exercise {self.name} cannot be marked: it gives {results}.")
        return values

    @cached_property
    def right(self) -> list[Value]:
        return self.values(self.answer)

    @cached_property
    def wrong(self) -> list[tuple[list[Value], str]]:
        return [(self.values(mistake), message) for mistake, message in self.mistakes]

    @cached_property
    def rules(self) -> list[Rule]:
        return rules_for(self.right, self.wrong, self.tolerance)

    @property
    def boxes(self) -> list[str]:
        """A label for each number of the answer."""
        count, first = len(numbers_in(self.right)), self.right[0]
        usual = [f"number {place + 1}" for place in range(count)] if count > 1 else ["answer"]
        return list(self.labels or (first.named_numbers() if isinstance(first, Named) else usual))

    @property
    def outcome(self) -> str:
        """The right answer in a sentence, unless it is a function."""
        figures = ", ".join(f"{x:.{6 if x > 1000 else 4}g}" for x in numbers_in(self.right))
        first = self.right[0]
        shown = f"{type(first).__name__}({figures})" if isinstance(first, Named) else figures
        return "" if self.cases else f"The answer is **{shown}**."

    @property
    def worked(self) -> str:
        """The reasoning, and code that passes the check, in Markdown.

        The code is folded, unless there is no other way to the answer.
        """
        code = f'```python\n{self.code}\n\ncheck("{self.name}", {self.defines})\n```'
        shown = code if self.needs_python else in_python(code)
        return "\n\n".join(filter(None, [self.reasoning, self.outcome, shown]))

    def look_up(self, numbers: Sequence[float]) -> Rule:
        return next(rule for rule in self.rules if rule.holds(numbers))

    def mark(self, answer: Any) -> Mark:
        if answer is ...:
            return UNATTEMPTED
        if not self.cases:
            return judge(self, [answer], ["You gave"])
        if not callable(answer):
            advice = f"Pass the function itself, with no brackets after it: {self.defines}."
            return Mark(f"You gave {brief(answer)}. {advice}")
        return try_function(self, answer)


def in_python(markdown: str) -> str:
    """A fold, which a reader who has no Python can pass by."""
    return f"<details><summary>In Python</summary>\n\n{markdown}\n\n</details>"


def try_function(exercise: Exercise, function: Callable) -> Mark:
    results, calls = [], []
    for case in exercise.cases:
        call = f"{exercise.defines}({', '.join(map(brief, case))})"
        try:
            results.append(function(*deepcopy(case)))
        except (Exception, SystemExit) as error:
            problem = f"{type(error).__name__}: {error}"[:300]
            tips = [tip for sign, tip in PYTHON_TIPS.items() if sign in problem]
            return Mark(" ".join([f"{call} stopped with {problem}.", *tips]))
        calls.append(f"{call} gave")
    if all(result is ... for result in results):
        return UNATTEMPTED
    mark = judge(exercise, results, calls)
    if not mark.correct and (name := outside_value_in(function)):
        return Mark(f"{mark.message} Your function uses {name}, which is not one of its inputs.")
    return mark


def outside_value_in(function: Callable) -> str | None:
    """A value that the function takes from the notebook. Constants such as e aside."""
    if isinstance(function, FunctionType):
        for step in dis.get_instructions(function):
            value = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
            if as_value(value) not in (None, math.e, math.pi, math.tau):
                return step.argval
    return None


def judge(exercise: Exercise, results: list[Any], leads: list[str]) -> Mark:
    """Mark one result for each case, and speak of the first that is wrong."""
    given, right = [as_value(result) for result in results], exercise.right
    values = [value for value in given if value is not None]
    if kinds(given) == kinds(right):
        rule = exercise.look_up(numbers_in(values))
        if rule.correct:
            return Mark(rule.message, correct=True)
        fine = [resembles([a], [b], exercise.tolerance) for a, b in zip(values, right, strict=True)]
        case, message = fine.index(False) if False in fine else 0, rule.message
    else:
        case = [a == b for a, b in zip(kinds(given), kinds(right), strict=True)].index(False)
        known = (
            text for each, text in exercise.wrong if resembles(values, each, exercise.tolerance)
        )
        message = next(known, None) or wrong_kind(results[case], right[case], exercise)
    return Mark(f"{leads[case]} {echo(results[case])}. {message}")


def echo(result: Any) -> str:
    value = as_value(result)
    if isinstance(value, tuple) and len(value) < 6:
        return f"({', '.join(map(echo, value))})"
    if isinstance(value, float):
        return f"{value:.6g}"
    return f"a {type(result).__name__.lower()}" if advice_on(result) else brief(result)


def advice_on(result: Any) -> str:
    """A type that only holds an answer can say how to get it out."""
    return getattr(type(result), "ADVICE_AS_AN_ANSWER", "")


def resembles(given: list[Value], expected: list[Value], tolerance: float) -> bool:
    rule = Rule(near(numbers_in(expected), tolerance), "")
    return kinds(given) == kinds(expected) and rule.holds(numbers_in(given))


def wrong_kind(result: Any, right: Value, exercise: Exercise) -> str:
    given, wanted = as_value(result), f"The answer should be {kinds([right])[0]}."
    if isinstance(result, str):
        return f"That is text. {wanted} Leave out any quotes."
    if advice := advice_on(result):
        return advice
    if result is None and exercise.cases:
        return "Does your function end with a return line?"
    if isinstance(result, float) and given is None:
        return "Look for a division by zero, or a root or logarithm of a negative number."
    typed_a_comma = isinstance(given, tuple) and given[:1] == (0,) and not exercise.cases
    if typed_a_comma and isinstance(right, float):
        return f"{wanted} Write decimals with a point, not a comma."
    return wanted


def brief(value: object) -> str:
    """The start of a learner's value, whatever it is."""
    try:
        text = repr(value)
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:60]}…"
