"""An online Spades table: the web and WebSocket side."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import FastAPI, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StrictInt, StringConstraints, TypeAdapter, ValidationError
from rooms import Client, Lobby, Refused, Room
from store import Store

import spades
from spades import bots

MAX_MESSAGE_BYTES = 1024
NO_SUCH_ROOM = 4404


class Join(BaseModel):
    type: Literal["join"]
    token: str | None = None


class Sit(BaseModel):
    type: Literal["sit"]
    seat: StrictInt
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]


class Start(BaseModel):
    type: Literal["start"]


class Move(BaseModel):
    type: Literal["move"]
    move: Any  # Whatever it is, the library will judge it.
    step: StrictInt


Message = Join | Sit | Start | Move
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def handle(room: Room, client: Client, frame: str | bytes) -> None:
    try:
        match MESSAGES.validate_json(frame):
            case Join(token=token):
                room.join(client, token or "")
            case _ if client not in room.clients:
                raise Refused("not_joined", "Join the room first.")
            case Sit(seat=seat, name=name):
                room.sit(client, seat, name)
            case Start():
                room.start(client)
            case Move(move=move, step=step):
                room.move(client, move, step)
        return
    except ValidationError:
        reason, message = "malformed", "That message is not one that this server reads."
    except Refused as error:
        reason, message = error.args
    except spades.IllegalMoveError as error:
        reason, message = error.reason, str(error)
    client.send({"type": "error", "reason": reason, "message": message})


async def deliver(client: Client, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        while message := await client.outbox.get():
            await socket.send_json(message)
        await socket.close(NO_SUCH_ROOM)


def create_app(database: str, pause: float) -> FastAPI:
    lobby: Lobby

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        nonlocal lobby
        with closing(Store(database)) as store:
            lobby = Lobby(store, pause)
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)

    @app.get("/choices")
    async def choices() -> dict[str, list[str]]:
        return {"presets": list(spades.PRESETS), "levels": list(bots.LEVELS)}

    @app.post("/rooms")
    async def create_room(preset: str, level: str) -> dict[str, str]:
        if preset not in spades.PRESETS or level not in bots.LEVELS:
            raise HTTPException(422, "Choose one of the listed presets and levels.")
        try:
            return {"code": lobby.create(preset, level)}
        except Refused as error:
            raise HTTPException(503, error.args[1]) from None

    @app.websocket("/rooms/{code}")
    async def connect(socket: WebSocket, code: str) -> None:
        await socket.accept()
        if (room := lobby.find(code)) is None:
            await socket.close(NO_SUCH_ROOM)
            return
        client = Client()
        delivery = asyncio.create_task(deliver(client, socket))
        try:
            while (event := await socket.receive())["type"] == "websocket.receive":
                handle(room, client, event.get("text") or event.get("bytes") or "")
        finally:
            room.clients.discard(client)
            delivery.cancel()

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve an online Spades table.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="online-table.sqlite3")
    parser.add_argument("--pause", type=float, default=0.7, help="seconds before a bot's move")
    args = parser.parse_args()
    # Bots think in threads. Short turns keep the event loop from waiting long behind them.
    sys.setswitchinterval(0.0002)
    app = create_app(args.database, args.pause)
    uvicorn.run(app, host=args.host, port=args.port, ws_max_size=MAX_MESSAGE_BYTES)
