"""The course's colours, as in `ax.plot(x, y, color=palette.BLUE)`. All are colour-blind safe."""

BLUE = "#0072B2"  # priors
ORANGE = "#D55E00"  # likelihoods and data
GREEN = "#007A5E"  # posteriors
PURPLE = "#B0478B"  # the learner's guess
GOLD = "#B87A00"
INK = "#22303C"  # the truth, and anything that needs no colour
GREY = "#6B7580"  # what is there only for comparison

# Tints, for bars and areas
PALE_BLUE = "#9CC3DE"
PALE_ORANGE = "#F3BE95"
PALE_GREEN = "#9BD0C0"
PALE_GOLD = "#F2D58B"
PALE_GREY = "#D5D9DE"
