"""Save results whole, without ever overwriting a file."""

import os
import re
import unicodedata
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from ..errors import NoAnswer
from ..files import create_file
from .reader.values import tidy

WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def save(content: str | bytes, name: str, folder: str | os.PathLike[str] = ".") -> Path:
    """Write a new file in `folder`, as "plot-2.png" if "plot.png" is taken, and return its path."""
    if not isinstance(content, str | bytes | bytearray | memoryview) or not isinstance(name, str):
        raise TypeError("Give the content as text or bytes, and then the name as text.")
    stem, suffix, *_ = *re.split(r"(\.[A-Za-z0-9]{1,8})$", name.strip()), ""
    data = content.encode() if isinstance(content, str) else bytes(content)
    return save_together({suffix: data}, stem, Path(folder).expanduser())[0]


def save_together(contents: Mapping[str, bytes], name: str, folder: Path) -> list[Path]:
    """A file for each suffix, all under one new name, or else none. `name` may be any text."""
    safe = "".join(
        c if c in "._" or unicodedata.category(c)[0] in "LMN" else " " for c in tidy(name)
    )
    stem = "-".join(safe.split()).strip(".-")[:50] or "result"
    stem = f"_{stem}" if WINDOWS_DEVICE.fullmatch(stem) else stem
    for copy in count(1):
        written: list[Path] = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for suffix, content in contents.items():
                path = folder / (f"{stem}-{copy}{suffix}" if copy > 1 else stem + suffix)
                create_file(path, content)
                written.append(path)
            break
        except OSError as error:
            for path in written:
                path.unlink()
            if not (isinstance(error, FileExistsError) and folder.is_dir()):
                raise NoAnswer(f"Cannot save in {str(folder)!r}: {error.strerror}.") from None
    return written
