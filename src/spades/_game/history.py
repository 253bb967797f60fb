"""Going back through a match."""

from collections.abc import Iterable, Iterator
from types import EllipsisType

from spades._errors import IllegalMoveError, Reason
from spades._game.auction import SeatMove
from spades._game.state import GameState, latest_first, transcript
from spades._game.steps import after_deal, after_move
from spades._moves import LOOK
from spades._ruleset.ruleset import read_seat


def undo(state: GameState, *, seat: int | EllipsisType | None = ...) -> GameState:
    """Take back the last bid, pass or card, or with none in this hand, the deal.

    With a ``seat``, go back to just before that seat's last one in this hand. Cards once seen
    stay face up: looks stand, a bid made unseen leaves a look, and a deal stays once a seat has
    looked. With nothing to take back, it raises :class:`IllegalMoveError`.

    >>> undo(deal(new_game())) == new_game()
    True
    """
    seats = range(state.rules.players) if seat is ... else [read_seat(state.rules, seat)]
    _, moves = transcript(state)
    places = [place for place, (by, move) in enumerate(moves) if by in seats and move is not LOOK]
    before = _before_deal(state)
    if before is None or (not places and (moves or seat is not ...)):
        raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")
    if not places:
        return before
    *_, earlier = _replay_hand(before, state, moves[: places[-1]])
    for by, _ in moves[places[-1] :]:
        if earlier.face_down[by]:
            earlier = after_move(earlier, by, LOOK)
    return earlier


def replay(state: GameState) -> tuple[GameState, ...]:
    """Every state of the match in order, from the new game to this one.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    *hands, first = latest_first(state)
    states = [first]
    for hand in reversed(hands):
        states += _replay_hand(states[-1], hand, transcript(hand)[1])
    return tuple(states)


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
