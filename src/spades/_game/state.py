"""The state that callers hold, and the parts that it is made of.

Theory of operation
-------------------

A ``GameState`` never changes. Each move makes a new one, and a search makes millions, so a state is
only three references, split by how often each changes:

``CardPlay`` (in ``card_play.py``) changes with every card.
    It holds what the rest of the play depends on: the cards left, the trick and the turn, as a few
    integers. The bots play their trial hands on these alone. The solver starts from one, and then
    has a quicker loop of its own over the same functions of ``_rulebook/play.py``.
``PastTrick`` changes with every trick.
    Each links to the one before, so adding one copies nothing.
``HandContext`` stays the same from the first card of a hand until the last.
    It holds all the rest: the phase, the ``BeforePlay`` with the hands and bids, the ``Ledger``
    with the score, and the hand's ``Opening``.

An ``Opening`` is where the record of a hand starts, which is a deal or a position. It links to the
last state of the hand before, so a state holds its whole match. Earlier states of a hand are not
kept. ``history.py`` and the saves make them again by replaying the moves from the opening.

A move goes from ``api.py`` to ``referee.py``, which checks it and builds the next state. A card is
given to ``CardPlay.after``, and any other move to ``BeforePlay.after``. Both ask ``_rulebook`` what
the rules say. The last card of a hand has the ledger score it. When the seat on turn gives a real
``Card`` or a listed bid, and no step, there is nothing to read, so it skips the referee's
``judge``. ``CardPlay.after`` still checks every card.

A state is also made from loose facts, by ``position.py`` and ``position_checks.py``. And
``visibility.py`` picks out what one seat may see of it.

Steps
-----

A state's ``step`` must never go back, or a late request could be taken for a fresh one. But the
record holds only what stands, and undoing a card must give a state equal to the one before. So the
record counts in *net steps*, as if what was taken back had never happened, and beside it a chain of
``Undo`` links says how many steps were skipped, and where. Callers see the sum of the two::

    What happens     Step  Net step  Latest undo
    the deal            1         1
    seat 0 bids Nil     2         2
    that is undone      3         1  Undo(net_step=1, step=3), which skips 2
    seat 0 bids 4       4         2  the same
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Self, TypeAlias, final

from spades._cards import Card, Suit
from spades._game.before_play import OVER, PLAYING, BeforePlay
from spades._game.card_play import CardPlay, CardsBySeat, Plays
from spades._game.records import FinishedHand, Phase, Trick
from spades._interop import mypyc_attr
from spades._moves import LOOK, Bid, Move
from spades._rulebook.bidding import contract_of, is_blind_contract
from spades._rulebook.ending import Ending, Outcome, resignation
from spades._ruleset import RuleSet
from spades._scoresheet.ledger import Ledger
from spades._scoresheet.scoreboard import Scoreboard, ScoreRow

SeatMove: TypeAlias = tuple[int, Move]


@final
@mypyc_attr(free_list_len=1)
class PastTrick:
    """A PastTrick is a finished trick, with a link to those played before it since the opening."""

    __slots__ = ("_tricks", "_voids", "cards", "earlier", "play", "winner")

    def __init__(self, earlier: "PastTrick | None", play: CardPlay, after: CardPlay) -> None:
        self.earlier = earlier
        self.play = play  # This is how things stood before the trick's last card.
        self.cards = play.unplayed ^ after.unplayed
        self.winner = after.leader
        # These are worked out when first asked for, since views want them and no search does.
        self._tricks: tuple[Trick, ...] = ()
        self._voids: tuple[int, ...] = ()

    def plays(self) -> Plays:
        """List every card of this trick and the earlier ones, with its seat."""
        plays = self.play.plays(self.cards)
        return plays if self.earlier is None else self.earlier.plays() + plays

    def tricks(self) -> tuple[Trick, ...]:
        if not self._tricks:
            trick = Trick(self.play.leader, self.play.in_order(self.cards), self.winner)
            self._tricks = (() if self.earlier is None else self.earlier.tricks()) + (trick,)
        return self._tricks

    def voids(self, at_opening: tuple[int, ...]) -> tuple[int, ...]:
        """Give the suits that each seat is known to lack at the end of this trick."""
        if not self._voids:
            before = at_opening if self.earlier is None else self.earlier.voids(at_opening)
            self._voids = self.play.voids(self.cards, before)
        return self._voids


@final
class Undo:
    """An Undo says that the match went back to a net step, and went on from there at a later step.

    Each ``earlier`` one went back to a lower net step, since a deeper undo replaces those after it.
    """

    def __init__(self, earlier: "Undo | None", net_step: int, step: int) -> None:
        self.earlier = earlier
        self.net_step = net_step
        self.step = step


@final
class Opening:
    """An Opening is where the record of a hand starts: at its deal, or at a position.

    A new game has one too, with no cards.
    """

    def __init__(
        self,
        before: "GameState | None",
        ledger: Ledger,
        before_play: BeforePlay,
        play: CardPlay,
        thrown_in: int,
        net_steps: tuple[int, int, int],
        voids: tuple[int, ...] = (),
        tricks: tuple[Trick, ...] = (),
    ) -> None:
        self.before = before  # This is how the hand before ended, if that is on record.
        self.ledger = ledger
        self.before_play = before_play
        self.play = play
        self.thrown_in = thrown_in  # So many earlier deals of this hand were thrown in.
        # These are the net steps of the deal, of the last move other than a look, and of now.
        self.net_dealt_at, self.net_moved_at, self.net_step = net_steps
        # Only a position can have shown voids, or finished tricks, before the record starts.
        self.voids = voids or (0,) * len(before_play.bids)
        self.tricks = tricks
        has_begun = before_play.is_dealt or thrown_in > 0
        self.hand_number = ledger.standing.hands_played + has_begun


@final
class HandContext:
    """A HandContext holds all of a state that playing a card leaves as it was."""

    __slots__ = (
        "before_play",
        "last_shown",
        "ledger",
        "moves",
        "opening",
        "outcome",
        "phase",
        "resigned",
        "rules",
        "undo",
    )

    def __init__(
        self,
        opening: Opening,
        before_play: BeforePlay,
        moves: tuple[SeatMove, ...],
        phase: Phase,
        ledger: Ledger,
        undo: Undo | None,
        resigned: int | None = None,
    ) -> None:
        self.rules = rules = ledger.rules
        self.opening = opening
        self.before_play = before_play
        self.moves = moves  # These are the draws, looks, bids and passes since the opening.
        self.phase = phase
        self.ledger = ledger
        self.undo = undo  # This is the latest undo of the whole match.
        self.resigned = resigned
        self.outcome = (
            ledger.outcome if resigned is None else resignation(rules, ledger.standing, resigned)
        )
        # This is a cache that belongs to visibility.py, and the only part that ever changes.
        self.last_shown: Any = None

    def is_scored(self) -> bool:
        return self.ledger is not self.opening.ledger


@final
@mypyc_attr(free_list_len=1)
class GameState:
    """A match at one moment, from :func:`new_game`, :func:`from_position` or :func:`loads`.

    It is immutable and hashable. It is equal to a state that began alike and has the same deals
    and moves standing, even if an :func:`undo` has given one of them a later ``step``. It holds
    every hand, so give clients a :func:`view` instead. Its ``repr`` shows no cards.
    """

    __slots__ = ("_context", "_past", "_play")

    def __init__(self, context: HandContext, play: CardPlay, past: PastTrick | None) -> None:
        self._context = context
        self._play = play
        self._past = past

    @property
    def rules(self) -> RuleSet:
        """The rules of the table."""
        return self._context.rules

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._context.phase

    @property
    def turn(self) -> int | None:
        """The seat to move, or ``None`` while no move is due."""
        context = self._context
        if context.phase is PLAYING:
            return self._play.turn
        return None if context.phase is OVER else context.before_play.turn

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand. In a new game, the seat that will deal first."""
        return self._context.before_play.dealer

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick, or ``None`` while there is no such trick."""
        play = self._play
        return play.leader if self._context.phase is PLAYING or play.trick else None

    @property
    def hand_number(self) -> int:
        """The latest hand, counted from 1. One that is thrown in keeps its number."""
        return self._context.opening.hand_number

    @property
    def step(self) -> int:
        """How many deals, moves and undos there have been. It never goes back."""
        return net_step(self) + steps_skipped(self._context.undo)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards in hand order, face down or not."""
        cards_in, hand = self.rules._deck.cards_in, self._play.hand
        return tuple([cards_in(hand(seat)) for seat in range(self.rules.players)])

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        return self._context.before_play.face_down

    @property
    def bid_unseen(self) -> tuple[bool, ...]:
        """Whether each seat made its bid face down."""
        return self._context.before_play.bid_unseen

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """Each seat's bid, or ``None`` until it is made, and in a hand that bids itself."""
        return self._context.before_play.bids

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """The tricks that each seat has won in this hand."""
        return self._play.tricks_won()

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, from the leader's on."""
        return self._play.in_order(self._play.trick)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks, in order. It lacks any that a position left out."""
        given = self._context.opening.tricks
        return given if self._past is None else given + self._past.tricks()

    @property
    def spades_broken(self) -> bool:
        """Whether spades have been broken in this hand."""
        return self._play.spades_broken()

    @property
    def contracts(self) -> tuple[int, ...]:
        """The sum of each team's bids so far."""
        bids, teams = self.bids, self.rules.teams
        return tuple([contract_of(bids[team::teams]) for team in range(teams)])

    @property
    def blind_contracts(self) -> tuple[bool, ...]:
        """Whether each team has a blind contract. It is false until the team has bid."""
        return blind_contracts(self.rules, self.bids, self.bid_unseen)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each team's score after the last finished hand."""
        return self._context.ledger.standing.scores

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries after the last finished hand."""
        return self._context.ledger.standing.bags

    @property
    def sets(self) -> tuple[int, ...]:
        """How often each team has been set."""
        return self._context.ledger.standing.sets

    @property
    def set_streaks(self) -> tuple[int, ...]:
        """How many of the latest hands in a row each team was set in."""
        return self._context.ledger.standing.set_streaks

    @property
    def winning_team(self) -> int | None:
        """The winner, or ``None`` until the match is over."""
        return self._context.outcome.winning_team

    @property
    def ending(self) -> Ending | None:
        """Why the match ended, or ``None`` until it is over."""
        return self._context.outcome.ending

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
            if past._context.is_scored()
        )

    @property
    def scoreboard(self) -> Scoreboard:
        """The score sheet so far."""
        ledger = self._context.ledger
        return ledger.scoreboard(ledger.rows(), self._context.outcome)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        for mine, theirs in zip_longest(latest_first(self), latest_first(other)):
            if mine is theirs:  # States of one match share the hands before they parted.
                break
            if mine is None or theirs is None or _identity(mine) != _identity(theirs):
                return False
        return True

    def __hash__(self) -> int:
        return hash(_identity(self))

    def __repr__(self) -> str:
        return (
            f"<GameState {self.phase}, hand {self.hand_number}, step {self.step}, "
            f"turn {self.turn}, scores {self.scores}>"
        )

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def opened(opening: Opening, undo: Undo | None = None) -> GameState:
    """Make the state at an opening, before any move of its record."""
    start = opening.before_play
    context = HandContext(opening, start, (), start.phase, opening.ledger, undo)
    return GameState(context, opening.play, None)


def with_undo(state: GameState, undo: Undo | None) -> GameState:
    """Give a state another chain of undos, which changes nothing but its step."""
    old = state._context
    if old.undo is undo:
        return state
    context = HandContext(
        old.opening, old.before_play, old.moves, old.phase, old.ledger, undo, old.resigned
    )
    return GameState(context, state._play, state._past)


def undo_before(undo: Undo | None, net_step: int) -> Undo | None:
    """Drop from a chain the undos that went back to this net step or a later one."""
    while undo is not None and undo.net_step >= net_step:
        undo = undo.earlier
    return undo


def steps_skipped(undo: Undo | None) -> int:
    """Say how far the step is ahead of the net step, after an undo and all those before it."""
    return 0 if undo is None else undo.step - undo.net_step


def net_step(state: GameState) -> int:
    """Give the step that a state would have if nothing had ever been taken back."""
    context = state._context
    moves = len(context.moves) + _cards_since_opening(state) + (context.resigned is not None)
    return context.opening.net_step + moves


def dealt_at(state: GameState) -> int:
    """Give the step of this hand's deal."""
    net = state._context.opening.net_dealt_at
    return net + steps_skipped(undo_before(state._context.undo, net))


def moved_at(state: GameState) -> int:
    """Give the step of the last thing that happened other than a look."""
    if _cards_since_opening(state):
        return state.step
    opening, moves, undo = state._context.opening, state._context.moves, state._context.undo
    count = len(moves)
    while count and moves[count - 1][1] is LOOK:
        count -= 1
    net = opening.net_step + count if count else opening.net_moved_at
    return undo.step if undo is not None and undo.net_step >= net else net + steps_skipped(undo)


def latest_first(state: GameState) -> Iterator[GameState]:
    """Yield a state, and then how each earlier hand on record ended. A new game counts as one."""
    hand: GameState | None = state
    while hand is not None:
        yield hand
        hand = hand._context.opening.before


def cards_dealt(state: GameState) -> CardsBySeat:
    return state._context.opening.before_play.hands.as_dealt()


def moves_made(state: GameState) -> tuple[SeatMove, ...]:
    """List every move since this hand's opening."""
    context, play, past = state._context, state._play, state._past
    plays = (() if past is None else past.plays()) + play.plays(play.trick)
    on_table_at_opening = context.opening.play.trick.bit_count()
    return context.moves + plays[on_table_at_opening:]


def voids_at_lead(state: GameState) -> tuple[int, ...]:
    """Give the suits that each seat was known to lack when this trick was led, as masks."""
    given = state._context.opening.voids
    return given if state._past is None else state._past.voids(given)


def voids(state: GameState) -> tuple[frozenset[Suit], ...]:
    """Give the suits that each seat is known to lack."""
    play = state._play
    masks = play.voids(play.trick, voids_at_lead(state))
    return tuple([play.hands.deck.suit_sets[mask] for mask in masks])


def blind_contracts(
    rules: RuleSet, bids: Sequence[Bid | None], bid_unseen: Sequence[bool]
) -> tuple[bool, ...]:
    if not any(bid_unseen):  # This is usual, and every view that is sent as JSON asks.
        return (False,) * rules.teams
    teams = [slice(team, None, rules.teams) for team in range(rules.teams)]
    return tuple([is_blind_contract(rules, bids[team], bid_unseen[team]) for team in teams])


def discards_seen(state: GameState, seat: int) -> tuple[Card, ...]:
    return state._play.hands.discards[seat]


def last_row(state: GameState) -> ScoreRow:
    return state._context.ledger.last_row()


def outcome(state: GameState) -> Outcome:
    return state._context.outcome


def resigned_seat(state: GameState) -> int | None:
    return state._context.resigned


def _cards_since_opening(state: GameState) -> int:
    then, now = state._context.opening.play, state._play
    return then.remaining().bit_count() - now.remaining().bit_count()


def _identity(state: GameState) -> object:
    """Gather all that equality compares in one hand: how it opened, and the moves made since."""
    opening = state._context.opening
    start, play, hands = opening.before_play, opening.play, opening.before_play.hands
    return (
        (state.rules, opening.ledger.standing, state.dealer, opening.thrown_in),
        (opening.net_dealt_at, opening.net_moved_at, opening.net_step),
        (hands.held, hands.piles, hands.discards, hands.passed),
        (start.bids, start.face_down, start.bid_unseen),
        (play.unplayed, play.won, play.leader, play.trick, play.spades_broken()),
        (opening.voids, opening.tricks),
        (moves_made(state), state._context.resigned),
    )
