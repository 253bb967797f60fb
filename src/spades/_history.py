"""Going back through a match."""

from collections.abc import Iterator
from itertools import pairwise

from spades._errors import IllegalMoveError, Reason
from spades._state import GameState, hand_by_hand, hand_moves
from spades._steps import after_deal, after_move


def undo(state: GameState) -> GameState:
    """The state before the last move or deal. A new game raises :class:`IllegalMoveError`.

    >>> undo(deal(new_game())) == new_game()
    True
    """
    before = state._stage.deal.before
    if before is None:
        raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")
    return [before, *_replay_hand(before, state)][-2]


def replay(state: GameState) -> tuple[GameState, ...]:
    """Every state of the match in order, from the new game to this one.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    hands = hand_by_hand(state)
    return (hands[0], *(past for pair in pairwise(hands) for past in _replay_hand(*pair)))


def _replay_hand(before: GameState, latest: GameState) -> Iterator[GameState]:
    state = after_deal(before, latest._stage.deal.hands)
    yield state
    for seat, move in hand_moves(latest):
        state = after_move(state, seat, move)
        yield state
