"""A take is all that one run of a notebook gave. It is kept with the site, and used again."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

import betalib
from betalib.course import COURSE
from betalib.interaction.catalogue import lesson_of
from betalib.interaction.outputs import VIEW

from .. import assets
from ..audience import about, is_hidden, tags_of
from ..book.markup import from_markdown, relink
from ..book.pages import signs_in
from ..book.shelf import Shelf
from .running import run

LIBRARIES = ("matplotlib", "numpy", "scipy")


@dataclass
class Take:
    key: str = ""  # a digest of all that went into it
    lessons: list[str] = field(default_factory=list)  # a pattern for each answers file that it used
    outputs: list[list[Any]] = field(default_factory=list)  # of each code cell
    files: list[str] = field(default_factory=list)  # its assets
    signs: str = ""  # in the formulas of its hints, solutions and practice

    def fill(self, notebook: NotebookNode) -> None:
        for cell, outputs in zip(code_cells(notebook), self.outputs, strict=True):
            cell.outputs, cell.execution_count = nbformat.from_dict(outputs), 1

    def encoded(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def make_take(name: str, shelf: Shelf, folder: Path, sample: int | None) -> Take:
    """Run and record a notebook. Its assets are written to `folder`."""
    take = Take()

    def html(markdown: str) -> str:
        part = from_markdown(markdown, shelf.folder)
        relink(part, shelf.pages)
        take.signs = "".join(sorted({*take.signs, *signs_in(text := str(part))}))
        return text

    def typeset(question: dict[str, Any]) -> dict[str, Any]:
        texts = {key: html(question[key]) for key in ("question", "worked") if key in question}
        return question | texts | {"hints": [html(hint) for hint in question["hints"]]}

    def put(data: object) -> str:
        take.files.append(assets.put(folder, assets.packet(data), ".js"))
        return take.files[-1]

    for cell in run(name, shelf, folder, sample):
        for mark in [about(output) for output in cell.outputs if "recorded" in about(output)]:
            recorded = mark["recorded"]
            try:
                if mark["kind"] == "verdict":
                    packet = put(typeset(recorded))
                    recorded = {"name": mark["name"], "boxes": recorded["boxes"], "packet": packet}
                elif mark["kind"] == "practice":
                    recorded = {kind: put(list(map(typeset, recorded[kind]))) for kind in recorded}
                else:
                    take.files += filter(None, recorded["tiles"])
            except ValueError as error:
                raise ValueError(f"{name}, {mark['kind']} {mark['name']}: {error}") from None
            mark["recorded"] = recorded
            if "name" in mark:
                take.lessons.append(f"{lesson_of(str(mark['name'])):02}" if mark["name"] else "??")
        take.outputs.append(fit_to_publish(cell))
    take.lessons = sorted({*take.lessons, f"{lesson_of(name):02}"})
    take.key = key_of(name, shelf, take.lessons, sample)
    return take


def fit_to_publish(cell: NotebookNode) -> list[Any]:
    """A take is among the site's files, so it keeps of a hidden cell only what hides it."""
    if is_hidden(cell, "site"):
        kept = ("kind", "recorded")
        marks = [{key: about(o)[key] for key in kept if key in about(o)} for o in cell.outputs]
        return [{"metadata": {"betalib": mark}} for mark in marks]
    for output in filter(about, cell.outputs):
        output.data = {kind: output.data[kind] for kind in output.data if kind not in UNUSED}
    return cell.outputs


UNUSED = (VIEW, "image/png")


def earlier_takes(site: Path, shelf: Shelf, sample: int | None) -> dict[str, Take]:
    """For each notebook that has not changed, its take from the site that is in that folder."""
    store, takes = site / assets.FOLDER, {}
    for path in filter(assets.is_intact, store.glob("*.json")):
        kept = json.loads(path.read_bytes())
        for name in shelf.notebooks:
            if kept.get("key") == key_of(name, shelf, kept.get("lessons", []), sample):
                takes[name] = Take(**kept)
    return {
        name: take
        for name, take in takes.items()
        if all(assets.is_intact(store / file) for file in take.files)
    }


def key_of(name: str, shelf: Shelf, lessons: list[str], sample: int | None) -> str:
    """Changes with the notebook's code, its answers, the files beside it, or the software."""
    code = [(cell.source, sorted(tags_of(cell))) for cell in code_cells(shelf.notebooks[name])]
    answers = [
        path
        for folder in (COURSE, shelf.folder)
        for lesson in lessons
        for path in sorted(folder.glob(f"answers/lesson_{lesson}.py"))
    ]
    beside = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns)
        for path in sorted(shelf.folder.glob("[!.]*"))
        if path.is_file() and path.suffix not in (".ipynb", ".html")
    ]
    inputs = [name, code, digest(answers), beside, software(), sample]
    return sha256(json.dumps(inputs).encode()).hexdigest()


@cache
def software() -> list[str]:
    def sources() -> Iterator[Path]:
        for package in Path(betalib.__file__).parent, Path(__file__).parents[1]:
            yield from (
                path for path in sorted(package.rglob("*.py")) if COURSE not in path.parents
            )

    return [digest(sources()), *map(version, LIBRARIES)]


def digest(paths: Iterable[Path]) -> str:
    return sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()
