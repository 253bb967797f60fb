"""Scoring a sheet as people keep it. Every figure on it is used, checked or refused."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from spades import ZIPI_CLASSIC, ParseError, RuleSet, Scoreboard, SpadesError, score_match
from spades._input import quote
from spades.sheets._checks import checked_score
from spades.sheets._header import Header
from spades.sheets._lines import read_lines
from spades.sheets._matches import HOW_TO_WRITE, Keeper
from spades.sheets._rows import Row, as_text, located
from spades.sheets._seating import Options, read_options
from spades.sheets._table import find_table

__all__ = ["ScoredMatch", "score"]

_Sheet: TypeAlias = str | Iterable[Iterable[object]]
_PerTeam: TypeAlias = Sequence[int | float | str] | None


@attrs.frozen
class ScoredMatch:
    """One match of a sheet."""

    title: str | None
    """What the sheet calls it, if anything."""
    names: tuple[str, ...] | None
    """A name for each seat or each team, as ``scoreboard.format`` takes them, if there are any."""
    scoreboard: Scoreboard
    """The hands and the result. The first column's team is team 0."""
    notes: tuple[str, ...]
    """Sentences on what was left unscored, to show to the scorekeeper."""


def score(
    sheet: _Sheet | Mapping[str, _Sheet],
    *,
    rules: RuleSet = ZIPI_CLASSIC,
    partners: Sequence[str] | None = None,
    ignore: Iterable[str] = (),
    names: Sequence[str] | None = None,
    scores: _PerTeam = None,
    bags: _PerTeam = None,
    sets: _PerTeam = None,
    set_streaks: _PerTeam = None,
    hands_played: int | float | str = 0,
) -> list[ScoredMatch]:
    """Score each match in text, in rows of cells, or in a dict of worksheets by name.

    ``partners`` names one pair of four players, and ``ignore`` the columns to leave out.
    ``names`` replaces the sheet's own, in the order of its columns. The other keywords say where
    the first match stood, as for :func:`~spades.score_match`. What is ambiguous, or disagrees with
    the sheet's own scores, raises :class:`~spades.SpadesError` with the line and a remedy.

    >>> [match] = score([["Us bid", "Us books", "Them bid", "Them books"], [5, 7, 6, 6]])
    >>> match.names, match.scoreboard.scores
    (('Us', 'Them'), (52, 60))
    """
    start: dict[str, Any] = {"scores": scores, "bags": bags, "hands_played": hands_played}
    start |= {"sets": sets, "set_streaks": set_streaks}
    score_match([], rules=rules, **start)  # A fault in these is no line's.
    options = read_options(rules, partners, ignore, names)
    if isinstance(sheet, Mapping):
        return _score_workbook(sheet, options, start)
    text = as_text(sheet)
    rows = find_table(text, options) or read_lines(text, options)
    if matches := list(_score_rows(rows, rules, start)):
        return matches
    why = ", since # starts a comment" if text.startswith("#") else ""
    raise ParseError(f"The sheet has no hand to score{why}. {HOW_TO_WRITE}")


def _score_workbook(
    worksheets: Mapping[str, _Sheet], options: Options, start: dict[str, Any]
) -> list[ScoredMatch]:
    matches: list[ScoredMatch] = []
    notes = []
    for name, worksheet in worksheets.items():
        try:
            text = as_text(worksheet)
            lines = read_lines(text, options) if len(worksheets) == 1 else ()
            rows = find_table(text, options) or lines
            found = list(_score_rows(rows, options.rules, {} if matches else start))
        except SpadesError as error:
            raise located(f"Worksheet {quote(name)}", error) from None
        if not found:
            notes.append(f"Worksheet {quote(name)} is left out: it has no hands under a header.")
        for match in found:
            title = f"{name}: {match.title}" if match.title else str(name)
            matches.append(attrs.evolve(match, title=title))
    if not matches:
        raise ParseError(f"No worksheet has hands under a header. {HOW_TO_WRITE}")
    return [*matches[:-1], attrs.evolve(matches[-1], notes=(*matches[-1].notes, *notes))]


def _score_rows(
    rows: Iterable[tuple[Header | None, Row]], rules: RuleSet, start: dict[str, Any]
) -> Iterator[ScoredMatch]:
    keeper = Keeper(rules, due=int(float(start.get("hands_played", 0))) + 1)
    for header, row in rows:
        try:
            keeper.read(header, row)
        except ParseError as error:
            raise located(f"Line {row.line}", error) from None
    for match in keeper.matches:
        if match.hands:
            board = checked_score(match, rules, start)
            yield ScoredMatch(match.title, match.names or None, board, tuple(match.notes))
            start = {}
