"""A connection reads one WebSocket's messages, and sends it updates and replies."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import seating
from fastapi import WebSocket, WebSocketDisconnect
from messages import MESSAGES, act_on
from pydantic import ValidationError
from room import Client, Refused, Room
from store import NotSaved
from updates import update_for

import spades

NO_SUCH_ROOM = 4404  # The page does not reconnect to a socket that is closed with this code.
T = TypeVar("T")


async def with_retries(change: Callable[[], T]) -> T:
    """Make a change, and retry it for a while if the database is locked. Other rooms go on."""
    for seconds in 0.1, 0.4, 1, 0:
        with suppress(NotSaved):
            return change()
        await asyncio.sleep(seconds)
    raise Refused("not_saved", "The server could not save that, so nothing changed. Try again.")


class Connection:
    def __init__(self, socket: WebSocket, room: Room) -> None:
        self._socket = socket
        self._room = room
        self._client = Client(on_change=self._show_room)
        # Each connection drains its own outbox, so a slow one holds nobody up. None closes it.
        self._outbox: asyncio.Queue[dict[str, Any] | None] = asyncio.Queue(200)

    async def serve(self) -> None:
        delivery = asyncio.create_task(self._deliver())
        try:
            while (event := await self._socket.receive())["type"] == "websocket.receive":
                await self._handle(event.get("text") or event.get("bytes") or "")
        finally:
            delivery.cancel()
            seating.leave(self._room, self._client)

    async def _handle(self, frame: str | bytes) -> None:
        try:
            message = MESSAGES.validate_json(frame)
        except ValidationError:
            self._refuse("malformed", "That message is not one that this server reads.")
            return
        try:
            await with_retries(lambda: act_on(message, self._room, self._client))
        except Refused as error:
            self._refuse(*error.args, id=message.id)
        except spades.IllegalMoveError as error:
            self._refuse(error.reason, str(error), id=message.id)
        if message.id is not None:
            self._send({"type": "done", "id": message.id})

    def _refuse(self, reason: str, message: str, **more: object) -> None:
        self._send({"type": "error", "reason": reason, "message": message, **more})

    def _show_room(self) -> None:
        self._send(None if self._room.closed else update_for(self._client, self._room))

    def _send(self, message: dict[str, Any] | None) -> None:
        if self._outbox.full():
            self._outbox.get_nowait()  # Every update is complete, so an old one can go.
        self._outbox.put_nowait(message)

    async def _deliver(self) -> None:
        with suppress(WebSocketDisconnect):
            while message := await self._outbox.get():
                await self._socket.send_json(message)
            await self._socket.close(NO_SUCH_ROOM)
