"""The Hypothesis strategies that make states."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import Phase, strategies


@given(st.sampled_from(Phase).flatmap(lambda p: st.tuples(st.just(p), strategies.states(phase=p))))
def test_the_strategy_reaches_each_phase(drawn):
    phase, state = drawn
    assert state.phase is phase


@pytest.mark.parametrize(
    ("rules", "phase"),
    [
        *((rules, "over") for rules in spades.PRESETS.values()),
        (spades.SUICIDE.replace(floor=None, target=10**9), "over"),
        (spades.PAGAT, "passing"),
        (spades.TOURNAMENT.replace(min_table_bid=13), "playing"),
    ],
)
def test_the_strategy_finds_a_rare_phase_without_discarding_examples(rules, phase):
    @settings(max_examples=20)
    @given(st.data())
    def draw(data):
        tried.append(None)
        tried[-1] = data.draw(strategies.states(rules, phase=phase)).phase

    tried = []
    draw()
    assert set(tried) == {phase}
