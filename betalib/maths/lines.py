"""Integrals along straight lines through the square of two independent rates, x and y.

"x − y = 0.1" is such a line, and so is "x / y = 2". The probability on one side of the line is a
tail of the difference or the ratio, and the integral along it is their density.

A point on a line is named by z, the log odds of the share of the line that lies behind it. That
keeps every digit at both ends, where a density may be infinite.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit

from lessonkit.validation import Array

from .areas import Index, areas, landmarks
from .density import log_kernel
from .distribution import Beta
from .tails import below_log_odds

AROUND_A_BEND = np.array([-256, -32, -8, -4, 0, 4, 8, 32, 256])


class Place(NamedTuple):
    """Values of θ and of 1 − θ. Their logs stay accurate where they are too small to hold."""

    theta: Array
    rest: Array
    log_theta: Array
    log_rest: Array

    def log_pdf(self, a: float, b: float) -> Array:
        return log_kernel(a, b, *self) - self.log_theta - self.log_rest


class Span(NamedTuple):
    """The values that one rate takes along each of some lines.

    They cut [0, 1] into three lengths, which are kept as logs: below them, theirs, and above them.
    """

    below: Array
    length: Array
    above: Array

    def at(self, z: Array, line: Index) -> Place:
        """The rate at the point z of each line."""
        theta, log_theta = advance(self.below[line], self.length[line], z)
        rest, log_rest = advance(self.above[line], self.length[line], -z)
        return Place(theta, rest, log_theta, log_rest)

    def edges(self, belief: Beta) -> Array:
        """The z at which `belief` may bend: a row for each line, with NaN for those off it."""
        below, length, above = (part[:, None] for part in self)
        marks = landmarks(belief)
        on_line = log_minus(log_expit(marks), below) - log_minus(log_expit(-marks), above)
        # A line that stops just short of 0 or 1 shows it only that close to its end.
        bends = (4 * np.rint(z / 4) + AROUND_A_BEND for z in (below - length, length - above))
        return np.hstack([rounded(on_line), *bends])


def beyond(first: Beta, xs: Span, second: Beta, ys: Span) -> Array:
    """For each line, the probability of the side on which x is higher and y is lower."""

    def log_height(z: Array, line: Index) -> Array:  # x is at z, and y is below
        x, y = xs.at(z, line), ys.at(z, line)
        y_below = below_log_odds(second.alpha, second.beta, y.log_theta - y.log_rest)
        return x.log_pdf(first.alpha, first.beta) + np.log(y_below) + xs.length[line]

    top = np.logaddexp(xs.below, xs.length) - xs.above  # the log odds of the line's last x
    past_the_end = below_log_odds(first.beta, first.alpha, -top)
    return np.minimum(past_the_end + integral(log_height, xs.edges(first), ys.edges(second)), 1)


def along(first: Beta, xs: Span, second: Beta, ys: Span, power: int) -> Array:
    """For each line, the integral over y of the two densities times y^power."""

    def log_height(z: Array, line: Index) -> Array:
        x, y = xs.at(z, line), ys.at(z, line)
        both = x.log_pdf(first.alpha, first.beta) + y.log_pdf(second.alpha, second.beta)
        return both + power * y.log_theta + ys.length[line]

    return integral(log_height, xs.edges(first), ys.edges(second))


def along_diagonal(first: Beta, second: Beta, power: int) -> float:
    """`along` for the line x = y, where the curve is a multiple of a third Beta's density."""
    a = math.fsum([first.alpha, second.alpha, power - 1])
    b = math.fsum([first.beta, second.beta, -1])
    if a <= 0 or b <= 0:
        return math.inf
    shares = np.array([a, b]) / (a + b)
    y = Place(*shares, *np.log(shares))  # any one point gives the multiple
    both = y.log_pdf(first.alpha, first.beta) + y.log_pdf(second.alpha, second.beta)
    return float(np.exp(both + power * y.log_theta - y.log_pdf(a, b)))


def integral(log_height: Callable[[Array, Index], Array], *edges: Array) -> Array:
    """The mean height along each line, worked out in strips between the given edges."""

    def log_height_in_z(z: Array, line: Index) -> Array:
        log_pace = -abs(z) - 2 * np.log1p(np.exp(-abs(z)))  # the share of a line in one unit of z
        return log_height(z, line) + log_pace

    middle = np.tile(AROUND_A_BEND, (len(edges[0]), 1))
    table = np.sort(np.hstack([middle, *edges]))
    line, column = np.nonzero(np.isfinite(table))
    z = table[line, column]

    # Every hump has edges close by, so a strip that is negligible at both edges holds nothing.
    logs = np.full(table.shape, -np.inf)
    logs[line, column] = log_height_in_z(z, line)
    highest = logs.max(axis=1)
    matters = logs[line, column] >= highest[line] - 40
    kept = (matters[:-1] | matters[1:]) & (line[:-1] == line[1:]) & (z[:-1] < z[1:])
    strips = z[:-1][kept], np.diff(z)[kept], line[:-1][kept]

    log_unit = np.maximum(highest, 0)  # beside a pole, a height could overflow

    def heights(z: Array, line: Index) -> Array:
        return np.exp(log_height_in_z(z, line) - log_unit[line])[None]

    return np.exp(np.log(areas(heights, *strips)[:, 0]) + log_unit)


def advance(log_start: Array, log_length: Array, z: Array) -> tuple[Array, Array]:
    """start + length × the share whose log odds are z; and the log of that."""
    value = np.exp(log_start) + np.exp(log_length) / (1 + np.exp(-z))
    log, tiny = np.log(value), value < 1e-290
    if tiny.any():  # adding logs is five times slower
        line = np.nonzero(tiny)[-1]
        log[tiny] = np.logaddexp(log_start[line], log_length[line] + log_expit(z[tiny]))
    return value, log


def rounded(edges: Array) -> Array:
    """Edges moved to round numbers, without passing a neighbour, so that many coincide."""
    gaps, none = np.diff(edges), np.full((len(edges), 1), np.nan)
    room = np.fmin(np.hstack([none, gaps]), np.hstack([gaps, none]))
    step = np.exp2(np.floor(np.log2(room)))
    return np.rint(edges / step) * step


def log_minus(log_a: Array, log_b: Array) -> Array:
    """log(a − b), or NaN if b is the larger."""
    return log_a + np.log(-np.expm1(log_b - log_a))
