"""Scoring a match, and holding the sheet's own figures against the result."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import Any

from spades import InvalidScoreError, RuleSet, Scoreboard, ScoreRow, score_match
from spades._input import quote
from spades._names import read_names
from spades.sheets._figures import TeamHand, is_figure, plain
from spades.sheets._header import CHECKED, USED, Column
from spades.sheets._matches import IGNORE, Line, Match

_AMOUNT = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]([0-9]{1,18}))?")


def checked_score(match: Match, rules: RuleSet, start: dict[str, Any]) -> Scoreboard:
    try:
        board = score_match(map(_figures, match.hands), rules=rules, **start)
    except InvalidScoreError as error:
        lines = [each for each in match.lines if each.sort == "hand"]
        line = lines[(error.hand_number or 0) - match.first_number]
        raise _refusal(line, _explained(str(error), match.names, rules), **vars(error)) from None
    _audit(match, score_match([], rules=rules, **start), board)
    return board


def _figures(hand: tuple[TeamHand, ...]) -> Any:
    bids, tricks, adjustments, docked, _ = zip(*hand, strict=True)
    return (bids, tricks, adjustments, docked) if any(adjustments + docked) else (bids, tricks)


def _refusal(line: Line, message: str, **details: object) -> InvalidScoreError:
    return InvalidScoreError(f"Line {line.number}: {message}", **details)


def _explained(message: str, names: Sequence[str], rules: RuleSet) -> str:
    """The library's errors number the teams, and know of only one match."""
    if "already over" in message:
        message += " Number a new match's hands from 1, or choose rules under which it goes on."
    shown = read_names(names, [len(names)])
    return re.sub(
        r"\b[Tt]eam ([0-3])(?=:| has won)",
        lambda team: " & ".join(shown[int(team[1]) :: rules.teams]) or team[0],
        message,
    )


def _audit(match: Match, opening: Scoreboard, board: Scoreboard) -> None:
    hands, row, all_bags = zip(match.hands, board.rows, strict=True), None, list(opening.bags)
    ways: dict[Column, list[str]] = {}  # How each column may have been kept, going by its past.
    summed = cache(partial(_summed, match.cells))
    for line in match.lines:
        if line.sort == "hand":
            hand, row = next(hands)
            for team, own in enumerate(hand):
                all_bags[team] += row.score.teams[team].new_bags
                if own.noted:
                    _check_noted(line, row, team, own.noted)
        for column, cell in line.checks:
            team = column.seat % board.rules.teams
            first = (opening.bags if column.kind == "bags" else opening.scores)[team]
            ours = _ours(column.kind, row, team, all_bags[team]) if row else {"": first}
            if line.sort == "hand":
                open_ways = ways.get(column, list(ours))
                ways[column] = [way for way in open_ways if _agrees(cell, [ours[way]])]
                if not ways[column]:
                    raise _disagreement(line, column, cell, f"{open_ways[0]} {ours[open_ways[0]]}")
            elif is_figure(cell):
                right = _summaries(
                    line.sort, list(ours.values()), *summed(column.place), len(board.rows)
                )
                if not any(_agrees(cell, each) for each in right):
                    is_sum = line.sort == "total" and (column.kind in USED[1:] or "/" in cell)
                    shown = "/".join(f"{round(each, 2):.15g}" for each in right[is_sum])
                    raise _disagreement(line, column, cell, f"ours is {shown}")


def _disagreement(line: Line, column: Column, cell: str, ours: str) -> InvalidScoreError:
    other = IGNORE.format(column.label) if column.kind in CHECKED else "delete the row"
    return _refusal(
        line,
        f"{column.label} says {quote(cell)[1:-1]}, but {ours}. Check the bids, the tricks, the "
        'rules and the starting scores, and put any fine under "NAME adjustment". If only this '
        f"figure is wrong, correct it or {other}.",
    )


def _check_noted(line: Line, row: ScoreRow, team: int, noted: tuple[int, ...]) -> None:
    """People note their points beside an entry, where an adjustment goes."""
    own, running = row.score.teams[team], row.scores[team] - row.adjustments[team]
    parts = own.contract_points, own.nil_points, own.penalty_points
    for points in filter(None, (*noted, sum(noted))):
        if points in (own.points, own.points - own.penalty_points, *parts, running):
            raise _refusal(
                line,
                f"The {points:+} may be points that the hand already scores. If so, delete it and "
                'any like it. If it comes on top, put it in a column headed "NAME adjustment".',
            )


def _ours(kind: str, row: ScoreRow, team: int, all_bags: int) -> dict[str, int]:
    """What a column may show after a hand, by each way that it may be kept."""
    own = row.score.teams[team]
    if kind == "bags":
        return {
            "the bags carried are": own.bags,
            "the hand's bags are": own.new_bags,
            "the match's bags are": all_bags,
        }
    if kind in ("team bid", "team tricks"):
        return {"its players' add up to": own.contract if kind == "team bid" else sum(own.tricks)}
    return {
        "the score is": row.scores[team],
        "the hand's points are": own.points + row.adjustments[team],
        "the hand's points before adjustment are": own.points,
    }


def _summaries(
    sort: str, ours: list[int], sums: list[int], count: int, hands: int
) -> list[Sequence[float]]:
    """What may stand in a row that is no hand."""
    if sort == "average":  # A spreadsheet's leaves out the cells that hold no number.
        return [[total / (each or 1) for total in sums] for each in (hands, count)]
    return [ours[:1], sums] if sort == "total" else [[each] for each in (*ours, 0)]


def _summed(cells: Counter[tuple[int, str]], place: int) -> tuple[list[int], int]:
    """A column's sum, or the two of its entries, and how many of its cells hold numbers."""
    sums, count = [0], 0
    for (at, cell), times in cells.items():
        if at == place and _AMOUNT.search(text := plain(cell)):
            parts = [re.findall(r"[-+]?[0-9]{1,18}", part) for part in text.split("/")[:2]]
            amounts = [times * sum(map(int, part)) for part in parts]
            sums, count = list(map(sum, zip_longest(sums, amounts, fillvalue=0))), count + times
    return sums, count


def _agrees(cell: str, ours: Sequence[float]) -> bool:
    parts = plain(cell).split("/")
    return len(parts) == len(ours) and all(map(_is_written_as, parts, ours))


def _is_written_as(text: str, figure: float) -> bool:
    """With a mark between the thousands, or to as many decimals as the sheet shows."""
    if re.sub(r"^\+|[,. ](?=\d{3}$)", "", text) == str(figure):
        return True
    if not (number := _AMOUNT.fullmatch(text.strip())):
        return False
    return abs(float(text.replace(",", ".")) - figure) <= 0.1 ** len(number[1] or "") / 2 + 1e-9
