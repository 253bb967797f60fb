"""Each team's chance of winning the match, which is what the bots judge bids and cards by."""

from math import exp, factorial, fsum, log10, sqrt, tanh
from typing import NamedTuple

from spades import Bid, PlayerView, RuleSet
from spades._rulebook.bidding import contract_of
from spades._rulebook.ending import Standing, settle
from spades._rulebook.scoring import POINTS_PER_TRICK, counts_toward_contract, figures_by_team
from spades._ruleset.remembering import remembered
from spades.bots._weights import RACE

_HORIZON = 12.0  # The most hands that are looked ahead, however far off the target is.
_SETS_A_HAND = 0.08  # How often a team that takes care is set.
_POINT = 1e-5  # The worth of a point beside a certain win, so that a settled match is still played.
_TRIFLE = 1e-12  # Stands in for a gain of nothing, so that gains can be divided.
_FIGHT = 1.5  # The spare tricks to fight through when a set is worth just one bag.


class Stake(NamedTuple):
    """All that the worth of a hand depends on, but the rules and its tricks."""

    standing: Standing
    bids: tuple[Bid, ...]
    """Empty in a hand that bids itself."""
    bid_unseen: tuple[bool, ...]


class Goals(NamedTuple):
    """One team's priorities."""

    wants_overtricks: bool
    spare_tricks_to_fight: float
    """The unclaimed tricks that it is worth fighting through to set an opponent."""
    nil_over_contract: float
    """What breaking an opponent's Nil gains, as a multiple of what its own contract does."""


def standing_of(view: PlayerView) -> Standing:
    return Standing(view.scores, view.bags, view.sets, view.set_streaks, view.hand_number - 1)


def stake_of(view: PlayerView) -> Stake:
    bids = tuple([bid for bid in view.bids if bid is not None])
    return Stake(standing_of(view), bids, view.bid_unseen)


def worth_after(rules: RuleSet, stake: Stake, tricks: tuple[int, ...], team: int) -> float:
    """A team's chance once each seat has taken so many tricks, and a trifle for its lead."""
    before, bids, unseen = stake
    _, after, outcome = settle(rules, before, figures_by_team(rules, bids, tricks, unseen))
    winner = outcome.winning_team
    chance = winning_chance(rules, after, team) if winner is None else float(winner == team)
    gained = after.scores[team] - before.scores[team]
    return chance + _POINT * (gained * rules.teams - sum(after.scores) + sum(before.scores))


@remembered(2048)
def winning_chance(rules: RuleSet, standing: Standing, team: int) -> float:
    """In an undecided match. A lead is worth more as fewer hands are left in which to lose it."""
    usual_points = POINTS_PER_TRICK * rules.tricks_per_hand / rules.teams
    hands = _hands_left(rules, standing, usual_points)
    swing = RACE["swing"] * usual_points * sqrt(hands)
    own_score, own_life = _outlook(rules, standing, team, hands)
    odds_against = 0.0
    for rival in range(rules.teams):
        if rival != team:
            score, life = _outlook(rules, standing, rival, hands)
            outlasts, is_outlasted = own_life * (1 - life), life * (1 - own_life)
            beats = outlasts + (1 - outlasts - is_outlasted) * logistic((own_score - score) / swing)
            odds_against += (1 - beats) / max(beats, _POINT**2)
    return 1 / (1 + odds_against)


@remembered(64)
def goals_of(rules: RuleSet, stake: Stake, tricks_won: tuple[int, ...], team: int) -> Goals:
    """Each goal is weighed by changing it alone, in a hand where every live bid is just made."""
    bids = stake.bids
    if not bids:
        return Goals(wants_overtricks=True, spare_tricks_to_fight=0.0, nil_over_contract=0.0)
    tricks, tricks_left = list(tricks_won), rules.tricks_per_hand - sum(tricks_won)
    takers = []
    for each, seats in enumerate(rules._team_seats):
        counted = [seat for seat in seats if counts_toward_contract(rules, bids[seat])]
        needed = contract_of(bids[each :: rules.teams]) - sum([tricks[seat] for seat in counted])
        takers.append(min(seats, key=lambda seat: bids[seat] in rules._nil_bids))
        tricks[takers[each]] += needed if 0 < needed <= tricks_left else 0
    par = worth_after(rules, stake, tuple(tricks), team)

    def gain(seat: int, change: int) -> float:
        changed = [max(won + change * (each == seat), 0) for each, won in enumerate(tricks)]
        return worth_after(rules, stake, tuple(changed), team) - par

    spare = max(rules.tricks_per_hand - sum(tricks), 1)
    rivals = [seat for seat in takers if seat != takers[team]]
    nils = [s for s, bid in enumerate(bids) if bid in rules._nil_bids and s % rules.teams != team]
    bag_cost = (gain(rivals[0], spare) / len(rivals) - gain(takers[team], spare)) / spare
    setting = max([gain(seat, -1) for seat in rivals])
    breaking = max([gain(seat, 1) for seat in nils if not tricks[seat]], default=0.0)
    return Goals(
        wants_overtricks=bag_cost <= 0,
        spare_tricks_to_fight=log10(max(setting, _TRIFLE) / max(bag_cost, _TRIFLE)) + _FIGHT,
        nil_over_contract=breaking / max(-gain(takers[team], -1), _TRIFLE),
    )


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def _hands_left(rules: RuleSet, standing: Standing, usual_points: float) -> float:
    hands = _HORIZON
    if rules.target is not None:
        to_go = max(rules.target - max(standing.scores), 0)
        hands = min(hands, RACE["last hand"] + to_go / (RACE["pace"] * usual_points))
    if rules.max_hands is not None:
        hands = min(hands, max(rules.max_hands - standing.hands_played, 1))
    return hands


def _outlook(rules: RuleSet, standing: Standing, team: int, hands: float) -> tuple[float, float]:
    """A team's score less the bag penalties to come, and its chance of not going out by sets."""
    score, life = float(standing.scores[team]), 1.0
    if rules.bag_limit is not None:
        bags = standing.bags[team] + RACE["bags a hand"] * hands
        spread = RACE["bag spread"] * sqrt(hands)
        penalties = fsum(
            [
                logistic((bags - count * rules.bag_limit) / spread)
                for count in range(1, int(bags / rules.bag_limit) + 3)
            ]
        )
        score -= rules.bag_penalty * penalties
    if rules.set_limit is not None:
        life *= _chance_of_fewer(rules.set_limit - standing.sets[team], _SETS_A_HAND * hands)
    if rules.set_streak_limit is not None:
        life *= 1 - _SETS_A_HAND ** max(rules.set_streak_limit - standing.set_streaks[team], 1)
    return score, life


def _chance_of_fewer(limit: int, expected: float) -> float:
    """Of a Poisson count. There can be no more sets than hands."""
    counts = range(min(limit, int(_HORIZON)))
    return exp(-expected) * fsum([expected**count / factorial(count) for count in counts])
