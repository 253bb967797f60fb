"""The worth of each move, from trying it on many likely deals."""

from collections.abc import Callable
from functools import partial
from math import fsum, sqrt
from random import Random
from typing import Final, TypeAlias

from spades import Bid, Card, Phase, PlayerView
from spades._game.card_play import Hands, card_play_at
from spades._rulebook.bidding import bidding_order, is_thrown_in, passing_order
from spades._rulebook.play import first_leader
from spades.bots._appraisal import appraiser_for
from spades.bots._card_play import play_out
from spades.bots._forecast import guess_at_bid, stake_after
from spades.bots._inference import evidence_of, likely_deals
from spades.bots._masks import above, lowest
from spades.bots._memory import Memory, first_memory, memory_of
from spades.bots._prospects import Stake, logistic, stake_of, winning_chance, worth_after
from spades.bots._unseen import Unseen
from spades.solver._search import GoalGraph, Solver, TricksWon

# The deals played between two looks for moves that can be given up. Each batch is drawn afresh.
_BATCH: Final = 20
_ENDING: Final = 5  # With so few tricks left between two teams, each deal is solved as well.
_SOLVED: Final = 0.5  # The share of a worth that then comes from the solver.
_UPSET: Final = 0.35  # How often a doubtful Nil that gets past medium would fall to better play.
# These are in standard errors of the difference between two moves.
_OUTCLASSED: Final = 2.0  # A move so far behind the best is given up.
_CONVINCING: Final = 0.8  # The best move must be so far ahead of the medium bot's to replace it.

Choice: TypeAlias = Bid | Card


class Search:
    def __init__(self, view: PlayerView, seat: int, rng: Random, samples: int) -> None:
        rules = view.rules
        self.view = view
        self.seat = seat
        self.rng = rng
        self.samples = samples
        self.team = rules.team_of(seat)
        self.stake = stake_of(view)
        self.played = rules._deck.mask(view.played)
        self.unseen = Unseen(view)
        self.evidence = evidence_of(self.unseen)
        self.memory = memory_of(view) if view.phase is Phase.PLAYING else None
        self.results: dict[Choice, list[float]] = {}
        self._memories: dict[Stake, Memory] = {}
        self._worths: dict[tuple[Stake, TricksWon], float] = {}
        self.solver: Solver | None = None
        if self.memory and self.memory.tricks_left <= _ENDING and rules.teams == 2:
            worth: Callable[[TricksWon], float] = partial(self._worth, self.stake)
            goals = GoalGraph(view.tricks_won, self.memory.tricks_left, worth)
            self.solver = Solver(rules, self.team, goals)

    def best_move(self, instinct: Choice) -> Choice:
        """The medium bot's move stands unless the deals speak against it."""
        moves = list(dict.fromkeys(self._stand_ins(instinct).values()))
        results = self.results = {move: [] for move in moves}
        best = instinct
        while len(moves) > 1 and self._try_more(moves):
            best = max(moves, key=lambda move: fsum(results[move]))
            moves = [
                move for move in moves if _lead(results[best], results[move], _OUTCLASSED) <= 0
            ]
            if instinct not in moves:
                instinct = best
        return best if _lead(results[best], results[instinct], _CONVINCING) > 0 else instinct

    def worths(self, instinct: Choice) -> dict[Choice, float]:
        """Of every move, best first. Each other is judged by how far it fell behind the best."""
        best = self.best_move(instinct)
        while self._try_more([best]):
            pass
        top, worths = self.results[best], {best: 0.0}
        for move, stand_in in self._stand_ins(instinct).items():
            worths[move] = fsum(top) / len(top) - max(_lead(top, self.results[stand_in], 0.0), 0.0)
        return dict(sorted(worths.items(), key=lambda pair: -pair[1]))

    def _stand_ins(self, instinct: Choice) -> dict[Choice, Choice]:
        """The move that is tried for each. Cards that no rival card divides all play alike."""
        view, deck = self.view, self.view.rules._deck
        if not isinstance(instinct, Card):
            return {bid: bid for bid in (instinct, *view.legal_bids)}
        hand = deck.mask(view.hand or ())
        rivals = self.memory.rivals(hand) if self.memory else deck.everything ^ hand
        runs: dict[tuple[int, int], Card] = {}
        stand_ins: dict[Choice, Choice] = {}
        for card in instinct, *view.legal_cards:
            suit = deck.suit_of(deck.bit[card])
            run = suit, lowest(above(deck.bit[card], rivals & suit))
            stand_ins[card] = runs.setdefault(run, card)
        return stand_ins

    def _try_more(self, moves: list[Choice]) -> bool:
        """Try some moves on one more batch of deals, if any are left."""
        count = min(self.samples - len(self.results[moves[0]]), _BATCH)
        for hands in likely_deals(self.unseen, self.evidence, self.rng, count) if count else []:
            if self.memory:
                worths = self._try_cards(self.memory, hands, moves)
            else:
                worths = [self._try_before_play(list(hands), move) for move in moves]
            for move, worth in zip(moves, worths, strict=True):
                self.results[move].append(worth)
        return count > 0

    def _try_cards(self, memory: Memory, held: tuple[int, ...], moves: list[Choice]) -> list[float]:
        view, hands = self.view, Hands(self.view.rules, held)
        cards = [hands.deck.bit[move] for move in moves if isinstance(move, Card)]
        position = card_play_at(
            hands, view.leader or 0, self.played, view.tricks_won, view.spades_broken, view.trick
        )
        worths = [self._worth(self.stake, play_out(memory, position, card)) for card in cards]
        if self.solver is None:
            return worths
        # Medium players err, and perfect ones see too much. The truth lies between.
        solved = self.solver.worths(position, cards)
        return [worth + _SOLVED * (solved[each] - worth) for each, worth in enumerate(worths)]

    def _try_before_play(self, hands: list[int], move: Choice) -> float:
        view, rules, stake, card = self.view, self.view.rules, self.stake, 0
        if isinstance(move, Card):
            card = rules._deck.bit[move]
        else:
            guess: Callable[[int], tuple[int, int]] = partial(guess_at_bid, rules, hands)
            stake = stake_after(view, self.seat, move, view.hand is None, guess)
        if is_thrown_in(rules, stake.bids):
            return winning_chance(rules, stake.standing, self.team)
        givers = passing_order(rules, stake.bids, bidding_order(rules, view.dealer))
        for giver in givers[sum(view.pass_counts) :]:
            is_nil = rules.is_nil(stake.bids[giver])
            card = card or appraiser_for(rules).card_to_pass(hands[giver], is_nil)
            for seat in rules.seats_of(rules.team_of(giver)):
                hands[seat] ^= card
            card = 0
        if stake not in self._memories:
            self._memories[stake] = first_memory(view, stake)
        held = tuple(hands)
        position = card_play_at(
            Hands(rules, held), first_leader(rules, view.dealer, stake.bids, held)
        )
        tricks = play_out(self._memories[stake], position)
        worth = self._worth(stake, tricks)
        if move in rules._nil_bids and not tricks[self.seat]:
            broken = (*tricks[: self.seat], 1, *tricks[self.seat + 1 :])
            doubt = logistic(-appraiser_for(rules).nil_odds(held[self.seat]))
            worth += _UPSET * doubt * (self._worth(stake, broken) - worth)
        return worth

    def _worth(self, stake: Stake, tricks: TricksWon) -> float:
        key = stake, tricks
        if key not in self._worths:
            self._worths[key] = worth_after(self.view.rules, stake, tricks, self.team)
        return self._worths[key]


def _lead(first: list[float], second: list[float], standard_errors: float) -> float:
    """By how much one move beat another on the deals that the other saw, less a margin of error."""
    total = squares = 0.0
    for deal, result in enumerate(second):
        gap = first[deal] - result
        total += gap
        squares += gap * gap
    return (total - standard_errors * sqrt(squares)) / max(len(second), 1)
