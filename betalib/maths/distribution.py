"""The Beta distribution: a belief about θ, the chance of success."""

import math
from dataclasses import dataclass
from typing import Any, Self

from numpy.typing import ArrayLike

from lessonkit import validation
from lessonkit.errors import NoAnswer
from lessonkit.validation import Array, numbers, plain

from . import limits
from .density import density
from .hdi import highest_density
from .limits import MAX_SHAPE
from .mode_search import peaked_shapes
from .predictive import Predictive
from .quantiles import quantile
from .sampling import Seed, sample_size, source
from .tails import tail


@dataclass(frozen=True)
class Beta:
    """The distribution on [0, 1] with density proportional to θ^(alpha − 1) · (1 − θ)^(beta − 1).

    Each shape lies between 0.001 and 1e9. `pdf`, `cdf`, `sf` and `quantile` give a float for a
    number, and an array for an array.
    """

    alpha: float
    beta: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "alpha", limits.shape("alpha", self.alpha))
        object.__setattr__(self, "beta", limits.shape("beta", self.beta))

    def named_numbers(self) -> dict[str, float]:
        """What `check` marks, when a Beta is the answer."""
        return {"α": self.alpha, "β": self.beta}

    @classmethod
    def from_mean_strength(cls, mean: float, strength: float) -> Self:
        """The Beta with this mean, whose shapes add up to `strength`."""
        mean = validation.inner_probability("mean", mean)
        strength = validation.positive("strength", strength)
        subject = f"A Beta with mean {mean:.12g} and strength {strength:,.12g}"
        return cls(*limits.shapes(subject, mean * strength, (1 - mean) * strength))

    @classmethod
    def from_mean_sd(cls, mean: float, sd: float) -> Self:
        """The Beta with this mean and standard deviation."""
        mean = validation.inner_probability("mean", mean)
        sd = validation.positive("sd", sd)
        limit = math.sqrt(mean * (1 - mean))
        if sd >= limit * (1 - 1e-12):  # rounding puts the limit for 0.1 a hair above 0.3
            raise NoAnswer(
                f"No Beta has mean {mean:g} and sd {sd:g}: "
                f"with that mean, the sd must be below {limit:.4g}."
            )
        strength = mean * (1 - mean) / sd / sd - 1
        subject = f"A Beta with mean {mean:.12g} and sd {sd:.12g}"
        return cls(*limits.shapes(subject, mean * strength, (1 - mean) * strength))

    @classmethod
    def from_mode_strength(cls, mode: float, strength: float) -> Self:
        """The Beta that peaks at `mode`, whose shapes add up to `strength`."""
        mode = validation.probability("mode", mode)
        strength = validation.number("strength", strength)
        if strength <= 2:
            raise NoAnswer(f"To place a peak, strength must be above 2, not {strength:g}.")
        alpha, beta = 1 + mode * (strength - 2), 1 + (1 - mode) * (strength - 2)
        return cls(*limits.shapes(f"A Beta with strength {strength:,.12g}", alpha, beta))

    @classmethod
    def from_mode_quantile(cls, mode: float, probability: float, value: float) -> Self:
        """The Beta that peaks at `mode` and has `probability` below `value`.

        Where two Betas do so, this is the narrower.
        """
        mode = validation.probability("The most likely value", mode)
        probability = validation.inner_probability("The probability", probability)
        value = validation.inner_probability("The value", value)
        return cls(*peaked_shapes(mode, probability, value))

    def __repr__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        """`f"{prior:.2f}"` formats both shapes. By default they have six significant figures."""

        def written(shape: float) -> str:
            text = format(shape, spec or ".6g")
            return f"{shape:.0f}" if "e+" in text and "e" not in spec else text  # not 3.38e+03

        return f"Beta({written(self.alpha)}, {written(self.beta)})"

    @property
    def strength(self) -> float:
        """α + β: the number of trials that this belief is worth."""
        return self.alpha + self.beta

    @property
    def mean(self) -> float:
        """The balance point."""
        return self.alpha / self.strength

    @property
    def median(self) -> float:
        """The value with half of the probability on each side."""
        return self.quantile(0.5)

    @property
    def mode(self) -> float | None:
        """Where the density is highest; None for the flat Beta(1, 1) and for a U shape."""
        a, b = self.alpha, self.beta
        if a > 1 and b > 1:
            return (a - 1) / ((a - 1) + (b - 1))
        if a == b or (a < 1 and b < 1):
            return None
        return 0.0 if a < b else 1.0

    @property
    def variance(self) -> float:
        """The mean squared distance from the mean."""
        return self.alpha * self.beta / (self.strength**2 * (self.strength + 1))

    @property
    def sd(self) -> float:
        """The standard deviation: the square root of the variance."""
        return math.sqrt(self.variance)

    @property
    def skewness(self) -> float:
        """Positive when the longer tail is on the right, negative when it is on the left."""
        a, b = self.alpha, self.beta
        return 2 * (b - a) * math.sqrt(a + b + 1) / ((a + b + 2) * math.sqrt(a * b))

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x: 0 outside [0, 1], and infinite at a pole."""
        return plain(density(self.alpha, self.beta, numbers("x", x)))

    def cdf(self, x: ArrayLike) -> Any:
        """The probability that θ is at most x."""
        return plain(tail(self.alpha, self.beta, clipped(x)))

    def sf(self, x: ArrayLike) -> Any:
        """The probability that θ is above x. Unlike 1 − cdf(x), it is right when tiny."""
        return plain(tail(self.alpha, self.beta, clipped(x), upper=True))

    def quantile(self, p: ArrayLike) -> Any:
        """The value that has probability p below it."""
        return plain(quantile(self.alpha, self.beta, validation.probabilities("p", p)))

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The credible interval (low, high) that holds `mass` and leaves two equal tails."""
        p = (1 - validation.inner_probability("mass", mass)) / 2
        a, b = self.alpha, self.beta
        low, high = float(quantile(a, b, p)), float(quantile(a, b, p, upper=True))
        return min(low, high), high  # with almost no mass, rounding could swap them

    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]:
        """The shortest region that holds `mass`: two (low, high) for a U shape, otherwise one."""
        return highest_density(self.alpha, self.beta, validation.inner_probability("mass", mass))

    def sample(self, size: int, seed: Seed = None) -> Array:
        """An array of random values of θ.

        For independent draws from several Betas, pass one numpy Generator to each as `seed`.
        A whole number gives the same values each time, and the same for two equal Betas.
        """
        return source(seed, self).beta(self.alpha, self.beta, sample_size(size))

    def update(self, successes: int = 0, failures: int = 0) -> Self:
        """The posterior after seeing these counts. This Beta stays as it is."""
        s, f = validation.count("successes", successes), validation.count("failures", failures)
        if max(self.alpha + s, self.beta + f) > MAX_SHAPE:
            raise NoAnswer(
                f"Too many trials ({s + f:,}): betalib computes accurately with up to "
                f"{MAX_SHAPE:,.0f} successes and as many failures, counting the prior's."
            )
        return type(self)(self.alpha + s, self.beta + f)

    def predictive(self, n: int) -> Predictive:
        """The distribution of the number of successes in n more trials (at most a million)."""
        return Predictive(self.alpha, self.beta, n, belief=str(self))


def clipped(x: ArrayLike) -> float | Array:
    """A number or an array, with anything outside [0, 1] moved to the nearer end."""
    return x if isinstance(x, float) and 0 <= x <= 1 else numbers("x", x).clip(0, 1)
