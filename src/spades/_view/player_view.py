"""A seat's view, and making one from a state."""

from collections.abc import Mapping
from typing import final

from spades._errors import InvalidRecordError
from spades._game.sight import seen_by
from spades._game.state import GameState
from spades._ruleset.ruleset import read_seat
from spades._view.as_json import RowDict as RowDict
from spades._view.as_json import ViewDict as ViewDict
from spades._view.as_json import view_dict
from spades._view.captions import table_text
from spades._view.contradictions import contradictions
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
        read = PlayerView(**view_fields(data))
        for key in contradictions(read):
            raise InvalidRecordError(f"The view contradicts itself: look at its {key}.")
        return read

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
    return PlayerView(**seen_by(state, None if seat is None else read_seat(state.rules, seat)))
