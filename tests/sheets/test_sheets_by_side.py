"""Sheets with a row for each team or player, as databases and ``Scoreboard.records`` write them."""

import csv
import io
import random
from itertools import count, permutations

import pytest

import spades
from spades import sheets

TEAMS = "Hand,Team,Bid,Tricks\n"
FIRST, SECOND = "1,Us,6,8\n1,Them,5,5\n", "2,Us,7,6\n2,Them,4,7\n"  # 62 and 50, then -70 and 43.
PLAYERS = "Hand,Player,Team,Bid,Tricks"
FOUR = ["1,Al,Us,1,1", "1,Bo,Us,2,2", "1,Cy,Them,4,5", "1,Di,Them,4,5"]  # 30 and 82.


def results(sheet, **options):
    return [(match.names, match.scoreboard.scores) for match in sheets.score(sheet, **options)]


@pytest.mark.parametrize(
    "text",
    [
        TEAMS + FIRST + SECOND,
        TEAMS + "1,Us,6,8\n,Them,5,5\n2,Us,7,6\n,Them,4,7",
        TEAMS + FIRST + "2,THEM,4,7\n2.0,us,7,6",
        "Side;Bid;Won\nUs;6;8\nThem;5;5\nThem;4;7\nUs;7;6",
        "Name,Bid/Tricks\nUs,6/8\nThem,5/5\nUs,7/6\nThem,4/7",
        f"Cup final\n\n{TEAMS}{FIRST}{SECOND}3,Us,,\n3,Them,,\n4,Us\n5\nWell played",
        f"{TEAMS}1,Us,6,8\n# Tea\n1,Them,5,5\n{SECOND}Total,Us,13,14\n,Them,9,12",
        f"{TEAMS}{FIRST}{TEAMS}{SECOND}",
        "team_name,game_id,hand_no,total_bid,total_tricks,made,hand_score,running_total\n"
        "Us,7,1,6,8,Y,62,62\nThem,7,1,5,5,Y,50,50\nUs,7,2,7,6,N,-70,-8\nThem,7,2,4,7,Y,43,93",
        f",{TEAMS}0,1,Us,6,8\n1,1,Them,5,5\n2,2,Us,7,6\n3,2,Them,4,7",
        "Team,Bid,Won,made_bid\nUs,6,8,True\nThem,5,5,True\nUs,7,6,False\nThem,4,7,True",
        "id,created_at,round_number,team,players,bid,tricks_won,is_nil\n"
        "5,,1,Us,,6,8,0\n6,,1,Them,,5,5,0\n7,,2,Us,,7,6,0\n8,,2,Them,,4,7,0",
        f"{PLAYERS}\n1,Al & Cy,Us,6,8\n1,,Them,5,5\n2,Al & Cy,Us,7,6\n2,,Them,4,7",
        "Hand  Team  Bid  Tricks\n1  Us  6  8\n1  Them  5  5\n2  Us  7  6\n2  Them  4  7",
        "Round,Team,Player,Bid,Team bid,Won,Team tricks,Score\n"
        "1,Us,Al,3,6,4,8,62\n,,Bo,3,,4,,\n,Them,Cy,2,5,2,5,50\n,,Di,3,,3,,\n"
        "2,Us,Al,3,7,3,6,-8\n,,Ed,4,,3,,\n,Them,Cy,2,4,2,7,93\n,,Di,2,,5,,",
        "Hand,Team,Bid,Tricks,Nil,Blind\n1,Us,6,8,no,no\n1,Them,5,5,0,\n2,Us,7,6\n2,Them,4,7",
    ],
    ids=count(),
)
def test_the_same_match_however_its_rows_are_written(text):
    assert results(text) == [(("Us", "Them"), (62 - 70, 50 + 43))]


@pytest.mark.parametrize("order", list(permutations(FOUR)))
def test_players_may_come_in_any_order(order):
    step = 1 if "Us" in order[0] else -1
    assert results("\n".join([PLAYERS, *order])) == [(("Us", "Them")[::step], (30, 82)[::step])]


def test_players_with_no_team_are_paired_by_the_compass_or_by_the_caller():
    rows = "Al,{},1,1\nBo,{},2,2\nCy,{},4,5\nDi,{},4,5"
    right = [(("Al", "Cy", "Bo", "Di"), (30, 82))]
    assert results("Player,Seat,Bid,Won\n" + rows.format(*"NSEW")) == right
    numbered = "Player,Seat,Bid,Won\n" + rows.format(1, 2, 3, 4)
    assert results(numbered, partners=["Di", "Cy"]) == right
    assert results(numbered, rules=spades.SOLO) == [(("Al", "Bo", "Cy", "Di"), (10, 20, 41, 41))]
    with pytest.raises(spades.ParseError, match=r"Line 2: Nothing says who .* partners=\["):
        sheets.score(numbered)


@pytest.mark.parametrize("game", ["Hand", "Game"])
def test_each_match_starts_with_the_team_that_it_names_first(game):
    first, second = ("2,", "1,") if game == "Hand" else ("1,", "2,")
    text = f"{game},Team,Bid,Won\n1,Us,6,8\n,Them,5,5\n{first}Us,7,6\n,Them,4,7\n"
    assert results(f"{text}{second}Them,5,5\n,Us,6,8") == [
        (("Us", "Them"), (-8, 93)),
        (("Them", "Us"), (50, 62)),
    ]


def test_a_team_may_have_a_number_or_take_every_trick():
    assert results("Team,Bid,Total tricks\n3,5,13\n12,1,0") == [(("3", "12"), (58, -10))]


def test_partners_fines_are_added_unless_one_repeats_the_other():
    def sheet(*cells, more=""):
        return "\n".join([f"{PLAYERS},Adjustment{more}", *map("{},{}".format, FOUR, cells)])

    assert results(sheet(-5, -10, 0, 0))[0][1] == (15, 82)
    assert results(sheet("-25,5", "-25,5", ",82", "", more=",Score"))[0][1] == (5, 82)
    with pytest.raises(spades.ParseError, match=r"Line 3: Both partners have '-5' .* or twice"):
        sheets.score(sheet(-5, -5, "", ""))
    with pytest.raises(spades.InvalidScoreError, match="says -20, but the score is 5") as caught:
        sheets.score(sheet("-25,-20", "-25,-20", ",82", "", more=",Score"))
    assert caught.value.ignorable is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEAMS + "1,Us,6,8\n" + SECOND, "Line 2: The hand has rows for 'Us', but"),
        (TEAMS + "1,Us,6,8\n2,Us,7,6\n1,Them,5,5\n2,Them,4,7", "Keep each hand's rows together"),
        (f"{PLAYERS}\n1,Al,Us,3,7\n1,Bo,Them,3,6", "rows for 'Al Us', 'Bo Them', but"),
        ("Seat,Team,Bid,Won\nN,Us,3,7\nE,Them,3,3\nW,Them,3,3", "rows for 'N Us', 'E Them', 'W"),
        (TEAMS + FIRST + FIRST, "Line 4: This is hand 1, but hand 2 is due"),
        (TEAMS + FIRST + "2,Al,7,6\n2,Bo,4,7", "Line 4: The names change"),
        ("Team,Bid,Won\nA,6,8\nB,5,5\nC,7,6\nD,4,7", "rows for 'A', 'B', 'C', 'D', but"),
        ("Player,Team,Bid,Won\nA,1,6,8\nB,2,5,5\nA,1,7,6\nC,2,4,7\nD,1,1,1\nE,1,1,1", "rows for"),
        (TEAMS + "1,Us,6,8\n1,Them,,", "Line 2: A side's tricks are blank"),
        (TEAMS + "1,Us,6,8\n1,Them,5,4", "Line 2: Hand 1: The tricks add up to 12"),
        (TEAMS + FIRST + "2,,7,6", "Line 4: The row has figures, but names no team or player"),
        (TEAMS + FIRST + "Total,Us,6,9\nTotal,Them,5,5", "Line 4: 'Tricks' says 9, but ours is 8"),
        ("Team,Bid,Won,Score\nUs,6,8,62\nThem,5,5,150", "Line 3: 'Score' says 150"),
        ("Team,Bid,Won,Made\nUs,6,8,no\nThem,5,5,yes", "Line 2: 'Made' says no"),
        (
            "Team,Bid,Won,Notes\nUs,6,8,\nThem,5,5,reneged",
            "Line 3: The text 'reneged' may change the",
        ),
        ("Team,Bid,Won,Nil\nUs,6,8,made\nThem,5,5,", "Line 2: 'Nil' says made, but no bid is"),
        ("Team,Bid,Won,Nil\nUs,N+6,1+7,made\nThem,5,5,", "says made, but the Nil is failed"),
        ("Team,Bid,Won,Nil\nUs,N+6,0+8,50\nThem,5,5,", "says 50, but the Nil is made. Such"),
        ("Team,Bid,Won,Blind\nUs,6,8,half\nThem,5,5,", "Cannot read 'half' as yes or no"),
        ("Team,Bid,Won,Opponent adj\nUs,6,8,-9\nThem,5,5,", "'Opponent adj' holds '-9'"),
        ("Team,Bid,Won,Adj,Adj\nUs,6,8,-9,-7\nThem,5,5,", "'Adj' holds '-7'"),
        ("Team,Bid,Score\nUs,6,62", "Line 1: The table needs a column of tricks"),
        ("Hand,Player,Team,Team bid,Tricks\n" + "\n".join(FOUR), "The bids are missing"),
    ],
    ids=count(),
)
def test_rows_that_are_refused(text, message):
    with pytest.raises(spades.SpadesError) as caught:
        sheets.score(text)
    assert message in str(caught.value)


def test_a_blind_0_is_a_number_under_rules_with_no_nil():
    rules = spades.RuleSet(nil_bonus=None, min_bid=0, blind_bid_min=6, blind_nil_threshold=0)
    sheet = "Team,Bid,Won,Blind\nUs,0+6,1+5,yes\nThem,7,7,no"
    assert results(sheet, rules=rules) == [(("Us", "Them"), (120, 70))]


def test_the_column_that_names_the_sides_cannot_be_ignored():
    with pytest.raises(spades.ParseError, match='one headed "Team" or "Player"'):
        sheets.score(TEAMS + FIRST, ignore=["Team"])


def random_hand(draw, rules, number):
    """Draw figures of every kind that ``score_match`` takes. The rules may refuse them."""
    winners = draw.choices(range(rules.players), k=rules.tricks_per_hand)
    bids, tricks = [], []
    for team in range(rules.teams):
        taken = [winners.count(seat) for seat in range(team, rules.players, rules.teams)]
        bid = [draw.choice([0, 0, "blind nil", *range(1, 7), took, took]) for took in taken]
        if rules.blind_bid_min and draw.random() < 0.3:
            bid = [f"blind {draw.randrange(8)}" for _ in taken]
            bid, taken = ("blind 6", sum(taken)) if draw.random() < 0.3 else (bid, taken)
        elif draw.random() < 0.2 and all(isinstance(each, int) for each in bid):
            bid, taken = sum(bid), sum(taken)
        bids.append(bid)
        tricks.append(taken)
    fines, docked = ([draw.choice([0, 0, 0, x]) for _ in bids] for x in (draw.randint(-50, 9), 3))
    return None if rules.first_hand_bids_itself and not number else bids, tricks, fines, docked


def random_board(draw, rules):
    hands, board = [], None
    for _ in range(2000):
        hand = random_hand(draw, rules, len(hands))
        try:
            board = spades.score_match([*hands, hand], rules=rules)
        except spades.InvalidScoreError:
            continue
        hands.append(hand)
        if board.ending or len(hands) == 8:
            break
    return board


BLIND = spades.RuleSet(blind_bid_min=6, blind_nil_threshold=0, first_hand_bids_itself=True)
RULES = spades.PRESETS | {"blind": BLIND, "no nil": BLIND.replace(nil_bonus=None, min_bid=0)}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_scoreboards_records_read_back(rules):
    pandas = pytest.importorskip("pandas")
    for seed in range(9):
        board = random_board(random.Random(seed), rules)
        by_seat = ["Zoë", 'Bo "B", Jr', "Nil", "Total"][: rules.players]
        names = [None, by_seat, by_seat[: rules.teams]][seed % 3]
        records, file = board.records(names), io.StringIO()
        writer = csv.DictWriter(file, records[0])
        writer.writeheader()
        writer.writerows(records)
        frame = pandas.DataFrame(records)
        texts = file.getvalue(), frame.to_csv(), frame[sorted(frame)].to_csv(sep=";")
        for sheet in *texts, [frame.columns, *frame.to_numpy()]:
            [match] = sheets.score(sheet, rules=rules)
            assert (match.scoreboard, match.notes) == (board, ())
            assert match.scoreboard.records(match.names and names) == records
            assert board.format(names=match.names) == board.format(names=names)


def test_the_records_that_are_read_back_have_every_kind_of_figure():
    boards = [random_board(random.Random(seed), BLIND) for seed in range(9)]
    records = [record for board in boards for record in board.records()]
    for field in "nil", "blind", "docked", "adjustment":
        assert any(record[field] for record in records)
    assert any(record["blind"] and record["nil"] for record in records)
    assert any(record["blind"] and record["seat"] is None for record in records)
    assert any(record["bid"] is None for record in records)
