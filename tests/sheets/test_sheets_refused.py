"""What is ambiguous or disagrees is refused, with its line, its cause and a remedy."""

from itertools import repeat

import pytest

import spades
from spades import sheets

HEADER = "Us bid,Us tricks,Them bid,Them tricks\n"
FIRST, SECOND = "6,8,5,5\n", "7,6,4,7\n"  # 62 and 50, and then -70 and 43.
FOUR = "1,1,2,2,4,5,4,5"


def seats(*names):
    return ",".join(f"{name} bid,{name} tricks" for name in names) + "\n"


def refusal(sheet, **options):
    with pytest.raises(spades.SpadesError) as caught:
        sheets.score(sheet, **options)
    assert str(caught.value).endswith(".")
    assert str(caught.value).isprintable()
    return str(caught.value)


def each_of(*cases):
    return pytest.mark.parametrize(("text", "message"), cases, ids=range(len(cases)))


@each_of(
    ("", "no hand to score."),
    ("# 6/8 5/5", "since # starts a comment"),
    ("\t4/6\t5/7", "Line 1: Some seats are blank"),
    ("6/8 5/5\n4/6;;5/7", "Line 2: Some seats are blank"),
    ("4/6,5/7,,", "Line 1: Some seats are blank"),
    ("N,E,S,W\n3/4,3/3,3/3,3/3\n,4/6,5/7,", "Line 3: Some seats are blank"),
    ("6/8 2/2 3/3", "Line 1: A hand under these rules has 2 or 4 entries, not 3"),
    ("\n6/8 5/5\n6-8", "Line 3: Nothing says which figures"),
    ("6/8 62 5/5 50", "with names and scores only under a header"),
    ("Us tricks/bid  Them tricks/bid\n8/6 5/5", "Line 1: Cannot read 'Us'"),
    ("Us tricks/bid,Them tricks/bid\n8-6,5-5", "has the tricks first"),
    (HEADER + "3/3,4/4,3/2,3/2", "Line 2: Hand 1: Us: Tricks must be a whole number"),
    ("6/8 5/5\nTea", "A remark starts with #."),
    ("6/8 5/5\nTuesday", "Line 2: Cannot read 'Tuesday' as bid/tricks"),
    ("#REF!\n6/8 5/5", "Line 1: 'column 1' holds the error #REF!"),
    (" hand  team  bid  won\n    1  Aces    6    8\n    1 Kings    5    5", "two or more spaces"),
    ("VOID 6/8 5/5", "Line 1: Cannot read 'VOID'"),
    ("6/8 5/5 # void", "Line 1: The text 'void' may change the score"),
    ("6/8,5/5,-30", "Line 1: Cannot read '-30'"),
    ("6/8.5 5/5", "Tricks must be a whole number, 0 or more, not '8.5'"),
    ("x/8 y/5", "Line 1: Hand 1: Team 0: Cannot read 'x' as a bid"),
    ("-/8 5/5", "Line 1: Hand 1: Team 0: The bids are missing"),
    ("00/0 3/3 5/6 4/4", "Line 1: Some mean Blind Nil by 00"),
    ("board/8 5/5", "needs min_team_bid"),
    ("nil-0,3-3,5-6,4-4\n3/4,3/3,3/3,3/3", "Line 1: Nothing says which figures are bids"),
    ("Us tricks/bid,Them tricks/bid\n8/6,5/5", "Line 1: 'Us tricks/bid' has the tricks first"),
    ("Us,Notes,Them\n6/8,,5/5\n2027-07-06,,4/7", "Line 3: Cannot read '2027-07-06'"),
    ("Us,Notes,Them\n6/8,,5/5\n7/6,,2027-04-07", "If the spreadsheet made it a date"),
    ("Us,Us docked,Them\n6/8 docked 1,1,5/5", "in the entry or in its column, not in both"),
    ("Us,Us adj,Them\n6/8 -5,-5,5/5", "in the entry or in its column, not in both"),
    ("#\n6/8 5/5\n\n6/8 5/4", "Line 4: Hand 2: The tricks add up to 12"),
    (HEADER + '"6\n",8,5,5\n\n6,8,5,4', "Line 5: Hand 2: The tricks add up to 12"),
    (seats(*"NESW") + "1,1,2,2,4,5,40,5", "Line 2: Hand 1: E & W: "),
    (seats("A", "\x1b") + "6,8,50,5", "Line 2: Hand 1: \\x1b: "),
    (HEADER + FIRST + "7;6;4;7", "Line 3: A side's tricks are blank"),
    ("Bid  Won  Bid  Won  Notes\n6  8  5  5  ok\n7  6  4  7", "with commas between its cells"),
    (HEADER + "6,8,,5", "Line 2: Hand 1: Them: The bids are missing"),
    (HEADER + ",8,,5", "Line 2: Hand 1: Us: The bids are missing"),
    (HEADER + "6,13,5,", "Line 2: A side's tricks are blank"),
    (HEADER + "6,,5,\n" + FIRST, "The hand at line 2 has no tricks"),
    (HEADER + FIRST + "6,,5,\n6,,5,", "The hand at line 3 has no tricks"),
    (HEADER + "#N/A,8,5,5", "Line 2: 'Us bid' holds the error #N/A"),
    (f"Notes,{HEADER}#DIV/0!,{FIRST}", "Line 2: 'Notes' holds the error #DIV/0!"),
    (f"Us adjustment,{HEADER}1.000,{FIRST}", "Cannot read '1.000' as a whole number"),
    (f"Us adjustment,{HEADER},{FIRST}-30,,,,", "Line 3: A side's tricks are blank"),
    (f"Us docked,{HEADER}-1,{FIRST}", "The docked tricks must be 0 or more"),
)
def test_a_hand_that_cannot_be_read(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "heading",
    [
        *["Adjustment", "Docked", "Thme docked", "Us fine", "Us nil bid", "Us points docked"],
        *[
            "Us adjusted score",
            "Total docked",
            "Us",
            "Team",
            "Winner",
            "Total bid",
            "Thme score",
            "No.",
        ],
        "Us " * 70 + "docked",
    ],
)
def test_any_other_column_is_refused_until_it_is_ignored(heading):
    sheet = f"Hand,{heading},{HEADER}1,,{FIRST}2,3,{SECOND}"
    message, label = refusal(sheet), heading if len(heading) < 30 else "column 2"
    assert message.startswith(f"Line 3: '{label}' holds '3'")
    assert "ignore=" not in message  # The 3 may be a part of the score.
    assert sheets.score(sheet, ignore=[label])[0].scoreboard.scores == (-8, 93)


@each_of(
    (HEADER + "6,8,5,5" + "," * 253 + "x", "A cell is past the limit of 256 columns"),
    (HEADER + "6,8,5,5,x", "Line 2: 'column 5' holds 'x'"),
    (HEADER + FIRST + ",,,,-30", "Line 3: 'column 5' holds '-30'"),
    (f",{HEADER}Al,{FIRST}", "Line 2: 'column 1' holds 'Al'"),
    (f"Us docked,Us docked,{HEADER}1,2,{FIRST}", "'Us docked' holds '2'"),
    (f"Us,Them,{HEADER}set,,{FIRST}", "Line 2: Give each side a name of its own"),
    (f"Us,Them,{HEADER}made,made,{FIRST}", "Line 2: Give each side a name of its own"),
    (f"{SECOND}{HEADER}{FIRST}", "Line 1: The text '7 6 4 7' may be a hand"),
    (f"Hand,{HEADER}1,{FIRST}2;7;6;4;7", "Line 3: The text '2;7;6;4;7' may be a hand"),
    ("Us bid,Us tricks,Them bid,Them score", "Line 1: Each side needs a column of tricks"),
    (seats("A", "B", "C"), "4 seats or 2 teams, but the header has 'A bid', 'B bid', 'C bid'"),
    ("N bid,E bid,S bid,W bid,Won,Won\n3,3,3,3,7,6", "Each side needs a column of tricks"),
    (
        "Us,,,,,Them\nTeam," + "Bid,Won," * 2 + "Team," + "Bid,Won," * 2 + "\nA,1,1,2,2,B,4,5,4,5",
        "'Team' holds 'A'",
    ),
    (f"{HEADER.strip()},Us won\n6,8,5,5,1", "Line 2: 'Us won' says 1, but"),
    (",Bids,,Won\n#,A,A,A,A", "Line 2: These rules need one bid column"),
    ("Us,,Them:\n" + "Bid,Won," * 4 + "\n" + FOUR, "The text above may tell who"),
    (f"Al docked,Bo docked,{HEADER}1,2,{FIRST}", "Line 2: 'Al docked' holds '1'"),
    (f"Docked,,,,Day:\n,{HEADER}1,{FIRST}", "Line 3: 'Docked' holds '1'"),
    (f"Docked\n,{HEADER}1,{FIRST}", "Line 3: 'Docked' holds '1'"),
    (seats("x" * 61, "Bo"), "Line 1: A name is longer than 60"),
    (seats(*"ABCD") + FOUR, "Line 1: Nothing says who are partners among 'A', 'B', 'C', 'D'"),
    (seats("Ann N", "Bob S", "Cy W", "Di K") + FOUR, "Nothing says who are partners"),
    (seats("N", "S", "Al", "Bo") + FOUR, "Nothing says who are partners"),
    (seats("N", "S", "E", "Al (N)") + FOUR, "Nothing says who are partners"),
    ("Us,,Them\n" + seats(*"ABCD") + FOUR, "Line 2: Nothing says who are partners"),
    ("1/2/2027,A,,B,,C,,D\nHand," + "Bid,Won," * 4 + "\n1," + FOUR, "who are partners"),
    ("A:,,B:,,C:,,D:\n" + "Bid,Won," * 4 + "\n" + FOUR, "Line 2: The text above may tell who"),
    ("Us,,,,Them\n" + seats(*"NESW") + FOUR, "must all agree"),
    ("Al, Bo, Cy, Di\n3/4 3/3 3/3 3/3", "Line 1: Nothing says who are partners"),
    ("Al Cy vs Bo Di\n3/4 3/3 3/3 3/3", "Line 2: The text above may tell who sits where"),
    ("Us,,Them\n3/4,3/3,3/3,3/3", "Line 2: The text above may tell who sits where"),
)
def test_columns_and_seats_that_nothing_explains(text, message):
    assert message in refusal(text)


@each_of(
    (
        f"Hand #,{HEADER}2,{FIRST}",
        "Line 2: This is hand 2, but hand 1 is due. If the match",
    ),
    (f",{HEADER}1,{FIRST}3,{SECOND}", "Line 3: This is hand 3, but hand 2 is due"),
    ("1. 6/8 5/5\n1. 6/8 5/5", "Line 2: This is hand 1, but hand 2 is due"),
    (f"Round,Hand,{HEADER}1,1,{FIRST}2,2,{SECOND}", "Line 3: This is hand 2, but hand 1 is due"),
    (f"Hand,{HEADER}1,{FIRST},{FIRST}", "Line 3: The row has figures, but is no numbered hand."),
    (f"Hand,{HEADER}1,{FIRST}Running total,{FIRST}", "it is marked 'Running total'"),
    ("1. 6/8 5/5\n7/6 4/7", "Line 2: The row has figures, but is no numbered hand."),
    (f"Notes,{HEADER}VOID,{FIRST}", "Line 2: The text 'VOID' may change the score"),
    (f"Hand,{HEADER}1,{FIRST}Total,{FIRST}2,{SECOND}", "Line 4: A total ends the match at line 3"),
    (f"Game,{HEADER},{FIRST}1,{SECOND}", "The match column is blank at line 2"),
    (f"Game,#,{HEADER}1,1,{FIRST}2,1,{FIRST}1,2,{SECOND}", "Line 4: This is hand 2, but hand 1"),
    (HEADER + FIRST + HEADER + SECOND, "The header is repeated at line 3"),
    (f"Date,{HEADER}1/2,{FIRST},{FIRST}1/9,{SECOND}", "Line 4: The table or the date changes"),
    (f",{HEADER}1/2/2027,{FIRST}1/9/2027,{SECOND}", "The table or the date changes at line 3"),
    (f"Table,{HEADER}1,{FIRST}2,{SECOND}", "Line 3: The table or the date changes"),
    (f"Notes,{HEADER},{FIRST}New game,{SECOND}", "A note names a game at line 3"),
    ("6/8 5/5\n# Match B\n7/6 4/7", "A title names a game at line 2"),
    ("6/8 5/5\n7/6 4/7 # 2nd game", "A note names a game at line 2"),
    ("1. 6/8 5/5\n# Game 2\n2. 7/6 4/7", "Line 3: A title names a game at line 2"),
    ("Us, Them\n6/8 5/5\nThem, Us\n7/6 4/7", "Line 4: The names change at line 4"),
    (f"Us,Them,{HEADER}Al,Bo,{FIRST}Al,Cy,{SECOND}", "Line 3: The names change"),
    (f"{HEADER}{FIRST}Al,,Bo\n{SECOND}", "new names with no header at line 3"),
    ("13/0 13/13\n" * 3, "has won. Number a new match's hands from 1"),
)
def test_rows_that_may_be_of_another_match_or_of_none(text, message):
    assert message in refusal(text)


@each_of(
    (f"Us score,{HEADER}62,{FIRST}8,{SECOND}", "Line 3: 'Us score' says 8, but the score is -8."),
    (f"Us pts,{HEADER}62,{FIRST}-70,{SECOND}54,{FIRST}", "says 54, but the hand's points are 62"),
    (f"Us score,{HEADER}62,{FIRST}-8,{SECOND}62,{FIRST}", "Line 4: 'Us score' says 62, but the"),
    (f"Us score,{HEADER}60,{FIRST}", "If only this figure is wrong, correct it."),
    (f"#,{HEADER}1,{FIRST}2,{SECOND}Total,14", "'Us bid' says 14, but ours is 13."),
    (f"#,{HEADER}1,{FIRST}2,{SECOND}Avg,6.53", "'Us bid' says 6.53, but ours is 6.5."),
    (f"Us score,{HEADER}62.4,{FIRST}", "says 62.4, but"),
    (f"Us score,{HEADER}set,{FIRST}", "says set, but"),
    (f"Us score,{HEADER}62,{FIRST}32,,,,", "Line 3: 'Us score' says 32, but ours is 62"),
    (f"Them bags,{HEADER}2,{FIRST}", "'Them bags' says 2, but the bags carried are 0"),
    (f"Us books,{HEADER}8,6,7,5,5", "'Us tricks' says 7, but its players' add up to 8"),
    ("U,,,,T\nA bid,B bid,Team bid,Won,C bid,D bid,Team bid,Won\n3,3,7,8,2,3,5,5", "up to 6"),
    (f"#,{HEADER}1,{FIRST}2,{SECOND}Total,13,15,9,12", "'Us tricks' says 15, but ours is 14."),
    (f"#,{HEADER}1,{FIRST}2,{SECOND}Avg,6.4,7,4.5,6", "'Us bid' says 6.4, but ours is 6.5."),
    (f"#,Us pts,{HEADER}1,62,{FIRST}2,-70,{SECOND}Total,8", "says 8, but ours is -8."),
    ("#,Us,Them\n1,6/8,5/5\n2,7/6,4/7\nTotal,13/13,9/12", "says 13/13, but ours is 13/14."),
    ("Us,Them\n6/8,5/5\n62,55", "Line 3: 'Them' says 55, but ours is 50."),
    ("6/8 +62 5/5", "Line 1: The +62 may be points that the hand already scores"),
    ("3/4 +31 3/3 +30 3/3 +30 3/3 +30", "+61 may be points"),
    ("6/8 5/5\nTotal 60 50", "Line 2: 'column 2' says 60, but ours is 62."),
    ("6/8 5/5\nTotal 60 50", "If only this figure is wrong, correct it."),
    ("6/8 +60 5/5", "+60 may be points"),
    ("6/8 5/5\n7/6 4/7 +93", "Line 2: The +93 may be points"),
    ("nil/0 +100 3/3 5/6 4/4", "+100 may be points"),
    ("1/10 3/3\n1/2 -100 9/11", "-100 may be points"),
    ("1/10 3/3\n1/2 +11 9/11", "+11 may be points"),
    ("1/10 3/3\n1/2 -89 9/11", "-89 may be points"),
    ("Us,Notes,Them\n6/8,,5/5 +50", "Line 2: The +50 may be points"),
)
def test_figures_that_disagree_with_ours_or_repeat_them(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (seats(*"NSEW") + FOUR, {"partners": ["N", "E"]}, "must all agree"),
        (seats(*"NSEW") + FOUR, {"partners": ["N", "Al"]}, "among 'N', 'S', 'E', 'W'"),
        ("Us,,,,Them\n" + seats(*"ABCD") + FOUR, {"partners": ["B", "C"]}, "must all agree"),
        ("1/1 2/2 4/5 4/5", {"partners": ["A", "B"]}, "players with no names"),
        (HEADER + FIRST, {"partners": ["Us", "Them"]}, "on different sides"),
        (HEADER + FIRST, {"partners": ["Al", "al"]}, "must be two names"),
        (HEADER + FIRST, {"partners": ["A", "B"], "rules": spades.SOLO}, "must be two names"),
        (HEADER + FIRST, {"ignore": "Us score"}, "ignore as a short list of names"),
        (HEADER + FIRST, {"rules": "solo"}, "must be a RuleSet"),
        (HEADER + FIRST, {"hands_played": "x"}, "hands_played must be a whole number"),
        (HEADER + FIRST, {"partners": "Al,Bo"}, "partners as a short list of names, not 'Al,Bo'"),
        ([repeat("x")], {}, "limit of 1,000,000 characters"),
        (HEADER + FIRST, {"bags": [1]}, "bags must be 2"),
        (HEADER + FIRST, {"names": ["Al"]}, "2 or 4 names"),
        ("6/8 5/5\n6/8 5/4", {"hands_played": 4}, "Line 2: Hand 6: The tricks"),
        ("1. 6/8 5/5", {"hands_played": 4}, "hand 5 is due"),
        (b"6/8 5/5", {}, "not a value of type bytes"),
        (["6/8 5/5"], {}, "give file.read()"),
        ([{"Us bid": 6}], {}, "goes by its own labels"),
        ([HEADER.split(","), [10**5000, 8, 5, 5]], {}, "Line 2: 'Us bid' holds the error #NUM!"),
        ([HEADER.split(","), [True, 8, 5, 5]], {}, "Cannot read 'true' as a bid"),
        ("\n" * 1_000_001, {}, "limit of 1,000,000 characters"),
        (repeat(["x" * 1000]), {}, "limit of 1,000,000 characters"),
        ({"A": "x", "B": "y"}, {}, "No worksheet has hands under a header"),
        ({"A": "x", "B": HEADER + "6,8,5,4"}, {}, "Worksheet 'B': Line 2: Hand 1: The tricks"),
    ],
    ids=range(25),
)
def test_bad_arguments(sheet, options, message):
    assert message in refusal(sheet, **options)


def test_a_hand_that_cannot_be_true_keeps_its_number():
    with pytest.raises(spades.InvalidScoreError) as caught:
        sheets.score({"A": HEADER + FIRST + "6,8,5,4"})
    assert caught.value.hand_number == 2
