import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest
from helpers import cases, choice, play, position
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import RuleSet, SpadesError, bots, strategies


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


@given(strategies.rule_sets(), st.sampled_from(["easy", "medium", "hard"]))
def test_bots_finish_a_hand_under_any_rules(rules, level):
    state, bot = spades.deal(spades.new_game(rules), seed=1), bots.make(level, seed=1, samples=1)
    while state.turn is not None:
        state = play(state, [bot(spades.view(state, state.turn))])
    if (
        None not in state.bids
        and sum(bid for bid in state.bids if isinstance(bid, int)) < rules.min_table_bid
    ):
        assert state.history == ()
    else:
        assert sum(state.tricks_won) == rules.tricks_per_hand


@pytest.mark.parametrize("name", spades.PRESETS)
def test_medium_beats_random_under_every_preset(name):
    rules = spades.PRESETS[name].replace(max_hands=20)
    players = ["random" if rules.team_of(seat) else "medium" for seat in range(rules.players)]
    assert bots.play_match(players, rules, seed=1).winning_team == 0


def test_a_match_repeats_for_its_seed():
    first, again, other = (bots.play_match(["random", "easy"] * 2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_seed_rests_only_on_what_python_keeps_stable(monkeypatch):
    for method in "getrandbits", "_randbelow", "gauss", "choices":
        monkeypatch.setattr(Random, method, None)
    players = [bots.make("hard", seed=1, samples=2), "random", "easy", "medium"]
    assert bots.play_match(players, RuleSet(max_hands=1), seed=1).history
    view, stream = spades.view(position(), 0), Random(b"7")
    bot = bots.make("random", seed=7)
    assert [bot(view) for _ in range(9)] == [int(14 * stream.random()) for _ in range(9)]


def test_numpy_numbers_are_numbers():
    def match(number):
        players = [bots.make("random", number(3), samples=number(1)), "random", "easy", "easy"]
        return bots.play_match(players, seed=number(4), hand_limit=number(99))

    assert match(np.int64) == match(int)


def test_bots_go_to_a_process_pool():
    view = spades.view(position(moves="3 3 3 3"), 0)
    players = [bots.make(level, seed=1, samples=3) for level in bots.LEVELS]
    copies = pickle.loads(pickle.dumps(players))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        moves = [pool.submit(bot, view).result() for bot in players]
    assert moves == [bot(view) for bot in copies]


def test_a_match_that_never_ends_raises():
    with pytest.raises(SpadesError, match="after 30 deals: give the rules a floor"):
        bots.play_match([bots.make("random", 1)] * 4, RuleSet(floor=None), seed=1, hand_limit=30)


def test_deals_that_are_thrown_in_count_toward_the_limit():
    with pytest.raises(SpadesError, match="after 5 deals: lower min_table_bid"):
        bots.play_match([lambda view: 1] * 4, RuleSet(min_table_bid=11), hand_limit=5)


def test_bad_arguments_are_named():
    with pytest.raises(SpadesError, match="not 'expert'"):
        bots.make("expert")
    with pytest.raises(SpadesError, match="samples"):
        bots.make("hard", samples=0)
    with pytest.raises(SpadesError, match="A seed is"):
        bots.make("hard", seed=1.5)
    with pytest.raises(SpadesError, match="hand_limit"):
        bots.play_match(["easy"] * 4, hand_limit=None)
    with pytest.raises(SpadesError, match="need 4 players, not 3"):
        bots.play_match(["easy"] * 3)
    with pytest.raises(SpadesError, match="no bid"):
        bots.suggest_bid(spades.view(position(), 1))
    with pytest.raises(SpadesError, match="No hand"):
        bots.sample_state(spades.view(spades.new_game(), 0), Random(1))


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("case", cases("bot_positions"), ids=lambda case: case["why"])
def test_the_positions_that_players_complain_of(case, level):
    """The positions and their answers are model-labelled."""
    start = {name: case[name] for name in ("scores", "bags", "dealer")}
    state = spades.deal(spades.new_game(RuleSet.from_dict(case["rules"]), **start), case["hands"])
    assert choice(level, play(state, case["moves"])) in case["good"]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_trumps_and_top_cards_are_kept_in_a_draw(level):
    state, moves = spades.deal(spades.new_game(spades.TWO_HANDED), seed=1), {}
    while state.phase == "drawing":
        card = spades.view(state, state.turn).offered
        moves[card] = choice(level, state)
        state = play(state, [moves[card]])
    assert {move for card, move in moves.items() if card.suit == "S" or card.rank > 12} == {"keep"}
    assert {move for card, move in moves.items() if card.suit != "S" and card.rank < 10} == {
        "discard"
    }
