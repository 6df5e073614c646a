"""`betalib handouts`: each lesson as one HTML file that needs nothing else, and an index."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from .book.chapter import Chapter
from .book.course import Course
from .book.folder import check_room, publish
from .book.pages import bind


def write_handouts(
    folder: Path,
    source: Path | None = None,
    code: bool = False,
    also: Iterable[Path] = (),
    repository: str | None = None,
) -> list[Path]:
    """Export the course, or the lessons in `source`. If one fails, nothing is written."""
    check_room(folder, [])
    course, audience = Course(source, also), "handout with code" if code else "handout"
    chapters = [Chapter(name, course, audience) for name in course.notebooks]
    pages = bind(chapters, embedded_font, repository)
    publish(folder, "handouts", pages)
    for line in course.additions(audience):
        print(line)
    return [folder / name for name in pages]


def embedded_font(content: bytes, _suffix: str) -> str:
    return f"data:font/woff2;base64,{b64encode(content).decode()}"
