"""A seat's view, and making one from a state."""

from collections.abc import Mapping
from typing import final

from spades._game.inquiries import cards_passed, hand_of, hand_sizes, score_rows, voids
from spades._game.referee import moves_for
from spades._game.state import GameState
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
    rules, face_down, given = state.rules, state.face_down, cards_passed(state)
    seat = None if seat is None else read_seat(rules, seat)
    partner = None if seat is None else rules._partners[seat]
    return PlayerView(
        seat=seat,
        rules=rules,
        phase=state.phase,
        turn=state.turn,
        dealer=state.dealer,
        leader=state.leader,
        hand_number=state.hand_number,
        step=state.step,
        hand=None if seat is None or face_down[seat] else hand_of(state, seat),
        hand_sizes=hand_sizes(state),
        face_down=face_down,
        legal_moves=() if seat is None else moves_for(state, seat),
        bids=state.bids,
        bid_unseen=state.bid_unseen,
        contracts=state.contracts,
        passed=() if seat is None else given[seat],
        received=() if partner is None else given[partner],
        pass_counts=tuple(map(len, given)),
        trick=state.trick,
        tricks=state.tricks,
        tricks_won=state.tricks_won,
        spades_broken=state.spades_broken,
        voids=voids(state),
        scores=state.scores,
        bags=state.bags,
        sets=state.sets,
        set_streaks=state.set_streaks,
        rows=score_rows(state),
        winning_team=state.winning_team,
        ending=state.ending,
    )
