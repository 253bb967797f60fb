"""A match's running score, and how it is written down."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, TypeAlias, cast
from unicodedata import combining, east_asian_width

import attrs
from typing_extensions import TypedDict

from spades._input import read_names
from spades._json import fields_to_json
from spades._moves import BLIND_NIL, Bid, tricks_bid
from spades._rulebook.ending import DEEDS, Ending, Standing, outcome_after
from spades._rulebook.hand_score import HandScore, HandScoreDict, show_bids, show_tricks, team_names
from spades._ruleset import RuleSet

EndingText: TypeAlias = Literal[
    "resignation", "boston", "sets", "first_hand", "target", "floor", "max_hands"
]

_Result: TypeAlias = tuple[str, str, str, str]  # One team's cells under these headings.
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


class ScoreRecordDict(TypedDict):
    """One player's part in one hand, from :meth:`Scoreboard.records`.

    Attributes:
        hand: The hand, counted from 1.
        team: The player's team.
        seat: The player's seat, or ``None`` in a record of a team's totals.
        name: The player's or the team's name, or ``None`` if no names were given.
        bid: The tricks bid, which is 0 for any Nil, or ``None`` in a hand that bid itself.
        tricks: The tricks taken.
        nil: ``"made"`` or ``"failed"``, by the player's own tricks, or ``None`` without a Nil.
        blind: Whether the bid was a Blind Nil or part of a blind contract.
        contract: The sum of the team's bids.
        made: Whether the team made its contract.
        docked: The tricks that a scorekeeper took off the team.
        adjustment: The points that a scorekeeper added to the team, such as a fine.
        new_bags: The bags that the team took in this hand.
        points: The team's points for this hand, without the adjustment.
        score: The team's running score after this hand.
        bags: The bags that the team carries on.
    """

    hand: int
    team: int
    seat: int | None
    name: str | None
    bid: int | None
    tricks: int
    nil: Literal["made", "failed"] | None
    blind: bool
    contract: int
    made: bool
    docked: int
    adjustment: int
    new_bags: int
    points: int
    score: int
    bags: int


@attrs.frozen
class ScoreRow:
    """One line of a score sheet.

    Attributes:
        hand_number: The hand, counted from 1.
        score: What the hand scored, as a :class:`HandScore`.
        adjustments: The points added to each team beyond that, such as a fine.
        scores: Each team's running score after the hand.
    """

    hand_number: int
    score: HandScore
    adjustments: tuple[int, ...]
    scores: tuple[int, ...]

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries on."""
        return self.score.bags

    def to_dict(self) -> ScoreRowDict:
        """Return the same figures, ready for JSON."""
        own = fields_to_json(self, ["hand_number", "adjustments", "scores"])
        return cast(ScoreRowDict, own | self.score.to_dict())


@attrs.frozen
class Scoreboard:
    """The score of a match so far. Its ``str`` is the score sheet.

    Attributes:
        rules: The rules that the match is scored under.
        rows: A :class:`ScoreRow` for each hand, with the running totals.
        scores: Each team's score.
        bags: The bags that each team carries.
        sets: How often each team has been set, which is to fail its contract.
        set_streaks: How many of the latest hands in a row each team was set in.
        winning_team: The winner, or ``None`` while the match goes on.
        ending: Why the match ended, or ``None`` while it goes on.
    """

    rules: RuleSet
    rows: tuple[ScoreRow, ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    set_streaks: tuple[int, ...]
    winning_team: int | None
    ending: Ending | None

    def records(self, names: Sequence[str] | None = None) -> list[ScoreRecordDict]:
        """Return a flat dict for each seat in each hand, as pandas and ``csv.DictWriter`` take.

        Where only a team's totals are known, the team has one record, whose ``seat`` is ``None``.
        ``names`` has a name for each seat or for each team.

        >>> board = score_match([(["nil", 3, 5, 4], [0, 3, 6, 4])])
        >>> [(each["seat"], each["nil"], each["points"]) for each in board.records()]
        [(0, 'made', 151), (1, None, 70), (2, None, 151), (3, None, 70)]
        """
        rules = self.rules
        given = () if names is None else read_names(names, [rules.teams, rules.players])
        teams = team_names(rules._team_seats, given) if given else ()
        records = [record for row in self.rows for record in _records(rules, row)]
        for record in records if given else ():
            seat = record["seat"]
            record["name"] = teams[record["team"]] if seat is None else given[seat % len(given)]
        return records

    def to_dict(self) -> ScoreboardDict:
        """Return the same figures, ready for JSON."""
        return cast(ScoreboardDict, fields_to_json(self, ScoreboardDict.__annotations__))

    def format(self, *, names: Sequence[str] | None = None) -> str:
        """Return the score sheet as text, under a name for each seat or for each team.

        >>> print(score_match([([6, 6], [6, 7])]).format(names=["Ann", "Bo", "Cy", "Di"]))
        Hand  Team      Bid  Took  Points  Score  Bags
           1  Ann & Cy    6     6     +60     60     0
              Bo & Di     6     7     +61     61     1
        No winner yet. Scores: Ann & Cy 60, Bo & Di 61.
        """
        teams = None if names is None else team_names(self.rules._team_seats, names)
        return "\n".join([*_table(self, teams), *_closing_lines(self, teams)])

    def __str__(self) -> str:
        return self.format()


def _records(rules: RuleSet, row: ScoreRow) -> Iterator[ScoreRecordDict]:
    """Yield a hand's records in seat order, with no names yet."""
    size = rules.players // rules.teams
    for seat in range(rules.players):
        player, team = divmod(seat, rules.teams)
        score = row.score.teams[team]
        by_player = len(score.tricks) == size and len(score.bids) in (0, size)
        if player and not by_player:
            continue  # The team's totals stand in the place of its first seat.
        bid: Bid | None = None
        if score.bids:
            bid = score.bids[player] if by_player else score.contract
        tricks = score.tricks[player] if by_player else sum(score.tricks)
        yield {
            "hand": row.hand_number,
            "team": team,
            "seat": seat if by_player else None,
            "name": None,
            "bid": None if bid is None else tricks_bid(bid),
            "tricks": tricks,
            "nil": ("failed" if tricks else "made") if bid in rules._nil_bids else None,
            "blind": score.blind or bid is BLIND_NIL,
            "contract": score.contract,
            "made": score.made,
            "docked": score.docked,
            "adjustment": row.adjustments[team],
            "new_bags": score.new_bags,
            "points": score.points,
            "score": row.scores[team],
            "bags": score.bags,
        }


def _table(board: Scoreboard, names: Sequence[str] | None) -> Iterator[str]:
    """Yield the sheet's heading, then a line for each team in each hand."""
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
    """Pad names to one width on screen, where an accent takes no column and some letters two."""
    widths = [
        sum(1 + (east_asian_width(char) in "WF") for char in name if not combining(char))
        for name in names
    ]
    return [name + " " * (max(widths) - width) for name, width in zip(names, widths, strict=True)]


def _closing_lines(board: Scoreboard, names: Sequence[str] | None) -> Iterator[str]:
    """Yield the lines under the table: the sets where they count, the ending, and the scores."""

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
    """Say which teams ended the match, and how."""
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
