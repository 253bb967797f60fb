"""Rooms in play: who sits where, whose messages count, and the bots.

No method that changes a room awaits, so changes cannot interleave and need no lock.
"""

import asyncio
import logging
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Any

from store import Player, Record, Store

import spades
from spades import bots

MAX_ROOMS = 200
MAX_WATCHERS = 50
IDLE_SECONDS = 24 * 60 * 60
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words.


class Refused(Exception):
    """A request that the room turns down, with a reason code and a message to show."""


@dataclass(eq=False)
class Client:
    token: str = ""
    # Each connection drains its own outbox, so a slow one holds nobody up. None closes it.
    outbox: asyncio.Queue[dict[str, Any] | None] = field(default_factory=lambda: asyncio.Queue(200))

    def send(self, message: dict[str, Any] | None) -> None:
        if self.outbox.full():
            self.outbox.get_nowait()  # Every update is complete, so an old one can go.
        self.outbox.put_nowait(message)


class Room:
    def __init__(self, record: Record, store: Store, pause: float) -> None:
        self.record = record
        self.clients: set[Client] = set()
        self._store = store
        self._pause = pause
        self._changed = asyncio.Event()
        self._house = asyncio.create_task(self._play_for_the_house())

    @property
    def started(self) -> bool:
        return self.record.state.step > 0

    def seat_of(self, client: Client) -> int | None:
        for seat, player in enumerate(self.record.players):
            if player and secrets.compare_digest(player.token.encode(), client.token.encode()):
                return seat
        return None

    def join(self, client: Client, token: str) -> None:
        client.token = token
        watchers = sum(self.seat_of(other) is None for other in self.clients - {client})
        if self.seat_of(client) is None and watchers >= MAX_WATCHERS:
            raise Refused("full", "This room has all the watchers it can take.")
        self.clients.add(client)
        self._show(client)

    def sit(self, client: Client, seat: int, name: str) -> None:
        players = list(self.record.players)
        if self.started or seat not in range(len(players)) or players[seat]:
            raise Refused("seat_taken", "That seat is not free.")
        if (old_seat := self.seat_of(client)) is None:
            client.token = secrets.token_urlsafe(24)
        else:
            players[old_seat] = None
        players[seat] = Player(name, client.token)
        self._commit(players=tuple(players))

    def start(self, client: Client) -> None:
        if self.started or self.seat_of(client) is None:
            raise Refused("cannot_start", "A seated player starts the match, once.")
        self._commit(state=spades.deal(self.record.state))

    def move(self, client: Client, move: object, step: int) -> None:
        state = self.record.state
        if step != state.step:
            raise Refused("stale", "The game has moved on. Try again.")
        if (seat := self.seat_of(client)) is None:
            raise Refused("watching", "You are watching this match.")
        self._commit(state=spades.apply_move(state, move, seat=seat))

    def close(self) -> None:
        self._house.cancel()
        for client in self.clients:
            client.send(None)
        self.clients.clear()

    def _commit(self, **changes: Any) -> None:
        """Store a change, and only then adopt and announce it."""
        record = replace(self.record, changed_at=time.time(), **changes)
        self._store.save(record)
        self.record = record
        self._changed.set()
        for client in self.clients:
            self._show(client)

    def _show(self, client: Client) -> None:
        record, seat = self.record, self.seat_of(client)
        view = spades.view(record.state, seat)
        client.send(
            {
                "type": "room",
                "preset": record.preset,
                "level": record.level,
                "names": [player and player.name for player in record.players],
                "started": self.started,
                "token": None if seat is None else client.token,
                "view": view.to_dict(),
                "hint": bots.suggest_bid(view) if view.legal_bids else None,
            }
        )

    async def _play_for_the_house(self) -> None:
        """Deal, and move for the bots, whenever the match waits for nobody else."""
        while (state := self.record.state).phase is not spades.Phase.OVER:
            if not self.started or (state.turn is not None and self.record.players[state.turn]):
                self._changed.clear()
                await self._changed.wait()
                continue
            try:
                after = await self._house_move(state)
                if self.record.state is state:  # A player may have looked in the meantime.
                    self._commit(state=after)
            except Exception:
                logging.exception("Room %s could not go on, and will try again", self.record.code)
                await asyncio.sleep(1)

    async def _house_move(self, state: spades.GameState) -> spades.GameState:
        if state.turn is None:
            await asyncio.sleep(10 * self._pause)
            return spades.deal(state)
        await asyncio.sleep(self._pause * (2 if state.tricks and not state.trick else 1))
        move = await asyncio.to_thread(bots.make(self.record.level), spades.view(state, state.turn))
        return spades.apply_move(state, move, seat=state.turn)


class Lobby:
    def __init__(self, store: Store, pause: float) -> None:
        self._store = store
        self._pause = pause
        self._rooms = {record.code: Room(record, store, pause) for record in store.load_all()}

    def create(self, preset: str, level: str) -> str:
        self._expire_idle_rooms()
        if len(self._rooms) >= MAX_ROOMS:
            raise Refused("full", "Every room is taken. Try again later.")
        code = ""
        while not code or code in self._rooms:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        state = spades.new_game(spades.PRESETS[preset])
        record = Record(code, preset, level, (None,) * state.rules.players, state, time.time())
        self._store.save(record)
        self._rooms[code] = Room(record, self._store, self._pause)
        return code

    def find(self, code: str) -> Room | None:
        self._expire_idle_rooms()
        return self._rooms.get(code.strip().upper())

    def _expire_idle_rooms(self) -> None:
        for code, room in list(self._rooms.items()):
            if time.time() - room.record.changed_at > IDLE_SECONDS:
                self._store.delete(code)
                self._rooms.pop(code).close()
