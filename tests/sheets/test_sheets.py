"""Sheets that are scored, however they are laid out."""

import csv
import io
import pickle
import random
import re
import subprocess
import sys
import tomllib
from datetime import datetime
from itertools import count, permutations

import pytest
from helpers import TESTS

import spades
from spades import sheets

HEADER = "Us bid,Us tricks,Them bid,Them tricks\n"
FIRST, SECOND = "6,8,5,5\n", "7,6,4,7\n"  # 62 and 50, and then -70 and 43.
AS_KEPT = tomllib.loads((TESTS / "cases/sheets/as-kept.toml").read_text(encoding="utf-8"))


def scores(sheet, **options):
    return [match.scoreboard.scores for match in sheets.score(sheet, **options)]


def seats(*names):
    return ",".join(f"{name} bid,{name} tricks" for name in names) + "\n"


@pytest.mark.parametrize("case", AS_KEPT.values(), ids=AS_KEPT)
def test_a_sheet_as_it_is_kept_is_scored_rightly_or_refused(case):
    rules, right = spades.RuleSet.from_dict(case.get("rules", {})), list(map(tuple, case["scores"]))
    if "refused" in case:
        with pytest.raises(spades.SpadesError, match=case["refused"]):
            sheets.score(case["text"], rules=rules)
    if "refused" not in case or "remedy" in case:
        assert scores(case["text"], rules=rules, **case.get("remedy", {})) == right


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("6/8 5/5\r7/6 4/7", None),
        ("\ufeff#1 6/8 5/5\n#2: 7/6 4/7 # set\n#3\n#4 was never played", None),
        ("1. 6/8 5/5\nHand #2 7/6 4/7 # not like game 1\n3", None),
        ("1. 6/8 5/5\n2nd 7/6 4/7\nTotal: -8 93", None),
        ("1,6/8,5/5\n2,7/6,4/7,\n3,,", None),
        ("6.0/8.0 5/5\n\t7/6 4/7\t\t# aligned", None),
        ("3+3/4+4 5/5\n3 + 4 / 3 + 3, 4/7", None),
        (",3/4,2/2,3/4,3/3,\n,3/3,2/3,4/3,2/4,", None),
        ("# Us bid, Us tricks, Them bid, Them tricks\n6/8 5/5\n7/6 4/7", None),
        ("Game 1, table 2\n3/4,2/2,3/4,3/3\n7/6 4/7", None),
        ("1/2/2027\nSix/8 five/5\nseven/6 FOUR/7", None),
        ("Hand;Us;Them\n1;6/8;5/5\n2;7/6;4/7\nTotal;13/14;9/12\nFinal;-8;93", "Us Them"),
        ("Hand, Us, Them\n6/8, 5/5\n7/6, 4/7", "Us Them"),
        ("Us\tThem\n6/8\t5/5\t# two bags\n7/6\t4/7", "Us Them"),
        ("Us Them\n6/8 5/5\n7/6 4/7", "Us Them"),
        ('"6/8","5/5"\n7/6\xa04/7', None),
        ("  1. 6/8\t5/5\t\t# aligned\n  2. 7/6\t4/7", None),
        ("Game 1,Game 1\n6/8,5/5\n7/6,4/7", None),
        ("Al  Bo\nBid  Won  Bid  Won\n6  8  5  5\n7  6  4  7", "Al Bo"),
        ('Us bid, Us won, Them bid, Them won, Notes\n6, 8, 5, 5, "a, b"\n' + SECOND, "Us Them"),
        (f"Us - bid,Us: won,Them - bid,Them: won,hand_no\n{FIRST}{SECOND}", "Us Them"),
        (f",{HEADER}# Friday\n1,{FIRST}2,{SECOND}", "Us Them"),
        (f"{HEADER}{FIRST}Tea on 1/2/2027,,,,at last\n{SECOND}", "Us Them"),
        (f"Friday,,1/2/2027\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        (f",,Al,,Bo\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        (f"Al,,Bo\nFriday\nRain\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        (f",Al,,Bo\n#,Bid,Won,Bid,Won\n1,{FIRST}2,{SECOND}Avg,6.5,7,5,6", "Al Bo"),
        ("Bids,,Won\nUs,Them,Us,Them\n6,5,8,5\n7,4,6,7", "Us Them"),
        ("Al,Bo\nBid/Won,Bid/Won\n6/8,5/5\n7/6,4/7", "Al Bo"),
        ("Bid,Won,Pts,Total," * 2 + "\n6,8,62,62,5,5,50,50\n7,6,-70,-8,4,7,43,93", None),
        (f"Pts,Pts,Total,Total,{HEADER}62,50,62,50,{FIRST}-70,43,-8,93,{SECOND}", "Us Them"),
        (f"Hand,{HEADER}1,{FIRST}2,{SECOND}Hand,{HEADER}Average,0,0", "Us Them"),
        (f"Notes,Hand,{HEADER},1,{FIRST},2,{SECOND}Well played,Total,13,14,9,12", "Us Them"),
        (f"Them name,Us team,{HEADER}Bo,Al,{FIRST}Bo,Al,{SECOND}", "Al Bo"),
        (",Al,,,Bo\nBid,Won,Pts,Bid,Won,Pts\n6,8,62,5,5,50\n7,6,-70,4,7,43", "Al Bo"),
        (f"Hand,Al,,Bo\n,Bid,Won,Bid,Won\n1,{FIRST}2,{SECOND}Sum,13", "Al Bo"),
        (f"Friday,,Night of 1/2/2027\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        (f"Bid,Won,Bid,Took\n{FIRST}{SECOND}", None),
        (seats("x" * 60, "Bo") + FIRST + SECOND, "x" * 60 + " Bo"),
        (f"Us,Them,{HEADER}{'x' * 60},Bo,{FIRST},,{SECOND}", "x" * 60 + " Bo"),
        ("# 2027\n6/8 5/5\n# ----\n7/6 4/7", None),
        (f'Game,{HEADER}1,{FIRST}",{SECOND}', "Us Them"),
        ("# Hand 1\n6/8 5/5\n# Hand 2\n7/6 4/7", None),
        ("Friday\n      Al  Bo\n#  Bid  Won  Bid  Won\n1  6  8  5  5\n2  7  6  4  7", "Al Bo"),
        ("Us bid,Us won,Nil,Them bid,Them won,Nil\n6,8,,5,5,no\n7,6,0,4,7", "Us Them"),
        ("Ann  Bo\n6/8 5/5\n7/6 4/7", "Ann Bo"),
        ("Us, Them\n6/8, 5/5\n3/3, 2/3, 4/3, 2/4", "Us Them"),
        ("Us bid/tricks,Them bid/tricks\n6/8,5/5\n7/6,4/7", "Us Them"),
        ("Us bid/tricks,Them bid/tricks\n6/8 5/5\n7/6 4/7", "Us Them"),
        ("Date,Us,Bags,Them,Bags\n1/2,6/8,2,5/5,0\n1/2,7/6,2,4/7,3", "Us Them"),
        (HEADER + "6.0, 8.0, 5, 5,,\n,,,\n\n 7 ,6,4,7\nTotals:,14,9,12", "Us Them"),
        (HEADER + FIRST + "# Tea\n" + SECOND + "0,0,0,0\n-,-,-,-", "Us Them"),
        (f"12/31\n\n#,{HEADER}#1,{FIRST}#2,{SECOND}#3\nSum,13,14,9,12", "Us Them"),
        (f"Week 3 of 2027, table 4, 1/2/2027 7:30 pm\n{HEADER}{FIRST}{SECOND}", "Us Them"),
        (f"Bid at least 4, of 13 books\n{HEADER}{FIRST}{SECOND}", "Us Them"),
        ("Title\n" * 100 + HEADER + FIRST + SECOND, "Us Them"),
        ("THEM WON\tus_bid\tThem Bid\tUS_TOOK\n5\t6\t5\t8\n7\t7\t4\t6", "us Them"),
        ("Bid 1;Bid 2;Books 1;Books 2\n6,0;5;8;5\n7;4;6;7", "1 2"),
        (f"AnnBid,AnnTricks,BidBo,TricksBo\n{FIRST}{SECOND}", "Ann Bo"),
        (f"Al's tricks bid,Tricks won by Al,Bid (Bo),Taken (Bo)\n{FIRST}{SECOND}", "Al Bo"),
        (seats("Bidwell", "Brooks") + FIRST + SECOND, "Bidwell Brooks"),
        ("A,B bid;A,B won;C,D bid;C,D won\n6;8;5;5\n7;6;4;7", "A,B C,D"),
        (f'"Us\nbid","Us\nwon","Them\nbid","Them\nwon"\n{FIRST}{SECOND}', "Us Them"),
        (f"A (bid),A (won),B [bid],B [won]\n{FIRST}{SECOND}", "A B"),
        (seats("Trick-or", "Bo(N)") + FIRST + SECOND, "Trick-or Bo(N)"),
        (f"Us bid,Books,Them bid,Books\n{FIRST}{SECOND}", "Us Them"),
        (f"Round,Hand,{HEADER}1,1,{FIRST}1,2,{SECOND}Average,,6.5,7,4.50,6", "Us Them"),
        (f"Hand,{HEADER}1,{FIRST}2,{SECOND}Total score,,-8,,93", "Us Them"),
        (f"Hand,{HEADER}1,{FIRST}Hand,{HEADER}2,{SECOND}Total,13,14,9,12", "Us Them"),
        (f"Hand,{HEADER}1,{FIRST}2,{SECOND}Total,13,14,9,12\nHand,{HEADER}Total,0,0", "Us Them"),
        (f"Hand,{HEADER}1,{FIRST}2,misdeal\n2,{SECOND}", "Us Them"),
        (f"Hand,{HEADER},{FIRST},{SECOND}", "Us Them"),
        (f"Spades score\n,{HEADER}1,{FIRST}2,{SECOND}", "Us Them"),
        (f"Unnamed: 0,{HEADER}0,{FIRST}1,{SECOND}", "Us Them"),
        (f",{HEADER}1/2/2027,{FIRST}1/2/2027,{SECOND}", "Us Them"),
        (f"Table,Hand,Dealer,{HEADER}1,1,Al,{FIRST}2,2,Bo,{SECOND}", "Us Them"),
        (f"Game,{HEADER}1,{FIRST}1.0,{SECOND}", "Us Them"),
        (f"Game,Us,Them,{HEADER}Cup,Al,Bo,{FIRST}CUP,al,BO,{SECOND}", "Al Bo"),
        (f"Total,{HEADER}13,{FIRST}13,{SECOND}", "Us Them"),
        (f"Us,,Them\nBid,Won,Bid,Won\n{FIRST}{SECOND}", "Us Them"),
        (f",Us,,Them\n# Friday\nBid,Won,Bid,Won\n{FIRST}{SECOND}", "Us Them"),
        (f"Hand,Us,,Them\n,Bid,Won,Bid,Won\n1,{FIRST}2,{SECOND}", "Us Them"),
        (f"Friday\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        (f"Friday,,Table 3\nBid,Won,Bid,Won\n{FIRST}{SECOND}", None),
        ("Bid,Won,Bid,Won\n６,８,5,5\n7,6,4,7", None),
        ("Bid,Bid,Won,Won\n6,5,8,5\n7,4,6,7", None),
        ("Bid,Won,Bid.1,Won.1\nsix,eight,5,5\n7,6,4,7", None),
        ("Spades\n Us  Score  Them  Score\n6/8  62  5/5  50\n7/6  -8  4/7  93", "Us Them"),
        ("Home,Bid,Won,Away,Bid,Won\nAl,6,8,Bo,5,5\n,7,6,,4,7", "Al Bo"),
        ("Home,,,Away\nTeam,Bid,Won,Team,Bid,Won\nAl,6,8,Bo,5,5\nAl,7,6,Bo,4,7", "Al Bo"),
        (f"Us team,Them name,{HEADER}Al,Bo,{FIRST}Al,Bo,{SECOND}", "Al Bo"),
        (f"Us,Them,{HEADER},,{FIRST},,{SECOND}", "Us Them"),
        (f'{HEADER.strip()},Notes\n6,8,5,5,Total\n7,6,4,7,"we bid, they won\nall"', "Us Them"),
    ],
    ids=count(),
)
def test_the_same_match_however_it_is_written(text, names):
    [match] = sheets.score(text)
    assert match.scoreboard.scores == (62 - 70, 50 + 43)
    assert (match.names, match.notes) == (names and tuple(names.split()), ())


@pytest.mark.parametrize(
    "text",
    [
        "-/12 -/1\n6/7 docked 3 blind 6/6 -30\nnil+4/0+6 +5 7/7",
        "-/6 -/0 -/6 -/1\n3/3, Blind 4/3 -10, 3/4 docked 3, blind-2/3 -20\nnil/0 3/3 4/6 +5 4/4",
        "A bid,A won,A docked,A adjustment,B bid,B won,B score adjustment\n"
        ",12,,,-,1,\n6,7,3,-,Blind six,6,−30\nNello + 4,0 + 6,0,+5,7,7,0.0",
        "A,A docked,A score,B,B adj,B points\n"
        "-/12,,120,-/1,,10\n6/7,3,60,blind 6/6,(30),120\nnil+4/0+6 +5,,207,7/7,,70",
    ],
    ids=["teams", "seats", "columns", "both"],
)
def test_all_that_score_match_takes_can_be_written(text):
    rules = spades.RuleSet(first_hand_bids_itself=True, blind_bid_min=6)
    assert scores(text, rules=rules) == [(120 - 60 + 142 + 5, 10 + 120 - 30 + 70)]


def test_an_average_may_count_a_nil_or_leave_it_out():
    sheet = "#," + seats("Al", "Bo") + "1,nil,0,9,13\n2,4,4,9,9\n3,4,4,8,9\nAverage,{},2.67,8.7,10"
    for average in "2.67", "4":
        assert scores(sheet.format(average), rules=spades.TWO_HANDED) == [(180, 94 + 90 + 81)]


def test_a_hands_points_may_be_written_with_its_adjustment_or_without():
    for points in 43, 43 - 30:
        sheet = f"Them adj,Them points,{HEADER},50,{FIRST}-30,{points},{SECOND}"
        assert scores(sheet) == [(-8, 63)]


def test_a_teams_total_tricks_are_not_the_tables():
    assert scores("Bid,Total tricks,Bid,Total tricks\n5,13,1,0") == [(58, -10)]


def test_board_is_the_lowest_bid_of_a_team():
    assert scores(HEADER + "Board,5,8,8", rules=spades.JJDD) == [(41, 80)]
    with pytest.raises(spades.ParseError, match="whole team's bid"):
        sheets.score("board/3 4/4 board/2 4/4", rules=spades.JJDD)


def test_an_adjustment_column_is_always_believed():
    assert scores(f"Us adjustment,{HEADER}62,{FIRST}") == [(124, 50)]


FOUR = "1,1,2,2,4,5,4,5"  # 30 and 82 if neighbours are partners, and 51 and 61 if clockwise.


@pytest.mark.parametrize(
    ("header", "partners", "names"),
    [
        (seats("North", "Süd", "East", "West"), None, "North,East,Süd,West"),
        ("Friday\n" + seats(*"NSEW"), None, "N,E,S,W"),
        (seats("n", "s", "w", "e"), ["W", "E"], "n,e,s,w"),
        (seats("Al (N)", "Bo [S]", "Cy (E)", "Di"), ["al", "bo"], "Al (N),Cy (E),Bo [S],Di"),
        ("North,,South,,East,,West\nAl,,Bo,,Cy,,Di\n" + "Bid,Won," * 4 + "\n", None, "Al,Cy,Bo,Di"),
        ("West End\nN-S,,,,E-W\n" + seats(*"NSEW"), None, "N,E,S,W"),
        ("Us,,,,Them\n" + "Bid,Won," * 4 + "\n", None, "Us,Them"),
        ("Us,,,,Them\n" + seats("P1", "P2", "P1", "P2"), None, "P1,P1,P2,P2"),
        ("Us,,Us,,Them,,Them\n" + seats(*"ABCD"), ["D", "C"], "A,C,B,D"),
        (seats("Zoë", "Bo", "Cy", "Di"), [" ZOE\u0308", "bo"], "Zoë,Cy,Bo,Di"),
    ],
    ids=range(10),
)
def test_neighbours_are_partners_where_the_sheet_or_the_caller_says_so(header, partners, names):
    [match] = sheets.score(header + FOUR, partners=partners)
    assert (match.scoreboard.scores, match.names) == ((30, 82), tuple(names.split(",")))


def test_seats_with_no_names_are_clockwise():
    assert scores("Friday\n" + "Bid,Won," * 4 + "\n" + FOUR) == [(51, 61)]
    assert scores("Bid,Won," * 4 + "\n" + FOUR) == scores("1/1 2/2 4/5 4/5") == [(51, 61)]


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_partners_are_found_in_any_order_of_the_columns(order):
    players = [("Al", "N", "1/1"), ("Bo", "E", "4/5"), ("Cy", "S", "2/2"), ("Di", "W", "4/5")]
    names, points, entries = zip(*(players[place] for place in order), strict=True)
    right = [(82, 30) if order[0] % 2 else (30, 82)]
    assert scores([points, entries]) == scores([names, entries], partners=["Di", "Bo"]) == right
    assert scores(f"{', '.join(names)}\n{' '.join(entries)}", partners=["Al", "Cy"]) == right


def test_given_names_follow_the_columns():
    given = ["Al", "Bo", "Cy", "Di"]
    assert sheets.score(seats(*"NSEW") + FOUR, names=given)[0].names == ("Al", "Cy", "Bo", "Di")
    assert sheets.score(HEADER + FIRST, names=given)[0].names == tuple(given)
    assert scores("1/1 2/2 4/5 4/5", names=given, partners=["Al", "Bo"]) == [(30, 82)]
    assert sheets.score(f"Us,Them,{HEADER}X,Y,{FIRST}", names=given[:2])[0].names == ("Al", "Bo")


def test_a_teams_columns_may_stand_beside_its_players():
    header = "Us,,,,,,Them\nA bid,A won,B bid,B won,Books,Docked,C bid,D bid,Books\n"
    assert scores(header + "1,2,2,2,4,1,4,4,9") == [(30, 81)]


@pytest.mark.parametrize(
    "rules", [spades.SPADES_PLUS, spades.SOLO, spades.THREE_HANDED, spades.TWO_HANDED]
)
@pytest.mark.parametrize("seed", range(5))
def test_any_match_is_read_back_and_any_slip_in_its_scores_is_found(rules, seed):
    rules, draw = rules.replace(target=10_000, floor=None), random.Random(seed)
    names, hands = "NESW"[: rules.players], []
    for _ in range(12):
        winners = draw.choices(names, k=rules.tricks_per_hand)
        hands.append(([draw.randrange(6) for _ in names], [winners.count(x) for x in names]))
    board = spades.score_match(hands, rules=rules)
    rows = [[f"{name} {kind}" for name in names for kind in ("bid", "won", "pts", "total", "bags")]]
    for hand, row in zip(hands, board.rows, strict=True):
        checks = [each * 2 for each in (row.score.points, row.scores, row.bags)]
        rows.append([cell for side in zip(*hand, *checks, strict=False) for cell in side])
    assert sheets.score(rows, rules=rules)[0].scoreboard == board
    line, column = draw.randrange(2, 14), 5 * draw.randrange(rules.players) + draw.randrange(2, 5)
    rows[line - 1][column] += 1000
    with pytest.raises(spades.InvalidScoreError, match=f"Line {line}: '{rows[0][column]}' says"):
        sheets.score(rows, rules=rules)


@pytest.mark.parametrize("written", ["1062", '"1,062"', "1.062", "1 062", "+1062.0", "62"])
def test_a_score_is_checked_however_it_is_written(written):
    options = {"rules": spades.RuleSet(target=2000), "scores": [1000, 0]}
    assert scores(f"Us score,{HEADER}{written},{FIRST}", **options) == [(1062, 50)]


@pytest.mark.parametrize("bags", ["2 3", "1 4", "11 14"])
def test_bags_may_be_the_hands_those_carried_or_all_so_far(bags):
    first, second = bags.split()
    sheet = f"Us bags,{HEADER}9,,,,\n{first},{FIRST}{second},5,8,5,5"
    assert scores(sheet, bags=[9, 0]) == [(62 - 100 + 53, 100)]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"Game,{HEADER}1,{FIRST},{SECOND}2,{FIRST}", ["Game 1", "Game 2"]),
        (f"Match #,Hand,{HEADER}A,1,{FIRST}A,2,{SECOND}Cup,3,{FIRST}", ["Match A", "Cup"]),
        (f"Round,Hand,{HEADER}1,1,{FIRST}1,2,{SECOND}2,1,{FIRST}", ["Round 1", "Round 2"]),
        (f"Friday\nRound,{HEADER}1,{FIRST}2,{SECOND}1,{FIRST}", ["Friday", None]),
        (f"Cup\n,Al,,Bo\n#,Bid,Won,Bid,Won\n1,{FIRST}2,{SECOND}1,{FIRST}", ["Cup", None]),
        (f",Al,,Bo\n#,Bid,Won,Bid,Won\n1,{FIRST}2,{SECOND}1,{FIRST}", [None, None]),
        (f",{HEADER}1,{FIRST}2,{SECOND}Rematch\n1,{FIRST}", [None, "Rematch"]),
        ("# Game one\n1. 6/8 5/5\n2. 7/6 4/7\nGame two\n1. 6/8 5/5", ["Game one", "Game two"]),
    ],
    ids=range(8),
)
def test_several_matches_of_which_only_the_first_is_picked_up_partway(text, titles):
    assert [match.title for match in sheets.score(text)] == titles
    assert scores(text, scores=[100, 0]) == [(92, 93), (62, 50)]


def test_each_match_has_its_own_names_and_may_be_a_single_hand():
    text = f"Hand,{HEADER}1,{FIRST}2,4,,4,\n,Al,,Bo\nHand,Bid,Won,Bid,Won\n1,{SECOND}"
    first, second = sheets.score(text)
    assert (first.names, first.scoreboard.scores) == (("Us", "Them"), (62, 50))
    assert (second.names, second.scoreboard.scores) == (("Al", "Bo"), (-70, 43))
    assert scores(f"#,{HEADER}1,{FIRST}Total,{FIRST}1,{SECOND}") == [(62, 50), (-70, 43)]


def test_the_count_runs_on_from_the_hands_played():
    assert scores("4. 6/8 5/5\n1. 7/6 4/7", hands_played="3") == [(62, 50), (-70, 43)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("6/8 5/5\n#7/6 4/7", "Line 2: The comment holds a hand"),
        ("1. 6/8 5/5 # or 6/7 5/6", "Line 1: The comment holds a hand"),
        (f"{HEADER}{FIRST}# was {SECOND}", "Line 3: The comment holds a hand"),
        (f"#,{HEADER}1,{FIRST}2,7,,4,\nTotal,13,8,9,5", "Line 3: The last hand has only bids"),
        ("6/8 5/5\n7/ nil+4/?", "Line 2: The last hand has only bids"),
        ("Us,Them\n6/8,5/5\n7,4", "Line 3: The last hand has only bids"),
        ("1.\n2.\n3. 6/8 5/5", "Line 3: Hand 1, above this one, is unplayed."),
        (f"{HEADER}{FIRST}Back at 9", "Line 3: 'Back at 9' is taken as a remark"),
    ],
    ids=range(8),
)
def test_no_hand_is_left_out_in_silence(text, note):
    [match] = sheets.score(text)
    [found] = match.notes
    assert (match.scoreboard.scores, found[: len(note)]) == ((62, 50), note)


@pytest.mark.parametrize(
    "ignore", [["us  SCORE", "column 6"], {"Column 1", "column 6"}, ("Us score", "column 6")]
)
def test_ignored_columns_are_not_read(ignore):
    sheet = f"Us score,{HEADER}#REF!,6,8,5,5,x\n99,,,,,1 2 3 4"
    assert scores(sheet, ignore=ignore) == [(62, 50)]


def test_a_total_is_no_hand_though_its_label_is_in_an_ignored_column():
    assert scores(f"Hand,{HEADER}7,{FIRST}Total,{FIRST}", ignore=["Hand"]) == [(62, 50)]


def test_rows_may_come_from_csv_pandas_or_openpyxl():
    pandas, openpyxl = pytest.importorskip("pandas"), pytest.importorskip("openpyxl")
    text = f'Notes,Us docked,{HEADER}"a\tb ""c",,{FIRST},1,{SECOND}'
    times = pandas.to_datetime(["2027-01-02 19:30", "2027-01-02 00:00"])
    frame = pandas.read_csv(io.StringIO(text)).assign(Date=times)
    worksheet = openpyxl.Workbook().active
    for row in csv.reader(io.StringIO(text)):
        worksheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    frames = [[each.columns, *each.to_numpy()] for each in (frame, frame.convert_dtypes())]
    for rows in csv.reader(io.StringIO(text)), frame.to_csv(), worksheet, worksheet.values, *frames:
        assert scores(rows) == [(-8, 93)]


def test_a_date_in_a_title_has_no_time():
    rows = [["Cup", datetime(2027, 1, 2)], HEADER.split(","), [6, 8, 5, 5]]
    assert sheets.score(rows)[0].title == "Cup 2027-01-02"


def test_each_worksheet_with_a_header_is_read_and_the_others_are_named():
    standings = [["Team", "Bids", "Books"], ["Us", "#REF!", 14]]
    book = {"Cover": "6/8 5/5", "Mon": HEADER + FIRST, "Tue": f"Game 2\n{HEADER}{SECOND}"}
    first, second = sheets.score(book | {"Form": HEADER, "League": standings}, scores=[100, 0])
    assert (first.title, first.scoreboard.scores, first.notes) == ("Mon", (162, 50), ())
    assert (second.title, second.scoreboard.scores) == ("Tue: Game 2", (-70, 43))
    assert [note.split("'")[1] for note in second.notes] == ["Cover", "Form", "League"]
    assert scores({"Only": [["6/8", "5/5"]]}) == [(62, 50)]


def test_a_remark_may_be_longer_than_any_cell():
    assert scores("# " + "x" * 200_000 + "\n6/8 5/5") == [(62, 50)]


def test_a_match_is_pickled_by_public_paths():
    matches = sheets.score(HEADER + FIRST)
    assert not re.search(rb"spades[.\w]*\._", data := pickle.dumps(matches))
    assert pickle.loads(data) == matches


def test_the_rules_of_a_sheet_may_set_their_own_values():
    rules = spades.TWO_HANDED.replace(contract_values={6: [75, 65]}, set_by_shortfall=True)
    sheet = f"Us score,{HEADER}77,{FIRST}67,{SECOND}"
    assert scores(sheet, rules=rules) == [(75 + 2 - 10, 50 + 43)]
    with pytest.raises(spades.InvalidScoreError, match=r"Line 4: Hand 3: .* add up to 13"):
        sheets.score(sheet + ",7,7,6,6", rules=rules.replace(hook_last_bid=True))


def test_sheets_are_loaded_on_demand_and_need_no_extra():
    code = (
        "import sys, spades; assert 'spades.sheets' not in sys.modules; import spades.sheets; "
        "assert not {'ftfy', 'python_calamine'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
