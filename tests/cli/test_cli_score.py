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
        ("6/8 5/5 --bags 9,0", {"points": [-38, 50], "bags": [1, 0]}),
        ("6/8 --bags 1,2 5/5", {"points": [62, 50], "bags": [3, 2]}),
        ("6/8 --scores=-50,120 5/5", {"scores": [12, 170]}),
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
