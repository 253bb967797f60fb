"""The state that callers hold: a match, the position of its latest hand, and the tricks so far."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Self, final

from spades._cards import Card, Suit
from spades._game.auction import OVER, PLAYING, SeatMove
from spades._game.card_play import CardPlay, CardsBySeat
from spades._game.match import Match, Opening, PastTrick
from spades._game.records import FinishedHand, Phase, Trick
from spades._moves import LOOK, Bid
from spades._rulebook.bidding import contract_of
from spades._rulebook.ending import Ending, Outcome
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import Scoreboard, ScoreRow


@final
class GameState:
    """A match at one moment, from :func:`new_game`, :func:`from_position` or :func:`loads`.

    It is immutable and hashable, and equal to a state that began alike and saw the same deals
    and moves. It holds every hand, so clients get a :func:`view` instead. Its ``repr`` shows
    no cards.
    """

    __slots__ = ("_match", "_past", "_position")

    def __init__(self, match: Match, position: CardPlay, past: PastTrick | None) -> None:
        self._match = match
        self._position = position
        self._past = past

    @property
    def rules(self) -> RuleSet:
        """The rules of the table."""
        return self._match.rules

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._match.phase

    @property
    def turn(self) -> int | None:
        """The seat to move, or ``None`` while no move is due."""
        match = self._match
        if match.phase is PLAYING:
            return self._position.turn
        return None if match.phase is OVER else match.auction.turn

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand. In a new game, the seat that will deal first."""
        return self._match.auction.dealer

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick, or ``None`` while there is no such trick."""
        position = self._position
        return position.leader if self._match.phase is PLAYING or position.trick else None

    @property
    def hand_number(self) -> int:
        """The latest hand, counted from 1. One that is thrown in keeps its number."""
        return self._match.opening.hand_number

    @property
    def step(self) -> int:
        """The moves and deals so far, for spotting stale requests and guarding writes."""
        match = self._match
        moves = len(match.moves) + _cards_played(self) + (match.resigned is not None)
        return match.opening.step + moves

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards in hand order, face down or not."""
        cards_in, hand = self.rules._deck.cards_in, self._position.hand
        return tuple([cards_in(hand(seat)) for seat in range(self.rules.players)])

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        return self._match.auction.face_down

    @property
    def bid_unseen(self) -> tuple[bool, ...]:
        """Whether each seat made its bid face down."""
        return self._match.auction.bid_unseen

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """Each seat's bid, or ``None`` until it is made, and in a hand that bids itself."""
        return self._match.auction.bids

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """The tricks that each seat has won in this hand."""
        return self._position.tricks_won()

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, from the leader's on."""
        return tuple([card for _, card in self._position.plays(self._position.trick)])

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks, from the deal or the position on."""
        return () if self._past is None else self._past.tricks()

    @property
    def spades_broken(self) -> bool:
        """Whether spades have been broken in this hand."""
        return self._position.spades_broken()

    @property
    def contracts(self) -> tuple[int, ...]:
        """The sum of each team's bids so far."""
        bids, teams = self.bids, self.rules.teams
        return tuple([contract_of(bids[team::teams]) for team in range(teams)])

    @property
    def scores(self) -> tuple[int, ...]:
        """Each team's score after the last finished hand."""
        return self._match.ledger.standing.scores

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries after the last finished hand."""
        return self._match.ledger.standing.bags

    @property
    def sets(self) -> tuple[int, ...]:
        """How often each team has been set."""
        return self._match.ledger.standing.sets

    @property
    def set_streaks(self) -> tuple[int, ...]:
        """How many of the latest hands in a row each team was set in."""
        return self._match.ledger.standing.set_streaks

    @property
    def winning_team(self) -> int | None:
        """The winner, or ``None`` until the match is over."""
        return self._match.outcome.winning_team

    @property
    def ending(self) -> Ending | None:
        """Why the match ended, or ``None`` until it is over."""
        return self._match.outcome.ending

    @property
    def history(self) -> tuple[FinishedHand, ...]:
        """Each finished hand, oldest first."""
        return tuple(
            FinishedHand(
                hand_number=past.hand_number,
                dealer=past.dealer,
                deal=cards_dealt(past),
                bids=tuple(bid for bid in past.bids if bid is not None),
                tricks=past.tricks,
                tricks_won=past.tricks_won,
                score=last_row(past).score,
            )
            for past in reversed([*latest_first(self)])
            if past._match.ledger is not past._match.opening.ledger
        )

    @property
    def scoreboard(self) -> Scoreboard:
        """The score sheet so far."""
        ledger = self._match.ledger
        return ledger.scoreboard(ledger.rows(), self._match.outcome)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        hands = zip_longest(map(_facts, latest_first(self)), map(_facts, latest_first(other)))
        return all(mine == theirs for mine, theirs in hands)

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


def opened(opening: Opening) -> GameState:
    auction = opening.auction
    match = Match(opening, auction, (), auction.phase, opening.ledger)
    return GameState(match, opening.position, None)


def latest_first(state: GameState) -> Iterator[GameState]:
    """A state, and how each earlier hand on record ended. A new game counts as one."""
    yield state
    while before := state._match.opening.before:
        state = GameState(*before)
        yield state


def cards_dealt(state: GameState) -> CardsBySeat:
    return state._match.opening.auction.hands.listed()


def moves_made(state: GameState) -> tuple[SeatMove, ...]:
    """Every move since this hand's opening, which may have had cards on the table."""
    match, position, past = state._match, state._position, state._past
    plays = (() if past is None else past.plays()) + position.plays(position.trick)
    return match.moves + plays[match.opening.position.trick.bit_count() :]


def moved_at(state: GameState) -> int:
    """The step of the last move other than a look, or else of the deal."""
    opening, moves = state._match.opening, state._match.moves
    if _cards_played(state):
        return state.step
    count = len(moves)
    while count and moves[count - 1][1] is LOOK:
        count -= 1
    return opening.step + count if count else opening.moved_at


def voids(state: GameState) -> tuple[frozenset[Suit], ...]:
    position, past, known = state._position, state._past, state._match.opening.voids
    masks = position.voids(position.trick, known if past is None else past.voids(known))
    return tuple([position.hands.deck.suit_sets[mask] for mask in masks])


def discards_seen(state: GameState, seat: int) -> tuple[Card, ...]:
    return state._position.hands.discards[seat]


def last_row(state: GameState) -> ScoreRow:
    return state._match.ledger.last_row()


def outcome(state: GameState) -> Outcome:
    return state._match.outcome


def resigned_seat(state: GameState) -> int | None:
    return state._match.resigned


def _cards_played(state: GameState) -> int:
    """Since this hand's opening."""
    first, now = state._match.opening.position, state._position
    return (first.unplayed ^ first.trick ^ now.unplayed ^ now.trick).bit_count()


def _facts(state: GameState) -> object:
    """All that sets a state apart, other than the hands before this one."""
    opening = state._match.opening
    auction, position, hands = opening.auction, opening.position, opening.auction.hands
    return (
        (state.rules, opening.ledger.standing, state.dealer, opening.thrown_in),
        (opening.dealt_at, opening.moved_at, opening.step),
        (hands.held, hands.piles, hands.discards, hands.passed, opening.voids),
        (auction.bids, auction.face_down, auction.bid_unseen),
        (position.unplayed, position.won, position.leader, position.trick),
        position.spades_broken(),
        (moves_made(state), state._match.resigned),
    )
