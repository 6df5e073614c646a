"""Lesson 10: your own data."""

from matplotlib.axes import Axes

from betalib import PRIOR, Beta, Estimate, Exercise, fit_quantiles, mark_guess
from betalib.data.outcomes import count_outcomes

ON_TIME = fit_quantiles({0.05: 0.6, 0.95: 0.95}).prior.predictive(40)
CONFLICT = max(days for days in range(41) if ON_TIME.cdf(days) < 0.01)


def draw_expected(ax: Axes, guess: float, revealed: bool) -> None:
    ax.axvspan(24, 38, color=PRIOR["color"], alpha=0.1, linewidth=0, label="her range")
    if revealed:
        days = range(41)
        ax.vlines(days, 0, ON_TIME.pmf(days), color=PRIOR["color"], lw=5, label="she expects")
    ax.set(xlim=(0, 41), ylim=(0, 0.1), xlabel="days on time, of 40", ylabel="probability")
    mark_guess(ax, guess, CONFLICT, revealed)


Estimate(
    name="10a",
    question="She was 90% sure that θ is between 0.60 and 0.95. As the number of days on time "
    "falls, out of 40, at which count do prior and data begin to conflict?",
    scene="Slide the line to the highest count that would set off the warning.",
    scale=(0, 40, 1),
    start=10,
    truth=CONFLICT,
    within=1,
    format=".0f",
    close="It takes a share well below her range, since the check allows for bad luck as well.",
    too_low="The warning comes sooner than that. Her prior all but rules out a θ below one half.",
    too_high="That count sets off no warning. The check allows for a low θ and bad luck at once.",
    traps={
        23.5: "A share at her range's edge is no conflict. She allowed a 5% chance that θ is "
        "lower, and a share wobbles around θ."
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
        "Count the replies by hand, or with `count_outcomes`. Capitals make no difference.",
        "An empty reply is not a no.",
    ],
    mistakes=[
        (Beta(6, 5), "You counted the empty replies as failures."),
        (Beta(4, 3), "Yes and YES count as yes too."),
        (Beta(5, 2), "Those are the bare counts. The flat prior is missing."),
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
    reasoning="Your range gives the 0.05 and 0.95 quantiles, which fix the prior. Add 9 successes "
    "and 41 failures, and take the mean.",
    hints=[
        "First turn the range into a prior, as in section 1. Write 2% as 0.02.",
        "Then update it with the successes and the failures.",
    ],
    mistakes=[
        (10 / 52, "That comes from a flat prior. Your own prior is missing."),
        (9 / 50, "That is the share that were answered. The prior is missing."),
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
    ],
)
