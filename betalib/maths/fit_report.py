"""The result of fitting a prior: what was asked for, beside what was achieved."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lessonkit.table import Table

from .distribution import Beta

# Each loss turns the misses in value into one total.
LOSSES: dict[str, Callable[[Iterable[float]], float]] = {
    "l1": lambda misses: sum(map(abs, misses)),
    "l2": lambda misses: math.hypot(*misses),
}


@dataclass(frozen=True)
class Belief:
    """'θ is below `value` with this `probability`', and what the fitted prior says instead."""

    probability: float
    value: float
    achieved_value: float  # prior.quantile(probability)
    achieved_probability: float  # prior.cdf(value)


@dataclass(frozen=True)
class Fit:
    """A fitted prior. In a notebook it shows as a table of each belief's misses."""

    ADVICE_AS_AN_ANSWER = "That is the whole fit. Add .prior to get its Beta."

    prior: Beta
    loss: str
    asked: tuple[tuple[float, float], ...]  # (probability, value), in order

    @property
    def beliefs(self) -> tuple[Belief, ...]:
        """Each belief, beside what the prior achieves."""
        return tuple(Belief(p, x, self.prior.quantile(p), self.prior.cdf(x)) for p, x in self.asked)

    @property
    def total_miss(self) -> float:
        """The misses in value: their sum for "l1", the root of their summed squares for "l2"."""
        return LOSSES[self.loss](belief.achieved_value - belief.value for belief in self.beliefs)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()

    def _table(self) -> Table:
        first, last = self.beliefs[0], self.beliefs[-1]
        rows = []
        for belief in self.beliefs:
            p, *by_probability = cells(belief.probability, belief.achieved_probability, 1)
            by_value = cells(belief.value, belief.achieved_value, last.value - first.value)
            rows.append([p, *by_value, *by_probability])
        if all(row[3] == row[5] == "0" for row in rows):
            caption = f"{self.prior} meets every quantile."
        else:
            caption = f"{self.prior} comes closest: total miss {self.total_miss:.3g} ({self.loss})."
        header = ["probability", "asked value", "achieved value", "miss in value"]
        return Table([*header, "achieved probability", "miss in probability"], rows, caption)


def cells(asked: float, achieved: float, spread: float) -> list[str]:
    """Asked, achieved and miss as text. A miss too small to show in the first two is "0"."""
    texts = [readable(x, min(x, 1 - x, spread)) for x in (asked, achieved)]
    miss = achieved - asked
    noise = 1e-7 * min(asked, 1 - asked, spread) + 1e-14 * asked
    if texts[0] == texts[1] or abs(miss) < noise:
        return [texts[0], texts[0], "0"]
    return [*texts, ("+" if miss > 0 else "-") + readable(abs(miss), abs(miss), figures=2)]


def readable(x: float, detail: float, figures: int = 3) -> str:
    """x to four decimals, or as many more as it takes to show a few figures of `detail`."""
    if 0 < x < 1e-6:
        return f"{x:.{figures - 1}e}"
    decimals = figures - 1 - math.floor(math.log10(detail)) if detail else 4
    text = f"{x:.{min(max(decimals, 4), 15)}f}"
    return text[:6] + text[6:].rstrip("0")
