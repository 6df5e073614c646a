"""Files that nobody has listed: each is counted rightly, or raises one question."""

import pytest
from decorated_files import SHAPES, as_csv, check, make_table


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
