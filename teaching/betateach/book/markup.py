"""Markdown, HTML and code from a notebook, as safe HTML that suits a page of any width."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.markdown_mistune import InvalidNotebook, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .mathml import MathRenderer
from .sanitising import sanitised

RAW_TEX = re.compile(r"\$\$|\$?\\[A-Za-z]{2,}|\$\S*[\^_]\S*")
A_BETA = re.compile(r"Beta\([^()]{,18}\)")  # which no line break may split
PHONE_CHARACTERS = 50  # how many fit across a table on a phone, at two more for each column


def from_markdown(text: str, folder: Path, attachments: dict | None = None) -> BeautifulSoup:
    renderer = MathRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    try:
        html = MarkdownWithMath(renderer).render(text)
    except InvalidNotebook as error:
        raise ValueError(str(error)) from None
    # Pictures last: embedding them while rendering would close each <details> at its summary.
    if "<img" in html:
        html = MathRenderer(escape=False, embed_images=True, path=str(folder)).block_html(html)
    part = from_html(html)
    for piece in part.find_all(string=RAW_TEX):
        if not piece.find_parent(["code", "pre"]):
            raise ValueError(
                f"{piece.strip()[:80]!r} would show as raw TeX. Put a formula between dollar "
                "signs, with a blank line after any HTML tag; put other text in backticks."
            )
    for piece in part.find_all(string=A_BETA):
        if not piece.find_parent(["code", "pre", "math", "svg"]):
            whole = A_BETA.sub(r'<span class="whole">\g<0></span>', escape(piece, quote=False))
            piece.replace_with(BeautifulSoup(whole, "html.parser"))
    return part


def from_html(html: str) -> BeautifulSoup:
    part = BeautifulSoup(sanitised(html), "html.parser")
    for advice in part.select(".betalib-live"):  # what only a notebook can act on
        advice.decompose()
    for heading in part.select("h1, h2, h3, h4"):
        heading["id"] = heading.text.replace(" ", "-")  # as in JupyterLab
    for table in part.select("table"):
        table.wrap(part.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
        stack_if_wide(table)
    for embedded in part.select("[src]:not([src^='data:'])"):
        raise ValueError(
            f"cannot include {embedded['src']}. Keep pictures in the notebook's own folder."
        )
    return part


def stack_if_wide(table: Tag) -> None:
    """On a phone, a table that cannot fit becomes a card for each row, with every cell labelled."""
    rows = [row.find_all(["th", "td"]) for row in table.select("tr")]
    if not table.thead or len(set(map(len, rows))) != 1:
        return
    widths = [max(map(least_width, column)) + 2 for column in zip(*rows, strict=True)]
    if sum(widths) > PHONE_CHARACTERS:
        table["class"] = "wide"
        for row in rows[1:]:
            for heading, cell in zip(rows[0], row, strict=True):
                cell["data-label"] = heading.text


def least_width(cell: Tag) -> int:
    """The longest run of characters that cannot be wrapped."""
    unbroken = [whole.text for whole in cell.select("math, code")]
    return max(map(len, [*unbroken, *cell.text.split(), ""]))


def listing(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code">{coloured.rstrip()}</pre>'


def relink(part: BeautifulSoup, pages: Mapping[str, str]) -> None:
    """Point links at the notebooks' pages. A link to a file that is not exported becomes text."""
    for link in part.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc or not url.path:
            continue
        if page := pages.get(unquote(url.path.removeprefix("./"))):
            link["href"] = url._replace(path=quote(page)).geturl()
        else:
            link.unwrap()
