"""An online Spades table: its routes and its command line."""

import argparse
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import presets
import uvicorn
from connection import NO_SUCH_ROOM, Connection, patiently
from fastapi import FastAPI, HTTPException, WebSocket
from fastapi.staticfiles import StaticFiles
from lobby import Lobby
from room import Refused
from store import Store

from spades import bots

MAX_MESSAGE_BYTES = 1024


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
    async def choices() -> dict[str, object]:
        lines = {preset: presets.describe(preset) for preset in presets.PRESETS}
        return {"presets": lines, "levels": bots.LEVELS}

    @app.post("/rooms")
    async def create_room(preset: str, level: str) -> dict[str, str]:
        if preset not in presets.PRESETS or level not in bots.LEVELS:
            raise HTTPException(422, "Choose one of the listed presets and levels.")
        try:
            return {"code": await patiently(lambda: lobby.create(preset, level))}
        except Refused as error:
            raise HTTPException(503, error.args[1]) from None

    @app.websocket("/rooms/{code}")
    async def connect(socket: WebSocket, code: str) -> None:
        await socket.accept()
        if room := lobby.find(code):
            await Connection(socket, room).serve()
        else:
            await socket.close(NO_SUCH_ROOM)

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve an online Spades table.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="online-table.sqlite3")
    parser.add_argument("--pause", type=float, default=0.7, help="seconds before a bot's move")
    parser.add_argument(
        "--heartbeat", type=float, default=5, help="seconds between pings, and to answer one"
    )
    args = parser.parse_args()
    # Bots think in threads. Short turns keep the event loop from waiting long behind them.
    sys.setswitchinterval(0.0002)
    uvicorn.run(
        create_app(args.database, args.pause),
        host=args.host,
        port=args.port,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=args.heartbeat,
        ws_ping_timeout=args.heartbeat,
    )
