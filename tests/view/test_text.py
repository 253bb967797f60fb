"""The table as text."""

import pytest
from helpers import position

import spades


def test_a_view_prints_the_table():
    start = {"scores": [30, 9], "bags": [0, 9], "sets": [0, 0]}
    state = position(moves="nil 3 4 2 AH 4H 3H 6H 2C 4C", set_limit=2, **start)
    assert str(spades.view(state, 2)) == (
        "Hand 1: North to play\n"
        "  South                2C  bid Nil, won 1\n"
        "  West                 4C  bid 3, won 0\n"
        "  North (you)              bid 4, won 0\n"
        "  East (dealer)            bid 2, won 0\n"
        "Last trick: AH 4H 3H 6H, won by South\n"
        "Your hand\n"
        "  Clubs     6C 8C\n"
        "  Diamonds  7D TD QD\n"
        "  Hearts    8H 9H TH\n"
        "  Spades    8S 9S TS AS\n"
        "Your moves: 6C, 8C\n"
        "South and North: score 30, bags 0, sets 0\n"
        "West and East: score 9, bags 9, sets 0"
    )


@pytest.mark.parametrize(
    ("state", "line"),
    [
        (spades.new_game(), "A deal is due"),
        (position(moves="1 1 1 1", min_table_bid=5), "Hand 1: a deal is due"),
        (position(), "Hand 1: South to bid"),
        (position(), "South and North: score 0, bags 0"),
        (position(moves="3 3 3 3"), "  West                     bid 3, won 0"),
        (position(scores=[0, 100]), "  North (you)              face down"),
        (position(moves="nil 3 3 3", nil_pass=2), "Hand 1: South to pass"),
        (position(moves="nil 3 3 3 AH", nil_pass=2), "Passed to you: AH"),
        (spades.resign(position(), seat=0), "Match won by West and East"),
    ],
)
def test_the_text_says_what_is_going_on(state, line):
    assert line in str(spades.view(state, 2)).splitlines()
