"""What a client is sent. Each update is complete, and rests on that client's view and events."""

from typing import Any

import captions
import presets
from room import Client, Room

import spades
from spades import bots, events

STORY_STEPS = 20


def update_for(client: Client, room: Room) -> dict[str, Any]:
    record, seat = room.record, room.seat_of(client.token)
    view, rules = spades.view(record.state, seat), record.state.rules
    story = events.since(record.state, max(view.step - STORY_STEPS, 0), seat=seat)
    seats = [_seat(room, client, view, each) for each in range(rules.players)]
    names = ["You" if each == seat else seats[each]["title"] for each in range(rules.players)]
    bids: list[spades.Bid] = [*range(rules.tricks_per_hand + 1), spades.BLIND_NIL]
    on_show = [*(view.hand or ()), *view.trick, *(view.tricks[-1].cards if view.tricks else ())]
    return {
        "type": "room",
        "preset": record.preset,
        "about": presets.describe(record.preset),
        "level": record.level,
        "match": room.match,
        "started": room.started,
        "stalled": room.stalled,
        "token": None if seat is None else client.token,
        "names": [player and player.name for player in record.players],
        "seats": seats,
        "watchers": [each.name or "a guest" for each in room.watchers() if each is not client],
        "view": view.to_dict(),
        "hint": _hint(view),
        "goal": captions.goal(rules),
        "status": captions.status(view, names, story[-1]) if story else "",
        "note": captions.note(view),
        "story": [
            {**event.to_dict(), "text": events.describe(event, rules=rules, names=names)}
            for event in story
        ],
        "hand_size": rules.tricks_per_hand,
        "bid_names": {str(bid): rules.bid_name(bid) for bid in bids},
        "cards": {
            str(card): {"name": card.name, "trump": rules.suit_of(card) is spades.Suit.SPADES}
            for card in on_show
        },
    }


def _seat(room: Room, client: Client, view: spades.PlayerView, seat: int) -> dict[str, Any]:
    player = room.record.players[seat]
    if player is None:
        title = f"Bot {seat + 1}" if room.started else "Empty"
    else:  # In the story, "You" is whoever reads it.
        title = f"Player {seat + 1}" if player.name.lower() in ("", "you") else player.name
    return {
        "title": title,
        "progress": captions.progress(view, seat),
        "away": room.is_away(seat),
        "bot": room.is_bots(seat),
        "spare": seat in room.spare_seats(client),
    }


def _hint(view: spades.PlayerView) -> int | str | None:
    hint = bots.suggest_bid(view) if view.legal_bids else None
    return hint if hint is None or isinstance(hint, int) else str(hint)
