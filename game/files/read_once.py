"""Lets a list of many files read what they all draw on, such as the bestiary, only once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from game.files.errors import FileError

T = TypeVar("T")

_results: ContextVar[dict[object, Any]] = ContextVar("results")


@contextmanager
def sharing_reads() -> Iterator[None]:
    """Nothing is remembered beyond it, so an edit in another program is never missed."""
    token = _results.set({})
    try:
        yield
    finally:
        _results.reset(token)


def read_once(read: Callable[[], T]) -> Callable[[], T]:
    """Within `sharing_reads`, it repeats its first result or FileError."""

    @wraps(read)
    def shared() -> T:
        results = _results.get({})
        if read not in results:
            try:
                results[read] = read()
            except FileError as error:
                results[read] = error
        result: T | FileError = results[read]
        if isinstance(result, FileError):
            raise result
        return result

    return shared
