"""Reading a scorekeeper's figures, and refusing those that cannot be true.

Figures come as people keep them: as text or floats, for each player or for each team. ``as_ints``
tidies them first. The ``read_`` functions then check them, and raise InvalidScoreError. A function
named ``..._fault`` returns what is wrong, or None, for ``refuse`` to raise.
"""

import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

from spades._cards import Card
from spades._errors import IllegalMoveError, InvalidScoreError, ParseError
from spades._input import NUMBER_LIMIT, count_of, figure, quote, short_list
from spades._moves import BLIND_NIL, LOOK, NIL, Bid, DrawMove, blind_number, find_move, tricks_bid
from spades._rulebook.bidding import (
    blind_nil_refusal,
    contract_of,
    hook_refusal,
    is_blind_contract,
    is_thrown_in,
    may_bid_blind,
    second_blind_nil_refusal,
)
from spades._rulebook.ending import Outcome, Standing, outcome_at
from spades._rulebook.scoring import TeamFigures
from spades._ruleset import RuleSet
from spades._ruleset.checks import pair_refusal, range_refusal, team_total_refusal
from spades._ruleset.choices import Bidding
from spades._ruleset.reading import nil_word_refusal

_Fault: TypeAlias = IllegalMoveError | str | None

# This takes "6.0", but not "1.000", which is a thousand in some countries.
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,18})(?:\.00?)?\s*")

# Once there are scores, a guess at one of these facts could give the match to the wrong team.
# Each is listed with the rules that depend on it, and with words for what to give.
_REQUIRED = {
    "sets": (["set_limit"], "how often each team has been set"),
    "set_streaks": (["set_streak_limit"], "how many hands in a row each team has just been set in"),
    "hands_played": (
        ["max_hands", "first_hand_bids_itself", "first_hand_min_tricks"],
        "how many hands have been scored",
    ),
}
_NIL_NEEDS_BOTH = "A Nil needs both partners' bids and tricks, not the team's totals."


def refuse(fault: _Fault) -> None:
    """Raise a fault as a score's error, if there is one."""
    if fault:
        raise InvalidScoreError(str(fault))


# Single numbers, and one for each team.


def as_ints(value: Any, depth: int = 2) -> Any:
    """Turn the "6" of csv and the 6.0 of pandas into 6, in lists too, which become tuples.

    Anything else is left for its reader to refuse.
    """
    if type(value) is int or value is None:
        return value
    if isinstance(value, str):
        number = _WHOLE_NUMBER.fullmatch(value)
        return int(number[1]) if number else value
    if depth and (entries := short_list(value)) is not None:
        return tuple([each if type(each) is int else as_ints(each, depth - 1) for each in entries])
    is_float = isinstance(value, Real) and not isinstance(value, int)
    return int(value) if is_float and abs(value) < NUMBER_LIMIT and value % 1 == 0 else value


def is_blank(cells: object) -> bool:
    """Say whether cells hold only None, as a game's history does, or csv's or pandas's blanks."""
    if isinstance(cells, tuple):
        return not cells or (type(cells[0]) is not int and all(map(is_blank, cells)))
    if isinstance(cells, int):
        return False
    if isinstance(cells, str):
        return not cells.strip()
    return cells is None or (isinstance(cells, Real) and cells != cells)  # That is, NaN.


def blanks_as_zeros(cells: object) -> object:
    """Tidy adjustments or docked tricks, whose columns are mostly empty."""
    if not isinstance(read := as_ints(cells), tuple):
        return read
    return tuple([0 if is_blank(cell) else cell for cell in read])


def read_count(value: object, what: str) -> int:
    """Read a whole number of 0 or more. ``what`` names it in the error."""
    count = figure(value)
    if count is None or count < 0:
        raise InvalidScoreError(f"{what} must be a whole number, 0 or more, not {quote(value)}.")
    return count


def read_carried_bags(rules: RuleSet, value: object) -> int:
    bags = read_count(value, "Carried bags")
    if rules.bag_limit is not None and bags >= rules.bag_limit:
        raise InvalidScoreError(
            f"Carried bags must be below the limit of {rules.bag_limit}, not {bags}."
        )
    return bags


def read_per_team(rules: RuleSet, value: object, what: str) -> tuple[int, ...]:
    """Read one whole number for each team. None is all zeros."""
    if value is None:
        return (0,) * rules.teams
    entries = short_list(value)
    numbers = tuple([number for each in entries or () if (number := figure(each)) is not None])
    if entries is None or not len(numbers) == len(entries) == rules.teams:
        given = f", in a list, not {quote(value)}" if entries is None else ""
        raise InvalidScoreError(
            f"The {what} must be {rules.teams} whole numbers, one per team{given}."
        )
    return numbers


def read_bags(rules: RuleSet, value: object) -> tuple[int, ...]:
    """Read each team's carried bags."""
    bags = read_per_team(rules, value, "bags")
    if value is not None:  # If any is out of range, the lowest or the highest is.
        read_carried_bags(rules, min(bags) if min(bags) < 0 else max(bags))
    return bags


def read_counts(rules: RuleSet, value: object, what: str) -> tuple[int, ...]:
    counts = read_per_team(rules, value, what)
    if value is not None:
        read_count(min(counts), f"The {what}")
    return counts


# Where a match stands.


def read_standing(
    rules: RuleSet,
    scores: object,
    bags: object,
    sets: object,
    set_streaks: object,
    hands_played: object,
) -> Standing:
    """Read where a match stands. ``None`` is a fact left out, which is 0 unless it is required."""
    standing = Standing(
        read_per_team(rules, scores, "scores"),
        read_bags(rules, bags),
        read_counts(rules, sets, "sets"),
        read_counts(rules, set_streaks, "set_streaks"),
        0 if hands_played is None else read_count(hands_played, "hands_played"),
    )
    if any(standing.scores):
        for fact, value in zip(_REQUIRED, (sets, set_streaks, hands_played), strict=True):
            if value is None:
                _check_not_required(rules, fact)
    return standing


def _check_not_required(rules: RuleSet, fact: str) -> None:
    """Refuse to go on without a fact, if one of the rules that need it is in force."""
    needed_by, meaning = _REQUIRED[fact]
    for name in needed_by:
        if getattr(rules, name):
            message = f"With scores under {name}, give {fact} too: {meaning}."
            raise InvalidScoreError(message, missing=fact)


def check_start(rules: RuleSet, standing: Standing) -> None:
    """Refuse to begin where a match would already have ended."""
    check_floor(rules, standing)
    check_not_over(outcome_at(rules, standing))


def check_floor(rules: RuleSet, standing: Standing) -> None:
    """Refuse a new match that starts at or below a positive floor: a minus sign was forgotten."""
    floor = rules.floor or 0
    if floor > 0 and max(standing.scores) <= floor and not standing.hands_played:
        raise InvalidScoreError(
            f"floor={floor} would end the match at once, as no team starts above it. "
            f"Did you mean floor={-floor}?"
        )


def check_not_over(outcome: Outcome) -> None:
    if outcome.ending is not None:
        message = f"The match is already over: team {outcome.winning_team} has won."
        raise InvalidScoreError(message, winning_team=outcome.winning_team)


# A hand's bids and tricks.


def read_hand(rules: RuleSet, bids: object, tricks: object, docked: object) -> list[TeamFigures]:
    """Read a whole table's figures. Blank ``bids`` are a hand that bid itself."""
    bids, given_tricks = as_ints(bids), _by_team(rules, as_ints(tricks), "tricks")
    given_bids = [None] * rules.teams if is_blank(bids) else _by_team(rules, bids, "bids")
    counts = docked is not None and read_counts(rules, blanks_as_zeros(docked), "docked tricks")
    teams, taken = [], 0
    all_bids: tuple[Bid, ...] = ()
    for team, given in enumerate(given_bids):
        try:
            figures = read_team(rules, given, given_tricks[team], counts[team] if counts else 0)
        except InvalidScoreError as error:
            raise error._within(f"Team {team}", team=team) from None
        team_bids, team_tricks, _, _ = figures
        if team and bool(team_bids) != bool(all_bids):
            raise InvalidScoreError("Give every team's bids, or none if the hand bid itself.")
        teams.append(figures)
        all_bids += team_bids
        taken += sum(team_tricks)
    if taken != rules.tricks_per_hand:
        refuse(f"The tricks add up to {taken}, but a hand has {rules.tricks_per_hand}.")
    if all_bids and (rules.min_table_bid or rules.hook_last_bid or rules.bids_count_spades):
        refuse(_table_fault(rules, all_bids))
    return teams


def read_unbid_hand(
    rules: RuleSet, bids: object, tricks: object, docked: object
) -> list[TeamFigures]:
    """Read a hand that bid itself. Scorekeepers leave its bids blank, or copy in the tricks."""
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
    """Read one team's figures, which have been through ``as_ints``."""
    taken = _entries(rules, tricks, "tricks")
    # A team has one figure or two, so its first and last are all of them.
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

    called = _entries(rules, bids, "bids")
    unseen: Sequence[bool] = ()  # Which of them are written with "blind", as in "blind 6".
    if type(called[0]) is not int or type(called[-1]) is not int:
        called, unseen = zip(*[_read_written_bid(rules, bid) for bid in called], strict=True)
    if fault := _limits_fault(rules, called):
        refuse(fault)
    if len(taken) < len(called) and any(bid in rules._nil_bids for bid in called):
        refuse(_NIL_NEEDS_BOTH)
    if blind := True in unseen:
        refuse(_blind_contract_fault(rules, called, unseen))
    return called, taken, blind, docked


def _read_written_bid(rules: RuleSet, value: object) -> tuple[Bid, bool]:
    """Return a bid, and whether it is written as a blind contract."""
    if type(value) is int:
        return value, False
    number = blind_number(value)
    return (read_bid(rules, value), False) if number is None else (number, True)


def read_bid(rules: RuleSet, value: object) -> Bid:
    """Read one player's bid as a number or Blind Nil. The limits on it are not checked here."""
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
    """Return an entry for each team, from one for each team or one for each seat."""
    if type(entries) is tuple and len(entries) == rules.teams:
        return entries
    if type(entries) is tuple and len(entries) == rules.players:
        return entries[::2], entries[1::2]
    or_teams = f", or {rules.teams}, one per team" if rules.has_partners else ""
    given = len(entries) if type(entries) is tuple else quote(entries)
    raise InvalidScoreError(f"Give {rules.players} {what}, one per seat{or_teams}, not {given}.")


def _entries(rules: RuleSet, entries: object, what: str) -> tuple[Any, ...]:
    """Return a team's one or two figures as a tuple."""
    if type(entries) is not tuple:
        return (entries,)
    if not 1 <= len(entries) <= 1 + rules.has_partners:
        form = "two figures or their total" if rules.has_partners else "one figure"
        refuse(f"A team's {what} must be {form}, not {len(entries)} figures.")
    return entries


def _limits_fault(rules: RuleSet, bids: tuple[Bid, ...]) -> _Fault:
    """Say why a team's bids, or their total, break the limits on bids."""
    first, last = tricks_bid(bids[0]), tricks_bid(bids[-1])
    if len(bids) == 2:
        if bids[1] is BLIND_NIL and (refusal := second_blind_nil_refusal(rules, bids[0])):
            return refusal
        own = range_refusal(rules, last) or range_refusal(rules, first)
        return own or pair_refusal(rules, first, last)
    return _total_fault(rules, first) if rules.has_partners else range_refusal(rules, first)


def _total_fault(rules: RuleSet, total: int) -> _Fault:
    """Say why partners cannot have bid this total, where their own bids are not given."""
    if total in rules._nil_bids or rules.bidding is Bidding.SUICIDE:
        return _NIL_NEEDS_BOTH
    if total == 0 and not rules.min_team_bid:
        return "A total bid of 0 is not taken: give both partners' bids."
    lowest, highest = 2 * rules.min_bid, 2 * rules.tricks_per_hand
    if not lowest <= total <= highest:
        return f"A team's total bid is from {max(lowest, 1)} to {highest}, not {quote(total)}."
    return team_total_refusal(rules, total)


def _blind_contract_fault(rules: RuleSet, bids: Sequence[Bid], blind: Sequence[bool]) -> _Fault:
    """Say why these bids are no blind contract, though some were written as ``blind``."""
    if not rules._offers_blind_contract:
        cause = "nobody bids blind after a draw" if rules._draws else "blind_bid_min is not set"
        return f"These rules have no blind contract: {cause}."
    if is_blind_contract(rules, bids, blind):
        return None
    if not all(blind):
        return "A blind contract needs both partners to bid a number blind."
    return f"A blind contract is at least {rules.blind_bid_min}, with no Nil."


def _table_fault(rules: RuleSet, bids: Sequence[Bid]) -> _Fault:
    """Say why all the table's bids cannot stand together."""
    spades, total = rules._deck.spades.bit_count(), contract_of(bids)
    if is_thrown_in(rules, bids):
        return (
            f"The bids add up to {total}, so the hand would have been thrown in: "
            f"min_table_bid is {rules.min_table_bid}."
        )
    # Under Whiz and Mirror the bids count every spade, unless a Nil hides some or some are undealt.
    hides_spades = BLIND_NIL in bids or (NIL in bids and rules.bidding is Bidding.WHIZ)
    some_uncounted = hides_spades or rules.players < rules._shares
    if not rules.bids_count_spades or total == spades or (total < spades and some_uncounted):
        return hook_refusal(rules, total)
    return (
        f"Under {rules.bidding.title()} the bids count the deck's {count_of(spades, 'spade')}, "
        f"but these add up to {total}."
    )


def blind_bid_fault(
    rules: RuleSet, figures: TeamFigures, scores: tuple[int, ...], team: int
) -> _Fault:
    """Say why a team cannot have bid blind at this score, if it did."""
    bids, _, blind, _ = figures
    if BLIND_NIL in bids:
        return blind_nil_refusal(rules, may_bid_blind(rules, scores, team))
    if blind and not may_bid_blind(rules, scores, team):
        return f"A blind contract needs the team to trail by at least {rules.blind_nil_threshold}."
    return None
