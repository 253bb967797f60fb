"""Events in English."""

from collections.abc import Sequence
from typing import assert_never

from spades._cards import Card
from spades._names import seat_names
from spades._rulebook.ending import Ending
from spades._ruleset.reading import read_rules
from spades._ruleset.ruleset import ZIPI_CLASSIC, RuleSet
from spades._scoresheet.scoreboard import ScoreRow
from spades.events import _kinds as kinds
from spades.events._kinds import Event

_WHY = {
    Ending.RESIGNATION: "by resignation",
    Ending.BOSTON: "by taking every trick",
    Ending.SETS: "as a team has been set too often",
    Ending.FIRST_HAND: "as a team took too few tricks in the first hand",
    Ending.TARGET: "by reaching the target",
    Ending.FLOOR: "as a team has fallen to the floor",
    Ending.MAX_HANDS: "on points after the last hand",
}


def describe(
    event: Event, *, rules: RuleSet = ZIPI_CLASSIC, names: Sequence[str] | None = None
) -> str:
    """A sentence to show or read aloud, given the match's rules and a name for each seat.

    The seats are South, West, North and East by default. One named "You" gets its own verbs.

    >>> describe(kinds.CardPlayed(1, Card.parse("3S"), trumped=True, step=7))
    'West trumps with the 3 of spades.'
    """
    table = _Table(read_rules(rules), seat_names(names, rules.players))
    match event:
        case kinds.Dealt(number, dealer):
            return f"{table.seat(dealer, 'deals', 'deal')} hand {number}."
        case kinds.Looked(seat):
            return f"{table.seat(seat, 'looks', 'look')} at the cards."
        case kinds.BidMade(seat, bid):
            return f"{table.seat(seat, 'bids', 'bid')} {rules.bid_name(bid)}."
        case kinds.ThrownIn():
            return "Too few tricks were bid, so the hand is thrown in."
        case kinds.CardPassed(seat, to, card):
            return f"{table.seat(seat, 'passes', 'pass')} {_the(card)} to {table.name(to)}."
        case kinds.CardPlayed(seat, card, trumped):
            verbs = ("trumps with", "trump with") if trumped else ("plays", "play")
            return f"{table.seat(seat, *verbs)} {_the(card)}."
        case kinds.SpadesBroken():
            return "Spades are broken."
        case kinds.TrickWon(seat):
            return f"{table.seat(seat, 'wins', 'win')} the trick."
        case kinds.NilFailed(seat):
            return f"{table.seat(seat, 'fails', 'fail')} to make Nil."
        case kinds.ContractMade(team):
            return f"{table.team(team, 'makes', 'make')} the contract."
        case kinds.ContractSet(team):
            return f"{table.team(team, 'is', 'are')} set."
        case kinds.HandScored(row):
            return _scores(table, row)
        case kinds.Resigned(seat):
            return f"{table.seat(seat, 'resigns', 'resign')}."
        case kinds.MatchWon(team, ending):
            return f"{table.team(team, 'wins', 'win')} the match {_WHY[ending]}."
    assert_never(event)


class _Table:
    """Puts a subject with the verb that agrees: the first for one player, or else the second."""

    def __init__(self, rules: RuleSet, names: Sequence[str]) -> None:
        self.rules = rules
        self._names = names

    def name(self, seat: int) -> str:
        self.rules.team_of(seat)  # Refuses an event from a match under other rules.
        return "you" if self._names[seat].lower() == "you" else self._names[seat]

    def seat(self, seat: int, singular: str, plural: str) -> str:
        name = self.name(seat)
        return f"You {plural}" if name == "you" else f"{name} {singular}"

    def team(self, team: int, singular: str, plural: str) -> str:
        first, *others = sorted(self.rules.seats_of(team), key=lambda s: self.name(s) != "you")
        if not others:
            return self.seat(first, singular, plural)
        return self.seat(first, *[f"and {self.name(others[0])} {plural}"] * 2)


def _the(card: Card | None) -> str:
    return "a card" if card is None else f"the {card.name}"


def _scores(table: _Table, row: ScoreRow) -> str:
    sentences = []
    for team, points in enumerate(row.score.points):
        verbs = ("loses", "lose") if points < 0 else ("scores", "score")
        total = f"for a total of {row.scores[team]}"
        sentences.append(f"{table.team(team, *verbs)} {abs(points)}, {total}.")
    return " ".join(sentences)
