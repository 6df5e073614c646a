"""Sliders above a picture that follows them."""
