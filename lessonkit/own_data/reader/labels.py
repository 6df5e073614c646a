"""The cells that call their row a total or the like. A remark with such a word does not."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from .grid import Grid

TOTALS = ["total", "sum", "gesamt", "somme", "totaal", "итого", "合計", "合计"]
OTHERS = ["all", "average", "avg", "mean", "median", "combined", "pooled", "both", "count"]
OTHERS += ["mittelwert", "durchschnitt", "moyenne", "promedio", "平均"]
TOTAL = rf"(sub|zwischen|ins)?({'|'.join(TOTALS)})(e?s|e|a|me|summe|ergebnis)?"  # Summe, totale
SUMMARY = rf"({TOTAL}|overall|({'|'.join(OTHERS)})s?)"

PLAIN_TOTAL = re.compile(
    rf"(?i)\W*({TOTAL}|overall|(?!in )\w+[ -]totals?)\W*"
)  # "Sum:", "Grand total"
PLAIN_SUMMARY = re.compile(rf"(?i)\W*{SUMMARY}\W*")  # "Average"
HAS_SUMMARY = re.compile(rf"(?i)\b{SUMMARY}\b")  # "All visitors"
HAS_TOTAL = re.compile(rf"(?i)\b{TOTAL}\b")
PROMISED = re.compile(r"(?i)\b((sub)?totals?|sum|overall)\b")  # left out, if it is the exact sum
MOST_WORDS = 5  # in a name
FEW = 10  # trials. What more of them share is a category.


def find_labels(
    grid: Grid, counted: Collection[int], group: int | None, are_trials: bool
) -> dict[int, str]:
    """Each labelled row's label. A row's name is its first cell, or its group's."""
    plain, likely = {}, {}
    for row in grid.rows_with(TOTALS + OTHERS):
        filled = {position: cell for position, cell in enumerate(grid.row(row)) if cell}
        for position, cell in filled.items():
            is_a_name = position in (min(filled), group)
            is_likely = _names_a_summary(cell) if is_a_name else PLAIN_SUMMARY.fullmatch(cell)
            if PLAIN_TOTAL.fullmatch(cell):
                plain[row] = cell
            elif is_likely and position not in counted:
                likely[row] = cell
    return (_rare(likely, len(grid.lines)) if are_trials else likely) | plain


def _names_a_summary(name: str) -> bool:
    is_short = len(name.split()) <= MOST_WORDS
    return bool(HAS_SUMMARY.search(name) if is_short else HAS_TOTAL.match(name))


def _rare(labels: Mapping[int, str], trials: int) -> dict[int, str]:
    """Summaries are few among trials. A common label is a category, as "average" is of ratings."""
    times = Counter(labels.values())
    categories = {label for label in times if times[label] > FEW and not HAS_TOTAL.search(label)}
    rare = {row: label for row, label in labels.items() if label not in categories}
    return rare if len(rare) <= max(FEW, trials / 4) else {}
