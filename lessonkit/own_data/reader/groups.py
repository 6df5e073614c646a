"""The group that each row belongs to."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .sheets import Sheet
from .values import quoted, tidy

NO_NAME = "(no name)"
MOST_MERGES = 5  # that are spelt out


class Grouping(NamedTuple):
    names: list[str]  # one for each row
    note: str = ""  # on names that were taken for one


def group_rows(sheet: Sheet, rows: Sequence[int], position: int, exact_names: bool) -> Grouping:
    """Unless names are exact, letter case and spacing do not count: the first spelling stands."""
    cells = sheet.cells(position, rows)
    if merged := sheet.grid.merged_cells(position):
        cells = [merged.get(row, cell) for row, cell in zip(rows, cells, strict=True)]
    first_spelling: dict[str, str] = {}
    other_spellings: dict[str, list[str]] = defaultdict(list)
    names = {}
    for cell in dict.fromkeys(cells):
        spelling = unicodedata.normalize("NFC", cell)
        key = spelling if exact_names else tidy(cell).casefold()
        first = first_spelling.setdefault(key, spelling)
        if spelling != first:
            other_spellings[first].append(spelling)
        names[cell] = (first if exact_names else tidy(first)) or NO_NAME
    if any(name != cell for cell, name in names.items()):
        cells = [names[cell] for cell in cells]
    return Grouping(cells, _merges(other_spellings))


def _merges(other_spellings: dict[str, list[str]]) -> str:
    notes = [
        f"{quoted([first, *others])} counted as one group"
        for first, others in list(other_spellings.items())[:MOST_MERGES]
    ]
    if more := len(other_spellings) - len(notes):
        notes.append(f"{more:,} more groups joined likewise")
    return "; ".join(notes)
