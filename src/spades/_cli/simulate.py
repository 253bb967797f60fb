"""``spades simulate``."""

import json
import os
import secrets
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from functools import partial
from math import ceil, sqrt
from multiprocessing import Pool
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from spades import RuleSet, SpadesError, bots
from spades._cli.files import printable
from spades._cli.rules import chosen_rules

_Z_95 = 1.959964


def run(args: Namespace) -> None:
    rules = chosen_rules(args)
    if len(args.levels) > rules.teams:
        raise SpadesError(f"These rules have {rules.teams} teams: give at most that many levels.")
    levels = [level.strip().lower() for level in args.levels]
    levels += levels[-1:] * (rules.teams - len(levels))
    for level in levels:
        bots.make(level)  # Refuses an unknown one before any work starts.
    seed = str(secrets.randbelow(10**9)) if args.seed is None else args.seed
    seeds = [f"{seed}/{number}" for number in range(ceil(args.matches / rules.teams))]

    totals: list[Counter[str]] = [Counter() for _ in levels]
    progress = Console(stderr=True)
    jobs = min(args.jobs, len(seeds), os.cpu_count() or 1)
    # The workers leave Ctrl-C to this process, which ends them.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        rounds: Iterable[list[Counter[str]]]
        rounds = pool.imap_unordered(partial(_play_round, rules, levels), seeds)
        if progress.is_terminal:
            rounds = track(rounds, "Playing", len(seeds), console=progress, transient=True)
        for tallies in rounds:
            totals = [total + tally for total, tally in zip(totals, tallies, strict=True)]

    matches = len(seeds) * rules.teams
    sides = [_summary(level, total, matches) for level, total in zip(levels, totals, strict=True)]
    if args.json:
        print(json.dumps({"matches": matches, "seed": seed, "sides": sides}))
    else:
        print(f"{matches} matches on duplicate deals, seed {printable(seed)}, with 95% intervals")
        Console().print(_table(sides))


def _play_round(rules: RuleSet, levels: list[str], seed: str) -> list[Counter[str]]:
    """Play the same deals once with each side in each team's seats."""
    tallies: list[Counter[str]] = [Counter() for _ in levels]
    for shift in range(rules.teams):
        sides = [(team + shift) % rules.teams for team in range(rules.teams)]
        players = [levels[sides[rules.team_of(seat)]] for seat in range(rules.players)]
        board = bots.play_match(players, rules, seed=seed).scoreboard
        for team, side in enumerate(sides):
            tallies[side]["wins"] += board.winning_team == team
            for score in (row.score.teams[team] for row in board.rows):
                tallies[side].update(
                    hands=1,
                    contracts=score.contract > 0,
                    contracts_made=score.contract > 0 and score.made,
                    nils=len(score.nils),
                    nils_made=sum(score.nils),
                    bags=score.new_bags,
                )
    return tallies


def _summary(level: str, total: Counter[str], matches: int) -> dict[str, Any]:
    return {
        "level": level,
        "wins": rate(total["wins"], matches),
        "contracts_made": rate(total["contracts_made"], total["contracts"]),
        "nils_made": rate(total["nils_made"], total["nils"]),
        "bags_per_hand": total["bags"] / total["hands"],
    }


def rate(count: int, trials: int) -> dict[str, Any]:
    """A proportion with its 95% Wilson interval."""
    if not trials:
        return {"count": 0, "of": 0, "rate": None, "interval": None}
    middle = (count + _Z_95**2 / 2) / (trials + _Z_95**2)
    reach = _Z_95 * sqrt(count * (trials - count) / trials + _Z_95**2 / 4) / (trials + _Z_95**2)
    interval = [max(middle - reach, 0), min(middle + reach, 1)]
    return {"count": count, "of": trials, "rate": count / trials, "interval": interval}


def _table(sides: list[dict[str, Any]]) -> Table:
    columns = "Level", "Matches won", "Contracts made", "Nils made", "Bags/hand"
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for side in sides:
        rates = [_percent(side[key]) for key in ("wins", "contracts_made", "nils_made")]
        table.add_row(side["level"] + " ", *rates, f"{side['bags_per_hand']:.2f}")
    return table


def _percent(figure: dict[str, Any]) -> str:
    if not figure["of"]:
        return "none bid"
    low, high = figure["interval"]
    return f"{figure['rate']:.1%} ({low * 100:.1f}-{high * 100:.1f}) "
