"""Lesson 13's code for other tools, taken from the notebook and held to the exact posterior."""

import os
import re
import shutil
import subprocess
from textwrap import indent

import numpy as np
import pytest
from conftest import missing
from course_facts import cells, number_of
from scipy import stats

from betalib import Beta
from betalib.course import lessons

[LESSON] = [each for each in lessons() if number_of(each) == 13]
PROSE = "\n".join(cell.source for cell in cells(LESSON, "markdown"))

EXACT = stats.beta(10, 19)  # the lesson's Beta(5, 4) prior, after 5 of 20
SETTINGS = {"a": 10, "b": 19, "x": 0.3, "p": 0.8, "m": 4000, "n": 12, "k": 3}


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


def test_the_scipy_column():
    assert_column_agrees_with_betalib("scipy.stats", {}, tolerance=1e-12)


def test_the_pymc_column_on_exact_draws():
    draws = EXACT.ppf((np.arange(10_000) + 0.5) / 10_000)
    assert_column_agrees_with_betalib("PyMC", {"draws": draws}, tolerance=1e-4)


@pytest.fixture(scope="module")
def from_pymc(tmp_path_factory):
    """The draws from the lesson's model as shown, and with its line for the ramp."""
    if not os.environ.get("CI"):
        missing("downloads PyMC, which is large; set CI=1 to run it")
    if not shutil.which("uv"):
        missing("needs `uv` on PATH")
    model, ramp_line = re.findall(r"```python\n(.*?)\n```", PROSE, re.DOTALL)
    call = re.search(r"`(draws = posterior_draws\(.*?\))`", PROSE)[1]
    models = {"beta": model, "ramp": re.sub(r"theta = pm\.Beta.*", ramp_line, model)}
    runs = "".join(f"{code}\n{call}\ndraws.tofile({name!r})\n" for name, code in models.items())
    folder = tmp_path_factory.mktemp("pymc")
    script = f"if __name__ == '__main__':\n{indent(runs, '    ')}"  # chains run in new processes
    (folder / "model.py").write_text(script, encoding="utf-8")
    command = ["uv", "run", "--isolated", "--no-project", "--with", "pymc", "model.py"]
    subprocess.run(command, cwd=folder, check=True, timeout=900)
    return {name: np.fromfile(folder / name) for name in models}


def test_pymc_finds_the_conjugate_posterior(from_pymc):
    draws = from_pymc["beta"]
    assert len(draws) == 8000
    assert draws.mean() == pytest.approx(EXACT.mean(), abs=0.008)  # 5 errors, at an ESS of 3,000
    assert stats.kstest(draws, EXACT.cdf).statistic < 0.04
    assert_column_agrees_with_betalib("PyMC", {"draws": draws}, tolerance=0.04)


def test_pymc_finds_the_ramps_posterior(from_pymc):
    uncut = stats.beta(6, 17)  # (1 − θ) times the likelihood; the floor cuts off its left
    distance = stats.kstest(from_pymc["ramp"], lambda x: 1 - uncut.sf(x) / uncut.sf(1 / 3))
    assert distance.statistic < 0.04
