"""`betalib site`: the course as static files, with its sliders, questions and practice live."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import active_children, get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from . import assets
from .book.chapter import Chapter
from .book.folder import check_room, publish, sweep
from .book.pages import bind
from .book.shelf import INDEX, Shelf
from .recording.running import run
from .recording.takes import Take, code_cells, earlier_takes, make_take

MOST_WORKERS = 8  # each holds a kernel in memory


def write_site(
    folder: Path,
    source: Path | None = None,
    afresh: bool = False,
    sample: int | None = None,
    report: Callable[[str], object] = print,
) -> Path:
    """Build the site of the course, or of the notebooks in `source`, and give its front page.

    If anything fails, nothing is written. With a `sample`, as in tests, each explorer has only
    the tile of positions that it starts in, and so many others.
    """
    shelf = Shelf(source)
    check_room(folder, shelf.pages.values())
    takes = {} if afresh else earlier_takes(folder, shelf, sample)
    for name in takes:
        report(f"{name}: unchanged")
    check_prose(shelf)
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        stale = [n for n, book in shelf.notebooks.items() if n not in takes and code_cells(book)]
        takes |= record(stale, shelf, scratch, sample, report)
        files = {file for take in takes.values() for file in take.files}

        def address(content: bytes, suffix: str) -> str:
            files.add(name := assets.put(scratch, content, suffix))
            return f"{assets.FOLDER}/{name}"

        for name, take in takes.items():
            address(take.encoded(), ".json")
            take.fill(shelf.notebooks[name])
        chapters = [Chapter(name, shelf, "site") for name in shelf.notebooks]
        pages = bind(chapters, address, "".join(take.signs for take in takes.values()))
        publish(folder, "site", pages, scratch.iterdir())
    sweep(folder, pages, files)
    return folder / INDEX


def check_prose(shelf: Shelf) -> None:
    """Meet a formula that cannot be typeset before minutes of recording, and not after."""
    for name, notebook in shelf.notebooks.items():
        Take(outputs=[[] for _ in code_cells(notebook)]).fill(notebook)
        Chapter(name, shelf, "site")


def record(
    names: list[str],
    shelf: Shelf,
    scratch: Path,
    sample: int | None,
    report: Callable[[str], object],
) -> dict[str, Take]:
    """One notebook to a core. All are first run through, so that a fault is met at once."""
    workers, takes = min(os.cpu_count() or 1, MOST_WORKERS), {}
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=end_with_parent)
    try:
        if len(names) > 1 and sample is None:
            report("Checking that the notebooks run…")
            list(pool.map(partial(run, shelf=shelf, folder=scratch, survey=True), names))
        jobs = {pool.submit(make_take, name, shelf, scratch, sample): name for name in names}
        for job in as_completed(jobs):
            takes[jobs[job]] = job.result()
            report(f"{jobs[job]}: recorded")
    finally:
        for worker in active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)
    return takes


def end_with_parent() -> None:
    """A worker would wait for ever for a command that was killed. Its kernel follows it out."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
