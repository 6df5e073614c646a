"""Lesson 13's sampler, hierarchical model and code for other tools, held to exact answers."""

import re
from random import Random

import numpy as np
import pytest
from course_facts import cells, facts, number_of, run
from scipy import special, stats
from scipy.integrate import cumulative_trapezoid

from betalib import Beta
from lessonkit.course import lessons

[LESSON] = [each for each in lessons() if number_of(each) == 13]
PROSE = "\n".join(cell.source for cell in cells(LESSON, "markdown"))
IN_SCIPY, IN_PYMC, HALF_BELL_LINE = re.findall(r"```python\n(.*?)\n```", PROSE, re.DOTALL)

EXACT = stats.beta(10, 19)  # the lesson's Beta(5, 4) prior, after 5 of 20
SETTINGS = {"a": 10, "b": 19, "x": 0.3, "p": 0.8, "m": 4000, "n": 12, "k": 3}


def bell_posterior_cdf(x):
    def height(theta):
        return facts(LESSON)["HALF_BELL"].pdf(theta) * stats.binom.pmf(5, 20, theta)

    knots = np.linspace(1 / 3, 1, 2001)
    areas = cumulative_trapezoid(height(knots), initial=0)
    return np.interp(x, knots, areas / areas[-1])


@pytest.fixture
def lesson():
    return run(LESSON)[0]


def test_the_sampler_is_ten_lines_that_every_reader_sees():
    [cell] = [each for each in cells(LESSON, "code") if each.source.startswith("def metropolis")]
    assert len(cell.source.splitlines()) == 10 and "show-code" in cell.metadata.tags


def test_a_chain_that_starts_below_the_floor_finds_the_posterior(lesson):
    draws = lesson["kept_draws"](lesson["bell_height"], 0.2, 0.2, 20_000, Random(1))
    assert stats.kstest(draws, bell_posterior_cdf).statistic < 0.03


def test_a_chain_that_cannot_reach_the_floor_says_so(lesson):
    with pytest.raises(AssertionError, match="start elsewhere"):
        lesson["metropolis"](lesson["bell_height"], 0.2, 0.1, 100, Random(1))


def test_r_hat_agrees_with_the_analysis_of_variance(lesson):
    for chains in lesson["bell_chains"], *lesson["hill_chains"].values():
        ratio = stats.f_oneway(*chains).statistic / (len(chains[0]) - 1)
        assert lesson["r_hat"](chains) == pytest.approx(np.sqrt(1 + ratio))


def test_each_group_of_rats_has_the_interval_that_a_finer_grid_gives(lesson):
    groups = lesson["rat_groups"]
    assert (len(groups), *groups.sum(axis=0)) == (71, 267, 1739)  # Tarone's totals
    means, strengths = np.meshgrid(np.linspace(0.08, 0.24, 33), np.geomspace(2, 200, 50))
    a, b = means * strengths, (1 - means) * strengths
    weights = special.softmax(sum(stats.betabinom.logpmf(s, n, a, b) for s, n in groups))
    for (s, n), *ends in zip(groups, lesson["rat_lows"], lesson["rat_highs"], strict=True):
        below = [np.sum(weights * special.betainc(a + s, b + n - s, end)) for end in ends]
        assert below == pytest.approx([0.025, 0.975], abs=0.001), (s, n)


def phrase_book():
    """Each row of the lesson's table, as {tool: code}, with None where it has only words."""
    header, _, *rows = re.search(r"^\| betalib .*(\n\|.*)+", PROSE, re.MULTILINE)[0].splitlines()
    tools = [name.strip() for name in header.strip("|").split("|")]
    entries = [[re.fullmatch(" `([^`]+)` ", x) for x in row.strip("|").split("|")] for row in rows]
    return [dict(zip(tools, [x and x[1] for x in row], strict=True)) for row in entries]


def assert_column_agrees_with_betalib(tool, names, tolerance):
    setup, *rows = phrase_book()
    ours, theirs = {"Beta": Beta, **SETTINGS}, {"stats": stats, "np": np, **SETTINGS, **names}
    exec(setup["betalib"], ours)
    exec(setup[tool] or "", theirs)
    rows = [row for row in rows if row[tool]]
    assert len(rows) >= 8
    for row in rows:
        expected, got = eval(row["betalib"], ours), eval(row[tool], theirs)
        assert np.shape(got) == np.shape(expected), row
        if np.size(got) == SETTINGS["m"]:  # random draws
            assert stats.kstest(got, EXACT.cdf).statistic < 0.07, row
        else:
            assert got == pytest.approx(expected, abs=tolerance), row


def test_the_scipy_listing():
    names = {}
    exec(IN_SCIPY, names)
    assert names["d"].args == EXACT.args


def test_the_predictive_in_r_survives_large_shapes():
    """That entry is Python too, given R's names for three functions."""
    names = {"exp": np.exp, "lbeta": special.betaln}
    names["lchoose"] = lambda n, k: np.log(special.comb(n, k))
    got = eval(phrase_book()[-1]["R"], names | SETTINGS | {"a": 728, "b": 722})
    assert got == pytest.approx(stats.betabinom.pmf(3, 12, 728, 722))


def test_the_scipy_column():
    assert_column_agrees_with_betalib("scipy.stats", {}, tolerance=1e-12)


def test_the_pymc_column_on_exact_draws():
    draws = EXACT.ppf((np.arange(10_000) + 0.5) / 10_000)
    assert_column_agrees_with_betalib("PyMC", {"draws": draws}, tolerance=1e-4)
