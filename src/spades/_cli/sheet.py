"""Reading hands written as ``bid/tricks``, and sheets of them."""

import re
from collections.abc import Sequence

import spades
from spades import InvalidScoreError, ParseError, RuleSet, Scoreboard

_SEPARATORS = re.compile(r'[\s,;"]+')
_TWO_WORD_BID = re.compile(r"(blind|double) nil", re.IGNORECASE)
_ENTRY = re.compile(r"([^/]+)/([0-9]{1,9})")


def read_hand(line: str) -> tuple[list[str], list[int]]:
    """The bids and tricks on a line. Both are empty if it is blank or a comment."""
    text = _SEPARATORS.sub(" ", line.partition("#")[0]).replace(" /", "/").replace("/ ", "/")
    bids, tricks = [], []
    for entry in _TWO_WORD_BID.sub(r"\1-nil", text).split():
        match = _ENTRY.fullmatch(entry)
        if not match:
            raise ParseError(f"Cannot read {entry[:30]!r}: write bid/tricks, such as 4/5 or nil/0.")
        bids.append(match[1])
        tricks.append(int(match[2]))
    return bids, tricks


def score_sheet(
    text: str, rules: RuleSet, scores: Sequence[int] | None, bags: Sequence[int] | None
) -> Scoreboard:
    hands: dict[int, tuple[list[str], list[int]]] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            bids, tricks = read_hand(line)
        except ParseError as error:
            raise ParseError(f"Line {number}: {error}") from None
        if bids:
            hands[number] = bids, tricks
    try:
        return spades.score_match(hands.values(), rules=rules, scores=scores, bags=bags)
    except InvalidScoreError as error:
        if error.hand_number is None:
            raise
        raise InvalidScoreError(f"Line {list(hands)[error.hand_number - 1]}: {error}") from None
