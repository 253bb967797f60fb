"""Scoring each match from its entries, and holding every other entry against the result.

Bids, tricks, docked tricks and adjustments go to ``score_match``, which knows the rules. Any
other entry that the result does not account for is a doubt, and one doubt refuses the sheet.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from spades import (
    BLIND_NIL,
    NIL,
    InvalidScoreError,
    ParseError,
    RuleSet,
    Scoreboard,
    ScoreRow,
    SpadesError,
    score_match,
)
from spades._input import quote, read_names
from spades.sheets import _vocabulary as words
from spades.sheets._columns import Column, Options
from spades.sheets._layouts import Entry, Group, not_bid_tricks
from spades.sheets._matches import WrittenMatch
from spades.sheets._rows import located
from spades.sheets._vocabulary import CHECKED, MARKS, USED, is_figure, spell_figure

_AMOUNT = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]([0-9]{1,18}))?")
_SHORT_BIDS = {"-": "", "n": "nil", "bn": "blind nil"}
_HOW_TO_SCORE = (
    'Write a Nil as a bid (nil+5, with tricks 0+7), lost tricks under "NAME docked", and a fine as '
    'minus points under "NAME adjustment".'
)


class _TeamHand(NamedTuple):
    """One team's figures in one hand. ``points`` are the adjustments written beside its tricks."""

    bids: tuple[int | str, ...]
    tricks: tuple[int | str, ...]
    adjustment: int
    docked: int
    points: tuple[int, ...]


class _Doubt(NamedTuple):
    """An entry that the score does not account for, and whether ignoring it could do no harm."""

    entry: Entry
    cause: str
    is_harmless: bool = False
    error_type: type[SpadesError] = ParseError


def score_matches(
    matches: list[WrittenMatch], options: Options, start: dict[str, Any]
) -> list[Scoreboard]:
    """Score and check each match. Only the first starts from where the caller said it stood."""
    rules, boards, audits = options.rules, [], []
    read_team = cache(partial(_read_team, rules))  # However long the sheet, few hands differ.
    for match in matches:
        hands = []
        with located(worksheet=match.worksheet):
            for hand in match.hands:
                try:
                    hands.append(tuple(map(read_team, _by_team(hand, rules.teams))))
                except ParseError as error:
                    raise ParseError(str(error), line=hand.line) from None
            boards.append(_score(match, hands, rules, start))
        opening = score_match([], rules=rules, **start)
        audits.append(_Audit(match, opening, boards[-1], options).doubts(hands))
        start = {}
    for number, audit in enumerate(audits):
        for entry, cause, is_harmless, error_type in audit:
            # Ignoring a column hides all of it, so that is offered only if all of it is harmless.
            column = entry.column.reference
            later = (x for x in chain(*audits[number:]) if x.entry.column.reference == column)
            ignorable = column if is_harmless and all(x.is_harmless for x in later) else None
            worksheet = matches[number].worksheet
            raise error_type(cause, worksheet=worksheet, line=entry.line, ignorable=ignorable)
    return boards


def _by_team(hand: Group, teams: int) -> Iterator[tuple[tuple[int, str, str], ...]]:
    """Yield each team's used entries in seating order, as their seat, kind and text."""
    by_team: list[list[tuple[int, str, str]]] = [[] for _ in range(teams)]
    for kind, seat, text, _, _ in hand.entries:
        if kind in USED:
            by_team[seat % teams].append((seat, kind, text))
    return map(tuple, map(sorted, by_team))


def _read_team(rules: RuleSet, cells: tuple[tuple[int, str, str], ...]) -> _TeamHand:
    """Read one team's figures. Bad bids and tricks are left for ``score_match`` to refuse."""
    parts: dict[str, list[str]] = defaultdict(list)
    blind = {seat for seat, kind, text in cells if kind == "blind" and _is_marked(text)}
    for seat, kind, cell in cells:
        for part, text in _split_bid_tricks(cell) if kind == "bid/tricks" else [(kind, cell)]:
            if part == "bid":
                parts[part] += [_spell_bid(x, seat in blind, rules) for x in text.split("+")]
            elif part == "tricks":
                parts[part] += map(spell_figure, text.split("+"))
            elif text:
                parts[part].append(spell_figure(text))
    bids = parts["bid"]
    if bids == ["board"] and rules.min_team_bid:
        bids = [str(rules.min_team_bid)]
    if "board" in bids:
        raise ParseError("'Board' is a whole team's bid, and needs min_team_bid: write the number.")
    if "00" in bids:
        raise ParseError("Some mean Blind Nil by 00: write nil or blind nil.")
    if "" in parts["tricks"]:
        raise ParseError("A side's tricks are blank. Write 0 for none.")
    if (parts["points"] and parts["adjustment"]) or (parts["less"] and parts["docked"]):
        raise ParseError("Dock or adjust in the entry or in its column, not in both.")
    points = tuple(map(_whole_number, parts["points"]))
    docked = list(map(_whole_number, parts["docked"] + parts["less"]))
    if any(count < 0 for count in docked):
        raise ParseError("The docked tricks must be 0 or more.")
    return _TeamHand(
        tuple(map(_int_or_text, bids)),
        tuple(map(_int_or_text, parts["tricks"])),
        sum(points) + sum(map(_whole_number, parts["adjustment"])),
        sum(docked),
        points,
    )


def _split_bid_tricks(cell: str) -> list[tuple[str, str]]:
    """Return the parts of "4/5", or of "4-5", which a heading has said is a bid and its tricks."""
    text = cell if words.DATE.match(cell) else re.sub(r"^(\w+)-(?=\d+$)", r"\1/", cell)
    if parts := words.BID_TRICKS.fullmatch(text):
        return list(parts.groupdict().items())
    raise not_bid_tricks(cell)


def _is_marked(text: str) -> bool:
    if (mark := MARKS.get(spell_figure(text))) is None:
        raise ParseError(f"Cannot read {quote(text)} as yes or no, for whether a bid was blind.")
    return mark


def _spell_bid(text: str, is_blind: bool, rules: RuleSet) -> str:
    """Spell a bid as ``score_match`` takes it. ``is_blind`` is what a "Blind" column said."""
    bid = _SHORT_BIDS.get(bid := spell_figure(text), bid)
    if not is_blind or bid.startswith("blind"):
        return bid
    return "blind nil" if bid == "0" and rules.nil_bonus is not None else f"blind {bid}"


def _int_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch("[-+]?[0-9]{1,18}", text) else text


def _whole_number(text: str) -> int:
    if isinstance(number := _int_or_text(text), str):
        raise ParseError(f"Cannot read {quote(text)} as a whole number.")
    return number


def _score(
    match: WrittenMatch, hands: list[tuple[_TeamHand, ...]], rules: RuleSet, start: dict[str, Any]
) -> Scoreboard:
    """Call ``score_match``, and put the sheet's line and names on any error that it raises."""
    lines = []  # It takes one hand at a time, so the last line here is the one that it refused.

    def figures() -> Iterator[Any]:
        for group, hand in zip(match.hands, hands, strict=True):
            lines.append(group.line)
            bids, tricks, fines, docked, _ = zip(*hand, strict=True)
            yield (bids, tricks, fines, docked) if any(fines + docked) else (bids, tricks)

    try:
        return score_match(figures(), rules=rules, **start)
    except InvalidScoreError as error:
        names, cause = read_names(match.names, [len(match.names)]), error.cause
        team = error.team if error.winning_team is None else error.winning_team
        name = None if team is None else " & ".join(names[team :: rules.teams]) or f"Team {team}"
        if error.winning_team is not None:
            cause = (
                f"The match is already over: {name} has won. Number a new match's hands from 1, "
                "or choose rules under which it goes on."
            )
        side = None if error.team is None else name
        raise InvalidScoreError(
            cause, **vars(error) | {"cause": cause, "line": lines[-1], "side": side}
        ) from None


class _Audit:
    """It walks through a scored match, and holds each entry against the score at that point."""

    def __init__(
        self, match: WrittenMatch, opening: Scoreboard, board: Scoreboard, options: Options
    ) -> None:
        self._match, self._opening, self._board, self._options = match, opening, board, options
        self._rules, self._all_bags = options.rules, list(opening.bags)
        self._row: ScoreRow | None = None  # This is the last hand so far.
        # These are the ways of keeping a column that fit all of it so far, by column and seat.
        self._ways: dict[tuple[Column, int], list[str]] = {}
        self._sums = cache(partial(_column_sums, match))

    def doubts(self, hands: list[tuple[_TeamHand, ...]]) -> Iterator[_Doubt]:
        """Yield every doubt, from the top of the match down."""
        played = zip(hands, self._board.rows, strict=True)
        for role, group in self._match.groups:
            if role == "hand":
                hand, self._row = next(played)
                for team, own in enumerate(hand):
                    self._all_bags[team] += self._row.score.teams[team].new_bags
                    if own.points:
                        yield from _points_written_twice(group, self._row, team, own.points)
            for entry in group.entries:
                is_scored = role in ("hand", "unfinished") and entry.kind in USED
                if not is_scored and entry.text and (doubt := self._doubt(entry, role, group)):
                    yield doubt

    def _doubt(self, entry: Entry, role: str, group: Group) -> _Doubt | None:
        """Return what is left in doubt about an entry that was not scored, if anything is."""
        kind, text = entry.kind, entry.text
        if kind == "unknown" or (kind == "name" and is_figure(text)):
            return self._unknown(entry, group)
        if kind in CHECKED and role == "hand" and self._row:
            return self._disagreement(entry, self._row)
        if kind in (*USED, *CHECKED) and is_figure(text):
            return None if role == "unfinished" else self._wrong_summary(entry, role)
        if kind in ("note", "remark", *USED, *CHECKED):
            if self._is_explained(entry):
                return None
        elif kind not in ("passed", "index", "occasion") or not words.VOID.search(text):
            return None
        cause = (
            f"The text {quote(text.lstrip('# '))} may change the score. Delete a hand that does "
            f"not count. {_HOW_TO_SCORE} If the rules differ, give them. Only if it changes "
            "nothing, delete it or ignore its column."
        )
        return _Doubt(entry, cause)

    def _unknown(self, entry: Entry, group: Group) -> _Doubt:
        """Return the doubt about a cell that no heading explains.

        Ignoring it is harmless if it is plain words, or if the sheet's own scores would show up
        any points that were lost with it.
        """
        teams, text = self._rules.teams, f"{entry.column.heading} {entry.text}"
        is_checked = len({x.seat % teams for x in group.entries if x.kind == "score"}) == teams
        is_plain = not (
            re.search(r"\d", entry.text)
            or is_figure(entry.text)
            or spell_figure(entry.text) in MARKS
            or any(each.search(text) for each in (words.FINE, words.NIL, words.BLIND))
        )
        cause = (
            f"{quote(entry.column.reference)} holds {quote(entry.text)}, and no heading says how "
            f"it scores. {_HOW_TO_SCORE} A box of rules goes above the table. Only a column with "
            "no bearing on the score may be ignored."
        )
        return _Doubt(entry, cause, (is_plain or is_checked) and not words.VOID.search(text))

    def _is_explained(self, entry: Entry) -> bool:
        """Say whether all that a note says about the score is already in the hand's figures."""
        text, rules, row = entry.text, self._rules, self._row
        teams = row.score.teams if row else ()
        fines = [*row.adjustments, *(team.docked for team in teams)] if row else []
        # A number must be of the thing that the note names, or it might match by chance.
        numbers = set(map(int, words.POINTS.findall(text)))
        items = (item for team in teams if numbers for item in team.items)
        known = fines + [x.points for x in items if re.search(words.ITEMS[x.kind], text, re.I)]
        if "=" in text or not row:  # It may state the rules, as in "Nil = 100".
            known += [rules.nil_bonus or 0, rules.blind_nil_bonus or 0, rules.bag_penalty]
        is_blind = any(team.blind or BLIND_NIL in team.bids for team in teams)
        is_about_hand = entry.kind == "note"  # A remark on its own line may be about any hand.
        return not (
            words.VOID.search(text)
            or (words.FINE.search(text) and not any(fines))
            or (is_about_hand and words.NIL.search(text) and not any(x.nils for x in teams))
            or (is_about_hand and words.BLIND.search(text) and not is_blind)
            or numbers.difference(map(abs, known))
        )

    def _ours(self, entry: Entry) -> dict[str, int]:
        """Return what a column may show at this point, by each way that it may be kept."""
        team, row = entry.seat % self._rules.teams, self._row
        if row is None:  # Before the first hand, it shows where the match stood.
            start = self._opening.bags if entry.kind == "bags" else self._opening.scores
            return {"": start[team]}
        own = row.score.teams[team]
        if entry.kind == "bags":
            return {
                "the bags carried are": own.bags,
                "the hand's bags are": own.new_bags,
                "the match's bags are": self._all_bags[team],
            }
        if entry.kind in ("team bid", "team tricks"):
            total = own.contract if entry.kind == "team bid" else sum(own.tricks)
            return {"its players' add up to": total}
        return {
            "the score is": row.scores[team],
            "the hand's points are": own.points + row.adjustments[team],
            "the hand's points before adjustment are": own.points,
        }

    def _disagreement(self, entry: Entry, row: ScoreRow) -> _Doubt | None:
        """Check a hand's cell. Its column must keep to one of the ways that it may be kept."""
        own, said = row.score.teams[entry.seat % self._rules.teams], spell_figure(entry.text)
        if entry.kind == "nil":
            bids = zip(own.bids, own.tricks, strict=False)
            outcomes = {
                "failed" if took else "made" for bid, took in bids if bid in (NIL, BLIND_NIL)
            }
            points = {str(x) for x in (own.nil_points, *(item.points for item in own.items))}
            is_claim = said in ("made", "failed") or (is_figure(said) and said not in ("nil", "1"))
            is_right = own.nils and (not is_claim or said.lstrip("+") in outcomes | points)
            if is_right or MARKS.get(said) is False:
                return None
            ours = f"the Nils score {own.nil_points}" if own.nils else "no bid is a Nil"
            return _says(entry, ours, _HOW_TO_SCORE)
        if entry.kind == "team tricks" and not said.isdigit() and MARKS.get(said) == own.made:
            return None  # Beside the tricks, a column headed "Made" says whether the contract was.
        figures, column = self._ours(entry), (entry.column, entry.seat)
        ways = self._ways.get(column) or list(figures)
        if fitting := [way for way in ways if _agrees(said, [figures[way]])]:
            self._ways[column] = fitting
            return None
        # A slip in the sum is small. A Nil or a fine that only the score shows is not, and once
        # a column is ignored, even a small gap may be what that column held.
        number = _int_or_text(said)
        is_slip = isinstance(number, int) and any(abs(number - figures[x]) < 10 for x in ways)
        doubt = _says(entry, f"{ways[0]} {figures[ways[0]]}")
        return doubt._replace(is_harmless=is_slip and not self._options.ignore)

    def _wrong_summary(self, entry: Entry, role: str) -> _Doubt | None:
        """Check a figure in a row that is no hand."""
        ours, (sums, count) = (
            list(self._ours(entry).values()),
            self._sums()[entry.column.place, entry.seat],
        )
        right: list[Sequence[float]] = [[each] for each in (*ours, 0)]
        if role == "average":  # A spreadsheet's average leaves out the cells that hold no number.
            right = [[x / (each or 1) for x in sums] for each in (len(self._board.rows), count)]
        elif role == "total":  # The likelier comes first, as that is the one to show.
            is_sum = "/" in entry.text or entry.kind in ("bid", "tricks", "docked", "adjustment")
            right = [sums, ours[:1]] if is_sum else [ours[:1], sums]
        if any(_agrees(spell_figure(entry.text), each) for each in right):
            return None
        return _says(entry, "ours is " + "/".join(f"{round(x, 2):.15g}" for x in right[0]))


def _says(entry: Entry, ours: str, remedy: str = "") -> _Doubt:
    """Return the doubt about a figure that is not ours."""
    brackets = ", where brackets mean minus" if entry.text.startswith("(") else ""
    remedy = remedy or (
        "Check the bids, the tricks, the rules and the starting scores, and put any fine under "
        '"NAME adjustment". If only this figure is wrong, correct it.'
    )
    said = f"{quote(entry.column.reference)} says {quote(entry.text)[1:-1]}{brackets}"
    return _Doubt(entry, f"{said}, but {ours}. {remedy}", error_type=InvalidScoreError)


def _points_written_twice(
    hand: Group, row: ScoreRow, team: int, written: tuple[int, ...]
) -> Iterator[_Doubt]:
    """People write a hand's own points beside its tricks, which is where an adjustment goes."""
    own, running = row.score.teams[team], row.scores[team] - row.adjustments[team]
    parts = own.contract_points, own.nil_points, own.penalty_points
    for points in filter(None, (*written, sum(written))):
        if points in (own.points, own.points - own.penalty_points, *parts, running):
            cause = (
                f"The {points:+} may be points that the hand already scores. If so, delete it and "
                'any like it. If it comes on top, put it in a column headed "NAME adjustment".'
            )
            yield _Doubt(hand.entries[0], cause, error_type=InvalidScoreError)


def _column_sums(match: WrittenMatch) -> dict[tuple[int, int], tuple[list[int], int]]:
    """Return, by place and seat, each column's sum and how many of its cells hold numbers.

    A column of bid/tricks has two sums.
    """
    groups = (group for role, group in match.groups if role not in ("total", "average"))
    cells = Counter((x.column.place, x.seat, x.text) for group in groups for x in group.entries)
    found: dict[tuple[int, int], tuple[list[int], int]] = defaultdict(lambda: ([0], 0))
    for (place, seat, cell), times in cells.items():
        if _AMOUNT.search(text := spell_figure(cell)):
            parts = [re.findall(r"[-+]?[0-9]{1,18}", part) for part in text.split("/")[:2]]
            amounts = [times * sum(map(int, part)) for part in parts]
            sums, count = found[place, seat]
            sums = list(map(sum, zip_longest(sums, amounts, fillvalue=0)))
            found[place, seat] = sums, count + times
    return found


def _agrees(text: str, ours: Sequence[float]) -> bool:
    """Say whether a cell shows our one figure, or our two as bid/tricks."""
    parts = text.split("/")
    return len(parts) == len(ours) and all(map(_is_written_as, parts, ours))


def _is_written_as(text: str, figure: float) -> bool:
    """A figure may have a mark between its thousands, or be rounded to any number of decimals."""
    if text == str(figure) or re.sub(r"^\+|[,. ](?=\d{3}$)", "", text) == str(figure):
        return True
    if not (number := _AMOUNT.fullmatch(text.strip())):
        return False
    return abs(float(text.replace(",", ".")) - figure) <= 0.1 ** len(number[1] or "") / 2 + 1e-9
