"""Which values go together: those that clash, those that have no effect, and the limits on bids.

The limits on bids are rules of play, and the rulebook applies them. They are written here, below
it, because rules that leave a team no legal bid must be refused when they are made.
"""

from collections.abc import Iterator, Mapping
from string import Template
from typing import TYPE_CHECKING, NamedTuple

from spades._errors import IllegalMoveError, InvalidRulesError, ProblemReason, Reason, rules_error
from spades._input import count_of
from spades._json import to_json
from spades._moves import NIL, Bid, tricks_bid
from spades._ruleset.choices import Bidding, BothNil, Choice, FirstLead, Redeal
from spades._ruleset.fields import RuleField, quoted_label

if TYPE_CHECKING:  # RuleSet calls these checks, so it cannot be imported when they are.
    from spades._ruleset.ruleset import RuleSet

BIG_CONTRACT = 10
"""The size from which ``ten_bid_points`` and ``ten_bid_penalty`` apply."""


class _Clash(NamedTuple):
    """A problem, before it is worded for its two kinds of reader.

    In its sentences, $target stands for that field: for its keyword in the error's text, and for
    its label in the message for players. They get the same sentence, unless it has one for them.
    """

    fields: str  # Spaces part them, and the one to change comes first.
    text: str
    for_players: str = ""
    reason: ProblemReason = "clash"
    limit: int | None = None


def find_clashes(rules: "RuleSet", fields: Mapping[str, RuleField]) -> list[InvalidRulesError]:
    """Return every reason why these values, each right in itself, cannot be played together."""
    finders = _deck_clashes, _table_clashes, _bidding_clashes, _ending_clashes, _size_clashes
    return [_worded(clash, fields) for find in finders for clash in find(rules)]


def _worded(clash: _Clash, fields: Mapping[str, RuleField]) -> InvalidRulesError:
    labels = {name: quoted_label(fields[name]) for name in clash.fields.split()}
    message = Template(clash.for_players or clash.text).substitute(labels)
    return rules_error(clash.text.replace("$", ""), message, clash.reason, labels, clash.limit)


def _deck_clashes(rules: "RuleSet") -> Iterator[_Clash]:
    for card in rules.top_trumps:
        if card in rules.removed:
            text = f"$top_trumps and $removed both list {card}: take it out of one."
            yield _Clash("removed top_trumps", text)
    for suit, mask in rules._deck.suit_masks.items():
        if not mask:
            text = f"$removed leaves the deck without {suit.name.lower()}: put one back."
            yield _Clash("removed", text)
    if spare := len(rules.deck) % rules._shares:
        among = "into quarters" if rules.players == 2 else f"among {rules.players} players"
        text = (
            f"With this table, $top_trumps and $removed, {len(rules.deck)} cards do not divide "
            f"{among}: add {count_of(spare, 'card')} to $removed."
        )
        yield _Clash("removed top_trumps table", text)
    if rules.redeal is not Redeal.NEVER and _hands_that_can_stand(rules) < rules.players:
        fault = (
            "would let no deal stand, as this deck has too few spades or face cards: change it, "
            "or take fewer cards out in $removed."
        )
        yield _Clash("redeal removed", f"redeal={rules.redeal.value!r} {fault}", f"$redeal {fault}")


def _hands_that_can_stand(rules: "RuleSet") -> int:
    """Return how many hands of one deal could, at best, escape being a misdeal."""
    spades, faces = rules._deck.spades, rules._deck.faces
    return {
        Redeal.NO_SPADES: spades.bit_count(),
        Redeal.NO_SPADES_OR_NO_FACES: min(spades.bit_count(), faces.bit_count()),
        Redeal.NO_SPADES_AND_NO_FACES: (spades | faces).bit_count(),
    }[rules.redeal]


def _table_clashes(rules: "RuleSet") -> Iterator[_Clash]:
    if not rules.has_partners:
        for name, field in rules._changed.items():
            if field._needs_partners or (name == "bidding" and rules.bidding is Bidding.SUICIDE):
                yield _pair_clash(rules, name, "needs partners", "table")
    if rules._draws and rules.players != 2:
        yield _pair_clash(rules, "draw", "needs a table of two", "table")
    if rules.players == 2 and rules.first_lead in (FirstLead.TWO_OF_CLUBS, FirstLead.LOWEST_CLUBS):
        fault = "needs a club that two players may not hold"
        yield _pair_clash(rules, "first_lead", fault, "table")


def _bidding_clashes(rules: "RuleSet") -> Iterator[_Clash]:
    if rules.bidding is not Bidding.FREE:
        if rules.nil_bonus is None:
            yield _Clash(
                "nil_bonus bidding",
                f"bidding={rules.bidding.value!r} needs Nil: give nil_bonus a number.",
                f"{rules.bidding.label} needs Nil: give $nil_bonus a number, or change $bidding.",
            )
        for name in "blind_bid_min", "min_table_bid", "hook_last_bid":
            if name in rules._changed:
                yield _pair_clash(rules, name, "needs free bidding, not {style}", "bidding")
    if rules.bids_count_spades:
        forbidden = ["both_nil"] if rules.both_nil is BothNil.FORBIDDEN else []
        for name in "min_team_bid", "cap_team_bid", "min_bid", *forbidden:
            if name in rules._changed:
                yield _pair_clash(rules, name, "could leave a hand no bid under {style}", "bidding")
    if rules.hook_last_bid and rules.cap_team_bid:
        fault = "could leave no bid under the cap"
        yield _pair_clash(rules, "hook_last_bid", fault, "cap_team_bid")
    if rules.hook_last_bid and rules.tricks_per_hand == 1:
        yield _pair_clash(rules, "hook_last_bid", "needs a hand of two tricks or more", "removed")


def _ending_clashes(rules: "RuleSet") -> Iterator[_Clash]:
    if rules.target is None and rules.max_hands is None:
        yield _Clash(
            "max_hands target",
            "target=None needs another end to the match: give max_hands a number.",
            "With $target off, the match needs another end: give $max_hands a number.",
        )
    if rules.target is not None and rules.floor is not None and rules.floor >= rules.target:
        yield _Clash(
            "floor target",
            f"floor must be below the target of {rules.target}, not {rules.floor}.",
            f"$floor must be below $target, which is {rules.target}.",
            limit=rules.target - 1,
        )


def _size_clashes(rules: "RuleSet") -> Iterator[_Clash]:
    """Find the numbers that are too high for a hand of this deck."""
    tricks = rules.tricks_per_hand
    for name, field in rules._changed.items():
        if field._within_hand and getattr(rules, name) > tricks:
            text = f"{name} must be at most {tricks}, not {getattr(rules, name)}."
            yield _Clash(name, text, f"${name} must be at most {tricks}.", "too_high", tricks)
    for contract in rules.contract_values:
        if int(contract.removeprefix("blind ")) > tricks:
            text = f"$contract_values must list contracts of at most {tricks}, not {contract}."
            yield _Clash("contract_values", text, reason="too_high", limit=tricks)
    # A min_bid above the tricks leaves no bids either, and has been reported.
    bids = range(tricks + 1)
    if rules.min_bid <= tricks and all(limits_refusal(rules, bid, None) for bid in bids):
        limits = "min_team_bid", "min_bid", "cap_team_bid", "bidding"
        names = [name for name in limits if name in rules._changed]
        fault = f"a team no legal bids in a hand of {count_of(tricks, 'trick')}: lower a minimum."
        yield _Clash(
            " ".join(names),
            f"min_bid={rules.min_bid}, min_team_bid={rules.min_team_bid} and "
            f"cap_team_bid={rules.cap_team_bid} leave {fault}",
            f"${' with $'.join(names)} leaves {fault}",
        )


def _pair_clash(rules: "RuleSet", name: str, fault: str, other: str) -> _Clash:
    """Blame a field that was changed, and offer to change the ``other`` in its place."""
    value, default = getattr(rules, name), rules._changed[name].default
    return _Clash(
        f"{name} {other}",
        f"{name}={to_json(value)!r} {fault.format(style=f'bidding={rules.bidding.value!r}')}: "
        f"leave it at {to_json(default)!r}, or change {other}.",
        f"${name} set to {_in_words(value)} {fault.format(style=rules.bidding.label)}: "
        f"put it back to {_in_words(default)}, or change ${other}.",
    )


def _in_words(value: object) -> str:
    if isinstance(value, Choice):
        return quoted_label(value)
    return str(value) if type(value) is int else "on" if value else "off"


def has_effect(rules: "RuleSet", name: str) -> bool:
    """Say whether a field's value makes any difference to a match under these rules."""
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


_SUICIDE = Bidding.SUICIDE  # Python 3.11 is slow to find a member on its enum.


def not_allowed(rule: str | None, message: str) -> IllegalMoveError:
    """Make the refusal of a bid, with the field that is behind it."""
    return IllegalMoveError(Reason.BID_NOT_ALLOWED, message, rule)


def limits_refusal(rules: "RuleSet", bid: int, partner_bid: Bid | None) -> IllegalMoveError | None:
    """Say why a bid breaks the player's or the team's limits, or would force the partner to."""
    if why := range_refusal(rules, bid):
        return why
    if partner_bid is not None:
        return pair_refusal(rules, tricks_bid(partner_bid), bid)
    # The first partner may bid anything that some second bid would make legal.
    why = pair_refusal(rules, bid, NIL if rules._nil_bids else rules.min_bid)
    seconds = range(rules.min_bid, rules.tricks_per_hand + 1)
    if why and all(pair_refusal(rules, bid, second) for second in seconds):
        return not_allowed(why.rule, f"That would leave your partner no bid. {why}")
    return None


def range_refusal(rules: "RuleSet", bid: int) -> IllegalMoveError | None:
    """Say why no player may bid this number."""
    lowest, highest, nils = rules.min_bid, rules.tricks_per_hand, rules._nil_bids
    if lowest <= bid <= highest or bid in nils:
        return None
    least, or_nil = (max(lowest, 1), ", or Nil") if nils else (lowest, "")
    rule = "min_bid" if 0 <= bid < lowest else None
    return not_allowed(rule, f"A bid is a number from {least} to {highest}{or_nil}.")


def pair_refusal(rules: "RuleSet", first: int, second: int) -> IllegalMoveError | None:
    """Say why two partners may not make these two bids."""
    nils = 0 if rules.nil_bonus is None else (first == NIL) + (second == NIL)
    if nils != 1 and rules.bidding is _SUICIDE:
        return not_allowed("bidding", "Under Suicide exactly one partner bids Nil.")
    if nils == 2 and rules.both_nil is BothNil.FORBIDDEN:
        return not_allowed("both_nil", "Partners may not both bid Nil.")
    return team_total_refusal(rules, first + second)


def team_total_refusal(rules: "RuleSet", total: int) -> IllegalMoveError | None:
    """Say why two partners' bids may not add up to this total."""
    if total < rules.min_team_bid:
        message = f"The partners' bids must add up to at least {rules.min_team_bid}."
        return not_allowed("min_team_bid", message)
    if rules.cap_team_bid and total > rules.tricks_per_hand:
        message = f"The partners' bids may not add up to more than {rules.tricks_per_hand}."
        return not_allowed("cap_team_bid", message)
    return None
