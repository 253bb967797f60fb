"""Rules as people type and read them. The library says what the fields are, and judges them.

The page keeps what the host has typed, and sends all of it after each change. ``check`` lays it
over the chosen preset afresh, so a rule that one table cannot have comes back with the next.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from spades import RULE_FIELDS, InvalidRulesError, RuleField, RuleSet, SpadesError, parse_cards

LARGEST = 10_000  # The library takes numbers that a page could neither hold exactly nor fit in.
CONTRACT = re.compile(r"\s*([^:]+):\s*(\d{1,9})\s*/\s*(\d{1,9})\s*")
PLAIN_DECK = sorted(RuleSet().deck, key=lambda card: card.rank)  # The lowest cards come first.
MADE = {"label": "Contract made", "value": "10", "meaning": "What each trick bid scores."}


def check(typed: Mapping[str, Any], preset: RuleSet) -> tuple[RuleSet | None, dict[str, Any]]:
    """Return the rules that were typed, or None if they have problems, and what the form shows."""
    offer = {"removed": _cards_to_leave_out(typed, preset)}
    changes = offer | {name: _read(name, value) for name, value in typed.items()}
    rules, set_aside, problems = None, [], {}
    try:
        rules, set_aside = _fit_to_table(changes, preset)
    except InvalidRulesError as error:
        problems = {problem.fields: problem.message for problem in error.problems}
    for name, value in changes.items():
        if demand := _own_demand(name, value):
            rules, problems[(name,)] = None, f"“{RULE_FIELDS[name].label}” must {demand}."

    applies = [name for name in RULE_FIELDS if rules is None or rules.applies(name)]
    return rules, {
        "values": {name: _as_typed(value) for name, value in (preset.to_dict() | offer).items()},
        "problems": [{"fields": names, "message": text} for names, text in problems.items()],
        "applies": applies,
        "unused": sorted({*set_aside, *typed.keys() - applies}) if rules else [],
    }


def _cards_to_leave_out(typed: Mapping[str, Any], preset: RuleSet) -> list[str]:
    """Choose the low cards that must go, so that the typed jokers and players get an even deal."""
    table = typed.get("table", preset.table)
    for count in range(4) if "top_trumps" in typed else ():
        with suppress(SpadesError):  # The library refuses each count but the right one.
            trumps = parse_cards(typed["top_trumps"])
            lowest = [card for card in PLAIN_DECK if card not in trumps][:count]
            return RuleSet(table=table, top_trumps=trumps, removed=lowest).to_dict()["removed"]
    with suppress(SpadesError):  # A table that is wrong gets its own message.
        preset = preset.with_table(table)
    return preset.to_dict()["removed"]


def _fit_to_table(changes: dict[str, Any], preset: RuleSet) -> tuple[RuleSet, list[str]]:
    """Make the rules without the options that their table cannot have, and name those options."""
    try:
        return RuleSet.from_dict(changes, base=preset), []
    except InvalidRulesError as error:
        unfit = [each.fields[0] for each in error.problems if each.fields[1:] == ("table",)]
    defaults = {name: RULE_FIELDS[name].default for name in unfit}
    return RuleSet.from_dict(changes | defaults, base=preset), unfit


def _read(name: str, value: object) -> object:
    """Read contracts such as "11: 310/110", which give None if there is a slip in them.

    The library reads the text of every other field.
    """
    if name != "contract_values" or not isinstance(value, str):
        return value
    rows = [CONTRACT.fullmatch(part) for part in re.split("[,;]", value) if part.strip()]
    contracts = {row[1]: [int(row[2]), int(row[3])] for row in rows if row}
    return contracts if len(contracts) == len(rows) else None


def _own_demand(name: str, value: object) -> str:
    """Say what a value must do, where this table asks more of it than the library does."""
    largest = max(map(int, re.findall(r"\d+", str(value))), default=None)
    if name == "contract_values" and value is None:
        return "give each contract once, with its win and loss, like 11: 310/110"
    if largest and largest > LARGEST:
        return f"stay within {LARGEST:,} of zero at this table"
    # A host who types 0 in one of these boxes surely means "off", but 0 would keep the rule on.
    if name in ("nil_bonus", "blind_nil_bonus", "ten_bid_points", "boston_points") and largest == 0:
        return "be worth some points. To play without it, empty the box"
    if name == "floor" and str(value).strip(" +").isdecimal():
        return "be below 0, where a match starts. Type a minus sign, or empty the box"
    return ""


def _as_typed(value: Any) -> str | bool:
    """Write a field's value as the host would type it."""
    if isinstance(value, list):
        return ", ".join(str(c) if c in PLAIN_DECK else c.name for c in parse_cards(value))
    if isinstance(value, dict):
        return ", ".join(f"{contract}: {won}/{lost}" for contract, (won, lost) in value.items())
    return value if isinstance(value, bool) else "" if value is None else str(value)


def in_force(rules: RuleSet) -> list[dict[str, object]]:
    """List each rule that has an effect, except for the extras that are left off."""
    lines: list[dict[str, object]] = []
    for name, field in RULE_FIELDS.items():
        value = getattr(rules, name)
        if name == "set_penalty":  # No field holds what a made contract is worth.
            lines.append({"group": field.group, **MADE})
        if rules.applies(name) and (field.default or value != field.default):
            line = {"group": field.group, "label": field.label, "value": in_words(field, rules)}
            meaning = (value if field.choices else field).description
            lines.append({**line, "meaning": meaning, "unusual": value != field.default})
    return lines


def in_words(field: RuleField, rules: RuleSet) -> str:
    """Write a field's value for a player to read."""
    value = getattr(rules, field.name)
    match field.kind:
        case "choice":
            return str(value.label)
        case "bool":
            return "yes" if value else "no"
        case "cards":
            return ", ".join(card.name for card in value) or "none"
        case "contracts":
            rows = (f"{bid} wins {won} or loses {lost}" for bid, (won, lost) in value.items())
            return ", ".join(rows) or "none"
    return "off" if value is None else str(value)
