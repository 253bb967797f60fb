"""The state that callers hold: a match, and the position of its latest hand."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Self, final

from spades._cards import Card
from spades._game.auction import SeatMove
from spades._game.match import BEFORE_PLAY, PLAYING, Match, Phase
from spades._game.position import Position
from spades._game.records import FinishedHand, Trick
from spades._moves import Bid
from spades._rulebook.bidding import contract_of
from spades._rulebook.ending import Ending
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import Scoreboard, scoreboard


@final
class GameState:
    """A match at one moment. Get one from :func:`new_game` or :func:`loads`.

    It is immutable and hashable, and equal to a state that began alike and saw the same deals
    and moves. It holds every hand, so clients get a :func:`view` instead. Its ``repr`` shows
    no cards.
    """

    __slots__ = ("_match", "_position")

    def __init__(self, match: Match, position: Position) -> None:
        self._match = match
        self._position = position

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
        return match.auction.turn if match.phase in BEFORE_PLAY else None

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand. In a new game, the seat that will deal first."""
        return self._match.deal.dealer

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick, or ``None`` while there is no such trick."""
        position = self._position
        return position.lead.seat if self._match.phase is PLAYING or position.trick else None

    @property
    def hand_number(self) -> int:
        """The latest hand, counted from 1. One that is thrown in keeps its number."""
        return self._match.deal.hand_number

    @property
    def step(self) -> int:
        """The moves and deals so far, for spotting stale requests and guarding writes."""
        match = self._match
        cards = (match.rules._deck.everything ^ self._position.unplayed()).bit_count()
        return (
            match.deal.step + len(match.auction.moves) + cards + (match.score.resigned is not None)
        )

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards in hand order, face down or not."""
        cards_in, hand = self.rules._deck.cards_in, self._position.hand
        return tuple([cards_in(hand(seat)) for seat in range(self.rules.players)])

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        return self._match.auction.face_down()

    @property
    def bid_unseen(self) -> tuple[bool, ...]:
        """Whether each seat made its bid face down."""
        return self._match.auction.bid_unseen()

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
        return tuple([card for _, card in self._position.lead.plays(self._position.trick)])

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return self._position.lead.tricks()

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
        return self._match.score.standing.scores

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries after the last finished hand."""
        return self._match.score.standing.bags

    @property
    def sets(self) -> tuple[int, ...]:
        """How often each team has been set."""
        return self._match.score.standing.sets

    @property
    def set_streaks(self) -> tuple[int, ...]:
        """How many of the latest hands in a row each team was set in."""
        return self._match.score.standing.set_streaks

    @property
    def winning_team(self) -> int | None:
        """The winner, or ``None`` until the match is over."""
        return self._match.score.outcome.winning_team

    @property
    def ending(self) -> Ending | None:
        """Why the match ended, or ``None`` until it is over."""
        return self._match.score.outcome.ending

    @property
    def history(self) -> tuple[FinishedHand, ...]:
        """Each finished hand, oldest first."""
        rows = self._match.score.rows
        played = {past.hand_number: past for past in reversed([*latest_first(self)])}
        return tuple(
            FinishedHand(
                hand_number=row.hand_number,
                dealer=past.dealer,
                deal=transcript(past)[0],
                bids=tuple(bid for bid in past.bids if bid is not None),
                tricks=past.tricks,
                tricks_won=past.tricks_won,
                score=row.score,
            )
            for row in rows
            for past in [played[row.hand_number]]
        )

    @property
    def scoreboard(self) -> Scoreboard:
        """The score sheet so far."""
        score = self._match.score
        return scoreboard(self.rules, score.rows, score.standing, score.outcome)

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


def latest_first(state: GameState) -> Iterator[GameState]:
    """A state, how each earlier hand ended, and the new game. The earlier ones have no rows."""
    yield state
    while before := state._match.deal.before:
        state = GameState(*before)
        yield state


def _facts(state: GameState) -> object:
    """All that sets a state apart, other than the hands before this one."""
    score = state._match.score
    return state.rules, score.standing, score.resigned, state.dealer, transcript(state)


def transcript(state: GameState) -> tuple[tuple[tuple[Card, ...], ...], tuple[SeatMove, ...]]:
    """This hand's deal, and every move since."""
    deal = tuple(map(state.rules._deck.cards_in, state._match.deal.hands))
    lead, trick = state._position.lead, state._position.trick
    return deal, state._match.auction.moves + lead.earlier_plays() + lead.plays(trick)
