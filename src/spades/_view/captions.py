"""A view in words: the captions of its picture, and its text, which is ASCII."""

from collections.abc import Sequence
from itertools import groupby

from spades._cards import Card, Rank, cards_text
from spades._game.records import Phase
from spades._names import seat_names
from spades._view.seen import Seen

_VERBS = {Phase.DRAWING: "draw", Phase.BIDDING: "bid", Phase.PASSING: "pass", Phase.PLAYING: "play"}


def table_text(view: Seen) -> str:
    rules, names = view.rules, seat_names(None, view.rules.players)
    lines, on_table = [headline(view, names)], dict(view.plays)
    for seat, name in enumerate(names):
        roles = ["you"] * (seat == view.seat) + ["dealer"] * (seat == view.dealer)
        who = f"{name} ({', '.join(roles)})" if roles else name
        lines.append(f"  {who:<21}{on_table.get(seat, ''):<4}{progress(view, seat)}".rstrip())
    if view.tricks:
        last = view.tricks[-1]
        lines.append(f"Last trick: {cards_text(last.cards)}, won by {names[last.winner]}")
    elif view.received:
        lines.append(f"Passed to you: {cards_text(view.received)}")
    if view.hand:
        lines.append("Your hand")
        for suit, cards in groupby(view.hand, rules.suit_of):
            lines.append(f"  {suit.name.title():<10}{cards_text(cards)}")
    if view.discards:
        lines.append(f"Your discards: {cards_text(view.discards)}")
    if view.offered:
        lines.append(f"Offered to you: {view.offered}")
    if view.legal_moves:
        lines.append(f"Your moves: {', '.join(map(str, view.legal_moves))}")
    for team in range(rules.teams):
        lines.append(f"{team_name(view, team, names)}: {standing(view, team)}")
    return "\n".join(lines)


def headline(view: Seen, names: Sequence[str]) -> str:
    if view.winning_team is not None:
        return f"Match won by {team_name(view, view.winning_team, names)}"
    if view.turn is None:
        return f"Hand {view.hand_number}: a deal is due" if view.hand_number else "A deal is due"
    return f"Hand {view.hand_number}: {names[view.turn]} to {_VERBS[view.phase]}"


def team_name(view: Seen, team: int, names: Sequence[str]) -> str:
    return " and ".join(names[seat] for seat in view.rules.seats_of(team))


def progress(view: Seen, seat: int) -> str:
    """What a seat has bid and won."""
    bid, parts = view.bids[seat], ["face down"] if view.face_down[seat] else []
    if bid is not None:
        parts.append(f"bid {view.rules.bid_name(bid)}")
    if view.phase is Phase.DRAWING:
        parts.append(f"holds {view.hand_sizes[seat]}")
    if any(view.tricks_won) or view.phase is Phase.PLAYING:
        parts.append(f"won {view.tricks_won[seat]}")
    return ", ".join(parts)


def standing(view: Seen, team: int) -> str:
    text = f"score {view.scores[team]}, bags {view.bags[team]}"
    sets_count = view.rules.set_limit or view.rules.set_streak_limit
    return f"{text}, sets {view.sets[team]}" if sets_count else text


def rank_text(card: Card) -> str:
    return "10" if card.rank is Rank.TEN else str(card)[0]
