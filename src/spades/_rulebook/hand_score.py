"""What a hand scored, itemised."""

from collections.abc import Iterator, Sequence
from typing import cast

import attrs
from typing_extensions import TypedDict

from spades._input import count_of
from spades._json import fields_to_json
from spades._moves import BLIND_NIL, NIL, Bid
from spades._names import read_names


class TeamScoreDict(TypedDict):
    """A :class:`TeamScore` ready for JSON."""

    bids: list[int | str]
    tricks: list[int]
    docked: int
    contract: int
    blind: bool
    made: bool
    nils: list[bool]
    new_bags: int
    bags: int
    contract_points: int
    nil_points: int
    bag_points: int
    penalty_points: int
    points: int


class SeatedScoreDict(TeamScoreDict):
    """The same, with the team's seats."""

    seats: list[int]


class HandScoreDict(TypedDict):
    """A :class:`HandScore` ready for JSON."""

    points: list[int]
    bags: list[int]
    teams: list[SeatedScoreDict]


@attrs.frozen(slots=False)  # Which is made in half the time.
class TeamScore:
    """What one team scored in one hand. Equality ignores how ``bids`` and ``tricks`` were split."""

    bids: tuple[Bid, ...] = attrs.field(eq=False)
    """The players' bids, or their total if that was given. Empty if the hand bid itself."""
    tricks: tuple[int, ...] = attrs.field(eq=False)
    """The players' tricks, or their total alone."""
    docked: int
    """The tricks that a scorekeeper took off, as for a renege."""
    contract: int
    """The sum of the bids."""
    blind: bool
    """Whether the contract was blind."""
    made: bool
    """Whether the contract was made. A contract of 0 always is."""
    nils: tuple[bool, ...]
    """Whether each Nil won its bonus, in seat order."""
    new_bags: int
    """The bags taken in this hand."""
    bags: int
    """The bags carried on to the next hand."""
    contract_points: int
    """Won or lost on the contract, or won on the tricks of a hand that bid itself."""
    nil_points: int
    """Won or lost on Nils."""
    bag_points: int
    """Earned by the new bags."""
    penalty_points: int
    """Lost to the bag limit: zero or negative."""

    @property
    def points(self) -> int:
        """The four kinds of points added up."""
        return self.contract_points + self.nil_points + self.bag_points + self.penalty_points

    def to_dict(self) -> TeamScoreDict:
        """The same figures, ready for JSON."""
        return cast(TeamScoreDict, fields_to_json(self, TeamScoreDict.__annotations__))

    def __str__(self) -> str:
        lines = [f"bid {show_bids(self)}, took {show_tricks(self)}"]
        lines += [f"  {label:<26}{points:>+6}" for label, points in _items(self)]
        lines += [f"  {'Total':<26}{self.points:>6}  ({count_of(self.bags, 'bag')} carried)"]
        return "\n".join(lines)


@attrs.frozen
class HandScore:
    """What every team scored in one hand. Its ``str`` is the itemised sum."""

    teams: tuple[TeamScore, ...]
    """Each team's score."""
    seats: tuple[tuple[int, ...], ...]
    """Each team's seats."""

    @property
    def points(self) -> tuple[int, ...]:
        """Each team's points for this hand."""
        return tuple([team.points for team in self.teams])

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries on."""
        return tuple([team.bags for team in self.teams])

    def to_dict(self) -> HandScoreDict:
        """The same figures, ready for JSON."""
        teams = zip(self.seats, self.teams, strict=True)
        return {
            "points": list(self.points),
            "bags": list(self.bags),
            "teams": [{"seats": list(seats), **team.to_dict()} for seats, team in teams],
        }

    def format(self, *, names: Sequence[str] | None = None) -> str:
        """The itemised sum, under a name for each seat or for each team.

        >>> print(score_hand([6, 6], [6, 7]).format(names=["Us", "Them"]))
        Us: bid 6, took 6
          Contract of 6 made           +60
          Total                         60  (0 bags carried)
        Them: bid 6, took 7
        ...
        """
        titles = _numbered(self.seats) if names is None else team_names(self.seats, names)
        return "\n".join(map("{}: {}".format, titles, self.teams))

    def __str__(self) -> str:
        return self.format()


def show_bids(score: TeamScore) -> str:
    bids = _added_up(score.bids, "Nil" if score.nils else "0") or "nothing"
    return f"blind {bids}" if score.blind else bids


def show_tricks(score: TeamScore) -> str:
    return _added_up(score.tricks, "0") + (f" less {score.docked}" if score.docked else "")


def _added_up(figures: tuple[Bid, ...], zero: str) -> str:
    names: dict[Bid, str] = {BLIND_NIL: "Blind Nil", NIL: zero}
    return " + ".join([names.get(figure, str(figure)) for figure in figures])


def team_names(teams: Sequence[Sequence[int]], names: object) -> Sequence[str]:
    """Each team's name, from a name for each team or for each of its seats."""
    read = read_names(names, [len(teams), sum(map(len, teams))])
    if len(read) == len(teams):
        return read
    return [" & ".join([read[seat] for seat in seats]) for seats in teams]


def _numbered(teams: Sequence[Sequence[int]]) -> Iterator[str]:
    for team, seats in enumerate(teams):
        yield f"Team {team} ({'seats' if seats[1:] else 'seat'} {' and '.join(map(str, seats))})"


def _items(score: TeamScore) -> Iterator[tuple[str, int]]:
    if not score.bids:
        yield "Tricks taken", score.contract_points
    if score.contract:
        kind, outcome = "Blind" if score.blind else "Contract of", "made" if score.made else "set"
        yield f"{kind} {score.contract} {outcome}", score.contract_points
    if score.nils:
        kinds = [_added_up((bid,), "Nil") for bid in score.bids if bid in (NIL, BLIND_NIL)]
        each = zip(kinds, score.nils, strict=True)
        outcomes = (f"{kind} {'made' if made else 'failed'}" for kind, made in each)
        yield ", ".join(outcomes), score.nil_points
    if score.new_bags:
        yield count_of(score.new_bags, "bag"), score.bag_points
    if score.penalty_points:
        yield "Bag penalty", score.penalty_points
