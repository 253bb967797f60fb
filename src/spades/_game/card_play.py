"""The card play of one hand. Every search and every playout spends its time here.

A card is one bit of an integer, and a hand, a suit or a trick is a mask of such bits. The rule
set's ``Deck`` says which bit is which card.
"""

from typing import Final, TypeAlias, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._interop import mypyc_attr
from spades._moves import DrawMove
from spades._rulebook.dealing import draw_from
from spades._rulebook.play import (
    card_refusal,
    holder,
    playable_cards,
    suits_shown_void,
    trick_breaks_spades,
    winning_card,
)
from spades._ruleset import RuleSet

CardsBySeat: TypeAlias = tuple[tuple[Card, ...], ...]
Plays: TypeAlias = tuple[tuple[int, Card], ...]
"""Each entry is a seat with its card, in the order played."""

_BITS_PER_SEAT: Final = 8


@final
class Hands:
    """Hands say whose each card is. Drawing and passing make new ones, and playing does not.

    A card stays in ``held`` after it is played, so all of a hand's card play shares one Hands.
    """

    __slots__ = ("clockwise", "deck", "discards", "held", "passed", "piles", "rules")

    def __init__(
        self,
        rules: RuleSet,
        held: tuple[int, ...],
        piles: CardsBySeat = (),
        discards: CardsBySeat = (),
        passed: CardsBySeat | None = (),
    ) -> None:
        nothing: CardsBySeat = ((),) * len(held)
        self.rules = rules
        self.deck = rules._deck
        self.clockwise = rules._twice_round
        self.held = held
        self.piles = piles or nothing
        # A seat's discards are only those that it saw.
        self.discards = discards or nothing
        # None means that the passing is over, and that a position did not say what was passed.
        self.passed = None if passed is None else passed or nothing

    def after_draw(self, seat: int, move: DrawMove) -> "Hands":
        held, piles, discards = list(self.held), list(self.piles), list(self.discards)
        card, seen = draw_from(self.rules, piles[seat], move)
        held[seat] |= self.deck.bit[card]
        piles[seat], discards[seat] = piles[seat][2:], discards[seat] + seen
        return Hands(self.rules, tuple(held), tuple(piles), tuple(discards))

    def after_pass(self, seat: int, card: Card) -> "Hands":
        # Flipping the card's bit takes it out of one partner's hand and puts it in the other's.
        bit, pair = self.deck.bit[card], (seat, self.rules._partners[seat])
        held = [hand ^ bit if each in pair else hand for each, hand in enumerate(self.held)]
        passed = list(self.passed or ())
        passed[seat] += (card,)
        return Hands(self.rules, tuple(held), passed=tuple(passed))

    def as_dealt(self) -> CardsBySeat:
        """List each seat's cards and then its pile, which is the form that ``deal`` takes."""
        each = zip(self.held, self.piles, strict=True)
        return tuple([self.deck.cards_in(hand) + pile for hand, pile in each])


@final
@mypyc_attr(free_list_len=1)
class CardPlay:
    """A CardPlay holds all that the rest of the play depends on, and nothing of how it came about.

    It never changes once made. It is not frozen only because that would take twice as long.
    """

    __slots__ = ("broken", "hands", "leader", "led", "playable", "trick", "turn", "unplayed", "won")

    def __init__(
        self,
        hands: Hands,
        unplayed: int,
        won: int,
        broken: bool,
        leader: int,
        turn: int,
        led: int,
        trick: int,
    ) -> None:
        self.hands = hands
        # These three change only when a trick ends, so the cards on the table are still unplayed.
        self.unplayed = unplayed
        self.won = won  # Each seat's count of tricks takes one byte of this number.
        self.broken = broken
        self.leader = leader
        self.turn = turn
        self.led = led  # This is the mask of the suit led, or 0 before the lead.
        self.trick = trick
        # When nothing is playable, the hand is over.
        self.playable = playable_cards(
            hands.rules, hands.held[turn] & unplayed, led, broken, not won
        )

    def after(self, card: int) -> "CardPlay":
        """Play a card for the seat on turn, or raise its refusal. Every state's card comes here."""
        if not card & self.playable:
            raise self.refusal(card)
        hands, trick = self.hands, self.trick | card
        turn, led = hands.clockwise[self.turn + 1], self.led or hands.deck.suit_of(card)
        if turn != self.leader:
            return CardPlay(
                hands, self.unplayed, self.won, self.broken, self.leader, turn, led, trick
            )
        winner = holder(hands.held, winning_card(hands.deck, led, trick))
        won = self.won + (1 << _BITS_PER_SEAT * winner)
        broken = self.broken or trick_breaks_spades(hands.rules, led, trick)
        return CardPlay(hands, self.unplayed ^ trick, won, broken, winner, winner, 0, 0)

    def at_lead(self) -> "CardPlay":
        """Go back to just before this trick was led."""
        leader = self.leader
        return CardPlay(self.hands, self.unplayed, self.won, self.broken, leader, leader, 0, 0)

    def with_hands(self, hands: Hands) -> "CardPlay":
        """Make the same point of play with other hands, which must agree on the cards played."""
        return CardPlay(
            hands,
            self.unplayed,
            self.won,
            self.broken,
            self.leader,
            self.turn,
            self.led,
            self.trick,
        )

    def refusal(self, card: int) -> IllegalMoveError:
        """Say why a card is not among the playable ones."""
        hand = self.hands.held[self.turn] & self.unplayed
        return card_refusal(self.hands.rules, card, hand, self.led, self.broken, not self.won)

    def remaining(self) -> int:
        """Give the cards that are neither in a finished trick nor on the table."""
        return self.unplayed ^ self.trick

    def hand(self, seat: int) -> int:
        return self.hands.held[seat] & self.unplayed & ~self.trick

    def played(self) -> int:
        """Give the cards that are known to have gone in finished tricks."""
        return self.hands.deck.everything ^ self.unplayed

    def spades_broken(self) -> bool:
        """Say whether spades are broken, counting the cards on the table too."""
        return self.broken or trick_breaks_spades(self.hands.rules, self.led, self.trick)

    def tricks_won(self) -> tuple[int, ...]:
        return tuple(self.won.to_bytes(len(self.hands.held), "little"))

    def plays(self, trick: int) -> Plays:
        """List some cards of this trick in the order played, each with the seat that held it."""
        cards, held = self.hands.deck.cards, self.hands.held
        seats = self.hands.clockwise[self.leader : self.leader + trick.bit_count()]
        return tuple([(seat, cards[(trick & held[seat]).bit_length() - 1]) for seat in seats])

    def in_order(self, trick: int) -> tuple[Card, ...]:
        """List the same cards without their seats."""
        return tuple([card for _, card in self.plays(trick)])

    def voids(self, trick: int, before: tuple[int, ...]) -> tuple[int, ...]:
        """Add what these cards of this trick show to the suits that each seat is known to lack."""
        hands, suit = self.hands, self.led
        if trick & suit == trick and suit != hands.deck.spades:
            return before  # Everyone followed a side suit, which is usual and shows nothing.
        voids = list(before)
        for seat, hand in enumerate(hands.held):
            led = 0 if seat == self.leader else suit
            if card := trick & hand & ~led:
                voids[seat] |= suits_shown_void(hands.rules, card, led, self.broken, not self.won)
        return tuple(voids)


def card_play_at(
    hands: Hands,
    leader: int,
    played: int = 0,
    tricks_won: tuple[int, ...] = (),
    spades_broken: bool = False,
    trick: tuple[Card, ...] = (),
) -> CardPlay:
    """Set up the card play at any point. The ``hands`` must hold the cards of the ``trick`` too."""
    unplayed, won = hands.deck.everything ^ played, int.from_bytes(bytes(tricks_won), "little")
    play = CardPlay(hands, unplayed, won, spades_broken, leader, leader, 0, 0)
    for card in trick:
        play = play.after(hands.deck.bit[card])
    return play
