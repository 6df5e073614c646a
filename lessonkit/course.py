"""Where the installed course is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# Inside the package if it came as a wheel, beside it in a clone.
COURSE = next(
    folder for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if folder.is_dir()
)
NOTEBOOK_FOLDER = Path.cwd()  # a kernel starts beside its notebook
DEFAULT_FOLDER = "beta-lessons"  # the learner's copy
RECORDS = ".betalib"  # in that copy: their progress, and where they stopped


def lessons(folder: Path = COURSE) -> list[Path]:
    """The numbered lessons in order, without the contents, the glossary or the formula sheet."""
    return [path for path in sorted(folder.glob("[0-9][0-9]_*.ipynb")) if path.name[:2] != "00"]


def notebook_named(name: str) -> Path:
    """An installed lesson by its number, or any notebook by its path."""
    if name.isdecimal():
        for lesson in lessons():
            if int(lesson.name[:2]) == int(name):
                return lesson
        raise ValueError(f"There is no lesson {name}. They run from 1 to {len(lessons())}.")
    path = Path(name).expanduser().absolute()
    if path.suffix != ".ipynb" or not path.is_file():
        raise ValueError(f"{name} is neither a lesson's number nor a notebook's path.")
    return path
