"""Lesson 11: choosing a prior."""

import numpy as np
from matplotlib.axes import Axes

from betalib import (
    TRUTH,
    Beta,
    Estimate,
    Exercise,
    Problem,
    drill,
    mark_guess,
    palette,
)

FLAT, JEFFREYS = Beta(1, 1), Beta(0.5, 0.5)


def as_chance(odds: float) -> float:
    return odds / (1 + odds)


def new_weight(expert: Beta, weight: float, s: int, f: int) -> float:
    """The expert's weight after the data, when the rest of the mixture is flat."""
    return as_chance(weight / (1 - weight) * expert.predictive(s + f).pmf(s) * (s + f + 1))


def draw_odds(ax: Axes, guess: float, revealed: bool) -> None:
    for low in range(5 if revealed else 1):
        probability = as_chance(low + 1) - as_chance(low)
        ax.bar(low, probability, 1, align="edge", color=palette.PALE_BLUE, edgecolor="white")
    if not revealed:
        ax.text(1.5, 0.03, "?", ha="center", size=20, color=palette.GREY)
    ax.set(xlim=(0, 5), ylim=(0, 0.65), xlabel="the odds that the horse wins")
    ax.set_ylabel("prior probability")
    mark_guess(ax, guess, as_chance(2) - as_chance(1), revealed, vertical=False)


Estimate(
    name="11a",
    question="The flat prior gives probability 0.5 to odds between 0 and 1. What does it give to "
    "odds between 1 and 2?",
    scene="The first bar is drawn for you. How high is the second?",
    scale=(0, 0.6, 0.01),
    start=0.35,
    truth=as_chance(2) - as_chance(1),
    within=0.04,
    close="Odds from 1 to 2 are only the chances from 1/2 to 2/3.",
    too_low="Odds from 1 to 2 are the chances from 1/2 to 2/3, which is a sixth of the line.",
    too_high="Only half of the probability is left, and all the odds above 2 must share it too.",
    traps={0.5: "That would be flat on the odds, and would leave nothing for odds above 2."},
    draw=draw_odds,
)

PER = 10_000  # the bounds are in defects per this many valves
FROM_FLAT, FROM_JEFFREYS = FLAT.update(0, 3000), JEFFREYS.update(0, 3000)


def draw_bound(ax: Axes, guess: float, revealed: bool) -> None:
    rate = np.linspace(0.02, 16, 300)
    curves = [(FROM_FLAT, "from flat", palette.GOLD, "-.")]
    if revealed:
        curves.append((FROM_JEFFREYS, "from Jeffreys'", palette.GREEN, "-"))
    for belief, label, colour, line in curves:
        ax.plot(rate, belief.pdf(rate / PER) / PER, color=colour, linestyle=line, label=label)
    inside = np.linspace(0, FROM_FLAT.quantile(0.95), 100)
    ax.fill_between(inside * PER, FROM_FLAT.pdf(inside) / PER, color=palette.PALE_GOLD, alpha=0.6)
    ax.set(xlim=(0, 16), ylim=(0, 0.35), xlabel="defects in 10,000 valves", ylabel="density")
    bound = FROM_JEFFREYS.quantile(0.95) * PER
    if revealed:  # on an axis of θ, "the truth" would be read as the true θ
        ax.axvline(bound, label="Jeffreys' bound", **TRUTH)
    mark_guess(ax, guess, bound, revealed=False)


Estimate(
    name="11b",
    question="After no defects in 3,000, the flat prior's bound is 10 defects in 10,000. Where is "
    "the bound from Jeffreys' prior?",
    scene="From the flat prior, with 95% shaded. Slide the line to the other prior's bound.",
    scale=(2, 15, 0.1),
    start=13,
    truth=FROM_JEFFREYS.quantile(0.95) * PER,
    within=0.9,
    close="With no defects to add to it, α is still just what the prior said.",
    too_low="Jeffreys' prior does lower the bound, but by about a third.",
    too_high="Jeffreys' prior piles probability near 0, and no defect has moved it away.",
    traps={
        FROM_FLAT.quantile(0.95)
        * PER: "It seems that 3,000 trials should outweigh any prior. They "
        "outweigh its β, but they have added nothing to its α."
    },
    draw=draw_bound,
    format=".1f",
)

GROWER = Beta(58.671, 11.573)
READING_WEIGHT = new_weight(GROWER, 0.9, 25, 25)


def draw_weights(ax: Axes, guess: float, revealed: bool) -> None:
    ax.barh(1, 0.9, 0.6, color=palette.PALE_BLUE)
    if revealed:
        ax.barh(0, READING_WEIGHT, 0.6, color=palette.PALE_GREEN)
    else:
        ax.text(0.03, 0, "?", va="center", size=20, color=palette.GREY)
    ax.set(xlim=(0, 1), ylim=(-0.6, 1.8), xlabel="the probability that our reading is right")
    ax.set_yticks([0, 1], ["after", "before"])
    mark_guess(ax, guess, READING_WEIGHT, revealed)


Estimate(
    name="11c",
    question="Our strict reading of the grower starts with weight 0.9. What is its weight after "
    "25 of 50 seeds sprout?",
    scene="Its weight before the seeds were sown. Slide the line to its weight afterwards.",
    scale=(0, 1, 0.005),
    start=0.6,
    truth=READING_WEIGHT,
    within=0.04,
    close="The flat prior gave this result about 700 times the probability that our reading did.",
    too_low="The weight is tiny, but a result that the reading allowed cannot make it 0.",
    too_high="The flat prior gave this result about 700 times the probability that our reading "
    "did. So the odds of 9 to 1 are divided by 700.",
    traps={
        0.9: "The weights are probabilities too, and the data update them like any other.",
        0: "Very nearly. But our reading did allow this result, so a little weight remains.",
    },
    draw=draw_weights,
    format=".3f",
)

Exercise(
    "11.1",
    code="""
        from betalib import Beta

        answer = Beta(1 + 90 / 5, 1 + 60 / 5).update(successes=7, failures=13)
    """,
    reasoning="The old trial's 90 cures and 60 failures count as 18 and 12, so the prior is "
    "Beta(19, 13). Your own 7 cures and 13 failures count in full.",
    hints=[
        "How many of the earlier patients were not cured? Divide both old counts by 5.",
        "Add the discounted counts to Beta(1, 1). Then add your own, with no discount.",
    ],
    mistakes=[
        (Beta(98, 74), "You counted the old patients in full. Each is worth a fifth."),
        (Beta(19, 13), "That is the prior. Now update it with your own trial."),
        (Beta(25, 25), "You left out the flat prior, which adds 1 to each shape."),
        (Beta(20.4, 15.6), "You discounted your own patients too. They count in full."),
        (Beta(25.2, 25.2), "You discounted the flat prior too. Only the old counts shrink."),
        (Beta(26, 51), "You added the trials where the failures belong."),
    ],
)

Exercise(
    "11.2",
    code="""
        answer = 9 / (1 + 9) - 3 / (1 + 3)
    """,
    reasoning="Odds of 3 and 9 are chances of 3/4 and 9/10. Under a flat prior, the probability "
    "of a range of θ is its width.",
    hints=[
        "The prior is flat on θ, so turn the question into one about θ.",
        "θ = odds / (1 + odds). How far apart are the two values?",
    ],
    mistakes=[
        (0.9, "That is the probability of all odds below 9. Take away those below 3."),
        (0.25, "That is the probability of all odds above 3. Take away those above 9."),
        (1 / 3 - 1 / 9, "Odds of 3 are not a chance of 1/3. Use θ = odds / (1 + odds)."),
        (0.6, "That treats the odds as flat from 0 to 10. It is θ that is flat."),
    ],
)

Exercise(
    "11.3",
    code="""
        from betalib import Beta

        answer = Beta(0.5, 0.5).update(successes=1, failures=199).quantile(0.95)
    """,
    reasoning="The posterior is Beta(1.5, 199.5), and the bound has 95% of it below. A flat prior "
    "would give 0.0234: with only one event, the choice still shows.",
    hints=[
        "Jeffreys' prior is Beta(0.5, 0.5). Count a reaction as a success.",
        "A one-sided bound leaves all of the 5% above it. Which quantile is that?",
    ],
    mistakes=[
        (
            FLAT.update(1, 199).quantile(0.95),
            "That comes from a flat prior. Jeffreys' is Beta(0.5, 0.5).",
        ),
        (3 / 200, "The rule of three is for no events at all, and here there was one."),
        (JEFFREYS.update(1, 199).quantile(0.05), "That is the lower bound."),
        (JEFFREYS.update(1, 199).mean, "That is the posterior mean. The bound is a quantile."),
        (
            JEFFREYS.update(1, 199).quantile(0.975),
            "That is the top of the two-sided interval. Leave all of the 5% in the upper tail.",
        ),
    ],
)

Exercise(
    "11.4",
    code="""
        if_expert = 0.8 * (2 / 20) * (3 / 21)
        if_flat = 0.2 * (1 / 2) * (2 / 3)
        answer = if_expert / (if_expert + if_flat)
    """,
    reasoning="The expert gave the first failure probability 2/20 and then, having updated, the "
    "second 3/21. The flat prior gave them 1/2 and 2/3. Multiply by the weights, and rescale.",
    hints=[
        "What probability did each part give to two failures in two trials?",
        "That is the chance of one failure, times the chance of another after updating.",
        "Multiply each by its weight. The expert's new weight is her share of the total.",
    ],
    python_hint="`part.predictive(2).pmf(0)` is a part's probability of two failures.",
    mistakes=[
        (0.8, "The weights change too: each is multiplied by how well its part predicted."),
        (new_weight(Beta(18, 2), 0.5, 0, 2), "That starts from equal weights. Hers was 0.8."),
        (1 - new_weight(Beta(18, 2), 0.8, 0, 2), "That is the flat prior's weight."),
        (0.8 / 70, "Now rescale: divide by the total of both parts."),
        (
            as_chance(4 * 0.1**2 / 0.5**2),
            "You plugged in each part's mean. Use its predictive distribution: the first failure "
            "makes the second more likely.",
        ),
    ],
)


def blend(expert: Beta, weight: float, s: int, f: int) -> float:
    """The mean of the two updated parts, with this weight on the expert's."""
    return weight * expert.update(s, f).mean + (1 - weight) * FLAT.update(s, f).mean


Exercise(
    "11.5",
    defines="next_success",
    code="""
        from betalib import Beta

        def next_success(expert, weight, s, f):
            vague = Beta(1, 1)
            if_expert = weight * expert.predictive(s + f).pmf(s)
            if_vague = (1 - weight) * vague.predictive(s + f).pmf(s)
            share = if_expert / (if_expert + if_vague)
            return share * expert.update(s, f).mean + (1 - share) * vague.update(s, f).mean
    """,
    cases=[(Beta(18, 2), 0.8, 3, 4), (Beta(3, 12), 0.6, 5, 4), (Beta(30, 10), 0.95, 2, 9)],
    reasoning="The chance of a success next is the posterior mean. For a mixture, that is the "
    "average of the updated parts' means, with the updated weights.",
    hints=[
        "The probability of a success on the next trial is the posterior mean.",
        "Update both parts and both weights, as `update_mixture` does in section 5.",
    ],
    mistakes=[
        (blend, "You updated the parts, but kept the old weights."),
        (lambda expert, _, s, f: expert.update(s, f).mean, "That uses the expert's part alone."),
        (new_weight, "That is the expert's new weight. Use it to average the two means."),
        (
            lambda expert, w, s, f: blend(expert, new_weight(expert, w, s, f), 0, 0),
            "You updated the weights, but kept the old parts.",
        ),
        (
            lambda expert, _, s, f: blend(expert, new_weight(expert, 0.5, s, f), s, f),
            "Your new weights come from the data alone. Multiply by the old weights first.",
        ),
    ],
)


@drill(
    "11-discount",
    old_s=range(40, 400, 20),
    old_f=range(40, 400, 20),
    d=[0.05, 0.1, 0.2, 0.25, 0.5],
    s=range(3, 20),
    f=range(3, 20),
)
def discount(old_s: int, old_f: int, d: float, s: int, f: int) -> Problem:
    before = Beta(1 + d * old_s, 1 + d * old_f)
    return Problem(
        question=f"An old study had {old_s} successes and {old_f} failures. Start from a flat "
        f"prior, and count each old trial as {d} of a new one. Then you see {s} successes and "
        f"{f} failures. What is your posterior?",
        code=f"""
            from betalib import Beta

            answer = Beta(1 + {d} * {old_s} + {s}, 1 + {d} * {old_f} + {f})
        """,
        reasoning=f"The old counts shrink to {d * old_s:g} and {d * old_f:g}, so the prior is "
        f"{before}. The new counts, {s} and {f}, are added in full.",
        mistakes=[
            (FLAT.update(old_s + s, old_f + f), "You counted the old trials in full."),
            (before, "That is the prior. Now add the new counts."),
            (Beta(d * old_s + s, d * old_f + f), "You left out the flat prior's 1 and 1."),
            (
                Beta(1 + d * (old_s + s), 1 + d * (old_f + f)),
                "You discounted the new trials too. They count in full.",
            ),
        ],
    )


@drill(
    "11-weight",
    weight=[0.6, 0.7, 0.75, 0.8, 0.9, 0.95],
    n=[9, 19, 24, 49],
    by_expert=[0.001, 0.002, 0.005, 0.008, 0.015, 0.03, 0.06, 0.12],
)
def reweigh(weight: float, n: int, by_expert: float) -> Problem:
    by_flat = 1 / (n + 1)
    hers, other = weight * by_expert, (1 - weight) * by_flat
    return Problem(
        question=f"A mixture gives weight {weight} to an expert's prior, and the rest to a flat "
        f"one. The expert gave the data probability {by_expert}, and the flat prior gave them "
        f"{by_flat:g}. What is the expert's weight now?",
        code=f"answer = {hers} / ({hers} + {other})",
        reasoning=f"Multiply each weight by its part's probability for the data: {weight} × "
        f"{by_expert} = {hers:g}, and {1 - weight:g} × {by_flat:g} = {other:g}. The expert's new "
        f"weight is her share of the total, {hers:g} / {hers + other:g}.",
        mistakes=[
            (weight, "That is her old weight. The data change it."),
            (as_chance(by_expert / by_flat), "That starts from equal weights."),
            (hers, "Now rescale: divide by the total of both parts."),
            (other / (hers + other), "That is the flat prior's weight."),
        ],
    )


@drill("11-three", one_in=range(150, 5001, 50))
def rule_of_three(one_in: int) -> Problem:
    return Problem(
        question=f"You must be 95% sure that fewer than 1 in {one_in:,} of your parts are "
        "defective. By the rule of three, how many must you test, if none of them fails?",
        code=f"answer = 3 * {one_in}",
        reasoning=f"After no defects in *n*, the bound is about 3 / *n*. Setting that equal to "
        f"1 / {one_in:,} gives *n* = 3 × {one_in:,}.",
        mistakes=[
            (one_in, "Even at that defect rate, so few would all pass about one time in three."),
            (one_in / 3, "The bound is 3 / n, so multiply by 3 where you divided."),
            (3 / one_in, "That is a bound. The question asks for a number of parts."),
        ],
    )
