"""What could change the result is never passed over, and no remedy leads to a wrong score."""

import io
import tomllib
from datetime import date
from itertools import count, product

import pytest
from helpers import TESTS

import spades
from spades import sheets

HEADER = "Us bid,Us tricks,Them bid,Them tricks"
FIRST, SECOND = "6,8,5,5", "7,6,4,7"  # 62 and 50, and then -70 and 43.
AS_KEPT = tomllib.loads((TESTS / "cases/sheets/as-kept.toml").read_text(encoding="utf-8"))


def scores(sheet, **options):
    return [match.scoreboard.scores for match in sheets.score(sheet, **options)]


def refusal(sheet, **options):
    with pytest.raises(spades.SpadesError) as caught:
        sheets.score(sheet, **options)
    return caught.value


def noted(note):
    """Return sheets that have the note in each place where a hand's note may stand."""
    return [
        [[*HEADER.split(","), "Notes"], [6, 8, 5, 5, note], [7, 6, 4, 7]],
        [["Team", "Bid", "Won", "Comment"], ["Us", 6, 8], ["Them", 5, 5, note]]
        + [["Us", 7, 6], ["Them", 4, 7]],
        f"6/8 5/5 # {note}\n7/6 4/7",
    ]


@pytest.mark.parametrize(
    "note",
    [
        *["Void - misdeal", "not counted", "doesn't count", "Redealt", "thrown in", "practice"],
        *["Us renege -30", "Us reneged", "Them fined", "penalty", "Us -30", "Them minus 30"],
        *["Us lose 3 books", "30 off for talking", "Us +50 for a Boston", "doubled"],
    ],
)
def test_a_note_that_may_change_the_score_is_refused_wherever_it_stands(note):
    in_column, in_rows, in_comment = noted(note)
    own_lines = [f"{HEADER}\n{FIRST}\n# {note}", f"# {note}\n6/8 5/5", f"{HEADER}\n{FIRST}\n{note}"]
    for sheet in in_column, in_rows, in_comment, *own_lines:
        error = refusal(sheet)
        assert (f"{note!r} may change the score" in error.cause, error.ignorable) == (True, None)
    assert scores(in_column, ignore=["Notes"]) == scores(in_rows, ignore=["comment"]) == [(-8, 93)]


@pytest.mark.parametrize(
    "note",
    [
        *["fine play", "Al was void in clubs", "up 62-50", "+2 bags", "near a bag penalty"],
        *['"Wow" said Bo', '"Wow', '"', "won by 12 points", "=)"],
    ],
)
def test_other_notes_change_nothing(note):
    typed = f"{HEADER},Notes\n{FIRST},{note}\n{SECOND},{note}"
    for sheet in *noted(note), typed:
        assert scores(sheet) == [(-8, 93)]


@pytest.mark.parametrize(
    ("note", "without", "with_it", "right"),
    [
        ("Us renege -30", "6/8 -20 5/5", "6/8 -30 5/5", (32, 50)),
        ("30", "6/8 5/5", "6/8 +30 5/5", (92, 50)),
        ("set, -90", "6/8 5/5", "9/8 5/5", (-90, 50)),
        ("reneged", "6/8 5/5", "6/8 docked 3 5/5", (-60, 50)),
        ("Al made nil", "6/8 5/5", "N+6/0+8 5/5", (162, 50)),
        ("Al went blind", "N+6/0+8 5/5", "bn+6/0+8 5/5", (262, 50)),
        ("nil 200", "N+6/0+8 5/5", "BN+6/0+8 5/5", (262, 50)),
    ],
)
def test_a_note_is_accepted_once_the_figures_show_what_it_says(note, without, with_it, right):
    rules = spades.RuleSet(blind_nil_threshold=0)
    assert "may change the score" in str(refusal(f"{without} # {note}", rules=rules))
    assert scores(f"{with_it} # {note}", rules=rules) == [right]


@pytest.mark.parametrize("sheet", ["# Nil = 50\nN+6/0+8 5/5", "N+6/0+8 5/5\n# Nil = 50"])
def test_a_nils_value_on_the_sheet_must_be_that_of_the_rules(sheet):
    assert "If the rules differ, give them." in str(refusal(sheet))
    assert scores(sheet, rules=spades.RuleSet(nil_bonus=50)) == [(112, 50)]


@pytest.mark.parametrize(
    ("title", "rules", "right"),
    [
        ("Playing to 300", {"target": 300}, (162, 50)),
        ("Target: 250", {"target": 250}, (162, 50)),
        ("Nil 200", {"nil_bonus": 200}, (262, 50)),
        ("Nil 100, blind nil 100", {"blind_nil_bonus": 100}, (162, 50)),
        ("10 bags = -50", {"bag_penalty": 50}, (162, 50)),
        ("-50 for 10 bags", {"bag_penalty": 50}, (162, 50)),
        ("No bags tonight", {"bag_limit": None, "bag_points": 0}, (160, 50)),
    ],
)
def test_a_rule_that_a_title_states_must_be_the_one_given(title, rules, right):
    sheet = f"# {title}\nN+6/0+8 5/5"
    assert "If the rules differ, give them." in str(refusal(sheet))
    assert scores(sheet, rules=spades.RuleSet(**rules)) == [right]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},,Nil,50\n{FIRST}",
        f"{HEADER}\n{FIRST},# void",
        f"Hand,Date,{HEADER}\n1,void,{FIRST}",
        f"Dealer,{HEADER}\nmisdeal,{FIRST}",
        f"#,{HEADER}\n1,{FIRST}\n2,Us renege -30",
        f"#,{HEADER},Notes\n1,{FIRST}\nTotal,{FIRST},Us -30",
        f"#,{HEADER},Notes\n1,{FIRST}\n2,7,,4,,hand 1 is void",
    ],
    ids=count(),
)
def test_text_in_other_cells_is_read_too(text):
    assert "may change the score" in str(refusal(text))


@pytest.mark.parametrize(
    "dates",
    [
        (date(2026, 5, 7), date(2026, 6, 6)),
        ("5/7/2026", "6/6/2026"),
        ("7-May", "6-Jun"),
        ("May-07", "Jun-06"),
        ("07.05.2026", "06.06.2026"),
        ("2026-05-07 00:00:00", "2026-06-06 00:00:00"),
        ("nil+5/0+7", "6-Jun"),
    ],
    ids=count(),
)
@pytest.mark.parametrize(
    "top", [[], [["Us", "Them"]], [["Friday"], ["Us bid/won", "Them bid/won"]]]
)
@pytest.mark.parametrize("step", [1, -1])
def test_hands_that_a_spreadsheet_made_dates_are_refused(dates, top, step):
    error = refusal([*top, *[dates, ["14/7", "13/6"]][::step]])
    assert "If the spreadsheet made it a date, format the column as text" in str(error)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("# 2026-03-04", "# 2026-03-05"),
        ("", "# March 5"),
        ("", "# Table B"),
        ("", "# Jacks v Queens"),
        ("", "# Cy and Di"),
        ("# Hand 1", "# Hand 1"),
        ("# Al & Bo", "# Cy & Di"),
        ("# Montag", "# Dienstag"),
    ],
)
def test_unnumbered_hands_under_two_titles_are_refused(first, second):
    for top, one, two in ("", "6/8 5/5", "7/6 4/7"), (HEADER, FIRST, SECOND):
        error = refusal("\n".join([top, first, one, second, two]))
        assert "at line 4, but nothing starts a new match" in str(error)
    assert scores(f"{first}\n1. 6/8 5/5\n{second}\n1. 7/6 4/7") == [(62, 50), (-70, 43)]
    assert scores(f"{first}\n1. 6/8 5/5\n{second}\n2. 7/6 4/7") == [(-8, 93)]


@pytest.mark.parametrize(
    ("text", "options", "hint"),
    [
        ("Us Them\n6/8 5/5\nUs Them\n7/6 4/7", {}, "The header is repeated"),
        (f"Montag\n{HEADER}\n{FIRST}\nDienstag\n{SECOND}", {}, "A remark may name another"),
        ("6/8 5/5\n7/6 4/7 # table 2", {}, "The table or the date changes"),
        (f",{HEADER}\n0,{FIRST}\n0,{SECOND}", {}, "The rows' index starts again"),
        (f"Us,Them,{HEADER}\nA,B,{FIRST}\nC,D,{SECOND}", {"names": ["X", "Y"]}, "The names change"),
    ],
)
def test_other_hints_of_a_second_match(text, options, hint):
    assert hint in str(refusal(text, **options))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Us bid,5,6\nUs won,7,8\nThem bid,6,6\nThem won,6,5", "Line 1: Its hands run across"),
        ("Team,Hand 1,Hand 2\nUs,5/7,6/8\nThem,6/6,6/5", "Line 1: Its hands run across"),
        (",Round 1,,Round 2\nTeam,Bid,Won,Bid,Won\nUs,5,7,6,6", "Line 2: Its hands run across"),
        (f"{HEADER},,Target,500,Bags,10\n{FIRST},,Floor,-200", "Line 2: 'Target' holds 'Floor'"),
        (HEADER + ",x" * 253 + f"\n{FIRST}", "Line 1: A cell is past the limit of 256 columns"),
        ("Title\n" * 105 + f"{HEADER}\n{FIRST}", "Line 106: The header is past the limit of 100"),
        (f"{HEADER}\n{FIRST}\n" + "x\n" * 5001, "limit of 5,000 rows with no hand"),
        ("x\n" * 5001, "limit of 5,000 rows with no hand"),
        ("Hand,Bid,Tricks\n1,6,8\n1,5,5", "Line 1: The header needs a bid column for each side"),
        (f"Us pts,{HEADER}\n(62),{FIRST}", "says (62), where brackets mean minus, but the score"),
        ([["Us fine", *HEADER.split(",")], [1.0, 6, 8, 5, 5]], "'Us fine' holds '1',"),
        (f"Us adj,{HEADER}\n=-10*3,{FIRST}", "'Us adj' holds the formula '=-10*3' with no stored"),
    ],
    ids=count(),
)
def test_a_refusal_names_the_real_cause(text, cause):
    assert cause in str(refusal(text))


def after_every_remedy(sheet, **options):
    """Ignore each column that a refusal offers to, and return the scores or else ``None``."""
    ignore = []
    while True:
        try:
            return scores(sheet, ignore=ignore, **options)
        except spades.SpadesError as error:
            message, column = str(error), error.ignorable
        assert "--" not in message
        assert message.endswith(f"ignore=[{column!r}].") if column else "ignore=" not in message
        if not column:
            return None
        assert column not in ignore
        ignore.append(column)


# Each of these is a heading, its cell in the second hand, and what that adds to the score of Us.
EXTRAS = [
    *[("Us nil", "100", 100), ("Nil", "made", 100), ("Us nil bid", "Al", 100), ("Extra", "5", 5)],
    *[("Us renege", "3", -30), ("Boston", "x", 200), ("Strafe", "-30", -30), ("Misc", "fined", -9)],
    *[("Notes", "Us -5", -5), ("Venue", "Al's", 0), ("Minutes", "12", 0), ("", "", 100)],
]


@pytest.mark.parametrize(("extra", "has_scores", "slip"), [*product(EXTRAS, [False, True], [0, 3])])
def test_no_remedy_leads_to_a_wrong_score(extra, has_scores, slip):
    heading, cell, points = extra
    rows = [
        ["Winner", *HEADER.split(","), heading, "Us total", "Them total"],
        ["Us", 6, 8, 5, 5, "tea" if heading == "Misc" else "", 62 + slip, 50],
        ["Them", 7, 6, 4, 7, cell, -8 + points + slip, 93],
    ]
    found = after_every_remedy([row if has_scores else row[:-2] for row in rows])
    if heading or has_scores:  # Otherwise nothing on the sheet shows the points.
        assert found in (None, [(-8 + points, 93)])
    if heading == "Venue" and not (has_scores and slip):
        assert found == [(-8, 93)]


@pytest.mark.parametrize("case", AS_KEPT.values(), ids=AS_KEPT)
def test_no_remedy_leads_to_a_wrong_score_on_a_sheet_as_it_is_kept(case):
    found = after_every_remedy(case["text"], rules=spades.RuleSet.from_dict(case.get("rules", {})))
    assert found in (None, list(map(tuple, case["scores"])))


@pytest.mark.parametrize("path", sorted(TESTS.glob("cases/sheets/re*")), ids=lambda path: path.name)
def test_no_remedy_scores_a_refused_sample(path):
    assert after_every_remedy(path) is None


@pytest.mark.parametrize("fine", [1, 5, 30])
def test_a_fine_that_only_a_score_shows_is_not_lost_by_a_remedy(fine):
    assert after_every_remedy(f"Us score,{HEADER}\n62,{FIRST}\n{-8 - fine},{SECOND}") is None


def test_plain_words_do_not_excuse_a_figure_in_a_later_match():
    top = f"#,Misc,{HEADER}\n1,tea,{FIRST}\n2,,{SECOND}\n"
    assert after_every_remedy(f"{top}1,cake,{FIRST}") == [(-8, 93), (62, 50)]
    assert after_every_remedy(f"{top}1,100,{FIRST}") is None


def test_a_column_that_voids_a_hand_is_not_offered_though_the_scores_agree():
    sheet = f"Status,Us pts,Them pts,{HEADER}\nplayed,62,50,{FIRST}\n{{}},-70,43,{SECOND}"
    assert after_every_remedy(sheet.format("played")) == [(-8, 93)]
    assert after_every_remedy(sheet.format("cancelled")) is None


def test_a_teams_name_is_no_note():
    assert scores(f"Renegades at home\nUs,Them,{HEADER}\nScrappers,Dockers,{FIRST}") == [(62, 50)]


def test_points_in_a_title_do_not_pass_for_being_worth_a_nil():
    assert "may change the score" in str(refusal("# Us -100\n6/8 5/5"))


def test_a_refusal_has_its_facts_as_data():
    error = refusal({"Mon": f"{HEADER}\n{FIRST}\n6,8,50,5"})
    assert (error.worksheet, error.line, error.hand_number) == ("Mon", 3, 2)
    assert (error.team, error.side, error.missing, error.ignorable) == (1, "Them", None, None)
    assert str(error) == f"{error.place}: Them: {error.cause}"
    assert error.place == "Worksheet 'Mon': Line 3: Hand 2"


@pytest.mark.parametrize(
    ("rule", "fact", "value"),
    [
        ("set_limit", "sets", [0, 0]),
        ("set_streak_limit", "set_streaks", [0, 0]),
        ("max_hands", "hands_played", 0),
    ],
)
def test_a_fact_that_the_rules_need_is_not_assumed(rule, fact, value):
    options = {"rules": spades.RuleSet(**{rule: 3}), "scores": [100, 0]}
    error = refusal("6/8 5/5", **options)
    assert (type(error), error.missing, error.line) == (spades.InvalidScoreError, fact, None)
    assert scores("6/8 5/5", **options, **{fact: value}) == [(162, 50)]


def test_a_file_is_read_and_a_data_frame_is_told_what_to_give():
    path = TESTS / "cases/sheets/row-per-team.csv"
    for sheet in path, io.BytesIO(path.read_bytes()), io.StringIO(path.read_text("utf-8")):
        assert scores(sheet) == [(114, 0)]
    assert "give Path(" in str(refusal("league.xlsx"))
    frame = pytest.importorskip("pandas").read_csv(path)
    assert "frame.to_csv(index=False)" in str(refusal(frame))
    assert scores(frame.to_csv(index=False)) == [(114, 0)]
