"""fit_quantiles, against known answers and a slow search with scipy."""

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from reference.exact import close
from scipy import optimize, stats

from betalib import NoAnswer, fit_quantiles

pytestmark = pytest.mark.filterwarnings("error")

CASES = json.loads((Path(__file__).parent / "reference/two_quantiles.json").read_text())
EXPERT = {0.00001: 0.60, 0.5: 0.85, 0.99999: 0.95}


@pytest.mark.parametrize("case", CASES)
def test_two_beliefs_recover_the_shapes(case):
    prior = fit_quantiles(dict(zip(case["p"], case["x"], strict=True))).prior
    assert astuple(prior) == close((case["a"], case["b"]))


def test_alberts_sleep_study():
    """Albert, Bayesian Computation with R, section 2.4."""
    prior = fit_quantiles({0.9: 0.5, 0.5: 0.3}).prior
    assert f"{prior:.2f}" == "Beta(3.26, 7.19)"
    assert prior.update(11, 16).interval(0.9) == pytest.approx((0.256, 0.513), abs=5e-4)


def test_a_narrow_belief():
    assert astuple(fit_quantiles({0.05: 0.49, 0.95: 0.51}).prior) == close((3381.50287,) * 2, 2e-9)


@pytest.mark.parametrize(
    ("loss", "shapes", "total"),
    [("l1", (52.01671, 9.45169), 0.024181), ("l2", (58.67106, 11.57295), 0.019422)],
)
def test_the_experts_three_beliefs(loss, shapes, total):
    fit = fit_quantiles(EXPERT, loss=loss)
    assert fit.loss == loss
    assert astuple(fit.prior) == pytest.approx(shapes, abs=5e-6)
    assert fit.total_miss == pytest.approx(total, abs=5e-7)


@pytest.mark.parametrize(("tail", "strength"), [(1e-5, 70.2), (0.01, 21.1), (0.05, 10.7)])
def test_what_highest_means_sets_the_strength(tail, strength):
    prior = fit_quantiles({tail: 0.6, 0.5: 0.85, 1 - tail: 0.95}).prior
    assert prior.strength == pytest.approx(strength, abs=0.05)


@pytest.mark.parametrize("loss", ["l1", "l2"])
@pytest.mark.parametrize(
    "beliefs",
    [
        {0.1: 0.07, 0.5: 0.39, 0.9: 0.46},  # the l1 answer meets only one belief
        {0.25: 0.01, 0.5: 0.9, 0.75: 0.91},
        {0.05: 0.1, 0.25: 0.12, 0.5: 0.4, 0.75: 0.45, 0.95: 0.9},
    ],
)
def test_a_slow_search_finds_nothing_better(beliefs, loss):
    def total(log_shapes):
        misses = stats.beta.ppf(list(beliefs), *np.exp(log_shapes)) - list(beliefs.values())
        return np.linalg.norm(misses, int(loss[1]))

    _, best, *_ = optimize.brute(total, [(-3, 6)] * 2, Ns=25, full_output=True)
    assert fit_quantiles(beliefs, loss).total_miss <= best + 1e-12


@pytest.mark.parametrize("loss", ["l1", "l2"])
def test_many_beliefs_that_agree_are_all_met(loss):
    beliefs = {p: stats.beta.ppf(p, 2.5, 40) for p in np.linspace(0.05, 0.95, 12)}
    fit = fit_quantiles(beliefs, loss)
    assert astuple(fit.prior) == close((2.5, 40))
    assert "meets every quantile" in repr(fit)


def test_beliefs_come_back_in_order_with_what_was_achieved():
    fit = fit_quantiles(dict(reversed(EXPERT.items())))
    assert [(belief.probability, belief.value) for belief in fit.beliefs] == list(EXPERT.items())
    oracle = stats.beta(*astuple(fit.prior))
    for belief in fit.beliefs:
        assert belief.achieved_value == close(oracle.ppf(belief.probability))
        assert belief.achieved_probability == close(oracle.cdf(belief.value))


def test_the_table_shows_real_misses_and_no_noise():
    fit = fit_quantiles(EXPERT, "l1")
    caption, _, *rows = repr(fit).splitlines()
    assert caption == "Beta(52.0167, 9.45169) comes closest: total miss 0.0242 (l1)."
    assert [row.split() for row in rows] == [
        ["0.00001", "0.6000", "0.6000", "0", "0.00001", "0"],
        ["0.5000", "0.8500", "0.8500", "0", "0.5000", "0"],
        ["0.99999", "0.9500", "0.9742", "+0.0242", "0.99834", "-0.0017"],
    ]
    assert "<td>+0.0242</td>" in fit._repr_html_()


def test_tiny_and_crowded_values_stay_readable():
    assert "3.00e-08" in repr(fit_quantiles({0.5: 3e-8, 0.9: 2e-7}))
    assert "0.49996" in repr(fit_quantiles({0.05: 0.49996, 0.95: 0.50004}))


@pytest.mark.parametrize(
    ("beliefs", "words"),
    [
        ({0.5: 0.3}, "at least two"),
        ({50: 0.3, 90: 0.5}, "For 50%, write 0.5"),
        ({0.5: 30, 0.9: 50}, "For 30%, write 0.3"),
        ({0: 0.3, 0.9: 0.5}, "above 0"),
        ({0.5: 0.3, 0.9: 0.3}, "needs a higher value"),
        ({0.5: 0.5, 0.9: 0.3}, "needs a higher value"),
        ({0.5: float("nan"), 0.9: 0.3}, "finite"),
        ({1e-200: 0.3, 0.9: 0.5}, "at least 1e-100"),
        ({0.05: 0.5, 0.95: 0.5 + 1e-9}, "too narrow"),
        ({0.5: 0.1, 0.5 + 1e-9: 0.9}, "against 0 or 1"),
        ({0.05: 0.5, 0.5: 0.5 + 1e-9, 0.95: 0.5 + 2e-9}, "too narrow"),
        ({i / 200: i / 200 for i in range(1, 102)}, "at most 100"),
    ],
)
@pytest.mark.parametrize("loss", ["l1", "l2"])
def test_impossible_beliefs_are_explained(beliefs, words, loss):
    with pytest.raises(NoAnswer, match=words):
        fit_quantiles(beliefs, loss)


def test_wrong_arguments_are_explained():
    with pytest.raises(TypeError, match="probability: value"):
        fit_quantiles([0.3, 0.5])
    with pytest.raises(NoAnswer, match='"l1" or "l2"'):
        fit_quantiles(EXPERT, loss="l3")
