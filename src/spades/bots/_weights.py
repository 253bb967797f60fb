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
    "any hand": (2.15, 1.35, 1.03),
    "trumps beyond two": (-1.0, -0.76, -0.28),
    "shortness": (0.3, 0.09, -0.06),
    "partner's strength": (0.24, 0.0, 0.0),
    "rivals' strength": (-0.07, -0.01, 0.01),
    "middling trump over 0": (-1.4, -5.18, -4.91),
    "high trump over 0": (-0.81, -2.24, -0.22),
    "middling side card over 0": (-0.72, -4.9, -4.16),
    "high side card over 0": (-2.16, -3.03, -0.25),
    "middling trump over 1": (-0.85, -0.72, -3.48),
    "high trump over 1": (-1.44, -5.19, -1.5),
    "middling side card over 1": (-0.03, -0.91, -2.59),
    "high side card over 1": (-2.05, -4.72, -1.61),
    "middling trump over 2": (1.45, 2.1, -0.54),
    "high trump over 2": (-2.47, -4.76, -1.0),
    "middling side card over 2": (0.0, 0.13, -0.26),
    "high side card over 2": (-0.76, -1.77, -2.83),
    "middling trump over 3": (-0.65, 0.43, 0.72),
    "high trump over 3": (-0.49, -1.42, -2.54),
    "middling side card over 3": (-0.36, 0.08, -0.27),
    "high side card over 3": (0.24, -0.1, -0.81),
}

# How a match goes on from a score.
RACE = {
    "swing": 1.0,
    "last hand": 1.2,
    "pace": 1.2,
    "bags a hand": 1.2,
    "bag spread": 0.9,
}
