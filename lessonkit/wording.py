"""Numbers as a caption should give them."""


def chance(probability: float, places: int = 3) -> str:
    """A probability to so many places. What is only nearly certain never reads as 0 or 1.

    Nor does an exact 0.0 or 1.0, which is what a far tail becomes in floating point.
    """
    least = 10.0**-places
    if probability < least / 2:
        return f"under {least:.{places}f}"
    if probability >= 1 - least / 2:
        return f"over {1 - least:.{places}f}"
    return f"{probability:.{places}f}"
