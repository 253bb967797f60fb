"""A whole state made from a view, for callers who write a search of their own."""

from random import Random
from typing import Any

import spades
from spades import Card, Draw, GameState, PlayerView, SpadesError
from spades.bots._masks import upward
from spades.bots._memory import has_whole_record, plays_so_far
from spades.bots._prospects import standing_of
from spades.bots._unseen import Unseen, index_below


def sample_state(view: PlayerView, rng: Random) -> GameState:
    """A state of the hand in progress that agrees with all that the seat has seen.

    It has no earlier hands, and it has this hand's ``tricks`` if the view has them all.

    >>> seen = spades.view(spades.deal(spades.new_game()), 0)
    >>> sample_state(seen, Random(1)).hands[0] == seen.hand
    True
    """
    if view.turn is None:
        raise SpadesError("No hand is in progress.")
    unseen, deck = Unseen(view), view.rules._deck
    *hands, out_of_play = unseen.deal(rng)
    facts: dict[str, Any] = {"passed": _passes(unseen, hands.copy(), rng)}
    if view.rules._draws:
        facts |= _draw(view, _shuffled(view, out_of_play, rng))
    cards = [deck.card[card] for _, card in plays_so_far(view)]
    if view.tricks and has_whole_record(view):
        # The view's own match may have begun in the first trick, and only then is a pass unknown.
        start = max(len(cards) - view.step, facts["passed"] is None)
        facts["trick"], cards = cards[:start], cards[start:]
    else:
        names = "trick", "tricks_won", "leader", "spades_broken", "voids", "played"
        facts, cards = facts | {name: getattr(view, name) for name in names}, []
    gone = deck.mask([*facts["trick"], *facts.get("played", ())])
    state = spades.from_position(
        view.rules,
        dealer=view.dealer,
        hands=[deck.cards_in(hand & ~gone) for hand in hands],
        bids=view.bids,
        face_down=view.face_down,
        bid_unseen=view.bid_unseen,
        step=view.step - len(cards),
        **standing_of(view)._asdict(),
        **facts,
    )
    for card in cards:
        state = spades.apply_play(state, card)
    return state


def _passes(unseen: Unseen, hands: list[int], rng: Random) -> list[list[Card]] | None:
    """The cards that each seat passed. None if the view shows that they were never known."""
    view, rules, deck = unseen.view, unseen.view.rules, unseen.view.rules._deck
    given: list[list[Card]] = [[] for _ in hands]
    for bidder, partner in enumerate(rules._partners):
        if partner is None or not view.pass_counts[bidder] or not rules.is_nil(view.bids[bidder]):
            continue
        is_own = view.seat in (bidder, partner)
        if (unseen.counts_spades and not unseen.splits) or (
            is_own and not view.passed + view.received
        ):
            return None
        choices = unseen.spades_passed(partner, hands)
        first, second = choices[index_below(rng, len(choices))]
        for giver, receiver, trumps in (partner, bidder, second), (bidder, partner, first):
            if is_own:
                given[giver] = list(view.passed if view.seat == giver else view.received)
                continue
            held, others = hands[receiver], view.pass_counts[giver] - trumps
            given[giver] = _shuffled(view, held & deck.spades, rng)[:trumps]
            given[giver] += _shuffled(view, held & ~deck.spades, rng)[:others]
            hands[receiver] ^= deck.mask(given[giver])
            hands[giver] ^= deck.mask(given[giver])
    return given


def _draw(view: PlayerView, stock: list[Card]) -> dict[str, list[list[Card]]]:
    """The piles, and the discards that each seat saw, out of the cards that are in no hand."""
    piles, discards = [], []
    for seat, size in enumerate(view.hand_sizes):
        drawn = size + sum(view.tricks_won) + (seat in dict(view.plays))
        top = [view.offered] if view.offered and seat == view.seat else []
        below = 2 * (view.rules.tricks_per_hand - drawn) - len(top)
        piles.append(top + [stock.pop() for _ in range(below)])
        seen = drawn if view.rules.draw is Draw.SEEN_DISCARDS else 0
        own = seat == view.seat
        discards.append(list(view.discards) if own else [stock.pop() for _ in range(seen)])
    return {"piles": piles, "discards": discards}


def _shuffled(view: PlayerView, cards: int, rng: Random) -> list[Card]:
    return [
        view.rules._deck.card[card] for card in sorted(upward(cards), key=lambda _: rng.random())
    ]
