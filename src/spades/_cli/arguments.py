"""The commands and their options."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

import spades
from spades._cli.streams import LONGEST_NAME, warn

_LEVELS = "random, easy, medium or hard"
_PER_TEAM_OPTIONS = ("--scores", "--bags", "--sets", "--set-streaks")
_NUMBERS = re.compile(r"[-+, ]*[0-9][-+0-9, ]*")


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # _attach_numbers knows an option by its full name, and a new option breaks no script.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        warn(f"{message} (see {self.prog} --help)")
        self.exit(2)


def parse_arguments(argv: Sequence[str]) -> Namespace:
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
        else:
            words.append(" " + word if word.startswith("-/") else word)  # An entry with no bid.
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
    if not all(0 < len(name) <= LONGEST_NAME for name in names):
        raise ArgumentTypeError(f"give names of 1 to {LONGEST_NAME} letters, with commas between")
    return names


def _add_report(parser: ArgumentParser) -> None:
    parser.add_argument("--names", type=_names, help="one per seat or per team, such as Us,Them")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_set(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="change one rule, such as nil_bonus=50; may be repeated",
    )


def _add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", help="a preset's name or a TOML file (default: zipi-classic)")
    _add_set(parser)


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
    _add_report(parser)
    _add_rules(parser)
    start = parser.add_argument_group("where the match stood").add_argument
    start("--scores", type=_per_team, help="the scores so far, such as 120,-40")
    start("--bags", type=_per_team, help="the bags carried, such as 3,0")
    start("--sets", type=_per_team, help="how often each team has been set")
    start("--set-streaks", type=_per_team, metavar="SETS", help="the sets in a row")
    start("--hands-played", type=partial(_count, least=0), metavar="N", help="the hands before")


def _rules_options(parser: ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="NAME", help="a preset's name or a TOML file")
    _add_set(parser)


def _check_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game; - is stdin")
    _add_report(parser)


def _play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--level", default="medium", help=f"{_LEVELS} (default: medium)")
    parser.add_argument("--save", metavar="FILE", help="keep the match here, and resume it")
    parser.add_argument("--seed", help="repeat the same deals")
    _add_rules(parser)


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
    _add_rules(parser)
