"""How each legal move turns one state into the next. Nothing here checks a move."""

from typing import TypeVar

from spades._bidding import blind_nil_fault, passing_order
from spades._cards import Card
from spades._moves import LOOK, Bid, Look, Move
from spades._ruleset import RuleSet
from spades._scoring import Standing, by_team, next_row, standing_after, tally_hand
from spades._state import (
    NOBODY,
    Deal,
    GameState,
    PlainTrick,
    Stage,
    count_tricks,
    made,
    passes_made,
)
from spades._tricks import (
    cards_to_follow,
    cards_to_lead,
    first_leader,
    trick_breaks_spades,
    winning_card,
)

_Entry = TypeVar("_Entry")


def before_first_deal(rules: RuleSet, dealer: int, standing: Standing) -> GameState:
    seats = rules.players
    deal = Deal(None, dealer, standing.hands_played, step=0, hands=(0,) * seats)
    stage = Stage(rules, deal, standing, deal.hands, (False,) * seats, (None,) * seats)
    return GameState(stage, NOBODY, rules._deck.everything)


def after_deal(state: GameState, hands: tuple[int, ...]) -> GameState:
    rules, seats, standing = state.rules, state.rules.players, state._stage.standing
    dealer = (state.dealer + 1) % seats if state.step else state.dealer
    deal = Deal(state, dealer, state.hand_number + 1, state.step + 1, hands)
    face_down = tuple(
        not blind_nil_fault(rules, standing.scores, rules.team_of(seat)) for seat in range(seats)
    )
    stage = Stage(rules, deal, standing, hands, face_down, (None,) * seats)
    return GameState(stage, (dealer + 1) % seats, rules._deck.everything)


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    if not isinstance(move, Card):
        return _after_bid_or_look(state, seat, move)
    bit = state.rules._deck.bit[move]
    return after_card(state, move, bit) if state._playable else _after_pass(state, move, bit)


def after_card(state: GameState, card: Card, bit: int) -> GameState:
    stage = state._stage
    deck, seats = stage.rules._deck, stage.rules.players
    trick, table, turn = state._trick + (card,), state._table | bit, (state._turn + 1) % seats
    if len(trick) < seats:
        live = state._live
        playable = cards_to_follow(deck, stage.held[turn] & live, trick[0])
        return GameState(stage, turn, live, playable, trick, table, state._tricks, state._broken)

    # The turn has come round to the leader.
    winner = (turn + trick.index(winning_card(deck, trick[0], table))) % seats
    live, tricks = state._live ^ table, state._tricks + ((turn, trick, winner),)
    broken = state._broken or trick_breaks_spades(stage.rules, trick[0], table)
    if not live:
        return GameState(_scored(stage, tricks), NOBODY, live, tricks=tricks, broken=broken)
    playable = cards_to_lead(stage.rules, stage.held[winner] & live, broken)
    return GameState(stage, winner, live, playable, (), 0, tricks, broken)


def _after_bid_or_look(state: GameState, seat: int, move: Bid | Look) -> GameState:
    old = state._stage
    bids, turn = old.bids, state._turn
    if move is not LOOK:
        bids, turn = _with(bids, seat, move), (turn + 1) % len(bids)
    face_down, moves = _with(old.face_down, seat, False), (*old.moves, (seat, move))
    stage = Stage(old.rules, old.deal, old.standing, old.held, face_down, bids, moves)
    return GameState(stage, turn, state._live) if None in bids else _pass_or_lead(stage)


def _after_pass(state: GameState, card: Card, bit: int) -> GameState:
    old, giver = state._stage, state._turn
    pair = giver, old.rules.partner_of(giver)
    held = tuple(hand ^ bit if seat in pair else hand for seat, hand in enumerate(old.held))
    moves = (*old.moves, (giver, card))
    return _pass_or_lead(
        Stage(old.rules, old.deal, old.standing, held, old.face_down, old.bids, moves)
    )


def _pass_or_lead(stage: Stage) -> GameState:
    rules, dealer = stage.rules, stage.deal.dealer
    live = rules._deck.everything
    if givers := passing_order(rules, stage.bids, dealer)[len(passes_made(stage)) :]:
        return GameState(stage, givers[0], live)
    leader = first_leader(rules, dealer, made(stage.bids), stage.held)
    playable = cards_to_lead(rules, stage.held[leader], spades_broken=False)
    return GameState(stage, leader, live, playable)


def _scored(stage: Stage, tricks: tuple[PlainTrick, ...]) -> Stage:
    rules = stage.rules
    bids, taken = by_team(rules, made(stage.bids)), by_team(rules, count_tricks(rules, tricks))
    score = tally_hand(rules, bids, taken, stage.standing.bags)
    row = next_row(stage.standing, score, adjustments=(0,) * rules.teams)
    standing = standing_after(row)
    return Stage(
        rules, stage.deal, standing, stage.held, stage.face_down, stage.bids, stage.moves, row
    )


def _with(entries: tuple[_Entry, ...], seat: int, entry: _Entry) -> tuple[_Entry, ...]:
    return (*entries[:seat], entry, *entries[seat + 1 :])
