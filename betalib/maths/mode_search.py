"""The search behind `Beta.from_mode_quantile`."""

import math

import numpy as np
import scipy  # scipy.optimize loads on first use

from lessonkit.errors import NoAnswer

from .limits import MAX_SHAPE
from .tails import tail


def peaked_shapes(mode: float, probability: float, value: float) -> tuple[float, float]:
    """The narrowest shapes that peak at `mode` and have `probability` below `value`.

    As a curve narrows from flat, probability gathers on the mode's side of `value`. Some may leave
    that side first, so the search starts where the side holds least.
    """
    mode_is_below = mode < value or mode == value < 0.5
    upper = probability > 0.5  # work in the smaller tail, which has more digits
    asked = 1 - probability if upper else probability

    def shapes(log_trials: float) -> tuple[float, float]:
        return 1 + mode * math.exp(log_trials), 1 + (1 - mode) * math.exp(log_trials)

    def surplus(log_trials: float) -> float:
        """How much more probability the mode's side holds than was asked for."""
        miss = float(tail(*shapes(log_trials), value, upper)) - asked
        return miss if mode_is_below != upper else -miss

    grid = np.linspace(-20, math.log((MAX_SHAPE - 2) / max(mode, 1 - mode)), 22)
    if surplus(grid[-1]) <= 0 or mode == value == 0.5:
        raise NoAnswer(f"The value {value:.12g} is too close to the most likely one, {mode:.12g}.")
    start = min(grid, key=surplus)
    if surplus(start) >= 0:  # the least may lie between two points of the grid
        start = scipy.optimize.fminbound(surplus, start - 2, start + 2, xtol=1e-8)
    if surplus(start) >= 0:
        bound = "more" if mode_is_below else "less"
        raise NoAnswer(
            f"No Beta that peaks at {mode:g} has probability {probability:g} below {value:g}: "
            f"every one has {bound}. Ask for {bound} probability, or give a "
            f"{'lower' if mode_is_below else 'higher'} value."
        )
    return shapes(scipy.optimize.brentq(surplus, start, grid[-1], xtol=1e-14))
