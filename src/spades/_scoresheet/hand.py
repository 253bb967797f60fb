"""Reading a hand's bids and tricks, after ``as_ints``, and refusing those that cannot be true."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from spades._cards import Card
from spades._errors import InvalidScoreError, ParseError
from spades._input import count_of, figure, quote, short_list, snake_case
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, find_move, tricks_bid
from spades._rulebook.bidding import blind_nil_refusal, contract_of, is_blind_contract, is_thrown_in
from spades._ruleset import RuleSet
from spades._ruleset.bid_limits import limits_refusal, number_bids, team_total_refusal
from spades._ruleset.choices import Bidding
from spades._ruleset.reading import nil_word_refusal
from spades._scoresheet.figures import is_blank, read_count

_NIL_NEEDS_BOTH = "A Nil needs both partners' bids and tricks, not the team's totals."
_PLAIN = frozenset([int, str])

_Read = TypeVar("_Read")
_Reader: TypeAlias = Callable[[RuleSet, object, object], _Read]


class TeamFigures(NamedTuple):
    bids: tuple[Bid, ...]
    """Empty in a hand that bid itself."""
    tricks: tuple[int, ...]
    blind: bool = False


def refuse(fault: Exception | str | None) -> None:
    if fault:
        raise InvalidScoreError(str(fault))


def _remembered(read: _Reader[_Read]) -> _Reader[_Read]:
    """A long sheet repeats its few results. Only plain ones are kept, since True equals 1."""
    cached = lru_cache(maxsize=8192)(read)

    def reader(rules: RuleSet, bids: object, tricks: object) -> _Read:
        return (cached if _is_plain(bids) and _is_plain(tricks) else read)(rules, bids, tricks)

    return reader


def _is_plain(value: object) -> bool:
    return type(value) in _PLAIN or (type(value) is tuple and _PLAIN.issuperset(map(type, value)))


@_remembered
def read_hand(rules: RuleSet, bids: object, tricks: object) -> Sequence[TeamFigures]:
    team_bids = [None] * rules.teams if is_blank(bids) else _by_team(rules, bids, "bids")
    teams = []
    for team, figures in enumerate(zip(team_bids, _by_team(rules, tricks, "tricks"), strict=True)):
        try:
            teams.append(read_team(rules, *figures))
        except InvalidScoreError as error:
            raise InvalidScoreError(f"Team {team}: {error}") from None
    total = sum([sum(team.tricks) for team in teams])
    if total != rules.tricks_per_hand:
        raise InvalidScoreError(
            f"The tricks add up to {total}, but a hand has {rules.tricks_per_hand}."
        )
    if all_bids := [bid for team in teams for bid in team.bids]:
        if not all(team.bids for team in teams):
            raise InvalidScoreError("Give every team's bids, or none if the hand bid itself.")
        refuse(_table_fault(rules, all_bids))
    return teams


def read_unbid_hand(rules: RuleSet, bids: object, tricks: object) -> Sequence[TeamFigures]:
    """Scorekeepers leave the bids of such a hand blank, or copy the tricks into them."""
    teams = read_hand(rules, None, tricks)
    if not is_blank(bids):
        for team, given in zip(teams, _by_team(rules, bids, "bids"), strict=True):
            numbers = [figure(bid) for bid in _entries(rules, given, "bids")]
            if None in numbers or contract_of(numbers) != sum(team.tricks):
                raise InvalidScoreError(
                    "The first hand bids itself: give no bids, or the same figures as the tricks."
                )
    return teams


@_remembered
def read_team(rules: RuleSet, bids: object, tricks: object) -> TeamFigures:
    taken = tuple([read_count(count, "Tricks") for count in _entries(rules, tricks, "tricks")])
    if sum(taken) > rules.tricks_per_hand:
        raise InvalidScoreError(
            f"A team cannot take {sum(taken)} tricks in a hand of {rules.tricks_per_hand}."
        )
    if is_blank(bids):
        if not rules.first_hand_bids_itself:
            raise InvalidScoreError(
                "The bids are missing, and under these rules every hand is bid."
            )
        return TeamFigures((), taken)

    given = _entries(rules, bids, "bids")
    blind_bids = [_after_blind(bid) for bid in given]
    made = tuple([read_bid(rules, _after_blind(bid) or bid) for bid in given])
    refuse(_limits_fault(rules, made))
    if len(taken) < len(made) and any(bid in rules._nil_bids for bid in made):
        raise InvalidScoreError(_NIL_NEEDS_BOTH)
    if any(blind_bids):
        refuse(_blind_contract_fault(rules, made, [bid is not None for bid in blind_bids]))
    return TeamFigures(made, taken, blind=any(blind_bids))


def read_bid(rules: RuleSet, value: object) -> Bid:
    try:
        bid = find_move(value)
    except ParseError as error:
        raise InvalidScoreError(str(error)) from None
    if bid is None or bid is LOOK or isinstance(bid, Card):
        shown = quote(str(bid) if isinstance(bid, Card) else value)
        raise InvalidScoreError(f"Cannot read {shown} as a bid, like 4, nil, blind nil or blind 6.")
    refuse(blind_nil_refusal(rules, True) if bid is BLIND_NIL else nil_word_refusal(rules, value))
    return bid


def _after_blind(bid: object) -> str | None:
    """The "6" of "blind 6"."""
    text = snake_case(bid) if isinstance(bid, str) else ""
    number = text.removeprefix("blind").removeprefix("_")
    return number if text.startswith("blind") and number.isdigit() else None


def _by_team(rules: RuleSet, value: object, what: str) -> Sequence[object]:
    entries = short_list(value)
    if entries is not None and len(entries) == rules.teams:
        return entries
    if entries is not None and len(entries) == rules.players:
        return [entries[team :: rules.teams] for team in range(rules.teams)]
    or_teams = f", or {rules.teams}, one per team" if rules.has_partners else ""
    given = quote(value) if entries is None else len(entries)
    raise InvalidScoreError(f"Give {rules.players} {what}, one per seat{or_teams}, not {given}.")


def _entries(rules: RuleSet, value: object, what: str) -> tuple[object, ...]:
    entries = short_list(value)
    if entries is None:
        return (value,)
    if not 1 <= len(entries) <= rules.players // rules.teams:
        form = "two figures or their total" if rules.has_partners else "one figure"
        raise InvalidScoreError(f"A team's {what} must be {form}, not {len(entries)} figures.")
    return entries


def _limits_fault(rules: RuleSet, bids: tuple[Bid, ...]) -> Exception | str | None:
    first, last = tricks_bid(bids[0]), tricks_bid(bids[-1])
    if len(bids) == 2:
        return limits_refusal(rules, last, first) or limits_refusal(rules, first, last)
    return _total_fault(rules, first) if rules.has_partners else limits_refusal(rules, first, None)


def _total_fault(rules: RuleSet, total: int) -> Exception | str | None:
    if total in rules._nil_bids or rules.bidding is Bidding.SUICIDE:
        return _NIL_NEEDS_BOTH
    if total == 0 and not rules.min_team_bid:
        return "A total bid of 0 is not taken: give both partners' bids."
    numbers = number_bids(rules)
    lowest, highest = 2 * numbers[0], 2 * numbers[-1]
    if not lowest <= total <= highest:
        return f"A team's total bid is from {max(lowest, 1)} to {highest}, not {quote(total)}."
    return team_total_refusal(rules, total)


def _blind_contract_fault(rules: RuleSet, bids: Sequence[Bid], blind: Sequence[bool]) -> str | None:
    if rules.blind_bid_min is None:
        return "These rules have no blind contract: blind_bid_min is not set."
    if is_blind_contract(rules, bids, blind):
        return None
    if not all(blind):
        return "A blind contract needs both partners to bid a number blind."
    return f"A blind contract is at least {rules.blind_bid_min}, with no Nil."


def _table_fault(rules: RuleSet, bids: Sequence[Bid]) -> str | None:
    spades, total = rules._deck.spades.bit_count(), contract_of(bids)
    if is_thrown_in(rules, bids):
        return (
            f"The bids add up to {total}, so the hand would have been thrown in: "
            f"min_table_bid is {rules.min_table_bid}."
        )
    some_uncounted = BLIND_NIL in bids or (NIL in bids and rules.bidding is Bidding.WHIZ)
    if not rules.bids_count_spades or total == spades or (total < spades and some_uncounted):
        return None
    return (
        f"Under {rules.bidding.title()} the bids count the deck's {count_of(spades, 'spade')}, "
        f"but these add up to {total}."
    )
