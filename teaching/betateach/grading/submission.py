"""What a student handed in, and whether it is still what was marked."""

import filecmp
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files, is_locked

from .cells import read_cells, restore_cells, role


class Submission:
    """One student's files for one assignment, whose notebook has the assignment's name."""

    def __init__(self, course: CourseDirectory, assignment: str, student: str) -> None:
        def notebook_in(step: str, owner: str = ".") -> Path:
            return Path(course.format_path(step, owner, assignment), f"{assignment}.ipynb")

        self.source = notebook_in(course.source_directory)
        self.released = notebook_in(course.release_directory)
        self.handed_in = notebook_in(course.submitted_directory, student)
        self.marked = notebook_in(course.autograded_directory, student)
        self.ignored = [*course.ignore, "*.ipynb"]

    def links(self) -> list[Path]:
        return [path for path in self.handed_in.parent.rglob("*") if path.is_symlink()]

    def is_marked(self) -> bool:
        """Marking that is cut short leaves a notebook in which nothing has run."""
        cells = read_cells(self.marked) if self.marked.exists() else []
        return any(cell.get("execution_count") for cell in cells)

    def has_changed(self) -> bool:
        """Judged by content, since copying a term's folder changes every file's date."""
        return self.handed_in.exists() and (
            self.notebook_has_changed() or self.another_file_has_changed()
        )

    def notebook_has_changed(self) -> bool:
        marked = read_cells(self.marked)
        originals = read_cells(self.released) if self.released.exists() else marked
        try:
            cells = read_cells(self.handed_in)
            restore_cells(cells, originals)
        except Exception:  # whatever is wrong with it, it is not the file that was marked
            return True
        return own_work(cells) != own_work(marked)

    def another_file_has_changed(self) -> bool:
        folder = self.handed_in.parent
        names = [Path(path).relative_to(folder) for path in find_all_files(folder, self.ignored)]
        own = [name for name in names if not (self.source.parent / name).exists()]
        _, different, missing = filecmp.cmpfiles(folder, self.marked.parent, own, shallow=False)
        return bool(different or missing)

    def written_answers(self) -> dict[str, list[tuple]]:
        """As last marked. Any cell with no role may be part of any written answer."""
        cells = read_cells(self.marked) if self.is_marked() else []
        return {
            role(answer)["grade_id"]: [
                content(cell) for cell in cells if cell is answer or not role(cell)
            ]
            for answer in cells
            if role(answer).get("solution") and role(answer).get("grade")
        }


def own_work(cells: list[NotebookNode]) -> list[tuple]:
    return [content(cell) for cell in cells if not is_locked(cell)]


def content(cell: NotebookNode) -> tuple:
    return cell.cell_type, cell.source, cell.get("attachments")
