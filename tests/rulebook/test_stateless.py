"""The rules of play, asked with no game state."""

import pytest
from helpers import HANDS, refusal, texts
from hypothesis import given

import spades
from spades import InvalidDealError, InvalidScoreError, Phase, RuleSet, strategies


@given(strategies.states(phase=Phase.DEALING) | strategies.states(phase=Phase.OVER))
def test_the_stateless_functions_agree_with_the_game_at_every_position(last):
    rules = last.rules
    for state in spades.replay(last)[-80:]:
        seat, moves = state.turn, spades.legal_moves(state)
        if state.phase is Phase.BIDDING and not state.face_down[seat]:
            partner_bid = state.bids[rules.partner_of(seat)] if rules.has_partners else None
            total = sum(state.contracts) if state.bids.count(None) == 1 else None
            known = {"partner_bid": partner_bid, "others_total": total, "rules": rules}
            assert spades.legal_bids(state.hands[seat], **known) == moves
        if state.phase is Phase.PLAYING:
            cards = state.hands[seat][::-1], state.trick
            table = {"spades_broken": state.spades_broken, "rules": rules}
            assert spades.legal_cards(*cards, **table) == moves
            for move in [*state.hands[seat], *state.hands[seat - 1][:1], "BJ", 3, "junk", None]:
                error = spades.check_card(move, *cards, **table)
                assert (error and (error.reason, str(error))) == refusal(state, move, seat)
        played = [*(trick.cards for trick in state.tricks), state.trick]
        breaks = any(spades.breaks_spades(each, rules=rules) for each in played)
        assert state.spades_broken == breaks or len(state.tricks) < sum(state.tricks_won)
        for trick in state.tricks[-1:]:
            assert trick.plays[spades.trick_winner(trick.cards, rules=rules)][0] == trick.winner


def test_a_full_hand_with_no_trick_is_the_first_lead():
    table = {"spades_broken": False, "rules": RuleSet(first_lead="two_of_clubs")}
    assert texts(spades.legal_cards(HANDS[0], **table)) == "2C"
    assert texts(spades.legal_cards({"2C", "3D", "AS"}, **table)) == "2C 3D"
    assert spades.legal_cards("", **table) == ()
    with pytest.raises(InvalidDealError, match="hand with the lowest club"):
        spades.legal_cards(HANDS[1], **table)


@pytest.mark.parametrize(
    ("hand", "trick", "message"),
    [
        ("AS 2H", "2H", "2H cannot be in two places"),
        ("AS AS", "", "AS cannot be in two places"),
        ("BJ", "", "not in the deck"),
        ("AS", "2H 3H 4H 5H", "trick is finished"),
        ("AS", "2H 3H 4H 5H 6H", "has 4 cards, not 5"),
        (HANDS[0] + " AS", "", "more than 13"),
        ("AS", {"2H", "3D"}, "must be in order"),
        ("AS", None, "must be a list"),
    ],
)
def test_impossible_positions(hand, trick, message):
    with pytest.raises(InvalidDealError, match=message):
        spades.legal_cards(hand, trick, spades_broken=True)
    with pytest.raises(InvalidDealError, match=message):
        spades.check_card("AS", hand, trick, spades_broken=True)


def test_impossible_tricks_and_bids():
    with pytest.raises(InvalidDealError, match="not 'false'"):
        spades.legal_cards("AS 2H", spades_broken="false")
    with pytest.raises(InvalidDealError, match="no winner"):
        spades.trick_winner([])
    with pytest.raises(InvalidDealError, match="13 cards, not 1"):
        spades.legal_bids("AS")
    with pytest.raises(InvalidScoreError, match="1 to 13"):
        spades.legal_bids(HANDS[0], partner_bid=14)
    with pytest.raises(InvalidScoreError, match="without partners"):
        spades.legal_bids(HANDS[0], partner_bid=3, rules=spades.SOLO)


def test_a_spade_that_is_led_breaks_spades_only_where_the_rules_say_so():
    assert not spades.breaks_spades("2S 3S 4H")
    assert spades.breaks_spades("4H 2S")
    assert spades.breaks_spades("2S", rules=RuleSet(spade_lead="after_any_spade"))
