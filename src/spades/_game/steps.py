"""How each legal move turns one state into the next. The referee has checked it."""

from typing import Final

from spades._cards import Card
from spades._errors import IllegalMoveError, Reason
from spades._game.auction import DEALING, OVER, PLAYING, Auction
from spades._game.card_play import CardPlay, CardsBySeat, Hands, card_play_at
from spades._game.match import Match, Opening, PastTrick
from spades._game.records import Phase
from spades._game.state import GameState, opened
from spades._moves import Move
from spades._rulebook.bidding import bidding_order, bids_itself, may_bid_blind
from spades._rulebook.play import first_leader
from spades._rulebook.scoring import figures_by_team
from spades._scoresheet.ledger import Ledger

_DUE: Final = {
    Phase.DEALING: "The next hand has not been dealt.",
    Phase.DRAWING: "It is time to keep or discard a card.",
    Phase.BIDDING: "It is time to bid.",
    Phase.PASSING: "It is time to pass a card.",
    Phase.PLAYING: "It is time to play a card.",
    Phase.OVER: "The match is over.",
}


def phase_refusal(phase: Phase) -> IllegalMoveError:
    """For a move that this phase has no place for."""
    return IllegalMoveError(Reason.MATCH_OVER if phase is OVER else Reason.WRONG_PHASE, _DUE[phase])


def awaiting_deal(ledger: Ledger, dealer: int, thrown_in: int = 0, step: int = 0) -> GameState:
    seats = ledger.rules.players
    hands, no_one = Hands(ledger.rules, (0,) * seats), (False,) * seats
    auction = Auction(hands, dealer, (), (None,) * seats, no_one, no_one)
    return opened(Opening(None, ledger, auction, _start(auction), thrown_in, (step, step, step)))


def next_deal(state: GameState) -> tuple[int, int, int]:
    """The dealer and the number of the hand that is due, and how often it has been thrown in."""
    opening, ledger = state._match.opening, state._match.ledger
    number = ledger.standing.hands_played + 1
    if ledger is opening.ledger:
        return state.dealer, number, opening.thrown_in + opening.has_cards
    return (state.dealer + 1) % state.rules.players, number, 0


def after_deal(state: GameState, dealt: CardsBySeat) -> GameState:
    rules, ledger, step = state.rules, state._match.ledger, state.step + 1
    dealer, number, thrown_in = next_deal(state)
    seats = rules.players
    if rules._draws:
        hands = Hands(rules, (0,) * seats, piles=dealt)
    else:
        hands = Hands(rules, tuple([rules._deck.mask(cards) for cards in dealt]))
    order = () if bids_itself(rules, number) else bidding_order(rules, dealer)
    blind = [
        bool(order) and may_bid_blind(rules, state.scores, team) for team in range(rules.teams)
    ]
    face_down = tuple([blind[seat % rules.teams] for seat in range(seats)])
    auction = Auction(hands, dealer, order, (None,) * seats, face_down, (False,) * seats)
    before = state._match, state._position, state._past
    return opened(Opening(before, ledger, auction, _start(auction), thrown_in, (step, step, step)))


def after_card(state: GameState, card: Card) -> GameState:
    """This checks the card itself, so that a search need not ask the referee."""
    match, before = state._match, state._position
    if match.phase is not PLAYING:
        raise phase_refusal(match.phase)
    position = before.after(before.hands.deck.bit.get(card, 0))
    if position.trick:
        return GameState(match, position, state._past)
    past = PastTrick(state._past, before, position)
    return GameState(match if position.playable else _scored(match, position), position, past)


def after_move(state: GameState, seat: int, move: Move) -> GameState:
    match, position = state._match, state._position
    if match.phase is PLAYING and isinstance(move, Card):
        return after_card(state, move)
    auction, moves = match.auction.after(seat, move), match.moves + ((seat, move),)
    if auction.turn is None or auction.hands is not position.hands:
        position = _start(auction)
    return GameState(
        Match(match.opening, auction, moves, auction.phase, match.ledger), position, None
    )


def after_resignation(state: GameState, seat: int) -> GameState:
    match = state._match
    match = Match(match.opening, match.auction, match.moves, OVER, match.ledger, seat)
    return GameState(match, state._position, state._past)


def _start(auction: Auction) -> CardPlay:
    """The cards before any is played. Until it is time to play, nothing reads who leads."""
    hands, leader = auction.hands, auction.dealer
    if auction.phase is PLAYING:
        leader = first_leader(hands.rules, auction.dealer, auction.bids, hands.held)
    return card_play_at(hands, leader)


def _scored(match: Match, position: CardPlay) -> Match:
    auction = match.auction
    figures = figures_by_team(match.rules, auction.bids, position.tricks_won(), auction.bid_unseen)
    ledger = match.ledger.after(figures)
    phase = DEALING if ledger.outcome.ending is None else OVER
    return Match(match.opening, auction, match.moves, phase, ledger)
