"""Playing a match: the functions that take a state and give the next."""

from collections.abc import Iterable, Sequence
from types import EllipsisType

from spades._cards import Card, Cards
from spades._errors import IllegalMoveError, InvalidDealError
from spades._game.match import BIDDING, PLAYING, Phase
from spades._game.referee import accept, check_not_over, moves_for
from spades._game.state import GameState
from spades._game.steps import (
    after_card,
    after_deal,
    after_move,
    after_resignation,
    before_first_deal,
    next_hand,
)
from spades._moves import Move
from spades._rulebook.dealing import shuffled_hands
from spades._ruleset.reading import read_dealer, read_hands, read_rules
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_seat
from spades._scoresheet.figures import check_start, read_standing


def new_game(
    rules: RuleSet = ZIPI_CLASSIC,
    *,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    bags: Sequence[int] | None = None,
    sets: Sequence[int] | None = None,
    set_streaks: Sequence[int] | None = None,
    hands_played: int = 0,
) -> GameState:
    """A match waiting for its deal. The keywords resume an unfinished one from a score sheet.

    ``dealer`` deals the next hand. By default it is the last seat, so that seat 0 bids first.

    >>> new_game(scores=(120, 85), bags=(0, 5), hands_played=2)
    <GameState dealing, hand 2, step 0, turn None, scores (120, 85)>
    """
    standing = read_standing(
        read_rules(rules),
        scores=scores,
        bags=bags,
        sets=sets,
        set_streaks=set_streaks,
        hands_played=hands_played,
    )
    check_start(rules, standing)
    return before_first_deal(rules, read_dealer(rules, dealer), standing)


def deal(
    state: GameState, hands: Iterable[Cards] | None = None, *, seed: int | str | None = None
) -> GameState:
    """Start the next hand with the given hands, one per seat, or with a shuffle.

    The shuffle uses the operating system's randomness unless there is a ``seed``. One seed
    deals a whole match, the same on every Python version. Keep seeds for tests and duplicate
    play, because a player who guesses one knows every hand.

    >>> deal(new_game(), seed=1)
    <GameState bidding, hand 1, step 1, turn 0, scores (0, 0)>
    """
    if state.phase is Phase.OVER:
        raise InvalidDealError("The match is over.")
    if state.phase is not Phase.DEALING:
        raise InvalidDealError("No deal is due until this hand is finished.")
    if hands is None:
        return after_deal(state, shuffled_hands(state.rules, seed, *next_hand(state)))
    if seed is not None:
        raise InvalidDealError("Give either hands or a seed, not both.")
    return after_deal(state, read_hands(state.rules, hands))


def legal_moves(state: GameState, *, seat: int | EllipsisType | None = ...) -> tuple[Move, ...]:
    """A seat's moves: ``LOOK``, ``BLIND_NIL``, then numbers upward; or cards in hand order.

    Without ``seat``, the seat on turn. A spectator, ``seat=None``, has none.

    >>> legal_moves(deal(new_game(RuleSet(min_bid=11))))
    (0, 11, 12, 13)
    """
    if seat is ...:
        if state._match.phase is PLAYING:
            return state._position.playable_cards()
        if state._match.phase is BIDDING:
            return state._match.auction.open_bids
        seat = state.turn
    return () if seat is None else moves_for(state, read_seat(state.rules, seat))


def apply_bid(
    state: GameState, bid: Move | str, *, seat: int | EllipsisType | None = ...
) -> GameState:
    """The state after a bid or ``LOOK`` by ``seat``, or by the seat on turn.

    >>> apply_bid(deal(new_game()), "nil").bids
    (0, None, None, None)
    """
    auction, turn = state._match.auction, state.turn
    if seat is ... and turn is not None and type(bid) is int and bid in auction.open_bids:
        return after_move(state, turn, bid)
    return _apply_in(Phase.BIDDING, state, bid, seat)


def apply_pass(
    state: GameState, card: Move | str, *, seat: int | EllipsisType | None = ...
) -> GameState:
    """The state after ``seat``, or the seat on turn, gives one card to its partner."""
    return _apply_in(Phase.PASSING, state, card, seat)


def apply_play(
    state: GameState, card: Move | str, *, seat: int | EllipsisType | None = ...
) -> GameState:
    """The state after ``seat``, or the seat on turn, plays a card. The last one scores the hand."""
    # Searches spend their time here, and for them only the card itself is left to check.
    if seat is ... and type(card) is Card and state._match.phase is PLAYING:
        return after_card(state, card)
    return _apply_in(Phase.PLAYING, state, card, seat)


def apply_move(
    state: GameState, move: object, *, seat: int | None, step: object = ...
) -> GameState:
    """The state after any move in any phase. This is the door for untrusted input.

    ``step`` is that of the view in which the move was chosen. If anything but a look has
    happened since, the move is stale. Whatever is given, only :class:`IllegalMoveError` is raised.

    >>> apply_move(deal(new_game()), "4", seat=2)
    Traceback (most recent call last):
    spades.IllegalMoveError: It is not your turn.
    """
    return after_move(state, *accept(state, move, seat, step))


def check_move(
    state: GameState, move: object, *, seat: int | None, step: object = ...
) -> IllegalMoveError | None:
    """The error that :func:`apply_move` would raise, or ``None``.

    >>> check_move(deal(new_game()), 14, seat=0)
    IllegalMoveError('A bid is a number from 1 to 13, or Nil.')
    """
    try:
        accept(state, move, seat, step)
    except IllegalMoveError as error:
        return error.with_traceback(None)
    return None


def resign(state: GameState, *, seat: int | None) -> GameState:
    """End the match, at any time. A hand in progress stays on show, and is not scored.

    The highest score among the other teams wins, and among equals the first clockwise.

    >>> resign(new_game(), seat=2).winning_team
    1
    """
    check_not_over(state)
    return after_resignation(state, read_seat(state.rules, seat))


def _apply_in(phase: Phase, state: GameState, move: object, seat: object) -> GameState:
    seat = state.turn if seat is ... else seat
    return after_move(state, *accept(state, move, seat, phase=phase))
