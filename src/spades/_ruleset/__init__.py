"""What a table may choose."""

from spades._ruleset.fields import FIELDS as FIELDS
from spades._ruleset.ruleset import RuleSet as RuleSet
