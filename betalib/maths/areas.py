"""Areas under curves, many at once.

Each is taken over z, a log odds, where every Beta, even a U shape, is one smooth hump.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lessonkit.validation import Array

from .distribution import Beta

Index = NDArray[np.intp]

# Two of Gauss's rules, on a strip from 0 to 1. Where they agree, the finer one is right.
COARSE, FINE = (np.polynomial.legendre.leggauss(points) for points in (15, 20))
NODES = (np.concatenate([COARSE[0], FINE[0]])[:, None] + 1) / 2
WEIGHTS = np.array([np.pad(COARSE[1], (0, 20)), np.pad(FINE[1], (15, 0))]) / 2


@lru_cache(64)
def landmarks(belief: Beta) -> Array:
    """Log odds that crowd round the hump, so that it cannot be missed, and span both tails."""
    a, b = belief.alpha, belief.beta
    width = min(math.sqrt(1 / a + 1 / b), 1)
    left, right = (
        width * 3.0 ** np.arange(1, math.log(max(40, 800 / shape) / width, 3) + 1)
        for shape in (a, b)
    )
    offsets = np.concatenate([-left[::-1], [0.0], right])
    step = 2 ** np.floor(np.log2(abs(offsets) + width))  # rounded, so that like Betas share them
    return np.rint((math.log(a / b) + offsets) / step) * step


def areas(
    heights: Callable[[Array, Index], Array],
    start: Array,
    width: Array,
    owner: Index,
    curves: int = 1,
) -> Array:
    """Add up each owner's strips, halving a strip until the two rules agree on all its areas.

    Owners are numbered from 0. `heights(z, owner)` gives the curves, along a new first axis.
    The result has a row for each owner, and a column for each curve.
    """
    totals = np.zeros((owner.max() + 1, curves))
    while start.size:
        by_rule = WEIGHTS @ heights(start + width * NODES, owner) * width
        coarse, fine = by_rule[:, 0].T, by_rule[:, 1].T
        estimates = totals.copy()
        np.add.at(estimates, owner, fine)
        rough = (abs(fine - coarse) > 1e-10 * estimates[owner] + 1e-320).any(axis=1)
        np.add.at(totals, owner[~rough], fine[~rough])
        start, width, owner = start[rough], width[rough] / 2, owner[rough]
        start = np.concatenate([start, start + width])
        width, owner = np.concatenate([width, width]), np.concatenate([owner, owner])
    return totals
