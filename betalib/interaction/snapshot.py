"""Shields a lesson's example from the cells that run after it."""

import re
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from IPython import get_ipython

_read_by_pictures: set[str] = set()


def snapshot(function: Callable) -> Callable:
    """A copy of `function` whose global names keep the values that they have now.

    Without it, `prior = ...` in an exercise would change every explorer above it.
    Functions that it calls from the same notebook are copied too.
    """
    if not isinstance(function, FunctionType):
        return function
    live = function.__globals__
    kept = {name: value for name, value in live.items() if name.startswith("__")}

    def copy(value: Any) -> Any:
        if not (isinstance(value, FunctionType) and value.__globals__ is live):
            return value
        for name in names_in(value.__code__):
            if name in live and name not in kept:
                kept[name] = live[name]  # first, so that recursion ends
                kept[name] = copy(live[name])
                _read_by_pictures.add(name)
        twin = FunctionType(value.__code__, kept, None, value.__defaults__, value.__closure__)
        twin.__kwdefaults__ = value.__kwdefaults__
        return twin

    return copy(function)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


class ExampleGuard:
    """After a cell that checks an answer, puts back any name that the lesson's pictures read."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.before: dict[str, Any] | None = None
        self.learners_own: set[str] = set()  # names that an answer was the first to use

    def pre_run_cell(self, cell: Any) -> None:
        is_answer = re.search(r"^check\(", cell.raw_cell or "", re.MULTILINE)
        self.before = dict(self.names) if is_answer else None

    def post_run_cell(self, _result: object) -> None:
        if self.before is None:
            return
        self.learners_own |= self.names.keys() - self.before.keys()
        for name in sorted(_read_by_pictures & (self.before.keys() - self.learners_own)):
            now, before = self.names.get(name), self.before[name]
            self.names[name] = before
            if now is not before:
                print(f"The lesson's pictures use the name {name}, so it has its old value again.")


if shell := get_ipython():
    _guard = ExampleGuard(shell.user_ns)
    shell.events.register("pre_run_cell", _guard.pre_run_cell)
    shell.events.register("post_run_cell", _guard.post_run_cell)
