"""Which rows of a file of totals add up other rows, in their successes and their failures."""

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate

Amount = tuple[int, int]  # successes and failures
Amounts = Mapping[int, Amount]  # by row number, in the file's order
NOTHING = (0, 0)


def plus(first: Amount, second: Amount) -> Amount:
    return first[0] + second[0], first[1] + second[1]


def minus(first: Amount, second: Amount) -> Amount:
    return first[0] - second[0], first[1] - second[1]


def total(amounts: Iterable[Amount]) -> Amount:
    amounts = list(amounts)
    return sum(s for s, _ in amounts), sum(f for _, f in amounts)


def running_totals(amounts: Amounts) -> list[Amount]:
    """The total of the first 0, 1, 2, … rows."""
    return list(accumulate(amounts.values(), plus, initial=NOTHING))


def apart_from(amounts: Amounts, rows: Collection[int]) -> Amounts:
    return {row: amounts[row] for row in amounts if row not in rows} if rows else amounts


def exact_totals(totals: Amounts, data: Amounts) -> set[int]:
    """Those that add up all the data, or the data above or below them as far as another total."""
    if len(totals) == 1 and len(data) > 1:  # one row that repeats another adds nothing up
        totals = {row: amount for row, amount in totals.items() if amount not in data.values()}
    if not totals:
        return set()
    rows, running = list(data), running_totals(data)
    so_far = {row: running[bisect(rows, row)] for row in totals}
    stops = {NOTHING, running[-1], *so_far.values()}
    return {
        row
        for row, amount in totals.items()
        if amount == running[-1] or {minus(so_far[row], amount), plus(so_far[row], amount)} & stops
    }


def apparent_sums(amounts: Amounts) -> set[int]:
    """The rows that look like subtotals or a grand total, from their numbers alone."""
    amounts = {row: amount for row, amount in amounts.items() if amount != NOTHING}
    if len(amounts) < 3:
        return set()
    largest = max(amounts, key=lambda row: sum(amounts[row]))
    others = apart_from(amounts, [largest])
    whole = total(others.values())
    if whole == amounts[largest]:
        return {largest}
    if whole == plus(amounts[largest], amounts[largest]):  # the data, and their subtotals
        return {largest, *subtotals} if (subtotals := _subtotals(others)) else _subtotals(amounts)
    return _subtotals(amounts) | _large_sums(amounts)


def _subtotals(amounts: Amounts) -> set[int]:
    """The rows that each close a block of rows by adding it up, reading down or up the table."""
    found: set[int] = set()
    for rows in list(amounts.items()), list(amounts.items())[::-1]:
        # One row repeating another is no evidence, unless the whole table is in blocks.
        blocks = _blocks(rows, shortest=1)
        last_row, _ = rows[-1]
        if last_row not in blocks or max(blocks.values()) == 1:
            blocks = _blocks(rows, shortest=2) if blocks else {}
        found.update(blocks)
    return found


def _blocks(rows: list[tuple[int, Amount]], shortest: int) -> dict[int, int]:
    """Each row that adds up the rows since the last such row, and how many those are."""
    lengths, block, length = {}, NOTHING, 0
    for row, amount in rows:
        if amount == block and length >= shortest:
            lengths[row] = length
            block, length = NOTHING, 0
        else:
            block, length = plus(block, amount), length + 1
    return lengths


def _large_sums(amounts: Amounts) -> set[int]:
    """The rows that add up two or more of their neighbours, with too many trials for chance."""
    enough = 10 * len(amounts)  # a longer table has more room for coincidence
    large = [(i, row) for i, (row, amount) in enumerate(amounts.items()) if sum(amount) >= enough]
    running = running_totals(amounts) if large else []
    places = {so_far: place for place, so_far in enumerate(running)}
    found = set()
    for i, row in large:
        rows_above = i - places.get(minus(running[i], amounts[row]), i)
        rows_below = places.get(plus(running[i + 1], amounts[row]), i) - (i + 1)
        if max(rows_above, rows_below) >= 2:
            found.add(row)
    return found


def second_breakdowns(amounts: Amounts) -> list[int]:
    """The rows that split the first rows' trials again: by sex, and then by age."""
    rows, running = list(amounts), running_totals(amounts)
    trials = [sum(amount) for amount in amounts.values()]
    for times in range(2, min(len(rows) // 2, 10) + 1):
        successes, failures = (whole // times for whole in running[-1])
        ends = [(i * successes, i * failures) for i in range(1, times + 1)]
        if successes and ends[-1] == running[-1] and all(end in running for end in ends):
            split = running.index(ends[0])
            # Among groups of the same sizes, halves are often equal by chance.
            if split >= 2 and not set(trials[:split]) <= set(trials[split:]):
                return rows[split:]
    return []
