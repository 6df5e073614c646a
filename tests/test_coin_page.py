"""The coin activity's page: right for a whole hall, and kept over a reload."""

from pathlib import Path

import nbformat
import pytest
from scipy import stats
from showing import showing

PAGE = Path(__file__).parents[1] / "teaching" / "coins.ipynb"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(**typed):
        with showing() as shown:
            exec(nbformat.read(PAGE, 4).cells[1].source.replace("display(HTML", "(HTML"), {})
        [explorer] = shown.widgets
        for name, value in typed.items():
            explorer.controls[name].value = value
        return explorer

    return load


@pytest.mark.parametrize(("students", "tosses"), [(12, 10), (70, 120), (500, 1000)])
def test_it_pools_every_count(load, students, tosses):
    counts = stats.binom.rvs(tosses, 0.4, size=students, random_state=1)
    page = load(tosses=str(tosses), results=" ".join(map(str, counts)), students=students)
    pooled = stats.beta(1 + counts.sum(), 1 + students * tosses - counts.sum())
    low, high = pooled.interval(0.95)
    assert page.view.caption == (
        f"Pooled estimate {pooled.mean():.3f}, with a 95% interval from {low:.3f} to {high:.3f}. "
        f"All {students} counts: {counts.sum():,} out of {students * tosses:,} tosses."
    )


def test_a_reload_keeps_the_counts_and_a_latecomer_is_pooled(load):
    caption = load(results="4, 6 5", tosses="12", students=3).view.caption
    assert load().view.caption == caption
    assert load(results="4, 6 5 9").view.caption.endswith("All 4 counts: 24 out of 48 tosses.")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"results": "4 11"}, "from 0 to 10, unlike “11”"),
        ({"results": "4.5"}, "unlike “4.5”"),
        ({"results": "4 " * 501}, "from 1 to 500 counts"),
        ({"results": "4", "tosses": "ten"}, "Tosses each must be"),
    ],
)
def test_what_cannot_be_pooled_is_named(load, typed, words):
    assert words in load(**typed).view.caption
