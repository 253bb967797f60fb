"""The fields of a view, which its JSON, its text and its picture are all made from."""

import attrs

from spades._cards import Card, Suit
from spades._game.records import Phase, Trick, seat_plays
from spades._moves import Bid, BlindNil, Move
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
    hand: tuple[Card, ...] | None = None
    """The seat's cards in hand order. ``None`` while face down, and for a spectator."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    offered: Card | None = None
    """In a draw, the card that the seat must now keep or discard."""
    discards: tuple[Card, ...] = ()
    """The seat's discards in this hand's draw, as far as it saw them."""
    face_down: tuple[bool, ...]
    legal_moves: tuple[Move, ...] = ()
    """The seat's moves, as :func:`legal_moves` lists them."""
    blind_bids: tuple[Bid, ...] = ()
    """What the seat could still bid blind, on turn or not: Blind Nil, and each number that makes a
    blind contract or leaves its partner one to make."""
    can_claim: bool = False
    """Whether the seat may :func:`claim` the rest of the tricks."""
    bids: tuple[Bid | None, ...]
    bid_unseen: tuple[bool, ...]
    contracts: tuple[int, ...]
    passed: tuple[Card, ...] = ()
    """The cards that the seat gave its partner in this hand."""
    received: tuple[Card, ...] = ()
    """The cards that the partner gave the seat in this hand."""
    pass_counts: tuple[int, ...]
    """How many cards each seat has given in this hand."""
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    played: tuple[Card, ...]
    """The cards known to have gone in finished tricks, in hand order."""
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
        return tuple(move for move in self.legal_moves if isinstance(move, int | BlindNil))

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card in the trick on the table, in the order played."""
        return seat_plays(self.leader or 0, self.trick, self.rules.players)
