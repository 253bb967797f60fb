"""In a browser: people come and go, and so do connections and the database."""

from contextlib import closing

from helpers import position
from hosting import CODE, NETWORK_NAME, Wire
from playwright.sync_api import expect
from pointing import answered, button

import spades

EMPTY = (None,) * 4


def test_a_tab_that_reconnects_by_itself_leaves_the_bot_playing(server, visit):
    server.stage(position(moves="3"), ("Ann", "Bob", "Cy", None))
    server.age(60)
    server.start()
    wire, ann, cy = Wire(server), server.join("Ann"), server.join("Cy")
    bob = visit("Bob", via=wire, frozen=True)
    ann.ask("cover", seat=1)
    expect(bob.get_by_role("log")).to_contain_text("You bid")

    wire.go_silent()  # Bob's phone sleeps, and later wakes with nobody there.
    bob.clock.run_for(10_000)
    expect(bob.get_by_role("alert")).to_contain_text("Reconnecting")
    bob.clock.run_for(1000)
    answered(bob)
    expect(bob.get_by_role("status")).to_contain_text("A bot is playing for you")
    cy.move(3)
    ann.await_turn()
    ann.move("2C")
    cy.await_turn()

    visit("Bob", again=bob)  # Only a person opens the page.
    ann.until(lambda room: not room["seats"][1]["bot"])


def test_friends_gather_sit_and_name_themselves(server, visit):
    server.start()
    host = visit(code=None)
    host.get_by_label("Game").select_option("three-handed")
    expect(host.get_by_text("Three players, each for themselves.")).to_be_visible()
    button(host, "Create a room").dblclick()
    host.locator("#sit-0").click()
    assert "Team" not in host.locator("#felt").text_content()
    ((code,),) = server.sql("SELECT code FROM rooms")
    assert host.get_by_label("Link for friends").input_value() == f"{server.url}/?room={code}"
    expect(host.get_by_text("This link works only on this computer.")).to_be_visible()

    guest = visit(code=code, phone=True)
    expect(host.get_by_text("Yet to sit: a guest")).to_be_visible()
    guest.get_by_label("Your name").fill("<i>Bob</i>")
    expect(host.get_by_text("Yet to sit: <i>Bob</i>")).to_be_visible()
    guest.locator("#sit-1").tap()
    expect(host.locator("#watchers")).to_be_empty()
    host.get_by_label("Your name").press_sequentially("Ann")
    expect(guest.locator(".seat strong")).to_have_text(["Ann", "<i>Bob</i>", "Empty"])

    button(guest, "Give up my seat").tap()
    answered(guest)
    guest.locator("#sit-2").tap()
    expect(host.locator(".seat strong")).to_have_text(["Ann", "Empty", "<i>Bob</i>"])
    guest.close()
    expect(host.locator("#seat-2")).to_contain_text("away")
    button(host, "Clear the seat of <i>Bob</i>").click()
    host.reload()
    expect(host.locator(".seat strong")).to_have_text(["Ann", "Empty", "Empty"])


def test_a_link_that_friends_can_open_has_no_warning(server, visit):
    server.host(spades.new_game(), EMPTY)
    page = visit(code=None)
    page.goto(f"http://{NETWORK_NAME}:{server.port}/?room={CODE}")
    expect(page.get_by_label("Link for friends")).to_be_visible()
    expect(page.get_by_text("This link works only on this computer.")).to_be_hidden()


def test_a_code_is_read_as_people_type_or_paste_it(server, visit):
    server.host(spades.new_game(), EMPTY)
    page, link = visit(code=None), f"{server.url}/?room={CODE}"
    for typed in " mbj–phr.", f"Room {CODE}", "room code: MBJ PHR", f"Join us at {link}&from=chat!":
        page.get_by_label("Room code").fill(typed)
        button(page, "Join").click()
        expect(page.get_by_label("Link for friends")).to_have_value(link)
        expect(page.get_by_text("Pick a seat.")).to_be_visible()
        page.goto(server.url)
    for typed in "MBJPH", f"{CODE}X", "../?#", server.url:
        page.get_by_label("Room code").fill(typed)
        with page.expect_navigation():
            button(page, "Join").click()
        expect(page.get_by_role("alert")).to_contain_text("No room has that code")
        expect(page.get_by_label("Room code")).to_have_value(typed)


def test_the_home_page_recovers_from_a_failed_request(server, visit):
    server.start()
    page = visit(code=None, frozen=True)
    expect(page.get_by_label("Game")).to_have_value("zipi-classic")
    page.route("**/choices", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.clock.run_for(1000)
    expect(page.get_by_label("Game")).to_have_value("zipi-classic")
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_bot_plays_for_someone_who_is_away_until_they_are_back(server, visit):
    server.host(position(moves="3"), ("Ann", "Bob", "Cy", None))
    ann, bob = visit("Ann"), visit("Bob")
    expect(ann.locator("#seat-1")).not_to_contain_text("away")
    bob.close()
    expect(ann.get_by_role("status")).to_contain_text("Bob is away.")
    ann.locator("#seat-1").get_by_role("button", name="Let a bot play").click()
    expect(ann.get_by_role("log")).to_contain_text("Bob bids")
    expect(ann.locator("#seat-1")).to_contain_text("away, bot plays")
    bob = visit(beside=bob)
    expect(bob.locator(".seat.south strong")).to_have_text("Bob")
    expect(ann.locator("#seat-1")).not_to_contain_text("away")


def test_a_latecomer_takes_a_bots_seat_and_changes_it_for_a_rematch(server, visit):
    server.host(position(), ("Ann", "Bob", None, "Di"))
    ann, late = visit("Ann"), visit(phone=True)
    late.get_by_label("Your name").fill("Cy")
    button(late, "Take over").tap()
    expect(late.get_by_role("dialog")).to_contain_text("You will see its cards")
    assert late.locator("#hand button").count() == 0
    button(late, "Take the seat").tap()
    expect(button(late, "6 of clubs")).to_be_visible()

    button(ann, "Resign").click()
    button(ann, "Cancel").click()
    button(ann, "Resign").click()
    assert server.stored().ending is None
    button(ann, "Resign the match").click()
    expect(late.get_by_role("status")).to_have_text(
        "Bob and Di win the match by resignation.Ann resigns."
    )
    button(late, "Play again").tap()
    answered(late)
    button(late, "Clear the seat of Di").tap()
    answered(late)
    expect(ann.locator("#seat-3")).to_contain_text("Empty")
    expect(ann.get_by_role("status")).to_contain_text("Last match: Bob and Di win")
    expect(ann.locator("#standing .names")).to_have_count(2)
    late.locator("#sit-3").tap()
    answered(late)
    button(ann, "Start the match").click()
    expect(ann.get_by_role("status")).to_contain_text("Your turn to bid.")
    expect(ann.locator(".seat strong")).to_have_text(["Ann", "Bob", "Bot 3", "Cy"])
    expect(ann.locator("#sheet")).to_contain_text("Last match: Bob and Di win")

    server.join("Bob").ask("resign")
    expect(ann.get_by_role("status")).to_contain_text("You and Bot 3 win")
    assert "Last match" not in ann.locator("#sheet").text_content()
    button(ann, "Play again").click()
    expect(ann.locator("#sheet")).to_contain_text("Last match: Ann and Bot 3 win")


def test_no_seat_changes_hands_while_a_result_is_on_show(server, visit):
    server.host(spades.resign(position(), seat=0), ("Ann", "Bob", None, None))
    page, other = visit(), server.join()
    assert page.locator("#room button").all_text_contents() == ["Play again"]
    assert (other.ask("sit", seat=3), other.ask("clear", seat=1)) == ("over", "cannot_clear")
    button(page, "Play again").click()  # The players have all gone, so a watcher must be able to.
    answered(page)
    page.locator("#sit-3").click()
    expect(page.locator("#seat-3")).to_contain_text("you")
    expect(page.get_by_role("status")).to_contain_text("Last match: Bob and Bot 4 win")


def test_someone_who_asks_for_a_seat_is_told_whether_anyone_can_give_it(server, visit):
    server.host(position(), ("Ann", "Bob", None, None))
    page = visit()
    page.locator("#ask-1").click()
    expect(page.get_by_role("status")).to_contain_text("No player is here to give you that seat.")
    server.join("Ann")
    expect(page.get_by_role("status")).to_contain_text("A player can now give you that seat.")
    server.join("Bob").connection.close()
    expect(page.locator("#ask-1")).to_have_text("Ask for this seat")
    assert "give you" not in page.get_by_role("status").text_content()


def test_a_friend_who_walks_off_is_covered_and_gets_the_seat_on_another_device(server, visit):
    server.stage(position(moves="3"), ("Ann", "Bob", "Cy", None))
    server.age(60)
    server.start()
    server.join("Cy")  # Cy comes first, or Ann might see a bot offered for two seats.
    bob, ann = visit("Bob"), visit("Ann")
    expect(ann.get_by_role("status")).to_contain_text("Bob has taken over a minute.")
    button(ann, "Let a bot play").click()
    expect(bob.get_by_role("log")).to_contain_text("You bid")
    expect(bob.get_by_role("status")).to_contain_text("A bot is playing for you")
    button(bob, "I am back").click()
    expect(ann.locator("#seat-1")).not_to_contain_text("bot plays")

    bob.close()
    phone = visit(phone=True)
    button(phone, "Ask for this seat").tap()
    button(ann, "Give it back").click()
    expect(ann.get_by_role("dialog")).to_contain_text("Is a guest really Bob?")
    button(ann, "Give the seat").click()
    expect(button(phone, "4 of clubs")).to_be_visible()
    expect(phone.get_by_label("Your name")).to_have_value("Bob")


def test_a_second_tab_is_told_that_it_watches_and_overwrites_no_name(server, visit):
    server.host(position(), ("Ann", None, "Cy", None))
    wire = Wire(server)
    first = visit("Ann", via=wire, frozen=True)
    second = visit(via=wire, beside=first)
    expect(second.get_by_role("status")).to_contain_text("You are watching. This browser has a")
    second.clock.run_for(500)  # The tabs of a browser share its clock.
    second.locator("#take-1").click()
    expect(second.get_by_role("dialog")).to_contain_text("This browser already plays as Ann.")
    button(second, "Cancel").click()
    button(second, "This is me").click()
    answered(second)

    for page, other, name in (first, second, "Annie"), (second, first, "Anna"):
        page.get_by_label("Your name").fill(name)
        page.clock.run_for(300)
        expect(other.get_by_label("Your name")).to_have_value(name)
    # A tab that never heard its name taken would rightly send it again, so wait until both have.
    server.join("Ann").ask("name", name="Nina")
    for page in first, second:
        expect(page.get_by_label("Your name")).to_have_value("Nina")
    wire.go_silent()
    server.join("Ann").ask("name", name="Nan")
    first.clock.run_for(11_000)
    for page in first, second:
        answered(page)
        expect(page.get_by_label("Your name")).to_have_value("Nan")


def test_each_tab_of_one_browser_gets_its_own_seat_back(server, visit):
    server.host(position(), ("Ann", "Bob", None, None))
    first = visit("Ann")
    second = visit("Bob", beside=first)
    first.reload()
    expect(first.locator(".seat.south strong")).to_have_text("Ann")
    watcher = server.join()

    second.close()
    watcher.until(lambda room: [seat["away"] for seat in room["seats"][:2]] == [False, True])
    second = visit(beside=first)
    expect(second.locator(".seat.south strong")).to_have_text("Bob")

    first.close()
    second.close()
    watcher.until(lambda room: room["seats"][0]["away"] and room["seats"][1]["away"])
    either = visit(beside=first)  # It could be either player's, so it shows no cards, and asks.
    expect(button(either, "This is me")).to_have_count(2)
    assert either.locator("#hand button").count() == 0
    either.locator("#return-1").click()
    expect(button(either, "4 of clubs")).to_be_visible()


def test_a_page_notices_a_connection_that_dies_in_silence(server, visit):
    server.host(position())
    wire = Wire(server)
    page = visit("Ann", via=wire, frozen=True)
    page.clock.run_for(500)
    wire.go_silent()
    button(page, "3").click()
    page.clock.run_for(10_000)
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    page.clock.run_for(1000)
    answered(page)
    button(page, "4").click()
    answered(page)
    assert server.stored().bids[0] == 4


def test_a_failed_write_or_request_is_shown_and_can_be_tried_again(server, visit):
    server.host(position(), ("Ann", None, "Cy", None))
    page, home = visit("Ann"), visit(code=None)
    expect(home.get_by_label("Game")).to_have_value("zipi-classic")
    with closing(server.open_database()) as lock:
        lock.execute("BEGIN IMMEDIATE")
        button(page, "3").click()
        button(home, "Create a room").click()
        for each in page, home:
            expect(each.get_by_role("alert")).to_contain_text("could not save")

    server.sql(  # Now only the bot's bid fails.
        "CREATE TRIGGER full BEFORE INSERT ON rooms WHEN new.game LIKE '%\"1:%'"
        " BEGIN SELECT raise(ABORT, 'disk full'); END"
    )
    button(page, "3").click()
    expect(page.get_by_role("status")).to_contain_text("could not save the next move")
    expect(page.get_by_role("log")).not_to_contain_text("Bot 2 bids")
    server.sql("DROP TRIGGER full")
    expect(page.get_by_role("status")).to_contain_text("Waiting for Cy to bid.Cy is away.")

    server.kill()
    button(home, "Create a room").click()
    expect(home.get_by_role("alert")).to_contain_text("did not answer")
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
