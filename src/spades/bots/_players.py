"""Making bots, and playing a match between them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias

import attrs

import spades
from spades import GameState, Move, Phase, PlayerView, RuleSet, SpadesError
from spades._input import integer, quote
from spades._rulebook.dealing import seed_text
from spades.bots import _easy, _hard, _medium
from spades.bots._chance import index_below

Bot: TypeAlias = Callable[[PlayerView], Move]
"""Any callable from a view to one of its legal moves."""

LEVELS: Final = ("random", "easy", "medium", "hard")
"""The levels that :func:`make` knows, weakest first."""


def make(level: str, seed: int | str | None = None, *, samples: int = 240) -> Bot:
    """A bot of one of the :data:`LEVELS`. With a seed it repeats, and it can be pickled.

    ``samples`` is the most deals that a hard bot tries for each card.

    >>> state = spades.deal(spades.new_game())
    >>> make("easy")(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    name, deals = str(level).strip().lower(), integer(samples)
    if name not in LEVELS:
        raise SpadesError(f"A level is one of {', '.join(LEVELS)}, not {quote(level)}.")
    if deals is None or deals < 1:
        raise SpadesError(f"samples must be a whole number of at least 1, not {quote(samples)}.")
    return _BuiltInBot(
        name,
        Random(None if seed is None else seed_text(seed).encode(errors="surrogatepass")),
        deals,
    )


@attrs.frozen(eq=False)
class _BuiltInBot:
    level: str
    rng: Random = attrs.field(repr=False)
    samples: int

    def __call__(self, view: PlayerView) -> Move:
        moves = view.legal_moves
        if not moves:
            raise SpadesError("That seat has no move to make.")
        if len(moves) == 1:
            return moves[0]
        if self.level == "random":
            return moves[index_below(self.rng, len(moves))]
        if self.level == "hard":
            return _hard.choose(view, self.rng, self.samples)
        return _easy.choose(view) if self.level == "easy" else _medium.choose(view)


def play_match(
    players: Sequence[Bot | str],
    rules: RuleSet = spades.ZIPI_CLASSIC,
    *,
    seed: int | str | None = None,
    hand_limit: int = 500,
) -> GameState:
    """Play a match with one bot, or level name, per seat, and return its final state.

    The seed fixes the deals and the bots given by name. Poor bidders never finish a match that
    has no floor, so one still undecided after ``hand_limit`` deals, thrown in or played, raises
    ``SpadesError``.

    >>> play_match(["medium", "random"] * 2, seed=1).winning_team
    0
    """
    state = spades.new_game(rules)
    if len(players) != rules.players:
        raise SpadesError(f"These rules need {rules.players} players, not {len(players)}.")
    bots = [
        make(player, None if seed is None else f"{seed_text(seed)}:{seat}")
        if isinstance(player, str)
        else player
        for seat, player in enumerate(players)
    ]
    deals = integer(hand_limit)
    if deals is None:
        raise SpadesError(f"The hand_limit must be a whole number, not {quote(hand_limit)}.")
    for _ in range(deals):
        state = spades.deal(state, seed=seed)
        while (seat := state.turn) is not None:
            state = spades.apply_move(state, bots[seat](spades.view(state, seat)), seat=seat)
        if state.phase is Phase.OVER:
            return state
    thrown_in = deals - len(state.scoreboard.rows)
    cure = "lower min_table_bid" if 2 * thrown_in > deals else "give the rules a floor or max_hands"
    raise SpadesError(f"No team has won after {deals} deals: {cure}.")
