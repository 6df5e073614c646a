"""Puts a book into its folder whole or not at all, and never replaces anyone else's file."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from lessonkit.files import create_file, draft_of

from .. import assets

COMMANDS = ("handouts", "site")


def sealed(page: bytes, command: str) -> bytes:
    return page + f"\n<!-- betalib {command} {sha256(page).hexdigest()} -->".encode()


def written_by(path: Path) -> str | None:
    """The command that wrote this page, if nobody has edited it since."""
    content = path.read_bytes() if path.is_file() else b""
    page = content.rpartition(b"\n")[0]
    return next((command for command in COMMANDS if content == sealed(page, command)), None)


def check_room(folder: Path, names: Iterable[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the pages.")
    refuse(folder, [n for n in names if os.path.lexists(folder / n) and not written_by(folder / n)])


def refuse(folder: Path, theirs: list[str]) -> None:
    if theirs:
        raise ValueError(
            f"Nothing was written, because {folder} has files that this command did not write, or "
            f"that were edited since: {', '.join(theirs)}. Move them, or name another folder."
        )


def publish(folder: Path, command: str, pages: dict[str, str], files: Iterable[Path] = ()) -> None:
    """Add the assets in `files`, and only when all is on the disk, put the pages in place."""
    check_room(folder, pages)
    store = folder / assets.FOLDER
    new = [file for file in files if not assets.is_intact(store / file.name)]
    refuse(store, [file.name for file in new if os.path.lexists(store / file.name)])
    (store if new else folder).mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo, ExitStack() as drafts:
        for file in new:
            create_file(store / file.name, file.read_bytes())
            undo.callback((store / file.name).unlink)
        ready = {}
        for name, html in pages.items():
            page = (folder / name).resolve()
            try:
                ready[page] = drafts.enter_context(draft_of(page, sealed(html.encode(), command)))
            except OSError:
                drafts.close()  # now, or each of the others would put its own name to the error
                raise
        undo.pop_all()
        for page, draft in ready.items():
            draft.replace(page)


def sweep(folder: Path, pages: Iterable[str], files: set[str]) -> None:
    """Remove what an earlier site had and this one has not, unless it has been edited."""
    for path in folder.glob("*.html"):
        if path.name not in pages and written_by(path) == "site":
            path.unlink()
    for path in (folder / assets.FOLDER).iterdir():
        if path.name not in files and assets.is_intact(path):
            path.unlink()
