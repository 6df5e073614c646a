"""The two shapes of table, an outcome in each row or a group's counts, and how each is tallied."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...errors import NoAnswer
from .groups import Grouping, group_rows
from .header import fold
from .labels import PROMISED
from .outcomes import Counts, count_groups, sort_outcomes
from .rows import Rows, settle
from .sheets import Sheet
from .signs import Doubt, Evidence, find_doubts, find_sums
from .sums import NOTHING, Amounts, apart_from, exact_totals, plus
from .values import Unsettled, in_words, quoted
from .whole_numbers import WANTED, parse_count

COUNT_HEADINGS = {"freq", "frequency", "count", "counts", "n", "number", "cases", "tally"}


@dataclass(frozen=True)
class Tally:
    groups: dict[str, Counts]
    rows: Rows
    grouping: Grouping  # of the rows that were counted


class OutcomeTable:
    """A sheet with an outcome in each row. Making one asks about any row that is in doubt."""

    def __init__(
        self,
        sheet: Sheet,
        column: str,
        by: str | None,
        count: str | Literal[False] | None,
        thousands: str | None,
        counts_empty_cells: bool,
    ) -> None:
        self.sheet, self.column = sheet, column
        self.group = None if by is None else sheet.position(by)
        counted = _positions(sheet, [column, count] if count else [column])
        evidence = Evidence(sheet, counted, self.group, not count, counts_empty_cells)
        doubts = find_doubts(evidence)
        if count is None:
            _ask_about_a_count_column(evidence)
        counts = _read_counts(sheet, [count], thousands, doubts) if count else None
        self.rows = settle(sheet, doubts)
        self.outcomes = sheet.cells(counted[0], self.rows.counted)
        self.times = [counts[row] for row in self.rows.counted] if counts else None

    def tally(self, named: dict[str, str], exact_names: bool) -> Tally:
        rows, outcomes = self.rows.counted, self.outcomes

        def place(index: int) -> str:
            return f"Row {rows[index]} of column {self.column!r}"

        # A survey's export has a second header, which must not pass for the only failure.
        may_have_a_heading = bool(self.sheet.header_row) and self.times is None
        sorting = sort_outcomes(outcomes, named, place, may_have_a_heading)
        if self.group is None:
            grouping = Grouping(["all"] * len(rows))
        else:
            grouping = group_rows(self.sheet, rows, self.group, exact_names)
        note = in_words(self.rows.note, grouping.note)
        groups = count_groups(grouping.names, outcomes, sorting, self.times, note)
        return Tally(groups, self.rows, grouping)


class TotalsTable:
    """A sheet with a group's counts in each row. Making one asks about any row that is in doubt."""

    def __init__(
        self,
        sheet: Sheet,
        successes: list[str],
        trials: list[str],
        failures: list[str],
        by: str | None,
        thousands: str | None,
    ) -> None:
        if not successes or bool(trials) == bool(failures):
            raise NoAnswer("Name the column of successes, and either the trials or the failures.")
        self.sheet, self.group = sheet, None if by is None else sheet.position(by)
        remainder = " − ".join([" + ".join(trials), *successes])
        self.labels = ", ".join(successes), ", ".join(failures) or remainder
        evidence = Evidence(sheet, _positions(sheet, successes + trials + failures), self.group)
        doubts = find_doubts(evidence)
        self.amounts = _read_amounts(sheet, successes, trials, failures, thousands, doubts)
        doubts = find_sums(self.amounts, doubts)
        # The one thing that is left out unasked: a row that is called a total, and is the sum
        named = [row for row, label in evidence.labels.items() if PROMISED.search(label)]
        called = {row: self.amounts[row] for row in named if row in self.amounts}
        self.rows = settle(sheet, doubts, exact_totals(called, apart_from(self.amounts, doubts)))

    def tally(self, exact_names: bool) -> Tally:
        rows = self.rows.counted
        if self.group is None:
            grouping = Grouping([f"row {row}" for row in rows])
        else:
            grouping = group_rows(self.sheet, rows, self.group, exact_names)
        amounts = dict.fromkeys(grouping.names, NOTHING)
        for row, name in zip(rows, grouping.names, strict=True):
            amounts[name] = plus(amounts[name], self.amounts[row])
        sizes, note = Counter(grouping.names), in_words(self.rows.note, grouping.note)
        groups = {
            name: Counts(*amount, 0, *self.labels, sizes[name], note=note)
            for name, amount in amounts.items()
        }
        return Tally(groups, self.rows, grouping)


def _positions(sheet: Sheet, columns: Sequence[str]) -> list[int]:
    positions = [sheet.position(column) for column in columns]
    for column, position in zip(columns, positions, strict=True):
        if positions.count(position) > 1:
            raise NoAnswer(f"{quoted([column])} is given for two things. Choose two columns.")
    return positions


def _ask_about_a_count_column(evidence: Evidence) -> None:
    """A frequency table has such a column, and a row for each combination of the others."""
    for position, name in enumerate(evidence.sheet.columns):
        if position in (*evidence.counted, evidence.group) or fold(name) not in COUNT_HEADINGS:
            continue
        rows = [tuple(row[:position] + row[position + 1 :]) for row in evidence.sample]
        categories = [p for p in evidence.usual_columns if p != position]
        has_ids = any(len({row[p] for row in evidence.sample}) == len(rows) for p in categories)
        are_combinations = len(set(rows)) == len(rows)
        has_counts = evidence.nearly_all(position, lambda cell: cell[:1].isdigit())
        if has_counts and are_combinations and not has_ids:
            raise Unsettled(
                f"Is {name!r} a count column, which says how many trials each row stands for?",
                f"Pass count={name!r} if it is, or count=False if each row is one trial.",
            )


def _read_amounts(
    sheet: Sheet,
    successes: list[str],
    trials: list[str],
    failures: list[str],
    thousands: str | None,
    doubts: dict[int, Doubt],
) -> Amounts:
    """Each row's successes and failures. A row that cannot be read is added to the doubts."""
    wins = _read_counts(sheet, successes, thousands, doubts)
    others = _read_counts(sheet, trials or failures, thousands, doubts)
    amounts = {}
    for row in filter(others.__contains__, wins):
        losses = others[row] - wins[row] if trials else others[row]
        if losses >= 0:
            amounts[row] = wins[row], losses
        else:
            reason = "has more successes than trials. Are the columns right?"
            doubts[row] = Doubt(reason, can_count=False)
    return amounts


def _read_counts(
    sheet: Sheet, columns: Sequence[str], thousands: str | None, doubts: dict[int, Doubt]
) -> dict[int, int]:
    """Each row's sum over these columns. A row that cannot be read is added to the doubts."""
    sums = dict.fromkeys(sheet.body, 0)
    for column in columns:
        cells = sheet.grid.column(sheet.position(column))
        counts = _parse_counts(sheet, cells, thousands, doubts)
        for row in list(sums):
            if (count := counts[cells[row]]) is not None:
                sums[row] += count
            elif cells[row] == "" and len(columns) > 1:
                doubts.setdefault(row, Doubt(f"has nothing in {column!r}, which would count as 0."))
            else:
                del sums[row]
                doubts[row] = _unreadable(doubts.get(row), column)
    return sums


def _parse_counts(
    sheet: Sheet, cells: list[str], thousands: str | None, doubts: dict[int, Doubt]
) -> dict[str, int | None]:
    if thousands not in (None, ",", "."):
        raise NoAnswer('The mark between thousands is "," or ".".')
    # Spreadsheets separate with semicolons in the countries that write 1.234,5.
    mark = thousands or ("." if sheet.grid.separator == ";" else ",")
    # An average such as 136.667 is asked about as a row, and not as a number.
    set_aside = (doubts.keys() - set(sheet.keep_rows)) | set(sheet.skip_rows)
    wanted = {cells[row] for row in sheet.body if row not in set_aside}
    counts: dict[str, int | None] = {}
    for cell in dict.fromkeys(cells):
        try:
            counts[cell] = parse_count(cell, mark, is_certain=bool(thousands))
        except Unsettled:
            if cell in wanted:
                raise
            counts[cell] = None
    return counts


def _unreadable(earlier: Doubt | None, column: str) -> Doubt:
    if earlier and not earlier.can_count:
        return earlier
    reason = f"needs {WANTED} in {column!r}."
    return Doubt(f"{earlier.reason} It {reason}" if earlier else reason, can_count=False)
