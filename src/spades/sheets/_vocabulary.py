"""What the text of one cell means: a figure, a label, a heading or a note.

Every word that the reader knows is here. Nothing here looks at where a cell stands.
"""

import re
import unicodedata

# Every column and entry has a kind. Those that belong to a side are either used, to work out the
# score, or checked against it. "team bid" and "team tricks" stand beside the players' own figures.
BIDS = ("bid", "bid/tricks")
FIGURES = (*BIDS, "tricks", "docked", "adjustment")
USED = (*FIGURES, "blind")
CHECKED = ("score", "bags", "team bid", "team tricks", "nil")
# These say only which hand, match or side a row is, so nothing is left to check in them.
LABELS = ("hand", "game", "player", "seat", "team", "total", "average")
# The kinds that are neither used nor checked are these:
#
#   hand, game           The number of the hand, and the number or name of the match.
#   occasion, index      A date or a table, and a count of rows. They may hint at a new match.
#   player, seat, team   Whose row it is, where each side has a row.
#   name                 A side's name, where each hand has a row.
#   total, average       The label of such a row.
#   note, remark         Text beside a hand, and text on a line of its own.
#   passed               What cannot bear on the score, such as the dealer.
#   unknown, ignored     A column that no heading explains, and one that the caller left out.
#
# One column of these three kinds becomes "hand", and the likeliest comes first.
COUNTS = ("hand", "round", "number")


# Figures and labels

_BID = r"(?:blind\ |double\ )?[^\s/+]++"
# This reads "4/5", and at its longest "nil+5/0+7 docked 1 -30".
BID_TRICKS = re.compile(
    rf"""(?P<bid>{_BID}(?:\ ?\+\ ?{_BID})?) \ ?/\ ? (?P<tricks>[0-9.]++(?:(?:\+|\ \+\ )[0-9.]++)?)
    (?:\ docked\ (?P<less>[0-9.]++))?
    (?:\ (?P<points>[-+−–][0-9.]++))?
    (?:\ |$)""",
    re.IGNORECASE | re.VERBOSE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|[a-z]+ber)?"
DATE = re.compile(
    r"\b(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?(?:/\d\d?/|-\d\d?-|\.\d\d?\.)\d\d(?:\d\d)?"
    rf"|(?i:\d\d?[- ]{_MONTH}(?:-\d+)?\b|{_MONTH}[- ]\d\d?\b))(?![-/]?\d)"
)
TIME = re.compile(r"(?i)T?\d\d?:\d\d[:.\d]*+(?: ?[ap]m)?")
HAND = re.compile(
    r"(?i:(?:hand|round|deal|rd|no\.?|[hr])? ?#? ?([0-9]{1,9}+)(?:st|nd|rd|th|[.:)])?)"
)
TOTAL = re.compile(
    r"(?i:(?:(?:grand |sub ?|final |(?:game|match) (?:\d+ )?)?totals?|sum|final"
    r"|(?P<average>average|avg\.?|mean))(?: (?:scores?|points|tricks|books))?:?)"
)
# A spreadsheet has no value for these cells: errors, and formulas that it never worked out.
NO_VALUE = re.compile(r"#(?:[A-Z/0_]++[!?]|N/A)$|Err:\d+$|=[-+($']*\w")
# These are the ways to say yes and no.
MARKS = dict.fromkeys(["true", "yes", "y", "x", "1", "✓", "✔"], True)
MARKS |= dict.fromkeys(["false", "no", "n", "0", "none"], False)

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen"
)
_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {"nello": "nil"}
_FIGURE = re.compile(
    rf"(?i)(?>[\W\d_]*\d|(?:blind\W?)?(?:nil|board|{'|'.join(_WORDS)}|\d+)\b)"
    r"(?! ?(?!docked)[^\W\d])"  # No word may follow, since "4 Aces" is a name.
)


def key(name: str) -> str:
    """Return one spelling for a name, however it was typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def spell_figure(cell: str) -> str:
    """Return one spelling for "Six" and "6,0", and for -30 and the accountant's (30)."""
    if cell.isascii() and cell.isdigit():
        return cell
    text = re.sub("[a-z]+", lambda word: _WORDS.get(word[0], word[0]), key(cell))
    return re.sub(r"^\((.*)\)$|^[−–—](.*)", r"-\1\2", re.sub("[.,]00?$", "", text))


def is_figure(cell: str) -> bool:
    """Say whether a cell is meant as a number or a bid, though it may be a bad one.

    A date counts, because a spreadsheet makes one of "5/7".
    """
    return cell.isdigit() or bool(_FIGURE.match(cell) or DATE.fullmatch(cell))


def hand_number(cell: str) -> int | None:
    """Return the 3 of "3", "#3", "3rd" or "Hand three"."""
    label = HAND.fullmatch(spell_figure(cell))
    return int(label[1]) if label else None


def holds_a_hand(text: str) -> bool:
    """Say whether text has enough figures in it to be a hand's bids and tricks."""
    return len(re.findall(r"(?i)\d++(?:\.\d+)?|\bnil\b", TIME.sub("", DATE.sub("", text)))) >= 4


# Headings

_LONGEST_HEADING = 200
_NUMBERED = r"(?: ?#| no| num| number| id)?"
# Each of these is the whole heading of a column that belongs to no side.
_TABLE_HEADINGS = {
    "hand": rf"(?:hands?|deal|hd){_NUMBERED}",
    "round": rf"(?:rounds?|rd|rnd){_NUMBERED}",
    "number": r"#|no|nr|num|number",
    "game": rf"(?:game|match){_NUMBERED}",
    "occasion": rf"date|day|date ?time|time ?stamp|(?:created|played) (?:at|on)|table{_NUMBERED}",
    "index": r"id|index|row(?: ?id)?",
    "note": r"notes?|comments?|remarks?",
    "passed": r"dealer|dealt by|time",
}
# Where each side has a row of its own, these columns say whose row it is.
WHOSE_HEADINGS = {
    "player": rf"(?:player|person)(?: ?name|{_NUMBERED})|name|who",
    "seat": r"seat|position",
    "team": rf"(?:team|side|pair|partnership)(?: ?name|{_NUMBERED})",
}
_SO_FAR = "(?:(?:running|cumulative|round|hand|game|final|total|new)[ _]?){0,2}"
_TAKEN = "took|taken|won|made|got|actual"
_TRICKS = f"(?:(?:tricks?|books?)(?:[ _]?(?:{_TAKEN}))?|{_TAKEN})"
# Each of these stands in a heading beside the name of a side.
_SIDE_HEADINGS = {
    "bid/tricks": f"bids? ?[-/&] ?{_TRICKS}",
    "tricks/bid": f"{_TRICKS} ?[-/&] ?bids?",
    "adjustment": "(?:score[ _])?(?:adjustments?|adjusted|adjust|adj)",
    "docked": f"(?:{_TRICKS}[ _])?docked(?:[ _]{_TRICKS})?",
    "team tricks": "(?:made[ _]bid|bid[ _]made)$",
    "bid": "(?:(?:total|tricks?|books?)[ _]?)?bids?",
    "team bid": "contract$",
    "tricks": f"(?:total[ _]?)?{_TRICKS}",
    "bags": f"{_SO_FAR}(?:(?:sand ?)?bags?|over ?tricks)(?:[ _]total)?",
    "score": rf"{_SO_FAR}(?:(?:score|points|pts)(?:[ _]total)?|totals?|\+/-)",
    "nil": r"nil\??$",
    "blind": r"blind\??$",
}
# A line such as "Hand,1,2", "Round 1,,Round 2" or "Us bid,5,6" shows a hand in each column.
HANDS_ACROSS = re.compile(
    r"(?im)^[^\d#\n]{0,60}\b(?:(?:hand|round)s?[,;|\t ]+1[,;|\t ]+2\b(?!/)"
    r"|(hand|round) ?1\b[^\n]{0,200}[,;|\t] ?\1 ?2\b|bids?(?:[,;|\t ]+(?:\d+|nil)\b){2})"
)
# A word may also start or end where the case changes, as in "AnnBid".
_SIDE_WORD = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{})(?![^\W\d_A-Z])".format(
        "|".join(f"({words})" for words in _SIDE_HEADINGS.values())
    )
)


def whole_heading_kind(heading: str, kinds: dict[str, str]) -> str | None:
    """Return the first of these kinds whose pattern is the whole heading."""
    words = heading.casefold().replace("_", " ").rstrip(".:")
    return next((kind for kind, pattern in kinds.items() if re.fullmatch(pattern, words)), None)


def read_heading(heading: str) -> tuple[str, str]:
    """Return a heading's kind and the side's name in it. A bare name is of the kind "unknown"."""
    if len(heading) > _LONGEST_HEADING:
        return "unknown", heading
    if kind := whole_heading_kind(heading, _TABLE_HEADINGS):
        return kind, ""
    # Only the last such word counts. An earlier one is in the name, as in "Book Club bid".
    for word in list(_SIDE_WORD.finditer(heading))[-1:]:
        name = f"{heading[: word.start()]} {heading[word.end() :]}"
        name = " ".join(re.sub(r"_|[(\[]\s*[)\]]", " ", name).split()).strip(" -–:./#?")
        name = re.sub(r"(?i)['’]s$|^by |^team$|^is$|^[(\[](.*)[)\]]$", r"\1", name)
        if not re.search(r"(?i)\b(nil|blind)$", name):  # "Us nil bid" is not the bid of "Us nil".
            return list(_SIDE_HEADINGS)[(word.lastindex or 0) - 1], name
    return "unknown", heading


# Notes and remarks

_GAME = re.compile(
    r"\b(?:(?:game|match) ?(?:#|no\.?)? ?(?:\d|[a-h]\b(?! \w))|rematch"
    r"|(?:new|next|another|second|third|fourth|\d+(?:nd|rd|th)) (?:game|match))"
)
# These words may set hands at another table, on another day or between other teams.
OCCASION = re.compile(
    r"(?i)\b(?:(?:week|night|day|session|round) ?#?\d|table|vs?\b|versus|against"
    r"|(?:new|next) (?:team|partner|day|night|week)"
    rf"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)| (?:&|and) |(?<!on ){DATE.pattern}"
)
# These say that a hand may not count as it is written.
VOID = re.compile(
    r"(?i)\b(?:void(?! in| of)|cancel|annul|invalid|mis-?dea?l|re-?dea?l|re-?play|re-?do\b|do-?over"
    r"|scratch|scrap|str(?:uck|ike)|cross(?:ed)? out|thr[oe]wn? (?:it )?(?:in|out)|forfeit|abandon"
    r"|ignore|disregard|exclude|uncounted|duplicate|example|typo|should (?:be|read|say)|warm.?up"
    r"|practi[cs]e(?! night| game| match)"
    r"|(?:no|not|never|\w+n['’]?t) (?:to )?(?:be )?(?:count|scor))"
)
# These speak of points or tricks that were given or taken away.
FINE = re.compile(
    r"(?i)\b(?:reneg(?!ade)|revok|(?<!bag )(?<!bags )penal|fined|fine\b(?! [a-z])"
    r"|fine (?:of|for|on)\b|dock|deduct|subtract|adjust|award|handicap|(?<!nil )bonus|doubled"
    r"|double (?:point|score))"
)
NIL = re.compile(r"(?i)\b(?:nil+s?|nello)\b")
BLIND = re.compile(r"(?i)\bblind\b")
# The group is a number of points. It has a sign, stands alone, is won or lost, or follows "nil".
POINTS = re.compile(
    r"(?i)(?:(?<![\w)])[-+−–]|^\(?(?=\d{1,3}\)?$)|\b(?=\d++ (?:points |pts )?off\b)"
    r"|\b(?:minus|plus|less|los[et]s?|adds?|added|gets?|gave|gives?) (?:us |them )?"
    r"|\bnil\b(?:\W|is|worth|bonus)*+(?=\d\d))(\d{1,9}+)(?! bags?\b)"
)
# A title or a remark may state these rules. The group is the rule's value, and is empty for none.
_IS = r"(?:\W|is|are|worth|bonus|score)*+"
RULES = {
    "target": re.compile(rf"(?i)\b(?:target|(?:play\w*|game|first|race) to){_IS}(\d{{3,9}})"),
    "blind_nil_bonus": re.compile(rf"(?i)\bblind nils?\b{_IS}(\d{{2,9}})"),
    "nil_bonus": re.compile(rf"(?i)\bnils?\b{_IS}(\d{{2,9}})"),
    "bag_limit": re.compile(r"(?i)\bno (?:sand)?bag()"),
    "bag_penalty": re.compile(rf"(?i)\bbag(?:s| penalty)\b{_IS}((?!1\d\b)\d{{2,9}})"),
}
# These name each kind of ScoreItem, and so say what a number beside them is.
ITEMS = dict.fromkeys(["contract", "tricks"], r"\b(?:set|made|contract)\b")
ITEMS |= {"nil": "nil", "blind_nil": "nil", "bags": "bag", "bag_penalty": "bag"}


def may_score(heading: str, cell: str) -> bool:
    """Say whether a cell under an unknown heading is more than plain words, and so may score."""
    is_mark = is_figure(cell) or spell_figure(cell) in MARKS or any(map(str.isdigit, cell))
    return is_mark or any(each.search(f"{heading} {cell}") for each in (VOID, FINE, NIL, BLIND))


def names_a_game(text: str) -> bool:
    """Say whether text has words such as "Game 2" or "rematch" in it."""
    is_likely = "game" in text.lower() or "match" in text.lower()  # Spelling every note is slow.
    return is_likely and bool(_GAME.search(spell_figure(text)))
