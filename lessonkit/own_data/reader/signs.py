"""The signs that a row may not be data. Each raises a question, and none answers one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import not_
from statistics import median_high, mode
from typing import NamedTuple

from .grid import GAP, SAVE_AGAIN
from .labels import find_labels
from .sheets import Sheet
from .sums import Amounts, apart_from, apparent_sums, second_breakdowns
from .workbooks import UNCALCULATED

NUMBER_OR_DATE = re.compile(r"\d+$|\d+[-/.]\d+[-/.]\d+")
NO_DIGITS = re.compile(r"\D*")
SAMPLE = 1000  # the rows that show what is usual


class Doubt(NamedTuple):
    reason: str  # follows "Row 5"
    can_count: bool = True


@dataclass
class Evidence:
    """A sheet, and how it is to be read."""

    sheet: Sheet
    counted: Sequence[int]  # the positions of the outcomes or the counts
    group: int | None  # and of the groups' names
    has_a_row_per_trial: bool = False
    counts_empty_cells: bool = False  # as successes or as failures

    @cached_property
    def sample(self) -> list[list[str]]:
        """Rows from all through the table that have something to count, and no summary's label."""
        body, width = self.sheet.body, len(self.sheet.columns)
        step = len(body) // SAMPLE | 1  # odd, so as not to fall in step with alternating rows
        rows = (self.sheet.grid.row(row) for row in body[::step] if row not in self.labels)
        padded = [row + [""] * (width - len(row)) for row in rows]
        if self.counts_empty_cells:
            return padded
        return [row for row in padded if any(row[position] for position in self.counted)]

    def nearly_all(self, position: int, test: Callable[[str], object]) -> bool:
        passing = sum(bool(test(row[position])) for row in self.sample)
        failing = len(self.sample) - passing
        return passing > failing and failing <= max(2, len(self.sample) / 5)

    @cached_property
    def usual_columns(self) -> list[int]:
        """Those that describe nearly every row, from left to right."""
        others = [p for p in range(len(self.sheet.columns)) if p not in self.counted]
        return [position for position in others if self.nearly_all(position, bool)]

    @cached_property
    def numbering(self) -> int | None:
        """The first of them, if it gives the rows their numbers or dates."""
        first = min(self.usual_columns, default=None)
        if first is None or first == self.group:
            return None
        return first if self.nearly_all(first, NUMBER_OR_DATE.match) else None

    @cached_property
    def labels(self) -> dict[int, str]:
        return find_labels(self.sheet.grid, self.counted, self.group, self.has_a_row_per_trial)


def labelled(evidence: Evidence) -> Iterable[int]:
    return evidence.labels


def summed_by_formula(evidence: Evidence) -> Iterable[int]:
    return evidence.sheet.grid.summing_rows


def like_the_header(evidence: Evidence) -> Iterable[int]:
    """As where two files were joined."""
    sheet, lines = evidence.sheet, evidence.sheet.grid.lines
    header = lines[sheet.header_row - 1]
    if not sheet.header_row or GAP not in header or lines.count(header) == 1:
        return []
    return [row for row in sheet.body if lines[row - 1] == header]


def too_wide(evidence: Evidence) -> Iterable[int]:
    """As where a separator inside a cell has pushed the later cells along."""
    sheet, grid, named = evidence.sheet, evidence.sheet.grid, len(evidence.sheet.headings)
    if not named or grid.widest <= named:
        return []
    usual = mode(map(grid.width, sheet.body))  # every row may end with a separator
    wider = [row for row in sheet.body if grid.width(row) > named]
    return [row for row in wider if grid.width(row) > usual or any(grid.row(row)[named:])]


def swallowing_rows(evidence: Evidence) -> Iterator[int]:
    """Two stray quotation marks make one cell of all the rows between them."""
    grid = evidence.sheet.grid
    for row in grid.rows_with(["\n"]) if grid.has_line_breaks else ():
        lines = grid.lines[row - 1].replace(GAP, grid.separator).splitlines()
        are_rows = all(line.count(grid.separator) >= grid.width(row) - 1 for line in lines if line)
        if are_rows:
            yield row


def lacking(evidence: Evidence) -> Iterator[int]:
    """The row lacks its name, or else everything between its name and its counts."""
    grid, usual = evidence.sheet.grid, evidence.usual_columns
    names = [position for position in usual if position in (usual[0], evidence.group)]
    for position in set(names) - {evidence.numbering}:
        yield from grid.rows_where(position, not_)
    if rest := [p for p in usual if p not in names and p < max(evidence.counted)]:
        for row in grid.rows_where(rest[0], not_):
            if not any(cell for position, cell in enumerate(grid.row(row)) if position in rest):
                yield row


def unnumbered(evidence: Evidence) -> Iterable[int]:
    if evidence.numbering is None:
        return []
    return evidence.sheet.grid.rows_where(evidence.numbering, NO_DIGITS.fullmatch)


def like_a_note(evidence: Evidence) -> Iterator[int]:
    """Where an empty cell is an outcome, a line of text would pass for a trial."""
    if not evidence.counts_empty_cells or not evidence.usual_columns:
        return
    grid, first = evidence.sheet.grid, evidence.usual_columns[0]
    usual_words = median_high(len(row[first].split()) for row in evidence.sample)

    def is_prose(cell: str) -> bool:
        return not cell[:1].isdigit() and (len(cell.split()) > usual_words or ":" in cell)

    for row in grid.rows_where(first, is_prose):
        stands_alone = sum(map(bool, grid.row(row))) == 1
        if stands_alone:
            yield row


def uncalculated(evidence: Evidence) -> Iterator[int]:
    if not evidence.sheet.grid.separator:  # only a workbook has formulas
        for position in (*evidence.counted, evidence.group):
            if position is not None:
                yield from evidence.sheet.grid.rows_where(position, UNCALCULATED.__eq__)


def summing(amounts: Amounts, plain: Amounts) -> Iterable[int]:
    """A sum may take in the rows that are in doubt already, or pass over them."""
    return apparent_sums(plain) | (apparent_sums(amounts) if plain != amounts else set())


def counting_again(_amounts: Amounts, plain: Amounts) -> Iterable[int]:
    return second_breakdowns(plain)


SIGNS: dict[Callable[[Evidence], Iterable[int]], Doubt] = {
    uncalculated: Doubt(f"has a formula that was never calculated. {SAVE_AGAIN}", can_count=False),
    like_the_header: Doubt("is the same as the header."),
    swallowing_rows: Doubt("holds several lines. If they are rows, delete the quotation marks."),
    labelled: Doubt("is called a total or the like."),
    summed_by_formula: Doubt("has a formula that draws on other rows."),
    too_wide: Doubt("has more cells than the header, so its columns may not line up."),
    lacking: Doubt("lacks a cell that nearly all the other rows have."),
    unnumbered: Doubt("lacks the number or date that nearly all the other rows have."),
    like_a_note: Doubt("looks like a note."),
}
# In a file of totals, these look at the counts: of all the rows, and of those not yet in doubt.
SIGNS_IN_TOTALS: dict[Callable[[Amounts, Amounts], Iterable[int]], Doubt] = {
    summing: Doubt("is the sum of other rows."),
    counting_again: Doubt("is one of several that add up to the same as the rows above them."),
}


def find_doubts(evidence: Evidence) -> dict[int, Doubt]:
    """Every row that shows a sign, with the first sign that it shows."""
    if evidence.group is not None:
        evidence.sheet.grid.keep_column(evidence.group)  # the signs and the tally both read it
    doubts: dict[int, Doubt] = {}
    for sign, doubt in SIGNS.items():
        doubts = dict.fromkeys(filter(evidence.sheet.has_row, sign(evidence)), doubt) | doubts
    return doubts


def find_sums(amounts: Amounts, doubts: dict[int, Doubt]) -> dict[int, Doubt]:
    for sign, doubt in SIGNS_IN_TOTALS.items():
        doubts = dict.fromkeys(sign(amounts, apart_from(amounts, doubts)), doubt) | doubts
    return doubts
