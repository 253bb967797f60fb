"""A whole state made from a view, for callers who write a search of their own."""

from random import Random

import spades
from spades import LOOK, Card, GameState, Phase, PlayerView, SpadesError
from spades.bots._chance import draw, index_below
from spades.bots._masks import upward
from spades.bots._prospects import standing_of
from spades.bots._table import plays_so_far
from spades.bots._unseen import Unseen


def sample_state(view: PlayerView, rng: Random) -> GameState:
    """A state of the hand in progress that agrees with all that the seat has seen.

    The match resumes from the view's scores, so it has no earlier hands and its own ``step``.

    >>> seen = spades.view(spades.deal(spades.new_game()), 0)
    >>> sample_state(seen, Random(1)).hands[0] == seen.hand
    True
    """
    if view.turn is None:
        raise SpadesError("No hand is in progress.")
    unseen = Unseen(view)
    hands = unseen.deal(rng)
    given = _take_back_passes(unseen, hands, rng)
    state = spades.from_position(
        view.rules, dealer=view.dealer, step=0, **standing_of(view)._asdict()
    )
    state = spades.deal(state, map(view.rules._deck.cards_in, hands))
    for seat, dealt_face_down in enumerate(state.face_down):
        if dealt_face_down and not view.face_down[seat] and not view.bid_unseen[seat]:
            state = spades.apply_bid(state, LOOK, seat=seat)
    while state.phase is Phase.BIDDING and (bid := view.bids[state.turn or 0]) is not None:
        state = spades.apply_bid(state, bid)
    while any(given):
        state = spades.apply_pass(state, given[state.turn or 0].pop(0))
    for _, card in plays_so_far(view):
        state = spades.apply_play(state, card)
    return state


def _take_back_passes(unseen: Unseen, hands: list[int], rng: Random) -> list[list[Card]]:
    """Turn the hands back into the deal, and list the cards that each seat passed."""
    view, rules, deck = unseen.view, unseen.view.rules, unseen.view.rules._deck
    given: list[list[Card]] = [[] for _ in hands]
    for bidder, partner in enumerate(rules._partners):
        if partner is None or not view.pass_counts[bidder] or not rules.is_nil(view.bids[bidder]):
            continue
        choices = unseen.spades_passed(partner, hands)
        first, second = choices[index_below(rng, len(choices))]
        for giver, receiver, trumps in (partner, bidder, second), (bidder, partner, first):
            if view.seat in (giver, receiver):
                given[giver] = list(view.passed if view.seat == giver else view.received)
            else:
                held, others = hands[receiver], view.pass_counts[giver] - trumps
                cards = draw(rng, upward(held & deck.spades), trumps)
                given[giver] = list(
                    deck.cards_in(cards | draw(rng, upward(held & ~deck.spades), others))
                )
            hands[receiver] ^= deck.mask(given[giver])
            hands[giver] ^= deck.mask(given[giver])
    return given
