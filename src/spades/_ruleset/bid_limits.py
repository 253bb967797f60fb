"""The limits on bids, whatever the cards. A rule set must leave some bids within them."""

from spades._errors import IllegalMoveError, Reason
from spades._moves import NIL, Bid, tricks_bid
from spades._ruleset.choices import Bidding, BothNil
from spades._ruleset.fields import Fields


def not_allowed(rule: str | None, message: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.BID_NOT_ALLOWED, message, rule)


def number_bids(rules: Fields) -> range:
    return range(rules.min_bid, rules.tricks_per_hand + 1)


def limits_refusal(rules: Fields, bid: int, partner_bid: Bid | None) -> IllegalMoveError | None:
    """Why a bid breaks the player's or the team's limits, or would force the partner to."""
    numbers, nils = number_bids(rules), rules._nil_bids[:1]
    if bid not in numbers and bid not in nils:
        lowest, or_nil = (max(numbers[0], 1), ", or Nil") if nils else (numbers[0], "")
        rule = "min_bid" if 0 <= bid < numbers[0] else None
        return not_allowed(rule, f"A bid is a number from {lowest} to {numbers[-1]}{or_nil}.")
    if partner_bid is not None:
        return _pair_refusal(rules, tricks_bid(partner_bid), bid)
    why = _pair_refusal(rules, bid, NIL if nils else numbers[0])
    if why and all(_pair_refusal(rules, bid, second) for second in numbers):
        return not_allowed(why.rule, f"That would leave your partner no bid. {why}")
    return None


def _pair_refusal(rules: Fields, first: int, second: int) -> IllegalMoveError | None:
    nils = (first in rules._nil_bids) + (second in rules._nil_bids)
    if nils != 1 and rules.bidding is Bidding.SUICIDE:
        return not_allowed("bidding", "Under Suicide exactly one partner bids Nil.")
    if nils == 2 and rules.both_nil is BothNil.FORBIDDEN:
        return not_allowed("both_nil", "Partners may not both bid Nil.")
    return team_total_refusal(rules, first + second)


def team_total_refusal(rules: Fields, total: int) -> IllegalMoveError | None:
    if total < rules.min_team_bid:
        message = f"The partners' bids must add up to at least {rules.min_team_bid}."
        return not_allowed("min_team_bid", message)
    if rules.cap_team_bid and total > rules.tricks_per_hand:
        message = f"The partners' bids may not add up to more than {rules.tricks_per_hand}."
        return not_allowed("cap_team_bid", message)
    return None
