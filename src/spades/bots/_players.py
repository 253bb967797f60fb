"""Making bots, and playing a match between them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias

import spades
from spades import GameState, Move, Phase, PlayerView, RuleSet, SpadesError
from spades.bots import _easy, _hard, _medium

Bot: TypeAlias = Callable[[PlayerView], Move]
"""Any callable from a view to one of its legal moves."""

LEVELS: Final = ("random", "easy", "medium", "hard")
"""The levels that :func:`make` knows, weakest first."""


def make(level: str, seed: int | str | None = None, *, samples: int = 60) -> Bot:
    """A bot of one of the :data:`LEVELS`. With a seed it repeats exactly.

    ``samples`` is the number of deals that a hard bot tries for each card.

    >>> state = spades.deal(spades.new_game())
    >>> make("easy")(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    rng = Random(seed)
    choosers: dict[str, Bot] = {
        "random": lambda view: rng.choice(view.legal_moves),
        "easy": _easy.choose,
        "medium": _medium.choose,
        "hard": lambda view: _hard.choose(view, rng, samples),
    }
    choose = choosers.get(str(level).strip().lower())
    if choose is None:
        raise SpadesError(f"A level is one of {', '.join(LEVELS)}, not {str(level)[:30]!r}.")
    if samples < 1:
        raise SpadesError("samples must be at least 1.")

    def bot(view: PlayerView) -> Move:
        if not view.legal_moves:
            raise SpadesError("That seat has no move to make.")
        return choose(view) if view.legal_moves[1:] else view.legal_moves[0]

    return bot


def play_match(
    players: Sequence[Bot | str],
    rules: RuleSet = spades.ZIPI_CLASSIC,
    *,
    seed: int | str | None = None,
    hand_limit: int = 500,
) -> GameState:
    """Play a match with one bot, or level name, per seat, and return its final state.

    The seed fixes the deals and the bots given by name. Poor bidders never finish a match that
    has no floor, so one still undecided after ``hand_limit`` hands raises ``SpadesError``.

    >>> play_match(["medium", "random"] * 2, seed=1).winning_team
    0
    """
    state = spades.new_game(rules)
    if len(players) != rules.players:
        raise SpadesError(f"These rules need {rules.players} players, not {len(players)}.")
    bots = [
        make(player, None if seed is None else f"{seed}:{seat}")
        if isinstance(player, str)
        else player
        for seat, player in enumerate(players)
    ]
    while state.phase is not Phase.OVER:
        if (seat := state.turn) is not None:
            state = spades.apply_move(state, bots[seat](spades.view(state, seat)), seat=seat)
        elif state.hand_number < hand_limit:
            state = spades.deal(state, seed=seed)
        else:
            raise SpadesError(
                f"No team has won after {hand_limit} hands: give the rules a floor or max_hands."
            )
    return state
