"""Turns pasted text and files into counts. Start at reading.py."""
