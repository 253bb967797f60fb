"""The lobby makes rooms, finds them by their code, and closes those that are idle."""

import asyncio
import secrets
import time
from contextlib import suppress

import house
from room import Refused, Room
from store import NotSaved, Record, Store

import spades

MAX_ROOMS = 200
IDLE_SECONDS = 24 * 60 * 60
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # Without vowels, a code cannot spell a word.


class Lobby:
    def __init__(self, store: Store, pause: float) -> None:
        self._store = store
        self._pause = pause
        self._rooms: dict[str, Room] = {}
        self._houses: dict[str, asyncio.Task[None]] = {}
        for record in store.load_all():
            self._open(record)

    def create(self, preset: str, rules: spades.RuleSet, level: str) -> str:
        self._expire_idle_rooms()
        if len(self._rooms) >= MAX_ROOMS:
            raise Refused("full", "Every room is taken. Try again later.")
        code = ""
        while not code or code in self._rooms:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        state = spades.new_game(rules)
        record = Record(code, preset, level, (None,) * rules.players, state, time.time())
        self._store.save(record)
        self._open(record)
        return code

    def find(self, code: str) -> Room | None:
        self._expire_idle_rooms()
        return self._rooms.get(code.strip().upper())

    def _open(self, record: Record) -> None:
        room = self._rooms[record.code] = Room(record, self._store)
        self._houses[record.code] = asyncio.create_task(house.keep_playing(room, self._pause))

    def _expire_idle_rooms(self) -> None:
        for code, room in list(self._rooms.items()):
            if time.time() - room.record.changed_at > IDLE_SECONDS:
                self._rooms.pop(code).close()
                self._houses.pop(code).cancel()
                with suppress(NotSaved):  # Then it expires again after the next restart.
                    self._store.delete(code)
