"""Binds chapters into whole pages, with a front page, type and navigation."""

import re
from collections.abc import Callable
from html import unescape
from pathlib import Path

from .chapter import TEMPLATES, Chapter
from .course import INDEX
from .mathml import maths_font

STATIC = Path(__file__).parents[1] / "static"  # built from lessonkit/browser
LAST_CORE_LESSON = 5
Address = Callable[[bytes, str], str]  # where a page will find a file of this content and suffix


def bind(
    chapters: list[Chapter], address: Address, repository: str | None, more_maths: str = ""
) -> dict[str, str]:
    """Each page by its file's name. `more_maths` has the signs in what a page loads later."""
    live = chapters[0].live
    signs = more_maths + "".join(signs_in(chapter.body) for chapter in chapters)
    files = STATIC.glob("*" if live else "*.woff2")
    shared = {
        "live": live,
        "repository": repository,
        "chapters": chapters,
        "static": {path.stem: address(path.read_bytes(), path.suffix) for path in files},
        "maths_font": address(maths_font(signs), ".woff2"),
    }
    pages = {INDEX: TEMPLATES.get_template("front.html").render(shared, parts=parts_of(chapters))}
    template = TEMPLATES.get_template("chapter.html")
    for before, this, after in zip(
        [None, *chapters], chapters, [*chapters[1:], None], strict=False
    ):
        pages[this.file] = template.render(shared, this=this, before=before, after=after)
    return pages


def parts_of(chapters: list[Chapter]) -> dict[str, list[Chapter]]:
    lessons = [chapter for chapter in chapters if chapter.number]
    core = [lesson for lesson in lessons if int(lesson.number) <= LAST_CORE_LESSON]
    return {
        "The core": core,
        "Going further": [lesson for lesson in lessons if int(lesson.number) > LAST_CORE_LESSON],
        "To look up" if lessons else "Contents": [each for each in chapters if not each.number],
    }


def signs_in(html: str) -> str:
    """Each character that the formulas use."""
    formulas = "".join(re.findall(r"<math\b.*?</math>", html, re.DOTALL))
    return "".join(sorted(set(unescape(re.sub("<[^>]*>", "", formulas)))))
