"""What one seat may see of a match."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, cast

import attrs
from typing_extensions import TypedDict

from spades._cards import Card, Suit
from spades._game.api import legal_moves
from spades._game.match import Phase
from spades._game.records import Trick
from spades._game.state import GameState, passes, voids
from spades._moves import LOOK, Bid, Move, move_to_json
from spades._rulebook.ending import Ending
from spades._rulebook.hand_score import TeamScoreDict
from spades._ruleset.ruleset import RuleSet, read_seat
from spades._ruleset.typed_dicts import RulesDict
from spades._scoresheet.scoreboard import EndingText, RowDict, ScoreRow

PhaseText: TypeAlias = Literal["dealing", "bidding", "passing", "playing", "over"]


class TrickDict(TypedDict):
    """A :class:`Trick` ready for JSON."""

    leader: int
    cards: list[str]
    winner: int


class ViewDict(TypedDict):
    """A :class:`PlayerView` ready for JSON."""

    seat: int | None
    rules: RulesDict
    teams: list[list[int]]
    phase: PhaseText
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: list[str] | None
    hand_sizes: list[int]
    face_down: list[bool]
    legal_moves: list[int | str]
    bids: list[int | str | None]
    bid_unseen: list[bool]
    contracts: list[int]
    passed: list[str]
    received: list[str]
    pass_counts: list[int]
    trick: list[str]
    tricks: list[TrickDict]
    tricks_won: list[int]
    spades_broken: bool
    voids: list[list[str]]
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    rows: list[RowDict]
    last_score: list[TeamScoreDict] | None
    winning_team: int | None
    ending: EndingText | None


@attrs.frozen(kw_only=True)
class PlayerView:
    """All that one seat may see, and no reference to the rest.

    Besides the fields described here, it has those of :class:`GameState` except ``hands``,
    ``history`` and ``scoreboard``.
    """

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

    def to_dict(self) -> ViewDict:
        """The view, ready for JSON. Each of its ``legal_moves`` can be sent back as it is."""
        last_hand = self.rows[-1].score.teams if self.rows else None
        return {
            "seat": self.seat,
            "rules": cast(RulesDict, self.rules.to_dict()),
            "teams": [list(seats) for seats in self.rules._team_seats],
            "phase": cast(PhaseText, self.phase.value),
            "turn": self.turn,
            "dealer": self.dealer,
            "leader": self.leader,
            "hand_number": self.hand_number,
            "step": self.step,
            "hand": None if self.hand is None else _texts(self.hand),
            "hand_sizes": list(self.hand_sizes),
            "face_down": list(self.face_down),
            "legal_moves": [move_to_json(move) for move in self.legal_moves],
            "bids": [None if bid is None else move_to_json(bid) for bid in self.bids],
            "bid_unseen": list(self.bid_unseen),
            "contracts": list(self.contracts),
            "passed": _texts(self.passed),
            "received": _texts(self.received),
            "pass_counts": list(self.pass_counts),
            "trick": _texts(self.trick),
            "tricks": [_trick_dict(trick) for trick in self.tricks],
            "tricks_won": list(self.tricks_won),
            "spades_broken": self.spades_broken,
            "voids": [_texts(sorted(suits)) for suits in self.voids],
            "scores": list(self.scores),
            "bags": list(self.bags),
            "sets": list(self.sets),
            "set_streaks": list(self.set_streaks),
            "rows": [row.to_dict() for row in self.rows],
            "last_score": None if last_hand is None else [team.to_dict() for team in last_hand],
            "winning_team": self.winning_team,
            "ending": cast("EndingText | None", self.ending and self.ending.value),
        }


def view(state: GameState, seat: int | None) -> PlayerView:
    """What a seat may see. ``seat=None`` is a spectator, who sees no hand.

    >>> seen = view(deal(new_game()), 2)
    >>> len(seen.hand), seen.legal_moves
    (13, ())
    """
    rules, hands, passed = state.rules, state.hands, passes(state)
    seat = None if seat is None else read_seat(rules, seat)
    partner = None if seat is None else rules.partner_of(seat)
    givers = [giver for giver, _ in passed]
    return PlayerView(
        seat=seat,
        rules=rules,
        phase=state.phase,
        turn=state.turn,
        dealer=state.dealer,
        leader=state.leader,
        hand_number=state.hand_number,
        step=state.step,
        hand=None if seat is None or state.face_down[seat] else hands[seat],
        hand_sizes=tuple(map(len, hands)),
        face_down=state.face_down,
        legal_moves=legal_moves(state, seat=seat),
        bids=state.bids,
        bid_unseen=state.bid_unseen,
        contracts=state.contracts,
        passed=tuple(card for giver, card in passed if giver == seat),
        received=tuple(card for giver, card in passed if giver == partner),
        pass_counts=tuple(map(givers.count, range(rules.players))),
        trick=state.trick,
        tricks=state.tricks,
        tricks_won=state.tricks_won,
        spades_broken=state.spades_broken,
        voids=voids(state),
        scores=state.scores,
        bags=state.bags,
        sets=state.sets,
        set_streaks=state.set_streaks,
        rows=state.scoreboard.rows,
        winning_team=state.winning_team,
        ending=state.ending,
    )


def _texts(values: Iterable[Card | Suit]) -> list[str]:
    return [str(value) for value in values]


def _trick_dict(trick: Trick) -> TrickDict:
    return {"leader": trick.leader, "cards": _texts(trick.cards), "winner": trick.winner}
