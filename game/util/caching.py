"""Answering at once a question that has only just been asked."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
A = TypeVar("A")
R = TypeVar("R")

_FEW = 16
_ABSENT: Any = object()


def remembers_last(function: F) -> F:
    """For a function of states, which never change but are too dear to hash or compare.

    It knows its last arguments, of which there are up to three, by identity. They and the answer
    are swapped in as one, so threads can only make each other work it out again.
    """
    last = (_ABSENT,) * 4

    @wraps(function)
    def remembering(a: Any, b: Any = _ABSENT, c: Any = _ABSENT, /) -> Any:
        nonlocal last
        old_a, old_b, old_c, answer = last
        if a is old_a and b is old_b and c is old_c:
            return answer
        # Spelt out, since passing on `*arguments` costs more than most answers save.
        if c is _ABSENT:
            answer = function(a) if b is _ABSENT else function(a, b)
        else:
            answer = function(a, b, c)
        last = a, b, c, answer
        return answer

    return cast(F, remembering)


def remembers_few(function: Callable[[A], R]) -> Callable[[A], R]:
    """The same for one argument, where the engine, the laptop and the table each ask of another."""
    recent: tuple[tuple[A, R], ...] = ()

    @wraps(function)
    def remembering(argument: A, /) -> R:
        nonlocal recent
        for asked, answer in recent:
            if asked is argument:
                return answer
        answer = function(argument)
        recent = ((argument, answer), *recent[: _FEW - 1])
        return answer

    return remembering


def remembers_equal(function: F) -> F:
    """The same by equality, for arguments that are made anew but mostly of the same parts."""
    last: tuple[Any, Any] = None, None

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        nonlocal last
        asked, answer = last
        if asked != arguments:
            answer = function(*arguments)
        last = arguments, answer
        return answer

    return cast(F, remembering)
