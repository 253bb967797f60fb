"""The state of a match.

It has three tiers, so that a move shares all that it does not change: a Deal lasts a hand,
a Stage changes with each bid, look or pass, and a GameState with each card. None of them is
changed once made. They are not frozen classes only because those take twice as long to make.
"""

from enum import StrEnum, auto
from itertools import starmap
from typing import NamedTuple, Self, TypeAlias, final

import attrs

from spades._cards import Card
from spades._moves import Bid, Move, tricks_bid
from spades._ruleset import RuleSet
from spades._scores import HandScore, Scoreboard, ScoreRow
from spades._scoring import Standing, by_team, match_winner
from spades._tricks import Trick, seat_plays, trick_breaks_spades

SeatMove: TypeAlias = tuple[int, Move]
PlainTrick: TypeAlias = tuple[int, tuple[Card, ...], int]
"""A Trick's fields, which are quicker to make than a Trick."""

NOBODY = -1


class Phase(StrEnum):
    """What a match is waiting for."""

    DEALING = auto()
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    OVER = auto()


# Python 3.11 is slow to find a member on its enum, and game loops ask for the phase every move.
_DEALING, _BIDDING, _PASSING, _PLAYING, _OVER = Phase


@attrs.frozen
class FinishedHand:
    """A hand that has been played and scored."""

    hand_number: int
    """The hand, counted from 1."""
    dealer: int
    """The seat that dealt."""
    deal: tuple[tuple[Card, ...], ...]
    """Each seat's cards as dealt, before any pass."""
    bids: tuple[Bid, ...]
    """Each seat's bid."""
    tricks: tuple[Trick, ...]
    """The tricks, in order."""
    tricks_won: tuple[int, ...]
    """How many of them each seat won."""
    score: HandScore
    """What it scored."""


class Deal(NamedTuple):
    before: "GameState | None"
    """The state that was dealt from. A new game has none, and an empty deal."""
    dealer: int
    hand_number: int
    step: int
    hands: tuple[int, ...]


@attrs.define(eq=False, repr=False)
class Stage:
    rules: RuleSet
    deal: Deal
    standing: Standing
    held: tuple[int, ...]
    """Each seat's cards after the passes so far, played or not."""
    face_down: tuple[bool, ...]
    bids: tuple[Bid | None, ...]
    moves: tuple[SeatMove, ...] = ()
    """The looks, bids and passes."""
    row: ScoreRow | None = None


@final
class GameState:
    """A match at one moment. Get one from :func:`new_game` or :func:`loads`.

    It is immutable and hashable, and equal to a state that began alike and saw the same deals
    and moves. It holds every hand, so clients get a :func:`view` instead. Its ``repr`` shows
    no cards.
    """

    __slots__ = (
        "_broken",
        "_live",
        "_playable",
        "_stage",
        "_table",
        "_trick",
        "_tricks",
        "_turn",
    )

    def __init__(
        self,
        stage: Stage,
        turn: int,
        live: int,
        playable: int = 0,
        trick: tuple[Card, ...] = (),
        table: int = 0,
        tricks: tuple[PlainTrick, ...] = (),
        broken: bool = False,
    ) -> None:
        self._stage = stage
        self._turn = turn
        self._live = live  # The cards that are in no finished trick.
        self._playable = playable  # By the seat on turn. Empty outside play.
        self._trick = trick
        self._table = table  # The same cards, as a mask.
        self._tricks = tricks
        self._broken = broken  # By the finished tricks.

    @property
    def rules(self) -> RuleSet:
        """The rules of the table."""
        return self._stage.rules

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        if self._playable:
            return _PLAYING
        if self._turn != NOBODY:
            return _BIDDING if None in self._stage.bids else _PASSING
        return _DEALING if self.winning_team is None else _OVER

    @property
    def turn(self) -> int | None:
        """The seat to move, or ``None`` while no move is due."""
        return None if self._turn == NOBODY else self._turn

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand. In a new game, the seat that will deal first."""
        return self._stage.deal.dealer

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick, or ``None`` outside play."""
        if not self._playable:
            return None
        return (self._turn - len(self._trick)) % self.rules.players

    @property
    def hand_number(self) -> int:
        """The hands dealt so far."""
        return self._stage.deal.hand_number

    @property
    def step(self) -> int:
        """The moves and deals so far, for spotting stale requests and guarding writes."""
        cards_played = len(self._tricks) * self.rules.players + len(self._trick)
        return self._stage.deal.step + len(self._stage.moves) + cards_played

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards in hand order, face down or not."""
        cards_in, unplayed = self.rules._deck.cards_in, self._live ^ self._table
        return tuple([cards_in(held & unplayed) for held in self._stage.held])

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        return self._stage.face_down

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """Each seat's bid, or ``None`` until it is made."""
        return self._stage.bids

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """The tricks that each seat has won in this hand."""
        return count_tricks(self.rules, self._tricks)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, from the leader's on."""
        return self._trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return tuple(starmap(Trick, self._tricks))

    @property
    def spades_broken(self) -> bool:
        """Whether spades have been broken in this hand."""
        if self._broken or not self._trick:
            return self._broken
        return trick_breaks_spades(self.rules, self._trick[0], self._table)

    @property
    def contracts(self) -> tuple[int, ...]:
        """The sum of each team's bids so far."""
        return tuple(sum(map(tricks_bid, made(bids))) for bids in by_team(self.rules, self.bids))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each team's score after the last finished hand."""
        return self._stage.standing.scores

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries after the last finished hand."""
        return self._stage.standing.bags

    @property
    def winning_team(self) -> int | None:
        """The winner, or ``None`` until the match is over."""
        return match_winner(self.rules, self._stage.standing)

    @property
    def history(self) -> tuple[FinishedHand, ...]:
        """Each finished hand, oldest first."""
        return tuple(
            FinishedHand(
                hand_number=state.hand_number,
                dealer=state.dealer,
                deal=dealt_hands(state),
                bids=made(state.bids),
                tricks=state.tricks,
                tricks_won=state.tricks_won,
                score=row.score,
            )
            for state in hand_by_hand(self)
            if (row := state._stage.row)
        )

    @property
    def scoreboard(self) -> Scoreboard:
        """The score sheet so far."""
        rows = tuple([row for state in hand_by_hand(self) if (row := state._stage.row)])
        return Scoreboard(rows, self.scores, self.bags, self.winning_team)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        mine: GameState | None = self
        theirs: GameState | None = other
        while mine and theirs and mine is not theirs and _facts(mine) == _facts(theirs):
            mine, theirs = mine._stage.deal.before, theirs._stage.deal.before
        return mine is theirs

    def __hash__(self) -> int:
        return hash(_facts(self))

    def __repr__(self) -> str:
        return (
            f"<GameState {self.phase}, hand {self.hand_number}, step {self.step}, "
            f"turn {self.turn}, scores {self.scores}>"
        )

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _facts(state: GameState) -> object:
    """All that sets a state apart, other than the hands before this one."""
    stage = state._stage
    moves = stage.moves, state._tricks, state._trick
    return stage.rules, stage.standing, stage.deal.dealer, stage.deal.hands, moves


def made(bids: tuple[Bid | None, ...]) -> tuple[Bid, ...]:
    return tuple([bid for bid in bids if bid is not None])


def count_tricks(rules: RuleSet, tricks: tuple[PlainTrick, ...]) -> tuple[int, ...]:
    won = [0] * rules.players
    for _, _, winner in tricks:
        won[winner] += 1
    return tuple(won)


def hand_by_hand(state: GameState) -> list[GameState]:
    """The new game, then the latest state of each hand dealt since."""
    states = [state]
    while before := states[-1]._stage.deal.before:
        states.append(before)
    return states[::-1]


def dealt_hands(state: GameState) -> tuple[tuple[Card, ...], ...]:
    return tuple(map(state.rules._deck.cards_in, state._stage.deal.hands))


def passes_made(stage: Stage) -> list[tuple[int, Card]]:
    return [(seat, move) for seat, move in stage.moves if isinstance(move, Card)]


def trick_plays(state: GameState) -> list[tuple[tuple[int, Card], ...]]:
    """Who played what in each trick of this hand, the unfinished one included."""
    plays = [seat_plays(leader, cards, len(cards)) for leader, cards, _ in state._tricks]
    if state.trick and state.leader is not None:
        plays.append(seat_plays(state.leader, state.trick, state.rules.players))
    return plays


def hand_moves(state: GameState) -> list[SeatMove]:
    return [*state._stage.moves, *(play for plays in trick_plays(state) for play in plays)]
