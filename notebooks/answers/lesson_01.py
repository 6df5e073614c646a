"""Lesson 1: three coins."""

from math import comb, sqrt

from matplotlib.axes import Axes

from betalib import (
    GUESS,
    Beta,
    Choice,
    Estimate,
    Exercise,
    lettered_curves,
    mark_guess,
    plot_density,
)

TOSSES = {"Coin A": 5, "Coin B": 10, "Coin C": 100}
BY_LUCK = {coin: sum(comb(n, s) for s in range(n // 5 + 1)) / 2**n for coin, n in TOSSES.items()}


def draw_luck(ax: Axes, guess: str | None, revealed: bool) -> None:
    for place, (coin, chance) in enumerate(BY_LUCK.items()):
        label = f"1 time in {float(f'{1 / chance:.2g}'):,.0f}" if revealed else "?"
        ax.bar(place, chance * revealed, width=0.5, color="#9CC3DE")
        ax.text(place, chance * revealed + 0.008, label, ha="center")
        if guess in (coin, "All the same"):
            ax.text(place, 0.23, "your guess", ha="center", color=GUESS["color"], weight="bold")
    ax.set(xlim=(-0.6, 2.6), ylim=(0, 0.25), ylabel="chance for a fair coin")
    ax.set_xticks([0, 1, 2], [f"{coin}: {n // 5} of {n}" for coin, n in TOSSES.items()])


Choice(
    name="1a",
    question="Which of the three could most easily be a fair coin that was unlucky?",
    scene="How often would a fair coin give so few heads, or fewer still?",
    options={
        "Coin A": f"A fair coin gives at most 1 head in 5 tosses {BY_LUCK['Coin A']:.0%} of the "
        "time. The longer the run, the harder it is to blame luck.",
        "Coin B": "Ten tosses leave some room for luck, but five leave more. Coin A's result is "
        "the easiest for a fair coin to produce.",
        "Coin C": "More tosses do not give luck more room: they let it cancel out. A fair coin "
        "almost never does this badly over 100 tosses, but often does over 5.",
        "All the same": "The shares are equal, but the evidence is not. A fair coin often does as "
        "badly as coin A, and almost never as badly as coin C.",
    },
    right="Coin A",
    draw=draw_luck,
)

NO_HEADS = Beta(1, 4)


def draw_no_heads(ax: Axes, guess: float, revealed: bool) -> None:
    if revealed:
        plot_density(ax, NO_HEADS, top=5, label="the kept coins")
    else:
        plot_density(ax, Beta(1, 1), top=5, label="the whole bag")
    ax.set(ylabel="how common", yticks=[])
    mark_guess(ax, guess, NO_HEADS.mean, revealed)


Estimate(
    name="1b",
    question="Toss every coin in the bag three times, and keep those that show no heads at all. "
    "What is the average θ of the coins that you keep?",
    scene="Before the tosses, every θ is as common as any other. Slide the line to your guess.",
    scale=(0, 1, 0.01),
    start=0.7,
    truth=NO_HEADS.mean,
    within=0.04,
    close="Well judged. Coins with a small θ are kept most often, but many others get through.",
    too_low="Three tails say less than that. Even a fair coin gives them one time in eight.",
    too_high="Coins that favour heads rarely give three tails, so few of them are kept.",
    traps={
        0: "The share of heads is 0, but θ need not be: even a fair coin gives three tails one "
        "time in eight.",
        0.5: "That is the average of the whole bag. The tosses weed out coins that favour heads.",
    },
    draw=draw_no_heads,
)

Choice(
    name="1c",
    question="Kerrich got 44 heads in his first 100 tosses. Starting from a flat prior, which "
    "curve shows what he then knew about θ?",
    scene="A climbs towards both ends. B is a low hill. C is a peak at 0.44, and D one at 0.5.",
    options={
        "A": "Each toss is all tails or all heads, but the curve is about θ, and not about the "
        "tosses. A coin with θ near 0 or 1 would not give 44 heads. It is C.",
        "B": "That is the right place, but the width for about ten tosses. A hundred tosses rule "
        "out much more. It is C.",
        "C": "It peaks at the share of heads, and a hundred tosses make it narrow. It still leaves "
        "room for a fair coin.",
        "D": "You expect coins to be fair, but the flat prior does not. It has only the tosses to "
        "go by, so it peaks at their share. It is C.",
    },
    right="C",
    draw=lettered_curves(
        {"A": Beta(0.44, 0.56), "B": Beta(5.4, 6.6), "C": Beta(45, 57), "D": Beta(51, 51)},
        right="C",
        top=10,
        places={"B": 0.27},
    ),
)

Exercise(
    "1.1",
    code="""
        share = 12 / 40
        answer = (share * (1 - share) / 40) ** 0.5
    """,
    reasoning="The share is 12/40 = 0.3. Multiply it by 0.7, divide by the 40 tosses, and take "
    "the square root.",
    hints=[
        "The formula is in section 2. Start by working out the share of heads.",
        "The share is 0.3, and $n$ is 40. In Python, a square root is `x ** 0.5`.",
    ],
    mistakes=[
        (0.3 * 0.7 / 40, "That is the square of the standard error. One step is left."),
        (sqrt(0.3 * 0.7), "That is the wobble of one toss. The number of tosses is missing."),
        (sqrt(0.3 * 0.7) / 40, "The number of tosses belongs inside the square root."),
        (sqrt(0.3 * 0.7 / 12), "You divided by the heads. The formula's n counts all the tosses."),
        (0.3, "That is the share itself. The standard error says how much it wobbles."),
    ],
)

Exercise(
    "1.2",
    code="""
        from betalib import Beta

        answer = Beta(1 + 7, 1 + 18)
    """,
    reasoning="There are 7 successes and 25 − 7 = 18 failures. The flat prior adds one to each.",
    hints=[
        "The rule in section 4 needs the successes and the *failures*.",
        "Of 25 drops, 7 were successes. How many were not?",
        "Add one to each of the two counts, for the flat prior.",
    ],
    mistakes=[
        (Beta(8, 26), "You added the trials where the failures belong."),
        (Beta(7, 18), "Those are the bare counts. The flat prior is missing."),
        (Beta(19, 8), "α and β are swapped. The successes go with the first shape."),
        (Beta(7, 25), "The second shape counts failures, not trials. The prior is missing too."),
    ],
)

Exercise(
    "1.3",
    code="""
        from betalib import Beta

        curve = Beta(1 + 9, 1 + 4)
        answer = 1 - curve.cdf(0.5)
    """,
    reasoning="Nine heads and four tails give Beta(10, 5). The coin favours heads if θ is above "
    "0.5. The whole area is 1, so the area to the right is 1 minus the area to the left.",
    hints=[
        "First build the curve, as in the last exercise.",
        "Favouring heads means that θ is above 0.5. Which area is that?",
        "`curve.cdf(0.5)` is the area to the *left* of 0.5, and the whole area is 1.",
    ],
    mistakes=[
        (Beta(10, 5).cdf(0.5), "That is the probability that it favours tails: the wrong side."),
        (9 / 13, "That is the share of heads. The question asks for an area under the curve."),
        (Beta(9, 4).sf(0.5), "Your curve uses the bare counts. The flat prior is missing."),
        (Beta(10, 14).sf(0.5), "Your curve has the tosses where the tails belong."),
        (10 / 15, "That is the curve's mean. The question asks for an area under it."),
    ],
)


def area(curve: Beta, low: float, high: float) -> float:
    return curve.cdf(high) - curve.cdf(low)


Exercise(
    "1.4",
    defines="chance_between",
    code="""
        from betalib import Beta

        def chance_between(heads, tosses, low, high):
            curve = Beta(1 + heads, 1 + tosses - heads)
            return curve.cdf(high) - curve.cdf(low)
    """,
    cases=[(3, 10, 0.2, 0.5), (17, 20, 0.6, 0.9), (1, 7, 0.05, 0.25)],
    reasoning="The area to the left of `high` includes the area to the left of `low`. Take that "
    "away, and what remains lies between them.",
    hints=[
        "Build the curve inside the function. You are given the tosses, but you need the tails.",
        "`curve.cdf(high)` is too much area. Which part of it do you not want?",
    ],
    mistakes=[
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n), low, high),
            "Your curve has the tosses where the tails belong.",
        ),
        (
            lambda s, n, low, high: area(Beta(s, n - s), low, high),
            "Your curve uses the bare counts. The flat prior is missing.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), high, low),
            "A probability cannot be negative. The subtraction is the wrong way round.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), 0, high),
            "That is all the area to the left of high, including the part below low.",
        ),
        (
            lambda s, n, low, high: area(Beta(1 + s, 1 + n - s), 0, high - low),
            "You subtracted the two limits. It is the two areas that need subtracting.",
        ),
    ],
)

Exercise(
    "1.5",
    code="""
        from betalib import Beta

        answer = 0
        while Beta(1, 1 + answer).cdf(0.1) < 0.95:
            answer += 1
    """,
    reasoning="After $n$ tails and no heads the curve is Beta(1, 1 + $n$). Raise $n$ until the "
    "area to the left of 0.1 reaches 0.95. It takes 28 tails in a row, just to be fairly sure "
    "that heads come up less than one time in ten.",
    hints=[
        "Which curve do you have after 10 tails? How much of its area is below 0.1?",
        "Try larger numbers of tails, by hand or in a loop, until that area reaches 0.95.",
    ],
    mistakes=[
        (29, "That is the curve's second shape. Part of it came from the prior, and not a toss."),
        (27, "Nearly, but there the area is still just short of 0.95. Rounding can hide that."),
        (30, "That is enough, but fewer will do."),
        (35, "That is where the 95% interval ends below 0.1, which takes 97.5% of the area."),
    ],
)
