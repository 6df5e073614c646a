"""Ordinary files and pastes that are easy to miscount: each gives the right count, or asks."""

import io
import random
import re
import zipfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from betalib import NoAnswer, count_outcomes, read_outcomes, read_sheet, read_totals

CASES = Path(__file__).with_name("cases")


def source(file):
    return file.encode() if "\n" in file else CASES / file


def fractions(groups):
    return " ".join(f"{name}:{c.successes}/{c.trials}" for name, c in groups.items())


def pooled(groups):
    return sum(c.successes for c in groups.values()), sum(c.trials for c in groups.values())


def totals(file, **options):
    """The last two columns are the successes and the trials."""
    return read_totals(source(file), *read_sheet(source(file)).columns[-2:], **options)


@pytest.mark.parametrize(
    ("file", "count", "note"),
    [
        ("subtotal_in_column_2.csv", (10, 40), "rows 4, 7 left out as a total"),
        ("excel_subtotals.csv", (10, 40), "rows 4, 7 left out as a total"),
        ("total2.csv", (53, 78), "row 4 left out as a total"),
        ("g,s,n\nTotal,3,20\nA,1,10\nB,2,10\n", (3, 20), "row 2 left out as a total"),
        ("g,s,n\nA,1,10\nTOTAL:,3,20\nB,2,10\n", (3, 20), "row 3 left out as a total"),
        ("g,s,n\nA,1,10\nTotal,1,10\n", (1, 10), "row 3 left out as a total"),
        (
            "g,s,n\nA,1,9\nA Total,1,9\nB,2,9\nC,0,4\nB Total,2,13\nGrand Total,3,22\n",
            (3, 22),
            "rows 3, 6, 7 left out as a total",
        ),
        (
            "g,s,n\nOverall,10,40\nA,1,10\nB,2,10\nSum,3,20\nC,3,10\nD,4,10\nSum,7,20\n",
            (10, 40),
            "rows 2, 5, 8 left out as a total",
        ),
        ("g,s,n\nA,1,10\nB,1,10\nC,4,10\n", (6, 30), ""),
    ],
)
def test_a_row_that_is_called_a_total_and_is_the_sum_is_left_out(file, count, note):
    groups = totals(file)
    assert pooled(groups) == count
    assert all(each.note == note and note in str(each) for each in groups.values())


@pytest.mark.parametrize(
    ("file", "rows", "without", "along"),
    [
        ("gesamt.csv", [4], (3, 20), (6, 40)),
        ("named_total.csv", [2], (7, 55), (10, 95)),
        ("g,s,n\nA,30,100\nB,9,50\nC,7,60\nB and C,16,110\nD,5,70\n", [5], (51, 280), (67, 390)),
        ("g,s,n\nA,1,10\nB,2,9\nBoth,3,19\nAverage,2,10\n", [4, 5], (3, 19), (8, 48)),
        ("total_first.csv", [2], (6, 30), (12, 60)),
        ("sum_by_chance.csv", [5], (5, 30), (10, 60)),
        ("g,s,n\n東,1,10\n合計,3,21\n西,2,11\n", [3], (3, 21), (6, 42)),
        ("g,s,n\nA,1,9\nNord,1,9\nB,2,9\nC,0,4\nSüd,2,13\n", [3, 6], (3, 22), (6, 44)),
        ("g,s,n\nNord,3,19\nA,1,9\nB,2,10\nSüd,7,21\nC,3,8\nD,4,13\n", [2, 5], (10, 40), (20, 80)),
        ("g,s,n\nA,1,10\nB,2,10\nTotal,3,25\n", [4], (3, 20), (6, 45)),
    ],
)
def test_any_other_sum_is_asked_about_and_either_answer_is_taken(file, rows, without, along):
    with pytest.raises(NoAnswer, match=r"skip_rows.*keep_rows") as doubt:
        totals(file)
    assert all(f"Row {row} (" in str(doubt.value) for row in rows)
    assert doubt.value.rows["skip_rows"] == rows
    assert pooled(totals(file, skip_rows=rows)) == without
    assert pooled(totals(file, keep_rows=rows)) == along


@pytest.mark.parametrize("seed", range(200))
def test_totals_in_any_place_and_language_are_never_counted_twice(seed):
    rng = random.Random(seed)
    place = rng.choice([lambda rows, total: [*rows, total], lambda rows, total: [total, *rows]])
    with_subtotals, grand = rng.choice([(1, None), (1, "top"), (1, "end"), (0, "top"), (0, "end")])
    names = rng.choices(["Total", "Summe", ""], k=2)
    rows, s, n = [], 0, 0
    for least in rng.sample([2, 1, 1], 3):
        block = [
            ("x", rng.randint(0, 40), rng.randint(40, 900)) for _ in range(rng.randint(least, 4))
        ]
        wins, tries = (sum(row[i] for row in block) for i in (1, 2))
        rows += place(block, (names[0], wins, tries)) if with_subtotals else block
        s, n = s + wins, n + tries
    if grand:
        rows.insert(0 if grand == "top" else len(rows), (names[1], s, n))
    text = "g,s,n\n" + "".join("{},{},{}\n".format(*row) for row in rows)
    try:
        groups = totals(text)
    except NoAnswer as doubt:
        groups = totals(text, skip_rows=doubt.rows["skip_rows"])
    assert pooled(groups) == (s, n)


@pytest.mark.parametrize(
    ("file", "column", "options", "expected"),
    [
        ("ontime.csv", "on time", {"success": "on time"}, "all:9/16"),
        ("passed.csv", "Passed", {}, "all:7/10"),
        ("note4.xlsx", "punctual", {}, "all:4/6"),
        ("year_header.csv", "2024", {}, "all:1/3"),
        ('"a" "b"\n"x" 1 0\n"y" 1 1\n', "b", {}, "all:1/2"),
        ("id,b\n1,1,\n2,1,\n", "b", {}, "all:2/2"),
        ("cover.xlsx", "punctual", {}, None),
        ("pipe.txt", "punctual", {}, "all:1/3"),
        ("spss.csv", "ok", {}, "all:2/3"),
        ("r_missing.csv", "infected", {"by": "ward"}, "east:1/2 west:1/2"),
        ("merged_groups.xlsx", "ok", {"by": "g"}, "A:3/3 B:0/2"),
        ("case.csv", "punctual", {"by": "line"}, "north:2/3 south:0/1"),
        (
            "stars.csv",
            "stars",
            {"by": "product", "success": [4, 5], "failure": range(1, 4)},
            "kettle:2/3 lamp:1/4",
        ),
        ("surgery.csv", "infected", {}, "all:2/4"),
        ("comment.csv", "converted", {}, "all:3/5"),
        ("quoted_semicolons.csv", "ok", {}, "all:1/2"),
        (
            "footnote.csv",
            "bought",
            {"by": "arm"},
            "A:1/20 B:2/20 C:4/20 Source: shop analytics:0/0",
        ),
        ("genotype.csv", "affected", {"by": "genotype"}, "AA:2/4"),
        (
            "genotype.csv",
            "affected",
            {"by": "genotype", "exact_names": True},
            "AA:0/1 Aa:0/1 aa:2/2",
        ),
        (
            "frequencies.csv",
            "outcome",
            {"by": "ward", "count": "Freq", "success": "healed"},
            "north:41/60 south:12/42",
        ),
        ("frequencies.csv", "outcome", {"count": False, "success": "healed"}, "all:2/4"),
        ("n,ok\n1,yes\n2,no\n3,yes\n", "ok", {}, "all:2/3"),
        ('note,ok\n"one\ntwo, and three",yes\nfine,no\n', "ok", {}, "all:1/2"),
        ("id,tick\na,x\nb,\nc,x\n", "tick", {"success": "x", "failure": [""]}, "all:2/3"),
    ],
)
def test_trials_are_counted_whether_or_not_the_column_was_named_first(
    file, column, options, expected
):
    if expected is None:
        cells = [row[1].value for row in openpyxl.load_workbook(CASES / file)["Data"]]
        expected = f"all:{cells.count('yes')}/{cells.count('yes') + cells.count('no')}"
    for given in source(file), read_sheet(source(file)):
        assert fractions(read_outcomes(given, column, **options)) == expected


@pytest.mark.parametrize(
    ("file", "columns", "rows", "count"),
    [
        ("stale_total.csv", ["sold", "visits"], [5], (102, 1010)),
        ("filtered_total.xlsx", ["sold", "visits"], [6], (105, 1050)),
        ("sum_avg.xlsx", ["sprouted", "sown"], [6], (45, 60)),
        ("average.csv", ["sales", "visits"], [5], (411, 7190)),
        ("all_visitors.csv", ["sales", "visits"], [5], (411, 7190)),
        ("g,s,n\nA,120,2400\nB,141,2380\nBoth arms,262,4790\n", "sn", [4], (261, 4780)),
        ("two_breakdowns.csv", ["yes", "n"], [2, 5, 6, 7], (60, 100)),
        ("g,s,n\nA,130,900\nB,143,950\nC,137,910\nMean,136.667,920\n", "sn", [5], (410, 2760)),
        ("g,s,n,note\nA,1,9,\nB,2,1,234,\nC,3,9,\n", "sn", [3], (4, 18)),
        ("g,s,n,note\nA,1,9,\nB,0,1,234,\nC,3,9,\n", "sn", [3], (4, 18)),
        ("autosum_one_column.xlsx", ["sprouted"], [22], (1, 20)),
        ("signed_subtotals.csv", ["defect"], [12, 23, 34], (2, 30)),
        ("total_on_top.csv", ["defect"], [2], (1, 20)),
        ("survey_two_headers.csv", ["Do you cycle to work?"], [2], (2, 3)),
        ("qualtrics.csv", ["Q1"], [2, 3], (2, 3)),
        ("quote.tsv", ["ok"], [2], (1, 1)),
        pytest.param(
            "line,ok\n" + ("A,0\nA,0\nA,0\nA,1\nTotal for the day,1\n" * 12),
            ["ok"],
            list(range(6, 62, 5)),
            (12, 48),
            id="many subtotals",
        ),
        ("id,ok\na,1\nb,0\nc,1\nTotal,2\n", ["ok"], [5], (2, 3)),
        ("id,ok\n1,1\n2,0\n3,0\nYhteensä,1\n", ["ok"], [5], (1, 3)),
        ("line,id,ok\nA,1,1\nA,2,0\nA,3,0\nA,,1\n", ["ok"], [5], (1, 3)),
    ],
)
def test_rows_that_are_not_data_are_asked_about_together(file, columns, rows, count):
    read = partial(read_totals if len(columns) == 2 else read_outcomes, source(file), *columns)
    with pytest.raises(NoAnswer) as doubt:
        read()
    assert f"skip_rows={rows}" in str(doubt.value)
    assert pooled(read(skip_rows=rows)) == count


def test_where_an_empty_cell_is_a_failure_no_other_row_passes_for_one():
    ticks = {"success": ["Price", "x"], "failure": [""]}
    for file, column, row, count in [
        ("checkboxes.csv", "Which apply?", 2, (1, 3)),
        ("name,tick\nAnn,x\nBob,\nCy,x\nChecked by Di,\n", "tick", 5, (2, 3)),
    ]:
        with pytest.raises(NoAnswer, match=f"Row {row} may not be data"):
            read_outcomes(source(file), column, **ticks)
        assert pooled(read_outcomes(source(file), column, skip_rows=[row], **ticks)) == count


@pytest.mark.parametrize(
    ("formula", "is_asked"),
    [("SUM(A2:A3)", True), ("A2+A3", True), ("SUM(B4:C4)", False), ("SUM(Log!A2:A9)", False)],
)
def test_only_a_formula_over_its_own_column_is_a_sign(formula, is_asked):
    book, file, saved = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in ["ok"], [1], [0], [f"={formula}"]:
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():  # as if a spreadsheet had calculated it
            new.writestr(name, re.sub(b"<v ?/>|<v></v>", b"<v>1</v>", old.read(name)))
    with pytest.raises(NoAnswer, match=r"Row 4 .* formula") if is_asked else nullcontext():
        assert pooled(read_outcomes(saved.getvalue(), "ok")) == (2, 3)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("remark", ["overall a good page", "total waste, try {}", "average", "all"])
def test_remarks_and_categories_raise_no_question(remark, place):
    rows = [["arm", "ok"], *([f"arm {i % 2}", i % 5 // 4] for i in range(300))]
    for i, row in enumerate(rows):
        row.insert(place, "remark" if not i else "slow" if i % 3 else f'"{remark.format(i)}"')
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert pooled(read_outcomes(text.encode(), "ok", by="arm")) == (60, 300)


def test_a_header_may_start_with_a_hash():
    sheet = read_sheet(CASES / "hash_header.csv")
    groups = read_totals(sheet, "sales", "# of visitors", by="variant")
    assert fractions(groups) == "control:120/2400 B:141/2380 C:150/2410"


def test_a_refusal_names_the_separator():
    with pytest.raises(NoAnswer, match='separator=" "'):
        read_totals(CASES / "spaces.txt", "died", "n")
    assert pooled(read_totals(CASES / "spaces.txt", "died", "n", separator=" ")) == (7, 18)


def test_failures_in_place_of_trials():
    arms = read_totals(CASES / "failures_column.csv", "converted", failures="not converted")
    assert fractions(arms) == "row 2:120/2400 row 3:141/2380 row 4:150/2410"
    good, bad = ["4 stars", "5 stars"], ["1 star", "2 stars", "3 stars"]
    products = read_totals(CASES / "star_columns.csv", good, failures=bad, by="product")
    assert fractions(products) == "kettle:8/23 lamp:9/11"
    assert str(products["lamp"]).startswith("9 successes (4 stars, 5 stars) and 2 failures (1 star")
    for others in {}, {"trials": "1 star", "failures": bad}, {"failures": ["5 Stars"]}:
        with pytest.raises(NoAnswer, match=r"either the trials or the failures|two columns"):
            read_totals(CASES / "star_columns.csv", good, **others)


def test_an_empty_count_among_several_is_0_only_if_the_user_says_so():
    pivot = partial(read_totals, b"g,a,b,c\nx,1,,4\ny,2,3,5\n", ["a", "b"], failures="c")
    with pytest.raises(NoAnswer, match="nothing in 'b'"):
        pivot()
    assert pooled(pivot(keep_rows=[2])) == (6, 15)


def test_a_frequency_table_is_not_silently_a_trial_a_row():
    with pytest.raises(NoAnswer, match="count='Freq'"):
        read_outcomes(CASES / "frequencies.csv", "outcome", by="ward", success="healed")
    counts = read_outcomes(b"ok,Freq\nyes,3\nno,0\nNA,5\n", "ok", count="Freq")["all"]
    assert (counts.successes, counts.failures, counts.empty) == (3, 0, 5)


def test_what_was_assumed_or_joined_is_said():
    counts = count_outcomes("survived, survived, pending", success="survived")
    assert counts.failures == 1 and "'pending' assumed to be the failure" in str(counts)
    [counts] = read_outcomes(CASES / "genotype.csv", "affected", by="genotype").values()
    assert "'AA', 'Aa', 'aa' counted as one group" in str(counts)


def test_rs_row_names_have_no_heading():
    groups = read_totals(CASES / "r_row_names.csv", "cured", "treated", by="clinic")
    assert fractions(groups) == "east:12/30 west:7/25"
    assert "first column taken as the rows' names" in groups["east"].note


def test_a_separator_at_the_end_of_each_row_shifts_nothing():
    assert pooled(read_outcomes(CASES / "trailing_comma.csv", "treated")) == (3, 3)


@pytest.mark.parametrize(
    ("file", "column", "row_names", "count"),
    [
        ("remark_column.csv", "treated", False, (4, 4)),
        ("r_write_table.tsv", "b", True, (0, 3)),
        ("a\tb\n1\t1\t0\n2\t1\t0\n", "b", True, (0, 2)),
    ],
)
def test_a_missing_heading_is_asked_about(file, column, row_names, count):
    with pytest.raises(NoAnswer, match="Which column has no heading"):
        read_outcomes(source(file), column)
    assert pooled(read_outcomes(source(file), column, row_names=row_names)) == count


def test_a_header_that_comes_again_is_no_trial():
    joined = b"line,on time\nnorth,late\nline,on time\nsouth,on time\n"
    with pytest.raises(NoAnswer, match=r"Row 3 .* same as the header"):
        read_outcomes(joined, "on time", success="on time")


def test_a_file_with_no_header():
    assert read_sheet(CASES / "no_header.csv").columns == ["Ann", "lost"]
    for options in {}, {"header_row": 0}:
        assert pooled(read_outcomes(CASES / "no_header.csv", "column 2", **options)) == (3, 4)


@pytest.mark.parametrize(
    ("file", "column", "success", "value", "answer", "count"),
    [
        ("Q1\nDid you consent?\nAgree\nAgree\n", "Q1", "Agree", "Did you consent?", [2], (2, 2)),
        ("ref_error.xlsx", "ok", "pass", "#REF!", [3], (2, 2)),
        ("r\n1\n-99\n1\n", "r", 1, "-99", [3], (2, 2)),
        ("r\n1\n-\n1\n", "r", 1, "-", [3], (2, 2)),
        ("r\nyes\ntrue\nyes\n", "r", "yes", "true", [3], (2, 2)),
        ("r\nalive\n?\nalive\n", "r", "alive", "?", [3], (2, 2)),
    ],
)
def test_a_strange_value_is_never_a_failure(file, column, success, value, answer, count):
    with pytest.raises(NoAnswer) as doubt:
        read_outcomes(source(file), column, success=success)
    assert f"Row {answer[0]} of column {column!r} is {value!r}" in str(doubt.value)
    assert pooled(read_outcomes(source(file), column, success=success, skip_rows=answer)) == count


def test_what_is_left_out_is_said():
    counts = count_outcomes(["1", "NA", "n/a", "#N/A", "<NA>", None, -99, 0], leave_out=-99)
    assert (counts.successes, counts.failures, counts.empty) == (1, 1, 6)
    assert str(counts).endswith("6 outcomes (empty, #N/A, -99, <NA>, n/a, NA) left out")


@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        ("Y N Y", {}, (2, 3)),
        ("T F T T F", {}, (3, 5)),
        ("pass fail pass", {}, (2, 3)),
        ("W L W W L\nW", {"success": "W"}, (4, 6)),
        ("P F P P F\nP P F P P", {"success": "P"}, (7, 10)),
        ("red blue red\nred", {"success": "red"}, (3, 4)),
        ("Y Y Y Y", {"success": "yes"}, (4, 4)),
        ("YNYYN", {"success": "yes"}, (3, 5)),
        ("NNNNN", {"success": "Y"}, (0, 5)),
        ("LLL", {"success": "W"}, (0, 3)),
        ("F M M", {"success": "F"}, (1, 3)),
        ("1 2 2", {"success": 1}, (1, 3)),
        ("Yes\nno\nyes", {}, (2, 3)),
        ("cured not cured cured", {"success": "cured"}, (2, 3)),
        ("on time late on time", {"success": "on time"}, (2, 3)),
        ("1 5 4 0", {"success": [4, 5], "failure": [0, 1]}, (2, 4)),
    ],
)
def test_pastes(text, options, count):
    assert pooled({"": count_outcomes(text, **options)}) == count


@pytest.mark.parametrize(
    ("text", "success", "answer", "count"),
    [
        ("Heads\nH\nT\nT", None, {"heading": True}, (1, 3)),
        ("Heads\nH\nT\nT", None, {"heading": False}, (2, 4)),
        ("Sprouted?\nyes\nyes", "yes", {"heading": True}, (2, 2)),
        ("On time\non time\nlate", "on time", {"heading": True}, (1, 2)),
        ("result\nlate\nlate", "late", {"heading": True}, (2, 2)),
        ("1,0\t0,0\t1,0\t1,0", None, {"separator": "\t"}, (3, 4)),
        ("1,0\t0\t1,0\tNA", None, {"separator": "\t"}, (2, 3)),
        ("1,0\n0,0", None, {"separator": "\n"}, (1, 2)),
        ("1,0\n0,0", None, {"separator": ","}, (1, 4)),
        ("red blue\nred", "red", {"separator": " "}, (2, 3)),
        ("WLDW", "W", {"separator": "", "failure": ["L", "D"]}, (2, 4)),
        ("100\n100\n0", None, {"separator": "\n", "success": 100, "failure": 0}, (2, 3)),
        ("100\n100\n0", None, {"separator": ""}, (2, 7)),
        ("5 4 3", [4, 5], {"failure": 3}, (2, 3)),
    ],
)
def test_pastes_that_need_an_answer(text, success, answer, count):
    with pytest.raises(NoAnswer, match="Pass "):
        count_outcomes(text, success)
    assert pooled({"": count_outcomes(text, **{"success": success} | answer)}) == count


def test_a_data_frame_gives_its_values_and_not_its_columns_names():
    class Frame:
        shape = 3, 1

        def __iter__(self):
            return iter(["success"])

        def __array__(self, dtype=None, copy=None):
            return np.array([["yes"], ["no"], ["yes"]], dtype=dtype)

    assert pooled({"": count_outcomes(Frame())}) == (2, 3)
    with pytest.raises(NoAnswer, match="several columns"):
        count_outcomes(np.ones((3, 2)))


def test_formulas_that_were_never_calculated():
    with pytest.raises(NoAnswer, match=r"Row 2 .* never calculated"):
        read_outcomes(CASES / "formula.xlsx", "punctual")
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ["ok"], [1], [0], ["=1+0"]:
        book.active.append(row)
    book.save(file)
    with pytest.raises(NoAnswer, match=r"Row 4 .* never calculated"):
        read_outcomes(file.getvalue(), "ok")


def test_small_files_that_stand_for_vast_sheets_are_refused():
    with pytest.raises(NoAnswer, match="not an xlsx workbook"):
        read_sheet(CASES / "repeated.ods")
    with pytest.raises(NoAnswer, match="too large"):
        read_sheet(CASES / "stray_cell.xlsx")
    file = io.BytesIO()
    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/sharedStrings.xml", "w") as part:
        for _ in range(301):
            part.write(b" " * 10**6)
    with pytest.raises(NoAnswer, match="once unpacked"):
        read_sheet(file.getvalue())
