"""Dealing the cards that a seat cannot see, in a way that agrees with all it has seen."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

import attrs

import spades
from spades import BLIND_NIL, LOOK, Bidding, Card, GameState, Phase, PlayerView, SpadesError, Suit
from spades.bots._table import plays_so_far

# A guess can fail only under Whiz or Mirror with a pass, or with very odd hands.
_MOST_GUESSES = 100_000
_SUIT_SETS = [frozenset(suits) for size in (1, 2, 3) for suits in combinations(Suit, size)]


class _Pass(NamedTuple):
    giver: int
    receiver: int
    card: Card | None
    """None if this seat did not see it."""
    is_spade: bool


@attrs.define
class _Room:
    """Places in one hand for unseen cards of certain suits."""

    seat: int
    size: int
    suits: frozenset[Suit]


def sample_state(view: PlayerView, rng: Random) -> GameState:
    """A state of the hand in progress that agrees with all that the seat has seen.

    The match resumes from the view's scores, so it has no earlier hands and its own ``step``.

    >>> seen = spades.view(spades.deal(spades.new_game()), 0)
    >>> sample_state(seen, Random(1)).hands[0] == seen.hand
    True
    """
    if view.turn is None:
        raise SpadesError("No hand is in progress.")
    placed = _placed_cards(view)
    for _ in range(_MOST_GUESSES):
        passes = list(_guess_passes(view, rng))
        hands = _fill_hands(view, placed, passes, rng)
        if hands and (given := _take_back(view, hands, passes, rng)):
            return _replay(view, hands, given)
    raise SpadesError("No deal agrees with this view.")


def _placed_cards(view: PlayerView) -> dict[Card, int]:
    """The seat known to have held each card once the passes so far were made."""
    rules, plays = view.rules, plays_so_far(view)
    placed: dict[Card, int] = {}
    if view.leader is not None and not plays and rules.first_lead is spades.FirstLead.TWO_OF_CLUBS:
        placed[rules.deck[0]] = view.leader
    if view.seat is not None:
        if (partner := rules.partner_of(view.seat)) is not None:
            placed |= dict.fromkeys(view.passed, partner)
        placed |= dict.fromkeys(view.hand or (), view.seat)
    return placed | {card: seat for seat, card in plays}


def _guess_passes(view: PlayerView, rng: Random) -> Iterator[_Pass]:
    """The passes so far, each team's in order, with a guess at which unseen ones were spades."""
    rules = view.rules
    for giver in sorted(range(rules.players), key=lambda seat: not rules.is_nil(view.bids[seat])):
        receiver = rules.partner_of(giver)
        if receiver is None:
            return
        if view.seat in (giver, receiver):
            for card in view.passed if giver == view.seat else view.received:
                yield _Pass(giver, receiver, card, rules.suit_of(card) is Suit.SPADES)
        else:
            for _ in range(view.pass_counts[giver]):
                yield _Pass(giver, receiver, None, rng.random() < 1 / 3)


def _rooms(view: PlayerView, seat: int, known: list[Card], passes: list[_Pass]) -> list[_Room]:
    rules, bid = view.rules, view.bids[seat]
    swaps = [((each.receiver == seat) - (each.giver == seat), each.is_spade) for each in passes]
    size = rules.tricks_per_hand + sum(change for change, _ in swaps) - len(known)
    suits = frozenset(Suit) - view.voids[seat]
    states_spades = rules.bidding is Bidding.MIRROR or (rules.bidding is Bidding.WHIZ and bid)
    if not states_spades or not isinstance(bid, int):
        return [_Room(seat, size, suits)]
    unseen_spades = bid + sum(change for change, is_spade in swaps if is_spade)
    unseen_spades -= sum(rules.suit_of(card) is Suit.SPADES for card in known)
    return [
        _Room(seat, unseen_spades, suits & {Suit.SPADES}),
        _Room(seat, size - unseen_spades, suits - {Suit.SPADES}),
    ]


def _fill_hands(
    view: PlayerView, placed: dict[Card, int], passes: list[_Pass], rng: Random
) -> list[list[Card]] | None:
    """Each seat's cards after the passes, or None if the guessed passes rule every deal out."""
    rules = view.rules
    hands: list[list[Card]] = [[] for _ in range(rules.players)]
    for card, seat in placed.items():
        hands[seat].append(card)
    rooms = [room for seat, hand in enumerate(hands) for room in _rooms(view, seat, hand, passes)]
    rooms = [room for room in rooms if room.size]
    unseen = [(card, rules.suit_of(card)) for card in rules.deck if card not in placed]
    lengths = Counter(suit for _, suit in unseen)

    # Hall's theorem: the cards fit as long as every set of suits has room enough.
    spare = {
        suits: sum(room.size for room in rooms if room.suits & suits)
        - sum(lengths[s] for s in suits)
        for suits in _SUIT_SETS
        if not all(room.suits & suits for room in rooms)
    }
    if any(room.size < 0 or not room.suits for room in rooms) or min(spare.values(), default=0) < 0:
        return None
    rng.shuffle(unseen)
    unseen.sort(key=lambda entry: sum(entry[1] in room.suits for room in rooms))
    for card, suit in unseen:
        tight = [suits for suits, left in spare.items() if not left and suit not in suits]
        fitting = [
            room for room in rooms if suit in room.suits and all(map(room.suits.isdisjoint, tight))
        ]
        (room,) = rng.choices(fitting, [room.size for room in fitting])
        room.size -= 1
        hands[room.seat].append(card)
        for suits in spare:
            spare[suits] -= suit not in suits and not room.suits.isdisjoint(suits)
    return hands


def _take_back(
    view: PlayerView, hands: list[list[Card]], passes: list[_Pass], rng: Random
) -> list[list[Card]] | None:
    """Turn the hands back into the deal, and list each seat's passed cards, last first."""
    given: list[list[Card]] = [[] for _ in hands]
    for giver, receiver, card, is_spade in reversed(passes):
        if card is None:
            choices = [
                held
                for held in hands[receiver]
                if (view.rules.suit_of(held) is Suit.SPADES) == is_spade
            ]
            if not choices:
                return None
            card = rng.choice(choices)
        hands[receiver].remove(card)
        hands[giver].append(card)
        given[giver].append(card)
    return given


def _replay(view: PlayerView, hands: list[list[Card]], given: list[list[Card]]) -> GameState:
    state = spades.new_game(
        view.rules,
        dealer=view.dealer,
        scores=view.scores,
        bags=view.bags,
        hands_played=view.hand_number - 1,
    )
    state = spades.deal(state, hands)
    for seat, face_down in enumerate(view.face_down):
        if state.face_down[seat] and not face_down and view.bids[seat] is not BLIND_NIL:
            state = spades.apply_bid(state, LOOK, seat=seat)
    while state.phase is Phase.BIDDING and (bid := view.bids[state.turn or 0]) is not None:
        state = spades.apply_bid(state, bid)
    while any(given):
        state = spades.apply_pass(state, given[state.turn or 0].pop())
    for _, card in plays_so_far(view):
        state = spades.apply_play(state, card)
    return state
