"""Which of several uncertain rates is the highest, and what would choosing another cost?

Each answer is an area. It is taken over z, the log odds of θ, where every Beta, even a U shape, is
one smooth hump.
"""

import math
import reprlib
from collections.abc import Callable, Iterable

import numpy as np
from scipy.special import expit, log_expit

from ..errors import NoAnswer
from .density import log_kernel
from .distribution import Beta
from .tails import below_log_odds
from .validation import Array

MAX_RIVALS = 1000
NODES, WEIGHTS = np.polynomial.legendre.leggauss(10)


def prob_greater(first: Beta, second: Beta) -> float:
    """The probability that a draw from `first` is above an independent draw from `second`."""
    rivals = checked([first, second], "prob_greater compares two Betas, such as Beta(8, 4)")
    if first == second:
        return 0.5

    def height(z: Array) -> Array:
        return np.exp(log_densities([first], z)) * below_log_odds(second.alpha, second.beta, z)

    return float(areas(height, rivals)[0])


def prob_best(betas: Iterable[Beta]) -> Array:
    """For each of some independent Betas, the probability that its θ is the highest."""
    rivals = checked(betas, "prob_best takes a list of Betas, such as [Beta(8, 4), Beta(3, 9)]")

    def heights(z: Array) -> Array:  # this θ is at z, and all the others are below
        return np.exp(log_densities(rivals, z) + sum_of_others(log_cdfs(rivals, z)))

    return areas(heights, rivals)


def expected_loss(betas: Iterable[Beta]) -> Array:
    """For each of some independent Betas, the mean of (the highest θ − its θ)."""
    rivals = checked(betas, "expected_loss takes a list of Betas, such as [Beta(8, 4), Beta(3, 9)]")

    def heights(z: Array) -> Array:  # this θ is below z, and some other is above
        below = log_cdfs(rivals, z)
        return np.exp(below) * -np.expm1(sum_of_others(below)) * expit(z) * expit(-z)

    return areas(heights, rivals)


def checked(betas: Iterable[Beta], usage: str) -> list[Beta]:
    """The Betas as a list. `usage` starts the message for anything else."""
    rivals = list(betas) if isinstance(betas, Iterable) else [None]
    if not all(isinstance(rival, Beta) for rival in rivals):
        raise TypeError(f"{usage}, not {reprlib.repr(betas)}.")
    if not 1 <= len(rivals) <= MAX_RIVALS:
        raise NoAnswer(f"betalib compares from 1 to {MAX_RIVALS:,} Betas, not {len(rivals):,}.")
    return rivals


def log_densities(rivals: list[Beta], z: Array) -> Array:
    """The log of the density of the log odds: one row a Beta."""
    place = expit(z), expit(-z), log_expit(z), log_expit(-z)
    return np.array([log_kernel(rival.alpha, rival.beta, *place) for rival in rivals])


def log_cdfs(rivals: list[Beta], z: Array) -> Array:
    """The log of the probability below z, taken from the nearer tail: one row a Beta."""
    logs = np.empty((len(rivals), *z.shape))
    for row, rival in zip(logs, rivals, strict=True):
        a, b = rival.alpha, rival.beta
        left = z < math.log(a / b)
        row[left] = np.log(below_log_odds(a, b, z[left]))
        row[~left] = np.log1p(-below_log_odds(b, a, -z[~left]))
    return logs


def sum_of_others(rows: Array) -> Array:
    """For each row, the sum of the rest. Taking it from the total would lose a small sum."""
    others = np.zeros_like(rows)
    others[1:] += np.cumsum(rows[:-1], axis=0)
    others[:-1] += np.cumsum(rows[:0:-1], axis=0)[::-1]
    return others


def landmarks(belief: Beta) -> Array:
    """Log odds that crowd round the hump, so that it cannot be missed, and span both tails."""
    a, b = belief.alpha, belief.beta
    width = min(math.sqrt(1 / a + 1 / b), 1)
    left, right = (
        width * 3.0 ** np.arange(1, math.log(max(40, 800 / shape) / width, 3) + 1)
        for shape in (a, b)
    )
    offsets = np.concatenate([-left, [0.0], right])
    step = 2 ** np.floor(np.log2(abs(offsets) + width))  # rounded, so that like Betas share them
    return np.rint((math.log(a / b) + offsets) / step) * step


def areas(heights: Callable[[Array], Array], rivals: list[Beta]) -> Array:
    """Integrate each row of `heights`, halving each strip until that changes none of its areas."""

    def strips(start: Array, width: Array) -> Array:
        return heights(start[..., None] + width[:, None] * (NODES + 1) / 2) @ WEIGHTS * width / 2

    with np.errstate(under="ignore", divide="ignore"):  # a far tail is 0, and its log is −inf
        edges = np.unique(np.concatenate([landmarks(rival) for rival in rivals]))
        start, width = edges[:-1], np.diff(edges)
        whole = strips(start, width)
        totals = np.zeros(len(whole))
        while start.size:
            width = width / 2
            starts = np.stack([start, start + width])
            halves = strips(starts, width)
            finer = halves.sum(axis=1)
            allowed = 1e-10 * (totals + finer.sum(axis=1)) + 1e-320
            rough = (abs(finer - whole) > allowed[:, None]).any(axis=0)
            totals += finer[:, ~rough].sum(axis=1)
            start, whole = starts[:, rough].ravel(), halves[..., rough].reshape(len(totals), -1)
            width = np.tile(width[rough], 2)
    return np.minimum(totals, 1.0)
