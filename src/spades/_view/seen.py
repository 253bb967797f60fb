"""The fields of a view, which its JSON, its text and its picture are all made from."""

import attrs

from spades._cards import Card, Suit
from spades._game.match import Phase
from spades._game.records import Trick, seat_plays
from spades._moves import LOOK, Bid, Move
from spades._rulebook.ending import Ending
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import ScoreRow


@attrs.frozen(kw_only=True, slots=False)
class Seen:
    seat: int | None
    """Whose view this is. ``None`` is a spectator."""
    rules: RuleSet
    phase: Phase
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: tuple[Card, ...] | None
    """The seat's cards in hand order. ``None`` while face down, and for a spectator."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    face_down: tuple[bool, ...]
    legal_moves: tuple[Move, ...]
    """The seat's moves, as :func:`legal_moves` lists them."""
    bids: tuple[Bid | None, ...]
    bid_unseen: tuple[bool, ...]
    contracts: tuple[int, ...]
    passed: tuple[Card, ...]
    """The cards that the seat gave its partner in this hand."""
    received: tuple[Card, ...]
    """The cards that the partner gave the seat in this hand."""
    pass_counts: tuple[int, ...]
    """How many cards each seat has given in this hand."""
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    spades_broken: bool
    voids: tuple[frozenset[Suit], ...]
    """The suits that each seat has shown it lacks, by not following or by an early spade lead."""
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    set_streaks: tuple[int, ...]
    rows: tuple[ScoreRow, ...]
    """Each finished hand's score, with running totals."""
    winning_team: int | None
    ending: Ending | None

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The legal moves that are cards."""
        return tuple(move for move in self.legal_moves if isinstance(move, Card))

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        """The legal moves that are bids. ``LOOK`` is not one."""
        return tuple(
            move for move in self.legal_moves if not isinstance(move, Card) and move is not LOOK
        )

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card in the trick on the table, in the order played."""
        return seat_plays(self.leader or 0, self.trick, self.rules.players)
