"""Rules as people read and type them. The library says what the fields are, and judges them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from spades import RULE_FIELDS, InvalidRulesError, InvalidScoreError, RuleField, RuleSet, new_game

LARGEST = 10_000  # The library takes numbers that a page could neither hold exactly nor fit in.
CONTRACT = re.compile(r"\s*([^:]+):\s*(\d{1,9})\s*/\s*(\d{1,9})\s*")


def read(form: Mapping[str, object], base: RuleSet) -> RuleSet:
    """The base with the form's changes, or else ``InvalidRulesError``."""
    rules = RuleSet.from_dict({name: _value(name, form[name]) for name in form}, base=base)
    for name, value in rules.to_dict().items():
        numbers = [n for row in value.values() for n in row] if isinstance(value, dict) else [value]
        if any(isinstance(number, int) and abs(number) > LARGEST for number in numbers):
            raise _must(name, f"stay within {LARGEST:,} of zero at this table")
    try:
        new_game(rules)
    except InvalidScoreError as error:  # A floor above zero suits only a match that is under way.
        raise InvalidRulesError(str(error), fields=("floor",)) from None
    return rules


def _value(name: str, typed: object) -> object:
    field = RULE_FIELDS.get(name)
    if field is None or not isinstance(typed, str):
        return typed
    if field.kind == "contracts":
        return _contracts(name, typed)
    if field.kind == "int":
        if field.optional and typed.strip().lower() in ("", "off"):
            return None
        with suppress(ValueError):
            return int(typed.replace("\N{MINUS SIGN}", "-"))
    return typed


def _contracts(name: str, typed: str) -> dict[str, list[int]]:
    rows = [CONTRACT.fullmatch(part) for part in re.split("[,;]", typed) if part.strip()]
    contracts = {row[1]: [int(row[2]), int(row[3])] for row in rows if row}
    if len(contracts) < len(rows):
        raise _must(name, "give each contract once, with its win and loss, like 11: 310/110")
    return contracts


def _must(name: str, do: str) -> InvalidRulesError:
    return InvalidRulesError(f"{name} must {do}.", fields=(name,))


def refusal(error: InvalidRulesError) -> dict[str, object]:
    """The library names fields by their keywords, but the form shows their labels."""
    labels = {name: f"“{RULE_FIELDS[name].label}”" for name in error.fields}
    word = r"\b(?:(?:a|the|this|free) )?\w+"  # "A table of two" is plain English.
    detail = re.sub(word, lambda found: labels.get(found[0], found[0]), str(error))
    return {"detail": detail, "fields": error.fields}


def form_for(rules: RuleSet) -> dict[str, Any]:
    """What goes in each control, which ``read`` reads back, and which controls are of use."""
    return {
        "values": {name: _typed(field, rules) for name, field in RULE_FIELDS.items()},
        "applies": [name for name in RULE_FIELDS if rules.applies(name)],
    }


def _typed(field: RuleField, rules: RuleSet) -> str | bool:
    value = getattr(rules, field.name)
    if field.kind == "cards":
        return " ".join(map(str, value))
    if field.kind == "contracts":
        return ", ".join(f"{contract}: {won}/{lost}" for contract, (won, lost) in value.items())
    return value if field.kind == "bool" else "" if value is None else str(value)


def in_force(rules: RuleSet) -> list[dict[str, object]]:
    """Each rule that has an effect, but for extras that are off, as they usually are."""
    lines: list[dict[str, object]] = []
    for name, field in RULE_FIELDS.items():
        value = getattr(rules, name)
        if rules.applies(name) and (value or field.default):
            line = {"group": field.group, "label": field.label, "value": in_words(field, rules)}
            meaning = (value if field.choices else field).description
            lines.append({**line, "meaning": meaning, "unusual": value != field.default})
    return lines


def in_words(field: RuleField, rules: RuleSet) -> str:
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
