"""Tells the course's editions apart, by fingerprints of their cells."""

import json
from hashlib import sha256
from pathlib import Path

# The fingerprints of each release's code cells and answers files: {release: {file: fingerprints}}
# Those of a notebook's Markdown cells are under "text of FILE".
RELEASED: dict[str, dict[str, list[str]]] = json.loads(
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


def code_in(path: Path) -> set[str]:
    """The fingerprints of a notebook's code cells, or the one of a Python file."""
    return set(cells_of(path).values()) if path.suffix == ".ipynb" else {edition_of(path)}


def predates(copy: Path, original: Path) -> bool:
    """Whether a notebook lacks every code cell that its original has gained since some release."""
    now, copied = set(cells_of(original).values()), set(cells_of(copy).values())
    gains = [now.difference(files.get(original.name, [])) for files in RELEASED.values()]
    return any(gained and gained.isdisjoint(copied) for gained in gains)
