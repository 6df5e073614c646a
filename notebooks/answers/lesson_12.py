"""Lesson 12: deciding."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import betainc, comb

from betalib import (
    POSTERIOR,
    TRUTH,
    Beta,
    Estimate,
    Exercise,
    NoAnswer,
    Problem,
    drill,
    expected_loss,
    mark_guess,
    palette,
    plot_density,
    prob_best,
)

GIFT_SHARE = Beta(2, 8)
BEST_SHARE = GIFT_SHARE.quantile(4 / 5)


def draw_boxes(ax: Axes, guess: float, revealed: bool) -> None:
    xlabel = "θ, the share of customers who would take a box"
    plot_density(ax, GIFT_SHARE, top=4.5, xlim=(0, 0.7), xlabel=xlabel, **POSTERIOR)
    ax.set_xlabel(xlabel)
    if revealed:  # on an axis of θ, "the truth" would be read as the true θ
        ax.axvline(BEST_SHARE, label="the best choice", **TRUTH)
    mark_guess(ax, guess, BEST_SHARE, revealed=False)


Estimate(
    name="12a",
    question="A missing box costs four times as much as a spare one. For what share of its "
    "customers should the shop buy a box?",
    scene="The shop's posterior. Slide the line to the share that you would choose.",
    scale=(0, 0.7, 0.01),
    start=0.05,
    truth=BEST_SHARE,
    within=0.03,
    close="The shop should lean towards the cheaper mistake, but only so far.",
    too_low="A missing box is the more costly mistake, so aim well above the middle.",
    too_high="It is right to aim high, but spare boxes cost something too. That far up, one more "
    "box is too seldom needed.",
    traps={
        1 / 8: "That is near the most likely share, but the boxes would probably run out.",
        GIFT_SHARE.mean: "That is near the mean, which treats the two mistakes alike.",
    },
    draw=draw_boxes,
)

DESIGNS = [Beta(121, 2281), Beta(142, 2240), Beta(151, 2261)]
SALES_LOST = 1000 * expected_loss(DESIGNS)[2]


def draw_sales(ax: Axes, guess: float, revealed: bool) -> None:
    made = 1000 * DESIGNS[2].mean
    ax.barh(1, made, 0.6, color=palette.PALE_GREEN)
    if revealed:
        ax.barh(0, SALES_LOST, 0.6, color=palette.PALE_ORANGE)
    else:
        ax.text(2, 0, "?", va="center", size=20, color=palette.GREY)
    ax.set(xlim=(0, 65), ylim=(-0.6, 1.8), xlabel="sales expected in 1,000 visits, with design C")
    ax.set_yticks([0, 1], ["missed", "made"])
    mark_guess(ax, guess, SALES_LOST, revealed)


Estimate(
    name="12b",
    question="C makes about 63 sales in 1,000 visits. How many more should the shop expect if it "
    "could be told, for certain, which design is the best?",
    scene="The sales that C makes. Slide the line to the sales that choosing it now would miss.",
    scale=(0, 30, 0.5),
    start=12,
    truth=SALES_LOST,
    within=1.1,
    close="Usually C is the best, and nothing is lost. When it is not, it is seldom far behind.",
    too_low="C may not be the best, so knowing for certain is worth something.",
    too_high="Usually C is the best, and nothing is lost. When it is not, it is seldom far behind.",
    traps={
        21: "That is a third of the sales. But a wrong choice loses only the gap between two "
        "designs, and not every sale."
    },
    draw=draw_sales,
    format=".1f",
)

ASKED = np.arange(10, 401, 10)


def false_alarms() -> list[float]:
    """For a fair vote, the probability of having announced a winner by each look."""
    batch = comb(10, np.arange(11)) / 2**10
    running, announced = np.ones(1), []  # the probability of each count, with no announcement yet
    for n in ASKED:
        running, s = np.convolve(running, batch), np.arange(n + 1)
        running[betainc(1 + s, 1 + n - s, 0.5) < 0.05] = 0
        announced.append(1 - running.sum())
    return announced


FALSE_ALARMS = false_alarms()


def draw_alarms(ax: Axes, guess: float, revealed: bool) -> None:
    shown = len(ASKED) if revealed else 1
    ax.vlines(ASKED[:shown], 0, FALSE_ALARMS[:shown], color=palette.PALE_ORANGE, linewidth=8)
    if not revealed:
        ax.vlines(ASKED[1:], 0, 0.6, color=palette.PALE_GREY, alpha=0.3, linewidth=8)
        ax.text(ASKED[0] + 8, 0.02, "her first look", color=palette.ORANGE)
        ax.text(ASKED[-1], 0.02, "?", ha="center", size=20, color=palette.GREY)
    ax.set(xlim=(0, 410), ylim=(0, 0.65), xlabel="customers asked")
    ax.set_ylabel("chance of having announced")
    mark_guess(ax, guess, FALSE_ALARMS[-1], revealed, vertical=False)


Estimate(
    name="12c",
    question="In truth the logos are equally good. She checks the result once every ten "
    "customers. What is the probability that she announces that the new one is better?",
    scene="Each column is a look, and the first is filled in. How high is the last?",
    scale=(0, 0.6, 0.01),
    start=0.45,
    truth=FALSE_ALARMS[-1],
    within=0.05,
    close="Every look is another chance for a lucky run to cross the line.",
    too_low="She needs to cross the line only once, and she has forty tries.",
    too_high="The looks share most of their data, so they are far from forty separate tries.",
    traps={0.05: "That is about right for one look, fixed in advance. She takes forty."},
    draw=draw_alarms,
)

Exercise(
    "12.1",
    code="""
        answer = (0 + 0.04 + 0 + 0.09 + 0) / 5
    """,
    reasoning="In draws 1, 3 and 5 the new treatment is the better, so its loss is 0. In the "
    "other two it falls short by 0.04 and 0.09. Average over all five.",
    hints=[
        "In each draw, the loss is the higher θ minus the new treatment's θ.",
        "A draw in which the new treatment wins has a loss of 0, and still counts in the average.",
    ],
    mistakes=[
        (0.13 / 2, "You averaged only the draws with a loss. Those with none count too."),
        (0.13, "That is the total. Divide by the number of draws."),
        (2 / 5, "That is how often the new treatment is worse. The loss asks by how much."),
        (0.36 / 5, "That is the expected loss of choosing the old treatment."),
        (0.23 / 5, "That is the average gain. A win has a loss of 0, and cancels nothing."),
        (-0.23 / 5, "A loss is never negative. Where the new treatment wins, its loss is 0."),
    ],
)

NO_SHOWS = Beta(5, 45)

Exercise(
    "12.2",
    code="""
        from betalib import Beta

        answer = Beta(5, 45).quantile(0.1)
    """,
    reasoning="Here too low costs *k* = 1/9 times as much as too high, and *k* / (*k* + 1) is "
    "0.1. The airline should risk the costly mistake only one time in ten.",
    hints=[
        "Which mistake costs more? Should the estimate be above or below the middle?",
        "In the table of section 1, *k* is the cost of too low over the cost of too high.",
    ],
    mistakes=[
        (NO_SHOWS.quantile(0.9), "That guards against being too low, which is the cheap mistake."),
        (0.1, "That is the mean, or the quantile's probability. Find the θ with 0.1 below it."),
        (NO_SHOWS.median, "The median is best when the two mistakes cost the same."),
        (NO_SHOWS.quantile(1 / 9), "Costs of 9 to 1 make the probability 1/10, and not 1/9."),
    ],
    tolerance=0.022,  # 4.5 standard errors of the quantile of 50,000 draws
)

Exercise(
    "12.3",
    code="""
        answer = 4 * 0.3 * 0.7 / 0.05**2 - 40 - 1
    """,
    reasoning="The prior's mean is 0.3. The margin needs α + β + *n* + 1 to be 4 × 0.3 × 0.7 / "
    "0.05², which is 336. The prior already supplies 40 of that.",
    hints=[
        "Square both sides of the formula, and solve for α + β + *n* + 1.",
        "μ is 12 / 40. Remember to take away the prior's strength.",
    ],
    mistakes=[
        (336, "That is α + β + n + 1. The prior supplies part of it."),
        (335, "You left out the prior, which is worth 40 patients."),
        (333, "That is for a flat prior. Yours is worth 40 patients."),
        (296, "Nearly: the formula also has a 1 to take away."),
        (43, "That makes one standard deviation 0.05. The margin is two."),
        (127, "Squaring the formula turns the 2 into a 4."),
        (359, "That is for a rate of one half. Use the prior's mean."),
    ],
)

Exercise(
    "12.4",
    code="""
        from betalib import Beta, prob_best

        answer = prob_best([Beta(1, 1), Beta(15, 5)])[0]
    """,
    reasoning="The new arm is played if its draw is the higher. That draw is flat, so it beats a "
    "given θ with probability 1 − θ. Averaged over the old arm's Beta(15, 5), this is 1 − 15/20.",
    hints=[
        "An arm is played with the probability that it is the best.",
        "The posteriors are Beta(1, 1) and Beta(15, 5). How often does a flat draw beat θ?",
    ],
    mistakes=[
        (0.75, "That is the probability that it plays the old arm."),
        (4 / 18, "You used the old arm's bare counts. Add its flat prior."),
        (0, "That is always playing the higher mean. Thompson sampling compares random draws."),
        (0.5, "That is an even split. The old arm has earned more than that."),
        (0.4, "That shares the plays in proportion to the means. Compare draws instead."),
    ],
    tolerance=0.055,  # 4.5 standard errors of 20,000 draws
)

Exercise(
    "12.5",
    defines="worth_of_testing",
    code="""
        from betalib import expected_loss

        def worth_of_testing(posteriors, future_visits, profit):
            return min(expected_loss(posteriors)) * future_visits * profit
    """,
    cases=[
        ([Beta(18, 84), Beta(21, 81)], 5000, 12),
        ([Beta(31, 171), Beta(2, 15), Beta(24, 180)], 800, 2.5),
        ([Beta(200, 800), Beta(0.4, 1)], 20_000, 3),
    ],
    reasoning="With no more testing, you would choose the design of least expected loss. Perfect "
    "knowledge would save that loss on every visit, and no test can do better.",
    hints=[
        "The best that a test could do is to tell you the best design for certain.",
        "Which design would you choose today, and what is its expected loss on one visit?",
    ],
    mistakes=[
        (
            lambda betas, n, profit: max(expected_loss(betas)) * n * profit,
            "That is the loss from the worst choice. Today you would make the best one.",
        ),
        (
            lambda betas, n, profit: (1 - max(prob_best(betas))) * n * profit,
            "That uses the chance of being wrong. A wrong choice loses only the gap in θ.",
        ),
        (
            lambda betas, n, profit: expected_loss(betas)[np.argmax(prob_best(betas))] * n * profit,
            "The design most likely to be the best need not have the least expected loss.",
        ),
        (
            lambda betas, n, profit: min(expected_loss(betas)) * n,
            "That is in sales. Turn it into money.",
        ),
        (
            lambda betas, n, profit: min(expected_loss(betas)) * profit,
            "That is for one visit. Count them all.",
        ),
    ],
    tolerance=0.1,  # 4.5 standard errors of 10,000 draws, in the case where they vary most
)


def visits_each(rate: float, gap: float, sds: float = 2.8) -> float:
    return 2 * rate * (1 - rate) * (sds / gap) ** 2


Exercise(
    "12.6",
    code="""
        answer = 2 * 0.115 * (1 - 0.115) * (2.8 / 0.03) ** 2
    """,
    reasoning="The gap is 0.03, and the rate midway between the two is 0.115. The formula is "
    "rough, so plan on about 1,800 visits for each design. The whole test needs twice as many.",
    hints=[
        "This is a question about a difference, so use the formula that has the gap in it.",
        "The gap is 0.13 − 0.10, and μ is midway between the two rates.",
    ],
    mistakes=[
        (visits_each(0.115, 0.03) / 2, "Both rates are uncertain, so the variance is doubled."),
        (visits_each(0.115, 0.03) * 2, "That is for the two designs together."),
        (visits_each(0.1, 0.03), "That takes μ as the old rate. Use the rate midway."),
        (visits_each(0.13, 0.03), "That takes μ as the new rate. Use the rate midway."),
        (
            visits_each(0.115, 0.03, sds=2),
            "That makes the margin equal to the gap, for a power of only about one half. Use 2.8.",
        ),
        (
            4 * 0.115 * 0.885 / 0.03**2 - 3,
            "That measures one rate to within 0.03. Showing a difference takes more.",
        ),
    ],
    tolerance=0.02,  # a sample size may be rounded up
)


@drill("12-quantile", low=range(1, 13), high=range(1, 13))
def which_quantile(low: int, high: int) -> Problem:
    if low == high:
        raise NoAnswer("Equal costs are not lopsided.")
    return Problem(
        question=f"An estimate costs £{low} for each unit by which it is too low, and £{high} for "
        "each unit by which it is too high. The best estimate is a quantile of the posterior. "
        "What probability lies below it?",
        code=f"answer = {low} / ({low} + {high})",
        reasoning=f"Let *q* be the probability below the estimate. Raising it by a unit costs "
        f"{high} × *q*, and saves {low} × (1 − *q*). These balance at *q* = {low} / {low + high}.",
        mistakes=[
            (high / (low + high), "That leans towards the more costly mistake. Swap the costs."),
            (0.5, "The median is best only when the two mistakes cost the same."),
            (low / high, "That is k, the ratio of the costs. The probability is k / (k + 1)."),
        ],
    )


@drill(
    "12-loss",
    wrong=[0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4],
    gap=[0.002, 0.004, 0.005, 0.008, 0.012],
    visits=range(20_000, 200_001, 20_000),
)
def sales_lost(wrong: float, gap: float, visits: int) -> Problem:
    return Problem(
        question=f"Your leading design is the best with probability {1 - wrong:g}. If it is not, "
        f"its chance of a sale is below the best one's by {gap}, on average. How many sales do "
        f"you expect to lose in {visits:,} visits by choosing it now?",
        code=f"answer = {wrong} * {gap} * {visits}",
        reasoning=f"The loss is 0 unless you are wrong, which has probability {wrong}. So the "
        f"expected loss is {wrong} × {gap} = {wrong * gap:g} a visit, and there are {visits:,}.",
        mistakes=[
            (gap * visits, "That is the loss if you are wrong. Usually you are not."),
            ((1 - wrong) * gap * visits, "Multiply by the probability of being wrong, not right."),
            (wrong * visits, "A wrong choice loses only the gap, and not a sale on every visit."),
            (wrong * gap, "That is for one visit."),
        ],
    )


@drill(
    "12-size",
    rate=[0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.8],
    margin=[0.02, 0.025, 0.05],
    strength=range(20, 101, 20),
)
def sample_size(rate: float, margin: float, strength: int) -> Problem:
    total = round(4 * rate * (1 - rate) / margin**2)
    return Problem(
        question=f"Your prior has mean {rate} and α + β = {strength}. How many trials do you need "
        f"for a margin of {margin}, if the margin is 2 √(μ(1 − μ) / (α + β + *n* + 1))?",
        code=f"answer = {total} - {strength} - 1",
        reasoning=f"α + β + *n* + 1 must be 4 × {rate} × {1 - rate:g} / {margin}², which is "
        f"{total:,}. Take away the prior's {strength}, and 1.",
        mistakes=[
            (total, "That is α + β + n + 1. The prior supplies part of it."),
            (total / 2 - strength - 1, "Squaring the formula turns the 2 into a 4."),
            (total / 4 - strength - 1, "The margin is two standard deviations, and not one."),
        ],
    )
