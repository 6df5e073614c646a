"""The one error that betalib adds."""


class NoAnswer(ValueError):
    """These values have no answer. The message says why, in words for a beginner.

    An explorer shows the message in place of its picture; it treats any other error as a bug.
    """
