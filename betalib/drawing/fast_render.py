"""The fast way to render: keep the axes, ticks and legend, and redraw only the marks.

`draw` is handed a Sketch in place of real Axes. Its marks (curves, bars, text) go onto a kept
Frame; its settings (limits, labels, ticks) are only noted, and decide which Frame that is.
Whatever a Sketch cannot promise to get right is rendered the plain way instead.
"""

import pickle
from functools import lru_cache, partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from . import canvas
from .labels import Labels, add_labels

MARKS = {
    *("plot", "step", "stairs", "scatter", "errorbar", "bar", "barh", "hist", "text", "annotate"),
    *("fill", "fill_between", "fill_betweenx", "contour", "contourf", "arrow", "axline"),
    *("vlines", "hlines", "axvline", "axhline", "axvspan", "axhspan"),
    *("add_artist", "add_line", "add_patch", "add_collection", "lines"),
    *("transData", "transAxes", "get_xaxis_transform", "get_yaxis_transform"),
}
SETTINGS = {
    *(f"set_{axis}{what}" for axis in "xy" for what in ("lim", "label", "ticks", "scale")),
    *("set_title", "set_aspect", "set_axis_off", "grid", "tick_params", "ticklabel_format"),
}
LIMITS = ("set_xlim", "set_ylim")
LOOKS = (  # what a legend copies from a mark
    *("color", "alpha", "linestyle", "linewidth", "facecolor", "edgecolor", "hatch", "visible"),
    *("marker", "markersize", "markerfacecolor", "markeredgecolor", "markeredgewidth"),
)
LEGEND_ZORDER = 5


class NeedsPlainRender(BaseException):
    """Not an Exception, so that no `except Exception` in a `draw` can hide it."""


class Sketch:
    """Stands in for Axes during one call of `draw`."""

    def __init__(self, ax: Axes) -> None:
        self._ax = ax
        self._settings: list[tuple[str, tuple, dict]] = []
        self._legend: tuple[list, list, dict] | None = None

    def __getattr__(self, name: str) -> Any:
        if name in MARKS:
            return getattr(self._ax, name)
        if name in SETTINGS:
            return partial(self._note, name)
        raise NeedsPlainRender

    def _note(self, name: str, /, *args: Any, **options: Any) -> None:
        if name in LIMITS:
            low, high = args if len(args) == 2 else args[0]  # both ends, or the data would decide
            args = float(low), float(high)
            self._settings = [setting for setting in self._settings if setting[0] != name]
        self._settings.append((name, args, options))

    @property
    def marks(self) -> Any:
        return self._ax.lines

    def add_labels(self) -> None:
        self._legend = None
        add_labels(self._ax)

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def legend(self, **options: Any) -> None:
        for labels in [a for a in self._ax.artists if isinstance(a, Labels)]:
            labels.remove()
        self._legend = (*self._ax.get_legend_handles_labels(), options)


class Frame:
    """Axes with the given settings, rendered once."""

    def __init__(self, settings: list[tuple[str, tuple, dict]]) -> None:
        self.ax = ax = canvas.blank_axes()
        for name, args, options in settings:
            getattr(ax, name)(*args, **options)
        canvas.make_room_for_title(ax)
        if canvas.overflows(ax):
            raise NeedsPlainRender
        self.svg = canvas.to_svg([canvas.figure_of(ax)]).removesuffix("</svg>\n")
        self.parts = set(ax.get_children())
        self.last_legend = b"", ""

    def sketch(self, draw: canvas.Draw) -> tuple[Sketch, str]:
        """Wipe the last picture's marks, and let `draw` make its own."""
        ax = self.ax
        for mark in self.marks():
            mark.remove()
        ax.containers.clear()
        ax.set_prop_cycle(color=canvas.COLOURS)
        ax.xaxis.stale = ax.yaxis.stale = False
        sketch = Sketch(ax)
        try:
            return sketch, canvas.caption_from(draw(sketch))
        finally:
            if ax.xaxis.stale or ax.yaxis.stale:  # a mark changed an axis, as named bars do
                frame_for.cache_clear()
                raise NeedsPlainRender

    def marks(self) -> list:
        return [child for child in self.ax.get_children() if child not in self.parts]

    def finish(self, sketch: Sketch) -> str:
        marks = sorted(self.marks(), key=lambda mark: mark.zorder)
        if not all(canvas.FRAME_ZORDER < mark.zorder <= LEGEND_ZORDER for mark in marks):
            raise NeedsPlainRender
        legend = self.legend(*sketch._legend) if sketch._legend else ""
        return f"{self.svg}{layer(marks, 'marks')}{legend}</svg>"

    def legend(self, handles: list, labels: list, options: dict) -> str:
        looks = [look_of(handle) for handle in handles]
        key = pickle.dumps((looks, labels, options))
        follows_data = options.get("loc", "best") in ("best", 0)
        if key != self.last_legend[0] or follows_data or None in looks:
            legend = self.ax.legend(handles=handles, labels=labels, **options)
            svg = layer([legend], "legend")
            box = legend.get_window_extent()
            legend.remove()
            if min(box.min) < 0 or box.x1 > canvas.WIDTH_PT or box.y1 > canvas.HEIGHT_PT:
                raise NeedsPlainRender
            self.last_legend = key, svg
        return self.last_legend[1]


def look_of(handle: Any) -> list | None:
    """All that decides how a mark looks in a legend, or None for the rarer kinds of mark."""
    mark = handle[0] if isinstance(handle, BarContainer) else handle
    if not isinstance(mark, Line2D | Patch | PolyCollection):
        return None
    looks = [getattr(mark, f"get_{name}")() for name in LOOKS if hasattr(mark, f"get_{name}")]
    return [*looks, getattr(mark, "_dash_pattern", None)]  # custom dashes have no getter


def layer(artists: list, name: str) -> str:
    """The artists as SVG elements, without the document around them."""
    return canvas.to_svg(artists, name).partition("</defs>")[2].removesuffix("</svg>\n")


@lru_cache(maxsize=16)
def frame_for(settings: bytes) -> Frame:
    return Frame(pickle.loads(settings))  # pickled by FastRenderer, as a key that is hashable


class FastRenderer:
    """Renders one explorer's pictures, expecting each to have the frame of the one before."""

    def __init__(self) -> None:
        self.settings = pickle.dumps([(name, (0.0, 1.0), {}) for name in LIMITS])

    def __call__(self, draw: canvas.Draw) -> tuple[bytes, str]:
        try:
            return self.on_kept_frame(draw)
        except (NeedsPlainRender, Exception):
            pass  # If the fault is in `draw`, the plain render raises it again, on real Axes.
        return canvas.render(draw)

    def on_kept_frame(self, draw: canvas.Draw) -> tuple[bytes, str]:
        with canvas.course_style():
            frame = frame_for(self.settings)
            sketch, caption = frame.sketch(draw)
            if not {name for name, _, _ in sketch._settings}.issuperset(LIMITS):
                raise NeedsPlainRender
            settings = pickle.dumps(sketch._settings)
            if settings != self.settings:
                frame, self.settings = frame_for(settings), settings
                sketch, caption = frame.sketch(draw)
            return frame.finish(sketch).encode(), caption
