"""Settling a hand: where it leaves the match, and whether the match is over."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Final, NamedTuple

from spades._rulebook.hand_score import TeamScore
from spades._rulebook.scoring import Tally, TeamFigures, tally_hand
from spades._ruleset import RuleSet
from spades._ruleset.choices import BostonWins


class Ending(StrEnum):
    """Why a match ended: the first of these that holds.

    Attributes:
        RESIGNATION: A player resigned.
        BOSTON: A team took every trick, under ``boston_wins``.
        SETS: A team reached ``set_limit`` or ``set_streak_limit``.
        FIRST_HAND: A team took fewer than ``first_hand_min_tricks``.
        TARGET: A team reached the ``target``.
        FLOOR: A team fell to the ``floor``.
        MAX_HANDS: ``max_hands`` were played.
    """

    RESIGNATION = auto()
    BOSTON = auto()
    SETS = auto()
    FIRST_HAND = auto()
    TARGET = auto()
    FLOOR = auto()
    MAX_HANDS = auto()


class Standing(NamedTuple):
    """Where a match stands between hands."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    set_streaks: tuple[int, ...]
    hands_played: int


class Outcome(NamedTuple):
    """Who won a match and why, with the teams whose deed ended it."""

    winning_team: int | None
    ending: Ending | None
    caused_by: tuple[int, ...] = ()


UNDECIDED: Final = Outcome(None, None)
DEEDS: Final = {
    Ending.RESIGNATION: "resigned",
    Ending.BOSTON: "took every trick, a Boston",
    Ending.SETS: "went out on sets",
    Ending.FIRST_HAND: "took too few tricks in the first hand",
    Ending.TARGET: "reached the target of {0.target}",
    Ending.FLOOR: "fell to the floor of {0.floor}",
}
"""What the teams in ``caused_by`` did, in English. Format it with the rules."""
_NEVER: Final = BostonWins.NEVER  # Python 3.11 is slow to find a member on its enum.


def settle(
    rules: RuleSet, before: Standing, figures: list[TeamFigures], adjustments: Sequence[int] = ()
) -> tuple[list[Tally], Standing, Outcome]:
    """Return what each team scores, where that leaves the match, and who has won it.

    Every hand is settled here, whether it was played, written on a sheet or imagined by a bot.
    """
    old_scores, old_bags, old_sets, old_streaks, hands_played = before
    hand = tally_hand(rules, figures, old_bags)
    scores, bags, sets, streaks = [], [], [], []
    for team, score in enumerate(hand):
        scores.append(old_scores[team] + score.points + (adjustments[team] if adjustments else 0))
        bags.append(score.bags)
        sets.append(old_sets[team] + (not score.made))
        streaks.append(0 if score.made else old_streaks[team] + 1)
    after = Standing(tuple(scores), tuple(bags), tuple(sets), tuple(streaks), hands_played + 1)
    return hand, after, outcome_after(rules, after, hand)


def outcome_after(rules: RuleSet, standing: Standing, hand: Sequence[Tally | TeamScore]) -> Outcome:
    """Return who has won, if anyone, now that this hand has led to this standing."""
    if rules.boston_wins is not _NEVER:
        for team, score in enumerate(hand):
            if _wins_by_boston(rules, score):
                return Outcome(team, Ending.BOSTON, (team,))
    short = []
    if rules.first_hand_min_tricks and standing.hands_played == 1:
        least = rules.first_hand_min_tricks
        short = [team for team, score in enumerate(hand) if _tricks_kept(score) < least]
    return outcome_at(rules, standing, short)


def outcome_at(rules: RuleSet, standing: Standing, short: Sequence[int] = ()) -> Outcome:
    """Judge a standing without its last hand. ``short`` are the teams that hand 1 put out."""
    scores, target, floor = standing.scores, rules.target, rules.floor
    teams, set_out = range(len(scores)), []
    if rules.set_limit or rules.set_streak_limit:
        set_out = [team for team in teams if _is_out_by_sets(rules, standing, team)]

    if set_out:
        ending, caused_by = Ending.SETS, set_out
    elif short:
        ending, caused_by = Ending.FIRST_HAND, list(short)
    elif target is not None and max(scores) >= target:
        ending, caused_by = Ending.TARGET, [team for team in teams if scores[team] >= target]
    elif floor is not None and min(scores) <= floor:
        ending, caused_by = Ending.FLOOR, [team for team in teams if scores[team] <= floor]
    elif rules.max_hands is not None and standing.hands_played >= rules.max_hands:
        ending, caused_by = Ending.MAX_HANDS, []
    else:
        return UNDECIDED
    # The highest score among the teams that are not out wins, unless all are out. A tie plays on.
    still_in = [team for team in teams if team not in set_out and team not in short] or list(teams)
    best = max([scores[team] for team in still_in])
    leaders = [team for team in still_in if scores[team] == best]
    return Outcome(leaders[0], ending, tuple(caused_by)) if len(leaders) == 1 else UNDECIDED


def resignation(rules: RuleSet, standing: Standing, seat: int) -> Outcome:
    """Give the match to the highest of the other teams, and among equals the first clockwise."""
    others = [(seat + step) % rules.teams for step in range(1, rules.teams)]
    winner = max(others, key=lambda team: standing.scores[team])
    return Outcome(winner, Ending.RESIGNATION, (seat % rules.teams,))


def _wins_by_boston(rules: RuleSet, score: Tally | TeamScore) -> bool:
    was_bid = score.made and score.contract == rules.tricks_per_hand
    took_all = _tricks_kept(score) == rules.tricks_per_hand
    return took_all and (was_bid or rules.boston_wins is BostonWins.ALWAYS)


def _is_out_by_sets(rules: RuleSet, standing: Standing, team: int) -> bool:
    return (rules.set_limit is not None and standing.sets[team] >= rules.set_limit) or (
        rules.set_streak_limit is not None and standing.set_streaks[team] >= rules.set_streak_limit
    )


def _tricks_kept(score: Tally | TeamScore) -> int:
    return sum(score.tricks) - score.docked
