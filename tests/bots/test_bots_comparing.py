import pickle

import pytest

import spades
from spades import IllegalMoveError, RuleSet, SpadesError, bots

ONE_HAND = RuleSet(max_hands=1)


def meek(view):
    """It bids Nil, and plays its first card."""
    return view.legal_moves[0] if view.legal_cards else 0


def greedy(view):
    return view.legal_moves[-1]


def test_the_wins_go_to_the_bots_in_the_order_given():
    assert bots.compare("easy", "random", matches=4, seed=1).wins == (4, 0)
    assert bots.compare("random", "easy", matches=4, seed=1).wins == (0, 4)


@pytest.mark.parametrize("seed", [None, 1])
def test_equal_bots_split_duplicate_deals_evenly(seed):
    result = bots.compare("easy", "easy", rules=ONE_HAND, matches=19, seed=seed)
    assert (result.matches, result.wins, result.undecided) == (20, (10, 10), 0)


def test_the_last_bot_fills_the_other_teams():
    rules = spades.SOLO.replace(max_hands=1)
    assert bots.compare("easy", "easy", rules=rules, matches=5).wins == (2, 6)
    assert bots.compare("easy", "easy", "easy", rules=rules, matches=5).wins == (2, 2, 4)


def test_the_figures_are_those_of_the_hands_played():
    rules = spades.SOLO.replace(max_hands=1, floor=None)
    result = bots.compare(meek, "easy", rules=rules, matches=12, seed="x")
    nils, easy = [], []
    for number in range(3):
        for seat in range(4):
            players = [meek if each == seat else "easy" for each in range(4)]
            for hand in bots.play_match(players, rules, seed=f"x/{number}").history:
                for bid, won in zip(hand.bids, hand.tricks_won, strict=True):
                    (easy if bid else nils).append(won - bid)
    made = [extra for extra in easy if extra >= 0]
    assert result.hands == (len(nils), len(easy))
    assert result.nil_rates == (bots.Rate(nils.count(0), len(nils)), bots.Rate(0, 0))
    assert result.contract_rates == (bots.Rate(0, 0), bots.Rate(len(made), len(easy)))
    assert result.bags_per_hand == (sum(nils) / len(nils), sum(made) / len(easy))
    assert 0 < nils.count(0) < len(nils)


def test_the_parts_of_a_comparison_add_up_to_it():
    def part(**options):
        return bots.compare("easy", "random", seed=1, **options)

    start, rest = part(matches=2), pickle.loads(pickle.dumps(part(matches=4, first_round=1)))
    assert start + rest == part(matches=6) != start + part(matches=4)
    with pytest.raises(SpadesError, match="same bots"):
        start + bots.compare(*["random"] * 3, rules=spades.THREE_HANDED, matches=1)
    with pytest.raises(TypeError):
        start + 1


def test_an_endless_match_is_undecided_and_its_hands_count():
    result = bots.compare(greedy, greedy, rules=RuleSet(floor=None), matches=4, hand_limit=3)
    assert (result.undecided, result.wins, result.contracts) == (4, (0, 0), (12, 12))
    assert result.win_rates == (bots.Rate(0, 4),) * 2


def test_the_interval_is_wilsons():
    # Its ends are the two p with (0.8 - p)**2 == 1.96**2 * p * (1 - p) / 10.
    low, high = bots.Rate(8, 10).interval
    assert low < bots.Rate(8, 10).share == 0.8 < high
    for p in low, high:
        assert (0.8 - p) ** 2 == pytest.approx(1.96**2 * p * (1 - p) / 10, rel=1e-3)
    assert (bots.Rate(0, 0).share, bots.Rate(0, 0).interval) == (None, None)


def test_an_illegal_move_names_its_bot():
    def cheat(view):
        return 14

    with pytest.raises(IllegalMoveError) as caught:
        bots.compare("easy", cheat)
    assert "seat 1" in caught.value.__notes__[0]
    assert "cheat" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["easy", "expert"], {}, "not 'expert'"),
        (["easy", None], {}, "a level or a function"),
        (["easy"] * 3, {}, "have 2 teams"),
        (["easy"] * 2, {"matches": 0}, "matches"),
        (["easy"] * 2, {"first_round": -1}, "first_round"),
        (["easy"] * 2, {"hand_limit": "9"}, "hand_limit"),
        (["easy"] * 2, {"seed": 1.5}, "A seed is"),
        (["easy"] * 2, {"rules": "solo"}, "must be a RuleSet"),
    ],
)
def test_bad_arguments_are_named(players, options, message):
    with pytest.raises(SpadesError, match=message):
        bots.compare(*players, **options)
