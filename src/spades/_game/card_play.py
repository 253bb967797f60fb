"""Whose each card is, and how drawing and passing change that."""

from typing import Final, TypeAlias, final

from spades._cards import Card
from spades._errors import IllegalMoveError
from spades._moves import DrawMove
from spades._rulebook.dealing import draw_from
from spades._rulebook.play import (
    card_refusal,
    holder,
    is_sure_of_the_rest,
    playable_cards,
    suits_shown_void,
    trick_breaks_spades,
    winning_card,
)
from spades._ruleset import RuleSet

CardsBySeat: TypeAlias = tuple[tuple[Card, ...], ...]


@final
class Hands:
    """It never changes once made. A card stays ``held`` by the seat that played it."""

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
        self.discards = discards or nothing  # Only those that the seat saw.
        self.passed = None if passed is None else passed or nothing  # None: over, and unknown.

    def after_draw(self, seat: int, move: DrawMove) -> "Hands":
        held, piles, discards = list(self.held), list(self.piles), list(self.discards)
        card, seen = draw_from(self.rules, piles[seat], move)
        held[seat] |= self.deck.bit[card]
        piles[seat], discards[seat] = piles[seat][2:], discards[seat] + seen
        return Hands(self.rules, tuple(held), tuple(piles), tuple(discards))

    def after_pass(self, seat: int, card: Card) -> "Hands":
        bit, pair = self.deck.bit[card], (seat, self.rules._partners[seat])
        held = [hand ^ bit if each in pair else hand for each, hand in enumerate(self.held)]
        passed = list(self.passed or ())
        passed[seat] += (card,)
        return Hands(self.rules, tuple(held), passed=tuple(passed))

    def listed(self) -> CardsBySeat:
        """As ``deal`` takes them."""
        each = zip(self.held, self.piles, strict=True)
        return tuple([self.deck.cards_in(hand) + pile for hand, pile in each])


Plays: TypeAlias = tuple[tuple[int, Card], ...]
"""Seats with their cards, in the order played."""

_BYTE: Final = 8


@final
class CardPlay:
    """All that the rest of the play depends on, and nothing of how it came about.

    It never changes once made, and is not frozen only because that would take twice as long.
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
        # These three are as they were when this trick was led.
        self.unplayed = unplayed
        self.won = won  # Each seat's tricks, in a byte of their own.
        self.broken = broken
        self.leader = leader
        self.turn = turn
        self.led = led  # The suit, or 0 before the first card.
        self.trick = trick
        # With nothing playable, the hand is over.
        self.playable = playable_cards(
            hands.rules, hands.held[turn] & unplayed, led, broken, not won
        )

    def after(self, card: int) -> "CardPlay":
        """The position after the seat on turn plays a card, unless that is refused."""
        if not card & self.playable:
            raise self.refusal(card)
        hands, trick = self.hands, self.trick | card
        turn, led = hands.clockwise[self.turn + 1], self.led or hands.deck.suit_of(card)
        if turn != self.leader:
            return CardPlay(
                hands, self.unplayed, self.won, self.broken, self.leader, turn, led, trick
            )
        winner = holder(hands.held, winning_card(hands.deck, led, trick))
        won = self.won + (1 << _BYTE * winner)
        broken = self.broken or trick_breaks_spades(hands.rules, led, trick)
        return CardPlay(hands, self.unplayed ^ trick, won, broken, winner, winner, 0, 0)

    def at_lead(self) -> "CardPlay":
        """How this trick began."""
        leader = self.leader
        return CardPlay(self.hands, self.unplayed, self.won, self.broken, leader, leader, 0, 0)

    def refusal(self, card: int) -> IllegalMoveError:
        """Why a card is not among the playable ones."""
        hand = self.hands.held[self.turn] & self.unplayed
        return card_refusal(self.hands.rules, card, hand, self.led, self.broken, not self.won)

    def hand(self, seat: int) -> int:
        return self.hands.held[seat] & (self.unplayed ^ self.trick)

    def played(self) -> int:
        """The cards known to have gone in finished tricks."""
        return self.hands.deck.everything ^ self.unplayed

    def spades_broken(self) -> bool:
        return self.broken or trick_breaks_spades(self.hands.rules, self.led, self.trick)

    def tricks_won(self) -> tuple[int, ...]:
        return tuple(self.won.to_bytes(len(self.hands.held), "little"))

    def can_claim(self) -> bool:
        """Whether the seat on turn can."""
        if self.trick or not self.won:
            return False
        hands, hand = self.hands, self.hand(self.turn)
        unseen = self.unplayed & ~hand & ~hands.deck.mask(hands.discards[self.turn])
        return is_sure_of_the_rest(hands.rules, hand, unseen, self.broken)

    def plays(self, trick: int) -> Plays:
        """Who played each of these cards to this trick."""
        cards, held = self.hands.deck.cards, self.hands.held
        seats = self.hands.clockwise[self.leader : self.leader + trick.bit_count()]
        return tuple([(seat, cards[(trick & held[seat]).bit_length() - 1]) for seat in seats])

    def voids(self, trick: int, before: tuple[int, ...]) -> tuple[int, ...]:
        """The suits that each seat is known to lack, once this trick has these cards."""
        hands, suit = self.hands, self.led
        if trick & suit == trick and suit != hands.deck.spades:
            return before  # The usual trick, which shows nothing.
        voids = list(before)
        for seat, hand in enumerate(hands.held):
            if card := trick & hand:
                led = 0 if seat == self.leader else suit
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
    """Any position. The ``hands`` hold the cards on the table too."""
    unplayed, won = hands.deck.everything ^ played, int.from_bytes(bytes(tricks_won), "little")
    position = CardPlay(hands, unplayed, won, spades_broken, leader, leader, 0, 0)
    for card in trick:
        position = position.after(hands.deck.bit[card])
    return position
