"""One notebook as the body of a page. The site's page is the handout, with live parts added."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from nbformat import NotebookNode

from ..audience import about, is_hidden, kinds_in, predictions_in, revealed_by, tags_of
from .markup import from_markdown, listing, relink
from .outputs import FIGURES, Still, plain_html, still_of
from .shelf import Shelf

TEMPLATES = Environment(
    loader=PackageLoader("betateach"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
PARTS: Any = TEMPLATES.get_template("parts.html").module
THUMBNAIL_BYTES = 50_000  # a scatter of thousands of dots would slow the front page


@dataclass
class Section:
    title: str
    id: str
    veils: list[str]


@dataclass
class Chapter:
    """`audience` is an entry of audience.json."""

    name: str
    shelf: Shelf
    audience: str
    title: str = ""
    question: str = ""  # HTML
    thumbnail: str = ""  # SVG
    showpiece: str = ""  # HTML: the explorer that is tagged for the front page
    sections: list[Section] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)  # those that the page can mark
    predictions: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.file, self.live = self.shelf.pages[self.name], self.audience == "site"
        self.folded: list[str] = []  # code and text about it, until an output or prose ends it
        self.has_code, self.figures = False, 0
        blocks = []
        for number, cell in enumerate(self.shelf.notebooks[self.name].cells, 1):
            try:
                blocks += self.blocks_of(cell)
            except ValueError as error:
                raise ValueError(f"{self.name}, cell {number}: {error}") from None
        blocks.append(([], self.fold()))
        self.body = Markup("\n").join(
            PARTS.veil(veils, Markup("\n".join(html for _, html in run)))
            for veils, run in groupby((block for block in blocks if block[1]), lambda b: b[0])
        )
        self.title = self.title or self.name.removesuffix(".ipynb")
        numbered = re.fullmatch(r"Lesson (\d+)\. (.*)", self.title)
        self.number, self.short_title = numbered.groups() if numbered else ("", self.title)

    def blocks_of(self, cell: NotebookNode) -> list[tuple[list[str], str]]:
        """Pieces of HTML, each with the predictions that it must wait for."""
        veils = sorted(revealed_by(cell) & set(self.predictions)) if self.live else []
        earlier = []
        if self.folded and veils != self.folded_veils:
            earlier = [(self.folded_veils, self.fold())]
        self.folded_veils: list[str] = veils
        html = self.html_of(cell, veils)
        self.predictions += predictions_in(cell)
        return [*earlier, (veils, html)]

    def html_of(self, cell: NotebookNode, veils: list[str]) -> str:
        tags, hidden = tags_of(cell), is_hidden(cell, self.audience)
        if "exercise" in tags:
            return self.fold() + self.exercise(cell)
        if "model-answer" in tags:
            answer = "" if hidden else self.prose(cell, veils)
            return self.fold() + str(PARTS.model_answer(Markup(answer)))
        if hidden or cell.cell_type == "raw" or not cell.source.strip():
            return ""
        if cell.cell_type == "code":
            return self.code(cell, veils)
        if self.live and "about-code" in tags:
            self.folded.append(str(self.markdown(cell.source, cell.get("attachments"))))
            return ""
        return self.fold() + self.prose(cell, veils)

    def markdown(self, text: str, attachments: dict | None = None) -> BeautifulSoup:
        part = from_markdown(text, self.shelf.folder, attachments)
        relink(part, self.shelf.pages)
        return part

    def prose(self, cell: NotebookNode, veils: list[str]) -> str:
        part = self.markdown(cell.source, cell.get("attachments"))
        if not self.live:
            for derivation in part.select("details"):
                derivation["open"] = ""
        self.sections += [Section(h2.text, str(h2["id"]), veils) for h2 in part.select("h2")]
        if part.h1 and not self.title:
            self.title = part.h1.text
            if label := re.match(r"Lesson \d+\. ", part.h1.string or ""):
                rest = self.title[label.end() :]
                part.h1.clear()
                part.h1.append(BeautifulSoup(PARTS.title(label[0][:-2], rest), "html.parser"))
            question = part.select_one("h1 ~ p > strong:only-child")
            if question and question.parent and question.parent.text == question.text:
                self.question, question.parent["class"] = question.decode_contents(), "question"
        return str(part)

    def code(self, cell: NotebookNode, veils: list[str]) -> str:
        if cell.execution_count is None:
            raise ValueError("it has not been run. Choose Run All Cells, save, and try again.")
        shown = "".join(self.output(output, cell, veils) for output in cell.outputs)
        source = f'<pre class="code">{listing(cell.source)}</pre>'
        if not self.live:
            folded = cell.metadata.get("jupyter", {}).get("source_hidden")
            return (source if self.audience == "handout with code" and not folded else "") + shown
        if kinds_in(cell) & {"prediction", "practice"}:
            return self.fold() + shown
        self.folded.append(source)
        self.has_code = True
        if "about-code" in tags_of(cell):
            self.folded.append(shown)
            return ""
        return shown and shown + self.fold()

    def fold(self) -> str:
        """Text about code, with no code beside it, speaks of the notebook and is left out."""
        html = str(PARTS.fold(Markup("\n".join(self.folded)))) if self.has_code else ""
        self.folded, self.has_code = [], False
        return html

    def output(self, output: NotebookNode, cell: NotebookNode, veils: list[str]) -> str:
        mark = about(output)
        if mark.get("kind") == "practice":
            return str(PARTS.practice(mark.get("recorded"), self.name))
        if mark.get("kind") not in FIGURES:
            return plain_html(output, self.markdown)
        still = still_of(output)
        if "front-page" in tags_of(cell):
            self.showpiece = self.figure(still, mark)
        small = 0 < len(still.drawing) < THUMBNAIL_BYTES
        if not self.thumbnail and mark["kind"] == "explorer" and small and not revealed_by(cell):
            self.thumbnail = still.inline(f"t{list(self.shelf.pages).index(self.name)}-")
        return self.figure(still, mark)

    def figure(self, still: Still, mark: dict[str, Any]) -> str:
        self.figures += 1
        drawing = Markup(still.inline(f"s{self.figures}-"))
        return str(PARTS.figure(still, drawing, mark, self.figures, self.live and self.name))

    def exercise(self, cell: NotebookNode) -> str:
        """A teacher's copy may hold the answer, so nothing of the cell is kept but a def line."""
        signature = re.match(r"def .*?\):", cell.source)
        recorded = next(
            filter(None, (about(o).get("recorded") for o in cell.get("outputs", []))), None
        )
        if recorded and recorded["boxes"]:
            self.exercises.append(recorded["name"])
        return str(PARTS.exercise(recorded, signature and signature[0], self.live and self.name))
