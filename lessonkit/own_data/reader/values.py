"""What a cell says, however it is spelt, and whether that is a success or a failure."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real

from ...errors import NoAnswer

MAX_ROWS = 2_000_000
SIDES = SUCCESS, FAILURE, LEFT_OUT = "success", "failure", "left out"
PAIRS = [  # those that need no explaining: the spellings of a success, then of a failure
    ({"heads", "h"}, {"tails", "t"}),
    ({"1"}, {"0"}),
    ({"yes", "y"}, {"no", "n"}),
    ({"true", "t"}, {"false", "f"}),
    ({"success"}, {"failure"}),
    ({"pass", "passed", "p"}, {"fail", "failed", "f"}),
    ({"won"}, {"lost"}),
]
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null"}
NEVER_NAMES = {"yes", "no", "true", "false", "h", "t"}  # outcomes that head no column
KNOWN = MISSING.union(*(good | bad for good, bad in PAIRS))


class Unsettled(NoAnswer):
    """Only the user can say. A form shows the `question`; code is told the `argument` too."""

    def __init__(self, question: str, argument: str) -> None:
        super().__init__(f"{question} {argument}")
        self.question = question


def as_cell(value: object) -> str:
    """A value as a spreadsheet shows it: 12.0 is "12", and None and NaN are empty."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    is_nan = isinstance(value, Real) and value != value
    return "" if value is None or is_nan else str(value).strip()


def tidy(text: str) -> str:
    """One spelling for texts that look alike: single spaces, and accents joined to letters."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def meaning(cell: str) -> str:
    """One spelling for "Yes" and "YES", for "1" and "1.0", and for "0" and ".00"."""
    word = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    whole = re.fullmatch(r"(\d*)[.,]0+(e\+?0+)?", word)
    return (whole[1] or "0") if whole else word


def distinct_values(cells: Iterable[str]) -> tuple[Counter[str], dict[str, str]]:
    """How often each meaning occurs, and how it was first written."""
    seen, written = Counter[str](), dict[str, str]()
    for cell, times in Counter(cells).items():
        seen[meaning(cell)] += times
        written.setdefault(meaning(cell), cell)
    return seen, written


def sort_values(seen: Mapping[str, int], named: Mapping[str, str]) -> dict[str, str]:
    """The side of each value that is named, missing or of the commonest known pair."""
    outcomes = {word for word in named if named[word] != LEFT_OUT}
    good, bad = _commonest_pair(seen, outcomes)
    is_reversed = any(word in (bad if named[word] == SUCCESS else good) for word in outcomes)
    if is_reversed:
        good, bad = bad, good
    sides = dict.fromkeys(good, SUCCESS) | dict.fromkeys(bad, FAILURE)
    return sides | dict.fromkeys(MISSING, LEFT_OUT) | dict(named)


def _commonest_pair(seen: Mapping[str, int], named: set[str]) -> tuple[set[str], set[str]]:
    """If one outcome is named, the pair must hold it. If both are, no pair is needed."""
    commonest, most = (set[str](), set[str]()), -1
    for good, bad in PAIRS if len(named) < 2 else ():
        is_a_scale = "1" in good and "2" in seen
        cells = sum(seen.get(word, 0) for word in good | bad)
        if named <= good | bad and not is_a_scale and cells > most:
            commonest, most = (good, bad), cells
    return commonest


def in_words(*notes: str) -> str:
    return "; ".join(filter(None, notes))


def quoted(texts: Iterable[str], most: int = 10, length: int = 60) -> str:
    """A learner's values, cut to a length that suits a message."""
    shown = [repr(t if len(t) <= length else t[:length] + "…") for t in islice(texts, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")


def check_size(size: int, limit: int = MAX_ROWS, unit: str = "rows or outcomes") -> None:
    if size > limit:
        advice = "Copy just the rows and columns that you need to a new CSV file."
        raise NoAnswer(f"The data are too large: the limit is {limit:,} {unit}. {advice}")
