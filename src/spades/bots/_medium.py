"""The medium bot: which goal a card should serve, and which card serves it."""

from spades import Move, Phase, PlayerView
from spades.bots import _tactics as tactics
from spades.bots._appraisal import best_for_nil, worst_for_nil
from spades.bots._bidder import suggest_bid
from spades.bots._ranking import over_all, ranking_for
from spades.bots._table import Table


def choose(view: PlayerView) -> Move:
    if view.phase is Phase.BIDDING or view.seat is None or view.hand is None:
        return suggest_bid(view)
    ranking = ranking_for(view.rules)
    hand, legal = ranking.mask(view.hand), ranking.mask(view.legal_cards)
    if view.phase is Phase.PLAYING:
        return ranking.card[choose_card(Table(view), view.seat, hand, legal)]
    pick = worst_for_nil if view.rules.is_nil(view.bids[view.seat]) else best_for_nil
    return ranking.card[pick(view.rules, hand)]


def choose_card(table: Table, seat: int, hand: int, legal: int) -> int:
    if not legal & (legal - 1):
        return legal
    if table.nil_alive[seat]:
        return tactics.duck(table, seat, hand, legal)

    short, partner = _tricks_short(table, seat, hand), table.partner[seat]
    wants_tricks = short > 0 or table.bag_cost[table.team[seat]] <= 0
    if partner is not None and table.nil_alive[partner]:
        if card := tactics.cover(table, seat, hand, legal, partner):
            return card
        if not wants_tricks:
            return tactics.throw(table, hand, legal)  # High cards are kept for covering.
    else:
        for bidder in filter(table.nil_alive.__getitem__, table.opponents[seat]):
            if card := tactics.attack(table, seat, hand, legal, bidder, short):
                return card
    if wants_tricks or _worth_trying_to_set(table, seat):
        return tactics.win(table, seat, hand, legal)
    return tactics.duck(table, seat, hand, legal)


def _tricks_short(table: Table, seat: int, hand: int) -> int:
    """The tricks to fight for: those that a live contract needs beyond this hand's top trumps."""
    needed, trumps = table.needed[table.team[seat]], table.ranking.trumps
    if needed > table.tricks_left or not table.counts[seat]:
        return 0
    return needed - over_all(table.rivals(hand) & trumps, hand & trumps).bit_count()


def _worth_trying_to_set(table: Table, seat: int) -> bool:
    """The more that a bag costs, the fewer unclaimed tricks it is worth fighting through."""
    team = table.team[seat]
    needs = [need if 0 < need <= table.tricks_left else 0 for need in table.needed]
    unclaimed = table.tricks_left - sum(needs)
    return sum(needs) > needs[team] and unclaimed <= 4 - table.bag_cost[team] / 9
