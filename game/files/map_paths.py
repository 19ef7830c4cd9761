"""Keeps whole paths, which hold a user's name, out of the files that people send each other.

In a game, a map from outside the user's scenarios is known by its whole path. In a save or a
campaign that starts from the file's own folder or from the home folder, whichever is shorter.
"""

import contextlib
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import msgspec

_SAVE, _HOME = "$SAVE/", "$HOME/"
_MAP_NAME = re.compile(rb'"(file|map_file|to|map)":("(?:/|\$|[A-Za-z]:/)(?:[^"\\]|\\.)*")')
"""The keys of `MapName`, exits, journeys and templates. Within a string, a quote is escaped."""


def without_whole_paths(text: bytes, file: Path) -> bytes:
    """The JSON that is to be written to this file."""

    def shortened(name: str) -> str:
        if not (path := Path(name)).is_absolute():
            return name
        (folder, home), ways = _starts(file), []
        is_at_home = path.is_relative_to(home)
        # From outside the home folder, the way in would spell out its name.
        if folder.is_relative_to(home) or not is_at_home:
            with contextlib.suppress(ValueError):  # It is on another drive.
                ways.append(_SAVE + Path(os.path.relpath(path, folder)).as_posix())
        if is_at_home:
            ways.append(_HOME + path.relative_to(home).as_posix())
        return min(ways, key=lambda way: way.count("/"), default=name)

    return _renamed(text, shortened)


def with_whole_paths(text: bytes, file: Path) -> bytes:
    """The JSON that has been read from this file."""

    def whole(name: str) -> str:
        for mark, start in zip((_SAVE, _HOME), _starts(file), strict=True):
            if name.startswith(mark):
                path = Path(os.path.normpath(start / name.removeprefix(mark)))
                return path.as_posix().encode(errors="replace").decode()
        return name

    return _renamed(text, whole)


def _starts(file: Path) -> tuple[Path, Path]:
    home = os.path.expanduser("~")  # noqa: PTH111  (Path.home raises where there is none)
    return Path(os.path.realpath(file.parent)), Path(os.path.realpath(home))


def _renamed(text: bytes, rename: Callable[[str], str]) -> bytes:
    @cache
    def renamed(quoted: bytes) -> bytes:
        try:
            return msgspec.json.encode(rename(msgspec.json.decode(quoted)))
        except msgspec.DecodeError:
            return quoted  # Whoever reads the whole will say that it is damaged.

    return _MAP_NAME.sub(lambda found: b'"%s":%s' % (found[1], renamed(found[2])), text)
