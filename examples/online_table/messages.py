"""What a client may send, and what the room is asked to do for each."""

from typing import Annotated, Any, Literal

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


class Rename(Request):
    type: Literal["name"]
    name: Name


class Sit(Request):
    type: Literal["sit"]
    seat: StrictInt
    name: Name = ""


class AboutSeat(Request):
    type: Literal["clear", "cover"]
    seat: StrictInt


class Move(Request):
    type: Literal["move"]
    move: Any  # Whatever it is, the library will judge it.
    step: StrictInt


class Plain(Request):
    type: Literal["start", "resign", "ping"]


Message = Join | Rename | Sit | AboutSeat | Move | Plain
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def act_on(message: Message, room: Room, client: Client) -> None:
    match message:
        case Plain(type="ping"):
            pass
        case Join(token=token, spares=spares) if client not in room.clients:
            room.join(client, token, spares)
        case _ if client not in room.clients or isinstance(message, Join):
            raise Refused("not_joined", "Join the room first, and only once.")
        case _ if message.match not in (None, room.match):
            raise Refused("stale", "That was meant for the last match.")
        case Rename(name=name):
            room.rename(client, name)
        case Sit(seat=seat, name=name):
            room.sit(client, seat, name)
        case AboutSeat(type="clear", seat=seat):
            room.clear(client, seat)
        case AboutSeat(type="cover", seat=seat):
            room.cover(client, seat)
        case Move(move=move, step=step):
            room.move(client, move, step)
        case Plain(type="start"):
            room.start(client)
        case Plain(type="resign"):
            room.resign(client)
