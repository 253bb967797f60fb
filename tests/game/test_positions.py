"""Starting from where things stand, with no list of moves."""

import json
import pickle
from random import Random

import attrs
import pytest
from helpers import (
    EVERY_MOVE,
    HANDS,
    JSON_VALUES,
    RELEASED,
    START,
    finish_hand,
    long_match,
    play,
    position,
    texts,
    validator,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import (
    BLIND_NIL,
    InvalidDealError,
    Phase,
    RuleSet,
    events,
    from_position,
    strategies,
    svg,
    to_position,
)
from spades._game.position import Position, PositionFacts

SCHEMA = validator("position")
PUZZLE = {
    "hands": ["AS 4H", "KS 9H", "2C 3C", "QH 5D"],
    "bids": [4, 3, 3, 3],
    "tricks_won": [3, 3, 3, 2],
    "leader": 0,
    "spades_broken": True,
}
DEALT = {"hands": HANDS}
BID = DEALT | {"bids": [3, 3, 3, 3]}
BEHIND = DEALT | {"scores": [0, 100], "hands_played": 0, "face_down": [False] * 4}
PASSING = DEALT | {"rules": {"nil_pass": 1}, "bids": [0, 3, 3, 3]}
PILES = [texts(RuleSet().deck[start::2]) for start in (0, 1)]
DRAWING = {"rules": spades.TWO_HANDED, "hands": ["", ""], "piles": PILES}
TWO = PUZZLE | {
    "rules": spades.TWO_HANDED,
    "hands": ["AH 4H", "KC 9H"],
    "bids": [5, 5],
    "tricks_won": [6, 5],
}
NO_SPADES = [texts(RuleSet().deck[start : start + 13]) for start in range(0, 52, 13)]
BLIND_SIX = BEHIND | {"rules": {"blind_bid_min": 6}}
UNBROKEN = PUZZLE | {"spades_broken": False}
RECORD = {"tricks", "rows", "last_score"}
ON_SHOW = RECORD | {"hand_number", "dealer", "bids", "bid_unseen", "contracts", "tricks_won"}
ON_SHOW |= {"hand", "hand_sizes", "played", "spades_broken", "voids", "discards", "face_down"}
ON_SHOW |= {"blind_contracts", "passed", "received", "pass_counts"}


def through_json(state, **keywords):
    return from_position(**json.loads(json.dumps(to_position(state, **keywords))))


def seen(state, seat):
    """A view, less the record. Between hands, that is all of the last one."""
    lost = ON_SHOW if state.phase is Phase.DEALING else RECORD
    return {
        key: value for key, value in spades.view(state, seat).to_dict().items() if key not in lost
    }


def verdict(state, move, seat, **step):
    error = spades.check_move(state, move, seat=seat, **step)
    return error and error.to_dict()


def check_alike(state, twin, rng):
    seat = rng.randrange(state.rules.players)
    for each in state.turn, seat:
        assert seen(twin, each) == seen(state, each)
    for move in "look", rng.choice(EVERY_MOVE), *spades.legal_moves(state)[:1]:
        assert verdict(twin, move, state.turn) == verdict(state, move, state.turn)
        for each, back in (state.turn, 1), (seat, rng.choice([0, 1, 2, 4, 8, 60])):
            step = state.step - back
            assert verdict(twin, move, each, step=step) == verdict(state, move, each, step=step)


def advanced(states, rng):
    """The same random step in each. Some seats look out of turn, and low bids throw deals in."""
    state = states[0]
    if state.turn is None:
        return [spades.deal(each, seed="positions") for each in states]
    seat = rng.choice([state.turn, *(each for each, down in enumerate(state.face_down) if down)])
    move = rng.choice(spades.legal_moves(state, seat=seat)[: rng.choice([2, 5, 60])])
    return [spades.apply_move(each, move, seat=seat) for each in states]


def check_plays_on(state, rng, steps):
    """Three games go on together: the original, one restored once, one at each step."""
    once = through_json(state)
    for _ in range(steps):
        always = through_json(state)
        assert to_position(once) == to_position(always) == to_position(state)
        check_alike(state, rng.choice([once, always]), rng)
        state, once, always = advanced([state, once, always], rng)
        for each in once, always:
            assert (each.scores, each.bags, each.sets) == (state.scores, state.bags, state.sets)
            assert (each.ending, each.winning_team) == (state.ending, state.winning_team)
        if state.phase is Phase.OVER:
            return


@given(strategies.states(), st.randoms(use_true_random=True))
def test_a_state_comes_back_from_its_position_and_plays_on_alike(state, rng):
    if state.phase is not Phase.OVER:
        SCHEMA.validate(to_position(state))
        check_plays_on(state, rng, 70)


@pytest.mark.parametrize(
    "rules",
    [
        RuleSet(nil_pass=2, blind_nil_pass=3, blind_nil_threshold=0, floor=None),
        RuleSet(
            bidding="mirror", blind_nil_pass=2, blind_nil_threshold=0, first_lead="lowest_clubs"
        ),
        RuleSet(min_table_bid=13, blind_bid_min=3, blind_nil_threshold=0, hook_last_bid=True),
        spades.TWO_HANDED.replace(draw="unseen_discards", min_table_bid=6),
    ],
    ids=["passes", "mirror", "thrown in", "draw"],
)
def test_passes_face_down_seats_and_seeded_deals_after_one_thrown_in(rules):
    check_plays_on(spades.new_game(rules), Random(1), 200)


def test_a_puzzle_is_played_and_scored():
    state = from_position(**PUZZLE, scores=[100, 50], hands_played=2, step=70)
    assert (state.hand_number, state.turn, state.tricks, state.step) == (3, 0, (), 70)
    assert len(spades.view(state, None).played) == 44
    done = play(state, "AS KS 2C 5D 4H 9H 3C QH")
    assert (done.scores, done.step, done.tricks_won) == ((170, 110), 78, (4, 3, 3, 3))
    (hand,) = done.history
    assert (list(map(texts, hand.deal)), len(hand.tricks)) == (
        ["4H AS", "9H KS", "2C 3C", "5D QH"],
        2,
    )
    assert (hand.hand_number, hand.tricks_won) == (3, (4, 3, 3, 3))


def test_the_record_starts_at_the_position_with_the_whole_of_its_trick():
    start = from_position(
        **PUZZLE | {"hands": ["4H", "9H", "2C 3C", "QH 5D"], "trick": "AS KS"}, step=9
    )
    state = play(start, "2C 5D")
    assert state.tricks == (spades.Trick(0, spades.parse_cards("AS KS 2C 5D"), 0),)
    assert spades.replay(state) == (start, play(start, "2C"), state)
    assert [event.step for event in events.since(state, 9, seat=0)] == [10, 11, 11, 11]
    assert spades.undo(spades.undo(state)) == start
    for seat in ..., 0:
        with pytest.raises(spades.IllegalMoveError, match="nothing to undo"):
            spades.undo(start, seat=seat)
    with pytest.raises(spades.SpadesError, match="from 9 to 11, not 8"):
        events.since(state, 8, seat=0)


@settings(max_examples=30)
@given(strategies.states(phase="playing") | strategies.states(phase="drawing"))
def test_every_function_works_on_a_state_that_began_in_mid_hand(original):
    start = through_json(original)
    end = finish_hand(start)
    later = end if end.ending else spades.deal(end, seed=1)
    for state in start, end, later, spades.resign(start, seat=0):
        assert spades.loads(spades.dumps(state)) == pickle.loads(pickle.dumps(state)) == state
        assert [past.step for past in spades.replay(state)] == [*range(start.step, state.step + 1)]
        told = events.since(state, start.step, seat=0)
        assert {event.step for event in told} == {*range(start.step + 1, state.step + 1)}
        assert all(events.describe(event).endswith(".") for event in told)
        view = spades.view(state, 0)
        assert spades.PlayerView.from_dict(view.to_dict()) == view
        assert all("score" in shown for shown in (str(view), svg.table(view)))
        assert "Scores" in str(state.scoreboard)
    whole = finish_hand(original)
    assert events.since(end, start.step, seat=1) == events.since(whole, start.step, seat=1)
    assert end.scoreboard.rows == whole.scoreboard.rows[len(original.history) :]


def test_a_position_does_not_grow_with_the_match():
    early, late = (json.dumps(to_position(spades.deal(long_match(n), seed=1))) for n in (2, 40))
    assert len(late) < len(early) + 20
    assert json.loads(late)["rules"] == {"floor": None, "blind_nil_bonus": None}


def test_what_is_left_out_follows_from_the_rest():
    assert from_position() == from_position({}, trick=[], spades_broken=False) == spades.new_game()
    blind = from_position(**BEHIND, bids=["Blind Nil", "4", None, None])
    assert (blind.turn, blind.face_down, blind.bid_unseen) == (
        2,
        (False,) * 4,
        (True, False, False, False),
    )
    hands = [HANDS[0].replace("2C ", ""), HANDS[1].replace("4C ", ""), *HANDS[2:]]
    for dealer in range(4):
        clubs = {"rules": {"first_lead": "two_of_clubs"}, "dealer": dealer}
        assert from_position(**BID, **clubs).turn == 0
        assert from_position(**BID | clubs | {"hands": hands}, trick="2C 4C").turn == 2
    trumped = {"hands": ["AS", "9H", "2C 3C", "QH 5D"], "trick": "4C KS", "spades_broken": False}
    state = from_position(**PUZZLE | trumped, voids=["d", "", ["Hearts"], {spades.Suit.CLUBS}])
    assert (state.spades_broken, spades.view(state, 0).voids) == (
        True,
        ({"D"}, {"C"}, {"H"}, {"C"}),
    )


def test_a_blind_contract_scores_double_from_a_position():
    facts = PUZZLE | {"rules": {"blind_bid_min": 6}, "scores": [0, 100], "bids": [3, 3, 3, 3]}
    for unseen, points in ([True, False, True, False], 121), ([False] * 4, 61):
        state = from_position(**facts, bid_unseen=unseen)
        assert state.blind_contracts == spades.view(state, 1).blind_contracts == (unseen[0], False)
        assert play(state, "AS KS 2C 5D 4H 9H 3C QH").scores[0] == points


def test_a_contract_is_not_blind_until_the_team_has_bid():
    state = position(moves="6", blind_bid_min=6, scores=[0, 100])
    assert state.blind_contracts == play(state, "3 look 1").blind_contracts == (False, False)
    assert play(state, "3 1").blind_contracts == (True, False)


@pytest.mark.parametrize(
    "bids", [[None] * 4, [0, 3, 6, 3], [6, 3, "blind nil", 3], [2, 6, 3, 6], [0, 6, None, None]]
)
def test_who_bid_unseen_is_not_needed_where_no_contract_can_be_blind(bids):
    assert from_position(**BLIND_SIX, bids=bids).blind_contracts == (False, False)


def test_who_is_face_down_is_not_needed_once_the_trailing_team_has_bid():
    assert from_position(**BEHIND | {"face_down": None}, bids=[3, 3, 3, None]).turn == 3


def test_spades_may_have_gone_unbroken_where_leading_them_does_not_break_them():
    state = from_position(**UNBROKEN | {"hands": ["AS KS", "4H 9H", "2C 3C", "QH 5D"]})
    assert not state.spades_broken


def test_each_list_of_the_facts_has_them_all():
    declared = {*attrs.fields_dict(Position), *START} - {"standing"}
    assert declared == {*PositionFacts.__annotations__, "rules", "hands", "piles"}
    assert declared == spades.PositionDict.__annotations__.keys()
    assert declared == to_position(position(), tricks=True).keys()


def test_a_number_as_text_in_stored_rules_is_damage():
    with pytest.raises(spades.InvalidRulesError, match="floor must be"):
        from_position({"floor": ""})
    with pytest.raises(spades.InvalidRecordError, match="target must be"):
        spades.loads(spades.dumps(position()).replace('"target":500', '"target":"500"'))


def test_a_pass_that_is_over_may_be_unknown():
    state = from_position(**PUZZLE | {"rules": {"nil_pass": 2}, "bids": [4, 3, 0, 3]})
    view = spades.view(state, 0)
    assert (view.passed, view.received, view.pass_counts) == ((), (), (2, 0, 2, 0))
    assert to_position(state)["passed"] is None


def test_bids_that_count_spades_are_believed_after_the_first_trick():
    assert from_position(spades.MIRROR, **PUZZLE | {"bids": [13, 0, 0, 0]}).contracts == (13, 0)


def test_two_players_need_not_know_what_was_played():
    assert spades.view(from_position(**TWO), 0).played == ()
    assert texts(spades.view(from_position(**TWO, played="3S 2C"), 0).played) == "2C 3S"


def test_a_thrown_in_deal_is_dealt_again_by_the_same_dealer():
    state = from_position({"min_table_bid": 9}, dealer=1, thrown_in=1)
    again = spades.deal(state, seed=1)
    first = spades.deal(spades.new_game(state.rules, dealer=1), seed=1)
    assert (state.hand_number, again.hand_number, again.dealer) == (1, 1, 1)
    assert again.hands == spades.deal(play(first, "1 1 1 1"), seed=1).hands != first.hands


def test_a_position_keeps_the_count_of_deals_thrown_in():
    thrown_in = position(moves="1 1 1 1", min_table_bid=9)
    assert to_position(thrown_in)["thrown_in"] == 1
    assert to_position(spades.deal(thrown_in))["thrown_in"] == 1


def test_with_no_hands_the_other_facts_may_be_given_empty():
    empty = {"bids": [None] * 4, "tricks_won": [0] * 4, "step": 3, "moved_at": 2, "dealt_at": 1}
    assert from_position(**empty) == from_position(step=3)


def test_a_match_that_play_can_reach_is_never_refused():
    rules = spades.SOLO.replace(max_hands=1, first_hand_min_tricks=1)
    tied = {"scores": [100, 32, 32, 30], "hands_played": 1}
    assert from_position(rules, **tied).phase is Phase.DEALING
    assert from_position(rules, **tied | {"scores": [32, 32, 30, 100]}).phase is Phase.DEALING
    for over in {"scores": [100, 33, 32, 30]}, {"hands_played": 2}:
        with pytest.raises(spades.InvalidScoreError, match="already over"):
            from_position(rules, **tied | over)
    below_the_floor = spades.replay(
        spades.loads((RELEASED / "saves/v1-positive-floor.json").read_bytes())
    )[0]
    assert through_json(below_the_floor) == below_the_floor
    with pytest.raises(spades.InvalidScoreError, match="floor=-200"):
        from_position({"floor": 200})


def test_a_finished_match_has_no_position():
    with pytest.raises(spades.SpadesError, match="match is over"):
        to_position(spades.resign(spades.new_game(), seat=0))


def test_released_positions_open():
    passing, drawing = (
        from_position(**json.loads((RELEASED / f"positions/0.3.0-{name}.json").read_bytes()))
        for name in ("mid-pass", "mid-draw")
    )
    assert (passing.phase, passing.turn, passing.bids) == ("passing", 0, (5, 3, BLIND_NIL, 4))
    assert (passing.scores, passing.step, texts(passing.hands[0][-3:])) == (
        (-40, 215),
        9,
        "QS AS 2D",
    )
    view = spades.view(drawing, 1)
    assert (texts(view.hand), texts(view.discards), str(view.offered)) == ("5C", "3C", "7C")


@pytest.mark.parametrize("broken", [False, True])
def test_what_the_trick_shows_need_not_be_given(broken):
    trumped = PUZZLE | {"hands": ["AS", "9H", "3C", "QH 5D"], "trick": "4H 8H 2S"}
    state = from_position(**trumped | {"spades_broken": broken})
    assert state == from_position(**trumped, voids=["", "", "H", ""])
    assert through_json(state) == spades.loads(spades.dumps(state)) == state


def test_after_a_pass_that_is_not_known_whiz_bids_are_believed():
    rules, bids = spades.WHIZ.replace(nil_pass=1), [0, 9, 9, 9]
    assert from_position(rules, hands=short_of("2C"), trick="2C", bids=bids).contracts == (9, 18)


def short_of(card):
    return [hand.replace(card, "") for hand in HANDS]


IMPOSSIBLE = [
    (PUZZLE | {"hand": []}, "no fact called 'hand'"),
    (PUZZLE | {"hands": ["AS 4H", "AS 9H", "2C 3C", "QH 5D"]}, "hands .* AS cannot be in two"),
    (PUZZLE | {"played": "AS"}, "hands and played .* AS cannot"),
    (PUZZLE | {"trick": "2D", "discards": ["2D", "", "", ""]}, "s discards and trick .* 2D cannot"),
    (BID | {"hands": [hand[3:] for hand in HANDS]}, "tricks_won .* required"),
    (PUZZLE | {"hands": ["BJ 4H", "KS 9H", "2C 3C", "QH 5D"]}, "hands .* BJ is not in the deck"),
    (PUZZLE | {"hands": ["AS", "KS 9H", "2C 3C", "QH 5D"]}, "s hands .* 1 card, .* it 2"),
    (PUZZLE | {"hands": ["AS 4H"] * 10**6}, "hands .* list of 4"),
    (PUZZLE | {"bids": [4, 3]}, "bids .* one per seat, not 2"),
    (PUZZLE | {"hands": [""] * 4, "tricks_won": [4, 3, 3, 3]}, "s hands .* No card is left"),
    (PUZZLE | {"trick": "," * 10**7}, "trick .* at most 100 cards"),
    (PUZZLE | {"trick": {"2D", "3D"}}, "trick .* in order"),
    (PUZZLE | {"trick": "2D 3D 4D 6D"}, "trick .* finished trick"),
    (PUZZLE | {"hands": ["AS", "9H", "2C 3C", "QH 5D"], "trick": "4H KS"}, "s trick .* 1 .* KS: "),
    (
        PUZZLE
        | {"hands": ["4H", "KS 9H", "2C 3C", "QH 5D"], "trick": "AS", "spades_broken": False},
        "not broken",
    ),
    (PUZZLE | {"tricks_won": [3, 3, 3, 4]}, "tricks_won .* over after 13"),
    (PUZZLE | {"tricks_won": [3, 3, 6, -1]}, "tricks_won .* 0 or more, not -1"),
    (PUZZLE | {"tricks_won": [0, 6, 3, 2]}, "leader .* won no trick"),
    *((PUZZLE | {name: None}, f"{name} .* required") for name in list(PUZZLE)[2:]),
    (PUZZLE | {"leader": 4}, "leader .* A seat is"),
    (PUZZLE | {"spades_broken": 1}, "spades_broken .* true or false, not 1"),
    (PUZZLE | {"bids": [4, 3, 3, None], "dealer": 3}, "bids .* before a card is played"),
    (PUZZLE | {"bids": [4, 3, 3, "AS"]}, "bids .* Cannot read 'AS'"),
    (PUZZLE | {"bids": [4, 3, 3, "blind 6"]}, "bids .* number alone and set bid_unseen"),
    (PUZZLE | {"bids": [4, 3, 3, 14]}, "bids .* Seat 3: A bid is a number"),
    (PUZZLE | {"rules": {"hook_last_bid": True}}, "Seat 3: All the bids may not add up to 13"),
    (PUZZLE | {"rules": {"min_team_bid": 7}}, "Seat 3: The partners' bids"),
    (PUZZLE | {"rules": {"first_hand_bids_itself": True}}, "bids .* bids itself"),
    (PUZZLE | {"voids": ["H", "", "", ""]}, "voids .* Seat 0"),
    (PUZZLE | {"voids": ["X", "", "", ""]}, "voids .* Cannot read 'X'"),
    (PUZZLE | {"voids": ["ch", "", "", ""]}, "voids .* Seat 0 cannot"),
    (PUZZLE | {"voids": ["clubs, hearts", "", "", ""]}, "voids .* Seat 0 cannot"),
    (PUZZLE | {"voids": ["clubs harts", "", "", ""]}, "voids .* Cannot read 'HARTS'"),
    (PUZZLE | {"voids": [5, "", "", ""]}, "voids .* Cannot read 5"),
    (PUZZLE | {"voids": [0, "", "", ""]}, "voids .* Cannot read 0"),
    (BID | {"hands": NO_SPADES, "voids": ["S", "", "", ""]}, "voids .* Seat 0 cannot"),
    (PUZZLE | {"played": "2D"}, "played .* had 44 cards"),
    (PUZZLE | {"step": 3, "dealt_at": 4}, "moved_at"),
    (PUZZLE | {"step": 3, "moved_at": 4}, "moved_at"),
    (PUZZLE | {"thrown_in": "1"}, "thrown_in .* whole number"),
    (PUZZLE | {"piles": ["2D", "", "", ""]}, "piles .* no draw"),
    (PUZZLE | {"discards": ["2D", "", "", ""]}, "discards .* no draw"),
    ({"bids": [0, None, None, None]}, "there can be no bids"),
    ({"leader": 0}, "there can be no leader"),
    ({"trick": "AS"}, "s hands .* there can be no trick"),
    (DEALT | {"bids": [None, 3, None, None]}, r"bids .* order \(0, 1, 2, 3\)"),
    (DEALT | {"bids": ["blind nil", None, None, None]}, "Seat 0 may not bid blind"),
    (DEALT | {"face_down": [False, True, False, False]}, "face_down .* Seat 1 may not bid blind"),
    (DEALT | {"voids": ["", "", "", "S"], "hands": [*HANDS[:3], HANDS[3]]}, "voids .* Seat 3"),
    (DEALT | {"rules": spades.WHIZ, "bids": [4, None, None, None]}, "must bid Nil or 3"),
    (BEHIND | {"rules": {"first_hand_bids_itself": True}, "face_down": [True] * 4}, "0 may not"),
    (BEHIND | {"bid_unseen": [True, False, False, False]}, "bid_unseen .* only until it bids"),
    (BEHIND | {"bids": [3, None, None, None], "face_down": [True] + [False] * 3}, "face_down"),
    (
        BEHIND | {"bids": ["blind nil", None, None, None], "bid_unseen": [False] * 4},
        "before you look",
    ),
    (BID | {"rules": {"min_table_bid": 13}}, "bids .* thrown in"),
    (BID | {"leader": 1}, "leader .* Seat 0 leads the first trick"),
    (BID | {"spades_broken": True}, "spades_broken .* No spade"),
    (
        BID | {"hands": short_of("TC"), "trick": "TC", "rules": {"first_lead": "two_of_clubs"}},
        "lowest club",
    ),
    (BID | {"passed": ["", "", "2C", ""]}, "passed .* give a card"),
    (PASSING | {"passed": ["6C", "", "4C", ""]}, "passed .* 4C is not with the partner"),
    (PASSING | {"passed": ["6C", "", "6C", ""]}, "passed .* 6C is not with the partner"),
    (PASSING, "passed .* required"),
    (PASSING | {"passed": ["", "", "2C", ""]}, r"passed .* \[0, 2\]"),
    (PASSING | {"passed": ["2C", "", "", ""]}, "passed .* 2C is not with the partner"),
    (PASSING | {"passed": ["6C", "", "", ""]}, "0 has 13 cards, .* passed leave it 12"),
    (PASSING | {"passed": ["6C", "", "", ""], "hands": short_of("2C"), "trick": "2C"}, "passed"),
    (DRAWING | {"piles": [PILES[0][3:], PILES[1][3:]]}, "piles .* two cards each"),
    (DRAWING | {"piles": [PILES[0], PILES[1][6:]], "hands": ["", "3C"]}, "piles .* dealer second"),
    (DRAWING | {"piles": [set(PILES[0].split()), PILES[1]]}, "piles .* in order"),
    (DRAWING | {"piles": [PILES[0][6:], PILES[1][6:]], "trick": "2C"}, "until they are empty"),
    (DRAWING | {"bids": [3, None]}, "piles .* until they are empty"),
    (DRAWING | {"piles": [PILES[0][6:], PILES[1]]}, "0 has 0 cards, .* piles leave it 1"),
    (
        DRAWING | {"piles": [PILES[0][6:], PILES[1]], "discards": ["2C 4C", ""]},
        "discards .* Seat 0",
    ),
    (BEHIND | {"face_down": None}, "face_down is required, as seat 0 may bid blind .*: give true"),
    (BEHIND | {"face_down": None, "bids": [3, 3, None, None]}, "face_down is required, as seat 2"),
    (BLIND_SIX | {"bids": [3, 3, 3, 3]}, "bid_unseen is required, as seat 0 could .*: give true"),
    (BLIND_SIX | {"bids": [1, None, None, None]}, "bid_unseen is required"),
    (UNBROKEN | {"rules": spades.BICYCLE}, "spades_broken .* must have broken them"),
    (UNBROKEN | {"rules": {"spade_lead": "anytime"}}, "spades_broken .* must have broken them"),
    (UNBROKEN | {"hands": ["AS 4H", "KH 9H", "2C 3C", "QH 5D"]}, "must have broken them"),
    (TWO | {"played": RuleSet().deck[12:25] + RuleSet().deck[39:49]}, "played .* 22 cards"),
    (TWO | {"played": RuleSet().deck[:11] + RuleSet().deck[13:24]}, "spades_broken .* No spade"),
]


@pytest.mark.parametrize(("facts", "message"), IMPOSSIBLE, ids=range(len(IMPOSSIBLE)))
def test_what_cannot_be_is_refused_by_name(facts, message):
    with pytest.raises(InvalidDealError, match=message):
        from_position(**facts)


@pytest.mark.parametrize(
    "name", sorted(spades.PositionDict.__annotations__.keys() - {*START, "rules"})
)
def test_each_fact_is_named_when_it_is_junk_and_left_out_when_it_is_none(name):
    with pytest.raises(InvalidDealError, match=f"^The position's {name} cannot be right"):
        from_position(**DEALT | {name: 0.5})
    assert from_position(**{name: None}) == spades.new_game()


def test_the_keywords_of_a_new_game_raise_what_they_do_there():
    with pytest.raises(spades.InvalidScoreError, match="below the limit"):
        from_position(bags=[10, 0])
    with pytest.raises(spades.InvalidRulesError, match="target must"):
        from_position({"target": 0})
    with pytest.raises(spades.InvalidRulesError, match="must be a RuleSet"):
        from_position("jjdd")


@pytest.mark.parametrize(
    "state",
    [
        position(moves="nil 3 3 3 AH 6C 2C 4C 8C 3C 7D", nil_pass=1),
        play(from_position(**DRAWING), "keep discard keep"),
    ],
    ids=["playing", "drawing"],
)
@settings(max_examples=20)
@given(JSON_VALUES | st.sampled_from([0, 1, 2, 13, True, "AS", "2C", "S", "blind nil"]))
def test_any_value_in_any_place_gives_a_sound_state_or_the_librarys_error(state, value):
    facts = to_position(state, tricks=True)
    parents = [facts]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(min(len(parent), 4)):
            original, parent[key] = parent[key], value
            try:
                read = from_position(**facts)
            except spades.SpadesError:
                pass
            else:
                assert through_json(read, tricks=bool(read.tricks)) == read
                assert finish_hand(read).turn is None
            parent[key] = original
            parents += [original] if isinstance(original, dict | list) else []


def test_the_schema_refuses_what_is_no_position():
    facts = to_position(position())
    assert SCHEMA.is_valid(facts)
    for damage in {"hand": []}, {"leader": "0"}, {"trick": ["1C"]}, {"rules": {"target": 0}}:
        assert not SCHEMA.is_valid(facts | damage)
