"""What a player who counts cards knows of the hand in play, kept up card by card."""

from spades import PlayerView, RuleSet
from spades._rulebook.bidding import contract_of
from spades._rulebook.play import winning_card
from spades._rulebook.scoring import counts_toward_contract
from spades._ruleset.remembering import remembered
from spades.bots._masks import above, below
from spades.bots._prospects import Goals, Stake, goals_of, stake_of


class Layout:
    """What the tactics look up about a rule set's cards and seats. It holds no deck."""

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
        self.shares: int = rules._shares  # The hands that the deck would make.
        # These are by a card's bit_length(), which is quicker than a dict.
        self._suits: list[int] = [suit.mask for suit in deck.suit_at]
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

    def suit_of(self, card: int) -> int:
        return self._suits[card.bit_length()]

    def height(self, card: int) -> float:
        """How high a card stands in its suit, from 0 to 1."""
        return self._heights[card.bit_length()]

    def beaters(self, card: int) -> int:
        """The cards that take a trick which this one is winning."""
        return self._beaters[card.bit_length()]


@remembered(64)
def layout_for(rules: RuleSet) -> Layout:
    return Layout(rules)


class Memory:
    """Only what every seat has seen, so that a search can lend it to each of them in turn."""

    def __init__(self, layout: Layout, goals: list[Goals], counts: list[bool]) -> None:
        self.layout = layout
        self.goals = goals
        self.counts = counts  # Whether each seat's tricks count toward its contract.
        self.nil_alive: list[bool] = []
        self.needed: list[int] = []  # The tricks that each team needs. Below zero, its overtricks.
        self.voids = [0] * layout.players
        self.denied = [0] * layout.players  # The cards that a Nil would have played by now.
        self.tricks_left = 0
        self.unplayed = 0
        # The trick so far: its size, its suit, its winning card and that card's seat.
        self.played = 0
        self.led = 0
        self.best = 0
        self.winner = 0

    def fork(self) -> "Memory":
        memory = Memory(self.layout, self.goals, self.counts)
        memory.nil_alive, memory.needed = self.nil_alive.copy(), self.needed.copy()
        memory.voids, memory.denied = self.voids.copy(), self.denied.copy()
        memory.tricks_left, memory.unplayed = self.tricks_left, self.unplayed
        memory.played, memory.led = self.played, self.led
        memory.best, memory.winner = self.best, self.winner
        return memory

    def record(self, seat: int, card: int) -> None:
        layout = self.layout
        self.unplayed ^= card
        if not self.played:
            self.led, self.best, self.winner = layout.suit_of(card), card, seat
        elif card & layout.beaters(self.best):
            self.best, self.winner = card, seat
        elif self.nil_alive[seat]:  # It will have played its highest loser of that suit.
            losers = layout.suit_of(card) & ~layout.beaters(self.best)
            self.denied[seat] |= above(card, losers)
        if not card & self.led:
            self.voids[seat] |= self.led
        self.played += 1
        if self.played == layout.players:
            self.played = 0
            self.award(self.winner)

    def award(self, seat: int) -> None:
        self.tricks_left -= 1
        self.nil_alive[seat] = False
        if self.counts[seat]:
            self.needed[self.layout.team[seat]] -= 1

    def rivals(self, hand: int) -> int:
        """The cards that a hand may have to beat: those unseen, and the one winning this trick."""
        return self.unplayed & ~hand | (self.best if self.played else 0)

    def likely_cards(self, bidder: int, hand: int) -> int:
        """The cards outside a hand that a Nil bidder may still hold, going by how it has played."""
        return self.unplayed & ~(hand | self.voids[bidder] | self.denied[bidder])

    def still_to_play(self, seat: int, other: int) -> bool:
        """Whether another seat plays to this trick after the seat on turn."""
        players = self.layout.players
        return (other - seat) % players < players - self.played


def plays_so_far(view: PlayerView) -> list[tuple[int, int]]:
    """Each seat and its card, as far back as the view's record goes."""
    plays = [*[play for trick in view.tricks for play in trick.plays], *view.plays]
    return [(seat, view.rules._deck.bit[card]) for seat, card in plays]


def has_whole_record(view: PlayerView) -> bool:
    return len(view.tricks) == sum(view.tricks_won)


def first_memory(view: PlayerView, stake: Stake) -> Memory:
    """As it was before the plays so far, which need not be all of the hand's."""
    rules, deck, teams = view.rules, view.rules._deck, range(view.rules.teams)
    goals = [goals_of(rules, stake, view.tricks_won, team) for team in teams]
    bids = stake.bids or view.bids
    memory = Memory(layout_for(rules), goals, [counts_toward_contract(rules, bid) for bid in bids])
    memory.nil_alive = [bid in rules._nil_bids for bid in bids]
    memory.needed = [contract_of(bids[team :: rules.teams]) for team in teams]
    on_record = sum([card for _, card in plays_so_far(view)])
    memory.unplayed = deck.everything & ~deck.mask(view.played + view.discards) | on_record
    memory.tricks_left = rules.tricks_per_hand
    winners = [trick.winner for trick in view.tricks]
    for seat, won in enumerate(view.tricks_won):
        for _ in range(won - winners.count(seat)):
            memory.award(seat)
    return memory


def memory_of(view: PlayerView) -> Memory:
    memory = first_memory(view, stake_of(view))
    for seat, card in plays_so_far(view):
        memory.record(seat, card)
    memory.voids = voids_of(view)
    return memory


def voids_of(view: PlayerView) -> list[int]:
    return [sum([view.rules._deck.suit_masks[suit] for suit in suits]) for suits in view.voids]
