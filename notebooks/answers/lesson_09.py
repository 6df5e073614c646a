"""Lesson 9: more than two outcomes."""

from betalib import Beta, Choice, Exercise, lettered_curves

Choice(
    name="9a",
    question="Dirichlet(1, 1, 1) spreads its dots evenly over the triangle. What does it say about "
    "the first chance, θ₁, on its own?",
    scene="A is flat. B slopes down from 0. C is a hill at one third. D slopes up to 1.",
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
        (4 / 20, "That is the share so far. The flat prior is missing."),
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
    reasoning="The posterior is Dirichlet(12, 5, 6). Lump draws and losses together, and their "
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

Exercise(
    "9.3",
    code="""
        import numpy as np

        draws = np.random.default_rng(seed=1).dirichlet([12, 5, 6], 1_000_000)
        points = 3 * draws[:, 0] + draws[:, 1]
        answer = np.mean(points > 2)
    """,
    tolerance=0.025,  # simulations differ
    reasoning="Each draw from Dirichlet(12, 5, 6) is a team that this one might be. Work out each "
    "one's average points, and count the share that are above 2.",
    hints=[
        "Draw from the posterior, as for Bush's lead in section 3.",
        "In each draw, the average is 3 times the chance of a win, plus the chance of a draw.",
        "`np.mean(points > 2)` is the share of the draws that are above 2.",
    ],
    mistakes=[
        (41 / 23, "That is the mean of the points. The question asks for a probability."),
        (Beta(12, 11).sf(2 / 3), "You counted only the wins. A draw earns a point too."),
    ],
)
