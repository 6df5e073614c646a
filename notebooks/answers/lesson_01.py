"""Lesson 1: three coins."""

from math import comb, log, sqrt

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    GUESS,
    Beta,
    Choice,
    Estimate,
    Exercise,
    NoAnswer,
    Problem,
    drill,
    lettered_curves,
    mark_guess,
    palette,
)

RESULTS = {"Coin A": (1, 5), "Coin B": (2, 10), "Coin C": (20, 100)}  # heads and tosses


def by_luck(heads: int, tosses: int) -> float:
    """The probability that a fair coin gives this many heads, or fewer."""
    return sum(comb(tosses, count) for count in range(heads + 1)) / 2.0**tosses


def draw_luck(ax: Axes, guess: str | None, revealed: bool) -> None:
    row, column = np.divmod(np.arange(100), 10)
    for place, (coin, (heads, tosses)) in enumerate(RESULTS.items()):
        x, middle = 12 * place + column, 12 * place + 4.5  # blocks of ten, two apart
        ax.plot(x, row, "o", ms=9.5, color=palette.PALE_GOLD, mec=palette.GOLD)
        ax.text(middle, -1.2, f"{coin}: {heads} in {tosses}", ha="center", va="top", weight="bold")
        verdict = f"how many get {heads} or fewer?"
        if revealed:
            unlucky = round(100 * by_luck(heads, tosses))
            ax.plot(x[:unlucky], row[:unlucky], "o", ms=10, color=palette.INK)
            verdict = f"about {unlucky} do as badly" if unlucky else "none does as badly"
        ax.text(middle, -2.5, verdict, ha="center", va="top")
        if guess in (coin, "All the same"):
            ax.text(middle, 10, "your guess", ha="center", color=GUESS["color"], weight="bold")
    ax.set(xlim=(0.5, 34), ylim=(-1, 9.7))
    ax.set_axis_off()


Choice(
    name="1a",
    question="Which of the three could most easily be a fair coin that was unlucky?",
    scene="Each block is a hundred fair coins, tossed as often as the coin that is named under it. "
    "How many of them would give so few heads?",
    options={
        "Coin A": f"A fair coin does as badly as coin A {by_luck(*RESULTS['Coin A']):.0%} of the "
        "time. The longer the run, the less luck can explain.",
        "Coin B": "Luck can do this in ten tosses, but more easily in five. Coin A's result is "
        "the easiest for a fair coin to produce.",
        "Coin C": "Over many tosses, good and bad luck mostly cancel out. A fair coin "
        "almost never does this badly over 100 tosses, but often does over 5. It is coin A.",
        "All the same": "The shares are equal, but the evidence is not. A fair coin often does as "
        "badly as coin A, and almost never as badly as coin C.",
    },
    right="Coin A",
    draw=draw_luck,
)

TAILS = 3
NO_HEADS = Beta(1, 1 + TAILS)


def draw_no_heads(ax: Axes, guess: float, revealed: bool) -> None:
    theta, height = np.meshgrid(np.linspace(0.02, 0.98, 25), np.linspace(0.05, 0.95, 10))
    kept = height < ((1 - theta) ** TAILS if revealed else np.ones_like(theta))
    ax.plot(theta[~kept], height[~kept], "o", ms=13, color="white", mec=palette.PALE_GREY)
    ax.plot(theta[kept], height[kept], "o", ms=13, color=palette.PALE_GOLD, mec=palette.GOLD)
    ax.set(xlim=(-0.01, 1.01), ylim=(0, 1), yticks=[], xlabel="θ, a coin's chance of heads")
    ax.set_ylabel("the kept coins" if revealed else "the whole bag")
    mark_guess(ax, guess, NO_HEADS.mean, revealed)


Estimate(
    name="1b",
    question="Toss every coin in the bag three times, and keep those that show no heads at all. "
    "What is the average θ of the coins that you keep?",
    scene="Before the tosses, every θ is as common as any other. Slide the line to your guess.",
    scale=(0, 1, 0.01),
    start=0.7,
    truth=NO_HEADS.mean,
    within=0.04,
    close="Coins with a small θ are kept most often, but many others are kept too.",
    too_low="Three tails say less than that. Even a fair coin gives them one time in eight.",
    too_high="The higher a coin's θ, the more rarely it gives three tails, so the kept coins "
    "crowd further to the left.",
    traps={
        0: "The share of heads is 0, but θ need not be near it: even a fair coin gives three "
        "tails one time in eight.",
        0.5: "That is about the average of the whole bag. The tosses remove most coins that "
        "favour heads.",
    },
    draw=draw_no_heads,
)

Choice(
    name="1c",
    question="Kerrich got 44 heads in his first 100 tosses. Starting from a flat prior, which "
    "curve shows what he then knew about θ?",
    scene="A climbs towards both ends. B is a low hill. C is a peak at 0.44, and D one at 0.5.",
    options={
        "A": "Each toss is all tails or all heads, but the curve is about θ, and not about the "
        "tosses. A coin with θ near 0 or 1 would not give 44 heads. It is C.",
        "B": "That is the right place, but the width for about ten tosses. A hundred tosses make "
        "the curve much narrower. It is C.",
        "C": "It peaks at the share of heads, and a hundred tosses make it narrow. It still leaves "
        "room for a fair coin.",
        "D": "You expect coins to be fair, but the flat prior does not. It knows only the "
        "tosses, so the curve peaks at their share. It is C.",
    },
    right="C",
    draw=lettered_curves(
        {"A": Beta(0.44, 0.56), "B": Beta(5.4, 6.6), "C": Beta(45, 57), "D": Beta(51, 51)},
        right="C",
        top=9,
        places={"B": 0.27},
        xlabel="θ, the chance of heads for Kerrich's coin",
    ),
)

Exercise(
    "1.1",
    code="""
        share = 12 / 40
        answer = (share * (1 - share) / 40) ** 0.5
    """,
    reasoning=r"The proportion is 12/40 = 0.3, so the formula gives $\sqrt{0.3 \times 0.7 / 40}$.",
    hints=[
        "The formula is in section 2. Start by working out the proportion of heads.",
        "Multiply the proportion of heads by the proportion of tails, divide by the number of "
        "tosses, and take the square root.",
    ],
    python_hint="A square root is `np.sqrt(x)`.",
    mistakes=[
        (0.3 * 0.7 / 40, "That is the square of the standard error. One step is left."),
        (sqrt(0.3 * 0.7), "That is the wobble of one toss. The number of tosses is missing."),
        (sqrt(0.3 * 0.7) / 40, "The number of tosses belongs inside the square root."),
        (sqrt(0.3 * 0.7 / 12), "You divided by the heads. The formula's n counts all the tosses."),
        (sqrt(0.3 * 0.7 / 39), "You divided by n − 1. This formula divides by n itself."),
        (sqrt(0.3 / 40), "Either the factor 1 − 0.3 is missing, or you divided by the tails."),
        (sqrt(0.3 * 0.7 * 40), "That is the wobble of the count. Divide by n, inside the root."),
        (Beta(13, 29).sd, "That is the sd of the posterior. Use the formula in section 2."),
        (0.3, "That is the proportion itself. The standard error says how much it wobbles."),
    ],
)

Exercise(
    "1.2",
    code="""
        from betalib import Beta

        answer = Beta(1 + 7, 1 + 18)
    """,
    reasoning="There are 7 successes and 25 − 7 = 18 failures. The flat prior adds one to each.",
    hints=[
        "The rule in section 4 needs the successes and the *failures*.",
        "Of 25 drops, 7 were successes. How many were not?",
        "Add one to each of the two counts, for the flat prior.",
    ],
    mistakes=[
        (Beta(8, 26), "You added the trials where the failures belong."),
        (Beta(7, 18), "Those are the bare counts. The flat prior is missing."),
        (Beta(19, 8), "α and β are swapped. The successes go with the first shape."),
        (Beta(8, 18), "The flat prior adds one to the failures too."),
        (Beta(7, 19), "The flat prior adds one to the successes too."),
        (Beta(7, 25), "The second shape counts failures, not trials. The prior is missing too."),
    ],
)

Exercise(
    "1.3",
    code="""
        from betalib import Beta

        curve = Beta(1 + 9, 1 + 4)
        answer = 1 - curve.cdf(0.5)
    """,
    reasoning="Nine heads and four tails give Beta(10, 5). The coin favours heads if θ is above "
    "0.5. The whole area is 1, so the area to the right is 1 minus the area to the left.",
    hints=[
        "First find the posterior: add one to the heads, and one to the tails.",
        "Favouring heads means that θ is above 0.5. Which area is that?",
        "The whole area is 1. Find the area to the *left* of 0.5, and subtract it from 1. On "
        "the web site, the Calculator gives the area between any two values of θ.",
    ],
    python_hint="`Beta(3, 4).cdf(0.5)` is the area of Beta(3, 4) to the left of 0.5.",
    mistakes=[
        (Beta(10, 5).cdf(0.5), "That is the probability that it favours tails: the wrong side."),
        (9 / 13, "That is the proportion of heads. The question asks for an area under the curve."),
        (Beta(10, 5).pdf(0.5), "That is the curve's height at 0.5. A probability is an area."),
        (1 - Beta(10, 5).pdf(0.5), "You took a height from 1. Take an area from 1 instead."),
        (Beta(9, 4).cdf(0.5), "That is the side that favours tails, and the prior is missing."),
        (Beta(9, 4).sf(0.5), "Your curve uses the bare counts. The flat prior is missing."),
        (Beta(10, 14).sf(0.5), "Your curve has the tosses where the tails belong."),
        (10 / 15, "That is the curve's mean. The question asks for an area under it."),
    ],
    tolerance=0.017,  # 4.5 standard errors, for the 7,000 or so coins kept from the lesson's bag
)


def area(curve: Beta, low: float, high: float) -> float:
    return curve.cdf(high) - curve.cdf(low)


Exercise(
    "1.4",
    defines="chance_between",
    code="""
        from betalib import Beta

        def chance_between(heads, tosses, low, high):
            curve = Beta(1 + heads, 1 + tosses - heads)
            return curve.cdf(high) - curve.cdf(low)
    """,
    cases=[(3, 10, 0.2, 0.5), (17, 20, 0.6, 0.9), (1, 7, 0.05, 0.25), (5, 8, 0.3, 1)],
    reasoning="The area to the left of `high` includes the area to the left of `low`. Take that "
    "away, and what remains lies between them.",
    hints=[
        "Build the curve inside the function. You are given the tosses, but you need the tails.",
        "`curve.cdf(high)` is too much area. Which part of it do you not want?",
    ],
    mistakes=[
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n), low, high),
            "Your curve has the tosses where the tails belong.",
        ),
        (
            lambda s, n, low, high: area(Beta(s, n - s), low, high),
            "Your curve uses the bare counts. The flat prior is missing.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), high, low),
            "A probability cannot be negative. The subtraction is the wrong way round.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), 0, high),
            "That is all the area to the left of high, including the part below low.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), 0, high - low),
            "You subtracted the two limits. It is the two areas that need subtracting.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + n - s, 1 + s), low, high),
            "α and β are swapped. The heads go with the first shape.",
        ),
        (
            lambda s, n, low, high: (
                Beta(1 + s, 1 + n - s).pdf(high) - Beta(1 + s, 1 + n - s).pdf(low)
            ),
            "You subtracted two heights. For areas, use cdf.",
        ),
    ],
)

# The area to the right of 0.1 is 0.9 to the power β. This β makes it exactly 0.05.
EXACT_SHAPE = log(0.05) / log(0.9)

Exercise(
    "1.5",
    code="""
        from betalib import Beta

        too_few = Beta(1, 1 + 27).cdf(0.1)  # 0.948
        enough = Beta(1, 1 + 28).cdf(0.1)  # 0.953
        answer = 28
    """,
    reasoning="After $n$ tails and no heads the curve is Beta(1, 1 + $n$). Raise $n$ until the "
    "area to the left of 0.1 reaches 0.95. It takes 28 tails in a row, just to be fairly sure "
    "that heads come up less than one time in ten.",
    hints=[
        "Which curve do you have after 10 tails? How much of its area is below 0.1?",
        "Try larger numbers of tails, ten at a time and then one at a time, until that area "
        "reaches 0.95. On the web site, the Calculator gives the area.",
    ],
    python_hint="`Beta(3, 4).cdf(0.1)` is the area of Beta(3, 4) to the left of 0.1.",
    mistakes=[
        (29, "That is the curve's second shape. Part of it came from the prior, and not a toss."),
        (27, "Nearly, but there the area is still just short of 0.95. Rounding can hide that."),
        (
            EXACT_SHAPE - 1,
            "Your equation is right, but tosses come in whole numbers. Which is the first whole "
            "number that is enough?",
        ),
        (
            EXACT_SHAPE,
            "That is the second shape at which the area is exactly 0.95. Subtract the prior's 1, "
            "and then find the first whole number of tosses that is enough.",
        ),
        (30, "That is enough, but fewer will do."),
        (35, "That is where the 95% interval ends below 0.1, which takes 97.5% of the area."),
    ],
)


@drill("1-error", heads=range(3, 40), tails=range(3, 60))
def standard_error(heads: int, tails: int) -> Problem:
    tosses = heads + tails
    proportion = heads / tosses
    variance = proportion * (1 - proportion) / tosses
    return Problem(
        question=f"A coin lands heads {heads} times in {tosses} tosses. What is the standard "
        "error of its proportion of heads?",
        code=f"""
            proportion = {heads} / {tosses}
            answer = (proportion * (1 - proportion) / {tosses}) ** 0.5
        """,
        reasoning=f"The proportion is {heads}/{tosses} = {proportion:.4f}. Then {proportion:.4f} × "
        f"{1 - proportion:.4f} / {tosses} = {variance:.4g}, whose root is {sqrt(variance):.3g}.",
        hints=[r"With $\hat\theta = s/n$, it is $\sqrt{\hat\theta\,(1 - \hat\theta)/n}$."],
        mistakes=[
            (variance, "That is the square of the standard error. Take the root."),
            (sqrt(variance * tosses), "That is the wobble of one toss. Divide by n first."),
            (sqrt(variance / tosses), "The number of tosses belongs inside the square root."),
            (sqrt(variance * tosses / heads), "You divided by the heads, and not by all n tosses."),
        ],
    )


@drill("1-posterior", sprouted=range(2, 40), failed=range(2, 40))
def posterior(sprouted: int, failed: int) -> Problem:
    sown = sprouted + failed
    return Problem(
        question=f"You sow {sown} seeds, and {sprouted} sprout. Starting from a flat prior, which "
        "Beta describes a seed's chance of sprouting?",
        code=f"""
            from betalib import Beta

            answer = Beta(1 + {sprouted}, 1 + {failed})
        """,
        reasoning=f"There are {sprouted} successes and {sown} − {sprouted} = {failed} failures. "
        f"The flat prior adds one to each, which gives Beta({1 + sprouted}, {1 + failed}).",
        hints=["Count the failures. The posterior is Beta(1 + $s$, 1 + $f$)."],
        mistakes=[
            (Beta(1 + sprouted, 1 + sown), "You added the trials where the failures belong."),
            (Beta(sprouted, failed), "Those are the bare counts. The flat prior is missing."),
            (Beta(1 + failed, 1 + sprouted), "α and β are swapped. The successes go with α."),
            (Beta(sprouted, sown), "β counts failures, not trials. The prior is missing too."),
        ],
    )


@drill("1-counts", alpha=range(3, 30), beta=range(3, 30))
def counts(alpha: int, beta: int) -> Problem:
    heads, tails = alpha - 1, beta - 1
    return Problem(
        question="A friend starts from a flat prior, tosses a coin, and ends with the posterior "
        f"Beta({alpha}, {beta}). How many heads did they see, and in how many tosses?",
        code=f"""
            heads, tails = {alpha} - 1, {beta} - 1
            answer = heads, heads + tails
        """,
        labels=("heads", "tosses"),
        reasoning=f"One of each shape came from the prior. That leaves {heads} heads and {tails} "
        f"tails, so {heads + tails} tosses.",
        hints=["The flat prior is Beta(1, 1). The rest of each shape came from the tosses."],
        mistakes=[
            ((alpha, alpha + beta), "One of each shape came from the prior, and not from a toss."),
            ((heads, tails), "Your second number is the tails. The tosses include the heads."),
            ((alpha, beta), "Those are the shapes. Take off the prior, then add up the tosses."),
            ((heads, alpha + beta - 1), "The prior gave one to each shape, so two in all."),
            ((tails, heads + tails), "Your first number is the tails. The heads go with α."),
        ],
    )


@drill("1-area", heads=range(2, 10), tails=range(2, 10), low=(0.2, 0.3, 0.4), high=(0.5, 0.6, 0.7))
def areas(heads: int, tails: int, low: float, high: float) -> Problem:
    curve = Beta(1 + heads, 1 + tails)
    below_low, below_high = round(curve.cdf(low), 3), round(curve.cdf(high), 3)
    if below_low < 0.02 or below_high > 0.98:
        raise NoAnswer("One of the tails is too thin to be worth asking about.")
    between, above = below_high - below_low, 1 - below_high
    return Problem(
        question=f"A coin's posterior is {curve}. Its cdf is {below_low:.3f} at θ = {low}, and "
        f"{below_high:.3f} at θ = {high}. What is the probability that θ is between {low} and "
        f"{high}? And that it is above {high}?",
        code=f"answer = {below_high} - {below_low}, 1 - {below_high}",
        labels=("between", "above"),
        reasoning=f"The cdf is the area to the left. Between the limits lies {below_high:.3f} − "
        f"{below_low:.3f} = {between:.3f}. The whole area is 1, so above {high} lies "
        f"1 − {below_high:.3f} = {above:.3f}.",
        hints=["Sketch the curve. The cdf is the area to the left, and the whole area is 1."],
        mistakes=[
            ((between, below_high), "Your second number is the area below. Take it from 1."),
            ((between, 1 - below_low), f"Your second number is the area above {low}."),
            ((below_high, above), f"Your first number still includes the area below {low}."),
            ((high - low, above), "Your first number is a width. Subtract the two areas."),
        ],
    )
