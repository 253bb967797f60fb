"""Advice for a person: what each move is worth, and a review of the moves made in a hand."""

from itertools import pairwise
from typing import Final, final

import attrs

import spades
from spades import Bid, Card, DrawMove, GameState, Look, PlayerView, SpadesError, events
from spades._input import quote
from spades._rulebook.dealing import seed_text
from spades._ruleset.ruleset import read_seat
from spades.bots._players import SAMPLES, medium_move, read_count, seeded_rng
from spades.bots._search import Search

_PLACES: Final = 4  # The decimal places that a chance is given to.


def rate_moves(
    view: PlayerView, *, seed: int | str | None = None, samples: int = SAMPLES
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
    search = Search(view, view.seat, seeded_rng(seed), read_count("samples", samples))
    instinct = medium_move(view)
    worths = search.worths(moves[0] if isinstance(instinct, Look | DrawMove) else instinct)
    return {move: round(min(max(worth, 0.0), 1.0), _PLACES) for move, worth in worths.items()}


@final
@attrs.frozen(kw_only=True)
class Verdict:
    """What :func:`review` says of one bid or card.

    Attributes:
        step: The step at which the seat had to choose, which is that of the view.
        view: What the seat could see then.
        move: The bid or card that it chose.
        best: The one that the hard bot would have chosen.
        chances: The team's chance of winning the match after each legal bid or card, best first,
            as :func:`rate_moves` gives them.
        cost: How much lower that chance is after ``move`` than after ``best``, from 0 to 1.
    """

    step: int
    view: PlayerView = attrs.field(repr=False)
    move: Bid | Card
    best: Bid | Card
    chances: dict[Bid | Card, float] = attrs.field(repr=False, hash=False)
    cost: float


def review(
    state: GameState,
    seat: int,
    *,
    hand_number: int | None = None,
    seed: int | str | None = None,
    samples: int = SAMPLES,
) -> tuple[Verdict, ...]:
    """A verdict on each bid and card that a seat chose in a hand, by default the last one scored.

    They come in the order of play, and leave out forced and face-down moves, and deals that were
    thrown in. Each move is judged by what the seat could see at the time. Without a ``seed``, it
    is rated as by ``rate_moves(view, seed=view.step)``, so that it agrees with a hint seeded so.
    A hand that is not in the state's record raises ``SpadesError``.

    >>> end = spades.bots.play_match(["easy"] * 4, spades.RuleSet(max_hands=1), seed=1)
    >>> first = review(end, 0, samples=10)[0]
    >>> first.step, first.move == end.bids[0], first.cost >= 0
    (1, True, True)
    """
    if not isinstance(state, GameState):
        raise SpadesError(f"A review needs a state, with its record, not {quote(state)}.")
    seat, samples = read_seat(state.rules, seat), read_count("samples", samples)
    text = None if seed is None else seed_text(seed)
    verdicts = []
    for view, move in _moves_of(state, seat, _hand_to_review(state, hand_number)):
        if view.hand is not None and len(view.legal_moves) > 1:
            chances = rate_moves(view, seed=view.step if text is None else text, samples=samples)
            best = next(iter(chances))
            cost = round(chances[best] - chances[move], _PLACES)
            verdicts.append(
                Verdict(step=view.step, view=view, move=move, best=best, chances=chances, cost=cost)
            )
    return tuple(verdicts)


def _hand_to_review(state: GameState, hand_number: int | None) -> int:
    if hand_number is not None:
        return read_count("hand_number", hand_number)
    if not state.scoreboard.rows:
        raise SpadesError("No hand has been finished yet.")
    return state.scoreboard.rows[-1].hand_number


def _moves_of(state: GameState, seat: int, hand_number: int) -> list[tuple[PlayerView, Bid | Card]]:
    """Each bid and card of a seat's in the latest deal of a hand, with its view before it."""
    states = spades.replay(state)
    if not any(each.hand_number == hand_number and each.turn is not None for each in states):
        raise SpadesError(f"Hand {hand_number} is not in the record of this match.")
    moves: list[tuple[PlayerView, Bid | Card]] = []
    for before, after in pairwise(states):
        if before.hand_number != hand_number or before.turn is None:
            continue
        for event in events.since(after, before.step, seat=seat):
            match event:
                case events.ThrownIn():
                    moves.clear()
                case events.BidMade(by, move) | events.CardPlayed(by, move) if by == seat:
                    moves.append((spades.view(before, seat), move))
                case events.CardPassed(by, _, Card() as card) if by == seat:
                    moves.append((spades.view(before, seat), card))
    return moves
