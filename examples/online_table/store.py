"""Each room is stored as one row in SQLite, so that it outlives the server."""

import json
import logging
import sqlite3
from dataclasses import asdict, dataclass

import spades


@dataclass(frozen=True)
class Player:
    name: str
    token: str
    covered: bool = False  # A bot has been asked to play until this player is back.


@dataclass(frozen=True)
class Record:
    """A record is the part of a room that is stored."""

    code: str
    preset: str
    level: str  # How well the bots play.
    players: tuple[Player | None, ...]  # Once the match starts, None is a bot.
    state: spades.GameState
    changed_at: float  # A room expires a while after its last move or change of seats.

    def players_with(self, changes: dict[int, Player | None]) -> tuple[Player | None, ...]:
        return tuple(changes.get(seat, player) for seat, player in enumerate(self.players))


class NotSaved(Exception):
    """The database is locked, full or broken."""


class Store:
    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, isolation_level=None)  # Each statement commits.
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, preset TEXT, level TEXT,"
            " players TEXT, game TEXT, changed_at REAL)"
        )
        # Waiting here for a lock would stop every room, so callers try again instead.
        self._db.execute("PRAGMA busy_timeout = 0")

    def save(self, room: Record) -> None:
        players = json.dumps([player and asdict(player) for player in room.players])
        row = room.code, room.preset, room.level, players, spades.dumps(room.state), room.changed_at
        self._write("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)", *row)

    def load_all(self) -> list[Record]:
        records = []
        for code, preset, level, seated, game, at in self._db.execute("SELECT * FROM rooms"):
            try:
                players = tuple(player and Player(**player) for player in json.loads(seated))
                records.append(Record(code, preset, level, players, spades.loads(game), at))
            except (spades.InvalidRecordError, json.JSONDecodeError) as error:
                logging.error("Room %s stays closed. %s", code, error)
        return records

    def delete(self, code: str) -> None:
        self._write("DELETE FROM rooms WHERE code = ?", code)

    def close(self) -> None:
        self._db.close()

    def _write(self, statement: str, code: str, *values: object) -> None:
        try:
            self._db.execute(statement, (code, *values))
        except sqlite3.Error as error:
            logging.error("Room %s was not saved: %s", code, error)
            raise NotSaved from error
