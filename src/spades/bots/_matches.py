"""Playing whole matches between bots, and counting how each of them did."""

import secrets
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Final, final

import attrs

import spades
from spades import GameState, IllegalMoveError, Phase, RuleSet, SpadesError
from spades._input import quote
from spades._rulebook.dealing import seed_text
from spades.bots._players import Bot, count_argument, make

_HAND_LIMIT: Final = 500
_Z_95: Final = 1.959964  # 95% of a normal distribution lies within so many standard deviations.


@final
@attrs.frozen
class Rate:
    """How often something happened, such as a win.

    Attributes:
        count: The number of times that it happened.
        of: The number of times that it could have.

    >>> print(Rate(8, 10), Rate(0, 0), sep=" and ")
    80.0% (49.0-94.3) and none
    """

    count: int
    of: int

    @property
    def share(self) -> float | None:
        """The rate from 0 to 1, or ``None`` if there was nothing to count."""
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% Wilson interval of the share, which treats the trials as independent."""
        if not self.of:
            return None
        spread = sqrt(self.count * (self.of - self.count) / self.of + _Z_95**2 / 4)
        middle = (self.count + _Z_95**2 / 2) / (self.of + _Z_95**2)
        reach = _Z_95 * spread / (self.of + _Z_95**2)
        return max(middle - reach, 0.0), min(middle + reach, 1.0)

    def __str__(self) -> str:
        if self.interval is None:
            return "none"
        low, high = self.interval
        return f"{self.share:.1%} ({100 * low:.1f}-{100 * high:.1f})"


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """What :func:`compare` counted. Each tuple has an entry for each bot, in the order given.

    A bot that filled several teams has their totals. Comparisons of the same bots add up with
    ``+``, so that processes can share the work.

    Attributes:
        matches: The number of matches played.
        wins: The matches that each bot won.
        hands: The scored hands that its teams played.
        contracts: The contracts that they bid.
        contracts_made: The contracts that they made.
        nils: The Nils that they bid, blind or not.
        nils_made: The Nils that took no trick.
        bags: The bags that they took.
    """

    matches: int
    wins: tuple[int, ...]
    hands: tuple[int, ...]
    contracts: tuple[int, ...]
    contracts_made: tuple[int, ...]
    nils: tuple[int, ...]
    nils_made: tuple[int, ...]
    bags: tuple[int, ...]

    @property
    def undecided(self) -> int:
        """The number of matches that nobody had won at the ``hand_limit``."""
        return self.matches - sum(self.wins)

    @property
    def win_rates(self) -> tuple[Rate, ...]:
        """How often each bot won a match."""
        return tuple(Rate(wins, self.matches) for wins in self.wins)

    @property
    def contract_rates(self) -> tuple[Rate, ...]:
        """How often each bot made its contract."""
        return tuple(map(Rate, self.contracts_made, self.contracts))

    @property
    def nil_rates(self) -> tuple[Rate, ...]:
        """How often each bot made its Nil."""
        return tuple(map(Rate, self.nils_made, self.nils))

    @property
    def bags_per_hand(self) -> tuple[float, ...]:
        """The bags that a team of each bot took in an average hand."""
        return tuple(bags / (hands or 1) for bags, hands in zip(self.bags, self.hands, strict=True))

    def __add__(self, other: "Comparison") -> "Comparison":
        if not isinstance(other, Comparison):
            return NotImplemented
        if len(self.wins) != len(other.wins):
            raise SpadesError("Only comparisons of the same bots can be added together.")
        totals = {
            name: tuple(map(int.__add__, getattr(self, name), getattr(other, name)))
            for name in _COUNTS
        }
        return Comparison(matches=self.matches + other.matches, **totals)


_COUNTS: Final = [name for name in attrs.fields_dict(Comparison) if name != "matches"]


def play_match(
    players: Sequence[Bot | str],
    rules: RuleSet = spades.ZIPI_CLASSIC,
    *,
    seed: int | str | None = None,
    hand_limit: int = _HAND_LIMIT,
) -> GameState:
    """Play a match with one bot, or level name, per seat, and return its final state.

    The seed fixes the deals and the bots given by name. Poor bidders never finish a match that
    has no floor, so one still undecided after ``hand_limit`` deals, thrown in or played, raises
    ``SpadesError``.

    >>> play_match(["medium", "random"] * 2, seed=1).winning_team
    0
    """
    start, deals = spades.new_game(rules), count_argument("hand_limit", hand_limit)
    if len(players) != rules.players:
        raise SpadesError(f"These rules need {rules.players} players, not {len(players)}.")
    end = _play(start, players, seed, deals)
    if end.phase is Phase.OVER:
        return end
    thrown_in = deals - len(end.scoreboard.rows)
    cure = "lower min_table_bid" if 2 * thrown_in > deals else "give the rules a floor or max_hands"
    raise SpadesError(f"No team has won after {deals} deals: {cure}.")


def compare(
    first: Bot | str,
    second: Bot | str,
    *others: Bot | str,
    rules: RuleSet = spades.ZIPI_CLASSIC,
    matches: int = 100,
    seed: int | str | None = None,
    hand_limit: int = _HAND_LIMIT,
    first_round: int = 0,
) -> Comparison:
    """Measure bots, or levels given by name, against each other in duplicate matches.

    Each bot plays for one team, and the last one fills the teams that are left. A round is a match
    for each team, all with the same deals, in which the bots take turns in each team's seats. That
    cancels most of the luck of the cards, and ``matches`` is rounded up to whole rounds.

    The seed fixes the deals and the bots given by name. Its rounds are numbered from 0, so calls
    with different values of ``first_round`` can each play a part of one comparison. A match that
    nobody has won after ``hand_limit`` deals counts as undecided.

    >>> compare("medium", "random", matches=4, seed=1).wins
    (4, 0)
    """
    start, deals = spades.new_game(rules), count_argument("hand_limit", hand_limit)
    bots, teams = (first, second, *others), rules.teams
    if len(bots) > teams:
        raise SpadesError(f"These rules have {teams} teams: give at most that many bots.")
    rounds = (count_argument("matches", matches) + teams - 1) // teams
    skipped = count_argument("first_round", first_round, least=0)
    text = secrets.token_hex() if seed is None else seed_text(seed)

    tallies: list[Counter[str]] = [Counter() for _ in bots]
    for number in range(skipped, skipped + rounds):
        for shift in range(teams):
            bot_of_team = [min((team + shift) % teams, len(bots) - 1) for team in range(teams)]
            players = [bots[bot_of_team[rules.team_of(seat)]] for seat in range(rules.players)]
            end = _play(start, players, f"{text}/{number}", deals)
            for team, bot in enumerate(bot_of_team):
                tallies[bot].update(_tally(end, team))
    counts = {name: tuple(tally[name] for tally in tallies) for name in _COUNTS}
    return Comparison(matches=rounds * teams, **counts)


def _play(
    state: GameState, players: Sequence[Bot | str], seed: int | str | None, deals: int
) -> GameState:
    """Play until the match is over, or for so many deals."""
    bots = [_seated(player, seat, seed) for seat, player in enumerate(players)]
    for _ in range(deals):
        state = spades.deal(state, seed=seed)
        while (seat := state.turn) is not None:
            move = bots[seat](spades.view(state, seat))
            try:
                state = spades.apply_move(state, move, seat=seat)
            except IllegalMoveError as error:
                error.add_note(f"The bot in seat {seat} made this move: {bots[seat]!r}")
                raise
        if state.phase is Phase.OVER:
            break
    return state


def _seated(player: Bot | str, seat: int, seed: int | str | None) -> Bot:
    """The bot for a seat. Those that are given by name each get a seed of their own."""
    if isinstance(player, str):
        return make(player, None if seed is None else f"{seed_text(seed)}:{seat}")
    if not callable(player):
        raise SpadesError(f"A bot is a level or a function of a view, not {quote(player)}.")
    return player


def _tally(end: GameState, team: int) -> dict[str, int]:
    """One team's part of a comparison, from one match."""
    scores = [row.score.teams[team] for row in end.scoreboard.rows]
    return {
        "wins": int(end.winning_team == team),
        "hands": len(scores),
        "contracts": sum(score.contract > 0 for score in scores),
        "contracts_made": sum(score.contract > 0 and score.made for score in scores),
        "nils": sum(len(score.nils) for score in scores),
        "nils_made": sum(sum(score.nils) for score in scores),
        "bags": sum(score.new_bags for score in scores),
    }
