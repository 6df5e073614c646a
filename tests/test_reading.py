import csv
import io
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from betalib import Counts, NoAnswer, read_outcomes, read_totals
from lessonkit.own_data.reader import workbooks
from lessonkit.own_data.reader.sheets import read_sheet

TRIALS = "team,result\nZürich,H\nGenève,T\nZürich,T\nGenève,\nZürich,h\n"
COUNTED = [("Zürich", Counts(2, 1)), ("Genève", Counts(0, 1, empty=1))]


def workbook(**tables):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def totals(text, by=None, **options):
    return read_totals(text.encode(), "y", "n", by, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_separators_and_line_ends(encoding, separator, line_end):
    data = TRIALS.replace(",", separator).replace("\n", line_end).encode(encoding)
    assert list(read_outcomes(data, "result", by="team").items()) == COUNTED


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in ["São Paulo", "Málaga", "Besançon", "José", "Köln", "Niño"]]
    + [("Łódź", "cp1250"), ("Москва", "cp1251"), ("Αθήνα", "cp1253")],
)
def test_short_files_in_a_windows_code_page(name, encoding):
    data = f"team,result\r\n{name},H\r\n{name},T\r\n".encode(encoding)
    assert list(read_outcomes(data, "result", "team")) == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_is_far_down(encoding):
    data = ("team,result\n" + "Bern,H\n" * 100_000 + "Zürich,T\n").encode(encoding)
    assert read_outcomes(data, "result", "team") == {
        "Bern": Counts(100_000, 0),
        "Zürich": Counts(0, 1),
    }


def test_the_caller_can_overrule_each_guess():
    data = "a|b\nteam|result\nÅs|1\n".encode("cp850")
    sheet = read_sheet(data, header_row=2, separator="|", encoding="cp850")
    assert read_outcomes(sheet, "result", "team") == {"Ås": Counts(1, 0)}


@pytest.mark.parametrize(
    ("text", "header_row"),
    [
        ("Tosses\n" + TRIALS, 2),
        ("Tosses, in March\n\n" + TRIALS, 3),
        ("Tosses,\n,\n" + TRIALS, 3),
        ("# Smith, 1982\n# more; and more\n" + TRIALS, 3),
        ("Exported,2024-01-31\nBy,Ann\n\n" + TRIALS, 4),
        ("sep=;\n" + TRIALS.replace(",", ";"), 2),
        ("Tosses, March\n" + TRIALS.replace(",", ";"), 2),
        (TRIALS.replace("team,result", " Team , RESULT "), 1),
        (TRIALS.replace("\n", "\n\n") + ",\n", 1),
        (TRIALS.replace("\n", ",\n"), 1),
        (TRIALS.replace("Genève,\n", "Genève\n"), 1),
        (TRIALS.replace("ü", "u\u0308", 1), 1),
        ("".join(f"{i or '#'},{row}\n" for i, row in enumerate(TRIALS.split())), 1),
        ("".join(f"{i or ''},{row}\n" for i, row in enumerate(TRIALS.split())), 1),
    ],
)
def test_the_header_is_found_without_knowing_its_names(text, header_row):
    sheet = read_sheet(text.encode())
    assert sheet.header_row == header_row
    assert list(read_outcomes(sheet, "result", "team").items()) == COUNTED


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("H\nT\nH", ["column 1"]),
        ("red\nblue\nred", ["red"]),
        ("3,10\n4,12", ["column 1", "column 2"]),
        ("Survey\nBy,Ann\n\nschool,2023,2024\nAsh,1,0\nElm,0,0", ["school", "2023", "2024"]),
        ("success\n1\n0", ["success"]),
        ("heads,tails\n3,4", ["heads", "tails"]),
        ("name,colour\nAnn,red\nBob,blue", ["name", "colour"]),
        ("name,ok\nAnn,yes\n\nBob,maybe\nCy,no", ["name", "ok"]),
        ("#,colour\nAnn,red\nBob,blue", ["#", "colour"]),
        ("# hits,# tries\n3,4", ["# hits", "# tries"]),
        ("a,a,\n1,0,1", ["a (column 1)", "a (column 2)", "column 3"]),
    ],
)
def test_column_names(text, columns):
    assert read_sheet(text.encode()).columns == columns


def test_names_find_a_header_that_looks_like_data():
    assert read_totals(b"Version,2\n2023,2024\n1,5\n", "2023", "2024") == {"row 3": Counts(1, 4)}


@pytest.mark.parametrize("value", ["H", "T", "Zürich"])
def test_a_value_is_not_taken_for_a_column(value):
    with pytest.raises(NoAnswer, match="The columns are 'team', 'result'"):
        read_outcomes("team,result\nZürich,H\nBern,T\nZürich,H\n".encode(), value)


@pytest.mark.parametrize("written", ["1\u00a0234", "1’234"])
def test_thousands_in_a_windows_code_page(written):
    data = f"y;n\r\n4;{written}\r\n".encode("cp1252")
    assert read_totals(data, "y", "n") == {"row 2": Counts(4, 1230)}


def test_paths_and_uploads(tmp_path):
    path = tmp_path / "a b.txt"
    path.write_bytes(TRIALS.encode())
    for source in [path, str(path), memoryview(TRIALS.encode())]:
        assert read_outcomes(source, "result") == {"all": Counts(2, 2, empty=1)}
    for missing in [tmp_path / "absent.csv", tmp_path]:
        with pytest.raises(NoAnswer, match="Cannot open"):
            read_sheet(missing)
    with pytest.raises(TypeError):
        read_sheet(3)


def test_what_a_lesson_shows():
    sheet = read_sheet(("Tosses\n" + TRIALS.replace("Genève,T", "\n<b>,T")).encode())
    assert sheet.values("result") == ["H", "T"]
    preview = sheet.preview(2)
    assert preview.rows == [["3", "Zürich", "H"], ["5", "<b>", "T"]]
    assert "with row 2 as the header. Rows: 5." in preview.caption
    assert "<b>" not in preview._repr_html_()


def test_an_empty_line_in_one_column_is_an_empty_outcome():
    for source in [b"r\nH\n\nT\nH\n\n\n", workbook(a=[["r"], ["H"], [], ["T"], ["H"]])]:
        assert read_outcomes(source, "r") == {"all": Counts(2, 1, empty=1)}


def test_unusual_groups_are_kept():
    data = b'team,r\n#1,won\n"two\nlines",lost\n,won\n$x$,won\n_a,lost\n# 2,won\n'
    groups = read_outcomes(data, "r", "team", success="won", keep_rows=[4])
    assert list(groups) == ["#1", "two lines", "(no name)", "$x$", "_a", "# 2"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.text('aé#,;"1H', min_size=1), st.booleans()), min_size=1),
    st.sampled_from(",;\t"),
)
def test_what_csv_writes_is_read_back(trials, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("team", "won"), *trials])
    assert read_outcomes(file.getvalue().encode("utf-8-sig"), "won", "team") == {
        team: Counts(trials.count((team, True)), trials.count((team, False))) for team, _ in trials
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nt,r\na,H\n\nb,T\nc,X\n", "Row 7 of column 'r' is 'X'"),
        ('t,r\n"a\nb",H\nc,X\n', "Row 3 of column 'r' is 'X'"),
        ("t,r\na,X\n\nb,Y\nc,H\n", "Row 2 of column 'r' is 'X'"),
        ("t,x\na,H\n", "called 'r'. The columns are 't', 'x'"),
        ("r,r\nH,T\n", r"'r \(column 1\)', 'r \(column 2\)'"),
        ("t,r\na,H\nb,H,T\n", "Row 3 .* has more cells"),
        ('t,r\na,H\n"b,T\nc,H\n', "Row 3 has a quotation mark"),
        ("t,r\na,1\nb,1\nTotal,0\n", "Row 4 .* is called a total"),
        ("t,r\n", "no data"),
        ("", "empty"),
        (" \n,\n", "empty"),
    ],
)
def test_faults_are_named_with_their_row(text, message):
    with pytest.raises(NoAnswer, match=message):
        read_outcomes(text.encode(), "r")


def test_each_row_is_a_group_unless_names_join_them():
    text = "# Source\nteam,y,n\nb,1,5\na,0,0\nb,2,4\n"
    assert totals(text) == {"row 3": Counts(1, 4), "row 4": Counts(0, 0), "row 5": Counts(2, 2)}
    groups = totals(text, by="team")
    assert list(groups.items()) == [("b", Counts(3, 6)), ("a", Counts(0, 0))]
    assert groups["b"].rows == 2


@pytest.mark.parametrize(
    ("separator", "written", "thousands", "count"),
    [
        (",", "1,234", None, 1234),
        ("\t", "1,234", None, 1234),
        (";", "1.234", None, 1234),
        (";", "1,234", ",", 1234),
        (",", "1.234", ".", 1234),
        (",", "12.000", ",", 12),
        (",", "1.234.567", None, 1234567),
        (";", "1,234.00", None, 1234),
        (",", "1.234,0", None, 1234),
        (";", "1\u202f234", None, 1234),
        (";", "1’234", None, 1234),
        (",", "1,23,456", None, 123456),
        (",", "12.0", None, 12),
        (";", "12,00", None, 12),
        (",", "1e+05", None, 100000),
    ],
)
def test_ways_to_write_a_count(separator, written, thousands, count):
    text = f'y{separator}n\n0{separator}"{written}"\n'
    assert totals(text, thousands=thousands) == {"row 2": Counts(0, count)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y,n\n1,2\n6,5", "Row 3 .* has more successes than trials"),
        ("y,n\n1,2\n-1,5", "Row 3 .*'-1,5'.* whole number from 0 .* in 'y'"),
        ("y,n\n1,2\n,5", "Row 3 .* whole number .* in 'y'"),
        ("y,n\n2.5,5", "'2.5,5'.* whole number"),
        ("y;n\n0.346;500", "'0.346;500'.* whole number"),
        ("y,n\n1,2\nnan,5", "'nan,5'.* whole number"),
        ("y,n\n1,1.234", "1.234 could be 1234"),
        ("y;n\n1;1,234", "1,234 could be 1234"),
        ("y,n\n1,2\n1,1,234", "Row 3 .* has more cells"),
        ("y,n\n1,1.23457E+11", "to 10,000,000,000"),
        pytest.param("y,n\n1," + "9" * 5000, "to 10,000,000,000", id="vast"),
        ("t,y,n\na,1,2\nSubtotal,1,2\nb,1,5", "Row 3 .* is called a total"),
        ("t,y,n\na,1,2\nb,1,5\nc,2,3\nYhteensä,4,10", "Row 5 .* is the sum"),
        ("t,y,n\na,1,2\nb,1,5\n,2,7", "Row 4 .* lacks a cell"),
    ],
)
def test_faults_in_totals(text, message):
    with pytest.raises(NoAnswer, match=message):
        totals(text)


def test_successes_and_trials_need_a_column_each():
    with pytest.raises(NoAnswer, match="two columns"):
        read_totals(b"y,n\n1,2", "y", "Y")


def test_workbook_cells():
    rows = [[], [None, "Title"], [None, "year", "won", "y", "n"]]
    data = workbook(a=[*rows, [None, 2023, True, 3.0, 12.0], [None, 2024, False, 0, "1,000"]])
    assert read_sheet(data).header_row == 3
    assert read_outcomes(data, "won", "year") == {"2023": Counts(1, 0), "2024": Counts(0, 1)}
    assert read_totals(data, "y", "n") == {"row 4": Counts(3, 9), "row 5": Counts(0, 1000)}


def test_an_error_cell_is_not_an_empty_one():
    with pytest.raises(NoAnswer, match="Row 4 of column 'r' is '#DIV/0!'"):
        read_outcomes(workbook(a=[[], ["r"], [1], ["#DIV/0!"], [0]]), "r")


def test_several_sheets():
    data = workbook(
        blank=[], notes=[["note"], ["Hello"]], May=[["r"], [1]], June=[["r", "s"], [0, 1]]
    )
    assert read_sheet(data).sheet_names == ["blank", "notes", "May", "June"]
    assert "sheet 'May'" in read_sheet(data).preview().caption
    assert read_outcomes(data, "s") == {"all": Counts(1, 0)}
    assert read_outcomes(read_sheet(data, sheet="June"), "r") == {"all": Counts(0, 1)}
    with pytest.raises(
        NoAnswer, match="Several sheets have these columns: sheet 'May', sheet 'June'"
    ):
        read_outcomes(data, "r")
    with pytest.raises(NoAnswer, match="No sheet is called 'July'"):
        read_sheet(data, sheet="July")


@pytest.mark.parametrize(
    "cover",
    [
        [["Our results"]],
        [["Read me first"], ["The data are on the next sheet."]],
        [["Prepared by", "Ann"], ["For", "the board"], ["Version", 2]],
    ],
)
def test_a_cover_sheet_does_not_hide_the_others(cover):
    data = workbook(cover=cover, data=[["r"], [1]])
    assert read_sheet(data).sheet_names == ["cover", "data"]
    assert read_sheet(data).columns == ["r"]


def test_files_that_are_not_tables():
    noise = random.Random(1).randbytes(2000)
    cut_short = workbook(a=[["r"], [1]])[:-200]
    for data in [noise, b"%PDF-1.7\n" + noise, b"\xd0\xcf\x11\xe0" + noise, cut_short]:
        with pytest.raises(NoAnswer, match="save it as CSV"):
            read_sheet(data)


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        (b"H", 50_000_001, "50,000,000 bytes"),
        (b"H\n", 2_000_002, "2,000,000 rows"),
        (b"H,", 20_000, "16,384 columns"),
        (b"H,", 20_000_001, "16,384 columns"),
    ],
)
def test_text_past_a_limit(piece, times, message):
    with pytest.raises(NoAnswer, match=message):
        read_sheet(piece * times)


def test_workbooks_past_a_limit(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 100)
    with pytest.raises(NoAnswer, match="100 cells"):
        read_sheet(workbook(a=[["r"], {"ZZ": 1}]))


def test_a_stray_cell_in_the_far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    with pytest.raises(NoAnswer, match="too large"):
        read_sheet(file.getvalue())
