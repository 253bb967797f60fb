"""Where a match stands, and how it ends."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

from spades._rulebook.hand_score import HandScore, TeamScore
from spades._ruleset import RuleSet
from spades._ruleset.choices import BostonWins


class Ending(StrEnum):
    """Why a match ended: the first of these that holds."""

    RESIGNATION = auto()
    """A player resigned."""
    BOSTON = auto()
    """A team took every trick, under ``boston_wins``."""
    SETS = auto()
    """A team reached ``set_limit`` or ``set_streak_limit``."""
    FIRST_HAND = auto()
    """A team took fewer than ``first_hand_min_tricks``."""
    TARGET = auto()
    """A team reached the ``target``."""
    FLOOR = auto()
    """A team fell to the ``floor``."""
    MAX_HANDS = auto()
    """``max_hands`` were played."""


class Standing(NamedTuple):
    """Where a match stands between hands."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    set_streaks: tuple[int, ...]
    hands_played: int


class Outcome(NamedTuple):
    winning_team: int | None
    ending: Ending | None


UNDECIDED: Final = Outcome(None, None)


def standing_after(before: Standing, hand: HandScore, adjustments: tuple[int, ...]) -> Standing:
    scores, bags, sets, streaks = [], [], [], []
    for team, score in enumerate(hand.teams):
        scores.append(before.scores[team] + score.points + adjustments[team])
        bags.append(score.bags)
        sets.append(before.sets[team] + (not score.made))
        streaks.append(0 if score.made else before.set_streaks[team] + 1)
    return Standing(
        tuple(scores), tuple(bags), tuple(sets), tuple(streaks), before.hands_played + 1
    )


def outcome_at(rules: RuleSet, standing: Standing, hand: HandScore | None = None) -> Outcome:
    """Who has won, if anyone. ``hand`` is the one just scored, which a resumed match lacks."""
    scores, teams = standing.scores, range(len(standing.scores))
    too_many_sets: list[int] = []
    too_few_tricks: list[int] = []
    if hand and rules.boston_wins is not BostonWins.NEVER:
        for team in teams:
            if _wins_by_boston(rules, hand.teams[team]):
                return Outcome(team, Ending.BOSTON)
    if rules.set_limit or rules.set_streak_limit:
        too_many_sets = [team for team in teams if _is_out_by_sets(rules, standing, team)]
    if hand and rules.first_hand_min_tricks and standing.hands_played == 1:
        least = rules.first_hand_min_tricks
        too_few_tricks = [team for team in teams if _tricks_kept(hand.teams[team]) < least]

    if too_many_sets:
        ending = Ending.SETS
    elif too_few_tricks:
        ending = Ending.FIRST_HAND
    elif rules.target is not None and max(scores) >= rules.target:
        ending = Ending.TARGET
    elif rules.floor is not None and min(scores) <= rules.floor:
        ending = Ending.FLOOR
    elif rules.max_hands is not None and standing.hands_played >= rules.max_hands:
        ending = Ending.MAX_HANDS
    else:
        return UNDECIDED
    still_in = [team for team in teams if team not in too_many_sets + too_few_tricks] or list(teams)
    best = max([scores[team] for team in still_in])
    leaders = [team for team in still_in if scores[team] == best]
    return Outcome(leaders[0], ending) if len(leaders) == 1 else UNDECIDED


def resignation(rules: RuleSet, standing: Standing, seat: int) -> Outcome:
    """The highest score among the other teams wins, and among equals the first clockwise."""
    others = [(seat + step) % rules.teams for step in range(1, rules.teams)]
    return Outcome(max(others, key=lambda team: standing.scores[team]), Ending.RESIGNATION)


def _wins_by_boston(rules: RuleSet, score: TeamScore) -> bool:
    was_bid = score.made and score.contract == rules.tricks_per_hand
    took_all = _tricks_kept(score) == rules.tricks_per_hand
    return took_all and (was_bid or rules.boston_wins is BostonWins.ALWAYS)


def _is_out_by_sets(rules: RuleSet, standing: Standing, team: int) -> bool:
    return (rules.set_limit is not None and standing.sets[team] >= rules.set_limit) or (
        rules.set_streak_limit is not None and standing.set_streaks[team] >= rules.set_streak_limit
    )


def _tricks_kept(score: TeamScore) -> int:
    return sum(score.tricks) - score.docked
