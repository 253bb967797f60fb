"""A team's chance of winning the match, which is what the bots judge every bid and card by.

`winning_chance` estimates it between hands, from a model with a few fitted numbers. `worth_after`
scores a hand by the rulebook, and asks for the chance that results. `priorities_of` compares a few
such results, to tell the medium bot what to play for.
"""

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
_TRIFLE = 1e-12  # This stands in for a gain of nothing, so that gains can be divided.
# A team tries to set a rival while at most this many tricks are unbid, or more if a set is worth
# more than one bag.
_FIGHT = 1.5


class Stake(NamedTuple):
    """What rides on a hand. With the rules, it gives the worth of any way that the tricks fall."""

    standing: Standing
    bids: tuple[Bid, ...]  # There are none in a hand that bids itself.
    bid_unseen: tuple[bool, ...]


class Priorities(NamedTuple):
    """What one team should play for in a hand."""

    wants_overtricks: bool
    # It tries to set an opponent while the tricks that no contract needs are at most so many.
    spare_tricks_to_fight: float
    # What breaking an opponent's Nil gains, as a multiple of what making its own contract does.
    nil_over_contract: float


def standing_of(view: PlayerView) -> Standing:
    return Standing(view.scores, view.bags, view.sets, view.set_streaks, view.hand_number - 1)


def stake_of(view: PlayerView) -> Stake:
    bids = tuple([bid for bid in view.bids if bid is not None])
    return Stake(standing_of(view), bids, view.bid_unseen)


def logistic(log_odds: float) -> float:
    """Turn log odds into a chance."""
    return (1 + tanh(log_odds / 2)) / 2


def worth_after(rules: RuleSet, stake: Stake, tricks: tuple[int, ...], team: int) -> float:
    """Give a team's chance once each seat has taken so many tricks.

    A trifle is added for each point that it gained on the others, so the worth may lie just outside
    the range from 0 to 1.
    """
    before, bids, unseen = stake
    _, after, outcome = settle(rules, before, figures_by_team(rules, bids, tricks, unseen))
    winner = outcome.winning_team
    chance = winning_chance(rules, after, team) if winner is None else float(winner == team)
    gained = after.scores[team] - before.scores[team]
    return chance + _POINT * (gained * rules.teams - sum(after.scores) + sum(before.scores))


@remembered(2048)
def winning_chance(rules: RuleSet, standing: Standing, team: int) -> float:
    """Estimate a team's chance in a match that is not over.

    Against each rival, it wins if only the rival goes out on sets, and otherwise by its lead. That
    lead is measured against how far scores can still swing, so it counts for more near the end.
    """
    usual_points = POINTS_PER_TRICK * rules.tricks_per_hand / rules.teams
    hands = _hands_left(rules, standing, usual_points)
    swing = RACE["swing"] * usual_points * sqrt(hands)
    own_score = _score_after_bags(rules, standing, team, hands)
    own_survival = _chance_of_staying_in(rules, standing, team, hands)
    odds_against = 0.0
    for rival in range(rules.teams):
        if rival != team:
            lead = own_score - _score_after_bags(rules, standing, rival, hands)
            survival = _chance_of_staying_in(rules, standing, rival, hands)
            outlasts, is_outlasted = own_survival * (1 - survival), survival * (1 - own_survival)
            beats = outlasts + (1 - outlasts - is_outlasted) * logistic(lead / swing)
            odds_against += (1 - beats) / max(beats, _POINT**2)
    return 1 / (1 + odds_against)


def _hands_left(rules: RuleSet, standing: Standing, usual_points: float) -> float:
    hands = _HORIZON
    if rules.target is not None:
        to_go = max(rules.target - max(standing.scores), 0)
        hands = min(hands, RACE["last hand"] + to_go / (RACE["pace"] * usual_points))
    if rules.max_hands is not None:
        hands = min(hands, max(rules.max_hands - standing.hands_played, 1))
    return hands


def _score_after_bags(rules: RuleSet, standing: Standing, team: int, hands: float) -> float:
    """Give a team's score, less the bag penalties that it can expect in so many hands."""
    if rules.bag_limit is None:
        return float(standing.scores[team])
    bags = standing.bags[team] + RACE["bags a hand"] * hands
    spread = RACE["bag spread"] * sqrt(hands)
    counts = range(1, int(bags / rules.bag_limit) + 3)
    penalties = fsum([logistic((bags - count * rules.bag_limit) / spread) for count in counts])
    return standing.scores[team] - rules.bag_penalty * penalties


def _chance_of_staying_in(rules: RuleSet, standing: Standing, team: int, hands: float) -> float:
    """Estimate the chance that a team does not go out on sets in so many hands."""
    chance = 1.0
    if rules.set_limit is not None:
        # The sets to come are a Poisson count, and there can be no more of them than hands.
        expected = _SETS_A_HAND * hands
        counts = range(min(rules.set_limit - standing.sets[team], int(_HORIZON)))
        chance *= exp(-expected) * fsum([expected**count / factorial(count) for count in counts])
    if rules.set_streak_limit is not None:
        chance *= 1 - _SETS_A_HAND ** max(rules.set_streak_limit - standing.set_streaks[team], 1)
    return chance


@remembered(64)
def priorities_of(
    rules: RuleSet, stake: Stake, tricks_won: tuple[int, ...], team: int
) -> Priorities:
    """Weigh a team's aims against each other.

    It imagines a hand in which every bid that can still be made is just made. It then changes one
    thing at a time, such as an overtrick, a set or a broken Nil, and sees what the team gains.
    """
    bids = stake.bids
    if not bids:
        return Priorities(wants_overtricks=True, spare_tricks_to_fight=0.0, nil_over_contract=0.0)
    tricks, tricks_left = list(tricks_won), rules.tricks_per_hand - sum(tricks_won)
    takers = []  # The seat that is given each team's tricks. It is not a Nil, if there is a choice.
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
    # A spare trick that this team refuses goes to one of its rivals.
    bag_cost = (gain(rivals[0], spare) / len(rivals) - gain(takers[team], spare)) / spare
    setting = max([gain(seat, -1) for seat in rivals])
    breaking = max([gain(seat, 1) for seat in nils if not tricks[seat]], default=0.0)
    return Priorities(
        wants_overtricks=bag_cost <= 0,
        # It fights through one more trick for each tenfold gain of a set over the cost of a bag.
        spare_tricks_to_fight=log10(max(setting, _TRIFLE) / max(bag_cost, _TRIFLE)) + _FIGHT,
        nil_over_contract=breaking / max(-gain(takers[team], -1), _TRIFLE),
    )
