"""Files as LibreOffice writes them."""

import subprocess

import openpyxl
import pytest
from decorated_files import SHAPES, check, make_table
from test_cases import CASES, fractions, pooled

from betalib import read_outcomes, read_sheet, read_totals

TABLES = {
    f"{shape}-{seed}": make_table(shape, seed, formulas=True)
    for shape in SHAPES
    for seed in range(8)
}


def convert(files, kind, folder):
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", kind, "--outdir", folder / "out"]
    subprocess.run([*command, *files], check=True, timeout=300)


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    """A folder of some cases and decorated tables, as LibreOffice calculates and saves them."""
    folder = tmp_path_factory.mktemp("libreoffice")
    sheets = {name: table.cells for name, table in TABLES.items()}
    sheets["results"] = [["ok"], ["=1=1"], ['=""'], ["=NA()"], ["=1=2"]]
    for name, rows in sheets.items():
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save(folder / f"{name}.xlsx")
    books = list(folder.glob("*.xlsx"))
    names = ["formula.xlsx", "merged_groups.xlsx", "note4.xlsx", "excel_subtotals.csv"]
    convert([*books, *(CASES / name for name in names)], "xlsx", folder)
    convert(books, "csv", folder)
    return folder / "out"


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
@pytest.mark.parametrize("name", TABLES)
def test_a_decorated_table_from_libreoffice(libreoffice, name, kind):
    check(TABLES[name], (libreoffice / f"{name}.{kind}").read_bytes())


def test_workbooks_from_libreoffice(libreoffice):
    assert pooled(read_outcomes(libreoffice / "formula.xlsx", "punctual")) == (4, 4)
    assert pooled(read_outcomes(read_sheet(libreoffice / "note4.xlsx"), "punctual")) == (4, 6)
    assert fractions(read_outcomes(libreoffice / "merged_groups.xlsx", "ok", "g")) == "A:3/3 B:0/2"
    groups = read_totals(libreoffice / "excel_subtotals.xlsx", "passed", "sat", "Region")
    assert fractions(groups) == "North:3/20 South:7/20"
    counts = read_outcomes(libreoffice / "results.xlsx", "ok")["all"]
    assert (counts.successes, counts.failures, counts.empty) == (1, 1, 2)
