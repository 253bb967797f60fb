"""The rules of leading, following and winning tricks. A hand or a table is a mask of cards."""

from collections.abc import Sequence

import attrs

from spades._bidding import bidding_order
from spades._cards import Card
from spades._choices import FirstLead, SpadeLead
from spades._deck import Deck
from spades._errors import IllegalMoveError, Reason
from spades._moves import Bid, tricks_bid
from spades._ruleset import RuleSet

# Python 3.11 is slow to find a member on its enum, and every trick asks for these.
_ANYTIME, _AFTER_TRUMP = SpadeLead.ANYTIME, SpadeLead.AFTER_TRUMP
_TWO_OF_CLUBS = FirstLead.TWO_OF_CLUBS


@attrs.frozen
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """The cards, in the order played."""
    winner: int
    """The seat that won."""

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card, in the order played."""
        return seat_plays(self.leader, self.cards, len(self.cards))


def seat_plays(leader: int, cards: Sequence[Card], players: int) -> tuple[tuple[int, Card], ...]:
    return tuple(((leader + place) % players, card) for place, card in enumerate(cards))


def first_leader(rules: RuleSet, dealer: int, bids: Sequence[Bid], hands: Sequence[int]) -> int:
    seats = bidding_order(rules, dealer)
    if rules.first_lead is _TWO_OF_CLUBS:
        return next(seat for seat in seats if hands[seat] & rules._deck.lowest_club)
    if rules.first_lead is FirstLead.HIGHEST_BIDDER:
        return max(seats, key=lambda seat: tricks_bid(bids[seat]))
    return seats[0]


def must_lead_lowest_club(rules: RuleSet, hand: int) -> bool:
    return rules.first_lead is _TWO_OF_CLUBS and hand.bit_count() == rules.tricks_per_hand


def may_lead_spades(rules: RuleSet, spades_broken: bool) -> bool:
    return spades_broken or rules.spade_lead is _ANYTIME


def cards_to_lead(rules: RuleSet, hand: int, spades_broken: bool) -> int:
    if must_lead_lowest_club(rules, hand):
        return hand & rules._deck.lowest_club
    if may_lead_spades(rules, spades_broken):
        return hand
    return hand & ~rules._deck.spades or hand


def cards_to_follow(deck: Deck, hand: int, led: Card) -> int:
    return hand & deck.same_suit[led] or hand


def winning_card(deck: Deck, led: Card, table: int) -> Card:
    return deck.cards[(table & deck.spades or table & deck.same_suit[led]).bit_length() - 1]


def trick_breaks_spades(rules: RuleSet, led: Card, table: int) -> bool:
    deck = rules._deck
    if not table & deck.spades:
        return False
    return not deck.bit[led] & deck.spades or rules.spade_lead is not _AFTER_TRUMP


def suits_shown_void(rules: RuleSet, led: Card, card: Card, spades_broken: bool) -> int:
    """The suits that a player must have been out of to play a card, which may be the lead."""
    deck = rules._deck
    if card is led and deck.bit[led] & deck.spades and not may_lead_spades(rules, spades_broken):
        return deck.everything & ~deck.spades
    return 0 if deck.bit[card] & deck.same_suit[led] else deck.same_suit[led]


def check_held(deck: Deck, card: Card, hand: int) -> None:
    if not deck.bit.get(card, 0) & hand:
        raise IllegalMoveError(Reason.CARD_NOT_HELD, "You do not hold that card.")


def check_playable(
    rules: RuleSet, card: Card, hand: int, trick: Sequence[Card], playable: int
) -> None:
    """Name the rule that keeps a card out of those that may be played."""
    deck = rules._deck
    if deck.bit.get(card, 0) & playable:
        return
    check_held(deck, card, hand)
    if trick:
        suit = deck.suit[trick[0]].name.lower()
        raise IllegalMoveError(Reason.MUST_FOLLOW_SUIT, f"You must follow suit with {suit}.")
    if must_lead_lowest_club(rules, hand):
        raise IllegalMoveError(
            Reason.MUST_LEAD_LOWEST_CLUB, f"You must lead the lowest club, {deck.cards[0]}."
        )
    raise IllegalMoveError(
        Reason.SPADES_NOT_BROKEN, "Spades are not broken yet, so you must lead another suit."
    )
