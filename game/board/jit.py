"""The decorator that compiles a kernel with numba on first use, or leaves it as plain Python."""

import os
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_lock = threading.RLock()
_compilers: set[threading.Thread] = set()


def compile_in_background(exercise: Callable[[], object]) -> threading.Thread:
    """Runs code that calls every kernel. Until it is done, other threads run them as Python."""

    def run() -> None:
        try:
            exercise()
        finally:
            _compilers.discard(thread)

    thread = threading.Thread(target=run, daemon=True)
    _compilers.add(thread)
    thread.start()
    return thread


class kernel(Generic[P, R]):
    """A loop over arrays and numbers.

    It may call kernels of its own file only, since numba's cache watches one file a kernel.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._plain = function
        self._ready: Callable[P, R] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function()(*args, **kwargs)

    def function(self) -> Callable[P, R]:
        """What a call would run just now. Calling that directly saves half a microsecond."""
        if _compilers and threading.current_thread() not in _compilers:
            return self._plain
        return self._ready or self._prepared()

    def _prepared(self) -> Callable[P, R]:
        with _lock:
            if self._ready is None:
                # numba must find compiled functions, not these wrappers, among the globals.
                plain: Any = self._plain
                code, names = plain.__code__, dict(plain.__globals__)
                for name in code.co_names:
                    if isinstance(names.get(name), kernel):
                        names[name] = names[name]._prepared()
                self._ready = _compiled(FunctionType(code, names))
            return self._ready


def _compiled(function: Any) -> Any:
    if os.environ.get("BATTLEMAT_NO_NUMBA") == "1":
        return function
    try:
        import numba
    except ImportError:
        return function
    # With no check for division by zero and no calls, numba drops most of its reference counting.
    options = {"nogil": True, "error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the install folder nor the user's cache can be written.
        return numba.njit(**options)(function)
