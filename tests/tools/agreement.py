"""OpenSpiel as an outside check of the rules: python tests/tools/agreement.py

It compares following suit, trick winners and hand scores from zero, and nothing else. OpenSpiel
2.0.2 never lets spades be broken, so its leads are taken as given, and it misreads bags from a
negative score.
"""

from random import Random

import pyspiel

import spades

HANDS = 10_000
GAME = pyspiel.load_game("spades")
RULES = spades.RuleSet(failed_nil_tricks="contract", spade_lead="anytime")


def card(state, action):
    suit, rank = state.action_to_string(action)
    return spades.Card.parse(rank + suit)


def compare_hand(rng):
    theirs, hands = GAME.new_initial_state(), [[], [], [], []]
    for place in range(52):
        action = rng.choice(theirs.legal_actions())
        hands[place % 4].append(card(theirs, action))
        theirs.apply_action(action)
    ours = spades.deal(spades.new_game(RULES), hands)
    for _ in range(4):
        bid = rng.randrange(6)
        theirs.apply_action(52 + bid)
        ours = spades.apply_bid(ours, bid)
    while not theirs.is_terminal():
        assert theirs.current_player() == ours.turn
        actions = {card(theirs, action): action for action in theirs.legal_actions()}
        assert not ours.trick or set(actions) == set(spades.legal_moves(ours))
        played = rng.choice(list(actions))
        theirs.apply_action(actions[played])
        ours = spades.apply_play(ours, played)
    assert tuple(theirs.returns()[:2]) == ours.scores, (
        ours.bids,
        ours.tricks_won,
        theirs.returns(),
    )


if __name__ == "__main__":
    rng = Random(0)
    for _ in range(HANDS):
        compare_hand(rng)
    print(f"{HANDS:,} hands agree")
