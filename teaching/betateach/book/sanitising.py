"""Leaves a notebook's HTML only what shows: no script, frame, form or comment."""

import nh3

MATHS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub
    msubsup msup mtable mtd mtext mtr munder munderover"""
MATHS_ATTRIBUTES = """accent columnalign columnspacing depth display displaystyle fence form height
    largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize movablelimits
    notation rowspacing rspace scriptlevel separator stretchy symmetric voffset width"""
DRAWING = """svg g defs clipPath marker pattern linearGradient stop path rect circle ellipse line
    polygon polyline text tspan use image"""
PAINT = """fill fill-opacity fill-rule opacity stop-color stroke stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin stroke-opacity stroke-width text-anchor font-size font-style
    font-weight paint-order"""
DRAWING_ATTRIBUTES = f"""{PAINT} clip-path cx cy d dx dy height href marker-end marker-mid
    marker-start markerUnits offset overflow patternUnits points preserveAspectRatio r rx ry
    transform viewBox width x x1 x2 y y1 y2"""


def vet(tag: str, attribute: str, value: str) -> str | None:
    """Only a picture may be a data: address, and only a link may lead off the page."""
    if attribute == "href" and tag != "a":
        return value if value.startswith(("#", "data:image/")) else None
    if attribute == "href" and ":" in value.partition("/")[0].partition("#")[0]:
        return value if value.lower().startswith(("http:", "https:", "mailto:")) else None
    return value


sanitised = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"tfoot", *MATHS.split(), *DRAWING.split()},
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        **{key: set(MATHS_ATTRIBUTES.split()) for key in MATHS.split()},
        **{key: set(DRAWING_ATTRIBUTES.split()) for key in DRAWING.split()},
        "*": {"class", "id", "lang", "style", "tabindex", "title"},
    },
    attribute_filter=vet,
    filter_style_properties={"text-align", "white-space", *PAINT.split()},
    url_schemes={"http", "https", "mailto", "data"},
).clean
