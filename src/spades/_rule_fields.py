"""Reading the value given for one field of a rule set."""

from collections.abc import Sequence, Set
from enum import StrEnum
from typing import TypeVar

from typing_extensions import TypedDict

from spades._cards import Card, Cards, parse_cards
from spades._choices import Bidding, BothNil, FailedNilTricks, FirstLead, SpadeLead, Table
from spades._errors import InvalidRulesError, ParseError
from spades._input import LONGEST_QUOTE, quote, snake_case

_Choice = TypeVar("_Choice", bound=StrEnum)


class RuleChanges(TypedDict, total=False):
    """The keywords of :meth:`RuleSet.replace`: any of the fields."""

    target: int
    floor: int | None
    max_hands: int | None
    nil_bonus: int | None
    blind_nil_bonus: int | None
    blind_nil_threshold: int
    failed_nil_tricks: FailedNilTricks | str
    set_penalty: int
    bag_points: int
    bag_limit: int | None
    bag_penalty: int
    first_lead: FirstLead | str
    spade_lead: SpadeLead | str
    table: Table | str
    top_trumps: Cards
    removed: Cards
    bidding: Bidding | str
    min_bid: int
    min_team_bid: int
    cap_team_bid: bool
    both_nil: BothNil | str
    nil_pass: int
    blind_nil_pass: int
    ten_bid_points: int | None


def field_named(given: object, fields: Sequence[str]) -> str:
    """Find a field however it is spelled, or refuse it and suggest the nearest."""
    wanted = snake_case(given) if isinstance(given, str) else ""
    if wanted in fields:
        return wanted

    from difflib import get_close_matches  # Slow to import, and needed only here.

    nearest = [field for field in fields if field.startswith(wanted.removesuffix("s"))]
    nearest = nearest or get_close_matches(wanted[:LONGEST_QUOTE], fields, n=1, cutoff=0)
    raise InvalidRulesError(
        f"No rule is called {quote(given)}. Did you mean {' or '.join(nearest[:3])}?"
    )


def _choice(field: str, kind: type[_Choice], value: object) -> _Choice:
    try:
        return kind(snake_case(value) if isinstance(value, str) else "")
    except ValueError:
        choices = ", ".join(repr(choice.value) for choice in kind)
        raise InvalidRulesError(f"{field} must be one of {choices}, not {quote(value)}.") from None


def _cards(field: str, value: Cards) -> tuple[Card, ...]:
    try:
        return parse_cards(value)
    except ParseError as error:
        raise InvalidRulesError(f"{field} must list cards. {error}") from None


# Type checkers take a field's argument type from a named converter, so each field has one.


def to_failed_nil_tricks(value: FailedNilTricks | str) -> FailedNilTricks:
    return _choice("failed_nil_tricks", FailedNilTricks, value)


def to_first_lead(value: FirstLead | str) -> FirstLead:
    return _choice("first_lead", FirstLead, value)


def to_spade_lead(value: SpadeLead | str) -> SpadeLead:
    return _choice("spade_lead", SpadeLead, value)


def to_table(value: Table | str) -> Table:
    return _choice("table", Table, value)


def to_bidding(value: Bidding | str) -> Bidding:
    return _choice("bidding", Bidding, value)


def to_both_nil(value: BothNil | str) -> BothNil:
    return _choice("both_nil", BothNil, value)


def to_top_trumps(value: Cards) -> tuple[Card, ...]:
    if isinstance(value, Set):
        raise InvalidRulesError(
            "top_trumps must be in order, highest first: give a list, not a set."
        )
    return _cards("top_trumps", value)


def to_removed(value: Cards) -> tuple[Card, ...]:
    return tuple(sorted(_cards("removed", value)))
