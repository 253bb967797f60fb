"""The online table, run as its own process and reached over loopback."""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from helpers import ROOT
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import spades

CARD = re.compile(r'"([2-9TJQKA][CDHS]|BJ|LJ)"')


class Server:
    def __init__(self, folder, stack):
        self.database, self.log, self.stack = folder / "rooms.sqlite3", folder / "log", stack
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        options = ["--port", str(self.port), "--database", self.database, "--pause", "0"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "examples/online_table/server.py", *options],
                stdout=log,
                stderr=log,
            )
        for _ in range(600):
            try:
                return self.request("/choices", "GET")
            except OSError:
                assert self.process.poll() is None, self.log.read_text()
                time.sleep(0.05)
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def request(self, path, method):
        with build_opener(ProxyHandler({})).open(Request(self.url + path, method=method)) as reply:
            return json.load(reply)

    def create(self, preset="zipi-quick", level="medium"):
        return self.request(f"/rooms?preset={preset}&level={level}", "POST")["code"]

    def join(self, code, token=None):
        address = f"ws://127.0.0.1:{self.port}/rooms/{code}"
        client = Client(self.stack.enter_context(connect(address, proxy=None, max_queue=None)))
        client.ask(type="join", token=token)
        return client

    def solo_player(self, **choices):
        code = self.create(**choices)
        player = self.join(code)
        player.ask(type="sit", seat=0, name="South")
        player.ask(type="start")
        return code, player

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def stored(self, code):
        return spades.loads(self.sql("SELECT game FROM rooms WHERE code = ?", code)[0][0])


class Client:
    def __init__(self, connection):
        self.connection, self.frames = connection, []

    @property
    def view(self):
        return self.room["view"]

    def read(self):
        message = json.loads(self.connection.recv(timeout=30))
        self.frames.append(message)
        if message["type"] == "room":
            self.room = message
        return message

    def ask(self, **message):
        self.connection.send(json.dumps(message))
        return self.read()

    def move(self):
        move = self.view["legal_moves"][0] if self.room["hint"] is None else self.room["hint"]
        return self.ask(type="move", move=move, step=self.view["step"])

    def await_turn(self):
        while self.view["turn"] != self.view["seat"]:
            self.read()


@pytest.fixture
def server(tmp_path):
    with ExitStack() as stack:
        server = Server(tmp_path, stack)
        stack.callback(server.kill)
        server.start()
        yield server
    assert "Traceback" not in server.log.read_text()


def test_a_whole_match_shows_nobody_a_hidden_card(server):
    code = server.create("pagat")
    clients = [server.join(code), server.join(code.lower()), server.join(code)]
    for client, message in [
        (clients[0], {"type": "sit", "seat": 0, "name": "South"}),
        (clients[1], {"type": "sit", "seat": 1, "name": "West"}),
        (clients[1], {"type": "start"}),
    ]:
        client.connection.send(json.dumps(message))
        assert [each.read()["type"] for each in clients] == ["room"] * 3
    while (view := clients[0].view)["phase"] != "over":
        mover = clients[view["turn"]] if view["turn"] in (0, 1) else None
        for client in sorted(clients, key=lambda client: client is not mover):
            assert (client.move() if client is mover else client.read())["type"] == "room"

    states = spades.replay(server.stored(code))
    assert states[-1].winning_team == view["winning_team"] is not None
    for client, seat in zip(clients, [0, 1, None], strict=True):
        given = []
        for frame in client.frames:
            state = states[frame["view"]["step"]]
            seen = [*state.trick, *(card for trick in state.tricks for card in trick.cards)]
            if state.phase == "bidding":
                given = []
            if seat is not None and not state.face_down[seat]:
                given += state.hands[seat]  # A card passed away has still been seen.
            assert set(CARD.findall(json.dumps(frame))) <= set(map(str, seen + given))
            assert frame["token"] in (None, client.room["token"])
    assert clients[2].room["token"] is None
    assert clients[0].room["token"] != clients[1].room["token"]


def test_junk_and_out_of_turn_messages_change_nothing(server):
    code = server.create()
    south, west = server.join(code), server.join(code)
    assert west.ask(type="start")["reason"] == "cannot_start"
    south.ask(type="sit", seat=0, name="South")
    west.read()
    for seat in 0, -1, 4:
        assert west.ask(type="sit", seat=seat, name="West")["reason"] == "seat_taken"
    west.ask(type="sit", seat=1, name="West")
    west.ask(type="start")
    south.read(), south.read()
    watcher = server.join(code, token="é guess")

    for junk in ["", "{", "[]", b"\xff", "[" * 900, '{"type": "move"}', '{"type": "deal"}']:
        south.connection.send(junk)
        assert south.read()["reason"] == "malformed"
    assert south.ask(type="move", move=[3], step=1)["reason"] == "malformed"
    assert south.ask(type="move", move=14, step=1)["reason"] == "bid_not_allowed"
    assert south.ask(type="start")["reason"] == "cannot_start"
    assert west.ask(type="move", move=3, step=1, seat=0)["reason"] == "not_your_turn"
    assert watcher.ask(type="move", move=3, step=1)["reason"] == "watching"
    assert watcher.ask(type="sit", seat=2, name="Late")["reason"] == "seat_taken"
    with pytest.raises(ConnectionClosed, match="1009"):
        watcher.ask(type="move", move="x" * 2000, step=1)
    assert server.stored(code).step == 1

    assert south.ask(type="move", move=3, step=1)["view"]["bids"][0] == 3
    assert south.ask(type="move", move=3, step=1)["reason"] == "stale"
    assert server.stored(code).step == 2


def test_a_match_goes_on_after_the_server_is_killed(server):
    code, player = server.solo_player()
    for _ in range(4):
        player.await_turn()
        announced = player.move()["view"]["step"]
    server.kill()
    assert server.stored(code).step >= announced
    server.start()
    back = server.join(code, player.room["token"])
    assert back.view["hand"] == player.view["hand"]
    while not back.view["rows"]:
        back.move() if back.view["legal_moves"] else back.read()
    assert back.view["rows"][0]["hand_number"] == 1


def test_a_failed_write_or_a_damaged_save_does_not_stop_the_rest(server):
    damaged, (code, player) = server.create(), server.solo_player()
    server.kill()
    server.sql("UPDATE rooms SET game = '{' WHERE code = ?", damaged)
    server.sql(
        "CREATE TRIGGER full BEFORE INSERT ON rooms WHEN new.game LIKE '%\"1:%'"
        " BEGIN SELECT raise(ABORT, 'disk full'); END"
    )
    server.start()
    player = server.join(code, player.room["token"])
    player.move()
    with pytest.raises(TimeoutError):  # Seat 1's bid cannot be stored, so it is not announced.
        player.connection.recv(timeout=1)
    server.sql("DROP TRIGGER full")
    assert player.read()["view"]["bids"][1] is not None
    server.kill()
    assert f"Room {damaged} stays closed" in server.log.read_text()
    server.log.write_text("")


def test_rooms_are_limited_and_idle_ones_expire(server):
    codes = [server.create() for _ in range(200)]
    for status, preset in (503, "jjdd"), (422, "bridge"):
        with pytest.raises(HTTPError, match=str(status)) as refused:
            server.create(preset)
        refused.value.close()
    server.kill()
    server.sql("UPDATE rooms SET changed_at = changed_at - 86401 WHERE code = ?", codes[0])
    server.start()
    with pytest.raises(ConnectionClosed, match="4404"):
        server.join(codes[0])
    assert server.join(codes[1]).room["started"] is False
    assert server.create() not in codes[1:]


def test_watchers_are_limited_but_never_keep_a_player_out(server):
    code, player = server.solo_player()
    watchers = [server.join(code) for _ in range(51)]
    assert [each.frames[0].get("reason") for each in watchers[-2:]] == [None, "full"]
    assert server.join(code, player.room["token"]).view["seat"] == 0


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


def test_one_hand_in_a_browser_by_keyboard(server, page):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(server.url)
    page.get_by_label("Rules").select_option("spades-plus")
    page.get_by_role("button", name="Create a room").press("Enter")
    page.get_by_label("Your name").fill("<i>South</i>")
    page.locator("#sit-0").press("Enter")
    page.get_by_role("button", name="Start the match").press("Enter")

    expect(page.get_by_role("button", name="Blind Nil")).to_be_visible()
    expect(page.locator("#hand .back")).to_have_count(13)
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"Suggested: (\d|Nil)"))).to_be_visible()
    page.reload()
    expect(page.locator(".seat.south strong")).to_have_text("<i>South</i> (you)")
    page.keyboard.press("Enter")
    for cards in range(13, 0, -1):
        expect(page.locator("#hand button")).to_have_count(cards, timeout=20_000)
        expect(page.locator("#hand button:focus")).to_be_enabled(timeout=20_000)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")

    sheet = page.locator("#scores section", has_text="Hand 1")
    expect(sheet).to_be_visible(timeout=20_000)
    points = server.stored(page.url[-6:]).history[0].score.points
    shown = sheet.locator("tr:last-child td").all_text_contents()
    assert tuple(map(int, shown)) == points
    assert errors == []
