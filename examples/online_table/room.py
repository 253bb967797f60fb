"""One room: who is here, and the match that they play.

A room is a ``Record``, which is stored, and the clients that are connected just now. A change makes
a new record and hands it to ``commit``, which stores it and only then tells every client. So a
change that could not be stored has no effect, and can be tried again. No method awaits, so changes
cannot interleave and need no lock.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from store import NotSaved, Player, Record, Store

import spades

TURN_SECONDS = 60
# Some house rules never end a match, or throw in every hand, and a longer match is slower to save.
MAX_HANDS, MAX_STEPS = 100, 10_000


class Refused(Exception):
    """A request was turned down. The arguments are a reason code and a message to show."""


@dataclass(eq=False)
class Client:
    """A client is one connection. It plays the seat that has its token, or else watches."""

    on_change: Callable[[], None]
    id: int = field(default_factory=itertools.count().__next__)
    token: str = ""
    spares: list[str] = field(default_factory=list)  # The tokens of its browser's other tabs.
    name: str = ""
    # It has asked for the seat of the player with this token. A seat's number would not do, as the
    # seat may pass to someone else.
    asks_for: str = ""


class Room:
    def __init__(self, record: Record, store: Store) -> None:
        self.record = record
        self.last_match: Record | None = None
        self.moved_at = record.changed_at  # The time of the last deal, or move made on turn.
        self.clients: list[Client] = []
        self.match = 0  # Steps start again with each match, so this tells the matches apart.
        self.stalled = False  # This is set while a bot's move or a deal cannot be saved.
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
        """This is true when a deal is due, but the match has reached this table's limits."""
        state = self.record.state
        return state.phase is spades.Phase.DEALING and (
            len(state.scoreboard.rows) >= MAX_HANDS or state.step >= MAX_STEPS
        )

    @property
    def seconds_left(self) -> float:
        """The others must wait this much longer before a bot may play for the player on turn."""
        return self.moved_at + TURN_SECONDS - time.time()

    def seat_of(self, token: str) -> int | None:
        for seat, player in enumerate(self.record.players):
            if player and secrets.compare_digest(player.token.encode(), token.encode()):
                return seat
        return None

    def player_at(self, seat: int | None) -> Player | None:
        """Return the person in a seat. The seat may be None, or any number that a client sent."""
        return self.record.players[seat] if seat in range(len(self.record.players)) else None

    def spare_seats(self, client: Client) -> dict[int, str]:
        """Return the seats that the client's browser holds a token for, each with its token."""
        return {seat: token for token in client.spares if (seat := self.seat_of(token)) is not None}

    def watchers(self) -> list[Client]:
        return [client for client in self.clients if self.seat_of(client.token) is None]

    def is_away(self, seat: int | None) -> bool:
        """Say whether the seat has a player, who has no connection to the room."""
        player = self.player_at(seat)
        return player is not None and all(client.token != player.token for client in self.clients)

    def bot_plays(self, seat: int) -> bool:
        player = self.player_at(seat)
        return player is None or player.covered

    def is_absent(self, seat: int | None) -> bool:
        """Say whether the seat's player is away, or seems to have walked off with the page open."""
        player = self.player_at(seat)
        overdue = seat == self.record.state.turn and self.seconds_left <= 0
        return player is not None and (self.is_away(seat) or player.covered or overdue)

    def welcome_back(self, client: Client) -> None:
        """A person has acted at this client, so no bot or asker may have their seat any longer."""
        seat = self.seat_of(client.token)
        if (player := self.player_at(seat)) and self.is_absent(seat):
            # This change alone holds before it is stored: no bot may play for someone who is back.
            players = self.record.players_with({seat: replace(player, covered=False)})
            self.record = replace(self.record, players=players)
            self._save_when_possible()
            self.announce(returned=client.token)

    def commit(self, claimer: int | None = None, by: int | None = None, **changes: Any) -> None:
        """Store these changes to the record, and only then adopt and announce them.

        ``by`` is the seat of a player who has moved. A look can be made out of turn, and it then
        gives the player on turn no more time.
        """
        record = replace(self.record, changed_at=time.time(), **changes)
        self._store.save(record)
        if record.state.step < self.record.state.step:  # Only a new match counts from 0 again.
            self.match, self.last_match = self.match + 1, self.record
        if record.state is not self.record.state and by in (None, self.record.state.turn):
            self.claimer, self.moved_at = claimer, record.changed_at
        self.record, self.stalled = record, False
        self.announce()

    def announce(self, returned: str = "") -> None:
        """Drop the requests for seats that have lapsed, and tell everyone how the room stands.

        ``returned`` is the token of a player who is back, though their minute may be up.
        """
        for client in self.clients:
            wanted = client.asks_for
            if wanted == returned or not (self.in_play and self.is_absent(self.seat_of(wanted))):
                client.asks_for = ""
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
