"""Read each group's successes and failures from a learner's file."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Literal

from .outcomes import Counts, named_values
from .sheets import File, Sheet, read_sheet
from .tables import OutcomeTable, TotalsTable
from .values import LEFT_OUT

Columns = str | Sequence[str]  # several are added up


def read_outcomes(
    source: File | Sheet,
    column: str,
    by: str | None = None,
    success: object = None,
    failure: object = None,
    leave_out: object = None,
    *,
    count: str | Literal[False] | None = None,
    thousands: str | None = None,
    exact_names: bool = False,
    **options: Any,
) -> dict[str, Counts]:
    """Count a column of outcomes, in groups `by` another. Options are read_sheet's.

    Each row is one trial, or as many as its cell in the column `count`.
    """
    sheet = _open(source, options, [column, by, count or None])
    named = named_values(success, failure, leave_out)
    counts_empty_cells = named.get("", LEFT_OUT) != LEFT_OUT
    table = OutcomeTable(sheet, column, by, count, thousands, counts_empty_cells)
    return table.tally(named, exact_names).groups


def read_totals(
    source: File | Sheet,
    successes: Columns,
    trials: Columns | None = None,
    by: str | None = None,
    thousands: str | None = None,
    *,
    failures: Columns | None = None,
    exact_names: bool = False,
    **options: Any,
) -> dict[str, Counts]:
    """Read a file with a row for each group: its successes, and its trials or its failures.

    `thousands` says how to read 1,234 and 1.234. Options are read_sheet's.
    """
    successes, trials, failures = _as_list(successes), _as_list(trials), _as_list(failures)
    sheet = _open(source, options, [*successes, *trials, *failures, by])
    return TotalsTable(sheet, successes, trials, failures, by, thousands).tally(exact_names).groups


def _as_list(columns: Any) -> list[str]:
    if columns is None:
        return []
    is_one = isinstance(columns, str) or not isinstance(columns, Collection)
    return [str(column) for column in ([columns] if is_one else columns)]


def _open(source: File | Sheet, options: dict[str, Any], columns: list[str | None]) -> Sheet:
    if isinstance(source, Sheet):
        return replace(source, **options) if options else source
    return read_sheet(source, expect=[name for name in columns if name is not None], **options)
