"""Hands written as ``bid/tricks``, one to a line, made into the rows of a table."""

import re
from collections.abc import Iterator
from functools import cache, partial

from spades import ParseError, RuleSet
from spades.sheets import _figures as figures
from spades.sheets._figures import DATE, ENTRY, HAND, TOTAL, is_figure, names_a_game
from spades.sheets._header import UNCLEAR_SEATS, Column, Header
from spades.sheets._headings import read_heading
from spades.sheets._matches import NO_HEADER
from spades.sheets._rows import Row, located
from spades.sheets._seating import Options, seat

_LABEL = re.compile(
    rf"""(?!\#(?![0-9][^\#]*/))  # Before no hand, the sign starts a comment.
    (?-x:{HAND.pattern}(?!\s*+[/+])|(?P<total>{TOTAL.pattern})(?=\W*+\d))
    (?:\ *+[,;\t]|\s|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_BID = r"(?:blind\ )?[\w+]++/[-?]?(?:\ |$)"
_WORD = re.compile(rf"{ENTRY.pattern} | {_ONLY_BID} | (?P<other>\S+)", ENTRY.flags)
_PLAIN_NAMES = re.compile(r"(?i)(?:(?:us|them|we|they|north|east|south|west|[nesw])\b *)+")
_PADDING = " \t,;"
_COMMENT = 5  # Its place, after the hand's number and the entries.


def read_lines(text: str, options: Options) -> Iterator[tuple[Header | None, Row]]:
    names: tuple[str, ...] = ()
    rules, header = options.rules, cache(partial(_header, options))
    is_first, is_titled = True, False
    for line, whole in enumerate(re.sub(r'"|[^\S\t\n]', " ", text).split("\n"), start=1):
        label = _LABEL.match(whole.lstrip())
        written, sign, comment = (label.string[label.end() :] if label else whole).partition("#")
        words, cells = written.strip(_PADDING), {0: label[0].strip(_PADDING)} if label else {}
        if sign and (not words or figures.holds_a_hand(comment)):
            yield None, Row(line, {0: sign + comment.strip(_PADDING)})
        try:
            if words and not label and len(found := _names(words)) in (rules.players, rules.teams):
                names = found
                header(names, len(names))  # So that a fault in them is this line's.
            elif words and not label and _is_title(words, is_first):
                is_titled = is_titled or not names_a_game(words)
                yield None, Row(line, {0: words})
            elif words:
                is_total = bool(label and label["total"])
                entries = _entries(written.rstrip() if sign else written, is_total, rules)
                is_unclear = is_first and (is_titled or names) and len(names) < len(entries)
                if is_unclear and len(entries) > rules.teams:
                    raise ParseError(f"{UNCLEAR_SEATS} Or name each entry, with commas between.")
                cells.update(enumerate(entries, start=1))
                cells[_COMMENT] = comment.strip()
                yield header(names, len(entries)), Row(line, cells)
                is_first = False
            elif label:
                yield header(names, rules.players), Row(line, cells)
        except ParseError as error:
            raise located(f"Line {line}", error) from None


def _header(options: Options, names: tuple[str, ...], count: int) -> Header:
    order, shown = seat([[name] for name in names] or [[]] * count, options)
    places = order if len(order) == count else range(count)
    entries = [Column(1 + place, "entry", seat=number) for number, place in enumerate(places)]
    columns = [Column(0, "count"), *entries, Column(_COMMENT, "notes")]
    return Header(columns, shown, options.rules.teams)


def _names(text: str) -> tuple[str, ...]:
    if re.search(r"/\s*[0-9]", text) or names_a_game(text):
        return ()
    cells = text.split() if _PLAIN_NAMES.fullmatch(text) else re.split("[,;\t]|  ", text)
    headings = [read_heading(cell.strip()) for cell in cells if cell]
    names = tuple(name for kind, name in headings if name and kind != "reversed")
    return names if all(name[0].isalpha() and not is_figure(name) for name in names) else ()


def _is_title(text: str, is_first: bool) -> bool:
    text = DATE.sub("", text).strip()
    return text.count("/") < 2 and not is_figure(text) and (is_first or names_a_game(text))


def _entries(text: str, is_total: bool, rules: RuleSet) -> list[str]:
    if not ("/" in text or is_total or DATE.search(text)):
        raise ParseError(NO_HEADER)
    cells = [" ".join(cell.split()) for cell in re.split("[,;\t]", text)]
    entries = []
    for word in (word for cell in cells for word in _WORD.finditer(cell)):
        if word["other"] and not is_total:
            raise figures.no_entry(word["other"])
        entries.append(word[0].strip())
    if len(entries) < rules.players and _has_blank_seats(text, rules):
        raise ParseError(
            "Some seats are blank. Fill them in, or for team totals take out the empty cells."
        )
    if len(entries) not in (rules.players, rules.teams):
        wanted = " or ".join(map(str, sorted({rules.players, rules.teams})))
        raise ParseError(
            f"A hand under these rules has {wanted} entries, not {len(entries)}. "
            "Write one for each side, or choose the rules for this table."
        )
    return entries


def _has_blank_seats(text: str, rules: RuleSet) -> bool:
    """Whether empty cells stand where seats would, so that the rest may not be team totals."""
    cells = text.split(next((each for each in ",;\t" if each in text), ","))
    filled = [place for place, cell in enumerate(cells) if "/" in cell]
    return len(filled) > 1 and (filled[-1] >= len(filled) or len(cells) >= rules.players)
