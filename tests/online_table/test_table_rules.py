"""In a browser: the host's house rules, the rules in force, and a game for two."""

from playwright.sync_api import expect
from pointing import answered, button

import spades


def test_the_host_changes_the_rules_and_a_guest_reads_them(server, visit):
    server.start()
    page = visit(code=None)
    page.get_by_label("Game").select_option("jjdd")
    button(page, "Change the house rules").click()
    labels = [field.label for field in spades.RULE_FIELDS.values()]
    assert page.locator("#fields label").all_text_contents() == labels

    def control(label):
        return page.get_by_label(label, exact=True)

    def enter(label, text):
        control(label).fill(text)
        control(label).press("Enter")

    expect(control("Board")).to_have_value("4")
    control("Style of bidding").select_option("Whiz")
    faults = page.locator(".rule:has([aria-invalid]):has(.fault:not(:empty))")
    expect(faults.locator("label")).to_have_text(["Style of bidding", "Board"])
    expect(faults.last).to_contain_text("leave it at 0, or change “Style of bidding”.")
    control("Style of bidding").select_option("Free")
    expect(faults).to_have_count(0)
    control("Players").select_option("Three players")
    expect(control("Board")).to_be_disabled()
    expect(control("Cards left out")).to_have_value("2C 3C 2H")

    control("Carry bags").uncheck()
    enter("Target", "3oo")
    button(page, "Done").click()
    button(page, "Create a room").click()
    expect(control("Target")).to_be_focused()
    enter("Target", "300")
    button(page, "Done").click()
    button(page, "Create a room").click()
    expect(page.get_by_role("status")).to_contain_text("House rules. Players: Three players.")
    ((code,),) = server.sql("SELECT code FROM rooms")
    assert server.stored(code).rules == spades.JJDD.replace(
        table="three_handed", removed="2C 3C 2H", min_team_bid=0, carry_bags=False, target=300
    )

    button(page, "Rules").click()  # With no seat, the host is a guest like any other.
    rules = page.get_by_role("dialog")
    expect(rules).to_contain_text("Ten made200What a made contract of 10 or more scores")
    expect(rules).to_contain_text("Set penalty10A team short of its contract is set")
    assert rules.locator(".rule mark").all_text_contents()[-3:] == ["200", "no", "300"]
    assert "Two Nils" not in rules.text_content()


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
    assert watcher.locator("#room button").count() == 0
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
