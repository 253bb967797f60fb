"""Which moves a state allows, and why it refuses the rest."""

from spades._cards import Card
from spades._errors import IllegalMoveError, ParseError, Reason
from spades._game.match import BIDDING, PLAYING, Phase
from spades._game.state import GameState
from spades._input import integer
from spades._moves import BLIND_NIL, LOOK, Move, read_move
from spades._rulebook.bidding import blind_nil_refusal, may_bid_blind
from spades._rulebook.play import not_held
from spades._ruleset.reading import nil_word_refusal
from spades._ruleset.ruleset import read_seat

_TIME_TO = {
    Phase.BIDDING: "It is time to bid.",
    Phase.PASSING: "It is time to pass a card.",
    Phase.PLAYING: "It is time to play a card.",
}


def moves_for(state: GameState, seat: int) -> tuple[Move, ...]:
    match, position = state._match, state._position
    if seat != state.turn:
        return (LOOK,) if _may_look(state, seat) else ()
    if match.phase is BIDDING:
        return match.auction.open_bids
    cards = position.playable if match.phase is PLAYING else position.hand(seat)
    return match.rules._deck.cards_in(cards)


def accept(
    state: GameState,
    given: object,
    given_seat: object,
    step: object = ...,
    phase: Phase | None = None,
) -> tuple[int, Move]:
    """The seat and its move, if legal and meant for this phase.

    The order of the checks is public. It keeps every answer independent of hidden cards.
    """
    rules, due, turn = state._match.rules, state._match.phase, state.turn
    if turn is None:
        check_not_over(state)
        raise IllegalMoveError(Reason.WRONG_PHASE, "The next hand has not been dealt.")
    seat = read_seat(rules, given_seat)
    if step is not ... and _is_stale(state, integer(step), given):
        raise IllegalMoveError(Reason.STALE, "The game has moved on since you chose that move.")
    if seat != turn and not (_may_look(state, seat) and _is_look(given)):
        raise IllegalMoveError(Reason.NOT_YOUR_TURN, "It is not your turn.")
    try:
        move = read_move(given)
    except ParseError as error:
        raise IllegalMoveError(Reason.MALFORMED, str(error)) from None
    if isinstance(move, Card) == (due is BIDDING) or phase not in (None, due):
        raise IllegalMoveError(Reason.WRONG_PHASE, _TIME_TO[due])
    if refusal := _refusal(state, seat, move, given):
        raise refusal
    return seat, move


def check_not_over(state: GameState) -> None:
    if state.phase is Phase.OVER:
        raise IllegalMoveError(Reason.MATCH_OVER, "The match is over.")


def _refusal(state: GameState, seat: int, move: Move, given: object) -> IllegalMoveError | None:
    match, rules, position = state._match, state._match.rules, state._position
    if isinstance(move, Card):
        bit = rules._deck.bit.get(move, 0)
        if match.phase is PLAYING:
            return None if bit & position.playable else position.refusal(bit)
        return None if bit & position.hand(seat) else not_held()
    if seat == match.auction.turn and move in match.auction.open_bids:
        return nil_word_refusal(rules, given)
    if move is BLIND_NIL:
        dealt_face_down = may_bid_blind(rules, state.scores, rules.team_of(seat))
        if refusal := blind_nil_refusal(rules, dealt_face_down):
            return refusal
    return nil_word_refusal(rules, given) or match.auction.refusal(seat, move)


def _is_stale(state: GameState, step: int | None, given: object) -> bool:
    """Seats look when they like, so a look neither goes stale nor makes a move stale."""
    dealt_at = state._match.deal.step
    if step is None or not dealt_at <= step <= state.step:
        return True
    looks = [move for _, move in state._match.auction.moves[step - dealt_at :] if move is LOOK]
    return step + len(looks) < state.step and not _is_look(given)


def _may_look(state: GameState, seat: int) -> bool:
    return state._match.phase is BIDDING and state.face_down[seat]


def _is_look(given: object) -> bool:
    try:
        return read_move(given) is LOOK
    except ParseError:
        return False
