"""What a player who counts cards knows of the hand in play, kept up card by card."""

from functools import lru_cache

from spades import Card, PlayerView, RuleSet
from spades._rulebook.play import winning_card
from spades._rulebook.scoring import counts_toward_contract
from spades.bots._goals import Goals, goals_of
from spades.bots._masks import above, below
from spades.bots._prospects import stake_of


class Layout:
    """What the tactics look up about a rule set's cards and seats."""

    def __init__(self, rules: RuleSet) -> None:
        deck, seats = rules._deck, range(rules.players)
        self.players: int = rules.players
        self.team: list[int] = [rules.team_of(seat) for seat in seats]
        self.partner: list[int | None] = [rules.partner_of(seat) for seat in seats]
        self.opponents: list[list[int]] = [
            [other for other in seats if self.team[other] != team] for team in self.team
        ]
        self.trumps: int = deck.spades
        self.suits: list[int] = list(deck.suit_masks.values())
        self.side_suits: list[int] = [suit for suit in self.suits if suit != deck.spades]
        self.deck = deck
        # These are by a card's bit_length(), which is quicker than a dict.
        self._heights = [0.0]
        self._beaters = [0]
        for card in deck.card:
            suit = deck.suit_of(card)
            self._heights.append(below(card, suit).bit_count() / suit.bit_count())
            self._beaters.append(
                sum(
                    [other for other in deck.card if winning_card(deck, suit, card | other) != card]
                )
            )

    def height(self, card: int) -> float:
        """How high a card stands in its suit, from 0 to 1."""
        return self._heights[card.bit_length()]

    def beaters(self, card: int) -> int:
        """The cards that take a trick which this one is winning."""
        return self._beaters[card.bit_length()]


layout_for = lru_cache(maxsize=32)(Layout)


class Table:
    """Only what every seat has seen, so that a search can lend it to each of them in turn."""

    def __init__(self, layout: Layout, goals: list[Goals], counts: list[bool]) -> None:
        self.layout = layout
        self.goals = goals
        self.counts = counts  # Whether each seat's tricks count toward its contract.
        self.nil_alive: list[bool] = []
        self.needed: list[int] = []  # The tricks that each team needs. Below zero, its overtricks.
        self.voids: list[int] = []
        self.won: list[int] = []
        self.denied: list[int] = []  # The cards that a Nil would have played by now.
        self.tricks_left = 0
        self.unplayed = 0
        # The trick so far: its size, its suit, its winning card and that card's seat.
        self.played = 0
        self.led = 0
        self.best = 0
        self.winner = 0

    def fork(self) -> "Table":
        table = Table(self.layout, self.goals, self.counts)
        table.nil_alive, table.needed = self.nil_alive.copy(), self.needed.copy()
        table.voids, table.won = self.voids.copy(), self.won.copy()
        table.tricks_left, table.unplayed = self.tricks_left, self.unplayed
        table.denied = self.denied.copy()
        table.played, table.led = self.played, self.led
        table.best, table.winner = self.best, self.winner
        return table

    def record(self, seat: int, card: int) -> None:
        layout = self.layout
        self.unplayed ^= card
        if not self.played:
            self.led, self.best, self.winner = layout.deck.suit_of(card), card, seat
        elif card & layout.beaters(self.best):
            self.best, self.winner = card, seat
        elif self.nil_alive[seat]:  # It will have played its highest loser of that suit.
            losers = layout.deck.suit_of(card) & ~layout.beaters(self.best)
            self.denied[seat] |= above(card, losers)
        if not card & self.led:
            self.voids[seat] |= self.led
        self.played += 1
        if self.played == layout.players:
            self.played = 0
            self._award(self.winner)

    def _award(self, seat: int) -> None:
        self.tricks_left -= 1
        self.won[seat] += 1
        self.nil_alive[seat] = False
        if self.counts[seat]:
            self.needed[self.layout.team[seat]] -= 1

    def rivals(self, hand: int) -> int:
        """The cards that a hand may have to beat: those unseen, and the one winning this trick."""
        return self.unplayed & ~hand | (self.best if self.played else 0)

    def likely_cards(self, bidder: int, hand: int) -> int:
        """The cards outside a hand that a Nil bidder may still hold, going by how it has played."""
        return self.unplayed & ~(hand | self.voids[bidder] | self.denied[bidder])

    def can_spare_a_trick(self, seat: int) -> bool:
        return self.tricks_left > max(self.needed[self.layout.team[seat]] + 1, 3)

    def still_to_play(self, seat: int, other: int) -> bool:
        """Whether another seat plays to this trick after the seat on turn."""
        players = self.layout.players
        return (other - seat) % players < players - self.played


def plays_so_far(view: PlayerView) -> list[tuple[int, Card]]:
    return [*[play for trick in view.tricks for play in trick.plays], *view.plays]


def table_of(view: PlayerView) -> Table:
    rules, deck, stake = view.rules, view.rules._deck, stake_of(view)
    goals = [goals_of(stake, view.tricks_won, team) for team in range(rules.teams)]
    counts = [counts_toward_contract(rules, bid) for bid in view.bids]
    table = Table(layout_for(rules), goals, counts)
    table.nil_alive = [bid in rules._nil_bids for bid in view.bids]
    table.needed, table.won = list(view.contracts), [0] * rules.players
    table.voids = [sum([deck.suit_masks[suit] for suit in suits]) for suits in view.voids]
    table.tricks_left, table.unplayed = rules.tricks_per_hand, deck.everything
    table.denied = [0] * rules.players
    for seat, card in plays_so_far(view):
        table.record(seat, deck.bit[card])
    return table
