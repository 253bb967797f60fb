"""``spades rules``, and the ``--rules`` and ``--set`` options of the other commands."""

import json
import os
import textwrap
import tomllib
from argparse import Namespace
from contextlib import suppress
from itertools import groupby
from typing import Any

import spades
from spades import InvalidRulesError, RuleSet
from spades._cli.streams import read_text

_LARGEST_RULES_FILE = 20_000


def run(args: Namespace) -> None:
    if args.rules is None and not args.set:
        _list_presets()
    else:
        _print_as_toml(chosen_rules(args))


def _list_presets() -> None:
    defaults = RuleSet().to_dict()
    for name, rules in spades.PRESETS.items():
        changes = [f"{k}={_toml(v, ',')}" for k, v in rules.to_dict().items() if v != defaults[k]]
        line = f"{name:<15}{', '.join(changes) or 'the defaults'}"
        print(textwrap.fill(line, 79, subsequent_indent=" " * 15, break_on_hyphens=False))


def _print_as_toml(rules: RuleSet) -> None:
    data = rules.to_dict()
    for group, fields in groupby(spades.RULE_FIELDS.values(), lambda field: field.group):
        print(f"# {group}")
        for field in fields:
            setting = f"{field.name} = {_toml(data[field.name])}"
            print(f"{setting:<36} # {field.label}")
        print()


def chosen_rules(args: Namespace) -> RuleSet:
    """Return the rules that ``--rules`` names, with the changes of ``--set``."""
    changes = dict(map(_read_setting, args.set))
    if "base" in changes:
        how = "by its name alone" if args.command == "rules" else "with --rules"
        raise InvalidRulesError(f"Choose a preset {how}, not with --set.")
    base = None if args.rules is None else _preset_or_file(args.rules)
    return RuleSet.from_dict(changes, base=base)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidRulesError(
            f"The rules are not valid TOML: {error}. "
            'Write a field on each line, with any word in quotes, as in floor = "none".'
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
    key, equals, text = setting.partition("=")
    key = key.strip().lower()
    if not equals:
        raise InvalidRulesError(f"--set takes FIELD=VALUE, such as target=300, not {key[:30]!r}.")
    # from_dict reads numbers, words and cards from plain text. What opens with a bracket or a
    # quotation mark is read as in a rules file, where a table may also have the colons of JSON.
    if text.lstrip().startswith(("[", "{", '"', "'")):
        with suppress(InvalidRulesError):  # from_dict will then say what this field takes.
            return key, parse_toml(f"value = {text.replace(':', '=')}")["value"]
    return key, text
