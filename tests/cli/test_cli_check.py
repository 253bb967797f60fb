import json

from commands import saved
from helpers import RELEASED, position

import spades


def test_checking_a_save(run):
    assert run("check", RELEASED / "saves/v1-finished.json").endswith(
        "Team 0 wins. Scores: 277, 162.\n"
    )
    save = (RELEASED / "saves/v1-mid-pass.json").read_text(encoding="utf-8")
    assert "Hand 5 is in progress: passing, seat 0 to move." in run("check -", stdin=save)
    error = run("check -", stdin=save.replace("2:AS", "2:KS"), fails=True)
    assert "Hand 5, move 7 ('2:KS') by seat 2 is refused, card_not_held" in error


def test_checking_with_names_or_for_a_program(run):
    path = RELEASED / "saves/v1-finished.json"
    assert run("check --names Us,Them", path).endswith("Winner: Us. Scores: Us 277, Them 162.\n")
    path = RELEASED / "saves/v1-mid-pass.json"
    assert json.loads(run("check --json", path)) == saved(path).scoreboard.to_dict()


def test_a_move_that_was_taken_back_does_not_count(run):
    save = spades.dumps(spades.undo(position(moves="3 4")))
    assert "Hand 1 is in progress: bidding, seat 1 to move." in run("check -", stdin=save)
