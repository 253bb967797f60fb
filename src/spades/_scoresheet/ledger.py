"""A match's score. Adding a hand to it takes the same time and space however long the match is."""

from collections.abc import Sequence
from typing import final

from spades._rulebook.ending import UNDECIDED, Outcome, Standing, settle
from spades._rulebook.scoring import Tally, TeamFigures, itemised
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import Scoreboard, ScoreRow


@final
class Ledger:
    """Where a match stands, with the hand that led there.

    Scoring a hand makes a new ledger, which links to the ``earlier`` one and changes nothing. The
    rows of the score sheet are slow to make and no search reads them, so each is made when first
    asked for, and then kept.
    """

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
        """Return the ledger after one more hand."""
        hand, standing, outcome = settle(self.rules, self.standing, figures, adjustments)
        return Ledger(self.rules, standing, outcome, self, hand, adjustments)

    def last_row(self) -> ScoreRow:
        """Return the row of the hand that led here."""
        if self._row is None:
            score, standing = itemised(self.rules, self.hand), self.standing
            adjustments = self.adjustments or (0,) * len(self.hand)
            self._row = ScoreRow(standing.hands_played, score, adjustments, standing.scores)
        return self._row

    def rows(self) -> tuple[ScoreRow, ...]:
        """Return every hand's row, first to last.

        Each view asks for these, so the tuple is kept. If every ledger of a match kept its own,
        memory would grow with the square of the hands. So the earlier ledgers' tuples are dropped
        on the way, and any that is asked for again is rebuilt.
        """
        if kept := self._rows:
            return kept
        rows, ledger = [], self
        while (earlier := ledger.earlier) is not None:
            rows.append(ledger.last_row())
            earlier._rows = ()
            ledger = earlier
        kept = self._rows = tuple(reversed(rows))
        return kept

    def scoreboard(self, rows: tuple[ScoreRow, ...], outcome: Outcome) -> Scoreboard:
        """Return this standing with these rows. After a resignation the outcome is not its own."""
        scores, bags, sets, streaks, _ = self.standing
        winner, ending, _ = outcome
        return Scoreboard(self.rules, rows, scores, bags, sets, streaks, winner, ending)
