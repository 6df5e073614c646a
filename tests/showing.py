"""Runs notebook code in this process, and collects what betalib shows."""

from contextlib import contextmanager
from unittest.mock import patch

from ipywidgets.widgets.widget import _instances

from lessonkit.outputs.stored import VIEW


class Shown(list):
    """The data of each output, in order."""

    @property
    def widgets(self):
        return [_instances[data[VIEW]["model_id"]] for data in self if VIEW in data]


@contextmanager
def showing():
    shown = Shown()
    with patch("IPython.display.display", lambda data, **_: shown.append(data)):
        yield shown
