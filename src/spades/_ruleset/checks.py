"""Which fields go together: those that cannot be played, and those that have no effect."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from spades._cards import JOKER_CARDS, Rank
from spades._errors import IllegalMoveError, InvalidRulesError, Reason
from spades._input import count_of
from spades._json import to_json
from spades._moves import NIL, Bid, tricks_bid
from spades._ruleset.choices import Bidding, BothNil, FirstLead, Redeal
from spades._ruleset.fields import FIELDS, Fields

BIG_CONTRACT = 10

_Fault: TypeAlias = tuple[str, str]
"""The fields at fault, with the one to change first, and the message."""


def check_playable(rules: Fields) -> None:
    # Only the first fault is drawn, so each check may rely on those before it.
    faults = chain(*(each(rules) for each in (_deck_faults, _table_faults, _bidding_faults)))
    for names, message in chain(faults, _limit_faults(rules)):
        raise InvalidRulesError(message, fields=tuple(names.split()))


def has_effect(rules: Fields, name: str) -> bool:
    """Whether a field's value makes any difference to a match under these rules."""
    has_nil, free = rules.nil_bonus is not None, rules.bidding is not Bidding.SUICIDE
    two_nils = has_nil and free and not rules.min_team_bid
    return {
        "blind_nil_bonus": has_nil and not rules._draws,
        "blind_nil_threshold": rules._offers_blind_nil or rules._offers_blind_contract,
        "failed_nil_tricks": has_nil,
        "both_nil": two_nils,
        "both_blind_nil": (
            two_nils and rules._offers_blind_nil and rules.both_nil is not BothNil.FORBIDDEN
        ),
        "cap_team_bid": free,
        "nil_pass": has_nil,
        "blind_nil_pass": rules._offers_blind_nil,
        "blind_bid_min": not rules._draws,
        "double_blind_set": rules._offers_blind_contract,
        "redeal": not rules._draws,
        "ten_bid_points": rules.tricks_per_hand >= BIG_CONTRACT,
        "ten_bid_penalty": rules.tricks_per_hand * (1 + rules.has_partners) >= BIG_CONTRACT,
        "set_by_shortfall": rules.set_penalty > 0,
        "bag_penalty": rules.bag_limit is not None,
        "carry_bags": rules.bag_limit not in (None, 1),
    }.get(name, True)


def _deck_faults(rules: Fields) -> Iterator[_Fault]:
    for card in rules.top_trumps:
        if card not in JOKER_CARDS and card.rank is not Rank.TWO:
            yield "top_trumps", f"top_trumps may list only jokers and deuces, not {card}."
        if card in rules.removed:
            message = f"top_trumps and removed both list {card}: take it out of one."
            yield "removed top_trumps", message
    for card in JOKER_CARDS:
        if card in rules.removed:
            yield "removed", f"removed may not list {card}: only top_trumps puts a joker in."
    for suit, mask in rules._deck.suit_masks.items():
        if not mask:
            yield "removed", f"removed leaves the deck without {suit.name.lower()}: put one back."
    if spare := len(rules.deck) % rules._shares:
        among = "into quarters" if rules.players == 2 else f"among {rules.players} players"
        message = (
            f"With this table, top_trumps and removed, {len(rules.deck)} cards do not divide "
            f"{among}: add {count_of(spare, 'card')} to removed."
        )
        yield "removed top_trumps table", message
    if _hands_that_can_stand(rules) < rules.players:
        message = (
            f"redeal={rules.redeal.value!r} would let no deal stand, as this deck has too few "
            "spades or face cards: change it, or take fewer cards out in removed."
        )
        yield "redeal removed", message


def _hands_that_can_stand(rules: Fields) -> int:
    spades, faces = rules._deck.spades, rules._deck.faces
    return {
        Redeal.NEVER: rules.players,
        Redeal.NO_SPADES: spades.bit_count(),
        Redeal.NO_SPADES_OR_NO_FACES: min(spades.bit_count(), faces.bit_count()),
        Redeal.NO_SPADES_AND_NO_FACES: (spades | faces).bit_count(),
    }[rules.redeal]


def _table_faults(rules: Fields) -> Iterator[_Fault]:
    for name in () if rules.has_partners else rules._changed:
        if FIELDS[name]._needs_partners or (name == "bidding" and not rules.bids_count_spades):
            yield _clash(rules, name, "needs partners", "table")
    if rules._draws and rules.players != 2:
        yield _clash(rules, "draw", "needs a table of two", "table")
    if rules.players == 2 and rules.first_lead in (FirstLead.TWO_OF_CLUBS, FirstLead.LOWEST_CLUBS):
        yield _clash(rules, "first_lead", "needs a club that two players may not hold", "table")


def _bidding_faults(rules: Fields) -> Iterator[_Fault]:
    style = f"bidding={rules.bidding.value!r}"
    if rules.bidding is not Bidding.FREE:
        if rules.nil_bonus is None:
            yield "nil_bonus bidding", f"{style} needs Nil: give nil_bonus a number."
        for name in "blind_bid_min", "min_table_bid", "hook_last_bid":
            if name in rules._changed:
                yield _clash(rules, name, f"needs free bidding, not {style}", "bidding")
    if rules.bids_count_spades:
        forbidden = ["both_nil"] if rules.both_nil is BothNil.FORBIDDEN else []
        for name in "min_team_bid", "cap_team_bid", "min_bid", *forbidden:
            if name in rules._changed:
                yield _clash(rules, name, f"could leave a hand no bid under {style}", "bidding")
    if rules.hook_last_bid and rules.cap_team_bid:
        yield _clash(rules, "hook_last_bid", "could leave no bid under the cap", "cap_team_bid")
    if rules.hook_last_bid and rules.tricks_per_hand == 1:
        yield _clash(rules, "hook_last_bid", "needs a hand of two tricks or more", "removed")


def _limit_faults(rules: Fields) -> Iterator[_Fault]:
    if rules.target is None and rules.max_hands is None:
        message = "target=None needs another end to the match: give max_hands a number."
        yield "max_hands target", message
    if rules.target is not None and rules.floor is not None and rules.floor >= rules.target:
        yield (
            "floor target",
            f"floor must be below the target of {rules.target}, not {rules.floor}.",
        )
    tricks = rules.tricks_per_hand
    for name in rules._changed:
        if FIELDS[name]._within_hand and getattr(rules, name) > tricks:
            yield name, f"{name} must be at most {tricks}, not {getattr(rules, name)}."
    for contract in rules.contract_values:
        if int(contract.removeprefix("blind ")) > tricks:
            message = f"contract_values must list contracts of at most {tricks}, not {contract}."
            yield "contract_values", message
    if all(limits_refusal(rules, bid, None) for bid in range(tricks + 1)):
        limits = "min_team_bid", "min_bid", "cap_team_bid", "bidding"
        message = (
            f"min_bid={rules.min_bid}, min_team_bid={rules.min_team_bid} and "
            f"cap_team_bid={rules.cap_team_bid} leave a team no legal bids in a hand of "
            f"{count_of(tricks, 'trick')}: lower a minimum."
        )
        yield " ".join([name for name in limits if name in rules._changed]), message


def _clash(rules: Fields, name: str, fault: str, other: str) -> _Fault:
    cure = f"leave it at {to_json(FIELDS[name].default)!r}, or change {other}"
    return f"{name} {other}", f"{name}={to_json(getattr(rules, name))!r} {fault}: {cure}."


_SUICIDE = Bidding.SUICIDE  # Python 3.11 is slow to find a member on its enum.


def not_allowed(rule: str | None, message: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.BID_NOT_ALLOWED, message, rule)


def limits_refusal(rules: Fields, bid: int, partner_bid: Bid | None) -> IllegalMoveError | None:
    """Why a bid breaks the player's or the team's limits, or would force the partner to."""
    lowest, highest, nils = rules.min_bid, rules.tricks_per_hand, rules._nil_bids
    if not lowest <= bid <= highest and bid not in nils:
        least, or_nil = (max(lowest, 1), ", or Nil") if nils else (lowest, "")
        rule = "min_bid" if 0 <= bid < lowest else None
        return not_allowed(rule, f"A bid is a number from {least} to {highest}{or_nil}.")
    if partner_bid is not None:
        return _pair_refusal(rules, tricks_bid(partner_bid), bid)
    why = _pair_refusal(rules, bid, NIL if nils else lowest)
    if why and all(_pair_refusal(rules, bid, second) for second in range(lowest, highest + 1)):
        return not_allowed(why.rule, f"That would leave your partner no bid. {why}")
    return None


def _pair_refusal(rules: Fields, first: int, second: int) -> IllegalMoveError | None:
    nils = 0 if rules.nil_bonus is None else (first == NIL) + (second == NIL)
    if nils != 1 and rules.bidding is _SUICIDE:
        return not_allowed("bidding", "Under Suicide exactly one partner bids Nil.")
    if nils == 2 and rules.both_nil is BothNil.FORBIDDEN:
        return not_allowed("both_nil", "Partners may not both bid Nil.")
    return team_total_refusal(rules, first + second)


def team_total_refusal(rules: Fields, total: int) -> IllegalMoveError | None:
    if total < rules.min_team_bid:
        message = f"The partners' bids must add up to at least {rules.min_team_bid}."
        return not_allowed("min_team_bid", message)
    if rules.cap_team_bid and total > rules.tricks_per_hand:
        message = f"The partners' bids may not add up to more than {rules.tricks_per_hand}."
        return not_allowed("cap_team_bid", message)
    return None
