"""The values of a rule set's choice fields."""

from enum import StrEnum, auto


class FailedNilTricks(StrEnum):
    """What the tricks taken by a Nil bidder do."""

    BAGS = auto()
    """Each is a bag, and earns ``bag_points``."""
    UNSCORED_BAGS = auto()
    """Each is a bag, and earns nothing."""
    IGNORED = auto()
    """Nothing."""
    CONTRACT = auto()
    """They count like the partner's tricks."""


class FirstLead(StrEnum):
    """Who leads the first trick of a hand."""

    LEFT_OF_DEALER = auto()
    """The seat on the dealer's left."""
    TWO_OF_CLUBS = auto()
    """The holder of the deck's lowest club, who must lead it."""
    LOWEST_CLUBS = auto()
    """The same, and every other seat that holds a club must play its lowest."""
    HIGHEST_BIDDER = auto()
    """The highest bidder, and the earliest among equals."""


class SpadeLead(StrEnum):
    """When a player who holds another suit may lead a spade."""

    AFTER_TRUMP = auto()
    """Once a spade has been played to a lead of another suit."""
    AFTER_ANY_SPADE = auto()
    """Once any spade has been played."""
    ANYTIME = auto()
    """From the first trick."""


class Table(StrEnum):
    """How many play, and with whom."""

    PARTNERS = auto()
    """Four players: seats 0 and 2 against seats 1 and 3."""
    SOLO = auto()
    """Four players, each a team."""
    THREE_HANDED = auto()
    """Three players, each a team."""


class Bidding(StrEnum):
    """What a player may bid."""

    FREE = auto()
    """Any number, or Nil."""
    WHIZ = auto()
    """The number of spades held, or Nil."""
    MIRROR = auto()
    """Exactly the number of spades held. None is Nil."""
    SUICIDE = auto()
    """Any number, but exactly one partner on each team bids Nil."""


class BothNil(StrEnum):
    """What happens when both partners bid Nil."""

    SEPARATE = auto()
    """Each Nil is scored alone."""
    TOGETHER = auto()
    """One bet: both bonuses are won or both lost, and there are no bags."""
    FORBIDDEN = auto()
    """The second Nil is not a legal bid."""


class BostonWins(StrEnum):
    """Whether taking every trick of a hand wins the match."""

    NEVER = auto()
    """It does not."""
    WHEN_BID = auto()
    """Only as a made contract of exactly that many."""
    ALWAYS = auto()
    """Whatever was bid."""


class BidOrder(StrEnum):
    """The order in which the seats bid."""

    CLOCKWISE = auto()
    """From the dealer's left."""
    BY_TEAM = auto()
    """The dealer's left, that seat's partner, the dealer's partner, the dealer."""


class Redeal(StrEnum):
    """The hands that a shuffle never gives. A face card is a jack or higher, or a top trump."""

    NEVER = auto()
    """Any hand stands."""
    NO_SPADES = auto()
    """One without a spade."""
    NO_SPADES_OR_NO_FACES = auto()
    """One without a spade, and one without a face card."""
    NO_SPADES_AND_NO_FACES = auto()
    """One with neither."""
