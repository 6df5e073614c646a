"""Draws a picture again in about a millisecond. docs/renderer.md explains how."""
