"""Each way in which tables differ, declared once, and what follows from the choices."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple, TypeVar, get_args

import attrs

from spades._cards import Card, parse_cards
from spades._errors import InvalidRulesError, ParseError
from spades._input import LONGEST_LIST, figure, is_unordered, quote, short_list, snake_case
from spades._json import fields_to_json
from spades._moves import BLIND_NIL, NIL, Bid, blind_number
from spades._ruleset.choices import (
    Bidding,
    BidOrder,
    BostonWins,
    BothNil,
    Choice,
    Draw,
    FailedNilTricks,
    FirstLead,
    Redeal,
    SpadeLead,
    Table,
)
from spades._ruleset.deck import Deck, shared_deck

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
        data = fields_to_json(self, [name for name in RuleField.__annotations__ if name[0] != "_"])
        words = "value", "label", "description"
        return data | {"choices": [fields_to_json(choice, words) for choice in self.choices]}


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


_GROUPS = _deal, _bids, _nil, _play, _contract, _bags, _ending = (
    Group("The table and the deck"),
    Group("Bidding"),
    Group("Nil and blind bids"),
    Group("Playing"),
    Group("What a contract scores"),
    Group("Bags"),
    Group("How a match ends"),
)
_NO_CONTRACTS = Contracts({})


@attrs.frozen(kw_only=True, slots=False, repr=False, eq=False)
class Fields:
    """A rule set's values, before it is known that they go together."""

    target: int | None = _ending(
        500, "Target", "Reaching this score ends the match. Without one, limit the hands.", lowest=1
    )
    floor: int | None = _ending(
        -200, "Losing score", "Falling to this score or below ends the match.", lowest=None
    )
    max_hands: int | None = _ending(
        None, "Most hands", "Playing this many hands ends the match.", lowest=1
    )
    nil_bonus: int | None = _nil(
        100, "Nil", "What a bid to take no trick wins or loses. Without it, 0 is a plain bid."
    )
    blind_nil_bonus: int | None = _nil(
        200, "Blind Nil", "What a Nil bid before looking at one's cards wins or loses."
    )
    blind_nil_threshold: int = _nil(
        100, "Deficit for blind bids", "How far a team must trail to bid blind. At 0 it always may."
    )
    failed_nil_tricks: FailedNilTricks = _nil(
        FailedNilTricks.BAGS, "A failed Nil's tricks", "What the tricks taken by a Nil bidder do."
    )
    set_penalty: int = _contract(
        10, "Set penalty", "A team short of its contract is set, and loses this for each trick bid."
    )
    bag_points: int = _bags(
        1, "Points for a bag", "What each bag earns. A bag is a trick beyond the contract."
    )
    bag_limit: int | None = _bags(
        10, "Bag limit", "The bags that draw the penalty. Without it, none do.", lowest=1
    )
    bag_penalty: int = _bags(100, "Bag penalty", "Points lost each time the bag limit is reached.")
    first_lead: FirstLead = _play(
        FirstLead.LEFT_OF_DEALER, "First lead", "Who leads the first trick."
    )
    spade_lead: SpadeLead = _play(
        SpadeLead.AFTER_TRUMP, "Leading spades", "When a player with another suit may lead a spade."
    )
    table: Table = _deal(Table.PARTNERS, "Players", "How many play, and with whom.")
    top_trumps: tuple[Card, ...] = _deal(
        (), "Top trumps", "Jokers and deuces that play as spades above the ace, highest first."
    )
    removed: tuple[Card, ...] = _deal((), "Cards left out", "Cards taken out of the 52.")
    bidding: Bidding = _bids(Bidding.FREE, "Style of bidding", "What a player may bid.")
    min_bid: int = _bids(
        0, "Lowest bid", "A player's lowest bid other than Nil.", _within_hand=True
    )
    min_team_bid: int = _bids(
        0, "Board", "The least that the partners' bids may add up to.", _needs_partners=True
    )
    cap_team_bid: bool = _bids(
        False,
        "Cap a team's bid",
        "The partners may not bid more tricks between them than a hand has.",
        _needs_partners=True,
    )
    both_nil: BothNil = _nil(
        BothNil.SEPARATE, "Two Nils", "What happens if both partners bid Nil.", _needs_partners=True
    )
    nil_pass: int = _nil(
        0,
        "Pass for a Nil",
        "The cards that a Nil bidder swaps with the partner.",
        highest=4,
        _within_hand=True,
        _needs_partners=True,
    )
    blind_nil_pass: int = _nil(
        0,
        "Pass for a Blind Nil",
        "The cards that a Blind Nil bidder swaps with the partner.",
        highest=4,
        _within_hand=True,
        _needs_partners=True,
    )
    ten_bid_points: int | None = _contract(
        None, "Ten made", "What a made contract of 10 or more scores, in place of 10 a trick."
    )
    ten_bid_penalty: int | None = _contract(
        None, "Ten set", "What a failed contract of 10 or more loses, in place of the set penalty."
    )
    boston_points: int | None = _contract(
        None, "Boston made", "What a made contract of every trick, a Boston, scores."
    )
    boston_wins: BostonWins = _ending(
        BostonWins.NEVER, "A Boston wins", "Whether taking every trick of a hand wins the match."
    )
    blind_bid_min: int | None = _nil(
        None,
        "Lowest blind contract",
        "A contract of this many or more, bid before looking, scores double.",
        lowest=1,
        _within_hand=True,
    )
    double_blind_set: bool = _nil(
        True, "Double a blind set", "A failed blind contract loses double."
    )
    bid_order: BidOrder = _bids(
        BidOrder.CLOCKWISE, "Order of bidding", "Who bids when.", _needs_partners=True
    )
    min_table_bid: int = _bids(
        0, "Lowest total", "If all the bids add up to less, deal again.", _within_hand=True
    )
    redeal: Redeal = _deal(Redeal.NEVER, "Misdeal", "The weak hands that are dealt again.")
    first_hand_bids_itself: bool = _bids(
        False, "First hand bids itself", "It has no bidding, and scores 10 for each trick taken."
    )
    first_hand_min_tricks: int = _ending(
        0, "Tricks in the first hand", "A team that takes fewer in it is out.", _within_hand=True
    )
    set_limit: int | None = _ending(
        None, "Out on sets", "A team that is set this often in the match is out.", lowest=1
    )
    set_streak_limit: int | None = _ending(
        None, "Out on sets in a row", "A team that is set this often in a row is out.", lowest=1
    )
    carry_bags: bool = _bags(True, "Carry bags", "Bags past the limit carry on after a penalty.")
    trump_first_trick: bool = _play(
        True,
        "Trump the first trick",
        "A spade may go on the first trick though another card could.",
    )
    draw: Draw = _deal(
        Draw.OFF, "Drawing", "Two players may draw their hands, keeping or discarding each card."
    )
    contract_values: Mapping[str, tuple[int, int]] = _contract(
        _NO_CONTRACTS,
        "Special contracts",
        "What particular contracts win and lose, above all else.",
    )
    set_by_shortfall: bool = _contract(
        False, "Set by shortfall", "The set penalty is for each trick short, not each trick bid."
    )
    hook_last_bid: bool = _bids(
        False, "Hook the last bid", "All the bids may not add up to the tricks in the hand."
    )
    must_trump: bool = _play(
        False, "Must trump", "A player who cannot follow suit must play a spade, if they hold one."
    )
    both_blind_nil: bool = _nil(
        True,
        "Two Blind Nils",
        "Both partners may bid Blind Nil. Without it, the second may still bid Nil.",
        _needs_partners=True,
    )

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Fields) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def _changed(self) -> tuple[str, ...]:
        """The fields that differ from their defaults."""
        each = zip(FIELDS, _DEFAULTS, _values(self), strict=True)
        return tuple([name for name, was, now in each if now is not was and now != was])

    @cached_property
    def _key(self) -> str:
        """Those as keywords. It tells rule sets apart, and is quick to hash."""
        changes = fields_to_json(self, self._changed)
        return ", ".join([f"{name}={value!r}" for name, value in changes.items()])

    @cached_property
    def players(self) -> int:
        """The number of seats."""
        return {Table.TWO_HANDED: 2, Table.THREE_HANDED: 3}.get(self.table, 4)

    @cached_property
    def has_partners(self) -> bool:
        """Whether a team is two players."""
        return self.table is Table.PARTNERS

    @cached_property
    def teams(self) -> int:
        """The number of teams."""
        return 2 if self.has_partners else self.players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards in use, in hand order: by suit in play, then from weakest to strongest."""
        return self._deck.cards

    @cached_property
    def tricks_per_hand(self) -> int:
        """The tricks in a hand, which is the cards that each seat gets."""
        return len(self.deck) // self._shares

    @cached_property
    def bids_count_spades(self) -> bool:
        """Whether a number bid states the spades held, as under Whiz and Mirror."""
        return self.bidding in (Bidding.WHIZ, Bidding.MIRROR)

    @cached_property
    def _shares(self) -> int:
        """How many hands the deck makes. With two players, two of them take no part."""
        return 3 if self.players == 3 else 4

    @cached_property
    def _draws(self) -> bool:
        return self.draw is not Draw.OFF

    @cached_property
    def _deck(self) -> Deck:
        return shared_deck(self.top_trumps, self.removed)

    @cached_property
    def _team_seats(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(range(team, self.players, self.teams)) for team in range(self.teams))

    @cached_property
    def _twice_round(self) -> tuple[int, ...]:
        """The seats clockwise, so that a slice can start at any of them."""
        return tuple(range(self.players)) * 2

    @cached_property
    def _partners(self) -> tuple[int | None, ...]:
        return (2, 3, 0, 1) if self.has_partners else (None,) * self.players

    @cached_property
    def _nil_bids(self) -> tuple[Bid, ...]:
        return () if self.nil_bonus is None else (NIL, BLIND_NIL)

    @cached_property
    def _offers_blind_nil(self) -> bool:
        return self.nil_bonus is not None and self.blind_nil_bonus is not None and not self._draws

    @cached_property
    def _offers_blind_contract(self) -> bool:
        return self.blind_bid_min is not None and not self._draws


FIELDS = {declared.name: rule_field(declared) for declared in attrs.fields(Fields)}
_DEFAULTS, _values = [field.default for field in FIELDS.values()], attrgetter(*FIELDS)
RULE_FIELDS: Final[Mapping[str, RuleField]] = MappingProxyType(
    {name: field for group in _GROUPS for name, field in FIELDS.items() if field.group == group[0]}
)
"""Each field by its name, in the order of their subjects."""
