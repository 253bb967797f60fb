"""How each legal move turns one state into the next. Nothing here checks a move."""

from typing import TypeVar

from attrs import evolve

from spades._bidding import blind_nil_fault, passing_order
from spades._cards import Card
from spades._moves import LOOK, Bid, Look, Move
from spades._ruleset import RuleSet
from spades._scoring import Standing, by_team, match_winner, next_row, standing_after, tally_hand
from spades._state import NOBODY, Deal, GameState, Phase, Stage, count_tricks, made, passes_made
from spades._tricks import (
    Trick,
    cards_to_follow,
    cards_to_lead,
    first_leader,
    trick_breaks_spades,
    winning_place,
)

_Entry = TypeVar("_Entry")


def before_first_deal(rules: RuleSet, dealer: int, standing: Standing) -> GameState:
    seats = rules.players
    deal = Deal(None, dealer, standing.hands_played, step=0, hands=(0,) * seats)
    stage = Stage(
        rules, deal, Phase.DEALING, standing, deal.hands, (False,) * seats, (None,) * seats
    )
    return GameState(stage, NOBODY, rules._deck.everything)


def after_deal(state: GameState, hands: tuple[int, ...]) -> GameState:
    rules, seats, standing = state.rules, state.rules.players, state._stage.standing
    dealer = (state.dealer + 1) % seats if state.step else state.dealer
    deal = Deal(state, dealer, state.hand_number + 1, state.step + 1, hands)
    face_down = tuple(
        not blind_nil_fault(rules, standing.scores, rules.team_of(seat)) for seat in range(seats)
    )
    stage = Stage(rules, deal, Phase.BIDDING, standing, hands, face_down, (None,) * seats)
    return GameState(stage, (dealer + 1) % seats, rules._deck.everything)


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    if not isinstance(move, Card):
        return _after_bid_or_look(state, seat, move)
    return after_card(state, move) if state._playable else _after_pass(state, move)


def after_card(state: GameState, card: Card) -> GameState:
    stage = state._stage
    rules = stage.rules
    deck, seats = rules._deck, rules.players
    trick = state._trick + (card,)
    unplayed = state._unplayed ^ deck.bit[card]
    turn = (state._turn + 1) % seats
    if len(trick) < seats:
        playable = cards_to_follow(deck, stage.held[turn] & unplayed, trick[0])
        return GameState(stage, turn, unplayed, playable, trick, state._tricks, state._broken)

    # The turn has come round to the leader.
    winner = (turn + winning_place(deck, trick)) % seats
    tricks = state._tricks + (Trick(turn, trick, winner),)
    broken = state._broken or trick_breaks_spades(rules, trick)
    if not unplayed:
        return GameState(_scored(stage, tricks), NOBODY, unplayed, tricks=tricks, broken=broken)
    playable = cards_to_lead(rules, stage.held[winner] & unplayed, broken)
    return GameState(stage, winner, unplayed, playable, (), tricks, broken)


def _after_bid_or_look(state: GameState, seat: int, move: Bid | Look) -> GameState:
    old = state._stage
    bids, turn = old.bids, state._turn
    if move is not LOOK:
        bids, turn = _with(bids, seat, move), (turn + 1) % len(bids)
    face_down, moves = _with(old.face_down, seat, False), (*old.moves, (seat, move))
    stage = Stage(old.rules, old.deal, old.phase, old.standing, old.held, face_down, bids, moves)
    return GameState(stage, turn, state._unplayed) if None in bids else _pass_or_lead(stage)


def _after_pass(state: GameState, card: Card) -> GameState:
    old, giver = state._stage, state._turn
    pair, bit = (giver, old.rules.partner_of(giver)), old.rules._deck.bit[card]
    held = tuple(hand ^ bit if seat in pair else hand for seat, hand in enumerate(old.held))
    return _pass_or_lead(evolve(old, held=held, moves=(*old.moves, (giver, card))))


def _pass_or_lead(stage: Stage) -> GameState:
    rules, dealer = stage.rules, stage.deal.dealer
    unplayed = rules._deck.everything
    if givers := passing_order(rules, stage.bids, dealer)[len(passes_made(stage)) :]:
        return GameState(evolve(stage, phase=Phase.PASSING), givers[0], unplayed)
    leader = first_leader(rules, dealer, made(stage.bids), stage.held)
    playable = cards_to_lead(rules, stage.held[leader], spades_broken=False)
    return GameState(evolve(stage, phase=Phase.PLAYING), leader, unplayed, playable)


def _scored(stage: Stage, tricks: tuple[Trick, ...]) -> Stage:
    rules = stage.rules
    bids, taken = by_team(rules, made(stage.bids)), by_team(rules, count_tricks(rules, tricks))
    score = tally_hand(rules, bids, taken, stage.standing.bags)
    row = next_row(stage.standing, score, adjustments=(0,) * rules.teams)
    standing = standing_after(row)
    phase = Phase.DEALING if match_winner(rules, standing) is None else Phase.OVER
    return evolve(stage, phase=phase, standing=standing, row=row)


def _with(entries: tuple[_Entry, ...], seat: int, entry: _Entry) -> tuple[_Entry, ...]:
    return (*entries[:seat], entry, *entries[seat + 1 :])
