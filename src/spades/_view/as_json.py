"""A view as plain data."""

from typing import Annotated, Literal, TypeAlias, cast

from typing_extensions import TypedDict

from spades._cards import CardText
from spades._game.records import TrickDict
from spades._json import items_to_json, to_json
from spades._rulebook.hand_score import TeamScoreDict
from spades._ruleset.choices import RulesDict
from spades._scoresheet.scoreboard import EndingText, ScoreRow
from spades._view.seen import Seen

_BidText: TypeAlias = Annotated[str, "bid"]


class RowDict(TypedDict):
    """A :class:`ScoreRow` ready for JSON, without the itemised sum. Each list is by team."""

    hand_number: int
    bids: list[list[int | _BidText]]
    tricks: list[list[int]]
    blind: list[bool]
    points: list[int]
    scores: list[int]
    bags: list[int]


class ViewDict(TypedDict):
    """A :class:`PlayerView` ready for JSON."""

    seat: int | None
    rules: RulesDict
    teams: list[list[int]]
    phase: Literal["dealing", "drawing", "bidding", "passing", "playing", "over"]
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: list[CardText] | None
    hand_sizes: list[int]
    offered: CardText | None
    discards: list[CardText]
    face_down: list[bool]
    legal_moves: list[int | Annotated[str, "move"]]
    blind_bids: list[int | _BidText]
    can_claim: bool
    bids: list[int | _BidText | None]
    bid_unseen: list[bool]
    contracts: list[int]
    passed: list[CardText]
    received: list[CardText]
    pass_counts: list[int]
    trick: list[CardText]
    tricks: list[TrickDict]
    tricks_won: list[int]
    played: list[CardText]
    spades_broken: bool
    voids: list[list[Annotated[str, "suit"]]]
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    rows: list[RowDict]
    last_score: list[TeamScoreDict] | None
    winning_team: int | None
    ending: EndingText | None


def view_dict(view: Seen) -> ViewDict:
    last_score = view.rows[-1].score.teams if view.rows else None
    data = items_to_json(vars(view) | {"rows": (), "teams": view.rules._team_seats})
    data["rows"], data["last_score"] = [_row_dict(row) for row in view.rows], to_json(last_score)
    return cast(ViewDict, data)


def _row_dict(row: ScoreRow) -> RowDict:
    teams = row.score.teams
    return {
        "hand_number": row.hand_number,
        "bids": [to_json(team.bids) for team in teams],
        "tricks": [list(team.tricks) for team in teams],
        "blind": [team.blind for team in teams],
        "points": [team.points for team in teams],
        "scores": list(row.scores),
        "bags": [team.bags for team in teams],
    }
