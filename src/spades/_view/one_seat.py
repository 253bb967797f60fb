"""What one seat knows, as a position in which the other hands are unknown.

A caller's facts for one seat, and a view that was read from JSON, both become such a position. They
then go through the same checks as any other.
"""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from spades._cards import Card
from spades._errors import IllegalMoveError, InvalidDealError, InvalidRecordError, SpadesError
from spades._game.position import (
    ANOTHER_SEATS,
    CARD_BACK,
    Position,
    fault,
    read_position,
    read_position_rules,
)
from spades._game.position_checks import checked_hand, outcome_of, state_at
from spades._game.records import Phase
from spades._game.referee import after_resignation, awaiting_deal
from spades._game.state import GameState
from spades._game.visibility import visible_to
from spades._input import quote, short_list
from spades._rulebook.ending import UNDECIDED, Ending, Standing, outcome_at
from spades._ruleset.ruleset import read_seat
from spades._scoresheet.figures import read_standing
from spades._scoresheet.ledger import Ledger
from spades._stateless import trick_winner

if TYPE_CHECKING:
    from spades._view.player_view import PlayerView

# A position has no record, so these fields of a view cannot be worked out from one.
_OF_THE_RECORD = "rows", "tricks"
# A hand that is only on show is checked as it stood before it was scored or given up.
_OF_THE_RESULT = "phase", "step", "hand_number", "winning_team", "ending", *Standing._fields


def state_known_to(
    given_rules: object, given_seat: object, hand: object, facts: dict[str, Any]
) -> GameState:
    """Make a state from one seat's facts. It is good only for making that seat's view."""
    rules = read_position_rules(given_rules)
    try:
        seat = read_seat(rules, given_seat)
    except IllegalMoveError as error:
        raise fault("seat", str(error)) from None
    for name in facts.keys() & {"hands", "piles"}:
        raise InvalidDealError(f"One seat's position has no fact called {quote(name)}.")
    own_hand = () if hand is None else (seat,)
    facts["hands"] = _only([hand] * rules.players, own_hand, ANOTHER_SEATS)
    facts["passed"] = _only(facts.get("passed"), (seat, rules.partner_of(seat)), ANOTHER_SEATS)
    facts["discards"] = _only(facts.get("discards"), (seat,), ())
    position = read_position(rules, facts)

    is_short = len(position.hands[seat] or ()) < rules.tricks_per_hand
    has_begun = position.trick or position.tricks or position.tricks_won
    if rules._draws and is_short and not has_begun and position.bids == (None, None):
        raise fault("hand", "It is short, and a draw in progress needs both piles: use a state.")
    state = state_at(position)
    if state.face_down[seat] != (hand is None):
        raise fault("hand", "It is None while the seat is face down, and only then.")
    if state.phase is Phase.PASSING:
        raise fault(
            "passed", "Your side's pass is not over, and that needs both hands: use a state."
        )
    return state


def _only(by_seat: object, seats: Collection[int | None], blank: object) -> object:
    """Blank out the other seats' entries. Anything but a list is left for its reader to refuse."""
    entries = short_list(by_seat)
    if entries is None:
        return by_seat
    return [entry if seat in seats else blank for seat, entry in enumerate(entries)]


def check_read_view(view: "PlayerView", data: Mapping[str, object]) -> None:
    """Refuse a view that was read from this data, unless its own facts lead to the same view."""
    has_stopped = view.phase in (Phase.DEALING, Phase.OVER)
    _expect("ending", (view.phase is Phase.OVER) == (view.ending is not None))
    _expect("ending", (view.ending is None) == (view.winning_team is None))
    is_hidden = view.seat is None or view.face_down[view.seat]
    _expect("hand", (view.hand is None) == is_hidden)
    _check_tricks(view)
    _check_rows(view)
    try:
        state = _state_behind(view, has_stopped)
    except SpadesError as error:
        raise InvalidRecordError(f"The view contradicts itself. {error}") from None
    for name, value in visible_to(state, view.seat).items():
        if name not in _OF_THE_RECORD and not (has_stopped and name in _OF_THE_RESULT):
            _expect(name, getattr(view, name) == value)
    blind = list(view.blind_contracts)  # It follows from the bids, so data need not have it.
    _expect("blind_contracts", data.get("blind_contracts", blind) == blind)


def _expect(name: str, holds: bool) -> None:
    if not holds:
        raise InvalidRecordError(f"The view contradicts itself: look at its {name}.")


def _check_tricks(view: "PlayerView") -> None:
    """Check what holds for the tricks of any view, even one that has only the latest of them."""
    cards = [card for trick in view.tricks for card in trick.cards]
    _expect("played", len(set(cards)) == len(cards) and set(cards) <= set(view.played))
    for trick in view.tricks:
        _expect(
            "tricks", trick.plays[trick_winner(trick.cards, rules=view.rules)][0] == trick.winner
        )
    winners = [trick.winner for trick in view.tricks]
    _expect("tricks_won", all(winners.count(s) <= won for s, won in enumerate(view.tricks_won)))


def _check_rows(view: "PlayerView") -> None:
    for row in view.rows:
        taken = sum([sum(team.tricks) for team in row.score.teams])
        _expect("rows", taken == view.rules.tricks_per_hand)
        _expect("rows", all(team.penalty_points <= 0 for team in row.score.teams))
    if view.rows:
        _expect(
            "rows, scores and bags",
            (view.rows[-1].scores, view.rows[-1].bags) == (view.scores, view.bags),
        )


def _state_behind(view: "PlayerView", has_stopped: bool) -> GameState:
    """Make the state that a view's facts describe, with the other hands unknown.

    If the hand ``has_stopped``, that state has no move due, and the score from before the hand.
    """
    rules, is_scored = view.rules, sum(view.tricks_won) == view.rules.tricks_per_hand
    hands_played = max(view.hand_number - (not is_scored), 0)
    figures = view.scores, view.bags, view.sets, view.set_streaks
    standing = read_standing(rules, *figures, hands_played)
    # With no cards to show, the hand's number may be that of the last one scored.
    has_no_cards = has_stopped and not any(view.hand_sizes) and not any(view.tricks_won)
    counts = {hands_played, view.hand_number if has_no_cards else hands_played}
    outcomes = [outcome_of(rules, standing._replace(hands_played=count)) for count in counts]
    _expect("scores and sets", view.phase is Phase.OVER or UNDECIDED in outcomes)
    if view.ending in (Ending.TARGET, Ending.FLOOR, Ending.MAX_HANDS):  # The scores settle these.
        _expect("ending", outcome_at(rules, standing)[:2] == (view.winning_team, view.ending))

    if has_no_cards and not view.trick:
        return awaiting_deal(Ledger(rules, standing), view.dealer)
    if is_scored:
        _expect("rows", bool(view.rows))
        before = zip(view.scores, view.rows[-1].score.points, strict=True)
        scores = tuple([score - points for score, points in before])
        standing = standing._replace(scores=scores, hands_played=hands_played - 1)
    state = checked_hand(_position_of(view, standing), in_progress=not has_stopped)
    if not has_stopped:
        return state
    _expect("phase", view.phase is Phase.OVER or is_scored or state.phase is Phase.DEALING)
    return after_resignation(state, 0)  # That stops a hand at any point, and leaves it on show.


def _position_of(view: "PlayerView", standing: Standing) -> Position:
    rules, seats = view.rules, range(view.rules.players)
    piles: list[tuple[Card, ...]] = [()] * rules.players
    if rules._draws and not any(view.tricks_won) and not view.trick:
        piles = [(CARD_BACK,) * 2 * (rules.tricks_per_hand - size) for size in view.hand_sizes]
    passed: list[tuple[Card, ...] | None] = [(CARD_BACK,) * count for count in view.pass_counts]
    if view.seat is not None:
        if view.offered is not None and piles[view.seat]:
            piles[view.seat] = (view.offered, *piles[view.seat][1:])
        if (partner := rules.partner_of(view.seat)) is not None:
            # A position in mid-play may have left out what was passed.
            is_forgotten = view.pass_counts[view.seat] > 0 and not view.passed
            own = (None, None) if is_forgotten else (view.passed, view.received)
            passed[view.seat], passed[partner] = own
    return Position(
        rules=rules,
        dealer=view.dealer,
        standing=standing,
        step=view.step,
        hands=tuple([view.hand if seat == view.seat else None for seat in seats]),
        piles=tuple(piles),
        discards=tuple([view.discards if seat == view.seat else () for seat in seats]),
        face_down=view.face_down,
        bids=view.bids,
        bid_unseen=view.bid_unseen,
        passed=tuple(passed),
        trick=view.trick,
        tricks=view.tricks if len(view.tricks) == sum(view.tricks_won) else None,
        tricks_won=view.tricks_won,
        leader=view.leader,
        spades_broken=view.spades_broken,
        voids=view.voids,
        played=view.played,
    )
