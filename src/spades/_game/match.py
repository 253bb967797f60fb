"""All of a match but the card play: the score, and the record of what went before.

As in a position, nothing here changes once it is made.
"""

from typing import final

from spades._game.auction import Auction, SeatMove
from spades._game.card_play import CardPlay, Plays
from spades._game.records import Phase, Trick
from spades._rulebook.ending import resignation
from spades._scoresheet.ledger import Ledger


@final
class PastTrick:
    """A finished trick, and through it the earlier ones on record."""

    __slots__ = ("_tricks", "_voids", "cards", "earlier", "position", "winner")

    def __init__(self, earlier: "PastTrick | None", position: CardPlay, after: CardPlay) -> None:
        self.earlier = earlier
        self.position = position  # Before its last card.
        self.cards = position.unplayed ^ after.unplayed
        self.winner = after.leader
        # Worked out when first asked for: views want them, and no search does.
        self._tricks: tuple[Trick, ...] = ()
        self._voids: tuple[int, ...] = ()

    def plays(self) -> Plays:
        """Every card up to the end of this trick."""
        plays = self.position.plays(self.cards)
        return plays if self.earlier is None else self.earlier.plays() + plays

    def tricks(self) -> tuple[Trick, ...]:
        if not self._tricks:
            cards = tuple([card for _, card in self.position.plays(self.cards)])
            earlier = () if self.earlier is None else self.earlier.tricks()
            self._tricks = earlier + (Trick(self.position.leader, cards, self.winner),)
        return self._tricks

    def voids(self, at_opening: tuple[int, ...]) -> tuple[int, ...]:
        if not self._voids:
            before = at_opening if self.earlier is None else self.earlier.voids(at_opening)
            self._voids = self.position.voids(self.cards, before)
        return self._voids


@final
class Opening:
    """Where a hand's record starts: at its deal, or wherever a position was set up.

    A new game has one too, with no cards.
    """

    def __init__(
        self,
        before: "tuple[Match, CardPlay, PastTrick | None] | None",
        ledger: Ledger,
        auction: Auction,
        position: CardPlay,
        thrown_in: int,
        steps: tuple[int, int, int],
        voids: tuple[int, ...] = (),
    ) -> None:
        self.before = before  # How the hand before ended, if that is on record.
        self.ledger = ledger
        self.auction = auction
        self.position = position
        self.thrown_in = thrown_in  # How many deals of this hand were thrown in before.
        self.dealt_at, self.moved_at, self.step = steps
        self.voids = voids or (0,) * len(auction.bids)
        self.has_cards = auction.phase is not Phase.DEALING
        self.hand_number = ledger.standing.hands_played + (self.has_cards or thrown_in > 0)


@final
class Match:
    """What all the states of one hand's card play share."""

    __slots__ = ("auction", "ledger", "moves", "opening", "outcome", "phase", "resigned", "rules")

    def __init__(
        self,
        opening: Opening,
        auction: Auction,
        moves: tuple[SeatMove, ...],
        phase: Phase,
        ledger: Ledger,
        resigned: int | None = None,
    ) -> None:
        self.rules = rules = ledger.rules
        self.opening = opening
        self.auction = auction
        self.moves = moves  # The auction's, since the opening.
        self.phase = phase
        self.ledger = ledger
        self.resigned = resigned
        self.outcome = (
            ledger.outcome if resigned is None else resignation(rules, ledger.standing, resigned)
        )
