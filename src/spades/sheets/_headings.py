"""What a column's heading says: the kind of figure under it, and whose it is."""

import re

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
_SO_FAR = "(?:(?:running|cumulative|round|hand|game|final|total)[ _]?){0,2}"
_TAKEN = "took|taken|won|made|got|actual"
_TRICKS = f"(?:(?:tricks?|books?)(?:[ _]?(?:{_TAKEN}))?|{_TAKEN})"
_OF_A_SIDE = {
    "entry": f"bids? ?[-/&] ?{_TRICKS}",
    "reversed": f"{_TRICKS} ?[-/&] ?bids?",
    "adjustment": "(?:score[ _])?(?:adjustments?|adjusted|adjust|adj)",
    "docked": f"(?:{_TRICKS}[ _])?docked(?:[ _]{_TRICKS})?",
    "bid": f"(?:(?:total|{_TRICKS})[ _]?)?bids?",
    "tricks": f"(?:total[ _]?)?{_TRICKS}",
    "bags": f"{_SO_FAR}(?:(?:sand ?)?bags?|over ?tricks)(?:[ _]total)?",
    "score": rf"{_SO_FAR}(?:(?:score|points|pts)(?:[ _]total)?|totals?|\+/-)",
}
# A word may also start or end where the case changes, as in "AnnBid".
_WORD = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{})(?![^\W\d_A-Z])".format(
        "|".join(f"(?P<{kind}>{words})" for kind, words in _OF_A_SIDE.items())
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
    # Only the last such word counts. An earlier one is in the name, as in "Book Club bid".
    for word in list(_WORD.finditer(heading))[-1:]:
        name = _tidy(f"{heading[: word.start()]} {heading[word.end() :]}")
        if not re.search(r"(?i)\b(nil|blind)$", name):
            return str(word.lastgroup), name
    return "unknown", heading


def _tidy(name: str) -> str:
    name = " ".join(re.sub(r"_|[(\[]\s*[)\]]", " ", name).split()).strip(" -–:./#")
    return re.sub(r"(?i)['’]s$|^by |^team$|^[(\[](.*)[)\]]$", r"\1", name)
