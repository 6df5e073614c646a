"""The signs that a row may not be data. Each raises a question, and none answers one."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .grid import GAP, SAVE_AGAIN
from .sheets import Sheet
from .sums import Amounts, apart_from, apparent_sums, second_breakdowns
from .workbooks import UNCALCULATED

TOTALS = ["total", "sum", "gesamt", "summe", "somme", "suma", "totaal", "итого", "合計", "合计"]
OTHER_SUMMARIES = ["all", "average", "avg", "mean", "median", "combined", "pooled", "count"]
OTHER_SUMMARIES += ["mittelwert", "durchschnitt", "moyenne", "promedio", "平均"]
TOTAL = rf"(sub|zwischen|ins)?({'|'.join(TOTALS)})(e?s|e|ergebnis)?"
SUMMARY = rf"({TOTAL}|overall|({'|'.join(OTHER_SUMMARIES)})s?)"
PLAIN_TOTAL = re.compile(rf"(?i)\W*((?!in )\w+[ -])?{TOTAL}\W*")  # "Total:", "Grand total"
PLAIN_SUMMARY = re.compile(rf"(?i)\W*{SUMMARY}\W*")  # "Average"
SUMMARY_NAME = re.compile(rf"(?i)^\W*{SUMMARY}\b|\b{SUMMARY}\W*(\(.*\))?$")  # "All visitors"
NO_DIGITS = re.compile(r"\D+")
FEW = 10  # in a file of trials, a name that more rows than this share is a category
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

    def rows_where(self, position: int, test: Callable[[str], object]) -> list[int]:
        cells = self.sheet.grid.filled_down(position)
        found = set(filter(test, set(cells)))
        return [row for row in self.sheet.body if cells[row] in found] if found else []

    @cached_property
    def labels(self) -> dict[int, str]:
        """The cell that calls its row a summary, by row. A remark with such a word does not."""
        grid, plain, likely = self.sheet.grid, {}, {}
        for row in grid.rows_with(TOTALS + OTHER_SUMMARIES):
            cells = grid.row(row)
            first = next(position for position, cell in enumerate(cells) if cell)
            for position, cell in enumerate(cells):
                is_a_name = position in (first, self.group)
                if PLAIN_TOTAL.fullmatch(cell):
                    plain[row] = cell
                elif position not in self.counted and (
                    SUMMARY_NAME.search(cell) if is_a_name else PLAIN_SUMMARY.fullmatch(cell)
                ):
                    likely[row] = cell
        if self.has_a_row_per_trial:
            likely = _rare(likely, len(self.sheet.body))
        return {row: cell for row, cell in (likely | plain).items() if row > self.sheet.header_row}


def _rare(labels: Mapping[int, str], trials: int) -> dict[int, str]:
    """Summaries are few among trials. A label that is common is a category, such as "average"."""
    times = Counter(labels.values())
    rare = {row: label for row, label in labels.items() if times[label] <= FEW}
    return rare if len(rare) <= max(FEW, trials / 4) else {}


def labelled(evidence: Evidence) -> Iterable[int]:
    return evidence.labels


def summed_by_formula(evidence: Evidence) -> Iterable[int]:
    return [row for row in evidence.sheet.body if row in evidence.sheet.grid.summing_rows]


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
    if not named or max(grid.gaps) < named:
        return []
    [(usual, _)] = Counter(map(grid.gaps.__getitem__, sheet.body)).most_common(1)
    wider = (row for row in sheet.body if grid.gaps[row] >= named)
    spills = len(sheet.columns) > named
    return [
        row for row in wider if grid.gaps[row] > usual or (spills and any(grid.row(row)[named:]))
    ]


def swallowing_rows(evidence: Evidence) -> Iterator[int]:
    """Two stray quotation marks make one cell of all the rows between them."""
    grid = evidence.sheet.grid
    for row in grid.rows_with(["\n"]) if grid.separator else ():
        lines = grid.lines[row - 1].replace(GAP, grid.separator).splitlines()
        are_rows = all(line.count(grid.separator) >= grid.gaps[row] for line in lines if line)
        if are_rows and row > evidence.sheet.header_row:
            yield row


def lacking(evidence: Evidence) -> Iterator[int]:
    """The row lacks its name, or else everything between its name and its counts."""
    grid, usual = evidence.sheet.grid, evidence.usual_columns
    names = [position for position in usual if position in (usual[0], evidence.group)]
    for position in names:
        yield from evidence.rows_where(position, lambda cell: not cell)
    if rest := [p for p in usual if p not in names and p < max(evidence.counted)]:
        for row in evidence.rows_where(rest[0], lambda cell: not cell):
            if not any(cell for position, cell in enumerate(grid.row(row)) if position in rest):
                yield row


def unnumbered(evidence: Evidence) -> Iterable[int]:
    """Words stand where nearly all the other rows have their number or date."""
    for first in evidence.usual_columns[:1]:
        if first != evidence.group and evidence.nearly_all(first, lambda cell: cell[:1].isdigit()):
            return evidence.rows_where(first, NO_DIGITS.fullmatch)
    return []


def like_a_note(evidence: Evidence) -> Iterator[int]:
    """Where an empty cell is an outcome, a line of text would pass for a trial."""
    if evidence.counts_empty_cells and evidence.usual_columns:
        first = evidence.usual_columns[0]
        words = sorted(len(row[first].split()) for row in evidence.sample)
        usual = words[len(words) // 2]
        for row in evidence.rows_where(
            first, lambda cell: len(cell.split()) > usual or ":" in cell
        ):
            cells = evidence.sheet.grid.row(row)
            if len(cells) - cells.count("") == 1 and not cells[first][:1].isdigit():
                yield row


def uncalculated(evidence: Evidence) -> Iterator[int]:
    if not evidence.sheet.grid.separator:  # only a workbook has formulas
        for position in (*evidence.counted, evidence.group):
            if position is not None:
                yield from evidence.rows_where(position, UNCALCULATED.__eq__)


def summing(amounts: Amounts, plain: Amounts) -> Iterable[int]:
    """A sum may take in the rows that are in doubt already, or pass over them."""
    return apparent_sums(plain) | (apparent_sums(amounts) if plain != amounts else set())


def counting_again(_amounts: Amounts, plain: Amounts) -> Iterable[int]:
    return second_breakdowns(plain)


SIGNS: dict[Callable[[Evidence], Iterable[int]], Doubt] = {
    uncalculated: Doubt(f"has a formula that was never calculated. {SAVE_AGAIN}", can_count=False),
    like_the_header: Doubt("is the same as the header."),
    swallowing_rows: Doubt("holds several lines. If they are rows, delete the quotation marks."),
    labelled: Doubt("is called a total, an average or the like."),
    summed_by_formula: Doubt("has a formula that draws on other rows."),
    too_wide: Doubt("has more cells than the header, so its columns may not line up."),
    lacking: Doubt("lacks a cell that nearly all the other rows have."),
    unnumbered: Doubt("starts with words, where nearly all the other rows have a number."),
    like_a_note: Doubt("looks like a note."),
}
# In a file of totals, these look at the counts: of all the rows, and of those not yet in doubt.
SIGNS_IN_TOTALS: dict[Callable[[Amounts, Amounts], Iterable[int]], Doubt] = {
    summing: Doubt("is the sum of other rows."),
    counting_again: Doubt("is one of several that add up to the same as the rows above them."),
}


def find_doubts(evidence: Evidence) -> dict[int, Doubt]:
    """Every row that shows a sign, with the first sign that it shows."""
    doubts: dict[int, Doubt] = {}
    for sign, doubt in SIGNS.items():
        doubts = dict.fromkeys(sign(evidence), doubt) | doubts
    return doubts


def find_sums(amounts: Amounts, doubts: dict[int, Doubt]) -> dict[int, Doubt]:
    for sign, doubt in SIGNS_IN_TOTALS.items():
        doubts = dict.fromkeys(sign(amounts, apart_from(amounts, doubts)), doubt) | doubts
    return doubts


def called_totals(evidence: Evidence) -> Collection[int]:
    word = re.compile(r"(?i)\b((sub)?totals?|sum|overall)\b")
    return {row for row, label in evidence.labels.items() if word.search(label)}
