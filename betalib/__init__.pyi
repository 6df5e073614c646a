from lessonkit import *  # noqa: F403

from .subject import *  # noqa: F403
