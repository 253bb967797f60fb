"""A cache for what follows from a rule set. Unlike lru_cache, it keeps no rules or deck alive."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., object])

CACHES: list[dict[Any, Any]] = []
"""Every such cache is listed here, so that a benchmark or a test can empty them all."""


def remembered(size: int) -> Callable[[_Function], _Function]:
    """Cache a function that takes rules and then hashable arguments, and never returns None.

    Once the cache holds ``size`` answers, it is emptied and starts again.
    """

    def decorate(function: _Function) -> _Function:
        answers: dict[object, object] = {}
        CACHES.append(answers)

        def recall(rules: Any, *arguments: object) -> object:
            key = rules._key, arguments
            answer = answers.get(key)
            if answer is None:
                if len(answers) >= size:
                    answers.clear()
                answer = answers[key] = function(rules, *arguments)
            return answer

        return cast(_Function, recall)

    return decorate
