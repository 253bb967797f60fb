"""In a browser: the host's house rules, the rules in force, and a game for two."""

import re

from hosting import Wire
from playwright.sync_api import expect
from pointing import answered, button

import spades


class Form:
    """The host's house rules, opened on the first page."""

    def __init__(self, page, game="zipi-classic"):
        self.page, self.verdict = page, page.locator("#verdict")
        self.faults = page.locator(".rule:has([aria-invalid]):has(.fault:not(:empty))")
        expect(page.locator("#preset-line")).not_to_be_empty()  # The boxes have been filled in.
        page.get_by_label("Game").select_option(game)
        self.open()

    def open(self):
        button(self.page, "Change the house rules").click()

    def __getitem__(self, label):
        return self.page.get_by_label(label, exact=True)

    def enter(self, texts):
        for label, text in texts.items():
            self[label].fill(text)
            self[label].press("Enter")

    def holds(self, texts):
        for label, text in texts.items():
            expect(self[label]).to_have_value(text)

    def create(self, server):
        """Make the room, and return its rules."""
        button(self.page, "Done").click()
        button(self.page, "Create a room").click()
        expect(self.page.get_by_text("Pick a seat.")).to_be_visible()
        ((code,),) = server.sql("SELECT code FROM rooms")
        return server.stored(code).rules


def test_the_host_changes_the_rules_and_a_guest_reads_them(server, visit):
    server.start()
    page = visit(code=None)
    form = Form(page, "jjdd")
    labels = [field.label for field in spades.RULE_FIELDS.values()]
    assert page.locator("#fields label").all_text_contents() == labels

    form.holds({"Board": "4", "Top trumps": "big joker, little joker, 2D, 2S"})
    form["Style of bidding"].select_option("Whiz")
    expect(form.faults.locator("label")).to_have_text(["Style of bidding", "Board"])
    expect(form.faults.last.locator(".fault")).to_contain_text("“Style of bidding”")
    form["Style of bidding"].select_option("Free")
    expect(form.faults).to_have_count(0)
    form["Players"].select_option("Three players")
    expect(form["Board"]).to_be_disabled()
    form.holds({"Cards left out": "2C, 3C, 2H"})

    form["Carry bags"].uncheck()
    form.enter({"Ten set": "0", "Target": "3oo"})
    expect(form.verdict).to_have_text("To mend: Target.")
    button(page, "Done").click()
    button(page, "Create a room").click()
    expect(form["Target"]).to_be_focused()
    form.enter({"Target": "300"})
    changes = {"ten_bid_penalty": 0, "carry_bags": False, "target": 300}
    assert form.create(server) == spades.JJDD.replace(
        table="three_handed", removed="2C 3C 2H", min_team_bid=0, **changes
    )
    expect(page.get_by_role("status")).to_contain_text("House rules. Players: Three players.")

    button(page, "Rules").click()  # With no seat, the host is a guest like any other.
    rules = page.get_by_role("dialog")
    expect(rules).to_contain_text("Contract made10What each trick bid scores.")
    expect(rules).to_contain_text("Ten made200")
    expect(rules).to_contain_text("Ten set0")
    expect(rules).to_contain_text(f"Set penalty10{spades.RULE_FIELDS['set_penalty'].description}")
    assert rules.locator(".rule mark").all_text_contents()[-4:] == ["200", "0", "no", "300"]
    assert "Two Nils" not in rules.text_content()


def test_what_was_typed_outlasts_a_refusal_another_game_a_reload_and_back(server, visit):
    server.start()
    page = visit(code=None, phone=True)
    page.get_by_label("Bots").select_option("easy")
    form = Form(page)
    typed = {"Top trumps": "jokers", "Target": "300", "Nil": "50", "Bag limit": "7", "Board": "5"}
    form.enter(typed)
    expect(form.verdict).to_have_text("To mend: Top trumps.")
    form["Players"].select_option("Three players")
    form.holds({"Cards left out": "2C", **typed})

    typed["Top trumps"] = "Big Joker, little joker"
    form.enter({"Top trumps": typed["Top trumps"]})
    expect(form.verdict).to_have_text("No longer applies: Board.")
    expect(form.verdict).to_be_in_viewport()
    button(page, "Done").click()
    page.get_by_label("Game").select_option("pagat")
    expect(page.locator("#preset-line")).to_contain_text("applies: Board, Pass for a Blind Nil.")
    page.reload()
    form.holds({**typed, "Losing score": ""})
    form.open()
    form["Players"].select_option("Partners")
    form.holds({"Cards left out": "2C, 2D"})
    expect(form.verdict).to_be_empty()
    changes = {"target": 300, "nil_bonus": 50, "bag_limit": 7, "min_team_bid": 5}
    assert form.create(server) == spades.PAGAT.replace(
        top_trumps="BJ LJ", removed="2C 2D", **changes
    )

    page.go_back()
    form.holds(typed)
    expect(page.get_by_label("Bots")).to_have_value("easy")
    form.open()
    button(page, "Reset").click()
    form.holds({"Target": "500", "Top trumps": "", "Cards left out": ""})


def test_a_games_own_rule_comes_back_with_the_partners(server, visit):
    server.start()
    form = Form(visit(code=None), "jjdd")
    form["Players"].select_option("Three players")
    expect(form.verdict).to_have_text("No longer applies: Board.")
    form["Players"].select_option("Partners")
    assert form.create(server) == spades.JJDD


def test_only_a_wrong_box_is_to_be_mended_and_it_says_why(server, visit):
    server.start()
    form = Form(visit(code=None), "jjdd")
    form["Players"].select_option("Three players")
    expect(form.verdict).to_have_text("No longer applies: Board.")
    form.enter({"Blind Nil": "0"})
    expect(form.verdict).to_have_text("To mend: Blind Nil.")
    form.enter({"Board": "99999"})
    expect(form.faults.first).to_contain_text("“Board” must stay within 10,000")


def test_a_slow_answer_overwrites_nothing_and_a_failed_one_is_seen(server, visit):
    server.start()
    wire = Wire(server)
    page = visit(code=None, via=wire)
    form = Form(page)
    wire.flowing.clear()
    form["Players"].select_option("Three players")
    form.enter({"Target": "300"})
    form["Nil"].fill("75")  # This box is still being typed in.
    wire.flowing.set()
    form.holds({"Cards left out": "2C", "Players": "three_handed", "Target": "300", "Nil": "75"})

    page.route("**/rules?*", lambda route: route.abort())
    form.enter({"Target": "250"})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("did not answer")
    page.unroute("**/rules?*")
    assert form.create(server) == spades.THREE_HANDED.replace(target=250, nil_bonus=75)


def test_each_wrong_box_is_told_in_players_words(server, visit):
    server.start()
    form = Form(visit(code=None))
    slips = {"Blind Nil": "0", "Special contracts": "11", "Bag limit": "0", "Target": "lots"}
    form.enter(slips)
    expect(form.faults.locator("label")).to_have_text([*slips])
    for label, fault in zip(slips, form.faults.locator(".fault").all_text_contents(), strict=True):
        assert fault.startswith(f"“{label}”")
        assert not re.search("None|[_={]", fault)

    expect(form["Blind Nil"]).to_have_accessible_description(re.compile("it, empty the box."))
    form.enter(dict.fromkeys(slips, "") | {"Target": "500"})
    assert form.create(server) == spades.RuleSet(blind_nil_bonus=None, bag_limit=None)


def test_two_friends_draw_their_hands(server, visit):
    kept = spades.parse_cards("AS KS 2C 3C 4H 5H 6D 7D")
    rules = spades.TWO_HANDED.replace(removed=set(spades.TWO_HANDED.deck) - set(kept))
    server.host(spades.deal(spades.new_game(rules), ["AS 2C 4H KS", "3C 5H 6D 7D"]))
    page, bob = visit("Ann", phone=True), server.join("Bob")
    expect(page.locator("#offered")).to_have_accessible_name("ace of spades")
    button(page, "Keep").tap()
    answered(page)
    expect(button(page, "Keep")).to_be_disabled()
    bob.move("keep")
    expect(page.get_by_role("status")).to_have_text(
        "Your turn to draw.You keep the ace of spades, and the 2 of clubs is discarded."
    )
    watcher = visit(phone=True)
    assert watcher.locator("#choices button").count() == 0
    assert "of spades" not in watcher.locator("#room").text_content()
    expect(page.locator("#offered")).to_have_accessible_name("4 of hearts")
    button(page, "Discard").tap()
    answered(page)
    bob.move("discard")
    expect(page.get_by_role("status")).to_contain_text(
        "Your turn to bid.You discard the 4 of hearts for the king of spades."
    )
    assert page.locator("#hand button").all_text_contents() == ["K♠trump", "A♠trump"]
    assert page.locator("#discards .card").all_text_contents() == ["2♣", "4♥"]
    assert page.locator(".seat.north strong").text_content() == "Bob"
