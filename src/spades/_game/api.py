"""The public functions that start a match, and those that take a state and give the next."""

from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Unpack

from spades._cards import Card, CardLike, Cards
from spades._errors import IllegalMoveError, InvalidDealError, SpadesError
from spades._game.before_play import BIDDING
from spades._game.position import (
    PositionDict,
    PositionFacts,
    position_of,
    position_to_json,
    read_position,
    read_position_rules,
)
from spades._game.position_checks import state_at
from spades._game.records import Phase
from spades._game.referee import (
    after_card,
    after_claim,
    after_deal,
    after_move,
    after_request,
    after_resignation,
    awaiting_deal,
    judge,
    moves_for,
    moves_on_turn,
    next_deal,
    phase_refusal,
)
from spades._game.state import GameState
from spades._moves import Move
from spades._rulebook.dealing import shuffled_deal
from spades._ruleset.reading import read_deal, read_dealer
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_rules, read_seat
from spades._scoresheet.figures import check_start, read_standing
from spades._scoresheet.ledger import Ledger


def new_game(
    rules: RuleSet = ZIPI_CLASSIC,
    *,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    bags: Sequence[int] | None = None,
    sets: Sequence[int] | None = None,
    set_streaks: Sequence[int] | None = None,
    hands_played: int | None = None,
) -> GameState:
    """Start a match, which then waits for its first deal.

    The keywords resume an unfinished match from a score sheet. With any score but 0, ``sets``,
    ``set_streaks`` and ``hands_played`` are required if the rules depend on them. ``dealer`` deals
    the next hand. By default it is the last seat, so that seat 0 bids first.

    >>> new_game(scores=(120, 85), bags=(0, 5), hands_played=2)
    <GameState dealing, hand 2, step 0, turn None, scores (120, 85)>
    """
    standing = read_standing(read_rules(rules), scores, bags, sets, set_streaks, hands_played)
    check_start(rules, standing)
    return awaiting_deal(Ledger(rules, standing), read_dealer(rules, dealer))


def from_position(
    rules: RuleSet | Mapping[str, object] = ZIPI_CLASSIC,
    *,
    hands: Sequence[Cards] | None = None,
    piles: Sequence[Cards] | None = None,
    **facts: Unpack[PositionFacts],
) -> GameState:
    """Make a state at any point of a match, from where things stand. Its record starts there.

    The usual facts are the ``hands`` still held, the ``bids``, the finished ``tricks``, the
    ``trick`` on the table, and the ``dealer``, ``scores`` and ``bags``. The manual's page on
    positions describes them all. Facts that cannot be true, or are missing, raise
    :class:`InvalidDealError`, and those that :func:`new_game` takes raise what they do there.

    >>> from_position(hands=["AS 4H", "KS 9H", "2C 3C", "QH 5D"], bids=[4, 3, 3, 3],
    ...               tricks_won=[3, 3, 3, 2], leader=0, spades_broken=True)
    <GameState playing, hand 1, step 0, turn 0, scores (0, 0)>
    """
    given = {**facts, "hands": hands, "piles": piles}
    return state_at(read_position(read_position_rules(rules), given))


def to_position(state: GameState, *, tricks: bool = False) -> PositionDict:
    """Write down where a match stands, for JSON and for :func:`from_position`. It holds every hand.

    With ``tricks``, it also lists this hand's finished tricks, if the state has them all.

    >>> state = apply_bid(deal(new_game(ZIPI_QUICK)), 4)
    >>> position = to_position(state)
    >>> position["rules"], position["bids"], from_position(**position).turn
    ({'target': 250}, [4, None, None, None], 1)
    """
    if state.phase is Phase.OVER:
        raise SpadesError("The match is over, so it has no position: save it with dumps.")
    return position_to_json(position_of(state, tricks))


def deal(
    state: GameState, hands: Iterable[Cards] | None = None, *, seed: int | str | None = None
) -> GameState:
    """Start the next hand with the given hands, one per seat, or with a shuffle.

    For a draw, give each seat's pile, top card first. The shuffle uses the operating system's
    randomness unless there is a ``seed``. One seed deals a whole match, the same on every Python
    version. Keep seeds for tests and duplicate play, as a player who guesses one knows every hand.

    >>> deal(new_game(), seed=1)
    <GameState bidding, hand 1, step 1, turn 0, scores (0, 0)>
    """
    if state.phase is Phase.OVER:
        raise InvalidDealError("The match is over.")
    if state.phase is not Phase.DEALING:
        raise InvalidDealError("No deal is due until this hand is finished.")
    if hands is None:
        _, hand_number, thrown_in = next_deal(state)
        return after_deal(state, shuffled_deal(state.rules, seed, hand_number, thrown_in))
    if seed is not None:
        raise InvalidDealError("Give either hands or a seed, not both.")
    return after_deal(state, read_deal(state.rules, hands))


# Searches call these functions millions of times, and Python makes a call more slowly if a
# keyword-only argument is left out. So here the seat may also be given by position.


def legal_moves(state: GameState, seat: int | EllipsisType | None = ...) -> tuple[Move, ...]:
    """List the moves that a seat may make, by default the seat on turn.

    Cards come in hand order. Bids come as ``LOOK``, ``BLIND_NIL`` and then numbers upward. In a
    draw the moves are ``KEEP`` and ``DISCARD``. A spectator, ``seat=None``, has none.

    >>> legal_moves(deal(new_game(RuleSet(min_bid=11))))
    (0, 11, 12, 13)
    """
    if seat is ...:
        return moves_on_turn(state)
    return () if seat is None else moves_for(state, read_seat(state.rules, seat))


def apply_draw(
    state: GameState, move: Move | str, seat: int | EllipsisType | None = ...
) -> GameState:
    """Give the state after ``seat``, or the seat on turn, chooses ``KEEP`` or ``DISCARD``.

    >>> len(apply_draw(deal(new_game(TWO_HANDED)), KEEP).hands[0])
    1
    """
    return _apply_in(Phase.DRAWING, state, move, seat)


def apply_bid(
    state: GameState, bid: Move | str, seat: int | EllipsisType | None = ...
) -> GameState:
    """Give the state after a bid or ``LOOK`` by ``seat``, or by the seat on turn.

    >>> apply_bid(deal(new_game()), "nil").bids
    (0, None, None, None)
    """
    # A search bids plain numbers for the seat on turn, and finding one listed is check enough.
    if seat is ... and type(bid) is int and bid in moves_on_turn(state):
        return after_move(state, state.turn or 0, bid)
    return _apply_in(BIDDING, state, bid, seat)


def apply_pass(
    state: GameState, card: Move | CardLike, seat: int | EllipsisType | None = ...
) -> GameState:
    """Give the state after ``seat``, or the seat on turn, passes one card to its partner."""
    return _apply_in(Phase.PASSING, state, card, seat)


def apply_play(
    state: GameState, card: Move | CardLike, seat: int | EllipsisType | None = ...
) -> GameState:
    """Give the state after ``seat``, or the seat on turn, plays a card.

    The last card of a hand also scores it.
    """
    # Searches spend their time here, and for them only the card itself is left to check.
    if seat is ... and type(card) is Card:
        return after_card(state, card)
    return _apply_in(Phase.PLAYING, state, card, seat)


def apply_move(
    state: GameState, move: object, *, seat: int | None, step: object = ...
) -> GameState:
    """Give the state after any move in any phase. Use this for input that you cannot trust.

    ``step`` is that of the view in which the move was chosen. If anything but a look has
    happened since, the move is stale. Whatever is given, only :class:`IllegalMoveError` is raised.

    >>> apply_move(deal(new_game()), "4", seat=2)
    Traceback (most recent call last):
    spades.IllegalMoveError: It is not your turn.
    """
    return after_request(state, move, seat, step, None)


def check_move(
    state: GameState, move: object, *, seat: int | None, step: object = ...
) -> IllegalMoveError | None:
    """Give the error that :func:`apply_move` would raise, or ``None``.

    >>> check_move(deal(new_game()), 14, seat=0)
    IllegalMoveError('A bid is a number from 1 to 13, or Nil.')
    """
    verdict = judge(state, move, seat, step, None)
    return verdict if isinstance(verdict, IllegalMoveError) else None


def claim(state: GameState, *, seat: int | None, step: object = ...) -> GameState:
    """Play the hand out for a leader who is sure to win every trick, as ``can_claim`` says.

    It raises :class:`IllegalMoveError` whenever a card from that seat would, and with the reason
    ``cannot_claim`` if the claim does not hold.

    >>> ending = from_position(hands=["AS", "KS", "2C", "QH"], bids=[4, 3, 3, 3],
    ...                        tricks_won=[3, 3, 3, 3], leader=0, spades_broken=True)
    >>> claim(ending, seat=0).scores
    (70, 60)
    """
    return after_claim(state, seat, step)


def resign(state: GameState, *, seat: int | None) -> GameState:
    """End the match, at any time. A hand in progress stays on show, and is not scored.

    The highest score among the other teams wins, and among equals the first clockwise.

    >>> resign(new_game(), seat=2).winning_team
    1
    """
    if state.phase is Phase.OVER:
        raise phase_refusal(state.phase)
    return after_resignation(state, read_seat(state.rules, seat))


def _apply_in(phase: Phase, state: GameState, move: object, seat: object) -> GameState:
    return after_request(state, move, state.turn if seat is ... else seat, ..., phase)
