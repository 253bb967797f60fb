from random import Random

import pytest
from helpers import play, position, texts
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import Phase, RuleSet, SpadesError, strategies
from spades.solver import _search, solve

PUZZLE = {"bids": [4, 3, 3, 3], "tricks_won": [3, 3, 3, 2], "leader": 0, "spades_broken": True}


def full_search(state, goal):
    """Every line of play, through the public functions alone."""
    rules, team, known = state.rules, state.rules.team_of(state.turn), {}

    def result(now):
        if now.phase is not Phase.PLAYING:
            if goal == "tricks":
                return sum(now.tricks_won[s] - state.tricks_won[s] for s in rules.seats_of(team))
            points = [
                after - before for after, before in zip(now.scores, state.scores, strict=True)
            ]
            return points.pop(team) - max(points)
        key = now.hands, now.trick, now.turn, now.tricks_won, now.spades_broken
        if key not in known:
            best = max if rules.team_of(now.turn) == team else min
            known[key] = best(results(now).values())
        return known[key]

    def results(now):
        return {card: result(spades.apply_play(now, card)) for card in spades.legal_moves(now)}

    return results(state)


def ending(state, cards_left, rng):
    while sum(map(len, state.hands)) > cards_left:
        state = play(state, [rng.choice(spades.legal_moves(state))])
    return state


@given(strategies.states(phase="playing"), st.sampled_from(["points", "tricks"]), st.integers(0, 3))
def test_it_agrees_with_a_full_search_under_any_rules(state, goal, fewer):
    state = ending(state, 13 - fewer, Random(0))
    assert solve(state, goal=goal) == full_search(state, goal)


@pytest.mark.parametrize(
    "changes",
    [{}, {"first_lead": "lowest_clubs"}, {"must_trump": True, "bag_limit": 2}],
    ids=" ".join,
)
@pytest.mark.parametrize("table", ["partners", "solo"])
def test_it_agrees_on_whole_hands_of_long_suits_with_nils(table, changes):
    """Long suits are where cards merge and answers are reused, and a Nil is where that can err."""
    kept = spades.parse_cards("2C 3C 4C 5C 6C 7C 8C 9C 2D 2H 2S 3S 4S 5S 6S 7S")
    removed = [card for card in RuleSet().deck if card not in kept]
    rules = RuleSet(table=table, removed=removed, trump_first_trick=False, **changes)
    for seed in range(8):
        bids = Random(seed).choices([0, 1, 2], k=4)
        state = play(spades.deal(spades.new_game(rules), seed=seed), bids)
        assert solve(state) == full_search(state, "points"), seed


def test_points_and_tricks_can_call_for_different_cards():
    state = position(["5H 2C 3D", "3H 3C 4D", "7H KC AD", "2H QH AS"], "1 1 nil 1 5H 3H 7H")
    assert texts(solve(state)) == "2H QH"
    assert solve(state, goal="tricks") == {spades.Card.parse("QH"): 3, spades.Card.parse("2H"): 2}


@pytest.mark.parametrize(("must_trump", "tricks"), [(False, 0), (True, 1)])
def test_a_forced_ruff_uses_up_a_trump(must_trump, tricks):
    """If West must trump its partner's trick, South's king is left to take the last one."""
    hands, rules = ["2H KS", "AS 2D", "3H 3C", "AH 4C"], RuleSet(must_trump=must_trump)
    results = solve(spades.from_position(rules, hands=hands, **PUZZLE), goal="tricks")
    assert {str(card): won for card, won in results.items()} == {"2H": tricks, "KS": 0}


def test_the_answer_is_the_same_when_the_table_keeps_filling_up(monkeypatch):
    if not _search.__file__.endswith(".py"):
        pytest.skip("the compiled build fixes its constants")
    state = ending(position(moves="3 nil 4 3"), 24, Random(1))
    roomy, sizes, lead = solve(state), [], _search.Solver._start_trick

    def watched(solver, *arguments):
        tables = [table for tables in solver._answers.values() for table in tables.values()]
        sizes.append(sum(len(answers) for table in tables for answers in table.values()))
        return lead(solver, *arguments)

    monkeypatch.setattr(_search, "_MOST_ANSWERS", 20)
    monkeypatch.setattr(_search.Solver, "_start_trick", watched)
    assert solve(state) == roomy
    assert max(sizes) == 20


def test_what_cannot_be_solved_is_refused():
    puzzle = spades.from_position(hands=["AS 4H", "KS 9H", "2C 3C", "QH 5D"], **PUZZLE)
    assert solve(puzzle, max_tricks=2)
    for state, options, message in [
        (play(puzzle, "AS KS 2C"), {"max_tricks": 1}, "With 2 tricks left"),
        (position(moves="3 3 3 3"), {}, "max_tricks=13"),
        (position(), {}, "the phase is bidding"),
        (spades.resign(puzzle, seat=0), {}, "the phase is over"),
        (puzzle, {"goal": "bags"}, "not 'bags'"),
        (puzzle, {"max_tricks": None}, "whole number"),
        (spades.view(puzzle, 0), {}, "needs a state"),
    ]:
        with pytest.raises(SpadesError, match=message):
            solve(state, **options)
