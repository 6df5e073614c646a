"""Find the rows that are sums of other rows, so that nothing is counted twice."""

import re
from collections.abc import Collection

from .sheets import Sheet
from .values import meaning

TOTAL = re.compile(r"(?i)\b((sub)?totals?|sum|overall)\b")
Amounts = dict[int, complex]  # by row number. Trials + successes × 1j adds up both at once.


def group_totals(sheet: Sheet, wins: dict[int, int], tries: dict[int, int]) -> list[int]:
    """The rows that are called totals and are sums. Where only one is true, the user is asked."""
    amounts, called = {row: tries[row] + wins[row] * 1j for row in wins}, _called_total(sheet)
    while found := set(_sums(amounts, called, called=True)):
        amounts = {row: amount for row, amount in amounts.items() if row not in found}
    sums = _sums(amounts, amounts.keys() - set(sheet.keep_rows))
    sheet.ask(sums, "is the sum of other rows. Is it a total, or a group of its own?")
    unlike = [row for row in called if row in amounts]
    if unlike and (called[1:] or not _is_a_name(amounts[unlike[0]], list(amounts.values()))):
        sheet.ask(unlike, "is called a total, but may not be one. Is it a group of its own?")
    return [row for row in called if row not in amounts]


def _is_a_name(amount: complex, amounts: list[complex]) -> bool:
    """A brand called Total repeats no other row, and has fewer successes or trials than some."""
    is_outdone = any(other.real > amount.real or other.imag > amount.imag for other in amounts)
    return is_outdone and amounts.count(amount) == 1


def trial_totals(sheet: Sheet, column: str) -> list[int]:
    """Among 0s and 1s sums are everywhere, so the last row must be called a total."""
    if not any(TOTAL.search(sheet.lines[last - 1]) for last in sheet.row_numbers[-1:]):
        return []
    cells = dict(zip(sheet.row_numbers, sheet.cells(column), strict=True))
    called = _called_total(sheet)
    amounts: Amounts = {
        row: float(meaning(c)) for row, c in cells.items() if meaning(c).isdecimal()
    }
    if _sums(amounts, called, called=True) != [row for row in called if cells[row]]:
        sheet.ask(called, "is called a total. Is it a trial?")
    return called


def _called_total(sheet: Sheet) -> list[int]:
    called = {row for row in sheet.row_numbers if TOTAL.search(sheet.lines[row - 1])}
    return sorted(called.difference(sheet.keep_rows))


def _sums(amounts: Amounts, suspects: Collection[int], called: bool = False) -> list[int]:
    """The suspects that are subtotals, below or above their rows, or a grand total anywhere."""
    whole, suspects = sum(amounts.values()), amounts.keys() & suspects
    for order in (amounts, dict(reversed(amounts.items()))) if suspects else ():
        # One row repeating another is no evidence, unless the whole table is in subtotals.
        runs = _runs(order, suspects, shortest=1, anywhere=False)
        if next(reversed(order)) not in runs or not (called or max(runs.values()) > 1):
            runs = _runs(order, suspects, shortest=2, anywhere=called)
        if runs:
            return sorted(runs)
    return [row for row in suspects if 2 * amounts[row] == whole != 0 and len(amounts) > 2]


def _runs(amounts: Amounts, suspects: set[int], shortest: int, anywhere: bool) -> dict[int, int]:
    """Each suspect that adds up the rows since the top or an earlier sum, and how many they are."""
    running, count, runs, largest = 0j, 0, dict[int, int](), max(map(abs, amounts.values()))
    starts = {running: count}  # where a run may start: the sum and number of the rows before it
    for row, amount in amounts.items():
        length = count - starts.get(running - amount, count)
        if row in suspects and length >= shortest and amount:
            runs[row] = length
        else:
            running, count = running + amount, count + 1
        if anywhere or row in runs or (count == 1 and abs(amount) == largest):  # a grand total?
            starts.setdefault(running, count)
    return runs
