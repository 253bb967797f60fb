"""Turning rows into entries. This is the only file that knows the three layouts.

- A table with a row for each hand, where the columns say whose each figure is.
- A table with a row for each side, where a column says whose each row is.
- Free lines of bid/tricks with no header, where the order says whose each is.
"""

import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from itertools import chain, dropwhile, groupby, islice, pairwise, takewhile
from typing import NamedTuple

from spades import ParseError, RuleSet
from spades._input import quote
from spades.sheets import _columns as columns
from spades.sheets import _vocabulary as words
from spades.sheets._columns import Column, Header, Names, Options, bid_places, bid_tricks_places
from spades.sheets._rows import Row, located, read_rows
from spades.sheets._vocabulary import COUNTS, DATE, is_figure, key, names_a_game, read_heading

_MOST_TITLE_LINES = 100
HOW_TO_WRITE = (
    "Put one hand to a row, with commas between its cells, under a header such as "
    "Us bid,Us tricks,Them bid,Them tricks. Or write bid/tricks, such as 6/7 5/6."
)
_MOST_COLUMNS = 256
_NEARBY_ROWS = 10  # A header is read with the help of so many rows above and below it.
_END = Row(0, {})


class Entry(NamedTuple):
    """One cell, in the same form whatever the layout.

    Attributes:
        kind: What it holds. ``_vocabulary`` lists the kinds.
        seat: The side that it belongs to, or 0 if it is of a kind that belongs to none.
        text: What it says.
        line: The line that it stood on, from 1.
        column: The column that it stood in.
    """

    kind: str
    seat: int
    text: str
    line: int
    column: Column


class Group(NamedTuple):
    """The entries that were written together, which are one hand's at most. A header has none."""

    line: int
    entries: list[Entry]
    names: Names = Names()


def read_groups(text: str, options: Options, is_alone: bool) -> Iterator[Group]:
    """Yield a sheet's entries in order.

    A worksheet that is not alone may be a cover or the standings, so it needs a clear header.
    """
    lines = text.split("\n")
    if rows := _find_table(lines, is_alone):
        for header, pairs in groupby(_under_headers(rows, options), key=lambda pair: pair[0]):
            body = (row for _, row in pairs)
            if header and header.whose:
                yield from _row_for_each_side(header, body, options)
            else:
                yield from (_group(header, row) for row in body)
    elif is_alone:
        yield from _free_lines(text, options)


def _group(header: Header | None, row: Row, seat: int | None = None) -> Group:
    """Make an entry of each cell, for the given seat or else for its column's."""
    if header is None or row.is_comment():
        text = " ".join(row.cells.values())
        if words.NO_VALUE.match(text):
            raise _no_value(Column(0, "remark"), text, row.line)
        return Group(row.line, [Entry("remark", 0, text, row.line, Column(0, "remark"))])
    line, cells = row
    # "Total" is a label only at the start of a row, or where the hand's number would be.
    labels, entries = (next(iter(cells), 0), *header.hand_places), []
    blanks = [(at, "") for at in header.never_skipped if cells and at not in cells]
    for place, text in chain(cells.items(), blanks):
        column = header.columns.get(place) or Column(place, "unknown")
        kind = column.kind
        if text.isdigit():  # Most cells are these, so spare them the search for words.
            pass
        elif kind != "ignored" and words.NO_VALUE.match(text):
            raise _no_value(column, text, line)
        elif place in labels and (total := words.TOTAL.fullmatch(text)):
            kind = total.lastgroup or "total"
        elif kind == "unknown" and text.startswith("# "):
            kind = "note"
        if kind != "ignored":
            entries.append(Entry(kind, column.seat if seat is None else seat, text, line, column))
    return Group(line, entries, header.names)


def _no_value(column: Column, text: str, line: int) -> ParseError:
    cause = f"the error {text[:20]}: type the figure in"
    if text.startswith("="):
        cause = f"the formula {quote(text)} with no stored value. Save it again from a spreadsheet"
    return ParseError(f"{quote(column.reference)} holds {cause}.", line=line)


# Finding the tables


def _find_table(lines: list[str], is_alone: bool) -> Iterator[Row] | None:
    """Return the rows, split by the first separator that shows a header near the top."""
    for separator in "\t;,| ":  # A name may hold a comma, so commas are tried late.
        form = (_lined_up(lines), "\t") if separator == " " else (lines, separator)
        head = islice(read_rows(*form), _MOST_TITLE_LINES + 4)
        for row, below in pairwise(chain(head, [_END])):
            if _is_header(row, below):
                kinds = {read_heading(cell)[0] for cell in row.cells.values()}
                if columns.has_row_for_each_side(row.cells):
                    # Standings look the same, but for a column that numbers the hands.
                    is_table = is_alone or not kinds.isdisjoint(COUNTS)
                else:
                    is_only_names = kinds <= {"unknown", "bid/tricks", *COUNTS}
                    is_table = not is_only_names or _keeps_to_columns(row, read_rows(*form))
                return read_rows(*form) if is_table else None
    return None


def _lined_up(lines: list[str]) -> list[str]:
    """Put tabs for wide spaces. Those cannot show a blank cell, so figures must fill their row."""
    if not any("  " in line for line in lines):
        return []
    rows = [re.split(r"\s{2,}", line.strip()) for line in lines]
    full = max(rows, key=len)
    body = dropwhile(lambda cells: len(cells) < len(full), rows)
    if any(len(cells) < len(full) and re.match(r"[^#]*\d", "".join(cells)) for cells in body):
        return []
    bids = bid_places(dict(enumerate(full[:_MOST_COLUMNS])))
    for number in range(rows.index(full)):
        if 1 < len(rows[number]) == len(bids):  # There is a name above for each bid column.
            names = dict(zip(bids, rows[number], strict=True))
            rows[number] = [names.get(place, "") for place in range(len(full))]
    return [("\t" if len(cells) == len(full) else " ").join(cells) for cells in rows]


def _is_header(row: Row, below: Row) -> bool:
    """Say whether a row has headings for bids, or else names over cells of bid/tricks."""
    is_likely = "bid" in "".join(row.cells.values()).lower() or "/" in "".join(below.cells.values())
    if not is_likely or len(row.cells) < 2 or row.is_comment():
        return False
    headings = _with_names_below(row, below) or row.cells
    bids = bid_places(headings)
    if len(bids) > 1 or (bids and columns.has_row_for_each_side(headings)):
        # Figures to the right of the headings may be a box of rules at the side.
        return not Row(0, {at: x for at, x in row.cells.items() if at < bids[-1]}).has_figures()
    if row.has_figures():
        return False
    names = [row.cells.get(place, "0") for place in bid_tricks_places(below)]
    return len(names) > 1 and not any(
        is_figure(name) or names_a_game(name) or read_heading(name)[0] in COUNTS for name in names
    )


def _with_names_below(row: Row, below: Row) -> dict[int, str] | None:
    """Join two rows into one of headings, if "Bids" stands over a column for each side."""
    if "bid" not in " ".join(row.cells.values()).lower() or below.has_figures():
        return None
    names = {place for place, cell in below.cells.items() if read_heading(cell)[0] == "unknown"}
    cells, over = dict(sorted((row.cells | below.cells).items())), ""
    for place in cells:
        over = row.cells.get(place, over)
        cells[place] += f" {over}" if place in names else ""
    return cells if len(names - row.cells.keys()) > 1 else None


def _keeps_to_columns(header: Row, rows: Iterator[Row]) -> bool:
    """Say whether every hand has its bid/tricks in the same columns, unlike free lines."""
    shapes = set()
    for row in rows:
        if len(re.findall(r"/ ?\d", " ".join(row.cells.values()))) > 1 and not row.is_comment():
            shapes.add(frozenset(bid_tricks_places(row)))
            if max(row.cells) > max(header.cells) or len(shapes) > 1 or frozenset() in shapes:
                return False
    return True


def _under_headers(rows: Iterator[Row], options: Options) -> Iterator[tuple[Header | None, Row]]:
    """Yield each row with the header that it is under. A header's own row comes with no cells."""
    header = None
    ahead = deque(islice(rows, _NEARBY_ROWS))
    held: deque[Row] = deque()  # The last few rows may turn out to hold the next header's names.
    while ahead:
        ahead.extend(islice(rows, 1))
        row, below = ahead.popleft(), ahead[0] if ahead else _END
        if max(row.cells) >= _MOST_COLUMNS:
            raise ParseError(f"A cell is past the limit of {_MOST_COLUMNS} columns.", line=row.line)
        if not _is_header(row, below):
            held.append(row)
            if len(held) > _NEARBY_ROWS:
                yield header, held.popleft()
            continue
        if joined := _with_names_below(row, below):
            row = Row(ahead.popleft().line, joined)
        texts = takewhile(lambda each: not each.has_figures(), reversed(held))
        above = [each for each in texts if not each.is_comment()][:2]
        first = next(filter(Row.has_figures, ahead), row)
        with located(line=row.line):
            following, name_rows = columns.read_header(row, above, first, options)
        yield from ((header, each) for each in held if each not in name_rows)
        spare = {at: row.cells.get(at, "") for at in following.places("unknown", "name")}
        if any(map(str.isdigit, spare.values())):  # It is a box of rules, and no heading.
            yield None, Row(row.line, spare)
        header, held = following, deque()
        yield header, Row(row.line, {})
    yield from ((header, each) for each in held)


# A row for each side


class _Side(NamedTuple):
    """What a row's cells say about whose it is. Any of them may be blank."""

    player: str
    seat: str
    team: str


def _row_for_each_side(header: Header, rows: Iterable[Row], options: Options) -> Iterator[Group]:
    """Make one group of each hand's rows, which may come in any order."""
    seat_rows = cache(partial(_seat_rows, header, options))
    places = header.places(*words.USED, *words.CHECKED)
    met: dict[object, int] = {}

    def has_figure(row: Row) -> bool:
        return not row.is_comment() and any(is_figure(row.cells.get(at, "")) for at in places)

    for hand, others, opens_match in _rows_by_hand(header, rows):
        if opens_match:
            met.clear()
        if any(map(has_figure, hand.values())):
            line = min(hand.values()).line
            with located(line=line):
                seats, names = seat_rows(_in_order_met(hand, met))
            groups = [_group(header, row, seats[side]) for side, row in hand.items()]
            entries = [entry for group in groups for entry in group.entries]
            yield Group(line, _once_for_a_team(entries, options.rules.teams), names)
        else:  # These are the rows of a blank form, or text.
            others = sorted([*hand.values(), *others])
        for row in others:
            if has_figure(row):
                cause = "The row has figures, but names no team or player. Say whose they are."
                raise ParseError(cause, line=row.line)
            yield _group(header, row)


def _in_order_met(sides: Collection[_Side], met: dict[object, int]) -> tuple[_Side, ...]:
    """Put a hand's sides in the order that the match first named them, which ``met`` records."""
    teams = {side: met.setdefault(key(side.team), len(met)) for side in sides}
    ranks = {side: met.setdefault(tuple(map(key, side)), len(met)) for side in sides}
    # The first team stays first even when its totals take the place of its players' rows.
    first = min(sides, key=lambda side: (teams[side], ranks[side]))
    return tuple(sorted(sides, key=lambda side: (side != first, ranks[side])))


def _rows_by_hand(
    header: Header, rows: Iterable[Row]
) -> Iterator[tuple[dict[_Side, Row], list[Row], bool]]:
    """Yield each hand's rows by side, the rows among them of no side, and whether it opens a match.

    A hand ends where its number or match changes or a side comes again. A merged cell is exported
    in its first row, so a blank number, match or team is the same as the one above.
    """
    hand: dict[_Side, Row] = {}
    others: list[Row] = []
    labels: dict[int, str] = {}
    label_places, opens_match, team = header.places("hand", "game"), True, ""
    for row in rows:
        side = _Side(*[row.cells.get(header.whose.get(kind, -1), "") for kind in _Side._fields])
        if not any(side) or len(row.cells) < 2 or row.is_comment():
            others.append(row)
            continue
        own = {at: words.spell_figure(row.cells[at]) for at in label_places if at in row.cells}
        changed = [place for place in own if own[place] != labels.get(place)]
        side = side._replace(team=(team := side.team or team))
        if changed or side in hand or not hand:
            yield hand, others, opens_match
            hand, others = {}, []
            opens_match = any(
                place not in header.hand_places or words.hand_number(own[place]) == 1
                for place in changed
            )
        hand[side] = row
        labels |= own
    yield hand, others, opens_match


def _seat_rows(
    header: Header, options: Options, sides: tuple[_Side, ...]
) -> tuple[dict[_Side, int], Names]:
    """Return the seat of each side in a hand, and the names."""
    rules, teams = options.rules, Counter(key(side.team) for side in sides)
    fits = len(teams) == rules.teams and max(teams.values()) <= rules.players // rules.teams
    # A team's only row holds its totals. If it is one player's, the partner's row is missing.
    alone = [side for side in sides if teams[key(side.team)] == 1 and rules.has_partners]
    if "seat" in header.whose:
        fits &= not any(side.seat for side in alone)
    elif any(key(column.heading).startswith("player") for column in header.columns.values()):
        fits &= all(re.search(r"^$|[&+/,]| and ", side.player) for side in alone)
    if not (fits if all(teams) else len(sides) in (rules.players, rules.teams)):
        or_teams = f", or each of {rules.teams} teams" if rules.has_partners else ""
        found = ", ".join(quote(" ".join(filter(None, side))) for side in sides[:5])
        raise ParseError(
            f"The hand has rows for {found}, but these rules need one for each of {rules.players} "
            f"players{or_teams}. Keep each hand's rows together, under the hand's number."
        )
    # Beside two players' rows, the other team's totals take both of its seats.
    listed = [*sides, *alone] if len(alone) == 1 else sides
    order, names = columns.seat_sides([list(filter(None, side)) for side in listed], options)
    seated = [listed[place] for place in order]
    by_team = [seated[team :: rules.teams] for team in range(rules.teams)]
    # A team goes by its name. If it has only a number it goes by its players, if they are named.
    if all(teams) and not (all(map(is_figure, teams)) and all(side.player for side in sides)):
        own = tuple(team[0].team for team in by_team)
        names = names._replace(own=() if words.spell_figure(min(own)) == "0" else own)
    elif len(listed) > len(sides):
        own = tuple(" & ".join(dict.fromkeys(side.player for side in team)) for team in by_team)
        names = names._replace(own=own)
    return {side: seated.index(side) for side in sides}, names


def _once_for_a_team(entries: list[Entry], teams: int) -> list[Entry]:
    """Count a team's adjustment or docked tricks once, if both partners' rows repeat them.

    ``Scoreboard.records`` does so. A scorekeeper may mean one each, so a score must confirm it.
    """
    seen, kept = set(), []
    for entry in entries:
        team, text = entry.seat % teams, words.spell_figure(entry.text)
        is_fine = entry.kind in ("adjustment", "docked") and text != "0"
        if not (is_fine and (entry.kind, team, text) in seen):
            seen.add((entry.kind, team, text))
            kept.append(entry)
        elif not any(each.kind == "score" and each.seat % teams == team for each in entries):
            raise ParseError(
                f"Both partners have {quote(entry.text)} under {quote(entry.column.reference)}, "
                "which may count once or twice. Write the team's figure in one row only.",
                line=entry.line,
            )
    return kept


# Free lines

_LABEL = re.compile(
    rf"""(?!\#(?![0-9][^\#]*/))  # The sign starts a comment, unless it numbers a hand.
    (?-x:{words.HAND.pattern}(?!\s*+[/+])|(?P<total>{words.TOTAL.pattern})(?=\W*+\d))
    (?:\ *+[,;\t]|\s|$)""",
    re.VERBOSE,
)
_ONLY_BID = r"(?:blind\ )?[\w+]++/[-?]?(?:\ |$)"
_WORD = re.compile(
    rf"{words.BID_TRICKS.pattern} | {_ONLY_BID} | (?P<other>\S+)", words.BID_TRICKS.flags
)
_PLAIN_NAMES = re.compile(r"(?i)(?:(?:us|them|we|they|north|east|south|west|[nesw])\b *)+")
_BID_HEADING = re.compile(r"(?im)^[^#\n]*\bbids?\b")
_PADDING = " \t,;"
_NOTE_PLACE = 5  # A comment comes after the hand's number and up to four sides.


def _free_lines(text: str, options: Options) -> Iterator[Group]:
    """Split each line into a row of its number, its bid/tricks and its comment."""
    _check_is_no_table(text)
    names: tuple[str, ...] = ()
    rules, header = options.rules, cache(partial(_header_for_lines, options))
    is_first, is_titled = True, False  # Whether no hand has come yet, and whether a title has.
    for line, whole in enumerate(re.sub(r'"|[^\S\t\n]', " ", text).split("\n"), start=1):
        if not whole:
            continue
        label = _LABEL.match(whole.lstrip())
        written, sign, comment = (label.string[label.end() :] if label else whole).partition("#")
        bare, cells = written.strip(_PADDING), {0: label[0].strip(_PADDING)} if label else {}
        if sign and (not bare or words.holds_a_hand(comment)):
            yield _group(None, Row(line, {0: sign + comment.strip(_PADDING)}))
        if not (bare or label):
            continue
        with located(line=line):
            if not bare:
                group = _group(header(names, rules.players), Row(line, cells))
            elif not label and len(found := _names_in(bare)) in (rules.players, rules.teams):
                names = found
                group = _group(header(names, len(names)), Row(line, {}))
            elif not label and _is_title(bare, is_first):
                is_titled = is_titled or not names_a_game(bare)
                group = _group(None, Row(line, {0: bare}))
            else:
                is_total = bool(label and label["total"])
                sides = _split_line(written.rstrip() if sign else written, is_total, rules)
                if is_first and (is_titled or names) and max(len(names), rules.teams) < len(sides):
                    raise ParseError(
                        f"{columns.UNCLEAR_SEATS} Or name each entry, with commas between."
                    )
                cells.update(enumerate(sides, start=1))
                cells |= {_NOTE_PLACE: comment.strip()} if comment.strip() else {}
                group, is_first = _group(header(names, len(sides)), Row(line, cells)), False
        yield group


def _check_is_no_table(text: str) -> None:
    """Name the real cause, if the text was meant as a table though no header was found in it."""
    if across := words.HANDS_ACROSS.search(text):
        raise ParseError(columns.ACROSS, line=text.count("\n", 0, across.end()) + 1)
    heading = _BID_HEADING.search(text)
    if heading and not re.search(r"/ ?\d[^/\n]+/ ?\d", DATE.sub("", text)):
        line = text.count("\n", 0, heading.end()) + 1
        cause = 'The header needs a bid column for each side, or a "Team" or "Player" column.'
        if line > _MOST_TITLE_LINES:
            cause = f"The header is past the limit of {_MOST_TITLE_LINES} lines of titles."
        elif not re.search("[,;|\t]", text[heading.start() :].partition("\n")[0]):
            cause = "Lined-up columns need two or more spaces between them, and no blank cell."
        raise ParseError(f"{cause} {HOW_TO_WRITE}", line=line)


def _header_for_lines(options: Options, names: tuple[str, ...], count: int) -> Header:
    """Make up the header that lines of so many bid/tricks would have."""
    order, seated = columns.seat_sides([[name] for name in names] or [[]] * count, options)
    places = order if len(order) == count else range(count)
    sides = [Column(1 + place, "bid/tricks", seat=seat) for seat, place in enumerate(places)]
    return Header([Column(0, "hand"), *sides, Column(_NOTE_PLACE, "note")], seated)


def _names_in(text: str) -> tuple[str, ...]:
    """Return the names in a line, or nothing if it holds anything else."""
    if re.search(r"/\s*[0-9]", text) or names_a_game(text):
        return ()
    cells = text.split() if _PLAIN_NAMES.fullmatch(text) else re.split("[,;\t]|  ", text)
    headings = [read_heading(cell.strip()) for cell in islice(filter(None, cells), _MOST_COLUMNS)]
    names = tuple(name for kind, name in headings if name and kind != "tricks/bid")
    return names if all(name[0].isalpha() and not is_figure(name) for name in names) else ()


def _is_title(text: str, is_first: bool) -> bool:
    """Text that is not marked with # may stand above the first hand, or name a game."""
    text = DATE.sub("", text).strip()
    return text.count("/") < 2 and not is_figure(text) and (is_first or names_a_game(text))


def _split_line(text: str, is_total: bool, rules: RuleSet) -> list[str]:
    """Return each side's bid/tricks in a line."""
    if re.search(r"\d", text) and not ("/" in text or is_total or DATE.search(text)):
        raise ParseError(
            f"Nothing says which figures are bids. {HOW_TO_WRITE} A remark starts with #."
        )
    sides = []
    for cell in re.split("[,;\t]", text):
        for word in _WORD.finditer(" ".join(cell.split())):
            if word["other"] and not is_total:
                raise not_bid_tricks(word["other"])
            sides.append(word[0].strip())
    if len(sides) < rules.players and _has_blank_seats(text, rules):
        raise ParseError(
            "Some seats are blank. Fill them in, or for team totals take out the empty cells."
        )
    if len(sides) not in (rules.players, rules.teams):
        wanted = " or ".join(map(str, sorted({rules.players, rules.teams})))
        raise ParseError(
            f"A hand under these rules has {wanted} entries, not {len(sides)}. "
            "Write one for each side, or choose the rules for this table."
        )
    return sides


def _has_blank_seats(text: str, rules: RuleSet) -> bool:
    """Say whether empty cells stand where seats would, so that the rest may not be team totals."""
    cells = text.split(next((each for each in ",;\t" if each in text), ","))
    filled = [place for place, cell in enumerate(cells) if "/" in cell]
    return len(filled) > 1 and (filled[-1] >= len(filled) or len(cells) >= rules.players)


def not_bid_tricks(text: str) -> ParseError:
    """Return the refusal of a cell that should have held a bid and its tricks."""
    remedy = (
        "If the spreadsheet made it a date, format the column as text and type it again."
        if DATE.match(text)
        else "Give each side's in the same order, with names and scores only under a header. "
        "A remark starts with #."
    )
    return ParseError(f"Cannot read {quote(text)} as bid/tricks, such as 4/5 or nil/0. {remedy}")
