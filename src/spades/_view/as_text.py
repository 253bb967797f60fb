"""A view as plain text. It is ASCII, and writes cards as they are typed."""

from itertools import groupby

from spades._cards import cards_text
from spades._names import seat_names
from spades._view.captions import headline, progress, standing, team_name
from spades._view.seen import Seen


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
    if view.legal_moves:
        lines.append(f"Your moves: {', '.join(map(str, view.legal_moves))}")
    for team in range(rules.teams):
        lines.append(f"{team_name(view, team, names)}: {standing(view, team)}")
    return "\n".join(lines)
