import io
import json
import subprocess
import sys
import tomllib

import pytest
from helpers import TESTS

import spades
from spades._cli import main
from spades._cli.simulate import rate

SHEET = "nil/0 3/3 5/6 4/4\n6/8 6/5\n3/3 blind-nil/0 4/5 5/5\n"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin="", fails=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        try:
            status = main([*words[0].split(), *map(str, words[1:])])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert (bool(status), err.count("\n")) == (fails, fails), err
        return err if fails else out

    return run


def test_the_module_runs_and_reports_its_version():
    command = [sys.executable, "-m", "spades", "--version"]
    assert subprocess.check_output(command, text=True) == f"spades {spades.__version__}\n"


@pytest.mark.parametrize("command", ["", "score", "rules", "check", "play", "simulate"])
def test_help(run, command):
    assert f"usage: spades {command}" in run(f"{command} --help")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("nil/0 3/3 5/6 4/4", {"points": [151, 70], "bags": [1, 0]}),
        ("Blind Nil/0 3/3 5/6 4/4", {"points": [251, 70]}),
        ("nil/0 3/3 5/6 4/4 --set nil_bonus=50 --set Bag-Points=0", {"points": [100, 70]}),
        ("nil/0 3/3 5/6 4/4 --rules solo", {"points": [100, 30, 51, 40]}),
        ("6/8 5/5 --bags 9,0", {"points": [-38, 50], "bags": [1, 0]}),
        ("--scores -50,480 6/8 5/5", {"scores": [12, 530], "winning_team": 1}),
        ("--scores 10 -20 --bags 1 2 6/8 5/5", {"scores": [72, 30], "bags": [3, 2]}),
    ],
)
def test_scoring_a_hand(run, words, expected):
    assert json.loads(run(f"score {words} --json")).items() >= expected.items()


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n\r\n").upper(),
        "# Friday\n" + SHEET.replace("\n", "  # a hand\n"),
        SHEET.replace(" ", ", ").replace("blind-nil", '"Blind  Nil') + ",,,\n",
        SHEET.replace(" ", "\t").replace("/", " / "),
        SHEET.replace(" ", ";").rstrip(),
    ],
    ids=range(6),
)
def test_scoring_a_sheet_however_it_is_typed(run, tmp_path, sheet):
    (tmp_path / "sheet.txt").write_bytes(sheet.encode())
    assert "use --sheet sheet.txt" in run("score sheet.txt", fails=True)
    data = json.loads(run("score --sheet sheet.txt --json"))
    assert [row["scores"] for row in data["rows"]] == [[151, 70], [213, 10], [284, 260]]
    assert (data["bags"], data["winning_team"]) == ([4, 0], None)
    assert run("score --sheet - --rules zipi-quick", stdin=sheet).endswith(
        "Team 0 wins. Scores: 284, 260.\n"
    )


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        ("", "", "required: command"),
        ("score", "", "either one hand"),
        ("score 6/8 5/5 --sheet -", "", "either one hand"),
        ("score 6/8 5", "", "Cannot read '5'"),
        ("score 1/1 3/3 1/6 4/3 --rules jjdd", "", "Team 0: The partners' bids"),
        ("score 6/8 5/4", "", "add up to 12"),
        ("score double nil/0 3/3 5/6 4/4", "", "two Nils"),
        ("score 6/8 5/5 --bags x", "", "one whole number per team"),
        ("score 6/8 5/5 --set target", "", "FIELD=VALUE"),
        ("score 6/8 5/5 --set taget=3", "", "mean target?"),
        ("score 6/8 5/5 --set target=x", "", "target must be a whole number"),
        ("score 6/8 5/5 --rules jokes", "", "jokers, jjdd"),
        ("score 6/8 5/5 --rules no.toml", "", "Cannot read no.toml"),
        ("score --sheet -", "\n6/8 5/5\n6-8", "Line 3: Cannot read '6-8'"),
        ("score --sheet -", "#\n6/8 5/5\n\n6/8 5/4", "Line 4: Hand 2: The tricks add up to 12"),
        ("score --sheet - --bags 1", "", "bags must be 2"),
        ("score --sheet -", "\n" * 1_000_001, "larger than the limit"),
        ("score --sheet \x1b[2J", "", "Cannot read \\x1b[2J"),
        ("check .", "", "Cannot read ."),
        ("check -", "{", "not valid JSON"),
        ("play --level expert", "", "not 'expert'"),
        ("play --save no/such/folder.json", "", "Cannot save"),
        ("simulate easy easy easy", "", "2 teams"),
        ("simulate expert", "", "not 'expert'"),
        ("simulate --jobs 0", "", "from 1"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_input_gets_one_line(run, words, stdin, message):
    assert message in run(words, stdin=stdin, fails=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"floor = none", "not valid TOML"),
        (b"target = " + b"9" * 5000, "not valid TOML"),
        (b"removed = " + b"[" * 5000, "not valid TOML"),
        ("target = 3".encode("utf-16"), "not UTF-8"),
    ],
    ids=range(4),
)
def test_a_bad_rules_file(run, tmp_path, content, message):
    (tmp_path / "house.toml").write_bytes(content)
    assert message in run("rules house.toml", fails=True)


@pytest.mark.parametrize("name", spades.PRESETS)
def test_printed_rules_read_back(run, tmp_path, name):
    (tmp_path / "house").write_text(printed := run(f"rules {name}"), encoding="utf-8-sig")
    assert spades.RuleSet.from_dict(tomllib.loads(printed)) == spades.PRESETS[name]
    assert run("rules house") == printed
    assert f"{name} " in run("rules")


def test_set_changes_a_rules_file(run, tmp_path):
    (tmp_path / "house.toml").write_text('base = "zipi-quick"\nNil-Bonus = 75\nbag_limit = 5')
    changes = "nil_bonus=none", "cap_team_bid=True", "top_trumps=BJ,LJ", "removed=['2c','2d']"
    printed = run("rules house.toml", *(f"--set={change}" for change in changes))
    assert spades.RuleSet.from_dict(tomllib.loads(printed)) == spades.JOKERS.replace(
        target=250, bag_limit=5, nil_bonus=None, cap_team_bid=True
    )


def test_checking_a_save(run):
    assert run("check", TESTS / "saves/v1-finished.json").endswith(
        "Team 0 wins. Scores: 277, 162.\n"
    )
    save = (TESTS / "saves/v1-mid-pass.json").read_text(encoding="utf-8")
    assert "Hand 5 is in progress: passing, seat 0 to move." in run("check -", stdin=save)
    error = run("check -", stdin=save.replace("2:AS", "2:KS"), fails=True)
    assert "Hand 5, move 7 ('2:KS') by seat 2 is refused, card_not_held" in error


def every_entry(rounds):
    """Keystrokes that get through any hand: each prompt skips entries until one is legal."""
    entries = ["", "look", *map(str, range(3, 18)), "2", "1", "0", *spades.JOKERS.deck, "2C", "2D"]
    return "".join(f"{entry}\n" for entry in entries) * rounds


@pytest.mark.parametrize("name", ["zipi-classic", "jjdd", "three-handed", "whiz", "suicide"])
def test_playing_a_match_to_its_end(run, tmp_path, name):
    passing = "--set nil_pass=2" if name == "suicide" else ""
    command = f"play --rules {name} --set max_hands=1 {passing} --seed 1 --save game.json"
    out = run(command, stdin="hint\n" + every_entry(20))
    state = spades.loads((tmp_path / "game.json").read_bytes())
    assert state.phase is spades.Phase.OVER
    assert "Hint: " in out
    assert f" {state.scores[-1]}.\n" in out.splitlines(keepends=True)[-1]
    assert max(len(line) for line in out.splitlines() if ": " not in line) <= 80
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_a_finished_match_leaves_no_file_that_was_not_asked_for(run, tmp_path):
    assert "the match." in run("play --set max_hands=1 --seed 1", stdin=every_entry(20))
    assert not list(tmp_path.iterdir())


def test_blind_nil_is_offered_before_any_card_is_shown(run):
    before, after = run("play --rules spades-plus", stdin="nil\nlook\n").rsplit("blind nil:", 1)
    assert "Look at your cards first" in before
    assert "face down" in before
    assert not set("♣♦♥♠") & set(before)
    assert set("♣♦♥♠") & set(after)


def test_a_wrong_entry_is_explained_and_asked_again(run):
    out = run("play", stdin="[bold]x\n14\nquit\n")
    assert "Cannot read '[bold]x'" in out
    assert "from 1 to 13" in out
    assert out.count("Your bid (nil or 1 to 13):") == 3


def test_ctrl_c_loses_nothing_even_without_a_save_file(run, monkeypatch, tmp_path):
    (tmp_path / "spades-game-1.json").write_text("mine")
    entries = ["4"]

    def type_then_interrupt(prompt):
        if entries:
            return entries.pop()
        assert (tmp_path / "spades-game-2.json").exists()  # A closed terminal loses nothing either.
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", type_then_interrupt)
    assert "--save spades-game-2.json" in run("play")
    saved = spades.loads((tmp_path / "spades-game-2.json").read_bytes())
    assert (saved.bids[0], saved.step) == (4, 5)
    assert "bid 4, won 0" in run("play --save spades-game-2.json")
    assert "other rules" in run("play --save spades-game-2.json --rules jjdd", fails=True)
    assert "not valid JSON" in run("play --save spades-game-1.json", fails=True)
    assert (tmp_path / "spades-game-1.json").read_text() == "mine"


def test_a_simulation_repeats_whatever_the_jobs(run):
    command = "simulate easy random --matches 9 --seed 1 --json --jobs"
    printed = run(command, 1)
    assert printed == run(command, 2)
    easy, random = json.loads(printed)["sides"]
    assert (easy["wins"]["count"], random["wins"]["count"], easy["wins"]["of"]) == (10, 0, 10)
    assert "100.0% (72.2-100.0)" in run("simulate easy random --matches 10 --seed 1")


def test_equal_bots_split_duplicate_deals_evenly(run):
    data = json.loads(run("simulate easy --rules three-handed --matches 6 --json"))
    assert [side["wins"]["count"] for side in data["sides"]] == [2, 2, 2]


def test_the_interval_is_wilsons():
    # Its ends are the two p with (0.8 - p)**2 == 1.96**2 * p * (1 - p) / 10.
    for p in rate(8, 10)["interval"]:
        assert (0.8 - p) ** 2 == pytest.approx(1.96**2 * p * (1 - p) / 10, rel=1e-3)


@pytest.mark.parametrize(("command", "status"), [("play", 1), ("simulate", 1), ("rules", 0)])
def test_only_two_commands_need_rich_and_they_say_how_to_get_it(command, status):
    code = "import sys; sys.modules['rich'] = None; from spades._cli import main; sys.exit(main())"
    result = subprocess.run([sys.executable, "-c", code, command], capture_output=True, text=True)
    assert (result.returncode, "[terminal]" in result.stderr) == (status, bool(status))
