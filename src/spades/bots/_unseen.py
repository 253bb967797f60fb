"""Dealing the cards that a seat cannot see, in a way that agrees with all it has seen."""

from itertools import product
from math import comb, prod
from random import Random

from spades import Bidding, PlayerView, SpadesError
from spades._rulebook.play import lowest_club_leads, playable_cards
from spades.bots._masks import upward
from spades.bots._memory import has_whole_record, plays_so_far, voids_of


class Unseen:
    """Where the cards may lie. A hand here is as it was after the passes, played cards and all.

    After the seats' hands comes one more, of the cards that two players leave out of play.
    """

    def __init__(self, view: PlayerView) -> None:
        deck, on_record = view.rules._deck, [seat for seat, _ in plays_so_far(view)]
        self.view = view
        self.known: list[int] = [*_known_cards(view), 0]
        self.anonymous: int = deck.mask(view.played) & ~sum(self.known)  # Played, but by whom?
        in_no_hand = deck.mask([*view.played, *view.discards, *filter(None, [view.offered])])
        self.cards: int = deck.everything & ~sum(self.known) & ~in_no_hand
        self.allowed: list[int] = [self.cards & ~barred for barred in [*_barred_cards(view), 0]]
        self.rooms: list[int] = [
            size + on_record.count(seat) - self.known[seat].bit_count()
            for seat, size in enumerate(view.hand_sizes)
        ]
        self.rooms.append(self.cards.bit_count() - sum(self.rooms))
        self.stated = [_spades_stated(view, seat) for seat in range(view.rules.players)]
        self.counts_spades = any(count is not None for count in self.stated)
        self.splits: list[list[int]] = self._spade_splits() if self.counts_spades else []

    def deal(self, rng: Random) -> list[int]:
        """Hands that hold the spades that they bid, unless none can, as a position allows."""
        spades, players = self.view.rules._deck.spades, self.view.rules.players
        while self.splits:
            ways = [prod(map(comb, self.rooms, split)) for split in self.splits]
            split, hands = self.splits[_weighted_index(rng, ways)], self.known.copy()
            rest = [room - split[seat] for seat, room in enumerate(self.rooms)]
            if (
                self._deal_out(self.cards & spades, split, hands, rng)
                and self._deal_out(self.cards & ~spades, rest, hands, rng)
                and all(self.spades_passed(seat, hands) for seat in range(players))
            ):
                return hands
            self.splits.remove(split)  # No luck of the deal could have saved it.
        hands = self.known.copy()
        if not self._deal_out(self.cards, self.rooms, hands, rng):
            raise SpadesError("No deal agrees with this view.")
        first = index_below(rng, players)
        for place, card in enumerate(upward(self.anonymous), start=first):
            hands[place % players] |= card  # Seats mostly follow suit, so each played its share.
        return hands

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
            and returned - went <= hands[partner].bit_count() - partners
            and 0 <= own + went - came <= view.rules.tricks_per_hand
            and self.stated[seat] in (None, own + went - came)
            and self.stated[partner] in (None, partners - went + came)
        ]

    def _spade_splits(self) -> list[list[int]]:
        """Each way to share the unseen spades that the bids and the passes leave open."""
        view, spades = self.view, self.view.rules._deck.spades
        choices = []
        for seat, stated in enumerate(self.stated):
            least, most = 0, self.rooms[seat]
            if stated is not None:
                fewest_gained, most_gained = _spades_gained(view, seat)
                unseen = stated - (self.known[seat] & spades).bit_count()
                least, most = max(least, unseen + fewest_gained), min(most, unseen + most_gained)
            choices.append(range(least, most + 1))
        total = (self.cards & spades).bit_count()
        return [
            [*split, total - sum(split)]
            for split in product(*choices)
            if 0 <= total - sum(split) <= self.rooms[-1]
        ]

    def _deal_out(self, cards: int, rooms: list[int], hands: list[int], rng: Random) -> bool:
        """Add to each hand as many of these cards as it has room for, if they will fit."""
        rooms = rooms.copy()

        def place(card: int, tried: list[int]) -> bool:
            seats = [seat for seat in self._open_to(card) if seat not in tried]
            if any(space := [rooms[seat] for seat in seats]):
                seat = seats[_weighted_index(rng, space)]
                hands[seat], rooms[seat] = hands[seat] | card, rooms[seat] - 1
                return True
            for seat in seats:
                for other in upward(hands[seat] & cards):
                    if place(other, tried + seats):  # It moves out, to make room.
                        hands[seat] ^= other | card
                        return True
            return False

        queue = sorted(upward(cards), key=lambda card: len(self._open_to(card)) + rng.random())
        return all(place(card, []) for card in queue)

    def _open_to(self, card: int) -> list[int]:
        return [seat for seat, room in enumerate(self.rooms) if room and card & self.allowed[seat]]


def _known_cards(view: PlayerView) -> list[int]:
    rules, deck = view.rules, view.rules._deck
    known = [0] * rules.players
    for seat, card in plays_so_far(view):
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
    """The cards that would have made one of a seat's plays illegal."""
    rules, barred, led = view.rules, voids_of(view), 0
    for seat, played in plays_so_far(view)[: rules.players] if has_whole_record(view) else []:
        for other in upward(rules._deck.suit_of(played)):
            if not played & playable_cards(rules, played | other, led, False, True):
                barred[seat] |= other
        led = led or rules._deck.suit_of(played)
    return barred


def _spades_stated(view: PlayerView, seat: int) -> int | None:
    """The spades that a seat was dealt, if its bid says, and those that it played are known."""
    rules, bid = view.rules, view.bids[seat]
    if not rules.bids_count_spades or not isinstance(bid, int) or not has_whole_record(view):
        return None
    return bid if bid or rules.bidding is Bidding.MIRROR else None


def _spades_gained(view: PlayerView, seat: int) -> tuple[int, int]:
    """The least and the most that the passes can have added to a seat's spades."""
    deck, partner = view.rules._deck, view.rules._partners[seat]
    if partner is None:
        return 0, 0
    if view.seat not in (seat, partner) or not (view.passed or view.received):
        return -view.pass_counts[seat], view.pass_counts[partner]
    came, went = deck.mask(view.received) & deck.spades, deck.mask(view.passed) & deck.spades
    gained = (came.bit_count() - went.bit_count()) * (1 if seat == view.seat else -1)
    return gained, gained


def index_below(rng: Random, count: int) -> int:
    """Every random choice is made so, since Python keeps only ``Random.random`` stable."""
    return int(rng.random() * count)


def _weighted_index(rng: Random, weights: list[int]) -> int:
    left, index = index_below(rng, sum(weights)), 0
    while left >= weights[index]:
        left -= weights[index]
        index += 1
    return index
