"""A hand played to its end by the medium bot, with no state or view made on the way."""

from spades import PlayerView
from spades._game.position import Hands, Lead, Position
from spades.bots._card_play import choose_card
from spades.bots._table import Table


def position_with(view: PlayerView, held: tuple[int, ...], unplayed: int) -> Position:
    """The trick in progress, with these hands. Of the tricks before, it has only the cards."""
    deck = view.rules._deck
    hands, trick, leader = Hands(view.rules, held), deck.mask(view.trick), view.leader or 0
    earlier = Lead(hands, None, leader, deck.everything, False) if view.tricks else None
    lead = Lead(hands, earlier, leader, unplayed | trick, view.spades_broken)
    return Position(lead, view.turn or 0, deck.suit_led(view.trick), trick)


def play_out(table: Table, position: Position, card: int) -> tuple[int, ...]:
    """Each seat's tricks in the end, if the seat on turn plays this card."""
    table, held = table.fork(), position.lead.hands.held
    while True:
        table.record(position.turn, card)
        if not table.unplayed:
            return tuple(table.won)
        position = position.after(card)
        seat = position.turn
        card = choose_card(table, seat, held[seat] & table.unplayed, position.playable)
