"""Lesson 4: learning from data."""

from matplotlib.axes import Axes

from betalib import (
    GUESS,
    PRIOR,
    TRUTH,
    Beta,
    Choice,
    Estimate,
    Exercise,
    lettered_curves,
    mark_guess,
    plot_density,
)

COACH = Beta(8, 4)

Choice(
    name="4a",
    question="He expected about 0.67, and her share was 0.30. Which curve is his new belief?",
    scene="A peaks at 0.30, B at 0.38, C at 0.48 and D at 0.67.",
    options={
        "A": "That is what the throws say on their own. The coach knew something too, and it "
        "still pulls a little. It is B.",
        "B": "His prior is worth 12 throws and the data are 40, so he moves most of the way, but "
        "not all of it.",
        "C": "Halfway would be fair if the two sides were equally strong. But his prior is worth "
        "12 throws, against 40 real ones. It is B.",
        "D": "Forty throws are too many to put down to a bad day. They outweigh his prior, which "
        "is worth only 12. It is B.",
    },
    right="B",
    draw=lettered_curves(
        {"A": Beta(13, 29), "B": COACH.update(12, 28), "C": Beta(25, 27), "D": Beta(11, 6)},
        right="B",
        top=7,
    ),
)

HITS_FIRST, HITS_LAST = [1] * 12 + [0] * 28, [0] * 28 + [1] * 12


def means_along(throws: list[int]) -> list[float]:
    return [COACH.update(sum(throws[:n]), n - sum(throws[:n])).mean for n in range(len(throws) + 1)]


FIRST_ROUTE, LAST_ROUTE = means_along(HITS_FIRST), means_along(HITS_LAST)


def draw_routes(ax: Axes, guess: float, revealed: bool) -> None:
    ax.plot(FIRST_ROUTE, color="#777777", linestyle="--", label="hits first")
    if revealed:
        ax.plot(LAST_ROUTE, label="hits last", **TRUTH)
    ax.set(xlim=(0, 40), ylim=(0, 1), xlabel="throws so far", ylabel="the coach's mean")
    mark_guess(ax, guess, LAST_ROUTE[-1], revealed=False, vertical=False)


Estimate(
    name="4b",
    question=f"If her 12 hits all come first, the coach's mean ends at {FIRST_ROUTE[-1]:.2f}. "
    "Where does it end if the 12 hits all come last?",
    scene="The dashed line is the coach's mean, throw by throw, when the hits come first.",
    scale=(0, 1, 0.01),
    start=0.7,
    truth=LAST_ROUTE[-1],
    within=0.015,
    close="A different route, and the same end: each hit adds one to α, whenever it comes.",
    too_low="First impressions get no extra weight. Each miss adds one to β, whenever it comes.",
    too_high="Recent throws get no extra weight. Each hit adds one to α, whenever it comes.",
    draw=draw_routes,
)

DOUBTER = Beta(1, 10)
SURPRISED = DOUBTER.update(successes=1)


def draw_surprise(ax: Axes, guess: float, revealed: bool) -> None:
    plot_density(ax, DOUBTER, top=11, label="prior", **PRIOR)
    plot_density(ax, Beta.from_mean_sd(SURPRISED.mean, guess), top=11, label="your guess", **GUESS)
    if revealed:
        plot_density(ax, SURPRISED, top=11, label="the truth", **TRUTH)


Estimate(
    name="4c",
    question=f"Success seems rare: your prior is Beta(1, 10), with sd {DOUBTER.sd:.3f}. "
    "The very first trial succeeds. What is your sd now?",
    scene="Your guess is drawn with the right mean. Slide to set its spread.",
    scale=(0.04, 0.13, 0.001),
    start=0.06,
    truth=SURPRISED.sd,
    within=0.011,
    format=".3f",
    close="The curve gets wider. The success has revived values of θ that you had written off.",
    too_low="More data usually narrow the curve, but this result was a surprise. It revives "
    "values of θ that you had written off.",
    too_high="The curve does get wider, though one trial can do only so much.",
    traps={
        DOUBTER.sd: "One trial changes more than you thought, and it widens the curve: the success "
        "revives values of θ that you had written off."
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
        (11 / 14, "That is the share so far. The flat prior is missing."),
        (12 / 15, "The flat prior adds a failure as well as a success."),
        (12 / 14, "You added the flat prior's success, but its two trials are missing below."),
        (4 / 16, "That is the probability that the bus is late."),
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
        (6 / 15, "That is the prior mean itself. The question asks for its weight."),
    ],
)

Exercise(
    "4.4",
    defines="posterior_mean",
    code="""
        def posterior_mean(alpha, beta, successes, trials):
            return (alpha + successes) / (alpha + beta + trials)
    """,
    cases=[(2, 5, 9, 12), (8, 3, 4, 30), (0.5, 1.5, 1, 6)],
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
        (lambda a, b, s, n: s / n, "That is the share of successes. The prior is missing."),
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
