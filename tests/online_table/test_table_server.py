"""What the online table's server sends, refuses and stores."""

import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import pairwise
from pathlib import Path

import pytest
from helpers import choice, finish_hand, play, position
from hosting import CODE, Wire
from websockets.exceptions import ConnectionClosed

import spades

CARD = re.compile(r'(?<=")(?:[2-9TJQKA][CDHS]|BJ|LJ)(?=")|\w+ of (?:clubs|diamonds|hearts|spades)')
ALONE = "Ann", None, None, None


def play_on(watcher, players, until):
    """Move for each of the `players`, by seat, whenever the watcher sees that it is their turn."""
    while not until(view := watcher.view):
        if view["turn"] in players:
            players[view["turn"]].move()
        watcher.until(lambda room, step=view["step"]: room["view"]["step"] > step)


def test_a_whole_match_shows_nobody_a_hidden_card(server):
    rules = spades.PAGAT.replace(max_hands=2, blind_nil_threshold=0)
    server.host(spades.deal(spades.new_game(rules)), ("Ann", "Bob", None, None))
    ann, bob = server.join("Ann"), server.join("Bob", CODE.lower())
    ann.move("blind nil")  # So there is a pass to hide.
    watcher = server.join()
    play_on(watcher, {0: ann, 1: bob}, lambda view: view["phase"] == "over")

    states = spades.replay(server.stored())
    assert states[-1].winning_team == watcher.view["winning_team"] is not None
    for client, seat, token in (ann, 0, "Ann"), (bob, 1, "Bob"), (watcher, None, None):
        client.now()
        for frame in (frame for frame in client.frames if frame["type"] == "room"):
            story = frame.pop("story")
            for step, shown in (frame["view"]["step"], frame), *((e["step"], e) for e in story):
                assert cards_in(shown) <= cards_seen(states[: step + 1], seat)
            assert frame["token"] == token


def cards_in(data):
    return {spades.Card.parse(text) for text in set(CARD.findall(json.dumps(data)))}


def cards_seen(states, seat):
    """The cards of the last state's hand that were played, or were in that seat's sight."""
    now = states[-1]
    seen = {*now.trick, *(card for trick in now.tricks for card in trick.cards)}
    for state in states:
        if seat is not None and state.hand_number == now.hand_number and not state.face_down[seat]:
            seen.update(state.hands[seat])
    return seen


@pytest.mark.parametrize("draw", ["seen_discards", "unseen_discards"])
def test_a_draw_shows_nobody_the_other_pile_or_an_unseen_discard(server, draw):
    deck = spades.TWO_HANDED.deck
    piles = deck[::2], deck[1::2]
    state = spades.deal(spades.new_game(spades.TWO_HANDED.replace(draw=draw)), piles)
    server.host(state, ("Ann", "Bob"))
    clients = server.join("Ann"), server.join("Bob"), server.join()
    seen = [set(), set(), set()]
    for place in range(0, 26, 2):
        for seat, pile in enumerate(piles):
            seen[seat].add(pile[place])
            for client, allowed in zip(clients, seen, strict=True):
                client.now()
                assert cards_in(client.frames) <= allowed
                client.frames.clear()
            keeps = (place + seat) % 3 > 0
            clients[seat].move("keep" if keeps else "discard")
            if draw == "seen_discards" or not keeps:
                seen[seat].add(pile[place + 1])
    assert [cards_in(client.now()) for client in clients] == seen
    assert clients[0].view["phase"] == "bidding"


def test_a_seats_token_is_sent_to_nobody_else(server):
    server.start()
    code = server.create()
    clients = [server.join(code=code) for _ in range(3)]
    for seat in 0, 1:
        clients[seat].ask("sit", seat=seat)
    clients[0].ask("start")
    clients[0].move()
    tokens = [client.now()["token"] for client in clients[:2]]
    sent = [[token in json.dumps(client.frames) for token in tokens] for client in clients]
    assert sent == [[True, False], [False, True], [False, False]]


def test_no_deal_repeats_in_another_room_or_match(server):
    server.start()
    deals = []
    for code in server.create(level="easy"), server.create(level="easy"):
        player = server.join(code=code)
        player.ask("sit", seat=0)
        for _ in range(2):
            player.ask("start")
            play_on(
                player, {0: player}, lambda view: view["hand_number"] == 2 and view["turn"] == 0
            )
            player.ask("resign")
            states = spades.replay(server.stored(code))
            deals += [now.hands for last, now in pairwise(states) if last.turn is None]
            player.ask("again")
    assert len(set(deals)) == len(deals) == 8


def test_the_bots_play_at_the_level_that_was_chosen(server):
    server.start()
    for level in "random", "easy", "medium":
        code = server.create(level=level)
        player = server.join(code=code)
        player.ask("sit", seat=0)
        player.ask("start")
        play_on(player, {0: player}, lambda view: view["rows"])
        steps = pairwise(spades.replay(server.stored(code)))
        turns = [(last, now) for last, now in steps if last.turn and last.hand_number == 1]
        # These two levels leave nothing to chance, so each knows its own play.
        for known in "easy", "medium":
            same = all(play(last, [choice(known, last)]) == now for last, now in turns)
            assert same == (known == level), (level, known)


def test_junk_and_requests_out_of_place_change_nothing(server):
    server.start()
    code = server.create()
    south, west = server.join(code=code), server.join(code=code)
    assert west.ask("start") == "watching"
    south.sit(0)
    assert west.ask("clear", seat=0) == "watching"
    for seat in 0, -1, 4:
        assert west.ask("sit", seat=seat) == "seat_taken"
    west.ask("sit", seat=1)
    west.ask("start")
    dealt = server.sql("SELECT * FROM rooms")
    watcher = server.join("é guess", code, spares=["", "é"])

    for junk in ["", "{", "[]", b"\xff", "[" * 900, '{"type": "move"}', '{"type": "deal"}']:
        south.now()
        south.connection.send(junk)
        assert south.read()["reason"] == "malformed"
    assert south.ask("move", move=[3], step=1) == "malformed"
    assert south.ask("move", move=14, step=1) == "bid_not_allowed"
    assert south.ask("claim", step=1) == "wrong_phase"
    assert south.ask("start") is south.ask("again") is watcher.ask("again") is None
    assert south.ask("join") == "not_joined"
    assert south.ask("sit", seat=2) == "seated"
    assert south.ask("clear", seat=1) == "cannot_clear"
    for seat in 1, 2, -1, 4:
        assert south.ask("cover", seat=seat) == watcher.ask("ask", seat=seat) == "not_away"
        assert south.ask("give", seat=seat, to=0) == "not_away"
    assert west.ask("move", move=3, step=1, seat=0) == "not_your_turn"
    for kind in "move", "claim", "resign", "cover", "give", "start", "back":
        assert watcher.ask(kind, move=3, step=1, seat=0, to=0) == "watching"
    assert watcher.ask("sit", seat=1) == "seat_taken"
    with pytest.raises(ConnectionClosed, match="1009"):
        watcher.ask("move", move="x" * 2000, step=1)
    assert server.sql("SELECT * FROM rooms") == dealt

    assert south.ask("move", move=3, step=1) is None
    assert south.ask("move", move=3, step=1) == "stale"
    assert server.stored(code).bids == (3, None, None, None)


def test_a_late_request_does_not_land_in_the_next_match(server):
    server.host(position())
    ann, bob = server.join("Ann"), server.join("Bob")
    match = ann.room["match"]
    bob.ask("resign")
    bob.ask("again")
    assert ann.ask("again", match=match) is None  # They pressed it together.
    bob.ask("start")
    assert ann.ask("move", move=3, step=1, match=match) == "stale"
    assert ann.ask("resign", match=match) == "stale"
    assert ann.ask("move", move=3, step=1, match=ann.room["match"]) is None


def test_a_bot_stands_in_across_a_restart_and_only_until_the_owner_is_back(server):
    server.host(position())
    ann = server.join("Ann")
    ann.ask("cover", seat=1)
    server.kill()
    server.start()
    ann = server.join("Ann")
    assert server.join().ask("sit", seat=1) == "seat_taken"
    ann.move(3)
    ann.until(lambda room: room["view"]["turn"] == 2)
    server.join("Bob").connection.close()
    ann.until(lambda room: not room["seats"][1]["away"])
    assert not ann.until(lambda room: room["seats"][1]["away"])["seats"][1]["bot"]


def test_a_return_counts_although_the_database_is_locked(server):
    server.host(position())
    ann = server.join("Ann")
    ann.ask("cover", seat=1)
    with closing(server.open_database()) as lock:
        lock.execute("BEGIN IMMEDIATE")
        server.join("Bob").connection.close()
        ann.until(lambda room: not room["seats"][1]["away"])
        assert not ann.until(lambda room: room["seats"][1]["away"])["seats"][1]["bot"]
    deadline = time.monotonic() + 30
    while json.loads(server.sql("SELECT players FROM rooms")[0][0])[1]["covered"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_player_who_is_here_has_a_minute_on_turn(server):
    server.stage(position())
    staged = time.time()
    server.age(58)
    server.start()
    _, bob, _ = map(server.join, ["Ann", "Bob", "Cy"])
    bob.now()
    bob.until(lambda room: room["seats"][0]["absent"])  # It is sent with nobody asking.
    assert time.time() - staged > 1.5
    assert bob.ask("cover", seat=2) == "not_away"
    assert bob.ask("cover", seat=0) is None
    assert not bob.until(lambda room: room["view"]["turn"] == 1)["seats"][1]["absent"]


def test_only_a_move_restarts_the_minute(server):
    server.stage(position(), ("Ann", "Bob", None, "Di"))
    server.age(60)
    server.start()
    ann, bob = server.join("Ann"), server.join("Bob")
    ann.ask("name", name="Annie")
    bob.ask("cover", seat=3)
    server.join("Di")
    server.join().sit(2)
    assert bob.now()["seats"][0]["absent"]
    ann.move(3)
    assert (bob.now()["view"]["turn"], bob.room["seats"][1]["absent"]) == (1, False)


def test_a_look_restarts_the_minute_only_for_the_player_who_looks(server):
    server.stage(position(blind_nil_threshold=0))
    server.age(60)
    server.start()
    ann, bob = server.join("Ann"), server.join("Bob")
    bob.move("look")
    assert bob.room["seats"][0]["absent"]
    ann.move("look")
    assert not ann.room["seats"][0]["absent"]


@pytest.mark.parametrize("act", ["sit", "name", "clear", "start"])
def test_whatever_a_person_does_ends_the_bots_cover(server, act):
    server.host(position(), ("Ann", "Bob", None, "Di"))
    ann = server.join("Ann")
    for kind in "cover", "resign", "again":
        assert ann.ask(kind, seat=1) is None
    bob = server.join("Bob", automatic=True)
    assert bob.now()["seats"][1]["bot"]
    assert bob.ask(act, seat=2 if act == "sit" else 3, name="Bobby") is None
    assert not bob.room["seats"][bob.view["seat"]]["bot"]


def test_a_move_that_comes_too_late_still_ends_the_bots_cover(server):
    server.host(position())
    server.join("Ann").ask("cover", seat=1)
    bob = server.join("Bob", automatic=True)
    assert bob.ask("move", move=3, step=0) == "stale"
    assert not bob.room["seats"][1]["bot"]


def test_a_request_lapses_when_the_player_returns_although_their_minute_is_up(server):
    server.stage(position())
    server.age(60)
    server.start()
    asker = server.join()
    asker.ask("ask", seat=0)
    server.join("Ann", automatic=True)
    assert asker.now()["seats"][0]["asked"]
    ann = server.join("Ann")
    assert not asker.now()["seats"][0]["asked"]

    asker.ask("ask", seat=0)  # The asker may be Ann's other device, so she can give it her seat.
    assert ann.ask("give", seat=0, to=ann.now()["seats"][0]["asker"]["id"]) is None
    assert asker.now()["view"]["seat"] == 0


def test_a_request_for_a_seat_lapses_for_good(server):
    server.host(position())
    ann, asker, rival = server.join("Ann"), server.join(), server.join()

    def ask(client, seat):
        assert client.ask("ask", seat=seat) is None
        return ann.now()["seats"][seat]["asker"]["id"]

    def give_once_away(seat, to):
        ann.now()
        ann.until(lambda room: room["seats"][seat]["away"])
        return ann.ask("give", seat=seat, to=to)

    asker_id = ask(asker, 1)
    server.join("Bob").connection.close()
    assert give_once_away(1, asker_id) == "not_asked"

    ask(asker, 2)
    assert give_once_away(2, ask(rival, 2)) is None
    rival.connection.close()
    assert give_once_away(2, asker_id) == "not_asked"

    ask(asker, 3)
    for kind in "resign", "again", "start":
        ann.ask(kind)
    assert give_once_away(3, asker_id) == "not_asked"
    assert give_once_away(3, ask(asker, 3)) is None


def test_a_seat_is_given_only_to_whoever_asked_and_its_old_token_is_void(server):
    server.host(position())
    ann, asker, other = server.join("Ann"), server.join(), server.join()
    other.ask("ask", seat=2)
    asker.ask("ask", seat=1)
    ids = [ann.now()["seats"][seat]["asker"]["id"] for seat in (1, 2)]
    assert ann.ask("give", seat=1, to=ids[1]) == "not_asked"
    assert ann.ask("give", seat=1, to=ids[0]) is None
    assert (asker.now()["view"]["seat"], other.now()["view"]["hand"]) == (1, None)
    assert asker.room["token"] not in json.dumps(ann.frames + other.frames)
    assert server.join("Bob").view["seat"] is None


def test_a_bot_that_was_thinking_does_not_move_for_whoever_has_taken_its_seat(server):
    server.stage(position(), code="OTHER", names=(None, "Bob", "Cy", "Di"))
    server.host(position(), ("Ann", "Bob", "Cy", "Di"), "--pause", "0.3")
    bob = server.join("Bob")
    bob.send("cover", seat=0)
    bob.send("ping")
    bob.answer()
    ann = server.join("Ann")
    step = ann.view["step"]  # On a busy machine the bot may have been quicker.
    clock = server.join("Bob", "OTHER")
    clock.ask("cover", seat=2)
    clock.await_turn()
    clock.move()
    clock.until(lambda room: room["view"]["turn"] == 3)  # A pause that began later has run out.
    assert ann.now()["view"]["step"] == step


def test_a_player_whose_connection_dies_in_silence_is_shown_as_away(server):
    server.host(position(), ("Ann", "Bob", None, None), "--heartbeat", "2")
    wire = Wire(server)
    server.join("Bob", port=wire.port)
    wire.go_silent()
    deadline = time.monotonic() + 30  # Short of the web server's own limit.
    while not looked_in(server)["seats"][1]["away"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def looked_in(server):
    client = server.join()
    client.connection.close()
    return client.room


def test_a_match_goes_on_after_the_server_is_killed(server):
    server.host(position(), ALONE)
    player = server.join("Ann")
    for _ in range(4):
        player.await_turn()
        player.move()
    server.kill()
    assert server.stored().step >= player.view["step"]
    server.start()
    back = server.join("Ann")
    assert back.view["hand"] == player.view["hand"]
    play_on(server.join(), {0: back}, lambda view: view["rows"])
    assert server.stored().history[0].score.points == tuple(back.now()["view"]["rows"][0]["points"])


def start_from_sample(server, release):
    with closing(server.open_database()) as database:
        database.executescript(Path(__file__).with_name(f"rooms-{release}.sql").read_text("utf-8"))
    server.age(0)
    server.start()


def test_rooms_stored_by_0_3_0_still_open(server):
    start_from_sample(server, "0.3.0")
    waiting, playing, over = (server.join("sample", c) for c in ["RFSXZG", "MZDTHF", "DDWRJV"])
    assert (waiting.room["names"], waiting.room["level"]) == ([None, None, "Zoë", None], "hard")
    assert server.stored("RFSXZG").rules == spades.JJDD.replace(
        target=300, ten_bid_penalty=0, contract_values={11: (310, 110)}
    )
    assert (" ".join(playing.view["hand"]), playing.view["offered"]) == ("7D JD QD 4H", "QC")
    assert (over.view["scores"], over.view["ending"]) == ([-70, 52], "max_hands")
    play_on(playing, {0: playing}, lambda view: len(view["rows"]) == 2)  # A bot covers for North.
    assert server.join("covered", "MZDTHF").view["seat"] == 1
    assert waiting.ask("start") is over.ask("again") is over.ask("start") is None
    assert waiting.view["phase"] == over.view["phase"] == "bidding"


def test_rooms_stored_by_0_2_0_still_open(server):
    start_from_sample(server, "0.2.0")
    waiting, playing, over = (server.join("sample", c) for c in ["SMNWMX", "CNQBSW", "FNPMMR"])
    assert (waiting.room["names"], waiting.room["level"]) == ([None, None, "Zoë", None], "hard")
    assert " ".join(playing.view["hand"]) == "8D 9D AD TH 3S 4S 7S 2D LJ BJ"
    assert (over.view["scores"], over.view["ending"]) == ([50, 53], "resignation")
    play_on(playing, {0: playing}, lambda view: len(view["rows"]) == 2)  # A bot covers for West.
    assert server.join("covered", "CNQBSW").view["seat"] == 1
    assert waiting.ask("start") is over.ask("again") is over.ask("start") is None
    assert waiting.view["phase"] == over.view["phase"] == "bidding"


def test_rooms_stored_by_0_1_0_still_open(server):
    start_from_sample(server, "0.1.0")
    waiting, playing, over = (server.join("sample", c) for c in ["DPXRQF", "HDSDDC", "MVJXJM"])
    assert (waiting.room["names"], waiting.view["seat"]) == ([None, "Zoë", None], 1)
    assert " ".join(playing.view["hand"]) == "AC TD 3H 5H TH QH 5S 6S JS 2D"
    assert over.view["scores"] == [-76, 269]
    playing.move()
    assert waiting.ask("start") is over.ask("again") is over.ask("start") is None
    assert [len(each.view["hand"]) for each in (waiting, playing, over)] == [17, 9, 13]


def test_a_locked_database_stops_no_room_and_closes_no_socket(server):
    server.stage(position(), code="OTHER")
    server.stage(position(), code="IDLE")
    server.sql("UPDATE rooms SET changed_at = 0 WHERE code = 'IDLE'")
    server.host(position())
    with closing(server.open_database()) as lock:
        lock.execute("BEGIN IMMEDIATE")
        ann = server.join("Ann")
        ann.send("move", move=3, step=1)
        while f"Room {CODE} was not saved" not in server.log.read_text():
            time.sleep(0.01)
        assert server.join("Ann", "OTHER").view["seat"] == 0
        assert ann.answer() == "not_saved"
        assert ann.view["step"] == 1
        failures = server.log.read_text().count("was not saved")
        ann.send("move", move=3, step=1)
        while server.log.read_text().count("was not saved") == failures:
            time.sleep(0.01)
    # The lock has gone, so a later try gets through, unless the machine was too busy for one.
    assert ann.answer() is None or server.log.read_text().count("was not saved") == failures + 4


def test_a_damaged_room_does_not_stop_the_rest(server):
    for code, column in ("GAME", "game"), ("SEATS", "players"):
        server.stage(position(), code=code)
        server.sql(f"UPDATE rooms SET {column} = '{{' WHERE code = ?", code)
    server.host(position())
    assert server.join("Ann").view["seat"] == 0
    assert re.findall(r"Room (\w+) stays closed", server.log.read_text()) == ["GAME", "SEATS"]


def test_rooms_are_limited_and_idle_ones_expire(server):
    server.stage(position(), code="IDLE")
    server.age(86401)
    server.start()
    with pytest.raises(ConnectionClosed, match="4404"):
        server.join(code="IDLE")
    assert len({server.create() for _ in range(200)}) == len(server.sql("SELECT 1 FROM rooms"))
    for status, preset in (503, "jjdd"), (422, "bridge"):
        assert server.request(f"/rooms?preset={preset}&level=easy", {})[0] == status
    assert server.request("/rooms?preset=jjdd&level=expert", {})[0] == 422


def test_watchers_are_limited_but_never_keep_a_player_out(server):
    server.host(spades.new_game())
    assert [server.join().refusal for _ in range(51)][-2:] == [None, "full"]
    assert server.join("Ann").view["seat"] == 0


def test_the_pages_files_have_their_types_whatever_the_system_says(server):
    server.start()
    for path, kind in ("/main.js", "text/javascript"), ("/page.css", "text/css"):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", path)
            assert connection.getresponse().headers.get_content_type() == kind


def test_every_preset_has_a_line_and_goes_through_the_form_unchanged(server):
    presets = server.start()["presets"]
    assert presets.keys() > spades.PRESETS.keys()
    for preset, line in presets.items():
        assert re.fullmatch(r"[A-Z][^{}]+\.", line), preset
        typed = server.request(f"/rules?preset={preset}", {})[1]["values"]
        code = server.create("zipi-classic", "easy", **typed)
        assert server.stored(code).rules == server.stored(server.create(preset)).rules
        assert server.stored(code).rules == spades.PRESETS.get(preset) or preset == "blind-six"
        player = server.join(code=code).sit(0)
        player.ask("start")
        play_on(player, {0: player}, lambda view: view["tricks"])
        player.ask("resign")


def test_every_preset_takes_jokers_at_every_table(server):
    for preset in server.start()["presets"]:
        for table in spades.Table:
            typed = {"table": table, "top_trumps": "big joker, little joker, 2C"}
            verdict = server.request(f"/rules?preset={preset}", typed)[1]
            assert verdict["problems"] == [], (preset, table)
            left_out = spades.parse_cards(verdict["values"]["removed"])
            assert len(left_out) == (0 if table == "three_handed" else 2), (preset, table)


def test_every_switch_can_be_turned_and_is_then_listed(server):
    server.start()
    for name, field in spades.RULE_FIELDS.items():
        if field.kind == "bool":
            code = server.create("zipi-classic", blind_bid_min="6", **{name: not field.default})
            lines = server.request(f"/rooms/{code}/rules")[1]
            listed = {line["label"]: line["value"] for line in lines if line.get("unusual")}
            turned = "no" if field.default else "yes"
            assert listed == {field.label: turned, "Lowest blind contract": "6"}


def test_house_rules_are_read_as_typed_or_else_refused_with_their_fields(server):
    server.start()
    typed = {
        "floor": " −150 ",
        "nil_bonus": "Off",
        "contract_values": "11:310 / 110; Blind 13: 5/6",
    }
    assert server.stored(server.create("zipi-classic", **typed)).rules == spades.RuleSet(
        floor=-150, nil_bonus=None, contract_values={11: (310, 110), "blind 13": (5, 6)}
    )
    slips = {
        "target": ["1o0", "2.5", "10001", 10**18, [5], "9" * 4000],
        "floor": ["-10001", "200", "0"],
        "bag_points": ["", None],
        "nil_bonus": ["0"],
        "ten_bid_points": ["0"],
        "boston_points": ["0"],
        "blind_nil_bonus": [" 0 ", 0],
        "contract_values": [
            "11",
            "11: 1/2, 11: 3/4",
            "11: 1,000/5",
            "11: 10001/0",
            {"1": [1e9, 0]},
        ],
        "removed": ["2X", {}],
        "table": ["bridge"],
    }
    create = "/rooms?preset=jjdd&level=easy"
    for name, values in slips.items():
        for value in values:
            (problem,) = server.request("/rules?preset=jjdd", {name: value})[1]["problems"]
            assert problem["fields"] == [name], value
            assert problem["message"].startswith(f"“{spades.RULE_FIELDS[name].label}”")
            assert server.request(create, {name: value}) == (422, {"detail": problem["message"]})
    for body in b"{", b"[]", b"\xff", b"[" * 4000, {"cheat": 1}, {"base": "x"}, {"Target": 10**9}:
        assert server.request(create, body)[0] == 422
    assert server.request(create, b" " * 4097)[0] == 413
    assert len(server.sql("SELECT 1 FROM rooms")) == 1


def test_a_match_that_would_never_end_is_not_dealt_for_ever(server):
    """One is tied after every hand, and in the other every hand is thrown in."""
    hands = ["AC", "2H", "2D", "2S"]
    tied = position(hands, nil_bonus=None, bag_points=0, bag_limit=None)
    thrown = position(hands, min_table_bid=1, blind_nil_bonus=None)
    while len((tied := finish_hand(play(tied, "0 0 0 0"))).history) < 100:
        tied = spades.deal(tied, hands)
    while (thrown := play(thrown, "0 0 0 0")).step < 10_000:
        thrown = spades.deal(thrown, hands)
    server.stage(tied, code="TIED")
    server.stage(thrown, code="THROWN")
    server.start()
    for code, state in ("TIED", tied), ("THROWN", thrown):
        ann = server.join("Ann", code)
        assert (ann.now()["too_long"], ann.view["step"]) == (True, state.step)
        assert ann.ask("resign") is None
        assert not ann.room["too_long"]
