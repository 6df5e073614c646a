"""Lesson 10's workbench, driven through its widgets."""

import csv
import io
from base64 import b64decode
from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pytest
from ipywidgets import HTML
from matplotlib.font_manager import fontManager
from scipy import integrate, optimize, stats
from showing import showing

from betalib import Table
from lessonkit.course import lessons
from lessonkit.outputs.widget_lifetime import parts

pytestmark = pytest.mark.filterwarnings("error")
CASES = Path(__file__).with_name("cases")
ARMS = b"design,bought,visits\nA,120,2400\nB,141,2380\nC,150,2410\n"


def run(notebook):
    """Run a lesson; return the source of its workbench, and its names."""
    names, code = {}, [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    with showing():
        exec("\n".join(code), names)
    return next(source for source in code if source.startswith("workbench(")), names


def start(lesson):
    with showing() as shown:
        exec(*lesson)
    return shown.widgets[0]


@pytest.fixture(scope="module")
def lesson():
    return run(nbformat.read(next(p for p in lessons() if p.name.startswith("10_")), 4))


@pytest.fixture
def bench(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return start(lesson)


def choose(widgets, **values):
    for name, value in values.items():
        (widgets[name] if isinstance(widgets, dict) else getattr(widgets, name)).value = value


def upload(bench, content, name="<i>.csv", **choices):
    if isinstance(content, str):
        content, name = (CASES / content).read_bytes(), content
    bench.form.tabs.index, page = 2, bench.form.file
    page.receive(page.upload, {"name": name, "size": len(content)}, [memoryview(content)])
    if "trials" in choices:
        page.shape.index = 1
    choose(page, **choices)
    return page


def type_counts(bench, successes, trials, group=0):
    _, *boxes = bench.form.typed.groups[group]
    boxes[0].value, boxes[1].value = str(successes), str(trials)


def no_result(bench):
    return "<img" not in bench.view.value and bench.button.disabled


def lines(listing):
    return [line.entry.text for line in listing.lines if line.layout.display is None]


def click(listing, start, word):
    [line] = [each for each in listing.lines[: len(lines(listing))] if start in each.entry.text]
    [button] = [each for each in line.buttons if each.description == word]
    button.click()


def saved(suffix):
    [path] = Path("results").glob(f"*{suffix}")
    return path.read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(("s", "n", "places"), [(0, 0, 2), (7, 10, 2), (600_000, 2_000_000, 5)])
def test_typed_counts_give_the_flat_priors_interval_and_no_warning(bench, s, n, places):
    type_counts(bench, s, n)
    low, high = stats.beta.interval(0.95, 1 + s, 1 + n - s)
    assert f"{low:.{places}f} to {high:.{places}f}" in bench.view.caption
    assert "Warning" not in bench.view.caption


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, f"95% upper credible bound is {1 - 0.05 ** (1 / 3001):.5f}"),
        ({"prior": "Jeffreys'"}, f"bound is {stats.beta.ppf(0.95, 0.5, 3000.5):.5f}"),
        (
            {"summary": "shortest interval (HDI)", "sure": 0.99},
            f"0 to {1 - 0.01 ** (1 / 3001):.5f}",
        ),
        ({"summary": "chance past a target", "target": 0.001}, f"probability {0.999**3001:.3f}"),
    ],
)
def test_no_defects_in_3000(bench, choices, words):
    type_counts(bench, 0, 3000)
    choose(bench.controls, **choices)
    assert words in bench.view.caption


@pytest.mark.parametrize(
    ("choices", "prior", "boxes"),
    [
        ({"prior": "flat"}, "Beta(1, 1)", []),
        ({"prior": "Jeffreys'"}, "Beta(0.5, 0.5)", []),
        ({"prior": "a 90% range", "low": 0.05, "high": 0.95}, "Beta(1, 1)", ["low", "high"]),
        ({"prior": "a 90% range", "low": 0.49, "high": 0.51}, "Beta(33", ["low", "high"]),
        ({"prior": "a most likely value"}, "Beta(4.37, 8.86)", ["mode", "probability", "below"]),
        ({"prior": "α and β", "alpha": 8, "beta": 3}, "Beta(8, 3)", ["alpha", "beta"]),
    ],
)
def test_each_way_to_give_a_prior_is_compared_with_two_others(bench, choices, prior, boxes):
    choose(bench.controls, report="three priors", **choices)
    caption = bench.view.caption
    assert f"stated {prior}" in caption.replace(",3", "3") and "e+" not in caption
    assert len({text.partition(")")[0] for text in caption.split("Beta(")[1:]}) == 3
    shown = [name for name, c in bench.controls.items() if c.layout.display is None]
    assert shown == ["report", "summary", "sure", "prior", *boxes]


def test_three_arms(bench):
    upload(bench, ARMS, successes="bought", trials="visits", by="design")
    choose(bench.controls, report="compare groups")
    assert [row[-2] for row in bench.table.rows] == ["0.013", "0.327", "0.660"]
    assert [row[-1] for row in bench.table.rows] == ["0.01377", "0.00453", "0.00154"]
    choose(bench.controls, best="lowest")
    assert "A is the most likely to have the lowest" in bench.view.caption

    choose(bench.controls, report="gap between two", first="C", second="A")
    c, a = stats.beta(151, 2261), stats.beta(121, 2281)

    def below(gap, share):
        return integrate.quad(lambda x: a.pdf(x) * c.cdf(x + gap), 0.02, 0.09)[0] - share

    low, high = (optimize.brentq(below, -0.1, 0.1, (share,), 1e-7) for share in (0.025, 0.975))
    assert f"(95% interval {low:.3f} to {high:.3f}), and the ratio" in bench.view.caption

    ratios = c.rvs(10**6, random_state=1) / a.rvs(10**6, random_state=2)
    middle, low, high = np.quantile(ratios, [0.5, 0.025, 0.975])
    assert f"ratio is {middle:.2f} (95% interval {low:.2f} to {high:.2f})" in bench.view.caption


def test_a_comparison_says_by_how_much_the_leader_is_ahead(bench):
    upload(bench, ARMS, successes="bought", trials="visits", by="design")
    choose(bench.controls, report="compare groups")
    assert "C is the most likely" in bench.view.caption and "rival is B" in bench.view.caption
    # By quadrature: −0.010572 to 0.016557, and 0.841042 to 1.312361
    assert "-0.011 to 0.017" in bench.view.caption and "0.84 to 1.31" in bench.view.caption


def test_a_typed_prior_is_reported_as_typed(bench):
    choose(bench.controls, prior="α and β", alpha=100.5, beta=12345.5)
    assert "Beta(100.5, 12345.5)" in bench.view.caption


def test_the_polio_trials_model_answer():
    """It quotes whole numbers of cases in 100,000 children."""
    vaccine, placebo = stats.beta(34, 200_713), stats.beta(116, 201_115)
    gaps = placebo.rvs(10**6, random_state=1) - vaccine.rvs(10**6, random_state=2)
    text = next(path for path in lessons() if path.name.startswith("10_")).read_text("utf-8")
    for mean, low, high in [
        (vaccine.mean(), *vaccine.interval(0.95)),
        (placebo.mean(), *placebo.interval(0.95)),
        (gaps.mean(), *np.quantile(gaps, [0.025, 0.975])),
    ]:
        assert f"| {1e5 * mean:.0f} | {1e5 * low:.0f} to {1e5 * high:.0f} |" in text


def test_typed_groups(bench):
    bench.form.typed.add_group()
    assert len(bench.form.value.groups) == 1
    type_counts(bench, 5, 9, group=1)
    assert "36 successes and 13 failures" in bench.view.caption


def test_products_are_ranked_by_shrunken_estimates_and_saved_as_csv(bench):
    rng, names = np.random.default_rng(1), ["=1+1", "007", "MARCH1", *map("p{}".format, range(197))]
    ratings = {name: rng.integers(rng.integers(1, 5), 6, rng.integers(1, 60)) for name in names}
    text = "".join(f"{name},{star}\n" for name in names for star in ratings[name])
    page = upload(bench, f"product,stars\n{text}".encode(), outcome="stars", by="product")
    choose(bench.controls, report="rank groups")
    assert [buttons.value for buttons in page.sorter.buttons.values()] == [None] * 5
    for star, buttons in page.sorter.buttons.items():
        assert no_result(bench)
        buttons.value = "success" if star in "45" else "failure"
    bench.button.click()

    s, n = np.transpose([((stars >= 4).sum(), len(stars)) for stars in ratings.values()])
    fit = optimize.minimize(lambda x: -stats.betabinom.logpmf(s, n, *np.exp(x)).sum(), [1, 1])
    alpha, beta = np.exp(fit.x)
    posteriors = dict(zip(names, zip(alpha + s, beta + n - s, strict=True), strict=True))
    rows = list(csv.DictReader(io.StringIO(saved(".csv"))))
    assert len(rows) == 200 and {"'=1+1", "'007", "'MARCH1"} < {row["group"] for row in rows}
    shapes = np.transpose([posteriors[row["group"].lstrip("'")] for row in rows])
    assert np.all(np.diff(stats.beta.mean(*shapes)) < 1e-4)
    for column, truth in (
        ("estimate", stats.beta.mean(*shapes)),
        ("from", stats.beta.ppf(0.025, *shapes)),
    ):
        assert [float(row[column]) for row in rows] == pytest.approx(truth, abs=0.001)


def test_groups_that_differ_only_by_chance_are_ranked_only_on_request(bench):
    upload(bench, b"g,s,n\na,5,10\nb,6,11\n", successes="s", trials="n", by="g")
    choose(bench.controls, report="rank groups")
    assert bench.table is None and "choose a prior" in bench.view.caption
    choose(bench.controls, prior="flat")
    assert [row[0] for row in bench.table.rows] == ["b", "a"]
    assert bench.view.caption.startswith("All 2 groups")


@pytest.mark.parametrize(("s", "n"), [(2, 40), (40_000, 2_000_000)])
@pytest.mark.parametrize("report", ["one chance", "three priors"])
def test_a_conflict_is_put_in_plain_words(bench, s, n, report):
    choose(bench.controls, prior="a 90% range", report=report)
    assert "conflict" not in bench.view.caption
    type_counts(bench, s, n)
    assert bench.view.caption.startswith("Warning: prior and data conflict.")


@pytest.mark.parametrize(
    ("s", "n", "cause"),
    [(9, 4, "9 successes in only 4"), (-1, 4, "whole number"), ("<b>", 4, "&lt;b&gt;")],
)
def test_bad_counts_take_the_old_result_away(bench, s, n, cause):
    type_counts(bench, s, n)
    assert cause in bench.form.report.value and no_result(bench)


def test_refusals_give_the_true_reason(bench):
    choose(bench.controls, prior="a 90% range", high=95, low=60)
    assert "type 0.6 for 60%" in bench.view.caption
    choose(bench.controls, prior="flat")
    type_counts(bench, 2_000_000_000, 2_000_000_000)
    assert "alpha" not in bench.view.caption and "1,000,000,000" in bench.view.caption


def test_pasted_values_wait_to_be_sorted(bench):
    bench.form.tabs.index, page = 1, bench.form.pasted
    page.text.value = "H T t"
    assert "1 success (H) and 2 failures" in bench.view.caption
    page.text.value = "On time\non time\nlate"
    assert "a heading or an outcome?" in bench.form.report.value and no_result(bench)
    assert "heading=" not in bench.form.report.value
    page.heading.value = True
    page.sorter.buttons["on time"].value = "success"
    assert "'late'" in bench.form.report.value and no_result(bench)
    page.sorter.buttons["late"].value = "failure"
    assert "1 success (on time) and 1 failure (late)" in bench.view.caption
    page.text.value = "yes\nno"
    assert "in 2 trials" in bench.view.caption


def test_equal_counts_under_other_labels_change_the_caption(bench):
    page = upload(bench, "even.csv", outcome="result")
    assert "5 successes (won)" in bench.view.caption
    choose(page.sorter.buttons, won="failure", lost="success")
    assert "5 successes (lost)" in bench.view.caption


def test_one_click_makes_the_header_data(bench):
    page = upload(bench, "no_header.csv", outcome="lost")
    assert "row 1, 'Ann', 'lost'" in page.header.value
    page.up.click()
    assert "3 successes (won) and 1 failure (lost)" in bench.view.caption


def test_a_sum_is_settled_either_way_and_the_answer_can_be_changed(bench):
    upload(bench, "sum_by_chance.csv", successes="won", trials="played")
    review = bench.form.review
    assert "Row 5" in bench.form.report.value and "_rows" not in bench.form.report.value
    assert lines(review.questions) == ["Row 5: D,5,30"] and no_result(bench)
    click(review.questions, "Row 5", "Count")
    assert "in 60 trials" in bench.view.caption and not lines(review.questions)
    click(review.settled, "Row 5", "Leave out")
    assert "in 30 trials; row 5 left out as asked" in bench.view.caption
    click(review.settled, "Row 5", "Put back")
    assert "in 60 trials" in bench.view.caption


def test_doubtful_rows_are_shown_together_and_answered_with_one_click(bench):
    upload(bench, "signed_subtotals.csv", outcome="defect")
    review = bench.form.review
    assert lines(review.questions) == [
        "Row 12: Line A Total,1",
        "Row 23: Line B Total,0",
        "Row 34: Line C Total,1",
    ]
    review.skip_all.click()
    assert "Counted 2 successes (1) and 28 failures (0) in 30" in bench.form.report.value
    assert "✓" not in bench.form.report.value


def test_any_row_or_group_can_be_left_out_and_put_back(bench):
    upload(bench, "ontime.csv", outcome="on time", by="line")
    choose(bench.form.file.sorter.buttons, late="failure", **{"on time": "success"})
    review = bench.form.review
    assert lines(review.groups) == ["north: 6 of 8", "south: 3 of 8"]
    first, *_, last = lines(review.rows)
    assert (first, last) == ("Row 2: north,on time", "Row 17: south,late")
    review.rows.find.value = "8"
    click(review.rows, "Row 8: north,late", "Leave out")
    review.rows.find.value = ""
    click(review.groups, "south", "Leave out")
    assert "6 successes (on time) and 1 failure" in bench.view.caption
    assert lines(review.rows)[-1] == "Row 9: north,late"
    bench.button.click()
    assert "row 8 left out as asked" in saved(".txt") and "as asked: 'south'" in saved(".txt")
    click(review.groups, "north", "Leave out")
    assert no_result(bench)
    click(review.groups, "north", "Put back")
    click(review.groups, "south", "Put back")
    click(review.settled, "Row 8", "Put back")
    assert "9 successes (on time) and 7 failures" in bench.view.caption


def test_even_an_exact_total_can_be_put_back(bench):
    upload(bench, "total2.csv", successes="on time", trials="days")
    assert "in 78 trials; row 4 left out as a total" in bench.view.caption
    click(bench.form.review.settled, "Row 4", "Put back")
    assert "in 156 trials" in bench.view.caption


@pytest.mark.parametrize("report", ["compare groups", "rank groups"])
@pytest.mark.parametrize(
    ("file", "columns", "best", "absent"),
    [
        ("footnote.csv", {"outcome": "bought"}, "C", "Source: shop analytics"),
        ("empty_arm.csv", {"successes": "sales", "trials": "visits"}, "variant C", "variant D"),
    ],
)
def test_a_group_with_no_trials_takes_no_part(bench, file, columns, best, absent, report):
    upload(bench, file, by="arm", **columns)
    choose(bench.controls, prior="flat", report=report)
    names = [row[0] for row in bench.table.rows]
    assert len(names) == 3 and absent not in names
    assert names[0] == best or f"{best} is the most likely" in bench.view.caption
    assert f"Left out, with no trials: {absent!r}" in bench.view.caption


def test_no_answer_outlives_its_file(bench):
    page = upload(bench, "points.csv", successes="sales", trials="visits")
    assert no_result(bench)
    page.thousands.value = "."
    click(bench.form.review.rows, "Row 2", "Leave out")
    assert "in 2,380 trials" in bench.view.caption
    upload(bench, "commas.csv")
    assert "in 3,000 trials" in bench.view.caption

    upload(bench, b"ok\n1\n0\n0\n", shape="an outcome", outcome="ok")
    choose(page.sorter.buttons, **{"0": "success", "1": "failure"})
    upload(bench, b"ok\n1\n0\n0\n")
    assert "1 success (1)" in bench.view.caption and page.sorter.buttons["1"].value == "success"


def test_no_answer_outlives_its_paste(bench):
    bench.form.tabs.index, page = 1, bench.form.pasted
    page.text.value = "yes no no"
    choose(page.sorter.buttons, yes="failure", no="success")
    page.text.value += " no"
    click(bench.form.review.rows, "Outcome 2", "Leave out")
    assert "2 successes (no) and 1 failure (yes)" in bench.view.caption
    page.text.value = "no yes yes yes"
    assert "3 successes (yes) and 1 failure" in bench.view.caption
    assert page.sorter.buttons["yes"].value == "success"


def test_one_click_makes_a_first_row_the_header(bench):
    page = upload(bench, "series.csv", outcome="column 1")
    assert lines(bench.form.review.rows)[0] == "Row 1: 0"
    page.down.click()
    assert "3 successes (1) and 1 failure" in bench.view.caption


def test_names_are_joined_aloud_and_can_be_kept_apart(bench):
    page = upload(bench, "genotype.csv", outcome="affected", by="genotype")
    assert "counted as one group" in bench.view.caption and page.exact_names.layout.display is None
    page.exact_names.value = True
    assert lines(bench.form.review.groups) == ["AA: 0 of 1", "Aa: 0 of 1", "aa: 2 of 2"]


def test_columns_of_failures_and_of_counts(bench):
    page = upload(bench, "star_columns.csv", shape="successes and failures", by="product")
    for name, buttons in page.column_sorter.buttons.items():
        buttons.value = "success" if name[0] in "45" else "failure"
    assert lines(bench.form.review.groups) == ["kettle: 8 of 23", "lamp: 9 of 11"]
    upload(bench, "frequencies.csv", shape="an outcome", outcome="outcome", by="ward")
    assert "a count column" in bench.form.report.value and no_result(bench)
    page.count.value = "Freq"
    choose(page.sorter.buttons, healed="success", **{"not healed": "failure"})
    assert lines(bench.form.review.groups) == ["north: 41 of 60", "south: 12 of 42"]


def test_the_form_asks_what_separates_the_cells_and_which_column_has_no_heading(bench):
    page = upload(bench, "remark_column.csv")
    assert "no heading" in bench.form.report.value and page.row_names.layout.display is None
    choose(page, row_names=False, outcome="treated")
    assert "4 successes (1) and 0 failures" in bench.view.caption
    upload(bench, "spaces.txt", shape="a group's totals")
    assert page.separator.layout.display is None
    choose(page, separator=" ", successes="died", trials="n")
    assert "in 18 trials" in bench.view.caption


def test_a_corrected_file_keeps_its_columns_but_not_its_header_row(bench):
    page = upload(bench, b"a,b\nteam,won\na,yes\na,yse\nb,no\n")
    page.down.click()
    page.outcome.value = "won"
    assert "'yse'" in bench.form.report.value and no_result(bench)
    upload(bench, b"team,won\na,yes\na,yes\nb,no\n")
    assert "2 successes (yes) and 1 failure" in bench.view.caption
    page.receive(page.upload, {"name": "vast.csv", "size": 270_000_000}, [])
    assert "50,000,000 bytes" in bench.form.report.value and no_result(bench)


def test_the_sheet_picker_is_there_when_a_sheet_cannot_be_read(bench):
    page = upload(bench, "cover.xlsx", sheet_name="Cover")
    assert no_result(bench) and page.sheet_name.layout.display is None
    choose(page, sheet_name="Data", outcome="punctual")
    assert "<img" in bench.view.value


def test_the_saved_text_says_where_the_counts_came_from(bench):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "June"
    for row in ["id", "ok"], [1, 1], [2, 0], [3, -99], [4, "NA"], [5, 1]:
        book.active.append(row)
    book.save(file)
    upload(bench, file.getvalue(), "lab.xlsx", outcome="ok").sorter.buttons[
        "-99"
    ].value = "left out"
    bench.button.click()
    for words in "lab.xlsx", "sheet 'June'", "column 'ok'", "2 successes (1)", "1 failure (0)":
        assert words in saved(".txt")
    assert "2 outcomes (-99, NA) left out" in saved(".txt")


@pytest.mark.parametrize(
    "report", ["one chance", "compare groups", "gap between two", "rank groups"]
)
@pytest.mark.parametrize(("name", "in_svg"), [("<b>", "&lt;b&gt;"), ("$x^$", "$x^$"), ("_a", "_a")])
def test_group_names_stay_text(bench, name, in_svg, report):
    upload(bench, f"team,won\n{name},yes\nother,no\n".encode(), outcome="won", by="team")
    choose(bench.controls, counts=name, prior="flat", report=report)
    assert in_svg in b64decode(bench.view.value.split("base64,")[1].split('"')[0]).decode()
    html = "".join(p.value for p in parts([bench.form, bench.listing]) if isinstance(p, HTML))
    assert not any(raw in html for raw in ("<b>", "<i>", "$x"))
    bench.button.click()
    assert "Saved" in bench.saved.value


def test_long_names_that_start_alike_keep_picture_and_text_together(bench):
    names = ["x" * 60 + end for end in "ab"]
    upload(bench, "g,r\n{},1\n{},0\n".format(*names).encode(), outcome="r", by="g")
    for name in names:
        bench.group.value = name
        assert bench.saved.value == ""
        bench.button.click()
    for ending, name in zip(["", "-2"], names, strict=True):
        assert Path(f"results/{'x' * 50}{ending}.png").exists()
        assert name in Path(f"results/{'x' * 50}{ending}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("only_its_own_font", [False, True])
def test_no_name_is_saved_as_boxes(bench, only_its_own_font, monkeypatch):
    """matplotlib warns of each box that it draws, and a warning here stops the saving."""
    if only_its_own_font:
        monkeypatch.setattr(
            fontManager, "ttflist", [f for f in fontManager.ttflist if "DejaVu" in f.name]
        )
    upload(bench, "cjk.csv", successes="定刻", trials="日数", by="路線")
    choose(bench.controls, report="compare groups")
    bench.button.click()
    assert "Saved" in bench.saved.value and "山手線" in saved(".csv")
    assert not only_its_own_font or "In the picture, [1] is 山手線." in saved(".txt")


def test_the_saved_text_explains_only_the_numbers_in_the_picture(bench, monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", [f for f in fontManager.ttflist if "Vu" in f.name])
    upload(bench, "cjk.csv", successes="定刻", trials="日数", by="路線")
    bench.group.value = "中央線"
    bench.button.click()
    assert "[2] is 中央線" in saved(".txt") and "[1]" not in saved(".txt")


@pytest.mark.parametrize(
    "name", ["3M tape", "(no name)", "Market 1", "2nd shift", "#1 seed", "May"]
)
def test_names_that_a_spreadsheet_would_leave_alone(name):
    assert Table(["name"], [[name]]).as_csv() == f'"name"\r\n"{name}"\r\n'


@pytest.mark.parametrize(
    "name", ["+1", "-x", "@a", "1/2", "1E5", "TRUE", "Sept 2", "\t=x", " =x", "5%", "3 pm", "#N/A"]
)
def test_names_that_a_spreadsheet_would_convert(name):
    assert Table(["name"], [[name], ["Mary"]]).as_csv() == f'"name"\r\n"\'{name}"\r\n"Mary"\r\n'
