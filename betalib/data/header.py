"""Find the header among a file's first rows, from its columns' names or the table's shape."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from statistics import median_high

from .values import KNOWN, NEVER_NAMES, meaning, tidy

TOP = 200  # the rows that decide the separator and the header
COMMENT = re.compile(r"#[^#]*[^\W\d][^#]*")  # "# Smith, 1982", but not "# hits,# tries"
NUMBER = re.compile(r"[-+]?[\d.,]+")


def find_header(lines: list[str], names: Sequence[str]) -> int:
    """The header's number in the file, or 0 if the data start at once."""
    filled = ((n, line.split("\0")) for n, line in enumerate(lines, 1) if line.strip("\0"))
    top = dict(islice(filled, TOP))
    header = _by_shape(top)
    naming = [n for n, row in top.items() if names and {*map(fold, names)} <= {*map(fold, row)}]
    # A value given in mistake for a column's name must not make a header of a row of data.
    is_value = len(names) == 1 and (len(naming) > 1 or fold(names[0]) in KNOWN)
    if naming:
        return header if header in naming or (is_value and naming[0] > header) else naming[0]
    numbered = names and all(re.fullmatch(r"column\d+", fold(name)) for name in names)
    return 0 if numbered and all(top.get(header, ())) else header


def _by_shape(top: Mapping[int, list[str]]) -> int:
    """The first row that is no comment or title, unless a table of other names starts below it."""
    rows = {n: r for n, r in top.items() if r[0] == "#" or not COMMENT.fullmatch("".join(r))} or top
    filled = {n: len(row) - row.count("") for n, row in rows.items()}
    width = median_high(filled.values())
    header, *later = [n for n, r in rows.items() if filled[n] >= min(width, 2) or any(r[1:][-1:])]
    for i, n in enumerate(later[:-1][:20]):
        below = {cell for m in later[i + 1 :] for cell in enumerate(rows[m]) if cell[1]}
        if below & set(enumerate(rows[n])) or NEVER_NAMES & set(map(meaning, rows[n])):
            break  # a value that comes again, or a yes or no: the data have begun
        is_names = not any(NUMBER.match(cell) or meaning(cell) in KNOWN for cell in rows[n] if cell)
        is_wider = width >= filled[n] > max(filled[m] for m in rows if m < n)
        if sum([is_names, is_wider, n - 1 not in top]) >= 2:  # the third sign is a gap above
            header = n
    is_data = all(NUMBER.fullmatch(cell) or meaning(cell) in NEVER_NAMES for cell in rows[header])
    return 0 if is_data else header


def fold(name: str) -> str:
    return re.sub(r"[ _-]", "", tidy(str(name)).casefold())
