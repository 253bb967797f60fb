"""Refusing fields that are each valid, but cannot be played together."""

from collections.abc import Iterator
from itertools import chain

from spades._cards import JOKER_CARDS, Rank
from spades._errors import InvalidRulesError
from spades._input import count_of
from spades._ruleset.bid_limits import limits_refusal
from spades._ruleset.choices import Bidding, BothNil, Redeal
from spades._ruleset.declaring import plain
from spades._ruleset.fields import FIELDS, Fields


def check_playable(rules: Fields) -> None:
    # Only the first fault is drawn, so each check may rely on those before it.
    faults = chain(_deck_faults(rules), _style_faults(rules), _limit_faults(rules))
    if fault := next(faults, None):
        raise InvalidRulesError(fault)


def _deck_faults(rules: Fields) -> Iterator[str]:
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
    if _hands_that_can_stand(rules) < rules.players:
        yield (
            f"redeal={rules.redeal.value!r} would let no deal stand, as this deck has too few "
            "spades or face cards: change it, or take fewer cards out in removed."
        )


def _hands_that_can_stand(rules: Fields) -> int:
    spades, faces = rules._deck.spades, rules._deck.faces
    return {
        Redeal.NEVER: rules.players,
        Redeal.NO_SPADES: spades.bit_count(),
        Redeal.NO_SPADES_OR_NO_FACES: min(spades.bit_count(), faces.bit_count()),
        Redeal.NO_SPADES_AND_NO_FACES: (spades | faces).bit_count(),
    }[rules.redeal]


def _style_faults(rules: Fields) -> Iterator[str]:
    if not rules.has_partners:
        for name, field in FIELDS.items():
            if field.metadata.get("needs_partners") and _changed(rules, name):
                yield f"{name} needs partners: {_leave(name)}, or set table='partners'."
        if rules.bidding is Bidding.SUICIDE:
            yield "bidding='suicide' needs partners: change it, or set table='partners'."
    style = f"bidding={rules.bidding.value!r}"
    if rules.bidding is not Bidding.FREE:
        if rules.nil_bonus is None:
            yield f"{style} needs Nil: give nil_bonus a number."
        for name in "blind_bid_min", "min_table_bid":
            if _changed(rules, name):
                yield f"{name} needs free bidding, not {style}: {_leave(name)}."
    if rules.bids_count_spades:
        for name in "min_team_bid", "cap_team_bid", "min_bid":
            if _changed(rules, name):
                yield f"{name} could leave a hand no bid under {style}: {_leave(name)}."
        if rules.both_nil is BothNil.FORBIDDEN:
            yield f"both_nil='forbidden' could leave a hand no bid under {style}: allow both Nils."


def _limit_faults(rules: Fields) -> Iterator[str]:
    if rules.target is None and rules.max_hands is None:
        yield "target=None needs another end to the match: give max_hands a number."
    if rules.target is not None and rules.floor is not None and rules.floor >= rules.target:
        yield f"floor must be below the target of {rules.target}, not {rules.floor}."
    tricks = rules.tricks_per_hand
    for name, field in FIELDS.items():
        if field.metadata.get("within_hand") and (getattr(rules, name) or 0) > tricks:
            yield f"{name} must be at most {tricks}, not {getattr(rules, name)}."
    if all(limits_refusal(rules, bid, None) for bid in range(tricks + 1)):
        yield (
            f"min_bid={rules.min_bid}, min_team_bid={rules.min_team_bid} and "
            f"cap_team_bid={rules.cap_team_bid} leave a team no legal bids in a hand of "
            f"{count_of(tricks, 'trick')}: lower a minimum."
        )


def _changed(rules: Fields, name: str) -> bool:
    return bool(getattr(rules, name) != FIELDS[name].default)


def _leave(name: str) -> str:
    return f"leave it at {plain(FIELDS[name].default)!r}"
