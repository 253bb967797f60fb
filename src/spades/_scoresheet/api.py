"""Scoring without cards."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from spades._errors import InvalidScoreError
from spades._input import in_order, quote, short_list
from spades._moves import BLIND_NIL, Bid
from spades._rulebook.bidding import blind_nil_refusal, may_bid_blind
from spades._rulebook.ending import Standing, match_winner
from spades._rulebook.hand_score import HandScore, TeamScore
from spades._rulebook.scoring import tally_team
from spades._ruleset.reading import read_rules
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet
from spades._scoresheet.figures import (
    check_not_over,
    check_start,
    read_bags,
    read_carried_bags,
    read_hand,
    read_per_team,
    read_standing,
    read_team,
    refuse,
)
from spades._scoresheet.scoreboard import Scoreboard, ScoreRow, add_hand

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
    teams = zip(*read_hand(read_rules(rules), bids, tricks), read_bags(rules, bags), strict=True)
    return HandScore(tuple([tally_team(rules, *team) for team in teams]), rules._team_seats)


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
    check_start(rules, standing)
    if not in_order(hands):
        raise InvalidScoreError(f"The hands must be a list, not {quote(hands)}.")
    rows = []
    for hand in hands:
        number = standing.hands_played + 1
        try:
            row, standing = _score_row(rules, standing, hand)
        except InvalidScoreError as error:
            raise InvalidScoreError(f"Hand {number}: {error}", hand_number=number) from None
        rows.append(row)
    return Scoreboard(tuple(rows), standing.scores, standing.bags, match_winner(rules, standing))


def _score_row(rules: RuleSet, standing: Standing, hand: object) -> tuple[ScoreRow, Standing]:
    check_not_over(rules, standing)
    parts = short_list(hand) or ()
    if len(parts) not in (2, 3):
        raise InvalidScoreError("A hand is its bids and tricks, and optionally adjustments.")
    team_bids, team_tricks = read_hand(rules, parts[0], parts[1])
    teams = []
    for team, bids in enumerate(team_bids):
        if BLIND_NIL in bids:
            refuse(blind_nil_refusal(rules, may_bid_blind(rules, standing.scores, team)))
        teams.append(tally_team(rules, bids, team_tricks[team], standing.bags[team]))
    adjustments = read_per_team(rules, parts[2] if parts[2:] else None, "adjustments")
    return add_hand(standing, HandScore(tuple(teams), rules._team_seats), adjustments)
