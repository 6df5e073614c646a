"""Turns a function that draws on Axes into a picture. No pyplot."""

from . import palette as palette
