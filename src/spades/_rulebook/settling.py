"""Settling a hand. Play, score sheets and the bots all do it here."""

from collections.abc import Sequence
from typing import TypeAlias

from spades._moves import Bid
from spades._rulebook.bidding import is_blind_contract
from spades._rulebook.ending import Outcome, Standing, outcome_after
from spades._rulebook.hand_score import HandScore
from spades._rulebook.scoring import Tally, tally_team
from spades._ruleset import RuleSet

TeamFigures: TypeAlias = tuple[tuple[Bid, ...], tuple[int, ...], bool, int]
"""A team's bids, if the hand had any; its tricks; whether it bid blind; and its docked tricks."""


def figures_by_team(
    rules: RuleSet,
    bids: tuple[Bid | None, ...],
    tricks_won: tuple[int, ...],
    bid_unseen: tuple[bool, ...],
) -> list[TeamFigures]:
    """From each seat's figures."""
    made, teams, figures = tuple([bid for bid in bids if bid is not None]), rules.teams, []
    for team in range(teams):
        own = made[team::teams]
        blind = bid_unseen[team] and is_blind_contract(rules, own, bid_unseen[team::teams])
        figures.append((own, tricks_won[team::teams], blind, 0))
    return figures


def tally_hand(rules: RuleSet, figures: list[TeamFigures], bags: tuple[int, ...]) -> list[Tally]:
    tallies = []
    for team, (bids, tricks, blind, docked) in enumerate(figures):
        tallies.append(tally_team(rules, bids, tricks, bags[team], blind, docked))
    return tallies


def itemised(rules: RuleSet, hand: Sequence[Tally]) -> HandScore:
    return HandScore(tuple([team.itemised() for team in hand]), rules._team_seats)


def settle(
    rules: RuleSet, before: Standing, figures: list[TeamFigures], adjustments: Sequence[int] = ()
) -> tuple[list[Tally], Standing, Outcome]:
    """What each team scores, where that leaves the match, and who has won it."""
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
