"""The homework's whole round, by the commands in its README, from sources to a grade sheet."""

import csv
import re
import subprocess
from copy import deepcopy
from functools import cache
from itertools import combinations, pairwise
from math import ceil, comb, isclose
from runpy import run_path

import nbformat
import numpy as np
import pytest
from scipy import optimize, stats
from setting_homework import (
    HOMEWORK,
    cell_named,
    copy_course,
    errors,
    marking,
    nbgrader,
    read,
    succeed,
)

ASSIGNMENTS = ["homework1", "homework2", "homework3"]
TERM = 7  # not the shipped term, so the round also shows that the setting works
BY_MACHINE = 16  # of each assignment's 20 marks; the other 4 are for answers in words

numbers = run_path(str(HOMEWORK / "term_numbers.py"))["numbers"]


def worked_out(term):
    """A term's numerical answers, found without betalib or the model solutions."""
    n = numbers(term)
    share = n.sprouted / n.sown
    tray = stats.beta(n.sprouted + 1, n.sown - n.sprouted + 1)
    alpha, beta = optimize.fsolve(
        lambda shapes: stats.beta.cdf([n.tenth, n.median], *shapes) - [0.1, 0.5],
        [60 * n.median, 60 * (1 - n.median)],
    ).tolist()
    low, high = stats.beta.interval(0.9, alpha + n.working, beta + n.toasters - n.working)
    return {
        "seeds": ceil(2500 * share * (1 - share)),
        "multiplier": (n.sown + 1) * comb(n.sown, n.sprouted),
        "peak": float(tray.pdf(share)),
        "mode": share,
        "median": float(tray.median()),
        "mean": float(tray.mean()),
        "posterior": (n.alpha + n.mended, n.beta + n.brought - n.mended),
        "weight": (n.alpha + n.beta) / (n.alpha + n.beta + n.brought),
        "expert": (alpha, beta),
        "interval": (float(low), float(high)),
    }


def typed_numbers(term):
    """Answers to the numerical questions, by assignment and question, as a student types them."""
    answers = {
        ("homework1", "1b"): "seeds_needed = {seeds}",
        ("homework1", "3a"): "multiplier, peak_height = {multiplier}, {peak:.3f}",
        ("homework1", "4a"): (
            "most_plausible, even_bet, balance_point = {mode:.3f}, {median:.3f}, {mean:.3f}"
        ),
        ("homework2", "1"): "posterior, prior_weight = Beta{posterior}, {weight:.3f}",
        ("homework2", "3a"): "expert_prior = Beta{expert}",
        ("homework2", "3b"): "toaster_interval = {interval}",
    }
    values = worked_out(term)
    return {question: code.format(**values) for question, code in answers.items()}


# Homework 3. What each cell needs before its methods or mistakes below.
COUNTS = "s, f = returned, sent - returned\n"
REPLAYS = """
def streak_check(prior, results):
    n, s = len(results), results.sum()
    posterior = prior.update(s, n - s)
    replayed = rng.random((10_000, n)) < {}
    return np.mean(np.count_nonzero(np.diff(replayed), 1) {} np.count_nonzero(np.diff(results)))"""
EACH_OWN_THETA = "posterior.sample(10_000, seed=rng)[:, None]"
MOMENTS = """
mean = branch_returned.mean() / 40
phi = branch_returned.var(ddof=1) / (40 * mean * (1 - mean))
branch_prior = Beta.from_mean_strength(mean, {})"""
ARMS = """
old = Beta(1 + formal_returned, 1 + formal_sent - formal_returned)
new = Beta(1 + friendly_returned, 1 + friendly_sent - friendly_returned)
"""
FROM_DRAWS = """
a, b = {}
chance_better = np.mean(b > a)
gain_interval, ratio_interval = np.quantile([b - a, b / a], [0.05, 0.95], axis=1).T"""
WORLDS = """
def books_at_risk(chosen, other, reminders):
    mine, theirs = chosen.sample(20_000, seed=rng), other.sample(20_000, seed=rng)
    return reminders * np.mean({})"""
PLAN = """
gap, mu = NUMBER.hoped_rate - NUMBER.usual_rate, (NUMBER.hoped_rate + NUMBER.usual_rate) / 2
reminders_each = """

# Every method that the lessons teach, besides the model solution's.
METHODS = {
    "1a": [
        COUNTS + "thetas = Beta(1 + s, 1 + f).sample(100_000, seed=rng)\n"
        "chance_of_target = np.mean(rng.binomial(40, thetas) >= NUMBER.target)",
        COUNTS + "k = np.arange(NUMBER.target, 41)\n"
        "areas = special.beta(1 + s + k, 1 + f + 40 - k) / special.beta(1 + s, 1 + f)\n"
        "chance_of_target = round(special.comb(40, k) @ areas, 3)",
    ],
    "1b": [
        "factor_for_no_change = stats.binom.pmf(returned, sent, 0.45) * (sent + 1)",
        COUNTS + "factor_for_no_change = round(Beta(1 + s, 1 + f).pdf(0.45), 3)",
    ],
    "1c": [REPLAYS.format(EACH_OWN_THETA, "<=")],
    "2a": [MOMENTS.format("(40 - phi) / (phi - 1)")],
    "2b": [
        "new_branch_estimate = round((branch_prior.alpha + 6) / (branch_prior.strength + 6), 3)"
    ],
    "3a": [
        ARMS + "from betalib import prob_greater\n"
        "chance_better = round(prob_greater(new, old), 3)\n"
        "gain_interval = np.round(difference(new, old).quantile([0.05, 0.95]), 3)\n"
        "ratio_interval = np.round(ratio(new, old).quantile([0.05, 0.95]), 3)",
        ARMS + FROM_DRAWS.format("old.sample(100_000, seed=rng), new.sample(100_000, seed=rng)"),
    ],
    "3b": [WORLDS.format("np.maximum(mine, theirs) - mine")],
    "4a": [PLAN + "np.ceil(2 * mu * (1 - mu) * (2.8 / gap) ** 2)"],
}

# The known mistakes. Each must fail every check of its question.
MISTAKES = {
    "1a": [
        COUNTS + "chance_of_target = Beta(1 + s, 1 + f).predictive(40).sf(NUMBER.target)",
        COUNTS + "chance_of_target = stats.binom.sf(NUMBER.target - 1, 40, (s + 1) / (sent + 2))",
        COUNTS + "chance_of_target = stats.binom.sf(NUMBER.target - 1, 40, s / sent)",
        COUNTS + "chance_of_target = Beta(1 + s, 1 + f).sf(NUMBER.target / 40)",
        COUNTS + "chance_of_target = Beta(s, f).predictive(40).sf(NUMBER.target - 1)",
    ],
    "1b": [
        COUNTS + "factor_for_no_change = 1 / Beta(1 + s, 1 + f).pdf(0.45)",
        COUNTS + "factor_for_no_change = Beta(1 + s, 1 + f).pdf(0.5)",
        "factor_for_no_change = stats.binom.pmf(returned, sent, 0.45)",
    ],
    "1c": [
        REPLAYS.format(EACH_OWN_THETA, "<"),
        REPLAYS.format(EACH_OWN_THETA, ">="),
        REPLAYS.format("posterior.mean", "<="),
        REPLAYS.format("prior.sample(10_000, seed=rng)[:, None]", "<="),
        REPLAYS.format("Beta(1 + s, 1 + n - s).sample(10_000, seed=rng)[:, None]", "<="),
        "streak_check = lambda prior, results: 0.263",
    ],
    "2a": [
        MOMENTS.format("40 / phi - 1"),  # as if the shares were the θs themselves
        MOMENTS.format("400"),  # pooled
    ],
    "2b": ["new_branch_estimate = " + each for each in ("1", "7 / 8", "branch_prior.mean")],
    "3a": [
        ARMS + FROM_DRAWS.format("new.sample(10_000, seed=rng), old.sample(10_000, seed=rng)"),
        ARMS + FROM_DRAWS.format("np.sort([each.sample(10_000, seed=rng) for each in (old, new)])"),
        ARMS + "(a, b), (c, d) = old.interval(0.9), new.interval(0.9)\n"
        "chance_better = new.sf(old.mean)\n"
        "gain_interval, ratio_interval = (c - b, d - a), (c / b, d / a)",
        ARMS + "chance_better = new.mean\n"
        "gain_interval = difference(new, old).interval(0.95)\n"
        "ratio_interval = ratio(new, old).interval(0.95)",
    ],
    "3b": [
        WORLDS.format("np.maximum(mine, theirs) - theirs"),
        WORLDS.format("theirs - mine"),
        WORLDS.format("abs(theirs - mine)"),
        WORLDS.format("theirs > mine"),
        "books_at_risk = lambda chosen, other, reminders: reminders / 6",
        "books_at_risk = lambda *given: given[2] * min(expected_loss(given[:2]))",
    ],
    "4a": [
        PLAN + "mu * (1 - mu) * (2.8 / gap) ** 2",  # one variance
        PLAN + "4 * mu * (1 - mu) * (2.8 / gap) ** 2",  # both wordings together
        PLAN + "2 * mu * (1 - mu) * (1.96 / gap) ** 2",  # a power of one half
        PLAN + "4 * mu * (1 - mu) / gap**2 - 3",  # the margin on one rate
    ],
}


def with_numbers(code, term):
    return re.sub(r"NUMBER\.(\w+)", lambda name: str(getattr(numbers(term), name[1])), code)


# Right, by other routes than the model solutions take.
RIGHT = typed_numbers(TERM) | {
    ("homework1", "1a"): "standard_error = lambda s, n: (s * (n - s) / n**3) ** 0.5",
    ("homework1", "1c"): "Four failures are likely enough from a living packet.",
    ("homework1", "2"): """
def matching_packets(s, n):
    thetas = np.random.rand(100_000)
    return thetas[(np.random.rand(n, 100_000) < thetas).sum(axis=0) == s]""",
    ("homework1", "3b"): """
def chance_between(s, f, low, high):
    return stats.binom.cdf(s, s + f + 1, low) - stats.binom.cdf(s, s + f + 1, high)""",
    ("homework1", "4b"): """
def shapes(mean, sd):
    alpha = mean**2 * (1 - mean) / sd**2 - mean
    return (alpha, alpha / mean - alpha) if alpha > 0 else None""",
    ("homework2", "2"): """
def grid_update(thetas, weights, s, f):
    from scipy.special import softmax
    return softmax(np.log(weights) + stats.binom.logpmf(s, s + f, thetas))""",
    ("homework2", "4a"): """
equal_tailed = lambda draws, mass: np.percentile(draws, [50 - 50 * mass, 50 + 50 * mass])""",
    ("homework2", "4b"): """
def shortest(draws, mass):
    starts = np.linspace(0, 1 - mass, 500)
    pairs = zip(np.quantile(draws, starts), np.quantile(draws, starts + mass))
    return min(pairs, key=lambda pair: pair[1] - pair[0])""",
}

RIGHT |= {
    ("homework3", name): "rng = np.random.default_rng(3)\n" + with_numbers(ways[-1], TERM)
    for name, ways in METHODS.items()
}

# Likely slips, each beside the checks that it should fail.
SLIPS = {
    ("homework1", "1a"): ("standard_error = lambda s, n: s * (n - s) / n**3", ["1a-check"]),
    ("homework1", "3b"): (
        """
def chance_between(s, f, low, high):
    from scipy.integrate import quad
    curve = lambda theta: theta**s * (1 - theta) ** f
    return quad(curve, low, high)[0] / quad(curve, 0, 1)[0]""",
        ["3b-thousands"],
    ),
    ("homework1", "4a"): (
        "most_plausible = even_bet = balance_point = sprouted / sown",
        ["4a-bet", "4a-balance"],
    ),
    ("homework1", "4b"): (
        "shapes = lambda m, sd: np.array([m, 1 - m]) * (m * (1 - m) / sd**2 - 1)",
        ["4b-misprint"],
    ),
    ("homework2", "1"): (
        "posterior = prior.update(successes=mended, failures=brought)\n"
        "prior_weight = prior.strength / (prior.strength + brought)",
        ["1-posterior"],
    ),
    ("homework2", "2"): (
        """
def grid_update(thetas, weights, s, f):
    products = weights * thetas**s * (1 - thetas) ** f
    return products / products.sum()""",
        ["2-ten-years"],
    ),
    ("homework2", "3a"): ("expert_prior = Beta(3, 1)", ["3a-check"]),
    ("homework2", "3b"): (  # right, given the wrong prior above
        "toaster_interval = stats.beta.interval(0.9, 3 + working, 1 + toasters - working)",
        [],
    ),
    ("homework3", "1a"): ("chance_of_target = 0.5", ["1a-check"]),
    ("homework3", "2a"): ("branch_prior = Beta(240, 160)", ["2a-check"]),  # and 2b follows from it
}

# Last term's numbers, and functions that only parrot the visible checks.
HARD_CODED = typed_numbers(TERM - 1) | {
    ("homework1", "1a"): "standard_error = lambda s, n: 0.04",
    ("homework1", "2"): "matching_packets = lambda s, n: np.full(1000, 0.286)",
    ("homework1", "3b"): "chance_between = lambda s, *rest: 0.8906 if s == 1 else 0.5",
    ("homework1", "4b"): "shapes = lambda mean, sd: (12, 12) if sd == 0.1 else None",
    ("homework2", "2"): (
        "grid_update = lambda t, w, s, f: np.array([1, 2, 3]) / 6 if s == 1 else [0, 1, 0]"
    ),
    ("homework2", "4a"): "equal_tailed = lambda draws, mass: (0.05, 0.95)",
    ("homework2", "4b"): (
        "shortest = lambda draws, mass: (0.03, 0.525) if mass == 0.9 else (0, 0.527)"
    ),
}

STUDENTS = {
    "right": RIGHT,
    "partly": RIGHT | {question: code for question, (code, _) in SLIPS.items()},
    "blank": {},
    "hardcoded": HARD_CODED,
}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """The term's folder, after each assignment has been set, handed in and marked."""
    course = tmp_path_factory.mktemp("homework")
    copy_course(course, TERM)
    term = course / f"term{TERM}"
    for assignment in ASSIGNMENTS:
        succeed(course, "generate_assignment", assignment)
        succeed(course, "generate_solution", assignment)
        # Marking is slow, so homework 3's other answers go straight to its checks, further down.
        for student in ["partly"] if assignment == "homework3" else STUDENTS:
            notebook = read(term / "release", assignment)
            for cell in notebook.cells:
                cell.source = STUDENTS[student].get((assignment, cell.id), cell.source)
                if student == "hardcoded" and marking(cell).get("locked"):
                    cell.source = "pass"  # marking must put the locked cells back
            folder = term / "submitted" / student / assignment
            folder.mkdir(parents=True)
            nbformat.write(notebook, folder / f"{assignment}.ipynb")
        succeed(course, "autograde", assignment)
    succeed(course, "generate_feedback", "homework*", "--student", "partly")
    succeed(course, "export")
    return term


def test_the_grade_sheet(term):
    with open(term / "grades.csv", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    assert {float(row["max_score"]) for row in rows} == {20}
    assert {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows} == {
        ("right", "homework1"): BY_MACHINE,
        ("right", "homework2"): BY_MACHINE,
        ("partly", "homework1"): BY_MACHINE - 5,
        ("partly", "homework2"): BY_MACHINE - 5,
        ("blank", "homework1"): 0,
        ("blank", "homework2"): 0,
        ("hardcoded", "homework1"): 0,
        ("hardcoded", "homework2"): 0,
        ("partly", "homework3"): BY_MACHINE - 4,
        **{
            (student, "homework3"): 0 for student in ("right", "blank", "hardcoded")
        },  # not handed in
    }


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_slip_loses_only_its_own_marks(term, assignment):
    expected = {
        check for (a, _), (_, checks) in SLIPS.items() if a == assignment for check in checks
    }
    assert set(errors(read(term / "autograded" / "partly", assignment))) == expected
    assert (term / "feedback" / "partly" / assignment / f"{assignment}.html").exists()


@pytest.mark.parametrize("assignment", ASSIGNMENTS[:2])
def test_hard_coded_answers_pass_the_visible_checks_and_fail_the_hidden(term, assignment):
    namespace = {}
    for cell in read(term / "release", assignment).cells:
        if cell.cell_type == "code" and marking(cell):
            exec(HARD_CODED.get((assignment, cell.id), cell.source), namespace)
    marked = read(term / "autograded" / "hardcoded", assignment)
    checks = {cell.id for cell in marked.cells if "HIDDEN TESTS" in cell.source}
    assert set(errors(marked)) == checks


def test_only_written_answers_wait_for_the_teacher(term):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{term / 'gradebook.db'}") as book:
        grades = book.find_submission_notebook("homework1", "homework1", "right").grades
        assert {grade.name for grade in grades if grade.needs_manual_grade} == {"1c", "3c"}


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_solution_copy_passes_every_check_and_draws_its_picture(term, assignment):
    solution = read(term / "solution", assignment)
    code = [cell for cell in solution.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code)
    assert not errors(solution)
    (picture,) = (cell for cell in code if "explore(" in cell.source)
    assert "image/png" in picture.outputs[0].data


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_student_copy_gives_nothing_away(term, assignment):
    (file,) = (term / "release" / assignment).iterdir()
    text = file.read_text("utf-8")
    for word in ("NUMBER", "term_numbers", "SOLUTION", "HIDDEN", "Marking:"):
        assert word not in text
    cells = read(term / "release", assignment).cells
    assert not any(cell.get("outputs") for cell in cells)

    shown = "\n".join(cell.source for cell in cells)
    for cell in read(term / "solution", assignment).cells:
        secrets = re.findall(r"(?s)### BEGIN [A-Z ]+\n(.*?)### END", cell.source)
        if cell.cell_type == "markdown" and marking(cell):
            secrets = [cell.source]
        for line in "\n".join(secrets).splitlines():
            assert not line.strip() or line.strip() not in shown


def test_git_sees_no_student_work(term):
    course = term.parent
    (course / "downloaded from the class page.zip").touch()
    subprocess.run(["git", "init", "-q"], cwd=course, check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=course)
    assert set(seen.decode().split()) == {
        ".gitignore",
        "nbgrader_config.py",
        "term_numbers.py",
        *(f"source/{name}/{name}.ipynb" for name in ASSIGNMENTS),
    }


def copy_cell(notebook, name, first, second):
    """As JupyterLab duplicates or splits a cell: both parts keep the metadata."""
    cell = cell_named(notebook, name)
    twin = deepcopy(cell)
    twin.id, twin.source, cell.source = f"{name}-twin", first or cell.source, second or cell.source
    notebook.cells.insert(notebook.cells.index(cell), twin)


def untidy(notebook):
    copy_cell(notebook, "1a", "raise NotImplementedError()", None)
    copy_cell(notebook, "1b", None, "print(seeds_needed)")
    copy_cell(notebook, "1c", "The first half.", "The second half.")
    copy_cell(notebook, "2-check", None, None)
    cell_named(notebook, "3a").metadata.clear()
    own = nbformat.v4.new_code_cell(cell_named(notebook, "3b").source)
    notebook.cells[notebook.cells.index(cell_named(notebook, "3b"))] = own
    for name in "imports", "4a-bet":
        notebook.cells.remove(cell_named(notebook, name))


def crashing(notebook):
    cell_named(notebook, "1a").source = "import os; os._exit(1)"


def test_everyone_is_marked_or_named(tmp_path):
    copy_course(tmp_path, TERM)
    succeed(tmp_path, "generate_assignment", "homework1")
    term = tmp_path / f"term{TERM}"

    def hand_in(student, change=id, name="homework1.ipynb"):
        notebook = read(term / "release", "homework1")
        for cell in notebook.cells:
            cell.source = RIGHT.get(("homework1", cell.id), cell.source)
        change(notebook)
        path = term / "submitted" / student / "homework1" / name
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)
        return path

    hand_in("a-untidy", untidy)
    hand_in("b-renamed", name="homework1 (1).ipynb")
    hand_in("c-pdf", name="homework1.pdf")
    hand_in("d-damaged").write_text("{")
    hand_in("e-other", lambda notebook: notebook.cells.clear())
    hand_in("f-crashing", crashing)
    hand_in("g-last")
    nbgrader(tmp_path, "autograde", "homework1")
    printed = nbgrader(tmp_path, "export").stderr

    with open(term / "grades.csv", newline="") as sheet:
        rows = {row["student_id"]: row for row in csv.DictReader(sheet)}
    for student in "a-untidy", "g-last":
        row = rows.pop(student)
        assert (float(row["score"]), row["note"]) == (BY_MACHINE, "written answers to mark")
    assert len(rows) == 5
    for student, row in rows.items():
        assert row["score"] == "" and row["note"].startswith("not marked") and student in printed
    assert "homework1 (1).ipynb" in rows["b-renamed"]["note"]
    written = cell_named(read(term / "autograded" / "a-untidy", "homework1"), "1c")
    assert written.source == "The first half.\n\nThe second half."


def test_a_term_that_is_not_a_number_stops_nbgrader(tmp_path):
    copy_course(tmp_path, "spring")
    done = nbgrader(tmp_path, "generate_assignment", "homework1")
    assert done.returncode != 0
    assert "must be a whole number" in done.stderr
    assert not list(tmp_path.glob("**/release"))


TERMS = range(1, 101)  # more than the longest table has rows, so every row is tried


def test_every_term_is_lopsided():
    for term in TERMS:
        n, answers = numbers(term), worked_out(term)
        centres = [answers[name] for name in ("mode", "median", "mean")]
        assert all(abs(a - b) > 0.003 for a, b in combinations(centres, 2))
        assert answers["peak"] > 1  # homework 1, question 3c
        assert abs(answers["weight"] - 0.5) > 0.05
        assert n.mended / n.brought < 0.45 < 0.65 < n.alpha / (n.alpha + n.beta)

        # Homework 2, question 3c: the interval holds neither the data nor the expert's guess.
        assert isclose(stats.beta.median(*answers["expert"]), n.median)
        low, high = answers["interval"]
        assert n.working / n.toasters + 0.03 < low < high < n.median - 0.03


def test_no_answer_survives_into_the_next_term():
    for before, after in pairwise(map(worked_out, TERMS)):
        for name in before:
            assert before[name] != pytest.approx(after[name], rel=2e-3, abs=2e-3), name


THIRD = [cell for cell in read(HOMEWORK / "source", "homework3").cells if marking(cell)]
every_third_term = pytest.mark.parametrize("number", range(1, 13))  # its longest table has 12 rows


@cache
def solved(term):
    """Homework 3's names, after its model solutions and all their checks have run."""
    names = {"rng": np.random.default_rng(term)}
    for cell in THIRD:
        if cell.cell_type == "code":
            exec(with_numbers(cell.source, term), names)
    return names


def passes(question, names, term):
    """Whether those names pass each check of a question in homework 3."""
    for cell in THIRD:
        if cell.id.startswith(f"{question}-"):
            try:
                exec(with_numbers(cell.source, term), names)
                yield True
            except AssertionError:
                yield False


def marks_for(question, code, term):
    names = dict(solved(term))
    exec(with_numbers(code, term), names)
    return set(passes(question, names, term))


@every_third_term
def test_homework3_accepts_each_taught_method_and_no_known_mistake(number):
    for question, methods in METHODS.items():
        for code in methods:
            assert marks_for(question, code, number) == {True}, code
        for code in MISTAKES[question]:
            assert marks_for(question, code, number) == {False}, code


@every_third_term
def test_homework3_refuses_the_numbers_of_the_term_before(number):
    for question in "1a", "1b", "2a", "3a", "4a":
        assert set(passes(question, dict(solved(number)), number + 1)) == {False}, question
