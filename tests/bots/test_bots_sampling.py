from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
import pytest
from helpers import finish_hand, play, position
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import Card, Phase, RuleSet, SpadesError, bots, strategies
from spades.bots._trials import evidence_of, likely_deals
from spades.bots._unseen import Unseen

NO_PAST = {"rows": [], "last_score": None}
NO_STEPS = dict.fromkeys(["step", "moved_at", "dealt_at"], 0)
TIGHT_RULES = [
    RuleSet(bidding="whiz", nil_pass=4, blind_nil_pass=4, blind_nil_threshold=0),
    RuleSet(bidding="mirror", blind_nil_pass=3, blind_nil_threshold=0),
    RuleSet(first_lead="lowest_clubs", trump_first_trick=False),
    RuleSet(must_trump=True, trump_first_trick=False, both_blind_nil=False, blind_nil_threshold=0),
    RuleSet(blind_bid_min=4, blind_nil_threshold=0, set_limit=3),
]


def check_samples(state):
    for seat in [None, *range(state.rules.players)]:
        seen = spades.view(state, seat)
        lost = NO_PAST if len(seen.tricks) == sum(seen.tricks_won) else NO_PAST | {"tricks": []}
        for sample in islice(bots.sample_states(seen, Random(1)), 2):
            assert spades.view(sample, seat).to_dict() | lost == seen.to_dict() | lost
        # Only the first sample is checked as it is made.
        again = spades.from_position(**spades.to_position(sample, tricks=True))
        assert again == sample


@pytest.mark.parametrize("phase", [Phase.DRAWING, Phase.BIDDING, Phase.PASSING, Phase.PLAYING])
@given(data=st.data())
def test_a_sample_looks_the_same_to_its_seat(phase, data):
    check_samples(data.draw(strategies.states(phase=phase)))


@pytest.mark.parametrize("rules", TIGHT_RULES)
@pytest.mark.parametrize("seed", range(3))
def test_samples_agree_with_bids_passes_first_tricks_and_sets(rules, seed):
    state, rng = spades.deal(spades.new_game(rules, sets=(2, 1)), seed=seed), Random(seed)
    while state.turn is not None:
        check_samples(state)
        state = play(state, [rng.choice(spades.legal_moves(state))])


def test_samples_spread_an_unseen_card_evenly():
    view, rng, ace = spades.view(position(), 0), Random(1), spades.Card.parse("AS")
    samples = [each.hands for each in islice(bots.sample_states(view, rng), 600)]
    for seat in 1, 2, 3:
        assert 160 < sum(ace in hands[seat] for hands in samples) < 240


def share_held(state, cards):
    """The share of some cards that each seat holds, in the hard bot's samples for seat 0."""
    view, mask = spades.view(state, 0), state.rules._deck.mask(map(Card.parse, cards.split()))
    unseen = Unseen(view)
    deals = likely_deals(unseen, evidence_of(unseen), Random(1), 400)
    return [
        fmean((d[seat] & mask).bit_count() for d in deals) / mask.bit_count() for seat in range(4)
    ]


def test_the_hard_bot_puts_the_top_trumps_with_the_high_bid():
    _, high, low, nil = share_held(position(moves="3 7 1 nil"), "JS QS KS AS")
    assert high > 0.6 > 0.3 > low > nil


def test_the_hard_bot_believes_that_a_nil_ducks_with_its_highest_loser():
    state = position(moves="3 3 nil 3 AD 3D 7D 2D")
    assert share_held(state, "8D")[2] < 0.1
    assert share_held(state, "5D")[2] > 0.25


@pytest.mark.parametrize("must_trump", [True, False])
def test_a_seat_that_discarded_gets_no_spade_where_it_had_to_trump(must_trump):
    hands = ["AH 2C 2S", "2D 3D 4D", "2H 3S 4S", "3H 4H 5S"]
    state = position(hands, "1 1 1 1 AH 2D 2H 3H", must_trump=must_trump)
    samples = islice(bots.sample_states(spades.view(state, 0), Random(1)), 30)
    assert any(card.suit == "S" for each in samples for card in each.hands[1]) != must_trump
    assert (share_held(state, "3S 4S 5S")[1] == 0) == must_trump


def test_the_first_of_many_samples_is_the_single_one():
    view = spades.view(position(moves="3 3 3 3 AD"), 1)
    first, second = islice(bots.sample_states(view, Random(1)), 2)
    assert first == bots.sample_state(view, Random(1)) != second


def test_a_numpy_generator_will_do():
    view = spades.view(position(), 0)
    assert spades.view(bots.sample_state(view, np.random.default_rng(1)), 0) == view


def test_bad_arguments_are_refused_before_the_first_sample():
    state = position()
    for view, rng, message in [
        (state, Random(1), "from a seat's view"),
        (spades.view(state, 0), 1, "random.Random"),
        (spades.view(spades.new_game(), 0), Random(1), "No hand"),
    ]:
        with pytest.raises(SpadesError, match=message):
            bots.sample_states(view, rng)


def from_one_hand(state, tricks):
    """The view of the seat on turn, from a position that lacks the other hands."""
    facts = spades.to_position(state, tricks=tricks)
    hand, _ = facts.pop("hands")[state.turn], facts.pop("piles")
    hand = None if state.face_down[state.turn] else hand
    return spades.PlayerView.from_position(seat=state.turn, hand=hand, **facts | NO_STEPS)


@pytest.mark.parametrize("phase", [Phase.BIDDING, Phase.PLAYING])
@given(data=st.data(), tricks=st.booleans())
def test_a_view_from_one_hand_serves_every_kind_of_advice(phase, data, tricks):
    state = data.draw(strategies.states(phase=phase))
    view = from_one_hand(state, tricks)
    for level in bots.LEVELS:
        assert bots.make(level, seed=1, samples=2)(view) in spades.legal_moves(state)
    if moves := {*view.legal_bids, *view.legal_cards}:
        assert bots.rate_moves(view, seed=1, samples=2).keys() == moves
    for sample in islice(bots.sample_states(view, Random(1)), 2):
        assert spades.view(sample, view.seat) == view
        assert sum(finish_hand(sample).tricks_won) in (0, state.rules.tricks_per_hand)
