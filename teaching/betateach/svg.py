"""Makes matplotlib's SVG small, and fit to stand in a page beside others."""

import re
from functools import cache, lru_cache
from operator import sub

PAGE_WIDE = re.compile(r"<(style|metadata)\b.*?</\1>", re.DOTALL)  # book.css has the one rule
OUTLINE = re.compile(r'(?<= d=")[^"]*')
STRAIGHT_RUN = re.compile(r"M([-\d.\s,L]+)")
LONG_DECIMAL = re.compile(r"(?<=\d\.\d\d)\d+")
UNWANTED = re.compile(r'(?<=^g) id="[^"]*"|font-family: [^;"]*;? ?')
NAME = re.compile(r'( id="|url\(#|href="#)')
PLACE = re.compile(r'( [xy]="-?\d+\.\d\d)\d+')


def pieces(svg: str, prefix: str) -> list[str]:
    """What stands between one "<" and the next. Most recur from one picture to another.

    Every id gains `prefix`, since all the pictures on a page share their ids.
    """
    drawing = PAGE_WIDE.sub("", svg[svg.index("<svg") :])
    return [shrunk(piece, prefix) for piece in drawing.split("<")]


@lru_cache(maxsize=4096)
def shrunk(piece: str, prefix: str) -> str:
    tag, bracket, text = OUTLINE.sub(lambda match: outline(match[0]), piece, 1).partition(">")
    tag = NAME.sub(rf"\g<1>{prefix}", PLACE.sub(r"\1", UNWANTED.sub("", tag)))
    return tag + bracket + (text if text.strip() else "")


def outline(path: str) -> str:
    if "C" in path or "Q" in path:  # small round marks, whose shape needs a second decimal
        return " ".join(LONG_DECIMAL.sub("", path).split())
    return STRAIGHT_RUN.sub(lambda match: steps(match[1]), path)


def steps(run: str) -> str:
    """A line as steps from point to point, which compress far better than places do.

    The points are rounded first, to a tenth, so that no error builds up along the line.
    """
    places = [round(float(each) * 10) for each in run.replace("L", " ").replace(",", " ").split()]
    start, moves = map(tenths, places[:2]), map(tenths, map(sub, places[2:], places))
    return f"M{''.join(start)}" + (f"l{''.join(moves)}" if places[2:] else "")


@cache
def tenths(count: int) -> str:
    return f"{count / 10: }".removesuffix(".0")
