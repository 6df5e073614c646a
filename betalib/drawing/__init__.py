"""Pictures, drawn on a given Axes. No widgets, and no pyplot."""

from . import palette as palette
