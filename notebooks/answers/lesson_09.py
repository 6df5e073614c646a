"""Lesson 9: more than two outcomes."""

import numpy as np

from betalib import Beta, Choice, Exercise, Problem, drill, lettered_curves

Choice(
    name="9a",
    question="Dirichlet(1, 1, 1) spreads its dots evenly over the triangle. What does it say about "
    "the first chance, θ₁, on its own?",
    scene="A is flat. B slopes down. C is a hill at one third. D slopes up.",
    options={
        "A": "Three chances cannot each be flat: they would average a half each, and they must add "
        "up to 1. The triangle narrows towards its corner, so it is B.",
        "B": "The triangle is widest along the far edge, where θ₁ is 0, and narrows to a point "
        "where θ₁ is 1. This is Beta(1, 2).",
        "C": "The mean is one third, but there is no peak there. The triangle is widest where θ₁ "
        "is 0, so it is B.",
        "D": "The corner is where θ₁ is 1, and that is where the triangle has the least room. It "
        "is B.",
    },
    right="B",
    draw=lettered_curves(
        {"A": Beta(1, 1), "B": Beta(1, 2), "C": Beta(4, 7), "D": Beta(2, 1)},
        right="B",
        top=3.2,
        places={"A": 0.9, "B": 0.05, "D": 0.9},
        xlabel="θ₁, the chance of outcome 1",
    ),
)

Exercise(
    "9.1",
    code="answer = (4 + 1) / (20 + 3)",
    reasoning="The posterior is Dirichlet(12, 5, 6). The chance of a draw next time is its mean "
    "for draws, 5/23.",
    hints=[
        "Add the counts to Dirichlet(1, 1, 1).",
        "As with a Beta, the chance next time is the mean: one shape over the total.",
    ],
    mistakes=[
        (4 / 20, "That is the proportion so far. The flat prior is missing."),
        (5 / 22, "That is the rule for two outcomes. Here the prior adds one to each of three."),
        (5 / 21, "The prior adds one to every outcome, and not just to the draws."),
    ],
)

Exercise(
    "9.2",
    code="""
        from betalib import Beta

        answer = Beta(12, 5 + 6)
    """,
    reasoning="The posterior is Dirichlet(12, 5, 6). Merge draws and losses, and their "
    "shapes add: Beta(12, 11).",
    hints=[
        "Write down all three shapes of the posterior.",
        "Everything that is not a win is a failure. What happens to shapes that are merged?",
    ],
    mistakes=[
        (
            Beta(12, 10),
            "You added just one for the failures. Draws and losses each bring their own.",
        ),
        (Beta(12, 6), "That leaves out the draws. It is the chance of winning a decided match."),
        (Beta(11, 9), "Those are the bare counts. The flat prior is missing."),
        (Beta(12, 23), "Your β is the whole strength. It should leave out the wins."),
    ],
)

SLICES = np.arange(0.001, 1, 0.002)  # the middles of 500 equal slices of probability


def above_two_points(wins: int, draws: int, losses: int) -> float:
    """For a Dirichlet with these shapes. The draws' share of what is not won is a separate Beta."""
    win = Beta(wins, draws + losses).quantile(SLICES)
    return float(np.mean(Beta(draws, losses).sf((2 - 3 * win) / (1 - win))))


Exercise(
    "9.3",
    code="""
        import numpy as np

        teams = np.random.default_rng(seed=1).dirichlet([12, 5, 6], 1_000_000)
        points = 3 * teams[:, 0] + teams[:, 1]
        answer = np.mean(points > 2)
    """,
    tolerance=0.032,  # over 4.5 standard errors of a simulation with 100,000 draws
    needs_python=True,
    reasoning="Each set of chances from Dirichlet(12, 5, 6) is a team that this one might be. Work "
    "out each one's average points, and find the proportion that are above 2.",
    hints=[
        "Simulate sets of three chances from the posterior, as for Bush's lead in section 3.",
        "For each set, the average is 3 times the chance of a win, plus the chance of a draw.",
        "`np.mean(points > 2)` is the proportion of the sets that are above 2.",
    ],
    mistakes=[
        (41 / 23, "That is the mean of the points. The question asks for a probability."),
        (Beta(12, 11).sf(2 / 3), "You counted only the wins. A draw earns a point too."),
        (above_two_points(11, 4, 5), "You used the bare counts. The flat prior is missing."),
        (1 - above_two_points(12, 5, 6), "That is the probability of being below 2 points."),
        (
            np.mean(Beta(5, 18).sf(2 - 3 * Beta(12, 11).quantile(SLICES))),
            "You took wins and draws from separate Betas. They share one total: use the Dirichlet.",
        ),
    ],
)


@drill("9-next", shape=[1, 2, 3], bus=range(3, 20), bicycle=range(2, 15), foot=range(2, 15))
def next_outcome(shape: int, bus: int, bicycle: int, foot: int) -> Problem:
    n = bus + bicycle + foot
    return Problem(
        question=f"Of {n} pupils, {bus} came by bus, {bicycle} by bicycle and {foot} on foot. From "
        f"the prior Dirichlet({shape}, {shape}, {shape}), what is the probability that the next "
        "pupil comes by bicycle?",
        code=f"answer = {shape + bicycle} / {3 * shape + n}",
        reasoning=f"Add the counts to get Dirichlet({shape + bus}, {shape + bicycle}, "
        f"{shape + foot}). The chance next time is the posterior mean: that outcome's shape over "
        f"the total, {shape + bicycle}/{3 * shape + n}.",
        mistakes=[
            (bicycle / n, "That is the proportion so far. The prior is missing."),
            (
                (shape + bicycle) / (2 * shape + n),
                "That is for two outcomes. Here there are three.",
            ),
            ((shape + bicycle) / (shape + n), "The prior adds to every outcome, not just to one."),
        ],
    )


@drill("9-marginal", shape=[1, 2, 3], yes=range(5, 40), no=range(5, 40), unsure=range(3, 15))
def marginal(shape: int, yes: int, no: int, unsure: int) -> Problem:
    alpha, beta = shape + yes, 2 * shape + no + unsure
    return Problem(
        question=f"In a poll, {yes} people say yes, {no} say no and {unsure} are unsure. From the "
        f"prior Dirichlet({shape}, {shape}, {shape}), which Beta is the marginal posterior for the "
        "chance of a yes?",
        code=f"""
            from betalib import Beta

            answer = Beta({alpha}, {beta})
        """,
        reasoning=f"The posterior is Dirichlet({alpha}, {shape + no}, {shape + unsure}). Merge no "
        f"with unsure, and their shapes add: {shape + no} + {shape + unsure} = {beta}.",
        mistakes=[
            (Beta(alpha, beta - shape), "No and unsure each bring their own part of the prior."),
            (Beta(alpha, shape + no), "That leaves out the unsure. They did not say yes either."),
            (Beta(yes, no + unsure), "Those are the bare counts. The prior is missing."),
            (
                Beta(alpha, alpha + beta),
                "Your β is the whole total. It should leave out the yeses.",
            ),
        ],
    )
