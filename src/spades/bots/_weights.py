"""What tests/fit_weights.py found. A row of three has a weight for each of the tables."""

TABLES = ("partners", "solo", "three_handed")

# The tricks that a feature adds.
TRICKS = {
    "ruffs": (0.53, 0.65, 0.56),
    "long trumps": (0.15, 0.24, 0.24),
    "bare side card under 1": (0.1, 0.07, 0.1),
    "side card under 0": (0.9, 1.02, 0.96),
    "side card under 1": (0.75, 0.91, 0.87),
    "side card under 2": (0.29, 0.81, 0.85),
    "guarded trump under 0": (1.15, 1.0, 1.13),
    "guarded trump under 1": (0.85, 0.73, 0.89),
    "guarded trump under 2": (0.63, 0.55, 0.7),
    "guarded trump under 3": (0.45, 0.38, 0.49),
    "guarded trump under 4": (0.35, 0.29, 0.4),
    "guarded trump under 5": (0.23, 0.17, 0.3),
    "bare trump under 1": (0.75, 0.62, 0.69),
    "bare trump under 2": (0.57, 0.46, 0.48),
}

# What it adds to a Nil's log odds.
NIL_ODDS = {
    "any hand": (2.16, 1.59, 1.43),
    "trumps beyond two": (-1.01, -0.72, -0.37),
    "shortness": (0.29, 0.09, -0.06),
    "partner's strength": (0.26, 0.0, 0.0),
    "rivals' strength": (-0.06, -0.01, 0.0),
    "middling trump over 0": (-1.43, -3.84, -5.23),
    "high trump over 0": (-0.82, -3.26, -0.38),
    "middling side card over 0": (-0.7, -4.64, -6.03),
    "high side card over 0": (-2.17, -1.93, -0.35),
    "middling trump over 1": (-0.93, -0.64, -2.93),
    "high trump over 1": (-1.23, -5.2, -1.88),
    "middling side card over 1": (-0.02, -1.33, -3.25),
    "high side card over 1": (-1.97, -2.9, -1.83),
    "middling trump over 2": (1.57, 1.86, 0.42),
    "high trump over 2": (-2.6, -4.29, -3.32),
    "middling side card over 2": (-0.02, -0.44, -0.18),
    "high side card over 2": (-0.73, -1.03, -3.0),
    "middling trump over 3": (-0.58, -0.05, 0.91),
    "high trump over 3": (-0.52, -1.49, -2.98),
    "middling side card over 3": (-0.39, -0.05, -0.43),
    "high side card over 3": (0.29, -0.07, -0.85),
}

# How a match goes on from a score.
RACE = {
    "swing": 1.0,
    "last hand": 1.3,
    "pace": 1.2,
    "bags a hand": 1.2,
    "bag spread": 0.9,
}
