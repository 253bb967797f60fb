"""The types of a rule set's values: an enum for each choice field, and the TypedDicts of all."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal, Self

from typing_extensions import TypedDict

from spades._cards import Cards, CardText


class Choice(StrEnum):
    """One of a field's choices: a string, with words for players.

    Attributes:
        label: A few words for a menu.
        description: What the choice means, in plain text.
    """

    label: str
    description: str

    def __new__(cls, value: str, label: str = "", description: str = "") -> Self:
        choice = str.__new__(cls, value)
        choice._value_, choice.label, choice.description = value, label, description
        return choice


class FailedNilTricks(Choice):
    """What the tricks taken by a Nil bidder do."""

    BAGS = "bags", "Bags", "Each is a bag, and earns a bag's points."
    UNSCORED_BAGS = "unscored_bags", "Bags without points", "Each is a bag, and earns nothing."
    IGNORED = "ignored", "Nothing", "They are no bags, and do not help the contract."
    CONTRACT = "contract", "Help the contract", "They count like the partner's tricks."


class FirstLead(Choice):
    """Who leads the first trick of a hand."""

    LEFT_OF_DEALER = "left_of_dealer", "Dealer's left", "The player on the dealer's left leads."
    TWO_OF_CLUBS = "two_of_clubs", "Two of clubs", "Whoever holds the lowest club must lead it."
    LOWEST_CLUBS = "lowest_clubs", "Lowest clubs", "The lowest club leads, and all play theirs."
    HIGHEST_BIDDER = "highest_bidder", "Highest bidder", "The first to bid highest leads."


class SpadeLead(Choice):
    """When a player who holds another suit may lead a spade."""

    AFTER_TRUMP = "after_trump", "After a trump", "Once a spade has trumped another suit."
    AFTER_ANY_SPADE = "after_any_spade", "After any spade", "Once any spade has been played."
    ANYTIME = "anytime", "At any time", "From the first trick."


class Table(Choice):
    """How many play, and with whom."""

    PARTNERS = "partners", "Partners", "Four players, each the partner of the one opposite."
    SOLO = "solo", "Solo", "Four players, with no partners."
    THREE_HANDED = "three_handed", "Three players", "Three players, with no partners."
    TWO_HANDED = "two_handed", "Two players", "Two players, with half the deck out of play."


class Draw(Choice):
    """How two players get their hands."""

    OFF = "off", "Dealt", "The hands are dealt."
    SEEN_DISCARDS = "seen_discards", "Drawn, discards seen", "You see every card that you discard."
    UNSEEN_DISCARDS = (
        "unseen_discards",
        "Drawn, discards unseen",
        "When you keep a card, the next is discarded unseen.",
    )


class Bidding(Choice):
    """What a player may bid."""

    FREE = "free", "Free", "Any number, or Nil."
    WHIZ = "whiz", "Whiz", "The number of spades held, or Nil."
    MIRROR = "mirror", "Mirror", "Exactly the number of spades held. None is Nil."
    SUICIDE = "suicide", "Suicide", "Any number, but exactly one partner on each team bids Nil."


class BothNil(Choice):
    """What happens when both partners bid Nil."""

    SEPARATE = "separate", "Scored apart", "Each Nil is scored alone."
    TOGETHER = "together", "One bet", "Both bonuses are won or both lost, and there are no bags."
    FORBIDDEN = "forbidden", "Not allowed", "The partner of a Nil may not bid Nil."


class BostonWins(Choice):
    """Whether taking every trick of a hand wins the match."""

    NEVER = "never", "Never", "It does not win the match."
    WHEN_BID = "when_bid", "When bid", "It wins only as a made contract of exactly that many."
    ALWAYS = "always", "Always", "It wins whatever was bid."


class BidOrder(Choice):
    """The order in which the seats bid."""

    CLOCKWISE = "clockwise", "Clockwise", "Round the table, from the dealer's left."
    BY_TEAM = "by_team", "By team", "The dealer's opponents, the dealer's partner, then the dealer."


class Redeal(Choice):
    """The hands that a shuffle never gives. A face card is a jack or higher, or a top trump."""

    NEVER = "never", "Never", "Any hand stands."
    NO_SPADES = "no_spades", "No spades", "A hand without a spade is dealt again."
    NO_SPADES_OR_NO_FACES = (
        "no_spades_or_no_faces",
        "No spades, or no face cards",
        "A hand needs a spade, and also a jack or higher.",
    )
    NO_SPADES_AND_NO_FACES = (
        "no_spades_and_no_faces",
        "No spades and no face cards",
        "A hand needs a spade, or else a jack or higher.",
    )


# Type checkers cannot work these out from RuleSet's fields, so a test keeps them in step.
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
    must_trump: bool
    both_blind_nil: bool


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
