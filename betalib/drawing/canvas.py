"""The blank Axes that every picture starts from, and the plain way to render one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO, StringIO
from typing import Any

import matplotlib
from matplotlib import RcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from . import palette

Draw = Callable[[Any], object]  # draws on an Axes and returns a caption

WIDTH_PT, HEIGHT_PT = 504, 217  # in points; shown larger, so that 10-point text is easy to read
COLOURS = [palette.BLUE, palette.ORANGE, palette.GREEN, palette.PURPLE, palette.INK, palette.GOLD]
FRAME_ZORDER = 0.6  # axes and title lie under everything that is drawn on them

# matplotlib's defaults, whatever the learner's own settings are. Text stays text in the SVG.
STYLE: dict[Any, Any] = {
    **{
        key: value
        for key, value in dict.items(matplotlib.rcParamsDefault)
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


_overrides: ContextVar[dict[Any, Any] | None] = ContextVar("overrides", default=None)


class _Overridden(RcParams):
    """matplotlib's settings, as the drawing thread sees them. Other threads see their own."""

    def __getitem__(self, key: Any) -> Any:
        overrides = _overrides.get()
        return overrides[key] if overrides and key in overrides else RcParams.__getitem__(self, key)


@contextmanager
def course_style(style: dict[Any, Any] = STYLE) -> Iterator[None]:
    """Draw alone and in `style`. rc_context would also restyle a cell that is plotting just now."""
    settings = matplotlib.rcParams
    with _LOCK:
        differing = {key: value for key, value in style.items() if settings._get(key) != value}
        token, kind = _overrides.set((_overrides.get() or {}) | differing), type(settings)
        settings.__class__ = _Overridden
        try:
            yield
        finally:
            settings.__class__ = kind
            _overrides.reset(token)


def blank_axes() -> Axes:
    """Axes with fixed margins, so that nothing jumps when tick labels change. No pyplot."""
    figure = Figure(figsize=(WIDTH_PT / 72, HEIGHT_PT / 72), dpi=72)
    FigureCanvasSVG(figure)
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


def overflows(ax: Axes) -> bool:
    """Does a label, a legend or a colour bar reach past the edge of the picture?"""
    figure, legend = figure_of(ax), ax.get_legend()
    box = figure.get_tightbbox(bbox_extra_artists=[legend] if legend else [])
    return bool(min(box.min) < 0 or box.x1 * 72 > WIDTH_PT or box.y1 * 72 > HEIGHT_PT)


def figure_of(ax: Axes) -> Figure:
    assert isinstance(ax.figure, Figure)
    return ax.figure


def to_svg(artists: list[Artist], layer: str = "figure") -> str:
    """An SVG document of just these artists. Its ids differ from those of any other layer."""
    text = StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with course_style({"svg.hashsalt": layer}):
        renderer = RendererSVG(WIDTH_PT, HEIGHT_PT, text, metadata=no_metadata)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
    return text.getvalue()


def render(
    draw: Draw, kind: str = "svg", dpi: int = 144, style: dict | None = None
) -> tuple[bytes, str]:
    """Call `draw` on new Axes; return the picture as an svg, png or pdf file, and its caption."""
    with course_style(STYLE | (style or {})):
        ax = blank_axes()
        caption = caption_from(draw(ax))
        make_room_for_title(ax)
        figure = figure_of(ax)
        if overflows(ax):
            figure.tight_layout(pad=0.5)
        file = BytesIO()
        undated = {"svg": {"Date": None}, "png": {"Software": None}}.get(kind)
        figure.savefig(file, format=kind, dpi=dpi, metadata=undated)
    return file.getvalue(), caption


def caption_from(result: object) -> str:
    """What `draw` returned, if that is text. `lambda ax: ax.plot(...)` has no caption."""
    return result if isinstance(result, str) else ""
