"""The card that saves a partner's Nil, or breaks an opponent's. 0 means that no card helps."""

from spades.bots._masks import above, cheapest_equal, highest, lowest
from spades.bots._memory import Memory
from spades.bots._tactics import duck, lead_low, throw


def cover(memory: Memory, seat: int, hand: int, legal: int, partner: int) -> int:
    layout, likely = memory.layout, memory.likely_cards(partner, hand)
    if not memory.played:
        return _lead_to_cover(memory, legal, likely)
    winners = legal & layout.beaters(memory.best)
    if memory.winner == partner:
        return lowest(winners)
    if not winners or not memory.still_to_play(seat, partner):
        return 0
    could_win = likely & memory.led & layout.beaters(memory.best)
    if 2 * could_win.bit_count() <= (likely & memory.led).bit_count():
        return 0
    if not winners & memory.led:
        return lowest(winners)
    return cheapest_equal(highest(winners), winners, likely)


def attack(memory: Memory, seat: int, hand: int, legal: int, bidder: int, short: int) -> int:
    """Leave the trick to the Nil. A lead is low, since an ace would let it shed a danger."""
    layout, likely = memory.layout, memory.likely_cards(bidder, hand)
    if not memory.played:
        return lead_low(memory, legal, likely)
    if memory.winner == bidder:
        losers = legal & ~layout.beaters(memory.best)
        if not losers:
            return 0
        return throw(memory, hand, losers) if short > 0 else duck(memory, seat, hand, legal)
    followers = likely & memory.led if memory.still_to_play(seat, bidder) else 0
    if 3 * (followers & layout.beaters(memory.best)).bit_count() > followers.bit_count():
        return duck(memory, seat, hand, legal)
    return 0


def _lead_to_cover(memory: Memory, legal: int, likely: int) -> int:
    best, best_risk = 0, 99.0
    for suit in memory.layout.suits:
        if held := legal & suit:
            top, partners = highest(held), likely & suit
            risk = above(top, partners).bit_count() / (partners.bit_count() + 1)
            risk += 0.05 if suit == memory.layout.trumps else 0.0 if partners else -0.1
            if risk < best_risk:
                best, best_risk = cheapest_equal(top, held, likely), risk
    return best
