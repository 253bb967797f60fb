"""What a table may choose."""

from spades._ruleset.ruleset import RuleSet as RuleSet
