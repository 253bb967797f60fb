"""RuleSet, which declares each way in which tables differ, and the presets."""

# ruff: noqa: RUF009 (each call in RuleSet's body declares a field)

import inspect
from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Final, Unpack, final

import attrs

from spades._cards import Card, CardLike, Suit
from spades._errors import (
    IllegalMoveError,
    InvalidRulesError,
    ParseError,
    Reason,
    SpadesError,
    raise_together,
    rules_error,
)
from spades._input import NUMBER_LIMIT, integer, quote, snake_case
from spades._interop import core_schema
from spades._json import fields_to_json, to_json
from spades._moves import BLIND_NIL, NIL, Bid, read_move
from spades._ruleset.checks import find_clashes, has_effect
from spades._ruleset.choices import (
    Bidding,
    BidOrder,
    BostonWins,
    BothNil,
    Draw,
    FailedNilTricks,
    FirstLead,
    Redeal,
    RuleChanges,
    RulesDict,
    SpadeLead,
    Table,
)
from spades._ruleset.deck import Deck, shared_deck
from spades._ruleset.fields import (
    Contracts,
    Group,
    RuleField,
    match_keys,
    no_such_rule,
    read_value,
    read_values,
    rule_field,
)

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


@final
@attrs.frozen(kw_only=True, slots=False, init=False, repr=False, eq=False)
class RuleSet:
    """The rules of one table. Making one that cannot be played raises :class:`InvalidRulesError`.

    :data:`RULE_FIELDS` describes each field. A team is a partnership, or one player at a table
    without partners.

    >>> RuleSet(target=300, spade_lead="anytime")
    RuleSet(target=300, spade_lead='anytime')
    """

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

    def __init__(self, **fields: Unpack[RuleChanges]) -> None:
        if unknown := fields.keys() - FIELDS:
            raise TypeError(str(no_such_rule(min(unknown), FIELDS)))
        self.__attrs_init__(**read_values(FIELDS, fields, []))
        raise_together(find_clashes(self, FIELDS))

    # Other ways to make one, and to write one down.

    @staticmethod
    def named(name: str) -> "RuleSet":
        """Return the preset of that name, such as ``"spades-plus"``."""
        preset = PRESETS.get(snake_case(name if isinstance(name, str) else "").replace("_", "-"))
        if preset is None:
            remedy = f"Try {', '.join(PRESETS)}."
            text = f"No preset is called {quote(name)}. {remedy}"
            raise rules_error(text, f"There is no such preset. {remedy}", "unknown")
        return preset

    @staticmethod
    def from_dict(data: Mapping[str, object], *, base: "RuleSet | None" = None) -> "RuleSet":
        """Read rules from JSON or TOML data, a form, or environment variables.

        They start from the preset that the key ``"base"`` names, or else from ``base``, or else
        from the defaults. A number may be text. A switch may be ``"true"``, ``"on"``, ``"yes"``,
        ``"1"`` or their opposites. ``"none"``, ``"off"``, ``"no"`` or an empty text turns an
        optional number off.

        >>> RuleSet.from_dict({"base": "zipi-quick", "floor": "off", "nil_bonus": "50"})
        RuleSet(target=250, floor=None, nil_bonus=50)
        """
        start = ZIPI_CLASSIC if base is None else read_rules(base)
        return rules_from_dict(data, start, reads_text=True)

    def to_dict(self) -> dict[str, Any]:
        """Return every field, ready for JSON."""
        return JSON_DEFAULTS | fields_to_json(self, (*self._changed, *_CONTAINERS))

    def replace(self, **changes: Unpack[RuleChanges]) -> "RuleSet":
        """Return a copy with some fields changed."""
        fields: Any = {name: getattr(self, name) for name in self._changed} | changes
        return RuleSet(**fields) if changes else self

    __replace__ = replace

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, RuleSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"RuleSet({self._key})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        def read(value: Any) -> RuleSet:
            if isinstance(value, RuleSet):
                return value
            return RuleSet.named(value) if isinstance(value, str) else RuleSet.from_dict(value)

        return core_schema(RuleSet, handler, RulesDict, read, RuleSet.to_dict)

    def _keywords(self) -> dict[str, Any]:
        """Return the fields that differ from the defaults, as JSON data. A pickle holds these."""
        return fields_to_json(self, self._changed)

    @cached_property
    def _changed(self) -> dict[str, RuleField]:
        """The fields that differ from their defaults, by name."""
        return {
            field.name: field
            for field, value in zip(FIELDS.values(), _all_values(self), strict=True)
            if value is not field.default and value != field.default
        }

    @cached_property
    def _key(self) -> str:
        """The changed fields as one string, which tells rule sets apart and is quick to hash."""
        return ", ".join([f"{name}={value!r}" for name, value in self._keywords().items()])

    # For settings screens.

    def applies(self, name: str) -> bool:
        """Say whether a field can be changed here to any effect. A form greys out the rest.

        >>> SOLO.applies("nil_bonus"), SOLO.applies("nil_pass")
        (True, False)
        """
        if not isinstance(name, str) or name not in FIELDS:
            raise no_such_rule(name, FIELDS)
        field, value = FIELDS[name], getattr(self, name)
        if name == "table" or field.kind in ("cards", "contracts"):
            return True
        # The playable numbers have no gaps, so if there are others, one of these is among them.
        near = [value - 1, value + 1] if type(value) is int else [1, NUMBER_LIMIT - 1]
        others = {"int": [*near, None, field.default], "bool": [not value]}.get(field.kind)
        return has_effect(self, name) and any(
            other != value and isinstance(self._try({name: other}), RuleSet)
            for other in others or field.choices
        )

    def with_table(self, table: Table | str) -> "RuleSet":
        """Return the nearest playable rules for a table.

        Options that it cannot have go back to their defaults, and the fewest low cards leave or
        join the deck.

        >>> JJDD.with_table("three_handed")
        RuleSet(table='three_handed', top_trumps=[...], removed=['2C', '3C', '2H'], ...=200)
        """
        chosen: Any = read_value(FIELDS["table"], table)
        changes = {"table": chosen, "removed": self._removed_for(_shares_at(chosen))}
        while not isinstance(rules := self._try(changes), RuleSet):
            name = next(name for name in rules.fields if name not in changes)
            changes[name] = FIELDS[name].default
        return rules

    def _try(self, changes: Any) -> "RuleSet | InvalidRulesError":
        try:
            return self.replace(**changes)
        except InvalidRulesError as error:
            return error

    def _removed_for(self, shares: int) -> list[Card]:
        """Choose the cards to leave out so that the deck makes so many equal shares."""
        # Each suit keeps its best card, so that none is emptied.
        suits = map(self._deck.cards_in, self._deck.suit_masks.values())
        spare = [card for suit in suits for card in suit[:-1] if card not in self.top_trumps]
        spare, removed = (sorted(each, key=_lowest_first) for each in (spare, self.removed))
        leave, join = len(self.deck) % shares, -len(self.deck) % shares
        if join <= len(removed) and (join <= leave or leave > len(spare)):
            return removed[: len(removed) - join]
        return removed + spare[:leave]

    # Seats, cards and bids under these rules.

    def team_of(self, seat: int) -> int:
        """Return the team that a seat plays for."""
        return read_seat(self, seat) % self.teams

    def seats_of(self, team: int) -> tuple[int, ...]:
        """Return the seats that play for a team."""
        number = integer(team)
        if number is None or not 0 <= number < self.teams:
            raise SpadesError(f"A team is a number from 0 to {self.teams - 1}, not {quote(team)}.")
        return self._team_seats[number]

    def partner_of(self, seat: int) -> int | None:
        """Return the seat's partner, or ``None`` at a table without partners."""
        return self._partners[read_seat(self, seat)]

    def suit_of(self, card: CardLike) -> Suit:
        """Return the suit that a card has in play: spades for a top trump."""
        card = Card.parse(card)
        return self._deck.suit.get(card, card.suit)

    def is_nil(self, bid: Bid | str | None) -> bool:
        """Say whether a bid is a Nil or a Blind Nil here. ``None``, for no bid yet, is neither."""
        return bid is not None and read_move(bid) in self._nil_bids

    def bid_name(self, bid: Bid | str) -> str:
        """Return a bid as players say it: ``"Nil"``, ``"Blind Nil"`` or the number."""
        move = read_move(bid)
        if move is BLIND_NIL:
            return "Blind Nil"
        if not isinstance(move, int):
            raise ParseError(f"Cannot read {quote(str(move))} as a bid.")
        return "Nil" if self.is_nil(move) else str(move)

    def pass_size(self, bid: Bid | str | None) -> int:
        """Return how many cards the maker of a bid swaps with a partner who did not bid Nil."""
        if not self.is_nil(bid):
            return 0
        return self.blind_nil_pass if read_move(bid) is BLIND_NIL else self.nil_pass

    # What follows from the fields. Play reads these at every move, so each is worked out once.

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
        return _shares_at(self.table)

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
        """The seats clockwise twice over, so that a slice can start at any of them."""
        return tuple(range(self.players)) * 2

    @cached_property
    def _partners(self) -> tuple[int | None, ...]:
        return (2, 3, 0, 1) if self.has_partners else (None,) * self.players

    @cached_property
    def _nil_bids(self) -> tuple[Bid, ...]:
        """The bids that are Nils. Without Nil there are none, and 0 is a plain bid."""
        return () if self.nil_bonus is None else (NIL, BLIND_NIL)

    @cached_property
    def _offers_blind_nil(self) -> bool:
        return self.nil_bonus is not None and self.blind_nil_bonus is not None and not self._draws

    @cached_property
    def _offers_blind_contract(self) -> bool:
        return self.blind_bid_min is not None and not self._draws


FIELDS: Final = {declared.name: rule_field(declared) for declared in attrs.fields(RuleSet)}
"""Each field by its name, in the order declared, which is that of ``to_dict``."""
RULE_FIELDS: Final[Mapping[str, RuleField]] = MappingProxyType(
    {
        name: field
        for group in _GROUPS
        for name, field in FIELDS.items()
        if field.group == group.heading
    }
)
"""Each field of :class:`RuleSet` by its name, in the order of their subjects."""
JSON_DEFAULTS: Final = {name: to_json(field.default) for name, field in FIELDS.items()}
# A caller may change the lists and dicts that to_dict gives, so those are always made afresh.
_CONTAINERS = [name for name, value in JSON_DEFAULTS.items() if isinstance(value, list | dict)]
_all_values = attrgetter(*FIELDS)


def rules_from_dict(data: object, base: RuleSet, reads_text: bool) -> RuleSet:
    """Do the work of ``from_dict``. Only with ``reads_text`` may a number or a switch be text."""
    changes, errors = match_keys(FIELDS, data, reads_text)
    try:
        base = RuleSet.named(changes.pop("base")) if "base" in changes else base
    except InvalidRulesError as error:
        errors.append(error)
    if errors:
        read_values(FIELDS, changes, errors)  # This raises them, with those of any wrong values.
    return base.replace(**changes)


def read_rules(value: object) -> RuleSet:
    """Check the ``rules`` that a public function was given."""
    if not isinstance(value, RuleSet):
        text = f"rules must be a RuleSet, not {quote(value)}: RuleSet.named() finds a preset."
        raise rules_error(text, "Those are not rules.", "wrong_kind")
    return value


def read_seat(rules: RuleSet, value: object) -> int:
    """Read a seat's number, or refuse it as a malformed move."""
    seat = value if type(value) is int else integer(value)
    if seat is None or not 0 <= seat < rules.players:
        raise IllegalMoveError(
            Reason.MALFORMED,
            f"A seat is a number from 0 to {rules.players - 1}, not {quote(value)}.",
        )
    return seat


def _shares_at(table: Table) -> int:
    """Return how many hands the deck makes. With two players, two of them take no part."""
    return 3 if table is Table.THREE_HANDED else 4


def _lowest_first(card: Card) -> tuple[int, str]:
    return card.rank, card.suit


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

# help() and inspect then show each field with its default, in place of **fields.
RuleSet.__signature__ = inspect.signature(ZIPI_CLASSIC.__attrs_init__)  # type: ignore[attr-defined]
