"""Predictions, exercises and practice. The questions themselves are in notebooks/answers."""
