"""Ties widgets to the notebook cell that showed them, so that running it again frees them."""

import gc
from collections.abc import Iterable, Iterator

from IPython import get_ipython
from ipywidgets import Widget

from .runs import request

_shown: dict[str, tuple[int, list[Widget]]] = {}  # cell id: (execution count, its widgets)


def keep_until_rerun(widget: Widget) -> None:
    """Close what this cell showed on its last run. ipywidgets would keep it for ever."""
    shell, cell = get_ipython(), request().get("cellId")
    if shell is None or cell is None:
        return
    run, earlier = _shown.get(cell, (0, []))
    if run == shell.execution_count:
        earlier.append(widget)
        return
    _shown[cell] = shell.execution_count, [widget]
    named = [value for value in list(shell.user_ns.values()) if isinstance(value, Widget)]
    in_use = set(parts(named + [each for _, shown in _shown.values() for each in shown]))
    for part in list(parts(earlier)):
        if part not in in_use:
            part.close()
    if earlier:
        gc.collect()  # figures and widgets are cycles, and Python is slow to notice them


def reopen(widgets: Iterable[Widget]) -> None:
    """A slider that was closed with an old explorer may be wanted again."""
    for part in parts(widgets):
        part.open()


def parts(widgets: Iterable[Widget]) -> Iterator[Widget]:
    """The widgets with all their children, layouts and styles, innermost first."""
    for widget in widgets:
        yield from parts(getattr(widget, "children", ()))
        yield from (getattr(widget, name) for name in ("layout", "style") if name in widget.keys)
        yield widget
