"""Making bots, rating moves, and playing a match between them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias

import attrs

import spades
from spades import (
    Bid,
    Card,
    DrawMove,
    GameState,
    Look,
    Move,
    Phase,
    PlayerView,
    RuleSet,
    SpadesError,
)
from spades._input import integer, quote
from spades._rulebook.dealing import seed_text
from spades.bots import _easy
from spades.bots._appraisal import appraiser_for, is_keeper
from spades.bots._bidder import suggest_bid
from spades.bots._card_play import choose_card
from spades.bots._memory import layout_for, memory_of
from spades.bots._search import Search
from spades.bots._unseen import index_below

Bot: TypeAlias = Callable[[PlayerView], Move]
"""Any callable from a view to one of its legal moves."""

LEVELS: Final = ("random", "easy", "medium", "hard")
"""The levels that :func:`make` knows, weakest first."""


_SAMPLES: Final = 240


def make(level: str, seed: int | str | None = None, *, samples: int = _SAMPLES) -> Bot:
    """A bot of one of the :data:`LEVELS`. With a seed it repeats, and it can be pickled.

    ``samples`` is the most deals that a hard bot tries for each move.

    >>> state = spades.deal(spades.new_game())
    >>> make("easy")(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    name = str(level).strip().lower()
    if name not in LEVELS:
        raise SpadesError(f"A level is one of {', '.join(LEVELS)}, not {quote(level)}.")
    return _BuiltInBot(name, _rng(seed), _read_samples(samples))


def rate_moves(
    view: PlayerView, *, seed: int | str | None = None, samples: int = _SAMPLES
) -> dict[Bid | Card, float]:
    """Each legal bid or card, best first, with the team's chance of winning the match after it.

    With its cards face up, a new hard bot with the same ``seed`` and ``samples`` makes the first.
    It raises ``SpadesError`` if the seat has no bid or card to choose, as in a draw.

    >>> chances = rate_moves(spades.view(spades.deal(spades.new_game(), seed=1), 0), samples=20)
    >>> len(chances), chances[13] < 0.3 < max(chances.values())
    (14, True)
    """
    if not isinstance(view, PlayerView):
        raise SpadesError(f"Moves are rated from a seat's view, not {quote(view)}.")
    moves: list[Bid | Card] = [*view.legal_bids, *view.legal_cards]
    if view.seat is None or not moves:
        raise SpadesError("That seat has no bid or card to rate.")
    search, instinct = (
        Search(view, view.seat, _rng(seed), _read_samples(samples)),
        _medium_move(view),
    )
    worths = search.worths(moves[0] if isinstance(instinct, Look | DrawMove) else instinct)
    return {move: round(min(max(worth, 0.0), 1.0), 4) for move, worth in worths.items()}


def _rng(seed: object) -> Random:
    return Random(None if seed is None else seed_text(seed).encode(errors="surrogatepass"))


def _read_samples(samples: object) -> int:
    deals = integer(samples)
    if deals is None or deals < 1:
        raise SpadesError(f"samples must be a whole number of at least 1, not {quote(samples)}.")
    return deals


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
        if self.level == "easy":
            return _easy.choose(view)
        move = _medium_move(view)
        if self.level == "medium" or view.hand is None or isinstance(move, Look | DrawMove):
            return move
        return Search(view, view.seat or 0, self.rng, self.samples).best_move(move)


def _medium_move(view: PlayerView) -> Move:
    if view.phase is Phase.BIDDING or view.seat is None or view.hand is None:
        return suggest_bid(view)
    deck = view.rules._deck
    if view.offered:
        keeps = is_keeper(layout_for(view.rules), deck.bit[view.offered], deck.mask(view.discards))
        return spades.KEEP if keeps else spades.DISCARD
    hand, legal = deck.mask(view.hand), deck.mask(view.legal_cards)
    if view.phase is Phase.PLAYING:
        return deck.card[choose_card(memory_of(view), view.seat, hand, legal)]
    return deck.card[
        appraiser_for(view.rules).card_to_pass(hand, view.rules.is_nil(view.bids[view.seat]))
    ]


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
