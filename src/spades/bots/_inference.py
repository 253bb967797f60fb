"""Deals of the unseen cards, drawn in proportion to how well they explain the bids and the play."""

from random import Random
from typing import Final

from spades._rulebook.play import playable_cards, trick_breaks_spades
from spades.bots._appraisal import appraiser_for, is_keeper
from spades.bots._card_play import choose_card
from spades.bots._forecast import tricks_behind
from spades.bots._masks import lowest, upward
from spades.bots._memory import Memory, first_memory, plays_so_far
from spades.bots._prospects import logistic, stake_of
from spades.bots._unseen import Unseen, index_below

_WARM_UP: Final = 4  # The deals passed over at the start of a walk.
_BID_SPREAD: Final = 0.7  # How far, in tricks, a hand tends to be from what its bid suggests.
_NIL_SHARPNESS: Final = 1.5  # How quickly players turn to Nil as its log odds pass zero.
_UNWANTED: Final = 0.2  # The odds of holding a card not worth keeping, beside one that is.
_WHIM: Final = 0.4  # How often a player picks a card of a suit otherwise than the medium bot would.
_NIL_WHIM: Final = 0.1
_LAZY: Final = 0.4  # How many of those picks are just the lowest card.
_PASSED_OVER: Final = 0.5  # What is left of a holding's chance if its suit was the one to play.


class Evidence:
    """How well a hand fits what a seat has done. None is ruled out, since people vary."""

    def __init__(self, unseen: Unseen, seat: int) -> None:
        view, rules = unseen.view, unseen.view.rules
        bid = (*view.bids, None)[seat]
        self.rules = rules
        self.seat = seat
        self.known = unseen.known[seat]
        self.appraiser = appraiser_for(rules)
        self.is_nil = bid in rules._nil_bids
        self.suggested = tricks_behind(rules, bid, False)
        self.is_telling = (
            bid is not None
            and (self.is_nil or not rules.bids_count_spades)
            and not view.bid_unseen[seat]
            and len(view.played) == rules.players * sum(view.tricks_won)
        )
        # In a draw, a seat ends with few of the cards that it would have discarded.
        layout, has_drawn = self.appraiser.layout, rules._draws and seat < rules.players
        self.unwanted = sum(
            [c for c in upward(unseen.cards) if has_drawn and not is_keeper(layout, c)]
        )
        self.plays: list[tuple[Memory, int, bool]] = []  # With whether spades were broken.
        self._holdings: dict[int, float] = {}

    def fit(self, hand: int) -> float:
        fit = self._fit_to_bid(hand) if self.is_telling else 1.0
        for suit in self.appraiser.layout.suits if self.plays or self.unwanted else []:
            holding = hand & suit
            if (known := self._holdings.get(holding)) is None:
                known = self._holdings[holding] = self._fit_to_plays(holding)
            fit *= known
        return fit

    def _fit_to_bid(self, hand: int) -> float:
        if self.is_nil:
            return logistic(_NIL_SHARPNESS * self.appraiser.nil_odds(hand))
        miss = (self.appraiser.tricks(hand) - self.suggested) / _BID_SPREAD
        return (1 + miss * miss / 8) ** -4  # A bell curve with heavy tails.

    def _fit_to_plays(self, holding: int) -> float:
        """Each suit is judged apart, so that few holdings need judging."""
        fit = _UNWANTED ** (holding & self.unwanted).bit_count()
        for memory, card, broken in self.plays:
            held, led = holding & memory.unplayed, memory.led if memory.played else 0
            legal = playable_cards(self.rules, held | card, led, broken, False)
            if legal == card or not legal & card:
                continue
            hand = held | self.known & memory.unplayed
            is_usual = choose_card(memory, self.seat, hand, legal) == card
            if card & held:
                whim = _NIL_WHIM if memory.nil_alive[self.seat] else _WHIM
                by_whim = _LAZY * (card == lowest(legal)) + (1 - _LAZY) / legal.bit_count()
                fit *= (1 - whim) * is_usual + whim * by_whim
            elif not is_usual:
                fit *= _PASSED_OVER
        return fit


def evidence_of(unseen: Unseen) -> list[Evidence]:
    view = unseen.view
    evidence = [Evidence(unseen, seat) for seat in range(len(unseen.rooms))]
    if plays := plays_so_far(view):
        memory, broken = (
            first_memory(view, stake_of(view)),
            view.spades_broken and unseen.anonymous != 0,
        )
        for seat, card in plays:
            evidence[seat].plays.append((memory.fork(), card, broken))
            memory.record(seat, card)
            broken = broken or trick_breaks_spades(view.rules, memory.led, card)
    return evidence


def likely_deals(
    unseen: Unseen, evidence: list[Evidence], rng: Random, count: int
) -> list[tuple[int, ...]]:
    """Metropolis sampling: swap two cards, and keep the swap as often as the evidence allows."""
    hands, allowed, deals = unseen.deal(rng), unseen.allowed, []
    fits = [evidence[seat].fit(hand) for seat, hand in enumerate(hands)]
    cards = [card for hand in hands for card in upward(hand & unseen.cards)]
    holders = [seat for seat, room in enumerate(unseen.rooms) for _ in range(room)]
    fixed_suit = unseen.view.rules._deck.spades if unseen.splits else 0
    for _ in range(_WARM_UP + count):
        for place, seat in enumerate(holders):
            other_place = index_below(rng, len(cards))
            other, card, other_card = holders[other_place], cards[place], cards[other_place]
            if other == seat or not card & allowed[other] or not other_card & allowed[seat]:
                continue
            pair = card | other_card
            if pair & fixed_suit and pair & ~fixed_suit:
                continue
            fit = evidence[seat].fit(hands[seat] ^ pair)
            other_fit = evidence[other].fit(hands[other] ^ pair)
            if rng.random() * fits[seat] * fits[other] <= fit * other_fit:
                cards[place], cards[other_place] = other_card, card
                hands[seat] ^= pair
                hands[other] ^= pair
                fits[seat], fits[other] = fit, other_fit
        deals.append(tuple(hands[:-1]))
    return deals[_WARM_UP:]
