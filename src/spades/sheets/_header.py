"""Telling from a table's header what each column holds, and whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from spades import ParseError, RuleSet
from spades._input import LONGEST_QUOTE, quote
from spades.sheets._figures import DATE, ENTRY, hand_number, is_figure
from spades.sheets._headings import read_heading
from spades.sheets._rows import Row
from spades.sheets._seating import Options, key, seat

USED = ("entry", "bid", "tricks", "docked", "adjustment")
CHECKED = ("score", "bags", "team bid", "team tricks", "table bid")
_OF_A_SIDE = (*USED, "score", "bags", "unknown")
_COUNTS = ("hand", "round", "number", "bare")  # The likeliest first.
_NO_NAME = re.compile(r"(?i).*:$|(?:date|table|game|match|round|week)\b")
_A_SIDE = re.compile(r"(?i)home|away|visitors?|us|them|we|they|(?:team|player|side|name) ?\w?")
_WHOLE_TABLE = re.compile(r"(?:total|table)[ _]?(?:bids?|tricks|books)?(?: taken| won)?")


@attrs.define(eq=False)
class Column:
    place: int
    kind: str
    heading: str = ""
    names: list[str] = attrs.Factory(list)
    """All that stands over it: the name in its heading, and then those in the rows above."""
    team: int = 0

    @property
    def label(self) -> str:
        """What to call it in a message, which is also what ``ignore`` takes."""
        by_heading = 0 < len(self.heading) <= LONGEST_QUOTE
        return quote(self.heading if by_heading else f"column {self.place + 1}")


class Header(NamedTuple):
    columns: dict[int, Column]
    sides: list[dict[str, int]]
    """For each seat or team in order, the place of each kind of its columns."""
    names: tuple[str, ...]
    is_counted: bool
    """Whether a column tells where a new match starts."""


NO_COLUMNS = Header({}, [], (), False)


def entry_places(row: Row) -> set[int]:
    return {place for place, cell in row.cells.items() if "/" in cell and ENTRY.fullmatch(cell)}


def read_header(
    row: Row, above: Sequence[Row], body: Sequence[Row], options: Options
) -> tuple[Header, list[Row]]:
    """Also those of the rows above, given nearest first, that turn out to hold names."""
    columns = _read_columns(row, above, body[0] if body else row, options)
    name_rows = [each for each in above if _add_names(each, columns)]
    bids = _bid_columns(columns, options.rules)
    if len(bids) == 4 and not bids[0].names and any(len(each.cells) > 1 for each in above):
        raise ParseError("The text above may tell who sits where: put a name over each bid column.")
    order, names = seat([column.names for column in bids], options)
    sides = _gather(columns, [bids[place] for place in order], options)
    _choose_count(columns, body, bids[0].place)
    is_counted = any(column.kind in ("count", "game") for column in columns.values())
    return Header(columns, sides, names, is_counted), name_rows


def _read_columns(
    row: Row, above: Sequence[Row], first: Row, options: Options
) -> dict[int, Column]:
    # A heading that is merged with the cell below it is exported in the upper row.
    upper = [each for over in reversed(above) for each in over.cells.items()]
    headings = {at: cell for at, cell in upper if not (read_heading(cell)[1] or ":" in cell)}
    headings |= {at: cell for at, cell in row.cells.items() if not cell.startswith("Unnamed: ")}
    numbers = re.findall(r"(?m)^column ([1-9][0-9]{0,5})$", "\n".join(options.ignore))
    headings |= {int(number) - 1: f"column {number}" for number in numbers}
    has_bids = any(read_heading(cell)[0] in ("bid", "entry") for cell in headings.values())
    times, entries, columns = Counter(map(key, headings.values())), entry_places(first), {}
    for place, heading in sorted(headings.items()):
        kind, name = read_heading(heading)
        if key(heading) in options.ignore:
            kind = "ignored"
        elif kind == "reversed":
            raise ParseError(
                f"{quote(heading)} has the tricks first: give the bids first, or apart."
            )
        elif _WHOLE_TABLE.fullmatch(key(heading)) and times[key(heading)] == 1:
            is_tricks = first.cells.get(place) == str(options.rules.tricks_per_hand)
            kind = "table bid" if kind == "bid" else "passed" if is_tricks else kind
        elif place in entries and not has_bids and kind in _OF_A_SIDE:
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
    if len(bids) > rules.players:
        bids = [each for each in bids if key(each.heading) not in ("team bid", "total bid")]
    own = [key(" ".join(each.names)) for each in bids if read_heading(each.heading)[1]]
    if len(bids) not in (rules.players, rules.teams) or len(set(own)) < len(own):
        or_teams = f" or {rules.teams} teams" if rules.has_partners else ""
        raise ParseError(
            f"These rules need one bid column for each of {rules.players} seats{or_teams}, but "
            f"the header has {', '.join(each.label for each in bids[:6]) or 'none'}. Put each "
            "hand on one row and each match under the last, choose other rules, or ignore a column."
        )
    before = [columns.get(each.place - 1) for each in bids if not each.names]
    named = [each for each in before if each and _A_SIDE.fullmatch(each.heading)]
    if len(named) == len(bids):  # As in Home, Bid, Books, Away, Bid, Books.
        for bid, column in zip(bids, named, strict=True):
            bid.names = column.names
    return bids


def _gather(
    columns: dict[int, Column], bids: list[Column], options: Options
) -> list[dict[str, int]]:
    """Give each column to its side. One that is nobody's becomes unknown."""
    teams, sides, alike = options.rules.teams, [{x.kind: x.place} for x in bids], defaultdict(list)
    for column in columns.values():
        if column.kind in _OF_A_SIDE and column not in bids:
            words = key(column.heading).replace(key(read_heading(column.heading)[1]), "")
            kind = "name" if column.kind == "unknown" else column.kind
            alike[_owners(column, bids), kind, words if kind in CHECKED else ""].append(column)
            column.kind = "unknown"
    # A player's own columns come before the team's.
    for (owners, kind, _), twins in sorted(alike.items(), key=lambda each: len(each[0][0])):
        their_teams = tuple(dict.fromkeys(owner % teams for owner in owners))
        if len(owners) == 1:
            owners *= len(twins)
        elif len(twins) == len(their_teams) < len(owners) and (kind in CHECKED or not twins[1:]):
            owners = () if kind == "name" else their_teams
        # Columns that are headed alike go to their sides from left to right.
        for column, owner in zip(twins, owners, strict=True) if len(twins) == len(owners) else ():
            column.team = owner % teams
            if kind in CHECKED or kind not in sides[owner]:
                column.kind, sides[owner][kind] = kind, column.place
            elif kind in ("bid", "tricks"):
                column.kind = f"team {kind}"
    for place, bid in enumerate(bids):
        bid.team = place % teams
        if not any(side.keys() & {"tricks", "entry"} for side in sides[bid.team :: teams]):
            raise ParseError(f"The column {bid.label} has no tricks column to go with it: add one.")
        if options.names:
            sides[place].pop("name", None)
    return sides


def _owners(column: Column, bids: list[Column]) -> tuple[int, ...]:
    """The seats or teams that a column may belong to, from left to right."""
    places = sorted(range(len(bids)), key=lambda place: bids[place].place)
    sides = {place: list(map(key, bids[place].names)) for place in places}
    ways = [names := list(map(key, column.names))]
    if column.kind == "unknown":  # "Home team" beside "Home bid" holds the side's name.
        name = re.sub(r"(?:^|[ _])(?:team|team name|names?|players?)$", "", names[0])
        ways.append([*filter(None, [name]), *names[1:]])
    for way in ways:
        same = [place for place, side in sides.items() if side == way or not way]
        if found := same or [place for place, side in sides.items() if way[0] in side]:
            return tuple(found)
    # "NS score" is one team's or the other's, and checking it shows which.
    return tuple(places) if column.kind in CHECKED and len(bids) == 4 else ()


def _choose_count(columns: dict[int, Column], body: Sequence[Row], first_bid: int) -> None:
    """Settle which column counts the hands, which may be one with no heading."""
    unheaded = {at for row in body for at in row.cells if at < first_bid and at not in columns}
    for place in sorted(unheaded)[:2]:
        cells = [row.cells[place] for row in body if place in row.cells]
        is_index = all(cell == str(index) for index, cell in enumerate(cells))  # As pandas writes.
        is_date = all(map(DATE.match, cells))
        columns[place] = Column(place, "passed" if is_index else "occasion" if is_date else "bare")
    labelled = {
        at
        for row in body
        for at, cell in row.cells.items()
        if at in columns and columns[at].kind in _COUNTS and hand_number(cell)
    }
    counts = [each for kind in _COUNTS for each in columns.values() if each.kind == kind]
    chosen = next((each for each in counts if each.place in labelled), None)
    is_beside_hand = chosen and chosen.kind == "hand"
    for column in counts:
        is_game = is_beside_hand and column.kind == "round"
        column.kind = "count" if column is chosen else "game" if is_game else "unknown"
