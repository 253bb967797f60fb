"""The messages that a client may send, and what each of them does."""

from typing import Annotated, Any, Literal

import seating
from pydantic import BaseModel, Field, StrictInt, StringConstraints, TypeAdapter
from room import Client, Refused, Room

import spades

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)]


class Request(BaseModel):
    id: StrictInt | None = None  # A request with an id is answered with a "done" message.
    match: StrictInt | None = None  # A request for an earlier match is refused.
    automatic: bool = False  # The page sent this by itself, as a sleeping phone does to reconnect.


class Join(Request):
    type: Literal["join"]
    token: str | None = None
    spares: list[str] = []
    name: Name = ""


class Rename(Request):
    type: Literal["name"]
    name: Name


class AboutSeat(Request):
    type: Literal["sit", "clear", "cover", "ask"]
    seat: StrictInt


class Give(Request):
    type: Literal["give"]
    seat: StrictInt
    to: StrictInt


class Move(Request):
    type: Literal["move", "claim"]
    move: Any = None  # Whatever it is, the library will judge it. A claim has none.
    step: StrictInt


class Plain(Request):
    type: Literal["start", "again", "back", "resign", "ping"]


Message = Join | Rename | AboutSeat | Give | Move | Plain
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def act_on(message: Message, room: Room, client: Client) -> None:
    """Do what a message asks, or else raise ``Refused`` or ``IllegalMoveError``."""
    try:
        _carry_out(message, room, client)
    finally:
        # Whatever a person sends shows that they are back, even if it is refused. That is noted
        # last, so that they can still grant a request for their own seat.
        if message.type != "ping" and not message.automatic:
            room.welcome_back(client)


def _carry_out(message: Message, room: Room, client: Client) -> None:
    state, own_seat = room.record.state, room.seat_of(client.token)
    match message:
        case Plain(type="ping"):
            pass
        case Join(token=token, spares=spares, name=name) if client not in room.clients:
            seating.join(room, client, token, spares, name)
        case _ if client not in room.clients or isinstance(message, Join):
            raise Refused("not_joined", "Join the room first, and only once.")
        case Rename(name=name):
            seating.rename(room, client, name)
        case Plain(type="again"):  # It is never stale: a friend may have pressed it just before.
            if state.phase is spades.Phase.OVER:
                room.commit(state=spades.new_game(state.rules))
        case _ if message.match not in (None, room.match):
            raise Refused("stale", "That was meant for the last match.")
        case AboutSeat(type="sit", seat=seat):
            seating.sit(room, client, seat)
        case AboutSeat(type="ask", seat=seat):
            seating.ask(room, client, seat)
        case AboutSeat(type="clear", seat=seat) if own_seat is not None or room.is_away(seat):
            seating.clear(room, seat)
        case _ if own_seat is None:  # The rest are for players alone. "back" needs no case.
            raise Refused("watching", "Take a seat first.")
        case AboutSeat(type="cover", seat=seat):
            seating.cover(room, seat)
        case Give(seat=seat, to=to):
            seating.give(room, seat, to)
        case Move(type="move", move=move, step=step):
            room.commit(state=spades.apply_move(state, move, seat=own_seat, step=step), by=own_seat)
        case Move(type="claim", step=step):
            room.commit(state=spades.claim(state, seat=own_seat, step=step), claimer=own_seat)
        case Plain(type="resign"):
            room.commit(state=spades.resign(state, seat=own_seat))
        case Plain(type="start") if not room.started:  # Two players may press it together.
            room.commit(state=spades.deal(state))
