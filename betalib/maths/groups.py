"""The Beta from which the rates of many groups were most likely drawn: empirical Bayes."""

import math

import numpy as np
import scipy  # scipy.optimize loads on first use
from numpy.typing import ArrayLike
from scipy.special import betaln, digamma, expit

from lessonkit import validation
from lessonkit.errors import NoAnswer
from lessonkit.validation import Array

from . import limits
from .distribution import Beta
from .limits import MAX_SHAPE, MIN_SHAPE

Tally = tuple[Array, Array]  # each distinct count, and the number of groups that have it

POOL = (
    "These groups differ no more than chance would make them, so no Beta fits best: a narrower one "
    "always does as well. Pool them: add up their counts, and treat them as one group. "
    "Pooling understates the doubt about a new group, because the groups may still differ by an "
    "amount that these counts are too few to show."
)


def fit_groups(successes: ArrayLike, trials: ArrayLike) -> Beta:
    """The Beta of greatest beta-binomial likelihood, given each group's successes and trials."""
    s, n = checked(successes, trials)
    f = n - s
    if not s.any() or not f.any() or n.max() == 1:
        raise NoAnswer(POOL)
    s_tally, f_tally, n_tally = (tally(counts) for counts in (s, f, n))
    pooled_log_odds = math.log(s.sum() / f.sum())

    def best_shapes(log_strength: float) -> tuple[float, float]:
        """The likeliest shapes of this strength: those at which α and β pull equally."""

        def shapes(log_odds: float) -> tuple[float, float]:
            strength = math.exp(log_strength)
            return strength * expit(log_odds), strength * expit(-log_odds)

        def imbalance(log_odds: float) -> float:
            a, b = shapes(log_odds)
            return math.log(pull(a, s_tally) / pull(b, f_tally))

        # The imbalance falls at a slope of 1 / log(trials) or more, so its root is within reach.
        reach = min(25 * abs(imbalance(pooled_log_odds)) + 1e-6, 60)
        ends = pooled_log_odds - reach, pooled_log_odds + reach
        return shapes(scipy.optimize.brentq(imbalance, *ends, xtol=1e-9))

    def slope(log_strength: float) -> float:
        """Of the log likelihood, at the best shapes."""
        a, b = best_shapes(log_strength)
        return a * pull(a, s_tally) + b * pull(b, f_tally) - (a + b) * pull(a + b, n_tally)

    def log_likelihood(shapes: tuple[float, float]) -> float:
        return np.sum(betaln(shapes[0] + s, shapes[1] + f) - betaln(*shapes))

    # Groups of very different sizes can make several peaks, so look at every strength, up to one
    # that swamps the largest group.
    grid = np.arange(math.log(MIN_SHAPE), math.log(1e6 * n.max()))
    slopes = np.array([slope(log_strength) for log_strength in grid])
    clear = abs(slopes) > 1e-14 * n.sum()  # a smaller slope may be only rounding
    grid, rising = grid[clear], slopes[clear] > 0
    if not rising[0]:
        raise NoAnswer("No Beta fits: nearly every group has only successes, or only failures.")
    turns = np.flatnonzero(rising[:-1] & ~rising[1:])
    peaks = [best_shapes(scipy.optimize.brentq(slope, *grid[i : i + 2], xtol=1e-9)) for i in turns]
    best = max(peaks, key=log_likelihood, default=None)
    pooled = sum(total * math.log(total / n.sum()) for total in (s.sum(), f.sum()))
    if best is None or (rising[-1] and log_likelihood(best) <= pooled):
        raise NoAnswer(POOL)
    return Beta(*limits.shapes("The Beta that fits these groups", *best))


def checked(successes: ArrayLike, trials: ArrayLike) -> tuple[Array, Array]:
    """The counts of the groups that have any trials, if they make sense together."""
    s, n = validation.counts("successes", successes), validation.counts("trials", trials)
    if len(s) != len(n):
        raise NoAnswer(f"There are successes for {len(s):,} groups, but trials for {len(n):,}.")
    if (s > n).any():
        i = np.argmax(s > n)
        raise NoAnswer(f"Group {i + 1} has more successes ({s[i]:,.0f}) than trials ({n[i]:,.0f}).")
    if np.count_nonzero(n) < 2:
        raise NoAnswer("It takes at least two groups with trials to see how much groups differ.")
    if n.max() > MAX_SHAPE:
        raise NoAnswer(f"A group may have at most {MAX_SHAPE:,.0f} trials, not {n.max():,.0f}.")
    return s[n > 0], n[n > 0]


def tally(counts: Array) -> Tally:
    """Groups with the same count need working out only once."""
    distinct, groups = np.unique(counts, return_counts=True)
    return distinct, groups.astype(float)


def pull(shape: float, counts: Tally) -> float:
    """The slope of log Γ(shape + count) − log Γ(shape), summed over the groups."""
    k, groups = counts
    if shape < 300:
        return float(np.sum(groups * (digamma(shape + k) - digamma(shape))))
    # Here the digammas all but cancel, so subtract their series (DLMF 5.11.2) term by term.
    gap = k / (shape + k) / shape  # 1/shape − 1/(shape + k)
    return float(np.sum(groups * (np.log1p(k / shape) + gap * (1 / 2 + 1 / 6 / shape - gap / 12))))
