"""``spades rules``, and the ``--rules`` and ``--set`` options of the other commands."""

import json
import os
import textwrap
import tomllib
from argparse import Namespace
from itertools import groupby
from typing import Any

import spades
from spades import InvalidRulesError, RuleSet
from spades._cli.streams import read_text

_LARGEST_RULES_FILE = 20_000


def run(args: Namespace) -> None:
    if args.rules is not None or args.set:
        data = chosen_rules(args).to_dict()
        for group, fields in groupby(spades.RULE_FIELDS.values(), lambda field: field.group):
            print(f"# {group}")
            for field in fields:
                print(f"{f'{field.name} = {_toml(data[field.name])}':<36} # {field.label}")
            print()
        return
    defaults = RuleSet().to_dict()
    for name, rules in spades.PRESETS.items():
        changes = [f"{k}={_toml(v, ',')}" for k, v in rules.to_dict().items() if v != defaults[k]]
        line = f"{name:<15}{', '.join(changes) or 'the defaults'}"
        print(textwrap.fill(line, 79, subsequent_indent=" " * 15, break_on_hyphens=False))


def chosen_rules(args: Namespace) -> RuleSet:
    changes = dict(map(_read_setting, args.set))
    if "base" in changes:
        raise InvalidRulesError("Choose a preset with --rules, not with --set.")
    base = None if args.rules is None else _preset_or_file(args.rules)
    return RuleSet.from_dict(changes, base=base)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidRulesError(
            f'The rules are not valid TOML: {error}. Words need quotes, as in floor = "none".'
        ) from None


def _toml(value: object, comma: str = ", ") -> str:
    # For these values, JSON is also TOML, once a table has "=" for its colons.
    return json.dumps("none" if value is None else value, separators=(comma, " = "))


def _preset_or_file(name: str) -> RuleSet:
    looks_like_file = "." in name or os.path.dirname(name) or os.path.isfile(name)
    if name in spades.PRESETS or not looks_like_file:
        return RuleSet.named(name)
    text = read_text(name, _LARGEST_RULES_FILE)
    if not text.strip():  # As a failed `spades rules NAME > FILE` leaves it.
        raise InvalidRulesError(f"The file {name} is empty: write rules in it, or name a preset.")
    return RuleSet.from_dict(parse_toml(text))


def _read_setting(setting: str) -> tuple[str, object]:
    key, equals, text = setting.lower().partition("=")
    if not equals:
        raise InvalidRulesError(f"--set takes FIELD=VALUE, such as target=300, not {key[:30]!r}.")
    try:  # A table may be written as in JSON too.
        return key.strip(), parse_toml(f"value = {text.replace(':', '=')}")["value"]
    except InvalidRulesError:
        return key.strip(), text  # A word or a list of cards, which needs no quotes here.
