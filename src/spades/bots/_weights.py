"""Numbers fitted to the medium bot's own play. tests/tools/fit_weights.py writes this file.

A row of TRICKS or NIL_ODDS is a feature of a hand, with its weight at each of the TABLES.
"""

TABLES = ("partners", "solo", "three_handed", "two_handed", "drawn")

# The tricks that a feature adds.
TRICKS = {
    "ruffs": (0.53, 0.65, 0.56, 0.27, 0.19),
    "long trumps": (0.15, 0.24, 0.24, -0.72, -0.25),
    "bare side card under 1": (0.1, 0.07, 0.1, 0.21, -0.02),
    "side card under 0": (0.9, 1.02, 0.96, 0.99, 0.64),
    "side card under 1": (0.75, 0.91, 0.87, 1.06, 0.51),
    "side card under 2": (0.29, 0.81, 0.85, 1.39, 0.41),
    "guarded trump under 0": (1.15, 1.0, 1.13, 1.76, 1.53),
    "guarded trump under 1": (0.85, 0.73, 0.89, 1.51, 1.19),
    "guarded trump under 2": (0.63, 0.55, 0.7, 1.42, 1.01),
    "guarded trump under 3": (0.45, 0.38, 0.49, 1.43, 0.86),
    "guarded trump under 4": (0.35, 0.29, 0.4, 1.41, 0.82),
    "guarded trump under 5": (0.23, 0.17, 0.3, 1.34, 0.71),
    "bare trump under 1": (0.75, 0.62, 0.69, 1.86, 0.83),
    "bare trump under 2": (0.57, 0.46, 0.48, 1.56, 0.97),
}

# What a feature adds to a Nil's log odds.
NIL_ODDS = {
    "any hand": (2.16, 1.59, 1.43, 0.23, 0.54),
    "trumps beyond two": (-1.01, -0.72, -0.37, -0.59, 0.31),
    "shortness": (0.29, 0.09, -0.06, -0.46, -0.31),
    "partner's strength": (0.26, 0.0, 0.0, 0.0, 0.0),
    "rivals' strength": (-0.06, -0.01, 0.0, 0.17, 0.23),
    "middling trump over 0": (-1.43, -3.84, -5.23, -2.57, -0.68),
    "high trump over 0": (-0.82, -3.26, -0.38, -0.45, -0.06),
    "middling side card over 0": (-0.7, -4.64, -6.03, -3.39, -2.33),
    "high side card over 0": (-2.17, -1.93, -0.35, -0.28, -1.26),
    "middling trump over 1": (-0.93, -0.64, -2.93, -2.58, -1.32),
    "high trump over 1": (-1.23, -5.2, -1.88, -0.68, -0.19),
    "middling side card over 1": (-0.02, -1.33, -3.25, -1.65, -0.33),
    "high side card over 1": (-1.97, -2.9, -1.83, -0.6, -0.94),
    "middling trump over 2": (1.57, 1.86, 0.42, -1.35, -0.73),
    "high trump over 2": (-2.6, -4.29, -3.32, -0.46, -0.38),
    "middling side card over 2": (-0.02, -0.44, -0.18, -1.16, 0.52),
    "high side card over 2": (-0.73, -1.03, -3.0, 0.25, -0.81),
    "middling trump over 3": (-0.58, -0.05, 0.91, -0.3, -1.06),
    "high trump over 3": (-0.52, -1.49, -2.98, -0.39, -0.49),
    "middling side card over 3": (-0.39, -0.05, -0.43, -0.25, -0.31),
    "high side card over 3": (0.29, -0.07, -0.85, -0.52, -0.4),
}

# How a match goes on from a score, as winning_chance models it.
RACE = {
    "swing": 1.0,
    "last hand": 1.2,
    "pace": 1.4,
    "bags a hand": 1.4,
    "bag spread": 0.75,
}
