import re

import pytest
from hypothesis import HealthCheck, Phase, settings

import spades
from spades._rulebook import bidding, hand_score, scoring

# Of the health checks, only the one that reads the clock is off.
_SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("quick", _SEEDED, max_examples=50)
settings.register_profile("thorough", _SEEDED, max_examples=5000)
settings.register_profile("mutation", _SEEDED, max_examples=15, phases=[Phase.generate])
settings.load_profile("quick")

_FIELDS = "|".join([*spades.RuleChanges.__annotations__, "hands_played", "rules", "samples"])
_SENTENCE = re.compile(rf"({_FIELDS}|--set|[A-Z0-9']).*[a-z].*[.?]")


@pytest.fixture(autouse=True, scope="session")
def every_error_is_a_sentence():
    """Holds every error that any test provokes to the promise made of its message."""

    init = spades.SpadesError.__init__

    def checked_init(self, message, **details):
        assert _SENTENCE.fullmatch(message), message
        init(self, message, **details)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spades.SpadesError, "__init__", checked_init)
        yield


@pytest.fixture(autouse=True)
def empty_caches():
    """Under mutmut, answers cached by the clean run would hide a mutant."""
    for cached in bidding.open_bids, scoring.tally_team, hand_score._added_up:
        cached.cache_clear()
