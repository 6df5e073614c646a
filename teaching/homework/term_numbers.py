"""The numbers in the homework. Each term takes the next row of each table."""

from itertools import product
from types import SimpleNamespace

# Homework 1. Few seeds sprout, so that the mean, median and mode differ. The second condition
# keeps question 1b from coming out at exactly a whole number, where rounding would decide it.
TRAYS = [
    {"sown": sown, "sprouted": sprouted}
    for sown, sprouted in product(range(11, 24), range(2, 8))
    if 3 * sprouted < sown and 2500 * sprouted * (sown - sprouted) % sown**2
]

# Homework 2. The prior leans high and the data low, so that a swap or an omission shows.
FIRST_DAYS = [
    {"alpha": alpha, "beta": beta, "brought": brought, "mended": mended}
    for alpha, beta, brought, mended in product((6, 7, 9), (2, 3), (19, 23, 26, 31), (5, 7, 8))
]

# Homework 2. The expert is confident and wrong: the posterior suits neither her nor the data.
TOASTERS = [
    {
        "median": percent / 100,
        "tenth": (percent - gap) / 100,
        "toasters": toasters,
        "working": working,
    }
    for percent, gap, toasters, working in product(
        (72, 75, 78, 81, 84), (6, 7), (47, 53, 59), (16, 18, 19)
    )
]

# Homework 3. The target is high, where plugging in the mean goes clearly wrong.
FIRST_MONTHS = [
    {"sent": sent, "returned": returned, "target": round(40 * returned / sent) + above}
    for sent, (returned, above) in product((24, 25, 27), ((16, 3), (17, 6), (18, 4), (19, 5)))
]

# Homework 3. The branches differ by more than chance, so that both of lesson 8's methods fit.
SPREADS = (2, -7, 5, 0, -3, 8, -1, -5, 3, -2), (-4, 9, 1, -9, 6, -2, 3, -6, 7, -3)
BRANCHES = [
    {"branch_returned": [middle + step for step in spread]}
    for middle, spread in product((23, 25, 27, 29), SPREADS)
]

# Homework 3. The friendly wording leads, but not so far that the choice is certain.
WORDINGS = [
    {
        "formal_returned": formal,
        "formal_sent": 70,
        "friendly_returned": friendly,
        "friendly_sent": 85,
    }
    for formal, friendly in product((36, 37, 39), (52, 55, 58))
]

# Homework 3. The hoped-for gain is far below the lead of 0.15 in question 4b.
HOPES = [
    {"usual_rate": usual / 100, "hoped_rate": (usual + gain) / 100}
    for usual, gain in product((48, 53, 57), (4, 5, 6))
]

TABLES = TRAYS, FIRST_DAYS, TOASTERS, FIRST_MONTHS, BRANCHES, WORDINGS, HOPES
STRIDE = 41  # a prime, so a table is used up before any row of it comes round again


def numbers(term: int) -> SimpleNamespace:
    """The numbers for term 1, 2, 3, ..., by the names that the sources give them."""
    rows = [table[term * STRIDE % len(table)] for table in TABLES]
    return SimpleNamespace(**{name: value for row in rows for name, value in row.items()})
