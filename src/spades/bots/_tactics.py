"""The card that best takes or loses a trick. Cards are bits."""

from spades.bots._masks import above, below, cheapest_equal, highest, lowest, upward
from spades.bots._memory import Memory


def win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Take this trick for the team, or spend as little as possible on it."""
    if not memory.played:
        return _lead_to_win(memory, seat, hand, legal)
    layout, partner = memory.layout, memory.layout.partner[seat]
    beaters, partner_wins = layout.beaters(memory.best), memory.winner == partner
    winners = legal & beaters
    threats = _threats(memory, seat, hand) if winners else 0
    if not winners or (partner_wins and not threats & beaters):
        return throw(memory, legal)
    if not winners & memory.led and not partner_wins:
        return lowest(winners)
    for card in upward(winners):
        if not threats & layout.beaters(card):
            return card
    if not winners & memory.led:
        return lowest(winners)
    if (
        partner is not None
        and memory.still_to_play(seat, partner)
        and memory.counts[partner]
        and not memory.nil_alive[partner]
    ):
        return lowest(legal)
    return cheapest_equal(highest(winners), winners, memory.unplayed & ~hand)


def throw(memory: Memory, legal: int) -> int:
    """A low card from a short side suit."""
    best, best_loss = lowest(legal), 99.0
    for suit in memory.layout.side_suits:
        if held := legal & suit:
            loss = memory.layout.height(lowest(held)) + held.bit_count() / 4
            if loss < best_loss:
                best, best_loss = lowest(held), loss
    return best


def duck(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Lose this trick, with the card most likely to win a later one."""
    layout, out = memory.layout, memory.unplayed & ~hand
    if not memory.played:
        return _lead_low(memory, legal, out)
    losers = legal & ~layout.beaters(memory.best)
    if not losers:
        return highest(legal) if memory.played == layout.players - 1 else lowest(legal)
    if losers & (memory.led | layout.trumps):
        return highest(losers)
    worst, worst_danger = 0, -99.0
    for suit in layout.side_suits:
        if held := losers & suit:
            danger = layout.height(highest(held)) + layout.height(lowest(held))
            danger -= 0.15 * held.bit_count()  # A void helps too.
            if danger > worst_danger:
                worst, worst_danger = highest(held), danger
    return worst


def cover(memory: Memory, seat: int, hand: int, legal: int, partner: int) -> int:
    """Save a partner's Nil. 0 means that no card helps."""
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


def attack(memory: Memory, seat: int, hand: int, legal: int, bidder: int, covering: bool) -> int:
    """Leave the trick to a rival's Nil, or 0. Under a high lead it would shed a danger."""
    layout, likely = memory.layout, memory.likely_cards(bidder, hand)
    if not memory.played:
        return _lead_low(memory, legal, likely)
    winners = legal & layout.beaters(memory.best)
    if memory.winner == bidder:
        return duck(memory, seat, hand, legal) if winners != legal else 0
    if not winners and not covering and legal & memory.led & ~layout.trumps:
        return highest(legal)  # Low cards are kept for leading.
    followers = likely & memory.led if memory.still_to_play(seat, bidder) else 0
    if 3 * (followers & layout.beaters(memory.best)).bit_count() > followers.bit_count():
        return duck(memory, seat, hand, legal)
    return 0


def _lead_low(memory: Memory, legal: int, rivals: int) -> int:
    """The lead that these rival cards can least easily stay under."""
    best, best_risk = 0, 99.0
    for suit in memory.layout.suits:
        if held := legal & suit:
            card, others = lowest(held), rivals & suit
            risk = (below(card, others).bit_count() + 0.5) / (others.bit_count() + 0.5)
            risk += 0.3 if suit == memory.layout.trumps else 0.0
            if risk < best_risk:
                best, best_risk = card, risk
    return best


def _threats(memory: Memory, seat: int, hand: int) -> int:
    """The cards that opponents still to play might put on this trick."""
    out, threats = memory.unplayed & ~hand, 0
    for opponent in memory.layout.opponents[seat]:
        if memory.still_to_play(seat, opponent) and not memory.nil_alive[opponent]:
            possible = out & ~memory.voids[opponent]
            threats |= possible & memory.led or possible & memory.layout.trumps
    return threats


def _lead_to_win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    layout, out = memory.layout, memory.unplayed & ~hand
    trumps, rival_trumps, ruffed = hand & layout.trumps, out & layout.trumps, 0
    for opponent in layout.opponents[seat]:
        if rival_trumps & ~memory.voids[opponent] and not memory.nil_alive[opponent]:
            ruffed |= memory.voids[opponent] | ~out
    best, best_merit = 0, -99.0
    for suit in layout.side_suits:
        if not (held := legal & suit):
            continue
        card, top = lowest(held), highest(held)
        missing = above(top, out & suit).bit_count()
        if ruffed & suit == suit:
            merit = -2.0
        elif not missing:
            card, merit = top, 5.0
        else:
            merit = (0.0 if missing == 1 else 2.0) - (held.bit_count() / 4 if trumps else 0.0)
        if merit > best_merit:
            best, best_merit = card, merit
    is_long = 0 < rival_trumps.bit_count() < 2 * trumps.bit_count()
    if legal & trumps and best_merit < (1.5 if is_long else -3.0):
        return lowest(trumps) if above(highest(trumps), rival_trumps) else highest(trumps)
    return best


def _lead_to_cover(memory: Memory, legal: int, likely: int) -> int:
    best, best_risk = 0, 99.0
    for suit in memory.layout.suits:
        if held := legal & suit:
            top, partners = highest(held), likely & suit
            risk = above(top, partners).bit_count() / (partners.bit_count() + 1)
            if risk < best_risk:
                best, best_risk = cheapest_equal(top, held, likely), risk
    return best
