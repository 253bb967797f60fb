"""Which moves a state allows, and why it refuses the rest."""

from spades._cards import Card
from spades._errors import IllegalMoveError, ParseError, Reason
from spades._game.auction import BIDDING, PLAYING
from spades._game.records import Phase
from spades._game.state import GameState, moved_at
from spades._game.steps import after_card, after_move, phase_refusal
from spades._input import integer
from spades._moves import (
    BLIND_NIL,
    DISCARD,
    KEEP,
    LOOK,
    Bid,
    DrawMove,
    Look,
    Move,
    find_move,
    read_move,
)
from spades._rulebook.bidding import blind_nil_refusal, may_bid_blind
from spades._rulebook.play import not_held
from spades._ruleset.reading import nil_word_refusal
from spades._ruleset.ruleset import read_seat


def moves_on_turn(state: GameState) -> tuple[Move, ...]:
    match, position = state._match, state._position
    deck, playable = position.hands.deck, position.playable
    if match.phase is PLAYING:
        if not playable & position.led:
            return deck.cards_in(playable)
        suit = deck.suit_at[playable.bit_length()]
        return (suit.room and suit.listed[playable >> suit.shift]) or deck.cards_in(playable)
    if match.phase is BIDDING:
        return match.auction.open_bids
    if (turn := state.turn) is None:
        return ()
    return deck.cards_in(position.hand(turn)) if match.phase is Phase.PASSING else (KEEP, DISCARD)


def moves_for(state: GameState, seat: int) -> tuple[Move, ...]:
    if seat == state.turn:
        return moves_on_turn(state)
    return (LOOK,) if _may_look(state, seat) else ()


def after_request(
    state: GameState, given: object, seat: object, step: object, phase: Phase | None
) -> GameState:
    """The state after a move that ``judge`` accepts."""
    on_turn = type(seat) is int and seat == state._position.turn and step is ...
    if on_turn and type(given) is Card and phase is None and state._match.phase is PLAYING:
        return after_card(state, given)  # As in a save, where only the card is left to check.
    move = judge(state, given, seat, step, phase)
    if isinstance(move, IllegalMoveError):
        raise move
    return after_move(state, read_seat(state._match.rules, seat), move)


def judge(
    state: GameState, given: object, seat: object, step: object, phase: Phase | None
) -> Move | IllegalMoveError:
    """The move, if it is legal and meant for this phase, or else its refusal.

    The order of the checks is public. It keeps every answer independent of hidden cards.
    """
    if refusal := _turn_refusal(state, given, seat, step):
        return refusal
    try:
        move = read_move(given)
    except ParseError as error:
        return IllegalMoveError(Reason.MALFORMED, str(error))
    match, position, due = state._match, state._position, state._match.phase
    if phase is None or phase is due:
        if isinstance(move, Card):
            bit = position.hands.deck.bit.get(move, 0)
            if due is PLAYING:
                return move if bit & position.playable else position.refusal(bit)
            if due is Phase.PASSING:
                return move if bit & position.hand(read_seat(match.rules, seat)) else not_held()
        elif isinstance(move, DrawMove):
            if due is Phase.DRAWING:
                return move
        elif due is BIDDING:
            return _bid_refusal(state, read_seat(match.rules, seat), move, given) or move
    return phase_refusal(due)


def after_claim(state: GameState, seat: object, step: object) -> GameState:
    if refusal := _turn_refusal(state, None, seat, step):
        raise refusal
    if state.phase is not PLAYING:
        raise phase_refusal(state.phase)
    if not state._position.can_claim():
        message = "You may claim only on lead after the first trick, and if sure to win the rest."
        raise IllegalMoveError(Reason.CANNOT_CLAIM, message)
    claimer = state.turn
    while state.phase is PLAYING:
        cards = state.rules._deck.cards_in(state._position.playable)
        state = after_card(state, cards[-1 if state.turn == claimer else 0])
    return state


def _turn_refusal(
    state: GameState, given: object, given_seat: object, step: object
) -> IllegalMoveError | None:
    """Why nothing that this seat sends could be accepted now."""
    if (turn := state.turn) is None:
        return phase_refusal(state.phase)
    try:
        seat = turn if given_seat is turn else read_seat(state._match.rules, given_seat)
    except IllegalMoveError as error:
        return error.with_traceback(None)
    if step is not ... and _is_stale(state, integer(step), given):
        return IllegalMoveError(Reason.STALE, "The game has moved on since you chose that move.")
    if seat != turn and not (_may_look(state, seat) and _is_look(given)):
        return IllegalMoveError(Reason.NOT_YOUR_TURN, "It is not your turn.")
    return None


def _bid_refusal(
    state: GameState, seat: int, move: Bid | Look, given: object
) -> IllegalMoveError | None:
    rules, auction = state._match.rules, state._match.auction
    if seat == auction.turn and move in auction.open_bids:
        return nil_word_refusal(rules, given)
    if move is BLIND_NIL:
        dealt_face_down = may_bid_blind(rules, state.scores, rules.team_of(seat))
        if refusal := blind_nil_refusal(rules, dealt_face_down):
            return refusal
    return nil_word_refusal(rules, given) or auction.refusal(seat, move)


def _is_stale(state: GameState, step: int | None, given: object) -> bool:
    """Seats look when they like, so a look neither goes stale nor makes a move stale."""
    if step is None or not state._match.opening.dealt_at <= step <= state.step:
        return True
    return step < moved_at(state) and not _is_look(given)


def _may_look(state: GameState, seat: int) -> bool:
    return state._match.phase is BIDDING and state.face_down[seat]


def _is_look(given: object) -> bool:
    try:
        return find_move(given) is LOOK
    except ParseError:
        return False
