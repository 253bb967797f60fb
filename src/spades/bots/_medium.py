"""The medium bot: which goal a card should serve, and which card serves it."""

from spades import Move, Phase, PlayerView
from spades.bots import _tactics as tactics
from spades.bots._appraisal import best_for_nil, worst_for_nil
from spades.bots._bidder import suggest_bid
from spades.bots._ranking import above, highest, ranking_for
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

    needed = table.needed[table.team[seat]] if table.counts[seat] else 0
    if needed > table.tricks_left:
        needed = 0
    # Top trumps win whenever they are played, so only the rest has to be fought for.
    rival_trump = highest(table.unplayed & table.ranking.trumps & ~hand)
    if table.played and table.best & table.ranking.trumps:
        rival_trump = max(rival_trump, table.best)
    trumps = hand & table.ranking.trumps
    short = needed - (above(rival_trump, trumps) if rival_trump else trumps).bit_count()

    partner = table.partner[seat]
    if partner is not None and table.nil_alive[partner]:
        if card := tactics.cover(table, seat, hand, legal, partner):
            return card
        return (
            tactics.win(table, seat, hand, legal)
            if short > 0
            else tactics.throw(table, hand, legal)
        )
    for opponent in table.opponents[seat]:
        if table.nil_alive[opponent] and (
            card := tactics.attack(table, seat, hand, legal, opponent, short)
        ):
            return card
    if short > 0 or _worth_extra_tricks(table, seat):
        return tactics.win(table, seat, hand, legal)
    return tactics.duck(table, seat, hand, legal)


def _worth_extra_tricks(table: Table, seat: int) -> bool:
    """Whether tricks beyond the contract are free, or stand a fair chance of setting someone."""
    cost = table.bag_cost[table.team[seat]]
    if cost <= 0:
        return True
    needs = [need for need in table.needed if 0 < need <= table.tricks_left]
    own = table.needed[table.team[seat]]
    if needs == [own] or not needs:
        return False
    # The more that a bag costs, the fewer unclaimed tricks it is worth fighting through.
    return table.tricks_left - sum(needs) <= 4 - cost / 9
