"""Which of several uncertain rates is the highest, and what would choosing another cost?

Each answer is an area, taken over z, the log odds of θ.
"""

import math
import reprlib
from collections.abc import Callable, Iterable

import numpy as np
from scipy.special import expit, log_expit

from lessonkit.errors import NoAnswer
from lessonkit.validation import Array

from .areas import areas, landmarks
from .density import log_kernel
from .distribution import Beta
from .gaps import difference
from .tails import below_log_odds

MAX_RIVALS = 1000


def prob_greater(first: Beta, second: Beta) -> float:
    """The probability that a draw from `first` is above an independent draw from `second`."""
    checked([first, second], "prob_greater compares two Betas, such as Beta(8, 4)")
    return difference(first, second).sf(0)


def prob_best(betas: Iterable[Beta]) -> Array:
    """For each of some independent Betas, the probability that its θ is the highest."""
    rivals = checked(betas, "prob_best takes a list of Betas, such as [Beta(8, 4), Beta(3, 9)]")

    def heights(z: Array) -> Array:  # this θ is at z, and all the others are below
        return np.exp(log_densities(rivals, z) + sum_of_others(log_cdfs(rivals, z)))

    return integrals(heights, rivals)


def expected_loss(betas: Iterable[Beta]) -> Array:
    """For each of some independent Betas, the mean of (the highest θ − its θ)."""
    rivals = checked(betas, "expected_loss takes a list of Betas, such as [Beta(8, 4), Beta(3, 9)]")

    def heights(z: Array) -> Array:  # this θ is below z, and some other is above
        below = log_cdfs(rivals, z)
        return np.exp(below) * -np.expm1(sum_of_others(below)) * expit(z) * expit(-z)

    return integrals(heights, rivals)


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


def integrals(heights: Callable[[Array], Array], rivals: list[Beta]) -> Array:
    """The area under each row of `heights`."""
    edges = np.unique(np.concatenate([landmarks(rival) for rival in rivals]))
    strips = edges[:-1], np.diff(edges), np.zeros(len(edges) - 1, dtype=np.intp)
    with np.errstate(under="ignore", divide="ignore"):  # a far tail is 0, and its log is −inf
        return np.minimum(areas(lambda z, _: heights(z), *strips, len(rivals))[0], 1.0)
