"""prob_greater, prob_best and expected_loss, against exact sums and integrals."""

import math

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from reference import exact
from reference.exact import close

from betalib import Beta, NoAnswer, expected_loss, prob_best, prob_greater

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        (8, 4, 3, 9),
        (1, 1, 3e8, 7e8),  # one far narrower than the other
        (2, 0.001, 0.001, 0.002),  # most of both lies closer to an end than a float can say
        (3, 0.5, 0.5, 0.5),
        (10, 900, 400, 300),  # a tiny answer
        (1, 1193.4, 4e7, 1e8),  # a tiny answer that sits on a sharp step
        (1, 1e9, 0.001, 1e9),
    ],
)
def test_either_order_and_the_mirror_image(a, b, c, d):
    expected = exact.prob_greater(a, b, c, d)
    assert prob_greater(Beta(a, b), Beta(c, d)) == close(float(expected))
    assert prob_greater(Beta(d, c), Beta(b, a)) == close(float(expected))
    assert prob_greater(Beta(c, d), Beta(a, b)) == close(float(1 - expected))


def test_two_rare_rates():
    assert prob_greater(Beta(1050, 998950), Beta(1000, 999000)) == close(0.86545505, 1e-8)


@pytest.mark.parametrize("shapes", [(0.001, 0.001), (0.5, 0.5), (2, 2), (1e9, 1e9)])
def test_symmetric_betas_are_evenly_matched(shapes):
    assert prob_greater(Beta(*shapes), Beta(0.002, 0.002)) == close(0.5)
    assert prob_greater(Beta(*shapes), Beta(*shapes)) == 0.5


def test_only_betas_are_compared():
    with pytest.raises(TypeError, match="two Betas"):
        prob_greater(Beta(2, 5), 0.5)


def test_three_designs():
    designs = [Beta(121, 2281), Beta(142, 2240), Beta(151, 2261)]
    assert prob_best(designs) == close([0.0125939827, 0.327485148, 0.659920869], 5e-9)
    assert expected_loss(designs) == close([0.0137730548, 0.0045339726, 0.00154409411], 5e-9)


def test_small_whole_shapes_against_polynomials():
    shapes, x = [(2, 3), (1, 1), (4, 2), (1, 3)], Polynomial([0, 1])
    areas = [(x ** (a - 1) * (1 - x) ** (b - 1)).integ() for a, b in shapes]
    cdfs = [area / area(1) for area in areas]
    best = [(cdf.deriv() * (math.prod(cdfs) // cdf)).integ()(1) for cdf in cdfs]
    highest = 1 - math.prod(cdfs).integ()(1)
    rivals = [Beta(a, b) for a, b in shapes]
    assert prob_best(rivals) == close(best)
    assert expected_loss(rivals) == close([highest - a / (a + b) for a, b in shapes])


def test_a_runaway_leader_keeps_its_tiny_loss():
    rivals = [Beta(10, 900), Beta(400, 300)]
    assert expected_loss(rivals)[1] == close(float(exact.loss_against(10, 900, 400, 300)))
    assert prob_best(rivals)[0] == close(float(exact.prob_greater(10, 900, 400, 300)))


@pytest.mark.parametrize("count", [1, 2, 200])
def test_flat_rivals_share_the_lead(count):
    assert prob_best(Beta(1, 1) for _ in range(count)) == close(np.full(count, 1 / count))
    assert expected_loss([Beta(1, 1)] * count) == close(np.full(count, count / (count + 1) - 0.5))


@pytest.mark.parametrize("compare", [prob_best, expected_loss])
@pytest.mark.parametrize(
    ("rivals", "error", "words"),
    [
        (Beta(2, 5), TypeError, "takes a list of Betas"),
        ([Beta(2, 5), 0.5], TypeError, "takes a list of Betas"),
        ([], NoAnswer, "from 1 to 1,000"),
        ([Beta(2, 5)] * 1001, NoAnswer, "not 1,001"),
    ],
)
def test_bad_lists_are_explained(compare, rivals, error, words):
    with pytest.raises(error, match=words):
        compare(rivals)
