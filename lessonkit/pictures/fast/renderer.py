"""The fast way to render: let matplotlib draw each thing once, and keep the shapes that it makes.

`draw` is handed a Sketch. Its settings (limits, labels, ticks) are drawn on a kept Frame. Common
marks are copied from samples, and the rest are drawn on the Frame and wiped off again. Whatever
this cannot promise to get right is rendered the plain way instead.
"""

import pickle
from itertools import cycle
from typing import Any

from matplotlib.container import Container

from ...errors import NoAnswer
from .. import canvas, svg
from ..labels import ROW, arrange
from .frame import Drawn, Frame, frame_for, within_picture
from .samples import from_sample
from .sketch import CYCLING, NeedsPlainRender, Sketch, frozen

LEGEND_ZORDER = 5


class FastRenderer:
    """Renders one explorer's pictures. A mark that was in the last one is not drawn again."""

    def __init__(self) -> None:
        self.kept: dict[tuple, Drawn] = {}

    def __call__(self, draw: canvas.Draw) -> tuple[bytes, str]:
        try:
            return self.on_kept_frame(draw)
        except NoAnswer:
            raise
        except (NeedsPlainRender, Exception):
            pass  # If the fault is in `draw`, the plain render raises it again, on real Axes.
        return canvas.render(draw)

    def on_kept_frame(self, draw: canvas.Draw) -> tuple[bytes, str]:
        with canvas.course_style():
            sketch = Sketch()
            caption = canvas.caption_from(draw(sketch))
            frame = frame_for(sketch.settings)
            try:
                shapes = frame.background(sketch.settings) + self.foreground(sketch, frame)
            finally:
                frame.wipe()
        if not svg.supports(shapes):
            raise NeedsPlainRender
        return svg.document(shapes, canvas.WIDTH_PT, canvas.HEIGHT_PT), caption

    def foreground(self, sketch: Sketch, frame: Frame) -> list[svg.Shape]:
        count, row = sketch.row or (None, ROW)
        afresh = row.get("loc", "best") in ("best", 0)  # matplotlib must see what to keep clear of
        earlier, self.kept = self.kept, {}

        def drawn(call: Any, colour: str | None = None, real: bool = afresh) -> Drawn:
            key = frame.view, call if isinstance(call, bytes) else frozen(call), colour
            if real or key not in earlier:
                name, args, options = pickle.loads(key[1])
                options |= {CYCLING[name][0]: colour} if colour else {}
                if real:
                    return frame.make(name, args, options)
                copied = from_sample(frame, name, args, options)
                earlier[key] = copied or frame.make(name, args, options)
            return self.kept.setdefault(key, earlier[key])

        if None in sketch.turns.values():  # only matplotlib can tell who gets which colour
            marks = [drawn(n.call, real=afresh or n in sketch.turns) for n in sketch.marks]
        else:
            cycles = {kind: cycle(canvas.COLOURS) for kind in sketch.turns.values()}
            colours = {note: next(cycles[kind]) for note, kind in sketch.turns.items()}
            marks = [drawn(note.call, colours.get(note)) for note in sketch.marks]
        layers = [(artist.zorder, shapes) for mark in marks for artist, shapes in mark.layers]
        named = [each for mark in marks[:count] for each in mark.named]
        named.sort(key=lambda each: isinstance(each.handle, Container))  # matplotlib's order
        if sketch.row:
            layers.append((LEGEND_ZORDER, within_picture(frame.legend(named, row, afresh))))
        if any(zorder <= canvas.FRAME_ZORDER for zorder, _ in layers):
            raise NeedsPlainRender
        shapes = [shape for _, own in sorted(layers, key=lambda layer: layer[0]) for shape in own]
        if sketch.labelled and not sketch.row:
            texts, rest = arrange(named, shapes, frame.ax.bbox.get_points() * svg.UNITS)
            for args, style in texts:
                [(_, label)] = drawn(("text", args, style | {"transform": Sketch.transAxes})).layers
                shapes += label
            if rest:
                shapes += frame.legend(rest, ROW, afresh)
        return shapes
