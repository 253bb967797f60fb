"""Computer players, and advice for people. A bot sees only a view, so it cannot cheat."""

# Theory of operation
# ===================
#
# The medium and the hard bot judge their bids and cards by one measure: the team's chance of
# winning the match. It comes from scoring a possible end of the hand by the rulebook, and then
# estimating how the match goes on from that score. So they are never told what a Nil or a bag is
# worth, and they follow any rule set. The easy bot, and medium's passes and draws, use plain rules.
#
# Each file uses only those that are listed before it:
#
#   _weights         Numbers fitted to the medium bot's own play.
#   _winning_chance  That measure, and the `Priorities` that it gives a team for one hand.
#   _counting        Cards as bits, and a `Memory` of what the play has shown.
#   _hand_strength   The tricks that a hand should take, and its chance at Nil.
#   _bidding         The medium bot's bid, from a forecast of the hand after each bid.
#   _tactics         The medium bot's card, by rules of thumb that serve those priorities.
#   _unseen          Deals of the hidden cards that agree with a view.
#   _trials          The hard bot: each move is tried on likely deals, which medium bots play out.
#   _players         `make`, with the random and the easy bot.
#   _matches         `play_match` and `compare`.
#
# A view comes in, and a move goes out. A bot keeps nothing between moves but its random stream: it
# rebuilds its memory from the view, so it can take over any seat at any point. The medium bot is
# quick because the hard bot runs it tens of thousands of times for one move, to play deals out and
# to ask what the other seats would have done with each hand. For the same reason it works on bits
# and on the core's `CardPlay`, and not on states.
#
# The files from _winning_chance to _trials are compiled, so they hold no public function. This file
# has those that give advice, and checks their arguments.

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Final, final

import attrs

import spades
from spades import Bid, Card, DrawMove, GameState, Look, Phase, PlayerView, SpadesError, events
from spades._input import quote
from spades._rulebook.dealing import seed_text
from spades._ruleset.ruleset import read_seat
from spades.bots._bidding import choose_bid
from spades.bots._matches import Comparison, Rate, compare, play_match
from spades.bots._players import (
    LEVELS,
    SAMPLES,
    Bot,
    check_view,
    count_argument,
    make,
    medium_move,
    seeded_rng,
)
from spades.bots._trials import Trials
from spades.bots._unseen import states_behind

__all__ = [
    "LEVELS",
    "Bot",
    "Comparison",
    "Rate",
    "Verdict",
    "compare",
    "make",
    "play_match",
    "rate_moves",
    "review",
    "sample_state",
    "sample_states",
    "suggest_bid",
]

_PLACES: Final = 6  # Chances have so many decimal places, which keeps close moves apart.


def suggest_bid(view: PlayerView) -> Bid | Look:
    """Give the medium bot's bid, as a hint. While the seat is face down it may be ``LOOK``.

    A face-down seat may ask before its turn. A bid then means to stay face down, and to make that
    bid when the turn comes.

    >>> state = spades.deal(spades.new_game())
    >>> suggest_bid(spades.view(state, 0)) in spades.legal_moves(state)
    True
    """
    check_view(view)
    if view.phase is not Phase.BIDDING or view.seat is None or not view.legal_moves:
        raise SpadesError("That seat has no bid to make.")
    return choose_bid(view, view.seat)


def sample_states(view: PlayerView, rng: Random) -> Iterator[GameState]:
    """Deal the hidden cards again and again, in ways that agree with all that the seat has seen.

    The iterator never ends. Each state is of the hand in progress, with no earlier hands, and has
    this hand's ``tricks`` if the view has them all. The view is studied only once, so this is
    several times as fast as calling :func:`sample_state` for each.

    >>> seen = spades.view(spades.deal(spades.new_game()), 0)
    >>> samples = sample_states(seen, Random(1))
    >>> [next(samples).hands[0] == seen.hand for _ in range(3)]
    [True, True, True]
    """
    check_view(view)
    if not callable(getattr(rng, "random", None)):  # NumPy's generators will do as well.
        raise SpadesError(f"The rng must be a random.Random, not {quote(rng)}.")
    if view.turn is None:
        raise SpadesError("No hand is in progress.")
    return states_behind(view, rng)


def sample_state(view: PlayerView, rng: Random) -> GameState:
    """Deal the hidden cards once. The result is the first of :func:`sample_states`."""
    return next(sample_states(view, rng))


def rate_moves(
    view: PlayerView, *, seed: int | str | None = None, samples: int = SAMPLES
) -> dict[Bid | Card, float]:
    """Estimate the team's chance of winning the match after each legal bid or card, best first.

    Each move is tried on up to ``samples`` deals of the hidden cards. If the seat is face up, the
    first move is the one that a new hard bot makes with the same ``seed`` and ``samples``. A seat
    that has no bid or card to choose, as in a draw, raises ``SpadesError``.

    >>> chances = rate_moves(spades.view(spades.deal(spades.new_game(), seed=1), 0), samples=20)
    >>> len(chances), chances[13] < 0.3 < max(chances.values())
    (14, True)
    """
    check_view(view)
    moves: list[Bid | Card] = [*view.legal_bids, *view.legal_cards]
    if view.seat is None or not moves:
        raise SpadesError("That seat has no bid or card to rate.")
    trials = Trials(view, view.seat, seeded_rng(seed), count_argument("samples", samples))
    instinct = medium_move(view, view.seat)
    worths = trials.worths(moves[0] if isinstance(instinct, Look | DrawMove) else instinct)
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
    """Judge each bid and card that a seat chose in a hand, by default the last one scored.

    The verdicts come in the order of play. Forced and face-down moves get none, and nor does a
    deal that was thrown in. Each move is judged by what the seat could see at the time. Without a
    ``seed``, the chances are those of ``rate_moves(view, seed=view.step)``, so a hint that was
    seeded so agrees. A hand that is not in the state's record raises ``SpadesError``.

    >>> end = play_match(["easy"] * 4, spades.RuleSet(max_hands=1), seed=1)
    >>> first = review(end, 0, samples=10)[0]
    >>> first.step, first.move == end.bids[0], first.cost >= 0
    (1, True, True)
    """
    if not isinstance(state, GameState):
        raise SpadesError(f"A review needs a state, with its record, not {quote(state)}.")
    seat, samples = read_seat(state.rules, seat), count_argument("samples", samples)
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
        return count_argument("hand_number", hand_number)
    if not state.scoreboard.rows:
        raise SpadesError("No hand has been finished yet.")
    return state.scoreboard.rows[-1].hand_number


def _moves_of(state: GameState, seat: int, hand_number: int) -> list[tuple[PlayerView, Bid | Card]]:
    """List a seat's bids and cards in the latest deal of a hand, each with its view before it."""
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
