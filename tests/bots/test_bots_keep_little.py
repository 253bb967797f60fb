"""What the bots keep of the rules that they have played under."""

import gc
import weakref

from helpers import decks

import spades
from spades import bots
from spades.bots._hand_strength import appraiser_for


def test_the_bots_keep_only_the_latest_rules():
    def use(rules):
        state = spades.deal(spades.new_game(rules), seed=1)
        while not state.trick:
            move = bots.make("medium")(spades.view(state, state.turn))
            state = spades.apply_move(state, move, seat=state.turn)
        return weakref.ref(rules)

    used = list(map(use, decks(12)))
    gc.collect()
    assert [ref() for ref in used[:4]] == [None] * 4


def test_rules_that_deal_alike_share_what_is_known_of_hands():
    usual = appraiser_for(spades.ZIPI_CLASSIC)
    assert appraiser_for(spades.RuleSet(target=300, must_trump=True)) is usual
    assert appraiser_for(spades.JOKERS) is not usual
