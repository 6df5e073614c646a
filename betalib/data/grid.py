"""A file's cells as text, before anything is known of its header or of what it means."""

import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, repeat
from typing import NamedTuple

GAP = "\0"  # between a row's cells. One string for a row takes far less memory than a list.
BLANK = GAP + " \t\xa0"
TOP = 200  # the rows that decide the separator and the header
BLOCK = 2000  # the rows that are searched at once
SAVE_AGAIN = "Open it in a spreadsheet and save it as CSV UTF-8 or as xlsx, with no password."


class Merged(NamedTuple):
    """A workbook's cell that covers several rows."""

    rows: range
    position: int


@dataclass(eq=False)
class Grid:
    """Rows are numbered from 1, as in a spreadsheet, and a row's positions from 0."""

    lines: list[str] = field(repr=False)
    origin: str  # in words: which sheet, or which encoding
    separator: str = ""  # a workbook has none
    is_quoted_as_by_r: bool = False
    merged: Sequence[Merged] = ()
    summing_rows: Collection[int] = ()  # those with a formula over other rows of its column
    _columns: dict[int, list[str]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        while self.lines and not self.lines[-1].strip(BLANK):
            self.lines.pop()

    def row(self, number: int) -> list[str]:
        return [cell.strip() for cell in self.lines[number - 1].split(GAP)] if number else []

    def as_written(self, number: int) -> str:
        """A row for the user to recognise. A tab, or the edge of a cell, shows as a bar."""
        mark = self.separator.strip("\t") or " | "
        return mark.join(f'"{cell}"' if mark in cell else cell for cell in self.row(number))

    def column(self, position: int) -> list[str]:
        """The cells by row number. A row that stops short has an empty one."""
        if position not in self._columns:
            padding = GAP * position
            rows = ((line + padding).split(GAP, position + 1) for line in self.lines)
            # Values repeat, and interning keeps one copy of each.
            self._columns[position] = ["", *(sys.intern(row[position].strip()) for row in rows)]
        return self._columns[position]

    def filled_down(self, position: int) -> list[str]:
        """A column in which a merged cell stands in every row that it covers."""
        cells = self.column(position).copy()
        for merged in self.merged:
            if merged.position == position:
                for number in range(merged.rows.start, min(merged.rows.stop, len(cells))):
                    cells[number] = cells[merged.rows.start]
        return cells

    @cached_property
    def gaps(self) -> list[int]:
        """How many separators each row has, by row number."""
        return [0, *map(str.count, self.lines, repeat(GAP))]

    @cached_property
    def top(self) -> dict[int, list[str]]:
        """The first rows that are not blank, by number."""
        filled = (n for n, line in enumerate(self.lines, 1) if line.strip(BLANK))
        return {number: self.row(number) for number in islice(filled, TOP)}

    def rows_with(self, words: Collection[str]) -> Iterator[int]:
        """The rows that hold any of these lower-case texts, even inside another word."""
        for start in range(0, len(self.lines), BLOCK):
            block = self.lines[start : start + BLOCK]
            text = "".join(block).lower()
            found = set()
            for word in filter(text.__contains__, words):
                found |= {n for n, line in enumerate(block, start + 1) if word in line.lower()}
            yield from sorted(found)
