"""Scoring a team. Its bids and tricks are each player's, or without a Nil may be totals."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from spades._moves import BLIND_NIL, NIL, Bid
from spades._rulebook.bidding import contract_of
from spades._rulebook.hand_score import TeamScore
from spades._ruleset import RuleSet
from spades._ruleset.choices import BothNil, FailedNilTricks

POINTS_PER_TRICK: Final = 10
BIG_CONTRACT: Final = 10


class _Nils(NamedTuple):
    """What a team's Nils, and the tricks that their bidders took, come to."""

    won: tuple[bool, ...]
    points: int
    uncounted_tricks: int
    bags: int
    scored_bags: int


_NO_NILS: Final = _Nils((), 0, 0, 0, 0)


@lru_cache(maxsize=8192)  # Searches, sheets and saves score the same few results over and over.
def tally_team(
    rules: RuleSet,
    bids: tuple[Bid, ...],
    tricks: tuple[int, ...],
    carried: int,
    blind: bool = False,
    docked: int = 0,
) -> TeamScore:
    """In a hand that bid itself there are no ``bids``, and so no set, bag or bonus."""
    nils = _tally_nils(rules, bids, tricks) if NIL in bids or BLIND_NIL in bids else _NO_NILS
    counted = max(sum(tricks) - nils.uncounted_tricks - docked, 0)
    contract = contract_of(bids)
    made = counted >= contract
    overtricks = counted - contract if made and bids else 0
    penalties, bags = bag_penalties(rules, carried + overtricks + nils.bags)
    return TeamScore(
        bids=bids,
        tricks=tricks,
        docked=docked,
        contract=contract,
        blind=blind,
        made=made,
        nils=nils.won,
        new_bags=overtricks + nils.bags,
        bags=bags,
        contract_points=(
            contract_points(rules, contract, made, blind) if bids else counted * POINTS_PER_TRICK
        ),
        nil_points=nils.points,
        bag_points=(overtricks + nils.scored_bags) * rules.bag_points,
        penalty_points=-penalties * rules.bag_penalty,
    )


def _tally_nils(rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...]) -> _Nils:
    bidders = [player for player, bid in enumerate(bids) if bid in rules._nil_bids]
    won = tuple([tricks[player] == 0 for player in bidders])
    taken = sum([tricks[player] for player in bidders])
    fate = rules.failed_nil_tricks
    if len(bidders) == 2 and rules.both_nil is BothNil.TOGETHER:
        won, fate = (all(won),) * 2, FailedNilTricks.IGNORED
    stakes = [nil_stake(rules, bids[player]) for player in bidders]
    return _Nils(
        won=won,
        points=sum([stake if made else -stake for stake, made in zip(stakes, won, strict=True)]),
        uncounted_tricks=0 if _helps_contract(fate) else taken,
        bags=taken if fate in (FailedNilTricks.BAGS, FailedNilTricks.UNSCORED_BAGS) else 0,
        scored_bags=taken if fate is FailedNilTricks.BAGS else 0,
    )


def counts_toward_contract(rules: RuleSet, bid: Bid | None) -> bool:
    """Whether the tricks of a player who made this bid do."""
    return bid not in rules._nil_bids or _helps_contract(rules.failed_nil_tricks)


def contract_verdict(
    rules: RuleSet, bids: Sequence[Bid | None], tricks: Sequence[int], tricks_left: int
) -> bool | None:
    """Whether a team's contract is made in mid-hand, or None while it could go either way."""
    players = zip(bids, tricks, strict=True)
    counted = sum([taken for bid, taken in players if counts_toward_contract(rules, bid)])
    needed = contract_of(bids) - counted
    return None if 0 < needed <= tricks_left else needed <= 0


def _helps_contract(fate: FailedNilTricks) -> bool:
    return fate is FailedNilTricks.CONTRACT


def contract_points(rules: RuleSet, contract: int, made: bool, blind: bool = False) -> int:
    big = contract >= BIG_CONTRACT
    if not made:
        flat = rules.ten_bid_penalty if big else None
        points = contract * rules.set_penalty if flat is None else flat
        return -2 * points if blind and rules.double_blind_set else -points
    flat = rules.ten_bid_points if big else None
    if rules.boston_points is not None and contract == rules.tricks_per_hand:
        flat = rules.boston_points
    points = contract * POINTS_PER_TRICK if flat is None else flat
    return 2 * points if blind else points


def nil_stake(rules: RuleSet, bid: Bid) -> int:
    return (rules.blind_nil_bonus if bid is BLIND_NIL else rules.nil_bonus) or 0


def bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """How often so many bags draw the penalty, and the bags left."""
    if rules.bag_limit is None or bags < rules.bag_limit:
        return 0, bags
    return bags // rules.bag_limit, bags % rules.bag_limit if rules.carry_bags else 0
