"""Whose each card is, and how drawing and passing change that."""

from typing import TypeAlias, final

from spades._cards import Card
from spades._moves import DrawMove
from spades._rulebook.dealing import draw_from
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
