"""What a hand scored, as callers get it: the figures, their JSON and their English text."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias, cast

import attrs
from typing_extensions import TypedDict

from spades._input import count_of, read_names
from spades._json import to_json
from spades._moves import BLIND_NIL, NIL, Bid

_Kind: TypeAlias = Literal["contract", "tricks", "nil", "blind_nil", "bags", "bag_penalty"]


class ScoreItemDict(TypedDict):
    """A :class:`ScoreItem` ready for JSON."""

    kind: _Kind
    points: int
    count: int
    made: bool | None
    player: int | None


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
    items: list[ScoreItemDict]


class SeatedScoreDict(TeamScoreDict):
    """A :class:`TeamScoreDict` that also has the team's seats."""

    seats: list[int]


class HandScoreDict(TypedDict):
    """A :class:`HandScore` ready for JSON."""

    points: list[int]
    bags: list[int]
    teams: list[SeatedScoreDict]


@attrs.frozen(slots=False)  # Without slots, a frozen class is made in half the time.
class ScoreItem:
    """One line of a team's itemised sum, as data for a score screen in any language.

    Its ``str`` is the line's English words, such as "Contract of 6 made".

    Attributes:
        kind: ``"contract"``, ``"nil"``, ``"blind_nil"``, ``"bags"``, ``"bag_penalty"``, or
            ``"tricks"`` for the tricks of a hand that bid itself.
        points: What the line adds to the score. A loss is negative.
        count: For a contract, its size. For a Nil, its bidder's tricks. For ``"tricks"``, those
            that scored. For bags and their penalty, the bags taken in this hand.
        made: Whether a contract or a Nil won. Other kinds have ``None``.
        player: Who bid a Nil, as an index into the team's seats. Other kinds have ``None``.
    """

    kind: _Kind
    points: int
    count: int
    made: bool | None = None
    player: int | None = None
    # Only the English words say that a contract was blind. Programs have TeamScore.blind.
    _blind: bool = attrs.field(default=False, eq=False, repr=False, alias="_blind")

    def to_dict(self) -> ScoreItemDict:
        """Return the same fields, ready for JSON."""
        return _item_dict(self.kind, self.points, self.count, self.made, self.player)

    def __str__(self) -> str:
        if self.kind == "contract":
            name = "Blind" if self._blind else "Contract of"
            return f"{name} {self.count} {'made' if self.made else 'set'}"
        if self.kind in ("nil", "blind_nil"):
            name = "Nil" if self.kind == "nil" else "Blind Nil"
            return f"{name} {'made' if self.made else 'failed'}"
        if self.kind == "bags":
            return count_of(self.count, "bag")
        return "Tricks taken" if self.kind == "tricks" else "Bag penalty"


@attrs.frozen(slots=False)
class TeamScore:
    """What one team scored in one hand. Equality ignores how ``bids`` and ``tricks`` were split.

    Attributes:
        bids: The players' bids, or their total if that was given. Empty if the hand bid itself.
        tricks: The players' tricks, or their total if that was given.
        docked: The tricks that a scorekeeper took off, as for a renege.
        contract: The sum of the bids.
        blind: Whether the contract was blind.
        made: Whether the contract was made. A contract of 0 always is.
        nils: For each Nil that was bid, in seat order, whether it won its bonus.
        new_bags: The bags taken in this hand.
        bags: The bags carried on to the next hand.
        contract_points: Won or lost on the contract, or won on a hand that bid itself.
        nil_points: Won or lost on Nils.
        bag_points: Earned by the new bags.
        penalty_points: Lost to the bag limit, so zero or negative.
    """

    bids: tuple[Bid, ...] = attrs.field(eq=False)
    tricks: tuple[int, ...] = attrs.field(eq=False)
    docked: int
    contract: int
    blind: bool
    made: bool
    nils: tuple[bool, ...]
    new_bags: int
    bags: int
    contract_points: int
    nil_points: int
    bag_points: int
    penalty_points: int
    # What each Nil won or lost. It is all that the items need and the fields above do not say.
    _each_nil: tuple[int, ...] = attrs.field(eq=False, repr=False, alias="_each_nil")

    @_each_nil.default
    def _shared_evenly(self) -> tuple[int, ...]:
        """Stand in for it in a pickle from 0.3.0 or before, which has only the Nils' sum."""
        count = len(self.nils)
        return tuple([(self.nil_points + place) // count for place in range(count)])

    @property
    def points(self) -> int:
        """The four kinds of points added up."""
        return self.contract_points + self.nil_points + self.bag_points + self.penalty_points

    @property
    def items(self) -> tuple[ScoreItem, ...]:
        """The lines of the itemised sum, which add up to ``points``. Each Nil has its own.

        >>> [(item.kind, item.points) for item in score_team(["nil", 5], [0, 6]).items]
        [('contract', 50), ('nil', 100), ('bags', 1)]
        """
        return tuple([ScoreItem(**item, _blind=self.blind) for item in self._item_dicts()])

    def _item_dicts(self) -> list[ScoreItemDict]:
        """Work out the items as dicts, since every view that is sent to a client has them so."""
        items = []
        if not self.bids:
            scored = max(sum(self.tricks) - self.docked, 0)
            items.append(_item_dict("tricks", self.contract_points, scored))
        if self.contract:
            items.append(_item_dict("contract", self.contract_points, self.contract, self.made))
        if self.nils:
            bidders = [player for player, bid in enumerate(self.bids) if bid in (NIL, BLIND_NIL)]
            for player, made, points in zip(bidders, self.nils, self._each_nil, strict=True):
                kind: _Kind = "blind_nil" if self.bids[player] is BLIND_NIL else "nil"
                items.append(_item_dict(kind, points, self.tricks[player], made, player))
        if self.new_bags:
            items.append(_item_dict("bags", self.bag_points, self.new_bags))
        if self.penalty_points:
            items.append(_item_dict("bag_penalty", self.penalty_points, self.new_bags))
        return items

    def to_dict(self) -> TeamScoreDict:
        """Return the same figures, with ``points`` and ``items``, ready for JSON."""
        lists = {"bids": to_json(self.bids), "tricks": list(self.tricks), "nils": list(self.nils)}
        data = {**vars(self), **lists, "points": self.points, "items": self._item_dicts()}
        del data["_each_nil"]
        return cast(TeamScoreDict, data)

    def __str__(self) -> str:
        lines = [f"bid {show_bids(self)}, took {show_tricks(self)}"]
        lines += [f"  {item!s:<26}{item.points:>+6}" for item in self.items]
        lines += [f"  {'Total':<26}{self.points:>6}  ({count_of(self.bags, 'bag')} carried)"]
        return "\n".join(lines)


@attrs.frozen
class HandScore:
    """What every team scored in one hand. Its ``str`` is the itemised sum.

    Attributes:
        teams: Each team's :class:`TeamScore`.
        seats: Each team's seats.
    """

    teams: tuple[TeamScore, ...]
    seats: tuple[tuple[int, ...], ...]

    @property
    def points(self) -> tuple[int, ...]:
        """Each team's points for this hand."""
        return tuple([team.points for team in self.teams])

    @property
    def bags(self) -> tuple[int, ...]:
        """The bags that each team carries on."""
        return tuple([team.bags for team in self.teams])

    def to_dict(self) -> HandScoreDict:
        """Return the same figures, ready for JSON."""
        teams = zip(self.seats, self.teams, strict=True)
        return {
            "points": list(self.points),
            "bags": list(self.bags),
            "teams": [{"seats": list(seats), **team.to_dict()} for seats, team in teams],
        }

    def format(self, *, names: Sequence[str] | None = None) -> str:
        """Return the itemised sum as text, under a name for each seat or for each team.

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


def _item_dict(
    kind: _Kind, points: int, count: int, made: bool | None = None, player: int | None = None
) -> ScoreItemDict:
    return {"kind": kind, "points": points, "count": count, "made": made, "player": player}


def show_bids(score: TeamScore) -> str:
    """Write a team's bids as "Nil + 5" or "blind 3 + 3"."""
    bids = _added_up(score.bids, "Nil" if score.nils else "0") or "nothing"
    return f"blind {bids}" if score.blind else bids


def show_tricks(score: TeamScore) -> str:
    """Write a team's tricks as "2 + 5", or "2 + 5 less 3" if some were docked."""
    return _added_up(score.tricks, "0") + (f" less {score.docked}" if score.docked else "")


def _added_up(figures: tuple[Bid, ...], zero: str) -> str:
    names: dict[Bid, str] = {BLIND_NIL: "Blind Nil", NIL: zero}
    return " + ".join([names.get(figure, str(figure)) for figure in figures])


def team_names(teams: Sequence[Sequence[int]], names: object) -> Sequence[str]:
    """Return each team's name, from a name for each team or for each of its seats."""
    read = read_names(names, [len(teams), sum(map(len, teams))])
    if len(read) == len(teams):
        return read
    return [" & ".join([read[seat] for seat in seats]) for seats in teams]


def _numbered(teams: Sequence[Sequence[int]]) -> Iterator[str]:
    for team, seats in enumerate(teams):
        yield f"Team {team} ({'seats' if seats[1:] else 'seat'} {' and '.join(map(str, seats))})"
