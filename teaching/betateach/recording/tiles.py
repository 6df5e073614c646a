"""Draws every position, and packs neighbouring ones into tiles, which a page loads as needed."""

import itertools
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from lessonkit.errors import NoAnswer
from lessonkit.pictures.fast.renderer import FastRenderer

from .. import assets, svg
from .controls import Axis

TILE_BYTES = 40_000  # a fifth of a second on a slow connection
FEWEST, MOST = 16, 100  # positions in a tile
Position = tuple[int, ...]
Frame = tuple[str, list[str]]  # a caption, and the picture's pieces: none if there is no answer


class PictureGrid:
    """`draw(ax, position)` at each position along `axes`."""

    def __init__(self, axes: list[Axis], draw: Callable[[Any, Position], object], prefix: str):
        self.axes, self.draw, self.prefix = axes, draw, prefix
        self.shape = [len(axis.values) for axis in axes]
        self.start = tuple(axis.start for axis in axes)
        self.render = FastRenderer()

    def frame(self, position: Position) -> Frame:
        try:
            drawing, caption = self.render(lambda ax: self.draw(ax, position))
        except NoAnswer as reason:
            return str(reason), []
        except Exception as bug:
            pairs = zip(self.axes, position, strict=True)
            where = ", ".join(f"{axis.label} = {axis.readings[index]}" for axis, index in pairs)
            raise ValueError(
                f"drawing failed at {where}, with {type(bug).__name__}: {bug}. "
                "Where the values have no answer, raise NoAnswer."
            ) from None
        return caption, svg.pieces(drawing.decode(), self.prefix)

    def tile_shape(self) -> list[int]:
        """As near a cube as may be, and smaller where each picture is heavy."""
        first, middle = self.frame(self.start), self.frame(tuple(n // 3 for n in self.shape))
        cost = len(tile([first, middle])) - len(tile([first]))
        room = min(MOST, max(FEWEST, TILE_BYTES // max(cost, 1)))
        sides = [1] * len(self.shape)
        while growing := [
            axis
            for axis, side in enumerate(sides)
            if side < self.shape[axis] and math.prod(sides) // side * (side + 1) <= room
        ]:
            sides[min(growing, key=sides.__getitem__)] += 1
        return sides

    def record(self, folder: Path) -> dict[str, Any]:
        """Write the tiles, and say how a page finds a position in them."""
        sides = self.tile_shape()
        stretches = [
            [range(low, min(low + side, size)) for low in range(0, size, side)]
            for size, side in zip(self.shape, sides, strict=True)
        ]
        names = [
            assets.put(folder, tile(map(self.frame, itertools.product(*block))), ".js")
            for block in itertools.product(*stretches)
        ]
        return {"axes": [axis.for_page() for axis in self.axes], "sides": sides, "tiles": names}


def tile(frames: Iterable[Frame]) -> bytes:
    """Each frame as its caption and pieces. A piece that has come before is only its number."""
    seen: dict[str, int] = {}
    packed = []
    for caption, pieces in frames:
        row: list[str | int] = [caption]
        for piece in pieces:
            row.append(seen.get(piece, piece))
            seen.setdefault(piece, len(seen))
        packed.append(row)
    return assets.packet(packed)
