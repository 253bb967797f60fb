"""Where a match stands, and when it ends."""

from typing import NamedTuple

from spades._ruleset import RuleSet


class Standing(NamedTuple):
    """Where a match stands between hands."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hands_played: int


def match_winner(rules: RuleSet, standing: Standing) -> int | None:
    scores = standing.scores
    best = max(scores)
    ends = (
        best >= rules.target
        or (rules.floor is not None and min(scores) <= rules.floor)
        or (rules.max_hands is not None and standing.hands_played >= rules.max_hands)
    )
    return scores.index(best) if ends and scores.count(best) == 1 else None
