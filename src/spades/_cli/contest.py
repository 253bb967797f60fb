"""The matches of ``spades simulate``, between our bots and the user's own."""

import os
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import partial
from pkgutil import resolve_name
from traceback import extract_tb
from typing import TypeAlias

import spades
from spades import IllegalMoveError, Move, Phase, PlayerView, RuleSet, Scoreboard, SpadesError, bots

DEAL_LIMIT = 500

Tallies: TypeAlias = list[Counter[str]]
"""What each side did."""


def play_round(rules: RuleSet, names: list[str], seed: str) -> Tallies:
    """Play the same deals once with each side in each team's seats."""
    tallies: Tallies = [Counter() for _ in names]
    for shift in range(rules.teams):
        sides = [(team + shift) % rules.teams for team in range(rules.teams)]
        seated = [names[sides[rules.team_of(seat)]] for seat in range(rules.players)]
        board = _play_match(rules, seated, seed)
        for team, side in enumerate(sides):
            tallies[side].update(matches=1, wins=board.winning_team == team)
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


def _play_match(rules: RuleSet, names: list[str], seed: str) -> Scoreboard:
    """Unlike ``bots.play_match``, this keeps an endless match's score and names a faulty bot."""
    players = [make_bot(name, f"{seed}:{seat}") for seat, name in enumerate(names)]
    state = spades.new_game(rules)
    for _ in range(DEAL_LIMIT):
        state = spades.deal(state, seed=seed)
        while (seat := state.turn) is not None:
            move = players[seat](spades.view(state, seat))
            try:
                state = spades.apply_move(state, move, seat=seat)
            except IllegalMoveError as error:
                raise SpadesError(f"The bot {names[seat]} made an illegal move. {error}") from None
        if state.phase is Phase.OVER:
            break
    return state.scoreboard


def make_bot(name: str, seed: str) -> bots.Bot:
    """A level's bot, or the callable that ``module:name`` names."""
    if ":" not in name:
        return bots.make(name, seed)
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            bot = resolve_name(name)
    except (Exception, SystemExit) as error:
        raise SpadesError(
            f"Cannot load the bot {name} ({_describe(error)}). "
            "For a function choose in mine.py, write mine:choose."
        ) from None
    if not callable(bot):
        raise SpadesError(f"The bot {name} must be a function from a view to a move.")
    return partial(_ask_own_bot, name, bot)


def _ask_own_bot(name: str, bot: bots.Bot, view: PlayerView) -> Move:
    try:
        with redirect_stdout(sys.stderr):  # What it prints must not mix with the results.
            return bot(view)
    except (Exception, SystemExit) as error:
        place = extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}, line {place.lineno}"
        raise SpadesError(f"The bot {name} failed in {where} ({_describe(error)}).") from None


def _describe(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
