"""Lesson 13: beyond the Beta."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from betalib import (
    GUESS,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    Beta,
    Choice,
    Exercise,
    NoAnswer,
    Problem,
    add_labels,
    drill,
    palette,
    plot_density,
)

# The example that 13a and 13c ask about. Change it here if you change it in the lesson.
FLOOR, BELL_WIDTH, PICKED, TASTED = 1 / 3, 0.3, 5, 20
SMOOTH_PRIOR = Beta(5, 4)

AXIS = "θ, the chance that she picks the odd cup"
STRIPS = 300
THETAS = (np.arange(STRIPS) + 0.5) / STRIPS
SCALED = Beta(1, 1).update(PICKED, TASTED - PICKED)


def write_guess(ax: Axes, guess: str | None) -> None:
    if guess:
        text, colour = f"your guess: {guess.lower()}", GUESS["color"]
        ax.text(1, 1.03, text, color=colour, weight="bold", ha="right", transform=ax.transAxes)


def draw_floor(ax: Axes, guess: str | None, revealed: bool) -> None:
    bell = np.where(THETAS > FLOOR, np.exp(-((THETAS - FLOOR) ** 2) / (2 * BELL_WIDTH**2)), 0)
    product = bell * SCALED.pdf(THETAS)
    ax.axvspan(0, FLOOR, color=palette.PALE_GREY, alpha=0.4, linewidth=0)
    ax.plot(THETAS, bell / bell.mean(), label="prior", **PRIOR)
    if revealed:
        ax.plot(THETAS, product / product.mean(), label="posterior", **POSTERIOR)
    top = 1.1 * product.max() / product.mean() if revealed else 5
    plot_density(ax, SCALED, top=top, xlabel=AXIS, label="scaled likelihood", **LIKELIHOOD)
    write_guess(ax, guess)
    add_labels(ax)


Choice(
    name="13a",
    question=f"She got {PICKED} of {TASTED}, and {SCALED.cdf(FLOOR):.0%} of the scaled "
    "likelihood lies below 1/3. How much of the posterior will lie there?",
    scene="The grey band is the range below 1/3, where the prior is zero.",
    options={
        "None": "Zero times any likelihood is zero. The posterior is highest at the floor.",
        "A little": "A very low prior would allow a little. This one is exactly zero, and zero "
        "times any likelihood is zero.",
        "About half": "The posterior is not an average of the two curves. It is their product, "
        "and there the prior is zero.",
        "Most": "Data can outweigh a low prior, but never a prior of zero: the two are multiplied.",
    },
    right="None",
    draw=draw_floor,
)

HOUR, YEAR = 3600, 365.25 * 24 * 3600
GUESSED_SECONDS = {"A second": 1, "An hour": HOUR, "A year": YEAR, "Millennia": 2000 * YEAR}


def draw_lattices(ax: Axes) -> None:
    """Grids with five points along each of one, two and three axes."""
    across, up, back = np.indices((5, 5, 5)).reshape(3, -1)
    lattices = {
        "1 parameter: 5 points": (across, np.full(len(across), 2)),
        "2 parameters: 25": (across + 7, up),
        "3 parameters: 125": (across + 14 + 0.17 * back, up + 0.11 * back),  # seen at a slant
    }
    for title, (x, y) in lattices.items():
        ax.plot(x, y, "o", color=palette.BLUE, markersize=3)
        ax.text(x.mean(), -1, title, ha="center")
    ax.set(xlim=(-1, 20), ylim=(-1.3, 4.8))
    ax.set_axis_off()


def draw_times(ax: Axes, guess: str | None, revealed: bool) -> None:
    write_guess(ax, guess)
    if not revealed:
        draw_lattices(ax)
        return
    parameters = np.arange(1, 11)
    for name, seconds in GUESSED_SECONDS.items():
        colour = GUESS["color"] if name == guess else palette.GREY
        ax.axhline(seconds, color=colour, linewidth=0.8)
        ax.text(0.6, seconds, name.lower(), color=colour, va="bottom")
    ax.plot(parameters, 100.0**parameters / 1e9, "o-", color=palette.INK)
    ax.set(xlim=(0.5, 10.5), xticks=parameters, xlabel="parameters")
    ax.set(yscale="log", ylim=(1e-8, 1e13), ylabel="seconds (log scale)")


Choice(
    name="13b",
    question="Give each of ten parameters 100 values. Your computer does a billion grid points a "
    "second. About how long does the whole grid take?",
    scene="Small grids, with five values for each parameter.",
    options={
        "A second": "Ten lots of 100 points would be instant. But the grid holds every "
        "combination: 100 multiplied by itself ten times.",
        "An hour": "An hour is enough for six parameters. Each of the other four multiplies the "
        "time by 100.",
        "A year": "A year is enough for eight parameters. Each of the other two multiplies the "
        "time by 100.",
        "Millennia": "There are 10²⁰ combinations, and they take over 3,000 years.",
    },
    right="Millennia",
    draw=draw_times,
)

TARGET = SMOOTH_PRIOR.update(PICKED, TASTED - PICKED)
STEPS = {"Tiny steps": 0.02, "Medium steps": 0.3, "Huge steps": 3}


def long_run(step: float) -> tuple[float, float]:
    """The share of proposals accepted, and the ESS of one draw, with no simulation.

    On a grid, the chain is a table of the chances of moving from each strip to each other.
    """
    weights = TARGET.pdf(THETAS) / STRIPS
    distances = np.abs(THETAS[:, None] - THETAS)
    within_reach = np.clip((step - distances) * STRIPS + 0.5, 0, 1)  # the share of each strip
    moves = within_reach / (2 * step * STRIPS) * np.minimum(1, weights / weights[:, None])
    accepted = moves.sum(axis=1)
    moves += np.diag(1 - accepted)
    centred = THETAS - TARGET.mean
    all_lags = np.linalg.solve(np.eye(STRIPS) - moves + weights, centred)  # a geometric series
    return weights @ accepted, 1 / (2 * weights @ (centred * all_lags) / TARGET.variance - 1)


LONG_RUNS = {name: long_run(step) for name, step in STEPS.items()}
ACCEPTED = {name: f"{accepted:.0%}" for name, (accepted, _) in LONG_RUNS.items()}


def draw_steps(ax: Axes, guess: str | None, revealed: bool) -> None:
    plot_density(ax, TARGET, top=8.5, xlabel=AXIS, **POSTERIOR)
    for row, (name, step) in zip((7.6, 6.35, 5.1), STEPS.items(), strict=True):
        colour = GUESS["color"] if name == guess else palette.GREY
        ax.hlines(row, TARGET.mean - step, TARGET.mean + step, color=colour, linewidth=4)
        label = f"{name}, up to {step}: {ACCEPTED[name]} accepted"
        if revealed:
            label += f"; as good as {1000 * LONG_RUNS[name][1]:.0f} independent draws"
        ax.text(0.01, row + 0.3, label)
    write_guess(ax, guess)


Choice(
    name="13c",
    question="Three chains each take 1,000 draws from this posterior. Which is likely to estimate "
    "its mean best?",
    scene="Each bar shows how far one step can reach from the middle of the posterior.",
    options={
        "Tiny steps": f"They are accepted {ACCEPTED['Tiny steps']} of the time, but each draw is "
        "almost a copy of the last. Medium steps do far better.",
        "Medium steps": "They waste over half of their proposals, but those that succeed travel "
        "right across the posterior.",
        "Huge steps": f"They can go anywhere, but only {ACCEPTED['Huge steps']} are accepted, so "
        "the chain mostly stands still. Medium steps do far better.",
        "All alike": "They would agree in the end. But a draw that is much like the last tells "
        "you little, and medium steps give the fewest of those.",
    },
    right="Medium steps",
    draw=draw_steps,
)

Exercise(
    "13.1",
    code="""
        first = 0.5 * 0.2**3 * 0.8
        second = 0.3 * 0.5**3 * 0.5
        third = 0.2 * 0.8**3 * 0.2
        answer = third / (first + second + third)
    """,
    reasoning="Multiply each prior weight by the likelihood, θ³(1 − θ). That gives 0.0032, 0.01875 "
    "and 0.02048. Divide the last by their total, 0.04243.",
    hints=[
        "Work out prior × likelihood at all three points.",
        "The likelihood is θ³(1 − θ). The three products must then be scaled to add up to 1.",
    ],
    mistakes=[
        (0.2 * 0.8**3 * 0.2, "That is prior × likelihood. Now divide by the total of all three."),
        (4 * 0.2 * 0.8**3 * 0.2, "That is prior × binomial. Now divide by the total of all three."),
        (0.1024 / (0.0064 + 0.0625 + 0.1024), "That uses equal prior weights. Yours are unequal."),
        (0.1024 / (0.004 + 0.0375 + 0.1024), "That counts the successes. The failure is missing."),
        (0.00128 / (0.0512 + 0.01875 + 0.00128), "Successes and failures are swapped."),
        (0.2, "That is the prior weight. The data are missing."),
    ],
)

Exercise(
    "13.2",
    code="answer = (0.5**4 * 0.5**10) / (0.3**4 * 0.7**10)",
    reasoning="The prior's kernel is θ(1 − θ)³ and the likelihood is θ³(1 − θ)⁷, so the height is "
    "θ⁴(1 − θ)¹⁰. It is lower at 0.5 than at 0.3, so the chain moves with a probability equal to "
    "the ratio of the two heights.",
    hints=[
        "The height is prior × likelihood. You can leave out every constant.",
        "The posterior is Beta(5, 11). Divide its kernel at the proposal by its kernel at 0.3.",
    ],
    mistakes=[
        (0.3**4 * 0.7**10 / 0.5**14, "The ratio is upside down. The proposal goes on top."),
        (
            0.5**10 / (0.3**3 * 0.7**7),
            "That is the ratio of the likelihoods. The prior is missing.",
        ),
        (0.5**16 / (0.3**5 * 0.7**11), "Each power in a Beta's kernel is one less than its shape."),
        (0.5**17 / (0.3**4 * 0.7**13), "You used the trials where the failures belong."),
        (0, "A downhill proposal is not always refused. It has a chance."),
        (1, "Only an uphill proposal is sure to be accepted. This one is downhill."),
    ],
)

Exercise(
    "13.3",
    code="""
        ess_needed = (0.06 / 0.001) ** 2
        answer = round(ess_needed * 8000 / 200)
    """,
    reasoning="The error is sd/√ESS, so you need an ESS of (0.06/0.001)² = 3,600. This chain takes "
    "8,000/200 = 40 draws for each effective one, and 3,600 × 40 = 144,000.",
    hints=[
        "First find the ESS that makes sd/√ESS equal to 0.001.",
        "How many draws does this chain take for each effective one?",
    ],
    mistakes=[
        (3600, "That is the ESS that you need. Each effective draw costs many real ones."),
        ((144, 0), "Python reads a comma as the gap between two numbers. Leave it out."),
        (136_000, "That is the number of further draws. The question asks for the total."),
        (2400, "The error falls with the square root of the ESS, so square 0.06/0.001."),
        (
            8000 * 0.06 / 200**0.5 / 0.001,
            "Halving the error takes four times the draws, and not twice.",
        ),
    ],
)


def mean_by(thetas: NDArray, weights: NDArray) -> float:
    return np.average(thetas, weights=weights)


Exercise(
    "13.4",
    defines="grid_mean",
    code="""
        def grid_mean(thetas, prior_heights, successes, failures):
            products = prior_heights * thetas**successes * (1 - thetas) ** failures
            return (thetas * products).sum() / products.sum()
    """,
    cases=[
        (np.array([0.1, 0.4, 0.7]), np.array([3.0, 2.0, 1.0]), 4, 2),
        (np.array([0.2, 0.3, 0.6, 0.9]), np.array([0.0, 1.0, 5.0, 2.0]), 1, 3),
        (np.array([0.25, 0.5]), np.array([0.7, 0.3]), 0, 1),
    ],
    reasoning="Multiply each prior height by the likelihood at its θ. Dividing the products by "
    "their total gives the weights, and the mean is the sum of θ times weight.",
    hints=[
        "Multiply prior by likelihood at each θ, and use the products to weight an average of θ.",
        "Start with `prior_heights * thetas**successes * (1 - thetas) ** failures`.",
        "Scale those products to add up to 1. Then multiply by `thetas`, and add up.",
    ],
    mistakes=[
        (
            lambda t, h, s, f: np.sum(t * h * t**s * (1 - t) ** f),
            "The products are not weights until you divide them by their total.",
        ),
        (
            lambda t, h, s, f: mean_by(t, t**s * (1 - t) ** f),
            "That uses a flat prior. The prior's heights are missing.",
        ),
        (lambda t, h, s, f: mean_by(t, h), "That is the prior mean. The data are missing."),
        (
            lambda t, h, s, f: mean_by(t, h * t**f * (1 - t) ** s),
            "Successes and failures are swapped. Successes go with θ.",
        ),
        (
            lambda t, h, s, f: mean_by(t, h * t**s * (1 - t) ** f) / len(t),
            "The weights already add up to 1, so take the sum and not the mean.",
        ),
        (
            lambda t, h, s, f: t[np.argmax(h * t**s * (1 - t) ** f)],
            "That is the θ with the most weight, the mode. Average over all of them.",
        ),
    ],
)

UNCUT = Beta(10, 8)

Exercise(
    "13.5",
    code="""
        from betalib import Beta

        uncut = Beta(1, 1).update(successes=9, failures=7)
        answer = uncut.sf(0.7) / uncut.sf(0.5)
    """,
    tolerance=0.15,  # 4.5 Monte Carlo errors of the lesson's four chains
    reasoning="Above 0.5 the prior is flat, so there the posterior has the shape of Beta(10, 8). "
    "Below 0.5 it is zero. Cut that part off, and scale what is left to area 1: divide the area "
    "above 0.7 by the area above 0.5. A grid gives the same, if you add the weights above 0.7.",
    hints=[
        "What would the posterior be, if the prior were flat all the way from 0 to 1?",
        "The floor cuts off the part of that curve below 0.5. What is left must have area 1.",
    ],
    mistakes=[
        (
            UNCUT.sf(0.7),
            "That ignores the floor. Once the part below 0.5 is gone, scale up the rest.",
        ),
        (1 - UNCUT.sf(0.7) / UNCUT.sf(0.5), "That is the probability that θ is below 0.7."),
        (
            UNCUT.sf(0.7) / UNCUT.cdf(0.5),
            "You divided by the area that is cut off, not what is left.",
        ),
        (
            2 * UNCUT.sf(0.7),  # close to what Beta(9, 7) gives, so one message serves both
            "Check two things. A flat prior adds 1 to each count. And its height of 2 cancels, "
            "so divide by the area that is left.",
        ),
        (0.6, "That is the prior probability. The data are missing."),
    ],
)

Exercise(
    "13.6",
    code="answer = (1 + 0.09**2 / 0.06**2) ** 0.5",
    reasoning="Square each sd to get a variance. Between is 0.0081 and within is 0.0036, so R-hat "
    "is √(1 + 2.25) = 1.80. That is far above 1.01: the chains disagree.",
    hints=[
        "The formula needs variances, and you are given standard deviations.",
        "Divide the variance of the means by the variance inside a chain. Then finish the formula.",
    ],
    mistakes=[
        (1 + 0.09**2 / 0.06**2, "That is the square of R-hat. Take its square root."),
        ((1 + 0.09 / 0.06) ** 0.5, "You used the standard deviations. Square them first."),
        ((1 + 0.06**2 / 0.09**2) ** 0.5, "The ratio is upside down. Between goes on top."),
        (0.09 / 0.06, "The 1 is missing. Chains that agree exactly have an R-hat of 1."),
    ],
)

TENTHS = [tenth / 10 for tenth in range(1, 10)]


@drill("13-grid", low=TENTHS[:4], high=TENTHS[5:], weight=TENTHS, s=range(1, 5), f=range(1, 5))
def two_point_grid(low: float, high: float, weight: float, s: int, f: int) -> Problem:
    other = round(1 - weight, 1)
    at_low, at_high = (theta**s * (1 - theta) ** f for theta in (low, high))
    first, second = other * at_low, weight * at_high
    if not 0.02 < second / (first + second) < 0.98:
        raise NoAnswer("The data leave too little doubt.")
    return Problem(
        question=f"A machine's θ is either {low} or {high}, with prior weights {other} and "
        f"{weight}. It succeeds in {s} of {s + f} trials. What is the posterior weight of {high}?",
        code=f"""
            first = {other} * {low}**{s} * (1 - {low}) ** {f}
            second = {weight} * {high}**{s} * (1 - {high}) ** {f}
            answer = second / (first + second)
        """,
        reasoning=f"The likelihood is $\\theta^{s}(1-\\theta)^{f}$. Prior × likelihood is "
        f"{first:.8f} at {low}, and {second:.8f} at {high}. Divide the second by their total.",
        hints=["Find prior × likelihood at both values, and scale the two to add up to 1."],
        mistakes=[
            (second, "That is prior × likelihood. Now divide by the total of the two products."),
            (at_high / (at_low + at_high), "That uses equal prior weights. Yours are unequal."),
            (first / (first + second), f"That is the posterior weight of {low}."),
            (weight, "That is the prior weight. The data are missing."),
        ],
    )


@drill("13-accept", alpha=range(2, 7), beta=range(2, 7), here=TENTHS, proposal=TENTHS)
def accept(alpha: int, beta: int, here: float, proposal: float) -> Problem:
    old, new = (theta ** (alpha - 1) * (1 - theta) ** (beta - 1) for theta in (here, proposal))
    if not 0.05 < new / old < 0.95:
        raise NoAnswer("The proposal should be clearly downhill, but not hopeless.")
    extra = proposal * (1 - proposal) / (here * (1 - here))
    return Problem(
        question=f"A Metropolis chain is exploring Beta({alpha}, {beta}). It is at {here}, and "
        f"proposes {proposal}. What is the probability that it moves?",
        code=f"""
            old = {here} ** {alpha - 1} * (1 - {here}) ** {beta - 1}
            new = {proposal} ** {alpha - 1} * (1 - {proposal}) ** {beta - 1}
            answer = min(1, new / old)
        """,
        reasoning=f"The kernel is $\\theta^{alpha - 1}(1-\\theta)^{beta - 1}$. It is {old:.8f} "
        f"here, and {new:.8f} at the proposal. That is downhill, so the chance of moving is the "
        "second divided by the first.",
        hints=["Compare the heights of the kernel at the two places. No constant is needed."],
        mistakes=[
            (old / new, "The ratio is upside down. The proposal goes on top."),
            (extra * new / old, "Each power in a Beta's kernel is one less than its shape."),
            (1 - new / old, "That is the probability that it stays."),
            (1, "Only an uphill proposal is sure to be accepted. This one is downhill."),
        ],
    )


@drill("13-error", draws=range(2000, 21000, 2000), ess=range(50, 950, 50), sd=(0.04, 0.08, 0.12))
def monte_carlo_error(draws: int, ess: int, sd: float) -> Problem:
    return Problem(
        question=f"A chain of {draws:,} draws has an effective sample size of {ess}. The draws' sd "
        f"is {sd}. What is the Monte Carlo error of their mean?",
        code=f"answer = {sd} / {ess} ** 0.5",
        reasoning=f"The draws are worth {ess} independent ones, so the error is {sd}/√{ess}.",
        hints=["How many independent draws is the chain worth?"],
        mistakes=[
            (sd / draws**0.5, "That treats the draws as independent. Use the ESS."),
            (sd / ess, "Divide by the square root of the ESS."),
            (sd, "That is the doubt about θ itself. The error in the mean is much smaller."),
        ],
    )
