"""Dealing the cards that a seat cannot see, in a way that agrees with all it has seen."""

from itertools import product
from math import comb, prod
from random import Random

from spades import Bidding, PlayerView, SpadesError
from spades._rulebook.play import lowest_club_leads, playable_cards
from spades.bots._chance import draw, weighted_index
from spades.bots._masks import upward
from spades.bots._table import plays_so_far


class Unseen:
    """Where the cards may lie. A hand here is as it was after the passes, played cards and all."""

    def __init__(self, view: PlayerView) -> None:
        rules, deck = view.rules, view.rules._deck
        self.view = view
        self.known: list[int] = _known_cards(view)
        self.cards: int = deck.everything - sum(self.known)
        self.allowed: list[int] = [self.cards & ~barred for barred in _barred_cards(view)]
        self.sizes: list[int] = [
            size + len(view.tricks) + (seat in dict(view.plays))
            for seat, size in enumerate(view.hand_sizes)
        ]
        self.rooms = [
            self.sizes[seat] - self.known[seat].bit_count() for seat in range(rules.players)
        ]
        self.stated: list[int | None] = [
            _spades_stated(view, seat) for seat in range(rules.players)
        ]
        self.counts_spades = any(count is not None for count in self.stated)
        self._splits: list[list[int]] = self._spade_splits() if self.counts_spades else []
        self._ways: list[int] = [prod(map(comb, self.rooms, split)) for split in self._splits]

    def deal(self, rng: Random) -> list[int]:
        hands, spades = self.known.copy(), self.view.rules._deck.spades
        if not self.counts_spades and _deal_out(self.cards, self.rooms, self.allowed, hands, rng):
            return hands
        while self._splits:
            index, hands = weighted_index(rng, self._ways), self.known.copy()
            split = self._splits[index]
            rest = [room - split[seat] for seat, room in enumerate(self.rooms)]
            if (
                _deal_out(self.cards & spades, split, self.allowed, hands, rng)
                and _deal_out(self.cards & ~spades, rest, self.allowed, hands, rng)
                and all(self.spades_passed(seat, hands) for seat in range(len(hands)))
            ):
                return hands
            del self._splits[index], self._ways[index]  # No luck of the deal could have saved it.
        raise SpadesError("No deal agrees with this view.")

    def spades_passed(self, seat: int, hands: list[int]) -> list[tuple[int, int]]:
        """The numbers of spades that a seat may have received and given back, to end like this.

        It is asked of the partner of a Nil, who receives first. For any other seat it is (0, 0).
        """
        view, spades = self.view, self.view.rules._deck.spades
        partner = view.rules._partners[seat]
        if partner is None or view.bids[partner] not in view.rules._nil_bids:
            return [(0, 0)]
        received, returned = view.pass_counts[partner], view.pass_counts[seat]
        own, partners = (hands[seat] & spades).bit_count(), (hands[partner] & spades).bit_count()
        return [
            (came, went)
            for came in range(received + 1)
            for went in range(returned + 1)
            if went <= partners
            and returned - went <= self.sizes[partner] - partners
            and 0 <= own + went - came <= view.rules.tricks_per_hand
            and self.stated[seat] in (None, own + went - came)
            and self.stated[partner] in (None, partners - went + came)
        ]

    def _spade_splits(self) -> list[list[int]]:
        """Each way to share the unseen spades that the bids and the passes leave open."""
        view, spades = self.view, self.view.rules._deck.spades
        choices = []
        for seat, stated in enumerate(self.stated):
            room = self.rooms[seat]
            least = max(room - (self.allowed[seat] & ~spades).bit_count(), 0)
            most = min(room, (self.allowed[seat] & spades).bit_count())
            if stated is not None:
                fewest_gained, most_gained = _spades_gained(view, seat)
                unseen = stated - (self.known[seat] & spades).bit_count()
                least, most = max(least, unseen + fewest_gained), min(most, unseen + most_gained)
            choices.append(range(least, most + 1))
        total, last = (self.cards & spades).bit_count(), choices.pop()
        return [
            [*split, total - sum(split)]
            for split in product(*choices)
            if total - sum(split) in last
        ]


def _known_cards(view: PlayerView) -> list[int]:
    rules, deck = view.rules, view.rules._deck
    known = [0] * rules.players
    for seat, card in plays_so_far(view):
        known[seat] |= deck.bit[card]
    if view.leader is not None and not any(known) and lowest_club_leads(rules):
        known[view.leader] = deck.lowest_club
    if view.seat is not None:
        known[view.seat] |= deck.mask(view.hand or ())
        partner = rules._partners[view.seat]
        if partner is not None:
            known[partner] |= deck.mask(view.passed) & ~known[view.seat]
    return known


def _barred_cards(view: PlayerView) -> list[int]:
    """The cards that would have made one of a seat's plays illegal."""
    deck = view.rules._deck
    barred = [sum([deck.suit_masks[suit] for suit in suits]) for suits in view.voids]
    led = 0
    for seat, card in view.tricks[0].plays if view.tricks else view.plays:
        played = deck.bit[card]
        for other in upward(deck.suit_of(played)):
            if not played & playable_cards(view.rules, played | other, led, False, True):
                barred[seat] |= other
        led = led or deck.suit_of(played)
    return barred


def _spades_stated(view: PlayerView, seat: int) -> int | None:
    """The spades that a seat was dealt, if its bid says."""
    rules, bid = view.rules, view.bids[seat]
    if not rules.bids_count_spades or not isinstance(bid, int):
        return None
    return bid if bid or rules.bidding is Bidding.MIRROR else None


def _spades_gained(view: PlayerView, seat: int) -> tuple[int, int]:
    """The least and the most that the passes can have added to a seat's spades."""
    deck, partner = view.rules._deck, view.rules._partners[seat]
    if partner is None:
        return 0, 0
    if view.seat not in (seat, partner):
        return -view.pass_counts[seat], view.pass_counts[partner]
    came, went = deck.mask(view.received) & deck.spades, deck.mask(view.passed) & deck.spades
    gained = (came.bit_count() - went.bit_count()) * (1 if seat == view.seat else -1)
    return gained, gained


def _deal_out(
    cards: int, rooms: list[int], allowed: list[int], hands: list[int], rng: Random
) -> bool:
    """Add to each hand as many cards as it has room for, of those it is allowed, if they fit."""
    rooms = rooms.copy()
    seats = [seat for seat, room in enumerate(rooms) if room]
    free = cards
    for seat in seats:
        free &= allowed[seat]
    if free != cards and not _place_awkward(cards ^ free, rooms, allowed, hands, rng):
        return False
    stock = upward(free)
    for seat in seats:
        hands[seat] |= draw(rng, stock, rooms[seat])
    return True


def _place_awkward(
    cards: int, rooms: list[int], allowed: list[int], hands: list[int], rng: Random
) -> bool:
    """Place cards that some seat cannot hold, never where that would leave no way to go on.

    By Hall's theorem they fit as long as each group of seats has room for the cards that can go
    nowhere else. A group is a mask of seats.
    """
    seats = range(len(rooms))
    spare = {}
    for group in range(1 << len(rooms)):
        room, confined = 0, cards
        for seat in seats:
            if group >> seat & 1:
                room += rooms[seat]
            elif rooms[seat]:
                confined &= ~allowed[seat]
        if room < confined.bit_count():
            return False
        if room < cards.bit_count():  # Any other group can never run out.
            spare[group] = room - confined.bit_count()
    holders = [
        sum([1 << s for s in seats if card & allowed[s] and rooms[s]]) for card in upward(cards)
    ]
    queue = sorted(
        zip(holders, upward(cards), strict=True),
        key=lambda each: (each[0].bit_count(), rng.random()),
    )
    for may_hold, card in queue:
        open_seats = may_hold
        for group, left in spare.items():
            if not left and may_hold & ~group:
                open_seats &= ~group
        seat = weighted_index(rng, [rooms[each] * (open_seats >> each & 1) for each in seats])
        hands[seat] |= card
        rooms[seat] -= 1
        for group in spare:
            if group >> seat & 1 and may_hold & ~group:
                spare[group] -= 1
    return True
