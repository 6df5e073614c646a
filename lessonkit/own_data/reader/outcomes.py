"""Count successes and failures among outcomes such as H and T, or yes and no."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ...errors import NoAnswer
from . import values
from .pasting import split_text
from .values import FAILURE, LEFT_OUT, SIDES, SUCCESS, Unsettled, as_cell, in_words, meaning, quoted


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
    note: str = field(default="", compare=False, repr=False)  # on what was left out or assumed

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
        return in_words(text, empty if self.empty else "", self.note)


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
    sorting = sort_outcomes(cells, named, lambda index: f"Outcome {index + 1}")
    return count_groups(["all"] * len(cells), cells, sorting).get("all", Counts(0, 0))


def named_values(*arguments: Any) -> dict[str, str]:
    """The side of each value named as success, failure or left out. Each may be a list."""
    named: dict[str, str] = {}
    for side, given in zip(SIDES, arguments, strict=True):
        is_list = np.iterable(given) and not isinstance(given, str)
        for value in given if is_list else filter(None, [as_cell(given)]):
            if named.setdefault(meaning(as_cell(value)), side) != side:
                raise NoAnswer(f"{value!r} cannot be named as two things.")
    return named


class Sorting(NamedTuple):
    sides: dict[str, str]  # of each cell, as it is written
    labels: dict[str, str]  # for each side, its values in words
    note: str  # on what was assumed


def sort_outcomes(
    cells: Sequence[str],
    named: dict[str, str],
    place: Callable[[int], str],
    may_have_a_heading: bool = False,
) -> Sorting:
    """Put every value on a side, or ask. `place(i)` says where cell i stands."""
    spellings = Counter(cells)
    seen, written = values.distinct_values(spellings)
    sides, note = values.sort_values(seen, named), ""
    unsorted = [word for word in seen if word not in sides]
    if unsorted:
        word = unsorted[0]
        index = cells.index(written[word])
        may_be_a_heading = may_have_a_heading and index == 0 and seen[word] == 1
        if len(unsorted) > 1 or may_be_a_heading or not _is_the_failure(word, named, seen, sides):
            waiting = quoted(written[each] for each in unsorted)
            raise Unsettled(
                f"{place(index)} is {quoted([written[word]])}. "
                f"Sort {waiting} as success, failure or left out.",
                "Pass success=, failure= or leave_out=, each a value or a list.",
            )
        sides[word] = FAILURE
        note = f"{quoted([written[word]])} assumed to be the failure, as the only other value"
    found = {side: [written[w] for w in sorted(seen) if sides[w] == side] for side in SIDES}
    if found[LEFT_OUT] == [""]:  # "2 empty outcomes" needs no label
        found[LEFT_OUT] = []
    labels = {side: ", ".join(cell or "empty" for cell in found[side]) for side in SIDES}
    return Sorting({cell: sides[meaning(cell)] for cell in spellings}, labels, note)


def count_groups(
    groups: Sequence[str],
    cells: Sequence[str],
    sorting: Sorting,
    times: Sequence[int] | None = None,
    note: str = "",
) -> dict[str, Counts]:
    """Count each group's cells: once each, or so many `times`."""
    trials: dict[str, Counter[str]] = defaultdict(Counter)  # by group and side
    rows = Counter[str]()
    for (group, cell), number in Counter(zip(groups, cells, strict=True)).items():
        rows[group] += number
        if times is None:
            trials[group][sorting.sides[cell]] += number
    for group, cell, number in zip(groups, cells, times or (), strict=False):
        trials[group][sorting.sides[cell]] += number
    return {
        group: Counts(
            successes=tally[SUCCESS],
            failures=tally[FAILURE],
            empty=tally[LEFT_OUT],
            success_label=sorting.labels[SUCCESS],
            failure_label=sorting.labels[FAILURE],
            empty_label=sorting.labels[LEFT_OUT],
            rows=rows[group],
            note=in_words(note, sorting.note),
        )
        for group, tally in trials.items()
    }


def _is_the_failure(
    other: str, named: dict[str, str], seen: Counter[str], sides: dict[str, str]
) -> bool:
    """With one success named and no failure in sight, is the only other value its opposite?"""
    successes = [word for word in named if named[word] == SUCCESS]
    if len(successes) != 1 or FAILURE in {*named.values(), *map(sides.get, seen)}:
        return False
    [success] = successes
    may_be_mistyped = not seen[success] and (success in other or other[0] == success[:1])
    if success in other.split() or may_be_mistyped:
        return other == f"not {success}"
    if len(success) == len(other) == 1:  # a letter beside a letter, or a digit beside a digit
        return (success.isalpha(), success.isdigit()) == (other.isalpha(), other.isdigit())
    is_plain = values.KNOWN.isdisjoint([success, other]) and other not in ("missing", "unknown")
    return is_plain and success[0].isalpha() and other[0].isalpha()
