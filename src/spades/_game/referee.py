"""The referee lists a state's legal moves, refuses the rest, and makes the state after each.

``judge`` holds the checks. The functions named ``after_...`` make the next state, and trust their
arguments unless they say otherwise.
"""

from typing import Final

from spades._cards import Card
from spades._errors import IllegalMoveError, ParseError, Reason
from spades._game.before_play import (
    BIDDING,
    DEALING,
    DRAWING,
    OVER,
    PASSING,
    PLAYING,
    BeforePlay,
    bidders,
)
from spades._game.card_play import CardPlay, CardsBySeat, Hands, card_play_at
from spades._game.records import Phase
from spades._game.state import (
    GameState,
    HandContext,
    Opening,
    PastTrick,
    dealt_at,
    moved_at,
    net_step,
    opened,
    voids_at_lead,
)
from spades._input import integer, quote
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
from spades._rulebook.play import first_leader, is_sure_of_the_rest, not_held
from spades._rulebook.scoring import figures_by_team
from spades._ruleset.reading import nil_word_refusal
from spades._ruleset.ruleset import RuleSet, read_seat
from spades._scoresheet.ledger import Ledger

_WHAT_IS_DUE: Final = {
    DEALING: "The next hand has not been dealt.",
    DRAWING: "It is time to keep or discard a card.",
    BIDDING: "It is time to bid.",
    PASSING: "It is time to pass a card.",
    PLAYING: "It is time to play a card.",
    OVER: "The match is over.",
}


# What is legal


def moves_on_turn(state: GameState) -> tuple[Move, ...]:
    context, play = state._context, state._play
    deck, playable = play.hands.deck, play.playable
    if context.phase is PLAYING:
        return deck.cards_in_suit(playable) if playable & play.led else deck.cards_in(playable)
    if context.phase is BIDDING:
        return context.before_play.open_bids
    if (turn := state.turn) is None:
        return ()
    return deck.cards_in(play.hand(turn)) if context.phase is PASSING else (KEEP, DISCARD)


def moves_for(state: GameState, seat: int) -> tuple[Move, ...]:
    if seat == state.turn:
        return moves_on_turn(state)
    return (LOOK,) if _may_look(state, seat) else ()


def can_claim(state: GameState) -> bool:
    """Say whether the seat on turn to play may claim, going only by what it knows."""
    play = state._play
    if play.trick or not play.won:
        return False
    hands, hand = play.hands, play.hand(play.turn)
    lacked_by_the_others = hands.deck.everything
    for seat, suits in enumerate(voids_at_lead(state)):
        if seat != play.turn:
            lacked_by_the_others &= suits
    harmless = hand | lacked_by_the_others
    if discards := hands.discards[play.turn]:
        harmless |= hands.deck.mask(discards)
    return is_sure_of_the_rest(hands.rules, hand, play.unplayed & ~harmless, play.broken)


def judge(
    state: GameState, given: object, seat: object, step: object, phase: Phase | None
) -> Move | IllegalMoveError:
    """Give back a caller's move if it is legal, or else its refusal. Nothing given is trusted.

    A ``step`` of ``...`` is not checked. A ``phase`` is the only one that the move is meant for.
    The order of the checks is public. It keeps every answer independent of hidden cards.
    """
    mover = _mover(state, given, seat, step)
    if not isinstance(mover, int):
        return mover
    try:
        move = read_move(given)
    except ParseError as error:
        return IllegalMoveError(Reason.MALFORMED, str(error))
    play, due = state._play, state._context.phase
    if phase is None or phase is due:
        if isinstance(move, Card):
            bit = play.hands.deck.bit.get(move, 0)
            if due is PLAYING:
                return move if bit & play.playable else play.refusal(bit)
            if due is PASSING:
                return move if bit & play.hand(mover) else not_held()
        elif isinstance(move, DrawMove):
            if due is DRAWING:
                return move
        elif due is BIDDING:
            return _bid_refusal(state, mover, move, given) or move
    return phase_refusal(due)


def phase_refusal(phase: Phase) -> IllegalMoveError:
    """Refuse a move that this phase has no place for."""
    reason = Reason.MATCH_OVER if phase is OVER else Reason.WRONG_PHASE
    return IllegalMoveError(reason, _WHAT_IS_DUE[phase])


def _mover(
    state: GameState, given: object, given_seat: object, step: object
) -> int | IllegalMoveError:
    """Read the seat that sent a move, or say why it may not move now, whatever it holds."""
    if (turn := state.turn) is None:
        return phase_refusal(state.phase)
    seat = turn
    if type(given_seat) is not int or given_seat != turn:  # The seat on turn needs no reading.
        try:
            seat = read_seat(state._context.rules, given_seat)
        except IllegalMoveError as error:
            return error.with_traceback(None)  # A traceback would keep the whole state alive.
    if step is not ... and (refusal := _step_refusal(state, step, given)):
        return refusal
    if seat != turn and not (_may_look(state, seat) and _is_look(given)):
        return IllegalMoveError(Reason.NOT_YOUR_TURN, "It is not your turn.")
    return seat


def _step_refusal(state: GameState, given_step: object, given: object) -> IllegalMoveError | None:
    """Refuse a move that was chosen before something else happened.

    Seats look when they like, so a look neither makes a move stale, nor goes stale within its hand.
    """
    if (step := integer(given_step)) is None:
        message = f"A step is a whole number, not {quote(given_step)}."
        return IllegalMoveError(Reason.MALFORMED, message)
    if step <= state.step and (
        step >= moved_at(state) or (step >= dealt_at(state) and _is_look(given))
    ):
        return None
    return IllegalMoveError(Reason.STALE, "The game has moved on since you chose that move.")


def _bid_refusal(
    state: GameState, seat: int, move: Bid | Look, given: object
) -> IllegalMoveError | None:
    rules, before_play = state._context.rules, state._context.before_play
    if seat == before_play.turn and move in before_play.open_bids:
        return nil_word_refusal(rules, given)
    if move is BLIND_NIL:
        was_face_down = may_bid_blind(rules, state.scores, rules.team_of(seat))
        if refusal := blind_nil_refusal(rules, was_face_down):
            return refusal
    return nil_word_refusal(rules, given) or before_play.refusal(seat, move)


def _may_look(state: GameState, seat: int) -> bool:
    return state._context.phase is BIDDING and state.face_down[seat]


def _is_look(given: object) -> bool:
    try:
        return find_move(given) is LOOK
    except ParseError:
        return False


# What each move does


def after_request(
    state: GameState, given: object, seat: object, step: object, phase: Phase | None
) -> GameState:
    """Make a move if ``judge`` accepts it, or else raise its refusal."""
    is_on_turn = type(seat) is int and seat == state._play.turn and state._context.phase is PLAYING
    if is_on_turn and type(given) is Card and step is ... and phase is None:
        return after_card(state, given)  # Only the card is left to check, as for most of a save.
    move = judge(state, given, seat, step, phase)
    if isinstance(move, IllegalMoveError):
        raise move
    return after_move(state, read_seat(state._context.rules, seat), move)


def after_card(state: GameState, card: Card) -> GameState:
    """Play a card for the seat on turn. This checks it, so that a search need not ask ``judge``."""
    context, before = state._context, state._play
    if context.phase is not PLAYING:
        raise phase_refusal(context.phase)
    play = before.after(before.hands.deck.bit.get(card, 0))
    if play.trick:
        return GameState(context, play, state._past)
    past = PastTrick(state._past, before, play)
    return GameState(context if play.playable else _scored(context, play), play, past)


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    old, play = state._context, state._play
    if old.phase is PLAYING and isinstance(move, Card):
        return after_card(state, move)
    before_play, moves = old.before_play.after(seat, move), old.moves + ((seat, move),)
    # The card play is made anew only when the first leader is settled, or a card changes hands.
    if before_play.turn is None or before_play.hands is not play.hands:
        play = _before_first_card(before_play)
    context = HandContext(old.opening, before_play, moves, before_play.phase, old.ledger, old.undo)
    return GameState(context, play, None)


def after_claim(state: GameState, seat: object, step: object) -> GameState:
    """Play the hand out for a claim, or raise its refusal. Nothing given is trusted."""
    claimer = _mover(state, None, seat, step)
    if isinstance(claimer, IllegalMoveError):
        raise claimer
    if state.phase is not PLAYING:
        raise phase_refusal(state.phase)
    if not can_claim(state):
        message = "You may claim only on lead after the first trick, and if sure to win the rest."
        raise IllegalMoveError(Reason.CANNOT_CLAIM, message)
    while state.phase is PLAYING:
        cards = state.rules._deck.cards_in(state._play.playable)
        state = after_card(state, cards[-1 if state.turn == claimer else 0])
    return state


def after_resignation(state: GameState, seat: int) -> GameState:
    old = state._context
    context = HandContext(old.opening, old.before_play, old.moves, OVER, old.ledger, old.undo, seat)
    return GameState(context, state._play, state._past)


def _scored(old: HandContext, play: CardPlay) -> HandContext:
    bids, bid_unseen = old.before_play.bids, old.before_play.bid_unseen
    ledger = old.ledger.after(figures_by_team(old.rules, bids, play.tricks_won(), bid_unseen))
    phase = DEALING if ledger.outcome.ending is None else OVER
    return HandContext(old.opening, old.before_play, old.moves, phase, ledger, old.undo)


# Dealing


def awaiting_deal(ledger: Ledger, dealer: int, thrown_in: int = 0, step: int = 0) -> GameState:
    """Make a state with no cards and no past, in which a deal is due."""
    seats = ledger.rules.players
    hands, no_one = Hands(ledger.rules, (0,) * seats), (False,) * seats
    start = BeforePlay(hands, dealer, (), (None,) * seats, no_one, no_one, is_dealt=False)
    play = _before_first_card(start)
    return opened(Opening(None, ledger, start, play, thrown_in, (step, step, step)))


def next_deal(state: GameState) -> tuple[int, int, int]:
    """Give the dealer and the number of the hand that is due, and how often it was thrown in."""
    context = state._context
    number = context.ledger.standing.hands_played + 1
    if context.is_scored():
        return (state.dealer + 1) % state.rules.players, number, 0
    return state.dealer, number, context.opening.thrown_in + context.before_play.is_dealt


def after_deal(state: GameState, dealt: CardsBySeat) -> GameState:
    rules, ledger, step = state.rules, state._context.ledger, net_step(state) + 1
    dealer, number, thrown_in = next_deal(state)
    seats, order = rules.players, bidders(rules, dealer, number)
    if rules._draws:
        hands = Hands(rules, (0,) * seats, piles=dealt)
    else:
        hands = Hands(rules, tuple([rules._deck.mask(cards) for cards in dealt]))
    face_down = dealt_face_down(rules, state.scores, order)
    start = BeforePlay(hands, dealer, order, (None,) * seats, face_down, (False,) * seats)
    play = _before_first_card(start)
    opening = Opening(state, ledger, start, play, thrown_in, (step, step, step))
    return opened(opening, state._context.undo)


def dealt_face_down(
    rules: RuleSet, scores: tuple[int, ...], order: tuple[int, ...]
) -> tuple[bool, ...]:
    """Say which seats get their cards face down, given the seats that bid in the hand."""
    teams = [bool(order) and may_bid_blind(rules, scores, team) for team in range(rules.teams)]
    return tuple([teams[seat % rules.teams] for seat in range(rules.players)])


def _before_first_card(before_play: BeforePlay) -> CardPlay:
    """Until it is time to play, nothing reads who leads, so the dealer stands in."""
    hands, leader = before_play.hands, before_play.dealer
    if before_play.phase is PLAYING:
        leader = first_leader(hands.rules, before_play.dealer, before_play.bids, hands.held)
    return card_play_at(hands, leader)
