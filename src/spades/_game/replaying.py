"""Checking a whole hand's moves at once, for a save."""

from typing import cast

from spades._errors import IllegalMoveError
from spades._game.api import apply_bid, apply_move
from spades._game.match import BIDDING, PLAYING
from spades._game.position import Plays, Position
from spades._game.state import GameState
from spades._game.steps import scored
from spades._moves import Move


def apply_moves(
    dealt: GameState, moves: tuple[tuple[int | None, Move | str], ...]
) -> tuple[GameState, IllegalMoveError | None]:
    """Make each seat's move as apply_move would, up to the first that is refused."""
    state, done = dealt, 0
    try:
        while done < len(moves) and state.phase is not PLAYING:
            seat, move = moves[done]
            if type(move) is int and seat == state.turn and state.phase is BIDDING:
                state, done = apply_bid(state, move), done + 1
            else:
                state, done = apply_move(state, move, seat=seat), done + 1
        state = _after_tricks(state, cast(Plays, moves[done:])) if moves[done:] else state
        for seat, move in moves[state.step - dealt.step :]:
            state = apply_move(state, move, seat=seat)
    except IllegalMoveError as error:
        return state, error
    return state, None


def _after_tricks(state: GameState, plays: Plays) -> GameState:
    """Nearly all of a save is whole tricks, which need no state for each card.

    This stops at anything but a legal card, and leaves it to apply_move.
    """
    lead = state._position.lead.after_tricks(plays)
    match, position = state._match, Position(lead, lead.seat, 0, 0)
    return GameState(match if lead.unplayed else scored(match, position), position)
