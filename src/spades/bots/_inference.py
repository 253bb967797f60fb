"""Deals of the unseen cards, drawn in proportion to how well they explain the bids and Nils."""

from random import Random
from typing import Final

from spades.bots._appraisal import appraiser_for
from spades.bots._chance import index_below
from spades.bots._forecast import tricks_behind
from spades.bots._masks import upward
from spades.bots._prospects import logistic
from spades.bots._table import Table
from spades.bots._unseen import Unseen

_WARM_UP: Final = 4  # The deals passed over at the start of a walk.
_BID_SPREAD: Final = 0.9  # How far, in tricks, a hand tends to be from what its bid suggests.
_NIL_SHARPNESS: Final = 1.5  # How quickly players turn to Nil as its log odds pass zero.
_DENIED: Final = 0.05  # How often a Nil keeps a card that it could have thrown under a trick.


def likely_deals(unseen: Unseen, table: Table, rng: Random, count: int) -> list[tuple[int, ...]]:
    walk, deals = _Walk(unseen, table, rng), []
    for step in range(_WARM_UP + count):
        walk.stir()
        if step >= _WARM_UP:
            deals.append(tuple(walk.hands))
    return deals


class _Walk:
    """Metropolis sampling: swap two cards, and keep the swap as often as the bids favour it."""

    def __init__(self, unseen: Unseen, table: Table, rng: Random) -> None:
        view, rules = unseen.view, unseen.view.rules
        self.unseen = unseen
        self.rng = rng
        self.denied = [cards & unseen.cards for cards in table.denied]
        self.appraiser = appraiser_for(rules)
        self.hands = unseen.deal(rng)
        self.is_nil = [bid in rules._nil_bids for bid in view.bids]
        self.suggested = [tricks_behind(rules, bid, False) for bid in view.bids]
        self.is_telling = [
            bid is not None
            and (self.is_nil[seat] or not rules.bids_count_spades)
            and not view.bid_unseen[seat]
            for seat, bid in enumerate(view.bids)
        ]
        self.fits = [self._fit(seat, hand) for seat, hand in enumerate(self.hands)]
        self.cards: list[int] = []
        self.holders: list[int] = []
        for seat, hand in enumerate(self.hands):
            self.cards += upward(hand & unseen.cards)
            self.holders += [seat] * unseen.rooms[seat]

    def stir(self) -> None:
        """Offer each unseen card one swap."""
        cards, hands, fits, allowed = self.cards, self.hands, self.fits, self.unseen.allowed
        fixed_suit = self.appraiser.layout.trumps if self.unseen.counts_spades else 0
        for place, seat in enumerate(self.holders):
            other_place = index_below(self.rng, len(cards))
            other, card, other_card = self.holders[other_place], cards[place], cards[other_place]
            if other == seat or not card & allowed[other] or not other_card & allowed[seat]:
                continue
            pair = card | other_card
            if pair & fixed_suit and pair & ~fixed_suit:
                continue
            fit, other_fit = (
                self._fit(seat, hands[seat] ^ pair),
                self._fit(other, hands[other] ^ pair),
            )
            if self.rng.random() * fits[seat] * fits[other] <= fit * other_fit:
                cards[place], cards[other_place] = other_card, card
                hands[seat] ^= pair
                hands[other] ^= pair
                fits[seat], fits[other] = fit, other_fit

    def _fit(self, seat: int, hand: int) -> float:
        """How well a hand fits what the seat has done. None is ruled out, since people vary."""
        fit = _DENIED ** (hand & self.denied[seat]).bit_count() if self.denied[seat] else 1.0
        if not self.is_telling[seat]:
            return fit
        if self.is_nil[seat]:
            return fit * logistic(_NIL_SHARPNESS * self.appraiser.nil_odds(hand))
        miss = (self.appraiser.tricks(hand) - self.suggested[seat]) / _BID_SPREAD
        return (1 + miss * miss / 8) ** -4  # A bell curve with heavy tails.
