"""Best play for the rest of a hand, with every card open."""

# This module checks the arguments, and says what the tricks are worth. The search, with an account
# of how it works, is in _search.py, which has no public function so that it can be compiled.

from typing import Literal

import spades
from spades import Card, GameState, Phase, SpadesError
from spades._game.card_play import Hands, card_play_at
from spades._input import count_of, integer, quote
from spades._rulebook.scoring import figures_by_team, tally_hand
from spades.solver._search import GoalGraph, Solver, TricksWon

__all__ = ["solve"]


def solve(
    state: GameState, *, goal: Literal["points", "tricks"] = "points", max_tricks: int = 9
) -> dict[Card, int]:
    """Find what each legal card leads to, best first, if everyone sees every hand and plays best.

    The team on turn plays for the goal, and all other teams play together against it. The result
    for ``"points"`` is that team's points for the hand, less the best other team's. For
    ``"tricks"`` it is the tricks that the team takes from here on. Outside play, or with more than
    ``max_tricks`` tricks left, counting the one on the table, it raises ``SpadesError``.

    >>> solve(from_position(hands=["AS 4H", "KS 9H", "2C 3C", "QH 5D"], bids=[4, 3, 3, 3],
    ...                     tricks_won=[3, 3, 3, 2], leader=0, spades_broken=True), goal="tricks")
    {<Card 4H>: 1, <Card AS>: 1}
    """
    if not isinstance(state, GameState):
        raise SpadesError(f"The solver needs a state, with every hand, not {quote(state)}.")
    if goal not in ("points", "tricks"):
        raise SpadesError(f"The goal is 'points' or 'tricks', not {quote(goal)}.")
    if (limit := integer(max_tricks)) is None:
        raise SpadesError(f"The max_tricks must be a whole number, not {quote(max_tricks)}.")
    if state.phase is not Phase.PLAYING:
        raise SpadesError(f"There is no card to play: the phase is {state.phase}.")
    rules, deck, seen = state.rules, state.rules._deck, spades.view(state, state.turn)
    team, left = rules.team_of(seen.turn or 0), rules.tricks_per_hand - sum(seen.tricks_won)
    if left > limit:
        tricks = count_of(left, "trick")
        raise SpadesError(f"With {tricks} left, this needs max_tricks={left}, and may be slow.")

    def result(won: TricksWon) -> int:
        if goal == "tricks":
            return sum(won[team :: rules.teams]) - sum(seen.tricks_won[team :: rules.teams])
        figures = figures_by_team(rules, seen.bids, won, seen.bid_unseen)
        points = [score.points for score in tally_hand(rules, figures, seen.bags)]
        return points.pop(team) - max(points)

    # In the card play, a hand still holds its card on the table.
    held = [deck.mask(hand) for hand in state.hands]
    for seat, card in seen.plays:
        held[seat] |= deck.bit[card]
    hands = Hands(rules, tuple(held))
    play = card_play_at(hands, seen.leader or 0, 0, seen.tricks_won, seen.spades_broken, seen.trick)
    solver = Solver(rules, team, GoalGraph(seen.tricks_won, left, result))
    worths = solver.worths(play, [deck.bit[card] for card in seen.legal_cards])
    results = zip(seen.legal_cards, map(int, worths), strict=True)
    return dict(sorted(results, key=lambda pair: -pair[1]))
