"""The commonest marks, without matplotlib's artists: their points, in the style of a sample."""

import pickle
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from . import svg
from .frame import Drawn, Frame
from .labels import Named
from .sketch import Note, Sketch, frozen

PLACING = {"width", "height", "bottom", "left", "ymin", "ymax", "xmin", "xmax"}
# Options that mean the same wherever a mark is, so that a sample can stand for it.
STYLES = {
    *("color", "colors", "c", "facecolor", "facecolors", "fc", "edgecolor", "edgecolors", "ec"),
    *("linewidth", "linewidths", "lw", "linestyle", "linestyles", "ls", "dashes", "capstyle"),
    *("marker", "markersize", "ms", "s", "fillstyle", "markerfacecolor", "mfc", "solid_capstyle"),
    *("markeredgecolor", "mec", "markeredgewidth", "mew", "alpha", "zorder", "clip_on"),
    *("transform", "ha", "va", "size", "fontsize", "weight", "fontweight", "style", "bbox"),
}


def table(*coordinates: Any) -> NDArray:
    """x, y, x, y and so on, each a number or a row of them, as the corners of like pieces."""
    rows = [np.asanyarray(each) for each in coordinates]
    if any(type(row) is not np.ndarray or row.dtype.kind not in "fiu" for row in rows):
        raise TypeError("Names, dates and masks are for matplotlib to read.")
    corners = np.empty((np.broadcast(*rows).size, len(rows)))
    for column, row in enumerate(rows):
        corners[:, column] = row
    return corners.reshape(-1, len(rows) // 2, 2)


def line(x: Any, y: Any) -> NDArray:
    if np.shape(x) != np.shape(y):
        raise TypeError("matplotlib will say that the lengths differ.")
    return table(x, y).reshape(1, -1, 2)


def polygon(*runs: NDArray) -> NDArray:
    corners = np.concatenate([run.reshape(-1, 2) for run in runs])
    return np.concatenate([corners, corners[:1]])[None]


def band(x: Any, y1: Any, y2: Any = 0) -> NDArray:
    lower = table(x, y2)
    return polygon(lower[:1], table(x, y1), lower[-1:], lower[::-1])


def bars(x: Any, height: Any, width: Any = 0.8, bottom: Any = 0) -> NDArray:
    left, top = np.subtract(x, np.divide(width, 2)), np.add(bottom, height)
    right = left + width
    return table(left, bottom, right, bottom, right, top, left, top, left, bottom)


def bars_across(y: Any, width: Any, height: Any = 0.8, left: Any = 0) -> NDArray:
    return bars(
        np.add(left, np.divide(width, 2)), height, width, np.subtract(y, np.divide(height, 2))
    )


# For each method of Axes: the arguments of a sample, and from a call's arguments its corners.
KINDS: dict[str, tuple[tuple, Any]] = {
    "plot": ((1, 1), line),
    "scatter": ((1, 1), line),
    "text": ((0, 0), lambda x, y: table(x, y).reshape(1, 1, 2)),
    "axvline": ((1,), lambda x, ymin=0, ymax=1: table(x, ymin, x, ymax)),
    "axhline": ((1,), lambda y, xmin=0, xmax=1: table(xmin, y, xmax, y)),
    "vlines": ((1, 1, 2), lambda x, ymin, ymax: table(x, ymin, x, ymax)),
    "hlines": ((1, 1, 2), lambda y, xmin, xmax: table(xmin, y, xmax, y)),
    "bar": ((1, 1), bars),
    "barh": ((1, 1), bars_across),
    "fill": (([1, 2, 2], [1, 1, 2]), lambda x, y: polygon(line(x, y))),
    "fill_between": (([1, 2], 2, 1), band),
}


def from_sample(frame: Frame, name: str, args: tuple, options: dict[str, Any]) -> Drawn | None:
    """The mark that this call makes, or None if matplotlib must make it."""
    style = {key: value for key, value in options.items() if key not in PLACING}
    label = style.pop("label", "")
    if name not in KINDS or not isinstance(label, str) or not STYLES.issuperset(style):
        return None
    example, corners = KINDS[name]
    if name in ("plot", "text") and isinstance(args[-1], str):  # its format, or its words
        args, example = args[:-1], (*example, args[-1])
    try:
        pieces = corners(*args, **{key: options[key] for key in PLACING.intersection(options)})
    except (TypeError, ValueError):
        return None
    if not (found := sample(frame, frozen((name, example, style)))):
        return None
    artist, shapes, handles, transform = found
    points = transform.transform(pieces.reshape(-1, 2)) * svg.UNITS
    if name in ("plot", "scatter"):
        shapes = [shape.at(*svg.outline(points, None, shape.kind)) for shape in shapes]
    elif not np.isfinite(points).all():
        return None
    elif name == "text":
        shapes = [shape.at(shape.points + points, shape.codes) for shape in shapes]
    elif len(shapes) != 1 or shapes[0].kind == "markers":
        return None
    else:
        codes = np.full(pieces.shape[:2], svg.LINE, np.uint8)
        codes[:, 0], codes[:, -1] = svg.MOVE, svg.CLOSE if pieces.shape[1] > 2 else svg.LINE
        if len(pieces) == 1:
            shapes = [shapes[0].at(*svg.outline(points, codes[0], shapes[0].kind))]
        elif abs(points).max(initial=0) < svg.FAR:
            shapes = [shapes[0].at(points, codes.ravel(), apart=True)]
        else:
            return None
    in_legend = label and not label.startswith("_")
    return Drawn([(artist, shapes)], [Named(h, label, shapes) for h in handles if in_legend])


@lru_cache(1024)
def sample(frame: Frame, call: bytes) -> tuple | None:
    """An artist in this style, its shapes, its legend handles, and how it places its points."""
    name, args, style = pickle.loads(call)
    if name == "text":  # drawn at the picture's corner, so that adding a point moves it there
        [layer] = frame.make(name, args, style | {"transform": IdentityTransform()}).layers
        return *layer, [], frame.transforms[style.get("transform", Sketch.transData).call]
    if name != "plot" and any(not isinstance(v, str | Real | Note | None) for v in style.values()):
        return None  # a colour or a size for each piece
    [(artist, shapes)], [named] = frame.make(name, args, style | {"label": "sample"})
    placing = {"scatter": "offset_", "bar": "data_", "barh": "data_"}.get(name, "")
    return artist, shapes, [named.handle], getattr(artist, f"get_{placing}transform")()
