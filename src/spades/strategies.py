"""Hypothesis strategies for testing programs built on the library.

They need Hypothesis, which the ``strategies`` extra installs.
"""

from contextlib import suppress
from random import Random

import spades
from spades import Bidding, BothNil, Card, GameState, Phase, Rank, RuleSet, Suit, Table

try:
    from hypothesis import reject
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    error.add_note("spades.strategies needs Hypothesis: pip install hypothesis")
    raise

__all__ = ["cards", "rule_sets", "states"]

_STANDARD = spades.ZIPI_CLASSIC.deck
_PROMOTABLE = (*spades.parse_cards("BJ LJ"), *(Card(Rank.TWO, suit) for suit in Suit))


def cards(rules: RuleSet = spades.ZIPI_CLASSIC) -> st.SearchStrategy[Card]:
    """Any card in the deck of these rules."""
    return st.sampled_from(rules.deck)


def rule_sets() -> st.SearchStrategy[RuleSet]:
    """Playable rule sets: the presets, and free mixtures of every field."""
    return st.sampled_from(list(spades.PRESETS.values())) | _house_rules()


def states(
    rules: RuleSet | st.SearchStrategy[RuleSet] | None = None,
    *,
    phase: Phase | str | None = None,
) -> st.SearchStrategy[GameState]:
    """States that legal play reaches, from a new or resumed match.

    ``rules`` is one rule set or a strategy for them, by default :func:`rule_sets`. ``phase``
    keeps to one phase, which the rules must allow.
    """
    wanted = None if phase is None else Phase(phase)
    if rules is None:
        rules = rule_sets()
        if wanted is Phase.PASSING:
            rules = _house_rules(passing=True)
    return _states(st.just(rules) if isinstance(rules, RuleSet) else rules, wanted)


@st.composite
def _house_rules(draw: st.DrawFn, passing: bool = False) -> RuleSet:
    points = st.sampled_from([100, 50, 200]) | st.integers(0, 300)
    table = Table.PARTNERS if passing else draw(st.sampled_from([Table.PARTNERS, *Table]))
    rules = draw(_decks(table)).replace(
        target=draw(st.integers(1, 600)),
        floor=draw(st.none() | st.integers(-400, 0)),
        max_hands=draw(st.none() | st.integers(1, 5)),
        nil_bonus=draw(points if passing else points | st.none()),
        blind_nil_bonus=draw(points | st.none()),
        blind_nil_threshold=draw(st.just(0) | points),
        failed_nil_tricks=draw(st.sampled_from(spades.FailedNilTricks)),
        set_penalty=draw(st.integers(0, 20)),
        bag_points=draw(st.integers(0, 3)),
        bag_limit=draw(st.integers(1, 12) | st.none()),
        bag_penalty=draw(points),
        first_lead=draw(st.sampled_from(spades.FirstLead)),
        spade_lead=draw(st.sampled_from(spades.SpadeLead)),
        ten_bid_points=draw(st.none() | points),
    )
    tricks, largest_pass = rules.tricks_per_hand, min(4, rules.tricks_per_hand)
    changes: list[spades.RuleChanges] = [
        {"bidding": draw(st.sampled_from(Bidding))},
        {"nil_pass": draw(st.integers(int(passing), largest_pass))},
        {"blind_nil_pass": draw(st.integers(0, largest_pass))},
        {"both_nil": draw(st.sampled_from(BothNil))},
        {"min_bid": draw(st.just(0) | st.integers(0, tricks))},
        {"min_team_bid": draw(st.just(0) | st.integers(0, tricks + 2))},
        {"cap_team_bid": draw(st.booleans())},
    ]
    # RuleSet alone knows which of these go together, so keep each one that it accepts.
    for change in changes:
        with suppress(spades.InvalidRulesError):
            rules = rules.replace(**change)
    return rules


@st.composite
def _decks(draw: st.DrawFn, table: Table) -> RuleSet:
    players = 3 if table is Table.THREE_HANDED else 4
    top_trumps = draw(st.lists(st.sampled_from(_PROMOTABLE), unique=True))
    # One card of each suit is safe from removal, so that the deck lacks none.
    safe = draw(st.sampled_from(Rank).filter(lambda rank: Rank.TWO < rank <= Rank.ACE))
    spare = [card for card in _STANDARD if card not in top_trumps and card.rank is not safe]
    size = len({*_STANDARD, *top_trumps})
    counts = range(size % players, len(spare) + 1, players)
    count = draw(st.just(counts[0]) | st.sampled_from(counts))
    removed = Random(draw(st.integers(0, 999))).sample(spare, count)
    return RuleSet(table=table, top_trumps=top_trumps, removed=removed)


@st.composite
def _states(
    draw: st.DrawFn, rule_strategy: st.SearchStrategy[RuleSet], phase: Phase | None
) -> GameState:
    rules = draw(rule_strategy)
    start = draw(_starts(rules))
    rng = Random(draw(st.integers(0, 2**32)))
    # A match may take any number of hands to end, or to see a pass.
    for _ in range(20):
        path = _play_on(start, rng, hands=3 if phase is None else 10)
        # Draw the phase first, or most states would be in the middle of play.
        reached = [each for each in Phase if any(state.phase is each for state in path)]
        if phase is None or phase in reached:
            chosen = phase or draw(st.sampled_from(reached))
            return draw(st.sampled_from([state for state in path if state.phase is chosen]))
    return reject()


@st.composite
def _starts(draw: st.DrawFn, rules: RuleSet) -> GameState:
    dealer = draw(st.integers(0, rules.players - 1))
    if draw(st.booleans()):
        return spades.new_game(rules, dealer=dealer)
    lowest = rules.target - 700 if rules.floor is None else rules.floor + 1
    score = st.integers(lowest, rules.target - 1)
    bags = st.integers(0, (rules.bag_limit or 20) - 1)
    return spades.new_game(
        rules,
        dealer=dealer,
        scores=[draw(score) for _ in range(rules.teams)] if lowest < rules.target else None,
        bags=[draw(bags) for _ in range(rules.teams)],
        hands_played=draw(st.integers(0, (rules.max_hands or 10) - 1)),
    )


def _play_on(state: GameState, rng: Random, hands: int) -> list[GameState]:
    path, last_hand = [state], state.hand_number + hands
    while state.phase is not Phase.OVER:
        if state.phase is not Phase.DEALING:
            state = _move_at_random(state, rng)
        elif state.hand_number < last_hand:
            state = spades.deal(state, seed=rng.getrandbits(32))
        else:
            break
        path.append(state)
    return path


def _move_at_random(state: GameState, rng: Random) -> GameState:
    seat = state.turn
    if state.phase is not Phase.BIDDING:
        return spades.apply_move(state, rng.choice(spades.legal_moves(state)), seat=seat)
    seat = rng.choice([seat, *(each for each, down in enumerate(state.face_down) if down)])
    # Favour the first few moves: Nils and low bids, which some hands will make.
    moves = spades.legal_moves(state, seat=seat)
    return spades.apply_move(state, rng.choice(moves[: rng.choice([2, 6, 6, 20])]), seat=seat)
