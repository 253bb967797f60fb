"""A hand played to its end by the medium bot, with no state or view made on the way."""

from spades import PlayerView
from spades._game.hands import Hands
from spades._game.position import Position, position_at
from spades.bots._card_play import choose_card
from spades.bots._table import Table


def position_with(view: PlayerView, held: tuple[int, ...], unplayed: int) -> Position:
    """The trick in progress, with these hands. Of the tricks before, it has only the cards."""
    hands, played = Hands(view.rules, held), view.rules._deck.mask(view.played)
    return position_at(
        hands, view.leader or 0, played, view.tricks_won, view.spades_broken, view.trick
    )


def play_out(table: Table, position: Position, card: int) -> tuple[int, ...]:
    """Each seat's tricks in the end, if the seat on turn plays this card."""
    table, held = table.fork(), position.hands.held
    while True:
        table.record(position.turn, card)
        if not table.unplayed:
            return tuple(table.won)
        position = position.after(card)
        seat = position.turn
        card = choose_card(table, seat, held[seat] & table.unplayed, position.playable)
