"""By how much is one rate above another? The difference and the ratio of two independent Betas.

Inside this module a value x is stretched to v, which runs from −∞ to ∞ and is 0 at a tie. Swapping
the two Betas then only changes the sign of v.
"""

import math
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, log_expit, ndtr, ndtri

from lessonkit import validation
from lessonkit.validation import Array, numbers, plain

from .distribution import Beta
from .lines import Span, along, along_diagonal, beyond
from .root_search import roots

BATCH = 250  # values worked out at once: more would only take more memory
FARTHEST = 750.0  # past this v, a float cannot tell x from the end of its range


def difference(first: Beta, second: Beta) -> "Difference":
    """The distribution of first's θ − second's θ, for independent Betas."""
    return Difference(first, second)


def ratio(first: Beta, second: Beta) -> "Ratio":
    """The distribution of first's θ / second's θ, for independent Betas."""
    return Ratio(first, second)


@dataclass(frozen=True, repr=False)
class Gap(ABC):
    """What a difference and a ratio share.

    `pdf`, `cdf`, `sf` and `quantile` give a float for a number, and an array for an array.
    """

    first: Beta
    second: Beta

    _compare: ClassVar[np.ufunc]  # from the two θs to x
    _stretch: ClassVar[np.ufunc]  # from x to v, which is NaN for an impossible x
    _unstretch: ClassVar[np.ufunc]
    _power: ClassVar[int]  # raising x by 1 raises the first θ by the second θ to this power

    def __post_init__(self) -> None:
        for belief in self.first, self.second:
            if not isinstance(belief, Beta):
                usage = f"{type(self).__name__.lower()} takes two Betas, such as Beta(8, 4)"
                raise TypeError(f"{usage}, not {reprlib.repr(belief)}.")

    def __repr__(self) -> str:
        return f"{type(self).__name__.lower()}({self.first}, {self.second})"

    @property
    def median(self) -> float:
        """The value with half of the probability on each side."""
        return self.quantile(0.5)

    @np.errstate(all="ignore")  # here and below: the log of 0 is −inf, as it should be
    def pdf(self, x: ArrayLike) -> Any:
        """The density at x: 0 outside the possible values, and infinite at a pole."""
        v = self._stretch(numbers("x", x))
        heights = np.zeros(v.shape)
        fill(heights, np.isfinite(v) & (v != 0), self._density, v)
        fill(heights, v == 0, lambda _: along_diagonal(self.first, self.second, self._power), v)
        fill(heights, np.isinf(v), self._density_at_ends, v)
        return plain(heights)

    def cdf(self, x: ArrayLike) -> Any:
        """The probability of a value of at most x."""
        return self._tail(numbers("x", x), upper=False)

    def sf(self, x: ArrayLike) -> Any:
        """The probability of a value above x. Unlike 1 − cdf(x), it is right when tiny."""
        return self._tail(numbers("x", x), upper=True)

    @np.errstate(all="ignore")
    def quantile(self, p: ArrayLike) -> Any:
        """The value that has probability p below it."""
        p = np.asarray(validation.probabilities("p", p))
        v = np.where(p == 0, -np.inf, np.inf)
        fill(v, (p > 0) & (p <= 0.5), lambda p: -self._swapped._cut_above(p), p)
        fill(v, (p > 0.5) & (p < 1), self._cut_above, 1 - p)
        return plain(self._unstretch(v) + 0.0)  # adding 0.0 turns −0.0 into 0.0

    @np.errstate(all="ignore")
    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The credible interval (low, high) that holds `mass` and leaves two equal tails."""
        p = np.array([(1 - validation.inner_probability("mass", mass)) / 2])
        v = np.concatenate([-self._swapped._cut_above(p), self._cut_above(p)])
        low, high = (self._unstretch(v) + 0.0).tolist()
        return min(low, high), high  # with almost no mass, rounding could swap them

    @property
    def _swapped(self) -> "Gap":
        return type(self)(self.second, self.first)

    @np.errstate(all="ignore")
    def _tail(self, x: Array, upper: bool) -> Any:
        lowest, highest = self._unstretch(np.array([-np.inf, np.inf]))
        v = self._stretch(x.clip(lowest, highest))
        gap, v = (self, v) if upper else (self._swapped, -v)
        p = np.where(v > 0, 0.0, 1.0)
        fill(p, np.isfinite(v), gap._above, v)
        return plain(p)

    def _above(self, v: Array) -> Array:
        """The probability above each v."""
        p = beyond(self.first, self._span(v), self.second, self._span(-v))
        return np.where((v == 0) & (self.first == self.second), 0.5, p)

    def _cut_above(self, p: Array) -> Array:
        """The v with probability p above it. Read as a normal score, a tail is nearly straight."""
        score = -ndtri(p)
        start, nearby = self._guess(np.array([score, score + 0.01]))
        slope = 0.01 / (nearby - start)
        return roots(lambda v: -ndtri(self._above(v)), score, start, slope, FARTHEST)

    def _guess(self, score: Array) -> Array:
        """Roughly the v with this normal score: the two margins of error add as squares."""
        first, second = self.first, self.second
        x, high_x = (betaincinv(first.alpha, first.beta, ndtr(z)) for z in (0, score))
        y, low_y = (betaincinv(second.alpha, second.beta, ndtr(z)) for z in (0, -score))
        middle = self._stretch(self._compare(x, y))
        by_x, by_y = self._stretch([self._compare(high_x, y), self._compare(x, low_y)]) - middle
        return middle + np.hypot(by_x, by_y)

    def _density(self, v: Array) -> Array:
        return along(self.first, self._span(v), self.second, self._span(-v), self._power)

    def _density_at_ends(self, v: Array) -> Array:
        """Towards an end, the density goes as a power of the distance that is left."""
        power = np.where(v < 0, *self._end_powers())
        return np.select([power < 0, power == 0], [np.inf, self._density(100 * np.sign(v))])

    @abstractmethod
    def _span(self, v: Array) -> Span:
        """The values of the first θ with which each v is possible."""

    @abstractmethod
    def _end_powers(self) -> tuple[float, float]:
        """The powers for the lowest end and for the highest."""


class Difference(Gap):
    """first's θ − second's θ, from −1 to 1. Made by `difference(first, second)`."""

    _compare, _stretch, _unstretch = np.subtract, np.arctanh, np.tanh
    _power = 0

    def _span(self, v: Array) -> Span:  # from x to 1 if x is positive, or from 0 to 1 + x
        below, above = (np.log(np.tanh(np.maximum(side, 0))) for side in (v, -v))
        return Span(below, math.log(2) + log_expit(-2 * abs(v)), above)

    def _end_powers(self) -> tuple[float, float]:
        first, second = self.first, self.second
        return math.fsum([first.alpha, second.beta, -1]), math.fsum([first.beta, second.alpha, -1])


class Ratio(Gap):
    """first's θ / second's θ, from 0 up. Made by `ratio(first, second)`."""

    _compare, _stretch, _unstretch = np.divide, np.log, np.exp
    _power = 1

    def _span(self, v: Array) -> Span:  # from 0 to the smaller of x and 1
        length = np.minimum(v, 0)
        return Span(np.full(v.shape, -np.inf), length, np.log(-np.expm1(length)))

    def _end_powers(self) -> tuple[float, float]:
        return self.first.alpha - 1, self.second.alpha + 1


def fill(result: Array, chosen: Any, function: Callable[[Array], Any], values: Array) -> None:
    """Set the chosen entries of `result` to `function` of the same entries of `values`."""
    places = np.flatnonzero(chosen)
    for start in range(0, len(places), BATCH):
        batch = places[start : start + BATCH]
        result.flat[batch] = function(values.flat[batch])
