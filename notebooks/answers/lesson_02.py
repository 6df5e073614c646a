"""Lesson 2: the curve and its area."""

from math import exp, gamma, lgamma, log

from matplotlib.axes import Axes

from betalib import GUESS, Beta, Choice, Exercise, lettered_curves, plot_density

COIN_C = Beta(21, 81)
PEAK = f"{COIN_C.pdf(0.2):.2f}"


def draw_exactly(ax: Axes, guess: str | None, revealed: bool) -> None:
    plot_density(ax, COIN_C, top=11)
    ax.vlines(0.2, 0, COIN_C.pdf(0.2), color="#111111", linewidth=1)
    if guess:
        ax.text(0.4, 8, f"your guess: {guess}", color=GUESS["color"], weight="bold")
    if revealed:
        ax.text(0.4, 6, f"the truth: height {PEAK} × width 0 = area 0", weight="bold")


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
    ),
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
        (20, "You used the powers as the shapes. Each shape is one more than its power."),
        (
            15,
            "The largest factorial is one too small. It is (α + β − 1)!, with shapes, not powers.",
        ),
        (5040 / 2 * 24, "Check your brackets. You need to divide by both small factorials."),
        (840, "The largest factorial is one too large. It is (α + β − 1)!."),
    ],
)


def top(theta: float, a: float, b: float) -> float:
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
    reasoning="Work out the area B(α, β) from the Gamma function, and divide the shape by it.",
    hints=[
        "There are two parts: the shape in section 3, and its area in section 4.",
        "In Python a power is written `theta ** (alpha - 1)`. The brackets matter.",
        "Divide the shape by `gamma(alpha) * gamma(beta) / gamma(alpha + beta)`, all of it.",
    ],
    mistakes=[
        (top, "That is the shape alone. It has not been normalised."),
        (lambda t, a, b: top(t, a, b) * area(a, b), "You multiplied by the area. Divide by it."),
        (
            lambda t, a, b: top(t, a + 1, b + 1) / area(a, b),
            "Your powers are the shapes themselves. Mind the minus ones.",
        ),
        (
            lambda t, a, b: top(t, a, b) * gamma(a + b - 1) / gamma(a - 1) / gamma(b - 1),
            "Γ already has the minus one built in: (α − 1)! becomes Γ(α).",
        ),
        (lambda t, a, b: top(t, b, a) / area(a, b), "α and β are swapped in the powers."),
        (
            lambda t, a, b: top(t, a, b) / gamma(a) * gamma(b) / gamma(a + b),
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
            lambda a, b: lgamma(a) * lgamma(b) / lgamma(a + b),
            "You multiplied and divided the logs. Logs turn those into simpler operations.",
        ),
        (
            lambda a, b: (lgamma(a) + lgamma(b) - lgamma(a + b)) / log(10),
            "That is the log to base 10. Use the natural logarithm.",
        ),
    ],
)
