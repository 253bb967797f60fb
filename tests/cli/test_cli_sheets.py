"""Reading a sheet's file, in each way that it may be saved, and printing its matches."""

import csv
import json
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
import xlwt
from helpers import TESTS
from openpyxl.comments import Comment

import spades
from spades import sheets
from spades.sheets import _rows

SAMPLES = TESTS / "cases/sheets"
HEADER = "Us bid,Us tricks,Them bid,Them tricks\n"
ROWS = [HEADER.strip().split(","), [6, 8, 5, 5]]
RESULTS = [
    ("players.csv", [], ["Süd & North 143, West & East 71"]),
    ("two-header-rows.csv", [], ["Aces 44, Kings 61"]),
    ("adjusted.csv", [], ["Us 1, Them 81"]),
    ("numbered.txt", [], ["122, 120"]),
    ("partners-under-teams.csv", [], ["Ann & Cy 80, Bo & Di 50"]),
    ("refused-partners-unknown.csv", ["--partners", "Ann,Cy"], ["Ann & Cy 80, Bo & Di 50"]),
    ("two-matches.csv", [], ["Aces 114, Kings 0", "Aces 100, Kings 142"]),
    ("entries-with-scores.csv", [], ["Us 114, Them 0"]),
    ("row-per-team.csv", [], ["Aces 114, Kings 0"]),
    ("row-per-player.csv", [], ["Aces 213, Kings 10"]),
    ("windows.csv", [], ["José 52, Zoë 60"]),
    ("refused-wrong-total.csv", ["--ignore", "Us score", "--ignore", "Hand"], ["Us 114, Them 0"]),
]


@pytest.fixture
def in_process(monkeypatch):
    """Opens workbooks in this process, which is quicker and lets coverage see it."""
    monkeypatch.setattr(
        subprocess, "check_output", lambda _, input, **options: _rows._answer(input)
    )


def results(out):
    return [line.partition("Scores: ")[2][:-1] for line in out.splitlines() if "Scores: " in line]


def save_xlsx(rows, far=None, is_stale=True):
    book = openpyxl.Workbook()
    book.calculation.fullCalcOnLoad = is_stale
    for row in rows:
        book.active.append(row)
    if far:
        book.active.cell(far[0] + 1, far[1] + 1, "x")
    book.save("book")


def save_xls(rows, far=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for line, row in enumerate(rows):
        for place, cell in enumerate(row):
            sheet.write(line, place, cell)
    if far:
        sheet.write(min(far[0], 65535), min(far[1], 255), "x")
    book.save("book")


def ods_row(cells, times=1, each=1, gap=0):
    xml = f'<table:table-cell table:number-columns-repeated="{gap}"/>' * bool(gap)
    for cell in cells:
        kind = "string" if isinstance(cell, str) else "float"
        value = "string-value" if isinstance(cell, str) else "value"
        xml += (
            f'<table:table-cell table:number-columns-repeated="{each}" office:value-type="{kind}" '
            f'office:{value}="{str(cell).replace("&", "&amp;")}"/>'
        )
    return f'<table:table-row table:number-rows-repeated="{times}">{xml}</table:table-row>'


def save_ods(rows, far=None, more=""):
    # LibreOffice fills a formatted worksheet out to its last row with repeated blank ones.
    end = ods_row([], times=far[0] if far else 1_000_000, gap=1024)
    xml = "".join(map(ods_row, rows)) + more + end + (ods_row("x", gap=far[1]) if far else "")
    with zipfile.ZipFile("book", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Sheet">{xml}</table:table>')


@pytest.mark.parametrize(("name", "options", "right"), RESULTS, ids=[each[0] for each in RESULTS])
@pytest.mark.usefixtures("in_process")
def test_the_sample_sheets_however_they_are_saved(run, name, options, right):
    assert results(run("score --sheet", SAMPLES / name, *options)) == right
    text = (SAMPLES / name).read_text("cp1252" if name == "windows.csv" else "utf-8-sig")
    for encoding, end in ("cp1252", "\r\n"), ("utf-16", "\r\n"), ("mac-roman", "\r"):
        Path("saved").write_text(text, encoding, newline=end)
        assert results(run("score --sheet saved", *options)) == right
    rows = csv.reader(text.splitlines(), delimiter=";" if ";" in text else ",")
    save_xlsx([int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows)
    assert results(run("score --sheet book", *options)) == right


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("refused-blank-cells.csv", "Line 1: Some seats are blank"),
        ("refused-no-header.csv", HEADER.strip()),
        ("refused-partners-unknown.csv", "name two of them with --partners"),
        ("refused-wrong-total.csv", "Line 3: 'Us score' says 120, but the score is 114."),
        ("refused-unknown-column.csv", "Line 2: 'Us nil' says made, but no bid is a Nil."),
        ("refused-nil-column.csv", "Line 3: 'Nil' says 100, but no bid is a Nil."),
        ("refused-void-note.csv", "Line 2: The text 'Void - misdeal' may change the score."),
        ("refused-two-evenings.txt", "Line 4: A remark may name another date, table or match"),
        ("hands-across.csv", "Line 1: Its hands run across the page."),
        ("refused-wrong-total.csv", "If only this figure is wrong, correct it.\n"),
        ("refused-void-row.csv", "Line 3: The row has figures, but is no numbered hand"),
        ("refused-points-noted.txt", "Line 1: The +52 may be points that the hand already scores"),
        ("renege.csv", "Line 2: 'Us renege' holds '3'"),
    ],
)
def test_the_refused_sample_sheets(run, name, message):
    assert message in run("score --sheet", SAMPLES / name, fails=True)


@pytest.mark.parametrize("save", [save_xlsx, save_xls, save_ods])
def test_a_workbook_is_read_unless_a_stray_cell_makes_it_huge(run, save):
    save([[], *ROWS])
    assert results(run("score --sheet book")) == ["Us 62, Them 50"]
    save([[], *ROWS, [6, 8, 5, 4]])
    assert "Worksheet 'Sheet': Line 4: Hand 2" in run("score --sheet book", fails=True)
    for far in (1_000_000, 9), (60_000, 255), (1_000_000, 16_000):
        save(ROWS, far)
        assert "Ctrl+End" in run("score --sheet book", fails=True)


@pytest.mark.usefixtures("in_process")
def test_a_workbook_that_is_huge_when_unpacked(run):
    save_ods(ROWS, more=" " * 20_000_000)
    assert "20,000,000 bytes unpacked" in run("score --sheet book", fails=True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only the time is limited")
def test_a_workbook_whose_rows_repeat_to_gigabytes(run):
    save_ods(ROWS, more=ods_row([1], times=40_000, each=2_000))
    assert "larger than the limit" in run("score --sheet book", fails=True)


def test_a_workbook_that_takes_too_long(run, monkeypatch):
    monkeypatch.setattr("spades.sheets._rows._MOST_SECONDS", 0)
    save_xlsx(ROWS)
    assert "larger than the limit" in run("score --sheet book", fails=True)


@pytest.mark.usefixtures("in_process")
def test_a_workbook_of_too_many_cells(run):
    save_xls(ROWS, (2_000, 255))
    assert "limit of 500,000 cells" in run("score --sheet book", fails=True)


def test_a_cell_that_holds_an_error_or_a_formula(run):
    save_xlsx([*ROWS, ["=3+4", "=3+3", "=2+2", "=3+4"]])
    assert "Line 3: 'Us bid' holds the formula '=3+4'" in run("score --sheet book", fails=True)
    save_xlsx([*ROWS, [7, "#REF!", 4, 7]])
    assert "Line 3: 'Us tricks' holds the error #REF!" in run("score --sheet book", fails=True)


def store(value):
    """Give the workbook's formulas a stored value, as whatever program wrote it may have."""
    with zipfile.ZipFile("book") as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile("book", "w") as book:
        for name, data in parts.items():
            book.writestr(name, re.sub(rb"><f>(.*?)</f><v ?/?>(?:</v>)?", value, data))


@pytest.mark.usefixtures("in_process")
def test_a_formula_is_read_by_its_stored_value_and_refused_without_one(run):
    rows = [[*ROWS[0], "Us adjustment"], [6, 8, 5, 5, "=-10*3"]]
    refused = "Line 2: 'Us adjustment' holds the formula '=-10*3' with no stored value"
    for value in None, rb"><f>\1</f><v>0</v>":  # openpyxl stores nothing, and XlsxWriter 0.
        save_xlsx(rows)
        if value:
            store(value)
        assert refused in run("score --sheet book", fails=True)
    for value, right in (rb"><f>\1</f><v>-30</v>", 32), (rb' t="str"><f>\1</f><v></v>', 62):
        save_xlsx(rows, is_stale=False)
        store(value)
        assert results(run("score --sheet book")) == [f"Us {right}, Them 50"]


@pytest.mark.usefixtures("in_process")
def test_a_comment_on_a_cell_is_a_note(run):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active["A1"].comment = Comment("Al: well played", "Al")
    book.create_sheet("Empty")
    book.save("book")
    assert results(run("score --sheet book", notes=True)[0]) == ["Us 62, Them 50"]
    book.active["B2"].comment = Comment("Misdeal", "Al")
    book.save("book")
    assert "Line 2: The text 'Misdeal' may change" in run("score --sheet book", fails=True)


@pytest.mark.usefixtures("in_process")
def test_a_hidden_worksheet_is_left_out_and_named(run):
    save_xlsx([["6/8", "5/5"]])
    book = openpyxl.load_workbook(BytesIO(Path("book").read_bytes()))
    example = book.create_sheet("Example")
    example.sheet_state = "hidden"
    for row in *ROWS, ["=1"]:
        example.append(row)
    book.save("book")
    note = "Worksheet 'Example' is left out: it is hidden."
    out, err = run("score --sheet book", notes=True)
    assert (results(out), err) == (["62, 50"], f"spades: {note}\n")
    for sheet in Path("book"), {each.title: each for each in book}:
        assert [match.notes for match in sheets.score(sheet)] == [(note,)]
    with pytest.raises(spades.ParseError, match="No worksheet that is shown has hands"):
        sheets.score({"Example": example})


@pytest.mark.usefixtures("in_process")
def test_a_photograph_in_a_workbook_counts_toward_no_limit_but_the_files(run, monkeypatch):
    save_xlsx(ROWS)
    with zipfile.ZipFile("book", "a") as book:
        book.writestr("xl/media/image1.jpeg", bytes(21_000_000))
    assert results(run("score --sheet book")) == ["Us 62, Them 50"]
    monkeypatch.setattr("spades.sheets._rows._LARGEST_FILE", 21_000_000)
    assert "limit of 21,000,000 bytes" in run("score --sheet book", fails=True)


@pytest.mark.parametrize("data", [b"PK\x03\x04cut", b"\xd0\xcf\x11\xe0cut", b"\xff\xfe6\x00/"])
@pytest.mark.usefixtures("in_process")
def test_a_damaged_file(run, data):
    Path("book").write_bytes(data)
    assert "is damaged" in run("score --sheet book", fails=True)


def test_without_the_extra_utf_8_is_read_and_the_rest_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ftfy", None)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "Aces 44, Kings 61" in run("score --sheet", SAMPLES / "two-header-rows.csv")
    assert "pip install ftfy" in run("score --sheet", SAMPLES / "windows.csv", fails=True)
    save_xlsx(ROWS)
    assert "pip install python-calamine" in run("score --sheet book", fails=True)


def test_rules_and_saves_may_be_saved_by_windows_too(run):
    Path("house.toml").write_text("nil_bonus = 75  # José's", "utf-16")
    assert "\nnil_bonus = 75 " in run("rules house.toml")
    Path("game").write_text(
        (TESTS / "released/saves/v1-finished.json").read_text("utf-8"), "utf-16"
    )
    assert results(run("check game")) == ["277, 162"]


def test_titles_names_and_notes_are_printed_as_text(run):
    sheet = "Game,\x1b[2J bid,\x1b[2J won,b bid,b won\na\x1b,6,8,5,5\nb\x1b,6,8,5,5\n"
    out, err = run("score --sheet -", stdin=sheet + ",tea \x1b 30\n" * 12, notes=True)
    assert "\x1b" not in out + err
    assert out.startswith("Game a\\x1b\nHand")
    assert "\\x1b[2J 62, b 50.\n\nGame b\\x1b\nHand" in out
    assert (err.count("\n"), "first 10 of 12 notes" in err) == (11, True)


def test_json_is_a_scoreboard_on_a_line_for_each_match(run):
    out = run("score --sheet - --json", stdin="1. 6/8 5/5\n2. 7/6 4/7\n1. 6/8 5/5")
    hands = [([6, 5], [8, 5]), ([7, 4], [6, 7])]
    right = [spades.score_match(each).to_dict() for each in (hands, hands[:1])]
    assert list(map(json.loads, out.splitlines())) == right


@pytest.mark.usefixtures("in_process")
def test_a_formula_in_an_ods_needs_a_stored_value_too(run):
    def save(stored):
        save_ods([[*ROWS[0], "Us adjustment"], [6, 8, 5, 5, -30]])
        with zipfile.ZipFile("book") as book:
            parts = {name: book.read(name) for name in book.namelist()}
        cell = b'<table:table-cell table:formula="of:=-10*3"%s/>' % stored
        old = rb"<table:table-cell[^>]*-30(?:[^>]*/>|.*?</table:table-cell>)"
        with zipfile.ZipFile("book", "w") as book:
            for name, data in parts.items():
                book.writestr(name, re.sub(old, cell, data))

    save(b"")
    assert "A formula in it may have no stored value" in run("score --sheet book", fails=True)
    save(b' office:value-type="float" office:value="-30"')
    assert results(run("score --sheet book")) == ["Us 32, Them 50"]


@pytest.mark.usefixtures("in_process")
def test_a_formula_that_a_script_left_in_an_xls_is_refused(run):
    save_xls([[*ROWS[0], "Us adjustment"], [6, 8, 5, 5, xlwt.Formula("-10*3")]])
    assert "A formula in it may have no stored value" in run("score --sheet book", fails=True)


def test_the_command_names_its_own_option_for_a_column_of_plain_words(run):
    Path("sheet").write_text(f"Venue,{HEADER}Al's,6,8,5,5", encoding="utf-8")
    assert run("score --sheet sheet", fails=True).endswith("give --ignore 'Venue'.\n")
    assert results(run("score --sheet sheet --ignore Venue")) == ["Us 62, Them 50"]
