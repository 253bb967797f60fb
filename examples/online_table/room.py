"""One room: who sits where, who is here, and what each of them may change.

No method awaits, so changes cannot interleave and need no lock. A failed one can be tried again.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from store import NotSaved, Player, Record, Store

import spades

MAX_WATCHERS = 50


class Refused(Exception):
    """A request that is turned down, with a reason code and a message to show."""


@dataclass(eq=False)
class Client:
    """One connection. It plays the seat that has its token, or else watches."""

    on_change: Callable[[], None]
    token: str = ""
    spares: list[str] = field(default_factory=list)  # The tokens of its browser's other tabs.
    name: str = ""


class Room:
    def __init__(self, record: Record, store: Store) -> None:
        self.record = record
        self.clients: list[Client] = []
        self.match = 0  # Steps start again with each match, so this tells the matches apart.
        self.stalled = False  # Whether the last try at a bot's move or a deal failed.
        self.closed = False
        self.changed = asyncio.Event()
        self._store = store

    @property
    def started(self) -> bool:
        return self.record.state.step > 0

    @property
    def in_play(self) -> bool:
        return self.started and self.record.state.phase is not spades.Phase.OVER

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
        return player is None or (player.covered and self.is_away(seat))

    def join(self, client: Client, token: str | None, spares: list[str]) -> None:
        client.spares = spares
        if token is None:  # A new tab gets its browser's seat, if just one is going unused.
            unused = [each for seat, each in self.spare_seats(client).items() if self.is_away(seat)]
            token = unused[0] if len(unused) == 1 else ""
        if self.seat_of(token) is None and len(self.watchers()) >= MAX_WATCHERS:
            raise Refused("full", "This room has all the watchers it can take.")
        self.clients.append(client)
        self._resume(client, token)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.announce()

    def sit(self, client: Client, seat: int, name: str) -> None:
        if token := self.spare_seats(client).get(seat):
            self._resume(client, token)
            return
        players, old_seat = self.record.players, self.seat_of(client.token)
        if seat not in range(len(players)) or players[seat]:
            raise Refused("seat_taken", "That seat is not free.")
        if old_seat is not None and self.started:
            raise Refused("seated", "You cannot change seats once the cards are dealt.")
        if old_seat is None:
            client.token = secrets.token_urlsafe(24)
        client.name = name or client.name
        self._reseat({old_seat: None, seat: Player(client.name, client.token)})

    def rename(self, client: Client, name: str) -> None:
        if name != client.name and (seat := self.seat_of(client.token)) is not None:
            self._reseat({seat: Player(name, client.token)})
        client.name = name
        self.announce()

    def clear(self, client: Client, seat: int) -> None:
        if self.in_play or seat not in range(len(self.record.players)):
            raise Refused("cannot_clear", "A seat can be cleared only before or after a match.")
        if not self.is_away(seat):
            self._seat_needed(client)
        self._reseat({seat: None})

    def cover(self, client: Client, seat: int) -> None:
        self._seat_needed(client)
        player = dict(enumerate(self.record.players)).get(seat)
        if player is None or not self.is_away(seat):
            raise Refused("not_away", "A bot can only stand in for a player who is away.")
        self._reseat({seat: replace(player, covered=True)})

    def start(self, client: Client) -> None:
        self._seat_needed(client)
        if not self.in_play:  # Two players may well press Start together.
            self.commit(state=spades.deal(spades.new_game(self.record.state.rules)))

    def move(self, client: Client, move: object, step: int) -> None:
        seat = self._seat_needed(client)
        self.commit(state=spades.apply_move(self.record.state, move, seat=seat, step=step))

    def resign(self, client: Client) -> None:
        self.commit(state=spades.resign(self.record.state, seat=self._seat_needed(client)))

    def commit(self, **changes: Any) -> None:
        """Store a change, and only then adopt and announce it."""
        record = replace(self.record, changed_at=time.time(), **changes)
        self._store.save(record)
        if record.state.step < self.record.state.step:
            self.match += 1
        self.record, self.stalled = record, False
        self.announce()

    def announce(self) -> None:
        self.changed.set()
        for client in self.clients:
            client.on_change()

    def close(self) -> None:
        self.closed = True
        self.announce()

    def _seat_needed(self, client: Client) -> int:
        if (seat := self.seat_of(client.token)) is None:
            raise Refused("watching", "Take a seat first.")
        return seat

    def _reseat(self, changes: dict[int | None, Player | None]) -> None:
        seats = enumerate(self.record.players)
        self.commit(players=tuple(changes.get(seat, player) for seat, player in seats))

    def _resume(self, client: Client, token: str) -> None:
        client.token = token
        if (seat := self.seat_of(token)) is not None and (player := self.record.players[seat]):
            client.name = player.name
            if player.covered:
                with suppress(NotSaved):  # No bot plays for someone who is here in any case.
                    self._reseat({seat: replace(player, covered=False)})
        self.announce()
