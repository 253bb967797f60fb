"""The hard bot's card: each is tried on many likely deals, which the medium bot plays out."""

from math import fsum, sqrt
from random import Random
from typing import Final

from spades import PlayerView
from spades.bots._card_play import choose_card
from spades.bots._inference import likely_deals
from spades.bots._masks import above, lowest, upward
from spades.bots._playout import play_out, position_with
from spades.bots._prospects import stake_of, worth_after
from spades.bots._table import Table, table_of
from spades.bots._unseen import Unseen

# The deals played between two looks for cards that can be given up. Each batch is drawn afresh.
_BATCH: Final = 20
# These are in standard errors of the difference between two cards.
_OUTCLASSED: Final = 2.0  # A card so far behind the best is given up.
_CONVINCING: Final = 0.8  # The best card must be so far ahead of the medium bot's to replace it.


class Search:
    def __init__(self, view: PlayerView, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.table = table_of(view)
        self.unseen = Unseen(view)
        self.stake = stake_of(view)
        self._worths: dict[tuple[int, ...], float] = {}

    def best_card(self, hand: int, legal: int, rng: Random, samples: int) -> int:
        instinct = choose_card(self.table, self.seat, hand, legal)
        if self.table.nil_alive[self.seat]:
            return instinct  # A search makes no more Nils than ducking does.
        cards = _distinct_cards(self.table, hand, legal, instinct)
        results: dict[int, list[float]] = {card: [] for card in cards}
        best = instinct
        while len(cards) > 1 and (left := samples - len(results[instinct])):
            for hands in likely_deals(self.unseen, self.table, rng, min(left, _BATCH)):
                position = position_with(self.view, hands, self.table.unplayed)
                for card in cards:
                    results[card].append(self._worth(play_out(self.table, position, card)))
            best = max(cards, key=lambda card: fsum(results[card]))
            cards = [
                card for card in cards if not _is_ahead(results[best], results[card], _OUTCLASSED)
            ]
            if instinct not in cards:
                instinct = best
        return best if _is_ahead(results[best], results[instinct], _CONVINCING) else instinct

    def _worth(self, tricks: tuple[int, ...]) -> float:
        if tricks not in self._worths:
            team = self.table.layout.team[self.seat]
            self._worths[tricks] = worth_after(self.stake, tricks, team)
        return self._worths[tricks]


def _distinct_cards(table: Table, hand: int, legal: int, keep: int) -> list[int]:
    """One card from each run that no rival card divides, since they all play alike."""
    rivals = table.rivals(hand)
    runs: dict[tuple[int, int], int] = {}
    for card in [keep, *upward(legal)]:
        suit = table.layout.deck.suit_of(card)
        runs.setdefault((suit, lowest(above(card, rivals & suit))), card)
    return list(runs.values())


def _is_ahead(first: list[float], second: list[float], standard_errors: float) -> bool:
    """Whether one card's results beat another's, on the same deals, by so much."""
    total = squares = 0.0
    for deal, result in enumerate(first):
        gap = result - second[deal]
        total += gap
        squares += gap * gap
    return total > standard_errors * sqrt(squares)
