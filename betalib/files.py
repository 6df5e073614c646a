"""Writes a file so that it appears whole or not at all, even if the disk fills or we are killed."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_of(path: Path, content: bytes) -> Iterator[Path]:
    """A hidden file beside `path` that holds all of `content`, until the block ends."""
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes) -> None:
    """Write `path`. An existing file keeps its mode, and a symlink goes on pointing to it."""
    path = path.resolve()
    with draft_of(path, content) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def create_file(path: Path, content: bytes) -> None:
    """Write a new file, or raise FileExistsError."""
    with draft_of(path, content) as draft:
        try:
            os.link(draft, path)  # unlike a rename, it fails if the name is taken
        except OSError:  # taken, or a disk without links, such as a memory stick
            if os.path.lexists(path):
                raise FileExistsError(17, "File exists") from None
            draft.rename(path)
