"""What a team is playing for, as a graph over who wins each of the tricks that are left."""

from collections.abc import Callable
from typing import TypeAlias, final

Tricks: TypeAlias = tuple[int, ...]
"""The tricks that each seat has won."""


@final
class Goal:
    """What is still needed. Ways of sharing the tricks that leave the same need share one goal."""

    def __init__(self, after: "list[Goal]", hope: float) -> None:
        self.after = after  # The goal once each seat has won a trick. Empty if it is settled.
        self.hope = hope  # How often it would be met if the tricks fell at random.
        self._implied: dict[Goal, bool] = {}

    def implies(self, other: "Goal") -> bool:
        """Whether every way of meeting this goal meets the other too."""
        if self is other or not self.after or not other.after:
            return self is other or self is MISSED or other is MET
        if other not in self._implied:
            self._implied[other] = all(map(Goal.implies, self.after, other.after))
        return self._implied[other]


MET, MISSED = Goal([], 1.0), Goal([], 0.0)


@final
class Goals:
    """A goal for each of the worths that the hand can still have."""

    def __init__(self, won: Tricks, tricks_left: int, worth: Callable[[Tricks], float]) -> None:
        # For each trick to come, and each way that those before it fell, where it may lead.
        self._steps: list[list[list[int]]] = []
        ways = {won: 0}
        for _ in range(tricks_left):
            earlier, ways = ways, {}
            self._steps.append(
                [[ways.setdefault(way, len(ways)) for way in _one_more(each)] for each in earlier]
            )
        self._ends = [worth(way) for way in ways]
        self._shared: dict[tuple[Goal, ...], Goal] = {
            (end,) * len(won): end for end in (MET, MISSED)
        }
        self._known: dict[float, Goal] = {}
        self.worths = sorted(set(self._ends))

    def at_least(self, worth: float) -> Goal:
        if worth not in self._known:
            goals = [MET if end >= worth else MISSED for end in self._ends]
            for step in reversed(self._steps):
                goals = [self._before([goals[way] for way in ways]) for ways in step]
            self._known[worth] = goals[0]
        return self._known[worth]

    def _before(self, after: list[Goal]) -> Goal:
        key = tuple(after)
        if key not in self._shared:
            self._shared[key] = Goal(after, sum([goal.hope for goal in after]) / len(after))
        return self._shared[key]


def _one_more(won: Tricks) -> list[Tricks]:
    return [(*won[:seat], count + 1, *won[seat + 1 :]) for seat, count in enumerate(won)]
