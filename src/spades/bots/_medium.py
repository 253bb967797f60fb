"""The medium bot, which bids, passes and plays by rules of thumb."""

from spades import Move, Phase, PlayerView
from spades.bots._appraisal import appraiser_for
from spades.bots._bidder import suggest_bid
from spades.bots._card_play import choose_card
from spades.bots._table import table_of


def choose(view: PlayerView) -> Move:
    if view.phase is Phase.BIDDING or view.seat is None or view.hand is None:
        return suggest_bid(view)
    deck = view.rules._deck
    hand, legal = deck.mask(view.hand), deck.mask(view.legal_cards)
    if view.phase is Phase.PLAYING:
        return deck.card[choose_card(table_of(view), view.seat, hand, legal)]
    appraiser = appraiser_for(view.rules)
    is_nil = view.rules.is_nil(view.bids[view.seat])
    return deck.card[appraiser.worst_for_nil(hand) if is_nil else appraiser.best_for_nil(hand)]
