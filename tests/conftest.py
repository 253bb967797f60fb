import re

import pytest
from hypothesis import HealthCheck, Phase, settings

import spades
from spades._ruleset.remembering import CACHES

# Of the health checks, only the one that reads the clock is off.
_SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("quick", _SEEDED, max_examples=50)
settings.register_profile("thorough", _SEEDED, max_examples=5000)
settings.register_profile("mutation", _SEEDED, max_examples=15, phases=[Phase.generate])
settings.register_profile("unshrunk", _SEEDED, max_examples=50, phases=[Phase.generate])
settings.load_profile("quick")

_FIELDS = "|".join([*spades.RuleChanges.__annotations__, "hands_played", "rules", "samples"])
_SENTENCE = re.compile(rf"({_FIELDS}|--set|[A-Z0-9']).*[a-z].*[.?]")


@pytest.fixture(autouse=True, scope="session")
def every_error_is_a_sentence():
    """Holds every error that any test provokes to the promise made of its message."""

    def checked(init):
        def checked_init(self, *arguments, **details):
            init(self, *arguments, **details)
            assert _SENTENCE.fullmatch(str(self)), str(self)

        return checked_init

    with pytest.MonkeyPatch.context() as patch:
        for kind in spades.SpadesError, spades.IllegalMoveError:
            patch.setattr(kind, "__init__", checked(kind.__init__))
        yield


@pytest.fixture(autouse=True)
def empty_caches():
    """Under mutmut, answers cached by the clean run would hide a mutant."""
    for answers in CACHES:
        answers.clear()
