"""Which moves a state allows, and why it refuses the rest."""

from spades._bidding import (
    bids_for_hand,
    bids_within_limits,
    blind_nil_fault,
    limits_fault,
    number_fault,
)
from spades._cards import Card
from spades._errors import IllegalMoveError, ParseError, Reason
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, Look, Move, nil_word_fault, read_move
from spades._ruleset import read_seat
from spades._state import NOBODY, GameState, Phase, Stage
from spades._tricks import check_held, check_playable

_TIME_TO = {
    Phase.BIDDING: "It is time to bid.",
    Phase.PASSING: "It is time to pass a card.",
    Phase.PLAYING: "It is time to play a card.",
}


def moves_for(state: GameState, seat: int) -> tuple[Move, ...]:
    stage = state._stage
    rules = stage.rules
    if seat != state._turn:
        return (LOOK,) if stage.face_down[seat] else ()
    if None not in stage.bids:
        return rules._deck.cards_in(state._playable or stage.held[seat])
    partner_bid = _partner_bid(stage, seat)
    if not stage.face_down[seat]:
        return bids_for_hand(rules, stage.held[seat], partner_bid)
    blind = () if _blind_nil_refusal(stage, seat) else (BLIND_NIL,)
    numbers = () if rules.bids_count_spades else bids_within_limits(rules, partner_bid)
    return (LOOK, *blind, *numbers)


def accept(
    state: GameState, given: object, given_seat: object, phase: Phase | None = None
) -> tuple[int, Move]:
    """The seat and its move, if legal and meant for this phase.

    The order of the checks is public. It keeps every answer independent of hidden cards.
    """
    stage, due = state._stage, state.phase
    if state._turn == NOBODY:
        if due is Phase.OVER:
            raise IllegalMoveError(Reason.MATCH_OVER, "The match is over.")
        raise IllegalMoveError(Reason.WRONG_PHASE, "The next hand has not been dealt.")
    seat = read_seat(stage.rules, given_seat)
    if seat != state._turn and not (stage.face_down[seat] and _is_look(given)):
        raise IllegalMoveError(Reason.NOT_YOUR_TURN, "It is not your turn.")
    try:
        move = read_move(given)
    except ParseError as error:
        raise IllegalMoveError(Reason.MALFORMED, str(error)) from None
    if isinstance(move, Card) == (None in stage.bids) or phase not in (None, due):
        raise IllegalMoveError(Reason.WRONG_PHASE, _TIME_TO[due])

    hand = stage.held[seat] & state._live
    if not isinstance(move, Card):
        _check_bid_or_look(stage, seat, move, given)
    elif state._playable:
        check_playable(stage.rules, move, hand, state._trick, state._playable)
    else:
        check_held(stage.rules._deck, move, hand)
    return seat, move


def _is_look(given: object) -> bool:
    try:
        return read_move(given) is LOOK
    except ParseError:
        return False


def _check_bid_or_look(stage: Stage, seat: int, move: Bid | Look, given: object) -> None:
    rules = stage.rules
    if move is LOOK:
        if not stage.face_down[seat]:
            raise IllegalMoveError(Reason.ALREADY_LOOKED, "Your cards are already face up.")
    elif move is BLIND_NIL:
        if fault := _blind_nil_refusal(stage, seat):
            raise IllegalMoveError(Reason.BLIND_NIL_NOT_ALLOWED, fault)
    elif stage.face_down[seat] and rules.bids_count_spades:
        raise IllegalMoveError(
            Reason.MUST_LOOK_FIRST, "Look at your cards first, or bid Blind Nil."
        )
    elif fault := nil_word_fault(rules, given) or number_fault(
        rules, move, stage.held[seat], _partner_bid(stage, seat)
    ):
        raise IllegalMoveError(Reason.BID_NOT_ALLOWED, fault)


def _blind_nil_refusal(stage: Stage, seat: int) -> str | None:
    rules = stage.rules
    if fault := blind_nil_fault(rules, stage.standing.scores, rules.team_of(seat)):
        return fault
    if not stage.face_down[seat]:
        return "Blind Nil must be bid before you look at your cards."
    return limits_fault(rules, NIL, _partner_bid(stage, seat))


def _partner_bid(stage: Stage, seat: int) -> Bid | None:
    partner = stage.rules.partner_of(seat)
    return None if partner is None else stage.bids[partner]
