"""`betalib site`: the course as static files, with its sliders, questions and practice live."""

import os
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import active_children, get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from . import assets
from .book.chapter import Chapter
from .book.course import INDEX, Course
from .book.folder import check_room, publish, sweep
from .book.pages import bind
from .recording.recordings import Recording, code_cells, earlier_recordings, make_recording
from .recording.running import run
from .selection import Report

MOST_WORKERS = 8  # each holds a kernel in memory


def write_site(
    folder: Path,
    source: Path | None = None,
    afresh: bool = False,
    report: Report = print,
    also: Iterable[Path] = (),
    repository: str | None = None,
) -> Path:
    """Build the site of the course, or of the lessons in `source`, and give its front page.

    If anything fails, nothing is written.
    """
    course = Course(source, also, report)
    check_room(folder, course.pages.values())
    recordings = {} if afresh else earlier_recordings(folder, course)
    for name in recordings:
        report(f"{name}: unchanged")
    check_prose(course)
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with_code = [name for name, notebook in course.notebooks.items() if code_cells(notebook)]
        stale = [name for name in with_code if name not in recordings]
        recordings |= record(stale, course, scratch, report)
        files = {file for recording in recordings.values() for file in recording.files}

        def address(content: bytes, suffix: str) -> str:
            files.add(name := assets.put(scratch, content, suffix))
            return f"{assets.FOLDER}/{name}"

        for name, recording in recordings.items():
            address(recording.encoded(), ".json")
            recording.fill(course.notebooks[name])
        chapters = [Chapter(name, course, "site") for name in course.notebooks]
        signs = "".join(recording.signs for recording in recordings.values())
        pages = bind(chapters, address, repository, signs)
        publish(folder, "site", pages, scratch.iterdir())
    sweep(folder, pages, files)
    for line in course.additions("site"):
        report(line)
    return folder / INDEX


def check_prose(course: Course) -> None:
    """Meet a formula that cannot be typeset before minutes of recording, and not after."""
    for name, notebook in course.notebooks.items():
        Recording(outputs=[[] for _ in code_cells(notebook)]).fill(notebook)
        Chapter(name, course, "site")


def record(
    names: list[str],
    course: Course,
    scratch: Path,
    report: Report,
) -> dict[str, Recording]:
    """One notebook to a core. All are first run through, so that a fault is met at once."""
    workers, recordings = min(os.cpu_count() or 1, MOST_WORKERS), {}
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=end_with_parent)
    try:
        if len(names) > 1:
            report("Checking that the notebooks run…")
            list(pool.map(partial(run, course=course, folder=scratch, survey=True), names))
        jobs = {pool.submit(make_recording, name, course, scratch): name for name in names}
        for job in as_completed(jobs):
            recordings[jobs[job]] = job.result()
            report(f"{jobs[job]}: recorded")
    finally:
        for worker in active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)
    return recordings


def end_with_parent() -> None:
    """A worker would wait for ever for a command that was killed. Its kernel follows it out."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
