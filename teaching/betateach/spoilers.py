"""Finds the cells that may show a verdict, a hint or a solution without a mark that says so.

An output that was printed has no mark, and nor has one that an early release saved.
"""

import ast
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

FEEDBACK = ("check", "hint", "solution")


def may_spoil(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The cells whose code uses one of those three, or any name that was made from one."""
    suspects = set(FEEDBACK)
    for cell in cells:
        is_suspect = False
        for statement in statements_of(cell):
            if isinstance(statement, ast.ImportFrom):
                suspects |= {each.asname or "" for each in statement.names if each.name in FEEDBACK}
            elif suspects & names_used(statement):
                suspects |= names_made(statement)
                is_suspect |= not isinstance(statement, ast.FunctionDef)
            elif isinstance(statement, ast.Assign):  # such as `solution = brentq(...)`
                suspects -= names_made(statement)
        if is_suspect:
            yield cell


def statements_of(cell: NotebookNode) -> list[ast.stmt]:
    try:
        source = cell.source if cell.cell_type == "code" else ""
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:  # so it has shown nothing but that
        return []


def names_used(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = (node for node in nodes if isinstance(node, ast.Name))
    plain = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    return plain | ({node.attr for node in nodes if isinstance(node, ast.Attribute)} & {*FEEDBACK})


def names_made(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
