"""Coming and going, and who may have which seat."""

import secrets
from dataclasses import replace

from room import Client, Refused, Room
from store import Player

MAX_WATCHERS = 50


def join(room: Room, client: Client, token: str | None, spares: list[str], name: str) -> None:
    client.spares, client.name = spares, name
    if token is None:  # A new tab gets its browser's seat, if just one is going unused.
        unused = [each for seat, each in room.spare_seats(client).items() if room.is_away(seat)]
        token = unused[0] if len(unused) == 1 else ""
    if room.seat_of(token) is None and len(room.watchers()) >= MAX_WATCHERS:
        raise Refused("full", "This room has all the watchers it can take.")
    room.clients.append(client)
    _resume(room, client, token)


def leave(room: Room, client: Client) -> None:
    if client in room.clients:
        room.clients.remove(client)
        room.announce()


def sit(room: Room, client: Client, seat: int) -> None:
    if token := room.spare_seats(client).get(seat):
        _resume(room, client, token)
        return
    players, old_seat = room.record.players, room.seat_of(client.token)
    if seat not in range(len(players)) or players[seat]:
        raise Refused("seat_taken", "That seat is not free.")
    if old_seat is None:
        _seat_anew(room, client, seat, Player(client.name, token=""))
    elif room.started:
        raise Refused("seated", "You cannot change seats once the cards are dealt.")
    else:
        _reseat(room, {old_seat: None, seat: players[old_seat]})


def rename(room: Room, client: Client, name: str) -> None:
    if (seat := room.seat_of(client.token)) is not None and (player := room.record.players[seat]):
        _reseat(room, {seat: replace(player, name=name)})
    else:
        client.name = name
        room.announce()


def clear(room: Room, client: Client, seat: int) -> None:
    if room.in_play or seat not in range(len(room.record.players)):
        raise Refused("cannot_clear", "A seat can be cleared only before or after a match.")
    if not room.is_away(seat):
        room.acting_seat(client)
    for each in room.clients:
        each.name = name_of(room, each)  # Whoever loses the seat keeps its name.
    _reseat(room, {seat: None})


def cover(room: Room, client: Client, seat: int) -> None:
    room.acting_seat(client)
    _reseat(room, {seat: replace(_absent_player(room, seat), covered=True)})


def ask(room: Room, client: Client, seat: int) -> None:
    _absent_player(room, seat)
    client.wants = seat
    room.announce()


def give(room: Room, client: Client, seat: int, to: int) -> None:
    room.acting_seat(client)
    player = _absent_player(room, seat)
    asker = next((each for each in askers(room, seat) if each.id == to), None)
    if asker is None:
        raise Refused("not_asked", "They are no longer asking for that seat.")
    _seat_anew(room, asker, seat, replace(player, covered=False))


def askers(room: Room, seat: int) -> list[Client]:
    return [each for each in room.watchers() if each.wants == seat and room.is_absent(seat)]


def name_of(room: Room, client: Client) -> str:
    """A seat has one name, however many tabs it is open in."""
    seat = room.seat_of(client.token)
    player = None if seat is None else room.record.players[seat]
    return (player or client).name


def _absent_player(room: Room, seat: int) -> Player:
    if room.is_absent(seat) and (player := room.record.players[seat]):
        return player
    raise Refused("not_away", "That is only for a player who is away, or a minute late.")


def _resume(room: Room, client: Client, token: str) -> None:
    client.token = token
    if room.seat_of(token) is not None:
        room.acting_seat(client)
    room.announce()


def _seat_anew(room: Room, client: Client, seat: int, player: Player) -> None:
    """The token is new, so no device that had the seat before can see its cards."""
    client.token = secrets.token_urlsafe(24)
    _reseat(room, {seat: replace(player, token=client.token)})
    client.wants = None


def _reseat(room: Room, changes: dict[int, Player | None]) -> None:
    room.commit(players=room.record.players_with(changes))
