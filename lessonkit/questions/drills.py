"""A kind of practice question, which makes problems from fresh numbers. See notebooks/answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from ..errors import NoAnswer
from .catalogue import Catalogue
from .exercises import Exercise
from .marking import Rule, kinds, near, numbers_in, overlap, rules_for

DRILLS: Catalogue["Drill"] = Catalogue("drill")
TRIES = 500


@dataclass(kw_only=True)
class Problem(Exercise):
    """An exercise that carries its own question, and is answered in boxes."""

    question: str  # Markdown
    name: str = ""
    hints: Sequence[str] = ()

    @property
    def worked(self) -> str:
        return f"{self.reasoning}\n\n{self.outcome}"

    @cached_property
    def rules(self) -> list[Rule]:
        return rules_for(self.right, self.wrong, self.tolerance, self.boxes)

    def is_clear(self) -> bool:
        """Can the answer and every mistake be told apart, however they are rounded?"""
        answers = [
            self.right,
            *(each for each, _ in self.wrong if kinds(each) == kinds(self.right)),
        ]
        ranges = [near(numbers_in(answer), self.tolerance) for answer in answers]
        return not any(all(overlap(first, second)) for first, second in combinations(ranges, 2))


@dataclass
class Drill:
    name: str
    make: Callable[..., Problem]
    choices: dict[str, Sequence[Any]]

    def pose(self, rng: np.random.Generator) -> tuple[dict[str, Any], Problem]:
        """Choose the numbers, and give them with their problem."""
        for _ in range(TRIES):
            numbers = {
                name: each[int(rng.integers(len(each)))] for name, each in self.choices.items()
            }
            with suppress(NoAnswer):
                if (problem := self.make(**numbers)).is_clear():
                    return numbers, problem
        raise ValueError(f"Drill {self.name} found no numbers that keep its mistakes apart.")


def drill(name: str, /, **choices: Sequence[Any]) -> Callable[[Callable[..., Problem]], Drill]:
    """Give `practice` a function from numbers to a Problem: see docs/writing-a-lesson.md."""

    def register(make: Callable[..., Problem]) -> Drill:
        DRILLS.add(name, made := Drill(name, make, choices))
        return made

    return register
