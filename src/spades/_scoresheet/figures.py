"""Reading a scorekeeper's numbers, and where a match stands."""

from spades._errors import InvalidScoreError
from spades._input import figure, quote, short_list
from spades._rulebook.ending import Outcome, Standing, outcome_at
from spades._ruleset import RuleSet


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
    entries = (0,) * rules.teams if value is None else short_list(value)
    wanted = f"The {what} must be {rules.teams} whole numbers, one per team"
    if entries is None:
        raise InvalidScoreError(f"{wanted}, in a list, not {quote(value)}.")
    numbers = tuple(number for number in map(figure, entries) if number is not None)
    if not len(numbers) == len(entries) == rules.teams:
        raise InvalidScoreError(f"{wanted}.")
    return numbers


def read_bags(rules: RuleSet, value: object) -> tuple[int, ...]:
    return tuple(read_carried_bags(rules, bags) for bags in read_per_team(rules, value, "bags"))


def read_counts(rules: RuleSet, value: object, what: str) -> tuple[int, ...]:
    return tuple([read_count(count, f"The {what}") for count in read_per_team(rules, value, what)])


def read_standing(
    rules: RuleSet,
    *,
    scores: object,
    bags: object,
    hands_played: object,
    sets: object = None,
    set_streaks: object = None,
) -> Standing:
    return Standing(
        scores=read_per_team(rules, scores, "scores"),
        bags=read_bags(rules, bags),
        sets=read_counts(rules, sets, "sets"),
        set_streaks=read_counts(rules, set_streaks, "set_streaks"),
        hands_played=read_count(hands_played, "hands_played"),
    )


def check_start(rules: RuleSet, standing: Standing) -> None:
    """Refuse to begin where a match would already have ended."""
    floor = rules.floor or 0
    if floor > 0 and max(standing.scores) <= floor and not standing.hands_played:
        raise InvalidScoreError(
            f"floor={floor} would end the match at once, as no team starts above it. "
            f"Did you mean floor={-floor}?"
        )
    check_not_over(outcome_at(rules, standing))


def check_not_over(outcome: Outcome) -> None:
    if outcome.ending is not None:
        raise InvalidScoreError(f"The match is already over: team {outcome.winning_team} has won.")
