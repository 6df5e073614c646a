"""Checks on input. Each returns a plain value, or says what is wrong in a beginner's words."""

import math
import reprlib
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import NoAnswer

Array = NDArray[np.float64]


def number(name: str, value: object) -> float:
    """A single finite number. Text and True/False are not numbers."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, (float, int, Real)):
        raise TypeError(f"{name} must be a number, not {reprlib.repr(value)}.")
    try:
        result = float(value)
    except OverflowError:
        raise NoAnswer(f"{name} is too large to work with.") from None
    if not math.isfinite(result):
        raise NoAnswer(f"{name} must be a finite number, not {result}.")
    return result


def numbers(name: str, values: ArrayLike) -> Array:
    """A number or an array of numbers, none of them NaN, as an array."""
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":  # fractions pass; text, True and None do not
        array = np.reshape([number(name, value) for value in array.ravel().tolist()], array.shape)
    if np.isnan(array).any():
        raise NoAnswer(f"{name} must be a number, not nan.")
    return array.astype(float, copy=False)


def undusted(values: float | Array) -> Array:
    """Finite numbers, with any that miss a whole number only by rounding (0.07 * 100) put on it."""
    nearest = np.rint(values)
    return np.where(abs(values - nearest) <= 1e-9 + 1e-12 * abs(nearest), nearest, values)


def count(name: str, value: object) -> int:
    """A whole number, 0 or more."""
    result = number(name, value)
    if not result.is_integer():
        result = float(undusted(result))
    if result < 0 or not result.is_integer():
        raise NoAnswer(f"{name} must be a whole number, 0 or more, not {result:.15g}.")
    return value if isinstance(value, int) else int(result)  # a long seed keeps all its digits


def counts(name: str, values: ArrayLike) -> Array:
    """A sequence of whole numbers, each 0 or more."""
    if np.ndim(values) != 1:
        raise TypeError(f"{name} must be a list of counts, not {reprlib.repr(values)}.")
    array = numbers(name, values)
    for doubtful in array[(array < 0) | (array != np.rint(array)) | np.isinf(array)]:
        count(f"Each of the {name}", doubtful)
    return np.rint(array)


def probability(name: str, value: object) -> float:
    """A number from 0 to 1, ends included."""
    result = number(name, value)
    if not 0 <= result <= 1:
        advice = f" For {result:g}%, write {result / 100:g}." if 1.01 < result <= 100 else ""
        raise NoAnswer(f"{name} must be between 0 and 1, not {result:.15g}.{advice}")
    return result


def probabilities(name: str, values: ArrayLike) -> float | Array:
    """A number or an array of numbers, each from 0 to 1."""
    if isinstance(values, float):
        return probability(name, values)
    array = numbers(name, values)
    for extreme in array.min(initial=0), array.max(initial=0):
        probability(name, extreme)
    return array


def inner_probability(name: str, value: object) -> float:
    """A number between 0 and 1, ends excluded."""
    result = probability(name, value)
    if result in (0, 1):
        raise NoAnswer(f"{name} must be above 0 and below 1, not exactly {result:g}.")
    return result


def positive(name: str, value: object) -> float:
    """A number above 0."""
    result = number(name, value)
    if result <= 0:
        raise NoAnswer(f"{name} must be above 0, not {result:g}.")
    return result


def plain(result: Array) -> Any:
    """The way back from `numbers`: a float if one number went in, otherwise the array."""
    return result if result.ndim else float(result)
