"""Leading, following and winning tricks.

A card is a bit of the deck, and a hand or a trick is a mask. ``led`` is the mask of the suit led,
or 0 for the leader. ``hand & spades or hand`` therefore reads "the spades, or failing those the
whole hand". ``playable_cards`` states the rules. The refusals are worked out from it, and so are
the voids, which are the suits that a player has shown to be out of.
"""

from collections.abc import Sequence
from typing import Final

from spades._cards import Suit
from spades._errors import IllegalMoveError, Reason
from spades._moves import Bid
from spades._rulebook.bidding import bidding_order, contract_of
from spades._ruleset import RuleSet
from spades._ruleset.choices import FirstLead, SpadeLead
from spades._ruleset.deck import Deck

# Python 3.11 is slow to find a member on its enum, and every trick asks for these.
_ANYTIME: Final = SpadeLead.ANYTIME
_AFTER_TRUMP: Final = SpadeLead.AFTER_TRUMP
_TWO_OF_CLUBS: Final = FirstLead.TWO_OF_CLUBS
_LOWEST_CLUBS: Final = FirstLead.LOWEST_CLUBS
_CARD_NOT_HELD: Final = Reason.CARD_NOT_HELD
_MUST_FOLLOW_SUIT: Final = Reason.MUST_FOLLOW_SUIT
_FOLLOW_WITH: Final = {suit: f"You must follow suit with {suit.name.lower()}." for suit in Suit}


def first_leader(
    rules: RuleSet, dealer: int, bids: Sequence[Bid | None], hands: tuple[int, ...]
) -> int:
    """Return the seat that leads the first trick."""
    if lowest_club_leads(rules):
        return holder(hands, rules._deck.lowest_club)
    if rules.first_lead is FirstLead.HIGHEST_BIDDER:
        return max(bidding_order(rules, dealer), key=lambda seat: contract_of([bids[seat]]))
    return (dealer + 1) % len(hands)


def lowest_club_leads(rules: RuleSet) -> bool:
    return rules.first_lead is _TWO_OF_CLUBS or rules.first_lead is _LOWEST_CLUBS


def playable_cards(
    rules: RuleSet, hand: int, led: int, spades_broken: bool, first_trick: bool
) -> int:
    """Return the cards of a hand that may be played."""
    if led:
        cards = hand & led
        if not cards:
            must_trump = rules.must_trump and (rules.trump_first_trick or not first_trick)
            cards = (hand & rules._deck.spades or hand) if must_trump else hand
    elif spades_broken or rules.spade_lead is _ANYTIME:
        cards = hand
    else:
        cards = hand & rules._deck.side_suits or hand
    return _on_first_trick(rules, cards, led) if first_trick else cards


def _on_first_trick(rules: RuleSet, cards: int, led: int) -> int:
    """Narrow the playable cards by the rules that hold only for the first trick."""
    if not led and lowest_club_leads(rules):
        return cards & rules._deck.lowest_club
    if _must_play_lowest_club(rules, cards, led):
        return cards & -cards  # This keeps only the lowest bit.
    return cards if rules.trump_first_trick else cards & rules._deck.side_suits or cards


def _must_play_lowest_club(rules: RuleSet, hand: int, led: int) -> bool:
    return rules.first_lead is _LOWEST_CLUBS and hand & led & rules._deck.clubs != 0


def not_held() -> IllegalMoveError:
    return IllegalMoveError(_CARD_NOT_HELD, "You do not hold that card.")


def card_refusal(
    rules: RuleSet, card: int, hand: int, led: int, spades_broken: bool, first_trick: bool
) -> IllegalMoveError:
    """Name the rule that keeps a card out of the playable ones."""
    deck = rules._deck
    if not card & hand:
        return not_held()
    if first_trick and not led and lowest_club_leads(rules):
        message = f"You must lead the lowest club, {deck.cards[0]}."
        return IllegalMoveError(Reason.MUST_LEAD_LOWEST_CLUB, message, "first_lead")
    if card & playable_cards(rules, hand, led, spades_broken, first_trick=False):
        # It would be legal in a later trick, so a rule of the first is in the way.
        if _must_play_lowest_club(rules, hand, led):
            message = "You must play your lowest club to the first trick."
            return IllegalMoveError(Reason.MUST_PLAY_LOWEST_CLUB, message, "first_lead")
        message = "You may not play a spade to the first trick."
        return IllegalMoveError(Reason.NO_SPADES_ON_FIRST_TRICK, message, "trump_first_trick")
    if led and not hand & led:
        message = "You cannot follow suit, so you must play a spade."
        return IllegalMoveError(Reason.MUST_TRUMP, message, "must_trump")
    if led:
        suit = deck.suit[deck.cards[led.bit_length() - 1]]
        return IllegalMoveError(_MUST_FOLLOW_SUIT, _FOLLOW_WITH[suit])
    message = "Spades are not broken yet, so you must lead another suit."
    return IllegalMoveError(Reason.SPADES_NOT_BROKEN, message, "spade_lead")


def winning_card(deck: Deck, led: int, trick: int) -> int:
    """Return the highest spade in a trick, or else the highest card of the suit led."""
    return 1 << (trick & deck.spades or trick & led).bit_length() - 1


def holder(hands: tuple[int, ...], card: int) -> int:
    """Return the seat whose hand has a card."""
    seat = 0
    while not hands[seat] & card:
        seat += 1
    return seat


def trick_breaks_spades(rules: RuleSet, led: int, trick: int) -> bool:
    spades = rules._deck.spades
    return trick & spades != 0 and (led != spades or rules.spade_lead is not _AFTER_TRUMP)


def suits_shown_void(
    rules: RuleSet, card: int, led: int, spades_broken: bool, first_trick: bool
) -> int:
    """Return the suits that a player must lack, given a lead or a card that does not follow."""
    deck = rules._deck
    # The player lacked whichever other cards would have kept this one from being played.
    if card & deck.spades:
        others = deck.side_suits & ~led
    elif led and rules.must_trump:
        others = deck.spades
    else:
        return led
    if card & playable_cards(rules, card | others, led, spades_broken, first_trick):
        return led
    return led | others


def is_sure_of_the_rest(rules: RuleSet, hand: int, unseen: int, spades_broken: bool) -> bool:
    """Say whether the leader's hand wins every trick, however the unseen cards lie."""
    deck = rules._deck
    for suit in deck.suit_masks.values():
        held, against = hand & suit, unseen & suit
        winners = (held >> against.bit_length()).bit_count()  # These beat every unseen card.
        if winners < min(held.bit_count(), against.bit_count()):
            return False
    # A side suit is safe only if every unseen trump can first be drawn with one of the leader's.
    trumps_out = (unseen & deck.spades).bit_count()
    if not hand & deck.side_suits or not trumps_out:
        return True
    may_lead = playable_cards(rules, hand, 0, spades_broken, False) & deck.spades
    return may_lead.bit_count() >= trumps_out
