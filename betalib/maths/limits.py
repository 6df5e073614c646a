"""The range of shapes, and the refusal of anything beyond it."""

from lessonkit.errors import NoAnswer
from lessonkit.validation import positive

# The shapes for which the accuracy is tested.
MIN_SHAPE = 0.001
MAX_SHAPE = 1e9


def shape(name: str, value: object) -> float:
    """A shape of a Beta, inside the tested range."""
    result = positive(name, value)
    if not MIN_SHAPE <= result <= MAX_SHAPE:
        raise NoAnswer(
            f"{name} is {result:,.12g}, out of the range that betalib computes accurately: "
            f"{MIN_SHAPE} to {MAX_SHAPE:,.0f}."
        )
    return result


def shapes(subject: str, alpha: float, beta: float) -> tuple[float, float]:
    """Shapes that were worked out. The user never typed them, so a refusal names `subject`."""
    if max(alpha, beta) > MAX_SHAPE * 1.000000001:
        raise NoAnswer(
            f"{subject} is too narrow to compute accurately: "
            f"it is worth more than {MAX_SHAPE:,.0f} trials."
        )
    if not min(alpha, beta) >= MIN_SHAPE * 0.999999999:
        raise NoAnswer(f"{subject} is piled too tightly against 0 or 1 to compute accurately.")
    alpha, beta = (min(max(shape, MIN_SHAPE), MAX_SHAPE) for shape in (alpha, beta))  # rounding
    return alpha, beta
