"""Hypothesis strategies for testing programs built on the library.

They need Hypothesis, which the ``strategies`` extra installs.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import spades
from spades import Card, GameState, Phase, Rank, RuleField, RuleSet, Suit, Table

try:
    from hypothesis import reject
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    error.add_note("spades.strategies needs Hypothesis: pip install hypothesis")
    raise

__all__ = ["cards", "rule_sets", "states"]

_STANDARD = spades.ZIPI_CLASSIC.deck
_PROMOTABLE = (*spades.parse_cards("BJ LJ"), *(Card(Rank.TWO, suit) for suit in Suit))
_POINTS = st.sampled_from([100, 50, 200]) | st.integers(0, 300)
_NUMBERS = {
    "target": st.integers(1, 600) | st.none(),
    "floor": st.integers(-400, 0) | st.none(),
    "blind_nil_threshold": st.just(0) | _POINTS,
}
_MOST_TRIES = 300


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
    """States that legal play reaches, from a new or resumed match, or from a position in mid-hand.

    ``rules`` is one rule set or a strategy for them, by default :func:`rule_sets`. ``phase``
    keeps to one phase, which the rules must allow.
    """
    wanted = None if phase is None else Phase(phase)
    if rules is None:
        rules = rule_sets()
        if wanted is Phase.PASSING:
            rules = _house_rules(passing=True)
        elif wanted is Phase.DRAWING:
            rules = rules.map(_with_a_draw)
    return _states(st.just(rules) if isinstance(rules, RuleSet) else rules, wanted)


def _with_a_draw(rules: RuleSet) -> RuleSet:
    two = rules.with_table(Table.TWO_HANDED)
    return two.replace(draw="unseen_discards") if two.draw == "off" else two


@st.composite
def _house_rules(draw: st.DrawFn, passing: bool = False) -> RuleSet:
    table = Table.PARTNERS if passing else draw(st.sampled_from([Table.PARTNERS, *Table]))
    rules = draw(_decks(table))
    fixed = {"table", "top_trumps", "removed"}
    if passing:
        rules = rules.replace(nil_pass=draw(st.integers(1, min(4, rules.tricks_per_hand))))
        fixed |= {"nil_pass", "nil_bonus", "min_team_bid", "first_hand_bids_itself"}
    changes: list[Any] = [
        {name: draw(_values(spades.RULE_FIELDS[name], rules))}
        for name in rules.to_dict()
        if name not in fixed and (name == "draw" or draw(st.booleans()))
    ]
    # RuleSet alone knows which go together, so keep each that it accepts. The first is the target,
    # which is tried again at the end, since turning it off needs max_hands.
    for change in changes + changes[:1]:
        with suppress(spades.InvalidRulesError):
            rules = rules.replace(**change)
    return rules


def _values(field: RuleField, rules: RuleSet) -> st.SearchStrategy[object]:
    name = field.name
    if field.choices:
        return st.sampled_from(field.choices)
    if field.kind == "bool":
        return st.just(not field.default)
    if field.kind == "contracts":
        numbers = st.integers(1, rules.tricks_per_hand)
        contracts = numbers.map(str) | numbers.map("blind {}".format)
        return st.dictionaries(contracts, st.tuples(_POINTS, _POINTS), max_size=6)
    if name.endswith(("_bonus", "_penalty", "_points")):
        return _POINTS | st.integers(0, 3) | st.none()
    return _NUMBERS.get(name, st.integers(1, 4) | st.integers(0, 15) | st.none())


@st.composite
def _decks(draw: st.DrawFn, table: Table) -> RuleSet:
    shares = 3 if table is Table.THREE_HANDED else 4
    top_trumps = draw(st.lists(st.sampled_from(_PROMOTABLE), unique=True))
    # One card of each suit is safe from removal, so that the deck lacks none.
    safe = draw(st.sampled_from(Rank).filter(lambda rank: Rank.TWO < rank <= Rank.ACE))
    spare = [card for card in _STANDARD if card not in top_trumps and card.rank is not safe]
    size = len({*_STANDARD, *top_trumps})
    counts = range(size % shares, len(spare) + 1, shares)
    count = draw(st.just(counts[0]) | st.sampled_from(counts))
    removed = Random(draw(st.integers(0, 999))).sample(spare, count)
    return RuleSet(table=table, top_trumps=top_trumps, removed=removed)


@st.composite
def _states(
    draw: st.DrawFn, rule_strategy: st.SearchStrategy[RuleSet], phase: Phase | None
) -> GameState:
    rules, resumed, from_position = draw(rule_strategy), draw(st.booleans()), draw(st.booleans())
    rng = Random(draw(st.integers(0, 2**32)))
    for start in _starts(rules, rng, resumed):
        path = _play_on(start, rng, from_position)
        # Draw the phase first, or most states would be in the middle of play.
        reached = [each for each in Phase if any(state.phase is each for state in path)]
        if phase is None or phase in reached:
            chosen = phase or draw(st.sampled_from(reached))
            return draw(st.sampled_from([state for state in path if state.phase is chosen]))
    return reject()


def _starts(rules: RuleSet, rng: Random, resumed: bool) -> Iterator[GameState]:
    """Random play may never end a new match, or earn a blind bid, so later starts are resumed."""
    teams, highest = range(rules.teams), (rules.target or 500) - 1
    lowest = highest - 700 if rules.floor is None else min(rules.floor + 1, highest)
    for attempt in range(_MOST_TRIES):
        dealer = rng.randrange(rules.players)
        with suppress(spades.InvalidScoreError):
            if not (resumed or attempt):
                yield spades.new_game(rules, dealer=dealer)
                continue
            sets = [rng.randrange(rules.set_limit or 3) for _ in teams]
            yield spades.new_game(
                rules,
                dealer=dealer,
                scores=[rng.choice([highest, rng.randint(lowest, highest)]) for _ in teams],
                bags=[rng.randrange(rules.bag_limit or 20) for _ in teams],
                sets=sets,
                set_streaks=[rng.randint(0, count) for count in sets],
                hands_played=rng.randrange(rules.max_hands or 10),
            )


def _play_on(state: GameState, rng: Random, from_position: bool) -> list[GameState]:
    path, deals_left = [state], 3
    forget_at = rng.randrange(len(state.rules.deck)) + 1 if from_position else None
    while state.phase is not Phase.OVER:
        if state.step == forget_at:
            position = spades.to_position(state)
            position.update({"step": 0, "dealt_at": 0, "moved_at": 0})  # As a new game's record.
            state, forget_at, path = spades.from_position(**position), None, []
        elif state.phase is not Phase.DEALING:
            state = _move_at_random(state, rng)
        elif deals_left:
            state, deals_left = spades.deal(state, seed=rng.getrandbits(32)), deals_left - 1
        else:
            break
        path.append(state)
    return path


def _move_at_random(state: GameState, rng: Random) -> GameState:
    if state.phase is Phase.PLAYING:
        return spades.apply_play(state, rng.choice(spades.legal_moves(state)))
    seat = rng.choice([state.turn, *(each for each, down in enumerate(state.face_down) if down)])
    moves = spades.legal_moves(state, seat=seat)
    if state.phase is Phase.BIDDING:
        # Favour the first few moves: Nils and low bids, which some hands will make.
        moves = moves[: rng.choice([2, 6, 6, 20])]
    return spades.apply_move(state, rng.choice(moves), seat=seat)
