"""The rules of scoring a hand and ending a match, on figures known to be possible."""

from collections.abc import Sequence
from operator import add
from typing import TypeVar

import attrs

from spades._choices import BothNil, FailedNilTricks
from spades._moves import BLIND_NIL, Bid, tricks_bid
from spades._ruleset import RuleSet
from spades._scores import HandScore, ScoreRow, TeamScore

_Entry = TypeVar("_Entry")

POINTS_PER_TRICK = 10
BIG_CONTRACT = 10


@attrs.frozen
class Standing:
    """Where a match stands between hands."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hands_played: int


def by_team(rules: RuleSet, per_seat: tuple[_Entry, ...]) -> list[tuple[_Entry, ...]]:
    return [tuple([per_seat[seat] for seat in seats]) for seats in rules._team_seats]


def tally_team(
    rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...], carried: int
) -> TeamScore:
    nils = [(bid, tricks[player]) for player, bid in enumerate(bids) if rules.is_nil(bid)]
    nil_tricks = sum([taken for _, taken in nils])
    nils_made = [taken == 0 for _, taken in nils]
    nil_tricks_are = rules.failed_nil_tricks
    if len(nils) == 2 and rules.both_nil is BothNil.TOGETHER:
        nils_made = [all(nils_made)] * 2
        nil_tricks_are = FailedNilTricks.IGNORED

    contract = sum(map(tricks_bid, bids))
    counted = sum(tricks) - (0 if nil_tricks_are is FailedNilTricks.CONTRACT else nil_tricks)
    made = counted >= contract

    new_bags = scored_bags = max(counted - contract, 0)
    if nil_tricks_are in (FailedNilTricks.BAGS, FailedNilTricks.UNSCORED_BAGS):
        new_bags += nil_tricks
    if nil_tricks_are is FailedNilTricks.BAGS:
        scored_bags += nil_tricks
    penalties, bags = 0, carried + new_bags
    if rules.bag_limit is not None:
        penalties, bags = divmod(bags, rules.bag_limit)

    stakes = [_nil_stake(rules, bid) for bid, _ in nils]
    return TeamScore(
        bids=bids,
        tricks=tricks,
        contract=contract,
        made=made,
        nils=tuple(nils_made),
        new_bags=new_bags,
        bags=bags,
        contract_points=_contract_points(rules, contract, made),
        nil_points=sum([s if won else -s for s, won in zip(stakes, nils_made, strict=True)]),
        bag_points=scored_bags * rules.bag_points,
        penalty_points=-penalties * rules.bag_penalty,
    )


def _contract_points(rules: RuleSet, contract: int, made: bool) -> int:
    if not made:
        return -contract * rules.set_penalty
    if contract >= BIG_CONTRACT and rules.ten_bid_points is not None:
        return rules.ten_bid_points
    return contract * POINTS_PER_TRICK


def _nil_stake(rules: RuleSet, bid: Bid) -> int:
    return (rules.blind_nil_bonus if bid is BLIND_NIL else rules.nil_bonus) or 0


def tally_hand(
    rules: RuleSet,
    team_bids: Sequence[tuple[Bid, ...]],
    team_tricks: Sequence[tuple[int, ...]],
    bags: Sequence[int],
) -> HandScore:
    teams = zip(team_bids, team_tricks, bags, strict=True)
    return HandScore(tuple([tally_team(rules, *team) for team in teams]), rules._team_seats)


def next_row(standing: Standing, score: HandScore, adjustments: tuple[int, ...]) -> ScoreRow:
    scores = map(add, map(add, standing.scores, score.points), adjustments)
    return ScoreRow(standing.hands_played + 1, score, adjustments, tuple(scores))


def standing_after(row: ScoreRow) -> Standing:
    return Standing(row.scores, row.bags, row.hand_number)


def match_winner(rules: RuleSet, standing: Standing) -> int | None:
    scores = standing.scores
    best = max(scores)
    ends = (
        best >= rules.target
        or (rules.floor is not None and min(scores) <= rules.floor)
        or (rules.max_hands is not None and standing.hands_played >= rules.max_hands)
    )
    return scores.index(best) if ends and scores.count(best) == 1 else None
