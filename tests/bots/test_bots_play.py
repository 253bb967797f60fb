import pytest
from helpers import choice, play, position, texts

import spades
from spades._game.card_play import Hands, card_play_at
from spades.bots._counting import memory_of
from spades.bots._tactics import play_out

THINKERS = pytest.mark.parametrize("level", ["medium", "hard"])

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


@pytest.mark.parametrize(("nil_bonus", "card"), [(100, "2H"), (5, "QH")])
def test_the_contract_is_given_up_only_for_a_nil_that_is_worth_more(nil_bonus, card):
    hands = ["5H 2C 3D", "3H AC 4D", "7H KC 2D", "2H QH AS"]
    assert choice("medium", position(hands, "1 1 nil 2 5H 3H 7H", nil_bonus=nil_bonus)) == card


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


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_an_unbid_hand_is_played_for_every_trick(level):
    hands = ["5H 2C 3D", "3H 3C 4D", "7H KC AD", "2H QH 4S"]
    assert choice(level, position(hands, "5H 3H 7H", first_hand_bids_itself=True)) == "QH"


@pytest.mark.parametrize(("fate", "card"), [("contract", "2H"), ("bags", "QH")])
def test_easy_knows_whether_a_failed_nils_trick_made_the_contract(fate, card):
    hands = ["2C 5H 3D", "AC 3H 4D", "4C 7H AS", "5C 2H QH"]
    state = position(hands, "1 nil 1 1 2C AC 4C 5C 3H 7H", failed_nil_tricks=fate)
    assert choice("easy", state) == card


def test_with_no_partner_to_rely_on_a_needed_trick_is_taken_at_once():
    hands = ["5H 2C 3C 4C 5C", "3H 6C 7C 8C 9C", "7H 2D 3D 4D 2S", "2H QH 6D 7D 8D"]
    state = position(hands, "0 0 0 1 5H 3H 7H", table="solo", nil_bonus=None)
    assert choice("medium", state) == "QH"


def test_an_ace_is_not_cashed_into_a_live_nil():
    hands = ["AH 2C AS KS", "3H 9C 4D 5D", "7H 3C AD 6D", "2H 4C 2S 7D"]
    assert choice("medium", position(hands, "3 nil 1 1")) == "2C"
    assert choice("medium", position(hands, "3 1 1 1")) == "AH"


def test_hard_finds_what_no_rule_of_thumb_does():
    # Drawing both small trumps first wins every trick. Led at once, the ace may be trumped.
    hands = ["AH KS AS", "2S 2C 3C", "2H 2D 3D", "3S 4C 4D"]
    state = position(hands, "3 1 0 1", nil_bonus=None, spade_lead="anytime")
    assert choice("medium", state) == "AH"
    assert choice("hard", state) in ("KS", "AS")


def test_a_low_card_is_kept_to_lead_at_a_nil():
    hands = ["AH 2C 3D", "3H 3C 4D", "7H KC AD", "2H 9H AS"]
    assert choice("medium", position(hands, "1 1 nil 1 AH 3H 7H")) == "9H"
    assert choice("medium", position(hands, "1 1 1 1 AH 3H 7H")) == "2H"
    assert choice("medium", position(hands, "1 nil nil 1 AH 3H 7H")) == "2H"  # The 9 may cover.


@THINKERS
@pytest.mark.parametrize(("void", "card"), [("H", "AD"), ("D", "AH")])
def test_an_ace_is_not_led_into_a_known_ruff(level, void, card):
    """South needs one trick, and the trump that is out lies to its left."""
    hands = ["AD AH", "2S 2C", "2D 2H", "3C 4C"]
    facts = {"bids": [4, 2, 3, 2], "tricks_won": [3, 3, 3, 2], "leader": 0, "spades_broken": True}
    state = spades.from_position(hands=hands, voids=["", void, "S", "S"], **facts)
    assert choice(level, state) == card


@pytest.mark.parametrize("rules", [spades.ZIPI_CLASSIC, spades.SOLO, spades.THREE_HANDED])
@pytest.mark.parametrize("must_trump", [False, True])
def test_a_playout_is_the_game_that_medium_bots_would_play(rules, must_trump):
    """A playout notes voids and tricks for itself, where a bot reads them in its view."""
    rules = rules.replace(
        spade_lead="anytime", bag_limit=None, nil_bonus=None, must_trump=must_trump
    )
    for seed in range(8):
        state = spades.deal(spades.new_game(rules), seed=seed)
        while state.phase == "bidding":
            state = play(state, [choice("medium", state)])
        hands = Hands(rules, tuple(map(rules._deck.mask, state.hands)))
        tricks = play_out(memory_of(spades.view(state, None)), card_play_at(hands, state.turn))
        while state.turn is not None:
            state = play(state, [choice("medium", state)])
        assert tricks == state.tricks_won


def lead_with_a_nil_out_of_hearts(nil, must_trump):
    """Seat 0 leads, and the Nil bidder may hold a trump."""
    hands = ["2C KC 9H", "3C 4C 2S", "5C 6C 3S", "AC 3H 4H"]
    facts = {"bids": [3] * 4, "tricks_won": [4, 3, 3, 3], "voids": [""] * 4}
    facts["bids"][nil], facts["tricks_won"][nil], facts["voids"][nil] = "nil", 0, "H"
    rules = spades.RuleSet(must_trump=must_trump)
    state = spades.from_position(rules, hands=hands, leader=0, spades_broken=True, **facts)
    return choice("medium", state)


@pytest.mark.parametrize(("must_trump", "card"), [(False, "2C"), (True, "9H")])
def test_an_opponents_nil_is_made_to_trump(must_trump, card):
    assert lead_with_a_nil_out_of_hearts(1, must_trump) == card


@pytest.mark.parametrize(("must_trump", "card"), [(False, "9H"), (True, "KC")])
def test_a_partners_nil_is_not_made_to_trump(must_trump, card):
    assert lead_with_a_nil_out_of_hearts(2, must_trump) == card


@pytest.mark.parametrize("trump_first_trick", [True, False])
def test_a_playout_reads_a_discard_as_the_view_does(trump_first_trick):
    """Seat 1 discards on both tricks, and seat 2 on the second."""
    hands = ["AH KH 2C", "2D 3D 4D", "2H 5D 6D", "3H 4H 2S"]
    state = position(hands, "1 1 1 1", must_trump=True, trump_first_trick=trump_first_trick)
    memory, deck, denied = memory_of(spades.view(state, None)), state.rules._deck, []
    for card in spades.parse_cards("AH 2D 2H 3H KH 3D 5D"):
        memory.note_card(state.turn, deck.bit[card])
        state = play(state, [card])
        assert memory.voids == memory_of(spades.view(state, None)).voids
        denied.append(sum(bool(voids & deck.spades) for voids in memory.voids))
    assert denied == [0, *[int(trump_first_trick)] * 4, 1, 2]
