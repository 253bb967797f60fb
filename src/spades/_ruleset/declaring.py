"""How a rule field is declared, and how a value given for it is read."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import attrs

from spades._cards import Card, parse_cards
from spades._errors import InvalidRulesError, ParseError
from spades._input import LONGEST_LIST, figure, is_unordered, quote, short_list, snake_case
from spades._json import plain_fields
from spades._moves import blind_number
from spades._ruleset.choices import Choice

_Value = TypeVar("_Value")


class Group(NamedTuple):
    """A subject. Calling it declares one of its fields, whose annotation is its type."""

    heading: str

    def __call__(self, default: _Value, label: str, description: str, **more: object) -> _Value:
        """``more`` may have any of the other fields of RuleField."""
        about = {"group": self.heading, "label": label, "description": description}
        return attrs.field(default=default, metadata=about | more)


@attrs.frozen(kw_only=True)
class RuleField:
    """All that a settings screen needs to know of one field of :class:`RuleSet`."""

    name: str
    """Its keyword."""
    label: str
    """A few words for players."""
    group: str
    """The heading of its subject."""
    description: str
    """What it means, in plain text."""
    kind: Literal["bool", "int", "choice", "cards", "contracts"]
    """The kind of value that it takes."""
    default: Any
    """Its value in ``RuleSet()``."""
    optional: bool
    """Whether ``None`` turns it off."""
    lowest: int | None = None
    """A number's lowest value, if it has one."""
    highest: int | None = None
    """A number's highest value, if that is the same for every deck."""
    choices: tuple[Choice, ...] = ()
    """What a choice may be."""
    _within_hand: bool = attrs.field(default=False, repr=False, alias="_within_hand")
    _needs_partners: bool = attrs.field(default=False, repr=False, alias="_needs_partners")

    def to_dict(self) -> dict[str, Any]:
        """The same, ready for JSON."""
        data = plain_fields(self, [name for name in RuleField.__annotations__ if name[0] != "_"])
        words = "value", "label", "description"
        return data | {"choices": [plain_fields(choice, words) for choice in self.choices]}


class Contracts(Mapping[str, tuple[int, int]]):
    """What some contracts win and lose: a dict that can be hashed, and not changed."""

    def __init__(self, rows: Mapping[str, tuple[int, int]]) -> None:
        self._rows = rows

    def __getitem__(self, contract: str) -> tuple[int, int]:
        return self._rows[contract]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __hash__(self) -> int:
        return hash(tuple(self._rows.items()))

    def __repr__(self) -> str:
        return repr(self._rows)


def rule_field(declared: "attrs.Attribute[Any]") -> RuleField:
    default, about = declared.default, dict(declared.metadata)
    if isinstance(default, Choice):
        about |= {"kind": "choice", "choices": tuple(type(default))}
    elif isinstance(default, bool | tuple | Contracts):
        about["kind"] = {bool: "bool", tuple: "cards", Contracts: "contracts"}[type(default)]
    else:
        about = {"kind": "int", "lowest": 0} | about
    optional = type(None) in get_args(declared.type)
    return RuleField(name=declared.name, default=default, optional=optional, **about)


def read_value(field: RuleField, value: object) -> object:
    return _READERS[field.kind](field, value)


def _must(field: RuleField, do: str) -> InvalidRulesError:
    return InvalidRulesError(f"{field.name} must {do}.", fields=(field.name,))


def _read_switch(field: RuleField, value: object) -> bool:
    if not isinstance(value, bool):
        raise _must(field, f"be true or false, not {quote(value)}")
    return value


def _read_number(field: RuleField, value: object) -> int | None:
    if value is None and field.optional:
        return None
    number = figure(value)
    if number is None:
        wanted = "a whole number or None" if field.optional else "a whole number"
    elif field.lowest is not None and number < field.lowest:
        wanted = f"at least {field.lowest}"
    elif field.highest is not None and number > field.highest:
        wanted = f"at most {field.highest}"
    else:
        return number
    raise _must(field, f"be {wanted}, not {quote(value)}")


def _read_choice(field: RuleField, value: object) -> Choice:
    if isinstance(value, str) and (word := snake_case(value)) in field.choices:
        return type(field.choices[0])(word)
    choices = ", ".join(repr(choice.value) for choice in field.choices)
    raise _must(field, f"be one of {choices}, not {quote(value)}")


def _read_cards(field: RuleField, value: Any) -> tuple[Card, ...]:
    ranked = field.name == "top_trumps"
    if ranked and is_unordered(value):
        raise _must(field, "be in order: give a list, not a set")
    try:
        cards = parse_cards(value)
    except ParseError as error:
        raise _must(field, f"list cards. {str(error).removesuffix('.')}") from None
    for card in cards:
        if cards.count(card) > 1:
            raise _must(field, f"list {card} once, not twice")
    return cards if ranked else tuple(sorted(cards))


def _read_contracts(field: RuleField, value: object) -> Contracts:
    if not isinstance(value, Mapping) or len(value) > LONGEST_LIST:
        raise _must(field, "give each contract what it wins and loses, like {'11': [310, 110]}")
    rows: dict[tuple[bool, int], tuple[int, int]] = {}
    for key, given in value.items():
        blind = blind_number(key)
        text = key.strip() if isinstance(key, str) else ""
        number = int(text) if text.isdecimal() and not text[9:] else blind or figure(key)
        if number is None or number < 1:
            raise _must(field, f"name contracts from 1 up, like 11 or 'blind 13', not {quote(key)}")
        if (blind is not None, number) in rows:
            raise _must(field, f"list {quote(key)} once, not twice")
        won, lost, *more = (*map(figure, short_list(given) or ()), None, None)
        if won is None or lost is None or len(more) != 2 or min(won, lost) < 0:
            raise _must(field, f"give {quote(key)} two numbers of 0 or more: its win and its loss")
        rows[blind is not None, number] = won, lost
    return Contracts(
        {contract_name(number, blind): rows[blind, number] for blind, number in sorted(rows)}
    )


def contract_name(contract: int, blind: bool) -> str:
    return f"blind {contract}" if blind else str(contract)


_READERS: dict[str, Callable[[RuleField, object], object]] = {
    "bool": _read_switch,
    "int": _read_number,
    "choice": _read_choice,
    "cards": _read_cards,
    "contracts": _read_contracts,
}
