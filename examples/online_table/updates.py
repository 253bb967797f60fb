"""The update that a client is sent after each change.

Each update is complete, so a page needs no earlier one. Its cards all come from that client's own
view and events, so it cannot give a hidden card away.
"""

from typing import Any

import captions
import presets
import seating
from room import Client, Room
from sheet import sheet_for

import spades
from spades import bots, events

STORY_STEPS = 20  # The story is the log of the latest events, which goes back this far.


def update_for(client: Client, room: Room) -> dict[str, Any]:
    record, seat = room.record, room.seat_of(client.token)
    view, rules = spades.view(record.state, seat), record.state.rules
    story = events.since(record.state, max(view.step - STORY_STEPS, 0), seat=seat)
    names = ["You" if each == seat else name for each, name in enumerate(captions.titles(record))]
    # The last match stays on show until this one has a score or a result of its own.
    last_match = None if view.rows or view.ending else room.last_match
    bids: list[spades.Bid] = [*range(rules.tricks_per_hand + 1), spades.BLIND_NIL]
    last_trick = view.tricks[-1].cards if view.tricks else ()
    on_show = [*(view.hand or ()), view.offered, *view.discards, *view.trick, *last_trick]
    return {
        "type": "room",
        "preset": record.preset,
        "about": presets.describe(record.preset, rules),
        "level": record.level,
        "match": room.match,
        "started": room.started,
        "stalled": room.stalled,
        "too_long": room.too_long,
        "token": None if seat is None else client.token,
        "name": seating.name_of(room, client),
        "names": [player and player.name for player in record.players],
        "seats": [_seat(room, client, view, each) for each in range(rules.players)],
        "watchers": [each.name or "a guest" for each in room.watchers() if each is not client],
        "view": view.to_dict(),
        "sheet": sheet_for(record),
        "last_sheet": last_match and sheet_for(last_match),
        # No blind bid is suggested, as the page makes the hint the keyboard's first choice.
        "hint": bots.suggest_bid(view) if view.hand and view.legal_bids else None,
        "goal": captions.goal(rules),
        "status": captions.status(view, names, story[-1]) if story else "",
        "note": captions.note(view, story, names),
        "claim": "" if room.claimer is None else f"{names[room.claimer]} claimed the rest.",
        "story": [
            {**event.to_dict(), "text": events.describe(event, names=names)} for event in story
        ],
        "hand_size": rules.tricks_per_hand,
        "bid_names": {str(bid): rules.bid_name(bid) for bid in bids},
        "cards": {
            str(card): {"name": card.name, "trump": rules.suit_of(card) is spades.Suit.SPADES}
            for card in on_show
            if card is not None
        },
    }


def _seat(room: Room, client: Client, view: spades.PlayerView, seat: int) -> dict[str, Any]:
    askers = seating.askers(room, seat)
    return {
        "title": captions.titles(room.record)[seat],
        "progress": captions.progress(view, seat),
        "away": room.is_away(seat),
        "absent": room.is_absent(seat),
        "bot": room.bot_plays(seat),
        "spare": seat in room.spare_seats(client),
        "asked": client in askers,
        "asker": {"id": askers[-1].id, "name": askers[-1].name or "a guest"} if askers else None,
    }
