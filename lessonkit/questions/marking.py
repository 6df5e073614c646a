"""Marking, as a list of rules: which ranges of numbers earn which message.

The rules are plain data, so that a web page can look an answer up just as `check` does.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from numbers import Real
from typing import Any, Protocol, runtime_checkable

import numpy as np


@runtime_checkable
class Named(Protocol):
    """A value made of named numbers, such as a distribution with its parameters."""

    def named_numbers(self) -> dict[str, float]: ...


Value = float | Named | tuple[float, ...]
Ranges = list[tuple[float, float]]  # closed intervals, any of which will do for one number
EXACT = 1e-9
HUGE = 1e300  # JSON has no infinity

RIGHT = "Compare your method with the solution."
MAYBE = "That may be the answer rounded too far. If not: "
ANOTHER_FIGURE = "A common mistake rounds to the same answer. Give another figure."


@dataclass(frozen=True)
class Rule:
    ranges: list[Ranges]  # for each number in the answer; with none, the rule always holds
    message: str
    correct: bool = False

    def holds(self, numbers: Sequence[float]) -> bool:
        return all(
            any(low <= number <= high for low, high in ranges)
            for number, ranges in zip(numbers, self.ranges, strict=False)
        )


def rules_for(
    right: list[Value],
    mistakes: list[tuple[list[Value], str]],
    tolerance: float,
    labels: Sequence[str] = (),
) -> list[Rule]:
    """The rules in the order to try them. `right` and each mistake have a value for each case.

    Where the numbers have `labels`, a message begins by saying which of them are right.
    """
    numbers = numbers_in(right)
    wrong = [(numbers_in(each), text) for each, text in mistakes if kinds(each) == kinds(right)]
    accepted = near(numbers, tolerance)
    coarse = too_coarse(numbers, tolerance)
    doubtful = [overlap([rounded(x, range(2, 9)) for x in each], accepted) for each, _ in wrong]
    rules = [
        Rule([rounded(x, range(4, 9)) for x in numbers], RIGHT, correct=True),
        *(Rule([rounded(x, range(4, 9)) for x in each], text) for each, text in wrong),
        *(Rule(ranges, ANOTHER_FIGURE) for ranges in doubtful),
        Rule(accepted, RIGHT, correct=True),
        *(Rule(overlap(near(each, tolerance), coarse), MAYBE + text) for each, text in wrong),
        *(Rule(near(each, tolerance), text) for each, text in wrong),
        *slips(right, tolerance),
        Rule([], "That is not it."),
    ]
    if len(labels) > 1:
        rules = [each for rule in rules for each in naming_the_boxes(rule, accepted, labels)]
    return [rule for rule in rules if all(rule.ranges)]  # the rest could never hold


def naming_the_boxes(rule: Rule, accepted: list[Ranges], labels: Sequence[str]) -> Iterator[Rule]:
    """The rule, once for each way in which its numbers can be partly right."""
    ranges = rule.ranges + [[(-HUGE, HUGE)]] * (len(labels) - len(rule.ranges))
    for are_right in [] if rule.correct else product([True, False], repeat=len(labels)):
        wrong = [label for label, is_right in zip(labels, are_right, strict=True) if not is_right]
        if wrong:
            where = [
                own if ok else outside(own) for own, ok in zip(accepted, are_right, strict=True)
            ]
            lead = f"Look again at “{'” and “'.join(wrong)}”."
            rest = " The rest is right." if any(are_right) else ""
            yield Rule(overlap(ranges, where), f"{lead}{rest} {rule.message}")
    yield rule


def outside(ranges: Ranges) -> Ranges:
    """The numbers that are in none of the ranges."""
    gaps, start = [], -HUGE
    for low, high in sorted(ranges):
        if low > start:
            gaps.append((start, math.nextafter(low, -HUGE)))
        start = max(start, math.nextafter(high, HUGE))
    return [*gaps, (start, HUGE)]


def slips(right: list[Value], tolerance: float) -> Iterator[Rule]:
    """What can go wrong in any exercise."""
    numbers = numbers_in(right)
    accepted = near(numbers, tolerance)
    if all(len(numbers_in([value])) == 2 for value in right):
        swapped = [x for value in right for x in reversed(numbers_in([value]))]
        yield Rule(near(swapped, tolerance), "Those are the right numbers, in the wrong order.")
    if all(0 <= x <= 1 for x in numbers) and not isinstance(right[0], Named):
        percent = [[(100 * low, 100 * high) for low, high in ranges] for ranges in accepted]
        yield Rule(percent, "That looks like a percentage. Give it as a number between 0 and 1.")
        yield Rule([[(1 + EXACT, HUGE)]], "That is above 1, and the answer is between 0 and 1.")
    coarse = too_coarse(numbers, tolerance)
    yield Rule(coarse, "That is the answer rounded too far. Keep three significant figures.")
    close = [around(x, 0.01 * abs(x), most_if_whole=0.49) for x in numbers]
    yield Rule(close, "Close, but not quite. Check the method, and round only at the very end.")


def near(numbers: Iterable[float], tolerance: float) -> list[Ranges]:
    """Within the relative `tolerance`, or rounded to two figures (three, from 10 upwards)."""
    return [
        around(x, tolerance * abs(x), most_if_whole=0.05)
        + rounded(x, [2, 3] if abs(x) < 10 else [3])
        for x in numbers
    ]


def too_coarse(numbers: list[float], tolerance: float) -> list[Ranges]:
    return [near([x], tolerance)[0] + rounded(x, [1, 2]) for x in numbers]


def around(x: float, reach: float, most_if_whole: float) -> Ranges:
    """One too many is a miscount, and "certain" is not near to "nearly certain"."""
    if is_whole(x):
        reach = min(reach, most_if_whole)
    return [(x - reach, min(x + reach, 1 - EXACT) if x < 1 - EXACT else x + reach)]


def rounded(x: float, figures: Iterable[int]) -> Ranges:
    """`x` itself, and to each number of significant figures. Halves go either way."""
    nudged = [] if is_whole(x) else [x * (1 - EXACT), x * (1 + EXACT)]
    values = {x} | ({float(f"{each:.{count}g}") for each in nudged for count in figures} - {1})
    return [(each - slack(each), each + slack(each)) for each in sorted(values)]


def slack(x: float) -> float:
    return EXACT * abs(x) or 1e-12


def is_whole(x: float) -> bool:
    return math.isclose(x, round(x), rel_tol=EXACT)


def overlap(first: list[Ranges], second: list[Ranges]) -> list[Ranges]:
    """For each number, what lies in both."""
    return [
        [(max(a, c), min(b, d)) for a, b in mine for c, d in theirs if a <= d and c <= b]
        for mine, theirs in zip(first, second, strict=True)
    ]


def as_value(given: Any) -> Value | None:
    """A finite number, a Named value or a tuple of finite numbers; None for anything else."""
    if isinstance(given, np.ndarray):
        given = given.item() if given.size == 1 else given.tolist()
    if isinstance(given, Named) and not isinstance(given, type):
        return given
    if isinstance(given, tuple | list):
        numbers = tuple(number for number in map(as_number, given) if number is not None)
        return numbers if len(numbers) == len(given) else None
    return as_number(given)


def as_number(given: Any) -> float | None:
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        return None
    try:
        return float(given) if math.isfinite(given) else None
    except (OverflowError, ValueError):
        return None


def kinds(values: Iterable[Value | None]) -> list[str]:
    """What each value is, in words."""
    return [kind_of(value) for value in values]


def kind_of(value: Value | None) -> str:
    if isinstance(value, float):
        return "a number"
    if isinstance(value, tuple):
        return f"{len(value)} numbers in brackets, separated by commas"
    return "something else" if value is None else f"a {type(value).__name__}"


def numbers_in(values: Iterable[Value]) -> list[float]:
    numbers: list[float] = []
    for value in values:
        if isinstance(value, float):
            numbers.append(value)
        else:
            numbers += value if isinstance(value, tuple) else value.named_numbers().values()
    return numbers
