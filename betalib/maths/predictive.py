"""The beta-binomial: how many successes to expect in the next n trials."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessonkit import validation
from lessonkit.errors import NoAnswer
from lessonkit.validation import Array

from .sampling import Seed, sample_size, source

MAX_TRIALS = 1_000_000


class Predictive:
    """The number of successes in n trials, when their chance has a Beta distribution.

    Made by `Beta.predictive(n)`, which gives its shapes, and its printed form as `belief`. Each
    method of k takes a number or an array.
    """

    def __init__(self, alpha: float, beta: float, n: int, belief: str) -> None:
        self.n = n = validation.count("The number of trials", n)
        if n > MAX_TRIALS:
            raise NoAnswer(f"betalib predicts at most {MAX_TRIALS:,} trials, not {n:,}.")
        self._alpha, self._beta, self._belief = alpha, beta, belief
        strength = alpha + beta
        self.mean = n * alpha / strength
        self.variance = self.mean * beta / strength * (strength + n) / (strength + 1)
        self.sd = math.sqrt(self.variance)

    def __repr__(self) -> str:
        return f"{self._belief}.predictive({self.n})"

    def pmf(self, k: ArrayLike) -> Any:
        """The probability of exactly k successes."""
        return self._exactly(self._pmf, k, otherwise=0.0)

    def logpmf(self, k: ArrayLike) -> Any:
        """The log of `pmf`, which stays accurate where `pmf` is too small for a float."""
        return self._exactly(self._logpmf, k, otherwise=-math.inf)

    def cdf(self, k: ArrayLike) -> Any:
        """The probability of k successes or fewer."""
        return self._split(self._below, k)

    def sf(self, k: ArrayLike) -> Any:
        """The probability of more than k successes."""
        return self._split(self._above, k)

    def interval(self, mass: float = 0.95) -> tuple[int, int]:
        """The counts (low, high), ends included, that leave at most (1 − mass)/2 on each side."""
        tail = (1 - validation.inner_probability("mass", mass)) / 2
        tail *= 1 + 1e-12  # so that rounding cannot decide a tie
        low = int(np.count_nonzero(self._below[1:] <= tail))
        high = int(np.count_nonzero(self._above[1:] > tail))
        return min(low, high), high

    def sample(self, size: int, seed: Seed = None) -> NDArray[np.int64]:
        """An array of random counts, each from a θ of its own. Seeds work as in `Beta.sample`."""
        rng = source(seed, self)
        thetas = rng.beta(self._alpha, self._beta, sample_size(size))
        return np.asarray(rng.binomial(self.n, thetas), dtype=np.int64)

    @cached_property
    def _logpmf(self) -> Array:
        # Each probability is a simple multiple of the one before. Stepping outwards from the
        # mean keeps the running sums, and so their rounding errors, small where it matters.
        a, b, n, middle = self._alpha, self._beta, self.n, round(self.mean)
        k = np.arange(n, dtype=float)
        steps = np.log((n - k) * (k + a) / ((k + 1) * (n - k - 1 + b)))
        left, right = -np.cumsum(steps[:middle][::-1])[::-1], np.cumsum(steps[middle:])
        with np.errstate(under="ignore"):
            log_total = math.log1p(np.exp(left).sum() + np.exp(right).sum())
        return np.concatenate([left, [0.0], right]) - log_total

    @cached_property
    def _pmf(self) -> Array:
        with np.errstate(under="ignore"):
            return np.exp(self._logpmf)

    # Each tail is summed from its own end: 1 − cdf would lose the small ones.
    @cached_property
    def _below(self) -> Array:
        return running_total(self._pmf)

    @cached_property
    def _above(self) -> Array:
        return running_total(self._pmf[::-1])[::-1]

    def _counts(self, k: ArrayLike) -> Array:
        return validation.undusted(validation.numbers("k", k).clip(-1, self.n + 1))

    def _exactly(self, table: Array, k: ArrayLike, otherwise: float) -> Any:
        k = self._counts(k)
        index = np.clip(k, 0, self.n).astype(int)
        return validation.plain(np.where(index == k, table[index], otherwise))

    def _split(self, table: Array, k: ArrayLike) -> Any:
        k = np.minimum(np.floor(self._counts(k)), self.n)
        return validation.plain(table[k.astype(int) + 1])


def running_total(pmf: Array) -> Array:
    """The sums of the first 0, 1, 2, … probabilities, ending on exactly 1."""
    totals = np.concatenate([[0.0], np.cumsum(pmf)])
    with np.errstate(under="ignore"):
        return totals / totals[-1]
