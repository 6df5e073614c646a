"""The Beta distribution: fitting, predicting, comparing, and their plots.

Its public names are in subject.pyi. Those of lessonkit are passed on, so a lesson has one import.
Each loads on first use, which makes a lesson quicker to wake.
"""

from pathlib import Path

import lazy_loader

import lessonkit

_load, _, _subject = lazy_loader.attach_stub(__name__, str(Path(__file__).with_name("subject.pyi")))
__all__ = [*_subject, *lessonkit.__all__]


def __getattr__(name: str) -> object:
    return getattr(lessonkit, name) if name in lessonkit.__all__ else _load(name)


def __dir__() -> list[str]:
    return __all__
