"""Telling from a table's header what each column holds, and whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import attrs

from spades import ParseError, RuleSet
from spades._input import LONGEST_QUOTE, quote
from spades.sheets._figures import DATE, ENTRY, hand_number, is_figure, key
from spades.sheets._headings import read_heading
from spades.sheets._rows import Row
from spades.sheets._seating import Options, seat

USED = ("entry", "bid", "tricks", "docked", "adjustment")
CHECKED = ("score", "bags", "team bid", "team tricks")
COUNTS = ("hand", "round", "number")  # The likeliest first.
_OF_A_SIDE = (*USED, "score", "bags", "unknown")
UNCLEAR_SEATS = "The text above may tell who sits where. If it is only a title, start it with #."
_NO_NAME = re.compile(r"(?i).*:$|(?:date|table|game|match|round|week)\b")
_HOLDS_A_NAME = re.compile(r"(?:^|[ _])(?:team|team name|names?|players?)$|^(?:home|away)$")
_ALL_TRICKS = re.compile(r"(?:total|table)[ _]?(?:tricks|books)?(?: taken| won)?")


@attrs.define(eq=False)
class Column:
    place: int
    kind: str
    heading: str = ""
    names: list[str] = attrs.Factory(list)
    """All that stands over it: the name in its heading, and then those in the rows above."""
    seat: int = 0

    @property
    def label(self) -> str:
        """What to call it in a message, which is also what ``ignore`` takes."""
        by_heading = 0 < len(self.heading) <= LONGEST_QUOTE
        return quote(self.heading if by_heading else f"column {self.place + 1}")


class Header:
    """Its columns, sorted out once for all the rows below."""

    def __init__(self, columns: Iterable[Column], names: tuple[str, ...], teams: int) -> None:
        seated = sorted(columns, key=lambda column: column.seat)
        self.columns, self.names = {column.place: column for column in seated}, names
        self.count_places, self.name_places, self.ignored = (
            [column.place for column in seated if column.kind == kind]
            for kind in ("count", "name", "ignored")
        )
        self.used = [column for column in seated if column.kind in USED]
        self.checked = [column for column in seated if column.kind in CHECKED]
        each = [[x for x in self.used if x.seat % teams == team] for team in range(teams)]
        self.teams = [(tuple(x.kind for x in own), [x.place for x in own]) for own in each]


def entry_places(row: Row) -> set[int]:
    return {place for place, cell in row.cells.items() if ENTRY.fullmatch(cell)}


def has_figures(row: Row) -> bool:
    """Two or more, since one may be a date in a corner of the header."""
    figures = filter(is_figure, row.cells.values())
    return bool(next(figures, None) and next(figures, None))


def read_header(
    row: Row, above: Sequence[Row], body: Sequence[Row], options: Options
) -> tuple[Header, list[Row]]:
    """Also those of the rows above, given nearest first, that turn out to hold names."""
    first = next(filter(has_figures, islice(body, 10)), row)
    columns = _read_columns(row, above, first, options)
    name_rows = [each for each in above if _add_names(each, columns)]
    bids = _bid_columns(columns, options.rules)
    is_unnamed = len(bids) > options.rules.teams and not bids[0].names
    if is_unnamed and any(len(each.cells) > 1 for each in above):
        raise ParseError(f"{UNCLEAR_SEATS} Put a name over each bid column.")
    order, names = seat([column.names for column in bids], options)
    for number, place in enumerate(order):
        bids[place].seat = number
    _give_to_sides(columns, bids, options.rules.teams)
    _choose_count(columns, first, bids[0].place, body)
    header = Header(columns.values(), names, options.rules.teams)
    if not all({"tricks", "entry"}.intersection(kinds) for kinds, _ in header.teams):
        raise ParseError('Each side needs a column of tricks under its name, such as "Us tricks".')
    if options.names:
        header.name_places = []
    return header, name_rows


def _read_columns(
    row: Row, above: Sequence[Row], first: Row, options: Options
) -> dict[int, Column]:
    # A heading that is merged with the cell below it is exported in the upper row.
    upper = [each for over in reversed(above) for each in over.cells.items()]
    headings = {at: cell for at, cell in upper if not (read_heading(cell)[1] or ":" in cell)}
    # pandas numbers a heading that is repeated.
    headings |= {at: re.sub(r"(?<=[a-z])\.\d$", "", cell) for at, cell in row.cells.items()}
    numbers = re.findall(r"(?m)^column ([1-9][0-9]{0,5})$", "\n".join(options.ignore))
    headings |= {int(number) - 1: f"column {number}" for number in numbers}
    has_bids = any(read_heading(cell)[0] in ("bid", "entry") for cell in headings.values())
    entries, columns = () if has_bids else entry_places(first), {}
    for place, heading in sorted(headings.items()):
        kind, name = read_heading(heading)
        is_all_tricks = first.cells.get(place) == str(options.rules.tricks_per_hand)
        if key(heading) in options.ignore:
            kind = "ignored"
        elif kind == "reversed":
            raise ParseError(f"{quote(heading)} has the tricks first: put the bids first.")
        elif is_all_tricks and _ALL_TRICKS.fullmatch(key(heading)):
            kind = "passed" if list(headings.values()).count(heading) == 1 else kind
        elif place in entries and kind in _OF_A_SIDE:
            kind, name = "entry", heading
        columns[place] = Column(place, kind, heading, [name] if name else [])
    return columns


def _add_names(row: Row, columns: dict[int, Column]) -> bool:
    """Give each column the name above it, unless the row is only a title."""
    bids = [place for place, column in columns.items() if column.kind in ("bid", "entry")]
    names = {
        place: cell
        for place, cell in row.cells.items()
        if read_heading(cell)[1]
        and not (_NO_NAME.match(cell) or DATE.search(cell) or is_figure(cell))
        if place not in columns or columns[place].kind in (*_OF_A_SIDE, "ignored")
    }
    if not names or len(bids) < 2 or min(names) >= bids[1]:
        return False
    # A merged cell is exported in its first column, but a name may be typed over the middle one.
    shift = max(0, min(names) - bids[0])
    over, name = {}, ""
    for place in sorted({*columns, *(at - shift for at in names)}):
        over[place] = name = names.get(place + shift, name)
    if len({over[place] for place in bids}) < 2:
        return False
    for place, column in columns.items():
        column.names += filter(None, [over[place]])
    return True


def _bid_columns(columns: dict[int, Column], rules: RuleSet) -> list[Column]:
    bids = [column for column in columns.values() if column.kind in ("bid", "entry")]
    if len(bids) > rules.players or len(bids) == rules.teams + 1:
        bids = [each for each in bids if key(each.heading) not in ("team bid", "total bid")]
    own = [key(" ".join(each.names)) for each in bids if read_heading(each.heading)[1]]
    if len(bids) not in (rules.players, rules.teams) or len(set(own)) < len(own):
        or_teams = f" or {rules.teams} teams" if rules.has_partners else ""
        raise ParseError(
            f"These rules need one bid column for each of {rules.players} seats{or_teams}, but "
            f"the header has {', '.join(each.label for each in bids[:6]) or 'none'}. Put each "
            "match under the last, choose the rules for this table, or ignore a column."
        )
    return bids


def _give_to_sides(columns: dict[int, Column], bids: list[Column], teams: int) -> None:
    """Columns that are headed alike go to their sides from left to right. The rest are unknown."""
    alike, given = defaultdict(list), {(bid.seat, bid.kind) for bid in bids}
    for column in columns.values():
        if column.kind in _OF_A_SIDE and column not in bids:
            words = key(column.heading).replace(key(read_heading(column.heading)[1]), "")
            kind = "name" if column.kind == "unknown" else column.kind
            alike[_owners(column, bids), kind, words if kind in CHECKED else ""].append(column)
            column.kind = "unknown"
    # A player's own columns come before the team's.
    for (seats, kind, _), twins in sorted(alike.items()):
        if len(seats) == 1:
            seats *= len(twins)
        elif len(twins) < len(seats) and kind != "name" and (kind in CHECKED or not twins[1:]):
            seats = tuple(dict.fromkeys(each % teams for each in seats))
        for column, owner in zip(twins, seats, strict=True) if len(twins) == len(seats) else ():
            # Beside its players' bids or tricks, a team's are checked.
            again = f"team {kind}" if kind in ("bid", "tricks") else "unknown"
            column.kind = again if (owner, kind) in given and kind not in CHECKED else kind
            column.seat = owner
            given.add((owner, kind))


def _owners(column: Column, bids: list[Column]) -> tuple[int, ...]:
    """The seats that a column may belong to, from left to right."""
    sides = {bid.seat: list(map(key, bid.names)) for bid in bids}
    ways = [names := list(map(key, column.names))]
    if column.kind == "unknown":  # "Home team" beside "Home bid" holds the side's name.
        ways.append([*filter(None, [_HOLDS_A_NAME.sub("", names[0])]), *names[1:]])
    for way in ways:
        same = [place for place, side in sides.items() if side == way or not way]
        if found := same or [place for place, side in sides.items() if way[0] in side]:
            return tuple(found)
    # "NS score" is one team's or the other's, and checking it shows which.
    return tuple(sides) if column.kind in CHECKED else ()


def _choose_count(columns: dict[int, Column], first: Row, before: int, body: Sequence[Row]) -> None:
    """Settle which column counts the hands, which may be one with no heading."""
    for place, cell in first.cells.items():
        if place < before and place not in columns:
            is_index = all(row.cells.get(place) == str(index) for index, row in enumerate(body))
            kind = "occasion" if DATE.match(cell) else "number" if hand_number(cell) else "unknown"
            columns[place] = Column(place, "passed" if is_index else kind)  # As pandas writes.
    counts = [each for kind in COUNTS for each in columns.values() if each.kind == kind]
    for column in reversed(counts):
        is_game = (counts[0].kind, column.kind) == ("hand", "round")
        column.kind = "count" if column is counts[0] else "game" if is_game else "unknown"
