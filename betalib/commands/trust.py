"""What may run unasked: the course's code and the learner's own, in a folder set up for them.

A notebook or a folder can come from a stranger, so nothing in either is taken on its word. What
is trusted is noted in Jupyter's data folder, which belongs to the user.
"""

import os
import secrets
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from ..course import COURSE
from ..interaction.progress import Records
from .editions import RELEASED, cells_of, fingerprint

WAKING = "[0-9][0-9]_*.ipynb"  # the contents and the lessons


def notes() -> Records:
    return Records(Path(jupyter_data_dir()))


def set_up(folder: Path) -> None:
    """Let the lessons in `folder` wake, even after the installed course has moved on."""
    if not is_set_up(folder):
        key = secrets.token_hex(16)  # another folder put in its place will lack it
        Records(folder).write("folder", {"key": key})
        notes().write(f"folder-{fingerprint(str(folder))}", {"key": key})
    for lesson in COURSE.glob(WAKING):
        known = notes().read(f"course-{lesson.stem}")
        cells = {code: cell for cell, code in cells_of(lesson).items()}
        if cells.keys() - known.keys():
            notes().write(f"course-{lesson.stem}", known | cells)


def is_set_up(folder: Path) -> bool:
    if (on_hub := os.environ.get("BETALIB_FOLDER")) and Path(on_hub).resolve() == folder:
        return True
    noted = notes().read(f"folder-{fingerprint(str(folder))}")
    return bool(noted) and noted == Records(folder).read("folder")


def is_lesson(path: Path) -> bool:
    names = {lesson.name for lesson in COURSE.glob(WAKING)}
    return path.name in names and is_set_up(path.parent)


def origins(lesson: Path, cells: list[dict[str, str]]) -> list[dict[str, object]]:
    """For each cell: whose code it holds, and whether it was added to the lesson."""
    installed, released = cells_of(COURSE / lesson.name), RELEASED.get(lesson.name, {})
    copied, own = (notes().read(f"{whose}-{lesson.stem}") for whose in ("course", "own"))
    course = {*installed.values(), *released.values(), *copied}
    ids = {*installed, *released, *copied.values()}

    def author(code: str) -> str:
        return "course" if code in course else "learner" if code in own else "unknown"

    return [
        {"author": author(fingerprint(c["source"])), "added": c["id"] not in ids} for c in cells
    ]


def note_run(lesson: Path, source: str, ended: bool) -> None:
    """Code is the learner's own once they have run it to its end, and until it hangs."""
    own = notes().read(f"own-{lesson.stem}")
    own.pop(fingerprint(source), None)
    notes().write(f"own-{lesson.stem}", own | ({fingerprint(source): True} if ended else {}))
