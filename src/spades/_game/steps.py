"""How each legal move turns one state into the next. The referee has checked it."""

from typing import cast

import attrs

from spades._cards import Card
from spades._game.auction import Auction
from spades._game.match import DEALING, PLAYING, Deal, Match, Phase, Score
from spades._game.position import Hands, Position, first_lead
from spades._game.state import GameState
from spades._moves import Bid, Move
from spades._rulebook.bidding import (
    bidding_order,
    bids_itself,
    is_blind_contract,
    is_thrown_in,
    may_bid_blind,
)
from spades._rulebook.ending import UNDECIDED, Standing, outcome_at, resignation, standing_after
from spades._rulebook.hand_score import HandScore
from spades._rulebook.play import first_leader
from spades._rulebook.scoring import tally_team
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import ScoreRow


def before_first_deal(rules: RuleSet, dealer: int, standing: Standing) -> GameState:
    seats = rules.players
    deal = Deal(None, dealer, standing.hands_played, thrown_in=0, step=0, hands=(0,) * seats)
    auction = Auction(Hands(rules, deal.hands), (), (False,) * seats, bids=(None,) * seats)
    match = Match(rules, deal, auction, DEALING, Score(standing))
    return GameState(match, first_lead(auction.hands, dealer))


def next_hand(state: GameState) -> tuple[int, int]:
    """The number of the hand to be dealt, and how often it has been thrown in."""
    deal, number = state._match.deal, state._match.score.standing.hands_played + 1
    return number, deal.thrown_in + 1 if number == deal.hand_number else 0


def after_deal(state: GameState, hands: tuple[int, ...]) -> GameState:
    match, rules, seats = state._match, state.rules, state.rules.players
    number, thrown_in = next_hand(state)
    dealer = (state.dealer + 1) % seats if state.step and not thrown_in else state.dealer
    # Only the latest hand keeps the rows, or a long match would hold them once for each hand.
    before = match.with_rows(()), state._position
    deal = Deal(before, dealer, number, thrown_in, state.step + 1, hands)
    if bids_itself(rules, number):
        auction = Auction(Hands(rules, hands), (), (False,) * seats, bids=(None,) * seats)
        return _after_bidding(match, deal, auction)
    blind = [may_bid_blind(rules, state.scores, team) for team in range(rules.teams)]
    face_down = tuple([blind[seat % rules.teams] for seat in range(seats)])
    auction = Auction(Hands(rules, hands), bidding_order(rules, dealer), face_down, (None,) * seats)
    match = Match(rules, deal, auction, Phase.BIDDING, match.score)
    return GameState(match, first_lead(auction.hands, dealer))


def after_card(state: GameState, card: Card) -> GameState:
    match, position = state._match, state._position
    position = position.after(position.lead.hands.deck.bit.get(card, 0))
    return GameState(match if position.lead.unplayed else scored(match, position), position)


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    match, position = state._match, state._position
    if match.phase is PLAYING and isinstance(move, Card):
        return after_card(state, move)
    auction = match.auction.after(seat, move)
    if None in auction.bids:
        return GameState(
            Match(match.rules, match.deal, auction, match.phase, match.score), position
        )
    return _after_bidding(match, match.deal, auction)


def _after_bidding(match: Match, deal: Deal, auction: Auction) -> GameState:
    rules = match.rules
    if is_thrown_in(rules, auction.bids):
        phase = DEALING
    else:
        phase = PLAYING if auction.turn is None else Phase.PASSING
    leader = first_leader(rules, deal.dealer, auction.bids, auction.hands.held)
    match = Match(rules, deal, auction, phase, match.score)
    return GameState(match, first_lead(auction.hands, leader))


def scored(match: Match, position: Position) -> Match:
    rules, auction, before = match.rules, match.auction, match.score.standing
    all_bids = cast("tuple[Bid, ...]", auction.bids) if auction.order else ()
    tricks, unseen, teams, scores = position.tricks_won(), auction.bid_unseen(), rules.teams, []
    for team in range(teams):
        bids = all_bids[team::teams]
        blind = True in unseen and is_blind_contract(rules, bids, unseen[team::teams])
        scores.append(tally_team(rules, bids, tricks[team::teams], before.bags[team], blind))
    hand, no_adjustments = HandScore(tuple(scores), rules._team_seats), (0,) * teams
    standing = standing_after(before, hand, no_adjustments)
    row = ScoreRow(standing.hands_played, hand, no_adjustments, standing.scores)
    score = Score(standing, match.score.rows + (row,), outcome_at(rules, standing, hand))
    phase = DEALING if score.outcome is UNDECIDED else Phase.OVER
    return Match(rules, match.deal, auction, phase, score)


def after_resignation(state: GameState, seat: int) -> GameState:
    match = state._match
    outcome = resignation(match.rules, match.score.standing, seat)
    score = attrs.evolve(match.score, outcome=outcome, resigned=seat)
    return GameState(attrs.evolve(match, phase=Phase.OVER, score=score), state._position)
