"""What ``spades play`` shows, and what can be typed at it."""

import re
from pathlib import Path

import pytest
from commands import A_WHOLE_HAND, saved
from helpers import position

import spades
from spades import bots

# Three tricks, in which only the first player has a choice.
SHORT_HANDS = ["AH 2C 2S", "KH 3C 3S", "QH 4C 4S", "2D 5C AS"]


@pytest.fixture
def resume(play):
    def resume(state, *entries, level="easy"):
        Path("game.json").write_text(spades.dumps(state))
        return play(f"--save game.json --level {level} --seed 1", *entries)

    return resume


def words(out):
    """The lines of a screen, without its layout."""
    return [" ".join(re.sub("[│─]", " ", line).split()) for line in out.splitlines()]


@pytest.mark.parametrize(
    "name", ["zipi-classic", "jjdd", "three-handed", "two-handed", "whiz", "suicide"]
)
def test_playing_a_match_to_its_end(play, name):
    passing = "--set nil_pass=2" if name == "suicide" else ""
    options = f"--rules {name} --set max_hands=1 {passing} --seed 1 --save game.json"
    out = play(options, "hint", *A_WHOLE_HAND * 3)
    state = saved("game.json")
    assert state.phase is spades.Phase.OVER
    assert "Hint: " in out
    assert f"score {state.scores[-1]} " in out.splitlines()[-2]
    assert max(len(line) for line in out.splitlines() if ": " not in line) <= 80


def test_brackets_mark_the_legal_cards_and_the_trick_is_drawn(resume):
    screen = words(resume(position(SHORT_HANDS, "1 1 1 1 3C 4C 5C", dealer=0)))
    assert {"Clubs [2♣]", "Hearts A♥", "Spades 2♠"} <= set(screen)
    assert screen[screen.index("Partner") + 2] == "[ 4♣ ]"
    assert screen[screen.index("West East") + 2] == "[ 3♣ ] [ 5♣ ]"


def test_a_trick_is_narrated_and_can_be_seen_again(resume):
    screen = words(
        resume(position(SHORT_HANDS, "1 1 1 1 3C 4C 5C", dealer=0), "last", "2c", "LAST")
    )
    assert "There is no finished trick to show." in screen
    told = screen.index("You play the 2 of clubs. East wins the trick.")
    assert screen[told + 1] == "East plays the 2 of diamonds."
    assert "West 3♣, Partner 4♣, East 5♣, You 2♣. East won it." in screen[told:]


def last_card(bids, **keywords):
    """You have taken one trick and East another. East leads the ace of spades to the last."""
    return position(SHORT_HANDS, f"{bids} AH KH QH 2D 2C 3C 4C 5C AS", **keywords)


def test_a_hands_score_is_shown(resume):
    screen = words(resume(last_card("1 nil 1 1", scores=[30, 5]), "2s"))
    expected = [
        "Us: bid 1 + 1, took 1 + 0",
        "Contract of 2 set -20",
        "Them: bid Nil + 1, took 0 + 2",
    ]
    expected += ["Nil made +100", "1 bag +1", "Total 111 (1 bag carried)"]
    assert "You and Partner lose 20, for a total of 10." in " ".join(screen)
    assert [line for line in screen if line in expected] == expected


@pytest.mark.parametrize(
    ("keywords", "verdict"),
    [
        ({"scores": [495, 0]}, "You and Partner win the match by reaching the target."),
        ({"scores": [0, 495]}, "West and East win the match by reaching the target."),
        ({"scores": [0, 0, 0, 495], "table": "solo"}, "East wins the match by reaching"),
        ({"target": None, "max_hands": 1}, "West and East win the match on points"),
    ],
)
def test_the_winner_is_named_with_the_reason(resume, play, keywords, verdict):
    assert verdict in " ".join(
        words(resume(last_card("1 1 0 1", nil_bonus=None, **keywords), "2s"))
    )
    assert verdict in " ".join(words(play("--save game.json")))


def test_sets_are_shown_where_they_count(resume):
    assert "sets" not in resume(last_card("1 1 1 1"))
    out = resume(last_card("1 1 1 1", set_limit=1, set_streak_limit=3), "2s")
    assert "Us: score 0 bags 0 sets 0 of 1 sets running 0 of 3 contract 2" in words(out)
    assert "West and East win the match, as you and Partner went out on sets." in " ".join(
        words(out)
    )
    assert words(out)[-3] == "Us: score -20 bags 0 sets 1 of 1 sets running 1 of 3"


def test_score_shows_the_sheet_between_hands_too(resume):
    screen = words(resume(last_card("1 1 1 1"), "2s", "score", "hint", ""))
    start = screen.index("1 Us 1 + 1 1 + 0 -20 -20 0")
    assert screen[start + 2] == "No winner yet. Scores: Us -20, Them 20."
    assert screen.index("No hand is in play.") < screen.index("You deal hand 2.")


def test_undo_takes_back_your_move_and_the_bots_after_it(play):
    out = play("--save game.json --seed 1", "undo", "4", "undo")
    assert out.index("nothing to undo") < out.index("You bid 4.") < out.index("taken back")
    assert saved("game.json") == spades.deal(spades.new_game(), seed="1")


def test_undo_gives_no_second_chance_of_blind_nil(play):
    out = play("--rules spades-plus --save game.json", "look", "3", "undo", "blind nil")
    assert "before you look" in out
    assert saved("game.json").bids[0] is None


def test_resigning_asks_first(play):
    play("--save game.json", "resign", "", "resign", "no")
    assert saved("game.json").ending is None
    out = play("--save game.json", "resign", "Yes")
    assert "You resign. West and East win the match by resignation." in out
    assert saved("game.json").ending is spades.Ending.RESIGNATION


def test_help_lists_the_commands_again(play):
    assert play("", "Help").count("gives up the match") == 2


def test_a_match_with_no_target(play):
    assert "Spades to hand 3, with" in play("--set target=none --set max_hands=3")


def test_a_hand_that_bids_itself(resume):
    screen = words(resume(last_card("", first_hand_bids_itself=True), "2s"))
    assert "This hand bids itself: every trick scores." in screen
    assert screen[screen.index("You") + 1] == "won 1"
    assert {"Tricks taken +10", "Tricks taken +20"} <= set(screen)
    assert not [line for line in screen if line.startswith("Bid") or "contract" in line]


def test_a_hand_that_is_thrown_in(resume):
    out = resume(position(SHORT_HANDS, "0 1 0", dealer=0, min_table_bid=3), "1", "")
    assert "The table has bid 1. Below 3, it deals again." in out
    assert out.index("thrown in") < out.index("Press Enter") < out.index("You deal hand 1.")


def behind(moves, dealer=0, **changes):
    rules = {"blind_bid_min": 6, "blind_nil_bonus": None} | changes
    return position(moves=moves, dealer=dealer, scores=[0, 100], **rules)


def test_a_blind_contract_takes_the_word_and_enough_tricks(resume):
    out = resume(behind("3 2 3"), "4", "blind 3", "nil", "Blind 4")
    assert "bid 2 unseen" in out
    assert out.count("Your cards are face down: type look, or blind 4 to blind 13.") == 3
    assert not set("♣♦♥♠") & set(out.partition("You bid 4.")[0])
    assert (saved("game.json").bids[0], saved("game.json").bid_unseen[0]) == (4, True)


def test_the_first_partner_may_bid_any_number_blind(resume):
    out = resume(behind("", dealer=3, blind_nil_bonus=200), "look", "blind 6")
    assert "Type look, or blind nil, or blind 1 to blind 13:" in out
    assert "no bid is blind" in out


@pytest.mark.parametrize("moves", ["3 look 2 3", "3 nil 3"])
def test_your_cards_are_turned_up_once_no_blind_bid_is_left(resume, moves):
    out = resume(behind(moves))
    assert "blind" not in out
    assert "Your bid (" in out


def test_blind_nil_is_offered_before_any_card_is_shown(play):
    before, after = play("--rules spades-plus", "nil", "look").rsplit("blind nil:", 1)
    assert "face down: type look, or blind nil." in before
    assert "face down" in before
    assert not set("♣♦♥♠") & set(before)
    assert set("♣♦♥♠") & set(after)


def test_a_wrong_entry_is_explained_and_asked_again(play):
    out = play("", "[bold]x", "14", "quit")
    assert "Cannot read '[bold]x'" in out
    assert "from 1 to 13" in out
    assert out.count("Your bid (nil or 1 to 13):") == 3


@pytest.mark.parametrize("level", bots.LEVELS)
def test_the_bots_are_of_the_level_asked_for(play, monkeypatch, level):
    monkeypatch.setattr(bots, "make", lambda name, seed: lambda view: 5 + bots.LEVELS.index(name))
    assert f"West bids {5 + bots.LEVELS.index(level)}." in play(f"--level {level}", "3")


def test_drawing_a_hand(resume):
    deck = spades.TWO_HANDED.deck
    state = spades.deal(spades.new_game(spades.TWO_HANDED), [deck[::2], deck[1::2]])
    out = resume(state, "4", "K", "discard")
    assert out.index("offered: 2♣") < out.index("time to keep") < out.index("offered: 6♣")
    assert "You discard the 6 of clubs for the 8 of clubs." in out
    assert "Your discards: 4♣ 6♣\nYou are offered: 10♣" in out
    assert not re.search("[3579]( of clubs|♣)", out)
    assert saved("game.json").hands[0] == spades.parse_cards("2C 8C")


def test_the_hooked_bid_is_not_offered(resume):
    state = position(moves="3 3 3", dealer=0, hook_last_bid=True)
    assert "Your bid (nil or 1 to 3 or 5 to 13):" in resume(state)


def puzzle(*hands):
    won = [2, 3, 3, 3]
    return spades.from_position(
        hands=hands, bids=[4, 3, 3, 3], tricks_won=won, leader=0, spades_broken=True
    )


def test_claiming_the_rest_of_a_position(resume):
    assert "only on lead" in resume(puzzle("QS AH", "KS 2H", "2C 3C", "4H 5D"), "claim")
    out = resume(puzzle("AS AH", "KS 2H", "2C 3C", "4H 5D"), "Claim")
    assert "Hand 1, trick 12" in out
    assert "Your lead, or claim the rest:" in out
    assert (out.count("You win the trick."), saved("game.json").scores) == (2, (70, 60))


def last_two_tricks():
    """Led first, the ace of hearts is trumped, which loses the contract and the match."""
    return spades.from_position(
        {"max_hands": 1},
        hands=["AS AH", "KS 2C", "4C 3C", "4H 5H"],
        bids=[4, 3, 3, 3],
        tricks_won=[2, 3, 3, 3],
        leader=0,
        spades_broken=True,
        voids=["", "H", "HS", "CS"],
    )


def test_a_hint_and_a_review_give_the_chances_of_winning(resume):
    state = last_two_tricks()
    assert "Hint: A♠ (100%), A♥ (0%)." in resume(state, "hint")
    assert "No hand has been finished" in resume(state, "review")
    on = {"rules": {"target": 70}}
    state = spades.from_position(**spades.to_position(state) | on)
    assert "Hand 1: no costly move." in resume(
        spades.from_position(**spades.to_position(state) | {"rules": {}}), "as", "ah", "review"
    )
    screen = words(resume(state, "ah", "as", "review", level="medium"))
    slip = screen[screen.index("Hand 1: your costliest moves, by your chance of winning:") + 1]
    assert re.fullmatch(r"Trick 12: A♥ \(\d?\d%\), where best was A♠ \(100%\)", slip)


def test_the_hand_that_ends_the_match_can_be_reviewed(resume, play):
    state, slip = last_two_tricks(), "Trick 12: A♥ (0%), where best was A♠ (100%)"
    out = resume(state, "ah", "as", "Yes", level="medium")
    assert out.index("win the match") < out.index("Review your last hand?") < out.index(slip)
    assert slip in play("--save game.json", "review")
    for answers in ["no"], ["quit"], []:
        assert play("--save game.json", *answers).endswith("Type yes or no: \n")


def test_a_resigned_match_offers_no_review(play):
    assert "Review your" not in play("", "resign", "yes")


def test_after_an_undo_only_the_new_moves_are_told(play):
    out = play("--save game.json --seed 1", "4", "undo", "2", "undo", "5")
    assert re.findall(r"You bid (\d)", out) == ["4", "2", "5"]
    assert (out.count("West bids"), out.count("taken back"), out.count("deals hand")) == (3, 2, 1)
    assert saved("game.json").bids[0] == 5


def test_a_move_that_was_taken_back_is_not_reviewed_or_told_again(resume, play):
    out = resume(last_two_tricks(), "ah", "undo", "as", "ah", "yes", level="medium")
    assert "Hand 1: no costly move." in out
    ending = " ".join(words(play("--save game.json")))
    assert "You and Partner win the match" in ending
    assert "taken back" not in ending


def test_an_undo_takes_a_new_step_and_the_match_resumes_from_it(play):
    play("--save game.json --seed 1", "4", "undo")
    assert saved("game.json").step == 6  # The deal, four bids and the undo.
    out = play("--save game.json --seed 1", "2")
    assert ("You bid 2." in out, "You bid 4." in out, "taken back" in out) == (True, False, False)


def test_a_save_whose_first_deal_was_taken_back_is_dealt_again(resume):
    out = resume(spades.undo(spades.deal(spades.new_game())), "")
    assert out.index("East deals hand 1.") < out.index("Your bid")


def test_a_wrong_word_points_to_help(play):
    assert "Type help" in play("", "scores")


def test_a_hint_rates_the_cards_to_pass(resume):
    out = resume(position(SHORT_HANDS, "nil 1 1 1", nil_pass=1), "hint")
    assert "Pass a card to your partner (1 of 1):" in out
    assert re.search(r"Hint: (\w[♣♥♠] \(\d+%\)[,.] ){3}", out)
