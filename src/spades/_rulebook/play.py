"""Leading, following and winning tricks.

A card is a bit of the deck, and a hand or a trick is a mask. ``led`` is the mask of the suit led,
or 0 for the leader.
"""

from collections.abc import Sequence

from spades._errors import IllegalMoveError, Reason
from spades._moves import Bid
from spades._rulebook.bidding import contract_of
from spades._ruleset import RuleSet
from spades._ruleset.choices import FirstLead, SpadeLead
from spades._ruleset.deck import Deck

# Python 3.11 is slow to find a member on its enum, and every trick asks for these.
_ANYTIME = SpadeLead.ANYTIME
_AFTER_TRUMP = SpadeLead.AFTER_TRUMP


def first_leader(
    rules: RuleSet, order: Sequence[int], bids: Sequence[Bid | None], hands: tuple[int, ...]
) -> int:
    """``order`` is the seats in bidding order."""
    if lowest_club_leads(rules):
        return holder(hands, rules._deck.lowest_club)
    if rules.first_lead is FirstLead.HIGHEST_BIDDER:
        return max(order, key=lambda seat: contract_of([bids[seat]]))
    return order[0]


def lowest_club_leads(rules: RuleSet) -> bool:
    return rules.first_lead is FirstLead.TWO_OF_CLUBS


def playable_cards(
    rules: RuleSet, hand: int, led: int, spades_broken: bool, first_trick: bool
) -> int:
    if led:
        return hand & led or hand
    if first_trick and lowest_club_leads(rules):
        return hand & rules._deck.lowest_club
    if may_lead_spades(rules, spades_broken):
        return hand
    return hand & ~rules._deck.spades or hand


def may_lead_spades(rules: RuleSet, spades_broken: bool) -> bool:
    return spades_broken or rules.spade_lead is _ANYTIME


def winning_card(deck: Deck, led: int, trick: int) -> int:
    return 1 << (trick & deck.spades or trick & led).bit_length() - 1


def holder(hands: tuple[int, ...], card: int) -> int:
    seat = 0
    while not hands[seat] & card:
        seat += 1
    return seat


def trick_breaks_spades(rules: RuleSet, led: int, trick: int) -> bool:
    spades = rules._deck.spades
    return trick & spades != 0 and (led != spades or rules.spade_lead is not _AFTER_TRUMP)


def suits_shown_void(rules: RuleSet, card: int, led: int, spades_broken: bool) -> int:
    """The suits that a player must have been out of to play a card."""
    deck = rules._deck
    if not led and card & deck.spades and not may_lead_spades(rules, spades_broken):
        return deck.everything ^ deck.spades
    return 0 if card & led else led


def not_held() -> IllegalMoveError:
    return IllegalMoveError(Reason.CARD_NOT_HELD, "You do not hold that card.")


def card_refusal(
    rules: RuleSet, card: int, hand: int, led: int, first_trick: bool
) -> IllegalMoveError:
    """The rule that keeps a card out of the playable ones."""
    deck = rules._deck
    if not card & hand:
        return not_held()
    if led:
        suit = deck.suit[deck.cards_in(led)[0]].name.lower()
        return IllegalMoveError(Reason.MUST_FOLLOW_SUIT, f"You must follow suit with {suit}.")
    if first_trick and lowest_club_leads(rules):
        message = f"You must lead the lowest club, {deck.cards[0]}."
        return IllegalMoveError(Reason.MUST_LEAD_LOWEST_CLUB, message, "first_lead")
    message = "Spades are not broken yet, so you must lead another suit."
    return IllegalMoveError(Reason.SPADES_NOT_BROKEN, message, "spade_lead")
