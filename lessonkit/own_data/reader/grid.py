"""A file's cells as text, before anything is known of its header or of what it means."""

from collections.abc import Callable, Collection, Iterable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, compress, count, islice
from typing import NamedTuple

GAP = "\0"  # between a row's cells. One string for a row takes far less memory than a list.
BLANK = GAP + " \t\xa0"
TOP = 200  # the rows that decide the separator and the header
BLOCK = 1000  # rows that are split or searched at once, which is quicker than one by one
NARROW = 12  # columns. In a wider table, it is quicker to split each row only as far as is needed.
SAVE_AGAIN = "Open it in a spreadsheet and save it as CSV UTF-8 or as xlsx, with no password."


class Merged(NamedTuple):
    """A workbook's cell that covers several rows."""

    rows: range
    position: int


@dataclass(eq=False)
class Grid:
    """Rows are numbered from 1, as in a spreadsheet, and a row's positions from 0."""

    lines: list[str] = field(repr=False)
    widths: MutableSequence[int] = field(repr=False)  # how many cells each line has
    origin: str  # in words: which sheet, or which encoding
    separator: str = ""  # a workbook has none
    is_quoted_as_by_r: bool = False
    has_line_breaks: bool = False  # inside a cell
    merged: Sequence[Merged] = ()
    summing_rows: Collection[int] = ()  # those with a formula over other rows of its column
    _kept: dict[int, list[str]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        while self.lines and not self.lines[-1].strip(BLANK):
            self.lines.pop()
            self.widths.pop()

    def row(self, number: int) -> list[str]:
        return [cell.strip() for cell in self.lines[number - 1].split(GAP)] if number else []

    def width(self, number: int) -> int:
        return self.widths[number - 1]

    def as_written(self, number: int) -> str:
        """A row for the user to recognise. A tab, or the edge of a cell, shows as a bar."""
        mark = self.separator.strip("\t") or " | "
        return mark.join(f'"{cell}"' if mark in cell else cell for cell in self.row(number))

    def column(self, position: int) -> list[str]:
        """The cells by row number. A row that stops short has an empty one."""
        if position in self._kept:
            return self._kept[position]
        strip = cache(str.strip)  # values repeat, and this keeps one copy of each
        return ["", *map(strip, chain.from_iterable(self._blocks_of(position)))]

    def keep_column(self, position: int) -> None:
        self._kept = {position: self.column(position)}

    def rows_where(self, position: int, test: Callable[[str], object]) -> list[int]:
        """The rows whose cell passes the test. A merged cell stands in every row that it covers."""
        if position in self._kept:
            cells: Iterable[str] = islice(self._kept[position], 1, None)
        else:  # it may be a million ids, which are not worth keeping
            cells = map(str.strip, chain.from_iterable(self._blocks_of(position)))
        found, merged = compress(count(1), map(test, cells)), self.merged_cells(position)
        return [row for row in found if row not in merged or test(merged[row])]

    def _blocks_of(self, position: int) -> Iterator[list[str]]:
        for start in range(0, len(self.lines), BLOCK):
            block = self.lines[start : start + BLOCK]
            widths = set(self.widths[start : start + BLOCK])
            if len(widths) == 1 and position < min(widths) <= NARROW:
                yield GAP.join(block).split(GAP)[position :: min(widths)]
            else:
                padded = (line + GAP * position for line in block)
                yield [line.split(GAP, position + 1)[position] for line in padded]

    def merged_cells(self, position: int) -> dict[int, str]:
        """By row number, the text of any merged cell that covers a row in this column."""
        ranges = [merged.rows for merged in self.merged if merged.position == position]
        cells = self.column(position) if ranges else []
        return {row: cells[rows.start] for rows in ranges for row in rows if row < len(cells)}

    @cached_property
    def widest(self) -> int:
        return max(self.widths)

    @cached_property
    def top(self) -> dict[int, list[str]]:
        """The first rows that are not blank, by number."""
        filled = (n for n, line in enumerate(self.lines, 1) if line.strip(BLANK))
        return {number: self.row(number) for number in islice(filled, TOP)}

    def rows_with(self, words: Collection[str]) -> Iterator[int]:
        """The rows that hold any of these lower-case texts, even inside another word."""
        for start in range(0, len(self.lines), BLOCK):
            block = self.lines[start : start + BLOCK]
            text = "".join(set(block)).lower()
            found = set()
            for word in filter(text.__contains__, words):
                found |= {n for n, line in enumerate(block, start + 1) if word in line.lower()}
            yield from sorted(found)
