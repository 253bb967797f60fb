"""Each way in which tables differ, declared once, and what follows from the choices."""

from functools import cached_property

import attrs

from spades._cards import Card
from spades._moves import BLIND_NIL, NIL, Bid
from spades._ruleset.choices import (
    Bidding,
    BidOrder,
    BostonWins,
    BothNil,
    FailedNilTricks,
    FirstLead,
    Redeal,
    SpadeLead,
    Table,
)
from spades._ruleset.deck import Deck, shared_deck
from spades._ruleset.declaring import rule


@attrs.frozen(kw_only=True, slots=False, repr=False, eq=False)
class Fields:
    """A rule set's values, before it is known that they go together."""

    target: int | None = rule(500, "ending", lowest=1)
    """Reaching this score ends the match. ``None``: no target, which needs ``max_hands``."""
    floor: int | None = rule(-200, "ending", lowest=None)
    """Falling to this score or below ends the match. ``None``: no floor."""
    max_hands: int | None = rule(None, "ending", lowest=1)
    """Playing this many hands ends the match. ``None``: no limit."""
    nil_bonus: int | None = rule(100, "nil")
    """What a Nil wins or loses. ``None``: no Nil or Blind Nil, and 0 is a plain bid."""
    blind_nil_bonus: int | None = rule(200, "nil")
    """What a Blind Nil wins or loses. ``None``: it is not offered."""
    blind_nil_threshold: int = rule(100, "nil")
    """How far a team must trail the leader to make any blind bid. 0: it may at any time."""
    failed_nil_tricks: FailedNilTricks = rule(FailedNilTricks.BAGS, "nil")
    """What a Nil bidder's tricks do."""
    set_penalty: int = rule(10, "contract")
    """Points lost for each trick bid when a team is set ("stuck")."""
    bag_points: int = rule(1, "bags")
    """Points for each bag ("sandbag"), a trick beyond the contract."""
    bag_limit: int | None = rule(10, "bags", lowest=1)
    """The number of bags that draws the penalty. ``None``: bags are only counted."""
    bag_penalty: int = rule(100, "bags")
    """Points lost each time the bag limit is reached."""
    first_lead: FirstLead = rule(FirstLead.LEFT_OF_DEALER, "play")
    """Who leads the first trick."""
    spade_lead: SpadeLead = rule(SpadeLead.AFTER_TRUMP, "play")
    """When spades may be led."""
    table: Table = rule(Table.PARTNERS, "deal")
    """How many play, and with whom."""
    top_trumps: tuple[Card, ...] = rule((), "deal", ordered=True)
    """Jokers and deuces that are spades above the ace, highest first. A joker joins the deck."""
    removed: tuple[Card, ...] = rule((), "deal")
    """Cards taken out of the 52."""
    bidding: Bidding = rule(Bidding.FREE, "bids")
    """What a player may bid."""
    min_bid: int = rule(0, "bids", within_hand=True)
    """A player's lowest bid other than Nil."""
    min_team_bid: int = rule(0, "bids", needs_partners=True)
    """The least that the partners' bids may add up to ("board")."""
    cap_team_bid: bool = rule(False, "bids", needs_partners=True)
    """Whether the partners' bids must add up to no more than the tricks in a hand."""
    both_nil: BothNil = rule(BothNil.SEPARATE, "nil", needs_partners=True)
    """What happens when both partners bid Nil."""
    nil_pass: int = rule(0, "nil", highest=4, within_hand=True, needs_partners=True)
    """Cards that a Nil bidder swaps with the partner, at most 4."""
    blind_nil_pass: int = rule(0, "nil", highest=4, within_hand=True, needs_partners=True)
    """Cards that a Blind Nil bidder swaps with the partner, at most 4."""
    ten_bid_points: int | None = rule(None, "contract")
    """What a made contract of 10 or more ("wheels") scores. ``None``: 10 a trick, as usual."""
    ten_bid_penalty: int | None = rule(None, "contract")
    """What a failed contract of 10 or more loses. ``None``: ``set_penalty`` a trick, as usual."""
    boston_points: int | None = rule(None, "contract")
    """What a made contract of every trick (a "Boston") scores. ``None``: as any other."""
    boston_wins: BostonWins = rule(BostonWins.NEVER, "ending")
    """Whether taking every trick of a hand (a "Boston") wins the match."""
    blind_bid_min: int | None = rule(None, "nil", lowest=1, within_hand=True)
    """The lowest blind contract ("blind six"), which scores double. ``None``: not offered."""
    double_blind_set: bool = rule(True, "nil")
    """Whether a failed blind contract loses double."""
    bid_order: BidOrder = rule(BidOrder.CLOCKWISE, "bids", needs_partners=True)
    """The order in which the seats bid."""
    min_table_bid: int = rule(0, "bids", within_hand=True)
    """If all the bids add up to less, the hand is thrown in and dealt again."""
    redeal: Redeal = rule(Redeal.NEVER, "deal")
    """The weak hands that a shuffle never gives (a "misdeal")."""
    first_hand_bids_itself: bool = rule(False, "bids")
    """Whether hand 1 has no bidding, and scores 10 for each trick ("book") taken."""
    first_hand_min_tricks: int = rule(0, "ending", within_hand=True)
    """A team that takes fewer tricks in hand 1 is out."""
    set_limit: int | None = rule(None, "ending", lowest=1)
    """A team that is set this often in the match is out. ``None``: no limit."""
    set_streak_limit: int | None = rule(None, "ending", lowest=1)
    """A team that is set this often in a row ("back to back") is out. ``None``: no limit."""
    carry_bags: bool = rule(True, "bags")
    """Whether the bags past the limit carry on after a penalty."""
    trump_first_trick: bool = rule(True, "play")
    """Whether a seat that has another legal card may play a spade to the first trick."""

    # The rulebook's caches compare and hash rule sets all the time, so both are made quick.
    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Fields) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return attrs.astuple(self, recurse=False)

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    @cached_property
    def players(self) -> int:
        """The number of seats."""
        return 3 if self.table is Table.THREE_HANDED else 4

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
        """The tricks in a hand, which is the cards dealt to each seat."""
        return len(self.deck) // self.players

    @cached_property
    def bids_count_spades(self) -> bool:
        """Whether a number bid states the spades held, as under Whiz and Mirror."""
        return self.bidding in (Bidding.WHIZ, Bidding.MIRROR)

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


FIELDS = attrs.fields_dict(Fields)
