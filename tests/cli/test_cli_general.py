"""What every command shares: its arguments, its streams and its errors."""

import errno
import os
import subprocess
import sys

import pytest
from commands import SPADES, launch, posix_only, saved

import spades
from spades._cli import main


def test_the_module_runs_and_reports_its_version():
    assert launch("--version", text=True).stdout == f"spades {spades.__version__}\n"


@pytest.mark.parametrize("command", ["", "score", "rules", "check", "play", "simulate"])
def test_help(run, command):
    assert f"usage: spades {command}" in run(f"{command} --help")


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        ("", "", "required: command"),
        ("score", "", "either one hand"),
        ("score 6/8 5/5 --sheet -", "", "either one hand"),
        ("score 6/8 5", "", "Cannot read '5'"),
        ("score 1/1 3/3 1/6 4/3 --rules jjdd", "", "Team 0: The partners' bids"),
        ("score 6/8 5/4", "", "spades: The tricks add up to 12"),
        ("score double nil/0 3/3 5/6 4/4", "", "two Nils"),
        ("score 6/8 5/5 --bags x", "", "one whole number per team"),
        ("score 6/8 5/5 --score -50,120", "", "unrecognized arguments: --score"),
        ("score 6/8 5/5 --set base=jjdd", "", "with --rules"),
        ("rules --set base=jjdd", "", "by its name alone"),
        ("score 6/8 5/5 --set target", "", "FIELD=VALUE"),
        ("score 6/8 5/5 --set taget=3", "", "mean target?"),
        ("score 6/8 5/5 --set target=x", "", "target must be a whole number"),
        ("score 6/8 5/5 --rules jokes", "", "jokers, jjdd"),
        ("score 6/8 5/5 --rules no.toml", "", "Cannot read no.toml"),
        ("score 6/8 5/5 --names A,B,C", "", "2 or 4 names, not 3"),
        ("score 6/8 5/5 --names A,", "", "names of 1 to 60 letters"),
        ("score 6/8 27/5 --names A,B,C,D", "", "B & D: A team's total bid"),
        ("score 4/3 9/10 --scores 90,80 --set first_hand_min_tricks=4", "", "--hands-played"),
        ("score --sheet - --scores 90,80 --set max_hands=4", "6/8 5/5", "--hands-played"),
        ("score 6/8 5/5 --scores 90,80 --set max_hands=4", "", "--hands-played"),
        ("score 6/8 5/5 --scores 90,80 --set set_limit=2", "", "--sets"),
        ("score --sheet - --scores 90,80 --set set_limit=2", "6/8 5/5", "--sets"),
        ("score 6/8 5/5 --scores 90,80 --set set_streak_limit=2", "", "--set-streaks"),
        ("score 5/7 +52 6/6 +60", "", "spades: The +52 may be points"),
        ("score ,", "", "either one hand"),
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


@pytest.mark.parametrize(("command", "status"), [("play", 1), ("simulate", 1), ("rules", 0)])
def test_only_two_commands_need_rich_and_they_say_how_to_get_it(command, status):
    code = "import sys; sys.modules['rich'] = None; from spades._cli import main; sys.exit(main())"
    result = subprocess.run([sys.executable, "-c", code, command], capture_output=True, text=True)
    assert (result.returncode, "[terminal]" in result.stderr) == (status, bool(status))


def test_a_letter_that_the_locale_lacks_is_a_wrong_entry_like_any_other(tmp_path):
    typed, env = "é\n4\n".encode(), {"PYTHONIOENCODING": "ascii"}
    result = launch("play", "--save", "game.json", input=typed, env=env, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Cannot read" in result.stdout
    assert saved(tmp_path / "game.json").bids[0] == 4


def test_a_name_that_the_output_cannot_show_is_escaped(tmp_path):
    env = {"PYTHONIOENCODING": "cp1252"}
    result = launch("play", "--save", "種.json", input=b"4\n", env=env, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
    assert rb"\u7a2e.json" in result.stdout
    assert saved(tmp_path / "種.json").bids[0] == 4


@posix_only
@pytest.mark.parametrize(
    ("words", "status", "error"),
    [
        ("play <&-", 0, ""),
        ("check - <&-", 1, "spades: The save is not valid JSON"),
        ("rules >&-", 0, ""),
        ("rules nothing 2>&-", 1, ""),
    ],
)
def test_a_closed_stream(tmp_path, words, status, error):
    command = ["sh", "-c", f'"$@" {words}', "sh", *SPADES]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (status, bool(error))
    assert result.stderr.startswith(error)
    assert "spades:" not in result.stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["rules", "--help", "play", "simulate easy --matches 2"])
def test_output_to_a_full_disk(tmp_path, words):
    with open("/dev/full", "w") as full:
        env = {"PYTHONUNBUFFERED": ""}
        result = launch(*words.split(), stdout=full, input=b"", env=env, cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr == b"spades: Cannot go on: No space left on device.\n"


@pytest.mark.parametrize(
    ("platform", "code", "message"),
    [
        ("linux", errno.EPIPE, ""),
        ("win32", errno.EPIPE, ""),
        ("win32", errno.EINVAL, ""),
        ("linux", errno.EINVAL, "spades: Cannot go on: It failed.\n"),
        ("win32", errno.ENOSPC, "spades: Cannot go on: It failed.\n"),
    ],
)
def test_a_closed_pipe_ends_the_command_quietly(capsys, platform, code, message):
    def write(text):
        raise OSError(code, "It failed")

    with open(os.devnull, "w") as pipe, pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipe, "write", write)
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "platform", platform)
        status = main(["rules"])
    assert (status, capsys.readouterr().err) == (1, message)


def test_a_file_in_utf_8_is_read_without_the_slow_import_of_ftfy(tmp_path):
    (tmp_path / "house.toml").write_text("target = 300  # À la maison", encoding="utf-8")
    result = launch("rules", tmp_path / "house.toml", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert b"target = 300" in result.stdout
    assert (b"tomllib" in result.stderr, b"ftfy" in result.stderr) == (True, False)
