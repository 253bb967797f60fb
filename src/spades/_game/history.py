"""Going back through a match."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from types import EllipsisType
from typing import NamedTuple

from spades._errors import IllegalMoveError, Reason
from spades._game.auction import SeatMove
from spades._game.card_play import Plays
from spades._game.match import Match
from spades._game.records import Phase
from spades._game.state import GameState, latest_first, moves_made, opened, resigned_seat
from spades._game.steps import after_move
from spades._moves import DISCARD, KEEP, LOOK, Move
from spades._ruleset.ruleset import read_seat


class Step(NamedTuple):
    """A deal has no seat, and a resignation no move."""

    before: GameState
    seat: int | None
    move: Move | None
    after: GameState


def undo(state: GameState, *, seat: int | EllipsisType | None = ...) -> GameState:
    """Take back the last bid, pass, card or resignation, or with none in this hand, the deal.

    With a ``seat``, go back to just before that seat's last one, but never out of this hand or
    past another's resignation. Cards once seen stay face up: looks and draws stand, a bid made
    unseen leaves a look, and a deal stays once a seat has looked or drawn. With nothing to take
    back, it raises :class:`IllegalMoveError`.

    >>> undo(deal(new_game())) == new_game()
    True
    """
    seats = range(state.rules.players) if seat is ... else [read_seat(state.rules, seat)]
    moves, before = moves_made(state), state._match.opening.before
    places = [
        place
        for place, (by, move) in enumerate(moves)
        if by in seats and move not in (LOOK, KEEP, DISCARD)
    ]
    if (resigned := resigned_seat(state)) is not None:
        if resigned in seats:
            return _replayed(state, moves)[-1]
    elif places:
        earlier = _replayed(state, moves[: places[-1]])[-1]
        for by, _ in moves[places[-1] :]:
            earlier = after_move(earlier, by, LOOK) if earlier.face_down[by] else earlier
        return earlier
    elif seat is ... and not moves and before:
        return GameState(*before)
    raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")


def replay(state: GameState) -> tuple[GameState, ...]:
    """Every state of the match in order, from the new game or the position to this one.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    states: list[GameState] = []
    for hand in reversed([*latest_first(state)]):
        earlier = _replayed(hand, moves_made(hand))
        # Each hand ends in the state that the next one rests on, so that they share the score.
        states += [*earlier[: -1 if resigned_seat(hand) is None else None], hand]
    return tuple(states)


def first_state(state: GameState) -> GameState:
    """Where the match's record starts."""
    *_, first = latest_first(state)
    return opened(first._match.opening)


def steps_since(state: GameState, step: int) -> Iterator[Step] | None:
    """None if the record does not go back so far."""
    hands = list(takewhile(lambda hand: hand.step > step, latest_first(state)))
    if hands and (oldest := hands[-1]._match.opening).before is None and step < oldest.step:
        return None
    return (
        each for hand in reversed(hands) for each in _steps(hand, step) if each.after.step > step
    )


def _steps(hand: GameState, step: int) -> Iterator[Step]:
    """A hand's steps from its opening, or from the lead of the trick that this step falls in."""
    state, moves = _lead_before(hand, step) or (opened(hand._match.opening), moves_made(hand))
    if step < state.step and (before := hand._match.opening.before):
        yield Step(GameState(*before), None, None, state)
    for seat, move in moves:
        last, state = state, after_move(state, seat, move)
        yield Step(last, seat, move, state)
    if (resigned := resigned_seat(hand)) is not None:
        yield Step(state, resigned, None, hand)


def _lead_before(hand: GameState, step: int) -> tuple[GameState, Plays] | None:
    """The latest lead by this step that follows a trick on record, and the cards played since."""
    match, position, past = hand._match, hand._position, hand._past
    in_play = Match(match.opening, match.auction, match.moves, Phase.PLAYING, match.opening.ledger)
    plays = position.plays(position.trick)
    while past is not None:
        lead = GameState(in_play, position.at_lead(), past)
        if lead.step <= step:
            return lead, plays
        position, plays, past = past.position, past.position.plays(past.cards) + plays, past.earlier
    return None


def _replayed(hand: GameState, moves: Iterable[SeatMove]) -> list[GameState]:
    states = [opened(hand._match.opening)]
    for seat, move in moves:
        states.append(after_move(states[-1], seat, move))
    return states
