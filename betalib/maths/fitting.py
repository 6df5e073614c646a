"""Find the Beta that agrees best with beliefs such as "90% sure that θ is below 0.5"."""

import itertools
import reprlib
from collections.abc import Mapping

from lessonkit import validation
from lessonkit.errors import NoAnswer

from . import limits
from .distribution import Beta
from .fit_report import LOSSES, Fit
from .shape_search import Point, least_absolute, least_squares, meet_both

MAX_BELIEFS = 100
SMALLEST = 1e-100  # probability or value


def fit_quantiles(beliefs: Mapping[float, float], loss: str = "l2") -> Fit:
    """Fit a Beta to `{probability: value}`, each meaning "θ is below value with this probability".

    Two beliefs are met exactly. More usually cannot be, so the misses between asked and achieved
    values are made as small as possible: their squares if `loss` is "l2", their sizes if "l1".
    """
    points = checked(beliefs)
    if not isinstance(loss, str) or loss not in LOSSES:
        raise NoAnswer(f'loss must be "l1" or "l2", not {reprlib.repr(loss)}.')
    if len(points) == 2:
        shapes = meet_both(*points)
    else:
        shapes = least_squares(points) if loss == "l2" else least_absolute(points)
    prior = Beta(*limits.shapes("The Beta that fits these values", *shapes))
    return Fit(prior, loss, tuple(points))


def checked(beliefs: Mapping[float, float]) -> list[Point]:
    """The beliefs in order of probability, if they make sense together."""
    example = "{0.5: 0.3, 0.9: 0.5}"
    if not isinstance(beliefs, Mapping):
        raise TypeError(f"Give the quantiles as {{probability: value}}, such as {example}.")
    if len(beliefs) < 2:
        raise NoAnswer(f"It takes at least two quantiles to fix a Beta, such as {example}.")
    if len(beliefs) > MAX_BELIEFS:
        raise NoAnswer(f"betalib fits at most {MAX_BELIEFS} quantiles, not {len(beliefs):,}.")
    inner = validation.inner_probability
    points = sorted((inner("A probability", p), inner("A value", x)) for p, x in beliefs.items())
    for (p, x), (next_p, next_x) in itertools.pairwise(points):
        if next_x <= x:
            raise NoAnswer(
                f"A higher probability needs a higher value, but {p:.12g} has {x:.12g} "
                f"and {next_p:.12g} has {next_x:.12g}."
            )
    if min(points[0]) < SMALLEST:
        raise NoAnswer(f"Probabilities and values must be at least {SMALLEST:g}.")
    return points
