import tomllib

import pytest

import spades


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"floor = none", "not valid TOML"),
        (b"target = " + b"9" * 5000, "not valid TOML"),
        (b"removed = " + b"[" * 5000, "not valid TOML"),
        ("target = 3".encode("utf-16")[:-1], "cut short"),
        (b"\r\n", "house.toml is empty"),
    ],
    ids=range(5),
)
def test_a_bad_rules_file(run, tmp_path, content, message):
    (tmp_path / "house.toml").write_bytes(content)
    assert message in run("rules house.toml", fails=True)


@pytest.mark.parametrize("name", spades.PRESETS)
def test_printed_rules_read_back(run, tmp_path, name):
    (tmp_path / "house").write_text(printed := run(f"rules {name}"), encoding="utf-8-sig")
    assert spades.RuleSet.from_dict(tomllib.loads(printed)) == spades.PRESETS[name]
    assert run("rules house") == printed
    assert f"{name} " in run("rules")


def test_set_changes_a_rules_file(run, tmp_path):
    (tmp_path / "house.toml").write_text('base = "zipi-quick"\nNil-Bonus = 75\nbag_limit = 5')
    changes = "nil_bonus=none", "cap_team_bid=True", "top_trumps=BJ,LJ", "removed=['2c','2d']"
    printed = run("rules house.toml", *(f"--set={change}" for change in changes))
    assert spades.RuleSet.from_dict(tomllib.loads(printed)) == spades.JOKERS.replace(
        target=250, bag_limit=5, nil_bonus=None, cap_team_bid=True
    )


def test_the_list_of_presets_fits_a_terminal(run):
    listed = run("rules")
    assert max(map(len, listed.splitlines())) < 80
    assert 'jokers         top_trumps=["BJ","LJ"], removed=["2C","2D"]\n' in listed


@pytest.mark.parametrize(
    "table", ['{"11": [310, 110], "blind 13": [350, 350]}', '{11=[310,110], "Blind 13"=[350,350]}']
)
def test_contract_values_are_set_and_read_back(run, tmp_path, table):
    expected = spades.RuleSet(contract_values={11: (310, 110), "blind 13": (350, 350)})
    printed = run("rules --set", f"contract_values={table}")
    assert spades.RuleSet.from_dict(tomllib.loads(printed)) == expected
    assert "# Bags\nbag_points = 1 " in printed
    (tmp_path / "house.toml").write_text(
        '[contract_values]\n11 = [310, 110]\n"blind 13" = [350, 350]'
    )
    assert run("rules house.toml") == printed


@pytest.mark.parametrize(
    ("setting", "changes"),
    [
        ("Target = 300", {"target": 300}),
        ("floor=−150", {"floor": -150}),
        ("floor=Off", {"floor": None}),
        ("floor=None", {"floor": None}),
        ('floor="none"', {"floor": None}),
        ("cap-team-bid=yes", {"cap_team_bid": True}),
        ("cap_team_bid=1", {"cap_team_bid": True}),
        ("table=Solo", {"table": "solo"}),
        ("table='Solo'", {"table": "solo"}),
        ("top_trumps=2s", {"top_trumps": "2S"}),
    ],
)
def test_set_reads_a_value_as_people_type_it(run, setting, changes):
    printed = tomllib.loads(run("rules --set", setting))
    assert spades.RuleSet.from_dict(printed) == spades.RuleSet(**changes)


def test_every_wrong_setting_is_told_at_once(run):
    error = run("rules --set taget=3 --set nil_bonus=-1 --set contract_values={11", fails=True)
    for fault in "mean target?", "nil_bonus must be at least 0", "contract_values must give":
        assert fault in error


def test_a_rules_file_may_have_its_numbers_in_quotes(run, tmp_path):
    (tmp_path / "house.toml").write_text('target = "300"')
    assert run("rules house.toml") == run("rules --set target=300")
