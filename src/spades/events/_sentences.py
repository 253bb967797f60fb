"""Events in English."""

from collections.abc import Sequence
from typing import assert_never

from spades._cards import Card
from spades._input import seat_names
from spades._rulebook.ending import DEEDS, Ending
from spades._ruleset.ruleset import RuleSet, read_rules
from spades._scoresheet.scoreboard import ScoreRow
from spades.events import _kinds as kinds
from spades.events._kinds import Event

_OWN_DOING = {
    Ending.RESIGNATION: "by resignation",
    Ending.BOSTON: "by taking every trick",
    Ending.TARGET: "by reaching the target",
    Ending.MAX_HANDS: "on points after the last hand",
}


def describe(
    event: Event, *, names: Sequence[str] | None = None, rules: RuleSet | None = None
) -> str:
    """Put an event in a sentence to show or read aloud, with a name for each seat.

    The seats are points of the compass by default. One named "You" gets its own verbs. ``rules`` is
    for an event that you made yourself without any.

    >>> describe(kinds.CardPlayed(1, Card.parse("3S"), trumped=True, step=7))
    'West trumps with the 3 of spades.'
    """
    rules = event.rules if rules is None else read_rules(rules)
    who = _Speakers(rules, seat_names(names, rules.players))
    match event:
        case kinds.Dealt(number, dealer):
            return f"{who.seat(dealer, 'deals', 'deal')} hand {number}."
        case kinds.CardDrawn(seat, True, card, discard):
            seen = "" if discard is None else f", and {_the(discard)} is discarded"
            return f"{who.seat(seat, 'keeps', 'keep')} {_the(card)}{seen}."
        case kinds.CardDrawn(seat, _, card, discard):
            taken = "the next" if card is None else _the(card)
            return f"{who.seat(seat, 'discards', 'discard')} {_the(discard)} for {taken}."
        case kinds.Looked(seat):
            return f"{who.seat(seat, 'looks', 'look')} at the cards."
        case kinds.BidMade(seat, bid):
            return f"{who.seat(seat, 'bids', 'bid')} {rules.bid_name(bid)}."
        case kinds.ThrownIn():
            return "Too few tricks were bid, so the hand is thrown in."
        case kinds.CardPassed(seat, to, card):
            return f"{who.seat(seat, 'passes', 'pass')} {_the(card)} to {who.name(to)}."
        case kinds.CardPlayed(seat, card, trumped):
            verbs = ("trumps with", "trump with") if trumped else ("plays", "play")
            return f"{who.seat(seat, *verbs)} {_the(card)}."
        case kinds.SpadesBroken():
            return "Spades are broken."
        case kinds.TrickWon(seat):
            return f"{who.seat(seat, 'wins', 'win')} the trick."
        case kinds.NilFailed(seat):
            return f"{who.seat(seat, 'fails', 'fail')} to make {'Blind ' * event.blind}Nil."
        case kinds.ContractMade(team):
            return f"{who.team(team, 'makes', 'make')} the contract."
        case kinds.ContractSet(team):
            return f"{who.team(team, 'is', 'are')} set."
        case kinds.HandScored(row):
            return _scores(who, row)
        case kinds.Resigned(seat):
            return f"{who.seat(seat, 'resigns', 'resign')}."
        case kinds.TakenBack():
            return "Play is taken back."
        case kinds.MatchWon(team):
            return f"{who.team(team, 'wins', 'win')} the match{_why(who, event)}."
    assert_never(event)


class _Speakers:
    """This puts a seat or a team in words, with the form of a verb that agrees with it."""

    def __init__(self, rules: RuleSet, names: Sequence[str]) -> None:
        self.rules = rules
        self._names = names

    def name(self, seat: int) -> str:
        self.rules.team_of(seat)  # This refuses an event from a match under other rules.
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


def _scores(who: _Speakers, row: ScoreRow) -> str:
    sentences = []
    for team, points in enumerate(row.score.points):
        verbs = ("loses", "lose") if points < 0 else ("scores", "score")
        total = f"for a total of {row.scores[team]}"
        sentences.append(f"{who.team(team, *verbs)} {abs(points)}, {total}.")
    return " ".join(sentences)


def _why(who: _Speakers, won: kinds.MatchWon) -> str:
    """Say who did what to end the match, and add that the score decided it, if it did."""
    teams, ending, culprits = who.rules.teams, won.ending, won.caused_by
    if ending in _OWN_DOING and not culprits[1:]:
        return f" {_OWN_DOING[ending]}"
    if len(culprits) == teams and who.rules.has_partners:
        doers = "both teams"
    else:
        seats = [seat for team in culprits for seat in who.rules.seats_of(team)]
        doers = " and ".join(map(who.name, seats)) or "a team"
    if not culprits or (won.team not in culprits and len(culprits) == teams - 1):
        how = ""
    elif ending in (Ending.TARGET, Ending.FLOOR):
        how = f" with the {'higher' if teams == 2 else 'highest'} score"
    else:
        how = " on points"  # A team that is out may have more.
    return f"{how}, as {doers} {DEEDS[ending].format(who.rules)}"
