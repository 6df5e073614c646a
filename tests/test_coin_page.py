"""The coin activity's page: right for a whole hall, easy to read, and kept over a reload."""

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


def hall(students, tosses, places):
    """A hall's counts as they are typed, and the caption for them all."""
    counts = stats.binom.rvs(tosses, 0.4, size=students, random_state=1)
    pooled = stats.beta(1 + counts.sum(), 1 + students * tosses - counts.sum())
    mean, low, high = (f"{theta:.{places}f}" for theta in (pooled.mean(), *pooled.interval(0.95)))
    return " ".join(map(str, counts)), (
        f"Pooled estimate {mean}; 95% interval {low} to {high}\n"
        f"Students: {students} of {students}. Successes: {counts.sum():,} of {students * tosses:,}."
    )


@pytest.mark.parametrize(
    ("students", "tosses", "places"), [(12, 10, 3), (70, 120, 3), (500, 1000, 4)]
)
def test_it_pools_every_count(load, students, tosses, places):
    counts, caption = hall(students, tosses, places)
    assert load(tosses=str(tosses), results=counts, students=students).view.caption == caption


def test_a_reload_keeps_the_counts_and_a_latecomer_is_pooled(load):
    caption = load(results="4, 6 5", tosses="12", students=3).view.caption
    assert load().view.caption == caption
    assert load(results="4, 6 5 9").view.caption.endswith("4 of 4. Successes: 24 of 48.")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"results": "4 11"}, "from 0 to 10, unlike “11”"),
        ({"results": "4.5"}, "unlike “4.5”"),
        ({"results": "4 " * 501}, "from 1 to 500 counts"),
        ({"results": "990 1,020", "tosses": "2,000"}, "Is “1,020” one count or two?"),
        ({"results": "4", "tosses": "ten"}, "Tosses each must be"),
    ],
)
def test_what_cannot_be_pooled_is_named(load, typed, words):
    assert words in load(**typed).view.caption
