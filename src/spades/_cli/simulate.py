"""``spades simulate``."""

import json
import os
import secrets
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from math import ceil, sqrt
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from spades import SpadesError
from spades._cli.contest import DEAL_LIMIT, Tallies, make_bot, play_round
from spades._cli.rules import chosen_rules
from spades._cli.streams import printable
from spades._cli.workers import map_unordered

_Z_95 = 1.959964


def run(args: Namespace) -> None:
    rules = chosen_rules(args)
    names = [name.strip() if ":" in name else name.strip().lower() for name in args.players]
    if len(names) > rules.teams:
        raise SpadesError(f"These rules have {rules.teams} teams: give at most that many bots.")
    names = names or ["medium", "easy"]
    names += names[-1:] * (rules.teams - len(names))
    for name in names:
        make_bot(name, "")  # Refuses an unknown one before any work starts.
    seed = str(secrets.randbelow(10**9)) if args.seed is None else args.seed
    seeds = [f"{seed}/{number}" for number in range(ceil(args.matches / rules.teams))]

    totals: Tallies = [Counter() for _ in names]
    jobs = min(args.jobs, os.cpu_count() or 1)
    try:
        with closing(map_unordered(partial(play_round, rules, names), seeds, jobs)) as rounds:
            for tallies in _with_progress(rounds, len(seeds)):
                totals = [total + tally for total, tally in zip(totals, tallies, strict=True)]
    finally:
        if totals[0]:  # A run that is cut short still shows what it found.
            _report(names, totals, seed, args.json)


def _with_progress(rounds: Iterable[Tallies], total: int) -> Iterable[Tallies]:
    console = Console(stderr=True)
    if not console.is_terminal:
        return rounds
    return track(rounds, "Playing", total, console=console, transient=True)


def _report(names: list[str], totals: Tallies, seed: str, as_json: bool) -> None:
    matches = totals[0]["matches"]
    undecided = matches - sum(total["wins"] for total in totals)
    sides = [_summary(name, total) for name, total in zip(names, totals, strict=True)]
    if as_json:
        data = {"matches": matches, "undecided": undecided, "seed": seed, "sides": sides}
        print(json.dumps(data))
        return
    print(f"{matches} matches on duplicate deals, seed {printable(seed)}, with 95% intervals")
    Console(markup=False, emoji=False).print(_table(sides))
    if undecided:
        print(f"Nobody had won {undecided} of them after {DEAL_LIMIT} deals.")


def _summary(name: str, total: Counter[str]) -> dict[str, Any]:
    return {
        "level": name,
        "wins": rate(total["wins"], total["matches"]),
        "contracts_made": rate(total["contracts_made"], total["contracts"]),
        "nils_made": rate(total["nils_made"], total["nils"]),
        "bags_per_hand": total["bags"] / (total["hands"] or 1),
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
    columns = "Bot", "Matches won", "Contracts made", "Nils made", "Bags/hand"
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for side in sides:
        rates = [_percent(side[key]) for key in ("wins", "contracts_made", "nils_made")]
        table.add_row(printable(side["level"]) + " ", *rates, f"{side['bags_per_hand']:.2f}")
    return table


def _percent(figure: dict[str, Any]) -> str:
    if not figure["of"]:
        return "none bid"
    low, high = figure["interval"]
    return f"{figure['rate']:.1%} ({low * 100:.1f}-{high * 100:.1f}) "
