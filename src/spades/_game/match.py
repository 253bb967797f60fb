"""All of a match but the card play: the deal, the bids, the score and what went before.

As in a position, nothing here changes once it is made.
"""

from enum import StrEnum, auto
from typing import Final

import attrs

from spades._game.auction import Auction
from spades._game.position import Position
from spades._rulebook.ending import UNDECIDED, Outcome, Standing
from spades._ruleset import RuleSet
from spades._scoresheet.scoreboard import ScoreRow


class Phase(StrEnum):
    """What a match is waiting for."""

    DEALING = auto()
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    OVER = auto()


# Python 3.11 is slow to find a member on its enum, and every move asks for these.
DEALING: Final = Phase.DEALING
BIDDING: Final = Phase.BIDDING
PLAYING: Final = Phase.PLAYING
BEFORE_PLAY: Final = (Phase.BIDDING, Phase.PASSING)


@attrs.define(eq=False)
class Deal:
    before: "tuple[Match, Position] | None"
    """How the hand before ended, or the new game. That has none, and an empty deal."""
    dealer: int
    hand_number: int
    thrown_in: int
    """How often this hand has been thrown in before."""
    step: int
    hands: tuple[int, ...]


@attrs.define(eq=False)
class Score:
    standing: Standing
    rows: tuple[ScoreRow, ...] = ()
    outcome: Outcome = UNDECIDED
    resigned: int | None = None


@attrs.define(eq=False)
class Match:
    rules: RuleSet
    deal: Deal
    auction: Auction
    phase: Phase
    score: Score

    def with_rows(self, rows: tuple[ScoreRow, ...]) -> "Match":
        score = Score(self.score.standing, rows, self.score.outcome, self.score.resigned)
        return Match(self.rules, self.deal, self.auction, self.phase, score)
