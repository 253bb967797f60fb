"""Fuzz one parser with atheris: python tests/tools/fuzz.py PARSER [libFuzzer options]

A parser may raise its own error and nothing else, and what it accepts must read back the same.
"""

import json
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spades"]):
    import spades
    from spades import sheets
    from spades._cli.rules import parse_toml

TESTS = Path(__file__).parents[1]


@contextmanager
def no_refusal():
    """Turn the library's errors into faults, where the input has already been accepted."""
    try:
        yield
    except spades.SpadesError as error:
        raise AssertionError(error) from error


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


def on_json(parse):
    """Feed a parser the dicts among the inputs."""

    def parse_text(text):
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            return
        if isinstance(data, dict):
            parse(data)

    return parse_text


@on_json
def card_object(data):
    read = spades.Card.parse(data)
    assert spades.parse_cards([data]) == (read,) == (spades.parse_move(data),)


@on_json
def form(data):
    try:
        read = spades.RuleSet.from_dict(data)
    except spades.InvalidRulesError as error:
        if not all(problem.message.isprintable() for problem in error.problems):
            raise AssertionError(error.problems) from error
        return
    assert spades.RuleSet.from_dict(read.to_dict()) == read


def check_sound(view):
    """What a reader has accepted must be accepted again, and shown without fault."""
    assert "score" in str(view)
    with no_refusal():
        assert spades.PlayerView.from_dict(view.to_dict()) == view


@on_json
def position(facts):
    state = spades.from_position(**facts)
    with no_refusal():
        written = spades.to_position(state, tricks=True)
        assert spades.to_position(spades.from_position(**written), tricks=True) == written
        while (seat := state.turn) is not None:
            view = spades.view(state, seat)
            check_sound(view)
            state = spades.apply_move(state, view.legal_moves[-1], seat=seat)
        assert spades.loads(spades.dumps(state)) == state


@on_json
def one_seat(facts):
    check_sound(spades.PlayerView.from_position(**{"seat": 0, "hand": None} | facts))


@on_json
def view(data):
    check_sound(spades.PlayerView.from_dict(data))


def samples_from_play():
    """Give positions with tricks, one seat's facts and views, from each phase of some hands."""
    for rules in spades.PAGAT.replace(nil_pass=1), spades.TWO_HANDED, spades.MIRROR:
        state = spades.deal(spades.new_game(rules, scores=[0, 100]), seed=1)
        while (seat := state.turn) is not None:
            if state.step % 6 == 0:
                facts = spades.to_position(state, tricks=True)
                yield "position", facts
                own = {name: facts[name] for name in facts.keys() - {"hands", "piles"}}
                yield "one-seat", own | {"seat": seat, "hand": facts["hands"][seat]}
                yield "view", spades.view(state, seat).to_dict()
            state = spades.apply_move(state, spades.legal_moves(state)[0], seat=seat)
        yield "view", spades.view(state, 0).to_dict()


PARSERS = {
    "cards": (cards, spades.ParseError, "AS, 10h ♠Q 2♥\ufe0f bj"),
    "card-object": (
        card_object,
        spades.ParseError,
        '{"suit": "CLUBS", "rank": "10"}',
        '{"suit": "S", "value": 14, "id": null}',
    ),
    "form": (
        form,
        spades.InvalidRulesError,
        '{"target": " 300", "floor": "", "carry_bags": "off", "table": "Solo", "nil_pass": "9"}',
    ),
    "one-seat": (one_seat, spades.SpadesError),
    "view": (view, spades.InvalidRecordError),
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
    samples += [json.dumps(data) for name, data in samples_from_play() if name == sys.argv[1]]

    def try_input(data):
        with suppress(own_error):
            parse(data.decode(errors="surrogateescape"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample.encode())
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], try_input)
        atheris.Fuzz()
