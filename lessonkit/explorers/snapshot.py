"""Shields a lesson's example from the cells that run after it."""

from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any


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
        twin = FunctionType(value.__code__, kept, None, value.__defaults__, value.__closure__)
        twin.__kwdefaults__ = value.__kwdefaults__
        return twin

    return copy(function)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
