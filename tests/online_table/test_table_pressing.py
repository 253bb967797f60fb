"""In a browser: no move that the player did not choose, and none lost that they did."""

import pytest
from helpers import play, position
from hosting import Wire
from playwright.sync_api import expect
from pointing import answered, button, press, settled, spot_of

import spades

EVERY_POINTER = pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
FACE_DOWN = {"blind_nil_threshold": 0}
PASSING = {"moves": ["blind nil", 3, 3, 3], "blind_nil_pass": 2, **FACE_DOWN}
# Each has a position, the button to press twice, and the one move that should come of it.
DOUBLE_CLICKS = {
    "LOOK": (position(**FACE_DOWN), "Look at my cards", "look"),
    "BLIND": (position(blind_bid_min=6, **FACE_DOWN), "Look at my cards", "look"),
    "BID": (position(moves="3 3 3", dealer=0, first_lead="two_of_clubs"), "4", 4),
    "WIN": (position(moves="3 3 3 3 4C 6C 3C", dealer=0), "10 of clubs", "TC"),
    "PASS": (position(**PASSING), "10 of clubs", "TC"),
}


@EVERY_POINTER
def test_a_double_click_makes_one_move_whenever_the_answer_comes(server, visit, phone):
    for code, (state, *_) in DOUBLE_CLICKS.items():
        server.stage(state, code=f"{code}A")
        server.stage(state, code=f"{code}B")
    server.start()
    wire, page = Wire(server, delay=0.01), None
    for code, (state, name, move) in DOUBLE_CLICKS.items():
        for room, answer_comes_between in (f"{code}A", True), (f"{code}B", False):
            page = visit("Ann", room, via=wire, phone=phone, again=page, frozen=True)
            page.clock.run_for(500)
            spot = spot_of(button(page, name))
            if not answer_comes_between:
                wire.flowing.clear()
            press(page, spot)
            if answer_comes_between:
                answered(page)
                page.clock.run_for(500)  # However slow the double click is.
                settled(page)
            press(page, spot, count=2)
            wire.flowing.set()
            answered(page)
            assert server.stored(room) == play(state, [move]), room


@EVERY_POINTER
def test_a_double_click_from_sitting_to_playing_again_does_each_once(server, visit, phone):
    server.host(spades.new_game(), (None, "Bob", "Cy", "Di"))
    page = visit(phone=phone, frozen=True)

    def twice(name):
        page.clock.run_for(500)
        spot = spot_of(button(page, name))
        press(page, spot)
        press(page, spot, count=2)
        answered(page)
        return server.stored()

    assert twice("Sit here").step == 0
    assert twice("Start the match").step == 1
    assert twice("3").bids == (3, None, None, None)
    page.clock.run_for(500)
    button(page, "Resign").click()
    assert twice("Resign the match").ending == "resignation"
    assert twice("Play again").step == 0


def test_a_double_click_on_the_table_does_not_highlight_its_cards(server, visit):
    server.host(position(moves="3 3 3 3 4C 6C 3C", dealer=0))
    page = visit("Ann")
    page.locator("#trick").dblclick()  # This is where the second click on Start lands.
    assert page.evaluate("getSelection().toString()") == ""


def test_a_button_that_has_just_appeared_takes_no_click(server, visit):
    server.host(position(), ("Ann", "Bob", None, None))
    bob, page = server.join("Bob"), visit("Ann", frozen=True)
    bob.connection.close()
    offer = button(page, "Let a bot play")
    offer.click(force=True)
    answered(page)
    expect(offer).to_be_visible()
    page.clock.run_for(500)
    offer.click()
    expect(page.locator("#seat-1")).to_contain_text("bot plays")


@EVERY_POINTER
def test_nothing_moves_when_the_turn_or_a_passed_card_arrives(server, visit, phone):
    server.host(position(dealer=1, blind_nil_pass=2, **FACE_DOWN))
    page = visit("Ann", phone=phone)
    cy, di, bob = map(server.join, ["Cy", "Di", "Bob"])

    def places(selector):
        return {
            each.get_attribute("id"): each.bounding_box() for each in page.locator(selector).all()
        }

    before = places("#choices button, #hand button")
    assert before.keys() == {"move-blind-nil", "move-look"}
    cy.move("blind nil")
    di.move(3)
    expect(button(page, "Blind Nil")).to_be_enabled()
    assert places("#choices button, #hand button") == before

    button(page, "Look at my cards").click()
    button(page, "3").click()
    answered(page)
    before = places("#hand button")
    for client, move in (bob, 3), (cy, "6C"), (cy, "7D"):
        client.move(move)
    expect(button(page, "2 of clubs")).to_be_enabled()
    after = places("#hand button")
    assert (len(before), len(after)) == (13, 15)
    assert {card: after[card] for card in before} == before


def test_a_click_counts_although_someone_else_moves_during_it(server, visit):
    server.host(play(position(**FACE_DOWN), ["look"]))
    page = visit("Ann")
    page.mouse.move(*spot_of(button(page, "4")))
    page.mouse.down()
    server.join("Bob").move("look")
    expect(page.get_by_role("log")).to_contain_text("Bob looks")
    page.mouse.up()
    answered(page)
    assert server.stored().bids[0] == 4


def test_players_who_look_at_once_all_see_their_cards(server, visit):
    server.host(position(**FACE_DOWN))
    wire = Wire(server)
    pages = [visit(name, via=wire) for name in ("Ann", "Bob")]
    spots = [spot_of(button(page, "Look at my cards")) for page in pages]
    wire.flowing.clear()
    for page, spot in zip(pages, spots, strict=True):
        press(page, spot)
    wire.flowing.set()
    for page in pages:
        answered(page)
    assert server.stored().face_down == (False, False, True, True)


def test_the_keyboards_first_choice_is_to_look_and_never_to_bid_blind(server, visit):
    blind = position(scores=[0, 400], nil_bonus=None, blind_bid_min=6, dealer=1, moves="4 3")
    server.host(blind)
    page = visit("Ann")
    expect(page.locator("#room .primary")).to_have_text(["Look at my cards"])
    settled(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    answered(page)
    assert server.stored() == play(blind, ["look"])


def test_a_hand_by_keyboard_where_enter_alone_plays_nothing(server, visit):
    hands = ["AC KC AH", "2C 3C 2H", "4C 5C 2D", "6C 7C 2S"]
    server.host(position(hands, **FACE_DOWN), ("Ann", None, None, None))
    page = visit("Ann")

    def choose(*keys):
        expect(page.locator("#status")).to_contain_text("Your turn")
        settled(page)
        for key in *keys, "Enter":
            page.keyboard.press(key)
        answered(page)
        page.keyboard.press("Enter")
        answered(page)

    choose("ArrowRight")
    assert server.stored().step == 2
    expect(page.get_by_text("Suggested:")).to_be_visible()
    choose("ArrowRight", "ArrowRight", "ArrowLeft")
    for left in 2, 1:
        choose("ArrowRight")
        expect(page.locator("#status")).to_contain_text("Your turn")
        assert len(server.stored().hands[0]) == left
    assert [str(trick.cards[0]) for trick in server.stored().tricks] == ["KC", "AC"]
