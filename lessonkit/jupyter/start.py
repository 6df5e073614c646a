"""`betalib start`: give the learner their own copy of the lessons, and open where they stopped."""

from pathlib import Path

from ..course import lessons
from ..progress import Records
from .copies import copy_missing, outdated, update
from .launch import launch
from .trust import set_up


def start(folder: Path, wants_update: bool, options: list[str]) -> None:
    prepare(folder, wants_update)
    print(f"Your lessons are in {folder}. Press Ctrl-C here to stop.", flush=True)
    launch(folder, f"/lab/tree/{lesson_to_open(folder)}", options)


def prepare(folder: Path, wants_update: bool) -> None:
    copy_missing(folder)
    set_up(folder)
    old = outdated(folder)
    names = ", ".join(
        notebook.stem.partition("_")[0].lstrip("0") or "contents" for notebook, *_ in old
    )
    if old and wants_update:
        kept = update(folder, old)
        print(f"Updated lessons: {names}. Your earlier copies, with your work, are in {kept}.")
    elif old:
        print(f"Lessons with newer versions: {names}. Add --update to fetch them; yours are kept.")
    elif wants_update:
        print("Your lessons are up to date.")


def lesson_to_open(folder: Path) -> str:
    names = [lesson.name for lesson in lessons()]
    last = Records(folder).read("place").get("lesson")
    return last if last in names else names[0]
