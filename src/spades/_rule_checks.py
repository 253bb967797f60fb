"""Refusing a rule set that cannot be played."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from spades._bid_limits import partner_can_follow, player_bids
from spades._cards import JOKER_CARDS, Rank
from spades._choices import Bidding, BothNil
from spades._errors import InvalidRulesError
from spades._input import count_of, figure, quote

if TYPE_CHECKING:
    from spades._ruleset import RuleSet

OPTIONAL_FIELDS = (
    "floor",
    "max_hands",
    "nil_bonus",
    "blind_nil_bonus",
    "bag_limit",
    "ten_bid_points",
)
_LOWEST = {
    "target": 1,
    "floor": None,
    "max_hands": 1,
    "nil_bonus": 0,
    "blind_nil_bonus": 0,
    "blind_nil_threshold": 0,
    "set_penalty": 0,
    "bag_points": 0,
    "bag_limit": 1,
    "bag_penalty": 0,
    "min_bid": 0,
    "min_team_bid": 0,
    "nil_pass": 0,
    "blind_nil_pass": 0,
    "ten_bid_points": 0,
}
_LARGEST_PASS = 4


def check_rules(rules: "RuleSet") -> None:
    # Only the first fault is drawn, so each check may rely on those before it.
    faults = chain(
        _number_faults(rules), _deck_faults(rules), _style_faults(rules), _limit_faults(rules)
    )
    if fault := next(faults, None):
        raise InvalidRulesError(fault)


def _number_faults(rules: "RuleSet") -> Iterator[str]:
    for field, lowest in _LOWEST.items():
        value = getattr(rules, field)
        if value is None and field in OPTIONAL_FIELDS:
            continue
        if type(value) is not int or figure(value) is None:
            or_none = " or None" if field in OPTIONAL_FIELDS else ""
            yield f"{field} must be a whole number{or_none}, not {quote(value)}."
        if lowest is not None and value < lowest:
            yield f"{field} must be at least {lowest}, not {value}."
    if rules.floor is not None and rules.floor >= rules.target:
        yield f"floor must be below the target of {rules.target}, not {rules.floor}."
    if not isinstance(rules.cap_team_bid, bool):
        yield f"cap_team_bid must be true or false, not {quote(rules.cap_team_bid)}."


def _deck_faults(rules: "RuleSet") -> Iterator[str]:
    for field, cards in ("top_trumps", rules.top_trumps), ("removed", rules.removed):
        for card in cards:
            if cards.count(card) > 1:
                yield f"{field} lists {card} twice: list it once."
    for card in rules.top_trumps:
        if card not in JOKER_CARDS and card.rank is not Rank.TWO:
            yield f"top_trumps may list only jokers and deuces, not {card}."
        if card in rules.removed:
            yield f"top_trumps and removed both list {card}: take it out of one."
    for card in rules.removed:
        if card in JOKER_CARDS:
            yield f"removed may not list {card}: a joker is in the deck only if top_trumps has it."
    for suit, mask in rules._deck.suit_masks.items():
        if not mask:
            yield f"removed leaves the deck without {suit.name.lower()}: put one back."
    if spare := len(rules.deck) % rules.players:
        yield (
            f"With this table, top_trumps and removed, {len(rules.deck)} cards do not divide "
            f"among {rules.players} players: add {count_of(spare, 'card')} to removed."
        )


def _style_faults(rules: "RuleSet") -> Iterator[str]:
    team_limits = {"min_team_bid": 0, "cap_team_bid": False}
    if not rules.has_partners:
        unchanged = team_limits | {"both_nil": "separate", "nil_pass": 0, "blind_nil_pass": 0}
        for field, default in unchanged.items():
            if getattr(rules, field) != default:
                yield f"{field} needs partners: leave it at {default!r}, or set table='partners'."
        if rules.bidding is Bidding.SUICIDE:
            yield "bidding='suicide' needs partners: change it, or set table='partners'."
    style = f"bidding={rules.bidding.value!r}"
    if rules.bidding is not Bidding.FREE and rules.nil_bonus is None:
        yield f"{style} needs Nil: give nil_bonus a number."
    if rules.bids_count_spades:
        for field, default in (team_limits | {"min_bid": 0}).items():
            if getattr(rules, field) != default:
                yield f"{field} could leave a hand no bid under {style}: leave it at {default!r}."
        if rules.both_nil is BothNil.FORBIDDEN:
            yield f"both_nil='forbidden' could leave a hand no bid under {style}: allow both Nils."


def _limit_faults(rules: "RuleSet") -> Iterator[str]:
    tricks = rules.tricks_per_hand
    largest_pass = min(_LARGEST_PASS, tricks)
    for field, highest in {
        "nil_pass": largest_pass,
        "blind_nil_pass": largest_pass,
        "min_bid": tricks,
    }.items():
        if getattr(rules, field) > highest:
            yield f"{field} must be at most {highest}, not {getattr(rules, field)}."
    if not any(partner_can_follow(rules, bid) for bid in player_bids(rules)):
        yield (
            f"min_bid={rules.min_bid}, min_team_bid={rules.min_team_bid} and "
            f"cap_team_bid={rules.cap_team_bid} leave a team no legal bids in a hand of "
            f"{count_of(tricks, 'trick')}: lower a minimum."
        )
