"""The commonest marks, without matplotlib's artists: their points, in the style of a sample."""

import pickle
from functools import lru_cache
from itertools import groupby
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from .. import svg
from ..labels import Named
from .frame import Drawn, Frame
from .sketch import Note, Sketch, frozen

PLACING = {"width", "height", "bottom", "left", "ymin", "ymax", "xmin", "xmax", "align"}
CLOSED = {"bar", "barh", "fill", "fill_between"}
# Options that mean the same wherever a mark is, so that a sample can stand for it.
STYLES = {
    *("color", "colors", "c", "facecolor", "facecolors", "fc", "edgecolor", "edgecolors", "ec"),
    *("linewidth", "linewidths", "lw", "linestyle", "linestyles", "ls", "dashes", "capstyle"),
    *("marker", "markersize", "ms", "s", "fillstyle", "markerfacecolor", "mfc", "solid_capstyle"),
    *("markeredgecolor", "mec", "markeredgewidth", "mew", "alpha", "zorder", "clip_on", "fill"),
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


def lines(x: Any, y: Any) -> NDArray:
    """One line, or one for each column of `y`."""
    return (
        np.concatenate([line(x, each) for each in np.transpose(y)])
        if np.ndim(y) == 2
        else line(x, y)
    )


def stairs(heights: Any, edges: Any) -> NDArray:
    return line(np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1))


def polygon(*runs: NDArray) -> NDArray:
    corners = np.concatenate([run.reshape(-1, 2) for run in runs])
    return np.concatenate([corners, corners[:1]])[None]


def band(x: Any, y1: Any, y2: Any = 0) -> NDArray:
    lower = table(x, y2)
    return polygon(lower[:1], table(x, y1), lower[-1:], lower[::-1])


def bars(x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, align: str = "center") -> NDArray:
    left = np.subtract(x, np.multiply(width, {"center": 0.5, "edge": 0}[align]))
    return boxes(left, bottom, left + width, np.add(bottom, height))


def bars_across(y: Any, width: Any, height: Any = 0.8, left: Any = 0) -> NDArray:
    bottom = np.subtract(y, np.divide(height, 2))
    return boxes(left, bottom, np.add(left, width), bottom + height)


def boxes(left: Any, bottom: Any, right: Any, top: Any) -> NDArray:
    return table(left, bottom, right, bottom, right, top, left, top, left, bottom)


# For each method of Axes: the arguments of a sample, and from a call's arguments its corners.
KINDS: dict[str, tuple[tuple, Any]] = {
    "plot": ((1, 1), lines),
    "stairs": (([1], [1, 2]), stairs),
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
    except (TypeError, ValueError, KeyError):
        return None
    if label and (name == "text" or (name == "plot" and len(pieces) > 1)):
        return None
    runs = [(style, pieces)]
    colours: Any = style.get("color")
    if name in ("bar", "barh", "vlines", "hlines") and is_colour_for_each(colours, pieces):
        runs = [
            (style | {"color": str(colour)}, np.array([piece for _, piece in run]))
            for colour, run in groupby(zip(colours, pieces, strict=True), lambda pair: pair[0])
        ]
    layers, named = [], []
    for style, run in runs:
        if not (found := sample(frame, frozen((name, example, style)))):
            return None
        artist, shapes, handle, transform = found
        points = transform.transform(run.reshape(-1, 2)).reshape(run.shape) * svg.UNITS
        if not (shapes := moved(name, shapes, points)):
            return None
        layers.append((artist, shapes))
        named.append(Named(handle, label, shapes))
    return Drawn(layers, named[:1] if label and not label.startswith("_") else [])


def is_colour_for_each(colours: Any, pieces: NDArray) -> bool:
    listed = isinstance(colours, list | np.ndarray) and len(colours) == len(pieces) > 0
    return listed and all(isinstance(colour, str) for colour in colours)


def moved(name: str, shapes: list[svg.Shape], pieces: NDArray) -> list[svg.Shape]:
    """A sample's shapes at these corners, or none if they would not be what matplotlib draws."""
    if name in ("plot", "scatter"):
        return [s.at(*svg.outline(piece, None, s.kind)) for piece in pieces for s in shapes]
    if not np.isfinite(pieces).all():
        return []
    if name == "text":
        return [shape.at(shape.points + pieces[0], shape.codes) for shape in shapes]
    if len(shapes) != 1 or shapes[0].kind == "markers":
        return []
    codes = np.full(pieces.shape[:2], svg.LINE, np.uint8)
    codes[:, 0], codes[:, -1] = svg.MOVE, svg.CLOSE if name in CLOSED else svg.LINE
    if len(pieces) == 1:
        return [shapes[0].at(*svg.outline(pieces[0], codes[0], shapes[0].kind))]
    near = abs(pieces).max(initial=0) < svg.FAR
    return [shapes[0].at(pieces.reshape(-1, 2), codes.ravel(), apart=True)] if near else []


@lru_cache(1024)
def sample(frame: Frame, call: bytes) -> tuple | None:
    """An artist in this style, its shapes, its legend handle, and how it places its points."""
    name, args, style = pickle.loads(call)
    if name == "text":  # drawn at the picture's corner, so that adding a point moves it there
        [layer] = frame.make(name, args, style | {"transform": IdentityTransform()}).layers
        return *layer, None, frame.transforms[style.get("transform", Sketch.transData).call]
    if name != "plot" and any(not isinstance(v, str | Real | Note | None) for v in style.values()):
        return None  # a colour or a size for each piece
    [(artist, shapes)], [named] = frame.make(name, args, style | {"label": "sample"})
    placing = {"scatter": "offset_", "bar": "data_", "barh": "data_"}.get(name, "")
    return artist, shapes, named.handle, getattr(artist, f"get_{placing}transform")()
