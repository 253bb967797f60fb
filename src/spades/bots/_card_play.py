"""The medium bot's card: which goal it should serve. The hard bot plays hands out with it."""

from typing import Final

from spades.bots._masks import certain_tricks
from spades.bots._nil_tactics import attack, cover
from spades.bots._table import Table
from spades.bots._tactics import duck, throw, win

_ZEAL: Final = 1.5  # How much more a Nil's defeat counts than the same gain from the contract.
_COMFORTABLE: Final = 0.22  # Partners who need less than this share of the tricks can wait.


def choose_card(table: Table, seat: int, hand: int, legal: int) -> int:
    if not legal & (legal - 1):
        return legal
    if table.nil_alive[seat]:
        return duck(table, seat, hand, legal)

    layout = table.layout
    goals, partner = table.goals[layout.team[seat]], layout.partner[seat]
    short = _tricks_short(table, seat, hand)
    covering = partner is not None and table.nil_alive[partner]
    if partner is not None and covering and (card := cover(table, seat, hand, legal, partner)):
        return card
    # The larger the share of tricks that the contract needs, the more the Nil must be worth.
    if short < _ZEAL * table.tricks_left * goals.nil_over_contract:
        for bidder in layout.opponents[seat]:
            if table.nil_alive[bidder] and (
                card := attack(table, seat, hand, legal, bidder, short)
            ):
                return card
    has_help = partner is not None and not covering
    if goals.wants_overtricks or short > (_COMFORTABLE * table.tricks_left if has_help else 0.0):
        return win(table, seat, hand, legal)
    if covering:
        return throw(table, hand, legal)  # High cards are kept for covering.
    if _could_set(table, layout.team[seat], goals.spare_tricks_to_fight):
        return win(table, seat, hand, legal)
    return duck(table, seat, hand, legal)


def _tricks_short(table: Table, seat: int, hand: int) -> int:
    """The tricks to fight for: those that a live contract needs beyond this hand's certain ones."""
    needed, trumps = table.needed[table.layout.team[seat]], table.layout.trumps
    if not 0 < needed <= table.tricks_left or not table.counts[seat]:
        return 0
    return needed - certain_tricks(hand & trumps, table.rivals(hand) & trumps)


def _could_set(table: Table, team: int, most_spare: float) -> bool:
    """Whether an opponent's contract is alive, with few tricks that no contract needs."""
    claimed, is_alive = 0, False
    for each, needed in enumerate(table.needed):
        if 0 < needed <= table.tricks_left:
            claimed += needed
            is_alive = is_alive or each != team
    return is_alive and table.tricks_left - claimed <= most_spare
