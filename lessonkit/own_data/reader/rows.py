"""Which rows are counted: all but those that the user leaves out, once no row is in doubt."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ...errors import NoAnswer
from .sheets import Sheet, without
from .signs import Doubt
from .values import Unsettled, quoted

MOST_LISTED = 20


class DoubtfulRows(Unsettled):
    """One question about all the rows that may not be data."""

    def __init__(self, sheet: Sheet, doubts: Mapping[int, Doubt]) -> None:
        self.doubts = doubts
        countable = [row for row, doubt in doubts.items() if doubt.can_count]
        self.rows = {"skip_rows": list(doubts), "keep_rows": countable}
        advice = "To leave out: skip_rows=" + _as_code(self.rows, "skip_rows")
        if countable:
            advice += ". To count: keep_rows=" + _as_code(self.rows, "keep_rows")
        lines = [
            f"Row {row} ({quoted([sheet.grid.as_written(row)], length=200)}) {doubts[row].reason}"
            for row in list(doubts)[:MOST_LISTED]
        ]
        question = f"{listed(list(doubts)).capitalize()} may not be data."
        super().__init__(question, "\n".join([f"{advice}.", *lines]))


def _as_code(rows: Mapping[str, list[int]], option: str) -> str:
    return str(rows[option]) if len(rows[option]) <= 200 else f"error.rows[{option!r}]"


@dataclass(frozen=True)
class Rows:
    counted: Sequence[int]
    totals: Sequence[int]  # those that were left out unasked
    note: str


def settle(sheet: Sheet, doubts: Mapping[int, Doubt], totals: Collection[int] = ()) -> Rows:
    """Apply the user's answers, or ask for those that are missing. `totals` need none."""
    skipped, kept = set(sheet.skip_rows), set(sheet.keep_rows)
    totals = set(totals) - skipped - kept
    waiting = {
        row: doubts[row]
        for row in sorted(doubts.keys() - skipped - totals)
        if not (row in kept and doubts[row].can_count)
    }
    if waiting:
        raise DoubtfulRows(sheet, waiting)
    counted = without(sheet.row_numbers, totals)
    if not counted:
        raise NoAnswer("Every row of data has been left out.")
    reasons = {"as a total": sorted(totals), "as asked": sorted(skipped)}
    notes = [f"{listed(rows)} left out {why}" for why, rows in reasons.items() if rows]
    if sheet.has_row_names:
        notes.append("the first column taken as the rows' names, with no heading")
    return Rows(counted, sorted(totals), "; ".join(notes))


def listed(rows: Sequence[int], noun: str = "row") -> str:
    more = f" and {len(rows) - MOST_LISTED:,} more" if len(rows) > MOST_LISTED else ""
    plural = "s" if len(rows) > 1 else ""
    return f"{noun}{plural} {', '.join(map(str, rows[:MOST_LISTED]))}{more}"
