"""Working out the events from the changes that a match has been through."""

from collections.abc import Iterator
from typing import Any

from spades._cards import Card, Suit
from spades._errors import SpadesError
from spades._game.history import Change, changes_since, first_state
from spades._game.records import Phase
from spades._game.state import GameState, discards_seen, last_row, outcome
from spades._input import integer, quote
from spades._moves import BLIND_NIL, KEEP, LOOK, DrawMove
from spades._rulebook.scoring import contract_verdict
from spades._ruleset.ruleset import read_seat
from spades.events import _kinds as kinds
from spades.events._kinds import Event


def since(state: GameState, step: int, *, seat: int | None) -> tuple[Event, ...]:
    """List what happened after a step, oldest first, as a seat may know it.

    Step 0 gives the whole match, and ``seat=None`` is a spectator. What was taken back is left out,
    and a :class:`TakenBack` stands in its place. A step that the match has not reached, or that is
    before the position that it started from, raises ``SpadesError``.

    >>> since(apply_bid(deal(new_game()), 4), 1, seat=2)
    (BidMade(step=2, seat=0, bid=4),)
    """
    viewer, start = None if seat is None else read_seat(state.rules, seat), integer(step)
    changes = None if start is None or start > state.step else changes_since(state, start)
    if changes is None:
        span = f"{first_state(state).step} to {state.step}"
        raise SpadesError(f"A step of this match is from {span}, not {quote(step)}.")
    events: list[Event] = []
    for number, change in changes:
        when: dict[str, Any] = {"step": number, "rules": state.rules}
        events += [kinds.TakenBack(**when)] if change is None else _events(change, viewer, when)
    return tuple(events)


def _events(change: Change, viewer: int | None, when: dict[str, Any]) -> Iterator[Event]:
    before, seat, move, after = change
    if seat is None:
        yield kinds.Dealt(after.hand_number, after.dealer, **when)
    elif move is None:
        yield kinds.Resigned(seat, **when)
    elif move is LOOK:
        yield kinds.Looked(seat, **when)
    elif isinstance(move, DrawMove):
        card = discard = None
        if seat == viewer:
            (card,) = set(after.hands[seat]) - set(before.hands[seat])
            if discards_seen(after, seat) != discards_seen(before, seat):
                discard = discards_seen(after, seat)[-1]
        yield kinds.CardDrawn(seat, move is KEEP, card, discard, **when)
    elif not isinstance(move, Card):
        yield kinds.BidMade(seat, move, **when)
        if after.phase is Phase.DEALING:
            yield kinds.ThrownIn(**when)
    elif before.phase is Phase.PASSING and (to := after.rules.partner_of(seat)) is not None:
        yield kinds.CardPassed(seat, to, move if viewer in (seat, to) else None, **when)
    else:
        yield from _card_events(before, seat, move, after, when)
    winner, ending, caused_by = outcome(after)
    if winner is not None and ending is not None:
        yield kinds.MatchWon(winner, ending, caused_by=caused_by, **when)


def _card_events(
    before: GameState, seat: int, card: Card, after: GameState, when: dict[str, Any]
) -> Iterator[Event]:
    rules = after.rules
    led = rules.suit_of((*before.trick, card)[0])
    trumped = rules.suit_of(card) is Suit.SPADES and led is not Suit.SPADES
    yield kinds.CardPlayed(seat, card, trumped, **when)
    if after.spades_broken and not before.spades_broken:
        yield kinds.SpadesBroken(seat, **when)
    if after.trick:
        return
    trick = after.tricks[-1]
    yield kinds.TrickWon(trick.winner, trick, **when)
    if rules.is_nil(after.bids[trick.winner]) and after.tricks_won[trick.winner] == 1:
        yield kinds.NilFailed(trick.winner, blind=after.bids[trick.winner] is BLIND_NIL, **when)
    settled = {team: _verdict(after, team) for team in range(rules.teams)}
    news = [team for team in settled if _verdict(before, team) is None]
    yield from (kinds.ContractMade(team, **when) for team in news if settled[team] is True)
    yield from (kinds.ContractSet(team, **when) for team in news if settled[team] is False)
    if after.turn is None:
        yield kinds.HandScored(last_row(after), **when)


def _verdict(state: GameState, team: int) -> bool | None:
    """Say whether a team's contract is made or set, or give None while that is open.

    Nothing is settled before the first trick, not even a contract that is too high to make.
    """
    rules, won = state.rules, state.tricks_won
    if not state.contracts[team] or not any(won):
        return None
    left = rules.tricks_per_hand - sum(won)
    return contract_verdict(rules, state.bids[team :: rules.teams], won[team :: rules.teams], left)
