"""Scoring a team. Its bids and tricks are each player's, or without a Nil may be totals."""

from collections.abc import Sequence
from functools import lru_cache

from spades._moves import BLIND_NIL, Bid
from spades._rulebook.bidding import contract_of
from spades._rulebook.hand_score import TeamScore
from spades._ruleset import RuleSet
from spades._ruleset.choices import BothNil, FailedNilTricks

POINTS_PER_TRICK = 10
BIG_CONTRACT = 10


@lru_cache(maxsize=8192)  # Searches, sheets and saves score the same few results over and over.
def tally_team(
    rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...], carried: int
) -> TeamScore:
    contract = contract_of(bids)
    counted, nil_bags, scored_bags = sum(tricks), 0, 0
    nils: tuple[bool, ...] = ()
    nil_points = 0
    if bidders := [place for place, bid in enumerate(bids) if bid in rules._nil_bids]:
        counted = counted_tricks(rules, bids, tricks)
        taken = [tricks[place] for place in bidders]
        one_bet = _is_one_bet(rules, bids)
        nils = tuple([not (sum(taken) if one_bet else count) for count in taken])
        for place, won in zip(bidders, nils, strict=True):
            nil_points += nil_stake(rules, bids[place]) * (1 if won else -1)
        if not one_bet and rules.failed_nil_tricks is FailedNilTricks.BAGS:
            nil_bags = scored_bags = sum(taken)
        elif not one_bet and rules.failed_nil_tricks is FailedNilTricks.UNSCORED_BAGS:
            nil_bags = sum(taken)

    made = counted >= contract
    overtricks = counted - contract if made else 0
    penalties, bags = bag_penalties(rules, carried + overtricks + nil_bags)
    return TeamScore(
        bids=bids,
        tricks=tricks,
        contract=contract,
        made=made,
        nils=nils,
        new_bags=overtricks + nil_bags,
        bags=bags,
        contract_points=contract_points(rules, contract, made),
        nil_points=nil_points,
        bag_points=(overtricks + scored_bags) * rules.bag_points,
        penalty_points=-penalties * rules.bag_penalty,
    )


def counts_toward_contract(rules: RuleSet, bid: Bid | None) -> bool:
    """Whether the tricks of a player who made this bid do."""
    return bid not in rules._nil_bids or rules.failed_nil_tricks is FailedNilTricks.CONTRACT


def counted_tricks(rules: RuleSet, bids: Sequence[Bid], tricks: Sequence[int]) -> int:
    if _is_one_bet(rules, bids):
        return 0
    players = zip(bids, tricks, strict=True)
    return sum([taken for bid, taken in players if counts_toward_contract(rules, bid)])


def contract_points(rules: RuleSet, contract: int, made: bool) -> int:
    if not made:
        return -contract * rules.set_penalty
    if contract >= BIG_CONTRACT and rules.ten_bid_points is not None:
        return rules.ten_bid_points
    return contract * POINTS_PER_TRICK


def nil_stake(rules: RuleSet, bid: Bid) -> int:
    return (rules.blind_nil_bonus if bid is BLIND_NIL else rules.nil_bonus) or 0


def bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """How often so many bags draw the penalty, and the bags left."""
    return (0, bags) if rules.bag_limit is None else divmod(bags, rules.bag_limit)


def _is_one_bet(rules: RuleSet, bids: Sequence[Bid]) -> bool:
    return rules.both_nil is BothNil.TOGETHER and all(bid in rules._nil_bids for bid in bids)
