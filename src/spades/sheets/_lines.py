"""Hands written as ``bid/tricks``, one to a line, made into the rows of a table."""

import re
from collections.abc import Iterator
from functools import cache

from spades import ParseError, RuleSet
from spades._input import quote
from spades.sheets._figures import DATE, ENTRY, holds_a_hand, is_figure, names_a_game
from spades.sheets._header import NO_COLUMNS, Column, Header
from spades.sheets._headings import read_heading
from spades.sheets._matches import NO_HEADER
from spades.sheets._rows import Row, refuse
from spades.sheets._seating import Options, seat

_HAND_NUMBER = re.compile(
    r"""\s*+(?:(?:hand|round|deal)\s*+)?
    (?:\#(?=[0-9][^\#]*/))?  # Elsewhere, and before no entry, the sign starts a comment.
    ([0-9]{1,9}+)[.:)]?
    (?!\s*+[/+])(?:\ *+[,;\t]|\s|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_BID = re.compile(r"(?i)(?:blind )?[\w+]++/[-?]?(?: |$)")
_CELL_END = re.compile("[,;\t]")
_PLAIN_NAMES = re.compile(r"(?i)(?:(?:us|them|we|they|north|east|south|west|[nesw])\b *)+")
_COMMENT = 5  # Its place, after the hand's number and the entries.
_HOW_TO_REMARK = "A title or a remark starts with #."


def read_lines(text: str, options: Options) -> Iterator[tuple[Header, Row]]:
    names: tuple[str, ...] = ()
    rules, is_titled, is_first = options.rules, False, True
    header = cache(lambda *layout: _header(*layout, options=options))
    for line, whole in enumerate(text.replace('"', " ").split("\n"), start=1):
        if not whole:
            continue
        label = _HAND_NUMBER.match(whole)
        written, sign, comment = whole[label.end() if label else 0 :].partition("#")
        words = written.strip().strip(" \t,;")
        if sign and (not words or holds_a_hand(comment)):
            yield NO_COLUMNS, Row(line, {0: sign + comment.strip(" \t,;")})
        try:
            if not label and len(found := _names(words)) in (rules.players, rules.teams):
                names = found
                header(names, len(names), False)  # So that a fault in them is this line's.
            elif words and not label and _is_title(words, is_first):
                is_titled = is_titled or not names_a_game(words)
                yield NO_COLUMNS, Row(line, {0: words})
            elif "/" not in words and holds_a_hand(whole.partition("#")[0]):
                raise ParseError(NO_HEADER)
            elif words or label:
                entries = _entries(written.rstrip() if sign else written, rules) if words else []
                is_unclear = len(names) < len(entries) if names else is_titled
                if is_first and len(entries) > rules.teams and is_unclear:
                    raise ParseError(
                        "The text above may tell who sits where. Give a name for each entry, "
                        f"with commas between. {_HOW_TO_REMARK}"
                    )
                cells = dict(enumerate(entries, start=1)) | ({0: label[1]} if label else {})
                cells |= {_COMMENT: comment.strip()} if entries and comment.strip() else {}
                yield header(names, len(entries) or rules.players, bool(label)), Row(line, cells)
                is_first = is_first and not entries
        except ParseError as error:
            refuse(line, error)


def _header(names: tuple[str, ...], count: int, is_counted: bool, *, options: Options) -> Header:
    order, shown = seat([[name] for name in names] or [[]] * count, options)
    places = [1 + place for place in (order if len(order) == count else range(count))]
    columns = {at: Column(at, "entry", team=k % options.rules.teams) for k, at in enumerate(places)}
    columns[_COMMENT] = Column(_COMMENT, "notes")
    columns |= {0: Column(0, "count")} if is_counted else {}
    return Header(columns, [{"entry": place} for place in places], shown, is_counted)


def _names(text: str) -> tuple[str, ...]:
    cells = text.split() if _PLAIN_NAMES.fullmatch(text) else re.split("[,;\t]|  ", text)
    if re.search(r"/\s*[0-9]", text) or names_a_game(text):
        return ()
    headings = [read_heading(cell.strip()) for cell in cells]
    names = tuple(name for kind, name in headings if name and kind != "reversed")
    return names if all(name[0].isalpha() and not is_figure(name) for name in names) else ()


def _is_title(text: str, is_first: bool) -> bool:
    text = DATE.sub("", text).strip()
    return text.count("/") < 2 and not is_figure(text) and (is_first or names_a_game(text))


def _entries(text: str, rules: RuleSet) -> list[str]:
    entries = []
    for spaced in _CELL_END.split(text):
        cell, place = " ".join(spaced.split()), 0
        while place < len(cell):
            if not (entry := ENTRY.match(cell, place) or _ONLY_BID.match(cell, place)):
                raise ParseError(
                    f"Cannot read {quote(cell[place:].partition(' ')[0])}: write only bid/tricks, "
                    f"such as 4/5 or nil/0, for each side in the same order. {_HOW_TO_REMARK}"
                )
            entries.append(entry[0].strip())
            place = entry.end()
    if len(entries) < rules.players and _has_blank_seats(text, rules):
        raise ParseError(
            "Some seats are blank. Fill them in, or for team totals take out the empty cells."
        )
    if len(entries) not in (rules.players, rules.teams):
        wanted = " or ".join(map(str, sorted({rules.players, rules.teams})))
        raise ParseError(f"A hand under these rules has {wanted} entries, not {len(entries)}.")
    return entries


def _has_blank_seats(text: str, rules: RuleSet) -> bool:
    """Whether empty cells stand where seats would, so that the rest may not be team totals."""
    cells = text.split(next((each for each in ",;\t" if each in text), ","))
    filled = [place for place, cell in enumerate(cells) if "/" in cell]
    return len(filled) > 1 and (filled[-1] >= len(filled) or len(cells) >= rules.players)
