"""The easy bot: it counts its winners and plays for its contract, remembering nothing."""

import spades
from spades import Bid, Card, Move, Phase, PlayerView
from spades.bots._ranking import Ranking, above, below, highest, ranking_for, upward


def choose(view: PlayerView) -> Move:
    if view.hand is None or view.seat is None:
        return spades.LOOK
    ranking = ranking_for(view.rules)
    if view.phase is Phase.BIDDING:
        return _bid(view, ranking, ranking.mask(view.hand))
    weakest_first = sorted(
        upward(ranking.mask(view.legal_cards)),
        key=lambda bit: (bool(bit & ranking.trumps), ranking.height(bit)),
    )
    cards = [ranking.card[bit] for bit in weakest_first]
    if view.phase is Phase.PASSING:
        return cards[-1] if view.rules.is_nil(view.bids[view.seat]) else cards[0]
    return _play(view, view.seat, ranking, cards)


def _count_winners(ranking: Ranking, hand: int, players: int) -> int:
    winners = 0
    for suit in ranking.suits.values():
        held = hand & suit
        for card in upward(held):
            place = above(card, suit).bit_count()
            guarded = below(card, held).bit_count() >= above(card, suit & ~held).bit_count()
            winners += place < 2 and guarded
    trumps = (hand & ranking.trumps).bit_count()
    long_trumps = max(trumps - ranking.trumps.bit_count() // players, 0)
    voids = sum(not hand & suit for suit in ranking.side_suits)
    return winners + min(long_trumps + voids, trumps)


def _bid(view: PlayerView, ranking: Ranking, hand: int) -> Bid:
    winners = _count_winners(ranking, hand, view.rules.players)
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    if view.rules.bidding is spades.Bidding.FREE or hand & highest(ranking.trumps):
        winners = max(winners, 1)
        numbers = [bid for bid in numbers if not view.rules.is_nil(bid)] or numbers
    return min(numbers, key=lambda bid: abs(bid - winners))


def _play(view: PlayerView, seat: int, ranking: Ranking, cards: list[Card]) -> Card:
    """Choose from cards listed weakest first."""
    rules, trick = view.rules, view.trick
    winners = [
        card for card in cards if spades.trick_winner([*trick, card], rules=rules) == len(trick)
    ]
    if rules.is_nil(view.bids[seat]):
        losers = [card for card in cards if card not in winners]
        return losers[-1] if losers else cards[0]
    team = rules.team_of(seat)
    taken = sum(
        won
        for each, won in enumerate(view.tricks_won)
        if rules.team_of(each) == team and not rules.is_nil(view.bids[each])
    )
    if not winners or taken >= view.contracts[team]:
        return cards[0]
    if not trick:
        aces = [
            card for card in cards if ranking.bit[card] == highest(ranking.suit[ranking.bit[card]])
        ]
        return (aces or cards)[0]
    winning_seat = (seat - len(trick) + spades.trick_winner(trick, rules=rules)) % rules.players
    if winning_seat == rules.partner_of(seat) and not rules.is_nil(view.bids[winning_seat]):
        return cards[0]
    follows = rules.suit_of(winners[0]) is rules.suit_of(trick[0])
    return winners[-1] if follows and len(trick) < rules.players - 1 else winners[0]
