"""What a player who counts cards knows of the hand in play, kept up card by card."""

from copy import copy

from spades import Card, FailedNilTricks, PlayerView, RuleSet
from spades.bots._ranking import ranking_for


def bag_cost(rules: RuleSet, carried: int) -> float:
    """The points that one more bag loses in the long run. It is more near the penalty."""
    if rules.bag_limit is None:
        return -rules.bag_points
    nearness = 0.7 + 0.6 * (carried + 1) / rules.bag_limit
    return nearness * rules.bag_penalty / rules.bag_limit - rules.bag_points


def plays_so_far(view: PlayerView) -> list[tuple[int, Card]]:
    on_table = enumerate(view.trick, start=view.leader or 0)
    return [
        *(play for trick in view.tricks for play in trick.plays),
        *((place % view.rules.players, card) for place, card in on_table),
    ]


class Table:
    """Only what every seat has seen, so that a search can lend it to each of them in turn."""

    def __init__(self, view: PlayerView) -> None:
        rules, seats = view.rules, range(view.rules.players)
        self.ranking = ranking = ranking_for(rules)
        self.players = rules.players
        self.team = [rules.team_of(seat) for seat in seats]
        self.partner = [rules.partner_of(seat) for seat in seats]
        self.opponents = [[o for o in seats if self.team[o] != self.team[seat]] for seat in seats]
        self.bag_cost = [bag_cost(rules, bags) for bags in view.bags]
        self.nil_alive = [rules.is_nil(bid) for bid in view.bids]
        pooled = rules.failed_nil_tricks is FailedNilTricks.CONTRACT
        self.counts = [pooled or not nil for nil in self.nil_alive]
        """Whether each seat's tricks count toward its contract."""
        self.needed = list(view.contracts)
        """The tricks that each team still needs. Below zero, its overtricks."""
        self.tricks_left = rules.tricks_per_hand
        self.unplayed = ranking.everything
        self.voids = [sum(ranking.suits[suit] for suit in suits) for suits in view.voids]
        self.played = self.led = self.best = self.winner = 0
        """The trick so far: its size, its suit, its winning card and that card's seat."""
        for seat, card in plays_so_far(view):
            self.record(seat, ranking.bit[card])

    def fork(self) -> "Table":
        table = copy(self)
        table.nil_alive, table.needed, table.voids = (
            self.nil_alive[:],
            self.needed[:],
            self.voids[:],
        )
        return table

    def record(self, seat: int, card: int) -> None:
        self.unplayed ^= card
        if not self.played:
            self.led, self.best, self.winner = self.ranking.suit[card], card, seat
        elif card & self.ranking.beaters[self.best]:
            self.best, self.winner = card, seat
        if not card & self.led:
            self.voids[seat] |= self.led
        self.played = (self.played + 1) % self.players
        if not self.played:
            self.tricks_left -= 1
            self.nil_alive[self.winner] = False
            self.needed[self.team[self.winner]] -= self.counts[self.winner]

    def rivals(self, hand: int) -> int:
        """The cards that a hand may have to beat: those unseen, and the one winning this trick."""
        return self.unplayed & ~hand | (self.best if self.played else 0)

    def still_to_play(self, seat: int, other: int) -> bool:
        """Whether another seat plays to this trick after the seat on turn."""
        return (other - seat) % self.players < self.players - self.played
