"""Answering at once a question that has only just been asked."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembers_last(function: F) -> F:
    """For a function of states, which never change but are too dear to hash or compare.

    It knows its last arguments by identity. They and the answer are swapped in as one, so threads
    can only make each other work it out again.
    """
    last: tuple[tuple[Any, ...], Any] = (), None

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        nonlocal last
        asked, answer = last
        if len(asked) != len(arguments) or not all(map(is_, asked, arguments)):
            answer = function(*arguments)
            last = arguments, answer
        return answer

    return cast(F, remembering)
