"""An online Spades table: its routes and its command line.

The first page uses plain HTTP to check house rules and to make a room. Play goes over a WebSocket:
``connection`` reads each message, ``messages`` turns it into a change to the ``room``, ``store``
saves the room, and ``updates`` makes what each client is then sent. ``house`` deals and moves for
the bots in the same way.
"""

import argparse
import mimetypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, Literal

import house_rules
import presets
import uvicorn
from connection import NO_SUCH_ROOM, Connection, with_retries
from fastapi import FastAPI, HTTPException, Request, WebSocket
from fastapi.staticfiles import StaticFiles
from lobby import Lobby
from presets import PRESETS
from pydantic import TypeAdapter, ValidationError
from room import Refused
from store import Store

from spades import RULE_FIELDS, RuleSet, bots

MAX_MESSAGE_BYTES = 1024
MAX_FORM_BYTES = 4096
# FastAPI refuses any other value of these, with status 422 and a list of the right ones.
Preset, Level = Literal[*PRESETS], Literal[*bots.LEVELS]
FORM = TypeAdapter(dict[Literal[*RULE_FIELDS], object])


async def read_form(request: Request, preset: str) -> tuple[RuleSet | None, dict[str, Any]]:
    """Check the changes to a preset that are in the request's body."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FORM_BYTES:
            raise HTTPException(413, f"House rules may take up {MAX_FORM_BYTES:,} bytes at most.")
    try:
        return house_rules.check(FORM.validate_json(body or "{}"), PRESETS[preset])
    except ValidationError:
        raise HTTPException(422, "House rules must be a JSON object of rule fields.") from None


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
        return {
            "presets": {name: presets.describe(name, each) for name, each in PRESETS.items()},
            "levels": bots.LEVELS,
            "fields": [field.to_dict() for field in RULE_FIELDS.values()],
        }

    @app.post("/rules")
    async def check_rules(request: Request, preset: Preset) -> dict[str, object]:
        rules, verdict = await read_form(request, preset)
        return {**verdict, "about": presets.describe(preset, rules) if rules else ""}

    @app.post("/rooms")
    async def create_room(request: Request, preset: Preset, level: Level) -> dict[str, str]:
        rules, verdict = await read_form(request, preset)
        if rules is None:
            raise HTTPException(422, " ".join(each["message"] for each in verdict["problems"]))
        try:
            return {"code": await with_retries(lambda: lobby.create(preset, rules, level))}
        except Refused as error:
            raise HTTPException(503, error.args[1]) from None

    @app.get("/rooms/{code}/rules")
    async def rules_in_force(code: str) -> list[dict[str, object]]:
        if room := lobby.find(code):
            return house_rules.in_force(room.record.state.rules)
        raise HTTPException(404, "No room has that code.")

    @app.websocket("/rooms/{code}")
    async def connect(socket: WebSocket, code: str) -> None:
        await socket.accept()
        if room := lobby.find(code):
            await Connection(socket, room).serve()
        else:
            await socket.close(NO_SUCH_ROOM)

    # On Windows the registry may give other types, and a browser then refuses these files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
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
