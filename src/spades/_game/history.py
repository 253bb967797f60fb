"""Going back through a match."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from types import EllipsisType
from typing import NamedTuple

from spades._errors import IllegalMoveError, Reason
from spades._game.auction import SeatMove
from spades._game.inquiries import resigned_seat
from spades._game.match import Match, Phase
from spades._game.state import GameState, latest_first, transcript
from spades._game.steps import after_deal, after_move, before_first_deal
from spades._moves import LOOK, Move
from spades._ruleset.ruleset import read_seat


class Step(NamedTuple):
    """A deal has no seat, and a resignation no move. The states may lack earlier hands' rows."""

    before: GameState
    seat: int | None
    move: Move | None
    after: GameState


def undo(state: GameState, *, seat: int | EllipsisType | None = ...) -> GameState:
    """Take back the last bid, pass, card or resignation, or with none in this hand, the deal.

    With a ``seat``, go back to just before that seat's last one, but never out of this hand or
    past another's resignation. Cards once seen stay face up: looks stand, a bid made unseen leaves
    a look, and a deal stays once a seat has looked. With nothing to take back, it raises
    :class:`IllegalMoveError`.

    >>> undo(deal(new_game())) == new_game()
    True
    """
    seats = range(state.rules.players) if seat is ... else [read_seat(state.rules, seat)]
    _, moves = transcript(state)
    places = [place for place, (by, move) in enumerate(moves) if by in seats and move is not LOOK]
    if (resigned := resigned_seat(state)) is not None:
        if resigned in seats:
            return _rewound(state, moves)
    elif places:
        earlier = _rewound(state, moves[: places[-1]])
        for by, _ in moves[places[-1] :]:
            earlier = after_move(earlier, by, LOOK) if earlier.face_down[by] else earlier
        return earlier
    elif seat is ... and not moves and (before := _before_deal(state)):
        return before
    raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")


def replay(state: GameState) -> tuple[GameState, ...]:
    """Every state of the match in order, from the new game to this one.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    *hands, first = latest_first(state)
    states = [_rewound(first, ())]
    for hand in reversed(hands):
        states += _replay_hand(states[-1], hand, transcript(hand)[1])
    return tuple(states if resigned_seat(state) is None else [*states, state])


def steps_since(state: GameState, step: int) -> Iterator[Step]:
    hands = list(takewhile(lambda hand: hand.step > step, latest_first(state)))
    for hand in reversed(hands):
        yield from (each for each in _hand_steps(hand, step) if each.after.step > step)
    if hands and (seat := resigned_seat(state)) is not None:
        yield Step(state, seat, None, state)


def _hand_steps(hand: GameState, step: int) -> Iterator[Step]:
    """A hand's steps from its deal, or from the lead of the trick that this step falls in."""
    match, deal = hand._match, hand._match.deal
    if deal.before is None:
        return
    before, cards = GameState(*deal.before), step - deal.step - len(match.auction.moves)
    position, plays = hand._position.rewind(cards)
    moves: Iterable[SeatMove] = plays
    if cards >= 0:
        in_play = Match(match.rules, deal, match.auction, Phase.PLAYING, before._match.score)
        state = GameState(in_play, position)
    else:
        state, moves = after_deal(before, deal.hands), [*match.auction.moves, *plays]
        yield Step(before, None, None, state)
    for seat, move in moves:
        before, state = state, after_move(state, seat, move)
        yield Step(before, seat, move, state)


def _rewound(state: GameState, moves: Iterable[SeatMove]) -> GameState:
    """The same match with only these moves in its latest hand, and no resignation."""
    if before := _before_deal(state):
        return [*_replay_hand(before, state, moves)][-1]
    return before_first_deal(state.rules, state.dealer, state._match.score.standing)


def _before_deal(state: GameState) -> GameState | None:
    if state._match.deal.before is None:
        return None
    match, position = state._match.deal.before
    rows = tuple(row for row in state._match.score.rows if row.hand_number < state.hand_number)
    return GameState(match.with_rows(rows), position)


def _replay_hand(
    before: GameState, latest: GameState, moves: Iterable[SeatMove]
) -> Iterator[GameState]:
    state = after_deal(before, latest._match.deal.hands)
    yield state
    for seat, move in moves:
        state = after_move(state, seat, move)
        yield state
