"""Lesson 7: is it fair, and which is better?"""

from math import comb

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    PRIOR,
    Beta,
    Choice,
    Estimate,
    Exercise,
    NoAnswer,
    Problem,
    difference,
    drill,
    mark_guess,
    palette,
    prob_greater,
    ratio,
    shade,
)

HEADS, SPINS = 140, 250


def exactly(heads: int, tosses: int, theta: float = 0.5) -> float:
    return comb(tosses, heads) * theta**heads * (1 - theta) ** (tosses - heads)


def draw_hypotheses(ax: Axes) -> None:
    ax.fill_between([0, 1], 1, color=palette.PALE_BLUE, alpha=0.4, linewidth=0)
    ax.plot([0, 1], [1, 1], **PRIOR)
    ax.text(0.02, 0.8, "bent: it is spread evenly", color=palette.BLUE)
    ax.vlines(0.5, 0, 1.5, color=palette.INK, linewidth=3)
    ax.plot(0.5, 1.5, "^", color=palette.INK, markersize=9)
    ax.text(0.48, 1.45, "fair: all the probability is here", ha="right")
    ax.vlines(HEADS / SPINS, 0, 0.5, color=palette.ORANGE, linewidth=2)
    ax.text(HEADS / SPINS + 0.015, 0.3, f"{HEADS} heads in {SPINS}", color=palette.ORANGE)
    ax.set(xlim=(0, 1), ylim=(0, 1.65), yticks=[0, 1])
    ax.set(xlabel="θ, the chance that the euro lands heads", ylabel="prior density")


def draw_marginal_likelihoods(ax: Axes) -> None:
    fair, bent = exactly(HEADS, SPINS), 1 / (SPINS + 1)
    for row, name, probability, colour in [
        (1, "fair", fair, palette.INK),
        (0, "bent", bent, palette.BLUE),
    ]:
        ax.barh(row, probability, height=0.6, color=colour)
        ax.text(probability + 0.015 * fair, row, f"{name}: {probability:.4f}", va="center")
    ax.set(xlim=(0, 1.25 * max(fair, bent)), ylim=(-0.5, 1.5), yticks=[])
    ax.set_xlabel(f"the probability that each gave to {HEADS} heads in {SPINS} spins")


def draw_fair_or_bent(ax: Axes, guess: str | None, revealed: bool) -> None:
    if revealed:
        draw_marginal_likelihoods(ax)
    else:
        draw_hypotheses(ax)
    if guess:
        ax.text(0, 1.04, f"your guess: {guess}", color=palette.PURPLE, transform=ax.transAxes)


Choice(
    name="7a",
    question="We found probability 0.971 that θ is above one half. Which hypothesis do the 140 "
    "heads support?",
    scene="What each hypothesis says about θ. Which gave more probability to exactly 140 heads?",
    options={
        "Bent, by 33 to 1": "That is 0.971 turned into odds, but it compares leaning to "
        "heads with leaning to tails. Against so vague a rival, fair wins by about 2 to 1.",
        "Bent, narrowly": "A coin with θ = 0.56 would fit best. But bent also gave probability "
        "to 10 heads, and to 240, so it had little left for 140. Fair wins by about 2 to 1.",
        "Fair, narrowly": "140 heads is rather unusual for a fair coin, but bent shared its "
        "probability among all 251 possible counts, and did worse by about 2 to 1.",
    },
    right="Fair, narrowly",
    draw=draw_fair_or_bent,
)

DESIGN_A, DESIGN_B = Beta(13, 89), Beta(21, 81)
B_IS_BETTER = prob_greater(DESIGN_B, DESIGN_A)


def draw_overlap(ax: Axes, guess: float, revealed: bool) -> None:
    """The posteriors lie below 0.4 and the guess above 0.5, so one axis serves as two panels."""
    theta = np.linspace(0, 0.4, 161)
    for name, design, colour in ("A", DESIGN_A, palette.GOLD), ("B", DESIGN_B, palette.GREEN):
        ax.plot(theta, design.pdf(theta), color=colour, linewidth=2)
        shade(ax, design, *design.interval(0.95), color=colour)
        ax.text(design.mean, design.pdf(design.mean) + 0.7, name, color=colour, ha="center")
    ax.vlines(0.45, 0, 14, color=palette.GREY, linewidth=0.8)
    ax.hlines(3, 0.5, 1, color=palette.PALE_GREY, linewidth=14)
    if revealed:
        ax.hlines(3, 0.5, B_IS_BETTER, color=palette.PALE_GREEN, linewidth=14)
    for middle, title in (0.2, "θ, the chance of a sale"), (0.75, "probability that B is better"):
        ax.text(middle, -0.21, title, ha="center", transform=ax.transAxes)
    ax.set(xlim=(0, 1.005), ylim=(0, 14), xticks=np.linspace(0, 1, 11), ylabel="density")
    mark_guess(ax, guess, B_IS_BETTER, revealed)


RARE = (
    "For A to be better, the errors in the two estimates must together cancel B's whole lead. "
    "Independent errors seldom add up to so much."
)

Estimate(
    name="7b",
    question="The two 95% intervals overlap a good deal. What is the probability that B's θ is "
    "higher than A's?",
    scene="On the left, the two posteriors, with their 95% intervals shaded. On the right, slide "
    "the line to your guess.",
    scale=(0.5, 1, 0.01),
    start=0.6,
    truth=B_IS_BETTER,
    within=0.03,
    close=RARE,
    too_low=f"Overlap misleads. {RARE}",
    too_high="B leads, but a hundred visits each are too few to be so sure.",
    draw=draw_overlap,
)

Exercise(
    "7.1",
    code="""
        odds = (0.8 / 0.2) / 6
        answer = odds / (1 + odds)
    """,
    reasoning="Your odds on fair were 4 to 1. The data divide them by 6, which leaves 4 to 6. "
    "That is a probability of 4/10.",
    hints=[
        "Turn 0.8 into odds: the probability for, divided by the probability against.",
        "The data favour bent, so they *divide* the odds on fair by 6.",
        "To turn odds back into a probability, use odds / (1 + odds).",
    ],
    mistakes=[
        (0.8 / 6, "You divided the probability. A Bayes factor works on the odds."),
        (0.8 * 6, "A probability cannot pass 1. A Bayes factor works on the odds."),
        (4 / 6, "Those are the new odds. Turn them back into a probability."),
        (24 / 25, "You moved the odds towards fair, but these data favour bent."),
        (1 / 7, "That starts from even odds. Your own prior is missing."),
        (0.6, "That is the probability that it is bent."),
    ],
)

Exercise(
    "7.2",
    code="""
        from betalib import Beta, prob_greater

        answer = prob_greater(Beta(12, 12), Beta(10, 22))
    """,
    reasoning="The new treatment's posterior is Beta(12, 12), and the old one's is Beta(10, 22). "
    "Draw a θ from each, many times, and find how often the new one's is the higher. "
    "`prob_greater` integrates, and needs no draws.",
    hints=[
        "Build a posterior for each treatment.",
        "`prob_greater(first, second)` is the probability that the first is the higher.",
    ],
    mistakes=[
        (
            prob_greater(Beta(10, 22), Beta(12, 12)),
            "That is the chance that the old one is better.",
        ),
        (prob_greater(Beta(12, 23), Beta(10, 31)), "You added trials where the failures belong."),
        (Beta(12, 12).sf(0.3), "You treated the old cure rate as known. It is uncertain too."),
        (Beta(10, 22).cdf(0.5), "You treated the new cure rate as known. It is uncertain too."),
        (prob_greater(Beta(11, 11), Beta(9, 21)), "You used the bare counts, with no flat prior."),
    ],
    tolerance=0.0042,  # over 4.5 standard errors of a simulation with 100,000 draws
    needs_python=True,
)

Exercise(
    "7.3",
    defines="bayes_factor",
    code="""
        from math import comb

        def bayes_factor(prior, heads, tosses):
            if_fair = comb(tosses, heads) / 2**tosses
            return if_fair / prior.predictive(tosses).pmf(heads)
    """,
    cases=[(Beta(10, 10), 5, 20), (Beta(1, 1), 13, 30), (Beta(6, 2), 9, 12)],
    reasoning="Divide the probability of the data for a fair coin by their probability under the "
    "prior's predictive.",
    hints=[
        "You need the probability of exactly `heads` under each hypothesis, as in section 2.",
        "For the bent coin it is `prior.predictive(tosses).pmf(heads)`.",
    ],
    mistakes=[
        (
            lambda prior, s, n: prior.predictive(n).pmf(s) / exactly(s, n),
            "That is the factor in favour of bent. Turn it upside down.",
        ),
        (
            lambda prior, s, n: 0.5**n / prior.predictive(n).pmf(s),
            "Your fair coin counts only one order of the tosses, but the predictive counts all.",
        ),
        (
            lambda prior, s, n: exactly(s, n) / prior.update(s, n - s).predictive(n).pmf(s),
            "You let the bent hypothesis see the data before predicting them. Use its prior.",
        ),
        (
            lambda prior, s, n: exactly(s, n) / exactly(s, n, prior.mean),
            "You plugged in the prior's mean. A marginal likelihood averages over the whole prior.",
        ),
        (
            lambda prior, s, n: exactly(s, SPINS) / prior.predictive(n).pmf(s),
            f"Your fair coin is still the euro, with its {SPINS} spins. Use the tosses passed in.",
        ),
        (
            lambda prior, s, n: exactly(s, n) * (n + 1),
            "Your bent coin always has the flat prior. Use the prior that is passed in.",
        ),
    ],
)

SHOP_A, SHOP_B = Beta(121, 881), Beta(151, 851)

Exercise(
    "7.4",
    code="""
        from betalib import Beta, difference

        answer = difference(Beta(151, 851), Beta(121, 881)).sf(0.02)
    """,
    reasoning="B's posterior is Beta(151, 851), and A's is Beta(121, 881). The answer is the area "
    "to the right of 0.02 under the posterior of their difference. Section 3's sliders show it, "
    "at a share of 0.15 and 1,000 visits.",
    hints=[
        "You need an area under the posterior of B's gain. Where does that area start?",
        "The sliders under *Is the gain large enough?* in section 3 can show these results: B's "
        "share is 150 in 1,000.",
    ],
    python_hint="`difference(first, second).sf(x)` is the area to the right of `x`.",
    mistakes=[
        (
            prob_greater(SHOP_B, SHOP_A),
            "That is the probability that B gains anything at all. It must gain more than 0.02.",
        ),
        (
            difference(SHOP_B, SHOP_A).cdf(0.02),
            "That is the probability of gaining less than 0.02.",
        ),
        (0.15 - 0.12, "That is the gain that was seen. How probable is a true gain above 0.02?"),
        (difference(SHOP_A, SHOP_B).sf(0.02), "That is for A's gain over B. Subtract A from B."),
        (SHOP_B.sf(0.12 + 0.02), "You treated A's θ as known. It is uncertain too."),
        (SHOP_A.cdf(0.15 - 0.02), "You treated B's θ as known. It is uncertain too."),
        (
            ratio(SHOP_B, SHOP_A).sf(1.02),
            "That is for a ratio above 1.02. A gain in sales per visit is a difference.",
        ),
    ],
    tolerance=0.0085,  # over 4.5 standard errors of a simulation with 100,000 draws
)


@drill("7-odds", percent=range(10, 95, 5), factor=range(2, 13), favoured=["fair", "bent"])
def new_probability(percent: int, factor: int, favoured: str) -> Problem:
    odds = percent / (100 - percent)
    for_fair = factor if favoured == "fair" else 1 / factor
    step = "multiply" if favoured == "fair" else "divide"
    after = odds * for_fair
    return Problem(
        question=f"You think that a coin is fair with probability {percent / 100}. New data have "
        f"a Bayes factor of {factor} in favour of *{favoured}*. What is your probability that it "
        "is fair now?",
        code=f"answer = {after} / (1 + {after})",
        reasoning=f"Your prior odds on fair are {percent}/{100 - percent} = {odds:.4g}. The data "
        f"favour {favoured}, so {step} by {factor}, which gives posterior odds of {after:.4g}. "
        "Then p = odds / (1 + odds).",
        mistakes=[
            (after, "Those are the posterior odds. Turn them back into a probability."),
            (percent / 100 * for_fair, "A Bayes factor works on the odds, not the probability."),
            (odds / (for_fair + odds), f"You moved the wrong way: the data favour {favoured}."),
            (for_fair / (1 + for_fair), "That starts from even odds. Your prior is missing."),
            (1 / (1 + after), "That is the probability that it is bent."),
        ],
    )


@drill("7-bayes-factor", tosses=range(6, 15), heads=range(1, 14))
def factor_for_fair(tosses: int, heads: int) -> Problem:
    if heads >= tosses:
        raise NoAnswer("There must be some tails.")
    orders, fair = comb(tosses, heads), exactly(heads, tosses)
    return Problem(
        question=f"A coin gives {heads} of its {tosses} tosses as heads, which can happen in "
        f"{orders:,} orders. What is the Bayes factor for an exactly fair coin, against a bent "
        "one with a uniform prior?",
        code=f"answer = {orders} / 2**{tosses} * {tosses + 1}",
        reasoning=f"Fair gives each order probability 1/{2**tosses:,}, so its marginal likelihood "
        f"is {orders:,}/{2**tosses:,} = {fair:.4g}. A uniform prior makes all {tosses + 1} counts, "
        f"from 0 to {tosses}, equally likely, so bent's is 1/{tosses + 1}. Divide the first by "
        "the second.",
        mistakes=[
            (1 / (fair * (tosses + 1)), "That is the factor for bent. Turn it upside down."),
            (fair, "That is fair's marginal likelihood. Divide it by bent's."),
            (fair * tosses, f"There are {tosses + 1} possible counts, since 0 is one of them."),
            ((tosses + 1) / 2**tosses, "Your fair coin counts only one order of the tosses."),
        ],
    )
