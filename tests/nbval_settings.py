"""A pytest plugin that finds nbval.cfg from any working folder."""

from pathlib import Path


def pytest_configure(config):
    if not config.option.nbval_sanitize_with:
        config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
