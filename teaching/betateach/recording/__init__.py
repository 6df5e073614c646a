"""Runs a lesson, and writes down all that its widgets can show, for the site to play."""
