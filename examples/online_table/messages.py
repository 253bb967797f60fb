"""What a client may send, and what the room is asked to do for each."""

from typing import Annotated, Any, Literal

import seating
from pydantic import BaseModel, Field, StrictInt, StringConstraints, TypeAdapter
from room import Client, Refused, Room

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)]


class Request(BaseModel):
    id: StrictInt | None = None  # Asks for a "done" message.
    match: StrictInt | None = None  # Asks to be refused if that match has been replaced.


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
    type: Literal["move"]
    move: Any  # Whatever it is, the library will judge it.
    step: StrictInt


class Claim(Request):
    type: Literal["claim"]
    step: StrictInt


class Plain(Request):
    type: Literal["start", "again", "back", "resign", "ping"]


Message = Join | Rename | AboutSeat | Give | Move | Claim | Plain
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def act_on(message: Message, room: Room, client: Client) -> None:
    match message:
        case Plain(type="ping"):
            pass
        case Join(token=token, spares=spares, name=name) if client not in room.clients:
            seating.join(room, client, token, spares, name)
        case _ if client not in room.clients or isinstance(message, Join):
            raise Refused("not_joined", "Join the room first, and only once.")
        case Rename(name=name):
            seating.rename(room, client, name)
        case Plain(type="again"):  # Never stale: a friend may have pressed it a moment before.
            room.again(client)
        case _ if message.match not in (None, room.match):
            raise Refused("stale", "That was meant for the last match.")
        case AboutSeat(type="sit", seat=seat):
            seating.sit(room, client, seat)
        case AboutSeat(type="clear", seat=seat):
            seating.clear(room, client, seat)
        case AboutSeat(type="cover", seat=seat):
            seating.cover(room, client, seat)
        case AboutSeat(type="ask", seat=seat):
            seating.ask(room, client, seat)
        case Give(seat=seat, to=to):
            seating.give(room, client, seat, to)
        case Move(move=move, step=step):
            room.move(client, move, step)
        case Claim(step=step):
            room.claim(client, step)
        case Plain(type="start"):
            room.start(client)
        case Plain(type="back"):
            room.acting_seat(client)
        case Plain(type="resign"):
            room.resign(client)
