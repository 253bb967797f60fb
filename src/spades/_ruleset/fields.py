"""What a rule field is, and how the value given for one is read.

The fields themselves are declared on RuleSet. Nothing here looks at two of them together.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import attrs

from spades._cards import JOKER_CARDS, Card, Rank, parse_cards
from spades._errors import InvalidRulesError, ParseError, ProblemReason, raise_together, rules_error
from spades._input import (
    LONGEST_LIST,
    LONGEST_QUOTE,
    NUMBER_LIMIT,
    figure,
    integer,
    is_unordered,
    quote,
    short_list,
    snake_case,
)
from spades._json import fields_to_json
from spades._moves import blind_number
from spades._ruleset.choices import Choice

_Value = TypeVar("_Value")


@attrs.frozen(kw_only=True)
class RuleField:
    """All that a settings screen needs to know of one field of :class:`RuleSet`.

    Attributes:
        name: The field's keyword.
        label: A few words for players.
        group: The heading of its subject.
        description: What it means, in plain text.
        kind: ``"bool"``, ``"int"``, ``"choice"``, ``"cards"`` or ``"contracts"``.
        default: Its value in ``RuleSet()``.
        optional: Whether ``None`` turns it off.
        lowest: A number's lowest value, if it has one.
        highest: A number's highest value, if that is the same for every deck.
        choices: The values that a choice may have.
    """

    name: str
    label: str
    group: str
    description: str
    kind: Literal["bool", "int", "choice", "cards", "contracts"]
    default: Any
    optional: bool
    lowest: int | None = None
    highest: int | None = None
    choices: tuple[Choice, ...] = ()
    # These mark a number that may not pass the tricks in a hand, and an option for partners only.
    _within_hand: bool = attrs.field(default=False, repr=False, alias="_within_hand")
    _needs_partners: bool = attrs.field(default=False, repr=False, alias="_needs_partners")

    def to_dict(self) -> dict[str, Any]:
        """Return the same fields, ready for JSON."""
        data = fields_to_json(self, [name for name in RuleField.__annotations__ if name[0] != "_"])
        words = "value", "label", "description"
        return data | {"choices": [fields_to_json(choice, words) for choice in self.choices]}


class Group(NamedTuple):
    """A subject that several fields share. Calling it in RuleSet's body declares one of them."""

    heading: str

    def __call__(self, default: _Value, label: str, description: str, **more: object) -> _Value:
        """Declare a field. ``more`` may have any of the other fields of RuleField."""
        about = {"group": self.heading, "label": label, "description": description}
        return attrs.field(default=default, metadata=about | more)


def rule_field(declared: "attrs.Attribute[Any]") -> RuleField:
    """Describe a declared field. Its default gives its kind, and its type if it is optional."""
    default, about = declared.default, dict(declared.metadata)
    if isinstance(default, Choice):
        about |= {"kind": "choice", "choices": tuple(type(default))}
    elif isinstance(default, bool | tuple | Contracts):
        about["kind"] = {bool: "bool", tuple: "cards", Contracts: "contracts"}[type(default)]
    else:
        about = {"kind": "int", "lowest": 0} | about
    optional = type(None) in get_args(declared.type)
    return RuleField(name=declared.name, default=default, optional=optional, **about)


class Contracts(Mapping[str, tuple[int, int]]):
    """The value of ``contract_values``: a dict that can be hashed, and cannot be changed."""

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

    def to_dict(self) -> dict[str, list[int]]:
        return {contract: list(stakes) for contract, stakes in self._rows.items()}


def contract_name(contract: int, blind: bool) -> str:
    """Return a contract's key in ``contract_values``."""
    return f"blind {contract}" if blind else str(contract)


def quoted_label(labelled: RuleField | Choice) -> str:
    """Name a field or a choice in a message for players."""
    return f"“{labelled.label}”"


def no_such_rule(given: object, fields: Mapping[str, RuleField]) -> InvalidRulesError:
    """Refuse a name that is no field's, and suggest the nearest that are."""
    from difflib import get_close_matches  # It is slow to import, and needed only here.

    wanted, keys = snake_case(given) if isinstance(given, str) else "", ["base", *fields]
    nearest = [key for key in keys if key.startswith(wanted.removesuffix("s"))]
    nearest = nearest or get_close_matches(wanted[:LONGEST_QUOTE], keys, n=1, cutoff=0)
    return rules_error(
        f"No rule is called {quote(given)}. Did you mean {' or '.join(nearest[:3])}?",
        f"No rule is called {quote(given) if isinstance(given, str) else 'that'}.",
        "unknown",
    )


# Rules as files, forms and environment variables have them.

_ON, _OFF = ("true", "on", "yes", "1"), ("false", "off", "no", "0")
_MOST_WRONG_KEYS = 10  # Each takes a search for the nearest name, so a huge table is cut short.
_NO_NUMBER = "", "off", "no"
_DIGITS = re.compile(r"[-+]?[0-9]{1,100}")


def match_keys(
    fields: Mapping[str, RuleField], data: object, reads_text: bool
) -> tuple[dict[str, Any], list[InvalidRulesError]]:
    """Return a table's values by their fields' names or "base", and the faults of its keys."""
    if not isinstance(data, Mapping):
        text = f"Rules must be a table of fields, not {quote(data)}."
        raise rules_error(text, "Rules must be a table of fields.", "wrong_kind")
    values: dict[str, Any] = {}
    errors: list[InvalidRulesError] = []
    for key, value in data.items():
        if len(errors) == _MOST_WRONG_KEYS:
            break
        name = key if key in fields else snake_case(key) if isinstance(key, str) else ""
        field = fields.get(name)
        if name in values:
            label = "The preset" if field is None else quoted_label(field)
            fault = "is given twice: give it once."
            errors.append(rules_error(f"{name} {fault}", f"{label} {fault}", "clash", [name]))
        elif name == "base":
            values[name] = value
        elif field is None:
            errors.append(no_such_rule(key, fields))
        elif field.optional and isinstance(value, str) and snake_case(value) == "none":
            values[name] = None
        else:
            values[name] = _from_text(field, value) if reads_text else value
    return values, errors


def _from_text(field: RuleField, value: object) -> object:
    """Return the value that some text stands for. Anything else is left for ``read_value``."""
    if field.kind == "contracts" and isinstance(value, Mapping) and len(value) <= LONGEST_LIST:
        return {key: [*map(_number_in, short_list(row) or ())] for key, row in value.items()}
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if field.kind == "bool" and word in _ON + _OFF:
        return word in _ON
    if field.kind == "int":
        return None if field.optional and word in _NO_NUMBER else _number_in(value)
    if field.kind == "contracts":
        with suppress(ValueError, RecursionError):
            return json.loads(value) if word else {}
    return next((choice for choice in field.choices if choice.label.lower() == word), value)


def _number_in(value: object) -> object:
    # A phone or a word processor may give a true minus sign, or a dash, for the hyphen.
    text = re.sub("[−–]", "-", value.strip()) if isinstance(value, str) else ""
    return int(text) if _DIGITS.fullmatch(text) else value


# Values as RuleSet takes them, with a reader for each kind of field.


def read_values(
    fields: Mapping[str, RuleField], given: Mapping[str, object], errors: list[InvalidRulesError]
) -> dict[str, Any]:
    """Read each value by itself. Raise all their faults together, after any earlier ``errors``."""
    values = {}
    for name, value in given.items():
        if value is not fields[name].default:
            try:
                values[name] = read_value(fields[name], value)
            except InvalidRulesError as error:
                errors.append(error)
    raise_together(errors)
    return values


def read_value(field: RuleField, value: object) -> object:
    """Return a value in the one form that a RuleSet keeps it in, or raise InvalidRulesError."""
    return _READERS[field.kind](field, value)


def _must(
    field: RuleField,
    do: str,
    for_players: str = "",
    reason: ProblemReason = "wrong_kind",
    limit: int | None = None,
    verb: str = "must",
) -> InvalidRulesError:
    """Say what a field must ``do``. Players get the same words, unless others are given."""
    message = f"{quoted_label(field)} {verb} {for_players or do}."
    return rules_error(f"{field.name} {verb} {do}.", message, reason, [field.name], limit)


def _read_switch(field: RuleField, value: object) -> bool:
    if not isinstance(value, bool):
        raise _must(field, f"be true or false, not {quote(value)}", "be on or off")
    return value


def _read_number(field: RuleField, value: object) -> int | None:
    if value is None and field.optional:
        return None
    number, or_none = integer(value), " or None" * field.optional
    lowest = 1 - NUMBER_LIMIT if field.lowest is None else field.lowest
    highest = NUMBER_LIMIT - 1 if field.highest is None else field.highest
    if number is not None and lowest <= number <= highest:
        return number
    whole = f"be a whole number{or_none}, not {quote(value)}"
    if number is None:
        raise _must(field, whole, "be a whole number" + ", or off" * field.optional)
    bound, limit = ("least", lowest) if number < lowest else ("most", highest)
    within = f"be at {bound} {limit}"
    do = whole if figure(number) is None else f"{within}, not {quote(value)}"
    raise _must(field, do, within, "too_low" if number < lowest else "too_high", limit)


def _read_choice(field: RuleField, value: object) -> Choice:
    if isinstance(value, str) and (word := snake_case(value)) in field.choices:
        return type(field.choices[0])(word)
    values = ", ".join(repr(choice.value) for choice in field.choices)
    labels = ", ".join(map(quoted_label, field.choices))
    raise _must(field, f"be one of {values}, not {quote(value)}", f"be one of {labels}")


def _read_cards(field: RuleField, value: Any) -> tuple[Card, ...]:
    """Read ``top_trumps``, whose order is their rank, or ``removed``, which is kept sorted."""
    are_trumps = field.name == "top_trumps"
    if are_trumps and is_unordered(value):
        raise _must(field, "be in order: give a list, not a set")
    try:
        cards = parse_cards(value)
    except ParseError as error:
        do = f"list cards. {str(error).removesuffix('.')}"
        raise _must(field, do, do if isinstance(value, str) else "list cards") from None
    for card in cards:
        if cards.count(card) > 1:
            raise _must(field, f"list {card} once, not twice")
        if are_trumps and card not in JOKER_CARDS and card.rank is not Rank.TWO:
            raise _must(field, f"list only jokers and deuces, not {card}", verb="may")
        if not are_trumps and card in JOKER_CARDS:
            do = f"list {card}: only top_trumps puts a joker in"
            raise _must(field, do, "list a joker, as it is not one of the 52", verb="may not")
    return cards if are_trumps else tuple(sorted(cards))


def _read_contracts(field: RuleField, value: object) -> Contracts:
    if not isinstance(value, Mapping) or len(value) > LONGEST_LIST:
        do = "give each contract what it wins and loses"
        raise _must(field, f"{do}, like {{'11': [310, 110]}}", f'{do}, like {{"11": [310, 110]}}')
    rows: dict[tuple[bool, int], tuple[int, int]] = {}
    for key, row in value.items():
        contract = _read_contract(field, key)
        if contract in rows:
            raise _must(field, f"list {quote(key)} once, not twice")
        match [figure(each) for each in short_list(row) or ()]:
            case [int(won), int(lost)] if won >= 0 and lost >= 0:
                rows[contract] = won, lost
            case _:
                do = f"give {quote(key)} two numbers of 0 or more: its win and its loss"
                raise _must(field, do)
    return Contracts(
        {contract_name(number, blind): rows[blind, number] for blind, number in sorted(rows)}
    )


def _read_contract(field: RuleField, key: object) -> tuple[bool, int]:
    """Return whether a key names a blind contract, and the contract's size."""
    blind = blind_number(key)
    number = figure(_number_in(key)) if blind is None else blind
    if number is None or number < 1:
        do = "name contracts from 1 up, like 11 or 'blind 13'"
        raise _must(field, f"{do}, not {quote(key)}", do)
    return blind is not None, number


_READERS: dict[str, Callable[[RuleField, object], object]] = {
    "bool": _read_switch,
    "int": _read_number,
    "choice": _read_choice,
    "cards": _read_cards,
    "contracts": _read_contracts,
}
