"""How each legal move turns one state into the next. The referee has checked it."""

from spades._cards import Card
from spades._game.auction import Auction
from spades._game.match import PLAYING, Deal, Match, Phase, Score
from spades._game.position import Hands, Position, first_lead
from spades._game.state import GameState
from spades._moves import Move
from spades._rulebook.bidding import bidding_order, may_bid_blind
from spades._rulebook.ending import Standing, match_winner
from spades._rulebook.hand_score import HandScore
from spades._rulebook.play import first_leader
from spades._rulebook.scoring import tally_team
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import add_hand


def before_first_deal(rules: RuleSet, dealer: int, standing: Standing) -> GameState:
    seats = rules.players
    deal = Deal(None, dealer, standing.hands_played, step=0, hands=(0,) * seats)
    auction = Auction(Hands(rules, deal.hands), (), (False,) * seats, bids=(None,) * seats)
    match = Match(rules, deal, auction, Phase.DEALING, Score(standing))
    return GameState(match, first_lead(auction.hands, dealer))


def after_deal(state: GameState, hands: tuple[int, ...]) -> GameState:
    match, rules, seats = state._match, state.rules, state.rules.players
    dealer = (state.dealer + 1) % seats if state.step else state.dealer
    # Only the latest hand keeps the rows, or a long match would hold them once for each hand.
    before = match.with_rows(()), state._position
    deal = Deal(before, dealer, state.hand_number + 1, state.step + 1, hands)
    face_down = tuple([may_bid_blind(rules, state.scores, rules.team_of(s)) for s in range(seats)])
    auction = Auction(Hands(rules, hands), bidding_order(rules, dealer), face_down, (None,) * seats)
    match = Match(rules, deal, auction, Phase.BIDDING, match.score)
    return GameState(match, first_lead(auction.hands, dealer))


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    match, position = state._match, state._position
    rules, phase = match.rules, match.phase
    if phase is PLAYING and isinstance(move, Card):
        position = position.after(rules._deck.bit[move])
        return GameState(match if position.lead.unplayed else scored(match, position), position)
    auction = match.auction.after(seat, move)
    if not auction.open_bids:
        phase = PLAYING if auction.turn is None else Phase.PASSING
        leader = first_leader(rules, auction.order, auction.bids, auction.hands.held)
        position = first_lead(auction.hands, leader)
    return GameState(Match(rules, match.deal, auction, phase, match.score), position)


def scored(match: Match, position: Position) -> Match:
    rules, before, teams = match.rules, match.score.standing, match.rules.teams
    bids = tuple([bid for bid in match.auction.bids if bid is not None])
    tricks = position.tricks_won()
    scores = [
        tally_team(rules, bids[team::teams], tricks[team::teams], before.bags[team])
        for team in range(teams)
    ]
    row, standing = add_hand(before, HandScore(tuple(scores), rules._team_seats), (0,) * teams)
    score = Score(standing, match.score.rows + (row,), match_winner(rules, standing))
    phase = Phase.DEALING if score.winning_team is None else Phase.OVER
    return Match(rules, match.deal, match.auction, phase, score)
