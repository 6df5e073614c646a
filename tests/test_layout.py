"""Imports point one way, and the subject stays small enough to read in one sitting."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import betalib
import lessonkit

ROOMS = ["outputs", "pictures", "explorers", "questions", "own_data", "jupyter"]  # lowest first


def imports_of(package):
    """For each module of the package, every name that it imports, in full."""
    folder, found = Path(package.__file__).parent, {}
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        if {"browser", "notebooks"}.isdisjoint(parts):
            names = found[".".join(parts)] = set()
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    names |= {each.name for each in node.names}
                elif isinstance(node, ast.ImportFrom):
                    source = resolve_name(
                        "." * node.level + (node.module or ""), ".".join(parts[:-1])
                    )
                    names |= {source, *(f"{source}.{each.name}" for each in node.names)}
    return found


@pytest.mark.parametrize(
    ("package", "above"), [(lessonkit, ("betalib", "betateach")), (betalib, ("betateach",))]
)
def test_a_package_never_imports_one_above_it(package, above):
    imports = imports_of(package)
    assert len(imports) > 10
    assert not [name for name in imports if any(each.startswith(above) for each in imports[name])]


def test_a_room_never_imports_one_above_it():
    def height(name):
        room = f"{name}.".split(".")[1]
        return ROOMS.index(room) if name.startswith("lessonkit.") and room in ROOMS else -1

    for module, names in imports_of(lessonkit).items():
        assert all(height(name) <= height(module) for name in names), module


@pytest.mark.parametrize("package", [betalib, lessonkit])
def test_no_modules_import_each_other_in_a_circle(package):
    imports = imports_of(package)
    assert imports.keys() <= set(TopologicalSorter(imports).static_order())
