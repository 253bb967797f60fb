"""What a column's heading says: the kind of figure under it, and whose it is."""

import re
from itertools import pairwise

_LONGEST_HEADING = 200
_COUNTED = r"(?: ?#| no| num| number| id)?"
_OF_THE_TABLE = {
    "hand": rf"(?:hands?|deal|hd){_COUNTED}",
    "round": rf"(?:rounds?|rd|rnd){_COUNTED}",
    "number": r"#|no|nr|num|number",
    "game": rf"(?:game|match){_COUNTED}",
    "occasion": rf"date|day|date ?time|time ?stamp|table{_COUNTED}",
    "notes": r"notes?|comments?|remarks?",
    "passed": r"dealer|dealt by|time",
}
_SO_FAR = r"(?:(?:running|cumulative|round|hand|game|final)[ _]?)?"
_WORDS = {
    "adjustment": "adjustments?|adjusted|adjust|adj",
    "docked": "docked",
    "bags": rf"{_SO_FAR}(?:(?:sand ?)?bags?|over ?tricks)",
    "score": rf"{_SO_FAR}(?:score|points|pts|\+/-)",
    "bid": "bids?",
    "tricks": "tricks?|books?|took|taken|won|made|got|actual",
    "total": rf"{_SO_FAR}totals?",
}
# A word may also start or end where the case changes, as in "AnnBid".
_WORD = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{})(?![^\W\d_A-Z])".format(
        "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items())
    )
)


def read_heading(heading: str) -> tuple[str, str]:
    """Its kind, which is "unknown" for a bare name, and the name of the side in it."""
    if len(heading) > _LONGEST_HEADING:
        return "unknown", heading
    plain = heading.casefold().replace("_", " ").rstrip(".:")
    for kind, words in _OF_THE_TABLE.items():
        if re.fullmatch(words, plain):
            return kind, ""
    # Only the last run of such words counts. An earlier one is in the name, as in "Book Club bid".
    run = list(_WORD.finditer(heading))
    while any(heading[a.end() : b.start()].strip(" _/-&") for a, b in pairwise(run)):
        del run[0]
    if not run:
        return "unknown", heading
    start, end = run[0].start(), run[-1].end()
    name = _tidy(f"{heading[:start]} {heading[end:]}")
    kind = _kind([str(word.lastgroup) for word in run], heading[start:end].lower())
    if kind == "unknown" or re.search(r"(?i)\b(nil|blind)$", name):
        return "unknown", heading
    return kind, name


def _kind(kinds: list[str], words: str) -> str:
    if set(kinds) == {"bid", "tricks"} and re.search("[-/&]", words):
        return "entry" if kinds[0] == "bid" else "reversed"
    kind = min(kinds, key=list(_WORDS).index)
    # Docked points are no tricks, and an adjusted score is no adjustment.
    if {"score", "total"} & set(kinds) and kind in ("docked", "adjustment"):
        return "adjustment" if "adjustment" in words else "unknown"
    return "score" if kind == "total" else kind


def _tidy(name: str) -> str:
    name = " ".join(re.sub(r"_|[(\[]\s*[)\]]", " ", name).split()).strip(" -–:./#")
    return re.sub(r"(?i)['’]s$|^by |^team$|^[(\[](.*)[)\]]$", r"\1", name)
