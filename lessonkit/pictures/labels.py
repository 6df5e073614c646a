"""Names for the things in a picture: beside each curve where there is room, or in a row above."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text
from numpy.typing import NDArray

from .svg import CLOSE, MOVE, UNITS, Recorder, Shape

ROW: dict[str, Any] = {
    "loc": "lower left",
    "bbox_to_anchor": (0, 1),
    "ncols": 6,
    "frameon": False,
    "borderaxespad": 0,
    "columnspacing": 1.4,
    "handletextpad": 0.5,
}
SIZE = 10  # of the letters, in points
CELL = 3 * UNITS  # free room is looked for on a grid of squares of this size
FOOT = 0.1  # below this share of its height a curve runs along the axis, as all the others do
# Where a label may stand from a point of its curve, and how much worse that is than just above.
_ACROSS, _UP, _WORSE = np.array(
    [
        (0, 1, 0),
        (1, 1, 3),
        (-1, 1, 4),
        (1, 0, 4),
        (-1, 0, 5),
        (0, -1, 12),
        (1, -1, 14),
        (-1, -1, 14),
    ]
).T[:, :, None]


class Named(NamedTuple):
    handle: Any  # the artist, as a legend takes it
    label: str
    shapes: list[Shape]


def add_legend(ax: Axes) -> None:
    """Put the legend in a row above the axes, where no curve can run into it."""
    ax.legend(**ROW)


def add_labels(ax: Axes) -> None:
    """Write each line's `label` beside it, in its colour. What has no room goes in a row above.

    Places are chosen when the picture is complete. A later `add_legend` puts all in the row.
    """
    if not isinstance(ax, Axes):
        return ax.add_labels()  # a Sketch, which only takes note
    for earlier in [ax.get_legend(), *(a for a in ax.artists if isinstance(a, Labels))]:
        if earlier:
            earlier.remove()
    ax.add_artist(Labels())


class Labels(Artist):
    zorder = 100  # over everything

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        if ax.get_legend():
            return
        recorder = Recorder(ax.figure.dpi)
        marks = [*ax.lines, *ax.patches, *ax.collections, *ax.texts]
        shapes = {mark: recorder.record([mark]) for mark in marks}
        handles, names = ax.get_legend_handles_labels()
        named = [Named(h, name, shapes.get(h, [])) for h, name in zip(handles, names, strict=True)]
        everything = [shape for each in shapes.values() for shape in each]
        texts, rest = arrange(named, everything, recorder.scale.transform(ax.bbox.get_points()))
        for args, style in texts:
            Text(*args, transform=ax.transAxes, figure=ax.figure, **style).draw(renderer)
        if rest:
            Legend(ax, [n.handle for n in rest], [n.label for n in rest], **ROW).draw(renderer)


def arrange(
    named: list[Named], shapes: list[Shape], corners: NDArray
) -> tuple[list[tuple[tuple, dict]], list[Named]]:
    """The arguments and style of each label that has room, and what is left for the row."""
    texts, rest, room = [], [], None
    for each in named:
        curve, place = [shape for shape in each.shapes if shape.kind == "line"], None
        if curve and isinstance(each.handle, Line2D) and is_legible(each.handle.get_color()):
            room = room or Room(shapes, corners)
            place = room.take(curve, *_extent(each.label))
        if place:
            x, y, side = place
            style = {"color": each.handle.get_color(), "size": SIZE, "ha": side, "va": "center"}
            texts.append(((x, y, each.label), style))
        else:
            rest.append(each)
    return texts, rest


def is_legible(colour: Any) -> bool:
    """Is it dark enough for text on white? The palette's full colours are, and its tints not."""
    return sum(to_rgb(colour)) < 1.7


@lru_cache(1024)
def _extent(name: str) -> tuple[int, int]:
    """The width and height of a label, in cells."""
    lines, font = name.split("\n"), FontProperties(size=SIZE)
    measure = Recorder().get_text_width_height_descent
    width = max(measure(line, font, line.count("$") == 2)[0] for line in lines)
    return int(width * UNITS / CELL) + 1, round(1.2 * SIZE * len(lines) * UNITS / CELL)


class Room:
    """Which cells of the axes have something drawn in them."""

    def __init__(self, shapes: list[Shape], corners: NDArray) -> None:
        self.origin, self.span = corners[0], (corners[1] - corners[0]) / CELL
        self.columns, self.rows = self.span.astype(int)
        self.taken = np.zeros((self.columns + 2, self.rows + 2), bool)  # with a rim for the outside
        x, y, _ = self.trace([shape for shape in shapes if shape.kind in ("line", "tint")])
        self.taken[self.cells(x, y)] = True
        # Up a column, a filled shape begins at an edge that runs one way, and ends at the opposite.
        x, y, across = self.trace([shape for shape in shapes if shape.kind in ("solid", "text")])
        if len(x):
            edges = np.zeros(self.taken.shape)
            np.add.at(edges, self.cells(x, y), across)
            self.taken |= abs(edges.cumsum(axis=1)) > 0.6
            self.taken[self.cells(x, y)] = True
        for shape in shapes:
            if shape.kind == "markers":
                x, y = (shape.points - self.origin).T / CELL
                reach = np.linspace(-1, 1, 2 + int(shape.size / CELL)) * shape.size / CELL
                self.taken[self.cells(x + reach[:, None, None], y + reach[:, None])] = True

    def cells(self, x: NDArray, y: NDArray) -> tuple[NDArray, NDArray]:
        column, row = (x + 1.001).clip(0, self.columns + 1), (y + 1.001).clip(0, self.rows + 1)
        return column.astype(int), row.astype(int)

    def trace(self, shapes: list[Shape]) -> tuple[NDArray, NDArray, NDArray]:
        """Points along the outlines, under a cell apart, and each one's step across."""
        if not shapes:
            return np.empty(0), np.empty(0), np.empty(0)
        points = (np.concatenate([shape.points for shape in shapes]) - self.origin) @ (1, 1j) / CELL
        codes = np.concatenate([shape.codes for shape in shapes])
        closing, starts = codes == CLOSE, np.flatnonzero(codes == MOVE)
        points[closing] = points[starts[starts.searchsorted(np.flatnonzero(closing)) - 1]]
        steps = points[1:] - points[:-1]
        counts = (abs(steps) + 1.001).astype(int) * (codes[1:] != MOVE)
        step = (steps / np.maximum(counts, 1)).repeat(counts)
        taken = np.arange(len(step)) - (counts.cumsum() - counts).repeat(counts)
        along = points[:-1].repeat(counts) + step * (taken + 0.5)
        return along.real, along.imag, step.real

    def take(self, curve: list[Shape], width: int, height: int) -> tuple[float, float, str] | None:
        """Claim a free box by the curve, above its foot, and best if high up and uncrowded.

        Returns where to hold the text, as shares of the axes, and by which side.
        """
        x, y, _ = self.trace(curve)
        seen = (x >= 0) & (x <= self.span[0]) & (y >= 0) & (y <= self.span[1])
        x, y = self.cells(x[seen][::2], y[seen][::2])
        left = x + 2 * _ACROSS + (_ACROSS - 1) * (width - 1) // 2
        low = y + 2 * _UP + (_UP - 1) * (height - 1) // 2
        inside = (left > 1) & (left + width <= self.columns + 1)
        inside &= (low > 1) & (low + height <= self.rows + 1)
        # Running totals, with a margin, give the number of taken cells in any box at once.
        totals = np.zeros((self.columns + 9, self.rows + 9), np.int32)
        totals[5:-4, 5:-4] = self.taken[1:-1, 1:-1]
        totals = totals.cumsum(axis=0).cumsum(axis=1)

        def count(left: NDArray, low: NDArray, margin: int) -> NDArray:
            x0, y0 = left + 3 - margin, low + 3 - margin
            x1, y1 = x0 + width + 2 * margin, y0 + height + 2 * margin
            return totals[x1, y1] - totals[x0, y1] - totals[x1, y0] + totals[x0, y0]

        above_foot = y >= FOOT * y.max(initial=0)
        way, point = np.nonzero(inside & above_foot)
        free = count(left[way, point], low[way, point], 1) == 0
        way, point = way[free], point[free]
        if not len(way):
            return None
        left, low = left[way, point], low[way, point]
        crowding = count(left, low, 4) - width * (_ACROSS[way, 0] == 0) / 2
        off_centre = abs(x[point] - np.average(x, weights=(y == y.max()))) / 20
        best = np.argmin(_WORSE[way, 0] + crowding / 2 - y[point] + off_centre)
        left, low, across = left[best], low[best], _ACROSS[way[best], 0]
        self.taken[left - 1 : left + width + 1, low : low + height] = True
        x, y = (left - 1 + width * (1 - across) / 2, low - 1 + height / 2) / self.span
        return float(x), float(y), ("center", "left", "right")[int(across)]
