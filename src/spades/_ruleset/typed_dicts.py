"""The fields again, for type checkers alone. A test holds them in step with the declarations."""

from typing_extensions import TypedDict

from spades._cards import Cards
from spades._ruleset.choices import Bidding, BothNil, FailedNilTricks, FirstLead, SpadeLead, Table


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
