"""The numbers that stand for moves and views.

An observation is a run of parts. A part is a row of cells, or a row for each seat or team. A row
either has a cell for each value that a field can hold, such as each card, and marks with a 1 those
that it does hold, or it is one cell with a switch or a scaled number.

A view is encoded with seat 0's rows first, and then the rows are turned to start at the viewer's.
Most fields are steady: they are the same for every seat, and all through a trick. An encoder keeps
the last steady fields that it encoded, which saves it most of the work for the rest of that trick.

Trained networks depend on every position here. A change to the actions or the layout must raise
the version in both names, ``spades_v0`` and ``Spades-v0``.
"""

import operator
import reprlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

import spades
from spades import Card, Draw, IllegalMoveError, Move, Phase, PlayerView, Reason, RuleSet, Suit
from spades._input import integer

Observation: TypeAlias = NDArray[np.float32]
"""An observation is what :func:`encode` makes of a view."""
Mask: TypeAlias = NDArray[np.int8]
"""A mask has a 1 for each legal action, and 0 for the others."""

# This is a memoryview of an array. Setting one cell through it is quicker than through NumPy.
_Cells: TypeAlias = Any

_ONE_CELL: Final = (None,)
_OWN_CARDS: Final = "hand", "discards", "passed", "received"
# These and the fields in _full_scales must be all that Encoder._encode_steady reads.
_STEADY_FIELDS: Final = "tricks", "played", "phase", "dealer", "leader", "hand_number", "bids"


def _parts(rules: RuleSet) -> dict[str, tuple[int, Sequence[object]]]:
    """List each part in order, with its number of rows and what the cells of a row stand for.

    Each is named for a field of a view, except ``played_by``, which comes from ``tricks``.
    """
    deck, seats, teams = rules.deck, rules.players, rules.teams
    draws, passes = rules.draw is not Draw.OFF, rules.nil_pass + rules.blind_nil_pass > 0
    return {
        "phase": (1, tuple(Phase)),
        "turn": (seats, _ONE_CELL),
        "dealer": (seats, _ONE_CELL),
        "leader": (seats, _ONE_CELL),
        "hand": (1, deck),
        "offered": (1, deck if draws else ()),
        "discards": (1, deck if draws else ()),
        "passed": (1, deck if passes else ()),
        "received": (1, deck if passes else ()),
        "played": (1, deck),
        "played_by": (seats, deck),
        "trick": (seats, deck),
        "bids": (seats, (*range(rules.tricks_per_hand + 1), spades.BLIND_NIL)),
        "voids": (seats, tuple(Suit)),
        "spades_broken": (1, _ONE_CELL),
        "face_down": (seats, _ONE_CELL),
        "bid_unseen": (seats, _ONE_CELL),
        "hand_sizes": (seats, _ONE_CELL),
        "pass_counts": (seats, _ONE_CELL if passes else ()),
        "tricks_won": (seats, _ONE_CELL),
        "contracts": (teams, _ONE_CELL),
        "blind_contracts": (teams, _ONE_CELL if rules.blind_bid_min else ()),
        "scores": (teams, _ONE_CELL),
        "bags": (teams, _ONE_CELL),
        "sets": (teams, _ONE_CELL),
        "set_streaks": (teams, _ONE_CELL),
        "hand_number": (1, _ONE_CELL),
    }


def _full_scales(rules: RuleSet) -> dict[str, int]:
    """Give each steady field that has a number for each seat or team, and the number that is 1."""
    return {
        "face_down": 1,
        "bid_unseen": 1,
        "pass_counts": max(rules.nil_pass, rules.blind_nil_pass),
        "tricks_won": rules.tricks_per_hand,
        "contracts": rules.tricks_per_hand,
        "blind_contracts": 1,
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
        self._rules = rules
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self.layout: dict[str, slice] = {}
        self.size = 0
        # For each part and each of its rows, this finds the cell that stands for a value.
        self._rows: dict[str, list[dict[object, int]]] = {}
        grids = []
        for name, (row_count, values) in _parts(rules).items():
            start, self.size = self.size, self.size + row_count * len(values)
            grid = np.arange(start, self.size).reshape(row_count, len(values))
            self.layout[name] = slice(start, self.size)
            self._rows[name] = [dict(zip(values, row, strict=True)) for row in grid.tolist()]
            grids.append(grid)
        # For each viewer, this lists the cells in the order that its observation has them.
        # A seat's team is its number modulo the teams, so teams' rows turn just as seats' do.
        self._turned_for = [
            np.concatenate([np.roll(grid, -viewer, axis=0).ravel() for grid in grids])
            for viewer in range(rules.players)
        ]
        self._starts: dict[str, int] = {name: part.start for name, part in self.layout.items()}
        in_use = {name for name, rows in self._rows.items() if rows[0]}
        self._own_cards = [name for name in _OWN_CARDS if name in in_use]
        self._scales = {name: n for name, n in _full_scales(rules).items() if name in in_use}
        self._steady_fields = operator.attrgetter(*_STEADY_FIELDS, *self._scales)
        self._last_steady: tuple[object, Observation] = None, np.zeros(0, np.float32)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the rules, since the rest follows from them."""
        return Encoder, (self._rules,)

    def move(self, action: object) -> Move:
        """Give the move that an action stands for, whether or not it is legal now."""
        index = integer(action)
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
        """Add the rest of a view to a copy of its steady fields, and turn that to the viewer."""
        fields, last = self._steady_fields(view), self._last_steady
        if fields != last[0]:
            last = self._last_steady = fields, self._encode_steady(view)
        observation = last[1].copy()
        cells: _Cells = observation.data
        rows, starts = self._rows, self._starts
        for name in self._own_cards:
            row = rows[name][0]
            for card in getattr(view, name) or ():
                cells[row[card]] = 1.0
        if view.offered:
            cells[rows["offered"][0][view.offered]] = 1.0
        if view.turn is not None:
            cells[starts["turn"] + view.turn] = 1.0
        _mark_trick(cells, rows["trick"], view.leader or 0, view.trick)
        for seat, suits in enumerate(view.voids):
            for suit in suits:
                cells[rows["voids"][seat][suit]] = 1.0
        cells[starts["spades_broken"]] = view.spades_broken
        _scale(cells, starts["hand_sizes"], view.hand_sizes, self._rules.tricks_per_hand)
        return observation.take(self._turned_for[viewer])

    def _encode_steady(self, view: PlayerView) -> Observation:
        observation = np.zeros(self.size, np.float32)
        cells: _Cells = observation.data
        rows, starts = self._rows, self._starts
        cells[rows["phase"][0][view.phase]] = 1.0
        cells[starts["dealer"] + view.dealer] = 1.0
        if view.leader is not None:
            cells[starts["leader"] + view.leader] = 1.0
        played = rows["played"][0]
        for card in view.played:
            cells[played[card]] = 1.0
        for trick in view.tricks:
            _mark_trick(cells, rows["played_by"], trick.leader, trick.cards)
        for seat, bid in enumerate(view.bids):
            if bid is not None:
                cells[rows["bids"][seat][bid]] = 1.0
        for name, full_scale in self._scales.items():
            _scale(cells, starts[name], getattr(view, name), full_scale)
        _scale(cells, starts["hand_number"], (view.hand_number,), self._rules.max_hands or 50)
        return observation


def _mark_trick(
    cells: _Cells, rows: list[dict[object, int]], leader: int, cards: tuple[Card, ...]
) -> None:
    seat = leader - len(rows)  # Counted from the end of the rows, it can go round the table once.
    for card in cards:
        cells[rows[seat][card]] = 1.0
        seat += 1


def _scale(cells: _Cells, cell: int, numbers: tuple[int, ...], full_scale: int) -> None:
    """Write numbers from a cell on, each as a share of the full scale, clipped at 1 and -1."""
    for number in numbers:
        if number:
            share = number / full_scale
            cells[cell] = 1.0 if share > 1.0 else -1.0 if share < -1.0 else share
        cell += 1


# An encoder is slow to make, so there is room for every preset's. Each keeps its rule set's deck
# alive, which takes up to 5 MB.
encoder_for: Final = lru_cache(maxsize=16)(Encoder)
