"""The score of a match, as the texts and figures that the page lays out."""

from typing import Any

import captions
from store import Record

import spades
from spades import events


def sheet_for(record: Record) -> dict[str, Any]:
    state, names = record.state, captions.titles(record)
    view = spades.view(state, None)
    ending = events.since(state, state.step - 1, seat=None)[-1:] if state.ending else ()
    return {
        "teams": [_team(view, team, names) for team in range(state.rules.teams)],
        "rows": [
            {"hand": row.hand_number, "lines": [*map(_line, row.score.teams, row.scores)]}
            for row in view.rows
        ],
        "result": "".join(events.describe(each, names=names) for each in ending),
    }


def _team(view: spades.PlayerView, team: int, names: list[str]) -> dict[str, Any]:
    rules = view.rules
    blind = "blind " * view.blind_contracts[team]
    facts = [
        rules.has_partners and view.contracts[team] and f"bid {blind}{view.contracts[team]}",
        rules.bag_limit and captions.count(view.bags[team], "bag"),
        (rules.set_limit or rules.set_streak_limit) and captions.count(view.sets[team], "set"),
    ]
    return {
        "names": [names[seat] for seat in rules.seats_of(team)],
        "score": view.scores[team],
        "facts": captions.dotted(facts),
        "won": team == view.winning_team,
    }


def _line(score: spades.TeamScore, total: int) -> dict[str, Any]:
    # The longest figure sets a column's width, so Blind Nil is short here and spelt out below.
    short = {spades.BLIND_NIL: "BN", 0: "Nil" if score.nils else "0"}
    bids = [short.get(bid, bid) for bid in score.bids] or ["\N{EN DASH}"]
    figures = ["+".join(map(str, each)) for each in (bids, score.tricks)]
    reasons = captions.dotted(f"{item} {item.points:+}" for item in score.items)
    return {"figures": [*figures, f"{score.points:+}", total], "reasons": reasons}
