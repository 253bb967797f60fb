"""Score an evening's sheet, with a fine for a renege in the third hand."""

import spades

SHEET: list[spades.HandFigures] = [
    (["nil", 3, 5, 4], [0, 3, 6, 4]),  # One entry per seat, clockwise.
    ([6, 6], [8, 5]),  # Or one total per team.
    ([7, 5], [7, 6], [0, -25]),
]

print(spades.score_match(SHEET, rules=spades.ZIPI_QUICK))
