"""A short code for what a picture shows, so that a test or a diff can tell when it has changed.

It is made from the artists' data, text and styles, and from nothing that depends on fonts or on
the last digits of a number. So it holds across versions of matplotlib, numpy and scipy.
"""

from hashlib import sha256
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator

# Tidy pictures give tidy sums, such as 0 or 0.5, which an error in the last digit would tip over a
# boundary at a whole or a half. Any untidy fraction moves the boundaries away from them. Stored
# fingerprints depend on this one.
OFF_BOUNDARY = 0.371
WORDS = "label", "color", "marker", "hatch", "weight", "ha", "va", "drawstyle", "visible"
NUMBERS = (
    "facecolor",
    "edgecolor",
    "linewidth",
    "markersize",
    "sizes",
    "fontsize",
    "alpha",
    "array",
    "zorder",
)


def fingerprint(figure: Figure) -> str:
    facts: list[Any] = []
    for ax in figure.axes:
        facts += [ax.get_title(), ax.axison, ax.get_legend() is None, len(ax.artists)]
        for axis in ax.xaxis, ax.yaxis:
            low, high = axis.get_view_interval()
            facts += [
                axis.get_label_text(),
                axis.get_scale(),
                blur([low, high, low / (high - low)]),
            ]
            if isinstance(axis.get_major_locator(), FixedLocator):
                facts.append(blur(axis.get_majorticklocs()))
                facts += [label.get_text() for label in axis.get_ticklabels()]
        # Where a contour's numbers stand, and so where its line is broken, depends on the font.
        by_font = {text for each in ax.collections for text in getattr(each, "labelTexts", ())}
        marks = [*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.images]
        facts += [describe(mark) for mark in marks if mark not in by_font]
    return sha256(repr(facts).encode()).hexdigest()[:12]


def describe(mark: Any) -> list:
    def read(names: tuple[str, ...]) -> list:
        return [getattr(mark, f"get_{name}", lambda: None)() for name in names]

    words = [str(word) for word in read(WORDS) if isinstance(word, str | bool)]
    words = [word for word in words if not word.startswith("_")]  # matplotlib's own labels
    if isinstance(mark, Text | Line2D | Patch):
        words.append(mark.get_text() if isinstance(mark, Text) else str(mark.get_linestyle()))
    return [words, [blur(each) for each in read(NUMBERS) if each is not None], place(mark)]


def place(mark: Any) -> list[int]:
    """A few sums over a mark's points, which change if it moves by a thousandth of the axes."""
    ax, transform = mark.axes, mark.get_transform()
    points: Any
    if isinstance(mark, ContourSet) and mark.labelTexts:
        return blur(mark.levels)
    if isinstance(mark, Annotation):
        points, transform = [mark.xy, mark.xyann], ax.transData
    elif isinstance(mark, Text):
        points = [mark.get_unitless_position()]
    elif isinstance(mark, Line2D | Patch):
        points = mark.get_path().vertices
    elif isinstance(mark, PathCollection):
        points, transform = mark.get_offsets(), mark.get_offset_transform()
    elif isinstance(mark, Collection):
        points = np.concatenate([np.empty((0, 2)), *(path.vertices for path in mark.get_paths())])
    else:
        return blur(mark.get_extent())
    shares = (transform - ax.transAxes).transform(np.ma.filled(points, np.nan))
    x, y = np.nan_to_num(shares).clip(-0.5, 1.5).T
    # A point that all but repeats the last counts for nothing, since rounding may drop it.
    weights = np.minimum(1e4 * np.hypot(np.diff(x, prepend=9), np.diff(y, prepend=9)), 1)
    slants = np.array([7 * x + 3 * y, 2 * x - 9 * y])  # no move can leave both unchanged
    return rounded(slants, weights)


def blur(numbers: Any) -> list[int]:
    """A short code for any numbers, which depends on their order and not on their last digits."""
    values = np.arcsinh(np.nan_to_num(np.ma.filled(np.ma.array(numbers, float), np.nan))).ravel()
    return rounded(np.array([5 * values + np.arange(len(values))]), np.ones(len(values)))


def rounded(angles: Any, weights: Any) -> list[int]:
    """Sums of waves, to three places. They are few, so none is likely to be near a boundary."""
    sums = np.array([np.sin(angles), np.cos(angles)]) @ weights / np.sqrt(1 + weights.sum())
    return np.floor(1000 * sums + OFF_BOUNDARY).astype(int).ravel().tolist()
