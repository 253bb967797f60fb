"""The state of a match.

It has three tiers, so that a move shares all that it does not change: a Deal lasts a hand,
a Stage changes with each bid, look or pass, and a GameState with each card.
"""

from enum import StrEnum, auto
from typing import Self, TypeAlias, final

import attrs

from spades._cards import Card
from spades._moves import Bid, Move, tricks_bid
from spades._ruleset import RuleSet
from spades._scores import HandScore, Scoreboard, ScoreRow
from spades._scoring import Standing, by_team, match_winner
from spades._tricks import Trick, seat_plays, trick_breaks_spades

SeatMove: TypeAlias = tuple[int, Move]

NOBODY = -1


class Phase(StrEnum):
    """What a match is waiting for."""

    DEALING = auto()
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    OVER = auto()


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


@attrs.frozen(eq=False, repr=False)
class Deal:
    before: "GameState | None"
    """The state that was dealt from. A new game has none, and an empty deal."""
    dealer: int
    hand_number: int
    step: int
    hands: tuple[int, ...]


@attrs.frozen(eq=False, repr=False)
class Stage:
    rules: RuleSet
    deal: Deal
    phase: Phase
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

    # Plain slots behind properties, because a frozen class takes twice as long to make.
    __slots__ = ("_broken", "_playable", "_stage", "_trick", "_tricks", "_turn", "_unplayed")

    def __init__(
        self,
        stage: Stage,
        turn: int,
        unplayed: int,
        playable: int = 0,
        trick: tuple[Card, ...] = (),
        tricks: tuple[Trick, ...] = (),
        broken: bool = False,
    ) -> None:
        self._stage = stage
        self._turn = turn
        self._unplayed = unplayed
        self._playable = playable  # By the seat on turn. Empty outside play.
        self._trick = trick
        self._tricks = tricks
        self._broken = broken  # By the finished tricks.

    @property
    def rules(self) -> RuleSet:
        """The rules of the table."""
        return self._stage.rules

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._stage.phase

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
        if self.phase is not Phase.PLAYING:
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
        cards_in = self.rules._deck.cards_in
        return tuple(cards_in(held & self._unplayed) for held in self._stage.held)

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
        return self._tricks

    @property
    def spades_broken(self) -> bool:
        """Whether spades have been broken in this hand."""
        return self._broken or trick_breaks_spades(self.rules, self._trick)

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


def count_tricks(rules: RuleSet, tricks: tuple[Trick, ...]) -> tuple[int, ...]:
    won = [0] * rules.players
    for trick in tricks:
        won[trick.winner] += 1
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
    plays = [trick.plays for trick in state.tricks]
    if state.trick and (leader := state.leader) is not None:
        plays.append(seat_plays(leader, state.trick, state.rules.players))
    return plays


def hand_moves(state: GameState) -> list[SeatMove]:
    return [*state._stage.moves, *(play for plays in trick_plays(state) for play in plays)]
