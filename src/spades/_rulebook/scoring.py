"""Scoring a hand, one team at a time.

A team's bids and tricks are each player's, or without a Nil may be totals. ``Tally`` does the sum,
in the order of the manual's steps. The bots make millions of them, so the TeamScore that callers
see is made from a tally only when someone asks for it.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Final, TypeAlias, final

import attrs

from spades._moves import BLIND_NIL, Bid
from spades._rulebook.bidding import contract_of, is_blind_contract
from spades._rulebook.hand_score import HandScore, TeamScore
from spades._ruleset import RuleSet
from spades._ruleset.checks import BIG_CONTRACT
from spades._ruleset.choices import BothNil, FailedNilTricks
from spades._ruleset.fields import contract_name
from spades._ruleset.remembering import remembered

POINTS_PER_TRICK: Final = 10
_team_score_fields: Final = attrgetter(*attrs.fields_dict(TeamScore))

TeamFigures: TypeAlias = tuple[tuple[Bid, ...], tuple[int, ...], bool, int]
"""A team's bids, if the hand had any; its tricks; whether it bid blind; and its docked tricks."""


@final
class Tally:
    """One team's score for a hand. It has the fields of a TeamScore, and is quicker to make."""

    def __init__(
        self,
        rules: RuleSet,
        bids: tuple[Bid, ...],
        tricks: tuple[int, ...],
        carried: int,
        blind: bool,
        docked: int,
    ) -> None:
        """Do the sum. A hand that bid itself has no ``bids``, and so no set, bag or bonus."""
        self.bids, self.tricks, self.blind, self.docked = bids, tricks, blind, docked
        has_nil = bids and (bids[0] in rules._nil_bids or bids[-1] in rules._nil_bids)
        self.nils, self._each_nil, uncounted, nil_bags, scored_nil_bags = (
            _tally_nils(rules, bids, tricks) if has_nil else ((), (), 0, 0, 0)
        )
        self.nil_points = sum(self._each_nil)
        counted = max(sum(tricks) - uncounted - docked, 0)
        self.contract = contract = contract_of(bids)
        self.made = counted >= contract
        self.contract_points = (
            _contract_points(rules, contract, counted, blind)
            if bids
            else counted * POINTS_PER_TRICK
        )
        overtricks = counted - contract if self.made and bids else 0
        self.new_bags = overtricks + nil_bags
        self.bag_points = (overtricks + scored_nil_bags) * rules.bag_points
        penalties, self.bags = _bag_penalties(rules, carried + self.new_bags)
        self.penalty_points = -penalties * rules.bag_penalty
        self.points = self.contract_points + self.nil_points + self.bag_points + self.penalty_points
        self._itemised: TeamScore | None = None

    def itemised(self) -> TeamScore:
        """Return the same figures as the TeamScore that callers see."""
        if self._itemised is None:
            self._itemised = TeamScore(*_team_score_fields(self))
        return self._itemised


# The bots score the same few results over and over. This many tallies take at most 4 MB.
tally_team: Final[Callable[..., Tally]] = remembered(4096)(Tally)


def _tally_nils(
    rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...]
) -> tuple[tuple[bool, ...], tuple[int, ...], int, int, int]:
    """Score a team's Nils.

    Return whether each won, and its points. Then, of the tricks that their bidders took, return
    how many do not count toward the contract, how many are bags, and how many earn a bag's points.
    """
    bidders = [player for player, bid in enumerate(bids) if bid in rules._nil_bids]
    together = len(bidders) == 2 and rules.both_nil is BothNil.TOGETHER
    won, points, taken = [], [], 0
    for player in bidders:
        stake = (rules.blind_nil_bonus if bids[player] is BLIND_NIL else rules.nil_bonus) or 0
        won.append(not (sum(tricks) if together else tricks[player]))
        points.append(stake if won[-1] else -stake)
        taken += tricks[player]
    fate = FailedNilTricks.IGNORED if together else rules.failed_nil_tricks
    scored = taken if fate is FailedNilTricks.BAGS else 0
    bags = taken if fate is FailedNilTricks.UNSCORED_BAGS else scored
    return tuple(won), tuple(points), 0 if _helps_contract(fate) else taken, bags, scored


def _helps_contract(fate: FailedNilTricks) -> bool:
    return fate is FailedNilTricks.CONTRACT


def _contract_points(rules: RuleSet, contract: int, counted: int, blind: bool) -> int:
    """Return what a contract wins, or loses, with so many tricks counted toward it."""
    won, lost = _stakes(rules, contract, contract - counted)
    if blind:
        doubled = 2 * won, 2 * lost if rules.double_blind_set else lost
        won, lost = rules.contract_values.get(contract_name(contract, True), doubled)
    return won if counted >= contract else -lost


def _stakes(rules: RuleSet, contract: int, short: int) -> tuple[int, int]:
    """Return what a contract that is not blind wins, and what it loses if so many tricks short."""
    # Few rule sets have any rows, and asking that first is quicker than looking one up.
    if "contract_values" in rules._changed and (row := rules.contract_values.get(str(contract))):
        return row
    won = contract * POINTS_PER_TRICK
    lost = (short if rules.set_by_shortfall else contract) * rules.set_penalty
    if contract >= BIG_CONTRACT:
        won = won if rules.ten_bid_points is None else rules.ten_bid_points
        lost = lost if rules.ten_bid_penalty is None else rules.ten_bid_penalty
    if contract == rules.tricks_per_hand and rules.boston_points is not None:
        won = rules.boston_points
    return won, lost


def _bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """Return how often so many bags draw the penalty, and the bags left."""
    if rules.bag_limit is None or bags < rules.bag_limit:
        return 0, bags
    return bags // rules.bag_limit, bags % rules.bag_limit if rules.carry_bags else 0


def figures_by_team(
    rules: RuleSet,
    bids: tuple[Bid | None, ...],
    tricks_won: tuple[int, ...],
    bid_unseen: tuple[bool, ...],
) -> list[TeamFigures]:
    """Gather each seat's figures from a played hand into each team's."""
    made, teams, figures = tuple([bid for bid in bids if bid is not None]), rules.teams, []
    for team in range(teams):
        own = made[team::teams]
        blind = bid_unseen[team] and is_blind_contract(rules, own, bid_unseen[team::teams])
        figures.append((own, tricks_won[team::teams], blind, 0))
    return figures


def tally_hand(rules: RuleSet, figures: list[TeamFigures], bags: tuple[int, ...]) -> list[Tally]:
    """Score every team, given the bags that each carries in."""
    tallies = []
    for team, (bids, tricks, blind, docked) in enumerate(figures):
        tallies.append(tally_team(rules, bids, tricks, bags[team], blind, docked))
    return tallies


def itemised(rules: RuleSet, hand: Sequence[Tally]) -> HandScore:
    """Return a hand's tallies as the HandScore that callers see."""
    return HandScore(tuple([team.itemised() for team in hand]), rules._team_seats)


def counts_toward_contract(rules: RuleSet, bid: Bid | None) -> bool:
    """Say whether the tricks of a player who made this bid count toward the contract."""
    return bid not in rules._nil_bids or _helps_contract(rules.failed_nil_tricks)


def contract_verdict(
    rules: RuleSet, bids: Sequence[Bid | None], tricks: Sequence[int], tricks_left: int
) -> bool | None:
    """Say in mid-hand whether a contract is made, or give None while it could go either way."""
    players = zip(bids, tricks, strict=True)
    counted = sum([taken for bid, taken in players if counts_toward_contract(rules, bid)])
    needed = contract_of(bids) - counted
    return None if 0 < needed <= tricks_left else needed <= 0
