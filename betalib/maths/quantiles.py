"""Quantiles: scipy's, each checked against the cdf and replaced if it is wrong.

The check is needed. scipy puts the 2.5% point of Beta(1000, 1e9) above its 97.5% point, and gives
NaN in some far tails.
"""

from typing import Any

import numpy as np
from scipy import special

from lessonkit.validation import Array

from .tails import FAR, TINY, log_tail, scipy_tail


def quantile(a: float, b: float, p: Any, upper: bool = False) -> Any:
    """The x with probability p below it, or above it if `upper`, for a number or an array."""
    x = special.betainccinv(a, b, p) if upper else special.betaincinv(a, b, p)
    miss = abs(scipy_tail(a, b, x, upper) - p) * 1e11
    sound = (miss < p) & (miss + 2e-6 < 1 - p) & (p > FAR) & (x > TINY)  # 2e-6: p's own rounding
    if isinstance(p, float) and sound:
        return x
    x, p, doubtful = np.array(x), np.asarray(p), ~sound
    for flip in False, True:  # a second look works in the smaller tail, which has more digits
        chosen = doubtful & ((p > 0.5) == flip)
        if chosen.any():
            x[chosen] = mend(a, b, 1 - p[chosen] if flip else p[chosen], x[chosen], upper != flip)
    return x


def mend(a: float, b: float, p: Array, x: Array, upper: bool) -> Array:
    """Keep each x that is within a hair of its quantile, and search afresh for the others."""
    with np.errstate(all="ignore"):
        x, log_p = np.where(x > TINY, x, 0.0), np.log(p)
        low, high = x * (1 - 1e-13), np.minimum(x * (1 + 1e-13) + 5e-324, 1)
    wrong = (p > 0) & (past(a, b, low, log_p, upper) | ~past(a, b, high, log_p, upper))
    if wrong.any():
        x[wrong] = bisect(a, b, log_p[wrong], upper)
    return np.where(p > 0, x, float(upper))


def past(a: float, b: float, x: Array, log_p: Array, upper: bool) -> Any:
    """Whether each x has reached its quantile."""
    logs = log_tail(a, b, x, upper)
    return logs <= log_p if upper else logs >= log_p


def bisect(a: float, b: float, log_p: Array, upper: bool) -> Array:
    """The first float to reach each quantile, built up one binary digit at a time.

    Read as integers, the floats from 0 to 1 keep their order and fit in 62 bits.
    """
    short = np.zeros(log_p.shape, dtype=np.int64)
    for bit in range(61, -1, -1):
        trial = short + (1 << bit)
        short = np.where(past(a, b, np.minimum(trial.view(float), 1), log_p, upper), short, trial)
    return np.where(short > 0, (short + 1).view(float), 0.0)
