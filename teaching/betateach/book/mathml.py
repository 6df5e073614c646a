"""Markdown to HTML with its TeX as MathML, which browsers typeset with no script."""

import re
from html import unescape
from importlib.metadata import distribution
from io import BytesIO
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer

PARTS = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2) | {"msubsup": 3}
ENVIRONMENTS = re.compile(r"align\*?|array|cases|[pbvBV]?matrix|split")
BREAKS = [  # the better places first
    {"2em"},  # between equations that stand side by side
    {"1em", "⟶", "→", "⟹", "⇒"},
    {"=", "≈", "∝", "∼"},
    {"+", "−", "×", "·", "⋅"},
    {","},
]
# Browsers show a one-letter name as a character from Unicode's mathematical italics.
ITALICS = [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]


class MathRenderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return markup(mathml(body))

    def block_math(self, body: str) -> str:
        """In nested pieces, so that a narrow page breaks it at the best place that will do."""
        pieces = wrapping(list(mathml(body, "block")[0]), BREAKS)
        return f'<span class="formula" tabindex="0">{pieces}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def wrapping(nodes: list[Element], breaks: list[set[str]]) -> str:
    if not breaks:
        math = Element("math", displaystyle="true")
        math.extend(nodes)
        return markup(math)
    pieces = [nodes[:1]]
    depth = 0  # of brackets, inside which only a comma allows a break
    for last, node in pairwise(nodes):
        depth = max(0, depth + (last.text in ("(", "[")) - (last.text in (")", "]")))
        sign = node.get("width", "") if node.tag == "mspace" else node.text or ""
        if "," in breaks[0]:
            pieces += [[]] if last.text == "," else []
        elif sign in breaks[0] and not depth and node.get("form") != "prefix":
            pieces.append([])
            if node.tag == "mo":
                node.set("form", "infix")  # as it was before it began a piece
        pieces[-1].append(node)
    if len(pieces) == 1:
        return wrapping(nodes, breaks[1:])
    return "".join(f"<span>{wrapping(piece, breaks[1:])}</span>" for piece in pieces)


def markup(math: Element) -> str:
    return tostring(math, encoding="unicode", method="html")


def mathml(tex: str, display: str = "inline") -> Element:
    """Typeset one formula. latex2mathml passes over most mistakes, so look for them here."""

    def refusal(reason: str) -> ValueError:
        return ValueError(f"cannot typeset ${' '.join(tex.split())}$: {reason}.")

    source = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", tex)
    plain = re.sub(r"\\[\\{}]", "", source)
    if plain.count("{") != plain.count("}"):
        raise refusal("its braces do not pair up")
    for name in re.findall(r"\\begin\{(.*?)\}", source):
        if not ENVIRONMENTS.fullmatch(name):
            raise refusal(f"the environment {name} is not supported")
    try:
        math = convert_to_element(source, display=display)
    except Exception as error:  # its errors share no other base class
        raise refusal(f"it is incomplete ({type(error).__name__})") from None
    for node in math.iter():
        if node.text == "&" or len(node) != PARTS.get(node.tag, len(node)):
            raise refusal("a part is missing, or out of place")
        node.text = re.sub(r"\\([%$&#_])", r"\1", unescape(node.text or ""))
        if command := re.search(r"\\\w+", node.text):
            raise refusal(f"{command[0]} is not supported")
    for node in list(math.iter()):
        refine(node)
    return math


def refine(node: Element) -> None:
    """Follow TeX where latex2mathml does not."""
    text = node.text or ""
    if node.tag == "mi" and len(text) > 1:
        node.set("class", "function")  # log θ, with a gap
    if node.tag == "mi" and re.fullmatch("[Α-Ω]", text):
        node.set("mathvariant", "normal")
    if text == "~" and node.tag != "mtext":  # what \sim becomes
        node.tag, node.text = "mo", "∼"
    if node.tag == "msup" and node[1].text == "′":
        node.tag = "mrow"  # the font's prime is raised already
    if node.tag == "munder" and node[1].text == "⏟":  # Chromium may paint only part of this one
        node.tag, node.attrib, node[1:] = "mrow", {"class": "underbrace"}, []
    if node.get("minsize"):
        node.attrib |= {"stretchy": "true", "symmetric": "true"}
    scripts = node[1:] if node.tag in ("msub", "msup", "msubsup") else []
    tight = [operator for script in scripts for operator in script.iter("mo")]
    for operator in [node] if node.tag == "mo" and text in (".", "/") else tight:
        operator.attrib |= {"lspace": "0", "rspace": "0"}
    for index, child in reversed(list(enumerate(node))):
        if child.text == "−" and index and node[index - 1].text in ("=", "(", "[", ","):
            child.set("form", "prefix")
        if child.get("linethickness") == "0" and 0 < index < len(node) - 1:
            opening, _, closing = binomial = node[index - 1 : index + 2]
            if opening.get("minsize"):  # fixed brackets are too large inside a line or a fraction
                opening.attrib, closing.attrib = {}, {}
                row = Element("mrow")
                row.extend(binomial)
                node[index - 1 : index + 2] = [row]


def maths_font(text: str) -> bytes:
    """STIX Two Math, cut down to `text`, as WOFF2. Many devices have no font for formulas."""
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = TTFont(str(path), recalcTimestamp=False)
    options = subset.Options(layout_features=["ssty"], hinting=False, name_IDs=["*"])
    options.drop_tables += ["FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=ITALICS, text=text + "√")
    cutter.subset(font)
    font.flavor, file = "woff2", BytesIO()
    font.save(file)
    return file.getvalue()
