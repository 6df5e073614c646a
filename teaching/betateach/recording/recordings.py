"""A recording is all that one run of a notebook gave. It is kept with the site, and used again."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from lessonkit.course import COURSE
from lessonkit.questions.catalogue import lesson_of

from .. import assets
from ..audience import about, is_hidden, tags_of
from ..book.course import Course
from ..book.markup import from_markdown, relink
from ..book.pages import signs_in
from .running import run

LIBRARIES = ("matplotlib", "numpy", "scipy")


@dataclass
class Recording:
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


def make_recording(name: str, course: Course, folder: Path) -> Recording:
    """Run and record a notebook. Its assets are written to `folder`."""
    recording = Recording()

    def html(markdown: str) -> str:
        part = from_markdown(markdown, course.folder)
        relink(part, course.pages)
        recording.signs = "".join(sorted({*recording.signs, *signs_in(text := str(part))}))
        return text

    def typeset(question: dict[str, Any]) -> dict[str, Any]:
        texts = {key: html(question[key]) for key in ("question", "worked") if key in question}
        return question | texts | {"hints": [html(hint) for hint in question["hints"]]}

    def put(data: object) -> str:
        recording.files.append(assets.put(folder, assets.packet(data), ".js"))
        return recording.files[-1]

    for cell in run(name, course, folder):
        for mark in [about(output) for output in cell.outputs if "recorded" in about(output)]:
            recorded = mark["recorded"]
            try:
                if mark["kind"] == "verdict":
                    packet = put(typeset(recorded))
                    recorded = {"name": mark["name"], "boxes": recorded["boxes"], "packet": packet}
                elif mark["kind"] == "practice":
                    for kind, problems in recorded["stock"].items():
                        recorded["stock"][kind] = put(list(map(typeset, problems)))
                else:
                    recording.files += recorded["tiles"]
            except ValueError as error:
                raise ValueError(f"{name}, {mark['kind']} {mark['name']}: {error}") from None
            mark["recorded"] = recorded
            if "name" in mark:
                recording.lessons.append(
                    f"{lesson_of(str(mark['name'])):02}" if mark["name"] else "??"
                )
        recording.outputs.append(fit_to_publish(cell))
    recording.lessons = sorted({*recording.lessons, f"{lesson_of(name):02}"})
    recording.key = key_of(name, course, recording.lessons)
    return recording


def fit_to_publish(cell: NotebookNode) -> list[Any]:
    """A recording is among the site's files, so it keeps of a hidden cell only what hides it."""
    if is_hidden(cell, "site"):
        kept = ("kind", "recorded")
        marks = [{key: about(o)[key] for key in kept if key in about(o)} for o in cell.outputs]
        return [{"metadata": {"betalib": mark}} for mark in marks]
    for output in filter(about, cell.outputs):
        output.data = {}  # a page is built from the metadata alone
    return cell.outputs


def earlier_recordings(site: Path, course: Course) -> dict[str, Recording]:
    """For each notebook that has not changed, its recording from the site in that folder."""
    store, recordings = site / assets.FOLDER, {}
    for path in filter(assets.is_intact, store.glob("*.json")):
        kept = json.loads(path.read_bytes())
        for name in course.notebooks:
            if kept.get("key") == key_of(name, course, kept.get("lessons", [])):
                recordings[name] = Recording(**kept)
    return {
        name: recording
        for name, recording in recordings.items()
        if all(assets.is_intact(store / file) for file in recording.files)
    }


def key_of(name: str, course: Course, lessons: list[str]) -> str:
    """Changes with the notebook's code, its answers, the files beside it, or the software."""
    code = [(cell.source, sorted(tags_of(cell))) for cell in code_cells(course.notebooks[name])]
    answers = [
        path
        for folder in (COURSE, course.folder)
        for lesson in lessons
        for path in sorted(folder.glob(f"answers/lesson_{lesson}.py"))
    ]
    beside = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns)
        for path in sorted(course.folder.glob("[!.]*"))
        if path.is_file() and path.suffix not in (".ipynb", ".html")
    ]
    inputs = [name, code, digest(answers), beside, software()]
    return sha256(json.dumps(inputs).encode()).hexdigest()


@cache
def software() -> list[str]:
    packages = [Path(str(files(name))) for name in ("betalib", "lessonkit", "betateach")]
    sources = [path for package in packages for path in sorted(package.rglob("*.py"))]
    machinery = (path for path in sources if COURSE not in path.parents)
    return [
        digest(machinery),
        *map(version, LIBRARIES),
    ]


def digest(paths: Iterable[Path]) -> str:
    return sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()
