"""One room: who is here, and the match that they play.

No method awaits, so changes cannot interleave and need no lock. A failed one can be tried again.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from store import NotSaved, Record, Store

import spades

TURN_SECONDS = 60
# Some house rules never end a match, or throw in every hand, and a longer match is slower to save.
MAX_HANDS, MAX_STEPS = 100, 10_000


class Refused(Exception):
    """A request that is turned down, with a reason code and a message to show."""


@dataclass(eq=False)
class Client:
    """One connection. It plays the seat that has its token, or else watches."""

    on_change: Callable[[], None]
    id: int = field(default_factory=itertools.count().__next__)
    token: str = ""
    spares: list[str] = field(default_factory=list)  # The tokens of its browser's other tabs.
    name: str = ""
    wants: int | None = None  # The seat that it has asked the players for.


class Room:
    def __init__(self, record: Record, store: Store) -> None:
        self.record = record
        self.last_match: Record | None = None
        self.clients: list[Client] = []
        self.match = 0  # Steps start again with each match, so this tells the matches apart.
        self.stalled = False  # Whether the last try at a bot's move or a deal failed.
        self.claimer: int | None = None  # The seat whose claim has just ended the hand.
        self.closed = False
        self.changed = asyncio.Event()
        self._store = store

    @property
    def started(self) -> bool:
        return self.record.state.step > 0

    @property
    def in_play(self) -> bool:
        return self.started and self.record.state.phase is not spades.Phase.OVER

    @property
    def too_long(self) -> bool:
        """Whether a deal is due that this table will not make."""
        state = self.record.state
        return state.phase is spades.Phase.DEALING and (
            len(state.scoreboard.rows) >= MAX_HANDS or state.step >= MAX_STEPS
        )

    @property
    def seconds_left(self) -> float:
        """Until the others need wait no longer for the player on turn."""
        return self.record.changed_at + TURN_SECONDS - time.time()

    def seat_of(self, token: str) -> int | None:
        for seat, player in enumerate(self.record.players):
            if player and secrets.compare_digest(player.token.encode(), token.encode()):
                return seat
        return None

    def spare_seats(self, client: Client) -> dict[int, str]:
        return {seat: token for token in client.spares if (seat := self.seat_of(token)) is not None}

    def watchers(self) -> list[Client]:
        return [client for client in self.clients if self.seat_of(client.token) is None]

    def is_away(self, seat: int) -> bool:
        player = self.record.players[seat]
        return player is not None and all(client.token != player.token for client in self.clients)

    def is_bots(self, seat: int) -> bool:
        player = self.record.players[seat]
        return player is None or player.covered

    def is_absent(self, seat: int) -> bool:
        """Whether that seat's player is away, or has walked off with the page open."""
        player = dict(enumerate(self.record.players)).get(seat)
        overdue = seat == self.record.state.turn and self.seconds_left <= 0
        return player is not None and (self.is_away(seat) or player.covered or overdue)

    def acting_seat(self, client: Client) -> int:
        """The seat of a player who is doing something, and so needs no bot to stand in."""
        if (seat := self.seat_of(client.token)) is None:
            raise Refused("watching", "Take a seat first.")
        if (player := self.record.players[seat]) and player.covered:
            # This alone holds before it is stored: no bot may play for someone who is back.
            players = self.record.players_with({seat: replace(player, covered=False)})
            self.record = replace(self.record, players=players, changed_at=time.time())
            self._save_when_possible()
            self.announce()
        return seat

    def start(self, client: Client) -> None:
        self.acting_seat(client)
        if not self.started:  # Two players may well press the button together.
            self.commit(state=spades.deal(self.record.state))

    def again(self, client: Client) -> None:
        """Go back to choosing seats, with the result still on show."""
        self.acting_seat(client)
        if self.started and not self.in_play:
            self.commit(state=spades.new_game(self.record.state.rules))

    def move(self, client: Client, move: object, step: int) -> None:
        seat = self.acting_seat(client)
        self.commit(state=spades.apply_move(self.record.state, move, seat=seat, step=step))

    def claim(self, client: Client, step: int) -> None:
        seat = self.acting_seat(client)
        self.commit(claimer=seat, state=spades.claim(self.record.state, seat=seat, step=step))

    def resign(self, client: Client) -> None:
        seat = self.acting_seat(client)
        self.commit(state=spades.resign(self.record.state, seat=seat))

    def commit(self, claimer: int | None = None, **changes: Any) -> None:
        """Store a change, and only then adopt and announce it."""
        record = replace(self.record, changed_at=time.time(), **changes)
        self._store.save(record)
        if record.state.step < self.record.state.step:
            self.match, self.last_match = self.match + 1, self.record
        if record.state is not self.record.state:
            self.claimer = claimer
        self.record, self.stalled = record, False
        self.announce()

    def announce(self) -> None:
        self.changed.set()
        for client in self.clients:
            client.on_change()

    def close(self) -> None:
        self.closed = True
        self.announce()

    def _save_when_possible(self) -> None:
        try:
            self._store.save(self.record)
        except NotSaved:
            asyncio.get_running_loop().call_later(1, self._save_when_possible)
