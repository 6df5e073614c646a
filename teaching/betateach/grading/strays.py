"""Files in submitted/ that marking does not read, and whose they may be."""

import re
from collections.abc import Collection
from pathlib import Path


class Strays:
    """It never decides what a file is. It only says whose mark the file puts in doubt."""

    def __init__(self, submitted: Path, assignments: Collection[str]) -> None:
        self.assignments = assignments
        found = (path.relative_to(submitted) for path in submitted.rglob("*") if not path.is_dir())
        self.files = {path for path in found if not any(part[0] == "." for part in path.parts)}
        self.strays = sorted(path for path in self.files if not self.is_read(path))
        self.loose = [path for path in self.strays if len(path.parts) == 1]  # in nobody's folder

    def students(self) -> set[str]:
        return {path.parts[0] for path in self.files if len(path.parts) > 1}

    def is_read(self, path: Path) -> bool:
        """A notebook in its place is read, and so is any data or module that came with it."""
        assignment = self.assignment_of(path)
        notebook = Path(path.parts[0], f"{assignment}/{assignment}.ipynb")
        comes_with_it = path.suffix.lower() != ".ipynb" and notebook in self.files
        return bool(assignment) and (path == notebook or comes_with_it)

    def assignment_of(self, path: Path) -> str | None:
        """The assignment whose folder it is in."""
        return path.parts[1] if len(path.parts) > 2 and path.parts[1] in self.assignments else None

    def of(self, student: str, assignment: str) -> list[Path]:
        """Those with the student's ID in their path, unless filed under another assignment."""
        named = re.compile(rf"(?<![^\W_]){re.escape(student)}(?![^\W_])", re.IGNORECASE)
        return [
            path
            for path in self.strays
            if named.search(path.as_posix())
            and (self.assignment_of(path) in (None, assignment) or assignment in path.name.lower())
        ]
