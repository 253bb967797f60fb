"""Dealing the cards that a seat cannot see, in a way that agrees with all that it has seen.

Only what the rules make certain is used here: the cards played and passed, the voids, the first
trick's rules, and bids that count spades. `_trials` goes on to weigh deals by how people bid and
play. A "hand" here is a mask of all that a seat held after the passes, with the cards that it has
since played.
"""

from collections.abc import Iterator
from itertools import product
from math import comb, prod
from random import Random
from typing import TypeAlias

import spades
from spades import Bidding, Card, Draw, GameState, PlayerView, SpadesError
from spades._game.card_play import CardsBySeat
from spades._game.position_checks import redealt
from spades._rulebook.play import lowest_club_leads, playable_cards
from spades.bots._counting import has_every_trick, plays_on_record, upward, voids_of
from spades.bots._winning_chance import standing_of

Split: TypeAlias = list[int]
"""How many of the unseen spades each hand gets."""


def index_below(rng: Random, count: int) -> int:
    """Pick a number from 0 up to a count, by the one method of Random that Python keeps stable."""
    return int(rng.random() * count)


class Unseen:
    """The cards that a view does not place, and the hands in which they may lie.

    After the seats' hands comes one more, for the cards that no seat holds: those that two players
    leave out of play, or that went in tricks of which a position says nothing.
    """

    def __init__(self, view: PlayerView) -> None:
        deck, seats_played = view.rules._deck, [seat for seat, _ in plays_on_record(view)]
        self.view = view
        self.known: list[int] = [*_known_cards(view), 0]  # What each hand is known to hold.
        # The cards that went in earlier tricks, if the view does not say who played them.
        self.anonymous: int = deck.mask(view.played) & ~sum(self.known)
        in_no_hand = deck.mask([*view.played, *view.discards, *filter(None, [view.offered])])
        self.cards: int = deck.everything & ~sum(self.known) & ~in_no_hand
        # Which of those cards each hand may hold, and how many of them it does.
        self.allowed: list[int] = [self.cards & ~barred for barred in [*_barred_cards(view), 0]]
        self.rooms: list[int] = [
            size + seats_played.count(seat) - self.known[seat].bit_count()
            for seat, size in enumerate(view.hand_sizes)
        ]
        self.rooms.append(self.cards.bit_count() - sum(self.rooms))
        with_room = [seat for seat, room in enumerate(self.rooms) if room]
        self._open_to: dict[int, list[int]] = {
            card: [seat for seat in with_room if card & self.allowed[seat]]
            for card in upward(self.cards)
        }
        # Under Whiz and Mirror, a bid states how many spades the seat was dealt.
        self.stated = [_spades_stated(view, seat) for seat in range(view.rules.players)]
        self.counts_spades = any(count is not None for count in self.stated)
        self.splits: list[Split] = self._spade_splits() if self.counts_spades else []
        self._ways: list[int] = [prod(map(comb, self.rooms, split)) for split in self.splits]

    def deal(self, rng: Random) -> list[int]:
        """Deal the cards, so that every seat has the spades that it bid.

        A position may have bids that no deal bears out. They are then ignored.
        """
        trumps, players = self.view.rules._deck.spades, self.view.rules.players
        while self.splits:
            index, hands = _weighted_index(rng, self._ways), self.known.copy()
            split = self.splits[index]
            rest = [room - split[seat] for seat, room in enumerate(self.rooms)]
            if (
                self._deal_out(self.cards & trumps, split.copy(), hands, rng)
                and self._deal_out(self.cards & ~trumps, rest, hands, rng)
                and all(self.spades_passed(seat, hands) for seat in range(players))
            ):
                return hands
            # Those tests depend only on the split, so it is never tried again.
            del self.splits[index], self._ways[index]
        hands = self.known.copy()
        if not self._deal_out(self.cards, self.rooms.copy(), hands, rng):
            raise SpadesError("No deal agrees with this view.")
        # Seats mostly follow suit, so each is taken to have played its share of every suit.
        first = index_below(rng, players)
        for place, card in enumerate(upward(self.anonymous), start=first):
            hands[place % players] |= card
        return hands

    def spades_passed(self, seat: int, hands: list[int]) -> list[tuple[int, int]]:
        """List how many spades a Nil's partner may have received and returned, to hold these.

        For a seat whose partner did not bid Nil, the only answer is (0, 0).
        """
        view, trumps = self.view, self.view.rules._deck.spades
        partner = view.rules._partners[seat]
        if partner is None or view.bids[partner] not in view.rules._nil_bids:
            return [(0, 0)]
        received, returned = view.pass_counts[partner], view.pass_counts[seat]
        own, partners = (hands[seat] & trumps).bit_count(), (hands[partner] & trumps).bit_count()
        return [
            (came, went)
            for came in range(received + 1)
            for went in range(returned + 1)
            # The partner holds the cards returned, and both were dealt what their bids state.
            if went <= partners
            and returned - went <= hands[partner].bit_count() - partners
            and 0 <= own + went - came <= view.rules.tricks_per_hand
            and self.stated[seat] in (None, own + went - came)
            and self.stated[partner] in (None, partners - went + came)
        ]

    def _spade_splits(self) -> list[Split]:
        """List each way to share the unseen spades that the bids and the passes leave open."""
        view, trumps = self.view, self.view.rules._deck.spades
        counts = []
        for seat, stated in enumerate(self.stated):
            least, most = 0, self.rooms[seat]
            if stated is not None:
                fewest_gained, most_gained = _spades_gained(view, seat)
                unseen = stated - (self.known[seat] & trumps).bit_count()
                least, most = max(least, unseen + fewest_gained), min(most, unseen + most_gained)
            counts.append(range(least, most + 1))
        total = (self.cards & trumps).bit_count()
        return [
            [*split, total - sum(split)]
            for split in product(*counts)
            if 0 <= total - sum(split) <= self.rooms[-1]
        ]

    def _deal_out(self, cards: int, rooms: list[int], hands: list[int], rng: Random) -> bool:
        """Add these cards to the hands, using up their rooms, and say whether they all fit."""
        random = rng.random

        def place(card: int, seats: list[int], full: list[int]) -> bool:
            space = 0
            for seat in seats:
                space += rooms[seat]
            if space:  # Each free place in these hands is as likely as any other.
                pick = int(random() * space)
                for seat in seats:
                    pick -= rooms[seat]
                    if pick < 0:
                        hands[seat] |= card
                        rooms[seat] -= 1
                        return True
            # They are all full, so a card that was dealt earlier must move out to another hand.
            full = full + seats
            for seat in seats:
                for other in upward(hands[seat] & cards):
                    if place(other, [s for s in self._open_to[other] if s not in full], full):
                        hands[seat] ^= other | card
                        return True
            return False

        # The cards that the fewest hands may hold go first, and equals go in a random order.
        order = {card: len(to) + random() for card, to in self._open_to.items() if card & cards}
        for card in sorted(order, key=order.__getitem__):
            if not place(card, self._open_to[card], []):
                return False
        return True


def _weighted_index(rng: Random, weights: list[int]) -> int:
    left, index = index_below(rng, sum(weights)), 0
    while left >= weights[index]:
        left -= weights[index]
        index += 1
    return index


def _known_cards(view: PlayerView) -> list[int]:
    """Give each seat the cards that it played, and those that the viewer knows it to hold."""
    rules, deck = view.rules, view.rules._deck
    known = [0] * rules.players
    for seat, card in plays_on_record(view):
        known[seat] |= card
    if view.leader is not None and not any([*known, *view.tricks_won]) and lowest_club_leads(rules):
        known[view.leader] = deck.lowest_club
    if view.seat is not None:
        known[view.seat] |= deck.mask(view.hand or ())
        partner = rules._partners[view.seat]
        if partner is not None:
            known[partner] |= deck.mask(view.passed) & ~sum(known) & ~deck.mask(view.played)
    return known


def _barred_cards(view: PlayerView) -> list[int]:
    """Give the cards that each seat cannot hold, as they would have made a play of its illegal."""
    rules, barred, led = view.rules, voids_of(view), 0
    if not lowest_club_leads(rules) or not has_every_trick(view):
        return barred
    # A seat that had to play its lowest club to the first trick has no lower one.
    for seat, played in plays_on_record(view)[: rules.players]:
        for other in upward(rules._deck.suit_of(played)):
            if not played & playable_cards(rules, played | other, led, False, True):
                barred[seat] |= other
        led = led or rules._deck.suit_of(played)
    return barred


def _spades_stated(view: PlayerView, seat: int) -> int | None:
    """Count the spades that a seat was dealt, if its bid says and its plays are all known."""
    rules, bid = view.rules, view.bids[seat]
    if not rules.bids_count_spades or not isinstance(bid, int) or not has_every_trick(view):
        return None
    return bid if bid or rules.bidding is Bidding.MIRROR else None  # Under Whiz, any hand may Nil.


def _spades_gained(view: PlayerView, seat: int) -> tuple[int, int]:
    """Give the least and the most that the passes can have added to a seat's spades."""
    deck, partner = view.rules._deck, view.rules._partners[seat]
    if partner is None:
        return 0, 0
    if view.seat not in (seat, partner) or not (view.passed or view.received):
        return -view.pass_counts[seat], view.pass_counts[partner]
    came, went = deck.mask(view.received) & deck.spades, deck.mask(view.passed) & deck.spades
    gained = (came.bit_count() - went.bit_count()) * (1 if seat == view.seat else -1)
    return gained, gained


def states_behind(view: PlayerView, rng: Random) -> Iterator[GameState]:
    """Make one state after another that the view could have come from.

    The first goes through all the checks of a position. The others differ from it only in hidden
    cards, so they are copies of it with those changed.
    """
    unseen, first = Unseen(view), None
    has_passes, has_draw = any(view.pass_counts), view.rules._draws
    # A state's hands keep the cards of its finished tricks only if it has all of those tricks.
    gone = 0 if has_every_trick(view) else view.rules._deck.mask(view.played)
    while True:
        *hands, out_of_play = unseen.deal(rng)
        held = tuple([hand & ~gone for hand in hands] if gone else hands)
        passed = _passes(unseen, hands, rng) if has_passes else ()
        piles, discards = _draw(view, out_of_play, rng) if has_draw else ((), ())
        if first is None:
            first = _checked_state(view, held, piles, discards, passed)
            yield first
        else:
            yield redealt(first, held, piles, discards, passed)


def _checked_state(
    view: PlayerView,
    held: tuple[int, ...],
    piles: CardsBySeat,
    discards: CardsBySeat,
    passed: CardsBySeat | None,
) -> GameState:
    deck, gone = view.rules._deck, view.rules._deck.mask(view.played + view.trick)
    return spades.from_position(
        view.rules,
        hands=[deck.cards_in(hand & ~gone) for hand in held],
        piles=piles or None,
        discards=discards or None,
        passed=[()] * len(held) if passed == () else passed,
        tricks=[trick.cards for trick in view.tricks] if has_every_trick(view) else None,
        trick=view.trick,
        tricks_won=view.tricks_won,
        leader=view.leader,
        spades_broken=view.spades_broken,
        voids=view.voids,
        played=None if has_every_trick(view) else view.played,
        bids=view.bids,
        bid_unseen=view.bid_unseen,
        face_down=view.face_down,
        dealer=view.dealer,
        step=view.step,
        **standing_of(view)._asdict(),
    )


def _passes(unseen: Unseen, hands: list[int], rng: Random) -> CardsBySeat | None:
    """Pick the cards that each seat passed, or None if the view's own state never knew them.

    Each pass is taken back out of the hands, last first, so that every card was held when given.
    """
    view, rules, deck = unseen.view, unseen.view.rules, unseen.view.rules._deck
    given: list[tuple[Card, ...]] = [() for _ in hands]
    for bidder, partner in enumerate(rules._partners):
        if partner is None or not view.pass_counts[bidder] or not rules.is_nil(view.bids[bidder]):
            continue
        is_own = view.seat in (bidder, partner)
        if (unseen.counts_spades and not unseen.splits) or (
            is_own and not view.passed + view.received
        ):
            return None
        choices = unseen.spades_passed(partner, hands)
        came, went = choices[index_below(rng, len(choices))]
        for giver, receiver, trumps in (partner, bidder, went), (bidder, partner, came):
            if is_own:
                given[giver] = view.passed if view.seat == giver else view.received
                continue
            held, others = hands[receiver], view.pass_counts[giver] - trumps
            given[giver] = (
                *_shuffled(view, held & deck.spades, rng)[:trumps],
                *_shuffled(view, held & ~deck.spades, rng)[:others],
            )
            hands[receiver] ^= deck.mask(given[giver])
            hands[giver] ^= deck.mask(given[giver])
    return tuple(given)


def _draw(view: PlayerView, out_of_play: int, rng: Random) -> tuple[CardsBySeat, CardsBySeat]:
    """Make each seat's pile, and the discards that it saw, from the cards that are in no hand."""
    stock, piles, discards = _shuffled(view, out_of_play, rng), [], []
    for seat, size in enumerate(view.hand_sizes):
        drawn = size + sum(view.tricks_won) + (seat in dict(view.plays))
        top = [view.offered] if view.offered and seat == view.seat else []
        below = 2 * (view.rules.tricks_per_hand - drawn) - len(top)
        piles.append(tuple(top + [stock.pop() for _ in range(below)]))
        seen = drawn if view.rules.draw is Draw.SEEN_DISCARDS else 0
        is_own = seat == view.seat
        discards.append(view.discards if is_own else tuple([stock.pop() for _ in range(seen)]))
    return tuple(piles), tuple(discards)


def _shuffled(view: PlayerView, cards: int, rng: Random) -> list[Card]:
    return sorted(view.rules._deck.cards_in(cards), key=lambda _: rng.random())
