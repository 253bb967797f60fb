"""Each way in which tables differ, declared once, and what follows from the choices."""

from functools import cached_property

import attrs

from spades._cards import Card
from spades._moves import BLIND_NIL, NIL, Bid
from spades._ruleset.choices import Bidding, BothNil, FailedNilTricks, FirstLead, SpadeLead, Table
from spades._ruleset.deck import Deck, shared_deck
from spades._ruleset.declaring import rule


@attrs.frozen(kw_only=True, slots=False, repr=False, cache_hash=True)
class Fields:
    """A rule set's values, before it is known that they go together."""

    target: int = rule(500, lowest=1)
    """Reaching this score ends the match."""
    floor: int | None = rule(-200, lowest=None)
    """Falling to this score or below ends the match. ``None``: no floor."""
    max_hands: int | None = rule(None, lowest=1)
    """Playing this many hands ends the match. ``None``: no limit."""
    nil_bonus: int | None = rule(100)
    """What a Nil wins or loses. ``None``: no Nil or Blind Nil, and 0 is a plain bid."""
    blind_nil_bonus: int | None = rule(200)
    """What a Blind Nil wins or loses. ``None``: it is not offered."""
    blind_nil_threshold: int = rule(100)
    """How far a team must trail the leader to bid Blind Nil. 0: it may at any time."""
    failed_nil_tricks: FailedNilTricks = rule(FailedNilTricks.BAGS)
    """What a Nil bidder's tricks do."""
    set_penalty: int = rule(10)
    """Points lost for each trick bid when the contract fails."""
    bag_points: int = rule(1)
    """Points for each bag."""
    bag_limit: int | None = rule(10, lowest=1)
    """The number of bags that draws the penalty. ``None``: bags are only counted."""
    bag_penalty: int = rule(100)
    """Points lost each time the bag limit is reached."""
    first_lead: FirstLead = rule(FirstLead.LEFT_OF_DEALER)
    """Who leads the first trick."""
    spade_lead: SpadeLead = rule(SpadeLead.AFTER_TRUMP)
    """When spades may be led."""
    table: Table = rule(Table.PARTNERS)
    """How many play, and with whom."""
    top_trumps: tuple[Card, ...] = rule((), ordered=True)
    """Jokers and deuces that are spades above the ace, highest first. A joker joins the deck."""
    removed: tuple[Card, ...] = rule(())
    """Cards taken out of the 52."""
    bidding: Bidding = rule(Bidding.FREE)
    """What a player may bid."""
    min_bid: int = rule(0, within_hand=True)
    """A player's lowest bid other than Nil."""
    min_team_bid: int = rule(0, needs_partners=True)
    """The least that the partners' bids may add up to ("board")."""
    cap_team_bid: bool = rule(False, needs_partners=True)
    """Whether the partners' bids must add up to no more than the tricks in a hand."""
    both_nil: BothNil = rule(BothNil.SEPARATE, needs_partners=True)
    """What happens when both partners bid Nil."""
    nil_pass: int = rule(0, highest=4, within_hand=True, needs_partners=True)
    """Cards that a Nil bidder swaps with the partner, at most 4."""
    blind_nil_pass: int = rule(0, highest=4, within_hand=True, needs_partners=True)
    """Cards that a Blind Nil bidder swaps with the partner, at most 4."""
    ten_bid_points: int | None = rule(None)
    """What a made contract of 10 or more scores. ``None``: 10 a trick, as usual."""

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
    def _partners(self) -> tuple[int | None, ...]:
        return (2, 3, 0, 1) if self.has_partners else (None,) * self.players

    @cached_property
    def _nil_bids(self) -> tuple[Bid, ...]:
        return () if self.nil_bonus is None else (NIL, BLIND_NIL)


FIELDS = attrs.fields_dict(Fields)
