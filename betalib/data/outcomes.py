"""Count successes and failures among outcomes such as H and T, or yes and no."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from ..errors import NoAnswer
from . import values
from .pasting import split_text
from .values import FAILURE, LEFT_OUT, SIDES, SUCCESS, Unsettled, as_cell, meaning, quoted


@dataclass(frozen=True, slots=True)
class Counts:
    """Successes and failures, and what was counted as each. Empty outcomes are not trials."""

    successes: int
    failures: int
    empty: int = 0
    success_label: str = field(default="", compare=False)
    failure_label: str = field(default="", compare=False)
    rows: int = field(default=1, compare=False, repr=False)  # how many were added together
    empty_label: str = field(default="", compare=False, repr=False)
    note: str = field(default="", compare=False, repr=False)  # on rows that were left out

    @property
    def trials(self) -> int:
        return self.successes + self.failures

    def __str__(self) -> str:
        def phrase(count: int, one: str, many: str, label: str = "") -> str:
            return f"{count:,} {one if count == 1 else many}" + (f" ({label})" if label else "")

        successes = phrase(self.successes, "success", "successes", self.success_label)
        failures = phrase(self.failures, "failure", "failures", self.failure_label)
        text = f"{successes} and {failures} in {phrase(self.trials, 'trial', 'trials')}"
        noun = "outcome" if self.empty_label else "empty outcome"
        empty = f"{phrase(self.empty, noun, f'{noun}s', self.empty_label)} left out"
        return "; ".join(filter(None, [text, empty if self.empty else "", self.note]))


def count_outcomes(
    outcomes: str | Iterable[object],
    success: object = None,
    failure: object = None,
    leave_out: object = None,
    separator: str | None = None,
    heading: bool | None = None,
) -> Counts:
    """Count text such as "H T t h", or a list. Name the values that are of no known pair."""
    named = named_values(success, failure, leave_out)
    if widths := getattr(outcomes, "shape", ())[1:]:  # a DataFrame would give its columns' names
        if widths != (1,):
            raise NoAnswer("That table has several columns. Give just one.")
        outcomes = np.asarray(outcomes, dtype=object).flat
    if isinstance(outcomes, str):
        outcomes = split_text(outcomes, named, separator, heading)
    if not isinstance(outcomes, Iterable) or isinstance(outcomes, bytes | memoryview | Mapping):
        raise TypeError(f"Give the outcomes as text or a list, not {type(outcomes).__name__}.")
    cells = [as_cell(outcome) for outcome in islice(outcomes, values.MAX_ROWS + 1)]
    values.check_size(len(cells))
    groups = count_groups(["all"] * len(cells), cells, named, lambda i: f"Outcome {i + 1}")
    return groups.get("all", Counts(0, 0))


def named_values(*arguments: Any) -> dict[str, str]:
    """The side of each value named as success, failure or left out. Each may be a list."""
    named: dict[str, str] = {}
    for side, given in zip(SIDES, arguments, strict=True):
        is_list = np.iterable(given) and not isinstance(given, str)
        for value in given if is_list else filter(None, [as_cell(given)]):
            if named.setdefault(meaning(as_cell(value)), side) != side:
                raise NoAnswer(f"{value!r} cannot be named as two things.")
    return named


def count_groups(
    groups: Sequence[str],
    cells: Sequence[str],
    named: dict[str, str],
    place: Callable[[int], str],
    heading: str = "",
    note: str = "",
) -> dict[str, Counts]:
    """Count each group's cells. `place(i)` locates cell i, and `heading` may be no outcome."""
    seen, written = values.distinct_values(cells)
    sides = values.sort_values(seen, named)
    unsorted = [word for word in seen if word not in sides]
    successes = [word for word in named if named[word] == SUCCESS]
    alone = len(successes) == len(unsorted) == 1 and FAILURE not in {
        *named.values(),
        *map(sides.get, seen),
    }
    if alone and written[unsorted[0]] != heading and _is_opposite(unsorted[0], successes[0], seen):
        sides[unsorted.pop()] = FAILURE
    if unsorted:
        raise Unsettled(
            f"{place(cells.index(written[unsorted[0]]))} is {quoted([written[unsorted[0]]])}. Sort "
            f"{quoted(written[word] for word in unsorted)} as success, failure or left out.",
            "Pass success=, failure= or leave_out=, each a value or a list.",
        )
    found = [[written[word] for word in sorted(seen) if sides[word] == side] for side in SIDES]
    good, bad, rest = (", ".join(cell or "empty" for cell in side) for side in found)
    rest = rest if any(found[SIDES.index(LEFT_OUT)]) else ""
    column = {cell: SIDES.index(sides[meaning(cell)]) for cell in set(cells)}
    tallies = {group: [0, 0, 0] for group in dict.fromkeys(groups)}
    for (group, cell), times in Counter(zip(groups, cells, strict=True)).items():
        tallies[group][column[cell]] += times
    return {
        g: Counts(s, f, e, good, bad, s + f + e, rest, note) for g, (s, f, e) in tallies.items()
    }


def _is_opposite(other: str, success: str, seen: Counter[str]) -> bool:
    """Is the only other value the failure: a word beside a word, or a digit beside a digit?"""
    if success in other.split() or (
        not seen[success] and (success in other or other[0] in success[:1])
    ):
        return other == f"not {success}"  # otherwise it may be the success, mistyped
    if len(success) == len(other) == 1:
        return (success.isalpha(), success.isdigit()) == (other.isalpha(), other.isdigit())
    is_plain = values.KNOWN.isdisjoint([success, other]) and other not in ("missing", "unknown")
    return is_plain and success[0].isalpha() and other[0].isalpha()
