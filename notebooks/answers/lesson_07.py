"""Lesson 7: is it fair, and which is better?"""

from math import comb

import numpy as np
from matplotlib.axes import Axes

from betalib import GUESS, POSTERIOR, Beta, Choice, Estimate, Exercise, plot_density, prob_greater


def if_fair(heads: int, tosses: int) -> float:
    return comb(tosses, heads) / 2**tosses


def draw_race(ax: Axes, guess: str | None, revealed: bool) -> None:
    for place, chance in enumerate([if_fair(140, 250), 1 / 251]):
        ax.bar(place, chance * revealed, width=0.5, color="#9CC3DE")
        ax.text(
            place, chance * revealed + 0.0003, f"{chance:.4f}" if revealed else "?", ha="center"
        )
    if guess:
        ax.text(0.5, 0.0108, f"your guess: {guess.lower()}", ha="center", color=GUESS["color"])
    ax.set(xlim=(-0.6, 1.6), ylim=(0, 0.012), ylabel="probability of 140 heads")
    ax.set_xticks([0, 1], ["fair", "bent"])
    ax.set_yticks([0, 0.01])


Choice(
    name="7a",
    question="We found probability 0.971 that θ is above one half. Which theory do the 140 heads "
    "support?",
    scene="How much probability did each theory give to exactly 140 heads?",
    options={
        "Bent, by 33 to 1": "That is 0.971 turned into odds, but it compares leaning to "
        "heads with leaning to tails. Against the vague bent theory, fair wins.",
        "Bent, just": "A coin with θ = 0.56 would fit best. But the bent theory also "
        "bet on 10 heads, and on 240, and so had little left for 140. Fair wins.",
        "Fair, just": "140 heads is rather unusual for a fair coin, but the bent "
        "theory spread its bets over all 251 possible counts, and did worse.",
    },
    right="Fair, just",
    draw=draw_race,
)

DESIGN_A, DESIGN_B = Beta(13, 89), Beta(21, 81)
B_IS_BETTER = prob_greater(DESIGN_B, DESIGN_A)


def draw_overlap(ax: Axes, guess: float, revealed: bool) -> None:
    if revealed:
        theta = np.linspace(0, 1, 501)
        gain = np.linspace(-1, 1, 1001)
        density = np.convolve(DESIGN_B.pdf(theta), DESIGN_A.pdf(theta)[::-1]) / 500
        ax.plot(gain, density, **POSTERIOR)
        ax.fill_between(gain, density, where=gain >= 0, color=POSTERIOR["color"], alpha=0.2)
        ax.set(xlim=(-0.15, 0.35), ylim=(0, 14), xlabel="B's θ minus A's θ", ylabel="density")
        ax.text(0.17, 10, f"the truth: {B_IS_BETTER:.2f} is above 0", weight="bold")
    else:
        plot_density(ax, DESIGN_A, 0.95, top=14, label="design A", color="#777777", linestyle="--")
        plot_density(ax, DESIGN_B, 0.95, top=14, xlim=(0, 0.5), label="design B", **POSTERIOR)
    ax.text(0.64, 0.86, f"your guess: {guess:.2f}", color=GUESS["color"], transform=ax.transAxes)


Estimate(
    name="7b",
    question="The two 95% intervals overlap a good deal. What is the probability that B's θ is "
    "higher than A's?",
    scene="Two overlapping hills, with their 95% intervals shaded.",
    scale=(0.5, 1, 0.01),
    start=0.6,
    truth=B_IS_BETTER,
    within=0.03,
    close="For A to win, it must be on its high side just when B is on its low side. That is rare.",
    too_low="Overlap misleads. For A to win, it must be on its high side just when B is on its "
    "low side, and that is rare.",
    too_high="B leads, but a hundred visits each cannot make that certain.",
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
        (1 / 7, "That starts from even odds. Your own starting belief is missing."),
        (0.6, "That is the probability that it is bent."),
    ],
)

Exercise(
    "7.2",
    code="""
        from betalib import Beta, prob_greater

        answer = prob_greater(Beta(12, 12), Beta(10, 22))
    """,
    reasoning="The new treatment's posterior is Beta(12, 12), and the old one's is Beta(10, 22).",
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
        (prob_greater(Beta(11, 11), Beta(9, 21)), "You used the bare counts, with no flat prior."),
    ],
    tolerance=0.001,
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
        "You need the probability of exactly `heads` under each theory, as in section 2.",
        "For the bent coin it is `prior.predictive(tosses).pmf(heads)`.",
    ],
    mistakes=[
        (
            lambda prior, s, n: prior.predictive(n).pmf(s) / if_fair(s, n),
            "That is the factor in favour of bent. Turn it upside down.",
        ),
        (
            lambda prior, s, n: 0.5**n / prior.predictive(n).pmf(s),
            "Your fair coin counts only one order of the tosses, but the predictive counts all.",
        ),
        (
            lambda prior, s, n: if_fair(s, n) / prior.update(s, n - s).predictive(n).pmf(s),
            "You let the bent theory see the data before predicting them. Use its prior.",
        ),
        (
            lambda prior, s, n: if_fair(s, n) * (n + 1),
            "Your bent coin always has the flat prior. Use the prior that is passed in.",
        ),
    ],
)
