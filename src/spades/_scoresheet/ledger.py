"""A match's score, kept hand by hand in constant time and space."""

from collections.abc import Sequence
from typing import final

from spades._rulebook.ending import UNDECIDED, Outcome, Standing, settle
from spades._rulebook.scoring import Tally, TeamFigures, itemised
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import Scoreboard, ScoreRow


@final
class Ledger:
    """Where a match stands, with the hand that led there. Its rows are made when first read."""

    __slots__ = ("_row", "_rows", "adjustments", "earlier", "hand", "outcome", "rules", "standing")

    def __init__(
        self,
        rules: RuleSet,
        standing: Standing,
        outcome: Outcome = UNDECIDED,
        earlier: "Ledger | None" = None,
        hand: Sequence[Tally] = (),
        adjustments: tuple[int, ...] = (),
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.outcome = outcome
        self.earlier = earlier
        self.hand = hand
        self.adjustments = adjustments
        self._row: ScoreRow | None = None
        self._rows: tuple[ScoreRow, ...] = ()

    def after(self, figures: list[TeamFigures], adjustments: tuple[int, ...] = ()) -> "Ledger":
        hand, standing, outcome = settle(self.rules, self.standing, figures, adjustments)
        return Ledger(self.rules, standing, outcome, self, hand, adjustments)

    def last_row(self) -> ScoreRow:
        if self._row is None:
            score, standing = itemised(self.rules, self.hand), self.standing
            adjustments = self.adjustments or (0,) * len(self.hand)
            self._row = ScoreRow(standing.hands_played, score, adjustments, standing.scores)
        return self._row

    def rows(self) -> tuple[ScoreRow, ...]:
        if kept := self._rows:
            return kept
        rows, ledger = [], self
        while (earlier := ledger.earlier) is not None:
            rows.append(ledger.last_row())
            earlier._rows = ()  # Or a long match would hold its rows once for each hand.
            ledger = earlier
        kept = self._rows = tuple(reversed(rows))
        return kept

    def scoreboard(self, rows: tuple[ScoreRow, ...], outcome: Outcome) -> Scoreboard:
        scores, bags, sets, streaks, _ = self.standing
        winner, ending, _ = outcome
        return Scoreboard(self.rules, rows, scores, bags, sets, streaks, winner, ending)
