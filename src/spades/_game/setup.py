"""Where a match stands, as loose facts: reading them from anyone, and writing them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Never, TypeVar, cast

from typing_extensions import TypedDict

from spades._cards import Card, Cards, CardText, Suit
from spades._errors import InvalidDealError, SpadesError
from spades._game.facts import Facts, fault, state_of
from spades._game.records import Phase
from spades._game.state import GameState, moved_at, voids
from spades._game.steps import awaiting_deal, next_deal
from spades._input import LONGEST_LIST, is_unordered, quote, short_list
from spades._json import plain_items
from spades._moves import BLIND_NIL, Bid, blind_number
from spades._rulebook.ending import UNDECIDED, Standing, outcome_at
from spades._ruleset.reading import read_cards, read_dealer, read_rules
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet, read_seat
from spades._ruleset.typed_dicts import RulesDict
from spades._scoresheet.figures import check_floor, check_not_over, read_count, read_standing
from spades._scoresheet.hand import read_bid
from spades._scoresheet.ledger import Ledger

_Fact = TypeVar("_Fact")
_SUITS = {word: suit for suit in Suit for word in (suit.value, suit.name, suit.symbol)}


class StartDict(TypedDict, total=False):
    """A position without its rules, as a save starts from one."""

    dealer: int
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    hands_played: int
    thrown_in: int
    step: int
    dealt_at: int
    moved_at: int
    hands: list[list[CardText]]
    piles: list[list[CardText]]
    discards: list[list[CardText]]
    face_down: list[bool]
    bids: list[int | Annotated[str, "bid"] | None]
    bid_unseen: list[bool]
    passed: list[list[CardText]] | None
    trick: list[CardText]
    tricks_won: list[int]
    leader: int | None
    spades_broken: bool
    voids: list[list[Annotated[str, "suit"]]]
    played: list[CardText]


class PositionDict(StartDict, total=False):
    """The keywords of :func:`from_position`, ready for JSON."""

    rules: RulesDict


def from_position(
    rules: RuleSet | Mapping[str, object] = ZIPI_CLASSIC,
    *,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    bags: Sequence[int] | None = None,
    sets: Sequence[int] | None = None,
    set_streaks: Sequence[int] | None = None,
    hands_played: int = 0,
    hands: Sequence[Cards] | None = None,
    bids: Sequence[object] | None = None,
    trick: Cards | None = None,
    tricks_won: Sequence[int] | None = None,
    leader: int | None = None,
    spades_broken: bool | None = None,
    face_down: Sequence[bool] | None = None,
    bid_unseen: Sequence[bool] | None = None,
    passed: Sequence[Cards] | None = None,
    voids: Sequence[Iterable[Suit | str]] | None = None,
    played: Cards | None = None,
    piles: Sequence[Cards] | None = None,
    discards: Sequence[Cards] | None = None,
    thrown_in: int = 0,
    step: int | None = None,
    dealt_at: int | None = None,
    moved_at: int | None = None,
    **unknown: Never,
) -> GameState:
    """A state at any point of a match, from where things stand. Its record starts there.

    The manual's page on positions describes each keyword. Facts that cannot be raise
    :class:`InvalidDealError`, and the keywords of :func:`new_game` raise what they do there.

    >>> from_position(hands=["AS 4H", "KS 9H", "2C 3C", "QH 5D"], bids=[4, 3, 3, 3],
    ...               tricks_won=[3, 3, 3, 2], leader=0, spades_broken=True)
    <GameState playing, hand 1, step 0, turn 0, scores (0, 0)>
    """
    for name in unknown:
        raise InvalidDealError(f"A position has no fact called {quote(name)}.")
    table = RuleSet.from_dict(rules) if isinstance(rules, Mapping) else read_rules(rules)
    standing = read_standing(table, scores, bags, sets, set_streaks, hands_played)
    if step is None:  # Otherwise the match is under way, whatever its floor.
        check_floor(table, standing)
    _check_goes_on(table, standing)
    ledger, deals = Ledger(table, standing), read_dealer(table, dealer)
    throws = _read(table, "thrown_in", thrown_in, _count, 0)
    now = _read(table, "step", step, _count, 0)
    moved = _read(table, "moved_at", moved_at, _count, now)
    dealt = _read(table, "dealt_at", dealt_at, _count, moved)
    if not dealt <= moved <= now:
        raise fault("dealt_at, moved_at and step", "Each is at most the next.")
    made = _by_seat(table, "bids", bids, _bid, None)
    facts = Facts(
        hands=_by_seat(table, "hands", hands, read_cards, ()),
        piles=_by_seat(table, "piles", piles, _in_order, ()),
        discards=_by_seat(table, "discards", discards, read_cards, ()),
        face_down=_by_seat(table, "face_down", face_down, _switch, False),
        bids=made,
        bid_unseen=tuple([bid is BLIND_NIL for bid in made])
        if bid_unseen is None
        else _by_seat(table, "bid_unseen", bid_unseen, _switch, False),
        passed=None if passed is None else _by_seat(table, "passed", passed, read_cards, ()),
        trick=_read(table, "trick", trick, _in_order, ()),
        tricks_won=None
        if tricks_won is None
        else _by_seat(table, "tricks_won", tricks_won, _count, 0),
        leader=_read(table, "leader", leader, read_seat, None),
        spades_broken=_read(table, "spades_broken", spades_broken, _switch, None),
        voids=_by_seat(table, "voids", voids, _suits, 0),
        played=_read(table, "played", played, read_cards, None),
    )
    if hands is not None or piles is not None:
        return state_of(facts, ledger, deals, throws, (dealt, moved, now))
    for name, fact in facts._asdict().items():
        entries = fact if type(fact) is tuple else (fact,)
        if any(each is not None if name in ("bids", "leader") else each for each in entries):
            raise fault("hands", f"With none a deal is due, and there can be no {name}.")
    return awaiting_deal(ledger, deals, throws, now)


def to_position(state: GameState) -> PositionDict:
    """Where a match stands, for JSON and for :func:`from_position`. It holds every hand.

    >>> state = apply_bid(deal(new_game(ZIPI_QUICK)), 4)
    >>> position = to_position(state)
    >>> position["rules"], position["bids"], from_position(**position).turn
    ({'target': 250}, [4, None, None, None], 1)
    """
    if state.phase is Phase.OVER:
        raise SpadesError("The match is over, so it has no position: save it with dumps.")
    match, position, hands = state._match, state._position, state._position.hands
    dealer, _, thrown_in = next_deal(state)
    facts = {"rules": match.rules._keywords(), "dealer": dealer, **match.ledger.standing._asdict()}
    facts |= {"thrown_in": thrown_in, "step": state.step}
    if state.phase is not Phase.DEALING:
        facts |= {
            "thrown_in": match.opening.thrown_in,
            "dealt_at": match.opening.dealt_at,
            "moved_at": moved_at(state),
            "hands": state.hands,
            "piles": hands.piles,
            "discards": hands.discards,
            "face_down": state.face_down,
            "bids": state.bids,
            "bid_unseen": state.bid_unseen,
            "passed": hands.passed,
            "trick": state.trick,
            "tricks_won": state.tricks_won,
            "leader": state.leader,
            "spades_broken": state.spades_broken,
            "voids": voids(state),
            "played": hands.deck.cards_in(position.played()),
        }
    return cast(PositionDict, plain_items(facts))


def _check_goes_on(rules: RuleSet, standing: Standing) -> None:
    """A standing does not say who fell short in the first hand, which may have left a tie."""
    outcome = outcome_at(rules, standing)
    if outcome is not UNDECIDED and rules.first_hand_min_tricks and standing.hands_played == 1:
        for fell in product([False, True], repeat=rules.teams):
            short = [team for team, is_short in enumerate(fell) if is_short]
            if outcome_at(rules, standing, short) is UNDECIDED:
                return
    check_not_over(outcome)


def _read(
    rules: RuleSet, name: str, value: Any, read: Callable[[RuleSet, Any], _Fact], default: _Fact
) -> _Fact:
    try:
        return default if value is None else read(rules, value)
    except SpadesError as error:
        raise fault(name, str(error)) from None


def _by_seat(
    rules: RuleSet, name: str, value: Any, read: Callable[[RuleSet, Any], _Fact], default: _Fact
) -> tuple[_Fact, ...]:
    if value is None:
        return (default,) * rules.players
    entries = short_list(value)
    if entries is None or len(entries) != rules.players:
        given = quote(value) if entries is None else len(entries)
        raise fault(name, f"Give a list of {rules.players}, one per seat, not {given}.")
    try:
        return tuple([read(rules, entry) for entry in entries])
    except SpadesError as error:
        raise fault(name, str(error)) from None


def _count(rules: RuleSet, value: object) -> int:
    return read_count(value, "A count")


def _bid(rules: RuleSet, value: object) -> Bid | None:
    if blind_number(value) is not None:
        raise SpadesError(f"For {quote(value)}, give the number alone and set bid_unseen.")
    return None if value is None else read_bid(rules, value)


def _in_order(rules: RuleSet, value: object) -> tuple[Card, ...]:
    return read_cards(rules, value, "These cards")


def _switch(rules: RuleSet, value: object) -> bool:
    if not isinstance(value, bool):
        raise SpadesError(f"Give true or false, not {quote(value)}.")
    return value


def _suits(rules: RuleSet, value: Any) -> int:
    if isinstance(value, str) and len(value) < LONGEST_LIST:
        words = value.upper().replace(",", " ").split()
        value = [each for word in words for each in (word if set(word) <= {*_SUITS} else [word])]
    entries, mask = short_list(iter(value) if is_unordered(value) else value), 0
    for entry in (value,) if entries is None else entries:
        if not isinstance(entry, str) or entry.upper() not in _SUITS:
            raise SpadesError(f"Cannot read {quote(entry)} as a suit: C, D, H or S.")
        mask |= rules._deck.suit_masks[_SUITS[entry.upper()]]
    return mask
