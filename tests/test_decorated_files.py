"""Files that nobody has listed: each is counted rightly, or raises one question."""

from functools import partial

import pytest
from decorated_files import SHAPES, as_csv, check, make_table
from test_cases import CASES, fractions

from betalib import NoAnswer, read_outcomes, read_totals


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("is_clean", [True, False], ids=["clean", "decorated"])
def test_every_result_is_right_or_a_question_and_a_clean_table_asks_nothing(shape, is_clean):
    for seed in range(20 if is_clean else 60):
        table = make_table(shape, seed, is_clean)
        content = as_csv(table, seed)
        try:
            check(table, content)
        except Exception as error:
            error.add_note(f"Seed {seed}: {table.cells}")
            raise


def test_tables_as_pandas_wrote_them():
    """The same trials from to_csv, value_counts and crosstab; and a pivot table with margins."""
    trials = read_outcomes(CASES / "pandas_trials.csv", "ok", "site")
    frequencies = read_outcomes(CASES / "pandas_value_counts.csv", "ok", "site", count="count")
    crosstab = partial(read_totals, CASES / "pandas_crosstab.csv", "yes", failures="no", by="site")
    pivot = partial(read_totals, CASES / "pandas_pivot.xlsx", "good", "tried", "region")
    for read, row in (crosstab, 4), (pivot, 6):
        with pytest.raises(NoAnswer, match=f"Row {row} may not be data"):
            read()
    for groups in trials, frequencies, crosstab(skip_rows=[4]):
        assert fractions(groups) == "north:1/5 south:0/3"
    assert fractions(pivot(skip_rows=[6])) == "N:8/22 S:10/29"
