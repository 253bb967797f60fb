"""The card that best serves one goal. Cards are bits, and 0 means that no card serves it."""

from spades.bots._ranking import above, below, highest, lowest, over_all, upward
from spades.bots._table import Table


def win(table: Table, seat: int, hand: int, legal: int) -> int:
    """Take this trick for the team, or spend as little as possible on it."""
    if not table.played:
        return _lead_to_win(table, seat, hand, legal)
    beaters = table.ranking.beaters
    winners, threats = legal & beaters[table.best], _threats(table, seat, hand)
    partner_wins = table.winner == table.partner[seat]
    if not winners or (partner_wins and not threats & beaters[table.best]):
        return throw(table, hand, legal)
    for card in upward(winners):
        if not threats & beaters[card]:
            return card
    if not winners & table.led:
        return lowest(winners)
    partner = table.partner[seat]
    partner_may_win = (
        partner is not None
        and table.still_to_play(seat, partner)
        and table.counts[partner]
        and not table.nil_alive[partner]
    )
    # The last hope plays high, unless that shuts out nothing new.
    best_try = _cheapest_equal(highest(winners), winners, table.unplayed & ~hand)
    if partner_may_win or threats & beaters[best_try] == threats & beaters[table.best]:
        return lowest(legal)
    return best_try


def throw(table: Table, hand: int, legal: int) -> int:
    """The card least likely to win a later trick."""
    ranking, out = table.ranking, table.unplayed & ~hand
    best, best_loss = lowest(legal), 99.0
    for suit in ranking.side_suits:
        if held := legal & suit:
            card, length = lowest(held), held.bit_count()
            higher = above(highest(held), out & suit).bit_count()
            costs_a_winner = (length, higher) in ((1, 0), (2, 1))  # A bare ace, or a king's guard.
            loss = ranking.height(card) + length / 4 + 3 * costs_a_winner
            if loss < best_loss:
                best, best_loss = card, loss
    return best


def duck(table: Table, seat: int, hand: int, legal: int) -> int:
    """Lose this trick, with the card most likely to win a later one."""
    if not table.played:
        return _lead_to_lose(table, seat, hand, legal)
    losers = legal & ~table.ranking.beaters[table.best]
    if not losers:
        return highest(legal) if table.played == table.players - 1 else lowest(legal)
    if losers & (table.led | table.ranking.trumps):
        return highest(losers)
    out = table.unplayed & ~hand
    worst, worst_danger = 0, -1.0
    for suit in table.ranking.side_suits:
        if held := losers & suit:
            danger = _danger(held, out & suit)
            if danger > worst_danger:
                worst, worst_danger = highest(held), danger
    return worst


def cover(table: Table, seat: int, hand: int, legal: int, partner: int) -> int:
    """Keep a partner's Nil from winning this trick."""
    ranking, out = table.ranking, table.unplayed & ~hand
    if not table.played:
        return _lead_to_cover(table, hand, legal, partner)
    winners = legal & ranking.beaters[table.best]
    if table.winner == partner:
        return lowest(winners)
    could_win = out & table.led & ranking.beaters[table.best] & ~table.voids[partner]
    if not (winners and could_win and table.still_to_play(seat, partner)):
        return 0
    return (
        _cheapest_equal(highest(winners), winners, out) if winners & table.led else lowest(winners)
    )


def attack(table: Table, seat: int, hand: int, legal: int, bidder: int, short: int) -> int:
    """Leave the trick to an opponent's Nil, unless the team is too short of tricks to spare it."""
    if table.played and table.winner == bidder:
        losers = legal & ~table.ranking.beaters[table.best]
        if not losers or short * 2 > table.tricks_left:
            return 0
        return throw(table, hand, losers) if short > 0 else duck(table, seat, hand, legal)
    if short * 3 > table.tricks_left or not table.still_to_play(seat, bidder):
        return 0
    if not table.played:
        return _lead_to_lose(table, seat, hand, legal & ~table.voids[bidder] or legal)
    out = table.unplayed & ~hand & table.led & ~table.voids[bidder]
    if (out & table.ranking.beaters[table.best]).bit_count() * 2 > out.bit_count():
        return duck(table, seat, hand, legal)
    return 0


def _threats(table: Table, seat: int, hand: int) -> int:
    """The cards that opponents still to play might put on this trick."""
    out, threats = table.unplayed & ~hand, 0
    for opponent in table.opponents[seat]:
        if table.still_to_play(seat, opponent) and not table.nil_alive[opponent]:
            possible = out & ~table.voids[opponent]
            threats |= possible & table.led or possible & table.ranking.trumps
    return threats


def _cheapest_equal(card: int, cards: int, out: int) -> int:
    """The lowest of some cards of one suit that nothing outstanding parts from this one."""
    return lowest(over_all(below(card, out), cards))


def _danger(held: int, out: int) -> float:
    """How likely the cards held in a suit are to be forced to win a trick."""
    if not out:
        return 0
    return sum(
        (below(card, out).bit_count() / out.bit_count()) ** 2 / 2**place
        for place, card in enumerate(upward(held))
    )


def _may_ruff(table: Table, seat: int, suit: int, out: int) -> bool:
    possible = out & ~table.voids[seat]
    return (
        not possible & suit and bool(possible & table.ranking.trumps) and not table.nil_alive[seat]
    )


def _lead_to_win(table: Table, seat: int, hand: int, legal: int) -> int:
    ranking, out, partner = table.ranking, table.unplayed & ~hand, table.partner[seat]
    trumps, rival_trumps = hand & ranking.trumps, out & ranking.trumps
    best, best_merit = 0, -99.0
    for suit in ranking.side_suits:
        if not (held := legal & suit):
            continue
        card, missing = lowest(held), above(highest(held), out & suit).bit_count()
        if any(_may_ruff(table, opponent, suit, out) for opponent in table.opponents[seat]):
            merit = -2.0
        elif not missing:
            card, merit = highest(held), 5 + (out & suit).bit_count() / 10
        elif partner is not None and _may_ruff(table, partner, suit, out):
            merit = 4
        elif missing == 1 and _cheapest_equal(highest(held), held, out) != highest(held):
            card, merit = highest(held), 3
        else:
            merit = (0 if missing == 1 else 2) - (held.bit_count() / 4 if trumps else 0)
        if merit > best_merit:
            best, best_merit = card, merit
    if legal & trumps:
        long = trumps.bit_count() * 2 > rival_trumps.bit_count()
        master = not above(highest(trumps), rival_trumps)
        merit = (4.5 if master else 1) if long and rival_trumps else -3
        if merit > best_merit:
            return highest(trumps) if master else lowest(trumps)
    return best


def _lead_to_lose(table: Table, seat: int, hand: int, legal: int) -> int:
    out = table.unplayed & ~hand
    best, best_risk = 0, 99.0
    for suit in table.ranking.suits.values():
        if held := legal & suit:
            rivals = out & suit
            risk = (below(lowest(held), rivals).bit_count() + 0.5) / (rivals.bit_count() + 0.5)
            if risk < best_risk:
                best, best_risk = lowest(held), risk
    return best


def _lead_to_cover(table: Table, hand: int, legal: int, partner: int) -> int:
    ranking, out = table.ranking, table.unplayed & ~hand
    best, best_risk = 0, 99.0
    for suit in ranking.suits.values():
        if held := legal & suit:
            rivals = out & suit & ~table.voids[partner]
            risk = above(highest(held), rivals).bit_count() / (rivals.bit_count() + 1)
            risk += 0.15 if suit == ranking.trumps else 0 if rivals else -0.1
            if risk < best_risk:
                best, best_risk = _cheapest_equal(highest(held), held, out), risk
    return best
