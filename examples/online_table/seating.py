"""How people come and go, and who may have which seat.

A seat belongs to whoever has its token, a secret that their browser keeps. From the end of a match
until "Play again", no seat changes hands, so the result names those who played.
"""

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
    client.token = token
    room.announce()


def leave(room: Room, client: Client) -> None:
    if client in room.clients:
        room.clients.remove(client)
        room.announce()


def sit(room: Room, client: Client, seat: int) -> None:
    if token := room.spare_seats(client).get(seat):
        client.token = token
        room.announce()
        return
    players, old_seat = room.record.players, room.seat_of(client.token)
    if seat not in range(len(players)) or players[seat]:
        raise Refused("seat_taken", "That seat is not free.")
    if room.started and not room.in_play:
        raise Refused("over", "The match is over. Press “Play again” to choose seats.")
    if old_seat is None:
        _seat_anew(room, client, seat, Player(client.name, token=""))
    elif room.started:
        raise Refused("seated", "You cannot change seats once the cards are dealt.")
    else:
        _reseat(room, {old_seat: None, seat: players[old_seat]})


def rename(room: Room, client: Client, name: str) -> None:
    if player := room.player_at(seat := room.seat_of(client.token)):
        _reseat(room, {seat: replace(player, name=name)})
    else:
        client.name = name
        room.announce()


def clear(room: Room, seat: int) -> None:
    if room.started or seat not in range(len(room.record.players)):
        raise Refused("cannot_clear", "A seat can be cleared only before a match.")
    for each in room.clients:
        each.name = name_of(room, each)  # Whoever loses the seat keeps their name.
    _reseat(room, {seat: None})


def cover(room: Room, seat: int) -> None:
    """Let a bot play for an absent player until they do something."""
    _reseat(room, {seat: replace(_absent_player(room, seat), covered=True)})


def ask(room: Room, client: Client, seat: int) -> None:
    """Ask for an absent player's seat. The request lapses when they return or the match ends."""
    client.asks_for = _absent_player(room, seat).token
    room.announce()


def give(room: Room, seat: int, to: int) -> None:
    player = _absent_player(room, seat)
    asker = next((each for each in askers(room, seat) if each.id == to), None)
    if asker is None:
        raise Refused("not_asked", "They are no longer asking for that seat.")
    _seat_anew(room, asker, seat, replace(player, covered=False))


def askers(room: Room, seat: int) -> list[Client]:
    return [each for each in room.watchers() if room.seat_of(each.asks_for) == seat]


def name_of(room: Room, client: Client) -> str:
    """Return a client's name. If it has a seat, that is the seat's, whichever tab typed it."""
    return (room.player_at(room.seat_of(client.token)) or client).name


def _absent_player(room: Room, seat: int) -> Player:
    if room.is_absent(seat) and (player := room.player_at(seat)):
        return player
    raise Refused("not_away", "That is only for a player who is away, or a minute late.")


def _seat_anew(room: Room, client: Client, seat: int, player: Player) -> None:
    """Seat a client under a new token, so that no device that had the seat can see its cards."""
    client.token = secrets.token_urlsafe(24)
    _reseat(room, {seat: replace(player, token=client.token)})


def _reseat(room: Room, changes: dict[int, Player | None]) -> None:
    room.commit(players=room.record.players_with(changes))
