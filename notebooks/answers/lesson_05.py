"""Lesson 5: from beliefs to intervals."""

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    GUESS,
    POSTERIOR,
    PRIOR,
    Beta,
    Choice,
    Estimate,
    Exercise,
    fit_quantiles,
    mark_guess,
    plot_density,
)

TWO_OF_THREE = fit_quantiles({0.5: 0.85, 0.99999: 0.95}).prior


def draw_lowest(ax: Axes, guess: float, revealed: bool) -> None:
    plot_density(ax, TWO_OF_THREE, top=14, xlim=(0.4, 1), **PRIOR)
    mark_guess(ax, guess, TWO_OF_THREE.quantile(0.00001), revealed)


Estimate(
    name="5a",
    question="This Beta meets her median, 0.85, and her highest, 0.95, exactly. She said that the "
    "lowest was 0.60. Where do you expect this curve's 0.00001 quantile?",
    scene="The curve peaks near 0.85. Its far tail is too thin to see, so you will have to reason.",
    scale=(0.4, 0.85, 0.01),
    start=0.5,
    truth=TWO_OF_THREE.quantile(0.00001),
    within=0.02,
    close="It misses her 0.60, and nothing can be done: two beliefs have fixed both shapes.",
    too_low="The tail is thinner than that. Two beliefs fixed both shapes, and it misses her 0.60.",
    too_high="The tail goes on long after it is too thin to see, but not as far as her 0.60.",
    traps={
        0.6: "That is what she asked for, but the curve has only two shapes, and her other two "
        "beliefs have used them up.",
        0.75: "That would make the curve symmetric. Its left tail is the longer, though it still "
        "stops short of her 0.60.",
    },
    draw=draw_lowest,
)

SKEWED = Beta(2, 8)
SPANS = {
    "A": SKEWED.hdi(0.95)[0],
    "B": SKEWED.interval(0.95),
    "C": (SKEWED.quantile(0.049), SKEWED.quantile(0.999)),
}


def draw_spans(ax: Axes, guess: str | None, revealed: bool) -> None:
    plot_density(ax, SKEWED, top=6, **POSTERIOR)
    for height, (name, (low, high)) in zip((5.5, 4.8, 4.1), SPANS.items(), strict=True):
        chosen = guess in (f"Only {name}", "All three")
        colour = GUESS["color"] if chosen else "#555555"
        ax.plot([low, high], [height, height], color=colour, linewidth=4, solid_capstyle="butt")
        holds = f" holds {SKEWED.cdf(high) - SKEWED.cdf(low):.0%}" * revealed
        ax.text(high + 0.01, height, name + holds + " (your guess)" * chosen, va="center")


Choice(
    name="5b",
    question="Which of these three intervals holds 95% of the curve's area?",
    scene="A skewed curve, Beta(2, 8). Interval A is the shortest, and C reaches furthest right.",
    options={
        "Only A": "A does, and it is the shortest that can. But so do B and C: they give up a "
        "little on the left, and make it up on the right.",
        "Only B": "B is the equal-tailed one, but it has no monopoly. A and C also hold 95%, and "
        "just share out the missing 5% differently.",
        "Only C": "C is the longest, but its extra length covers very little area. All three hold "
        "95%.",
        "All three": "There are endlessly many 95% intervals, one for each way of sharing the "
        "missing 5% between the two ends.",
    },
    right="All three",
    draw=draw_spans,
)

SPROUTS = fit_quantiles({0.00001: 0.60, 0.5: 0.85, 0.99999: 0.95}).prior.predictive(50)
ODDS = f"1 in {round(1 / SPROUTS.cdf(25), -3):,.0f}"


def draw_sprouts(ax: Axes, guess: str | None, revealed: bool) -> None:
    counts = np.arange(51)
    if revealed:
        ax.vlines(counts, 0, SPROUTS.pmf(counts), color=PRIOR["color"], linewidth=5)
        ax.text(24, 0.08, f"the truth: {ODDS}", ha="right", weight="bold")
    if guess:
        ax.text(24, 0.11, f"your guess: {guess}", ha="right", color=GUESS["color"], weight="bold")
    ax.axvline(25.5, color="black", linewidth=1)
    ax.set(xlim=(0, 51), ylim=(0, 0.14), xlabel="seeds that sprout, of 50", ylabel="probability")


Choice(
    name="5c",
    question="Before the sowing, what chance did the grower's prior give to 25 or fewer sprouting?",
    scene="The line marks off 25 or fewer. What her prior expected is hidden until you answer.",
    options={
        "1 in 3": "The smooth, narrow posterior makes all seem well, but it would look like that "
        "whatever the data. Her prior all but ruled this result out.",
        "1 in 20": "That would be ordinary bad luck. This is far beyond it: her prior expected "
        "about 42, and all but ruled out 25.",
        "Under 1 in 1,000": "Her prior expected about 42, and all but ruled out 25. Nothing in "
        "the posterior's width shows this.",
        "Zero": "She ruled out a θ below 0.60, but a share can stray below θ by luck. So it is "
        "possible, though only just.",
    },
    right="Under 1 in 1,000",
    draw=draw_sprouts,
)

Exercise(
    "5.1",
    code="""
        from betalib import Beta

        answer = Beta(9, 4).quantile(0.9)
    """,
    reasoning="You want the value that has 0.9 of the area to its left: the 0.9 quantile.",
    hints=[
        "You are given an area, and want a value of θ. Is that `cdf` or `quantile`?",
        "`curve.quantile(p)` gives the value with area `p` to its left.",
    ],
    mistakes=[
        (Beta(9, 4).cdf(0.9), "That is the area below θ = 0.9. You need to go from area to value."),
        (Beta(9, 4).quantile(0.1), "You are 90% sure that θ lies above that value."),
        (Beta(9, 4).quantile(0.95), "That is the top of the 90% interval, with 95% below it."),
        (Beta(4, 9).quantile(0.9), "α and β are swapped."),
    ],
)

Exercise(
    "5.2",
    code="""
        from betalib import fit_quantiles

        answer = fit_quantiles({0.1: 0.1, 0.9: 0.35}).prior
    """,
    reasoning="The missing 20% is shared equally, so 10% lies below 0.1 and 90% lies below 0.35. "
    "Those are two beliefs, and they fix the Beta.",
    hints=[
        "If 80% is inside the range, how much is below it? How much is above?",
        "Each belief needs the probability *below* its value. Below 0.35 there is the 80%, and "
        "the lower tail too.",
        "Pass `{probability: value, ...}` to `fit_quantiles`, and take `.prior` from the result.",
    ],
    mistakes=[
        (
            fit_quantiles({0.2: 0.1, 0.8: 0.35}).prior,
            "You put 20% in each tail, which leaves only 60% inside the range.",
        ),
        (
            fit_quantiles({0.1: 0.1, 0.35: 0.9}).prior,
            "Probabilities and values are swapped. Each pair is probability: value.",
        ),
        (
            fit_quantiles({0.1: 0.1, 0.8: 0.35}).prior,
            "The probability below the upper value includes the lower tail as well as the 80%.",
        ),
    ],
)

Exercise(
    "5.3",
    code="""
        from betalib import Beta

        posterior = Beta(2, 6).update(successes=13, failures=7)
        answer = posterior.interval(0.90)
    """,
    reasoning="The posterior is Beta(15, 13). Its 90% interval runs from its 0.05 quantile to its "
    "0.95 quantile.",
    hints=[
        "Update first. How many failures were there?",
        "`posterior.interval(mass)` gives the pair, with the mass written as a probability.",
    ],
    mistakes=[
        (Beta(15, 13).interval(0.95), "That is the 95% interval."),
        (Beta(15, 13).interval(0.8), "You left 10% out at each end, so only 80% is inside."),
        (Beta(15, 26).interval(0.9), "You added the trials where the failures belong."),
        (Beta(14, 8).interval(0.9), "That comes from a flat prior. Your own prior is missing."),
        (Beta(2, 6).interval(0.9), "That is the prior's interval. The data are missing."),
    ],
)

Exercise(
    "5.4",
    defines="equal_tailed",
    code="""
        def equal_tailed(curve, mass):
            tail = (1 - mass) / 2
            return curve.quantile(tail), curve.quantile(1 - tail)
    """,
    cases=[(Beta(3, 9), 0.9), (Beta(20, 4), 0.99), (Beta(1, 6), 0.8)],
    reasoning="The area left out is 1 − mass, and each tail gets half of it. The low end has one "
    "tail to its left. The high end has everything but one tail.",
    hints=[
        "For a mass of 0.9, how much area lies in each tail?",
        "The two probabilities are `tail` and `1 - tail`. Return both quantiles, with a comma "
        "between them.",
    ],
    mistakes=[
        (
            lambda curve, mass: curve.quantile([1 - mass, mass]),
            "Each of your tails holds all of the area that is left out. They should share it.",
        ),
        (
            lambda curve, mass: ((1 - mass) / 2, (1 + mass) / 2),
            "Those are the right probabilities. Now turn them into values of θ.",
        ),
        (
            lambda curve, mass: curve.interval(0.95),
            "That is always the 95% interval. Use the mass.",
        ),
        (lambda curve, mass: curve.interval(mass)[::-1], "The ends are the wrong way round."),
        (
            lambda curve, mass: curve.cdf([(1 - mass) / 2, (1 + mass) / 2]),
            "cdf goes from a value to an area. You need the opposite.",
        ),
    ],
)

Exercise(
    "5.5",
    code="""
        from betalib import Beta

        answer = Beta(1, 41).quantile(0.95)
    """,
    reasoning="The posterior, Beta(1, 41), is highest at 0 and falls from there. So its HDI starts "
    "at 0, and the whole missing 5% is on the right. The end is the 0.95 quantile, which is close "
    "to 3/41. It is the upper end of `Beta(1, 41).hdi(0.95)[0]`.",
    hints=[
        "Count a bad reaction as the 'success'. What shape is the posterior?",
        "Where is that curve highest? Its HDI must include that place.",
        "If the interval starts at 0, which quantile is its other end?",
    ],
    mistakes=[
        (Beta(1, 41).quantile(0.975), "That is the end of the equal-tailed interval."),
        (Beta(1, 40).quantile(0.95), "Your β is the bare count. The flat prior adds one to it."),
        (Beta(1, 41).hdi(0.95)[0], "That is the whole interval. Give just its upper end."),
        (0, "No bad reactions so far does not mean that their chance is 0."),
        (Beta(41, 1).quantile(0.05), "That is for the chance of no reaction. Swap α and β."),
    ],
)
