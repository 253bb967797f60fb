"""What ``spades play`` shows, and what can be typed at it."""

import re
from pathlib import Path

import pytest
from commands import A_WHOLE_HAND, saved
from helpers import position

import spades

# Three tricks, in which only the first player has a choice.
SHORT_HANDS = ["AH 2C 2S", "KH 3C 3S", "QH 4C 4S", "2D 5C AS"]


@pytest.fixture
def resume(play):
    def resume(state, *entries):
        Path("game.json").write_text(spades.dumps(state))
        return play("--save game.json --level easy --seed 1", *entries)

    return resume


def words(out):
    """The lines of a screen, without its layout."""
    return [" ".join(re.sub("[│─]", " ", line).split()) for line in out.splitlines()]


@pytest.mark.parametrize("name", ["zipi-classic", "jjdd", "three-handed", "whiz", "suicide"])
def test_playing_a_match_to_its_end(play, name):
    passing = "--set nil_pass=2" if name == "suicide" else ""
    options = f"--rules {name} --set max_hands=1 {passing} --seed 1 --save game.json"
    out = play(options, "hint", *A_WHOLE_HAND * 3)
    state = saved("game.json")
    assert state.phase is spades.Phase.OVER
    assert "Hint: " in out
    assert out.endswith(f" {state.scores[-1]}.\n")
    assert max(len(line) for line in out.splitlines() if ": " not in line) <= 80


def test_brackets_mark_the_legal_cards_and_the_trick_is_drawn(resume):
    screen = words(resume(position(SHORT_HANDS, "1 1 1 1 3C 4C 5C", dealer=0)))
    assert {"Clubs [2♣]", "Hearts A♥", "Spades 2♠"} <= set(screen)
    assert screen[screen.index("Partner") + 2] == "[ 4♣ ]"
    assert screen[screen.index("West East") + 2] == "[ 3♣ ] [ 5♣ ]"


def test_a_finished_trick_is_reported(resume):
    out = resume(position(SHORT_HANDS, "1 1 1 1 3C 4C 5C", dealer=0), "2c")
    assert "West 3♣, Partner 4♣, East 5♣, You 2♣.  East wins the trick." in out


def last_card(bids, **keywords):
    """You have taken one trick and East another. East leads the ace of spades to the last."""
    return position(SHORT_HANDS, f"{bids} AH KH QH 2D 2C 3C 4C 5C AS", **keywords)


def test_a_hands_score_is_shown(resume):
    screen = words(resume(last_card("1 nil 1 1", scores=[30, 5]), "2s"))
    expected = ["Bid 1 + 1 Nil + 1", "Took 1 + 0 0 + 2", "Contract -20 +10", "Nil +100", "Bags +1"]
    expected += ["This hand -20 +111", "Score 10 116", "Bags carried 0 1"]
    assert [line for line in screen if line in expected] == expected


@pytest.mark.parametrize(
    ("keywords", "verdict"),
    [
        ({"scores": [495, 0]}, "You win the match. Us 505, Them 20."),
        ({"scores": [0, 495]}, "West and East win the match. Us 10, Them 515."),
        ({"scores": [0, 0, 0, 495], "table": "solo"}, "East wins the match."),
    ],
)
def test_the_winner_is_named(resume, keywords, verdict):
    state = last_card("1 1 0 1", nil_bonus=None, **keywords)
    assert resume(state, "2s").splitlines()[-1].startswith(verdict)


def test_blind_nil_is_offered_before_any_card_is_shown(play):
    before, after = play("--rules spades-plus", "nil", "look").rsplit("blind nil:", 1)
    assert "Look at your cards first" in before
    assert "face down" in before
    assert not set("♣♦♥♠") & set(before)
    assert set("♣♦♥♠") & set(after)


def test_a_wrong_entry_is_explained_and_asked_again(play):
    out = play("", "[bold]x", "14", "quit")
    assert "Cannot read '[bold]x'" in out
    assert "from 1 to 13" in out
    assert out.count("Your bid (nil or 1 to 13):") == 3
