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
from .course import Course
from .markup import from_markdown, listing, relink
from .outputs import Still, plain_html
from .working import signature_of

TEMPLATES = Environment(
    loader=PackageLoader("betateach"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
PARTS: Any = TEMPLATES.get_template("parts.html").module
LESSON = re.compile(r"Lesson (\d+)\. (.*)")
THUMBNAIL_BYTES = 66_000  # in base64. A scatter of thousands of dots would slow the front page


@dataclass
class Section:
    title: str
    id: str
    veils: list[str]


@dataclass
class Fold:
    """On the site, code and the text about it gather into one fold, under what the code showed."""

    parts: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)  # it goes with the code after it, if any comes
    has_shown: bool = False
    only_setup: bool = True  # code that the notebook folds too, such as imports and a `draw`

    def add_code(self, html: str, is_setup: bool = False) -> None:
        self.parts += [*self.text, html]
        self.text = []
        self.only_setup &= is_setup

    def before_prose(self) -> str:
        """Setting up waits for the output that it leads to."""
        if self.only_setup and not self.has_shown:
            self.text = []
            return ""
        return self.close()

    def close(self, more_code: bool = False) -> str:
        """Text with no code beside it speaks of the notebook itself, and is left out."""
        if self.parts and not more_code:
            self.parts += self.text
        html = str(PARTS.fold(Markup("\n".join(self.parts)))) if self.parts else ""
        self.parts, self.text = [], self.text if more_code else []
        self.has_shown, self.only_setup = False, True
        return html


class Chapter:
    """`audience` is an entry of audience.json."""

    def __init__(self, name: str, course: Course, audience: str) -> None:
        self.name, self.course, self.audience = name, course, audience
        self.file, self.live = course.pages[name], audience == "site"
        self.title = ""
        self.question = Markup()  # for its card on the front page
        self.thumbnail = self.showpiece = ""  # for the front page
        self.sections: list[Section] = []
        self.exercises: list[str] = []  # those that the page can mark
        self.predictions: list[str] = []
        self.figures, self.fold = 0, Fold()

        notebook = course.notebooks[name]
        cells = list(enumerate(notebook.cells, 1))
        shown = [(number, cell) for number, cell in cells if self.has_a_place(cell)]
        self.body = Markup()
        for veils, run in groupby(shown, lambda numbered: self.veils_on(numbered[1])):
            html = "".join(self.located(*numbered) for numbered in run)
            html += self.fold.close() if veils else self.fold.before_prose()
            self.body += PARTS.veil(veils, Markup(html)) if html else ""
        self.body += Markup(self.fold.close())
        self.question = notebook.metadata.get("betalib", {}).get("question", self.question)
        self.title = self.title or name.removesuffix(".ipynb")
        numbered = LESSON.fullmatch(self.title)
        self.number, self.short_title = numbered.groups() if numbered else ("", self.title)

    def has_a_place(self, cell: NotebookNode) -> bool:
        """A hidden answer still leaves room for the reader's own."""
        if tags_of(cell) & {"exercise", "model-answer"}:
            return True
        has_content = cell.cell_type != "raw" and bool(cell.source.strip())
        return has_content and not is_hidden(cell, self.audience)

    def veils_on(self, cell: NotebookNode) -> list[str]:
        """Only a prediction that has been asked can veil anything."""
        return sorted(revealed_by(cell) & set(self.predictions)) if self.live else []

    def located(self, number: int, cell: NotebookNode) -> str:
        try:
            return self.html_of(cell)
        except ValueError as error:
            raise ValueError(f"{self.name}, cell {number}: {error}") from None

    def html_of(self, cell: NotebookNode) -> str:
        tags = tags_of(cell)
        if "exercise" in tags:
            return self.fold.close() + self.exercise(cell)
        if "model-answer" in tags:
            return self.fold.close() + self.model_answer(cell)
        if cell.cell_type == "code":
            return self.code(cell)
        if self.live and "about-code" in tags:
            self.fold.text.append(str(self.markdown(cell.source, cell.get("attachments"))))
            return ""
        return self.fold.before_prose() + self.prose(cell)

    def markdown(self, text: str, attachments: dict | None = None) -> BeautifulSoup:
        part = from_markdown(text, self.course.folder, attachments)
        relink(part, self.course.pages)
        return part

    def prose(self, cell: NotebookNode) -> str:
        part = self.markdown(cell.source, cell.get("attachments"))
        if not self.live:
            for derivation in part.select("details"):
                derivation["open"] = ""
        if part.h1 and not self.title:
            self.title = part.h1.text
            if numbered := LESSON.fullmatch(self.title):
                part.h1.clear()
                part.h1.append(BeautifulSoup(PARTS.title(*numbered.groups()), "html.parser"))
        for bold in [] if self.sections else part.select("p:not(h2 ~ *) > strong"):
            paragraph = bold.parent or bold
            stands_alone = bold.text == paragraph.text
            if not self.question and (stands_alone or bold.text.endswith("?")):
                self.question = Markup(bold.decode_contents())
                paragraph["class"] = "question" if stands_alone else ""
        for h2 in part.select("h2"):
            self.sections.append(Section(h2.text, str(h2["id"]), self.veils_on(cell)))
        return str(part)

    def code(self, cell: NotebookNode) -> str:
        if cell.execution_count is None:
            raise ValueError("it has not been run. Choose Run All Cells, save, and try again.")
        shown = "".join(self.output(output, cell) for output in cell.outputs)
        source = listing(cell.source)
        self.predictions += predictions_in(cell)
        folded = bool(cell.metadata.get("jupyter", {}).get("source_hidden"))
        if "show-code" in tags_of(cell):
            return self.fold.close() + source + shown
        if not self.live:
            return (source if self.audience == "handout with code" and not folded else "") + shown
        if kinds_in(cell) & {"prediction", "practice"}:
            return self.fold.before_prose() + shown
        if "about-code" in tags_of(cell):
            self.fold.add_code(source + shown)
            return ""
        earlier = self.fold.close(more_code=True) if self.fold.has_shown else ""
        self.fold.add_code(source, is_setup=folded)
        self.fold.has_shown = bool(shown)
        return earlier + shown

    def output(self, output: NotebookNode, cell: NotebookNode) -> str:
        mark = about(output)
        if mark.get("kind") == "practice":
            return str(PARTS.practice(mark.get("recorded")))
        if "still" not in mark:
            return plain_html(output, self.markdown)
        still = Still(**mark["still"])
        if "front-page" in tags_of(cell):
            self.showpiece = self.figure(still, mark)
        small = 0 < len(still.svg) < THUMBNAIL_BYTES
        if not self.thumbnail and mark["kind"] == "explorer" and small and not revealed_by(cell):
            self.thumbnail = still.inline(f"t{list(self.course.pages).index(self.name)}-")
        return self.figure(still, mark)

    def figure(self, still: Still, mark: dict[str, Any]) -> str:
        self.figures += 1
        drawing = Markup(still.inline(f"s{self.figures}-"))
        return str(PARTS.figure(still, drawing, mark, self.figures, self.name, self.live))

    def exercise(self, cell: NotebookNode) -> str:
        recorded = next(
            filter(None, (about(o).get("recorded") for o in cell.get("outputs", []))), None
        )
        if recorded and recorded["boxes"]:
            self.exercises.append(recorded["name"])
        return str(PARTS.exercise(recorded, signature_of(cell), self.name, self.live))

    def model_answer(self, cell: NotebookNode) -> str:
        if is_hidden(cell, self.audience):
            return str(PARTS.model_answer(""))
        html = self.prose(cell) if cell.cell_type == "markdown" else listing(cell.source)
        return str(PARTS.model_answer(Markup(html)))
