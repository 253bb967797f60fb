"""A seat's view, and making one from a state."""

from collections.abc import Mapping
from typing import final

from spades._game.api import legal_moves
from spades._game.state import GameState, passes, voids
from spades._ruleset.ruleset import read_seat
from spades._view.as_json import ViewDict, view_dict
from spades._view.as_text import table_text
from spades._view.from_json import view_fields
from spades._view.picture import table_picture
from spades._view.seen import Seen


@final
class PlayerView(Seen):
    """All that one seat may see, and no reference to the rest. Its ``str`` is the table as text.

    Besides the fields described here, it has those of :class:`GameState` except ``hands``,
    ``history`` and ``scoreboard``.
    """

    def to_dict(self) -> ViewDict:
        """The view, ready for JSON. Each of its ``legal_moves`` can be sent back as it is."""
        return view_dict(self)

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "PlayerView":
        """The view that was sent as :meth:`to_dict`, or :class:`InvalidRecordError`.

        Keys that this release does not know are ignored.
        """
        return PlayerView(**view_fields(data))

    def __str__(self) -> str:
        return table_text(self)

    def _repr_svg_(self) -> str:
        return table_picture(self, None)


def view(state: GameState, seat: int | None) -> PlayerView:
    """What a seat may see. ``seat=None`` is a spectator, who sees no hand.

    >>> seen = view(deal(new_game()), 2)
    >>> len(seen.hand), seen.legal_moves
    (13, ())
    """
    rules, hands, passed = state.rules, state.hands, passes(state)
    seat = None if seat is None else read_seat(rules, seat)
    partner = None if seat is None else rules.partner_of(seat)
    givers = [giver for giver, _ in passed]
    return PlayerView(
        seat=seat,
        rules=rules,
        phase=state.phase,
        turn=state.turn,
        dealer=state.dealer,
        leader=state.leader,
        hand_number=state.hand_number,
        step=state.step,
        hand=None if seat is None or state.face_down[seat] else hands[seat],
        hand_sizes=tuple(map(len, hands)),
        face_down=state.face_down,
        legal_moves=legal_moves(state, seat=seat),
        bids=state.bids,
        bid_unseen=state.bid_unseen,
        contracts=state.contracts,
        passed=tuple(card for giver, card in passed if giver == seat),
        received=tuple(card for giver, card in passed if giver == partner),
        pass_counts=tuple(map(givers.count, range(rules.players))),
        trick=state.trick,
        tricks=state.tricks,
        tricks_won=state.tricks_won,
        spades_broken=state.spades_broken,
        voids=voids(state),
        scores=state.scores,
        bags=state.bags,
        sets=state.sets,
        set_streaks=state.set_streaks,
        rows=state.scoreboard.rows,
        winning_team=state.winning_team,
        ending=state.ending,
    )
