"""A small matplotlib backend: artists become Shapes, and Shapes become a compact SVG file.

Shapes can be kept, moved and put together again, which matplotlib's own SVG cannot.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape
from itertools import groupby
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

UNITS = 10  # to a point. Coordinates are whole numbers of these, and y runs upwards until written.
FAR = 10_000  # units. Browsers are slow and inexact with paths that go far out of the picture.
MOVE, LINE, CLOSE = 1, 2, 79  # matplotlib's path codes
_STEPS = {MOVE: "M%d %d", LINE: "l%d %d", CLOSE: "z%.0s%.0s"}
_ANCHORS = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}
_FONTS = "DejaVu Sans,Verdana,Arial,sans-serif"
_BOX = np.array([MOVE, LINE, LINE, LINE, LINE, LINE], np.uint8)  # a text's anchor, then its box


@dataclass(eq=False)
class Shape:
    """A path, a marker at each of some points, or a line of text with the box around it."""

    kind: str  # "line", "tint", "solid", "markers", "text", or "unsupported"
    points: NDArray
    codes: NDArray
    style: str = ""
    definitions: tuple[str, ...] = ()
    text: str = ""  # an element, with gaps for its place
    size: float = 0  # a marker's radius
    apart: bool = False  # is each piece of the path painted by itself, as bars are?

    def at(self, points: NDArray, codes: NDArray, apart: bool = False) -> "Shape":
        return Shape(
            self.kind, points, codes, self.style, self.definitions, self.text, self.size, apart
        )

    @cached_property
    def element(self) -> str:
        if self.text:
            return self.text % tuple(_whole(self.points[0]))
        steps = _steps(self.points, self.codes)
        if self.kind == "markers":
            steps += "h1"  # an end that takes no marker: browsers differ on a path of one point
        if self.apart:
            steps = "M" + steps[1:].replace("M", '"/><path d="M')
        return f'<path d="{steps}"/>'


class Recorder(RendererBase):
    def __init__(self, dpi: float = 72) -> None:
        super().__init__()
        self.dpi, self.scale = dpi, Affine2D().scale(UNITS * 72 / dpi)
        self.shapes: list[Shape] = []

    def record(self, artists: Iterable[Artist]) -> list[Shape]:
        outer, self.shapes = self.shapes, []  # labels record the curves while being recorded
        try:
            for artist in artists:
                artist.draw(self)
            return self.shapes
        finally:
            self.shapes = outer

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        paint, opacity = _paint(gc, rgbFace)
        kind = "solid" if opacity > 0.4 else "tint" if opacity else "line"
        points = self.scale.transform(transform.transform(path.vertices))
        self.add(gc, Shape(kind, *outline(points, path.codes, kind), paint))

    def draw_markers(
        self, gc: Any, marker: Any, scale: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        places = self.scale.transform(transform.transform(path.vertices))
        if places.shape == (1, 2) and not places.any():  # how a collection draws a lone polygon
            return self.draw_path(gc, marker, scale, rgbFace)
        corners = self.scale.transform(scale.transform(marker.vertices))
        points, codes = outline(corners, marker.codes, "line")
        name, definition = _define(
            "marker",
            'markerUnits="userSpaceOnUse" overflow="visible">'
            f'<path d="{_steps(points, codes)}" {_paint(gc, rgbFace)[0]}/>',
        )
        style = f'marker-start="url(#{name})" marker-mid="url(#{name})"'
        size = abs(points).max(initial=0)
        self.add(
            gc, Shape("markers", *outline(places, None, "markers"), style, (definition,), size=size)
        )

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any, mtext: Any
    ) -> None:
        if ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # as outlines
        width, size = self.get_text_width_height_descent(s, prop, False)[0], prop.get_size()
        # Held by its middle or its end, text stays in place where a browser has another font.
        share, anchor = _ANCHORS[mtext.get_horizontalalignment() if mtext else "left"]
        low, high = self.points_to_pixels(np.array([-0.2, 0.75]) * size)
        box = np.array([share, 0, 1, 1, 0, 0]) * width + 1j * np.array(
            [0, low, low, high, high, low]
        )
        box = (x + 1j * y + box * np.exp(1j * math.radians(angle))) * UNITS * 72 / self.dpi
        style = f'fill="{to_hex(gc.get_rgb())}" font-size="{size * UNITS:g}"' + _unless_usual(
            ("fill-opacity", f"{gc.get_rgb()[3]:.3g}", "1"),
            ("text-anchor", anchor, "start"),
            ("font-weight", prop.get_weight(), "normal"),
            ("font-style", prop.get_style(), "normal"),
            ("font-family", escape(",".join(prop.get_family())), "sans-serif"),
        )
        place = f'transform="translate(%d %d)rotate({-angle:g})"' if angle else 'x="%d" y="%d"'
        words = escape(re.sub(r"[\x00-\x1f]", " ", s)).replace("%", "%%")
        text = f"<text {place}>{words}</text>"
        self.add(gc, Shape("text", np.column_stack([box.real, box.imag]), _BOX, style, text=text))

    def draw_image(self, *_: Any, **__: Any) -> None:
        self.shapes.append(Shape("unsupported", np.empty((0, 2)), np.empty(0)))

    draw_gouraud_triangles = draw_image

    def add(self, gc: Any, shape: Shape) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] or gc.get_sketch_params():
            self.draw_image()
        if box := gc.get_clip_rectangle():
            x, y, width, height = (round(value * UNITS) for value in box.bounds)
            area = f'><path d="M{x} {-y}h{width}v{-height}h{-width}z"/>'
            name, definition = _define("clipPath", area)
            shape.style += f' clip-path="url(#{name})"'
            shape.definitions += (definition,)
        self.shapes.append(shape)

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self.points_to_pixels(np.array(_measure(s, prop.copy(), ismath)))

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def flipy(self) -> bool:
        return False


_measure = lru_cache(4096)(text_to_path.get_text_width_height_descent)


def outline(points: NDArray, codes: Any, kind: str) -> tuple[NDArray, NDArray]:
    """The points and codes of a path, in straight steps, with no gaps and nothing far away."""
    if kind == "markers":
        points, codes = points[(abs(points) < FAR).all(axis=1)], None
    elif len(points):
        curved = codes is not None and (Path.CURVE3 in codes or Path.CURVE4 in codes)
        far = not abs(points).max() < FAR
        if far or curved or len(points) > 20:
            path, limits = Path(points, codes), (-FAR, -FAR, FAR, FAR)
            if far and kind != "line":
                path = path.cleaned(remove_nans=True).clip_to_bbox(Bbox.from_extents(*limits))
            path.simplify_threshold = 0.7
            path = path.cleaned(
                remove_nans=True,
                clip=limits if far and kind == "line" else None,
                simplify=not curved,
            )
            return np.asarray(path.vertices)[:-1], np.asarray(path.codes)[:-1]
    if codes is None:
        codes = np.full(len(points), LINE, np.uint8)
        codes[:1] = MOVE
    return points, codes


def _paint(gc: Any, face: Any) -> tuple[str, float]:
    """The attributes that fill and stroke a path, and how opaque the filling is."""
    paint, opacity, colour = "", 0, gc.get_rgb()
    if face is not None:
        opacity = gc.get_alpha() if gc.get_forced_alpha() else (*face, 1)[3]
    if opacity:
        paint = f' fill="{to_hex(face)}"' + _unless_usual(("fill-opacity", f"{opacity:.3g}", "1"))
    if gc.get_linewidth() and colour[3]:
        offset, dashes = gc.get_dashes()
        pattern = "" if dashes is None else " ".join(f"{dash * UNITS:.3g}" for dash in dashes)
        paint += f' stroke="{to_hex(colour)}" stroke-width="{gc.get_linewidth() * UNITS:.3g}"'
        paint += _unless_usual(
            ("stroke-opacity", f"{colour[3]:.3g}", "1"),
            ("stroke-dasharray", pattern, ""),
            ("stroke-dashoffset", f"{(offset or 0) * UNITS:.3g}", "0"),
            ("stroke-linejoin", gc.get_joinstyle(), "round"),
            ("stroke-linecap", gc.get_capstyle().replace("projecting", "square"), "butt"),
        )
    return paint.strip(), opacity


def _unless_usual(*attributes: tuple[str, object, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value, usual in attributes if value != usual)


def _define(tag: str, rest: str) -> tuple[str, str]:
    """An element that others refer to, and its name, which depends only on what it holds."""
    name = f"d{crc32(rest.encode()):x}"
    return name, f'<{tag} id="{name}" {rest}</{tag}>'


def _whole(points: NDArray) -> NDArray:
    return np.floor(points * (1, -1) + 0.5003).astype(int)  # exact halves are common: avoid them


def _steps(points: NDArray, codes: NDArray) -> str:
    """Each point as a step from the last, which is shorter and compresses better."""
    places = _whole(points)
    places[1:] -= places[:-1] * (codes[1:, None] == LINE)
    return codes.tobytes().decode().translate(_STEPS) % tuple(places.ravel().tolist())


def supports(shapes: list[Shape]) -> bool:
    """Images, hatching and the like are left to matplotlib's own SVG."""
    return all(shape.kind != "unsupported" for shape in shapes)


def document(shapes: list[Shape], width: int, height: int) -> bytes:
    """An SVG file of `width` by `height` points. Neighbours of one style share a group."""
    shapes = [shape for shape in shapes if len(shape.points)]
    definitions = dict.fromkeys(each for shape in shapes for each in shape.definitions)
    groups = [
        f"<g {style}>{''.join(shape.element for shape in group)}</g>"
        for style, group in groupby(shapes, lambda shape: shape.style)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 {-height * UNITS} {width * UNITS} {height * UNITS}" xml:space="preserve" '
        f'fill="none" stroke-linejoin="round" font-family="{_FONTS}">'
        f"<defs>{''.join(definitions)}</defs>{''.join(groups)}</svg>"
    ).encode()
