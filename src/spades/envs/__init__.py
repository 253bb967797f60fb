"""Environments for training agents, and the numbers that stand for moves and views in them.

They need NumPy, Gymnasium and PettingZoo, which the ``learning`` extra installs. Wherever this
module takes ``rules``, they may be a :class:`~spades.RuleSet`, a preset's name or a dict.
"""

from collections.abc import Callable
from functools import partial
from typing import SupportsIndex, TypeAlias

import spades
from spades import Move, PlayerView
from spades.bots import Bot

try:
    import gymnasium

    from spades.envs._encoder import Mask, Observation, encoder_for
    from spades.envs._environments import Rules, SeatEnv, TableEnv, rule_set_for
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "spades.envs needs the learning extra: run pip install '.[learning]' in the project's "
        "folder, or pip install numpy gymnasium pettingzoo.",
        name=error.name,
    ) from None

__all__ = [
    "Mask",
    "Observation",
    "Policy",
    "Rules",
    "SeatEnv",
    "TableEnv",
    "action_mask",
    "as_bot",
    "encode",
    "env",
    "layout",
    "moves",
]

Policy: TypeAlias = Callable[[Observation, Mask], SupportsIndex]
"""A policy is a function of an observation and its mask that gives an action."""

env = TableEnv  # PettingZoo's users look for a module's environment under this name.
gymnasium.register("Spades-v0", entry_point="spades.envs:SeatEnv")


def moves(rules: Rules = spades.ZIPI_CLASSIC) -> tuple[Move, ...]:
    """List every move under these rules. An action is an index into the list.

    It has the deck, the numbers from 0, ``BLIND_NIL``, ``LOOK``, ``KEEP`` and ``DISCARD``.

    >>> moves()[0], moves()[52], moves()[-1]
    (<Card 2C>, 0, DISCARD)
    """
    return encoder_for(rule_set_for(rules)).moves


def layout(rules: Rules = spades.ZIPI_CLASSIC) -> dict[str, slice]:
    """Map the name of each part of an observation to its slice.

    A part that these rules never use, such as ``offered`` without a draw, has an empty slice.

    >>> int(encode(view(deal(new_game()), 0))[layout()["hand"]].sum())
    13
    """
    return dict(encoder_for(rule_set_for(rules)).layout)


def encode(view: PlayerView) -> Observation:
    """Turn a seat's view into an observation: a flat ``float32`` array of values from -1 to 1.

    Seats are counted from the viewer's, so a spectator's view raises ``SpadesError``.
    """
    seat = _seat_of(view)
    return encoder_for(view.rules).encode(view, seat)


def action_mask(view: PlayerView) -> Mask:
    """Give an ``int8`` array with a 1 for each of a seat's legal moves, and 0 for other actions.

    >>> action_mask(view(deal(new_game(RuleSet(min_bid=12))), 0)).nonzero()[0].tolist()
    [52, 64, 65]
    """
    _seat_of(view)
    return encoder_for(view.rules).mask(view.legal_moves)


def as_bot(policy: Policy) -> Bot:
    """Make a bot that moves as a policy says. It can be pickled if the policy can.

    >>> first_legal = as_bot(lambda observation, mask: mask.argmax())
    >>> first_legal(view(deal(new_game()), 0)) == NIL
    True
    """
    if not callable(policy):
        raise spades.SpadesError("A policy must be a function of an observation and a mask.")
    return partial(_ask, policy)


def _ask(policy: Policy, view: PlayerView) -> Move:
    action = policy(encode(view), action_mask(view))
    return encoder_for(view.rules).move(action)


def _seat_of(view: object) -> int:
    """Give the seat whose view this is, and refuse anything else."""
    if not isinstance(view, PlayerView) or view.seat is None:
        given = "a spectator's" if isinstance(view, PlayerView) else f"a {type(view).__name__}"
        raise spades.SpadesError(f"This needs a seat's view, not {given}: use view(state, seat).")
    return view.seat
