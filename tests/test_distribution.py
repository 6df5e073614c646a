"""Beta, against mpmath and published figures."""

import dataclasses
import json
import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from reference import exact
from reference.exact import close

from betalib import Beta, NoAnswer

pytestmark = pytest.mark.filterwarnings("error")

CASES = json.loads((Path(__file__).parent / "reference/distribution.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['a']},{case['b']}")
def test_reference_values(case):
    belief = Beta(case["a"], case["b"])
    assert belief.mean == close(case["mean"])
    assert belief.variance == close(case["var"])
    assert belief.sd == close(math.sqrt(case["var"]))
    assert belief.skewness == close(case["skew"])
    assert belief.mode == (None if case["mode"] is None else close(case["mode"]))
    assert belief.median == close(case["median"])
    assert belief.pdf(case["x"]) == close(case["pdf"])
    assert belief.cdf(case["x"]) == close(case["cdf"])
    assert belief.interval(case["level"]) == close(case["eti"])
    assert np.array(belief.hdi(case["level"])) == close(np.array(case["hdi"]), 1e-8)


@pytest.mark.parametrize(
    ("a", "b", "x"),
    [
        (1e7, 9e6, 0.5265),  # the textbook density loses seven digits
        (241946, 251528, 0.5),  # 1 − cdf is 0
        (7018657, 33, 0.999898193),  # scipy's cdf is 0, not 4e-255
        (35, 13577.4186, 0.0568307871),  # the same for the upper tail
        (0.2257, 1.13, 7.5e-322),  # x has only a few digits
        (0.5, 0.5, 1 - 3e-16),
        (0.5, 0.5, 1e-19),
        (3, 8778700, 3.75e-7),
        (1e9, 0.001, 1 - 1e-12),
        (0.001, 0.001, 1e-300),
    ],
)
def test_hard_densities_and_tails(a, b, x):
    belief = Beta(a, b)
    assert belief.pdf(x) == close(float(exact.pdf(a, b, x)))
    expected = [float(tail) for tail in exact.tails(a, b, x)]
    assert [belief.cdf(x), belief.sf(x)] == close(expected, 1e-10)
    assert [belief.cdf([x, 0.5])[0], belief.sf([x, 0.5])[0]] == close(expected, 1e-10)


@pytest.mark.parametrize(
    ("a", "b", "p"),
    [
        (1000, 387657401, 0.99986),  # scipy is 0.2% out
        (1.0183406, 1, 4.4e-20),  # scipy gives NaN
        (3.59343817, 0.13720962, 8.6e-62),  # scipy is 41% out
        (2, 780.3, 1.8e-208),
        (100, 100, 1e-320),
        (2, 50, 1 - 1e-15),
    ],
)
def test_hard_quantiles(a, b, p):
    x = Beta(a, b).quantile(p)
    assert exact.tails(a, b, x * (1 - 1e-9))[0] < p < exact.tails(a, b, x * (1 + 1e-9))[0]
    assert Beta(a, b).quantile([0, p, 1]).tolist() == [0, x, 1]


def test_interval_that_scipy_reverses():
    assert Beta(1000, 1e9).interval() == close((9.389721086e-7, 1.062920055e-6))


def test_quantiles_too_near_an_end_for_a_float_round_to_it():
    assert Beta(0.001, 0.001).interval() == (0, 1)


def test_whole_number_shapes_do_not_overflow():
    assert Beta(np.int32(30000), np.int32(3000000)).variance == close(3.2353e-9, 1e-4)


def test_ends_and_beyond():
    x = [-math.inf, -1, 0, 1, 2, math.inf]
    assert Beta(1, 4).pdf(x).tolist() == [0, 0, 4, 0, 0, 0]
    assert Beta(4, 1).pdf(x).tolist() == [0, 0, 0, 4, 0, 0]
    assert Beta(0.5, 0.5).pdf(x).tolist() == [0, 0, math.inf, math.inf, 0, 0]
    assert Beta(0.5, 3).cdf(x).tolist() == [0, 0, 0, 1, 1, 1]
    assert Beta(0.5, 3).sf(x).tolist() == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("shapes", "mode"),
    [((0.5, 3), 0), ((3, 0.5), 1), ((1, 0.5), 1), ((1, 4), 0), ((0.5, 0.7), None), ((1, 1), None)],
)
def test_mode_without_an_inner_peak(shapes, mode):
    assert Beta(*shapes).mode == mode


@pytest.mark.parametrize(
    ("shapes", "region"),
    [
        ((1, 4), [(0, 0.5271291955)]),
        ((4, 1), [(0.4728708045, 1)]),
        ((0.5, 0.5), [(0, 0.4607704521), (0.5392295479, 1)]),
        ((1, 1), [(0.025, 0.975)]),
        ((1 + 1e-15, 4), [(0, 0.5271291955)]),
        ((4, 1 + 1e-15), [(0.4728708045, 1)]),
    ],
)
def test_hdi_of_each_shape(shapes, region):
    assert np.array(Beta(*shapes).hdi()) == close(np.array(region))


def test_hdi_that_starts_a_hair_above_zero():
    [(low, high)] = Beta(1.01, 50).hdi()
    assert low == close(2.9e-130, 0.02)
    assert float(exact.pdf(1.01, 50, low) / exact.pdf(1.01, 50, high)) == close(1, 1e-10)


def test_hdi_of_almost_no_mass_is_the_mode():
    assert Beta(2, 5).hdi(1e-300)[0] == close((0.2, 0.2))


@pytest.mark.parametrize("method", ["pdf", "cdf", "sf", "quantile"])
def test_numbers_give_floats_and_arrays_give_arrays(method):
    function = getattr(Beta(2, 5), method)
    for number in 0.25, 0, 1, np.float32(0.25), Fraction(1, 4), np.array(0.25):
        assert type(function(number)) is float
    assert function(np.full((2, 3), 0.25)) == close(np.full((2, 3), function(0.25)))
    assert function([]).shape == (0,)


def test_a_beta_is_a_value():
    assert {Beta(2, 5), Beta(2.0, np.int64(5))} == {Beta(2, 5)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Beta(2, 5).alpha = 3


def test_text():
    assert repr(Beta(2, 5)) == str(Beta(2, 5)) == "Beta(2, 5)"
    assert repr(Beta(1 / 3, 2_000_001)) == "Beta(0.333333, 2000001)"
    assert f"{Beta(3.2637, 7.1851):.2f}" == "Beta(3.26, 7.19)"


def test_other_dials():
    assert dataclasses.astuple(Beta.from_mean_sd(0.5, 0.1)) == close((12, 12))
    assert Beta.from_mean_strength(0.25, 4) == Beta(1, 3)
    assert Beta.from_mode_strength(0.75, 25) == Beta(18.25, 6.75)


def test_update_adds_the_counts():
    assert Beta(2, 5).update(successes=7.0, failures=np.int64(3)) == Beta(9, 8)
    assert Beta(2, 5).update() == Beta(2, 5)


def test_samples_repeat_and_follow_the_distribution():
    draws = Beta(2, 5).sample(10_000, seed=1)
    assert np.array_equal(draws, Beta(2, 5).sample(10_000, seed=1))
    assert draws.mean() == pytest.approx(2 / 7, abs=0.01)


def test_different_betas_sampled_with_one_seed_are_independent():
    first, second = (Beta(*shapes).sample(100_000, seed=1) for shapes in [(151, 2261), (142, 2240)])
    expected = float(exact.prob_greater(151, 2261, 142, 2240))
    assert np.mean(first > second) == pytest.approx(expected, abs=0.007)
    near = (Beta(alpha, 1e8).sample(100_000, seed=1) for alpha in (1e8, 1e8 + 1))
    assert abs(np.corrcoef(*near)[0, 1]) < 0.015


def test_a_seeds_draws_are_steady():
    """They come from numpy's frozen generator, and ignore the last digits of a fitted shape."""
    frozen = np.random.RandomState(list(b"1 Beta(2, 5)")).beta(2, 5, 9)
    assert Beta(2 + 1e-11, 5).sample(9, seed=1) == close(frozen)
    assert Beta(2, 5).sample(9, seed=2**64)[0] != Beta(2, 5).sample(9, seed=2**64 + 1)[0]


def test_a_generator_is_used_as_it_is():
    draws = Beta(2, 5).sample(9, seed=np.random.default_rng(3))
    assert np.array_equal(draws, np.random.default_rng(3).beta(2, 5, 9))


def test_a_count_may_carry_rounding_error():
    assert Beta(1, 1).update(0.07 * 100, 0.29 * 100) == Beta(8, 30)
    assert Beta(1, 1).update(1 - 0.9 - 0.1, 0.07 * 1e9) == Beta(1, 70_000_001)
    assert len(Beta(1, 1).sample(0.29 * 100, seed=0.07 * 100)) == 29


def test_large_shapes_print_in_full():
    assert f"{Beta(3381.4, 2.345678):.3g}" == "Beta(3381, 2.35)"
    assert repr(Beta(999_999.9, 1e9).predictive(5)) == "Beta(1000000, 1000000000).predictive(5)"
    assert f"{Beta(3381.4, 2):.1e}" == "Beta(3.4e+03, 2.0e+00)"


@pytest.mark.parametrize(
    ("asked", "shapes"),
    [
        ((0.3, 0.95, 0.55), (4.37067668, 8.86491226)),
        ((0.9, 0.05, 0.8), (42.5731766, 5.61924185)),
        ((0, 0.95, 0.01), (1, math.log(0.05) / math.log(0.99))),
        ((1, 0.05, 0.9), (math.log(0.05) / math.log(0.9), 1)),
    ],
)
def test_from_a_mode_and_a_quantile(asked, shapes):
    prior = Beta.from_mode_quantile(*asked)
    assert (prior.alpha, prior.beta) == close(shapes, 2e-9)


@pytest.mark.parametrize("trials", [0.5, 3, 5.5])
def test_of_two_betas_with_a_mode_and_a_quantile_the_narrower_is_given(trials):
    """With its peak at 0.9, a curve loses probability below 0.95 before it gains any."""
    probability = float(exact.tails(1 + 0.9 * trials, 1 + 0.1 * trials, 0.95)[0])
    prior = Beta.from_mode_quantile(0.9, probability, 0.95)
    assert prior.strength > 2 + trials + 0.1
    assert float(exact.tails(prior.alpha, prior.beta, 0.95)[0]) == close(probability)


def test_placenta_previa():
    """Gelman et al., Bayesian Data Analysis, 3rd edition."""
    assert Beta(1, 1).update(437, 543).interval() == pytest.approx((0.415, 0.477), abs=5e-4)


def test_laplaces_births():
    assert Beta(1, 1).update(241_945, 251_527).sf(0.5) == close(1.146e-42, 5e-4)


def test_vaccine_efficacy():
    """Polack et al. (2020)."""
    shares = np.array(Beta(0.700102, 1).update(8, 162).interval())
    efficacy = 1 - shares / (1 - shares) * 2222 / 2214
    assert efficacy == pytest.approx([0.976, 0.903], abs=5e-4)


def test_the_experts_posterior():
    belief = Beta(52.22, 9.521051).update(25, 25)
    summary = belief.mean, belief.mode, belief.median, belief.skewness
    assert summary == pytest.approx((0.69106, 0.69454, 0.69221, -0.15441), abs=5e-6)
    assert belief.interval(0.99) == pytest.approx((0.57352, 0.79587), abs=5e-6)
    assert belief.hdi()[0] == pytest.approx((0.60514, 0.77507), abs=5e-6)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Beta(0, 1), NoAnswer, "alpha must be above 0"),
        (lambda: Beta(1, -2), NoAnswer, "beta must be above 0"),
        (lambda: Beta(math.nan, 1), NoAnswer, "finite"),
        (lambda: Beta(10**400, 1), NoAnswer, "too large"),
        (lambda: Beta(5e18, 5e18), NoAnswer, "out of the range"),
        (lambda: Beta(1, 0.0009), NoAnswer, "out of the range"),
        (lambda: Beta("2", 5), TypeError, "must be a number, not '2'"),
        (lambda: Beta([1, 2], 5), TypeError, "must be a number"),
        (lambda: Beta(2, 5).interval(95), NoAnswer, "For 95%, write 0.95"),
        (lambda: Beta(2, 5).hdi(1), NoAnswer, "below 1"),
        (lambda: Beta(2, 5).quantile([0.5, 50]), NoAnswer, "For 50%, write 0.5"),
        (lambda: Beta(2, 5).quantile(-0.1), NoAnswer, "between 0 and 1"),
        (lambda: Beta(2, 5).cdf([0.1, math.nan]), NoAnswer, "nan"),
        (lambda: Beta(2, 5).pdf("0.5"), TypeError, "must be a number"),
        (lambda: Beta(2, 5).sf(None), TypeError, "must be a number"),
        (lambda: Beta(2, 5).update(-1), NoAnswer, "successes must be a whole number, 0 or more"),
        (lambda: Beta(2, 5).update(1, 2.5), NoAnswer, "failures must be a whole number"),
        (lambda: Beta(2, 5).update(True), TypeError, "must be a number"),
        (lambda: Beta(2, 5).update(2 * 10**9), NoAnswer, r"Too many trials \(2,000,000,000\)"),
        (lambda: Beta(2, 5).update(7.000001), NoAnswer, "whole number, 0 or more, not 7.000001"),
        (lambda: Beta.from_mean_sd(0.1, 0.3), NoAnswer, "sd must be below 0.3"),
        (lambda: Beta.from_mean_sd(0.1, 0.2999), NoAnswer, "sd 0.2999 is piled too tightly"),
        (lambda: Beta.from_mean_sd(0.1, 1e-200), NoAnswer, "sd 1e-200 is too narrow"),
        (lambda: Beta.from_mean_strength(0.5, 3e9), NoAnswer, "3,000,000,000 is too narrow"),
        (lambda: Beta.from_mode_strength(0.5, 3e9), NoAnswer, "3,000,000,000 is too narrow"),
        (lambda: Beta.from_mode_quantile(0.3, 0.95, 0.97), NoAnswer, "every one has more"),
        (lambda: Beta.from_mode_quantile(0.3, 0.95, 0.2), NoAnswer, "every one has less"),
        (lambda: Beta.from_mode_quantile(0.3, 0.95, 0.3 + 1e-9), NoAnswer, "too close"),
        (lambda: Beta.from_mode_quantile(0.5, 0.5, 0.5), NoAnswer, "too close"),
        (lambda: Beta.from_mode_quantile(30, 0.95, 0.55), NoAnswer, "For 30%, write 0.3"),
        (lambda: Beta(2, 5).sample(10**12), NoAnswer, "at most"),
        (lambda: Beta(2, 5).sample(5, seed=-1), NoAnswer, "seed must be"),
        (lambda: Beta.from_mean_sd(0.5, 0.5), NoAnswer, "sd must be below 0.5"),
        (lambda: Beta.from_mean_strength(0, 4), NoAnswer, "mean must be above 0"),
        (lambda: Beta.from_mode_strength(0.5, 2), NoAnswer, "strength must be above 2"),
    ],
)
def test_bad_input_is_explained(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_mathematics_imports_nothing_heavy():
    code = "import sys; from betalib import Beta, fit_quantiles, prob_greater; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "scipy.stats"} & set(loaded)
