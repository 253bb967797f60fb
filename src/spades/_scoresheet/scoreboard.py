"""A match's running score, and how it is written down."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, TypeAlias, cast
from unicodedata import combining, east_asian_width

import attrs
from typing_extensions import TypedDict

from spades._json import fields_to_json
from spades._rulebook.ending import DEEDS, Ending, Standing, outcome_after
from spades._rulebook.hand_score import HandScore, HandScoreDict, show_bids, show_tricks, team_names
from spades._ruleset import RuleSet

EndingText: TypeAlias = Literal[
    "resignation", "boston", "sets", "first_hand", "target", "floor", "max_hands"
]

_Result: TypeAlias = tuple[str, str, str, str]
_HEADINGS: _Result = "Bid", "Took", "Points", "Bags"


class ScoreRowDict(HandScoreDict):
    """A :class:`ScoreRow` ready for JSON."""

    hand_number: int
    adjustments: list[int]
    scores: list[int]


class ScoreboardDict(TypedDict):
    """A :class:`Scoreboard` ready for JSON."""

    rows: list[ScoreRowDict]
    scores: list[int]
    bags: list[int]
    sets: list[int]
    set_streaks: list[int]
    winning_team: int | None
    ending: EndingText | None


@attrs.frozen
class ScoreRow:
    """One line of a score sheet."""

    hand_number: int
    """The hand, counted from 1."""
    score: HandScore
    """What the hand scored."""
    adjustments: tuple[int, ...]
    """Points added to each team beyond that, such as a fine."""
    scores: tuple[int, ...]
    """Each team's running score after the hand."""

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries on."""
        return self.score.bags

    def to_dict(self) -> ScoreRowDict:
        """The same figures, ready for JSON."""
        own = fields_to_json(self, ["hand_number", "adjustments", "scores"])
        return cast(ScoreRowDict, own | self.score.to_dict())


@attrs.frozen
class Scoreboard:
    """A match so far. Its ``str`` is the score sheet."""

    rules: RuleSet
    """The rules that it is scored under."""
    rows: tuple[ScoreRow, ...]
    """Each hand, with running totals."""
    scores: tuple[int, ...]
    """Each team's score."""
    bags: tuple[int, ...]
    """The bags that each team carries."""
    sets: tuple[int, ...]
    """How often each team has been set."""
    set_streaks: tuple[int, ...]
    """How many of the latest hands in a row each team was set in."""
    winning_team: int | None
    """The winner, or ``None`` while the match goes on."""
    ending: Ending | None
    """Why the match ended, or ``None`` while it goes on."""

    def to_dict(self) -> ScoreboardDict:
        """The same figures, ready for JSON."""
        return cast(ScoreboardDict, fields_to_json(self, ScoreboardDict.__annotations__))

    def format(self, *, names: Sequence[str] | None = None) -> str:
        """The score sheet, under a name for each seat or for each team.

        >>> print(score_match([([6, 6], [6, 7])]).format(names=["Ann", "Bo", "Cy", "Di"]))
        Hand  Team      Bid  Took  Points  Score  Bags
           1  Ann & Cy    6     6     +60     60     0
              Bo & Di     6     7     +61     61     1
        No winner yet. Scores: Ann & Cy 60, Bo & Di 61.
        """
        teams = None if names is None else team_names(self.rules._team_seats, names)
        return "\n".join([*_table(self, teams), *_standing(self, teams)])

    def __str__(self) -> str:
        return self.format()


def _table(board: Scoreboard, names: Sequence[str] | None) -> Iterator[str]:
    seats = [" & ".join(map(str, team)) for team in board.rules._team_seats]
    numbered = ["Team  Seats", *(f"{team:>4}  {each:>5}" for team, each in enumerate(seats))]
    heading, *teams = numbered if names is None else _padded(["Team", *names])
    # A long sheet has the same few results over and over, so their text is shared.
    shared: dict[_Result, _Result] = {}
    results = [shared.setdefault(each, each) for row in board.rows for each in _results(row)]
    bid, took, points, bags = map(_width, zip(_HEADINGS, *shared, strict=True))
    hand = _width(["Hand", *(row.hand_number for row in board.rows[-1:])])
    score = _width(chain(["Score"], (each for row in board.rows for each in row.scores)))

    def line(number: object, team: str, result: _Result, total: object) -> str:
        return (
            f"{str(number).rjust(hand)}  {team}  {result[0].rjust(bid)}  {result[1].rjust(took)}  "
            f"{result[2].rjust(points)}  {str(total).rjust(score)}  {result[3].rjust(bags)}"
        )

    yield line("Hand", heading, _HEADINGS, "Score")
    waiting = iter(results)
    for row in board.rows:
        for team, name in enumerate(teams):
            yield line("" if team else row.hand_number, name, next(waiting), row.scores[team])


def _results(row: ScoreRow) -> Iterator[_Result]:
    for score, adjustment in zip(row.score.teams, row.adjustments, strict=True):
        points = f"{score.points:+} {adjustment:+}" if adjustment else f"{score.points:+}"
        yield show_bids(score), show_tricks(score), points, str(score.bags)


def _width(cells: Iterable[object]) -> int:
    return max(map(len, map(str, cells)))


def _padded(names: Sequence[str]) -> list[str]:
    """To the same width on screen, where an accent takes no column and a Chinese letter two."""
    widths = [
        sum(1 + (east_asian_width(char) in "WF") for char in name if not combining(char))
        for name in names
    ]
    return [name + " " * (max(widths) - width) for name, width in zip(names, widths, strict=True)]


def _standing(board: Scoreboard, names: Sequence[str] | None) -> Iterator[str]:
    def each(figures: Sequence[int]) -> str:
        return ", ".join(map("{} {}".format, names, figures) if names else map(str, figures))

    rules, winner = board.rules, board.winning_team
    if rules.set_limit:
        yield f"Sets (out at {rules.set_limit}): {each(board.sets)}."
    if rules.set_streak_limit:
        yield f"Sets in a row (out at {rules.set_streak_limit}): {each(board.set_streaks)}."
    verdict = "No winner yet"
    if board.ending is not None and winner is not None:
        yield f"The match is over: {_cause(board, board.ending, names)}."
        verdict = f"Winner: {names[winner]}" if names else f"Team {winner} wins"
    yield f"{verdict}. Scores: {each(board.scores)}."


def _cause(board: Scoreboard, ending: Ending, names: Sequence[str] | None) -> str:
    if ending in (Ending.RESIGNATION, Ending.MAX_HANDS):
        return (
            "the last hand has been played" if ending is Ending.MAX_HANDS else "a player resigned"
        )
    last = board.rows[-1]
    standing = Standing(board.scores, board.bags, board.sets, board.set_streaks, last.hand_number)
    teams = outcome_after(board.rules, standing, last.score.teams).caused_by
    who = " and ".join([names[team] if names else f"team {team}" for team in teams])
    by_points = ", and the higher score wins" if teams[1:] and board.winning_team in teams else ""
    return f"{who} {DEEDS[ending].format(board.rules)}{by_points}"
