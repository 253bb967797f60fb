"""What a table may choose.

``ruleset`` declares each field of a RuleSet once, and has the presets. A RuleSet is made in two
stages: ``fields`` reads each value by itself, and ``checks`` then finds those that clash. One that
exists can therefore be played, and the layers above trust it. It carries its ``deck``, and
``reading`` turns a caller's cards and moves into values that it allows.
"""

from spades._ruleset.ruleset import FIELDS as FIELDS
from spades._ruleset.ruleset import RuleSet as RuleSet
