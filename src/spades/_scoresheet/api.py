"""The public functions that score bids and tricks, without cards."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from spades._errors import InvalidScoreError
from spades._input import in_order, quote, short_list
from spades._moves import Bid
from spades._rulebook.bidding import bids_itself
from spades._rulebook.hand_score import HandScore, TeamScore
from spades._rulebook.scoring import itemised, tally_hand, tally_team
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_rules
from spades._scoresheet.figures import (
    as_ints,
    blanks_as_zeros,
    blind_bid_fault,
    check_not_over,
    check_start,
    is_blank,
    read_bags,
    read_carried_bags,
    read_count,
    read_hand,
    read_per_team,
    read_standing,
    read_team,
    read_unbid_hand,
    refuse,
)
from spades._scoresheet.ledger import Ledger
from spades._scoresheet.scoreboard import Scoreboard

_Number: TypeAlias = int | float | str
TeamBids: TypeAlias = Bid | _Number | Sequence[Bid | _Number]
"""The partners' bids, or their total."""
TeamTricks: TypeAlias = _Number | Sequence[_Number]
"""The partners' tricks, or their total."""
_PerTeam: TypeAlias = Sequence[_Number] | None
# The bids are objects here because that is all mypy infers for ["nil", 3] inside a tuple.
_Bids: TypeAlias = Sequence[object] | None
HandFigures: TypeAlias = (
    tuple[_Bids, Sequence[TeamTricks]]
    | tuple[_Bids, Sequence[TeamTricks], _PerTeam]
    | tuple[_Bids, Sequence[TeamTricks], _PerTeam, _PerTeam]
)
"""A hand's bids and tricks, then optionally each team's adjustment and docked tricks."""


def score_team(
    bids: TeamBids | None,
    tricks: TeamTricks,
    *,
    bags: _Number = 0,
    docked: _Number = 0,
    rules: RuleSet = ZIPI_CLASSIC,
) -> TeamScore:
    """Score one team from the partners' figures or their totals, and the bags it carries.

    A Nil needs both partners' figures. ``docked`` tricks, as for a renege, do not count.

    >>> score_team(6, 8).points, score_team(["nil", 5], [0, 6]).points
    (62, 151)
    """
    count = 0 if is_blank(docked) else read_count(as_ints(docked), "The docked tricks")
    made, taken, blind, _ = read_team(read_rules(rules), as_ints(bids), as_ints(tricks), count)
    return tally_team(
        rules, made, taken, read_carried_bags(rules, as_ints(bags)), blind, count
    ).itemised()


def score_hand(
    bids: Sequence[TeamBids | None] | None,
    tricks: Sequence[TeamTricks],
    *,
    bags: _PerTeam = None,
    docked: _PerTeam = None,
    rules: RuleSet = ZIPI_CLASSIC,
) -> HandScore:
    """Score a whole table from one entry per seat, clockwise, or one per team.

    ``bids=None`` is a hand that bid itself, under rules that have one.

    >>> score_hand(bids=["nil", 3, 5, 4], tricks=[0, 3, 6, 4]).points
    (151, 70)
    """
    figures = read_hand(read_rules(rules), bids, tricks, docked)
    return itemised(rules, tally_hand(rules, figures, read_bags(rules, as_ints(bags))))


def score_match(
    hands: Iterable[HandFigures],
    *,
    rules: RuleSet = ZIPI_CLASSIC,
    scores: _PerTeam = None,
    bags: _PerTeam = None,
    sets: _PerTeam = None,
    set_streaks: _PerTeam = None,
    hands_played: _Number | None = None,
) -> Scoreboard:
    """Score hands in order, from the start of a match or from where the keywords say it stood.

    With any score but 0, ``sets``, ``set_streaks`` and ``hands_played`` are each required under
    the rules that depend on them.

    >>> score_match([([6, 5], [8, 5]), ([7, 6], [6, 7])]).scores
    (-8, 111)
    """
    start = map(as_ints, (scores, bags, sets, set_streaks, hands_played))
    ledger = Ledger(rules, read_standing(read_rules(rules), *start))
    check_start(rules, ledger.standing)
    if not in_order(hands):
        raise InvalidScoreError(f"The hands must be a list, not {quote(hands)}.")
    rows = []
    for number, hand in enumerate(hands, start=ledger.standing.hands_played + 1):
        try:  # A fresh ledger has no link to the hands before, so a long sheet holds only its rows.
            ledger = _after_hand(Ledger(rules, ledger.standing, ledger.outcome), hand)
        except InvalidScoreError as error:
            raise error._within(f"Hand {number}", hand_number=number) from None
        rows.append(ledger.last_row())
    return ledger.scoreboard(tuple(rows), ledger.outcome)


def _after_hand(ledger: Ledger, hand: object) -> Ledger:
    """Read one of ``score_match``'s hands, and return the ledger after it."""
    check_not_over(ledger.outcome)
    rules, standing, parts = ledger.rules, ledger.standing, short_list(hand) or ()
    if len(parts) not in (2, 3, 4):
        refuse("A hand is its bids and tricks, then optionally adjustments and docked tricks.")
    bids, tricks, adjustments, docked = (*parts, None, None)[:4]
    if bids_itself(rules, standing.hands_played + 1):
        teams = read_unbid_hand(rules, bids, tricks, docked)
    else:
        teams = read_hand(rules, bids, tricks, docked)
        first_teams_bids, *_ = teams[0]
        if not first_teams_bids:
            refuse("The bids are missing, and only the first hand bids itself.")
        for team, figures in enumerate(teams):
            if fault := blind_bid_fault(rules, figures, standing.scores, team):
                raise InvalidScoreError(str(fault), team=team)
    return ledger.after(teams, read_per_team(rules, blanks_as_zeros(adjustments), "adjustments"))
