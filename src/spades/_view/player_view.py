"""A seat's view, and the three ways to get one: from a state, from a position and from JSON."""

from collections.abc import Mapping
from typing import Any, Unpack, final

import attrs

from spades._cards import Card, Cards, Suit
from spades._game.position import PositionFacts
from spades._game.records import Phase, Trick, seat_plays
from spades._game.state import GameState, blind_contracts
from spades._game.visibility import visible_to
from spades._moves import Bid, BlindNil, Move
from spades._rulebook.ending import Ending
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet
from spades._scoresheet.scoreboard import ScoreRow
from spades._view.one_seat import check_read_view, state_known_to
from spades._view.picture import table_picture, table_text
from spades._view.view_json import RowDict as RowDict
from spades._view.view_json import ViewDict as ViewDict
from spades._view.view_json import read_view_fields, view_dict


@final
@attrs.frozen(kw_only=True, slots=False)
class PlayerView:
    """All that one seat may see of a match. It holds no reference to any other card.

    Its ``str`` is the table as text, and a notebook draws it as a picture. Fields that speak of
    each seat or each team are tuples, indexed by the number of the seat or the team.

    Attributes:
        seat: Whose view this is. ``None`` is a spectator.
        rules: The rules of the table.
        phase: What the match is waiting for.
        turn: The seat to move, or ``None`` while no move is due.
        dealer: The seat that dealt this hand, or in a new game the seat that will deal first.
        leader: The seat that leads the current trick, or ``None`` while there is no such trick.
        hand_number: The latest hand, counted from 1.
        step: How many deals, moves and undos there have been. Send it back with a move.
        hand: The seat's cards in hand order. It is ``None`` while they are face down, and for a
            spectator.
        hand_sizes: How many cards each seat holds.
        offered: In a draw, the card that the seat must now keep or discard.
        discards: The seat's discards in this hand's draw, as far as it saw them.
        face_down: Whether each seat has yet to see its cards.
        legal_moves: The seat's moves, as :func:`legal_moves` lists them.
        blind_bids: What the seat could still bid blind, on turn or not. These are Blind Nil, and
            each number that makes a blind contract or leaves its partner one to make.
        can_claim: Whether the seat may :func:`claim` the rest of the tricks.
        bids: Each seat's bid. It is ``None`` until it is made, and in a hand that bids itself.
        bid_unseen: Whether each seat made its bid face down.
        contracts: The sum of each team's bids so far.
        passed: The cards that the seat gave its partner in this hand.
        received: The cards that the partner gave the seat in this hand.
        pass_counts: How many cards each seat has given in this hand.
        trick: The cards on the table, from the leader's on.
        tricks: This hand's finished tricks, in order. It lacks any that a position left out.
        tricks_won: How many tricks each seat has won in this hand.
        played: The cards known to have gone in finished tricks, in hand order.
        spades_broken: Whether spades have been broken in this hand.
        voids: The suits that each seat has shown it lacks, as by not following suit.
        scores: Each team's score after the last finished hand.
        bags: The bags that each team carries after the last finished hand.
        sets: How often each team has been set, that is, has failed to make its contract.
        set_streaks: How many of the latest hands in a row each team was set in.
        rows: Each finished hand's score, with running totals.
        winning_team: The winner, or ``None`` until the match is over.
        ending: Why the match ended, or ``None`` until it is over.
    """

    seat: int | None
    rules: RuleSet
    phase: Phase
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: tuple[Card, ...] | None = None
    hand_sizes: tuple[int, ...]
    offered: Card | None = None
    discards: tuple[Card, ...] = ()
    face_down: tuple[bool, ...]
    legal_moves: tuple[Move, ...] = ()
    blind_bids: tuple[Bid, ...] = ()
    can_claim: bool = False
    bids: tuple[Bid | None, ...]
    bid_unseen: tuple[bool, ...]
    contracts: tuple[int, ...]
    passed: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()
    pass_counts: tuple[int, ...]
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    played: tuple[Card, ...]
    spades_broken: bool
    voids: tuple[frozenset[Suit], ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    set_streaks: tuple[int, ...]
    rows: tuple[ScoreRow, ...]
    winning_team: int | None
    ending: Ending | None

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The legal moves that are cards."""
        moves: Any = self.legal_moves  # A seat's moves are all cards, or none is.
        return moves if moves and isinstance(moves[0], Card) else ()

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        """The legal moves that are bids. ``LOOK`` is not one."""
        return tuple([move for move in self.legal_moves if isinstance(move, int | BlindNil)])

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card in the trick on the table, in the order played."""
        return seat_plays(self.leader or 0, self.trick, self.rules.players)

    @property
    def blind_contracts(self) -> tuple[bool, ...]:
        """Whether each team has a blind contract. It is false until the team has bid."""
        return blind_contracts(self.rules, self.bids, self.bid_unseen)

    def to_dict(self) -> ViewDict:
        """Give the view as data for JSON. Its ``legal_moves`` can be sent back as they are."""
        return view_dict(self)

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "PlayerView":
        """Read a view that was sent as :meth:`to_dict`. Keys that it does not know are ignored.

        Data that is damaged, or contradicts itself, raises :class:`InvalidRecordError`.
        """
        read = PlayerView(**read_view_fields(data))
        check_read_view(read, data)
        return read

    @staticmethod
    def from_position(
        rules: RuleSet | Mapping[str, object] = ZIPI_CLASSIC,
        *,
        seat: int,
        hand: Cards | None,
        **facts: Unpack[PositionFacts],
    ) -> "PlayerView":
        """Make a view in bidding or play from one seat's cards, without knowing the other hands.

        Use it for a bot or a hint at someone else's table. ``hand`` is ``None`` while the seat is
        face down. The other keywords and the errors are those of :func:`from_position`. After the
        first trick it needs the ``tricks``, or ``played`` and the facts that go with it.

        >>> PlayerView.from_position(seat=1, hand="4C 7C 9C JC 3D 4D 5D KD 4H KH 4S JS QS",
        ...                          bids=[3, 4, 3, 2], trick="AH").legal_moves
        (<Card 4H>, <Card KH>)
        """
        return view(state_known_to(rules, seat, hand, dict(facts)), seat)

    def __str__(self) -> str:
        return table_text(self)

    def _repr_svg_(self) -> str:
        return table_picture(self, None)


_new, _set = object.__new__, object.__setattr__


def view(state: GameState, seat: int | None) -> PlayerView:
    """Give what a seat may see. ``seat=None`` is a spectator, who sees no hand.

    >>> seen = view(deal(new_game()), 2)
    >>> len(seen.hand), seen.legal_moves
    (13, ())
    """
    # Handing over the dict whole is several times as quick as the __init__ of so many fields.
    made = _new(PlayerView)
    _set(made, "__dict__", visible_to(state, seat))
    return made
