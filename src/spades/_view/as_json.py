"""A view as plain data."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias, cast

from typing_extensions import TypedDict

from spades._cards import Card, CardText, Suit
from spades._game.records import Trick
from spades._moves import move_to_json
from spades._rulebook.hand_score import TeamScoreDict
from spades._ruleset.typed_dicts import RulesDict
from spades._scoresheet.scoreboard import EndingText, ScoreRow
from spades._view.seen import Seen

PhaseText: TypeAlias = Literal["dealing", "bidding", "passing", "playing", "over"]


class TrickDict(TypedDict):
    """A :class:`Trick` ready for JSON."""

    leader: int
    cards: list[CardText]
    winner: int


class RowDict(TypedDict):
    """A :class:`ScoreRow` ready for JSON, without the itemised sum. Each list is by team."""

    hand_number: int
    bids: list[list[int | Annotated[str, "bid"]]]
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
    phase: PhaseText
    turn: int | None
    dealer: int
    leader: int | None
    hand_number: int
    step: int
    hand: list[CardText] | None
    hand_sizes: list[int]
    face_down: list[bool]
    legal_moves: list[int | Annotated[str, "move"]]
    bids: list[int | Annotated[str, "bid"] | None]
    bid_unseen: list[bool]
    contracts: list[int]
    passed: list[CardText]
    received: list[CardText]
    pass_counts: list[int]
    trick: list[CardText]
    tricks: list[TrickDict]
    tricks_won: list[int]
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
    last_hand = view.rows[-1].score.teams if view.rows else None
    return {
        "seat": view.seat,
        "rules": cast(RulesDict, view.rules.to_dict()),
        "teams": [list(seats) for seats in view.rules._team_seats],
        "phase": cast(PhaseText, view.phase.value),
        "turn": view.turn,
        "dealer": view.dealer,
        "leader": view.leader,
        "hand_number": view.hand_number,
        "step": view.step,
        "hand": None if view.hand is None else _texts(view.hand),
        "hand_sizes": list(view.hand_sizes),
        "face_down": list(view.face_down),
        "legal_moves": [move_to_json(move) for move in view.legal_moves],
        "bids": [None if bid is None else move_to_json(bid) for bid in view.bids],
        "bid_unseen": list(view.bid_unseen),
        "contracts": list(view.contracts),
        "passed": _texts(view.passed),
        "received": _texts(view.received),
        "pass_counts": list(view.pass_counts),
        "trick": _texts(view.trick),
        "tricks": [trick_dict(trick) for trick in view.tricks],
        "tricks_won": list(view.tricks_won),
        "spades_broken": view.spades_broken,
        "voids": [_texts(sorted(suits)) for suits in view.voids],
        "scores": list(view.scores),
        "bags": list(view.bags),
        "sets": list(view.sets),
        "set_streaks": list(view.set_streaks),
        "rows": [_row_dict(row) for row in view.rows],
        "last_score": None if last_hand is None else [team.to_dict() for team in last_hand],
        "winning_team": view.winning_team,
        "ending": cast("EndingText | None", view.ending and view.ending.value),
    }


def trick_dict(trick: Trick) -> TrickDict:
    return {"leader": trick.leader, "cards": _texts(trick.cards), "winner": trick.winner}


def _row_dict(row: ScoreRow) -> RowDict:
    data: RowDict = {
        "hand_number": row.hand_number,
        "bids": [],
        "tricks": [],
        "blind": [],
        "points": [],
        "scores": list(row.scores),
        "bags": [],
    }
    for team in row.score.teams:
        data["bids"].append(list(map(move_to_json, team.bids)))
        data["tricks"].append(list(team.tricks))
        data["blind"].append(team.blind)
        data["points"].append(team.points)
        data["bags"].append(team.bags)
    return data


def _texts(values: Iterable[Card | Suit]) -> list[str]:
    return [str(value) for value in values]
