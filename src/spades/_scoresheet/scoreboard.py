"""A match's running score, and how it is written down."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, cast

import attrs
from typing_extensions import TypedDict

from spades._rulebook.ending import Ending, Outcome, Standing
from spades._rulebook.hand_score import HandScore, HandScoreDict, show_bids, show_tricks
from spades._ruleset import RuleSet

EndingText: TypeAlias = Literal[
    "resignation", "boston", "sets", "first_hand", "target", "floor", "max_hands"
]


class RowDict(HandScoreDict):
    """A :class:`ScoreRow` ready for JSON."""

    hand_number: int
    adjustments: list[int]
    scores: list[int]


class ScoreboardDict(TypedDict):
    """A :class:`Scoreboard` ready for JSON."""

    rows: list[RowDict]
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

    def to_dict(self) -> RowDict:
        """The same figures, ready for JSON."""
        return {
            "hand_number": self.hand_number,
            **self.score.to_dict(),
            "adjustments": list(self.adjustments),
            "scores": list(self.scores),
        }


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
        return {
            "rows": [row.to_dict() for row in self.rows],
            "scores": list(self.scores),
            "bags": list(self.bags),
            "sets": list(self.sets),
            "set_streaks": list(self.set_streaks),
            "winning_team": self.winning_team,
            "ending": cast("EndingText | None", self.ending and self.ending.value),
        }

    def __str__(self) -> str:
        table = [("Hand", "Team", "Seats", "Bid", "Took", "Points", "Score", "Bags")]
        table += [line for row in self.rows for line in _sheet_lines(row)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.rjust, line, widths)) for line in table]
        scores = ", ".join(map(str, self.scores))
        if self.winning_team is None:
            return "\n".join([*lines, f"No winner yet. Scores: {scores}."])
        return "\n".join([*lines, f"Team {self.winning_team} wins. Scores: {scores}."])


def scoreboard(
    rules: RuleSet, rows: tuple[ScoreRow, ...], standing: Standing, outcome: Outcome
) -> Scoreboard:
    return Scoreboard(
        rules=rules,
        rows=rows,
        scores=standing.scores,
        bags=standing.bags,
        sets=standing.sets,
        set_streaks=standing.set_streaks,
        winning_team=outcome.winning_team,
        ending=outcome.ending,
    )


def _sheet_lines(row: ScoreRow) -> Iterator[tuple[str, str, str, str, str, str, str, str]]:
    for team, score in enumerate(row.score.teams):
        adjustment = f" {row.adjustments[team]:+}" if row.adjustments[team] else ""
        yield (
            "" if team else str(row.hand_number),
            str(team),
            " & ".join(map(str, row.score.seats[team])),
            show_bids(score),
            show_tricks(score),
            f"{score.points:+}{adjustment}",
            str(row.scores[team]),
            str(score.bags),
        )
