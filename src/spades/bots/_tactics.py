"""The card that best takes or loses a trick. Cards are bits."""

from spades.bots._masks import above, below, cheapest_equal, highest, lowest, upward
from spades.bots._memory import Memory


def win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Take this trick for the team, or spend as little as possible on it."""
    if not memory.played:
        return _lead_to_win(memory, seat, hand, legal)
    layout, partner = memory.layout, memory.layout.partner[seat]
    winners, threats = legal & layout.beaters(memory.best), _threats(memory, seat, hand)
    dangers, partner_wins = threats & layout.beaters(memory.best), memory.winner == partner
    if not winners or (partner_wins and not dangers):
        return throw(memory, hand, legal)
    if not winners & memory.led and not partner_wins:
        return lowest(winners)
    partner_may_win = (
        partner is not None
        and memory.still_to_play(seat, partner)
        and memory.counts[partner]
        and not memory.nil_alive[partner]
    )
    if partner_may_win and memory.led == layout.trumps and memory.can_spare_a_trick(seat):
        return lowest(legal)  # The top trumps will still win later.
    for card in upward(winners):
        if not threats & layout.beaters(card):
            return card
    if not winners & memory.led:
        return lowest(winners)
    # The last hope plays high, unless the partner's card already does as much.
    best_try = cheapest_equal(highest(winners), winners, memory.unplayed & ~hand)
    if partner_may_win or (partner_wins and threats & layout.beaters(best_try) == dangers):
        return lowest(legal)
    return best_try


def throw(memory: Memory, hand: int, legal: int) -> int:
    """The card least likely to win a later trick."""
    layout, out = memory.layout, memory.unplayed & ~hand
    best, best_loss = lowest(legal), 99.0
    for suit in layout.side_suits:
        if held := legal & suit:
            card, length = lowest(held), held.bit_count()
            higher = above(highest(held), out & suit).bit_count()
            costs_a_winner = length <= 2 and length == higher + 1  # A bare ace, or a king's guard.
            loss = layout.height(card) + length / 4 + 3 * costs_a_winner
            if loss < best_loss:
                best, best_loss = card, loss
    return best


def duck(memory: Memory, seat: int, hand: int, legal: int) -> int:
    """Lose this trick, with the card most likely to win a later one."""
    layout, out = memory.layout, memory.unplayed & ~hand
    if not memory.played:
        return lead_low(memory, legal, out)
    losers = legal & ~layout.beaters(memory.best)
    if not losers:
        return highest(legal) if memory.played == layout.players - 1 else lowest(legal)
    if losers & (memory.led | layout.trumps):
        return highest(losers)
    worst, worst_danger = 0, -1.0
    for suit in layout.side_suits:
        if held := losers & suit:
            danger = _danger(held, out & suit) - 0.03 * held.bit_count()  # A void helps too.
            if danger > worst_danger:
                worst, worst_danger = highest(held), danger
    return worst


def lead_low(memory: Memory, legal: int, rivals: int) -> int:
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


def _danger(held: int, out: int) -> float:
    """How likely the cards held in a suit are to be forced to win a trick."""
    danger, exposure = 0.0, 1.0
    for card in upward(held) if out else []:
        height = below(card, out).bit_count() / out.bit_count()
        danger += exposure * height * height * height
        exposure /= 3
    return danger


def _may_ruff(memory: Memory, seat: int, suit: int, out: int) -> bool:
    possible = out & ~memory.voids[seat]
    return (
        not possible & suit and possible & memory.layout.trumps != 0 and not memory.nil_alive[seat]
    )


def _lead_to_win(memory: Memory, seat: int, hand: int, legal: int) -> int:
    layout, out, partner = memory.layout, memory.unplayed & ~hand, memory.layout.partner[seat]
    trumps, rival_trumps = hand & layout.trumps, out & layout.trumps
    best, best_merit = 0, -99.0
    for suit in layout.side_suits:
        if not (held := legal & suit):
            continue
        card, top = lowest(held), highest(held)
        missing = above(top, out & suit).bit_count()
        if any(_may_ruff(memory, opponent, suit, out) for opponent in layout.opponents[seat]):
            merit = -2.0
        elif not missing:
            card, merit = top, 5 + (out & suit).bit_count() / 10
        elif partner is not None and _may_ruff(memory, partner, suit, out):
            merit = 4.0
        elif missing == 1 and cheapest_equal(top, held, out) != top:
            card, merit = top, 3.0
        else:
            merit = (0.0 if missing == 1 else 2.0) - (held.bit_count() / 4 if trumps else 0.0)
        if merit > best_merit:
            best, best_merit = card, merit
    is_long = 0 < rival_trumps.bit_count() < 2 * trumps.bit_count()
    if legal & trumps and best_merit < (1.5 if is_long else -3.0):
        return lowest(trumps) if above(highest(trumps), rival_trumps) else highest(trumps)
    return best
