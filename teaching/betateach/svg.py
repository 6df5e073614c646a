"""Makes an SVG document fit to stand in a page, beside others and in the page's own type."""

import re
from functools import lru_cache

PAGE_WIDE = re.compile(r"<(style|metadata)\b.*?</\1>", re.DOTALL)  # book.css has that style
NAME = re.compile(r'( id="|url\(#|href="#)')
NUMBER = re.compile(r"[−\d.,%]{1,4}")


def pieces(svg: str, prefix: str) -> list[str]:
    """What stands between one "<" and the next. Most recur from one picture to another.

    Every id gains `prefix`, since all the pictures on a page share their ids.
    """
    drawing = PAGE_WIDE.sub("", svg[svg.index("<svg") :])
    return [adapted(piece, prefix) for piece in drawing.split("<")]


@lru_cache(maxsize=4096)
def adapted(piece: str, prefix: str) -> str:
    tag, bracket, text = piece.partition(">")
    if tag.startswith("text") and NUMBER.fullmatch(text):
        tag += ' class="number"'  # there is room to enlarge it on a phone
    return NAME.sub(lambda name: name[0] + prefix, tag) + bracket + text
