"""Working out the events from a match's steps."""

from collections.abc import Iterator

from spades._cards import Card, Suit
from spades._errors import SpadesError
from spades._game.history import Step, steps_since
from spades._game.match import Phase
from spades._game.state import GameState
from spades._input import integer, quote
from spades._moves import LOOK
from spades._rulebook.scoring import contract_verdict
from spades._ruleset.ruleset import read_seat
from spades.events import _kinds as kinds
from spades.events._kinds import Event


def since(state: GameState, step: int, *, seat: int | None) -> tuple[Event, ...]:
    """What happened after a step, oldest first, as a seat may know it. ``None`` is a spectator.

    Step 0 gives the whole match. One that the match has not reached raises ``SpadesError``.

    >>> since(apply_bid(deal(new_game()), 4), 1, seat=2)
    (BidMade(step=2, seat=0, bid=4),)
    """
    viewer, start = None if seat is None else read_seat(state.rules, seat), integer(step)
    if start is None or not 0 <= start <= state.step:
        raise SpadesError(f"A step of this match is from 0 to {state.step}, not {quote(step)}.")
    return tuple([event for each in steps_since(state, start) for event in _events(each, viewer)])


def _events(taken: Step, viewer: int | None) -> Iterator[Event]:
    before, seat, move, after = taken
    step = after.step
    if seat is None:
        yield kinds.Dealt(after.hand_number, after.dealer, step=step)
    elif move is None:
        yield kinds.Resigned(seat, step=step)
    elif move is LOOK:
        yield kinds.Looked(seat, step=step)
    elif not isinstance(move, Card):
        yield kinds.BidMade(seat, move, step=step)
        if after.phase is Phase.DEALING:
            yield kinds.ThrownIn(step=step)
    elif before.phase is Phase.PASSING and (to := after.rules.partner_of(seat)) is not None:
        yield kinds.CardPassed(seat, to, move if viewer in (seat, to) else None, step=step)
    else:
        yield from _card_events(before, seat, move, after)
    if after.winning_team is not None and after.ending is not None:
        yield kinds.MatchWon(after.winning_team, after.ending, step=step)


def _card_events(before: GameState, seat: int, card: Card, after: GameState) -> Iterator[Event]:
    rules, step = after.rules, after.step
    led = rules.suit_of((*before.trick, card)[0])
    trumped = rules.suit_of(card) is Suit.SPADES and led is not Suit.SPADES
    yield kinds.CardPlayed(seat, card, trumped, step=step)
    if after.spades_broken and not before.spades_broken:
        yield kinds.SpadesBroken(seat, step=step)
    if after.trick:
        return
    trick = after.tricks[-1]
    yield kinds.TrickWon(trick.winner, trick, step=step)
    if rules.is_nil(after.bids[trick.winner]) and after.tricks_won[trick.winner] == 1:
        yield kinds.NilFailed(trick.winner, step=step)
    settled = {team: _verdict(after, team) for team in range(rules.teams)}
    news = [team for team in settled if _verdict(before, team) is None]
    yield from (kinds.ContractMade(team, step=step) for team in news if settled[team] is True)
    yield from (kinds.ContractSet(team, step=step) for team in news if settled[team] is False)
    if after.turn is None:
        yield kinds.HandScored(after.scoreboard.rows[-1], step=step)


def _verdict(state: GameState, team: int) -> bool | None:
    """Nothing is settled before the first trick, not even a contract that is too high to make."""
    rules, won = state.rules, state.tricks_won
    if not state.contracts[team] or not any(won):
        return None
    left = rules.tricks_per_hand - sum(won)
    return contract_verdict(rules, state.bids[team :: rules.teams], won[team :: rules.teams], left)
