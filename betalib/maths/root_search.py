"""Where does a rising function reach some targets? For a function that is slow to evaluate."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lessonkit.validation import Array

PROBE = 1e-5  # the rise between neighbouring probes


def roots(
    rising: Callable[[Array], Array], targets: Array, start: Array, slope: Array, limit: float
) -> Array:
    """For each target, the v between ±limit at which `rising(v)` meets it.

    `start` and `slope` are guesses. Three values cost little more than one, so each step probes
    both sides of v and follows the parabola. A step that leaves the bracket, or follows one that
    did not halve the miss, gives way to cutting the bracket in two.
    """
    found, waiting = np.empty_like(targets), np.arange(len(targets))
    low, high = np.full_like(targets, -limit), np.full_like(targets, limit)
    v, least_miss = np.nan_to_num(start).clip(-limit, limit), np.full_like(targets, np.inf)
    while waiting.size:
        reach = np.fmin(
            PROBE / abs(slope), 1e-4 * abs(v)
        )  # never across 0, where there may be a cusp
        probes = np.concatenate([v - reach, v, v + reach])
        before, miss, after = rising(probes).reshape(3, -1) - targets[waiting]
        low, high = np.where(miss < 0, v, low), np.where(miss < 0, high, v)

        slope = (after - before) / (2 * reach)
        bend = (after - 2 * miss + before) / (after - before)
        steps = -miss / (slope * reach)  # to the root, in probes, if there were no bend
        aim = (v + reach * steps / (1 + bend * steps)).clip(-limit, limit)  # Halley's method
        inside = (low <= aim) & (aim <= high)
        found[waiting] = np.where(inside, aim, v)

        middle = halfway(low, high)
        caught = inside & (abs(steps) < 1) & (abs(miss) < PROBE) & (abs(bend * miss) < 1e-10)
        squeezed = (high - low <= 1e-13 * abs(v)) | (middle == low)
        done = caught | (abs(miss) < 1e-12) | squeezed
        trusted = inside & (abs(miss) < least_miss / 2)
        v, slope = np.where(trusted, aim, middle), np.where(trusted, slope, np.nan)
        least_miss = np.minimum(least_miss, abs(miss))
        waiting, low, high, v, slope, least_miss = (
            array[~done] for array in (waiting, low, high, v, slope, least_miss)
        )
    return found


def halfway(low: Array, high: Array) -> Array:
    """The float with as many floats on each side, so that 64 cuts reach any root, even 1e-300."""

    def rank(v: Array) -> NDArray[np.int64]:  # read as integers, positive floats keep their order
        return np.sign(v).astype(np.int64) * abs(v).view(np.int64)

    a, b = rank(low), rank(high)
    middle = a // 2 + b // 2 + (a & b & 1)  # their sum could overflow
    return np.sign(middle) * abs(middle).view(float)
