"""Play a whole match with a simple chooser: python play_match.py [PRESET]"""

import sys

import spades


def choose(view: spades.PlayerView) -> spades.Move:
    """Bid a trick for each ace and king, then play the highest card allowed."""
    if view.hand is None:
        return spades.LOOK
    if view.legal_cards:
        return max(view.legal_cards, key=lambda card: card.rank)
    winners = 1 + sum(card.rank >= spades.Rank.KING for card in view.hand)
    numbers = [bid for bid in view.legal_bids if isinstance(bid, int)]
    return min(numbers, key=lambda bid: abs(bid - winners))


rules = spades.RuleSet.named(sys.argv[1]) if sys.argv[1:] else spades.ZIPI_CLASSIC
state = spades.new_game(rules.replace(max_hands=30))
while state.phase is not spades.Phase.OVER:
    if state.phase is spades.Phase.DEALING:
        state = spades.deal(state)
    else:
        move = choose(spades.view(state, state.turn))
        state = spades.apply_move(state, move, seat=state.turn)
print(state.scoreboard)
