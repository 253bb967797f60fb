"""The easy bot: it counts its winners and plays for its contract, remembering nothing."""

import spades
from spades import Bid, Card, Move, Phase, PlayerView
from spades._rulebook.bidding import contract_of
from spades._rulebook.scoring import contract_verdict
from spades.bots._appraisal import is_keeper
from spades.bots._masks import above, below, highest, upward
from spades.bots._memory import Layout, layout_for

_STRETCH = 2  # How far above its winners it bids to keep the deal from being thrown in.


def choose(view: PlayerView) -> Move:
    if view.hand is None or view.seat is None:
        return spades.LOOK
    deck, layout = view.rules._deck, layout_for(view.rules)
    if view.offered:
        return spades.KEEP if is_keeper(layout, deck.bit[view.offered]) else spades.DISCARD
    if view.phase is Phase.BIDDING:
        return _bid(view, layout, deck.mask(view.hand))
    weakest_first = sorted(
        upward(deck.mask(view.legal_cards)),
        key=lambda bit: (bool(bit & layout.trumps), layout.height(bit)),
    )
    cards = [deck.card[bit] for bit in weakest_first]
    if view.phase is Phase.PASSING:
        return cards[-1] if view.rules.is_nil(view.bids[view.seat]) else cards[0]
    return _play(view, view.seat, layout, cards)


def _count_winners(layout: Layout, hand: int) -> int:
    winners = 0
    for suit in layout.suits:
        held = hand & suit
        for card in upward(held):
            place = above(card, suit).bit_count()
            guarded = below(card, held).bit_count() >= above(card, suit & ~held).bit_count()
            winners += place < 2 and guarded
    trumps = (hand & layout.trumps).bit_count()
    long_trumps = max(trumps - layout.trumps.bit_count() // layout.shares, 0)
    voids = sum(not hand & suit for suit in layout.side_suits)
    return winners + min(long_trumps + voids, trumps)


def _bid(view: PlayerView, layout: Layout, hand: int) -> Bid:
    winners = _count_winners(layout, hand)
    shortfall = view.rules.min_table_bid - contract_of(view.bids)
    winners = max(winners, min(shortfall // view.bids.count(None), winners + _STRETCH))
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    if view.rules.bidding is spades.Bidding.FREE or hand & highest(layout.trumps):
        winners = max(winners, 1)
        numbers = [bid for bid in numbers if not view.rules.is_nil(bid)] or numbers
    return min(numbers, key=lambda bid: abs(bid - winners))


def _play(view: PlayerView, seat: int, layout: Layout, cards: list[Card]) -> Card:
    """Choose from cards listed weakest first."""
    rules, trick = view.rules, view.trick
    winners = [
        card for card in cards if spades.trick_winner([*trick, card], rules=rules) == len(trick)
    ]
    if rules.is_nil(view.bids[seat]):
        losers = [card for card in cards if card not in winners]
        return losers[-1] if losers else cards[0]
    team = slice(rules.team_of(seat), None, rules.teams)
    is_made = contract_verdict(rules, view.bids[team], view.tricks_won[team], len(view.hand or ()))
    if not winners or (is_made and view.bids[seat] is not None):
        return cards[0]
    if not trick:
        bits = rules._deck.bit
        aces = [card for card in cards if bits[card] == highest(rules._deck.suit_of(bits[card]))]
        return (aces or cards)[0]
    winning_seat = view.plays[spades.trick_winner(trick, rules=rules)][0]
    if winning_seat == rules.partner_of(seat) and not rules.is_nil(view.bids[winning_seat]):
        return cards[0]
    follows = rules.suit_of(winners[0]) is rules.suit_of(trick[0])
    return winners[-1] if follows and len(trick) < rules.players - 1 else winners[0]
