"""The one kind of button."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Button


def button(description: str, act: Callable[[], object], **options: Any) -> Button:
    """As wide as its words. The page takes a double click on it for one."""
    made = Button(description=description, layout={"width": "auto", "flex": "none"}, **options)
    made.on_click(lambda _: act())
    return made.add_class("betalib-single")
