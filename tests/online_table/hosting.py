"""The online table run as its own process, and ways to reach it over loopback."""

import json
import socket
import sqlite3
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

from forking import launch
from websockets.sync.client import connect

import spades

COLUMNS = "code TEXT PRIMARY KEY, preset, level, players, game, changed_at"
CODE = "MBJPHR"
NETWORK_NAME = "table.test"  # The tests' browser takes this name for the loopback address.
NAMES = "Ann", "Bob", "Cy", "Di"


class Server:
    def __init__(self, folder, stack):
        self.database, self.log, self.stack = folder / "rooms.sqlite3", folder / "log", stack
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, *options):
        # A long heartbeat, so that a busy machine is not taken for a dead connection.
        usual = ["--port", self.port, "--database", self.database, "--heartbeat", 600, "--pause", 0]
        self.process = launch([*map(str, usual), *options], self.log)
        self.stack.callback(self.kill)
        for _ in range(3000):
            with suppress(OSError):
                return self.request("/choices")[1]
            assert self.process.is_alive(), self.log.read_text()
            time.sleep(0.02)
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.join()

    def stage(self, state, names=NAMES, code=CODE, preset="zipi-classic"):
        """Store a room for the next start. A player's name is also their token."""
        players = [name and {"name": name, "token": name} for name in names[: state.rules.players]]
        row = code, preset, "medium", json.dumps(players), spades.dumps(state), time.time()
        self.sql(f"CREATE TABLE IF NOT EXISTS rooms ({COLUMNS})")
        self.sql("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?)", *row)

    def age(self, seconds):
        """Make it so long since anything happened in the staged rooms."""
        self.sql("UPDATE rooms SET changed_at = ?", time.time() - seconds)

    def host(self, state, names=NAMES, *options):
        self.stage(state, names)
        self.start(*options)

    def request(self, path, body=None):
        """The status and the answer. A request with a body is a POST."""
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("GET" if body is None else "POST", path, data)
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def create(self, preset="zipi-quick", level="medium", **changes):
        return self.request(f"/rooms?preset={preset}&level={level}", changes)[1]["code"]

    def join(self, token=None, code=CODE, port=None, **more):
        address = f"ws://127.0.0.1:{port or self.port}/rooms/{code}"
        opened = connect(address, proxy=None, max_queue=None, close_timeout=0, open_timeout=60)
        client = Client(self.stack.enter_context(opened))
        client.refusal = client.ask("join", token=token, **more)
        return client

    def sql(self, statement, *values):
        with closing(self.open_database()) as database:
            return database.execute(statement, values).fetchall()

    def open_database(self):
        return sqlite3.connect(self.database, isolation_level=None, timeout=60)

    def stored(self, code=CODE):
        return spades.loads(self.sql("SELECT game FROM rooms WHERE code = ?", code)[0][0])


class Client:
    def __init__(self, connection):
        self.connection, self.frames = connection, []

    @property
    def view(self):
        return self.room["view"]

    def read(self):
        message = json.loads(self.connection.recv(timeout=60))
        self.frames.append(message)
        if message["type"] == "room":
            self.room = message
        return message

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, "id": 1, **fields}))

    def answer(self):
        """Read until the last request is done, and give the reason if it was refused."""
        reason = None
        while (message := self.read())["type"] != "done":
            reason = message.get("reason", reason)
        return reason

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.answer()

    def now(self):
        self.ask("ping")
        return self.room

    def sit(self, seat):
        assert self.ask("sit", seat=seat) is None
        return self

    def move(self, move=None):
        self.now()
        choices = move, self.room["hint"], *self.view["legal_moves"]
        move = next(each for each in choices if each is not None)
        assert self.ask("move", move=move, step=self.view["step"]) is None

    def until(self, condition):
        while not condition(self.room):
            self.read()
        return self.room

    def await_turn(self):
        self.until(lambda room: room["view"]["turn"] == room["view"]["seat"])


class Wire:
    """A slow network to the server, which can be held up, or lose its connections in silence."""

    def __init__(self, server, delay=0.0):
        self.delay, self.flowing, self.live = delay, threading.Event(), set()
        self.flowing.set()
        self._server = server
        self._listener = server.stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._accept, daemon=True).start()
        server.stack.callback(self._stop)

    def go_silent(self):
        self.live.clear()

    def _stop(self):
        self.flowing.set()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self.live |= {near, far}
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with source, suppress(OSError):
            while data := source.recv(1 << 20):
                self.flowing.wait()
                time.sleep(self.delay)
                if source in self.live:
                    sink.sendall(data)
            if source in self.live:
                sink.shutdown(socket.SHUT_RDWR)
