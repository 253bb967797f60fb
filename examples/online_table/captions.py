"""What is happening, in words, for one client. All of it comes from that client's view."""

from collections.abc import Iterable, Sequence

from store import Record

from spades import BLIND_NIL, Card, Phase, PlayerView, RuleSet, events


def titles(record: Record) -> list[str]:
    """What each seat is called."""
    titles = []
    for number, player in enumerate(record.players, start=1):
        if player is None:
            titles.append(f"Bot {number}" if record.state.step else "Empty")
        else:  # In the story, "You" is whoever reads it.
            titles.append(f"Player {number}" if player.name.lower() in ("", "you") else player.name)
    return titles


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def dotted(parts: Iterable[object]) -> str:
    """The parts that are not empty, in a line that breaks only between them."""
    return " · ".join("\N{NO-BREAK SPACE}".join(str(part).split()) for part in parts if part)


def goal(rules: RuleSet) -> str:
    """The limits at which the match ends."""
    limits = {
        "Playing to {}": rules.target,
        "out at {}": rules.floor,
        "out at {} sets": rules.set_limit,
        "out at {} sets in a row": rules.set_streak_limit,
        "{} hands": rules.max_hands,
    }
    return " · ".join(text.format(limit) for text, limit in limits.items() if limit is not None)


def progress(view: PlayerView, seat: int) -> str:
    """What a seat has bid and won."""
    bid, rules = view.bids[seat], view.rules
    parts = ["face down"] if view.face_down[seat] else []
    if bid is not None:
        unseen = view.bid_unseen[seat] and not rules.is_nil(bid)
        parts.append(f"bid {rules.bid_name(bid)}{' unseen' if unseen else ''}")
    if view.tricks or view.phase is Phase.PLAYING:
        parts.append(f"won {view.tricks_won[seat]}")
    return dotted(parts)


def status(view: PlayerView, names: Sequence[str], latest: events.Event) -> str:
    """What the table is waiting for, or how the match ended."""
    if isinstance(latest, events.MatchWon | events.ThrownIn):
        return events.describe(latest, rules=view.rules, names=names)
    if view.turn is None:
        return f"Hand {view.hand_number} is over. The next deal is coming."
    task = "bid" if view.phase is Phase.BIDDING else "play" if view.trick else "lead"
    partner = view.rules.partner_of(view.turn)
    if view.phase is Phase.PASSING and partner is not None:
        size = max(view.rules.pass_size(view.bids[seat]) for seat in (view.turn, partner))
        left = size - view.pass_counts[view.turn]
        cards = count(left, "more card" if left < size else "card")
        task = f"give {cards} to {'you' if partner == view.seat else names[partner]}"
    if view.turn == view.seat:
        return f"Your turn to {task}."
    return f"Waiting for {names[view.turn]} to {task}."


def note(view: PlayerView) -> str:
    """Whatever a newcomer would ask about just now."""
    if view.turn is None:
        return ""
    if view.seat is not None and view.face_down[view.seat]:
        return _why_face_down(view.rules)
    if view.legal_bids and view.rules.min_team_bid:
        return f"Your team must bid {view.rules.min_team_bid} or more in all."
    if (view.passed or view.received) and not view.tricks:
        return f"{_swapped('gave', view.passed)} {_swapped('got', view.received)}".strip()
    if view.phase is Phase.PLAYING and all(bid is None for bid in view.bids):
        return "This hand bids itself: take all the tricks that you can."
    return ""


def _why_face_down(rules: RuleSet) -> str:
    offers = [] if rules.blind_nil_bonus is None else [rules.bid_name(BLIND_NIL)]
    if rules.blind_bid_min is not None:
        offers.append(f"a blind {rules.blind_bid_min} or more{' as a team' * rules.has_partners}")
    behind = rules.blind_nil_threshold
    who = f"You trail by {behind} or more, so you" if behind else "You"
    return f"{who} may bid {' or '.join(offers)} while your cards are face down."


def _swapped(verb: str, cards: Sequence[Card]) -> str:
    return f"You {verb} the {' and the '.join(card.name for card in cards)}." if cards else ""
