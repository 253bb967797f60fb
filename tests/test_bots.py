import operator
from random import Random

import pytest
from helpers import play, position, texts
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import BLIND_NIL, LOOK, NIL, Phase, RuleSet, SpadesError, bots, strategies

THINKERS = pytest.mark.parametrize("level", ["medium", "hard"])
NIL_HAND = "2C 3C 5C 7C 2D 4D 6D 2H 3H 5H 8H 2S 3S"
RISKY_NIL_HAND = "2C 3C 5C KC 2D 4D QD 2H 3H 8H JH 4S 9S"


def choice(level, state):
    return str(bots.make(level, seed=1)(spades.view(state, state.turn)))


def holding(hand, bids=(), *, scores=None, **changes):
    """A state in which the seat with this hand bids next, after the given bids."""
    rules, cards = RuleSet(**changes), spades.parse_cards(hand)
    rest = [card for card in rules.deck if card not in cards]
    hands = [rest[start::3] for start in range(3)]
    hands.insert(len(bids), cards)
    return play(spades.deal(spades.new_game(rules, scores=scores), hands), bids)


def hint(state):
    return bots.suggest_bid(spades.view(state, state.turn))


@given(strategies.states(), st.sampled_from(bots.LEVELS))
def test_every_level_moves_legally_and_repeats_for_a_seed(state, level):
    for seat in range(state.rules.players):
        view = spades.view(state, seat)
        first, second = (bots.make(level, seed=5, samples=2) for _ in range(2))
        if view.legal_moves:
            assert second(view) == first(view)
            assert first(view) in view.legal_moves
        else:
            with pytest.raises(SpadesError, match="no move"):
                first(view)


@given(strategies.rule_sets(), st.sampled_from(["easy", "medium"]))
def test_bots_finish_a_hand_under_any_rules(rules, level):
    state, bot = spades.deal(spades.new_game(rules), seed=1), bots.make(level)
    while state.turn is not None:
        state = play(state, [bot(spades.view(state, state.turn))])
    assert sum(state.tricks_won) == rules.tricks_per_hand


@pytest.mark.parametrize("name", spades.PRESETS)
def test_medium_beats_random_under_every_preset(name):
    rules = spades.PRESETS[name].replace(max_hands=20)
    players = ["random" if rules.team_of(seat) else "medium" for seat in range(rules.players)]
    assert bots.play_match(players, rules, seed=1).winning_team == 0


def test_a_match_repeats_for_its_seed():
    first, again, other = (bots.play_match(["random", "easy"] * 2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_match_that_never_ends_raises():
    with pytest.raises(SpadesError, match="after 30 hands"):
        bots.play_match([bots.make("random", 1)] * 4, RuleSet(floor=None), seed=1, hand_limit=30)


def test_bad_arguments_are_named():
    with pytest.raises(SpadesError, match="not 'expert'"):
        bots.make("expert")
    with pytest.raises(SpadesError, match="samples"):
        bots.make("hard", samples=0)
    with pytest.raises(SpadesError, match="need 4 players, not 3"):
        bots.play_match(["easy"] * 3)
    with pytest.raises(SpadesError, match="no bid"):
        bots.suggest_bid(spades.view(position(), 1))
    with pytest.raises(SpadesError, match="No hand"):
        bots.sample_state(spades.view(spades.new_game(), 0), Random(1))


@pytest.mark.parametrize("phase", [Phase.BIDDING, Phase.PASSING, Phase.PLAYING])
@given(data=st.data())
def test_a_sample_looks_the_same_to_its_seat(phase, data):
    state = data.draw(strategies.states(phase=phase))
    for seat in [None, *range(state.rules.players)]:
        seen = spades.view(state, seat)
        sampled = spades.view(bots.sample_state(seen, Random(1)), seat)
        no_past = {"step": 0, "rows": [], "last_score": None}
        assert sampled.to_dict() | no_past == seen.to_dict() | no_past


def test_samples_spread_an_unseen_card_evenly():
    view, rng, ace = spades.view(position(), 0), Random(1), spades.Card.parse("AS")
    samples = [bots.sample_state(view, rng).hands for _ in range(600)]
    for seat in 1, 2, 3:
        assert 160 < sum(ace in hands[seat] for hands in samples) < 240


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
    assert hint(holding(RISKY_NIL_HAND, nil_bonus=25)) > 0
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
    hands = [texts(spades.deal(spades.new_game(), seed=seed).hands[0]) for seed in range(30)]
    beside_nil = [hint(holding(hand, [NIL, 3])) for hand in hands]
    beside_three = [hint(holding(hand, [3, 3])) for hand in hands]
    assert all(map(operator.ge, beside_nil, beside_three))
    assert sum(beside_nil) > sum(beside_three) + 10


@pytest.mark.parametrize(
    ("scores", "bids", "move"),
    [
        ((150, 470), [], BLIND_NIL),
        ((0, 300), [], LOOK),
        ((360, 470), [], LOOK),
        ((150, 470), [NIL, 4], LOOK),
        ((435, 150), [1, 4, 1], LOOK),
    ],
    ids=["lost", "time left", "within reach", "partner is nil", "leaders bid too little"],
)
def test_blind_nil_only_when_the_match_is_otherwise_lost(scores, bids, move):
    assert hint(holding(NIL_HAND, bids, scores=scores)) is move


# In these positions seat 3 plays last, and its partner is seat 1.
ENDING = ["5H 2C 3D", "9H 3C 4D", "7H KC AD", "2H QH 4S"]


@THINKERS
def test_a_partners_nil_is_covered(level):
    assert choice(level, position(ENDING, "1 nil 1 1 5H 9H 7H")) == "QH"


@THINKERS
def test_an_opponents_nil_is_left_to_win(level):
    hands = ["5H 2C 3D", "3H 3C 4D", "7H KC AD", "2H QH AS"]
    assert choice(level, position(hands, "1 1 nil 1 5H 3H 7H")) == "2H"


@THINKERS
def test_a_partners_sure_winner_is_not_overtaken(level):
    hands = ["5H 2C 3D", "KH 3C 4D", "7H KC AD", "2H AH 4S"]
    assert choice(level, position(hands, "1 2 1 1 5H KH 7H")) == "2H"


def test_the_contract_is_not_thrown_away_to_attack_a_nil():
    hands = ["5H 2C 3D", "3H AC 4D", "7H KC 2D", "2H QH AS"]
    assert choice("medium", position(hands, "1 1 nil 2 5H 3H 7H")) == "QH"


@THINKERS
def test_the_contract_is_not_thrown_away_to_cover_a_nil(level):
    hands = ["5H 2C 3D", "3H 3C 2D", "7H KC AD", "2H QH AS"]
    assert choice(level, position(hands, "1 nil 1 3 5H 3H 7H")) == "QH"


# Seats 1 and 3 have made their 2, and the others need 1 of the 4 tricks left.
SAFE = [
    "2C 3C 5H 2D 3D 4D AS",
    "AC KC 3H 5D 6D 7D 8D",
    "4C 5C 7H 9D TD JD QD",
    "6C 7C 2H QH 8C 9C TC",
]


@pytest.mark.parametrize(("bag_limit", "card"), [(10, "2H"), (None, "QH")])
def test_bags_are_ducked_only_when_they_cost(bag_limit, card):
    moves = "1 1 1 1 2C AC 4C 6C KC 5C 7C 3C 5D QD 8C 2D 7H"
    state = position(SAFE, moves, bag_limit=bag_limit, bags=(0, 9))
    assert texts(spades.legal_moves(state)) == "2H QH"
    assert choice("medium", state) == card
