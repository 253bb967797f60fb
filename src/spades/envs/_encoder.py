"""The numbers that stand for moves and views.

An observation is a run of parts, and a part is one or more rows of cells. Most rows have a cell
for each value that a field can hold, such as each card, and mark with a 1 those that it does hold.
The rest have a scaled number for each seat or team. Seats and teams start at the viewer's.

Trained networks depend on every position here. A change to the actions or the layout must raise
the version in both names, ``spades_v0`` and ``Spades-v0``.
"""

import operator
import reprlib
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

import spades
from spades import Draw, IllegalMoveError, Move, Phase, PlayerView, Reason, RuleSet, Suit

Observation: TypeAlias = NDArray[np.float32]
"""An observation is what :func:`encode` makes of a view."""
Mask: TypeAlias = NDArray[np.int8]
"""A mask has a 1 for each legal action, and 0 for the others."""

# NumPy's own memory, in which Python sets one cell several times as fast as it can in the array.
_Cells: TypeAlias = Any


def _parts(rules: RuleSet) -> dict[str, tuple[int, Collection[object]]]:
    """List each part in order, with its number of rows and what the cells of a row stand for.

    Each is named for a field of a view, except ``played_by``, which comes from ``tricks``.
    """
    deck, seats, teams = rules.deck, range(rules.players), range(rules.teams)
    draws, passes = rules.draw is not Draw.OFF, rules.nil_pass + rules.blind_nil_pass > 0
    return {
        "phase": (1, tuple(Phase)),
        "turn": (1, seats),
        "dealer": (1, seats),
        "leader": (1, seats),
        "hand": (1, deck),
        "offered": (1, deck if draws else ()),
        "discards": (1, deck if draws else ()),
        "passed": (1, deck if passes else ()),
        "received": (1, deck if passes else ()),
        "played": (1, deck),
        "played_by": (len(seats), deck),
        "trick": (len(seats), deck),
        "bids": (len(seats), (*range(rules.tricks_per_hand + 1), spades.BLIND_NIL)),
        "voids": (len(seats), tuple(Suit)),
        "spades_broken": (1, (True,)),
        "face_down": (1, seats),
        "bid_unseen": (1, seats),
        "hand_sizes": (1, seats),
        "pass_counts": (1, seats if passes else ()),
        "tricks_won": (1, seats),
        "contracts": (1, teams),
        "blind_contracts": (1, teams),
        "scores": (1, teams),
        "bags": (1, teams),
        "sets": (1, teams),
        "set_streaks": (1, teams),
        "hand_number": (1, (True,)),
    }


def _full_scales(rules: RuleSet) -> dict[str, int]:
    """Give each part that has a number for each seat or team, and the number that becomes 1."""
    return {
        "face_down": 1,
        "bid_unseen": 1,
        "hand_sizes": rules.tricks_per_hand,
        "pass_counts": max(rules.nil_pass, rules.blind_nil_pass),
        "tricks_won": rules.tricks_per_hand,
        "contracts": rules.tricks_per_hand,
        "scores": max(1000, rules.target or 0, -(rules.floor or 0)),
        "bags": rules.bag_limit or 10,
        "sets": rules.set_limit or 10,
        "set_streaks": rules.set_streak_limit or 10,
    }


@final
class Encoder:
    """An encoder holds one rule set's actions, and the layout of its observations."""

    def __init__(self, rules: RuleSet) -> None:
        words = spades.BLIND_NIL, spades.LOOK, spades.KEEP, spades.DISCARD
        self.moves: tuple[Move, ...] = (*rules.deck, *range(rules.tricks_per_hand + 1), *words)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self.layout: dict[str, slice] = {}
        self.size = 0
        # For each part and each of its rows, this finds the cell that stands for a value.
        self._rows: dict[str, list[dict[object, int]]] = {}
        for name, (row_count, values) in _parts(rules).items():
            start, self._rows[name] = self.size, []
            for _ in range(row_count):
                self._rows[name].append({value: at for at, value in enumerate(values, self.size)})
                self.size += len(values)
            self.layout[name] = slice(start, self.size)
        self._card_parts = [
            (name, self._rows[name][0])
            for name in ("hand", "discards", "passed", "received", "played")
            if self._rows[name][0]
        ]
        self._number_parts: list[tuple[str, int, int]] = [
            (name, self.layout[name].start, scale) for name, scale in _full_scales(rules).items()
        ]
        self._seats = rules.players
        self._last_hand = rules.max_hands or 50

    def move(self, action: object) -> Move:
        """Give the move that an action stands for, whether or not it is legal now."""
        index = whole_number(action)
        if index is None or not 0 <= index < len(self.moves):
            wanted = f"a whole number from 0 to {len(self.moves) - 1}"
            message = f"An action is {wanted}, not {reprlib.repr(action)}."
            raise IllegalMoveError(Reason.MALFORMED, message)
        return self.moves[index]

    def mask(self, legal_moves: tuple[Move, ...]) -> Mask:
        mask = np.zeros(len(self.moves), np.int8)
        cells: _Cells = mask.data
        for move in legal_moves:
            cells[self._actions[move]] = 1
        return mask

    def encode(self, view: PlayerView, viewer: int) -> Observation:
        observation = np.zeros(self.size, np.float32)
        cells: _Cells = observation.data
        self._mark_cards(cells, view, viewer)
        self._mark_table(cells, view, viewer)
        self._scale_numbers(cells, view, viewer)
        return observation

    def _mark_cards(self, cells: _Cells, view: PlayerView, viewer: int) -> None:
        for name, row in self._card_parts:
            for card in getattr(view, name) or ():
                cells[row[card]] = 1.0
        if view.offered:
            cells[self._rows["offered"][0][view.offered]] = 1.0
        rows, seats = self._rows["played_by"], self._seats
        for trick in view.tricks:
            place = trick.leader - viewer
            for card in trick.cards:
                cells[rows[place % seats][card]] = 1.0
                place += 1
        for place, card in enumerate(view.trick, (view.leader or 0) - viewer):
            cells[self._rows["trick"][place % seats][card]] = 1.0

    def _mark_table(self, cells: _Cells, view: PlayerView, viewer: int) -> None:
        rows, seats = self._rows, self._seats
        cells[rows["phase"][0][view.phase]] = 1.0
        cells[self.layout["spades_broken"].start] = view.spades_broken
        for name, seat in ("turn", view.turn), ("dealer", view.dealer), ("leader", view.leader):
            if seat is not None:
                cells[rows[name][0][(seat - viewer) % seats]] = 1.0
        bids, voids = view.bids, view.voids
        for place in range(seats):
            seat = (viewer + place) % seats
            if (bid := bids[seat]) is not None:
                cells[rows["bids"][place][bid]] = 1.0
            for suit in voids[seat]:
                cells[rows["voids"][place][suit]] = 1.0

    def _scale_numbers(self, cells: _Cells, view: PlayerView, viewer: int) -> None:
        cells[self.layout["hand_number"].start] = min(view.hand_number / self._last_hand, 1.0)
        for name, start, full_scale in self._number_parts:
            numbers: tuple[int, ...] = getattr(view, name)
            # A seat's team is its number modulo the teams, so this turns teams as it does seats.
            place = -viewer
            for number in numbers:
                if number:
                    value = number / full_scale
                    clipped = 1.0 if value > 1.0 else -1.0 if value < -1.0 else value
                    cells[start + place % len(numbers)] = clipped
                place += 1


def whole_number(value: Any) -> int | None:
    """Read an integer of any kind, such as NumPy's, or give ``None``. A bool is not one."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


# There is room for every preset. Each key keeps its rule set's deck alive, which takes up to 5 MB.
encoder_for: Final = lru_cache(maxsize=16)(Encoder)
