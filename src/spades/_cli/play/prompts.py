"""What ``spades play`` asks, and what an answer means."""

import re
from collections.abc import Sequence
from itertools import groupby

import spades
from spades import (
    BLIND_NIL,
    DISCARD,
    KEEP,
    IllegalMoveError,
    Move,
    ParseError,
    Phase,
    PlayerView,
    Reason,
)

_BLIND_BID = re.compile(r"blind[- _]*([0-9]{1,3})", re.IGNORECASE)
_INITIALS = {"k": KEEP, "d": DISCARD}


def question(view: PlayerView) -> str:
    rules = view.rules
    if view.turn is None:
        return "Press Enter for the next deal."
    if view.hand is None:
        return f"{_blind_stakes(view)}Type {_blind_choices(view)}:"
    if view.phase is Phase.DRAWING:
        return "Keep it, or discard it and take the next (k or d):"
    if view.phase is Phase.BIDDING:
        choices = ["nil"] if any(map(rules.is_nil, view.legal_bids)) else []
        return f"Your bid ({' or '.join(choices + _span(_numbers(view)))}):"
    if view.phase is Phase.PASSING:
        size = max(rules.pass_size(view.bids[seat]) for seat in _your_team(view))
        return f"Pass a card to your partner ({len(view.passed) + 1} of {size}):"
    if view.can_claim:
        return "Your lead, or claim the rest:"
    return "Your card:" if view.trick else "Your lead:"


def can_only_look(view: PlayerView) -> bool:
    """Whether it is time to bid, face down, with nothing left to gain by that."""
    return view.turn is not None and view.hand is None and not view.blind_bids


def _blind_numbers(view: PlayerView) -> list[int]:
    return [bid for bid in view.blind_bids if isinstance(bid, int)]


def read_move(view: PlayerView, entry: str) -> Move:
    if view.phase is Phase.DRAWING and entry.lower() in _INITIALS:
        return _INITIALS[entry.lower()]
    blind = _BLIND_BID.fullmatch(entry)
    if blind and view.hand is not None:
        raise IllegalMoveError(Reason.ALREADY_LOOKED, "Your cards are face up: no bid is blind.")
    if blind and int(blind[1]) in view.blind_bids:
        return int(blind[1])
    try:
        move = int(blind[1]) if blind else spades.parse_move(entry, rules=view.rules)
    except ParseError as error:
        raise IllegalMoveError(Reason.MALFORMED, str(error)) from None
    # The rules allow an ordinary bid unseen, but at this prompt it can only be a slip.
    if view.hand is None and isinstance(move, int):
        message = f"Your cards are face down: type {_blind_choices(view)}."
        raise IllegalMoveError(Reason.MUST_LOOK_FIRST, message)
    return move


def _your_team(view: PlayerView) -> Sequence[int]:
    return view.rules.seats_of(view.rules.team_of(view.seat or 0))


def _numbers(view: PlayerView) -> list[int]:
    return [bid for bid in view.legal_bids if isinstance(bid, int) and not view.rules.is_nil(bid)]


def _span(numbers: Sequence[int], word: str = "") -> list[str]:
    """Each unbroken run of them, such as "1 to 3"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return [" to ".join(f"{word}{end}" for end in [*run[:1], *run[1:][-1:]]) for run in runs]


def _blind_stakes(view: PlayerView) -> str:
    rules, stakes = view.rules, ""
    if BLIND_NIL in view.legal_bids:
        stakes += f"Blind Nil wins or loses {rules.blind_nil_bonus}.\n"
    if _blind_numbers(view):
        who = "both partners bid blind" if rules.has_partners else "you bid it blind"
        stakes += f"A contract of {rules.blind_bid_min} or more scores double if {who}.\n"
    return stakes


def _blind_choices(view: PlayerView) -> str:
    blind_nil = ["blind nil"] if BLIND_NIL in view.legal_bids else []
    return ", or ".join(["look", *blind_nil, *_span(_blind_numbers(view), "blind ")])
