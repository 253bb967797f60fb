"""Bidding, face up or face down."""

from collections.abc import Sequence
from functools import lru_cache

from spades._errors import IllegalMoveError, Reason
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, Look, tricks_bid
from spades._ruleset import RuleSet
from spades._ruleset.bid_limits import limits_refusal, not_allowed
from spades._ruleset.choices import Bidding, BidOrder


def bids_itself(rules: RuleSet, hand_number: int) -> bool:
    return rules.first_hand_bids_itself and hand_number == 1


def bidding_order(rules: RuleSet, dealer: int) -> tuple[int, ...]:
    steps = (1, 3, 2, 4) if rules.bid_order is BidOrder.BY_TEAM else range(1, rules.players + 1)
    return tuple([(dealer + step) % rules.players for step in steps])


def is_thrown_in(rules: RuleSet, bids: Sequence[Bid | None]) -> bool:
    return rules.min_table_bid > 0 and None not in bids and contract_of(bids) < rules.min_table_bid


def may_bid_blind(rules: RuleSet, scores: Sequence[int], team: int) -> bool:
    """Whether a team is dealt its cards face down."""
    offered = offers_blind_nil(rules) or rules.blind_bid_min is not None
    return offered and max(scores) - scores[team] >= rules.blind_nil_threshold


def is_blind_contract(rules: RuleSet, bids: Sequence[Bid | None], unseen: Sequence[bool]) -> bool:
    """Whether a team's bids are one, given which of them were made face down."""
    if rules.blind_bid_min is None or not all(unseen):
        return False
    has_nil = any(bid in rules._nil_bids for bid in bids)
    return not has_nil and contract_of(bids) >= rules.blind_bid_min


def offers_blind_nil(rules: RuleSet) -> bool:
    return rules.nil_bonus is not None and rules.blind_nil_bonus is not None


def blind_nil_refusal(rules: RuleSet, dealt_face_down: bool) -> IllegalMoveError | None:
    """Why neither of a team's players may bid Blind Nil."""
    if not offers_blind_nil(rules):
        rule = "nil_bonus" if rules.nil_bonus is None else "blind_nil_bonus"
        return _no_blind_nil(rule, "These rules have no Blind Nil.")
    if not dealt_face_down:
        message = f"Blind Nil needs the team to trail by at least {rules.blind_nil_threshold}."
        return _no_blind_nil("blind_nil_threshold", message)
    return None


def bid_refusal(
    rules: RuleSet, move: Bid | Look, spades_seen: int | None, partner_bid: Bid | None
) -> IllegalMoveError | None:
    """Why a seat may not make a move. While its cards are face down, ``spades_seen`` is None."""
    if move is LOOK:
        if spades_seen is None:
            return None
        return IllegalMoveError(Reason.ALREADY_LOOKED, "Your cards are already face up.")
    if move is BLIND_NIL:
        if spades_seen is not None:
            return _no_blind_nil(None, "Blind Nil must be bid before you look at your cards.")
        why = blind_nil_refusal(rules, True) or limits_refusal(rules, NIL, partner_bid)
        return why and _no_blind_nil(why.rule, str(why))
    if not rules.bids_count_spades:
        return limits_refusal(rules, move, partner_bid)
    if spades_seen is None:
        message = "Look at your cards first, or bid Blind Nil."
        return IllegalMoveError(Reason.MUST_LOOK_FIRST, message, "bidding")
    allowed = {NIL, spades_seen} if rules.bidding is Bidding.WHIZ else {spades_seen}
    if move in allowed:
        return None
    choices = " or ".join([str(choice or "Nil") for choice in sorted(allowed)])
    return not_allowed("bidding", f"Under {rules.bidding.title()} this hand must bid {choices}.")


@lru_cache(maxsize=4096)
def open_bids(
    rules: RuleSet, spades_seen: int | None, partner_bid: Bid | None
) -> tuple[Bid | Look, ...]:
    moves: list[Bid | Look] = [LOOK, BLIND_NIL, *range(rules.tricks_per_hand + 1)]
    return tuple([move for move in moves if not bid_refusal(rules, move, spades_seen, partner_bid)])


def contract_of(bids: Sequence[Bid | None]) -> int:
    """The sum of the bids made so far."""
    total = 0
    for bid in bids:
        total += 0 if bid is None else tricks_bid(bid)
    return total


def _no_blind_nil(rule: str | None, message: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.BLIND_NIL_NOT_ALLOWED, message, rule)
