"""Callers' code, which must pass ``mypy --strict`` with no casts.

Each ``type: ignore`` marks a mistake that must be caught: strict mode reports an unused one.
"""

from collections.abc import Callable, Sequence
from typing import Any, assert_type

import spades
from spades import NIL, Phase, bots, events, svg


def score() -> None:
    assert_type(spades.score_hand(bids=[NIL, 3, 5, 4], tricks=[0, 3, 6, 4]).points, tuple[int, ...])
    spades.score_hand([["nil", 5], 7], [[0, 6], 7], bags=[3, 0])
    assert_type(spades.score_team([spades.BLIND_NIL, 4], (0, 4)), spades.TeamScore)
    spades.score_match([(["nil", 3, 5, 4], [0, 3, 6, 4]), ([6, 6], [8, 5], [0, -25])])
    spades.RuleSet(floor=None, spade_lead="anytime", top_trumps=["BJ", "LJ"], removed="2C 2D")
    spades.SPADES_PLUS.replace(taget=300)  # type: ignore[call-arg]
    spades.SPADES_PLUS.replace(target="300")  # type: ignore[arg-type]


def play(ask_player: Callable[[Sequence[spades.Move]], spades.Move]) -> None:
    state = spades.new_game(spades.SPADES_PLUS.replace(target=300))
    while state.phase is not Phase.OVER:
        if state.phase is Phase.DEALING:
            state = spades.deal(state)
        else:
            move = ask_player(spades.legal_moves(state))
            state = spades.apply_move(state, move, seat=state.turn)
    spades.apply_bid(state, spades.legal_moves(state)[0])
    spades.apply_play(state, spades.legal_moves(state, seat=state.turn)[0], seat=state.turn)
    spades.score_hand(state.history[0].bids, state.history[0].tricks_won)
    spades.apply_bid(state, bots.suggest_bid(spades.view(state, state.turn)))
    state.turn = 1  # type: ignore[misc]


def serve(
    state: spades.GameState, message: dict[str, Any], seat: int, send: Callable[[object], None]
) -> None:
    try:
        state = spades.apply_move(state, message["move"], seat=seat)
    except spades.IllegalMoveError as error:
        send({"reason": error.reason, "message": str(error)})
    else:
        assert_type(spades.view(state, seat).to_dict()["hand"], list[str] | None)
    spades.apply_move(state, message["move"])  # type: ignore[call-arg]


def narrate(state: spades.GameState, sent: spades.ViewDict, say: Callable[[str], None]) -> None:
    view = spades.PlayerView.from_dict(sent)
    assert_type(sent["rules"]["first_lead"] == "lowest_clubs", bool)
    say(svg.table(view, names=["S", "W", "N", "E"]) + svg.cards(view.hand or (), rules=view.rules))
    for event in events.since(spades.resign(state, seat=state.turn), 0, seat=None):
        match event:
            case events.CardPlayed(seat, card, trumped=True):
                say(f"{state.rules.seats_of(seat % 2)} {card.name}")
            case events.BidMade(_, bid):
                say(state.rules.bid_name(bid))
            case _:
                say(events.describe(event, rules=state.rules))


def keep_score(state: spades.GameState) -> None:
    rules = spades.TOURNAMENT.replace(target=None, max_hands=4, redeal="no_spades")
    board = spades.score_match(
        [(None, [7, 6]), (["blind 6", 5], [7, 6], None, [3, 0])], rules=rules
    )
    assert_type(board.ending, spades.Ending | None)
    spades.score_hand(state.bids, state.tricks_won, docked=[3, 0])
    spades.undo(spades.apply_move(state, "4", seat=0, step=None), seat=0)


def start_anywhere(stored: dict[str, Any]) -> None:
    state = spades.from_position(
        hands=["AS", ["KS"]], bids=["nil", 3], voids=["CD", [spades.Suit.CLUBS]]
    )
    state = spades.from_position(**spades.to_position(spades.from_position(**stored)))
    assert_type(spades.to_position(state)["scores"], list[int])
    spades.from_position({"target": 300}, hand=[])  # type: ignore[call-arg]
    view = spades.view(spades.apply_draw(state, spades.KEEP), 0)
    assert_type(view.offered, spades.Card | None)
    if view.can_claim or spades.BLIND_NIL in view.blind_bids:
        spades.claim(state, seat=view.seat, step=view.step)


def offer_settings(show: Callable[[str, bool], None]) -> None:
    rules = spades.RuleSet(contract_values={11: (310, 110), "blind 13": [350, 350]})
    assert_type(rules.with_table("two_handed").contract_values["11"], tuple[int, int])
    for name, field in spades.RULE_FIELDS.items():
        for choice in field.choices:
            show(
                field.label + choice.label + choice.description + choice.value, rules.applies(name)
            )


def with_other_programs_data(state: spades.GameState) -> spades.PlayerView:
    card = {"suit": "S", "value": 14}
    spades.apply_play(spades.apply_move(state, card, seat=0), card)
    again = spades.from_position(**spades.to_position(state, tricks=True))
    spades.from_position(hands=[[card], "AS", ["2C"], []], tricks=again.tricks)
    return spades.PlayerView.from_position(seat=0, hand=[card], tricks=["2C 3C 4C 5C", [card]])
