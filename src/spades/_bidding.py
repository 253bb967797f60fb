"""The rules of bidding, Blind Nil and passing."""

from collections.abc import Sequence
from functools import lru_cache

from spades._bid_limits import pair_fault, partner_can_follow, player_bids
from spades._choices import Bidding
from spades._moves import NIL, Bid, tricks_bid
from spades._ruleset import RuleSet


def bidding_order(rules: RuleSet, dealer: int) -> list[int]:
    return [(dealer + step) % rules.players for step in range(1, rules.players + 1)]


def limits_fault(rules: RuleSet, bid: int, partner_bid: Bid | None) -> str | None:
    """Why a number breaks the player's or the team's limits, whatever the cards."""
    if bid not in player_bids(rules):
        or_nil = ", or Nil" if rules.is_nil(NIL) else ""
        lowest = max(rules.min_bid, 1) if or_nil else rules.min_bid
        return f"A bid is a number from {lowest} to {rules.tricks_per_hand}{or_nil}."
    if partner_bid is not None:
        return pair_fault(rules, tricks_bid(partner_bid), bid)
    if not partner_can_follow(rules, bid):
        why = pair_fault(rules, bid, min(player_bids(rules)))
        return f"That would leave your partner no bid. {why}"
    return None


@lru_cache(maxsize=1024)
def bids_within_limits(rules: RuleSet, partner_bid: Bid | None) -> tuple[int, ...]:
    return tuple(bid for bid in player_bids(rules) if not limits_fault(rules, bid, partner_bid))


def bids_for_hand(rules: RuleSet, hand: int, partner_bid: Bid | None) -> tuple[int, ...]:
    """The bids open to a player who has looked."""
    if not rules.bids_count_spades:
        return bids_within_limits(rules, partner_bid)
    spades = (hand & rules._deck.spades).bit_count()
    return (NIL, spades) if rules.bidding is Bidding.WHIZ and spades else (spades,)


def number_fault(rules: RuleSet, bid: int, hand: int, partner_bid: Bid | None) -> str | None:
    allowed = bids_for_hand(rules, hand, partner_bid)
    if bid in allowed:
        return None
    if rules.bids_count_spades:
        choices = " or ".join(str(choice or "Nil") for choice in allowed)
        return f"Under {rules.bidding.title()} this hand must bid {choices}."
    return limits_fault(rules, bid, partner_bid)


def blind_nil_offer_fault(rules: RuleSet) -> str | None:
    if rules.nil_bonus is None or rules.blind_nil_bonus is None:
        return "These rules have no Blind Nil."
    return None


def blind_nil_fault(rules: RuleSet, scores: Sequence[int], team: int) -> str | None:
    """Why a team may not bid Blind Nil in a hand that starts at these scores."""
    if fault := blind_nil_offer_fault(rules):
        return fault
    if max(scores) - scores[team] < rules.blind_nil_threshold:
        return f"Blind Nil needs the team to trail by at least {rules.blind_nil_threshold}."
    return None


def passing_order(rules: RuleSet, bids: Sequence[Bid | None], dealer: int) -> list[int]:
    """The seat that gives each passed card, in order."""
    givers: list[int] = []
    if not (rules.nil_pass or rules.blind_nil_pass):
        return givers
    for seat in bidding_order(rules, dealer):
        if size := rules.pass_size(bids[seat]):
            partner = rules.partner_of(seat)
            if partner is not None and not rules.is_nil(bids[partner]):
                givers += [seat] * size + [partner] * size
    return givers
