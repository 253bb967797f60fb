"""``spades play`` loses no match, and harms no file."""

import errno
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from commands import A_WHOLE_HAND, launch, posix_only, saved

import spades

GAME = Path("game.json")


def files():
    return sorted(os.listdir())


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture
def disk(monkeypatch):
    """Call ``disk.fill`` and ``disk.free`` to make writes fail half way, and work again."""
    fsync = os.fsync

    def full(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(errno.ENOSPC, "No space left on device")

    class Disk:
        fill = staticmethod(lambda: monkeypatch.setattr(os, "fsync", full))
        free = staticmethod(lambda: monkeypatch.setattr(os, "fsync", fsync))

    return Disk


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/", "notes.txt/.", "nodir/../notes.txt"])
def test_a_file_that_is_no_save_is_left_alone_however_it_is_spelled(play, name):
    Path("notes.txt").write_text("mine")
    assert "notes.txt" in play(f"--save {name}", "4", fails=True)
    assert (files(), Path("notes.txt").read_text()) == (["notes.txt"], "mine")


def test_a_match_is_resumed_however_its_file_is_spelled(play):
    play("--save game.json", "4")
    before = GAME.read_bytes()
    assert "bid 4, won 0" in play("--save nodir/../game.json")
    assert "other rules" in play("--save game.json --rules jjdd", fails=True)
    assert GAME.read_bytes() == before


@pytest.mark.parametrize("name", ["saves/", "folder", "folder/", "."])
def test_a_folder_is_no_place_for_a_save(play, name):
    os.mkdir("folder")
    assert "give a file" in play(f"--save {name}", "4", fails=True)
    assert (files(), os.listdir("folder")) == (["folder"], [])


def test_ctrl_c_loses_nothing_even_without_a_save_file(play):
    Path("spades-game-1.json").write_text("mine")
    steps = []  # A closed terminal loses nothing either.
    out = play("", "4", lambda: steps.append(saved("spades-game-2.json").step), interrupt)
    assert "--save spades-game-2.json" in out
    assert (saved("spades-game-2.json").bids[0], steps) == (4, [5])
    assert Path("spades-game-1.json").read_text() == "mine"


def test_no_file_is_left_that_was_not_asked_for_and_holds_nothing_to_resume(play):
    play("", "quit")
    assert "win the match" in play("--set max_hands=1 --seed 1", *A_WHOLE_HAND)
    assert files() == []


@posix_only
def test_the_printed_command_resumes_the_match(run):
    out = run("play --level easy --seed=-x", "--save=my game's.json", stdin="4\n")
    again = run("", *shlex.split(out.splitlines()[-1])[1:])
    assert "with easy bots" in again
    assert "bid 4, won 0" in again


def test_resuming_says_which_bots_play(play):
    assert "with hard bots" in play("--level hard --save game.json")
    out = play("--save game.json")
    assert "with medium bots" in out
    assert "A save keeps no level" in out


@posix_only
def test_a_save_is_replaced_whole_and_never_written_over(play):
    play("--save game.json")
    before = GAME.read_bytes()
    with GAME.open("rb") as reader:
        play("--save game.json", "4")
        assert reader.read() == before != GAME.read_bytes()


def bid_in_another_window():
    launch("play", "--save", GAME, input=b"2\n", check=True)


def test_quitting_keeps_what_another_window_played(play):
    assert "left as it is" in play("--save game.json", bid_in_another_window, "quit")
    assert (files(), saved(GAME).bids[0]) == (["game.json"], 2)


def test_two_windows_that_both_play_on_both_keep_their_match(play):
    assert "changed game.json, so this match moves" in play(
        "--save game.json", bid_in_another_window, "4"
    )
    assert (saved(GAME).bids[0], saved("spades-game-1.json").bids[0]) == (2, 4)


@posix_only
def test_a_save_keeps_its_permissions_and_the_link_to_it(play):
    play("--save game.json")
    GAME.chmod(0o600)
    os.symlink(GAME, "link.json")
    play("--save link.json", "4")
    assert (GAME.stat().st_mode & 0o777, saved(GAME).bids[0]) == (0o600, 4)


def test_a_read_only_save_is_never_written(play):
    out, err = play("--save game.json", lambda: GAME.chmod(0o444), "4", fails=True, notes=True)
    assert "read-only. You can play on" in out
    assert "not saved" in err
    assert "the file is read-only" in play("--save game.json", "4", fails=True)
    assert (files(), saved(GAME).bids[0]) == (["game.json"], None)


def test_a_write_that_fails_half_way_leaves_the_save_before_it(play, disk):
    assert "No space left" in play("--save game.json", disk.fill, "4", fails=True)
    assert (files(), saved(GAME).step) == (["game.json"], 1)


def test_saving_is_tried_again(play, disk):
    assert "saved again" in play("--save game.json", disk.fill, "4", disk.free)
    assert saved(GAME).bids[0] == 4


def test_a_folder_that_cannot_be_written_is_mentioned_once_and_play_goes_on(play, monkeypatch):
    def refuse(path, mode):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    out = play("--set max_hands=1 --seed 1", *A_WHOLE_HAND)
    assert out.count("Cannot save to spades-game-1.json: Permission denied.") == 1
    assert "win the match" in out


SIGNAL_WHILE_SAVING = """
import os, signal, sys
from spades._cli import main
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.fsync = lambda descriptor: signal.raise_signal(int(sys.argv[1]))
main(["play", "--save", "game.json"])
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_game_once_the_save_is_whole(tmp_path, name):
    number = int(getattr(signal, name))
    command = [sys.executable, "-c", SIGNAL_WHILE_SAVING, str(number)]
    assert subprocess.run(command, cwd=tmp_path, input=b"").returncode == -number
    assert os.listdir(tmp_path) == ["game.json"]
    assert saved(tmp_path / GAME) == spades.new_game()
