"""The site's files other than pages. Each is named after its content.

So a name proves that its file is ours and whole, and a browser never holds a stale one.
"""

import gzip
import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

FOLDER = "assets"


def name_for(content: bytes, suffix: str) -> str:
    return sha256(content).hexdigest()[:16] + suffix


def is_intact(path: Path) -> bool:
    return path.is_file() and path.name == name_for(path.read_bytes(), path.suffix)


def put(folder: Path, content: bytes, suffix: str) -> str:
    """Write into a scratch folder, from which `book.folder.publish` takes the file."""
    name = name_for(content, suffix)
    (folder / name).write_bytes(content)
    return name


def packet(data: object) -> bytes:
    """Data as a script, which is all that a page opened from a folder may load."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return b'betalibPacket("%s")' % b64encode(gzip.compress(text.encode(), 6, mtime=0))
