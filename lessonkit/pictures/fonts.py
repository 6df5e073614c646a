"""Fonts for a user's own words in a PNG. matplotlib's has no Chinese or Hindi, and draws boxes."""

from collections.abc import Sequence
from os.path import exists

from matplotlib.font_manager import fontManager, get_font


def fonts_for(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The installed font families that spell these names, and the names that none can spell."""
    lacking, families = set(filter(str.isprintable, "".join(names))), []
    regular = [font for font in fontManager.ttflist if (font.weight, font.style) == (400, "normal")]
    files = {font.name: font.fname for font in regular if exists(font.fname)}
    # "Last Resort" has a box for every letter. Sans-serif fonts match the rest of the picture.
    others = [family for family in sorted(files) if "Last Resort" not in family]
    for family in "DejaVu Sans", *sorted(others, key=lambda family: "Sans" not in family):
        if not lacking:
            break
        font = get_font(files[family])
        if found := {letter for letter in lacking if font.get_char_index(ord(letter))}:
            families.append(family)
            lacking -= found
    return families or ["DejaVu Sans"], [name for name in names if lacking.intersection(name)]
