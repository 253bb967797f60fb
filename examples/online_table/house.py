"""The house is a task in each room, which deals and moves for the bots when their turn comes."""

import asyncio
import logging

from room import Room
from store import NotSaved

import spades
from spades import bots


async def keep_playing(room: Room, pause: float) -> None:
    while True:
        if not _is_houses_turn(room):
            await _wait_for_players(room)
            continue
        state = room.record.state
        try:
            after = await _next_state(state, room.record.level, pause)
            # Meanwhile, a player may have looked, resigned or taken that seat.
            if room.record.state is state and _is_houses_turn(room):
                room.commit(state=after)
        except Exception as error:
            if not isinstance(error, NotSaved):  # The store has logged that.
                logging.exception("Room %s could not go on", room.record.code)
            room.stalled = True
            room.announce()
            await asyncio.sleep(1)


def _is_houses_turn(room: Room) -> bool:
    turn = room.record.state.turn
    return room.in_play and not room.too_long and (turn is None or room.bot_plays(turn))


async def _wait_for_players(room: Room) -> None:
    """Wait for a change in the room, or until the player on turn has used up their minute."""
    room.changed.clear()
    left = room.seconds_left
    try:
        await asyncio.wait_for(room.changed.wait(), left if room.in_play and left > 0 else None)
    except TimeoutError:
        room.announce()  # The player on turn now shows as absent.


async def _next_state(state: spades.GameState, level: str, pause: float) -> spades.GameState:
    """Deal, or make a bot's move, after a pause in which people can read a score or a trick."""
    if state.turn is None:
        await asyncio.sleep(10 * pause)
        return spades.deal(state)
    await asyncio.sleep(pause * (2 if state.tricks and not state.trick else 1))
    move = await asyncio.to_thread(bots.make(level), spades.view(state, state.turn))
    return spades.apply_move(state, move, seat=state.turn)
