"""Lesson 8: many coins."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import bdtr

from betalib import Beta, Estimate, Exercise, mark_guess

TOP_SIX_EARLY = (18 + 17 + 16 + 15 + 14 + 14) / (6 * 45)
TOP_SIX_LATER = (0.346 + 0.298 + 0.276 + 0.222 + 0.273 + 0.270) / 6
OVERALL = 215 / 810


def draw_top_six(ax: Axes, guess: float, revealed: bool) -> None:
    ax.plot([OVERALL, TOP_SIX_EARLY], [0.3, 0.3], "o", color="#777777")
    ax.text(OVERALL - 0.003, 0.38, "all eighteen,\nearly", ha="right")
    ax.text(TOP_SIX_EARLY + 0.003, 0.38, "the top six,\nearly")
    ax.set(xlim=(0.2, 0.42), ylim=(0, 1), yticks=[], xlabel="batting average")
    mark_guess(ax, guess, TOP_SIX_LATER, revealed)


Estimate(
    name="8a",
    question=f"The six best players averaged {TOP_SIX_EARLY:.3f} in their first 45 turns. What did "
    "those six average in the rest of the season?",
    scene="The dots are early averages. Slide the line to the top six's later average.",
    scale=(0.2, 0.42, 0.002),
    start=0.22,
    truth=TOP_SIX_LATER,
    within=0.012,
    format=".3f",
    close="They kept only a little of their lead. Most of it was luck, and luck does not last.",
    too_low="Good luck is not paid back with bad. They merely fell towards the overall average.",
    too_high="They fell further than that. Most of their lead was luck, which does not last.",
    traps={
        TOP_SIX_EARLY: "Picking the best records also picks the luckiest players, and luck does "
        "not last. They fell most of the way back.",
        OVERALL: "Nearly: most of their lead was luck, but they kept a little of it.",
    },
    draw=draw_top_six,
)

# The best of 18 is at most k when all 18 are, and a mean is the sum of the chances of exceeding.
BEST_BY_LUCK = float(np.sum(1 - bdtr(np.arange(45), 45, 0.265) ** 18)) / 45


def draw_best(ax: Axes, guess: float, revealed: bool) -> None:
    ax.axhline(0.265, color="#777777", linestyle=":", label="every player's θ")
    if revealed:
        season = (np.random.default_rng(3).random((45, 18)) < 0.265).mean(axis=0)
        ax.plot(np.arange(1, 19), season, "o", color="#777777", mfc="white", label="one season")
    ax.set(xlim=(0.5, 18.5), ylim=(0.1, 0.52), xticks=[1, 6, 12, 18])
    ax.set(xlabel="player", ylabel="batting average")
    mark_guess(ax, guess, BEST_BY_LUCK, revealed, vertical=False)


Estimate(
    name="8b",
    question="Eighteen identical players, each with θ = 0.265, take 45 turns. What is the best "
    "player's average, in a typical season?",
    scene="Every player has the same true θ. Slide the line to the best average that luck gives.",
    scale=(0.25, 0.5, 0.005),
    start=0.3,
    truth=BEST_BY_LUCK,
    within=0.02,
    format=".3f",
    close="Luck alone makes a star, and almost as bright a one as the real leader's 0.400.",
    too_low="Luck does more than that. Its star is almost as bright as the real leader's 0.400.",
    too_high="Luck is not quite so strong, though it does come close to the real leader's 0.400.",
    traps={0.265: "That is what a typical player gets. The best of eighteen is the luckiest one."},
    draw=draw_best,
)

Exercise(
    "8.1",
    code="answer = (0.7 * 20 + 4) / (20 + 4)",
    reasoning="The prior is Beta(14, 6), so her posterior is Beta(18, 6), with mean 18/24.",
    hints=[
        "Turn the mean and the strength into two shapes.",
        "Update them with her reviews, and take the mean.",
    ],
    mistakes=[
        (1, "That is her raw share. The prior is missing."),
        (5 / 6, "That uses a flat prior, and not what is known about sellers."),
        (0.85, "That is halfway. The prior is worth many more reviews than she has."),
        (18 / 28, "You added the trials where the failures belong."),
    ],
)

Exercise(
    "8.2",
    code="""
        from betalib import Beta

        answer = Beta.from_mean_strength(0.6, (50 - 3) / (3 - 1))
    """,
    reasoning="The strength is (50 − 3) / (3 − 1) = 23.5. With a mean of 0.6, that is "
    "Beta(14.1, 9.4).",
    hints=[
        "Section 3 gives the strength, from $n$ and the ratio.",
        "Then use `Beta.from_mean_strength`.",
    ],
    mistakes=[
        (Beta(30, 20), "That is one typical school's results. The strength comes from the ratio."),
        (Beta(1.8, 1.2), "You used the ratio itself as the strength."),
        (Beta(9.4, 14.1), "α and β are swapped: that prior's mean is 0.4."),
    ],
)

Exercise(
    "8.3",
    defines="cautious_score",
    code="""
        def cautious_score(prior, good, reviews):
            return prior.update(good, reviews - good).quantile(0.05)
    """,
    cases=[(Beta(7, 3), 4, 5), (Beta(1, 1), 90, 100), (Beta(14, 6), 2, 9)],
    reasoning="If 95% of the posterior lies above the score, then 5% lies below it. So the score "
    "is the 0.05 quantile. It rewards both a good record and a long one.",
    hints=[
        "Update the prior, and then take a quantile.",
        "A quantile is named by the area to its *left*.",
    ],
    mistakes=[
        (
            lambda prior, s, n: prior.update(s, n - s).quantile(0.95),
            "You are 95% sure that θ is below that value, which flatters unknown sellers.",
        ),
        (
            lambda prior, s, n: prior.update(s, n - s).quantile(0.025),
            "That is the low end of the 95% interval, with 97.5% above it.",
        ),
        (
            lambda prior, s, n: prior.update(s, n).quantile(0.05),
            "You added the trials where the failures belong.",
        ),
        (
            lambda prior, s, n: prior.update(s, n - s).sf(0.95),
            "That is the probability that θ is above 0.95. You need a value of θ: a quantile.",
        ),
    ],
)
