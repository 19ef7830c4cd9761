"""All output goes through here, so that users' text is shown as text on any terminal."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from typing import NoReturn

import typer

from game.files.errors import FileError
from game.files.folders import bundled

BAD_FILE = 1
BAD_CALL = 2

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What a terminal would obey, and what would reverse the rest of the line."""


def prepare_streams() -> None:
    """A letter that the terminal lacks is shown as its code, in place of a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str, *, bold: bool = False, dim: bool = False, to_stderr: bool = False) -> None:
    shown = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    try:
        typer.secho(shown, bold=bold or None, dim=dim or None, err=to_stderr)
    except OSError as error:
        # Python would fail again on leaving, when it flushes what is left.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as EINVAL.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise typer.Exit from None
        sys.exit(f"error: the output cannot be written ({error.strerror})")


def say_json(facts: Mapping[str, object]) -> None:
    say(json.dumps(facts))


def fault_text(error: FileError) -> str:
    """A bundled file goes by its name, since where it is installed is of no use to anyone."""
    if any(error.path.is_relative_to(home) for home in (bundled("maps"), bundled("assets"))):
        return str(FileError(error.path.stem, error.problem, error.place))
    return str(error)


def complain(problem: object) -> None:
    say(f"error: {problem}", to_stderr=True)


def refuse_call(problem: object) -> NoReturn:
    complain(problem)
    raise typer.Exit(BAD_CALL)


def warn(file: str, warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"warning: {file}: {warning}", to_stderr=True)
