"""Tail probabilities: scipy's, mended in the few places where they lose digits."""

import math
import sys
from typing import Any

import numpy as np
from scipy import special

from lessonkit.validation import Array

from .density import log_kernel

FAR = 1e-200  # scipy's tails can be wrong, or 0, from about 1e-250 down
TINY = sys.float_info.min  # smaller floats have fewer digits


def tail(a: float, b: float, x: Any, upper: bool = False) -> Any:
    """P(θ ≤ x), or P(θ > x) if `upper`, for a number or an array in [0, 1]."""
    p = scipy_tail(a, b, x, upper)
    doubtful = x < TINY
    if (a if upper else b) < 50:  # with a larger shape, scipy's far tails are sound
        doubtful = doubtful | (p < FAR)
    if np.count_nonzero(doubtful):
        p = np.array(p)
        with np.errstate(under="ignore"):
            p[doubtful] = np.exp(mended_log(p[doubtful], a, b, np.asarray(x)[doubtful], upper))
    return p


def scipy_tail(a: float, b: float, x: Any, upper: bool) -> Any:
    """scipy's tail, with b moved by its last digit to steer scipy off two inexact short cuts."""
    if a + b > 1e5:  # whole numbers: a binomial sum, whose error grows with the shapes
        b = math.nextafter(b, math.inf)
    elif a == b == 0.5:  # arcsin(√x), which loses half of its digits at the ends
        b = b + 1e-16 * (abs(x - 0.5) > 0.4999)
    return special.betaincc(a, b, x) if upper else special.betainc(a, b, x)


def log_tail(a: float, b: float, x: Array, upper: bool = False) -> Array:
    """The log of `tail`, for an array. It stays accurate where the tail is too small to hold."""
    return mended_log(scipy_tail(a, b, x, upper), a, b, x, upper)


def mended_log(p: Array, a: float, b: float, x: Array, upper: bool) -> Array:
    """The log of scipy's tails `p`, with those that it cannot be trusted on worked out afresh."""
    with np.errstate(all="ignore"):  # the log of 0 is −inf, as it should be
        logs = np.log(p)
        far, tiny = p < FAR, (x < TINY) & (p >= FAR)
        if far.any():
            logs[far] = log_far_tail(a, b, x[far], upper)
        if tiny.any():
            below = log_far_tail(a, b, x[tiny], upper=False)
            logs[tiny] = np.log1p(-np.exp(below)) if upper else below
    return logs


def log_far_tail(a: float, b: float, x: Array, upper: bool) -> Array:
    """The continued fraction DLMF 8.17.22, of which a far tail needs only the first terms."""
    kernel = log_kernel(a, b, x, 1 - x, np.log(x), np.log1p(-x))
    if upper:
        a, b, x = b, a, 1 - x
    fraction = np.ones_like(x)
    for m in range(6, -1, -1):
        even = (m + 1) * (b - m - 1) / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) / ((a + 2 * m) * (a + 2 * m + 1))
        fraction = 1 + odd * x / (1 + even * x / fraction)
    return kernel - np.log(a * fraction)


def below_log_odds(a: float, b: float, z: Any) -> Any:
    """P(log(θ / (1 − θ)) ≤ z), for a number or an array.

    Half of Beta(0.001, 0.001) lies within 1e-300 of 0 or 1. Floats cannot tell those values of θ
    apart, but they can tell their log odds apart.
    """
    if isinstance(z, float) and abs(z) < 700:
        return tail(a, b, special.expit(z)) if z < 3 else tail(b, a, special.expit(-z), True)
    z = np.asarray(z)
    p, near = np.empty(z.shape), np.clip(z, -700, 700)
    # scipy's upper tail is 20 times slower, so keep it for where θ has too few digits.
    right = z > max(3, math.log(a / b))
    left = ~right if a < 1e5 * min(b, 1) else z < 3
    between = ~(left | right)
    p[left] = tail(a, b, special.expit(near[left]))
    p[between] = tail(b, a, special.expit(-near[between]), upper=True)
    p[right] = 1 - tail(b, a, special.expit(-near[right]))
    with np.errstate(under="ignore"):  # past ±700, each tail is a plain exponential
        p *= np.exp(a * np.minimum(z + 700, 0))
        return p - (1 - p) * np.expm1(b * np.minimum(700 - z, 0))
