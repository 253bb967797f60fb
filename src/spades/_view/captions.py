"""The words that the text and the picture of a table share."""

from collections.abc import Sequence

from spades._cards import Card, Rank
from spades._game.match import Phase
from spades._view.seen import Seen


def headline(view: Seen, names: Sequence[str]) -> str:
    if view.winning_team is not None:
        return f"Match won by {team_name(view, view.winning_team, names)}"
    if view.turn is None:
        return f"Hand {view.hand_number}: a deal is due" if view.step else "A deal is due"
    verb = {Phase.BIDDING: "bid", Phase.PASSING: "pass"}.get(view.phase, "play")
    return f"Hand {view.hand_number}: {names[view.turn]} to {verb}"


def team_name(view: Seen, team: int, names: Sequence[str]) -> str:
    return " and ".join(names[seat] for seat in view.rules.seats_of(team))


def progress(view: Seen, seat: int) -> str:
    """What a seat has bid and won."""
    bid, parts = view.bids[seat], ["face down"] if view.face_down[seat] else []
    if bid is not None:
        parts.append(f"bid {view.rules.bid_name(bid)}")
    if view.tricks or view.phase is Phase.PLAYING:
        parts.append(f"won {view.tricks_won[seat]}")
    return ", ".join(parts)


def standing(view: Seen, team: int) -> str:
    text = f"score {view.scores[team]}, bags {view.bags[team]}"
    sets_count = view.rules.set_limit or view.rules.set_streak_limit
    return f"{text}, sets {view.sets[team]}" if sets_count else text


def rank_text(card: Card) -> str:
    return "10" if card.rank is Rank.TEN else str(card)[0]
