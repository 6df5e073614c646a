"""Lesson 3: centre and spread."""

from math import sqrt

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    GUESS,
    TRUTH,
    Beta,
    Choice,
    Estimate,
    Exercise,
    NoAnswer,
    Problem,
    drill,
    mark_guess,
    palette,
    plot_density,
    shade,
)

CHANCE_OF_HEADS = "θ, a coin's chance of heads"

LOPSIDED = Beta(4.5, 1.5)


def draw_balance(ax: Axes, guess: float, revealed: bool) -> None:
    plot_density(ax, LOPSIDED, top=3, xlabel=CHANCE_OF_HEADS)
    shade(ax, LOPSIDED, 0, 1, color=palette.PALE_GOLD, alpha=1)
    mark_guess(ax, guess, LOPSIDED.mean, revealed)


Estimate(
    name="3a",
    question="Cut this shape out of cardboard and stand it on one finger. Where does it balance?",
    scene="The curve has a long, thin end, or tail, on the left, and rises to a peak on the right.",
    scale=(0, 1, 0.005),
    start=0.3,
    truth=LOPSIDED.mean,
    within=0.02,
    format=".3f",
    close="The long tail pulls the balance point to the left of the peak.",
    too_high="The tail is thin but far away, so it pulls the balance point further left.",
    too_low="The tail does pull to the left, but it is thin. Most of the weight is on the right.",
    traps={
        0.875: "That is at the peak, or near it. The long tail would tip the shape to the left.",
        LOPSIDED.median: "Your line nearly halves the area. But distance counts, as does weight, "
        "and the left half reaches further out.",
        0.5: "That is about the middle of the axis, but most of the cardboard is to its right.",
    },
    draw=draw_balance,
)

U_SHAPE, LEVEL = Beta(0.6, 0.8), 2 / 3
CANDIDATES = {  # for each option, a curve that would make it true
    "Its highest point": Beta(5, 3),
    "Its lowest point": U_SHAPE,
    "Its mean": Beta(2, 1),
}


def draw_level(ax: Axes, guess: str | None, revealed: bool) -> None:
    for option, curve in CANDIDATES.items():
        style = GUESS if option == guess else {"color": palette.GREY, "linewidth": 1.3}
        if revealed and curve == U_SHAPE:
            style = TRUTH
        plot_density(ax, curve, top=3, xlabel=CHANCE_OF_HEADS, **style)
        height, colour = curve.pdf(LEVEL), style["color"]  # each label names this one point
        lift = -0.27 if curve == U_SHAPE else 0.1
        ax.plot(LEVEL, height, "o", color=colour, zorder=3)
        ax.text(LEVEL - 0.015, height + lift, option.lower(), color=colour, ha="right")
    ax.axvline(LEVEL, color=palette.GOLD, linestyle=":", linewidth=2)


Choice(
    name="3b",
    question="For Beta(0.6, 0.8), the mode's formula gives 0.667. What is the curve like there?",
    scene="The dotted line is at 0.667. It marks the highest point of one curve, the lowest "
    "point of another, and the mean of a third. One of them is Beta(0.6, 0.8).",
    options={
        "Its highest point": "That is what the formula is for, but it finds only where the curve "
        "is level. With both shapes below 1 the curve is a U, and this is the bottom.",
        "Its lowest point": "With both shapes below 1 the curve is a U. The formula finds where "
        "it is level, and that is the bottom.",
        "Its mean": f"The mean is a different centre, here {U_SHAPE.mean:.3f}. The formula finds "
        "where the curve is level, and in a U that is the bottom.",
    },
    right="Its lowest point",
    draw=draw_level,
)

WEAK, STRONG = Beta(6, 14), Beta(24, 56)


def draw_narrower(ax: Axes, guess: float, revealed: bool) -> None:
    distance = np.linspace(-0.3, 0.35, 200)
    weak, strong = WEAK.pdf(WEAK.mean + distance), STRONG.pdf(STRONG.mean + distance)
    ax.plot(distance, weak, color=palette.GREY, linewidth=2, label="strength 20")
    within_sd = np.linspace(-WEAK.sd, WEAK.sd, 50)
    ax.fill_between(within_sd, WEAK.pdf(WEAK.mean + within_sd), color=palette.PALE_GREY)
    if revealed:
        ax.plot(distance, strong, color=palette.BLUE, linewidth=2, label="strength 80")
    ax.set(xlim=(-0.3, 0.35), ylim=(0, 9 if revealed else 4.8))
    ax.set(xlabel="distance from the mean chance of heads", ylabel="density")
    mark_guess(ax, guess, STRONG.sd, revealed)


Estimate(
    name="3c",
    question="A Beta with mean 0.3 and strength 20 has an sd of 0.100. Keep the mean, and make "
    "the strength four times as large. What is the sd now?",
    scene="At strength 20, the shading reaches one sd from the mean. Slide the line to where it "
    "would reach at strength 80.",
    scale=(0.02, 0.12, 0.001),
    start=0.08,
    truth=STRONG.sd,
    within=0.006,
    format=".3f",
    close="Four times the strength only halves the spread.",
    too_low="The spread shrinks more slowly than that: four times the strength only halves it.",
    too_high="That is too wide. More strength narrows the curve, and four times as much about "
    "halves its sd.",
    traps={
        0.025: "It is the variance that falls to about a quarter. The sd is its square root, so "
        "it only halves.",
        0.1: "That is about the sd that it had, but more strength makes a narrower curve.",
    },
    draw=draw_narrower,
)

Exercise(
    "3.1",
    code="answer = 3 / (3 + 11)",
    reasoning="The mean is α / (α + β) = 3/14.",
    hints=["The formula is in section 1.", "Divide α by the sum of the two shapes."],
    mistakes=[
        (3 / 11, "That is α / β. The bottom of the fraction needs both shapes."),
        (11 / 14, "α and β are swapped. That is the mean chance of a failure."),
        (2 / 12, "That is the mode, the peak. The mean has no minus ones."),
        (Beta(3, 11).median, "That is the median. The mean is α / (α + β)."),
        (4 / 16, "You added the flat prior's ones, but these numbers are already shapes."),
    ],
)

Exercise(
    "3.2",
    code="""
        variance = 4 * 12 / (16**2 * 17)
        answer = variance**0.5
    """,
    reasoning="The shapes add up to 16, so the variance is 4 × 12 / (16² × 17). The sd is its "
    "square root.",
    hints=[
        "Find the variance first, from the formula in section 4.",
        "Here α + β = 16, and α + β + 1 = 17.",
        "The sd is the square root of the variance.",
    ],
    mistakes=[
        (sqrt(48 / (16 ^ 2 * 17)), "Write a power as **. In Python, ^ means something else."),
        (48 / (16 ^ 2 * 17), "In Python a power is written **, and never ^."),
        (48 / (256 * 17), "That is the variance. The sd is one step further."),
        (sqrt(48 / 16**3), "The last factor underneath is α + β + 1. You lost the 1."),
        (sqrt(48 / 256 * 17), "The 17 belongs underneath. Put brackets round the whole bottom."),
        (Beta(5, 13).sd, "You added the flat prior's ones, but these numbers are already shapes."),
        (sqrt(48 / (16 * 17)), "The α + β underneath should be squared."),
    ],
    tolerance=0.0033,  # 4.5 standard errors, for a million draws
)

Exercise(
    "3.3",
    code="""
        from betalib import Beta

        answer = Beta(0.15 * 40, 0.85 * 40)  # or Beta.from_mean_strength(0.15, 40)
    """,
    reasoning="Share the strength of 40 between the shapes: 15% to α, and the rest to β. That is "
    "0.15 × 40 and 0.85 × 40.",
    hints=[
        "The two shapes must add up to the strength.",
        "α is the mean times the strength, with the mean written as 0.15.",
    ],
    mistakes=[
        (Beta(6, 40), "Your β is the whole strength. The two shapes together should make 40."),
        (Beta(34, 6), "α and β are swapped: that baker expects most people to take one."),
        (Beta(7, 35), "You added a flat prior on top, which changes both mean and strength."),
        (Beta(15, 85), "The mean is right, but that curve is worth 100 trials."),
        (
            Beta(0.15, 40),
            "Beta takes two shapes. Turn the mean and the strength into shapes first.",
        ),
    ],
)

Exercise(
    "3.4",
    defines="beta_from",
    code="""
        from betalib import Beta

        def beta_from(mean, sd):
            strength = mean * (1 - mean) / sd**2 - 1
            return Beta(mean * strength, (1 - mean) * strength)
    """,
    cases=[(0.2, 0.1), (0.7, 0.15), (0.05, 0.02)],
    reasoning="The mean and the sd give the strength. The mean and the strength give the shapes.",
    hints=[
        "Take two steps: find the strength (section 6), and then the shapes (section 5).",
        "You are given the sd, and the formula for the strength needs its square: `sd**2`.",
    ],
    mistakes=[
        (
            lambda m, sd: Beta.from_mean_strength(m, m * (1 - m) / sd - 1),
            "You divided by the sd where the variance belongs.",
        ),
        (
            lambda m, sd: Beta.from_mean_strength(m, m * (1 - m) / sd**2),
            "Your strength is one too large.",
        ),
        (
            lambda m, sd: Beta.from_mean_strength(m, m * (1 - m) / sd**2 + 1),
            "You added the 1 to the strength. It should be subtracted.",
        ),
        (lambda m, sd: Beta(m, sd), "Beta takes two shapes. Find them from the mean and the sd."),
        (lambda m, sd: m * (1 - m) / sd**2 - 1, "That is the strength. Now share it out."),
        (lambda m, sd: Beta.from_mean_sd(1 - m, sd), "α and β are swapped."),
    ],
)

Exercise(
    "3.5",
    code="""
        from betalib import Beta

        alpha = 1 + 0.8 * (22 - 2)
        answer = Beta(alpha, 22 - alpha)  # or Beta.from_mode_strength(0.8, 22)
    """,
    reasoning="The mode is (α − 1) / (22 − 2), and this must be 0.8. So α = 17, and β is the "
    "remaining 5.",
    hints=[
        "Write down the formula for the mode. You know α + β.",
        "Solve (α − 1) / 20 = 0.8.",
        "β is what is left of the strength.",
    ],
    mistakes=[
        (Beta(17.6, 4.4), "That puts the mean at 0.8. The peak is then further right."),
        (Beta(18.6, 5.4), "The peak is right, but your shapes add up to 24."),
        (Beta(16, 4), "Those are the two powers. Each shape is one more."),
        (Beta(5, 17), "α and β are swapped: your peak is at 0.2."),
    ],
)


@drill("3-centres", alpha=range(2, 13), beta=range(2, 13))
def centres(alpha: int, beta: int) -> Problem:
    total = alpha + beta
    mean, mode = alpha / total, (alpha - 1) / (total - 2)
    if abs(mean - mode) < 0.02:
        raise NoAnswer("The two centres are too close together to tell apart.")
    return Problem(
        question=f"What are the mean and the mode of Beta({alpha}, {beta})?",
        code=f"answer = {alpha} / {total}, ({alpha} - 1) / ({total} - 2)",
        labels=("mean", "mode"),
        reasoning=f"The mean is α / (α + β) = {alpha}/{total} = {mean:.3g}. Both shapes are above "
        f"1, so the mode is (α − 1) / (α + β − 2) = {alpha - 1}/{total - 2} = {mode:.3g}.",
        hints=["The mean is α / (α + β). For the mode, first take one from each shape."],
        mistakes=[
            ((mode, mean), "They are swapped. It is the mode that has the minus ones."),
            ((1 - mean, 1 - mode), "α and β are swapped. Those are for the chance of a failure."),
            ((mean, (alpha - 1) / (total - 1)), "The mode takes 2 from α + β, one for each shape."),
            ((alpha / beta, mode), "Your mean is α / β. The bottom needs both shapes."),
        ],
    )


@drill("3-sd", alpha=range(2, 9), beta=range(2, 13))
def spread(alpha: int, beta: int) -> Problem:
    total = alpha + beta
    variance = alpha * beta / (total**2 * (total + 1))
    return Problem(
        question=f"What is the standard deviation of Beta({alpha}, {beta})?",
        code=f"answer = ({alpha} * {beta} / ({total} ** 2 * {total + 1})) ** 0.5",
        reasoning=f"The variance is {alpha} × {beta} / ({total}² × {total + 1}) = {variance:.4g}. "
        f"The sd is its square root, {sqrt(variance):.3g}.",
        hints=["The variance is αβ / ((α + β)² (α + β + 1)). The sd is its square root."],
        mistakes=[
            (variance, "That is the variance. Take its square root."),
            (sqrt(alpha * beta / total**3), "The last factor is α + β + 1. You lost the 1."),
            (sqrt(variance * total), "The α + β underneath should be squared."),
        ],
    )


@drill("3-dials", percent=(10, 15, 20, 25, 30, 35, 40, 60, 70, 85), strength=(20, 40, 60, 80, 120))
def dials(percent: int, strength: int) -> Problem:
    alpha, beta = percent * strength / 100, (100 - percent) * strength / 100
    return Problem(
        question=f"A shopkeeper expects {percent}% of customers to pay in cash, and thinks that "
        f"this belief is worth {strength} trials. Which Beta has that mean and strength?",
        code=f"""
            from betalib import Beta

            answer = Beta({percent / 100} * {strength}, {(100 - percent) / 100} * {strength})
        """,
        reasoning=f"α = μκ = {percent / 100} × {strength} = {alpha:g}, and β is the rest of the "
        f"strength, {beta:g}.",
        hints=["The shapes add up to the strength, and the mean is α's share of it."],
        mistakes=[
            (
                Beta(alpha, strength),
                "Your β is the whole strength. The shapes should add up to it.",
            ),
            (Beta(beta, alpha), "α and β are swapped."),
            (Beta(alpha + 1, beta + 1), "You added a flat prior, which changes mean and strength."),
            (Beta(percent, 100 - percent), "The mean is right, but that is worth 100 trials."),
        ],
    )


@drill(
    "3-moments", mean=(0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8), sd=(0.08, 0.1, 0.12, 0.15, 0.2)
)
def moments(mean: float, sd: float) -> Problem:
    widest = mean * (1 - mean)
    strength = widest / sd**2 - 1
    return Problem(
        question=f"An engineer says that θ is about {mean}, give or take {sd}. What is the "
        "strength, α + β, of the Beta with that mean and sd?",
        code=f"answer = {mean} * (1 - {mean}) / {sd} ** 2 - 1",
        reasoning=f"By the method of moments, κ = μ(1 − μ) / σ² − 1 = {widest:.4g} / {sd**2:.4g} "
        f"− 1 = {strength:.3g}.",
        hints=["Solve σ² = μ(1 − μ) / (κ + 1) for κ."],
        mistakes=[
            (strength + 1, "That is κ + 1. One step is left."),
            (strength + 2, "You added the 1. It should be subtracted."),
            (widest / sd - 1, "You divided by the sd where the variance belongs."),
        ],
    )
