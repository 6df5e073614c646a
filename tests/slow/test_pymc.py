"""Lesson 13's listing, run in the real PyMC, which is downloaded for the purpose."""

import re
import subprocess
from textwrap import indent

import numpy as np
import pytest
from scipy import stats
from test_next_tools import (
    EXACT,
    HALF_BELL_LINE,
    IN_PYMC,
    PROSE,
    assert_column_agrees_with_betalib,
    bell_posterior_cdf,
)


@pytest.fixture(scope="module")
def from_pymc(tmp_path_factory):
    """The draws from the lesson's model as shown, and with its line for the half bell."""
    call = re.search(r"`(draws = posterior_draws\(.*?\))`", PROSE)[1]
    models = {"beta": IN_PYMC, "bell": re.sub(r"theta = pm\.Beta.*", HALF_BELL_LINE, IN_PYMC)}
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


def test_pymc_finds_the_half_bells_posterior(from_pymc):
    assert stats.kstest(from_pymc["bell"], bell_posterior_cdf).statistic < 0.04
