"""Showing a view to a person, as ASCII text or as SVG. The two share their captions.

The SVG has no script, no style sheet and nothing to fetch.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from spades._cards import Card, Rank, Suit, cards_text
from spades._game.records import Phase
from spades._input import seat_names
from spades._ruleset import RuleSet

if TYPE_CHECKING:
    from spades._view.player_view import PlayerView

_VERBS = {Phase.DRAWING: "draw", Phase.BIDDING: "bid", Phase.PASSING: "pass", Phase.PLAYING: "play"}
_CARD_WIDTH, _CARD_HEIGHT, _PITCH = 56, 80, 32
_WIDTH, _HEIGHT = 640, 440
_LONGEST_NAME = 16
_FELT, _INK, _RED, _GOLD, _CHALK = "#1d5c3d", "#1a1a1a", "#c01c28", "#ffd75e", "#f4f4ec"
# Each place at the table has one point for the seat's name, and one for its card in the trick.
_BOTTOM, _LEFT = ((320, 302), (292, 196)), ((112, 186), (228, 150))
_TOP, _RIGHT = ((320, 66), (292, 104)), ((528, 186), (356, 150))
_PLACES = {2: (_BOTTOM, _TOP), 3: (_BOTTOM, _LEFT, _RIGHT), 4: (_BOTTOM, _LEFT, _TOP, _RIGHT)}
# Suits are drawn, since their signs are emoji in some fonts and are missing from others.
_SUIT_PATHS = {
    Suit.CLUBS: "M0-10a5 5 0 0 1 3.6 8.4A5 5 0 1 1 1 4q0 4 3 6h-8q3-2 3-6a5 5 0 1 1-2.6-5.6"
    "A5 5 0 0 1 0-10z",
    Suit.DIAMONDS: "M0-10L8 0 0 10-8 0z",
    Suit.HEARTS: "M0 10C-15-2-7-15 0-5 7-15 15-2 0 10z",
    Suit.SPADES: "M0-10C15 1 6 10 1 4q0 4 3 6h-8q3-2 3-6C-6 10-15 1 0-10z",
}


def table_text(view: "PlayerView") -> str:
    rules, names = view.rules, seat_names(None, view.rules.players)
    lines, on_table = [_headline(view, names)], dict(view.plays)
    for seat, name in enumerate(names):
        roles = ["you"] * (seat == view.seat) + ["dealer"] * (seat == view.dealer)
        who = f"{name} ({', '.join(roles)})" if roles else name
        lines.append(f"  {who:<21}{on_table.get(seat, ''):<4}{_progress(view, seat)}".rstrip())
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
        lines.append(f"{_team_name(view, team, names)}: {_standing(view, team)}")
    return "\n".join(lines)


def _headline(view: "PlayerView", names: Sequence[str]) -> str:
    if view.winning_team is not None:
        return f"Match won by {_team_name(view, view.winning_team, names)}"
    if view.turn is None:
        return f"Hand {view.hand_number}: a deal is due" if view.hand_number else "A deal is due"
    return f"Hand {view.hand_number}: {names[view.turn]} to {_VERBS[view.phase]}"


def _team_name(view: "PlayerView", team: int, names: Sequence[str]) -> str:
    return " and ".join(names[seat] for seat in view.rules.seats_of(team))


def _progress(view: "PlayerView", seat: int) -> str:
    """Say what a seat has bid and won."""
    bid, parts = view.bids[seat], ["face down"] if view.face_down[seat] else []
    if bid is not None:
        parts.append(f"bid {view.rules.bid_name(bid)}")
    if view.phase is Phase.DRAWING:
        parts.append(f"holds {view.hand_sizes[seat]}")
    if any(view.tricks_won) or view.phase is Phase.PLAYING:
        parts.append(f"won {view.tricks_won[seat]}")
    return ", ".join(parts)


def _standing(view: "PlayerView", team: int) -> str:
    text = f"score {view.scores[team]}, bags {view.bags[team]}"
    sets_count = view.rules.set_limit or view.rules.set_streak_limit
    return f"{text}, sets {view.sets[team]}" if sets_count else text


def _rank_text(card: Card) -> str:
    return "10" if card.rank is Rank.TEN else str(card)[0]


def cards_picture(rules: RuleSet, cards: Sequence[Card]) -> str:
    width, title = _fan_width(len(cards)) + 2, ", ".join(card.name for card in cards)
    return _svg(width, _CARD_HEIGHT + 2, title or "No cards", "".join(_fan(rules, cards, 1, 1)))


def table_picture(view: "PlayerView", given_names: Sequence[str] | None) -> str:
    names = [_shortened(name) for name in seat_names(given_names, view.rules.players)]
    height = _HEIGHT + 20 * view.rules.teams + 8
    felt = f'<rect width="{_WIDTH}" height="{height}" rx="14" fill="{_FELT}"/>'
    body = [felt, _text(320, 28, _headline(view, names), 16), *_seats(view, names), *_hand(view)]
    for team in range(view.rules.teams):
        line = f"{_team_name(view, team, names)}: {_standing(view, team)}"
        body.append(_text(320, _HEIGHT + 12 + 20 * team, line, 13))
    return _svg(_WIDTH, height, _headline(view, names), "".join(body))


def _seats(view: "PlayerView", names: Sequence[str]) -> Iterator[str]:
    """Draw the seats, with the viewer at the bottom. Between tricks, the last stays on show."""
    plays = dict(view.plays or (view.tricks[-1].plays if view.tricks else ()))
    if view.offered:
        yield _face(view.rules, view.offered, *_BOTTOM[1], faded=False)
    for step, (label, card) in enumerate(_PLACES[view.rules.players]):
        seat = ((view.seat or 0) + step) % view.rules.players
        name = names[seat] + (" (dealer)" if seat == view.dealer else "")
        yield _text(*label, name, 14, _GOLD if seat == view.turn else _CHALK, "bold")
        yield _text(label[0], label[1] + 18, _progress(view, seat), 13)
        if seat in plays:
            faded = not view.trick and seat != view.tricks[-1].winner
            yield _face(view.rules, plays[seat], *card, faded)


def _hand(view: "PlayerView") -> Iterator[str]:
    if view.seat is None:
        return
    size = view.hand_sizes[view.seat]
    x, y = (_WIDTH - _fan_width(size)) // 2, 342
    if view.hand is None:
        for place in range(size):
            yield _blank(x + place * _PITCH, y, "#274a8f", _CHALK)
    else:
        barred = set(view.hand) - set(view.legal_cards) if view.legal_cards else set()
        yield from _fan(view.rules, view.hand, x, y, barred)


def _fan_width(count: int) -> int:
    return _CARD_WIDTH + _PITCH * max(count - 1, 0)


def _fan(
    rules: RuleSet, cards: Sequence[Card], x: int, y: int, faded: Collection[Card] = ()
) -> Iterator[str]:
    for place, card in enumerate(cards):
        yield _face(rules, card, x + place * _PITCH, y, card in faded)


def _face(rules: RuleSet, card: Card, x: int, y: int, faded: bool) -> str:
    """Draw a card face up. A top trump is gold, and has a spade at its foot."""
    is_top, is_red = card in rules.top_trumps, card.suit in (Suit.DIAMONDS, Suit.HEARTS)
    ink = _RED if is_red or card.rank is Rank.BIG_JOKER else _INK
    paper = ("#b5a970" if faded else "#ffefb0") if is_top else "#aab5ad" if faded else "#fff"
    parts = [f"<g><title>{card.name}</title>", _blank(x, y, paper, "#555")]
    if card.rank > Rank.ACE:
        size = "BIG" if card.rank is Rank.BIG_JOKER else "LITTLE"
        for place, word in enumerate([size, "JOKER"]):
            turned = f'<g transform="translate({x + 13 + 11 * place} {y + 29})rotate(-90)">'
            parts += [turned, _text(0, 0, word, 11, ink, "bold"), "</g>"]
    else:
        parts.append(_text(x + 14, y + 21, _rank_text(card), 18, ink, "bold"))
        parts.append(_pip(card.suit, x + 14, y + 36, ink))
    if is_top:
        parts.append(_pip(Suit.SPADES, x + 14, y + 66, _INK))
    return "".join([*parts, "</g>"])


def _blank(x: int, y: int, fill: str, edge: str) -> str:
    size = f'width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}"'
    return f'<rect x="{x}" y="{y}" {size} rx="6" fill="{fill}" stroke="{edge}"/>'


def _pip(suit: Suit, x: int, y: int, fill: str) -> str:
    return f'<path transform="translate({x} {y})scale(.9)" d="{_SUIT_PATHS[suit]}" fill="{fill}"/>'


def _text(x: int, y: int, text: str, size: int, fill: str = _CHALK, weight: str = "normal") -> str:
    style = f'font-size="{size}" font-weight="{weight}" fill="{fill}"'
    return f'<text x="{x}" y="{y}" {style}>{_escaped(text)}</text>'


def _svg(width: int, height: int, title: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">'
        f"<title>{_escaped(title)}</title>{body}</svg>"
    )


def _escaped(text: str) -> str:
    from html import escape  # Slow to import, and needed only here.

    return escape(text)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
