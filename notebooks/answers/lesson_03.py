"""Lesson 3: centre and spread."""

from math import sqrt

from matplotlib.axes import Axes

from betalib import GUESS, TRUTH, Beta, Choice, Estimate, Exercise, mark_guess, plot_density

LOPSIDED = Beta(4.5, 1.5)


def draw_balance(ax: Axes, guess: float, revealed: bool) -> None:
    plot_density(ax, LOPSIDED, top=3)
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
    close="Well judged. The long tail pulls the balance point to the left of the peak.",
    too_high="The long tail has a lot of leverage, and pulls the balance point left of the peak.",
    too_low="The tail does pull to the left, but it is thin. Most of the weight is on the right.",
    traps={
        0.875: "You chose the peak, but the long tail would tip the shape over to the left.",
        LOPSIDED.median: "Your line nearly halves the area. But distance counts, as does weight, "
        "and the left half reaches further out.",
        0.5: "That is the middle of the axis, but most of the cardboard lies to its right.",
    },
    draw=draw_balance,
)

U_SHAPE, LEVEL = Beta(0.6, 0.8), 2 / 3


def draw_level(ax: Axes, guess: str | None, revealed: bool) -> None:
    if revealed:
        plot_density(ax, U_SHAPE, top=3)
        ax.text(LEVEL - 0.02, 1.9, "the truth: its lowest point", ha="right", weight="bold")
    else:
        ax.set(xlim=(0, 1), ylim=(0, 3), xlabel="θ, the chance of success", ylabel="density")
    ax.axvline(LEVEL, color="#B87A00", linestyle=":", linewidth=2)
    if guess:
        said = f"your guess: {guess.lower()}"
        ax.text(LEVEL - 0.02, 2.4, said, ha="right", color=GUESS["color"], weight="bold")


Choice(
    name="3b",
    question="For Beta(0.6, 0.8), the mode's formula gives 0.667. What is the curve like there?",
    scene="The dotted line is at 0.667. The curve is hidden until you answer.",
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
    plot_density(ax, WEAK, top=21, xlim=(0, 0.7), label="strength 20", color="#777777")
    plot_density(
        ax, Beta.from_mean_sd(0.3, guess), top=21, xlim=(0, 0.7), label="your guess", **GUESS
    )
    if revealed:
        plot_density(ax, STRONG, top=21, xlim=(0, 0.7), label="the truth", **TRUTH)


Estimate(
    name="3c",
    question="A Beta with mean 0.3 and strength 20 has an sd of 0.100. Keep the mean, and make "
    "the strength four times as large. What is the sd now?",
    scene="The grey curve has strength 20. Slide the other's sd until it looks like strength 80.",
    scale=(0.02, 0.12, 0.001),
    start=0.08,
    truth=STRONG.sd,
    within=0.006,
    format=".3f",
    close="Four times the strength only halves the spread. Precision is expensive.",
    too_low="The spread shrinks more slowly than that: four times the strength only halves it.",
    too_high="The spread shrinks more than that: four times the strength halves it.",
    traps={
        0.025: "It is the variance that falls to about a quarter. The sd is its square root, so "
        "it only halves.",
        0.1: "The mean stays where it was, but a stronger belief is a narrower one.",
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
        (sqrt(48 / (16 * 17)), "The α + β underneath should be squared."),
    ],
)

Exercise(
    "3.3",
    code="""
        from betalib import Beta

        answer = Beta(0.15 * 40, 0.85 * 40)
    """,
    reasoning="Share the strength of 40 between the shapes: 15% to α, and the rest to β. That is "
    "Beta(6, 34), which `Beta.from_mean_strength(0.15, 40)` also gives.",
    hints=[
        "The two shapes must add up to the strength.",
        "α is the mean times the strength, with the mean written as 0.15.",
    ],
    mistakes=[
        (Beta(6, 40), "Your β is the whole strength. The two shapes together should make 40."),
        (Beta(34, 6), "α and β are swapped: that baker expects most people to take one."),
        (Beta(7, 35), "You added a flat prior on top, which changes both mean and strength."),
        (Beta(15, 85), "The mean is right, but that belief is worth 100 trials."),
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
        (lambda m, sd: m * (1 - m) / sd**2 - 1, "That is the strength. Now share it out."),
        (lambda m, sd: Beta.from_mean_sd(1 - m, sd), "α and β are swapped."),
    ],
)

Exercise(
    "3.5",
    code="""
        from betalib import Beta

        alpha = 1 + 0.8 * (22 - 2)
        answer = Beta(alpha, 22 - alpha)
    """,
    reasoning="The mode is (α − 1) / (22 − 2), and this must be 0.8. So α = 17, and β is the "
    "remaining 5. `Beta.from_mode_strength(0.8, 22)` does the same.",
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
