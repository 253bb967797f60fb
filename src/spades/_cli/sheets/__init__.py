"""Reading a score sheet, written as ``bid/tricks`` or exported from a spreadsheet."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

import spades
from spades import HandFigures, InvalidScoreError, ParseError, RuleSet, Scoreboard
from spades._cli.sheets import notation, spreadsheet
from spades._cli.sheets.header import find_header
from spades._cli.streams import LONGEST_NAME

_MOST_LISTED = 8
_HAND_NUMBER = re.compile(r"\D*+([0-9]{1,9})(?:\.0)?\D*")
_FINE = re.compile(r"\b(fines?|penalt(y|ies))\b", re.IGNORECASE)


class Sheet:
    def __init__(self, text: str, rules: RuleSet) -> None:
        self._text = StringIO(text, newline=None).read()  # Every line now ends the same way.
        self._rules = rules
        opening = notation.find_opening(self._text, rules)
        self._header = None if opening else find_header(self._text, rules)
        self._opening = opening or notation.Opening()
        self._hand_lines: list[int] = []
        self._doubtful_lines: list[int] = []
        self.names = (self._header or self._opening).names
        if any(len(name) > LONGEST_NAME for name in self.names or []):
            raise ParseError(f"A name in the header is longer than {LONGEST_NAME} letters.")

    def score(self, **start: Any) -> Scoreboard:
        """Score the hands, from where the keywords of ``score_match`` say that the match stood."""
        try:
            board = spades.score_match(self._hands(), rules=self._rules, **start)
        except InvalidScoreError as error:
            if error.hand_number is None:
                raise
            line = self._hand_lines[error.hand_number - start.get("hands_played", 0) - 1]
            raise InvalidScoreError(f"Line {line}: {error}") from None
        if not board.rows:
            why = "" if self._header or "#" not in self._text else ", since # starts a comment"
            raise ParseError(f"The sheet has no hand to score{why}.")
        return board

    def in_seat_order(self, names: list[str]) -> list[str]:
        """Names that were given in the order of the columns."""
        order = self._header.order if self._header else []
        return [names[place] for place in order] if len(names) == len(order) else names

    def notes(self) -> Iterator[str]:
        """What scoring the sheet left out or assumed."""
        if self._header and self._header.other_columns:
            yield f"Columns left out: {_listed(self._header.other_columns)}."
            if any(map(_FINE.search, self._header.other_columns)):
                yield 'A fine counts only in an "adjustment" column, with its minus sign.'
        if self._doubtful_lines:
            yield f"Lines left out, though they hold figures: {_listed(self._doubtful_lines)}."
        if self._header and self._header.order != sorted(self._header.order):
            yield f"The seats are taken clockwise: {_listed(self.names or [])}."

    def _hands(self) -> Iterator[HandFigures]:
        if self._header:
            lines = spreadsheet.read_lines(self._text, self._header, self._rules.teams)
        else:
            lines = notation.read_lines(self._text, self._opening, self._rules)
        latest = -1
        for number, hand, doubtful, label in lines:
            if hand:
                if numbered := _HAND_NUMBER.fullmatch(label):
                    previous, latest = latest, int(numbered[1])
                    if latest <= previous:
                        raise ParseError(
                            f"Line {number}: Hand {latest} comes after hand {previous}. A sheet "
                            "is one match, with its hands in the order of play."
                        )
                self._hand_lines.append(number)
                yield hand
            elif doubtful:
                self._doubtful_lines.append(number)


def _listed(items: list[Any]) -> str:
    more = f" and {len(items) - _MOST_LISTED:,} more" if items[_MOST_LISTED:] else ""
    return ", ".join(map(str, items[:_MOST_LISTED])) + more
