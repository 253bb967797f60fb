"""Fuzz one parser with atheris: python tests/tools/fuzz.py PARSER [libFuzzer options]

A parser may raise its own error and nothing else, and what it accepts must read back the same.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spades"]):
    import spades
    from spades import sheets
    from spades._cli.rules import parse_toml

TESTS = Path(__file__).parents[1]


def cards(text):
    read = spades.parse_cards(text)
    assert spades.parse_cards(map(str, read)) == read


def move(text):
    read = spades.parse_move(text)
    assert spades.parse_move(str(read)) == read


def sheet(text):
    for match in sheets.score(text, rules=spades.SPADES_PLUS.replace(blind_bid_min=6)):
        board = match.scoreboard
        lines = board.format(names=match.names).splitlines()
        assert len(lines) == 2 + 2 * len(board.rows) + bool(board.ending)
        assert all(note.endswith(".") and note.isprintable() for note in match.notes)


def rules(text):
    read = spades.RuleSet.from_dict(parse_toml(text))
    assert spades.RuleSet.from_dict(read.to_dict()) == read


def save(text):
    read = spades.loads(text)
    assert spades.loads(spades.dumps(read)) == read


def position(text):
    try:
        facts = json.loads(text)
    except (ValueError, RecursionError):
        return
    if isinstance(facts, dict):
        state = spades.from_position(**facts)
        written = spades.to_position(state)
        assert spades.to_position(spades.from_position(**written)) == written
        while (seat := state.turn) is not None:
            view = spades.view(state, seat)
            assert spades.PlayerView.from_dict(view.to_dict()) == view
            state = spades.apply_move(state, view.legal_moves[-1], seat=seat)
        assert spades.loads(spades.dumps(state)) == state


PARSERS = {
    "cards": (cards, spades.ParseError, "AS, 10h ♠Q 2♥\ufe0f bj"),
    "move": (move, spades.ParseError, " Blind Nil 13"),
    "sheet": (
        sheet,
        spades.SpadesError,
        "#1 nil/0 3/3, 5/6\t4/4 # a\nblind 6/8 docked 1 3+3/5 -30\nblind nil/0 3/3 5/6 4/4",
    ),
    "csv": (
        sheet,
        spades.SpadesError,
        ",A,,,,B\nGame,Bid,Won,Docked,Score,Bid,Took,Adjustment B,Bags,Notes\n"
        '1,6,7.0,3,-60,6,6,,0,"a"\nTotal,6\n#,N,S,E,W\n1,3/4,3/3,3/3,3/3\nAverage,3/4',
    ),
    "rules": (
        rules,
        spades.InvalidRulesError,
        'base="jjdd"\nfloor="none"\nremoved=["2C","3H"]\nnil_pass=2',
    ),
    "save": (
        save,
        spades.InvalidRecordError,
        *(path.read_text() for path in TESTS.glob("released/saves/*")),
    ),
    "position": (
        position,
        spades.SpadesError,
        '{"hands": ["4H", "KS 9H", "2C 3C", "QH 5D"], "trick": "AS", "bids": [4, 3, 0, 3], '
        '"tricks_won": [3, 3, 3, 2], "leader": 0, "spades_broken": true, "voids": ["C","","",""]}',
        *(path.read_text() for path in TESTS.glob("released/positions/*")),
    ),
}

if __name__ == "__main__":
    parse, own_error, *samples = PARSERS[sys.argv[1]]

    def try_input(data):
        with suppress(own_error):
            parse(data.decode(errors="surrogateescape"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample.encode())
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], try_input)
        atheris.Fuzz()
