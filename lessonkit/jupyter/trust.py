"""What may run unasked: the course's own, unchanged code, in a folder that was set up for it.

A notebook or a folder can come from a stranger, so nothing in either is taken on its word. What
is trusted is noted in Jupyter's data folder, which belongs to the user.
"""

import os
import secrets
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from ..course import COURSE
from ..progress import Records
from .editions import RELEASED, code_in, fingerprint

WAKING = "[0-9][0-9]_*.ipynb"  # the contents and the lessons
ANSWERS = "answers/lesson_[0-9][0-9].py"


def notes() -> Records:
    return Records(Path(jupyter_data_dir()))


def set_up(folder: Path) -> None:
    """Let the lessons in `folder` wake, even after the installed course has moved on."""
    if not is_set_up(folder):
        key = secrets.token_hex(16)  # another folder put in its place will lack it
        Records(folder).write("folder", {"key": key})
        notes().write(f"folder-{fingerprint(str(folder))}", {"key": key})
    for path in [*COURSE.glob(WAKING), *COURSE.glob(ANSWERS)]:
        known = notes().read(f"course-{path.stem}")
        if unknown := code_in(path) - known.keys():
            notes().write(f"course-{path.stem}", known | dict.fromkeys(unknown, True))


def is_set_up(folder: Path) -> bool:
    if (on_hub := os.environ.get("BETALIB_FOLDER")) and Path(on_hub).resolve() == folder:
        return True
    noted = notes().read(f"folder-{fingerprint(str(folder))}")
    return bool(noted) and noted == Records(folder).read("folder")


def is_lesson(path: Path) -> bool:
    names = {lesson.name for lesson in COURSE.glob(WAKING)}
    return path.name in names and is_set_up(path.parent)


def courses_code(name: str) -> set[str]:
    """The fingerprints that a file of the course has, or has had in any release or install."""
    released = [code for files in RELEASED.values() for code in files.get(name, [])]
    installed = code_in(COURSE / name) if (COURSE / name).exists() else set()
    return {*installed, *released, *notes().read(f"course-{Path(name).stem}")}


def are_courses(lesson: Path, sources: list[str]) -> list[bool]:
    known = courses_code(lesson.name)
    return [fingerprint(source) in known for source in sources]


def changed_answers(lesson: Path) -> list[str]:
    """The answers files that this notebook would run, and that are not the course's."""
    number = lesson.name[:2]
    paths = lesson.parent.glob(ANSWERS if number == "00" else f"answers/lesson_{number}.py")
    files = {f"answers/{path.name}": path for path in sorted(paths)}
    return [name for name, path in files.items() if not code_in(path) <= courses_code(name)]
