"""What the bots keep of the rules that they have played under."""

import gc
import weakref

from helpers import decks

import spades
from spades import bots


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
