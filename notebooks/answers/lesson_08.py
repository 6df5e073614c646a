"""Lesson 8: many coins."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import bdtr  # the binomial's cdf, as a function of (k, n, θ)

from betalib import Beta, Estimate, Exercise, NoAnswer, Problem, drill, mark_guess, palette

# Summaries of the batters' records, which are in the lesson.
PLAYERS, TURNS = 18, 45
OVERALL, TOP_SIX_EARLY, TOP_SIX_LATER, LEADER = 0.265, 0.348, 0.281, 0.4


def draw_top_six(ax: Axes, guess: float, revealed: bool) -> None:
    bars = [(0, OVERALL, palette.PALE_GREY), (1, TOP_SIX_EARLY, palette.PALE_ORANGE)]
    if revealed:
        bars.append((2, TOP_SIX_LATER, palette.PALE_GREEN))
    else:
        ax.text(2, 0.08, "?", ha="center", fontsize=20, color=palette.GREY)
    for place, average, colour in bars:
        ax.bar(place, average, width=0.6, color=colour)
        ax.text(place, 0.09, f"{average:.3f}", ha="center")
    ax.set(xlim=(-0.5, 2.9), ylim=(0, 0.43), ylabel="batting average")
    ax.set_xticks([0, 1, 2], ["all eighteen, early", "the top six, early", "the top six, later"])
    mark_guess(ax, guess, TOP_SIX_LATER, revealed, vertical=False)


Estimate(
    name="8a",
    question=f"The six early leaders averaged {TOP_SIX_EARLY:.3f} in their first {TURNS} turns. "
    "What did those six average in the rest of the season?",
    scene="The bars are early averages. Slide the line to the top six's later average.",
    scale=(0.2, 0.42, 0.002),
    start=0.21,
    truth=TOP_SIX_LATER,
    within=0.012,
    format=".3f",
    close="They kept only a little of their lead. Most of it was luck, and luck does not last.",
    too_low="Good luck does not cause bad luck. They only fell towards the overall average.",
    too_high="They did worse than that. Most of their lead was luck, which does not last.",
    traps={
        TOP_SIX_EARLY: "Picking the best records also picks the luckiest players, and luck does "
        "not last. They fell most of the way back.",
        OVERALL: "You took away their whole lead. Most of it was luck, but they kept a little.",
    },
    draw=draw_top_six,
)

AVERAGES = np.arange(TURNS + 1) / TURNS
AT_MOST = bdtr(np.arange(TURNS + 1), TURNS, OVERALL)
ONE_PLAYER = np.diff(AT_MOST, prepend=0)
BEST_PLAYER = np.diff(AT_MOST**PLAYERS, prepend=0)  # the best has at most k hits when all have
BEST_BY_LUCK = float(AVERAGES @ BEST_PLAYER)


def draw_best(ax: Axes, guess: float, revealed: bool) -> None:
    width = 0.85 / TURNS
    ax.bar(AVERAGES, ONE_PLAYER, width, color=palette.PALE_GREY, label="any one player")
    if revealed:
        ax.bar(
            AVERAGES, BEST_PLAYER, width / 2, color=palette.ORANGE, label="the highest of eighteen"
        )
    tallest = (BEST_PLAYER if revealed else ONE_PLAYER).max()
    ax.set(xlim=(0.05, 0.56), ylim=(0, 1.12 * tallest))
    ax.set(xlabel=f"batting average in {TURNS} turns", ylabel="probability")
    mark_guess(ax, guess, BEST_BY_LUCK, revealed)


Estimate(
    name="8b",
    question=f"Eighteen identical players, each with θ = {OVERALL}, take {TURNS} turns. What is "
    "the highest of their averages, in a typical season?",
    scene="The bars show how one such player might do. Slide the line to the highest of eighteen.",
    scale=(0.25, 0.5, 0.005),
    start=0.3,
    truth=BEST_BY_LUCK,
    within=0.02,
    format=".3f",
    close=f"Luck alone gives a best average close to the real leader's {LEADER:.3f}.",
    too_low=f"Luck does more than that. It almost matches the real leader's {LEADER:.3f}.",
    too_high=f"Luck is not so strong, though it does come close to the real leader's {LEADER:.3f}.",
    traps={
        OVERALL: "That is what a typical player gets. The best of eighteen is the luckiest one."
    },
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
        (1, "That is her raw proportion. The prior is missing."),
        (5 / 6, "That uses a flat prior, and not what is known about sellers."),
        (0.85, "That is halfway. The prior is worth many more reviews than she has."),
        (18 / 20, "Her reviews add to the total, α + β, as well as to α."),
        (18 / 28, "You added the trials where the failures belong."),
    ],
)

Exercise(
    "8.2",
    code="""
        from betalib import Beta

        answer = Beta.from_mean_strength(0.6, (50 - 3) / (3 - 1))
    """,
    reasoning="The dispersion factor is 3, so the strength is (50 − 3) / (3 − 1) = 23.5. "
    "α is 0.6 of that, and β is the rest.",
    hints=[
        "The 3 is the dispersion factor. Section 3 turns it and $n$ into α + β.",
        "Share that strength between the shapes: 0.6 of it to α, and the rest to β.",
    ],
    python_hint="`Beta.from_mean_strength(mean, strength)` shares it out.",
    mistakes=[
        (Beta(30, 20), "That is one typical school. The strength comes from the spread."),
        (Beta(1.8, 1.2), "You used the dispersion factor itself as the strength."),
        (
            Beta.from_mean_strength(0.6, 50 / 3 - 1),
            "You took all of the spread to be real. Some of it is binomial variation.",
        ),
        (Beta(0.6, 23.5), "Those are the mean and the strength. Turn them into α and β."),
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
            "You are 95% sure that θ is below that value, which favours unknown sellers.",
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
            lambda prior, s, n: Beta(1, 1).update(s, n - s).quantile(0.05),
            "You always start from a flat prior. Use the prior that is passed in.",
        ),
        (
            lambda prior, s, n: prior.quantile(0.05),
            "That is the same for every seller. Update with her reviews first.",
        ),
        (
            lambda prior, s, n: prior.update(s, n - s).sf(0.95),
            "That is the probability that θ is above 0.95. You need a value of θ: a quantile.",
        ),
    ],
)


@drill(
    "8-shrink",
    percent=range(40, 90, 5),
    strength=[20, 40, 60],
    good=range(1, 16),
    bad=range(1, 8),
)
def shrink(percent: int, strength: int, good: int, bad: int) -> Problem:
    mean, reviews = percent / 100, good + bad
    alpha = percent * strength / 100
    return Problem(
        question=f"A shop's products follow a prior with mean {mean} and strength "
        f"{strength}. One product has {reviews} reviews, {good} of them good. What is its "
        "shrunken estimate, the posterior mean?",
        code=f"answer = ({alpha} + {good}) / ({strength} + {reviews})",
        reasoning=f"The prior is worth {strength} reviews, of which {mean} × {strength} "
        f"= {alpha:g} are good. Add the product's own: ({alpha:g} + {good}) / ({strength} + "
        f"{reviews}).",
        mistakes=[
            (good / reviews, "That is its raw proportion. The prior is missing."),
            (
                (mean + good / reviews) / 2,
                "That is halfway. Weight each by the reviews it is worth.",
            ),
            ((good + 1) / (reviews + 2), "That uses a uniform prior, and not the shop's."),
            (
                (alpha + good) / (strength + good + reviews),
                "You added the trials where the failures belong.",
            ),
        ],
    )


@drill("8-moments", n=range(20, 101, 10), percent=range(15, 90, 5), factor=[1.5, 2, 3, 4, 5])
def moments(n: int, percent: int, factor: float) -> Problem:
    mean = percent / 100
    binomial_variance = n * mean * (1 - mean)
    if percent == 50:
        raise NoAnswer("Equal shapes would hide a swap.")
    strength = (n - factor) / (factor - 1)
    return Problem(
        question=f"Many trays each hold {n} seeds. On average {percent}% sprout, and the trays' "
        f"counts have variance {factor * binomial_variance:g}. Which Beta describes the trays' "
        "chances, by the method of moments?",
        code=f"""
            from betalib import Beta

            answer = Beta.from_mean_strength({mean}, {strength})
        """,
        reasoning=f"The binomial variance is {n} × {mean} × {1 - mean:g} = {binomial_variance:g}, "
        f"so the dispersion factor is {factor * binomial_variance:g} / {binomial_variance:g} = "
        f"{factor}. Then κ = ({n} − {factor}) / ({factor} − 1) = {strength:.4g}. Finally "
        f"α = {mean}κ and β = {1 - mean:g}κ.",
        mistakes=[
            (
                Beta.from_mean_strength(mean, n),
                "That is one typical tray. κ comes from the spread.",
            ),
            (Beta.from_mean_strength(mean, factor), "You used the dispersion factor itself as κ."),
            (Beta.from_mean_strength(1 - mean, strength), "α and β are swapped."),
            (
                Beta.from_mean_strength(mean, n / factor - 1),
                "You took all of the spread to be real. Some of it is binomial variation.",
            ),
        ],
    )
