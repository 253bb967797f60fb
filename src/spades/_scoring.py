"""The rules of scoring a hand and ending a match, on figures known to be possible."""

from collections.abc import Sequence
from itertools import repeat
from operator import add
from typing import NamedTuple, TypeVar

from spades._choices import BothNil, FailedNilTricks
from spades._moves import BLIND_NIL, NIL, Bid, tricks_bid
from spades._ruleset import RuleSet
from spades._scores import HandScore, ScoreRow, TeamScore

_Entry = TypeVar("_Entry")

POINTS_PER_TRICK = 10
BIG_CONTRACT = 10


class Standing(NamedTuple):
    """Where a match stands between hands."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hands_played: int


class _Nils(NamedTuple):
    """What a team's Nils, and the tricks that their bidders took, come to."""

    won: tuple[bool, ...]
    points: int
    uncounted_tricks: int
    bags: int
    scored_bags: int


_NO_NILS = _Nils((), 0, 0, 0, 0)


def by_team(rules: RuleSet, per_seat: tuple[_Entry, ...]) -> list[tuple[_Entry, ...]]:
    return [per_seat[team :: rules.teams] for team in range(rules.teams)]


def tally_team(
    rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...], carried: int
) -> TeamScore:
    nils = _tally_nils(rules, bids, tricks) if NIL in bids or BLIND_NIL in bids else _NO_NILS
    contract = sum(map(tricks_bid, bids))
    counted = sum(tricks) - nils.uncounted_tricks
    made = counted >= contract
    overtricks = counted - contract if made else 0
    new_bags = overtricks + nils.bags
    penalties, bags = 0, carried + new_bags
    if rules.bag_limit is not None:
        penalties, bags = divmod(bags, rules.bag_limit)
    return TeamScore(
        bids=bids,
        tricks=tricks,
        contract=contract,
        made=made,
        nils=nils.won,
        new_bags=new_bags,
        bags=bags,
        contract_points=_contract_points(rules, contract, made),
        nil_points=nils.points,
        bag_points=(overtricks + nils.scored_bags) * rules.bag_points,
        penalty_points=-penalties * rules.bag_penalty,
    )


def _tally_nils(rules: RuleSet, bids: tuple[Bid, ...], tricks: tuple[int, ...]) -> _Nils:
    bidders = [player for player, bid in enumerate(bids) if rules.is_nil(bid)]
    stakes = [_nil_stake(rules, bids[player]) for player in bidders]
    won = tuple(tricks[player] == 0 for player in bidders)
    taken = sum(tricks[player] for player in bidders)
    fate = rules.failed_nil_tricks
    if len(bidders) == 2 and rules.both_nil is BothNil.TOGETHER:
        won, fate = (all(won),) * 2, FailedNilTricks.IGNORED
    return _Nils(
        won=won,
        points=sum(stake if made else -stake for stake, made in zip(stakes, won, strict=True)),
        uncounted_tricks=0 if fate is FailedNilTricks.CONTRACT else taken,
        bags=taken if fate in (FailedNilTricks.BAGS, FailedNilTricks.UNSCORED_BAGS) else 0,
        scored_bags=taken if fate is FailedNilTricks.BAGS else 0,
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
    teams = map(tally_team, repeat(rules), team_bids, team_tricks, bags)
    return HandScore(tuple(teams), rules._team_seats)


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
