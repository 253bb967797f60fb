"""What a table may choose.

``ruleset`` declares each field of a RuleSet once, and has the presets. A RuleSet is made in two
stages: ``fields`` reads each value by itself, and ``checks`` then finds those that clash. One that
exists can therefore be played, and the layers above trust it. It carries its ``deck``, and
``reading`` turns a caller's cards and moves into values that it allows.

A rule set's attributes that start with an underscore, such as ``_deck``, are for the whole library
and not for its users. To add a house rule, declare it in ``ruleset``, name it in the TypedDicts of
``choices``, and read it in the one function of ``_rulebook`` that states that rule. The manual's
page for contributors has the whole list.
"""

from spades._ruleset.ruleset import FIELDS as FIELDS
from spades._ruleset.ruleset import RuleSet as RuleSet
