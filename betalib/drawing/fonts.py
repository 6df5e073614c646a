"""Fonts for a user's own words in a PNG. matplotlib's has no Chinese or Hindi, and draws boxes."""

from collections.abc import Sequence
from os.path import exists

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font


def fonts_for(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The installed font families that spell these names, and the names that none can spell."""
    lacking, families = set(filter(str.isprintable, "".join(names))), []
    installed = {font.name for font in fontManager.ttflist if exists(font.fname)}
    # "Last Resort" has a box for every letter. Sans-serif fonts match the rest of the picture.
    others = sorted(
        (n for n in installed if "Last Resort" not in n), key=lambda n: ("Sans" not in n, n)
    )
    for family in "DejaVu Sans", *others:
        if not lacking:
            break
        font = get_font(findfont(FontProperties(family=[family])))
        if found := {letter for letter in lacking if font.get_char_index(ord(letter))}:
            families.append(family)
            lacking -= found
    return families or ["DejaVu Sans"], [name for name in names if lacking.intersection(name)]
