"""The ways in which tables differ, and the named sets of them."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Final, Unpack, final

import attrs

from spades import _rule_fields as read
from spades._cards import Card, Suit
from spades._choices import Bidding, BothNil, FailedNilTricks, FirstLead, SpadeLead, Table
from spades._deck import Deck, shared_deck
from spades._errors import IllegalMoveError, InvalidRulesError, Reason
from spades._input import integer, quote, snake_case
from spades._moves import BLIND_NIL, NIL, Bid, read_move
from spades._rule_checks import OPTIONAL_FIELDS, check_rules


class _Implied:
    # What the fields imply. Every move reads these, and slots are quicker than cached properties.
    __slots__ = (
        "_deck",
        "_team_seats",
        "bids_count_spades",
        "deck",
        "has_partners",
        "players",
        "teams",
        "tricks_per_hand",
    )

    players: int
    """The number of seats."""
    teams: int
    """The number of teams."""
    has_partners: bool
    """Whether a team is two players."""
    deck: tuple[Card, ...]
    """The cards in use, in hand order: by suit in play, then from weakest to strongest."""
    tricks_per_hand: int
    """The tricks in a hand, which is the cards dealt to each seat."""
    bids_count_spades: bool
    """Whether a number bid states the spades held, as under Whiz and Mirror."""
    _deck: Deck
    _team_seats: tuple[tuple[int, ...], ...]


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class RuleSet(_Implied):
    """The rules of one table. One that cannot be played raises :class:`InvalidRulesError`.

    A team is a partnership, or one player at a table without partners.

    >>> RuleSet(target=300, spade_lead="anytime")
    RuleSet(target=300, spade_lead='anytime')
    """

    target: int = 500
    """Reaching this score ends the match."""
    floor: int | None = -200
    """Falling to this score or below ends the match. ``None``: no floor."""
    max_hands: int | None = None
    """Playing this many hands ends the match. ``None``: no limit."""
    nil_bonus: int | None = 100
    """What a Nil wins or loses. ``None``: no Nil or Blind Nil, and 0 is a plain bid."""
    blind_nil_bonus: int | None = 200
    """What a Blind Nil wins or loses. ``None``: it is not offered."""
    blind_nil_threshold: int = 100
    """How far a team must trail the leader to bid Blind Nil. 0: it may at any time."""
    failed_nil_tricks: FailedNilTricks = attrs.field(
        default=FailedNilTricks.BAGS, converter=read.to_failed_nil_tricks
    )
    """What a Nil bidder's tricks do."""
    set_penalty: int = 10
    """Points lost for each trick bid when the contract fails."""
    bag_points: int = 1
    """Points for each bag."""
    bag_limit: int | None = 10
    """The number of bags that draws the penalty. ``None``: bags are only counted."""
    bag_penalty: int = 100
    """Points lost each time the bag limit is reached."""
    first_lead: FirstLead = attrs.field(
        default=FirstLead.LEFT_OF_DEALER, converter=read.to_first_lead
    )
    """Who leads the first trick."""
    spade_lead: SpadeLead = attrs.field(default=SpadeLead.AFTER_TRUMP, converter=read.to_spade_lead)
    """When spades may be led."""
    table: Table = attrs.field(default=Table.PARTNERS, converter=read.to_table)
    """How many play, and with whom."""
    top_trumps: tuple[Card, ...] = attrs.field(default=(), converter=read.to_top_trumps)
    """Jokers and deuces that are spades above the ace, highest first. A joker joins the deck."""
    removed: tuple[Card, ...] = attrs.field(default=(), converter=read.to_removed)
    """Cards taken out of the 52."""
    bidding: Bidding = attrs.field(default=Bidding.FREE, converter=read.to_bidding)
    """What a player may bid."""
    min_bid: int = 0
    """A player's lowest bid other than Nil."""
    min_team_bid: int = 0
    """The least that the partners' bids may add up to ("board")."""
    cap_team_bid: bool = False
    """Whether the partners' bids must add up to no more than the tricks in a hand."""
    both_nil: BothNil = attrs.field(default=BothNil.SEPARATE, converter=read.to_both_nil)
    """What happens when both partners bid Nil."""
    nil_pass: int = 0
    """Cards that a Nil bidder swaps with the partner, at most 4."""
    blind_nil_pass: int = 0
    """Cards that a Blind Nil bidder swaps with the partner, at most 4."""
    ten_bid_points: int | None = None
    """What a made contract of 10 or more scores. ``None``: 10 a trick, as usual."""

    def __attrs_post_init__(self) -> None:
        players = 3 if self.table is Table.THREE_HANDED else 4
        teams = 2 if self.table is Table.PARTNERS else players
        deck = shared_deck(self.top_trumps, self.removed)
        implied = {
            "players": players,
            "teams": teams,
            "has_partners": teams < players,
            "deck": deck.cards,
            "tricks_per_hand": len(deck.cards) // players,
            "bids_count_spades": self.bidding in (Bidding.WHIZ, Bidding.MIRROR),
            "_deck": deck,
            "_team_seats": tuple(tuple(range(team, players, teams)) for team in range(teams)),
        }
        for name, value in implied.items():
            object.__setattr__(self, name, value)
        check_rules(self)

    def __reduce__(self) -> tuple[Callable[..., "RuleSet"], tuple[dict[str, Any]]]:
        return RuleSet.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={_plain(getattr(self, field.name))!r}"
            for field in attrs.fields(RuleSet)
            if getattr(self, field.name) != field.default
        )
        return f"RuleSet({', '.join(changed)})"

    @staticmethod
    def named(name: str) -> "RuleSet":
        """The preset of that name, such as ``"spades-plus"``."""
        preset = PRESETS.get(snake_case(name if isinstance(name, str) else "").replace("_", "-"))
        if preset is None:
            raise InvalidRulesError(f"No preset is called {quote(name)}. Try {', '.join(PRESETS)}.")
        return preset

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "RuleSet":
        """Read rules from JSON or TOML data.

        ``"base"`` names a preset to start from, and ``"none"`` stands for ``None``.

        >>> RuleSet.from_dict({"base": "zipi-quick", "floor": "none"})
        RuleSet(target=250, floor=None)
        """
        if not isinstance(data, Mapping):
            raise InvalidRulesError(f"Rules must be a table of fields, not {quote(data)}.")
        changes: dict[str, Any] = {}
        for key, value in data.items():
            field = read.field_named(key, _KEYS)
            if field in changes:
                raise InvalidRulesError(f"{field} is given twice: give it once.")
            says_none = isinstance(value, str) and snake_case(value) == "none"
            changes[field] = None if says_none and field in OPTIONAL_FIELDS else value
        base = RuleSet.named(changes.pop("base")) if "base" in changes else ZIPI_CLASSIC
        return base.replace(**changes)

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return {field.name: _plain(getattr(self, field.name)) for field in attrs.fields(RuleSet)}

    def replace(self, **changes: Unpack[read.RuleChanges]) -> "RuleSet":
        """A copy with some fields changed."""
        return attrs.evolve(self, **changes)

    def team_of(self, seat: int) -> int:
        """The team that a seat plays for."""
        return read_seat(self, seat) % self.teams

    def partner_of(self, seat: int) -> int | None:
        """The seat's partner, or ``None`` at a table without partners."""
        across = (read_seat(self, seat) + 2) % self.players
        return across if self.has_partners else None

    def suit_of(self, card: Card | str) -> Suit:
        """The suit that a card has in play: spades for a top trump."""
        card = Card.parse(card)
        return self._deck.suit.get(card, card.suit)

    def is_nil(self, bid: Bid | str | None) -> bool:
        """Whether a bid is a Nil or a Blind Nil here. ``None``, a bid not yet made, is neither."""
        return self.nil_bonus is not None and bid is not None and read_move(bid) in (NIL, BLIND_NIL)

    def pass_size(self, bid: Bid | str | None) -> int:
        """The cards that the maker of a bid swaps with a partner who did not bid Nil."""
        if not self.is_nil(bid):
            return 0
        return self.blind_nil_pass if read_move(bid) is BLIND_NIL else self.nil_pass


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [str(card) for card in value]
    return value.value if isinstance(value, StrEnum) else value


def read_rules(value: object) -> RuleSet:
    if not isinstance(value, RuleSet):
        raise InvalidRulesError(
            f"rules must be a RuleSet, not {quote(value)}: RuleSet.named() finds a preset."
        )
    return value


def read_seat(rules: RuleSet, value: object) -> int:
    seat = integer(value)
    if seat is None or not 0 <= seat < rules.players:
        raise IllegalMoveError(
            Reason.MALFORMED,
            f"A seat is a number from 0 to {rules.players - 1}, not {quote(value)}.",
        )
    return seat


_KEYS = ("base", *attrs.fields_dict(RuleSet))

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
WHIZ: Final = RuleSet(bidding="whiz")
MIRROR: Final = RuleSet(bidding="mirror", blind_nil_bonus=None)
SUICIDE: Final = RuleSet(bidding="suicide", min_team_bid=4, blind_nil_bonus=None)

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
        "whiz": WHIZ,
        "mirror": MIRROR,
        "suicide": SUICIDE,
    }
)
"""The presets by name."""
