"""Lesson 8's values, worked out with scipy.stats from the data in the lesson."""

import ast
import re
from pathlib import Path

import nbformat
import numpy as np
from scipy import stats
from scipy.optimize import brentq

from betalib import Beta

LESSON = nbformat.read(Path(__file__).parents[2] / "notebooks" / "08_many_coins.ipynb", 4)
SOURCE = "\n".join(cell.source for cell in LESSON.cells)


def array_named(name):
    return np.array(ast.literal_eval(re.search(rf"{name} = np.array\(\s*(\[.*?\])", SOURCE)[1]))


def by_moments(n, percent, factor):
    """Search for the shapes whose beta-binomial has this mean and this overdispersion."""
    shares = np.array([percent, 100 - percent]) / 100
    variance = factor * stats.binom.var(n, shares[0])
    return shares * brentq(lambda k: stats.betabinom.var(n, *(k * shares)) - variance, 0.1, 1e4)


def shrunken(percent, strength, good, bad):
    alpha = strength * percent / 100
    return stats.beta.mean(alpha + good, strength - alpha + bad)


HITS, LATER = array_named("batter_hits"), array_named("later_hits_per_1000") / 1000
EARLY = HITS / 45
TOP_SIX = np.argsort(-HITS)[:6]
BEST_BY_LUCK = (1 - stats.binom.cdf(range(45), 45, 0.265) ** 18).sum() / 45

ANSWERS = {
    "8.1": shrunken(70, 20, 4, 0),
    "8.2": by_moments(50, 60, 3),
    "8.3": lambda prior, s, n: stats.beta.isf(0.95, prior.alpha + s, prior.beta + n - s),
}
METHODS = {
    "8.1": [
        lambda: (20 * 0.7 + 4) / (20 + 4),
        lambda: Beta.from_mean_strength(0.7, 20).update(4, 0).mean,
    ],
    "8.2": [
        lambda: Beta.from_mean_strength(0.6, (50 - 3) / (3 - 1)),
        lambda: Beta(14.1, 9.4),
    ],
    "8.3": [
        lambda: lambda prior, s, n: prior.update(s, n - s).quantile(0.05),
        lambda: lambda prior, s, n: prior.update(s, n - s).interval(0.9)[0],
    ],
}
TRUTHS = {"8a": LATER[TOP_SIX].mean(), "8b": BEST_BY_LUCK}
DRILLS = {"8-shrink": shrunken, "8-moments": by_moments}
WRONG = [("8.1", 18 / 20, "the total"), ("8.2", Beta(0.6, 23.5), "into α and β")]
# The predictions hold only summaries of the data, and these tie them to the lesson's own.
REPLIES = [
    ("8a", EARLY[TOP_SIX].mean() + 0.011, "luckiest players"),
    ("8a", EARLY[TOP_SIX].mean() - 0.011, "luckiest players"),
    ("8a", EARLY.mean() - 0.011, "whole lead"),
    ("8a", 0.42, "worse than that"),
    ("8b", 0.33, f"leader's {EARLY.max():.3f}"),
]

GIVEN = "100 0.7*2 1970 1975 0.8 0.6 95%*5 0.07"
COMPUTED = {
    "0.388": BEST_BY_LUCK,
    "0.265*2": EARLY.mean(),
    "0.348": EARLY[TOP_SIX].mean(),
    "0.281": LATER[TOP_SIX].mean(),
    "200": min(
        range(50, 1000, 50),
        key=lambda k: np.linalg.norm((k * EARLY.mean() + HITS) / (k + 45) - LATER),
    ),
    "0.78": stats.beta.ppf(0.975, 71, 31),
    "0.49": stats.beta.ppf(0.025, 14, 6),
    "0.87": stats.beta.ppf(0.975, 14, 6),
    "1.12": HITS.var(ddof=1) / stats.binom.var(45, EARLY.mean()),
}
