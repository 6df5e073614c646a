"""Which of a folder's notebooks belong to the course. No other is run or published unless named."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from lessonkit.course import COURSE

Report = Callable[[str], object]
NUMBERED = re.compile(r"\d\d_\w+\.ipynb")  # and so not a "-Copy1" or a " (2)"


def select(folder: Path, named: Iterable[str], report: Report, how_to_name: str) -> list[Path]:
    """The course's notebooks there, any lesson with a number of its own, and those `named`."""
    present = {path.name for path in folder.glob("[!.]*.ipynb")}
    chosen = present & {path.name for path in COURSE.glob("*.ipynb")}
    numbers_taken = {name[:2] for name in chosen}
    chosen |= {
        name for name in filter(NUMBERED.fullmatch, present) if name[:2] not in numbers_taken
    }
    chosen |= set(named)
    if left_out := sorted(present - chosen):
        report(f"Left out, as not the course's: {', '.join(left_out)}. {how_to_name}")
    if not chosen:
        raise ValueError(f"There are no lessons in {folder}.")
    return [folder / name for name in sorted(chosen)]
