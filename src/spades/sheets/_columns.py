"""Telling from a header what each column holds and whose it is, and seating the sides.

A side is a team or a player, whichever the sheet gives figures for. Each gets a seat, numbered
clockwise from the first column's, so that its team is its seat modulo the number of teams.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from spades import ParseError, RuleSet, SpadesError
from spades._input import LONGEST_QUOTE, quote, read_names, short_list
from spades.sheets import _vocabulary as words
from spades.sheets._rows import Row
from spades.sheets._vocabulary import BIDS, CHECKED, COUNTS, USED, is_figure, key, read_heading

LONGEST_NAME = 60
ACROSS = "Its hands run across the page. Give each hand a row: copy them, and paste transposed."
UNCLEAR_SEATS = "The text above may tell who sits where. If it is only a title, start it with #."
_OF_A_SIDE = (*USED, *CHECKED, "unknown")
_TEAM_BIDS = ("team bid", "total bid")
_NO_NAME = re.compile(r"(?i).*:$|(?:date|table|game|match|round|week)\b")
_HOLDS_A_NAME = re.compile(r"(?:^|[ _])(?:team|team name|names?|players?)$|^(?:home|away)$")
_ALL_TRICKS = re.compile(r"(?:total|table)[ _]?(?:tricks|books)?(?: taken| won)?")
_COMPASS = ("north", "east", "south", "west")
_COMPASS_POINTS = {name: point for point, word in enumerate(_COMPASS) for name in (word, word[0])}
_BRACKETS = re.compile(r" ?[(\[]([^][()]*)[)\]]")


class Options(NamedTuple):
    """What the caller said about the sheet. ``partners`` and ``ignore`` are spelled by ``key``."""

    rules: RuleSet
    partners: frozenset[str]
    ignore: frozenset[str]
    names: tuple[str, ...] | None


def read_options(rules: RuleSet, partners: object, ignore: object, names: object) -> Options:
    pair = frozenset() if partners is None else _keys(partners, "partners")
    if partners is not None and not (rules.has_partners and len(pair) == 2):
        raise SpadesError("The partners must be two names, under rules that have partners.")
    given = None if names is None else read_names(names, [rules.players, rules.teams])
    return Options(rules, pair, _keys(ignore, "ignore"), given)


def _keys(names: object, what: str) -> frozenset[str]:
    listed = short_list(list(names) if isinstance(names, set | frozenset) else names)
    if listed is None:
        raise SpadesError(f"Give {what} as a short list of names, not {quote(names)}.")
    return frozenset(key(str(name)) for name in listed)


@attrs.define(eq=False)
class Column:
    """One column of a table.

    Attributes:
        place: How many columns stand to its left.
        kind: What it holds, such as "bid" or "note".
        heading: The text that heads it.
        names: The name in its heading, and then the names in the rows above.
        seat: The side that it belongs to, unless each side has a row of its own.
    """

    place: int
    kind: str
    heading: str = ""
    names: list[str] = attrs.Factory(list)
    seat: int = 0

    @property
    def reference(self) -> str:
        """This is what a message calls the column, and also what ``ignore`` takes."""
        is_short = 0 < len(self.heading) <= LONGEST_QUOTE
        return self.heading if is_short else f"column {self.place + 1}"


class Names(NamedTuple):
    """The sides' names in seating order, as the sheet has them and as the caller replaced them."""

    own: tuple[str, ...] = ()
    given: tuple[str, ...] = ()


class Header:
    """A table's columns, sorted out once for all the rows below.

    Attributes:
        columns: Each column by its place.
        names: The names of the sides, if they stand in the header.
        whose: The places of the "player", "seat" and "team" columns, if each side has a row.
    """

    def __init__(self, columns: Iterable[Column], names: Names) -> None:
        self.columns, self.names = {column.place: column for column in columns}, names
        self.whose = {
            x.kind: at for at, x in self.columns.items() if x.kind in words.WHOSE_HEADINGS
        }
        self.hand_places = self.places("hand")
        self.never_skipped = self.places(*BIDS, "tricks", "name")  # A blank here means something.

    def places(self, *kinds: str) -> list[int]:
        return [place for place, column in self.columns.items() if column.kind in kinds]


def bid_tricks_places(row: Row) -> set[int]:
    return {place for place, cell in row.cells.items() if words.BID_TRICKS.fullmatch(cell)}


def bid_places(headings: dict[int, str]) -> list[int]:
    """Return the places of the headings that stand over bids."""
    likely = {place: cell for place, cell in headings.items() if "bid" in cell.lower()}
    return [place for place in likely if read_heading(likely[place])[0] in (*BIDS, "tricks/bid")]


def has_row_for_each_side(headings: dict[int, str]) -> bool:
    """Such a header has one side's bid, perhaps with its team's, and a column that says whose."""
    bids = [key(headings[place]).replace("_", " ") for place in bid_places(headings)]
    is_one_side = len(bids) == 1 or [bid in _TEAM_BIDS for bid in bids] in ([0, 1], [1, 0])
    return is_one_side and any(map(_whose, headings.values()))


def _whose(heading: str) -> str | None:
    return words.whole_heading_kind(heading, words.WHOSE_HEADINGS)


def read_header(
    row: Row, above: Sequence[Row], first: Row, options: Options
) -> tuple[Header, list[Row]]:
    """Return the header in a row, and those of the rows above it that turned out to be part of it.

    ``above`` has the nearest row first. ``first`` is the first row of figures below, which shows
    what stands under a bare name or under no heading.
    """
    if any(words.HANDS_ACROSS.search("\t".join(each.cells.values())) for each in (row, *above)):
        raise ParseError(ACROSS)
    columns = _read_columns(row, above, first, options)
    if has_row_for_each_side(row.cells):
        _share_among_rows(columns)
        return Header(columns.values(), Names()), []
    headings = {(place, column.heading) for place, column in columns.items()}
    name_rows = [x for x in above if _add_names(x, columns) or x.cells.items() <= headings]
    bids, teams = _bid_columns(columns, options.rules), options.rules.teams
    if len(bids) > teams and not bids[0].names and any(len(each.cells) > 1 for each in above):
        raise ParseError(f"{UNCLEAR_SEATS} Put a name over each bid column.")
    order, names = seat_sides([column.names for column in bids], options)
    for seat, side in enumerate(order):
        bids[side].seat = seat
    _give_to_sides(columns, bids, teams)
    with_tricks = {x.seat % teams for x in columns.values() if x.kind in ("tricks", "bid/tricks")}
    if len(with_tricks) < teams:
        raise ParseError('Each side needs a column of tricks under its name, such as "Us tricks".')
    return Header(columns.values(), names), name_rows


def _read_columns(
    row: Row, above: Sequence[Row], first: Row, options: Options
) -> dict[int, Column]:
    """Give each column the kind that its heading says."""
    # A heading that is merged with the cell below it is exported in the upper row.
    upper = [each for over in reversed(above) for each in over.cells.items()]
    headings = {at: cell for at, cell in upper if not (read_heading(cell)[1] or ":" in cell)}
    # pandas numbers a heading that is repeated, as in "Bid.1".
    headings |= {at: re.sub(r"(?<=[a-z])\.\d$", "", cell) for at, cell in row.cells.items()}
    numbers = re.findall(r"(?m)^column ([1-9][0-9]{0,5})$", "\n".join(options.ignore))
    headings |= {int(number) - 1: f"column {number}" for number in numbers}
    under_names = () if bid_places(headings) else bid_tricks_places(first)
    columns = {}
    for place, heading in sorted(headings.items()):
        kind, name = read_heading(heading)
        is_all_tricks = first.cells.get(place) == str(options.rules.tricks_per_hand)
        if key(heading) in options.ignore:
            kind = "ignored"
        elif kind == "tricks/bid":
            raise ParseError(f"{quote(heading)} has the tricks first: put the bids first.")
        elif is_all_tricks and _ALL_TRICKS.fullmatch(key(heading)):
            # If the heading is repeated, or each side has a row, one side took every trick.
            is_a_sides = list(headings.values()).count(heading) > 1 or not bid_places(headings)[1:]
            kind = kind if is_a_sides and not under_names else "passed"
        elif place in under_names and kind in _OF_A_SIDE:
            kind, name = "bid/tricks", heading
        columns[place] = Column(place, kind, heading, [name] if name else [])
    _choose_count(columns, first)
    return columns


def _choose_count(columns: dict[int, Column], first: Row) -> None:
    """Settle which column numbers the hands. It may be one with no heading, left of the bids."""
    start = min((place for place, each in columns.items() if each.kind in BIDS), default=0)
    is_numbered = any(each.kind in COUNTS for each in columns.values())
    for place, cell in first.cells.items():
        if place < start and place not in columns:
            kind = "number" if words.hand_number(cell) else "unknown"
            if cell == "0" or (is_numbered and cell.isdigit()):
                kind = "index"  # pandas numbers the rows of a frame.
            columns[place] = Column(place, "occasion" if words.DATE.match(cell) else kind)
    counts = [each for kind in COUNTS for each in columns.values() if each.kind == kind]
    for column in reversed(counts):
        is_game = (counts[0].kind, column.kind) == ("hand", "round")
        column.kind = "hand" if column is counts[0] else "game" if is_game else "unknown"


def _share_among_rows(columns: dict[int, Column]) -> None:
    """Where each side has a row, one column of each kind serves every side."""
    has_team_bid = sum(each.kind in BIDS for each in columns.values()) > 1
    has_players = any(_whose(each.heading) in ("player", "seat") for each in columns.values())
    seen = set()
    # Beside "Tricks", a column headed "Team tricks" or "Made" is only checked, so it comes last.
    for column in sorted(columns.values(), key=lambda x: key(x.heading)[:4] in ("team", "made")):
        kind, heading = column.kind, key(column.heading)
        is_teams = heading.startswith(("team", "total"))
        if kind == "unknown":
            kind = _whose(heading) or kind
        elif kind in _OF_A_SIDE and column.names and not _whose(column.names[0]):
            kind = "unknown"  # It is another side's, as in "Opponent score".
        elif kind == "bid" and is_teams and (has_team_bid or has_players):
            kind = "team bid"
        elif kind == "tricks" and kind in seen:
            kind = "team tricks"
        column.kind = "unknown" if kind in seen and kind in (*USED, *words.WHOSE_HEADINGS) else kind
        seen.add(kind)
    if seen.isdisjoint(["tricks", "bid/tricks"]) or seen.isdisjoint(words.WHOSE_HEADINGS):
        raise ParseError('The table needs a column of tricks, and one headed "Team" or "Player".')


def _add_names(row: Row, columns: dict[int, Column]) -> bool:
    """Give each column the name that stands above it, and say whether the row held names."""
    bids = [place for place, column in columns.items() if column.kind in BIDS]
    names = {
        place: cell
        for place, cell in row.cells.items()
        if read_heading(cell)[1]
        and not (_NO_NAME.match(cell) or words.DATE.search(cell) or is_figure(cell))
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
        return False  # One text over every side is a title.
    for place, column in columns.items():
        column.names += filter(None, [over[place]])
    return True


def _bid_columns(columns: dict[int, Column], rules: RuleSet) -> list[Column]:
    """Return one column for each side, from left to right."""
    bids = [column for column in columns.values() if column.kind in BIDS]
    if len(bids) > rules.players or len(bids) == rules.teams + 1:
        bids = [each for each in bids if key(each.heading) not in _TEAM_BIDS]
    own = [key(" ".join(each.names)) for each in bids if read_heading(each.heading)[1]]
    if len(bids) not in (rules.players, rules.teams) or len(set(own)) < len(own):
        or_teams = f" or {rules.teams} teams" if rules.has_partners else ""
        raise ParseError(
            f"These rules need one bid column for each of {rules.players} seats{or_teams}, but "
            f"the header has {', '.join(quote(each.reference) for each in bids[:6]) or 'none'}. "
            "Put each match under the last, or choose the rules for this table."
        )
    return bids


def _give_to_sides(columns: dict[int, Column], bids: list[Column], teams: int) -> None:
    """Give columns that are headed alike to their sides, from left to right.

    Any that cannot be shared out so become "unknown". A side's bare name heads a "name" column.
    """
    alike, given = defaultdict(list), {(bid.seat, bid.kind) for bid in bids}
    for column in columns.values():
        if column.kind in _OF_A_SIDE and column not in bids:
            # A side may have both "Points" and "Total", so checked columns go by their wording.
            wording = key(column.heading).replace(key(read_heading(column.heading)[1]), "")
            kind = "name" if column.kind == "unknown" else column.kind
            alike[_owners(column, bids), kind, wording if kind in CHECKED else ""].append(column)
            column.kind = "unknown"
    # Sorting puts a player's own columns before the team's.
    for (seats, kind, _), twins in sorted(alike.items()):
        if len(seats) == 1:
            seats *= len(twins)
        elif len(twins) < len(seats) and kind != "name" and (kind in CHECKED or not twins[1:]):
            seats = tuple(dict.fromkeys(each % teams for each in seats))
        for column, seat in zip(twins, seats, strict=True) if len(twins) == len(seats) else ():
            # Beside its players' bids or tricks, a team's are checked.
            again = f"team {kind}" if kind in ("bid", "tricks") else "unknown"
            column.kind = again if (seat, kind) in given and kind not in CHECKED else kind
            column.seat = seat
            given.add((seat, kind))


def _owners(column: Column, bids: list[Column]) -> tuple[int, ...]:
    """Return the seats that a column may belong to, going by the names over it."""
    sides = {bid.seat: list(map(key, bid.names)) for bid in bids}
    readings = [names := list(map(key, column.names))]
    if column.kind == "unknown" and names:  # "Home team" beside "Home bid" holds the side's name.
        readings.append([*filter(None, [_HOLDS_A_NAME.sub("", names[0])]), *names[1:]])
    for reading in readings if column.heading else ():
        same = [seat for seat, side in sides.items() if side == reading or not reading]
        if found := same or [seat for seat, side in sides.items() if reading[0] in side]:
            return tuple(found)
    # "NS score" is one team's or the other's, and checking it shows which.
    return tuple(sides) if column.kind in CHECKED else ()


def seat_sides(sides: Sequence[Sequence[str]], options: Options) -> tuple[list[int], Names]:
    """Return which side sits in each seat, and the names, going only by what is said.

    Each side is given as all the names that the sheet has for it, its own before its team's.
    """
    own = [side[0] if side else "" for side in sides]
    if any(len(name) > LONGEST_NAME for name in own):
        raise ParseError(f"A name is longer than {LONGEST_NAME} letters: shorten it.")
    compass, paired = _by_compass(sides), _paired(options.names or own, options.partners)
    order = compass or list(range(len(sides)))
    if options.rules.has_partners and len(sides) == 4:
        partner = _partner(sides, compass, paired or _paired(own, options.partners), options)
        left, right = sorted({1, 2, 3} - {partner})
        order = compass or [0, left, partner, right]
    elif len(paired) == 2:
        raise ParseError("The two who are given as partners are on different sides here.")

    def seated(names: Sequence[str]) -> tuple[str, ...]:
        names = [names[side] for side in order] if len(names) == len(order) else names
        is_by_team = options.rules.has_partners and names[:2] == names[2:]
        return tuple(names[:2] if is_by_team else names) if all(names) else ()

    return order, Names(seated(own), seated(options.names or ()))


def _paired(names: Sequence[str], partners: frozenset[str]) -> list[bool]:
    """Mark the names that the caller gave as partners, or return nothing unless both are there."""
    found = [bool({name, _BRACKETS.sub("", name)} & partners) for name in map(key, names)]
    return found if sum(found) == 2 else []


def _partner(
    sides: Sequence[Sequence[str]], compass: list[int] | None, paired: list[bool], options: Options
) -> int:
    """Return which of four sides is the first one's partner."""
    # The top row comes first: under the teams, "Player 1" and "Player 2" may stand twice as well.
    rows = zip(*([key(name) for name in reversed(side)] for side in sides), strict=False)
    by_teams = [row.index(row[0], 1) for row in rows if all(row.count(x) == 2 for x in row)]
    said = set(by_teams[:1] + (compass or [])[2:3])
    if len(paired) == 4:
        said.add(paired.index(paired[0], 1))
    if len(said) > 1:
        raise ParseError("The partners given, the compass and the teams' names must all agree.")
    if (options.partners and len(paired) != 4) or (any(sides) and not said):
        players = ", ".join(quote(side[0]) for side in sides if side) or "players with no names"
        raise ParseError(
            f"Nothing says who are partners among {players}. Write each team's name with its two "
            "players, or if each plays alone, choose the solo rules.",
            missing="partners",
        )
    return said.pop() if said else 2


def _by_compass(sides: Sequence[Sequence[str]]) -> list[int] | None:
    """Return the sides clockwise, if three are points. The fourth may be in another language."""
    found = []
    for side in sides:
        names = [word for name in map(key, side) for word in (name, *_BRACKETS.findall(name))]
        points = {_COMPASS_POINTS[name] for name in names if name in _COMPASS_POINTS}
        found.append(points.pop() if len(points) == 1 else None)
    free = set(range(4)).difference(found)
    if len(sides) != 4 or len(free) > 1 or (free and None not in found):
        return None
    seats = [min(free) if point is None else point for point in found]
    return [seats.index((seats[0] + step) % 4) for step in range(4)]
