"""Lesson 5: from beliefs to intervals."""

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    GUESS,
    POSTERIOR,
    Beta,
    Choice,
    Estimate,
    Exercise,
    Problem,
    drill,
    fit_quantiles,
    mark_guess,
    palette,
    plot_density,
)

# The examples that 5a and 5c ask about. Change them here if you change them in the lesson.
SLEEP_MEDIAN, SLEEP_UPPER = 0.3, 0.5
LOWEST, MEDIAN, HIGHEST, TAIL = 0.60, 0.85, 0.95, 0.00001
SPROUTED, SOWN = 25, 50

HALFWAY = (SLEEP_MEDIAN + SLEEP_UPPER) / 2
AS_SAID = fit_quantiles({0.5: SLEEP_MEDIAN, 0.9: SLEEP_UPPER}).prior
SURER = fit_quantiles({0.5: SLEEP_MEDIAN, 0.9: HALFWAY}).prior


def draw_surer(ax: Axes, guess: float, revealed: bool) -> None:
    rows = {1: SLEEP_UPPER, 0: HALFWAY}
    for row, upper in rows.items():
        words = f"median {SLEEP_MEDIAN}, and 0.9 quantile {upper:g}"
        ax.text(0.5, row + 0.3, words, bbox={"color": "white", "pad": 1}, zorder=3)
    ax.barh(1, AS_SAID.strength, height=0.4, color=palette.PALE_BLUE)
    if revealed:
        ax.barh(0, SURER.strength, height=0.4, color=palette.PALE_BLUE)
    else:
        ax.text(0.5, 0, "?", va="center", size=14)
    ax.set(xlim=(0, 62), ylim=(-0.4, 2), yticks=[], xlabel="strength of the prior, in students")
    mark_guess(ax, guess, SURER.strength, revealed)


FOUR_TIMES = "Half the gap is about half the sd, which takes about four times the strength."

Estimate(
    name="5a",
    question=f"The researcher keeps her median of {SLEEP_MEDIAN}, but lowers her 0.9 quantile "
    f"from {SLEEP_UPPER} to {HALFWAY:g}. How many students is her prior worth now?",
    scene=f"Her first prior was worth {AS_SAID.strength:.0f} students. The gap between her two "
    "values is now half as wide. Recall from lesson 3 how the sd depends on the strength.",
    scale=(1, 60, 1),
    start=14,
    truth=SURER.strength,
    within=5,
    format=".0f",
    close=FOUR_TIMES,
    too_low=f"She is claiming to know more than that. {FOUR_TIMES}",
    too_high=f"That is more than she is claiming. {FOUR_TIMES}",
    traps={2 * AS_SAID.strength: f"That is about twice the strength. {FOUR_TIMES}"},
    draw=draw_surer,
)

SKEWED = Beta(2, 8)
SPANS = {
    "A": SKEWED.hdi(0.95)[0],
    "B": SKEWED.interval(0.95),
    "C": (SKEWED.quantile(0.049), SKEWED.quantile(0.999)),
}


def draw_spans(ax: Axes, guess: str | None, revealed: bool) -> None:
    plot_density(ax, SKEWED, top=5.2, xlabel=f"θ, distributed as {SKEWED}", **POSTERIOR)
    for height, (name, (low, high)) in zip((4.9, 4.4, 3.9), SPANS.items(), strict=True):
        label, colour = name, palette.GREY
        if revealed:
            label += f" holds {SKEWED.cdf(high) - SKEWED.cdf(low):.0%}"
        if guess in (f"Only {name}", "All three"):
            label, colour = f"{label} (your guess)", GUESS["color"]
        ax.hlines(height, low, high, color=colour, linewidth=4)
        ax.text(high + 0.01, height, label, va="center")


Choice(
    name="5b",
    question="Which of these three intervals holds 95% of the curve's area?",
    scene="A skewed curve, Beta(2, 8). Interval A is the shortest, and C reaches furthest right.",
    options={
        "Only A": "A does, and it is the shortest that can. But so do B and C: they lose a "
        "little area on the left, and gain as much on the right.",
        "Only B": "B is the equal-tailed one, but A and C also hold 95%. They "
        "just share out the missing 5% differently.",
        "Only C": "C is the longest, but its extra length covers very little area. All three hold "
        "95%.",
        "All three": "There are endlessly many 95% intervals, one for each way of sharing the "
        "missing 5% between the two ends.",
    },
    right="All three",
    draw=draw_spans,
)

SPROUTS = fit_quantiles({TAIL: LOWEST, 0.5: MEDIAN, 1 - TAIL: HIGHEST}).prior.predictive(SOWN)
EXPECTED = round(SPROUTS.mean)
RARITY = f"about 1 in {round(1 / SPROUTS.cdf(SPROUTED), -3):,.0f}"


def draw_trays(ax: Axes) -> None:
    """Two trays of seeds, ten to a row, with a triangle for each seedling."""
    rows, columns = np.divmod(np.arange(SOWN), 10)
    trays = [
        (0, EXPECTED, "our prior expected", palette.BLUE),
        (12, SPROUTED, "you saw", palette.ORANGE),
    ]
    for left, count, title, colour in trays:
        ax.plot(left + columns[:count], rows[:count], "^", color=colour, markersize=11)
        ax.plot(left + columns[count:], rows[count:], ".", color=palette.GREY)
        ax.text(left + 4.5, -1, f"{title} {count} seedlings", ha="center")
    ax.set(xlim=(-1, 22), ylim=(rows.max() + 0.6, -2.2))
    ax.set_axis_off()


def draw_sprouts(ax: Axes, guess: str | None, revealed: bool) -> None:
    if not revealed:
        draw_trays(ax)
        if guess:
            ax.text(10.5, -1.8, f"your guess: {guess}", color=GUESS["color"], ha="center")
        return
    counts = np.arange(SOWN + 1)
    ax.vlines(counts, 0, SPROUTS.pmf(counts), color=palette.BLUE, linewidth=5)
    ax.axvspan(0, SPROUTED + 0.5, color=palette.PALE_ORANGE, alpha=0.4, linewidth=0)
    ax.text(1, 0.115, f"{SPROUTED} or fewer")
    ax.text(1, 0.085, f"your guess: {guess}", color=GUESS["color"], weight="bold")
    ax.text(1, 0.065, f"the truth: {RARITY}", weight="bold")
    ax.set(xlim=(0, SOWN + 1), xlabel=f"seeds that sprout, of {SOWN}")
    ax.set(ylim=(0, 0.13), ylabel="probability, by our prior")


Choice(
    name="5c",
    question="Before the sowing, what chance did the prior that we built from her words give to "
    f"{SPROUTED} or fewer sprouting?",
    scene=f"Our prior expected about {EXPECTED} seedlings, and {SPROUTED} came up. Luck also "
    "affects any one sowing.",
    options={
        "1 in 3": "The smooth, narrow posterior makes all seem well, but it would look like that "
        "whatever the data. To our prior, this result was almost impossible.",
        "1 in 20": "That would be ordinary bad luck. This is far beyond it: our prior expected "
        f"{EXPECTED}, give or take {SPROUTS.sd:.0f}.",
        "Under 1 in 1,000": f"Our prior expected {EXPECTED}, give or take {SPROUTS.sd:.0f}. "
        "Nothing in the posterior's width shows how far out that was.",
        "Zero": f"Our prior almost excludes a θ below {LOWEST:.2f}, but one sowing can fall below "
        "θ by luck. So it is possible, though only just.",
    },
    right="Under 1 in 1,000",
    draw=draw_sprouts,
)

ENDS = ("lower end", "upper end")

Exercise(
    "5.1",
    code="""
        from betalib import Beta

        answer = Beta(9, 4).quantile(0.9)
    """,
    reasoning="You want the value that has 0.9 of the area to its left: the 0.9 quantile.",
    hints=[
        "Being 90% sure that θ is below a value means that 0.9 of the area is to its left.",
        "You know the area and want the value, so you need a quantile of Beta(9, 4). On the web "
        "site, the Calculator gives quantiles.",
    ],
    python_hint="`curve.quantile(p)` gives the value with area `p` to its left.",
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
    "Those are two judgements, her 0.1 and 0.9 quantiles. The sliders in section 2 turn them "
    "into a Beta.",
    hints=[
        "If 80% is inside the range, how much is below it? How much is above?",
        "Each judgement needs the probability *below* its value. Below 0.35 there is the 80%, and "
        "the lower tail too.",
        "Go to *A small gap claims a lot* in section 2, which appears after prediction 5a. Choose "
        "the 0.1 quantile as the first judgement. Slide to her two values, and read the Beta under "
        "the picture.",
    ],
    python_hint="Pass `{probability: value, ...}` to `fit_quantiles`, and take `.prior` from the "
    "result.",
    mistakes=[
        (
            fit_quantiles({0.2: 0.1, 0.8: 0.35}).prior,
            "You put 20% in each tail, which leaves only 60% inside the range.",
        ),
        (
            fit_quantiles({0.1: 0.1, 0.35: 0.9}).prior,
            "A probability and a value are swapped. Her 0.35 is a value of θ.",
        ),
        (
            fit_quantiles({0.025: 0.1, 0.975: 0.35}).prior,
            "That puts 95% inside the range. She is only 80% sure.",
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
    labels=ENDS,
    reasoning="The posterior is Beta(15, 13). Its 90% interval runs from its 0.05 quantile to its "
    "0.95 quantile.",
    hints=[
        "Update first. How many failures were there?",
        "Leave 5% of the posterior's area in each tail. The ends are its 0.05 quantile and its "
        "0.95 quantile.",
    ],
    python_hint="`posterior.interval(0.9)` gives both ends.",
    mistakes=[
        (Beta(15, 13).interval(0.95), "That is the 95% interval."),
        (Beta(15, 13).interval(0.8), "You left 10% out at each end, so only 80% is inside."),
        (
            Beta(15, 13).hdi(0.9)[0],
            "That is the highest-density interval. The question asks for equal tails.",
        ),
        (Beta(9, 19).interval(0.9), "Successes and failures are swapped. Successes go with α."),
        ((0.05, 0.95), "Those are the right probabilities. Now turn them into values of θ."),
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
    cases=[(Beta(3, 9), 0.9), (Beta(20, 4), 0.99), (Beta(1, 6), 0.8), (Beta(0.5, 0.8), 0.4)],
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
        (
            lambda curve, mass: curve.hdi(mass)[0],
            "That is the highest-density interval. Its two tails are not equal.",
        ),
        (
            lambda curve, mass: curve.quantile([0, mass]),
            "That leaves all of the missing area in the upper tail. The two should share it.",
        ),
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

        answer = Beta(1, 41).quantile(0.95)  # the upper end of Beta(1, 41).hdi(0.95)[0]
    """,
    reasoning="The posterior, Beta(1, 41), is highest at 0 and falls from there. So its HDI starts "
    "at 0, and the whole missing 5% is on the right. The end is the 0.95 quantile, which is close "
    "to 3/41.",
    hints=[
        "Count a bad reaction as the 'success'. What shape is the posterior?",
        "Where is that curve highest? Its HDI must include that place.",
        "If the interval starts at 0, which quantile is its other end?",
    ],
    mistakes=[
        (Beta(1, 41).quantile(0.975), "That is the end of the equal-tailed interval."),
        (Beta(1, 40).quantile(0.95), "Your β is the bare count. The flat prior adds one to it."),
        (Beta(1, 41).hdi(0.95)[0], "That is the whole interval. Give just its upper end."),
        (3 / 40, "That is the rule of three, an approximation. Find the exact quantile."),
        (3 / 41, "Three over β is only an approximation. Find the exact quantile."),
        (1 / 42, "That is the posterior mean. The interval reaches well beyond it."),
        (0, "No bad reactions so far does not mean that their chance is 0."),
        (Beta(41, 1).quantile(0.05), "That is for the chance of no reaction. Swap α and β."),
    ],
    tolerance=0.007,  # 4.5 standard errors, for a million draws
)


@drill("5-judgements", below=range(5, 40, 5), above=range(5, 40, 5), low=range(10, 55, 5))
def judgements(below: int, above: int, low: int) -> Problem:
    first, second = low / 100, (low + 30) / 100
    under, over = below / 100, above / 100
    inside = 100 - below - above
    return Problem(
        question=f"An engineer is {100 - below}% sure that θ is above {first}, and {inside}% sure "
        f"that it is between {first} and {second}. Which two quantiles has she given? Enter the "
        "probability that goes with each value.",
        code=f"answer = {under}, ({below} + {inside}) / 100",
        labels=(f"with {first}", f"with {second}"),
        reasoning=f"A quantile's probability is the area to its left. Below {first} lies "
        f"100% − {100 - below}% = {below}%. Below {second} lie that and the {inside}% in between, "
        f"{100 - above}% in all. So they are her {under} and {1 - over:.2g} quantiles.",
        hints=["Sketch a curve, and write the area in each of its three parts."],
        mistakes=[
            ((1 - under, over), "Those are the areas to the right. A quantile counts to the left."),
            (
                (1 - under, inside / 100),
                "Those are her figures. Find the area below each value.",
            ),
            ((under, inside / 100), f"The area below {second} includes the lower tail too."),
            ((under, over), f"Your second is the area above {second}. Give the area below it."),
        ],
    )


@drill("5-interval", alpha=range(3, 15), beta=range(3, 15), percent=(80, 90, 95))
def interval(alpha: int, beta: int, percent: int) -> Problem:
    probabilities = (0.025, 0.05, 0.1, 0.2, 0.8, 0.9, 0.95, 0.975)
    quantile = {p: round(Beta(alpha, beta).quantile(p), 3) for p in probabilities}
    rows = "\n".join(f"| {p} | {value:.3f} |" for p, value in quantile.items())
    outside, mass = (100 - percent) / 100, percent / 100
    lower, upper = (100 - percent) / 200, (100 + percent) / 200
    return Problem(
        question=f"Your posterior is Beta({alpha}, {beta}). Use these quantiles to give its "
        f"equal-tailed {percent}% credible interval.\n\n"
        f"| probability | quantile |\n|--:|--:|\n{rows}",
        code=f"""
            from betalib import Beta

            answer = Beta({alpha}, {beta}).interval({mass})
        """,
        labels=ENDS,
        reasoning=f"The interval leaves out {outside}, which is {lower} in each tail. So it runs "
        f"from the {lower} quantile, {quantile[lower]:.3f}, to the {upper} quantile, "
        f"{quantile[upper]:.3f}.",
        hints=["How much area is left out? How much of that is in each tail?"],
        mistakes=[
            (
                (quantile[outside], quantile[mass]),
                f"You left {outside} in each tail. The two tails should share it.",
            ),
            (
                (quantile[lower], quantile[mass]),
                "The area below the upper end includes the lower tail as well as the mass.",
            ),
            ((lower, upper), "Those are the right probabilities. Now look up their quantiles."),
        ],
    )


@drill("5-shortest", n=range(3, 16), percent=(80, 90, 95, 99))
def shortest(n: int, percent: int) -> Problem:
    outside, shape = (100 - percent) / 100, n + 1
    return Problem(
        question=f"All of {n} trials succeed, so a flat prior becomes Beta({shape}, 1). Its area "
        f"to the left of $x$ is $x^{{{shape}}}$. Where does its {percent}% highest-density "
        "interval *begin*?",
        code=f"answer = {outside} ** (1 / {shape})",
        reasoning="The density is highest at 1, so the HDI ends there, and all of the missing "
        f"{outside} lies on the left. Solve $x^{{{shape}}} = {outside}$: "
        f"$x = {outside}^{{1/{shape}}} = {outside ** (1 / shape):.3f}$.",
        hints=["Where is the curve highest?", "Which tail holds the area that is left out?"],
        mistakes=[
            ((outside / 2) ** (1 / shape), "That is where the equal-tailed interval begins."),
            ((1 - outside) ** (1 / shape), f"That has {percent}% below it. You need that above."),
            (outside, "That is the area on the left. Now find the value of θ that goes with it."),
        ],
    )
