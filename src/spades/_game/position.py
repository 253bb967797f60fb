"""Where a match stands, as loose facts: reading them from anyone, and writing them.

``Position`` is the one record of those facts, and declares how each is read. ``read_position``
makes one from a caller's keywords, checking each fact alone, and ``position_of`` makes one from a
state. ``position_checks.py`` checks the facts against each other and turns them into a state.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Final, TypeAlias, cast

import attrs
from typing_extensions import TypedDict

from spades._cards import SUIT_WORDS, Card, Cards, CardText, Suit
from spades._errors import InvalidDealError, SpadesError
from spades._game.card_play import CardsBySeat
from spades._game.records import Phase, Trick, TrickDict
from spades._game.referee import next_deal
from spades._game.state import GameState, dealt_at, moved_at, voids
from spades._input import LONGEST_LIST, is_unordered, quote, short_list
from spades._json import items_to_json
from spades._moves import Bid, blind_number
from spades._rulebook.ending import Standing
from spades._ruleset.choices import RulesDict
from spades._ruleset.reading import read_cards, read_dealer, read_stored_rules
from spades._ruleset.ruleset import RuleSet, read_rules, read_seat
from spades._scoresheet.figures import check_floor, read_bid, read_count, read_standing

ANOTHER_SEATS: Final = object()
"""This stands for another seat's entry in the facts that one seat gives. It is read as None."""
CARD_BACK: Final = object.__new__(Card)
"""This holds the place of an unknown card in a pile or a pass, where only the count is public."""
CARD_BACK._text = "??"

_Reader: TypeAlias = Callable[[RuleSet, Any], object]


def fault(name: str, message: str) -> InvalidDealError:
    return InvalidDealError(f"The position's {name} cannot be right. {message}")


def missing(name: str, why: str, remedy: str) -> InvalidDealError:
    return InvalidDealError(f"The position's {name} is required, as {why}: give {remedy}.")


def _count(rules: RuleSet, value: object) -> int:
    return read_count(value, "A count")


def _switch(rules: RuleSet, value: object) -> bool:
    if not isinstance(value, bool):
        raise SpadesError(f"Give true or false, not {quote(value)}.")
    return value


def _bid(rules: RuleSet, value: object) -> Bid | None:
    if value is None or type(value) is int:
        return value
    if blind_number(value) is not None:
        raise SpadesError(f"For {quote(value)}, give the number alone and set bid_unseen.")
    return read_bid(rules, value)


def _cards_if_known(rules: RuleSet, value: object) -> tuple[Card, ...] | None:
    return None if value is ANOTHER_SEATS else read_cards(rules, value)


def _cards_in_order(rules: RuleSet, value: object) -> tuple[Card, ...]:
    return read_cards(rules, value, "These cards")


def _suits(rules: RuleSet, value: Any) -> frozenset[Suit]:
    """Read a list of suits, or a text such as "CD" or "clubs, diamonds"."""
    if type(value) is list and not value:  # Most seats lack no suit.
        return frozenset()
    if isinstance(value, str) and len(value) < LONGEST_LIST:
        words = value.upper().replace(",", " ").split()
        value = [
            each for word in words for each in (word if set(word) <= {*SUIT_WORDS} else [word])
        ]
    entries, suits = short_list(iter(value) if is_unordered(value) else value), []
    for entry in (value,) if entries is None else entries:
        if not isinstance(entry, str) or entry.upper() not in SUIT_WORDS:
            raise SpadesError(f"Cannot read {quote(entry)} as a suit: C, D, H or S.")
        suits.append(SUIT_WORDS[entry.upper()])
    return frozenset(suits)


def _tricks(rules: RuleSet, value: object) -> tuple[Trick | tuple[Card, ...], ...]:
    entries = short_list(value)
    if entries is None or len(entries) > rules.tricks_per_hand:
        raise SpadesError(f"Give a list of fewer than {rules.tricks_per_hand} finished tricks.")
    return tuple([_trick(rules, entry) for entry in entries])


def _trick(rules: RuleSet, value: object) -> Trick | tuple[Card, ...]:
    """Read a finished trick, which may say who led and won it or may be its cards alone."""
    if isinstance(value, Trick):
        value = attrs.asdict(value, recurse=False)
    if not isinstance(value, Mapping):
        cards = _cards_in_order(rules, value)
        if len(cards) != rules.players:
            raise SpadesError(f"A finished trick has {rules.players} cards, not {len(cards)}.")
        return cards
    if not all(key in value for key in TrickDict.__annotations__):
        raise SpadesError("A trick is a list of cards, or has a leader, cards and a winner.")
    cards = cast(tuple[Card, ...], _trick(rules, _cards_in_order(rules, value["cards"])))
    return Trick(read_seat(rules, value["leader"]), cards, read_seat(rules, value["winner"]))


def _by_seat(read: _Reader) -> _Reader:
    def read_each(rules: RuleSet, value: object) -> object:
        entries = short_list(value)
        if entries is None or len(entries) != rules.players:
            given = quote(value) if entries is None else len(entries)
            raise SpadesError(f"Give a list of {rules.players}, one per seat, not {given}.")
        return tuple([read(rules, entry) for entry in entries])

    return read_each


def _fact(read: _Reader, default: object = None) -> Any:
    """Declare a fact, with the function that reads it and its value when it is left out."""
    return attrs.field(default=default, metadata={"read": read})


def _same_as(name: str) -> object:
    return attrs.Factory(lambda position: getattr(position, name), takes_self=True)


def _for_each_seat(value: object) -> object:
    return attrs.Factory(lambda position: (value,) * position.rules.players, takes_self=True)


@attrs.frozen(kw_only=True, slots=False)
class Position:
    """A Position holds the facts of where a match stands, which may not yet agree with each other.

    A fact that is None was left out. It either follows from the rest or is refused as missing. In
    ``hands`` and ``passed``, an entry that is None belongs to a seat whose cards are not known.
    """

    rules: RuleSet
    dealer: int
    standing: Standing
    thrown_in: int = _fact(_count, 0)
    step: int = _fact(_count, 0)
    moved_at: int = _fact(_count, _same_as("step"))
    dealt_at: int = _fact(_count, _same_as("moved_at"))
    hands: tuple[tuple[Card, ...] | None, ...] = _fact(_by_seat(_cards_if_known), ())
    piles: CardsBySeat = _fact(_by_seat(_cards_in_order), _for_each_seat(()))
    discards: CardsBySeat = _fact(_by_seat(read_cards), _for_each_seat(()))
    face_down: tuple[bool, ...] | None = _fact(_by_seat(_switch))
    bids: tuple[Bid | None, ...] = _fact(_by_seat(_bid), _for_each_seat(None))
    bid_unseen: tuple[bool, ...] | None = _fact(_by_seat(_switch))
    passed: tuple[tuple[Card, ...] | None, ...] | None = _fact(_by_seat(_cards_if_known))
    trick: tuple[Card, ...] = _fact(_cards_in_order, ())
    tricks: tuple[Trick | tuple[Card, ...], ...] | None = _fact(_tricks)
    tricks_won: tuple[int, ...] | None = _fact(_by_seat(_count))
    leader: int | None = _fact(read_seat)
    spades_broken: bool | None = _fact(_switch)
    voids: tuple[frozenset[Suit], ...] = _fact(_by_seat(_suits), _for_each_seat(frozenset()))
    played: tuple[Card, ...] | None = _fact(read_cards)


_READERS = {fact.name: fact.metadata["read"] for fact in attrs.fields(Position) if fact.metadata}
_BETWEEN_HANDS = "rules", "dealer", *Standing._fields, "thrown_in", "step"


# Type checkers cannot work out types from that record, so the facts are named again below: as the
# keywords that callers may give, and as JSON. A test holds all three in step.


class PositionFacts(TypedDict, total=False):
    """The keywords that :func:`from_position` and :meth:`PlayerView.from_position` share."""

    dealer: int | None
    scores: Sequence[int] | None
    bags: Sequence[int] | None
    sets: Sequence[int] | None
    set_streaks: Sequence[int] | None
    hands_played: int | None
    thrown_in: int | None
    step: int | None
    moved_at: int | None
    dealt_at: int | None
    discards: Sequence[Cards | None] | None
    face_down: Sequence[bool] | None
    bids: Sequence[object] | None
    bid_unseen: Sequence[bool] | None
    passed: Sequence[Cards | None] | None
    trick: Cards | None
    tricks: Sequence[Cards | Trick | Mapping[str, object]] | None
    tricks_won: Sequence[int] | None
    leader: int | None
    spades_broken: bool | None
    voids: Sequence[Iterable[Suit | str]] | None
    played: Cards | None


class StartDict(TypedDict, total=False):
    """A position without its rules, which is what a save starts from."""

    dealer: int
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    hands_played: int
    thrown_in: int
    step: int
    moved_at: int
    dealt_at: int
    hands: list[list[CardText]]
    piles: list[list[CardText]]
    discards: list[list[CardText]]
    face_down: list[bool]
    bids: list[int | Annotated[str, "bid"] | None]
    bid_unseen: list[bool]
    passed: list[list[CardText]] | None
    trick: list[CardText]
    tricks: list[list[CardText]]
    tricks_won: list[int]
    leader: int | None
    spades_broken: bool
    voids: list[list[Annotated[str, "suit"]]]
    played: list[CardText]


class PositionDict(StartDict, total=False):
    """The keywords of :func:`from_position`, ready for JSON."""

    rules: RulesDict


def read_position_rules(value: object) -> RuleSet:
    return read_stored_rules(value) if isinstance(value, Mapping) else read_rules(value)


def read_position(rules: RuleSet, facts: dict[str, Any]) -> Position:
    """Read each of a caller's facts alone, taking them out of the dict. None is a fact left out."""
    given_standing = [facts.pop(name, None) for name in Standing._fields]
    dealer, read = read_dealer(rules, facts.pop("dealer", None)), {}
    for name, value in facts.items():
        if name not in _READERS:
            raise InvalidDealError(f"A position has no fact called {quote(name)}.")
        if value is not None:
            try:
                read[name] = _READERS[name](rules, value)
            except SpadesError as error:
                raise fault(name, str(error)) from None
    standing = read_standing(rules, *given_standing)
    if "step" not in read:  # Only a new match, which has no step, is checked for a mistyped floor.
        check_floor(rules, standing)
    if "piles" in read:  # Nobody holds a card when a draw begins.
        read.setdefault("hands", ((),) * rules.players)
    elif "hands" not in read:
        _check_nothing_dealt(read)
    return Position(rules=rules, dealer=dealer, standing=standing, **read)


def _check_nothing_dealt(read: dict[str, object]) -> None:
    for name, fact in read.items():
        entries = fact if isinstance(fact, tuple) else (fact,)
        if name in ("bids", "leader"):  # A bid of 0 and seat 0 count as given.
            entries = tuple([each is not None for each in entries])
        if any(entries) and name not in ("thrown_in", "step", "moved_at", "dealt_at"):
            raise fault("hands", f"With none a deal is due, and there can be no {name}.")


def position_of(state: GameState, with_tricks: bool) -> Position:
    """Gather the facts of a state whose match is not over."""
    context, play, hands = state._context, state._play, state._play.hands
    rules, standing = context.rules, context.ledger.standing
    if state.phase is Phase.DEALING:
        dealer, _, thrown_in = next_deal(state)
        return Position(
            rules=rules, dealer=dealer, standing=standing, thrown_in=thrown_in, step=state.step
        )
    has_tricks = with_tricks and len(state.tricks) == sum(state.tricks_won)
    return Position(
        rules=rules,
        dealer=state.dealer,
        standing=standing,
        thrown_in=context.opening.thrown_in,
        step=state.step,
        moved_at=moved_at(state),
        dealt_at=dealt_at(state),
        hands=state.hands,
        piles=hands.piles,
        discards=hands.discards,
        face_down=state.face_down,
        bids=state.bids,
        bid_unseen=state.bid_unseen,
        passed=hands.passed,
        trick=state.trick,
        tricks=tuple([trick.cards for trick in state.tricks]) if has_tricks else None,
        tricks_won=state.tricks_won,
        leader=state.leader,
        spades_broken=state.spades_broken,
        voids=voids(state),
        played=hands.deck.cards_in(play.played()),
    )


def position_to_json(position: Position) -> PositionDict:
    facts = {"rules": None, "dealer": None} | position.standing._asdict() | vars(position)
    facts["rules"] = position.rules._keywords()
    del facts["standing"]
    if position.tricks is None:
        del facts["tricks"]
    if not position.hands:
        facts = {name: facts[name] for name in _BETWEEN_HANDS}
    return cast(PositionDict, items_to_json(facts))
