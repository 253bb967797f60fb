"""The cards that a Nil bidder swaps with the partner."""

from collections.abc import Sequence

from spades._moves import Bid
from spades._ruleset import RuleSet


def passing_order(rules: RuleSet, bids: Sequence[Bid | None], order: Sequence[int]) -> list[int]:
    """The seat that gives each passed card, given the seats in bidding order."""
    givers: list[int] = []
    if rules.nil_pass or rules.blind_nil_pass:
        for seat in order:
            size, partner = rules.pass_size(bids[seat]), rules.partner_of(seat)
            if partner is not None and not rules.is_nil(bids[partner]):
                givers += [seat] * size + [partner] * size
    return givers
