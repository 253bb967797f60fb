"""The card that saves a partner's Nil, or breaks an opponent's. 0 means that no card helps."""

from spades.bots._masks import above, cheapest_equal, highest, lowest
from spades.bots._table import Table
from spades.bots._tactics import duck, lead_low, throw


def cover(table: Table, seat: int, hand: int, legal: int, partner: int) -> int:
    layout, likely = table.layout, table.likely_cards(partner, hand)
    if not table.played:
        return _lead_to_cover(table, legal, likely)
    winners = legal & layout.beaters(table.best)
    if table.winner == partner:
        return lowest(winners)
    if not winners or not table.still_to_play(seat, partner):
        return 0
    could_win = likely & table.led & layout.beaters(table.best)
    if 2 * could_win.bit_count() <= (likely & table.led).bit_count():
        return 0
    if not winners & table.led:
        return lowest(winners)
    return cheapest_equal(highest(winners), winners, likely)


def attack(table: Table, seat: int, hand: int, legal: int, bidder: int, short: int) -> int:
    """Leave the trick to the Nil. A lead is low, since an ace would let it shed a danger."""
    layout, likely = table.layout, table.likely_cards(bidder, hand)
    if not table.played:
        return lead_low(table, legal, likely)
    if table.winner == bidder:
        losers = legal & ~layout.beaters(table.best)
        if not losers:
            return 0
        return throw(table, hand, losers) if short > 0 else duck(table, seat, hand, legal)
    followers = likely & table.led if table.still_to_play(seat, bidder) else 0
    if 3 * (followers & layout.beaters(table.best)).bit_count() > followers.bit_count():
        return duck(table, seat, hand, legal)
    return 0


def _lead_to_cover(table: Table, legal: int, likely: int) -> int:
    best, best_risk = 0, 99.0
    for suit in table.layout.suits:
        if held := legal & suit:
            top, partners = highest(held), likely & suit
            risk = above(top, partners).bit_count() / (partners.bit_count() + 1)
            risk += 0.05 if suit == table.layout.trumps else 0.0 if partners else -0.1
            if risk < best_risk:
                best, best_risk = cheapest_equal(top, held, likely), risk
    return best
