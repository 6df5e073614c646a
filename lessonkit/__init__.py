"""The course's machinery, which knows nothing of the Beta. docs/source.md has a map."""

import lazy_loader

# Names load on first use, so the Jupyter server can import lessonkit.jupyter without matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
