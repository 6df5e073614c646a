"""Additions to nbgrader, so that marking is safe, and every student is either marked or named."""

from nbgrader.apps import api, autogradeapp
from nbgrader.converters import generate_feedback
from nbgrader.server_extensions.formgrader import formgrader

from .autograde import CarefulAutograde
from .cells import RestoreCells
from .pages import InertPage
from .sheet import GradeSheet

__all__ = ["GradeSheet", "RestoreCells"]

# nbgrader has no setting for these classes. They are swapped on import, so that every
# nbgrader_config.py that uses this package is safe, however it has been edited.
autogradeapp.Autograde = api.Autograde = CarefulAutograde
formgrader.HTMLExporter = generate_feedback.HTMLExporter = InertPage
