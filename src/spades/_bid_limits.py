"""The limits that a rule set puts on bids, whatever the cards.

A function named ``..._fault`` returns the sentence that refuses its input, or None.
"""

from typing import TYPE_CHECKING

from spades._choices import Bidding, BothNil
from spades._moves import NIL

if TYPE_CHECKING:
    from spades._ruleset import RuleSet


def player_bids(rules: "RuleSet") -> list[int]:
    numbers = range(rules.tricks_per_hand + 1)
    return [bid for bid in numbers if bid >= rules.min_bid or rules.is_nil(bid)]


def team_total_fault(rules: "RuleSet", total: int) -> str | None:
    if total < rules.min_team_bid:
        return f"The partners' bids must add up to at least {rules.min_team_bid}."
    if rules.cap_team_bid and total > rules.tricks_per_hand:
        return f"The partners' bids may not add up to more than {rules.tricks_per_hand}."
    return None


def pair_fault(rules: "RuleSet", first: int, second: int) -> str | None:
    nils = (first, second).count(NIL) if rules.is_nil(NIL) else 0
    if rules.bidding is Bidding.SUICIDE and nils != 1:
        return "Under Suicide exactly one partner bids Nil."
    if rules.both_nil is BothNil.FORBIDDEN and nils == 2:
        return "Partners may not both bid Nil."
    return team_total_fault(rules, first + second)


def partner_can_follow(rules: "RuleSet", first: int) -> bool:
    return any(pair_fault(rules, first, second) is None for second in player_bids(rules))
