"""Lesson 6: predicting and checking."""

from math import sqrt

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy.special import bdtr, bdtrc  # the binomial's cdf and sf, as functions of (k, n, θ)

from betalib import Beta, Estimate, Exercise, Problem, drill, mark_guess, palette

THETA = np.linspace(0, 1, 201)


def draw_backdrop(ax: Axes, beta: Beta, height: float, colour: str, name: str) -> None:
    """A density's shape, behind a picture whose upright axis measures something else."""
    density = beta.pdf(THETA)
    ax.fill(THETA, height * density / density.max(), color=colour, alpha=0.5, linewidth=0)
    ax.text(beta.mode or beta.mean, 0.62 * height, f"{name}\n(not to scale)", ha="center")


COIN_B, TOSSES, TO_WIN = Beta(3, 9), 20, 10
PLUGGED_IN = float(bdtrc(TO_WIN - 1, TOSSES, COIN_B.mean))
WINS = COIN_B.predictive(TOSSES).sf(TO_WIN - 1)


def draw_bet(ax: Axes, guess: float, revealed: bool) -> None:
    draw_backdrop(ax, COIN_B, 0.2, palette.PALE_GREEN, "your posterior")
    ax.plot(THETA, bdtrc(TO_WIN - 1, TOSSES, THETA), color=palette.ORANGE, label="if θ is known")
    ax.plot(COIN_B.mean, PLUGGED_IN, "o", color=palette.ORANGE)
    ax.set(xlim=(0, 0.65), ylim=(0, 0.22), yticks=[0, 0.1, 0.2])
    ax.set(xlabel="θ, the chance that coin B lands heads", ylabel="her chance of winning")
    mark_guess(ax, guess, WINS, revealed, vertical=False)


LOPSIDED = "A higher θ helps her far more than a lower θ can hurt her."

Estimate(
    name="6a",
    question=f"If θ were known to be {COIN_B.mean:g}, her chance would be {PLUGGED_IN:.3f}. But "
    "you are unsure: θ might be higher, or lower. What is her chance, allowing for that?",
    scene="The curve is her chance at each θ, and the dot is the plug-in answer. Slide the line to "
    "her chance when θ is unknown.",
    scale=(0, 0.2, 0.002),
    start=0.18,
    truth=WINS,
    within=0.012,
    format=".3f",
    close=f"Her chance is {WINS / PLUGGED_IN:.0f} times what plugging in gave. {LOPSIDED}",
    too_low=f"Her chance climbs well above the {PLUGGED_IN:.3f} from plugging in. {LOPSIDED}",
    too_high="Her chance does rise, but not so far: θ is still probably well below one half.",
    traps={
        PLUGGED_IN: "You kept her chance tiny, as plugging in does. But higher and lower do not "
        f"cancel. {LOPSIDED}"
    },
    draw=draw_bet,
)

ROUGHLY_FAIR, TRUE_THETA = Beta(10, 10), 0.2
INTERVALS = [ROUGHLY_FAIR.update(heads, TOSSES - heads).interval() for heads in range(TOSSES + 1)]
RESULT_CHANCES = np.diff(bdtr(np.arange(TOSSES + 1), TOSSES, TRUE_THETA), prepend=0)
COVERED = float(RESULT_CHANCES[[low <= TRUE_THETA <= high for low, high in INTERVALS]].sum())


def draw_coverage(ax: Axes, guess: float, revealed: bool) -> None:
    draw_backdrop(ax, ROUGHLY_FAIR, 0.9, palette.PALE_BLUE, "your prior")
    ax.axvline(TRUE_THETA, color=palette.ORANGE, label="this coin's θ")
    ax.set(xlim=(0, 1), ylim=(0, 1.03), yticks=[0, 0.25, 0.5, 0.75, 0.95])
    ax.set(xlabel="θ, the chance of heads", ylabel="coverage")
    mark_guess(ax, guess, COVERED, revealed, vertical=False)


Estimate(
    name="6b",
    question=f"Unknown to you, the coin's true θ is {TRUE_THETA}. In what proportion of "
    f"experiments will your 95% credible interval contain {TRUE_THETA}?",
    scene="Your prior, and the coin's true θ. Slide the level line to the coverage.",
    scale=(0, 1, 0.01),
    start=0.75,
    truth=COVERED,
    within=0.07,
    close="The prior is worth as much as the data, and pulls every interval towards one half.",
    too_low="The prior does pull the interval away, but a run with few heads still reaches "
    f"{TRUE_THETA}.",
    too_high="It happens less often than that. This prior pulls every interval towards one half.",
    traps={
        0.95: "A confidence interval would promise at least 0.95. A credible interval trusts the "
        "prior, and this prior pulls it away from the truth."
    },
    draw=draw_coverage,
)

COACH, SUNK, THROWN = Beta(8, 4), 12, 40
PLAYER = COACH.update(SUNK, THROWN - SUNK)
THROWS = np.arange(1, THROWN + 1)
SWITCH_CHANCE = PLAYER.predictive(2).pmf(1)  # of one hit in two throws
SWITCHES = (THROWN - 1) * SWITCH_CHANCE


def switches_so_far(hits: NDArray) -> NDArray:
    return np.cumsum(np.diff(hits, prepend=hits[0]))


def draw_switches(ax: Axes, guess: float, revealed: bool) -> None:
    hits = THROWS <= SUNK
    for chosen, inside in (hits, palette.ORANGE), (~hits, "white"):
        ax.plot(THROWS[chosen], np.full(chosen.sum(), -3), "o", color=palette.ORANGE, mfc=inside)
    ax.step(THROWS, switches_so_far(hits), where="post", color=palette.ORANGE, label="her throws")
    if revealed:
        generator = np.random.default_rng(seed=6)
        for place, theta in enumerate(PLAYER.sample(12, seed=generator)):
            replay = switches_so_far(generator.random(THROWN) < theta)
            label = "simulated" if place == 0 else None
            ax.plot(THROWS, replay, color=palette.GREEN, alpha=0.5, linewidth=0.8, label=label)
    ax.set(xlim=(0, THROWN + 1), ylim=(-6, THROWN), yticks=range(0, THROWN, 10))
    ax.set(xlabel="throw", ylabel="switches so far")
    mark_guess(ax, guess, SWITCHES, revealed, vertical=False)


EITHER_WAY = (
    f"Each of the {THROWN - 1} pairs of neighbours is a switch with probability "
    f"{SWITCH_CHANCE:.2f}: a hit and then a miss, or a miss and then a hit."
)

Estimate(
    name="6c",
    question=f"The posterior is {PLAYER}. Draw a θ from it, and simulate {THROWN} new throws. How "
    "many switches will they have, on average?",
    scene="Filled dots are her hits, and open dots her misses. Slide the level line to your guess.",
    scale=(0, THROWN - 1, 1),
    start=30,
    truth=SWITCHES,
    within=2.5,
    format=".0f",
    close=EITHER_WAY,
    too_low=f"Independent throws switch more often than that. {EITHER_WAY}",
    too_high=f"Independent throws often repeat a result. {EITHER_WAY}",
    traps={1: "The posterior holds only her counts. It knows nothing of their order."},
    draw=draw_switches,
)

Exercise(
    "6.1",
    code="answer = 3 / 12 * 4 / 13  # or Beta(3, 9).predictive(2).pmf(2)",
    tolerance=0.035,  # 4.5 standard errors of the lesson's 200,000 simulated bets
    reasoning="The first head has probability 3/12. After it you would have Beta(4, 9), so the "
    "second has probability 4/13.",
    hints=[
        "The chance of the first head is the mean. What would you believe after seeing it?",
        "Multiply the mean now by the mean after one more head.",
    ],
    mistakes=[
        (0.25**2, "You plugged in the mean twice. The first head would change your mind about θ."),
        (0.25, "That is the chance of just the first head."),
        (3 / 12 * 4 / 12, "After the first head α + β grows too, as well as α."),
    ],
)

Exercise(
    "6.2",
    code="""
        from betalib import Beta

        answer = Beta(8, 3).predictive(15).sf(11)
    """,
    tolerance=0.012,  # as for 6.1
    reasoning=r"""
        The posterior is Beta(8, 3). Update after each patient, as in exercise 6.1. Then 15
        successes have probability

        $$\frac{8}{11} \times \frac{9}{12} \times \cdots \times \frac{22}{25}.$$

        Most factors cancel, and leave (8 × 9 × 10) / (23 × 24 × 25). If the last patient is a
        failure instead, the last fraction is 3/25. That makes the product 3/22 times as large. In
        the same way, a second failure multiplies it by 4/21, and a third by 5/20. Every order of
        the same results is equally probable, so multiply by the number of orders.

        | successes | one order | orders | probability |
        |--:|--:|--:|--:|
        | 15 | 0.05217 | 1 | 0.0522 |
        | 14 | 0.007115 | 15 | 0.1067 |
        | 13 | 0.001355 | 105 | 0.1423 |
        | 12 | 0.0003388 | 455 | 0.1542 |

        Add up the last column.
    """,
    hints=[
        "Update first. Then add up the posterior predictive's probabilities of 12 to 15 successes.",
        "Start with 15 successes. As in exercise 6.1, multiply the chances patient by patient: "
        "8/11 × 9/12 × … × 22/25. Most of the factors cancel.",
        "If the last patient is a failure instead, 22/25 becomes 3/25. One failure can come in 15 "
        "places, so multiply by 15. With two failures (105 orders), the product ends "
        "3/24 × 4/25. With three (455 orders), it ends 3/23 × 4/24 × 5/25.",
    ],
    python_hint="`posterior.predictive(15).sf(k)` is the probability of *more than* `k`. Which "
    "`k` do you need?",
    mistakes=[
        (Beta(8, 3).predictive(15).sf(12), "That is more than 12, which leaves out 12 itself."),
        (Beta(8, 3).predictive(15).pmf(12), "That is exactly 12. More would do as well."),
        (Beta(8, 3).predictive(15).cdf(12), "That is 12 or fewer: the wrong side."),
        (Beta(8, 3).predictive(15).cdf(11), "That is fewer than 12: the wrong side."),
        (bdtrc(11, 15, 7 / 9), "You plugged in 7/9, which forgets that θ is uncertain."),
        (Beta(8, 3).sf(12 / 15), "That is about θ. The question is about the next 15 patients."),
        (
            Beta(8, 10).predictive(15).sf(11),  # exactly equal to the lesson's future.sf(11)
            "Check your posterior. Did you add the trials where the failures belong, or reuse the "
            "lesson's prediction for coin B?",
        ),
        (Beta(7, 2).predictive(15).sf(11), "You used the bare counts. The flat prior is missing."),
        (
            bdtrc(11, 15, 8 / 11),
            "You plugged in the mean, which forgets that θ is uncertain.",
        ),
    ],
)


def one_tail(prior: Beta, successes: int, trials: int, upper: bool) -> float:
    expected = prior.predictive(trials)
    return expected.sf(successes - 1) if upper else expected.cdf(successes)


Exercise(
    "6.3",
    defines="surprise",
    code="""
        def surprise(prior, successes, trials):
            expected = prior.predictive(trials)
            return min(expected.cdf(successes), expected.sf(successes - 1))
    """,
    cases=[
        (Beta(2, 8), 9, 15),
        (Beta(12, 4), 5, 12),
        (Beta(12, 4), 7, 12),  # over half, and yet too few
        (Beta(2, 8), 6, 15),  # under half, and yet too many
        (Beta(1, 4), 4, 22),  # under the mean, and yet the upper tail is the smaller
        (Beta(4, 1), 18, 22),  # and the reverse
        (Beta(3, 3), 0, 8),
        (Beta(3, 3), 8, 8),
    ],
    reasoning="Use the prior's predictive, since you are testing the prior. Both tails must "
    "include the count that was seen, so the upper one is `sf(successes - 1)`.",
    hints=[
        "Find the counts that the prior predicts, before any update: `prior.predictive(trials)`.",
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
            lambda prior, s, n: prior.predictive(n).sf(s - 1),
            "That is only the upper tail. Too few successes can be a surprise as well.",
        ),
        (
            lambda prior, s, n: one_tail(prior, s, n, upper=s > n / 2),
            "You chose the tail by comparing with half of the trials, but the prior may expect far "
            "more or far fewer than half. Work out both tails, and take the smaller.",
        ),
        (
            lambda prior, s, n: one_tail(prior, s, n, upper=s > n * prior.mean),
            "You chose the tail by comparing with the mean, which fails for a skewed prediction. "
            "Work out both tails, and take the smaller.",
        ),
        (
            lambda prior, s, n: min(bdtr(s, n, prior.mean), bdtrc(s - 1, n, prior.mean)),
            "You plugged in the prior's mean. Use its predictive, which is wider.",
        ),
        (
            lambda prior, s, n: min(
                one_tail(prior.update(s, n - s), s, n, upper) for upper in (True, False)
            ),
            "You updated first, so the data are being checked against themselves. Use the prior.",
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

Exercise(
    "6.4",
    code="answer = 20 * (7 / 10 * 3 / 11 + 3 / 10 * 7 / 11)",
    tolerance=0.02,  # 4.5 standard errors of the lesson's 10,000 replays
    reasoning="A success has probability 7/10. After it you would have Beta(8, 3), so a failure "
    "has probability 3/11. The other order has the same probability, so two trials differ with "
    "probability 42/110. There are 20 pairs of neighbours, and each adds that much to the average.",
    hints=[
        "A switch is a success and then a failure, or a failure and then a success.",
        "As in exercise 6.1, update after the first trial of the pair.",
        "Multiply the chance of a switch by the number of pairs of neighbours.",
    ],
    mistakes=[
        (20 * 2 * 0.7 * 0.3, "You plugged in the mean twice. The first trial changes your belief."),
        (21 * 42 / 110, "The first trial cannot be a switch, so there are only 20 chances."),
        (20 * 21 / 110, "That counts one direction. A switch can go either way."),
        (42 / 110, "That is the chance for one pair. How many pairs of neighbours are there?"),
    ],
)


@drill("6-two-in-a-row", alpha=range(2, 10), beta=range(2, 13))
def two_in_a_row(alpha: int, beta: int) -> Problem:
    total = alpha + beta
    first = alpha / total
    return Problem(
        question=f"Your posterior for a player's chance of scoring a penalty is Beta({alpha}, "
        f"{beta}). What is the probability that she scores both of her next two?",
        code=f"answer = {alpha} / {total} * {alpha + 1} / {total + 1}",
        reasoning=f"The first goal has probability {alpha}/{total}, the posterior mean. After it "
        f"you would have Beta({alpha + 1}, {beta}), so the second has probability "
        f"{alpha + 1}/{total + 1}. Multiply the two.",
        mistakes=[
            (first**2, "You plugged in the mean twice. The first goal would raise your estimate."),
            (first, "That is the chance of just the first goal."),
            (first * (alpha + 1) / total, "After the first goal α + β grows too, as well as α."),
            (first * (alpha - 1) / (total - 1), "A goal adds one to α. It does not use one up."),
        ],
    )


@drill("6-spread", alpha=range(2, 10), beta=range(2, 16), n=range(20, 101, 10))
def spread(alpha: int, beta: int, n: int) -> Problem:
    total = alpha + beta
    binomial_variance, factor = n * alpha * beta / total**2, (total + n) / (total + 1)
    return Problem(
        question=f"Your posterior for the chance that a seed sprouts is Beta({alpha}, {beta}). You "
        f"sow {n} more. What is the predictive standard deviation of the number that sprout?",
        code=f"answer = ({binomial_variance} * {factor}) ** 0.5",
        reasoning=f"The mean is μ = {alpha}/{total}, so the binomial variance is {n}μ(1 − μ) = "
        f"{binomial_variance:.4g}. The dispersion factor is ({total} + {n}) / ({total} + 1) = "
        f"{factor:.4g}. Multiply them, and take the square root.",
        mistakes=[
            (sqrt(binomial_variance), "That plugs in the mean. The dispersion factor is missing."),
            (binomial_variance * factor, "That is the variance. Take its square root."),
            (sqrt(binomial_variance) * factor, "The factor multiplies the variance, not the sd."),
            (Beta(alpha, beta).sd, "That is the sd of θ. The question is about a count of seeds."),
            (
                n * Beta(alpha, beta).sd,
                "That allows for not knowing θ, but not for the seeds' luck.",
            ),
        ],
    )
