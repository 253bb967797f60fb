"""The limits on bids, whatever the cards. A rule set must leave some bids within them."""

from spades._errors import IllegalMoveError, Reason
from spades._moves import NIL, Bid, tricks_bid
from spades._ruleset.choices import Bidding, BothNil
from spades._ruleset.fields import Fields

_SUICIDE = Bidding.SUICIDE  # Python 3.11 is slow to find a member on its enum.


def not_allowed(rule: str | None, message: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.BID_NOT_ALLOWED, message, rule)


def limits_refusal(rules: Fields, bid: int, partner_bid: Bid | None) -> IllegalMoveError | None:
    """Why a bid breaks the player's or the team's limits, or would force the partner to."""
    lowest, highest, nils = rules.min_bid, rules.tricks_per_hand, rules._nil_bids
    if not lowest <= bid <= highest and bid not in nils:
        least, or_nil = (max(lowest, 1), ", or Nil") if nils else (lowest, "")
        rule = "min_bid" if 0 <= bid < lowest else None
        return not_allowed(rule, f"A bid is a number from {least} to {highest}{or_nil}.")
    if partner_bid is not None:
        return _pair_refusal(rules, tricks_bid(partner_bid), bid)
    why = _pair_refusal(rules, bid, NIL if nils else lowest)
    if why and all(_pair_refusal(rules, bid, second) for second in range(lowest, highest + 1)):
        return not_allowed(why.rule, f"That would leave your partner no bid. {why}")
    return None


def _pair_refusal(rules: Fields, first: int, second: int) -> IllegalMoveError | None:
    nils = 0 if rules.nil_bonus is None else (first == NIL) + (second == NIL)
    if nils != 1 and rules.bidding is _SUICIDE:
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
