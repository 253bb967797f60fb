import operator

import pytest
from helpers import START, choice, finish_hand, play, texts

import spades
from spades import BLIND_NIL, LOOK, NIL, RuleSet, bots

NIL_HAND = "2C 3C 5C 7C 2D 4D 6D 2H 3H 5H 8H 2S 3S"
RISKY_NIL_HAND = "2C 3C 5C KC 2D 4D QD 2H 3H 8H JH 4S 9S"
SOME_HANDS = [texts(spades.deal(spades.new_game(), seed=seed).hands[0]) for seed in range(30)]
BLIND_SIX = {"nil_bonus": None, "blind_bid_min": 6}


def holding(hand, bids=(), **changes):
    """A state in which the seat with this hand bids next, after the given bids."""
    start = {name: changes.pop(name) for name in START if name in changes}
    rules, cards = RuleSet(**changes), spades.parse_cards(hand)
    rest = [card for card in rules.deck if card not in cards]
    hands = [rest[start::3] for start in range(3)]
    hands.insert(len(bids), cards)
    return play(spades.deal(spades.new_game(rules, **start), hands), bids)


def hint(state):
    return bots.suggest_bid(spades.view(state, state.turn))


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("AC 2C 3C 4C AD 2D 3D AH 2H 3H 2S 3S 4S", 3),
        ("AC 2C 3C 4C AD 2D 3D 4D 5D KH 2S 3S 4S", 2),
        ("AC 2C 3C 4C AD 2D 3D 4D 5H KH 2S 3S 4S", 3),
        ("AC 2C 3C AD 2D 3D 2H 3H 2S 3S 4S 5S 6S", 4),
        ("AC 2C 3C 4C 5C AD 2D 3D 4D 5D 2S 3S 4S", 3),
    ],
    ids=["aces", "bare king", "guarded king", "long spades", "void"],
)
def test_easy_counts_its_winners(hand, bid):
    assert choice("easy", holding(hand)) == str(bid)


def test_nil_is_bid_by_what_it_pays():
    assert hint(holding(NIL_HAND)) == NIL
    assert hint(holding(RISKY_NIL_HAND, nil_bonus=100)) == NIL
    assert hint(holding(RISKY_NIL_HAND, nil_bonus=10)) > 0
    assert hint(holding(NIL_HAND.replace("3S", "AS"))) > 0


def test_no_risky_nil_when_a_plain_bid_wins_the_match():
    assert hint(holding(RISKY_NIL_HAND, [4, 3])) == NIL
    assert hint(holding(RISKY_NIL_HAND, [4, 3], scores=(490, 300))) == 1


def test_easy_never_chooses_nil_with_the_top_trump():
    assert choice("easy", holding(NIL_HAND, bidding="whiz")) == "0"
    assert choice("easy", holding(NIL_HAND.replace("3S", "AS"), bidding="whiz")) == "2"


@pytest.mark.parametrize("bidding", ["free", "whiz"])
def test_no_nil_after_the_partners(bidding):
    assert hint(holding(NIL_HAND, [NIL, NIL], bidding=bidding)) > 0


def test_the_pass_counts_when_judging_a_nil():
    hand = NIL_HAND.replace("2S 3S", "KS AS")
    assert hint(holding(hand)) > 0
    assert hint(holding(hand, nil_pass=2)) == NIL
    state, passed = holding(hand, nil_pass=2), set()
    state = play(state, [NIL, 4, 4, 4])
    for _ in range(2):
        passed.add(card := choice("medium", state))
        state = play(state, [card])
    assert passed == {"KS", "AS"}


def test_the_partner_of_a_nil_bids_up():
    beside_nil = [hint(holding(hand, [NIL, 3])) for hand in SOME_HANDS]
    beside_three = [hint(holding(hand, [3, 3])) for hand in SOME_HANDS]
    assert all(map(operator.ge, beside_nil, beside_three))
    assert sum(beside_nil) > sum(beside_three) + 10


@pytest.mark.parametrize(
    ("scores", "bids", "move"),
    [
        ((300, 470), [], BLIND_NIL),  # Played out 700 times, it wins 7%, and a look 1%.
        ((370, 470), [], BLIND_NIL),  # 17% and 5%.
        ((300, 400), [], LOOK),  # 16% and 19%.
        ((0, 300), [], LOOK),
        ((300, 470), [NIL, 4], LOOK),
        ((435, 300), [1, 4, 1], LOOK),
    ],
    ids=["lost", "all but lost", "in reach", "time left", "partner is nil", "leaders bid low"],
)
def test_blind_nil_only_when_the_match_is_otherwise_lost(scores, bids, move):
    assert hint(holding(NIL_HAND, bids, scores=scores)) is move


def test_a_blind_contract_is_only_for_a_team_that_needs_it():
    assert hint(holding(NIL_HAND, scores=(0, 100), **BLIND_SIX)) is LOOK
    opening = hint(holding(NIL_HAND, scores=(320, 480), **BLIND_SIX))
    assert opening is not LOOK
    assert opening + hint(holding(NIL_HAND, [opening, 3], scores=(320, 480), **BLIND_SIX)) >= 6


def test_nothing_is_bid_blind_once_the_partner_has_looked():
    state = spades.apply_bid(holding(NIL_HAND, scores=(320, 480), **BLIND_SIX), LOOK, seat=2)
    assert hint(state) is LOOK


@pytest.mark.parametrize(
    ("trumps", "certain"), [("QS KS AS", 3), ("TS JS QS KS", 3), ("9S TS JS QS AS", 4)]
)
@pytest.mark.parametrize("bids", [[], [6, 5, 5]])
def test_no_fewer_tricks_are_bid_than_are_certain(trumps, certain, bids):
    hand = " ".join([*trumps.split(), *NIL_HAND.split()][:13])
    assert hint(holding(hand, bids)) >= certain


def test_wild_bids_do_not_talk_a_hand_down_to_nothing():
    hand = "AC KC 2C AD KD 2D AH 3H 2H 4S 5S 6S 7S"
    assert hint(holding(hand, [13, 13, 13], table="solo")) >= hand.count("A")


def test_the_last_set_is_feared():
    def total(**changes):
        return sum(hint(holding(hand, [3, 3, 3], nil_bonus=None, **changes)) for hand in SOME_HANDS)

    assert total(set_limit=2, sets=(1, 1)) + 10 < total(set_limit=2) < total()
    assert total(set_streak_limit=2, sets=(1, 1), set_streaks=(1, 1)) + 10 < total()


def test_the_last_hand_is_bid_to_be_won():
    hand = "2C 6C 9C 3D 8D KD 3H 5H 7H AH 4S 8S AS"
    last = {"target": None, "max_hands": 8, "hands_played": 7}
    # They come to 150 if they make their 5. From 80, 7 and a bag would pass them, and 6 would not.
    assert hint(holding(hand, [2, 3, 3], scores=(100, 80), **last)) >= 4
    assert hint(holding(hand, [2, 3, 3], scores=(100, 120), **last)) <= 2


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_tables_minimum_is_reached_when_it_can_be(level):
    start, bot, played = spades.new_game(RuleSet(min_table_bid=11)), bots.make(level), 0
    for seed in range(50):
        state = spades.deal(start, seed=seed)
        while state.phase == "bidding":
            state = play(state, [bot(spades.view(state, state.turn))])
        played += state.phase == "playing"
    assert played >= 40
    assert choice(level, holding(NIL_HAND, [1, 1, 1], min_table_bid=11)) in ("0", "1", "2")


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("scores", [(0, 150), (200, 350)])
def test_a_partners_blind_six_is_kept_blind(level, scores):
    assert choice(level, holding(NIL_HAND, [6, 3], scores=scores, **BLIND_SIX)) == "0"
    assert choice(level, holding(NIL_HAND, [13, 3], scores=scores, **BLIND_SIX)) == "look"


def test_a_blind_contract_is_bid_by_what_it_pays():
    def answer(**changes):
        return hint(holding(NIL_HAND, [3, 3], scores=(0, 150), **BLIND_SIX, **changes))

    assert answer() == 3
    assert answer(contract_values={f"blind {bid}": [1, 200] for bid in range(6, 14)}) is LOOK


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("values", "bid"), [({8: [400, 0]}, "4"), ({6: [0, 200], 7: [0, 200], 8: [0, 200]}, "1")]
)
def test_a_contract_is_bid_by_its_own_value(level, values, bid):
    hand = "2C 6C 9C 3D 8D KD 3H 5H 7H AH 4S 8S AS"
    assert choice(level, holding(hand, [3, 4, 2])) in ("2", "3")
    assert choice(level, holding(hand, [3, 4, 2], contract_values=values)) == bid


def test_bids_are_bolder_when_a_set_costs_only_the_shortfall():
    def total(**changes):
        return sum(hint(holding(hand, [3, 3, 3], nil_bonus=None, **changes)) for hand in SOME_HANDS)

    assert total(set_by_shortfall=True) > total() + 5


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_hooked_bidder_takes_the_next_best_bid(level):
    hand = "2C 3C 4C 2D 3D 4D 2H 3H 4H JS QS KS AS"  # It cannot take fewer than four.
    assert choice(level, holding(hand, [3, 3, 3], table="solo", hook_last_bid=True)) in ("3", "5")


def test_a_card_is_worth_more_once_those_above_it_are_discarded():
    def bid(discards):
        hand = "9C TC JC 9D TD JD 9H TH JH 2S 3S 4S 5S"
        rest = [str(card) for card in RuleSet().deck if str(card) not in f"{hand} {discards}"]
        hands, discards = [hand, rest[:13]], [discards, rest[13:]]
        return hint(spades.from_position(spades.TWO_HANDED, hands=hands, discards=discards))

    high, low = "QC KC AC QD KD AD QH KH AH", "6C 7C 8C 6D 7D 8D 6H 7H 8H"
    assert bid(f"{high} 2C 3C 2D 2H") > bid(f"{low} 2C 3C 2D 2H")


def test_points_are_not_thrown_away_on_a_chance_of_one_in_a_hundred_thousand():
    hand = "2C 6C 9C 3D 8D KD 3H 5H 7H AH 4S 8S AS"
    state = play(holding(hand, table="solo", scores=(65, 480, 216, 354)), "look")
    assert hint(state) <= 3


@pytest.mark.parametrize(
    ("changes", "opening", "answer"),
    [(BLIND_SIX, 6, 0), (BLIND_SIX, 2, 4), ({"blind_bid_min": 6}, 6, 1)],
)
def test_easy_keeps_a_partners_blind_contract_with_the_lowest_bid(changes, opening, answer):
    state = holding(NIL_HAND, [opening, 3], scores=(0, 150), **changes)
    assert choice("easy", state) == str(answer)
    assert finish_hand(play(state, [answer])).scoreboard.rows[0].score.teams[0].blind


@pytest.mark.parametrize("bids", [[], [LOOK, 6, 3], [NIL, 3], [BLIND_NIL, 3]])
def test_easy_looks_unless_its_partner_has_begun_a_blind_contract(bids):
    state = play(holding(NIL_HAND, scores=(0, 150), blind_bid_min=6), bids)
    assert choice("easy", state) == "look"


@pytest.mark.parametrize("level", bots.LEVELS)
def test_no_second_blind_nil_where_the_rules_allow_one(level):
    state = holding(NIL_HAND, [BLIND_NIL, 4], scores=(300, 470), both_blind_nil=False)
    view, bot = spades.view(state, 2), bots.make(level, seed=1, samples=2)
    assert BLIND_NIL not in {bot(view) for _ in range(50)}
    assert bots.rate_moves(view, samples=2).keys() == set(range(14))
