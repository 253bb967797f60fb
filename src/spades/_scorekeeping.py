"""Scoring without cards."""

from collections.abc import Iterable, Sequence, Set
from typing import TypeAlias

from spades._bidding import blind_nil_fault
from spades._errors import InvalidScoreError
from spades._figures import (
    read_bags,
    read_carried_bags,
    read_per_team,
    read_standing,
    read_table,
    read_team,
    refuse,
)
from spades._input import quote, short_list
from spades._moves import BLIND_NIL, Bid
from spades._ruleset import ZIPI_CLASSIC, RuleSet, read_rules
from spades._scores import HandScore, Scoreboard, ScoreRow, TeamScore
from spades._scoring import (
    Standing,
    match_winner,
    next_row,
    standing_after,
    tally_hand,
    tally_team,
)

TeamBids: TypeAlias = Bid | str | Sequence[Bid | str]
"""The partners' bids, or their total."""
TeamTricks: TypeAlias = int | Sequence[int]
"""The partners' tricks, or their total."""
# The bids are objects here because that is all mypy infers for ["nil", 3] inside a tuple.
HandFigures: TypeAlias = (
    tuple[Sequence[object], Sequence[TeamTricks]]
    | tuple[Sequence[object], Sequence[TeamTricks], Sequence[int]]
)
"""A hand's bids and tricks, and optionally each team's adjustment."""


def score_team(
    bids: TeamBids, tricks: TeamTricks, *, bags: int = 0, rules: RuleSet = ZIPI_CLASSIC
) -> TeamScore:
    """Score one team from the partners' figures or their totals, and the bags it carries.

    A Nil needs both partners' figures.

    >>> score_team(6, 8).points, score_team(["nil", 5], [0, 6]).points
    (62, 151)
    """
    team_bids, taken = read_team(read_rules(rules), bids, tricks)
    return tally_team(rules, team_bids, taken, read_carried_bags(rules, bags))


def score_hand(
    bids: Sequence[TeamBids],
    tricks: Sequence[TeamTricks],
    *,
    bags: Sequence[int] | None = None,
    rules: RuleSet = ZIPI_CLASSIC,
) -> HandScore:
    """Score a whole table from one entry per seat, clockwise, or one per team.

    >>> score_hand(bids=["nil", 3, 5, 4], tricks=[0, 3, 6, 4]).points
    (151, 70)
    """
    team_bids, team_tricks = read_table(read_rules(rules), bids, tricks)
    return tally_hand(rules, team_bids, team_tricks, read_bags(rules, bags))


def score_match(
    hands: Iterable[HandFigures],
    *,
    rules: RuleSet = ZIPI_CLASSIC,
    scores: Sequence[int] | None = None,
    bags: Sequence[int] | None = None,
    hands_played: int = 0,
) -> Scoreboard:
    """Score hands in order, from the start of a match or from where the keywords say it stood.

    >>> score_match([([6, 5], [8, 5]), ([7, 6], [6, 7])]).scores
    (-8, 111)
    """
    standing = read_standing(read_rules(rules), scores, bags, hands_played)
    if isinstance(hands, Set) or not isinstance(hands, Iterable):
        raise InvalidScoreError(f"The hands must be a list, not {quote(hands)}.")
    rows = []
    for hand in hands:
        number = standing.hands_played + 1
        try:
            rows.append(_score_row(rules, standing, hand))
        except InvalidScoreError as error:
            raise InvalidScoreError(f"Hand {number}: {error}", hand_number=number) from None
        standing = standing_after(rows[-1])
    return Scoreboard(tuple(rows), standing.scores, standing.bags, match_winner(rules, standing))


def _score_row(rules: RuleSet, standing: Standing, hand: object) -> ScoreRow:
    if (winner := match_winner(rules, standing)) is not None:
        raise InvalidScoreError(f"The match is already over: team {winner} has won.")
    parts = short_list(hand) or ()
    if len(parts) not in (2, 3):
        raise InvalidScoreError("A hand is its bids and tricks, and optionally adjustments.")
    team_bids, team_tricks = read_table(rules, parts[0], parts[1])
    for team, bids in enumerate(team_bids):
        if BLIND_NIL in bids:
            refuse(blind_nil_fault(rules, standing.scores, team))
    adjustments = read_per_team(rules, parts[2] if parts[2:] else None, "adjustments")
    return next_row(standing, tally_hand(rules, team_bids, team_tricks, standing.bags), adjustments)
