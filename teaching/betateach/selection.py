"""Which of a folder's notebooks belong to the course. No other is run or published unless named."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from lessonkit.course import COURSE

from .running import read_notebook

Report = Callable[[str], object]
NUMBERED = re.compile(r"\d\d_\w+\.ipynb")  # and so not a "-Copy1" or a " (2)"


def select(folder: Path, named: Iterable[str], report: Report, how_to_name: str) -> list[Path]:
    """The course's notebooks there, any lesson with a number of its own, and those `named`."""
    present = {path.name for path in folder.glob("[!.]*.ipynb")}
    chosen = present & {path.name for path in COURSE.glob("*.ipynb")}
    numbered = {name for name in present - chosen if is_titled_as_a_lesson(folder / name)}
    claims = Counter(name[:2] for name in chosen | numbered)
    chosen |= {name for name in numbered if claims[name[:2]] == 1}
    chosen |= set(named)
    if left_out := sorted(present - chosen):
        report(f"Left out, as not among the lessons: {', '.join(left_out)}. {how_to_name}")
    if not chosen:
        raise ValueError(f"There are no lessons in {folder}.")
    return [folder / name for name in sorted(chosen)]


def is_titled_as_a_lesson(path: Path) -> bool:
    if not NUMBERED.fullmatch(path.name):
        return False
    cells = read_notebook(path, path.read_bytes()).cells
    return any(cell.source.startswith("# Lesson ") for cell in cells[:1])
