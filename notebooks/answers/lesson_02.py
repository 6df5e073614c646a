"""Lesson 2: the curve and its area."""

from math import comb, exp, factorial, gamma, lgamma, log

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    GUESS,
    Beta,
    Choice,
    Exercise,
    Problem,
    add_legend,
    drill,
    lettered_curves,
    palette,
    plot_density,
)

COIN_C = Beta(21, 81)
PEAK = f"{COIN_C.pdf(0.2):.2f}"


def draw_exactly(ax: Axes, guess: str | None, revealed: bool) -> None:
    plot_density(ax, COIN_C, top=11, xlim=(0, 0.6), xlabel="θ, coin C's chance of heads")
    ax.vlines(0.2, 0, COIN_C.pdf(0.2), color=palette.BLUE, linewidth=1.5)
    ax.text(0.19, 10.2, f"height {PEAK}", ha="right", color=palette.BLUE)
    if guess:
        ax.text(0.29, 8, f"your guess: {guess}", color=GUESS["color"], weight="bold")
    if revealed:
        ax.text(0.29, 6, "the truth: width 0, so area 0", weight="bold")


Choice(
    name="2a",
    question="What is the probability that coin C's θ is exactly 0.2, to every decimal place?",
    scene=f"Beta(21, 81). At θ = 0.2 its height is {PEAK}.",
    options={
        "Nearly 1": "It is the most plausible value, but it is only one of endlessly many. "
        "Probability is area, and a single point has no width, so the answer is 0.",
        "About 10%": "The height is not a percentage: a narrower curve could be 500 high. "
        "Probability is area, and a single point has no width, so the answer is 0.",
        "0.2": "That is the value of θ itself, the chance of heads. The probability that θ has "
        "exactly that value is the area of a line with no width: 0.",
        "0": "A line has no width, so it has no area. Only a range of values can hold probability.",
    },
    right="0",
    draw=draw_exactly,
)

Choice(
    name="2b",
    question="Which curve is Beta(½, ½)?",
    scene="A is a tall bell, B is a low dome, C is flat, and D climbs towards both ends.",
    options={
        "A": "The halves are shapes, and do not say that θ is one half. They make both powers "
        "negative, so the curve shoots up at both ends. It is D.",
        "B": "That curve has powers of ½. The powers are the shapes minus one, here −½, so the "
        "curve shoots up at both ends. It is D.",
        "C": "Equal shapes make a curve symmetric, but only Beta(1, 1) is flat. Below 1 the powers "
        "are negative, and both ends shoot up. It is D.",
        "D": "Both powers are −½, so we divide by something tiny near each end. One half is the "
        "least plausible value of all.",
    },
    right="D",
    draw=lettered_curves(
        {"A": Beta(5, 5), "B": Beta(1.5, 1.5), "C": Beta(1, 1), "D": Beta(0.5, 0.5)},
        right="D",
        top=3,
        places={"C": 0.03, "D": 0.97},
        xlabel="θ, a coin's chance of heads",
    ),
)

GREY_BALLS = 10
COUNTS = np.arange(GREY_BALLS + 1)
CHANCES = {  # for each option, chances of the counts that would make it true
    "About 5": np.array([comb(GREY_BALLS, count) for count in COUNTS]) / 2**GREY_BALLS,
    "0 or 10": Beta(0.5, 0.5).predictive(GREY_BALLS).pmf(COUNTS),
    "All equally likely": Beta(1, 1).predictive(GREY_BALLS).pmf(COUNTS),
}


def draw_one_table(ax: Axes) -> None:
    gold, grey = 0.31, [0.07, 0.22, 0.38, 0.46, 0.5, 0.61, 0.74, 0.79, 0.88, 0.96]
    heights = [0.6, 0.3, 0.75, 0.2, 0.55, 0.35, 0.8, 0.25, 0.6, 0.4]
    ax.axvspan(0, gold, color=palette.PALE_GOLD, alpha=0.35, linewidth=0)
    ax.plot(grey, heights, "o", ms=13, color=palette.PALE_GREY, mec=palette.GREY)
    ax.plot(gold, 0.5, "o", ms=15, color=palette.GOLD, mec=palette.INK)
    ax.text(gold / 2, 0.9, "2 heads", ha="center")
    ax.text((1 + gold) / 2, 0.9, "8 tails", ha="center")
    ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[], xlabel="position on the table")


def draw_counts(ax: Axes, guess: str | None, revealed: bool) -> None:
    if not guess:
        draw_one_table(ax)
        return
    ax.plot(COUNTS, CHANCES[guess], marker="o", label="your guess", **GUESS)
    if revealed:
        ax.bar(COUNTS, CHANCES["All equally likely"], color=palette.PALE_GOLD, label="the truth")
    ax.set(xlim=(-0.6, GREY_BALLS + 0.6), ylim=(0, 0.28), xticks=COUNTS)
    ax.set(xlabel="grey balls to the left of the gold one", ylabel="probability")
    add_legend(ax)


Choice(
    name="2c",
    question="Roll the gold ball, and then 10 grey ones. How many grey balls are most likely to "
    "stop to its left?",
    scene="Imagine doing this on many tables, with a new roll of the gold ball on each.",
    options={
        "About 5": "That would be true if the gold ball always stopped in the middle. But it is "
        "rolled like the others, so each of the 11 places in the row is equally likely.",
        "0 or 10": "Those need the gold ball to be first or last. It is rolled like the others, so "
        "each of the 11 places in the row is equally likely.",
        "All equally likely": "The gold ball is rolled like the others, so each of the 11 places "
        "in the row has probability 1/11.",
    },
    right="All equally likely",
    draw=draw_counts,
)

Exercise(
    "2.1",
    code="answer = 6.5 * (0.302 - 0.298)",
    reasoning="The strip is so thin that it is almost a rectangle, 6.5 high and 0.004 wide.",
    hints=[
        "Probability is area. What simple shape is a very thin strip?",
        "Multiply the height by the whole width, from 0.298 to 0.302.",
    ],
    mistakes=[
        (6.5, "That is the height. A probability is an area, and cannot be above 1."),
        (0.065, "The height is not a percentage. You need the strip's width as well."),
        (6.5 * 0.002, "That is half of the strip. It reaches to both sides of 0.3."),
        (6.5 * 0.3, "You multiplied by the strip's position. An area needs its width."),
        (0, "A single point has probability 0, but this strip has some width."),
        (6.5 / 0.004, "You divided by the width. An area is height times width."),
        (6.5 * 0.04, "Check the width: 0.302 − 0.298 is 0.004."),
        (0.004, "That is the width alone. It would be the area if the height were 1."),
    ],
)

Exercise(
    "2.2",
    code="""
        from betalib import Beta

        answer = Beta(5, 12)
    """,
    reasoning="The powers are α − 1 = 4 and β − 1 = 11, so each shape is one more than its power.",
    hints=[
        r"Compare it with $\theta^{\alpha-1}(1-\theta)^{\beta-1}$.",
        "Solve α − 1 = 4, and do the same for β.",
    ],
    mistakes=[
        (Beta(4, 11), "Those are the powers. The shapes are not quite the same."),
        (
            Beta(3, 10),
            "You moved the wrong way: it is the powers that are smaller than the shapes.",
        ),
        (Beta(5, 16), "Your β counts both powers. Only the power of 1 − θ goes with β."),
        (Beta(11, 4), "Those are the powers, swapped. α is one more than the power of θ."),
        (Beta(12, 5), "α and β are swapped. The power of θ goes with α."),
    ],
)

Exercise(
    "2.3",
    code="""
        from math import factorial

        area = factorial(2) * factorial(4) / factorial(7)
        answer = 1 / area
    """,
    reasoning="The powers 2 and 4 mean shapes 3 and 5. The area is B(3, 5) = 2! × 4! / 7! = 1/105, "
    "so the multiplier is 105.",
    hints=[
        "Turn the two powers into shapes first.",
        "The area is B(3, 5). The formula for whole numbers is in section 3.",
        "The multiplier is 1 divided by that area.",
    ],
    mistakes=[
        (1 / 105, "That is the area. Which multiplier turns that area into 1?"),
        (1 / 20, "That is B(2, 4). Each shape is one more than its power, and you need 1 / B."),
        (20, "You used the powers as the shapes. Each shape is one more than its power."),
        (
            15,
            "The largest factorial is one too small. It is (α + β − 1)!, with shapes, not powers.",
        ),
        (5040 / 2 * 24, "Check your brackets. You need to divide by both small factorials."),
        (840, "The largest factorial is one too large. It is (α + β − 1)!."),
    ],
)


def kernel(theta: float, a: float, b: float) -> float:
    return theta ** (a - 1) * (1 - theta) ** (b - 1)


def area(a: float, b: float) -> float:
    return exp(lgamma(a) + lgamma(b) - lgamma(a + b))


Exercise(
    "2.4",
    defines="density",
    code="""
        from math import gamma

        def density(theta, alpha, beta):
            area = gamma(alpha) * gamma(beta) / gamma(alpha + beta)
            return theta ** (alpha - 1) * (1 - theta) ** (beta - 1) / area
    """,
    cases=[(0.2, 3, 9), (0.7, 2.5, 1.5), (0.1, 0.5, 4)],
    reasoning="Work out the area B(α, β) from the Gamma function, and divide the kernel by it.",
    hints=[
        "There are two parts: the kernel in section 3, and its area in section 4.",
        "In Python a power is written `theta ** (alpha - 1)`. The brackets matter.",
        "Divide the kernel by `gamma(alpha) * gamma(beta) / gamma(alpha + beta)`, all of it.",
    ],
    mistakes=[
        (kernel, "That is the kernel alone. It has not been normalised."),
        (lambda t, a, b: kernel(t, a, b) * area(a, b), "You multiplied by the area. Divide by it."),
        (
            lambda t, a, b: kernel(t, a + 1, b + 1) / area(a, b),
            "Your powers are the shapes themselves. Each power is its shape minus one.",
        ),
        (
            lambda t, a, b: kernel(t, a, b) * gamma(a + b - 1) / gamma(a - 1) / gamma(b - 1),
            "Γ already has the minus one built in: (α − 1)! becomes Γ(α).",
        ),
        (lambda t, a, b: kernel(t, b, a) / area(a, b), "α and β are swapped in the powers."),
        (
            lambda t, a, b: kernel(t, a, b) / gamma(a) * gamma(b) / gamma(a + b),
            "You divided by only the first Gamma. Put brackets around the whole area.",
        ),
    ],
)

Exercise(
    "2.5",
    defines="log_b",
    code="""
        from math import lgamma

        def log_b(alpha, beta):
            return lgamma(alpha) + lgamma(beta) - lgamma(alpha + beta)
    """,
    cases=[(3, 9), (0.5, 2.5), (4000, 7000)],
    reasoning="The log of a product is a sum, and the log of a ratio is a difference. `lgamma` "
    "gives the log of Γ without ever forming Γ itself, so nothing overflows.",
    hints=[
        "`log(gamma(x))` is too late: `gamma` overflows before `log` can help.",
        "`lgamma(x)` is the log of Γ(x). What do logs do to multiplication and division?",
    ],
    mistakes=[
        (area, "That is B itself, which is too small to hold for large shapes. Keep its log."),
        (
            lambda a, b: lgamma(a + b) - lgamma(a) - lgamma(b),
            "The sign is reversed. That is the log of 1/B, the normalising constant.",
        ),
        (
            lambda a, b: lgamma(a) + lgamma(b) + lgamma(a + b),
            "Γ(α + β) divides, so its log is subtracted.",
        ),
        (
            lambda a, b: lgamma(a) * lgamma(b) / lgamma(a + b),
            "You multiplied and divided the logs. Logs turn those into simpler operations.",
        ),
        (
            lambda a, b: (lgamma(a) + lgamma(b) - lgamma(a + b)) / log(10),
            "That is the log to base 10. Use the natural logarithm.",
        ),
    ],
)

Exercise(
    "2.6",
    code="""
        from betalib import Beta

        answer = Beta(4, 12)
    """,
    reasoning="Three guests come before the fourth, and eleven after. That makes 4 gaps on the "
    "left and 12 on the right. It is Beta($k$, $m$ + 1 − $k$), with $k$ = 4 and $m$ = 15.",
    hints=[
        "Think of the fourth guest as the gold ball. How many guests come before, and how many "
        "after?",
        "Each shape counts the gaps on one side, so it is one more than the guests on that side.",
    ],
    mistakes=[
        (Beta(3, 11), "Those are the guests before and after. The shapes count the gaps."),
        (Beta(4, 11), "Eleven guests come later, and there is one more gap after the last."),
        (Beta(3, 12), "Three guests come earlier, and there is one more gap before the first."),
        (Beta(5, 12), "The fourth guest is the gold ball, so only three are to its left."),
        (Beta(4, 15), "The second shape counts only the gaps after the fourth guest."),
        (Beta(12, 4), "That is the fourth guest from the end. α counts the gaps on the left."),
    ],
)


@drill(
    "2-strip",
    height=(1.5, 2.4, 3.2, 4.5, 5.6, 7.5, 12),
    centre=(0.2, 0.35, 0.6, 0.75),
    width=(0.002, 0.004, 0.006, 0.008),
)
def strip(height: float, centre: float, width: float) -> Problem:
    low, high = f"{centre - width / 2:.3f}", f"{centre + width / 2:.3f}"
    return Problem(
        question=f"A density is {height} high at θ = {centre}. About what is the probability that "
        f"θ lies between {low} and {high}?",
        code=f"answer = {height} * ({high} - {low})",
        reasoning=f"The strip is almost a rectangle, so its area is about {height} × {width} = "
        f"{height * width:.3g}.",
        hints=["A thin strip's probability is about its height times its width."],
        mistakes=[
            (height, "That is the height. A probability is an area."),
            (height * width / 2, f"That is half of the strip. It lies on both sides of {centre}."),
            (height * centre, "You multiplied by the strip's position. An area needs its width."),
            (height / 100, "The height is not a percentage. Multiply it by the width."),
        ],
    )


@drill("2-kernel", first=(1.5, 3.5, *range(2, 15)), second=(2.5, *range(2, 20)))
def shapes(first: float, second: float) -> Problem:
    return Problem(
        question="Which Beta distribution has the kernel "
        rf"$\theta^{{{first}}}(1-\theta)^{{{second}}}$?",
        code=f"""
            from betalib import Beta

            answer = Beta({first} + 1, {second} + 1)
        """,
        reasoning="The powers are α − 1 and β − 1, so each shape is one more than its power: "
        f"Beta({first + 1}, {second + 1}).",
        hints=[r"Compare it with $\theta^{\alpha-1}(1-\theta)^{\beta-1}$."],
        mistakes=[
            (Beta(first, second), "Those are the powers. Each shape is one more than its power."),
            (Beta(first - 1, second - 1), "You took one off. It is the powers that are smaller."),
            (Beta(second + 1, first + 1), "α and β are swapped. The power of θ goes with α."),
        ],
    )


@drill("2-constant", first=range(1, 6), second=range(2, 7))
def constant(first: int, second: int) -> Problem:
    total = first + second
    bottom = factorial(first) * factorial(second)
    multiplier = factorial(total + 1) // bottom
    return Problem(
        question=rf"By what number must you multiply $\theta^{{{first}}}(1-\theta)^{{{second}}}$ "
        "to make it a density?",
        code=f"""
            from math import factorial

            answer = factorial({total + 1}) / (factorial({first}) * factorial({second}))
        """,
        reasoning=f"The shapes are {first + 1} and {second + 1}, so the area is {first}! × "
        f"{second}! / {total + 1}! = 1/{multiplier}. The multiplier is {multiplier}.",
        hints=[
            "Each shape is one more than its power. You need 1 / B(α, β).",
            "B(α, β) = (α − 1)! (β − 1)! / (α + β − 1)!",
        ],
        mistakes=[
            (1 / multiplier, "That is the area. The multiplier is 1 divided by it."),
            (1 / area(first, second), "You used the powers as the shapes. Each is one more."),
            (factorial(total) / bottom, "The largest factorial is one too small."),
            (factorial(total + 2) / bottom, "The largest factorial is one too large."),
        ],
    )


@drill("2-height", alpha=range(2, 5), beta=range(2, 6), theta=(0.2, 0.3, 0.4, 0.6, 0.7))
def height_at(alpha: int, beta: int, theta: float) -> Problem:
    multiplier, value = round(1 / area(alpha, beta)), kernel(theta, alpha, beta)
    return Problem(
        question=f"Given that B({alpha}, {beta}) = 1/{multiplier}, what is the density of "
        f"Beta({alpha}, {beta}) at θ = {theta}?",
        code=f"answer = {multiplier} * {theta} ** {alpha - 1} * (1 - {theta}) ** {beta - 1}",
        reasoning=rf"The kernel is ${theta}^{alpha - 1} \times {1 - theta:.1f}^{beta - 1} = "
        f"{value:.4g}$. Dividing by B multiplies it by {multiplier}, which gives "
        f"{multiplier * value:.3g}.",
        hints=[r"Divide $\theta^{\alpha-1}(1-\theta)^{\beta-1}$ by B(α, β)."],
        mistakes=[
            (value, "That is the kernel alone. Divide it by B."),
            (value / multiplier, "You multiplied by B. Divide by it."),
            (
                multiplier * kernel(theta, alpha + 1, beta + 1),
                "Your powers are the shapes themselves. Each should be one less.",
            ),
            (multiplier * kernel(theta, beta, alpha), "α and β are swapped in the powers."),
        ],
    )
