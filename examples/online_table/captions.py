"""The words that tell one client what is happening. They come from its own view and events."""

from collections.abc import Iterable, Sequence

from store import Record

from spades import BLIND_NIL, Card, Phase, PlayerView, RuleSet, events

NO_BREAK = "\N{NO-BREAK SPACE}"


def titles(record: Record) -> list[str]:
    """Return what each seat is called."""
    titles = []
    for number, player in enumerate(record.players, start=1):
        if player is None:
            titles.append(f"Bot {number}" if record.state.step else "Empty")
        else:  # Nobody may be called "You", as the story uses that for whoever reads it.
            titles.append(f"Player {number}" if player.name.lower() in ("", "you") else player.name)
    return titles


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def dotted(parts: Iterable[object]) -> str:
    """Join the parts that are not empty, in a line that can break only between them."""
    return f"{NO_BREAK}· ".join(NO_BREAK.join(str(part).split()) for part in parts if part)


def goal(rules: RuleSet) -> str:
    """List the limits at which the match ends."""
    limits = {
        "Playing to {}": rules.target,
        "out at {}": rules.floor,
        "out at {} sets": rules.set_limit,
        "out at {} sets in a row": rules.set_streak_limit,
        "ends after hand {}": rules.max_hands,
    }
    return " · ".join(text.format(limit) for text, limit in limits.items() if limit is not None)


def progress(view: PlayerView, seat: int) -> str:
    """Say what a seat has bid and won."""
    bid, rules = view.bids[seat], view.rules
    parts = ["face down"] if view.face_down[seat] else []
    if view.phase is Phase.DRAWING:
        parts.append(f"holds {view.hand_sizes[seat]} of {rules.tricks_per_hand}")
    if bid is not None:
        unseen = view.bid_unseen[seat] and not rules.is_nil(bid)
        parts.append(f"bid {rules.bid_name(bid)}{' unseen' if unseen else ''}")
    if view.tricks or view.phase is Phase.PLAYING:
        parts.append(f"won {view.tricks_won[seat]}")
    return dotted(parts)


def status(view: PlayerView, names: Sequence[str], latest: events.Event) -> str:
    """Say what the table is waiting for, or how the match ended."""
    if isinstance(latest, events.MatchWon | events.ThrownIn):
        return events.describe(latest, names=names)
    if view.turn is None:
        return f"Hand {view.hand_number} is over. The next deal is coming."
    tasks = {Phase.DRAWING: "draw", Phase.BIDDING: "bid"}
    task = tasks.get(view.phase, "play" if view.trick else "lead")
    partner = view.rules.partner_of(view.turn)
    if view.phase is Phase.PASSING and partner is not None:
        size = max(view.rules.pass_size(view.bids[seat]) for seat in (view.turn, partner))
        left = size - view.pass_counts[view.turn]
        cards = count(left, "more card" if left < size else "card")
        task = f"give {cards} to {'you' if partner == view.seat else names[partner]}"
    if view.turn == view.seat:
        return f"Your turn to {task}."
    return f"Waiting for {names[view.turn]} to {task}."


def note(view: PlayerView, story: Sequence[events.Event], names: Sequence[str]) -> str:
    """Answer the question that a new player is most likely to have just now."""
    if view.seat is None or view.turn is None:
        return _tie(view)
    if view.face_down[view.seat]:
        return _why_face_down(view)
    # On a phone, the buttons of the draw and the bids lie over the story.
    drawn = [each for each in story if isinstance(each, events.CardDrawn) and each.card]
    if drawn and view.hand and view.phase is not Phase.PLAYING:
        return events.describe(drawn[-1], names=names)
    if view.offered is not None:
        return "Keep this card and lose the next, or discard it and take the next."
    if view.phase is Phase.PLAYING and all(bid is None for bid in view.bids):
        return "This hand bids itself: take all the tricks that you can."
    if view.tricks:
        return ""
    if _blind_contract_has_lapsed(view, view.rules.team_of(view.seat)):
        return "The blind contract has lapsed, so your team's bids count as ordinary ones."
    if view.legal_bids and view.rules.min_team_bid:
        return f"Your team must bid {view.rules.min_team_bid} or more in all."
    if view.passed or view.received:
        return f"{_swapped('gave', view.passed)} {_swapped('got', view.received)}".strip()
    return _tie(view)


def _tie(view: PlayerView) -> str:
    """Explain why a match goes on after it has reached a limit. Only a tie makes it do so."""
    rules, hands = view.rules, len(view.rows)
    figures = max(view.scores), hands, max(view.sets), max(view.set_streaks)
    limits = rules.target, rules.max_hands, rules.set_limit, rules.set_streak_limit
    reached = any(limit and figure >= limit for figure, limit in zip(figures, limits, strict=True))
    fallen = hands and rules.floor is not None and min(view.scores) <= rules.floor
    first_hand = view.rows[0].score.teams if hands == 1 else ()
    short = any(sum(team.tricks) < rules.first_hand_min_tricks for team in first_hand)
    tied = (reached or fallen or short) and not view.ending
    return "The match would have ended in a tie, so play goes on." if tied else ""


def _blind_contract_has_lapsed(view: PlayerView, team: int) -> bool:
    """Say whether the team bid a number unseen, but has not made a blind contract of it."""
    seats = view.rules.seats_of(team)
    tried = any(view.bid_unseen[seat] and view.bids[seat] is not BLIND_NIL for seat in seats)
    settled = view.rules.blind_bid_min and not any(view.face_down[seat] for seat in seats)
    return bool(tried and settled) and not view.blind_contracts[team]


def _why_face_down(view: PlayerView) -> str:
    rules = view.rules
    offers = [rules.bid_name(BLIND_NIL)] if BLIND_NIL in view.blind_bids else []
    lapsed, when = "", "while your cards are face down"
    if any(bid is not BLIND_NIL for bid in view.blind_bids):
        doubled = "stakes" if rules.double_blind_set else "points"
        least = f"{rules.blind_bid_min} or more{' as a team' * rules.has_partners}"
        offers.append(f"a blind {least} for double {doubled}")
        when = "if both bid unseen" if rules.has_partners else "before you look"
    elif rules.blind_bid_min is not None:
        lapsed = "The blind contract has lapsed. "
    if not offers:
        return f"{lapsed}You have no blind bid left, so look at your cards."
    behind = rules.blind_nil_threshold
    who = f"You trail by {behind} or more, so you" if behind and not lapsed else "You"
    return f"{lapsed}{who} may bid {', or '.join(offers)} {when}."


def _swapped(verb: str, cards: Sequence[Card]) -> str:
    return f"You {verb} the {' and the '.join(card.name for card in cards)}." if cards else ""
