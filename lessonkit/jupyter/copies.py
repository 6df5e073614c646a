"""The learner's own copy of the course: what it lacks, and what has a newer edition."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import mkdtemp

from ..course import COURSE
from ..files import create_file, replace_file
from ..progress import Records
from .editions import edition_of, predates
from .trust import set_up


def course_files() -> list[list[Path]]:
    """Each notebook with its answers, if it has any, as paths within the course."""
    return [
        [p.relative_to(COURSE) for p in (book, *COURSE.glob(f"answers/lesson_{book.name[:2]}.py"))]
        for book in sorted(COURSE.glob("*.ipynb"))
    ]


def copy_missing(folder: Path) -> list[Path]:
    """Copy the files that `folder` lacks, and return them. No file is ever overwritten."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to keep your lessons in.")
    (folder / "answers").mkdir(parents=True, exist_ok=True)
    added, records = [], Records(folder)
    editions = records.read("editions")  # which one each file began as, whatever its edits since
    for name in (name for names in course_files() for name in names):
        if not os.path.lexists(folder / name):
            with suppress(FileExistsError):  # another `betalib start` got there first
                create_file(folder / name, (COURSE / name).read_bytes())
                added.append(name)
        if edition_of(folder / name) == (current := edition_of(COURSE / name)):
            editions[name.as_posix()] = current
    if editions != records.read("editions"):
        records.write("editions", editions)
    return added


def outdated(folder: Path) -> list[list[Path]]:
    """The notebooks, each with its answers, of which the course has a newer edition."""
    editions = Records(folder).read("editions")

    def is_old(name: Path) -> bool:
        if copied := editions.get(name.as_posix()):
            return copied != edition_of(COURSE / name)
        return predates(folder / name, COURSE / name)

    return [names for names in course_files() if any(map(is_old, names))]


def update(folder: Path, old: list[list[Path]]) -> Path:
    """Fetch the new editions, once the old ones are safe in the new folder that is returned."""
    (folder / "earlier").mkdir(exist_ok=True)
    kept = Path(mkdtemp(prefix=f"{date.today()}-", dir=folder / "earlier"))
    set_up(kept)  # first, so that whatever is kept wakes, even if we are killed part way
    (kept / "answers").mkdir()
    answers = [path.relative_to(folder) for path in folder.glob("answers/*.py")]
    for name in answers + [notebook for notebook, *_ in old]:
        create_file(kept / name, (folder / name).read_bytes())
    for name in (name for names in old for name in names):
        replace_file(folder / name, (COURSE / name).read_bytes())
    copy_missing(folder)  # to note the new editions
    return kept
