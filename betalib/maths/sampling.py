"""Where random draws come from."""

import numpy as np

from lessonkit import validation
from lessonkit.errors import NoAnswer

Seed = int | np.random.Generator | None
MAX_SAMPLE = 100_000_000


def sample_size(size: int) -> int:
    """A number of draws that fits in memory."""
    size = validation.count("size", size)
    if size > MAX_SAMPLE:
        raise NoAnswer(f"betalib draws at most {MAX_SAMPLE:,} values at once, not {size:,}.")
    return size


def source(seed: Seed, distribution: object) -> np.random.Generator | np.random.RandomState:
    """The random numbers with which to sample `distribution`.

    A whole-number seed is mixed with the distribution as it prints, or two sampled with the same
    seed would rise and fall together. Printing drops the last digits of a fitted shape, which vary
    between computers, and RandomState is the generator whose draws numpy promises not to change.
    """
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.RandomState(list(f"{validation.count('seed', seed)} {distribution}".encode()))
