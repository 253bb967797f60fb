"""Claiming the rest of the tricks."""

from random import Random

import pytest
import reference
from helpers import finish_hand, play, position
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import IllegalMoveError, Phase, claim, events, strategies


def ending(*hands, broken=True, **facts):
    won = [13 - len(hands[0].split()) - len(hands) + 1, *[1] * (len(hands) - 1)]
    bids = [3] * len(hands)
    return spades.from_position(
        hands=hands, bids=bids, tricks_won=won, leader=0, spades_broken=broken, **facts
    )


def can_claim(state):
    return spades.view(state, state.turn).can_claim


@pytest.mark.parametrize(
    ("hands", "broken", "holds"),
    [
        (["AS KS", "QS 2H", "2C 3C", "AH 5D"], False, True),
        (["AS QS", "KS 2H", "2C 3C", "AH 5D"], True, True),  # The ace draws the only other spade.
        (["AS QS", "KS 2H", "2S 3C", "AH 5D"], True, False),
        (["AS KS", "QS 2S", "3S 3C", "AH 5D"], True, True),  # More are out, but none can win.
        (["AS AH", "KS 2H", "2C 3C", "4H 5D"], True, True),
        (["AS AH", "KS 2H", "2C 3C", "4H 5D"], False, False),  # The heart would have to go first.
        (["AS AH", "KS 2H", "2S 3C", "4H 5D"], True, False),
        (["2D 3D", "KH 2H", "2C 3C", "4H 5H"], False, True),
        (["2D AH", "KH 2H", "2C 3C", "4H 5D"], True, False),
    ],
)
def test_when_a_claim_holds(hands, broken, holds):
    state = ending(*hands, broken=broken)
    assert [spades.view(state, seat).can_claim for seat in (0, 1, 2, 3, None)] == [holds] + [
        False
    ] * 4


def test_the_rules_of_the_first_trick_do_not_hinder_a_claim():
    rules = {"first_lead": "two_of_clubs", "trump_first_trick": False}
    assert can_claim(ending("AS AH", "KS 2H", "4C 3C", "4H 5D", rules=rules))


def test_two_players_count_only_the_cards_that_they_have_seen():
    rest = [card for card in spades.TWO_HANDED.deck if card.suit == "S" and card.rank > 3]
    two = {"rules": spades.TWO_HANDED}
    assert not can_claim(ending("2S 3S", "2H 3H", **two))
    assert can_claim(ending("2S 3S", "2H 3H", **two, played=rest[:5], discards=[rest[5:], []]))
    assert not can_claim(ending("2S 3S", "2H 3H", **two, played=rest[:5], discards=[[], rest[5:]]))


def test_a_suit_that_the_other_player_has_shown_it_lacks_is_no_threat():
    two = {"rules": spades.TWO_HANDED, "hands": ["3S 4S 5S 8S", "2H 3H 4H 5H"], "bids": [5, 5]}
    start = spades.from_position(**two, tricks_won=[5, 4], leader=0, spades_broken=True)
    assert not can_claim(start)
    shown = play(start, "3S 2H")
    assert can_claim(shown)
    assert claim(shown, seat=0).tricks_won == (9, 4)
    assert not can_claim(ending("4S 5S 8S", "3H 4H 5H", rules=two["rules"], voids=["C", "D"]))


def test_a_claim_is_ordinary_plays():
    start = ending("AS AH", "KS 2H", "2C 3C", "4H 5D", step=50)
    claimed = claim(start, seat=0, step=50)
    assert claimed == play(start, "AS KS 2C 5D AH 2H 3C 4H") == spades.loads(spades.dumps(claimed))
    assert (claimed.step, claimed.tricks_won[0], spades.undo(claimed).step) == (58, 10, 59)
    assert isinstance(events.since(claimed, 50, seat=1)[-1], events.HandScored)


def test_a_claim_is_refused_as_a_card_would_be_and_last_for_itself():
    sure, unsure = ending("AS", "KS", "2C", "4H"), ending("KS", "AS", "2C", "4H")
    first_trick = position(["AS KS", "2C 3C", "2D 3D", "2H 3H"], "1 1 1 1")
    for state, keywords, reason in [
        (spades.resign(sure, seat=1), {"seat": 9}, "match_over"),
        (finish_hand(sure), {"seat": 9}, "wrong_phase"),
        (sure, {"seat": None, "step": 7}, "malformed"),
        (sure, {"seat": 1, "step": 7}, "stale"),
        (sure, {"seat": 1}, "not_your_turn"),
        (position(), {"seat": 0}, "wrong_phase"),
        (unsure, {"seat": 0}, "cannot_claim"),
        (play(unsure, "KS"), {"seat": 1}, "cannot_claim"),
        (first_trick, {"seat": 0}, "cannot_claim"),
    ]:
        with pytest.raises(IllegalMoveError) as refused:
            claim(state, **keywords)
        assert refused.value.reason == reason


def wins_every_trick(state, claimer):
    """Against every legal defence. Of lines that leave the same cards, one is enough."""
    lines, won = [state], state.tricks_won[claimer]
    while lines[0].turn is not None:
        after = {}
        for line in lines:
            moves = spades.legal_moves(line)
            for move in moves[-1:] if line.turn == claimer else moves:
                following = spades.apply_play(line, move)
                after[following.hands, following.trick, following.tricks_won] = following
        lines = list(after.values())
        if not lines[0].trick:
            won += 1
            if any(line.tricks_won[claimer] != won for line in lines):
                return False
    return True


def redealt(state, unseen, rng):
    facts, cards = spades.to_position(state), rng.sample(unseen, len(unseen))
    for seat, hand in enumerate(facts["hands"]):
        if seat != state.turn:
            facts["hands"][seat] = [cards.pop() for _ in hand]
    facts["discards"] = [each * (seat == state.turn) for seat, each in enumerate(facts["discards"])]
    voids = facts["voids"] if state.rules.players == 2 else None  # Only there do they count.
    return spades.from_position(**facts | {"voids": voids, "passed": None})


@given(strategies.states(phase=Phase.PLAYING), st.integers(0, 999))
def test_a_claim_is_sure_and_rests_only_on_what_the_leader_knows(state, seed):
    rng, rules = Random(seed), state.rules
    while state.turn is not None:
        view = spades.view(state, state.turn)
        if any(state.tricks_won) and not state.trick:
            known = {*view.hand, *view.played, *view.discards}
            unseen = [str(card) for card in rules.deck if card not in known]
            others = [suits for seat, suits in enumerate(view.voids) if seat != view.seat]
            unseen = [c for c in unseen if not all(rules.suit_of(c) in lacks for lacks in others)]
            hand, twin = list(map(str, view.hand)), redealt(state, unseen, rng)
            assert view.can_claim == reference.can_claim(
                rules.to_dict(), hand, unseen, state.spades_broken
            )
            assert view.can_claim == can_claim(twin)
            for each in (state, twin) if view.can_claim else ():
                gained = (
                    claim(each, seat=view.seat).tricks_won[view.seat] - view.tricks_won[view.seat]
                )
                assert gained == len(hand)
                assert len(hand) > 5 or wins_every_trick(each, view.seat)
        else:
            assert not view.can_claim
        state = play(state, [rng.choice(view.legal_moves)])


def test_the_search_for_a_defence_finds_one():
    assert not wins_every_trick(ending("AS QS", "KS 2S", "2C 3C", "AH 5D"), 0)
