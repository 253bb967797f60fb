"""``spades simulate`` measures bots against each other with ``bots.compare``.

The matches are played a round at a time. A round is one match for each team on the same deals, and
its result depends only on the seed and its number. So processes can share the rounds without
changing the total, and a run that is cut short can report those that it finished.
"""

import json
import os
import secrets
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, redirect_stdout
from functools import partial
from math import ceil
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess, parent_process
from pkgutil import resolve_name
from threading import Thread
from traceback import extract_tb
from typing import Any, TypeAlias

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from spades import IllegalMoveError, Move, PlayerView, RuleSet, SpadesError, bots
from spades._cli.rules import chosen_rules
from spades._cli.streams import printable

_DEAL_LIMIT = 500
_MOST_WORKERS = 60  # Windows can wait for no more.

_PlayRound: TypeAlias = Callable[[int], bots.Comparison]


def run(args: Namespace) -> None:
    rules = chosen_rules(args)
    names = [name.strip() if ":" in name else name.strip().lower() for name in args.players]
    names = names or ["medium", "easy"]
    names += names[-1:] * (rules.teams - len(names))  # Each team gets a row of its own.
    seed = str(secrets.randbelow(10**9)) if args.seed is None else args.seed
    rounds = ceil(args.matches / rules.teams)
    jobs = min(args.jobs, rounds, os.cpu_count() or 1, _MOST_WORKERS)

    total: bots.Comparison | None = None
    try:
        with closing(_share(partial(_play_round, rules, names, seed), rounds, jobs)) as results:
            for result in _with_progress(results, rounds):
                total = result if total is None else total + result
    finally:
        if total is not None:
            _report(names, total, seed, args.json)


def _play_round(rules: RuleSet, names: list[str], seed: str, number: int) -> bots.Comparison:
    last_asked = ""  # An illegal move is that of the bot which was asked last.

    def ask(name: str, bot: bots.Bot, view: PlayerView) -> Move:
        nonlocal last_asked
        last_asked = name
        return _ask_own_bot(name, bot, view)

    players = [partial(ask, name, _load_own_bot(name)) if ":" in name else name for name in names]
    try:
        return bots.compare(
            *players, rules=rules, matches=1, seed=seed, hand_limit=_DEAL_LIMIT, first_round=number
        )
    except IllegalMoveError as error:
        raise SpadesError(f"The bot {last_asked} made an illegal move. {error}") from None


# The user's own bots. What they print goes to standard error, to keep it out of the results.


def _load_own_bot(name: str) -> bots.Bot:
    """Import the function that ``module:name`` names, looking in the current folder first."""
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            bot: bots.Bot = resolve_name(name)
    except (Exception, SystemExit) as error:
        raise SpadesError(
            f"Cannot load the bot {name} ({_one_line(error)}). "
            "For a function choose in mine.py, write mine:choose."
        ) from None
    if not callable(bot):
        raise SpadesError(f"The bot {name} must be a function from a view to a move.")
    return bot


def _ask_own_bot(name: str, bot: bots.Bot, view: PlayerView) -> Move:
    try:
        with redirect_stdout(sys.stderr):
            return bot(view)
    except (Exception, SystemExit) as error:
        place = extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}, line {place.lineno}"
        raise SpadesError(f"The bot {name} failed in {where} ({_one_line(error)}).") from None


def _one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


# The report.


def _with_progress(results: Iterable[bots.Comparison], rounds: int) -> Iterable[bots.Comparison]:
    console = Console(stderr=True)
    if not console.is_terminal:
        return results
    return track(results, "Playing", rounds, console=console, transient=True)


def _report(names: list[str], total: bots.Comparison, seed: str, as_json: bool) -> None:
    rates = total.win_rates, total.contract_rates, total.nil_rates
    rows = zip(names, *rates, total.bags_per_hand, strict=True)
    if as_json:
        sides = [
            {
                "level": name,
                "wins": _rate_as_json(wins),
                "contracts_made": _rate_as_json(contracts),
                "nils_made": _rate_as_json(nils),
                "bags_per_hand": bags,
            }
            for name, wins, contracts, nils, bags in rows
        ]
        counts = {"matches": total.matches, "undecided": total.undecided}
        print(json.dumps({**counts, "seed": seed, "sides": sides}))
        return
    print(f"{total.matches} matches on duplicate deals, seed {printable(seed)}, with 95% intervals")
    columns = "Bot", "Matches won", "Contracts made", "Nils made", "Bags/hand"
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for name, wins, contracts, nils, bags in rows:
        cells = [f"{rate} " if rate.of else "none bid" for rate in (wins, contracts, nils)]
        table.add_row(printable(name) + " ", *cells, f"{bags:.2f}")
    Console(markup=False, emoji=False).print(table)
    if total.undecided:
        print(f"Nobody had won {total.undecided} of them after {_DEAL_LIMIT} deals.")


def _rate_as_json(rate: bots.Rate) -> dict[str, object]:
    return {"count": rate.count, "of": rate.of, "rate": rate.share, "interval": rate.interval}


# Worker processes. Each sends its results down a pipe of its own, and then None. The standard
# pools do not serve: one waits for ever if a worker dies, and the other for a bot that is stuck.


def _share(
    play_round: _PlayRound, rounds: int, jobs: int
) -> Generator[bots.Comparison, None, None]:
    """Yield each round's result as it comes. Closing the generator ends the workers."""
    if jobs == 1:
        yield from map(play_round, range(rounds))
        return
    context = get_context("spawn")  # Every system has this way to start a process.
    workers: dict[Any, BaseProcess] = {}  # The key is our end of the worker's pipe.
    try:
        for first in range(jobs):
            receiver, sender = context.Pipe(duplex=False)
            numbers = range(first, rounds, jobs)
            worker = context.Process(target=_work, args=(play_round, numbers, sender))
            _start_ignoring_ctrl_c(worker)
            workers[receiver] = worker
            sender.close()  # Now the pipe ends when the worker does.
        yield from _receive(workers)
    finally:
        for started in workers.values():
            started.kill()
            started.join()


def _start_ignoring_ctrl_c(worker: BaseProcess) -> None:
    # On POSIX the worker inherits this, so a Ctrl-C during its imports prints no traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, handler)


def _receive(workers: dict[Any, BaseProcess]) -> Iterator[bots.Comparison]:
    busy = list(workers)
    while busy:
        ready: list[Any] = wait(busy)
        for pipe in ready:
            try:
                message = pipe.recv()
            except (EOFError, OSError):
                workers[pipe].join()
                status = workers[pipe].exitcode
                raise SpadesError(f"A worker process died, with status {status}.") from None
            if isinstance(message, SpadesError):
                raise message
            if message is None:
                busy.remove(pipe)
            else:
                yield message


def _work(play_round: _PlayRound, numbers: range, sender: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command takes Ctrl-C, and ends its workers.
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        for number in numbers:
            sender.send(play_round(number))
        sender.send(None)
    except SpadesError as error:
        sender.send(error)


def _exit_with_parent() -> None:
    """End this worker when the command has gone, since a killed command cannot end it."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
