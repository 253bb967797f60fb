"""Reading a scorekeeper's numbers, and where a match stands."""

import re
from numbers import Real
from typing import Any

from spades._errors import InvalidScoreError
from spades._input import NUMBER_LIMIT, figure, quote, short_list
from spades._rulebook.ending import Outcome, Standing, outcome_at
from spades._ruleset import RuleSet

# Not "1.000", which is a thousand in some countries.
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,18})(?:\.00?)?\s*")

# Scores show that a match is under way, but not these facts, and under some rules a guess at one
# could give the match to the wrong team. Each has the rules that need it, and what to give.
_REQUIRED = {
    "sets": (["set_limit"], "how often each team has been set"),
    "set_streaks": (["set_streak_limit"], "how many hands in a row each team has just been set in"),
    "hands_played": (
        ["max_hands", "first_hand_bids_itself", "first_hand_min_tricks"],
        "how many hands have been scored",
    ),
}


def as_ints(value: Any, depth: int = 2) -> Any:
    """A figure, or lists of them, with the "6" of csv and the 6.0 of pandas made 6.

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
    """None, as in a game's history too, or the empty cells of csv or of pandas."""
    if isinstance(cells, tuple):
        return not cells or (type(cells[0]) is not int and all(map(is_blank, cells)))
    if isinstance(cells, int):
        return False
    if isinstance(cells, str):
        return not cells.strip()
    return cells is None or (isinstance(cells, Real) and cells != cells)  # That is, NaN.


def blanks_as_zeros(cells: object) -> object:
    """For fines and docked tricks, whose columns are mostly empty."""
    if not isinstance(read := as_ints(cells), tuple):
        return read
    return tuple([0 if is_blank(cell) else cell for cell in read])


def read_count(value: object, what: str) -> int:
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
    """One whole number for each team. None is all zeros."""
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
    bags = read_per_team(rules, value, "bags")
    if value is not None:
        read_carried_bags(rules, min(bags) if min(bags) < 0 else max(bags))
    return bags


def read_counts(rules: RuleSet, value: object, what: str) -> tuple[int, ...]:
    counts = read_per_team(rules, value, what)
    if value is not None:
        read_count(min(counts), f"The {what}")
    return counts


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
