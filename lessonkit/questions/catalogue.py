"""Finds an exercise, a prediction or a drill by its name, loading its lesson's answers.

Lesson 4's are in answers/lesson_04.py: the one beside the notebook, or else the installed course's.
"""

import re
from pathlib import Path
from typing import Generic, TypeVar

from ..course import COURSE, NOTEBOOK_FOLDER

CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")  # finds an exercise's name in code
Item = TypeVar("Item")
_loaded: dict[int, bytes] = {}  # each lesson's answers file, as it was when last run
_loading: list[int] = []


class Catalogue(Generic[Item]):
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.from_answers: dict[str, Item] = {}
        self.from_elsewhere: dict[str, Item] = {}  # a notebook's own, which take precedence

    def add(self, name: str, item: Item) -> None:
        (self.from_answers if _loading else self.from_elsewhere)[name] = item

    def find(self, name: object) -> Item:
        name = str(name).strip()
        load(lesson_of(name))
        items = self.from_answers | self.from_elsewhere
        if name not in items:
            known = ", ".join(self.of_lesson(lesson_of(name)) or self.all())
            raise ValueError(f"There is no {self.kind} named {name!r}. The known ones: {known}.")
        return items[name]

    def of_lesson(self, lesson: int) -> dict[str, Item]:
        load(lesson)
        items = self.from_answers | self.from_elsewhere
        return {name: items[name] for name in sorted(items) if lesson_of(name) == lesson}

    def all(self) -> dict[str, Item]:
        lessons = sorted({*answer_files(), *map(lesson_of, self.from_elsewhere)})
        return {name: item for lesson in lessons for name, item in self.of_lesson(lesson).items()}


def lesson_of(name: str) -> int:
    """Lesson 4 has the names "4.2", "4a" and "4-update". A name with no number is lesson 0's."""
    return int(re.split("[^0-9]", name)[0] or 0)


def answer_files() -> dict[int, Path]:
    return {
        int(path.stem[-2:]): path
        for folder in (COURSE, NOTEBOOK_FOLDER)
        for path in folder.glob("answers/lesson_[0-9][0-9].py")
    }


def load(lesson: int) -> None:
    """Run the lesson's answers file, if it is new or has been edited."""
    path = answer_files().get(lesson)
    if path is None or lesson in _loading or _loaded.get(lesson) == (source := path.read_bytes()):
        return
    _loading.append(lesson)
    try:
        exec(compile(source, path, "exec"), {"__name__": path.stem, "__file__": str(path)})
        _loaded[lesson] = source
    finally:
        _loading.pop()
