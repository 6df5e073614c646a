"""A cell's output as HTML. One that has been recorded also gets its controls."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote
from urllib.request import urlopen

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from .. import svg
from .markup import from_html
from .sanitising import sanitised

FIGURES = {"picture", "explorer", "workbench", "prediction"}


@dataclass
class Still:
    """One of betalib's pictures as it was stored, with the HTML that stood round it."""

    before: str
    drawing: str  # SVG, or nothing if the starting values have no answer
    caption: str
    after: str

    def inline(self, prefix: str) -> str:
        return sanitised("<".join(svg.pieces(self.drawing, prefix))) if self.drawing else ""


def still_of(output: NotebookNode) -> Still:
    part = from_html(output.data["text/html"])
    for styled in part.select("[style]"):
        del styled["style"]
    children = part.find_all(recursive=False)
    picture = part.select_one("img[src^='data:image/svg']") or part.div
    if picture is None or picture not in children:
        return Still(str(part), "", "", "")
    place = children.index(picture)
    before, after = ("".join(map(str, each)) for each in (children[:place], children[place + 2 :]))
    if picture.name != "img":
        return Still(before, "", picture.text, after)
    with urlopen(str(picture["src"])) as drawing:
        return Still(before, drawing.read().decode(), children[place + 1].text, after)


def plain_html(output: NotebookNode, markdown: Callable[[str], BeautifulSoup]) -> str:
    if output.output_type == "error":
        raise ValueError(f"it stopped with {output.ename}. Mend it, run it and save.")
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="output">{from_html(data["text/html"])}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return str(markdown(text))
    text = escape(output.get("text") or data.get("text/plain", ""))
    for kind in "image/svg+xml", "image/png", "image/jpeg":
        if kind in data:
            content = f",{quote(data[kind])}" if "svg" in kind else f";base64,{escape(data[kind])}"
            return f'<p><img src="data:{kind}{content}" alt="{text}"></p>'
    kind = "printed columns" if "  " in text else "printed"  # spaces that line things up
    return f'<pre class="{kind}">{text}</pre>' if text else ""
