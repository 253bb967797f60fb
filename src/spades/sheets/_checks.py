"""Scoring a match, and holding the sheet's own figures against the result."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from spades import InvalidScoreError, RuleSet, Scoreboard, ScoreRow, score_match
from spades._input import quote
from spades._names import read_names
from spades.sheets._figures import in_digits, is_figure, read_side, with_plain_minus
from spades.sheets._header import CHECKED, USED, Column
from spades.sheets._matches import IGNORE, Line, Match

_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(?:[,. ][0-9]{3})+")
_AMOUNT = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]([0-9]{1,18}))?")


def checked_score(match: Match, rules: RuleSet, start: dict[str, Any]) -> Scoreboard:
    try:
        board = score_match(match.hands, rules=rules, **start)
    except InvalidScoreError as error:
        sound = (error.hand_number or 0) - match.first_number
        board = score_match(match.hands[:sound], rules=rules, **start)
        _audit(match, board, start)  # A slip higher up may be the cause.
        line = [each for each in match.lines if each.sort == "hand"][sound]
        raise _refusal(line, _explained(error, board, match.names), **vars(error)) from None
    _audit(match, board, start)
    return board


def _refusal(line: Line, message: str, **details: object) -> InvalidScoreError:
    return InvalidScoreError(f"Line {line.row.line}: {message}", **details)


def _explained(error: InvalidScoreError, board: Scoreboard, names: Sequence[str]) -> str:
    """The library's errors number the teams."""
    message, teams = str(error), board.rules.teams
    if board.ending:
        message += " Number a new match's hands from 1, or choose rules under which it goes on."
    shown = read_names(names, [len(names)])
    return re.sub(
        r"\b[Tt]eam ([0-3])(?=:| has won)",
        lambda team: " & ".join(shown[int(team[1]) :: teams]) or team[0],
        message,
    )


def _audit(match: Match, board: Scoreboard, start: dict[str, Any]) -> None:
    opening = score_match([], rules=board.rules, **start)
    rows, row, all_bags = iter(board.rows), None, list(opening.bags)
    ways: dict[Column, list[str]] = {}  # How each column may have been kept, going by its past.
    played_under = None
    summed = cache(partial(_summed, match))
    for line in match.lines:
        if line.sort == "hand":
            if (row := next(rows, None)) is None:
                return
            all_bags = [x + y.new_bags for x, y in zip(all_bags, row.score.teams, strict=True)]
            _check_noted(line, row)
            played_under = line.header
        kinds = {"hand": CHECKED, "unfinished": ()}.get(line.sort, USED + CHECKED)
        for place, cell in line.row.cells.items():
            column = line.header.columns.get(place)
            if not column or column.kind not in kinds:
                continue
            first = (opening.bags if column.kind == "bags" else opening.scores)[column.team]
            ours = _ours(column, row, all_bags) if row else {"the match starts at": first}
            if line.sort == "hand":
                ours = {way: ours[way] for way in ways.get(column, ours)}
                ways[column] = [way for way in ours if _agrees(cell, [ours[way]])]
                if not ways[column]:
                    raise _disagreement(line, column, " ".join(map(str, next(iter(ours.items())))))
            elif line.sort != "unplayed" or is_figure(cell):
                # A blank form below the match has totals of its own.
                sort = line.sort if line.header is played_under else "unplayed"
                right = list(_summaries(sort, column, ours, summed(place)))
                if not any(_agrees(cell, each) for each in right):
                    shown = "/".join(f"{round(each, 2):.15g}" for each in right[0])
                    raise _disagreement(line, column, f"ours is {shown}")


def _disagreement(line: Line, column: Column, ours: str) -> InvalidScoreError:
    theirs, ignore = quote(line.row.cells[column.place])[1:-1], IGNORE.format(column.label)
    return _refusal(
        line,
        f"{column.label} says {theirs}, but {ours}. Check the bids, "
        "the tricks, the rules and the starting scores, and put any fine under "
        f'"NAME adjustment". If only this column is wrong, correct it or {ignore}.',
    )


def _check_noted(line: Line, row: ScoreRow) -> None:
    """People note their points beside an entry, where an adjustment goes."""
    for place, cell in line.row.cells.items():
        column = line.header.columns.get(place)
        if not (column and column.kind == "entry" and " " in cell):
            continue
        points, own = read_side((("entry", cell),)).adjustment, row.score.teams[column.team]
        parts = own.contract_points, own.nil_points, own.penalty_points
        running = row.scores[column.team] - row.adjustments[column.team]
        if points and points in (own.points, own.points - own.penalty_points, *parts, running):
            raise _refusal(
                line,
                f"The {points:+} may be points that the hand already scores. If so, delete it and "
                'any like it. If it comes on top, put it in a column headed "NAME adjustment".',
            )


def _ours(column: Column, row: ScoreRow, all_bags: Sequence[int]) -> dict[str, int]:
    """What a column may show after a hand, by each way that it may be kept."""
    team, own = column.team, row.score.teams[column.team]
    match column.kind:
        case "bags":
            return {
                "the bags carried are": own.bags,
                "the hand's bags are": own.new_bags,
                "the match's bags are": all_bags[team],
            }
        case "team bid":
            return {"the team bid": own.contract}
        case "team tricks":
            return {"the team took": sum(own.tricks)}
        case "table bid":
            return {"the bids add up to": sum(each.contract for each in row.score.teams)}
    return {
        "the score is": row.scores[team],
        "the hand's points are": own.points + row.adjustments[team],
        "the hand's points before adjustment are": own.points,
    }


def _summaries(
    sort: str, column: Column, ours: dict[str, int], sums: list[tuple[list[float], int]]
) -> Iterator[Sequence[float]]:
    """What may stand in a row that is no hand, the likeliest first."""
    latest = [[figure] for figure in ours.values()]
    if sort == "unplayed":
        yield from [*latest, [0]]
    elif sort == "average":
        yield from ([each / (count or 1) for each in parts] for parts, count in sums)
    else:
        totals = [parts for parts, _ in sums]
        yield from latest[:1] + totals if column.kind in CHECKED[:2] else totals + latest[:1]


def _summed(match: Match, place: int) -> list[tuple[list[float], int]]:
    """A column's sum and count: over the hands, and over its numbers, as a spreadsheet takes."""
    results = []
    for sorts in ("hand",), ("hand", "unplayed", "unfinished"):
        cells = [x.row.cells.get(place, "") for x in match.lines if x.sort in sorts]
        amounts = list(filter(None, map(_amounts, cells)))
        sums: list[float] = [sum(parts) for parts in zip(*amounts, strict=False)]
        results.append((sums or [0], len(amounts if sorts[1:] else cells)))
    return results


def _amounts(cell: str) -> list[float]:
    """The number in a cell, or the two in an entry. Partners' figures are added up."""
    parts = [list(_AMOUNT.finditer(x)) for x in with_plain_minus(in_digits(cell)).split("/")]
    return [sum(float(x[0].replace(",", ".")) for x in part) for part in parts] * any(parts)


def _agrees(cell: str, ours: Sequence[float]) -> bool:
    parts = with_plain_minus(cell).split("/")
    return len(parts) == len(ours) and all(map(_is_written_as, map(str.strip, parts), ours))


def _is_written_as(text: str, figure: float) -> bool:
    """To as many decimals as the sheet shows."""
    if _THOUSANDS.fullmatch(text) and re.sub("[+,. ]", "", text) == f"{figure:.0f}":
        return True
    if not (number := _AMOUNT.fullmatch(text)):
        return False
    return abs(float(text.replace(",", ".")) - figure) <= 0.1 ** len(number[1] or "") / 2 + 1e-9
