"""Score sheets as people keep them, in both forms."""

import json
import shutil

import pytest
from helpers import TESTS

import spades
from spades._cli.sheets import Sheet

HEADER = "Us bid,Us tricks,Them bid,Them tricks\n"
LIVE = spades.RuleSet(first_hand_bids_itself=True, blind_bid_min=6)


def read(text, rules=spades.ZIPI_CLASSIC):
    sheet = Sheet(text, rules)
    return sheet.score().scores, sheet.names, " ".join(sheet.notes())


@pytest.mark.parametrize(
    ("name", "verdict", "notes"),
    [
        ("players.csv", "Süd & North 143, West & East 71", "spades: Columns left out: Hand.\n"),
        ("two-header-rows.csv", "Aces 44, Kings 61", "spades: Columns left out: Round, Score.\n"),
        ("adjusted.csv", "Us 1, Them 81", "spades: Columns left out: Notes.\n"),
        ("numbered.txt", "122, 120", ""),
    ],
)
def test_the_sample_sheets(run, name, verdict, notes):
    shutil.copy(TESTS / "cases/sheets" / name, ".")
    out, err = run(f"score --sheet {name}", notes=True)
    assert (out.splitlines()[-1], err) == (f"No winner yet. Scores: {verdict}.", notes)


@pytest.mark.parametrize(
    ("name", "message"),
    [("blank-cells", "Line 1: Some seats are blank"), ("no-header", HEADER.strip())],
)
def test_the_refused_sample_sheets(run, name, message):
    assert message in run("score --sheet", TESTS / f"cases/sheets/refused-{name}.csv", fails=True)


# Each of these is 6 bid and 8 taken against 5 and 5, and then 7 and 6 against 4 and 7.
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("6/8 5/5\r7/6 4/7", None),
        ("#1 6/8 5/5\n#2: 7/6 4/7 # set\n#3\n#4 was never played", None),
        ("1. 6/8 5/5\nHand #2 7/6 4/7\n3", None),
        ("1,6/8,5/5\n2,7/6,4/7,\n3,,", None),
        ("6.0/8.0 5/5\n\t7/6 4/7\t\t# aligned", None),
        ("3+3/4+4 5/5\n3 + 4 / 3 + 3, 4/7", None),
        (",3/4,2/2,3/4,3/3,\n,3/3,2/3,4/3,2/4,", None),
        ("# Us bid, Us tricks, Them bid, Them tricks\n6/8 5/5\n7/6 4/7", None),
        ("Hand;Us;Them\n1;6/8;5/5\n2;7/6;4/7", "Us Them"),
        ("Us bid/tricks,Them bid/tricks\n6/8,5/5\n7/6,4/7", "Us Them"),
        (HEADER + "6,8,5,5\n7,6,4,7", "Us Them"),
        (HEADER + "6.0, 8.0, 5, 5,,\n,,,\n\n 7 ,6,4,7\nTotals:,14,9,12", "Us Them"),
        ("12/31\n\n#," + HEADER + "#1,6,8,5,5\n#2,7,6,4,7\n#3\nSum,13,14,9,12", "Us Them"),
        ("THEM WON\tus_bid\tThem Bid\tUS_TOOK\n5\t6\t5\t8\n7\t7\t4\t6", "us Them"),
        ("Bid 1;Bid 2;Books 1;Books 2\n6,0;5;8;5\n7;4;6;7", "1 2"),
        ("AnnBid,AnnTricks,BidBo,TricksBo\n6,8,5,5\n7,6,4,7", "Ann Bo"),
        ("Al's tricks bid,Tricks won by Al,Bid (Bo),Taken (Bo)\n6,8,5,5\n7,6,4,7", "Al Bo"),
        ("Bidwell bid,Bidwell won,Brooks bid,Brooks won\n6,8,5,5\n7,6,4,7", "Bidwell Brooks"),
        ("A,B bid;A,B won;C,D bid;C,D won\n6;8;5;5\n7;6;4;7", "A,B C,D"),
        ('"Us\nbid","Us\nwon","Them\nbid","Them\nwon"\n6,8,5,5\n7,6,4,7', "Us Them"),
        ("A (bid),A (won),B [bid],B [won]\n6,8,5,5\n7,6,4,7", "A B"),
        ("Trick-or bid,Trick-or won,Bo(N) bid,Bo(N) won\n6,8,5,5\n7,6,4,7", "Trick-or Bo(N)"),
        (f"Round,Hand,{HEADER}1,1,6,8,5,5\n1,3,7,6,4,7\nAverage,,6,7,5,6", "Us Them"),
        (f"Hand,{HEADER}1,6,8,5,5\n2,7,6,4,7\nTotal score,,-8,,93", "Us Them"),
        ("Us,,Them\nBid,Won,Bid,Won\n6,8,5,5\n7,6,4,7", "Us Them"),
        ("Friday\nBid,Won,Bid,Won\n6,8,5,5\n7,6,4,7", None),
        ("Bid,Bid,Won,Won,Total bid\n6,5,8,5,11\n7,4,6,7,11", None),
        (f'{HEADER.strip()},Notes\n6,8,5,5,Total\n7,6,4,7,"we bid, they won\nall"', "Us Them"),
    ],
    ids=ascii,
)
def test_the_same_match_however_it_is_written(text, names):
    scores, found, notes = read(text)
    assert (scores, found) == ((62 - 70, 50 + 43), names and names.split())
    assert "Lines" not in notes


@pytest.mark.parametrize(
    "text",
    [
        "-/12 -/1\n6/7 docked 3 blind 6/6 -30\nnil+4/0+6 +5 7/7",
        "-/6 -/0 -/6 -/1\n3/3, Blind 4/3 -10, 3/4 docked 3, blind-2/3 -20\nnil/0 3/3 4/6 +5 4/4",
        "A bid,A won,A docked,A adjustment,B bid,B won,B adjustment\n"
        ",12,,,-,1,\n6,7,3,-,Blind 6,6,−30\nNil + 4,0 + 6,0,+5,7,7,0.0",
    ],
    ids=["teams", "seats", "spreadsheet"],
)
def test_all_that_score_match_takes_can_be_written(text):
    assert read(text, LIVE)[0] == (120 - 60 + 142 + 5, 10 + 120 - 30 + 70)


def seats(*names):
    return ",".join(f"{name} bid,{name} tricks" for name in names) + "\n"


@pytest.mark.parametrize("south", ["South", "S", "Süd"])
def test_partners_named_for_the_compass_are_paired_whatever_the_order_of_their_columns(south):
    scores, names, notes = read(seats("North", south, "East", "West") + "1,1,2,2,4,5,4,5")
    assert (scores, names) == ((30, 82), ["North", "East", south, "West"])
    assert f"clockwise: North, East, {south}, West." in notes


@pytest.mark.parametrize(
    ("header", "scores"),
    [
        (seats("Al (N)", "Bo (S)", "Cy (E)", "Di (W)"), (30, 82)),
        ("North,,South,,East,,West\nAl,,Bo,,Cy,,Di\n" + "Bid,Won," * 4 + "\n", (30, 82)),
        (seats(*(f"Team {team} Player {seat}" for seat in "12" for team in "12")), (51, 61)),
        (seats("Us 1", "Them 1", "Us 2", "Them 2"), (51, 61)),
        ("West End\nN-S,,,,E-W\n" + seats(*"NSEW"), (30, 82)),
    ],
    ids=range(5),
)
def test_seats_are_read_from_all_that_stands_over_them(header, scores):
    assert read(header + "1,1,2,2,4,5,4,5")[0] == scores


def test_given_names_follow_the_columns(run):
    sheet = seats(*"NSEW") + "1,1,2,2,4,5,4,5"
    out, _ = run("score --sheet - --names Al,Bo,Cy,Di", stdin=sheet, notes=True)
    assert "Al & Bo 30, Cy & Di 82" in out


def test_a_column_of_fines_is_not_left_out_without_saying_how_to_count_it():
    scores, _, notes = read(f"Us fine,{HEADER}30,6,8,5,5")
    assert scores == (62, 50)
    assert 'only in an "adjustment" column' in notes


def test_three_players():
    scores, names, _ = read(seats("Al", "Bo", "Cy") + "5,6,6,5,nil,6", spades.THREE_HANDED)
    assert (scores, names) == ((51, -60, -94), ["Al", "Bo", "Cy"])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("6/8 5/5\n#7/6 4/7", 2),
        ("# 1 7/6 4/7\n6/8 5/5", 1),
        (f"7,6,4,7\n{HEADER}6,8,5,5", 1),
        (f"{HEADER}6,8,5,5\n7,,4,", 3),
        (f"Hand,{HEADER}1,6,8,5,5\n2;7;6;4;7", 3),
    ],
    ids=ascii,
)
def test_no_hand_is_left_out_in_silence(text, line):
    scores, _, notes = read(text)
    assert scores == (62, 50)
    assert f"Lines left out, though they hold figures: {line}." in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no hand to score."),
        ("# 6/8 5/5", "since # starts a comment"),
        (HEADER + ",,,", "no hand to score."),
        ("\t4/6\t5/7", "Line 1: Some seats are blank"),
        ("6/8 5/5\n4/6;;5/7", "Line 2: Some seats are blank"),
        ("4/6,5/7,,", "Line 1: Some seats are blank"),
        ("\n6/8 5/5\n6-8", "Line 3: Cannot read '6-8'"),
        ("6/8 5/5\n#2 7/6 4-7", "Line 2: Cannot read '4-7'"),
        ("Friday\n6/8 5/5", "A title or a remark starts with #."),
        ("x" * 61 + " bid,Us bid,Us won," + "x" * 61 + " won", "longer than 60"),
        ("6/8,5/5,-30", "Line 1: Cannot read '-30'"),
        ("6/8 5/5 +62 +50", "Line 1: Cannot read '+50'"),
        ("6/8.5 5/5", "Cannot read '8.5'"),
        ("-/8 5/5", "Line 1: A bid is missing"),
        ("nil-0,3-3,5-6,4-4\n3/4,3/3,3/3,3/3", "Line 1: Cannot read 'nil-0'"),
        ("N,S,E,W\n3/4,3/3,3/3,3/3", "Line 1: The seats must be in clockwise order"),
        ("#\n6/8 5/5\n\n6/8 5/4", "Line 4: Hand 2: The tricks add up to 12"),
        (HEADER + '"6\n",8,5,5\n\n6,8,5,4', "Line 5: Hand 2: The tricks add up to 12"),
        (HEADER + "6,8,5,5\n6,8,50,5", "Line 3: Hand 2: Them: "),
        (HEADER + "6,8,,5", "Line 2: A bid is missing"),
        (HEADER + ",8,,5", "Line 2: Hand 1: "),
        (HEADER + "6,13,5,", "Line 2: Them: The tricks are blank"),
        (HEADER + "6,eight,5,5", "Line 2: Us: Cannot read 'eight'"),
        (HEADER + "6,,5,\n6,8,5,5", "Line 2: The hand has bids but no tricks"),
        (HEADER + "1,6,8,5,5", "Line 2: The row has more cells"),
        (HEADER + "6,8,5,5\n" + HEADER, "Line 3: Us: Cannot read 'Us tricks'"),
        (f'Notes,{HEADER}"oops,6,8,5,5\n,6,8,5,5', "Line 2: This is not CSV"),
        (f"Us adjustment,{HEADER}1.000,6,8,5,5", "Cannot read '1.000'"),
        (f"Us adjustment,{HEADER},6,8,5,5\n-30,,,,", "Line 3: Us: The tricks are blank"),
        (f"Us docked,{HEADER}-3,6,8,5,5", "must be 0 or more"),
        (f"Adjustment,{HEADER}", "Line 1: Say whose the column 'Adjustment' is"),
        ("Bid,Won,Bid,Won,Docked", "Say whose the column 'Docked' is"),
        (f"Thme docked,{HEADER}", "no bid column for 'Thme'"),
        ("Us bid,Us tricks,Them bid,Them score", "no tricks column for 'Them'"),
        ("Hand,Team,Bid,Tricks\n1,Us,6,8\n1,Them,5,5", "all on one row"),
        (seats("A", "B", "C"), "for 3, but these rules have 4 seats or 2 teams"),
        ("Us,,,,Them\n" + "Bid,Won," * 4, "Line 2: There are two bid columns for 'Us'"),
        ("Us,,,,Them\n" + seats("A", "B", "C", "D"), "partners are the first and third"),
        ("Us,,,,Them\nA,,B,,C,,D\n" + "Bid,Won," * 4, "Line 3: The first two players"),
        (seats("Al (Us)", "Bo (Us)", "Cy (Them)", "Di (Them)"), "both marked 'us'"),
        (seats("Us 1", "Us 2", "Them 1", "Them 2"), "both marked 'us'"),
        (seats(*(f"Team {t} Player {p}" for t in "12" for p in "12")), "both marked 'team 1'"),
        ("A1,A2,B1,B2\n3/4,3/3,3/3,3/3", "Line 1: The first two players are both marked 'a'"),
        (",Bid,,Won,\nHand,Us,Them,Us,Them", "name goes in its headings, or above them"),
        (f"Hand #,{HEADER}2,6,8,5,5\n1,7,6,4,7", "Line 3: Hand 1 comes after hand 2"),
        (f"Round,{HEADER}1,6,8,5,5\nTotal\n1.0,7,6,4,7", "Line 4: Hand 1 comes after hand 1"),
        ("1. 6/8 5/5\n2. 6/8 5/5\n1. 7/6 4/7", "Line 3: Hand 1 comes after hand 2"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_what_is_ambiguous_is_refused_with_its_line_and_cause(run, text, message):
    assert message in run("score --sheet -", stdin=text, fails=True)


def test_names_are_printed_as_text(run):
    sheet = "\x1b[2J bid,\x1b[2J won,[b] bid,[b] won,\x1b[31m\n6,8,5,5"
    out, err = run("score --sheet -", stdin=sheet, notes=True)
    assert "\x1b" not in out + err
    assert "\\x1b[2J 62" in out


def test_a_sheets_json_is_the_scoreboards(run):
    data = json.loads(run("score --sheet - --json", stdin=HEADER + "6,8,5,5\n7,6,4,7"))
    assert data == spades.score_match([([6, 5], [8, 5]), ([7, 4], [6, 7])]).to_dict()
