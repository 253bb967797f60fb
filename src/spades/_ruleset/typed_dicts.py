"""The fields again, for type checkers alone. A test holds them in step with the declarations."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from typing_extensions import TypedDict

from spades._cards import Cards, CardText
from spades._ruleset.choices import (
    Bidding,
    BidOrder,
    BostonWins,
    BothNil,
    Draw,
    FailedNilTricks,
    FirstLead,
    Redeal,
    SpadeLead,
    Table,
)


class _NumbersAndSwitches(TypedDict, total=False):
    target: int | None
    floor: int | None
    max_hands: int | None
    nil_bonus: int | None
    blind_nil_bonus: int | None
    blind_nil_threshold: int
    set_penalty: int
    bag_points: int
    bag_limit: int | None
    bag_penalty: int
    min_bid: int
    min_team_bid: int
    cap_team_bid: bool
    nil_pass: int
    blind_nil_pass: int
    ten_bid_points: int | None
    ten_bid_penalty: int | None
    boston_points: int | None
    blind_bid_min: int | None
    double_blind_set: bool
    min_table_bid: int
    first_hand_bids_itself: bool
    first_hand_min_tricks: int
    set_limit: int | None
    set_streak_limit: int | None
    carry_bags: bool
    trump_first_trick: bool
    set_by_shortfall: bool
    hook_last_bid: bool


class RuleChanges(_NumbersAndSwitches, total=False):
    """The keywords of :class:`RuleSet` and its ``replace``: any of the fields."""

    failed_nil_tricks: FailedNilTricks | str
    first_lead: FirstLead | str
    spade_lead: SpadeLead | str
    table: Table | str
    top_trumps: Cards
    removed: Cards
    bidding: Bidding | str
    both_nil: BothNil | str
    boston_wins: BostonWins | str
    bid_order: BidOrder | str
    redeal: Redeal | str
    draw: Draw | str
    contract_values: Mapping[Any, Sequence[int]]


class RulesDict(_NumbersAndSwitches, total=False):
    """A :class:`RuleSet` ready for JSON. A field that is left out has its default."""

    failed_nil_tricks: Literal["bags", "unscored_bags", "ignored", "contract"]
    first_lead: Literal["left_of_dealer", "two_of_clubs", "lowest_clubs", "highest_bidder"]
    spade_lead: Literal["after_trump", "after_any_spade", "anytime"]
    table: Literal["partners", "solo", "three_handed", "two_handed"]
    top_trumps: list[CardText]
    removed: list[CardText]
    bidding: Literal["free", "whiz", "mirror", "suicide"]
    both_nil: Literal["separate", "together", "forbidden"]
    boston_wins: Literal["never", "when_bid", "always"]
    bid_order: Literal["clockwise", "by_team"]
    redeal: Literal["never", "no_spades", "no_spades_or_no_faces", "no_spades_and_no_faces"]
    draw: Literal["off", "seen_discards", "unseen_discards"]
    contract_values: dict[str, list[int]]
