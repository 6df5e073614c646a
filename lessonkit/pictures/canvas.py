"""The blank Axes that every picture starts from, and the plain way to render one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib import RcParams
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from . import palette, svg

Draw = Callable[[Any], object]  # draws on an Axes and returns a caption

WIDTH_PT, HEIGHT_PT = 504, 217  # in points; shown larger, so that 10-point text is easy to read
COLOURS = [palette.BLUE, palette.ORANGE, palette.GREEN, palette.PURPLE, palette.INK, palette.GOLD]
FRAME_ZORDER = 0.6  # axes and title lie under everything that is drawn on them

# matplotlib's defaults in the course's colours, whatever the learner's own settings are.
STYLE: dict[Any, Any] = {
    **{
        key: matplotlib.rcParamsDefault[key]
        for key in matplotlib.rcParamsDefault
        if not key.startswith(("backend", "interactive"))
    },
    **dict.fromkeys(["text.color", "axes.labelcolor"], palette.INK),
    **dict.fromkeys(["xtick.labelcolor", "ytick.labelcolor"], palette.GREY),
    **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], 9),
    **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 3),
    "grid.color": palette.PALE_GREY,
    "svg.fonttype": "none",
    "svg.hashsalt": "betalib",
}

# Sliders may run on a second thread, and matplotlib is not thread-safe.
_LOCK = threading.RLock()
_style: ContextVar[dict[Any, Any] | None] = ContextVar("style", default=None)
_RECORDER = svg.Recorder()
record = _RECORDER.record


class _CourseSettings(RcParams):
    """matplotlib's settings, as the drawing thread sees them. Other threads see their own."""

    def __getitem__(self, key: Any) -> Any:
        style = _style.get()
        return style[key] if style and key in style else RcParams.__getitem__(self, key)


@contextmanager
def course_style(style: dict[Any, Any] | None = None) -> Iterator[None]:
    """Draw alone, in `style`, or else in the style that is in force, or else in STYLE.

    matplotlib has one set of settings for all threads. Its rc_context would restyle a cell that is
    plotting while a slider moves, and then undo that cell's own changes. So their class is swapped.
    """
    settings = matplotlib.rcParams
    with _LOCK:
        token, kind = _style.set(style or _style.get() or STYLE), type(settings)
        settings.__class__ = _CourseSettings
        try:
            yield
        finally:
            settings.__class__ = kind
            _style.reset(token)


class _Canvas(FigureCanvasBase):
    def get_renderer(self) -> svg.Recorder:
        return _RECORDER


def blank_axes() -> Axes:
    """Axes with fixed margins, so that nothing jumps when tick labels change. No pyplot."""
    figure = Figure(figsize=(WIDTH_PT / 72, HEIGHT_PT / 72), dpi=72)
    _Canvas(figure)
    figure.subplots_adjust(left=0.105, right=0.965, bottom=0.18, top=0.895)
    ax = figure.add_subplot()
    ax.set_prop_cycle(color=COLOURS)
    ax.set_axisbelow(True)
    ax.locator_params("y", nbins=6, steps=[1, 2, 5, 10])
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set(color=palette.GREY, zorder=FRAME_ZORDER)
    ax.tick_params(color=palette.GREY)
    return ax


def make_room_for_title(ax: Axes) -> None:
    """Lift a title clear of the row where a legend goes."""
    figure = figure_of(ax)
    if ax.get_title():
        figure.subplots_adjust(top=0.81)
        lift = ScaledTranslation(0, 0.2, figure.dpi_scale_trans)
        ax.title.set(transform=ax.title.get_transform() + lift, zorder=FRAME_ZORDER)


def figure_of(ax: Axes) -> Figure:
    assert isinstance(ax.figure, Figure)
    return ax.figure


def plain_figure(draw: Draw) -> tuple[Figure, str]:
    """Call `draw` on new Axes; return their Figure, with room for everything, and the caption."""
    with course_style():
        ax = blank_axes()
        caption = caption_from(draw(ax))
        make_room_for_title(ax)
        figure, legend = figure_of(ax), ax.get_legend()
        box = figure.get_tightbbox(bbox_extra_artists=[legend] if legend else [])
        if min(box.min) < 0 or box.x1 * 72 > WIDTH_PT or box.y1 * 72 > HEIGHT_PT:
            figure.tight_layout(pad=0.5)
    return figure, caption


def as_file(figure: Figure, kind: str, dpi: int = 144) -> bytes:
    with course_style():
        if kind == "svg" and svg.supports(shapes := record([figure])):
            return svg.document(shapes, WIDTH_PT, HEIGHT_PT)
        file = BytesIO()
        undated = {"svg": {"Date": None}, "png": {"Software": None}}.get(kind)
        figure.savefig(file, format=kind, dpi=dpi, metadata=undated)
    return file.getvalue()


def render(
    draw: Draw, kind: str = "svg", dpi: int = 144, style: dict | None = None
) -> tuple[bytes, str]:
    """The plain way: the picture as an svg, png or pdf file, and its caption."""
    with course_style(STYLE | (style or {})):
        figure, caption = plain_figure(draw)
        return as_file(figure, kind, dpi), caption


def caption_from(result: object) -> str:
    """What `draw` returned, if that is text. `lambda ax: ax.plot(...)` has no caption."""
    return result if isinstance(result, str) else ""
