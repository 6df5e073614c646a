"""Find the header among a file's first rows, from its columns' names or the table's shape."""

import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from .values import KNOWN, NEVER_NAMES, meaning, tidy

Rows = Mapping[int, list[str]]  # those that are not blank, by number
NUMBER = re.compile(r"[-+]?[\d.,]+")
MOST_TITLES = 20  # rows above the header


def find_header(top: Rows, names: Sequence[str]) -> int:
    """The header's number in the file, or 0 if the data start at once."""
    by_shape = _by_shape(top)
    if not names:
        return by_shape
    naming = [number for number, row in top.items() if has_names(row, names)]
    if not naming:
        are_numbered = all(re.fullmatch(r"column\d+", fold(name)) for name in names)
        return 0 if are_numbered and all(top.get(by_shape, ())) else by_shape
    # A value given in mistake for a column's name must not make a header of a row of data.
    may_be_a_value = len(names) == 1 and (len(naming) > 1 or fold(names[0]) in KNOWN)
    if by_shape in naming or (may_be_a_value and naming[0] > by_shape):
        return by_shape
    return naming[0]


def has_names(row: Sequence[str], names: Sequence[str]) -> bool:
    return set(map(fold, names)) <= set(map(fold, row))


def fold(name: str) -> str:
    """One spelling for a column's name, whatever its letter case and spacing."""
    return re.sub(r"[ _-]", "", tidy(str(name)).casefold())


def is_table(top: Rows, header: int) -> bool:
    """Do most rows under the header hold a value? A sheet of notes holds only sentences."""
    body = [number for number in top if number > header]
    return 2 * sum(_holds_a_value(top, number) for number in body) > len(body)


def _by_shape(top: Rows) -> int:
    """The first row that is no comment or title, unless a table of other names starts below it."""
    rows = _without_comments(top) or top
    width = _usual_width(rows)
    header, *later = [number for number, row in rows.items() if not _is_title(row, width)]
    for number in later[:-1][:MOST_TITLES]:
        row = rows[number]
        if _comes_again(rows, number) or not NEVER_NAMES.isdisjoint(map(meaning, row)):
            break  # the data have begun
        is_all_names = not any(NUMBER.match(cell) or _is_outcome(cell) for cell in row)
        widest_above = max(_filled(rows[above]) for above in rows if above < number)
        is_wider = width >= _filled(row) > widest_above
        follows_a_blank = number - 1 not in top
        if sum([is_all_names, is_wider, follows_a_blank]) >= 2:
            header = number
    is_data = all(NUMBER.fullmatch(cell) or meaning(cell) in NEVER_NAMES for cell in rows[header])
    return 0 if is_data else header


def _without_comments(top: Rows) -> Rows:
    """A row that starts with # is a comment, unless it heads the data: "# of visits,sales"."""
    plain = {number: row for number, row in top.items() if not re.match("#.", row[0])}
    if not plain:
        return top
    first = min(plain)
    above = top.get(first - 1, [""])
    if _filled(above) >= _usual_width(plain) and _holds_a_value(top, first):
        first -= 1
    return {number: row for number, row in top.items() if number >= first}


def _is_title(row: list[str], width: int) -> bool:
    """It fills one cell of a wider table. A header that names only its last column is no title."""
    names_last_column = len(row) > 1 and row[-1] != ""
    return _filled(row) < min(width, 2) and not names_last_column


def _holds_a_value(rows: Rows, number: int) -> bool:
    is_plain = any(NUMBER.fullmatch(cell) or _is_outcome(cell) for cell in rows[number])
    return is_plain or _comes_again(rows, number)


def _comes_again(rows: Rows, number: int) -> bool:
    """Has a later row the same cell in the same column?"""
    cells = {(position, cell) for position, cell in enumerate(rows[number]) if cell}
    return any(not cells.isdisjoint(enumerate(rows[later])) for later in rows if later > number)


def _is_outcome(cell: str) -> bool:
    return cell != "" and meaning(cell) in KNOWN


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _usual_width(rows: Rows) -> int:
    return median_high(map(_filled, rows.values()))
