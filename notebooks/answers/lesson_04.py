"""Lesson 4: learning from data."""

from matplotlib.axes import Axes

from betalib import (
    TRUTH,
    Beta,
    Choice,
    Estimate,
    Exercise,
    Problem,
    drill,
    lettered_curves,
    mark_guess,
    palette,
)

# The example that 4a and 4b ask about. Change it here if you change it in the lesson.
COACH, SUNK, THROWN = Beta(8, 4), 12, 40

MISSED, SHARE = THROWN - SUNK, SUNK / THROWN
CANDIDATES = {
    "A": Beta(1, 1).update(SUNK, MISSED),
    "B": COACH.update(SUNK, MISSED),
    "C": Beta.from_mode_strength((COACH.mean + SHARE) / 2, COACH.strength + THROWN),
    "D": Beta.from_mode_strength(COACH.mean, COACH.strength + 5),
}
WORTH = f"His prior is worth {COACH.strength:g} throws, against {THROWN} real ones"

Choice(
    name="4a",
    question=f"He expected about {COACH.mean:.2f}, and she sank {SHARE:.2f} of her throws. "
    "Which curve is his new belief?",
    scene="The peaks are: "
    + ", ".join(f"{name} at {curve.mode:.2f}" for name, curve in CANDIDATES.items())
    + ".",
    options={
        "A": "That is what the throws say on their own. The coach knew something too, and it "
        "still pulls a little. It is B.",
        "B": f"{WORTH}, so he moves most of the way, but not all of it.",
        "C": f"Halfway would be fair if the two sides were equally strong. {WORTH}. It is B.",
        "D": f"Bad luck cannot explain so many misses. {WORTH}. It is B.",
    },
    right="B",
    draw=lettered_curves(
        CANDIDATES, right="B", top=6.5, xlabel="θ, the chance that she sinks a throw"
    ),
)


def means_along(throws: list[int]) -> list[float]:
    return [COACH.update(sum(throws[:n]), n - sum(throws[:n])).mean for n in range(THROWN + 1)]


FIRST_ROUTE = means_along([1] * SUNK + [0] * MISSED)
LAST_ROUTE = means_along([0] * MISSED + [1] * SUNK)


def draw_routes(ax: Axes, guess: float, revealed: bool) -> None:
    ax.plot(FIRST_ROUTE, color=palette.GREY, linestyle="--", label="hits first")
    if revealed:
        ax.plot(LAST_ROUTE, label="hits last", **TRUTH)
    ax.set(xlim=(0, THROWN), ylim=(0, 1), xlabel="throws so far", ylabel="the coach's mean")
    mark_guess(ax, guess, LAST_ROUTE[-1], revealed=False, vertical=False)


Estimate(
    name="4b",
    question=f"If her {SUNK} hits all come first, the coach's mean ends at {FIRST_ROUTE[-1]:.2f}. "
    f"Where does it end if the {SUNK} hits all come last?",
    scene="The dashed line is the coach's mean, throw by throw, when the hits come first.",
    scale=(0, 1, 0.01),
    start=0.7,
    truth=LAST_ROUTE[-1],
    within=0.005,  # only the very same end will do
    close="A different route, and the same end: each hit adds one to α, whenever it comes.",
    too_low="Early throws get no extra weight. Each miss adds one to β, whenever it comes.",
    too_high="Recent throws get no extra weight. Each hit adds one to α, whenever it comes.",
    draw=draw_routes,
)

DOUBTER = Beta(1, 10)
SURPRISED = DOUBTER.update(successes=1)


def draw_surprise(ax: Axes, guess: float, revealed: bool) -> None:
    trials = range(7)
    failing = [DOUBTER.update(failures=n).sd for n in trials]
    ax.plot(trials, failing, "o--", color=palette.GREY, label="if every trial fails")
    if revealed:
        ax.plot([0, 1], [DOUBTER.sd, SURPRISED.sd], marker="o", label="one success", **TRUTH)
    ax.set(xlim=(-0.2, 6.2), ylim=(0.035, 0.135), xlabel="trials so far", ylabel="your sd for θ")
    mark_guess(ax, guess, SURPRISED.sd, revealed=False, vertical=False)


WHY_WIDER = "The success makes larger values of θ plausible again."

Estimate(
    name="4c",
    question=f"Success seems rare: your prior is {DOUBTER}, with sd {DOUBTER.sd:.3f}. "
    "The very first trial succeeds. What is your sd now?",
    scene="The dashed line shows what failures would do to the sd. But the first trial succeeds.",
    scale=(0.04, 0.13, 0.001),
    start=0.045,
    truth=SURPRISED.sd,
    within=0.006,
    format=".3f",
    close=f"The curve gets wider. {WHY_WIDER}",
    too_low=f"The curve ends wider than your guess, and wider than the prior. {WHY_WIDER}",
    too_high="The curve does get wider, though one trial can do only so much.",
    traps={
        DOUBTER.sd: "That is close to the prior's sd, but this one trial widens the curve by a "
        f"quarter. {WHY_WIDER}"
    },
    draw=draw_surprise,
)

Exercise(
    "4.1",
    code="answer = (11 + 1) / (14 + 2)",
    reasoning="The posterior is Beta(12, 4). The chance of success next time is its mean, 12/16.",
    hints=[
        "Which summary of the posterior gives the chance of success next time?",
        "Use the rule of succession, in section 6.",
    ],
    mistakes=[
        (11 / 14, "That is the proportion so far. The flat prior is missing."),
        (12 / 15, "The flat prior adds a failure as well as a success."),
        (12 / 14, "You added the flat prior's success, but its two trials are missing below."),
        (4 / 16, "That is the probability that the bus is late."),
        (
            Beta(12, 4).median,
            "That is the posterior's median. The next trial's chance is its mean.",
        ),
        (12 / 27, "You added the trials where the failures belong."),
    ],
)

Exercise(
    "4.2",
    code="""
        from betalib import Beta

        answer = Beta(3, 7).update(successes=9, failures=25 - 9)
    """,
    reasoning="There are 9 successes and 16 failures. Add them to the shapes: Beta(3 + 9, 7 + 16) "
    "is Beta(12, 23).",
    hints=[
        "The update needs the successes and the failures.",
        "Of 25 trials, 9 succeeded. How many failed?",
        "Add the successes to α, and the failures to β.",
    ],
    mistakes=[
        (Beta(12, 32), "You added the trials where the failures belong."),
        (Beta(19, 16), "Successes and failures are swapped. Successes go with α."),
        (Beta(23, 12), "α and β are swapped. The first shape goes with the successes."),
        (Beta(10, 17), "That is the posterior from a flat prior. Your own prior is missing."),
        (
            Beta(11, 22),
            "Those are the powers of θ and 1 − θ. Each shape is one more than its power.",
        ),
        (Beta(9, 16), "Those are the bare counts. The prior is missing."),
        (Beta(13, 24), "You added an extra one to each shape. Those ones were the flat prior's."),
    ],
)

Exercise(
    "4.3",
    code="answer = (6 + 9) / (6 + 9 + 45)",
    reasoning="The prior's strength is 15, and the posterior's will be 60. The weight is 15/60, "
    "whatever the results turn out to be.",
    hints=[
        "This is the $w$ of section 4. You do not need the results.",
        "How many trials is the prior worth? How many will there be in all?",
    ],
    mistakes=[
        (45 / 60, "That is the weight of the data."),
        (15 / 45, "You divided by the trials alone. The total includes the prior's strength."),
        (0.5, "The weights are equal only if the prior is worth as many trials as the data."),
        (15, "That is the prior's strength. Its weight is a share of the total strength."),
        (6 / 60, "That counts only α. The prior's strength is α + β."),
        (6 / 15, "That is the prior mean itself. The question asks for its weight."),
    ],
)

ORDER = "Python divides before it adds."

Exercise(
    "4.4",
    defines="posterior_mean",
    code="""
        def posterior_mean(alpha, beta, successes, trials):
            return (alpha + successes) / (alpha + beta + trials)
    """,
    cases=[(2, 5, 9, 12), (8, 3, 4, 30), (0.5, 1.5, 1, 6), (4, 9, 0, 7), (30, 20, 5, 5)],
    reasoning="The new α is α + $s$. The new strength is α + β + $n$, since every trial goes into "
    "one shape or the other. The mean is the first divided by the second.",
    hints=[
        "A Beta's mean is its first shape, divided by the sum of its shapes.",
        "The posterior's shapes are `alpha + successes` and `beta + trials - successes`.",
    ],
    mistakes=[
        (
            lambda a, b, s, n: (a + s) / (a + b + s + n),
            "You added the trials where the failures belong.",
        ),
        (
            lambda a, b, s, n: (a + s) / (b + n - s),
            "That divides the new α by the new β. Divide it by their sum.",
        ),
        (lambda a, b, s, n: a / (a + b), "That is the prior mean. The data are missing."),
        (lambda a, b, s, n: s / n, "That is the proportion of successes. The prior is missing."),
        (lambda a, b, s, n: a + s / a + b + n, f"{ORDER} The top and the bottom need brackets."),
        (lambda a, b, s, n: (a + s) / a + b + n, f"{ORDER} The bottom needs brackets too."),
        (lambda a, b, s, n: a + s / (a + b + n), f"{ORDER} The top needs brackets too."),
        (
            lambda a, b, s, n: (s + 1) / (n + 2),
            "That uses a flat prior, and ignores alpha and beta.",
        ),
        (
            lambda a, b, s, n: (a / (a + b) + s / n) / 2,
            "That is halfway between prior and data. Each should pull with its own strength.",
        ),
        (lambda a, b, s, n: (a + s - 1) / (a + b + n - 2), "That is the mode, not the mean."),
    ],
)

Exercise(
    "4.5",
    code="""
        from betalib import Beta

        answer = Beta(9, 14).update(successes=16 - 4, failures=7 - 2)
    """,
    reasoning="Take the prior away from Ben's shapes to recover his data: 12 successes and 5 "
    "failures. Give those to Ana, and she has Beta(21, 19). The shared prior counts only once.",
    hints=[
        "Work backwards. What did Ben actually see?",
        "His posterior is the prior plus his counts, so subtract the prior.",
        "Update Ana's posterior with Ben's counts.",
    ],
    mistakes=[
        (Beta(25, 21), "You added the two posteriors, which counts the shared prior twice."),
        (Beta(17, 17), "Those are the pooled counts. The prior should be there once."),
        (Beta(12.5, 10.5), "You averaged them. Pooled evidence should be stronger than either's."),
        (Beta(29, 23), "The prior is already in both posteriors. You have it three times."),
    ],
)

Exercise(
    "4.6",
    code="""
        ill_and_positive = 0.02 * 0.90
        well_and_positive = 0.98 * 0.05
        answer = ill_and_positive / (ill_and_positive + well_and_positive)
    """,
    reasoning="""
        Make the table. The likelihood is the probability of a positive test.

        | | prior | × likelihood | = product |
        |:--|--:|--:|--:|
        | has the disease | 0.02 | 0.90 | 0.018 |
        | does not | 0.98 | 0.05 | 0.049 |

        Divide 0.018 by the total, 0.067. Of 1,000 people, 18 ill ones and 49 healthy ones test
        positive. The disease is rare, so most positive results are false.
    """,
    hints=[
        "Make a table like the one in section 1, with two rows: has the disease, and does not.",
        "Imagine 1,000 people. How many have the disease and test positive? How many do not have "
        "it, and still test positive?",
        "Divide the first of those two counts by their sum.",
    ],
    mistakes=[
        (0.9, "That is P(positive | disease). The question asks for P(disease | positive)."),
        (0.95, "That is the chance that a healthy person tests negative."),
        (0.02, "That is the prior. The positive test should raise it."),
        (0.018, "That is prior × likelihood. Now divide it by the total of both products."),
        (0.067, "That is the total: the probability of a positive test. Divide by it."),
        (0.018 / 0.049, "You divided one product by the other. Divide by their total."),
        (0.9 / 0.95, "You used the likelihoods alone. Multiply each by its prior first."),
        (0.018 / 0.068, "The 5% applies only to the 98% who do not have the disease."),
        (0.049 / 0.067, "That is the probability that they do not have the disease."),
    ],
)


SHAPES, COUNTS = range(2, 10), range(3, 30)


@drill("4-update", alpha=SHAPES, beta=SHAPES, s=COUNTS, f=COUNTS)
def update(alpha: int, beta: int, s: int, f: int) -> Problem:
    return Problem(
        question=f"Your prior is Beta({alpha}, {beta}). You see {s} successes in {s + f} trials. "
        "What is your posterior?",
        code=f"""
            from betalib import Beta

            answer = Beta({alpha} + {s}, {beta} + {f})
        """,
        reasoning=f"There are {s + f} − {s} = {f} failures. Add the successes to α and the "
        f"failures to β: Beta({alpha} + {s}, {beta} + {f}) is Beta({alpha + s}, {beta + f}).",
        hints=["How many of the trials failed?", "Add one count to each shape."],
        mistakes=[
            (Beta(alpha + s, beta + s + f), "You added the trials where the failures belong."),
            (Beta(alpha + f, beta + s), "Successes and failures are swapped. Successes go with α."),
            (Beta(1 + s, 1 + f), "That comes from a flat prior. Your own prior is missing."),
            (Beta(s, f), "Those are the bare counts. The prior is missing."),
        ],
    )


@drill("4-next", alpha=SHAPES, beta=SHAPES, s=range(1, 10), f=range(1, 10))
def next_trial(alpha: int, beta: int, s: int, f: int) -> Problem:
    n, total = s + f, alpha + beta + s + f
    return Problem(
        question=f"Your prior for a striker's chance with a penalty is Beta({alpha}, {beta}). "
        f"She scores {s} of her next {n}. What is the probability that she scores the one after?",
        code=f"answer = ({alpha} + {s}) / ({alpha} + {beta} + {n})",
        reasoning=f"The posterior is Beta({alpha + s}, {beta + f}). The chance of success next "
        f"time is its mean, {alpha + s}/{total} = {(alpha + s) / total:.3f}.",
        hints=["Update first.", "The chance of success next time is the posterior mean."],
        mistakes=[
            (s / n, "That is the maximum likelihood estimate. The prior is missing."),
            (alpha / (alpha + beta), "That is the prior mean. The data are missing."),
            ((alpha + s) / (total + s), "You added the trials where the failures belong."),
            ((beta + f) / total, "That is the probability that she misses."),
        ],
    )


@drill("4-weight", alpha=SHAPES, beta=SHAPES, n=range(5, 65, 5))
def weight(alpha: int, beta: int, n: int) -> Problem:
    strength = alpha + beta
    return Problem(
        question=f"Your prior is Beta({alpha}, {beta}), and you plan {n} trials. What weight will "
        "the *data's* proportion have in the posterior mean?",
        code=f"answer = {n} / ({alpha} + {beta} + {n})",
        reasoning=f"The prior effective sample size is {alpha} + {beta} = {strength}. The data's "
        f"weight is {n}/({strength} + {n}) = {n / (strength + n):.3f}, whatever the results.",
        hints=["How many trials is the prior worth? How many will there be in all?"],
        mistakes=[
            (strength / (strength + n), "That is the weight of the prior."),
            (n / strength, "Divide by the total: the prior's strength plus the trials."),
            (n / (alpha + n), "That counts only α. The prior's strength is α + β."),
            (0.5, "The weights are equal only if the prior is worth as many trials as the data."),
        ],
    )


@drill("4-estimates", alpha=SHAPES, beta=SHAPES, s=range(1, 12), f=range(1, 12))
def estimates(alpha: int, beta: int, s: int, f: int) -> Problem:
    n, total = s + f, alpha + beta + s + f
    share, mode = s / n, (alpha + s - 1) / (total - 2)
    return Problem(
        question=f"Your prior is Beta({alpha}, {beta}), and {s} of {n} trials succeed. Find the "
        "maximum likelihood estimate (MLE) of θ, and the MAP.",
        code=f"answer = {s} / {n}, ({alpha + s} - 1) / ({alpha + s} + {beta + f} - 2)",
        labels=("MLE", "MAP"),
        reasoning=f"The likelihood peaks at {s}/{n} = {share:.3f}. The posterior is "
        f"Beta({alpha + s}, {beta + f}), whose mode is {alpha + s - 1}/{total - 2} = {mode:.3f}.",
        hints=[
            "One is the peak of the likelihood, and the other is the peak of the posterior.",
            "The mode of Beta(α, β) is (α − 1)/(α + β − 2).",
        ],
        mistakes=[
            (
                (share, (alpha + s) / total),
                "Your second is the posterior mean. The MAP is its mode.",
            ),
            ((share, share), "The two agree under a flat prior. The MAP needs your own prior."),
            ((mode, share), "They are swapped. Maximum likelihood takes no notice of the prior."),
        ],
    )
