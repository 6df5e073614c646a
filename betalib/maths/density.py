"""The density, without the rounding error that large shapes bring to the textbook formula.

With shapes near 1e7, log B(a, b) and a·log(x) are each in the millions and all but cancel.
Measuring from the mean keeps every term small.
"""

import math

import numpy as np

from lessonkit.validation import Array


def density(a: float, b: float, x: Array) -> Array:
    """The density of Beta(a, b) at x: 0 outside [0, 1], and infinite at a pole."""
    with np.errstate(all="ignore"):  # the ends and beyond are filled in below
        log_x, log_y = np.log(x), np.log1p(-x)
        height = np.exp(log_kernel(a, b, x, 1 - x, log_x, log_y) - log_x - log_y)
    height = np.where((x > 0) & (x < 1), height, 0.0)
    for end, near, far in (0, a, b), (1, b, a):
        if near <= 1:
            height[x == end] = far if near == 1 else math.inf
    return height


def log_kernel(a: float, b: float, x: Array, y: Array, log_x: Array, log_y: Array) -> Array:
    """The log of x^a · y^b / B(a, b), where y is 1 − x."""
    p, q = a / (a + b), b / (a + b)
    step = x - p if p <= q else q - y  # from the mean, in whichever has more digits
    with np.errstate(all="ignore"):  # np.where also works out the branch that it discards
        left = np.where(x > p / 2, np.log1p(step / p), log_x - math.log(p))
        right = np.where(y > q / 2, np.log1p(-step / q), log_y - math.log(q))
    at_mean = math.log(a * q / math.tau) / 2 + stirling(a + b) - stirling(a) - stirling(b)
    return at_mean + a * left + b * right


def stirling(z: float) -> float:
    """What Stirling's formula leaves out of log Γ(z)."""
    if z < 30:
        return math.lgamma(z) - ((z - 0.5) * math.log(z) - z + math.log(math.tau) / 2)
    return 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5) - 1 / (1680 * z**7)
