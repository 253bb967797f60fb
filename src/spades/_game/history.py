"""Going back through a match."""

from collections.abc import Iterator

from spades._errors import IllegalMoveError, Reason
from spades._game.state import GameState, latest_first, transcript
from spades._game.steps import after_deal, after_move


def undo(state: GameState) -> GameState:
    """The state before the last move or deal. A new game raises :class:`IllegalMoveError`.

    >>> undo(deal(new_game())) == new_game()
    True
    """
    before = state._match.deal.before
    if before is None:
        raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")
    rows = tuple(row for row in state._match.score.rows if row.hand_number < state.hand_number)
    start = GameState(before[0].with_rows(rows), before[1])
    return [start, *_replay_hand(start, state)][-2]


def replay(state: GameState) -> tuple[GameState, ...]:
    """Every state of the match in order, from the new game to this one.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    *hands, first = latest_first(state)
    states = [first]
    for hand in reversed(hands):
        states += _replay_hand(states[-1], hand)
    return tuple(states)


def _replay_hand(before: GameState, latest: GameState) -> Iterator[GameState]:
    state = after_deal(before, latest._match.deal.hands)
    yield state
    for seat, move in transcript(latest)[1]:
        state = after_move(state, seat, move)
        yield state
