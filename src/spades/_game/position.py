"""The card play of one hand. Every search and every playout spends its time here.

A card is a bit of the rule set's deck, and a hand, a suit or a trick is a mask. Nothing changes
once it is made. The classes are not frozen only because that would take twice as long.
"""

from typing import TypeAlias, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._game.records import Trick
from spades._rulebook.play import (
    card_refusal,
    holder,
    playable_cards,
    suits_shown_void,
    trick_breaks_spades,
    winning_card,
)
from spades._ruleset import RuleSet

Plays: TypeAlias = tuple[tuple[int, Card], ...]
"""Seats with their cards, in the order played."""


@final
class Hands:
    """Each seat's cards, played or not."""

    __slots__ = ("clockwise", "deck", "held", "rules")

    def __init__(self, rules: RuleSet, held: tuple[int, ...]) -> None:
        self.rules = rules
        self.deck = rules._deck
        self.held = held
        self.clockwise = rules._twice_round


@final
class Lead:
    """How the hand stood when a trick was led, which all of that trick's positions share."""

    __slots__ = (
        "_plays",
        "_tricks",
        "_voids",
        "hands",
        "previous",
        "seat",
        "spades_broken",
        "unplayed",
    )

    def __init__(
        self, hands: Hands, previous: "Lead | None", seat: int, unplayed: int, spades_broken: bool
    ) -> None:
        self.hands = hands
        self.previous = previous
        self.seat = seat
        self.unplayed = unplayed
        self.spades_broken = spades_broken
        # Worked out when first asked for: views and saves want them, and no search does.
        self._plays: Plays = ()
        self._tricks: tuple[Trick, ...] = ()
        self._voids: tuple[int, ...] = ()

    def after(self, led: int, trick: int) -> "Lead":
        hands = self.hands
        winner = holder(hands.held, winning_card(hands.deck, led, trick))
        broken = self.spades_broken or trick_breaks_spades(hands.rules, led, trick)
        return Lead(hands, self, winner, self.unplayed ^ trick, broken)

    def after_tricks(self, plays: Plays) -> "Lead":
        """From the first lead, go through as many whole tricks as are legal."""
        lead, hands, bits = self, self.hands, self.hands.deck.bit
        turn, led, trick = self.seat, 0, 0
        for seat, card in plays:
            bit, hand = bits.get(card, 0), hands.held[turn] & lead.unplayed
            playable = playable_cards(hands.rules, hand, led, lead.spades_broken, lead is self)
            if seat != turn or not bit & playable:
                break
            turn, trick = hands.clockwise[turn + 1], trick | bit
            led = led or hands.deck.suit_of(bit)
            if turn == lead.seat:
                lead = lead.after(led, trick)
                turn, led, trick = lead.seat, 0, 0
        lead._plays = plays[: (self.unplayed ^ lead.unplayed).bit_count()]
        return lead

    def plays(self, trick: int) -> Plays:
        """Who played each card of the trick that began here."""
        cards, held = self.hands.deck.cards, self.hands.held
        seats = self.hands.clockwise[self.seat : self.seat + trick.bit_count()]
        return tuple([(seat, cards[(trick & held[seat]).bit_length() - 1]) for seat in seats])

    def earlier_plays(self) -> Plays:
        if not self._plays:
            self._plays = Position(self, self.seat, 0, 0).rewind(0)[1]
        return self._plays

    def tricks(self) -> tuple[Trick, ...]:
        """The tricks before this one."""
        if (last := self.previous) and not self._tricks:
            cards = tuple([card for _, card in last.plays(last.unplayed ^ self.unplayed)])
            self._tricks = (*last.tricks(), Trick(last.seat, cards, self.seat))
        return self._tricks

    def voids(self, trick: int) -> tuple[int, ...]:
        """The suits that each seat has shown it lacks, by the end of the cards in this trick."""
        hands, last = self.hands, self.previous
        if not self._voids:
            self._voids = (
                last.voids(last.unplayed ^ self.unplayed) if last else (0,) * len(hands.held)
            )
        suit = hands.deck.suit_of(trick & hands.held[self.seat])
        if trick & suit == trick and suit != hands.deck.spades:
            return self._voids  # The usual trick, which shows nothing.
        voids = list(self._voids)
        for seat, hand in enumerate(hands.held):
            if card := trick & hand:
                led = 0 if seat == self.seat else suit
                voids[seat] |= suits_shown_void(
                    hands.rules, card, led, self.spades_broken, not last
                )
        return tuple(voids)


@final
class Position:
    """A trick in progress, with the suit ``led``, or 0 before its first card."""

    __slots__ = ("lead", "led", "playable", "trick", "turn")

    def __init__(self, lead: Lead, turn: int, led: int, trick: int) -> None:
        self.lead = lead
        self.turn = turn
        self.led = led
        self.trick = trick
        hands = lead.hands
        hand, first_trick = hands.held[turn] & lead.unplayed, lead.previous is None
        self.playable = playable_cards(hands.rules, hand, led, lead.spades_broken, first_trick)

    def after(self, card: int) -> "Position":
        """The position after the seat on turn plays a card, unless that is refused."""
        if not card & self.playable:
            raise self.refusal(card)
        lead = self.lead
        turn = lead.hands.clockwise[self.turn + 1]
        if not self.led:
            return Position(lead, turn, lead.hands.deck.suit_at[card.bit_length()].mask, card)
        if turn != lead.seat:
            return Position(lead, turn, self.led, self.trick | card)
        lead = lead.after(self.led, self.trick | card)
        return Position(lead, lead.seat, 0, 0)

    def playable_cards(self) -> tuple[Card, ...]:
        deck, playable = self.lead.hands.deck, self.playable
        if not playable & self.led:
            return deck.cards_in(playable)
        suit = deck.suit_at[playable.bit_length()]
        return suit.listed[playable >> suit.shift] or deck.cards_in(playable)

    def refusal(self, card: int) -> IllegalMoveError:
        """Why a card is not among the playable ones."""
        lead, hand, first_trick = self.lead, self.hand(self.turn), self.lead.previous is None
        return card_refusal(lead.hands.rules, card, hand, self.led, lead.spades_broken, first_trick)

    def unplayed(self) -> int:
        return self.lead.unplayed ^ self.trick

    def hand(self, seat: int) -> int:
        return self.lead.hands.held[seat] & self.unplayed()

    def spades_broken(self) -> bool:
        rules = self.lead.hands.rules
        return self.lead.spades_broken or trick_breaks_spades(rules, self.led, self.trick)

    def tricks_won(self) -> tuple[int, ...]:
        lead, won = self.lead, [0] * len(self.lead.hands.held)
        while lead.previous is not None:
            won[lead.seat] += 1
            lead = lead.previous
        return tuple(won)

    def rewind(self, cards: int) -> "tuple[Position, Plays]":
        """The latest lead with at most so many cards before it, and who has played what since."""
        lead, plays = self.lead, self.lead.plays(self.trick)
        least_unplayed = len(lead.hands.deck.cards) - cards
        while (last := lead.previous) is not None and lead.unplayed.bit_count() < least_unplayed:
            lead, plays = last, last.plays(last.unplayed ^ lead.unplayed) + plays
        return Position(lead, lead.seat, 0, 0), plays


def first_lead(hands: Hands, leader: int) -> Position:
    return Position(Lead(hands, None, leader, hands.deck.everything, False), leader, 0, 0)
