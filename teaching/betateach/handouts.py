"""`betalib handouts`: each lesson as one HTML file that needs nothing else, and an index."""

import re
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader
from nbconvert.filters.markdown_mistune import InvalidNotebook, MarkdownWithMath
from nbformat import NotebookNode

from betalib.course import lessons

from .mathml import MathRenderer, maths_font

TEMPLATES = Environment(loader=PackageLoader("betateach"), autoescape=True)
SPOILER = re.compile(r"^[^#\n]*\b(check|hint|solution)\(\s*[\"']", re.MULTILINE)
RAW_TEX = re.compile(r"\$\$|\$?\\[A-Za-z]{2,}|\$\S*[\^_]\S*")


@dataclass
class Handout:
    file: str
    title: str
    question: str  # HTML
    body: BeautifulSoup


def write_handouts(folder: Path, source: Path | None = None, code: bool = False) -> list[Path]:
    """Export the lessons, or the notebooks in `source`. If one fails, nothing is written."""
    notebooks = sorted(source.glob("[!.]*.ipynb")) if source else lessons()
    if not notebooks:
        raise ValueError(f"There are no notebooks in {source}.")
    if any(path.stem.lower() == "index" for path in notebooks):
        raise ValueError("Rename index.ipynb: its handout would take the place of the index.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the handouts.")
    pages = site([handout(path, notebooks, code) for path in notebooks])
    if theirs := [name for name in pages if not replaceable(folder / name)]:
        raise ValueError(
            f"Nothing was written, because {folder} has files that this command did not write, or "
            f"that were edited since: {', '.join(theirs)}. Move them, or name another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name, html in pages.items():
        (folder / name).write_bytes(sealed(html.encode()))
    return [folder / name for name in pages]


def sealed(page: bytes) -> bytes:
    return page + b"\n<!-- betalib handouts %s -->" % sha256(page).hexdigest().encode()


def replaceable(path: Path) -> bool:
    """Is there nothing here, or a page exactly as this command wrote it?"""
    if not path.is_file():
        return not (path.exists() or path.is_symlink())
    content = path.read_bytes()
    return content == sealed(content.rpartition(b"\n")[0])


def site(handouts: list[Handout]) -> dict[str, str]:
    formulas = "".join(math.text for each in handouts for math in each.body.find_all("math"))
    shared = {"font": maths_font(formulas), "handouts": handouts}
    pages = {"index.html": TEMPLATES.get_template("contents.html").render(shared)}
    for before, this, after in zip(
        [None, *handouts], handouts, [*handouts[1:], None], strict=False
    ):
        template = TEMPLATES.get_template("handout.html")
        pages[this.file] = template.render(shared, this=this, before=before, after=after)
    return pages


def handout(path: Path, notebooks: list[Path], code: bool) -> Handout:
    try:
        cells = nbformat.read(path, as_version=4).cells
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from None
    body = BeautifulSoup("", "html.parser")
    for number, cell in enumerate(cells, 1):
        try:
            body.append(on_paper(cell_html(cell, path.absolute().parent, code)))
        except (ValueError, InvalidNotebook) as error:
            raise ValueError(f"{path.name}, cell {number}: {error}") from None
    relink(body, {each.name for each in notebooks})
    title = body.h1.text if body.h1 else path.stem
    question = body.select_one("h1 ~ p > strong:only-child")
    return Handout(f"{path.stem}.html", title, question.decode_contents() if question else "", body)


def cell_html(cell: NotebookNode, folder: Path, code: bool) -> str:
    tags = cell.metadata.get("tags", [])
    if "model-answer" in tags:
        return '<div class="room long"></div>'
    if "exercise" in tags:  # a teacher's copy may hold the answer, so keep only a def line
        signature = re.match(r"def .*?\):", cell.source)
        if signature:
            return f'<div class="room long"><code>{escape(signature[0])}</code></div>'
        return '<div class="room"></div>'
    if "about-code" in tags and not code:
        return ""
    if cell.cell_type == "markdown":
        return markdown_html(cell.source, folder, cell.get("attachments"))
    if cell.cell_type != "code" or not cell.source.strip() or SPOILER.search(cell.source):
        return ""
    if cell.execution_count is None:
        raise ValueError("it has not been run. Choose Run All Cells, save, and try again.")
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    listing = f'<pre class="code">{escape(cell.source)}</pre>' if code and not folded else ""
    return listing + "".join(output_html(output, folder) for output in cell.outputs)


def markdown_html(text: str, folder: Path, attachments: dict | None = None) -> str:
    renderer = MathRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    html = MarkdownWithMath(renderer).render(text)
    for piece in BeautifulSoup(html, "html.parser").find_all(string=RAW_TEX):
        if not piece.find_parent(["code", "pre"]):
            raise ValueError(
                f"{piece.strip()[:80]!r} would show as raw TeX. Put a formula between dollar "
                "signs, with a blank line after any HTML tag; put other text in backticks."
            )
    # Pictures last: embedding them while rendering would close each <details> at its summary.
    return MathRenderer(escape=False, embed_images=True, path=str(folder)).block_html(html)


def output_html(output: NotebookNode, folder: Path) -> str:
    if output.output_type == "error":
        raise ValueError(f"it stopped with {output.ename}. Mend it, run it and save.")
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markdown_html(text, folder)
    text = escape(output.get("text") or data.get("text/plain", ""))
    for kind in "image/svg+xml", "image/png", "image/jpeg":
        if kind in data:
            content = f",{quote(data[kind])}" if "svg" in kind else f";base64,{data[kind]}"
            return f'<p><img src="data:{kind}{content}" alt="{text}"></p>'
    return f'<pre class="printed">{text}</pre>' if text else ""


def on_paper(html: str) -> BeautifulSoup:
    """Unfold the derivations, and take out what only a running notebook can act on."""
    part = BeautifulSoup(html, "html.parser")
    for live in part.select(".betalib-live, script"):
        live.decompose()
    for details in part.select("details"):
        details["open"] = ""
    for heading in part.select("h1, h2, h3, h4"):
        heading["id"] = heading.text.replace(" ", "-")  # as in JupyterLab
    for table in part.select("table"):
        table.wrap(part.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    for embedded in part.select("[src]:not([src^='data:'])"):
        raise ValueError(
            f"cannot include {embedded['src']}. Keep pictures in the notebook's own folder."
        )
    return part


def relink(body: BeautifulSoup, notebooks: set[str]) -> None:
    """Point links at the other handouts. A link to a file that is not exported becomes text."""
    for link in body.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc or not url.path:
            continue
        name = url.path.removeprefix("./")
        if unquote(name) in notebooks:
            link["href"] = url._replace(path=name.removesuffix(".ipynb") + ".html").geturl()
        else:
            link.unwrap()
