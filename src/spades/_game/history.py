"""Going back through a match. Earlier states are made again by replaying from each opening."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from types import EllipsisType
from typing import NamedTuple

from spades._errors import IllegalMoveError, InvalidRecordError, Reason
from spades._game.card_play import Plays
from spades._game.records import Phase
from spades._game.referee import after_move
from spades._game.state import (
    GameState,
    HandContext,
    SeatMove,
    Undo,
    latest_first,
    moves_made,
    net_step,
    opened,
    resigned_seat,
    steps_skipped,
    undo_before,
    with_undo,
)
from spades._moves import DISCARD, KEEP, LOOK, Move
from spades._ruleset.ruleset import read_seat


class Change(NamedTuple):
    """A Change is a deal, a move or a resignation. A deal has no seat, and only a move has a move.

    Its states were replayed and know of no undo, so do not use their ``step``.
    """

    before: GameState
    seat: int | None
    move: Move | None
    after: GameState


def undo(state: GameState, *, seat: int | EllipsisType | None = ...) -> GameState:
    """Take back the last bid, pass, card or resignation, or with none in this hand, the deal.

    With a ``seat``, it goes back to just before that seat's last one, but never out of this hand or
    past another seat's resignation. With nothing to take back, it raises :class:`IllegalMoveError`.

    The undo takes the next ``step``, so moves that were chosen before it are stale. Cards that were
    seen in this deal stay face up: looks and draws stand, a bid made unseen leaves a look in its
    place, and a deal stays once a seat has looked or drawn.

    >>> back = undo(deal(new_game()))
    >>> back == new_game(), back.step
    (True, 2)
    """
    seats = range(state.rules.players) if seat is ... else [read_seat(state.rules, seat)]
    moves, hand_before = moves_made(state), state._context.opening.before
    undoable = [
        place
        for place, (by, move) in enumerate(moves)
        if by in seats and move not in (LOOK, KEEP, DISCARD)
    ]
    if (resigned := resigned_seat(state)) is not None:
        if resigned in seats:
            return _taken_back(state, _replayed(state, moves)[-1])
    elif undoable:
        standing, undone = moves[: undoable[-1]], moves[undoable[-1] :]
        earlier = _taken_back(state, _replayed(state, standing)[-1])
        for by, _ in undone:  # Any move turned its seat's cards up, and they stay up.
            earlier = after_move(earlier, by, LOOK) if earlier.face_down[by] else earlier
        return earlier
    elif seat is ... and not moves and hand_before:
        return _taken_back(state, hand_before)
    raise IllegalMoveError(Reason.WRONG_PHASE, "There is nothing to undo.")


def replay(state: GameState) -> tuple[GameState, ...]:
    """Give every state of the match in order, from the new game or the position to this one.

    What was taken back is left out. A state that an undo returned to appears once, with its later
    step, so a state's index is not always its step.

    >>> [past.step for past in replay(apply_bid(deal(new_game()), 3))]
    [0, 1, 2]
    """
    states, last_undo = [], state._context.undo
    for last in latest_first(state):
        earlier = _replayed(last, moves_made(last))
        if resigned_seat(last) is None:
            earlier.pop()  # The original takes its place, as later hands link to its ledger.
        for each in last, *reversed(earlier):
            if last_undo is not None:
                last_undo = undo_before(last_undo, net_step(each) + 1)
            states.append(with_undo(each, last_undo))
    return tuple(reversed(states))


def first_state(state: GameState) -> GameState:
    """Give the state at which the match's record starts."""
    *_, first = latest_first(state)
    return opened(first._context.opening)


def undos_made(state: GameState) -> list[tuple[int, int]]:
    """List the undos, oldest first, each as the step that it went back to and its own step."""
    undos, last = [], state._context.undo
    while last is not None:
        undos.append((last.net_step + steps_skipped(last.earlier), last.step))
        last = last.earlier
    return undos[::-1]


def with_undos_made(state: GameState, undos: Iterable[tuple[int, int]]) -> GameState:
    """Put what ``undos_made`` listed back into a state that has none, or refuse what cannot be."""
    last, earliest, end = None, first_state(state).step, net_step(state)
    for back_to, step in undos:
        net = back_to - steps_skipped(last)
        # One step at least was taken back, and the undo took another.
        if back_to < earliest or net > end or step < back_to + 2:
            raise InvalidRecordError(f"No undo at step {step} can go back to step {back_to}.")
        last, earliest = Undo(last, net, step), step + 1
    return with_undo(state, last)


def changes_since(state: GameState, step: int) -> list[tuple[int, Change | None]] | None:
    """List what happened after a step and still stands, each with its step. An undo has no Change.

    The result is None if the record does not go back so far.
    """
    # The undos after that step were missed. Those up to it say what its net step was.
    missed, last_seen = [], state._context.undo
    while last_seen is not None and last_seen.step > step:
        missed.append(last_seen)
        last_seen = last_seen.earlier
    # If the caller's step was itself taken back, the news starts from where the match went back to.
    skipped = steps_skipped(last_seen)
    start = min([step - skipped, *(each.net_step for each in missed)])
    ends = list(takewhile(lambda last: net_step(last) > start, latest_first(state)))
    if ends and (oldest := ends[-1]._context.opening).before is None and start < oldest.net_step:
        return None

    # Going forward again, each missed undo pushes on the steps of all the changes after it.
    changes: list[tuple[int, Change | None]] = [(each.step, None) for each in missed]
    for last in reversed(ends):
        for change in _changes_in(last, start):
            net = net_step(change.after)
            while missed and missed[-1].net_step < net:
                skipped = steps_skipped(missed.pop())
            if net > start:
                changes.append((net + skipped, change))
    return sorted(changes, key=lambda change: change[0])


def _taken_back(state: GameState, earlier: GameState) -> GameState:
    net = net_step(earlier)
    return with_undo(earlier, Undo(undo_before(state._context.undo, net), net, state.step + 1))


def _changes_in(end: GameState, start: int) -> Iterator[Change]:
    """Yield the changes of one hand up to the state ``end``, from a net step or just before."""
    opening = end._context.opening
    state, moves = _last_lead_by(end, start) or (opened(opening), moves_made(end))
    if start < net_step(state) and opening.before:
        yield Change(opening.before, None, None, state)
    for seat, move in moves:
        last, state = state, after_move(state, seat, move)
        yield Change(last, seat, move, state)
    if (resigned := resigned_seat(end)) is not None:
        yield Change(state, resigned, None, end)


def _last_lead_by(end: GameState, start: int) -> tuple[GameState, Plays] | None:
    """Find the state at the last lead up to a net step, and the cards played since.

    Catching up from there replays one trick and not the whole hand. Before the end of the first
    trick on record the result is None, and the caller replays from the opening.
    """
    old, play, past = end._context, end._play, end._past
    ledger = old.opening.ledger
    in_play = HandContext(old.opening, old.before_play, old.moves, Phase.PLAYING, ledger, None)
    plays = play.plays(play.trick)
    while past is not None:
        lead = GameState(in_play, play.at_lead(), past)
        if net_step(lead) <= start:
            return lead, plays
        play, plays, past = past.play, past.play.plays(past.cards) + plays, past.earlier
    return None


def _replayed(state: GameState, moves: Iterable[SeatMove]) -> list[GameState]:
    """List the states from this hand's opening through these moves. They know of no undo."""
    states = [opened(state._context.opening)]
    for seat, move in moves:
        states.append(after_move(states[-1], seat, move))
    return states
