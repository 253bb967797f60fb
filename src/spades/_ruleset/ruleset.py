"""The ways in which tables differ, and the named sets of them."""

import inspect
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, Unpack, final

from spades._cards import Card, Suit
from spades._errors import IllegalMoveError, InvalidRulesError, ParseError, Reason, SpadesError
from spades._input import LONGEST_QUOTE, NUMBER_LIMIT, integer, quote, snake_case
from spades._interop import core_schema
from spades._json import fields_to_json, to_json
from spades._moves import BLIND_NIL, Bid, read_move
from spades._ruleset.checks import check_playable, has_effect
from spades._ruleset.choices import RuleChanges, RulesDict, Table
from spades._ruleset.fields import FIELDS, Fields, read_value

_DEFAULTS = {name: to_json(field.default) for name, field in FIELDS.items()}
_CONTAINERS = tuple(name for name, value in _DEFAULTS.items() if isinstance(value, list | dict))


@final
class RuleSet(Fields):
    """The rules of one table. One that cannot be played raises :class:`InvalidRulesError`.

    A team is a partnership, or one player at a table without partners.

    >>> RuleSet(target=300, spade_lead="anytime")
    RuleSet(target=300, spade_lead='anytime')
    """

    __signature__ = inspect.signature(Fields)

    def __init__(self, **fields: Unpack[RuleChanges]) -> None:
        if unknown := fields.keys() - FIELDS:
            raise TypeError(_no_such_rule(min(unknown)))
        values: dict[str, Any] = {
            name: read_value(FIELDS[name], value)
            for name, value in fields.items()
            if value is not FIELDS[name].default
        }
        super().__init__(**values)
        check_playable(self)

    def _keywords(self) -> dict[str, Any]:
        """The fields that differ from the defaults, ready for JSON."""
        return fields_to_json(self, self._changed)

    def __repr__(self) -> str:
        return f"RuleSet({self._key})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        def read(value: Any) -> RuleSet:
            if isinstance(value, RuleSet):
                return value
            return RuleSet.named(value) if isinstance(value, str) else RuleSet.from_dict(value)

        return core_schema(RuleSet, handler, RulesDict, read, RuleSet.to_dict)

    @staticmethod
    def named(name: str) -> "RuleSet":
        """The preset of that name, such as ``"spades-plus"``."""
        preset = PRESETS.get(snake_case(name if isinstance(name, str) else "").replace("_", "-"))
        if preset is None:
            raise InvalidRulesError(f"No preset is called {quote(name)}. Try {', '.join(PRESETS)}.")
        return preset

    @staticmethod
    def from_dict(data: Mapping[str, object], *, base: "RuleSet | None" = None) -> "RuleSet":
        """Read rules from JSON or TOML data.

        They start from the preset that the key ``"base"`` names, or else from ``base``, or else
        from the defaults. ``"none"`` stands for ``None``.

        >>> RuleSet.from_dict({"base": "zipi-quick", "floor": "none"})
        RuleSet(target=250, floor=None)
        """
        if not isinstance(data, Mapping):
            raise InvalidRulesError(f"Rules must be a table of fields, not {quote(data)}.")
        changes: dict[str, Any] = {}
        for key, value in data.items():
            name = key if key in FIELDS else snake_case(key) if isinstance(key, str) else ""
            if name not in _KEYS:
                raise InvalidRulesError(_no_such_rule(key))
            if name in changes:
                raise InvalidRulesError(f"{name} is given twice: give it once.", fields=(name,))
            says_none = isinstance(value, str) and snake_case(value) == "none" and name != "base"
            changes[name] = None if says_none and FIELDS[name].optional else value
        base = RuleSet.named(changes.pop("base")) if "base" in changes else base
        return (base or ZIPI_CLASSIC).replace(**changes)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return _DEFAULTS | fields_to_json(self, self._changed + _CONTAINERS)

    def replace(self, **changes: Unpack[RuleChanges]) -> "RuleSet":
        """A copy with some fields changed."""
        fields: Any = {name: getattr(self, name) for name in self._changed} | changes
        return RuleSet(**fields) if changes else self

    __replace__ = replace

    def applies(self, name: str) -> bool:
        """Whether a field can be changed here to any effect. A settings screen greys out the rest.

        >>> SOLO.applies("nil_bonus"), SOLO.applies("nil_pass")
        (True, False)
        """
        if not isinstance(name, str) or name not in FIELDS:
            raise InvalidRulesError(_no_such_rule(name))
        field, value = FIELDS[name], getattr(self, name)
        if name == "table" or field.kind in ("cards", "contracts"):
            return True
        # The playable numbers have no gaps, so if there are others, one of these is among them.
        near = [value - 1, value + 1] if type(value) is int else [1, NUMBER_LIMIT - 1]
        others = {"int": [*near, None, field.default], "bool": [not value]}.get(field.kind)
        return has_effect(self, name) and any(
            other != value and isinstance(self._with({name: other}), RuleSet)
            for other in others or field.choices
        )

    def with_table(self, table: Table | str) -> "RuleSet":
        """The nearest playable rules for a table.

        Options that it cannot have go back to their defaults, and the fewest low cards leave or
        join the deck.

        >>> JJDD.with_table("three_handed")
        RuleSet(table='three_handed', top_trumps=[...], removed=['2C', '3C', '2H'], ...=200)
        """
        chosen: Any = read_value(FIELDS["table"], table)
        changes = {"table": chosen, "removed": self._removed_for(Fields(table=chosen)._shares)}
        while not isinstance(rules := self._with(changes), RuleSet):
            name = next(name for name in rules.fields if name not in changes)
            changes[name] = FIELDS[name].default
        return rules

    def _with(self, changes: Any) -> "RuleSet | InvalidRulesError":
        try:
            return self.replace(**changes)
        except InvalidRulesError as error:
            return error

    def _removed_for(self, shares: int) -> list[Card]:
        """What to take out for a deck of so many equal shares. Each suit keeps its best card."""
        suits = map(self._deck.cards_in, self._deck.suit_masks.values())
        spare = [card for suit in suits for card in suit[:-1] if card not in self.top_trumps]
        spare, removed = (sorted(each, key=_lowest_first) for each in (spare, self.removed))
        leave, join = len(self.deck) % shares, -len(self.deck) % shares
        if join <= len(removed) and (join <= leave or leave > len(spare)):
            return removed[: len(removed) - join]
        return removed + spare[:leave]

    def team_of(self, seat: int) -> int:
        """The team that a seat plays for."""
        return read_seat(self, seat) % self.teams

    def seats_of(self, team: int) -> tuple[int, ...]:
        """The seats that play for a team."""
        number = integer(team)
        if number is None or not 0 <= number < self.teams:
            raise SpadesError(f"A team is a number from 0 to {self.teams - 1}, not {quote(team)}.")
        return self._team_seats[number]

    def partner_of(self, seat: int) -> int | None:
        """The seat's partner, or ``None`` at a table without partners."""
        return self._partners[read_seat(self, seat)]

    def suit_of(self, card: Card | str) -> Suit:
        """The suit that a card has in play: spades for a top trump."""
        card = Card.parse(card)
        return self._deck.suit.get(card, card.suit)

    def is_nil(self, bid: Bid | str | None) -> bool:
        """Whether a bid is a Nil or a Blind Nil here. ``None``, a bid not yet made, is neither."""
        return bid is not None and read_move(bid) in self._nil_bids

    def bid_name(self, bid: Bid | str) -> str:
        """A bid as players say it: ``"Nil"``, ``"Blind Nil"`` or the number."""
        move = read_move(bid)
        if move is BLIND_NIL:
            return "Blind Nil"
        if not isinstance(move, int):
            raise ParseError(f"Cannot read {quote(str(move))} as a bid.")
        return "Nil" if self.is_nil(move) else str(move)

    def pass_size(self, bid: Bid | str | None) -> int:
        """The cards that the maker of a bid swaps with a partner who did not bid Nil."""
        if not self.is_nil(bid):
            return 0
        return self.blind_nil_pass if read_move(bid) is BLIND_NIL else self.nil_pass


def _lowest_first(card: Card) -> tuple[int, str]:
    return card.rank, card.suit


def _no_such_rule(given: object) -> str:
    from difflib import get_close_matches  # Slow to import, and needed only here.

    wanted = snake_case(given) if isinstance(given, str) else ""
    nearest = [key for key in _KEYS if key.startswith(wanted.removesuffix("s"))]
    nearest = nearest or get_close_matches(wanted[:LONGEST_QUOTE], _KEYS, n=1, cutoff=0)
    return f"No rule is called {quote(given)}. Did you mean {' or '.join(nearest[:3])}?"


def read_seat(rules: RuleSet, value: object) -> int:
    seat = value if type(value) is int else integer(value)
    if seat is None or not 0 <= seat < rules.players:
        raise IllegalMoveError(
            Reason.MALFORMED,
            f"A seat is a number from 0 to {rules.players - 1}, not {quote(value)}.",
        )
    return seat


_KEYS = ("base", *FIELDS)

ZIPI_CLASSIC: Final = RuleSet()
ZIPI_QUICK: Final = RuleSet(target=250)
SPADES_PLUS: Final = RuleSet(floor=None, blind_nil_threshold=0, failed_nil_tricks="ignored")
KITCHEN_TABLE: Final = RuleSet(nil_bonus=50, blind_nil_bonus=None, bag_penalty=50, floor=None)
PAGAT: Final = RuleSet(floor=None, blind_nil_pass=2)
BICYCLE: Final = RuleSet(
    table="solo",
    nil_bonus=None,
    blind_nil_bonus=None,
    min_bid=1,
    set_penalty=0,
    spade_lead="after_any_spade",
    floor=None,
)
JOKERS: Final = RuleSet(top_trumps="BJ LJ", removed="2C 2D")
JJDD: Final = RuleSet(top_trumps="BJ LJ 2D 2S", removed="2C 2H", min_team_bid=4, ten_bid_points=200)
SOLO: Final = RuleSet(table="solo")
THREE_HANDED: Final = RuleSet(table="three_handed", removed="2C")
TWO_HANDED: Final = RuleSet(table="two_handed", draw="seen_discards", blind_nil_bonus=None)
WHIZ: Final = RuleSet(bidding="whiz")
MIRROR: Final = RuleSet(bidding="mirror", blind_nil_bonus=None)
SUICIDE: Final = RuleSet(bidding="suicide", min_team_bid=4, blind_nil_bonus=None)
TOURNAMENT: Final = RuleSet(
    top_trumps="BJ LJ 2S",
    removed="2D 2H",
    nil_bonus=None,
    blind_nil_bonus=None,
    bid_order="by_team",
    min_team_bid=4,
    ten_bid_points=200,
    bag_points=0,
    bag_limit=None,
    set_limit=2,
    target=350,
    floor=None,
)

PRESETS: Final[Mapping[str, RuleSet]] = MappingProxyType(
    {
        "zipi-classic": ZIPI_CLASSIC,
        "zipi-quick": ZIPI_QUICK,
        "spades-plus": SPADES_PLUS,
        "kitchen-table": KITCHEN_TABLE,
        "pagat": PAGAT,
        "bicycle": BICYCLE,
        "jokers": JOKERS,
        "jjdd": JJDD,
        "solo": SOLO,
        "three-handed": THREE_HANDED,
        "two-handed": TWO_HANDED,
        "whiz": WHIZ,
        "mirror": MIRROR,
        "suicide": SUICIDE,
        "tournament": TOURNAMENT,
    }
)
"""The presets by name."""
