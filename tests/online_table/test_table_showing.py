"""In a browser: the table explains itself, under every kind of rule, and fits a small phone."""

import pytest
from helpers import HANDS, play, position
from hosting import NAMES
from playwright.sync_api import expect
from pointing import answered, button

import spades

# Seat 0 takes all three tricks, if it leads its clubs first.
SWEEP = ["AC KC AS", "2C 3C 2H", "4C 5C 2D", "6C 7C 2S"]
SWEPT = "AC 2C 4C 6C KC 3C 5C 7C AS 2H 2D 2S"
TIE = "The match would have ended in a tie, so play goes on."
LONG_NAMES = "Annabel", "Bartholomewmaximilia", "Wilhelmina Wordsmith", "W" * 20


def sheet(page):
    return [row.locator("th, td").all_text_contents() for row in page.locator("tbody tr").all()]


def spaced(rows):
    return [" | ".join(row).replace("\N{NO-BREAK SPACE}", " ") for row in rows]


def test_trumps_are_marked_and_jokers_named(server, visit):
    mine = spades.parse_cards("3D 3S 2S 2D LJ BJ 3C 4C 5C 6C 7C 8C 9C")
    rest = [card for card in spades.JJDD.deck if card not in mine]
    hands = [mine, rest[:13], rest[13:26], rest[26:]]
    server.host(spades.deal(spades.new_game(spades.JJDD), hands))
    page = visit("Ann")
    faces = ["3♦", "3♠trump", "2♠trump 4", "2♦trump 3", "littlejokertrump 2", "bigjokertrump 1"]
    assert page.locator("#hand button").all_text_contents()[7:] == faces
    expect(button(page, "2 of diamonds, trump 3")).to_be_visible()


def test_a_teams_least_bid_is_explained(server, visit):
    server.host(position(moves="1 3", dealer=1, min_team_bid=4))
    page = visit("Ann")
    expect(button(page, "2")).to_be_disabled()
    status = page.get_by_role("status").text_content()
    assert status.startswith("Your turn to bid.Your team must bid 4 or more in all. Suggested:")


def test_face_down_cards_and_a_pass_are_explained(server, visit):
    server.host(position(scores=[0, 100], blind_nil_pass=2))
    page, bob, cy, di = visit("Ann"), *map(server.join, ["Bob", "Cy", "Di"])
    status = page.get_by_role("status")
    expect(status).to_contain_text("You trail by 100 or more, so you may bid Blind Nil while")
    button(page, "Blind Nil").click()
    answered(page)
    for client in bob, cy, di:
        client.move(3)
    expect(status).to_have_text("Your turn to give 2 cards to Cy.")
    button(page, "ace of hearts").click()
    expect(status).to_have_text("Your turn to give 1 more card to Cy.You gave the ace of hearts.")
    answered(page)
    button(page, "ace of diamonds").click()
    expect(status).to_contain_text("Waiting for Cy to give 2 cards to you.")
    cy.move("6C")
    cy.move("3H")
    expect(status).to_have_text(
        "Your turn to lead.You gave the ace of hearts and the ace of diamonds."
        " You got the 6 of clubs and the 3 of hearts."
    )
    assert [line["text"] for line in bob.now()["story"]][-1] == "Cy passes a card to Ann."


def test_a_blind_contract_is_offered_only_until_it_has_lapsed(server, visit):
    blind = position(scores=[0, 100], nil_bonus=None, blind_bid_min=6)
    server.stage(play(blind, "4 3"), code="BID")
    server.host(blind)
    page, cy = visit("Ann"), server.join("Cy")
    status = page.get_by_role("status")
    expect(status).to_contain_text(
        "you may bid a blind 6 or more as a team for double stakes if both bid unseen."
    )
    cy.move("look")
    expect(status).to_contain_text("The blind contract has lapsed. You have no blind bid left")
    assert page.locator("#choices button").count() == 0

    ann, page = server.join("Ann", "BID"), visit("Cy", "BID", again=page)
    assert page.locator("#choices :disabled").all_text_contents() == ["0", "1"]
    assert ann.now()["note"] == ""
    button(page, "Look at my cards").click()
    expect(status).to_contain_text("The blind contract has lapsed, so")
    assert ann.now()["note"].startswith("The blind contract has lapsed, so")


def test_tricks_are_narrated_and_every_hand_is_on_the_sheet(server, visit):
    first = position(SWEEP, f"1 1 nil 1 {SWEPT}", floor=-40, bags=[8, 0], bag_penalty=50)
    second = play(spades.deal(first, SWEEP[-1:] + SWEEP[:-1]), f"3 1 3 1 {SWEPT}".split()[:-1])
    server.host(second)
    page = visit("Ann")
    button(page, "2 of spades").click()
    log = page.get_by_role("log")
    expect(log).to_contain_text("You play the 2 of spades.Bob wins the trick.")
    expect(page.locator("#trick .winner")).to_have_accessible_name("Bob: ace of spades")
    page.reload()
    expect(page.get_by_role("status")).to_have_text(
        "You and Cy win the match, as Bob and Di fell to the floor of -40."
    )
    assert spaced(sheet(page)) == [
        "1 | Ann & Cy | 1+Nil | 3+0 | +62 | 62",
        " | Contract of 1 made +10 · Nil made +100 · 2 bags +2 · Bag penalty -50",
        " | Bob & Di | 1+1 | 0+0 | -20 | -20",
        " | Contract of 2 set -20",
        "2 | Ann & Cy | 1+1 | 0+0 | -20 | 42",
        " | Contract of 2 set -20",
        " | Bob & Di | 3+3 | 3+0 | -60 | -80",
        " | Contract of 6 set -60",
    ]


def test_a_failed_blind_nil_and_the_end_of_a_solo_match_are_told_as_they_were(server):
    moves = ["blind nil", 1, 1, 1, *SWEPT.split()]
    server.stage(position(SWEEP, moves, table="solo", scores=[-50, 90, 0, 0]))
    both = position(SWEEP, f"3 1 nil 1 {SWEPT}", table="solo", target=30)
    server.stage(both, code="BOTH")
    server.start()
    room = server.join().room
    assert (
        room["status"]
        == "Bob wins the match with the highest score, as Ann fell to the floor of -200."
    )
    assert "Ann fails to make Blind Nil." in [event["text"] for event in room["story"]]
    assert "Blind\N{NO-BREAK SPACE}Nil" in room["sheet"]["rows"][0]["lines"][0]["reasons"]
    assert server.join(code="BOTH").room["status"] == (
        "Cy wins the match with the highest score, as Ann and Cy reached the target of 30."
    )


def test_a_tie_that_forces_another_hand_is_explained_even_after_a_claim(server, visit):
    last_trick = position(SWEEP, ["3"] * 4 + SWEPT.split()[:8], max_hands=1)
    server.host(last_trick, NAMES, "--pause", "600")
    page = visit("Ann")
    button(page, "Claim the rest").click()  # Both teams are set for 60.
    expect(page.locator("#status p")).to_have_text(f"You claimed the rest. {TIE}")


def test_a_tie_is_mentioned_only_when_it_has_kept_the_match_from_ending(server):
    def after(bids="3 3 3 3", **changes):  # Each team loses 60, unless the bids are changed.
        return position(SWEEP, f"{bids} {SWEPT}", **changes)

    # Without partners, Ann wins 30 and each of the others loses 30.
    solo = {"table": "solo", "set_limit": 2, "sets": [0, 1, 0, 0]}
    # Here each team takes one trick.
    shared, split = ["AC 2D", "2C 2S", "3C 2H", "4C 3H"], "2 2 2 2 AC 2C 3C 4C 2D 2S 2H 3H"
    forced = {
        "TARGET": after("2 nil 1 nil", scores=[470, 300]),
        "FLOOR": after(scores=[-140, -140]),
        "HANDS": after(max_hands=1),
        "DEALT": spades.deal(after(max_hands=1)),
        "SETS": after(set_limit=1),
        "STREAK": after(set_streak_limit=1),
        "FIRST": position(shared, split, first_hand_min_tricks=2),
        "OUT": after(**solo, scores=[0, 200, 60, 0]),  # Bob leads but is out, and two tie.
    }
    others = {
        "LEVEL": after(scores=[180, 180]),
        "NEAR": after(scores=[-139, -139]),
        "EARLY": after(max_hands=2, set_limit=2, set_streak_limit=2),
        "ENOUGH": position(shared, split, first_hand_min_tricks=1),
        "APART": after("3 3 3 2"),
        "OVER": after("3 3 3 2", max_hands=1),
    }
    for code, state in (forced | others).items():
        server.stage(state, code=code)
    server.start("--pause", "600")
    notes = {code: server.join("Ann", code).room["note"] for code in forced | others}
    assert notes == dict.fromkeys(forced, TIE) | dict.fromkeys(others, "")


def test_the_rules_of_live_tables_show_and_play(server, visit):
    unbid = position(SWEEP, first_hand_bids_itself=True, boston_wins="always")
    blind = position(SWEEP, scores=[0, 100], nil_bonus=None, blind_nil_bonus=None, blind_bid_min=3)
    server.stage(play(unbid, SWEPT.split()[:8]), code="UNBID")
    server.stage(blind, code="BLIND")
    server.stage(position(moves="1 1 1", dealer=0, min_table_bid=10), code="THROWN")
    server.stage(position(SWEEP, f"1 1 1 1 {SWEPT}", set_limit=2, sets=[0, 1]), code="SETS")
    server.start("--pause", "600")

    def play_for_others(code, moves):
        clients = [server.join(name, code) for name in ["Ann", "Bob", "Cy", "Di"]]
        for move in moves.split():
            clients[clients[0].now()["view"]["turn"]].move(move)

    page = visit("Ann", "UNBID")
    expect(page.get_by_role("status")).to_contain_text("This hand bids itself")
    button(page, "Claim the rest").click()
    expect(page.get_by_role("status")).to_have_text(
        "You and Cy win the match by taking every trick.You claimed the rest."
    )
    assert server.join("Bob", "UNBID").room["claim"] == "Ann claimed the rest."
    assert spaced(sheet(page))[:2] == [
        "1 | Ann & Cy | – | 3+0 | +30 | 30",
        " | Tricks taken +30",
    ]

    page = visit("Ann", "BLIND", again=page)
    expect(page.get_by_role("status")).to_contain_text("may bid a blind 3 or more as a team")
    assert page.locator("#choices button").all_text_contents() == ["0", "1", "2", "3"]
    button(page, "3").click()
    expect(page.locator("#seat-0")).to_contain_text("bid 3 unseen")
    play_for_others("BLIND", "1 0 1")
    expect(page.get_by_role("status")).to_have_text("Your turn to lead.")
    assert spaced([page.locator("#standing small").all_text_contents()[:1]]) == [
        "bid blind 3 · 0 bags"
    ]
    assert button(page, "Claim the rest").count() == 0
    play_for_others("BLIND", SWEPT)
    expect(page.get_by_role("status")).to_contain_text("Hand 1 is over")
    assert spaced(sheet(page))[:2] == [
        "1 | Ann & Cy | 3+0 | 3+0 | +60 | 60",
        " | Blind 3 made +60",
    ]

    page = visit("Ann", "THROWN", again=page)
    button(page, "1").click()
    expect(page.get_by_role("status")).to_contain_text("the hand is thrown in")

    page = visit("Ann", "SETS", again=page)
    expect(page.get_by_role("status")).to_contain_text("as Bob and Di went out on sets")
    expect(page.locator("#standing small")).to_contain_text(["0 sets", "2 sets"])
    expect(page.locator("#sheet")).to_contain_text("out at 2 sets")


@pytest.mark.parametrize("phone", [False, True, "sideways"], ids=["desktop", "phone", "sideways"])
def test_all_that_a_player_needs_fits_the_screen_and_no_name_breaks(server, visit, phone):
    passing = spades.deal(spades.new_game(spades.PAGAT, scores=[0, 100]), HANDS)
    on_sets = {"blind_bid_min": 6, "set_limit": 3, "moves": "6 3 5 3"}
    states = {
        "SETS": position(**on_sets, scores=[-150, 100], bags=[9, 9], sets=[2, 1]),
        "FOUR": position(**on_sets, table="solo", scores=[-150, 100, 0, 0], sets=[2, 2, 2, 2]),
        "NILS": position(
            SWEEP, ["blind nil"] * 4 + SWEPT.split(), blind_nil_threshold=0, floor=None
        ),
        "BIDS": spades.deal(spades.new_game(spades.TOURNAMENT)),
        "BLIND": position(scores=[-150, 100], blind_bid_min=6),
        "DRAW": play(spades.deal(spades.new_game(spades.TWO_HANDED)), ["keep"] * 24),
        "THREE": spades.deal(spades.new_game(spades.THREE_HANDED)),
        "PASS": play(passing, [3, 3, "blind nil", 3, "AS", "QD"]),
        "WORDY": position(moves=["blind nil"] * 4, blind_nil_threshold=0),
        "SOLO": position(SWEEP, f"1 1 1 1 {SWEPT}", table="solo", scores=[495, -195, 200, 100]),
    }
    for code, state in states.items():
        server.stage(state, LONG_NAMES, code)
    server.start("--pause", "600")
    page = None
    for code in states:
        page = visit("Annabel", code, phone=phone, again=page)
        assert page.evaluate(FAULTS_OF_LAYOUT) == [], code


FAULTS_OF_LAYOUT = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const offScreen = (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return Math.min(left, top) < 0 || right > screen.width || bottom > screen.height;
  };
  const covered = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return !node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const wraps = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
  };
  const cutShort = (node) => node.scrollWidth > node.clientWidth;
  const tooTall = (node) => node.scrollHeight > node.clientHeight + 1;
  const runsTogether = (panel) => {
    const score = panel.querySelector("b").getBoundingClientRect();
    const facts = panel.querySelector("small").getBoundingClientRect();
    return score.left > facts.left && score.left - facts.right < 2;
  };
  return [
    ...all(".card, #trick, .seat, #status, #standing .panel").filter(offScreen),
    ...all("#room button, #discards .card").filter((node) => offScreen(node) || covered(node)),
    ...all(".seat strong, .names span").filter(wraps),
    ...all("#status, .seat strong, #standing .panel").filter(tooTall),
    ...all(".names.team-0 span:first-child, #standing :is(b, small), header > *").filter(cutShort),
    ...all("#standing .panel").filter(runsTogether),
    ...all("html").filter((node) => node.scrollWidth > screen.width),
  ].map((node) => node.id || node.outerHTML);
}"""
