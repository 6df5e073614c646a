"""Read each group's successes and failures from a learner's file."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..errors import NoAnswer
from .outcomes import Counts, count_groups, named_values
from .sheets import File, Sheet, listed, read_sheet
from .totals import group_totals, trial_totals
from .values import Unsettled, quoted, tidy

MAX_COUNT = 10**10  # a little above this, a spreadsheet saves rounded numbers: 1.23457E+11
GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])(?:\d{2,3}(?P=mark))*\d{3})"  # 1,234 or 1,23,456
    r"(?P<zeros>(?!(?P=mark))[.,]0+)?"
)


def read_outcomes(
    source: File | Sheet,
    column: str,
    by: str | None = None,
    success: object = None,
    failure: object = None,
    leave_out: object = None,
    **options: Any,
) -> dict[str, Counts]:
    """Count a file with a row for each trial, in groups `by` a column. Options are read_sheet's."""
    sheet = _open(source, options, column, by)
    sheet, note = _leave_out(trial_totals(sheet, column), sheet)
    rows, outcomes = sheet.row_numbers, sheet.cells(column)
    names = ["all"] * len(rows) if by is None else _group_names(sheet, by)
    # A survey's export has a second header, which must not pass for the only failure.
    heading = outcomes[0] if sheet.header_row and outcomes.count(outcomes[0]) == 1 else ""
    named = named_values(success, failure, leave_out)
    return count_groups(
        names, outcomes, named, lambda i: f"Row {rows[i]} of column {column!r}", heading, note
    )


def read_totals(
    source: File | Sheet,
    successes: str,
    trials: str,
    by: str | None = None,
    thousands: str | None = None,
    **options: Any,
) -> dict[str, Counts]:
    """Read a file with a row for each group. `thousands` says how to read 1,234 and 1.234."""
    if thousands not in (None, ",", "."):
        raise NoAnswer('The mark between thousands is "," or ".".')
    sheet = _open(source, options, successes, trials, by)
    if sheet.position(successes) == sheet.position(trials):
        raise NoAnswer(f"Successes and trials are both {quoted([trials])}. Choose two columns.")
    wins, tries = (_read_counts(sheet, column, thousands) for column in (successes, trials))
    impossible = [row for row in wins if wins[row] > tries[row]]
    sheet.ask(impossible, "has more successes than trials. Are the columns right?", can_keep=False)
    sheet, note = _leave_out(group_totals(sheet, wins, tries), sheet)
    names = [f"row {n}" for n in sheet.row_numbers] if by is None else _group_names(sheet, by)
    s, f, rows = Counter[str](), Counter[str](), Counter(names)
    for row, name in zip(sheet.row_numbers, names, strict=True):
        s[name] += wins[row]
        f[name] += tries[row] - wins[row]
    labels = successes, f"{trials} − {successes}"
    return {name: Counts(s[name], f[name], 0, *labels, rows[name], note=note) for name in rows}


def _open(source: File | Sheet, options: dict[str, Any], *columns: str | None) -> Sheet:
    if isinstance(source, Sheet):
        return replace(source, **options) if options else source
    return read_sheet(source, expect=[name for name in columns if name is not None], **options)


def _leave_out(totals: list[int], sheet: Sheet) -> tuple[Sheet, str]:
    """The sheet without its totals, and words on the rows that are not counted."""
    if len(totals) == len(sheet.row_numbers):
        raise NoAnswer("Every row of data has been left out.")
    reasons = {"as a total": totals, "as asked": sorted(sheet.skip_rows)}
    notes = [f"{listed(rows)} left out {why}" for why, rows in reasons.items() if rows]
    return sheet.without(totals), "; ".join(notes)


def _group_names(sheet: Sheet, column: str) -> list[str]:
    here, spelt = sheet.position(column), dict[str, str]()  # each name as it was first written
    tops = {n: top for top, end, i in sheet.merged if i == here for n in range(top, end + 1)}
    rows = zip(sheet.row_numbers, sheet.cells(column), strict=True)
    cells = [sheet.row(tops[n])[here] if n in tops else cell for n, cell in rows]
    names = {cell: spelt.setdefault(tidy(cell).casefold(), tidy(cell)) for cell in Counter(cells)}
    return [names[cell] or "(no name)" for cell in cells]


def _read_counts(sheet: Sheet, column: str, thousands: str | None) -> dict[int, int]:
    # Spreadsheets separate with semicolons in the countries that write 1.234,5.
    usual = thousands or ("." if sheet.separator == ";" else ",")
    cells = dict(zip(sheet.row_numbers, sheet.cells(column), strict=True))
    counts = {cell: parse_count(cell, usual, bool(thousands)) for cell in Counter(cells.values())}
    faulty = [row for row, cell in cells.items() if not 0 <= counts[cell] <= MAX_COUNT]
    sheet.ask(
        faulty, f"needs a whole number from 0 to {MAX_COUNT:,} in {column!r}.", can_keep=False
    )
    return {row: counts[cell] for row, cell in cells.items()}


def parse_count(cell: str, thousands: str, certain: bool) -> int:
    """The whole number in text such as 1234, 1,234, 1 234, 1234.0 or 1.234e3; otherwise -1."""
    text = tidy(cell)
    if grouped := GROUPED.fullmatch(text):
        mark = grouped["mark"]
        digits = grouped["whole"].replace(mark, "")
        if mark == thousands or mark not in ",." or text.count(mark) > 1 or grouped["zeros"]:
            text = digits
        elif not certain:
            question = f"{text} could be {digits} or a decimal. Which mark separates thousands?"
            raise Unsettled(question, f'Pass thousands="{mark}" if it is {digits}.')
    is_number = re.fullmatch(r"\+?(\d+([.,]\d*)?|[.,]0+)([eE][-+]?\d{1,3})?", text)
    count = Decimal(text.replace(",", ".") if is_number else -1)
    return int(count) if count == count.to_integral_value() else -1
