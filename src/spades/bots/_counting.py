"""Counting cards: picking among those of a mask, and remembering what the play has shown.

A card is a bit of the deck, and a set of cards is a mask. Within a suit the higher bit wins.
"""

from spades import PlayerView, RuleSet
from spades._rulebook.bidding import contract_of
from spades._rulebook.play import suits_shown_void, winning_card
from spades._rulebook.scoring import counts_toward_contract
from spades._ruleset.remembering import remembered
from spades.bots._winning_chance import Priorities, Stake, priorities_of, stake_of


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def below(card: int, cards: int) -> int:
    return cards & (card - 1)


def above(card: int, cards: int) -> int:
    return cards & -(card << 1)


def upward(cards: int) -> list[int]:
    """List the cards of a mask, lowest first."""
    bits = []
    while cards:
        card = cards & -cards
        bits.append(card)
        cards ^= card
    return bits


def cheapest_equal(card: int, cards: int, rivals: int) -> int:
    """Find the lowest of some cards of one suit that beats every rival card that this one beats."""
    return lowest(cards & -(1 << below(card, rivals).bit_length()))


def certain_tricks(trumps: int, rivals: int) -> int:
    """Count the trumps that win however the rest lie, as too few higher ones are against them."""
    certain = held = 0
    while trumps:
        place, held = trumps.bit_length() - 1, held + 1
        certain = max(certain, held - (rivals >> place).bit_count())
        trumps ^= 1 << place
    return certain


class Lookups:
    """What the bots keep asking about a rule set's seats and cards, worked out once.

    It holds no reference to the rules or their deck, so that its cache keeps neither alive.
    """

    def __init__(self, rules: RuleSet) -> None:
        deck, seats = rules._deck, range(rules.players)
        self.players: int = rules.players
        self.tricks_per_hand: int = rules.tricks_per_hand
        self.team: list[int] = [rules.team_of(seat) for seat in seats]
        self.partner: list[int | None] = [rules.partner_of(seat) for seat in seats]
        self.opponents: list[list[int]] = [
            [other for other in seats if self.team[other] != team] for team in self.team
        ]
        self.trumps: int = deck.spades
        self.suits: list[int] = list(deck.suit_masks.values())
        self.side_suits: list[int] = [suit for suit in self.suits if suit != deck.spades]
        self.shares: int = (
            rules._shares
        )  # The hands that the deck would make: four for two players.
        self.must_trump: bool = rules.must_trump
        # Whether a discard shows that the seat has no trump, in a later trick and in the first.
        self.discard_denies_trumps: list[bool] = [
            suits_shown_void(rules, deck.lowest_club, self.side_suits[-1], True, is_first)
            & deck.spades
            != 0
            for is_first in (False, True)
        ]
        # These three are indexed by a card's bit_length(), which is quicker than a dict.
        self._suits = [0]
        self._heights = [0.0]
        self._beaters = [0]
        for card in deck.card:
            suit = deck.suit_of(card)
            beaters = [each for each in deck.card if winning_card(deck, suit, card | each) != card]
            self._suits.append(suit)
            self._heights.append(below(card, suit).bit_count() / suit.bit_count())
            self._beaters.append(sum(beaters))

    def suit_of(self, card: int) -> int:
        return self._suits[card.bit_length()]

    def height(self, card: int) -> float:
        """Say how high a card stands in its suit, from 0 to 1."""
        return self._heights[card.bit_length()]

    def beaters(self, card: int) -> int:
        """Give the cards that would take a trick which this one is winning."""
        return self._beaters[card.bit_length()]


@remembered(64)
def lookups_for(rules: RuleSet) -> Lookups:
    return Lookups(rules)


class Memory:
    """What a player who counts cards knows of the hand in play. It is updated card by card.

    It holds only what the whole table has seen, so that one memory can serve every seat while a
    hand is played out. The one exception is the viewer's own discards in a draw.
    """

    def __init__(self, lookups: Lookups, priorities: list[Priorities], counts: list[bool]) -> None:
        self.lookups = lookups
        self.priorities = priorities  # Each team's.
        self.counts = counts  # Whether each seat's tricks count toward its contract.
        self.nil_alive: list[bool] = []  # Whether each seat bid Nil, and has yet to take a trick.
        self.needed: list[int] = []  # The tricks that each team needs. Below zero, its overtricks.
        self.voids = [0] * lookups.players  # The suits that each seat has shown it lacks.
        self.denied = [0] * lookups.players  # The cards that each Nil would have played by now.
        self.tricks_left = 0
        self.unplayed = 0
        # The trick on the table: its number of cards, its suit, its winning card and that seat.
        self.on_table = 0
        self.led = 0
        self.best = 0
        self.winner = 0

    def copy(self) -> "Memory":
        memory = Memory(self.lookups, self.priorities, self.counts)
        memory.nil_alive, memory.needed = self.nil_alive.copy(), self.needed.copy()
        memory.voids, memory.denied = self.voids.copy(), self.denied.copy()
        memory.tricks_left, memory.unplayed = self.tricks_left, self.unplayed
        memory.on_table, memory.led = self.on_table, self.led
        memory.best, memory.winner = self.best, self.winner
        return memory

    def note_card(self, seat: int, card: int) -> None:
        lookups = self.lookups
        self.unplayed ^= card
        if not self.on_table:
            self.led, self.best, self.winner = lookups.suit_of(card), card, seat
        elif card & lookups.beaters(self.best):
            self.best, self.winner = card, seat
        elif self.nil_alive[seat]:  # A Nil sheds its highest loser, so it has no higher one.
            losers = lookups.suit_of(card) & ~lookups.beaters(self.best)
            self.denied[seat] |= above(card, losers)
        if not card & self.led:
            self.voids[seat] |= self.led
            is_first = self.tricks_left == lookups.tricks_per_hand
            if lookups.discard_denies_trumps[is_first] and not card & lookups.trumps:
                self.voids[seat] |= lookups.trumps
        self.on_table += 1
        if self.on_table == lookups.players:
            self.on_table = 0
            self.note_trick(self.winner)

    def note_trick(self, winner: int) -> None:
        self.tricks_left -= 1
        self.nil_alive[winner] = False
        if self.counts[winner]:
            self.needed[self.lookups.team[winner]] -= 1

    def rivals(self, hand: int) -> int:
        """Give the cards that a hand may have to beat: those out, and the one winning the trick."""
        return self.unplayed & ~hand | (self.best if self.on_table else 0)

    def likely_cards(self, bidder: int, hand: int) -> int:
        """Give the cards outside a hand that a Nil bidder may hold, going by how it has played."""
        return self.unplayed & ~(hand | self.voids[bidder] | self.denied[bidder])

    def still_to_play(self, seat: int, other: int) -> bool:
        """Say whether another seat plays to this trick after the seat on turn."""
        players = self.lookups.players
        return (other - seat) % players < players - self.on_table


def plays_on_record(view: PlayerView) -> list[tuple[int, int]]:
    """List the seat and card of each play that a view has. A position may lack the early tricks."""
    plays = [*[play for trick in view.tricks for play in trick.plays], *view.plays]
    return [(seat, view.rules._deck.bit[card]) for seat, card in plays]


def has_every_trick(view: PlayerView) -> bool:
    return len(view.tricks) == sum(view.tricks_won)


def voids_of(view: PlayerView) -> list[int]:
    return [sum([view.rules._deck.suit_masks[suit] for suit in suits]) for suits in view.voids]


def memory_of(view: PlayerView) -> Memory:
    """Make the memory of a player who has seen all that this view shows."""
    memory = memory_before_plays(view, stake_of(view))
    for seat, card in plays_on_record(view):
        memory.note_card(seat, card)
    memory.voids = voids_of(view)
    return memory


def memory_before_plays(view: PlayerView, stake: Stake) -> Memory:
    """Make the memory as it was just before the first of the plays on record."""
    rules, deck, teams = view.rules, view.rules._deck, range(view.rules.teams)
    priorities = [priorities_of(rules, stake, view.tricks_won, team) for team in teams]
    bids = stake.bids or view.bids
    counts = [counts_toward_contract(rules, bid) for bid in bids]
    memory = Memory(lookups_for(rules), priorities, counts)
    memory.nil_alive = [bid in rules._nil_bids for bid in bids]
    memory.needed = [contract_of(bids[team :: rules.teams]) for team in teams]
    on_record = sum([card for _, card in plays_on_record(view)])
    memory.unplayed = deck.everything & ~deck.mask(view.played + view.discards) | on_record
    memory.tricks_left = rules.tricks_per_hand
    winners = [trick.winner for trick in view.tricks]
    for seat, won in enumerate(view.tricks_won):
        for _ in range(won - winners.count(seat)):  # These were won before the record starts.
            memory.note_trick(seat)
    return memory
