"""Scoring a sheet as people keep it. Nothing that could change the score is passed over."""

# Theory of operation
# ===================
#
# The reader has one rule: text or a cell that could change the result is never passed over. A
# wrong score is far worse than a refusal, so where a sheet can be read in two ways it is refused,
# with its line and its cause. A remedy is offered only if following it cannot give a wrong score.
#
# A sheet goes through four steps, each in a file of its own:
#
#     text, cells or a file
#        |  _rows      Makes text of it, and splits that into rows of cells. Nothing after this
#        v             knows where the sheet came from.
#      rows
#        |  _layouts   Makes an entry of every cell: its kind, its side, its text and where it
#        v             stood. Nothing after this knows the layout. _columns reads each header.
#     entries, in groups that hold one hand at most
#        |  _matches   Tells hands from totals, remarks and blank rows, and files each group under
#        v             its match. It refuses a hand that may belong to another match.
#     matches as they are written: each hand's figures, and the entries that are left to check
#        |  _scoring   Gives the bids and tricks to score_match, so that no rule of the game is
#        v             repeated here, and then holds every other entry against the result.
#     scoreboards
#
# The rule holds because the second step drops no cell, but for those in columns that the caller
# ignores. A cell that it does not understand becomes an entry of the kind "unknown", and text
# becomes a "note" or a "remark". The last step must then account for each entry, or refuse.
#
# The words that the steps look for are all in _vocabulary. To teach the reader a new heading, or
# a note that should stop it, add the word there.
#
# A step refuses by raising an error with only the cause, and with the line and the like as data.
# ``score`` words the whole message from those, and the command line words its own.

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, BinaryIO, TypeAlias

import attrs

from spades import ZIPI_CLASSIC, ParseError, RuleSet, Scoreboard, SpadesError, score_match
from spades._input import quote
from spades.sheets._columns import Options, read_options
from spades.sheets._layouts import HOW_TO_WRITE, read_groups
from spades.sheets._matches import Gatherer
from spades.sheets._rows import as_text, located, read_worksheets
from spades.sheets._scoring import WrittenMatch, refuse_unknown_columns, score_written

__all__ = ["ScoredMatch", "score"]

_Sheet: TypeAlias = str | Iterable[Iterable[object]]
_PerTeam: TypeAlias = Sequence[int | float | str] | None


@attrs.frozen
class ScoredMatch:
    """One match of a sheet.

    Attributes:
        title: What the sheet calls the match, or ``None``.
        names: A name for each seat or each team, as ``scoreboard.format`` takes them, or ``None``.
        scoreboard: The hands and the result. The team that the sheet names first is team 0.
        notes: Sentences on what was left unscored, to show to the scorekeeper.
    """

    title: str | None
    names: tuple[str, ...] | None
    scoreboard: Scoreboard
    notes: tuple[str, ...]


def score(
    sheet: _Sheet | Mapping[str, _Sheet] | PathLike[str] | BinaryIO,
    *,
    rules: RuleSet = ZIPI_CLASSIC,
    partners: Sequence[str] | None = None,
    ignore: Iterable[str] = (),
    names: Sequence[str] | None = None,
    scores: _PerTeam = None,
    bags: _PerTeam = None,
    sets: _PerTeam = None,
    set_streaks: _PerTeam = None,
    hands_played: int | float | str | None = None,
) -> list[ScoredMatch]:
    """Score each match on a sheet.

    The sheet is text, rows of cells, a dict of worksheets by name, or a text file or workbook as
    a ``Path`` or opened in binary mode. ``partners`` names one pair of four players, and
    ``ignore`` the columns to leave out. ``names`` replaces the sheet's own, in the sheet's order.
    The other keywords say where the first match stood, as for :func:`~spades.score_match`.

    A sheet that is ambiguous, or disagrees with its own scores, raises a
    :class:`~spades.SpadesError`. For programs that word their own message, it has the
    ``worksheet``, ``line`` and ``hand_number``, those three in words as the ``place``, the name of
    the ``side`` at fault, the ``cause``, a keyword that is ``missing``, and a column that is
    safely ``ignorable``. All but the cause may be ``None``.

    >>> [match] = score([["Us bid", "Us books", "Them bid", "Them books"], [5, 7, 6, 6]])
    >>> match.names, match.scoreboard.scores
    (('Us', 'Them'), (52, 60))
    """
    start: dict[str, Any] = {"scores": scores, "bags": bags, "hands_played": hands_played}
    start |= {"sets": sets, "set_streaks": set_streaks}
    try:
        score_match([], rules=rules, **start)  # A fault in these must not be blamed on a line.
        options = read_options(rules, partners, ignore, names)
        matches = _read_matches(sheet, options, int(float(hands_played or 0)) + 1)
        refuse_unknown_columns(matches)
        return [_scored(match, start if match is matches[0] else {}) for match in matches]
    except SpadesError as error:
        raise _worded(error) from None


def _read_matches(sheet: object, options: Options, first_hand: int) -> list[WrittenMatch]:
    """Return the matches on every worksheet. The last one's notes name any that is left out."""
    shown, hidden = read_worksheets(sheet)
    notes = [f"Worksheet {quote(name)} is left out: it is hidden." for name in hidden]
    matches: list[WrittenMatch] = []
    for name, cells in shown.items():
        gatherer = Gatherer(WrittenMatch(options.rules, name), 1 if matches else first_hand)
        with located(worksheet=name):
            for group in read_groups(text := as_text(cells), options, is_alone=len(shown) == 1):
                gatherer.add(group)
        if gatherer.matches[0].hands:
            matches += gatherer.matches
        elif name is not None:
            notes.append(f"Worksheet {quote(name)} is left out: it has no hands under a header.")
        elif text.lower().endswith((".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")):
            raise ParseError("That is a file's name, and no sheet: give Path(name).")
        else:
            why = ", since # starts a comment" if text.startswith("#") else ""
            raise ParseError(f"The sheet has no hand to score{why}. {HOW_TO_WRITE}")
    if not matches:
        which = "No worksheet that is shown" if hidden else "No worksheet"
        raise ParseError(f"{which} has hands under a header. {HOW_TO_WRITE}")
    matches[-1].notes += notes
    return matches


def _scored(match: WrittenMatch, start: dict[str, Any]) -> ScoredMatch:
    title = ": ".join(filter(None, [match.worksheet, match.title])) or None
    with located(worksheet=match.worksheet):
        board = score_written(match, start)
    return ScoredMatch(title, match.names or None, board, tuple(match.notes))


def _worded(error: SpadesError) -> SpadesError:
    """Return a step's refusal with its place in front, and any keyword that mends it behind."""
    facts = dict.fromkeys(["worksheet", "line", "hand_number", "side", "missing", "ignorable"])
    facts |= {"cause": str(error)} | vars(error)
    places = [
        facts["worksheet"] and f"Worksheet {quote(facts['worksheet'])}",
        facts["line"] and f"Line {facts['line']}",
        facts["hand_number"] and f"Hand {facts['hand_number']}",
    ]
    facts["place"] = ": ".join(filter(None, places)) or None
    message = ": ".join(filter(None, [facts["place"], facts["side"], facts["cause"]]))
    if facts["ignorable"]:
        message += f" To leave the column out, give ignore=[{facts['ignorable']!r}]."
    if facts["missing"] == "partners":
        message += " Or name two of them with partners=[...]."
    return type(error)(message, **facts)
