import json

import pytest

SHEET = "nil/0 3/3 5/6 4/4\n6/8 6/5\n3/3 blind-nil/0 4/5 5/5\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("nil/0 3/3 5/6 4/4", {"points": [151, 70], "bags": [1, 0]}),
        ("Blind Nil/0 3/3 5/6 4/4", {"points": [251, 70]}),
        ("nil/0 3/3 5/6 4/4 --set nil_bonus=50 --set Bag-Points=0", {"points": [100, 70]}),
        ("nil/0 3/3 5/6 4/4 --rules solo", {"points": [100, 30, 51, 40]}),
        ("nil/0 10/13 --rules two-handed", {"points": [100, 103]}),
        ("6/8 5/5 --set first_hand_bids_itself=true", {"points": [62, 50]}),
        ("3/3 4/4 2/2 4/4 --names A,B,C,D --partners B,A", {"points": [70, 60]}),
        ("6/8 5/5 --bags 9,0", {"points": [-38, 50], "bags": [1, 0]}),
        ("6/8 --bags 1,2 5/5", {"points": [62, 50], "bags": [3, 2]}),
        ("6/8 --scores=-50,120 5/5", {"scores": [12, 170]}),
        ("-/7 -/6 --set first_hand_bids_itself=true", {"points": [70, 60]}),
        ("blind 6/7 5/6 --set blind_bid_min=6", {"points": [121, 51]}),
        ("6/7 docked 3 6/6", {"points": [-60, 60]}),
        ("6/7 6/6 -30", {"points": [61, 60], "scores": [61, 30]}),
        ("8/7 4/6 --rules tournament --sets 1,0", {"winning_team": 1, "ending": "sets"}),
        ("8/7 4/6 --set set_streak_limit=3 --set-streaks 1,2", {"set_streaks": [2, 0]}),
        ("7/7 6/6 --set max_hands=5 --hands-played 4", {"hand_number": 5, "ending": "max_hands"}),
        ("--scores -50,480 6/8 5/5", {"scores": [12, 530], "winning_team": 1}),
        ("--scores 10 -20 --bags 1 2 6/8 5/5", {"scores": [72, 30], "bags": [3, 2]}),
    ],
)
def test_scoring_a_hand(run, words, expected):
    assert json.loads(run(f"score {words} --json")).items() >= expected.items()


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n\r\n").upper(),
        "# Friday\n" + SHEET.replace("\n", "  # a hand\n"),
        SHEET.replace(" ", ", ").replace("blind-nil", '"Blind  Nil') + ",,,\n",
        SHEET.replace(" ", "\t").replace("/", " / "),
        SHEET.replace(" ", ";").rstrip(),
    ],
    ids=range(6),
)
def test_scoring_a_sheet_however_it_is_typed(run, tmp_path, sheet):
    (tmp_path / "sheet.txt").write_bytes(sheet.encode())
    assert "use --sheet sheet.txt" in run("score sheet.txt", fails=True)
    data = json.loads(run("score --sheet sheet.txt --json"))
    assert [row["scores"] for row in data["rows"]] == [[151, 70], [213, 10], [284, 260]]
    assert (data["bags"], data["winning_team"]) == ([4, 0], None)
    assert run("score --sheet - --rules zipi-quick", stdin=sheet).endswith(
        "Team 0 wins. Scores: 284, 260.\n"
    )


def test_a_hand_is_printed_with_names_its_adjustments_and_the_standing(run):
    out = run("score 8/7 4/6 -30 --rules tournament --sets 1,0 --names", "Ann, Bo,Cy,Di")
    assert out.startswith("Ann & Cy: bid 8, took 7\n")
    assert out.splitlines()[-4:] == [
        "Adjustments: +0, -30.",
        "Sets (out at 2): Ann & Cy 2, Bo & Di 0.",
        "The match is over: Ann & Cy went out on sets.",
        "Winner: Bo & Di. Scores: Ann & Cy -80, Bo & Di 10.",
    ]
    assert run("score 8/7 4/6 --names Us,Them").startswith("Us: bid 8")


def test_a_sheet_is_resumed_after_a_first_hand_that_bid_itself(run):
    command = "score --sheet - --set first_hand_bids_itself=true --scores 70,60 --hands-played 1"
    sheet = "A bid,A won,B bid,B won\n6,8,5,5\n"
    assert run(f"{command} --names Us,Them", stdin=sheet).endswith("Us 132, Them 110.\n")
    assert "Line 3: Hand 3: The tricks" in run(command, stdin=sheet + "6,8,5,4", fails=True)
