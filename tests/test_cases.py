"""Ordinary files and pastes that are easy to miscount: each gives the right count, or asks."""

import io
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from conftest import missing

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
        ("named_total.csv", (10, 95), ""),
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
        ("total_first.csv", [2], (6, 30), (12, 60)),
        ("sum_by_chance.csv", [5], (5, 30), (10, 60)),
        ("g,s,n\n東,1,10\n合計,3,21\n西,2,11\n", [3], (3, 21), (6, 42)),
        ("g,s,n\nA,1,9\nNord,1,9\nB,2,9\nC,0,4\nSüd,2,13\n", [3, 6], (3, 22), (6, 44)),
        ("g,s,n\nNord,3,19\nA,1,9\nB,2,10\nSüd,7,21\nC,3,8\nD,4,13\n", [2, 5], (10, 40), (20, 80)),
        ("g,s,n\nA,1,10\nB,2,10\nTotal,3,25\n", [4], (3, 20), (6, 45)),
    ],
)
def test_any_other_sum_is_asked_about_and_either_answer_is_taken(file, rows, without, along):
    with pytest.raises(NoAnswer, match=f"Row {rows[0]} .*skip_rows.*keep_rows") as doubt:
        totals(file)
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
    text, skipped = "g,s,n\n" + "".join("{},{},{}\n".format(*row) for row in rows), []
    for _ in rows:
        try:
            assert pooled(totals(text, skip_rows=skipped)) == (s, n)
            return
        except NoAnswer as doubt:
            skipped += doubt.rows["skip_rows"]
    pytest.fail("The questions never ended.")


@pytest.mark.parametrize(
    ("file", "column", "options", "expected"),
    [
        ("ontime.csv", "on time", {"success": "on time"}, "all:9/16"),
        ("passed.csv", "Passed", {}, "all:7/10"),
        ("note4.xlsx", "punctual", {}, "all:4/6"),
        ("year_header.csv", "2024", {}, "all:1/3"),
        ("r_write_table.tsv", "b", {}, "all:0/3"),
        ('"a" "b"\n"x" 1 0\n"y" 1 1\n', "b", {}, "all:1/2"),
        ("a\tb\n1\t1\t0\n2\t1\t0\n", "b", {}, "all:0/2"),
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
        ("id,ok\na,1\nb,0\nc,1\nTotal,2\n", "ok", {}, "all:2/3"),
        ("id,ok,cost\na,yes,3\nb,no,4\nTotal,,7\n", "ok", {}, "all:1/2"),
        ("brand,ok\nTotal,1\nOrbit,0\nTotal,1\nPeak,1\n", "ok", {}, "all:3/4"),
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


def test_rs_row_names_have_no_heading():
    groups = read_totals(CASES / "r_row_names.csv", "cured", "treated", by="clinic")
    assert fractions(groups) == "east:12/30 west:7/25"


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
        ("survey_two_headers.csv", "Do you cycle to work?", None, "Response", [2], (2, 3)),
        ("qualtrics.csv", "Q1", "Yes", "Did you vote?", [2, 3], (2, 3)),
        ("qualtrics_all_agree.csv", "Q1", "Agree", "Did you consent?", [2], (3, 3)),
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
        ("5 4 3", [4, 5], {"failure": 3}, (2, 3)),
    ],
)
def test_pastes_that_need_an_answer(text, success, answer, count):
    with pytest.raises(NoAnswer, match="Pass "):
        count_outcomes(text, success)
    assert pooled({"": count_outcomes(text, success, **answer)}) == count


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


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    """A folder of the cases, and of one more workbook, as LibreOffice saves them."""
    if not shutil.which("soffice"):
        missing("these tests need LibreOffice's `soffice` on PATH")
    folder = tmp_path_factory.mktemp("libreoffice")
    book = openpyxl.Workbook()
    for row in ["ok"], ["=1=1"], ['=""'], ["=NA()"], ["=1=2"]:
        book.active.append(row)
    book.save(folder / "results.xlsx")
    names = ["formula.xlsx", "merged_groups.xlsx", "note4.xlsx", "excel_subtotals.csv"]
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", folder / "out", folder / "results.xlsx"]
    subprocess.run([*command, *(CASES / name for name in names)], check=True, timeout=300)
    return folder / "out"


def test_workbooks_from_libreoffice(libreoffice):
    assert pooled(read_outcomes(libreoffice / "formula.xlsx", "punctual")) == (4, 4)
    assert pooled(read_outcomes(read_sheet(libreoffice / "note4.xlsx"), "punctual")) == (4, 6)
    assert fractions(read_outcomes(libreoffice / "merged_groups.xlsx", "ok", "g")) == "A:3/3 B:0/2"
    groups = read_totals(libreoffice / "excel_subtotals.xlsx", "passed", "sat", "Region")
    assert fractions(groups) == "North:3/20 South:7/20"
    counts = read_outcomes(libreoffice / "results.xlsx", "ok")["all"]
    assert (counts.successes, counts.failures, counts.empty) == (1, 1, 2)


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


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_wide_file_of_49_mb_is_read_within_400_mib(tmp_path):
    header, row = ",".join(f"c{i}" for i in range(100)), ",".join(["no", *["12"] * 99])
    (tmp_path / "wide.csv").write_text(f"{header}\n" + f"{row}\n" * 163_000)
    program = """if True:
        from betalib import read_outcomes
        peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
        idle = peak()
        print(read_outcomes("wide.csv", "c0")["all"].failures, (peak() - idle) // 1024)
    """
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    failures, mib = map(int, output.split())
    assert failures == 163_000 and mib < 400
