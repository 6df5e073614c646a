"""A cell's output as HTML. One that has been recorded also gets its controls."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from .. import svg
from .markup import from_html
from .sanitising import sanitised


@dataclass
class Still:
    """The parts of one of the course's pictures, from its output's metadata."""

    svg: str  # in base64; nothing, if the starting values have no answer
    caption: str
    note: str
    question: list[str]  # a prediction's title, its text, and each way to answer it

    def inline(self, prefix: str) -> str:
        drawing = b64decode(self.svg).decode()
        return sanitised("<".join(svg.pieces(drawing, prefix))) if drawing else ""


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
