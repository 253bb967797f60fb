"""The ``spades`` command: its options, and how it ends when something goes wrong.

Each of the five commands is a module of the same name, with a function ``run(args)``. A command
refuses bad input by raising a ``SpadesError``, which ``main`` prints as one line. The other modules
serve the commands: ``streams`` reads files and writes warnings, and ``screen`` and ``saving`` show
and keep the match of ``play``.
"""

import errno
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import spades
from spades import InvalidScoreError, SpadesError
from spades._cli.streams import needs_extra, prepare_streams, warn

_LEVELS = "random, easy, medium or hard"
_LONGEST_NAME = 60
_PER_TEAM_OPTIONS = ("--scores", "--bags", "--sets", "--set-streaks")
_NUMBERS = re.compile(r"[-+, ]*[0-9][-+0-9, ]*")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the status that the process should exit with."""
    prepare_streams()
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except SpadesError as error:
        warn(_with_remedy(error))
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] != "rich":
            raise
        warn(f"This {needs_extra('rich')}")
    except OSError as error:
        # The output may be what failed, so keep Python's own last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            warn(f"Cannot go on: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _run(argv: Sequence[str]) -> None:
    try:
        args = _parse_arguments(argv)
        # A command is imported only when it runs, so the others start quickly and without rich.
        import_module(f"spades._cli.{args.command}").run(args)
    finally:
        sys.stdout.flush()


def _with_remedy(error: SpadesError) -> str:
    """The library names a missing fact by its keyword, so add the option that gives it here."""
    if isinstance(error, InvalidScoreError) and error.missing:
        return f"{error} Use the option --{error.missing.replace('_', '-')}."
    return str(error)


def _is_closed_pipe(error: OSError) -> bool:
    """Tell whether the program that reads our output has stopped, as ``head`` does."""
    # Windows reports a write to such a pipe as an invalid argument.
    on_windows = sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL)


class _Parser(ArgumentParser):
    """This parser reports a mistake in one line, and takes no abbreviation of an option."""

    def __init__(self, **options: Any) -> None:
        # _attach_numbers looks for full names, and a new option could make a short one ambiguous.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        self.exit(2)


def _parse_arguments(argv: Sequence[str]) -> Namespace:
    parser = _Parser(prog="spades", description="Score, check and play the card game Spades.")
    parser.add_argument("--version", action="version", version=f"spades {spades.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, title="commands")
    for name, summary, add_options in (
        ("score", "score a hand or a whole sheet", _score_options),
        ("rules", "list the presets, or print one as TOML", _rules_options),
        ("check", "replay a saved game and print its score sheet", _check_options),
        ("play", "play against bots", _play_options),
        ("simulate", "measure bots against each other", _simulate_options),
    ):
        add_options(commands.add_parser(name, help=summary, description=summary))
    if not argv or argv[0] not in commands.choices:
        return parser.parse_args(argv)
    # Only a command's own parser can take options between its other arguments.
    command, *words = _attach_numbers(argv)
    return commands.choices[command].parse_intermixed_args(words, Namespace(command=command))


def _attach_numbers(argv: Sequence[str]) -> list[str]:
    """Join per-team numbers to their option, or argparse takes "-50,120" for an option itself."""
    words: list[str] = []
    for word in argv:
        if words and words[-1].partition("=")[0] in _PER_TEAM_OPTIONS and _NUMBERS.fullmatch(word):
            words[-1] += ("," if "=" in words[-1] else "=") + word
        elif word.startswith("-/"):  # This is an entry with no bid. A space hides its hyphen.
            words.append(" " + word)
        else:
            words.append(word)
    return words


def _per_team(text: str) -> list[int]:
    try:
        return [int(number) for number in text.replace(",", " ").split()]
    except ValueError:
        raise ArgumentTypeError("give one whole number per team, such as 3,0") from None


def _count(text: str, least: int = 1) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) < least:
        raise ArgumentTypeError(f"give a whole number from {least} to 999999")
    return int(text)


def _names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise ArgumentTypeError(f"give names of 1 to {_LONGEST_NAME} letters, with commas between")
    return names


def _add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument("--names", type=_names, help="one per seat or per team, such as Us,Them")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_set_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="change one rule, such as nil_bonus=50; may be repeated",
    )


def _add_rules_options(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", help="a preset's name or a TOML file (default: zipi-classic)")
    _add_set_option(parser)


def _score_options(parser: ArgumentParser) -> None:
    parser.epilog = "example: spades score nil/0 3/3 5/6 4/4"
    parser.add_argument(
        "entries", nargs="*", metavar="BID/TRICKS", help="one per seat, clockwise, or one per team"
    )
    parser.add_argument("--sheet", metavar="FILE", help="text, CSV or a workbook; - is stdin")
    parser.add_argument("--partners", type=_names, metavar="NAME,NAME", help="one pair of the four")
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="COLUMN",
        help='leave out a column, by its heading or as "column 3"; may be repeated',
    )
    _add_output_options(parser)
    _add_rules_options(parser)
    start = parser.add_argument_group("where the match stood").add_argument
    start("--scores", type=_per_team, help="the scores so far, such as 120,-40")
    start("--bags", type=_per_team, help="the bags carried, such as 3,0")
    start("--sets", type=_per_team, help="how often each team has been set")
    start("--set-streaks", type=_per_team, metavar="SETS", help="each team's sets in a row")
    start("--hands-played", type=partial(_count, least=0), metavar="N", help="hands already played")


def _rules_options(parser: ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="NAME", help="a preset's name or a TOML file")
    _add_set_option(parser)


def _check_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game; - is stdin")
    _add_output_options(parser)


def _play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--level", default="medium", help=f"{_LEVELS} (default: medium)")
    parser.add_argument("--save", metavar="FILE", help="keep the match here, and resume it")
    parser.add_argument("--seed", help="repeat the same deals")
    _add_rules_options(parser)


def _simulate_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="*",
        metavar="BOT",
        help=f"{_LEVELS}, or your own as module:name. One per team; the last fills the table "
        "(default: medium easy)",
    )
    parser.add_argument("--matches", type=_count, default=100, help="how many (default: 100)")
    parser.add_argument("--jobs", type=_count, default=1, help="processes to use (default: 1)")
    parser.add_argument("--seed", help="repeat a run exactly")
    parser.add_argument("--json", action="store_true", help="print JSON")
    _add_rules_options(parser)
