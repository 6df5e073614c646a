"""Lesson 6: predicting and checking."""

from math import comb

import numpy as np
from matplotlib.axes import Axes

from betalib import POSTERIOR, PRIOR, Beta, Estimate, Exercise, mark_guess, plot_density


def binomial(k: int, n: int, theta: float) -> float:
    return comb(n, k) * theta**k * (1 - theta) ** (n - k)


PLUGGED_IN = sum(binomial(k, 20, 0.25) for k in range(10, 21))
WINS = Beta(3, 9).predictive(20).sf(9)


def draw_bet(ax: Axes, guess: float, revealed: bool) -> None:
    ax.barh([1, 0], [PLUGGED_IN, WINS * revealed], height=0.5, color=["#BBBBBB", "#A9CFC4"])
    ax.set(xlim=(0, 0.2), ylim=(-0.6, 1.6), xlabel="her chance of winning")
    ax.set_yticks([1, 0], ["known", "unsure"])
    mark_guess(ax, guess, WINS, revealed)


Estimate(
    name="6a",
    question=f"If θ were known to be 0.25, her chance would be {PLUGGED_IN:.3f}. But you are "
    "unsure: θ might be higher, or lower. What is her chance, allowing for that?",
    scene="The grey bar is her chance when θ is known. Slide to her chance when it is not.",
    scale=(0, 0.2, 0.002),
    start=0.16,
    truth=WINS,
    within=0.012,
    format=".3f",
    close="It is six times larger. A higher θ helps her far more than a lower θ can hurt her.",
    too_low="It rises more than that. A higher θ helps her far more than a lower θ can hurt her.",
    too_high="It does rise, but not so far: θ is still probably well below one half.",
    traps={
        PLUGGED_IN: "Higher and lower do not cancel. A lower θ can take only a little from her "
        "tiny chance, and a higher θ can add a great deal."
    },
    draw=draw_bet,
)

ROUGHLY_FAIR = Beta(10, 10)
INTERVALS = np.array([ROUGHLY_FAIR.update(s, 20 - s).interval(0.95) for s in range(21)])
COVERED = sum(binomial(s, 20, 0.2) for s, (low, high) in enumerate(INTERVALS) if low <= 0.2 <= high)


def draw_coverage(ax: Axes, guess: float, revealed: bool) -> None:
    plot_density(ax, ROUGHLY_FAIR, top=7, label="prior", **PRIOR)
    ax.axvline(0.2, color="black", linewidth=1)
    ax.text(0.62, 6, f"your guess: {guess:.0%} of the time")
    if revealed:
        typical = ROUGHLY_FAIR.update(4, 16)
        plot_density(
            ax, typical, 0.95, top=7, label="posterior after a typical 4 of 20", **POSTERIOR
        )
        ax.text(0.62, 5, f"the truth: {COVERED:.0%} of the time", weight="bold")


Estimate(
    name="6b",
    question="Unknown to you, the coin's true θ is 0.2. How often will your 95% credible interval "
    "contain 0.2?",
    scene="Your prior, and a black line at the true θ.",
    scale=(0, 1, 0.01),
    start=0.7,
    truth=COVERED,
    within=0.07,
    format=".0%",
    close="The prior is worth as much as the data, and drags every interval towards one half.",
    too_low="The prior does drag the interval away, but a run with few heads still reaches 0.2.",
    too_high="Less often than that. This prior drags every interval towards one half.",
    traps={
        0.95: "A confidence interval would promise 95%. A credible interval trusts the prior, and "
        "this prior drags it away from the truth."
    },
    draw=draw_coverage,
)

Exercise(
    "6.1",
    code="answer = 3 / 12 * 4 / 13",
    reasoning="The first head has probability 3/12. After it you would believe Beta(4, 9), so the "
    "second has probability 4/13. `Beta(3, 9).predictive(2).pmf(2)` agrees.",
    hints=[
        "The chance of the first head is the mean. What would you believe after seeing it?",
        "Multiply the mean now by the mean after one more head.",
    ],
    mistakes=[
        (0.25**2, "You plugged in the mean twice. The first head would change your mind about θ."),
        (0.25, "That is the chance of just the first head."),
        (3 / 12 * 4 / 12, "After the first head the strength grows too, as well as α."),
    ],
)

Exercise(
    "6.2",
    code="""
        from betalib import Beta

        answer = Beta(8, 3).predictive(15).sf(11)
    """,
    reasoning="The posterior is Beta(8, 3). At least 12 is the same as more than 11.",
    hints=[
        "Update first, then ask the posterior for its `predictive(15)`.",
        "`sf(k)` is the probability of *more than* `k`. Which `k` do you need?",
    ],
    mistakes=[
        (Beta(8, 3).predictive(15).sf(12), "That is more than 12, which leaves out 12 itself."),
        (Beta(8, 3).predictive(15).pmf(12), "That is exactly 12. More would do as well."),
        (Beta(8, 3).predictive(15).cdf(12), "That is 12 or fewer: the wrong side."),
        (Beta(8, 3).sf(12 / 15), "That is about θ. The question is about the next 15 patients."),
        (Beta(8, 10).predictive(15).sf(11), "You added the trials where the failures belong."),
        (Beta(7, 2).predictive(15).sf(11), "You used the bare counts. The flat prior is missing."),
        (
            sum(binomial(k, 15, 8 / 11) for k in range(12, 16)),
            "You plugged in the mean, which forgets that θ is uncertain.",
        ),
    ],
)

Exercise(
    "6.3",
    defines="surprise",
    code="""
        def surprise(prior, successes, trials):
            expected = prior.predictive(trials)
            return min(expected.cdf(successes), expected.sf(successes - 1))
    """,
    cases=[(Beta(2, 8), 9, 15), (Beta(12, 4), 5, 12), (Beta(3, 3), 17, 20)],
    reasoning="Use the prior's predictive, since it is the prior that is on trial. Both tails must "
    "include the count that was seen, so the upper one is `sf(successes - 1)`.",
    hints=[
        "Start with `prior.predictive(trials)`.",
        "`cdf(k)` includes `k`, but `sf(k)` does not.",
        "Take the `min` of the two tails.",
    ],
    mistakes=[
        (
            lambda prior, s, n: min(prior.predictive(n).cdf(s), prior.predictive(n).sf(s)),
            "Your upper tail leaves out the count that was seen.",
        ),
        (
            lambda prior, s, n: prior.predictive(n).cdf(s),
            "That is only the lower tail. Too many successes can be a surprise as well.",
        ),
        (
            lambda prior, s, n: prior.predictive(n).pmf(s),
            "That is the chance of exactly this count. Include the more extreme ones too.",
        ),
        (
            lambda prior, s, n: (prior.predictive(n).cdf(s), prior.predictive(n).sf(s - 1)),
            "Those are both tails. Return the smaller, with min(a, b).",
        ),
    ],
)
