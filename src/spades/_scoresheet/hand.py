"""Reading a hand's bids and tricks, and refusing those that cannot be true."""

from collections.abc import Mapping, Sequence
from typing import Any

from spades._cards import Card
from spades._errors import InvalidScoreError, ParseError
from spades._input import count_of, figure, quote
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, DrawMove, blind_number, find_move, tricks_bid
from spades._rulebook.bidding import (
    blind_nil_refusal,
    contract_of,
    hook_refusal,
    is_blind_contract,
    is_thrown_in,
    second_blind_nil_refusal,
)
from spades._rulebook.scoring import TeamFigures
from spades._ruleset import RuleSet
from spades._ruleset.checks import limits_refusal, team_total_refusal
from spades._ruleset.choices import Bidding
from spades._ruleset.reading import nil_word_refusal
from spades._scoresheet.figures import as_ints, blanks_as_zeros, is_blank, read_count, read_counts

_NIL_NEEDS_BOTH = "A Nil needs both partners' bids and tricks, not the team's totals."


def refuse(fault: Exception | str | None) -> None:
    if fault:
        raise InvalidScoreError(str(fault))


def read_hand(rules: RuleSet, bids: object, tricks: object, docked: object) -> list[TeamFigures]:
    bids, team_tricks = as_ints(bids), _by_team(rules, as_ints(tricks), "tricks")
    team_bids = [None] * rules.teams if is_blank(bids) else _by_team(rules, bids, "bids")
    counts = docked is not None and read_counts(rules, blanks_as_zeros(docked), "docked tricks")
    teams, taken = [], 0
    all_bids: tuple[Bid, ...] = ()
    for team, given in enumerate(team_bids):
        try:
            figures = read_team(rules, given, team_tricks[team], counts[team] if counts else 0)
        except InvalidScoreError as error:
            raise error._within(f"Team {team}", team=team) from None
        if team and bool(figures[0]) != bool(all_bids):
            raise InvalidScoreError("Give every team's bids, or none if the hand bid itself.")
        teams.append(figures)
        all_bids += figures[0]
        taken += sum(figures[1])
    if taken != rules.tricks_per_hand:
        refuse(f"The tricks add up to {taken}, but a hand has {rules.tricks_per_hand}.")
    if all_bids and (rules.min_table_bid or rules.hook_last_bid or rules.bids_count_spades):
        refuse(_table_fault(rules, all_bids))
    return teams


def read_unbid_hand(
    rules: RuleSet, bids: object, tricks: object, docked: object
) -> list[TeamFigures]:
    """Scorekeepers leave the bids of such a hand blank, or copy the tricks into them."""
    teams, bids = read_hand(rules, None, tricks, docked), as_ints(bids)
    if not is_blank(bids):
        for (_, taken, _, _), given in zip(teams, _by_team(rules, bids, "bids"), strict=True):
            numbers = [figure(bid) for bid in _entries(rules, given, "bids")]
            if None in numbers or contract_of(numbers) != sum(taken):
                refuse(
                    "The first hand bids itself: give no bids, or the same figures as the tricks."
                )
    return teams


def read_team(rules: RuleSet, bids: object, tricks: object, docked: int) -> TeamFigures:
    """From figures that have been through ``as_ints``."""
    taken = _entries(rules, tricks, "tricks")
    if type(taken[0]) is not int or type(taken[-1]) is not int or min(taken) < 0:
        taken = tuple([read_count(count, "Tricks") for count in taken])
    if sum(taken) > rules.tricks_per_hand:
        refuse(
            f"A team cannot take {quote(sum(taken))} tricks in a hand of {rules.tricks_per_hand}."
        )
    if is_blank(bids):
        if not rules.first_hand_bids_itself:
            refuse("The bids are missing, and under these rules every hand is bid.")
        return (), taken, False, docked

    made, blind = _entries(rules, bids, "bids"), None
    if type(made[0]) is not int or type(made[-1]) is not int:
        blind = [blind_number(bid) for bid in made]
        each = zip(made, blind, strict=True)
        made = tuple([read_bid(rules, bid) if number is None else number for bid, number in each])
    if fault := _limits_fault(rules, made):
        refuse(fault)
    if len(taken) < len(made) and any(bid in rules._nil_bids for bid in made):
        refuse(_NIL_NEEDS_BOTH)
    if blind is None or blind.count(None) == len(blind):
        return made, taken, False, docked
    refuse(_blind_contract_fault(rules, made, [number is not None for number in blind]))
    return made, taken, True, docked


def read_bid(rules: RuleSet, value: object) -> Bid:
    try:
        bid = None if isinstance(value, Mapping) else find_move(value)
    except ParseError as error:
        raise InvalidScoreError(str(error)) from None
    if bid is None or bid is LOOK or isinstance(bid, (Card, DrawMove)):
        shown = quote(str(bid) if isinstance(bid, Card) else value)
        raise InvalidScoreError(f"Cannot read {shown} as a bid, like 4, nil, blind nil or blind 6.")
    refuse(blind_nil_refusal(rules, True) if bid is BLIND_NIL else nil_word_refusal(rules, value))
    return bid


def _by_team(rules: RuleSet, entries: object, what: str) -> Sequence[object]:
    if type(entries) is tuple and len(entries) == rules.teams:
        return entries
    if type(entries) is tuple and len(entries) == rules.players:
        return entries[::2], entries[1::2]
    or_teams = f", or {rules.teams}, one per team" if rules.has_partners else ""
    given = len(entries) if type(entries) is tuple else quote(entries)
    raise InvalidScoreError(f"Give {rules.players} {what}, one per seat{or_teams}, not {given}.")


def _entries(rules: RuleSet, entries: object, what: str) -> tuple[Any, ...]:
    if type(entries) is not tuple:
        return (entries,)
    if not 1 <= len(entries) <= 1 + rules.has_partners:
        form = "two figures or their total" if rules.has_partners else "one figure"
        refuse(f"A team's {what} must be {form}, not {len(entries)} figures.")
    return entries


def _limits_fault(rules: RuleSet, bids: tuple[Bid, ...]) -> Exception | str | None:
    first, last = tricks_bid(bids[0]), tricks_bid(bids[-1])
    if len(bids) == 2:
        if bids[1] is BLIND_NIL and (refusal := second_blind_nil_refusal(rules, bids[0])):
            return refusal
        return limits_refusal(rules, last, first) or limits_refusal(rules, first, last)
    return _total_fault(rules, first) if rules.has_partners else limits_refusal(rules, first, None)


def _total_fault(rules: RuleSet, total: int) -> Exception | str | None:
    if total in rules._nil_bids or rules.bidding is Bidding.SUICIDE:
        return _NIL_NEEDS_BOTH
    if total == 0 and not rules.min_team_bid:
        return "A total bid of 0 is not taken: give both partners' bids."
    lowest, highest = 2 * rules.min_bid, 2 * rules.tricks_per_hand
    if not lowest <= total <= highest:
        return f"A team's total bid is from {max(lowest, 1)} to {highest}, not {quote(total)}."
    return team_total_refusal(rules, total)


def _blind_contract_fault(rules: RuleSet, bids: Sequence[Bid], blind: Sequence[bool]) -> str | None:
    if not rules._offers_blind_contract:
        cause = "nobody bids blind after a draw" if rules._draws else "blind_bid_min is not set"
        return f"These rules have no blind contract: {cause}."
    if is_blind_contract(rules, bids, blind):
        return None
    if not all(blind):
        return "A blind contract needs both partners to bid a number blind."
    return f"A blind contract is at least {rules.blind_bid_min}, with no Nil."


def _table_fault(rules: RuleSet, bids: Sequence[Bid]) -> Exception | str | None:
    spades, total = rules._deck.spades.bit_count(), contract_of(bids)
    if is_thrown_in(rules, bids):
        return (
            f"The bids add up to {total}, so the hand would have been thrown in: "
            f"min_table_bid is {rules.min_table_bid}."
        )
    hides_spades = BLIND_NIL in bids or (NIL in bids and rules.bidding is Bidding.WHIZ)
    some_uncounted = hides_spades or rules.players < rules._shares
    if not rules.bids_count_spades or total == spades or (total < spades and some_uncounted):
        return hook_refusal(rules, total)
    return (
        f"Under {rules.bidding.title()} the bids count the deck's {count_of(spades, 'spade')}, "
        f"but these add up to {total}."
    )
