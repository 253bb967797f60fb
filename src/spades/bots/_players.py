"""The four levels of bot. The easy one is all here, and the stronger ones call on other files."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeAlias

import attrs

import spades
from spades import Bid, Card, DrawMove, Look, Move, Phase, PlayerView, SpadesError
from spades._input import integer, quote
from spades._rulebook.bidding import contract_of
from spades._rulebook.dealing import seed_text
from spades._rulebook.scoring import contract_verdict
from spades.bots._bidding import choose_bid
from spades.bots._counting import Lookups, above, below, highest, lookups_for, memory_of, upward
from spades.bots._hand_strength import appraiser_for, is_worth_keeping
from spades.bots._tactics import choose_card
from spades.bots._trials import Trials
from spades.bots._unseen import index_below

Bot: TypeAlias = Callable[[PlayerView], Move]
"""Any callable from a view to one of its legal moves."""

LEVELS: Final = ("random", "easy", "medium", "hard")
"""The levels that :func:`make` knows, weakest first."""

SAMPLES: Final = 240
_EASY_STRETCH: Final = 2  # How far above its winners easy bids to keep a deal from being thrown in.


def make(level: str, seed: int | str | None = None, *, samples: int = SAMPLES) -> Bot:
    """Make a bot of one of the :data:`LEVELS`. It can be pickled, and with a seed it repeats.

    ``samples`` is the most deals on which a hard bot tries each move.

    >>> state = spades.deal(spades.new_game())
    >>> make("easy")(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    name = str(level).strip().lower()
    if name not in LEVELS:
        raise SpadesError(f"A level is one of {', '.join(LEVELS)}, not {quote(level)}.")
    return _BuiltInBot(name, seeded_rng(seed), count_argument("samples", samples))


def seeded_rng(seed: object) -> Random:
    return Random(None if seed is None else seed_text(seed).encode(errors="surrogatepass"))


def count_argument(name: str, value: object, least: int = 1) -> int:
    count = integer(value)
    if count is None or count < least:
        raise SpadesError(
            f"The {name} argument must be a whole number of at least {least}, not {quote(value)}."
        )
    return count


def check_view(value: object) -> None:
    if not isinstance(value, PlayerView):
        raise SpadesError(f"A bot works from a seat's view, not {quote(value)}.")


@attrs.frozen(eq=False)
class _BuiltInBot:
    level: str
    rng: Random = attrs.field(repr=False)
    samples: int

    def __call__(self, view: PlayerView) -> Move:
        check_view(view)
        moves, seat = view.legal_moves, view.seat
        if seat is None or not moves:
            raise SpadesError("That seat has no move to make.")
        if len(moves) == 1:
            return moves[0]
        if self.level == "random":
            return moves[index_below(self.rng, len(moves))]
        if self.level == "easy":
            return _easy_move(view, seat)
        move = medium_move(view, seat)
        if self.level == "medium" or view.hand is None or isinstance(move, Look | DrawMove):
            return move
        return Trials(view, seat, self.rng, self.samples).best_move(move)


def medium_move(view: PlayerView, seat: int) -> Move:
    if view.phase is Phase.BIDDING or view.hand is None:
        return choose_bid(view, seat)
    rules, deck = view.rules, view.rules._deck
    if view.offered:
        card, discards = deck.bit[view.offered], deck.mask(view.discards)
        return (
            spades.KEEP if is_worth_keeping(lookups_for(rules), card, discards) else spades.DISCARD
        )
    hand, legal = deck.mask(view.hand), deck.mask(view.legal_cards)
    if view.phase is Phase.PLAYING:
        return deck.card[choose_card(memory_of(view), seat, hand, legal)]
    return deck.card[appraiser_for(rules).card_to_pass(hand, rules.is_nil(view.bids[seat]))]


def _easy_move(view: PlayerView, seat: int) -> Move:
    """Move as a beginner who counts winners, plays for the contract, and remembers nothing."""
    if view.hand is None:
        return _easy_blind_bid(view, seat)
    deck, lookups = view.rules._deck, lookups_for(view.rules)
    if view.offered:
        return spades.KEEP if is_worth_keeping(lookups, deck.bit[view.offered]) else spades.DISCARD
    if view.phase is Phase.BIDDING:
        return _easy_bid(view, lookups, deck.mask(view.hand))
    weakest_first = sorted(
        upward(deck.mask(view.legal_cards)),
        key=lambda bit: (bool(bit & lookups.trumps), lookups.height(bit)),
    )
    cards = [deck.card[bit] for bit in weakest_first]
    if view.phase is Phase.PASSING:
        return cards[-1] if view.rules.is_nil(view.bids[seat]) else cards[0]
    return _easy_card(view, seat, cards)


def _easy_blind_bid(view: PlayerView, seat: int) -> Bid | Look:
    """Look, unless that would spoil a blind contract which the partner has begun."""
    partner = view.rules.partner_of(seat)
    if partner is None or not view.bid_unseen[partner]:
        return spades.LOOK
    numbers = [bid for bid in view.blind_bids if isinstance(bid, int)]
    return min(numbers) if numbers else spades.LOOK


def _easy_bid(view: PlayerView, lookups: Lookups, hand: int) -> Bid:
    winners = _count_winners(lookups, hand)
    shortfall = view.rules.min_table_bid - contract_of(view.bids)
    winners = max(winners, min(shortfall // view.bids.count(None), winners + _EASY_STRETCH))
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    # It chooses Nil only where the rules leave it few bids, and never with the top trump.
    if view.rules.bidding is spades.Bidding.FREE or hand & highest(lookups.trumps):
        winners = max(winners, 1)
        numbers = [bid for bid in numbers if not view.rules.is_nil(bid)] or numbers
    return min(numbers, key=lambda bid: abs(bid - winners))


def _count_winners(lookups: Lookups, hand: int) -> int:
    """Count each suit's top card and its second if guarded, then long trumps and void suits."""
    winners = 0
    for suit in lookups.suits:
        held = hand & suit
        for card in upward(held):
            place = above(card, suit).bit_count()
            guarded = below(card, held).bit_count() >= above(card, suit & ~held).bit_count()
            winners += place < 2 and guarded
    trumps = (hand & lookups.trumps).bit_count()
    long_trumps = max(trumps - lookups.trumps.bit_count() // lookups.shares, 0)
    voids = sum(not hand & suit for suit in lookups.side_suits)
    return winners + min(long_trumps + voids, trumps)


def _easy_card(view: PlayerView, seat: int, cards: list[Card]) -> Card:
    """Choose among the legal cards, which are listed weakest first."""
    rules, trick = view.rules, view.trick
    winners = [
        card for card in cards if spades.trick_winner([*trick, card], rules=rules) == len(trick)
    ]
    if rules.is_nil(view.bids[seat]):
        losers = [card for card in cards if card not in winners]
        return losers[-1] if losers else cards[0]
    team = slice(rules.team_of(seat), None, rules.teams)
    is_made = contract_verdict(rules, view.bids[team], view.tricks_won[team], len(view.hand or ()))
    if not winners or (is_made and view.bids[seat] is not None):
        return cards[0]
    if not trick:
        bits = rules._deck.bit
        aces = [card for card in cards if bits[card] == highest(rules._deck.suit_of(bits[card]))]
        return (aces or cards)[0]
    winning_seat = view.plays[spades.trick_winner(trick, rules=rules)][0]
    if winning_seat == rules.partner_of(seat) and not rules.is_nil(view.bids[winning_seat]):
        return cards[0]
    # It follows suit with its best card while others are still to play, and otherwise wins cheaply.
    follows = rules.suit_of(winners[0]) is rules.suit_of(trick[0])
    return winners[-1] if follows and len(trick) < rules.players - 1 else winners[0]
