"""Tells the course's editions apart, by fingerprints of their cells."""

import json
from hashlib import sha256
from pathlib import Path

# Release 0.1 kept no note of what it copied. These are its code cells: {lesson: {id: fingerprint}}
RELEASED: dict[str, dict[str, str]] = json.loads(
    Path(__file__).with_name("released.json").read_bytes()
)


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def cells_of(notebook: Path, kinds: tuple[str, ...] = ("code",)) -> dict[str, str]:
    """Each cell's fingerprint, by its id. A missing or damaged notebook has none."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        return {
            c["id"]: fingerprint("".join(c["source"])) for c in cells if c["cell_type"] in kinds
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def edition_of(path: Path) -> str:
    """The same for two files with the same words and code, whatever their outputs."""
    if path.suffix == ".ipynb":
        return fingerprint("".join(cells_of(path, ("code", "markdown")).values()))
    return fingerprint(path.read_text("utf-8", errors="replace"))


def predates(copy: Path, original: Path) -> bool:
    """Whether a copy lacks every code cell that its original has gained since release 0.1."""
    gained = cells_of(original).items() - RELEASED.get(original.name, {}).items()
    return bool(gained) and gained.isdisjoint(cells_of(copy).items())
