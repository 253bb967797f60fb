"""A match's running score, and how it is written down."""

from collections.abc import Iterator

import attrs

from spades._rulebook.ending import Standing
from spades._rulebook.hand_score import HandScore, show_bids, show_sum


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


@attrs.frozen
class Scoreboard:
    """A match so far. Its ``str`` is the score sheet."""

    rows: tuple[ScoreRow, ...]
    """Each hand, with running totals."""
    scores: tuple[int, ...]
    """Each team's score."""
    bags: tuple[int, ...]
    """The bags that each team carries."""
    winning_team: int | None
    """The winner, or ``None`` while the match goes on."""

    def __str__(self) -> str:
        table = [("Hand", "Team", "Seats", "Bid", "Took", "Points", "Score", "Bags")]
        table += [line for row in self.rows for line in _sheet_lines(row)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.rjust, line, widths)) for line in table]
        scores = ", ".join(map(str, self.scores))
        if self.winning_team is None:
            return "\n".join([*lines, f"No winner yet. Scores: {scores}."])
        return "\n".join([*lines, f"Team {self.winning_team} wins. Scores: {scores}."])


def add_hand(
    before: Standing, score: HandScore, adjustments: tuple[int, ...]
) -> tuple[ScoreRow, Standing]:
    """A hand's line on the sheet, and where it leaves the match."""
    scores, bags = [], []
    for team, scored in enumerate(score.teams):
        scores.append(before.scores[team] + scored.points + adjustments[team])
        bags.append(scored.bags)
    after = Standing(tuple(scores), tuple(bags), before.hands_played + 1)
    return ScoreRow(after.hands_played, score, adjustments, after.scores), after


def _sheet_lines(row: ScoreRow) -> Iterator[tuple[str, str, str, str, str, str, str, str]]:
    for team, score in enumerate(row.score.teams):
        adjustment = f" {row.adjustments[team]:+}" if row.adjustments[team] else ""
        yield (
            "" if team else str(row.hand_number),
            str(team),
            " & ".join(map(str, row.score.seats[team])),
            show_bids(score),
            show_sum(score.tricks),
            f"{score.points:+}{adjustment}",
            str(row.scores[team]),
            str(score.bags),
        )
