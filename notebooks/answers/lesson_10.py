"""Lesson 10: your own data."""

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    PRIOR,
    Beta,
    Estimate,
    Exercise,
    Problem,
    count_outcomes,
    drill,
    fit_quantiles,
    mark_guess,
    palette,
)

LOW, HIGH, DAYS = 0.6, 0.95, 40
COMMUTER = fit_quantiles({0.05: LOW, 0.95: HIGH}).prior
ON_TIME = COMMUTER.predictive(DAYS)
CONFLICT = max(days for days in range(DAYS + 1) if ON_TIME.cdf(days) < 0.01)


def draw_expected(ax: Axes, guess: float, revealed: bool) -> None:
    theta = np.linspace(0, 1, 201)
    ax.plot(DAYS * theta, COMMUTER.pdf(theta) / DAYS, label=f"her prior for {DAYS} × θ", **PRIOR)
    if revealed:
        days = range(DAYS + 1)
        look: dict = {"color": palette.PALE_BLUE, "linewidth": 6, "zorder": 1}
        ax.vlines(days, 0, ON_TIME.pmf(days), label="the counts that she expects", **look)
    ax.set(xlim=(0, DAYS + 1), ylim=(0, 0.12), ylabel="probability")
    ax.set_xlabel(f"days on time, of {DAYS}")
    mark_guess(ax, guess, CONFLICT, revealed)


Estimate(
    name="10a",
    question=f"The commuter was 90% sure that θ is between {LOW:.2f} and {HIGH:.2f}. As her days "
    f"on time fall, out of {DAYS}, at which count do prior and data begin to conflict?",
    scene="Slide the line to the highest count that would set off the warning.",
    scale=(0, DAYS, 1),
    start=10,
    truth=CONFLICT,
    within=1,
    format=".0f",
    close="It takes a proportion well below her range, since the check allows for bad luck too.",
    too_low="That count would conflict, but so would higher ones. Her prior gave very little "
    "probability to a θ below one half.",
    too_high="That count sets off no warning. The check allows for a low θ and bad luck at once.",
    traps={
        LOW * DAYS
        - 0.5: "A proportion at her range's edge is no conflict. She allowed a 5% chance "
        "that θ is lower, and a proportion wobbles around θ."
    },
    draw=draw_expected,
)

Exercise(
    "10.1",
    code="""
        from betalib import Beta, count_outcomes

        counts = count_outcomes("yes, no, Yes, , yes, YES, , no, yes")
        answer = Beta(1, 1).update(counts.successes, counts.failures)
    """,
    reasoning="Five said yes and two said no. The two empty replies are neither, so the posterior "
    "is Beta(6, 3).",
    hints=[
        "Count each kind of reply. Capitals make no difference.",
        "An empty reply is not a no.",
    ],
    python_hint="`count_outcomes(text)` counts them for you.",
    mistakes=[
        (Beta(6, 5), "You counted the empty replies as failures."),
        (Beta(4, 3), "Yes and YES count as yes too."),
        (Beta(5, 2), "Those are the bare counts. The flat prior is missing."),
        (Beta(3, 6), "Successes and failures are swapped. α goes with yes."),
        (Beta(6, 8), "You added the trials where the failures belong."),
    ],
)

EMAILS = fit_quantiles({0.05: 0.02, 0.95: 0.2}).prior

Exercise(
    "10.2",
    code="""
        from betalib import fit_quantiles

        prior = fit_quantiles({0.05: 0.02, 0.95: 0.20}).prior
        answer = prior.update(successes=9, failures=41).mean
    """,
    reasoning="Your range gives the 0.05 and 0.95 quantiles, which fix the prior. Section 1's "
    "sliders give it as Beta(2.27, 22.6). Add 9 successes and 41 failures, and take the mean.",
    hints=[
        "First turn the range into a prior, with the sliders in section 1. Write 2% as 0.02.",
        "Then update it with the successes and the failures.",
    ],
    python_hint="Section 1's `prior_from(low, high)` gives the prior.",
    mistakes=[
        (10 / 52, "That comes from a flat prior. Your own prior is missing."),
        (9 / 50, "That is the proportion that were answered. The prior is missing."),
        (EMAILS.update(9, 50).mean, "You added the trials where the failures belong."),
        (EMAILS.mean, "That is the prior's mean. The data are missing."),
    ],
)


def tally(text: str, success: str) -> tuple[int, int]:
    counts = count_outcomes(text, success)
    return counts.successes, counts.failures


Exercise(
    "10.3",
    defines="interval_from",
    code="""
        from betalib import Beta, count_outcomes

        def interval_from(text, success):
            counts = count_outcomes(text, success=success)
            return Beta(1, 1).update(counts.successes, counts.failures).interval(0.95)
    """,
    cases=[("won lost won won", "won"), ("ill, well, Ill, well, well, well", "ill")],
    reasoning="Count, update the flat prior, and ask for the interval. `count_outcomes` takes care "
    "of commas, spaces and capitals.",
    hints=[
        "`count_outcomes(text, success=success)` has `.successes` and `.failures`.",
        "Update `Beta(1, 1)` with them, and return its `.interval(0.95)`.",
    ],
    mistakes=[
        (
            lambda text, success: Beta(*tally(text, success)).interval(0.95),
            "You used the bare counts. The flat prior is missing.",
        ),
        (
            lambda text, success: Beta(1, 1).update(*tally(text, success)[::-1]).interval(0.95),
            "Successes and failures are swapped.",
        ),
        (
            lambda text, success: Beta(1, 1).update(*tally(text, success)).hdi(0.95)[0],
            "That is the highest-density interval. `.interval` gives the equal-tailed one.",
        ),
        (
            lambda text, success: Beta(1, 1).update(*tally(text, success)).interval(0.9),
            "That interval holds 90%. For 95%, leave 2.5% in each tail.",
        ),
    ],
)


@drill("10-missing", yes=range(8, 40), no=range(3, 20), blank=range(2, 9), unsure=range(2, 7))
def missing(yes: int, no: int, blank: int, unsure: int) -> Problem:
    return Problem(
        question=f"A survey's column has {yes + no + blank + unsure} cells. Of these, {yes} say "
        f"yes, {blank} are empty, {unsure} say NA, and the rest say no. From a flat prior, which "
        "Beta describes the chance of a yes among those who answer?",
        code=f"from betalib import Beta\nanswer = Beta(1 + {yes}, 1 + {no})",
        reasoning=f"Empty cells and NA are missing data, and no trials. That leaves {yes} "
        f"successes and {no} failures. Add each to the flat prior's 1.",
        mistakes=[
            (Beta(1 + yes, 1 + no + blank + unsure), "You counted the missing data as failures."),
            (Beta(1 + yes, 1 + no + unsure), "NA marks a missing answer. It is not a no."),
            (Beta(1 + yes, 1 + no + blank), "An empty cell is a missing answer. It is not a no."),
            (Beta(yes, no), "Those are the bare counts. The flat prior is missing."),
        ],
    )


@drill("10-totals", s1=range(2, 15), f1=range(3, 20), s2=range(2, 15), f2=range(3, 20))
def totals(s1: int, f1: int, s2: int, f2: int) -> Problem:
    s, f = s1 + s2, f1 + f2
    return Problem(
        question=f"A file on seeds has three rows: tray A, {s1} sprouted of {s1 + f1}; tray B, "
        f"{s2} of {s2 + f2}; and one with no name, {s} of {s + f}. The seeds share one θ. "
        "From a flat prior, what is the posterior?",
        code=f"from betalib import Beta\nanswer = Beta(1 + {s}, 1 + {f})",
        reasoning=f"The last row is the sum of the other two, so it is their total. There are {s} "
        f"successes and {s + f} − {s} = {f} failures. Add each to the flat prior's 1.",
        mistakes=[
            (Beta(1 + 2 * s, 1 + 2 * f), "The last row is a total. You counted every seed twice."),
            (Beta(1 + s, 1 + s + f), "You added the trials where the failures belong."),
            (Beta(2 + s, 2 + f), "The prior goes in once, however many trays there are."),
            (Beta(s, f), "Those are the bare counts. The flat prior is missing."),
        ],
    )
