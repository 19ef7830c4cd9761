"""Putting an earlier version of a file back, and a scenario's map with it."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from game.files.decoding import decoded
from game.files.disk import holds, make_folder
from game.files.maps.open_map import MAP_SUFFIXES
from game.files.names import unused
from game.files.user_files import Version, all_versions, write_user_file

_MAP_LINE = re.compile(r"""^([ \t]*map[ \t]*=[ \t]*)("(?:[^"\\\n]|\\.)*"|'.*?')""", re.I | re.M)


class Restoration(NamedTuple):
    """An earlier version that can be put back."""

    version: Version
    map: Version | None
    """A scenario's map as it was when the scenario was saved, if it has been replaced since."""

    @property
    def replaced(self) -> list[Path]:
        """The files that are in the way."""
        versions = filter(None, self)
        return [v.origin for v in versions if os.path.lexists(v.origin) and not _is_back(v)]

    @property
    def changes_a_map(self) -> bool:
        return any(path.suffix.lower() in MAP_SUFFIXES for path in self.replaced)

    def put_back(self) -> Path:
        """What it replaces becomes an earlier version in its turn. Raises FileError."""
        contents = {each.origin: each.content() for each in (self.map, self.version) if each}
        for path, content in contents.items():
            _write(path, content)
        return self.version.origin

    def put_beside(self) -> Path:
        """As copies, which replace nothing. Raises FileError."""
        content = self.version.content()
        if self.map and (named := _map_named(content)):
            copy = _write(_copy_of(self.map.origin), self.map.content())
            name = json.dumps(named.with_name(copy.name).as_posix(), ensure_ascii=False)
            content = _MAP_LINE.sub(lambda line: line[1] + name, decoded(content), 1).encode()
        return _write(_copy_of(self.version.origin), content)


def restoration(version: Version) -> Restoration:
    """Raises FileError."""
    found = _map_named(version.content()) if version.origin.suffix.lower() == ".toml" else None
    if found is None:
        return Restoration(version, None)
    named = os.path.normpath(version.origin.parent / found)
    names = {f"{named}{suffix}".casefold() for suffix in ("", *MAP_SUFFIXES)}
    # A save writes its map first, so any that was replaced after the scenario's save was its map.
    since = [
        each
        for each in all_versions()
        if each.note.origin.casefold() in names and each.changed_at > version.note.saved_at
    ]
    return Restoration(version, since[-1] if since and not _is_back(since[-1]) else None)


def _map_named(content: bytes) -> Path | None:
    try:
        line = _MAP_LINE.search(decoded(content))
        typed = tomllib.loads(f"map = {line[2]}")["map"] if line else ""
    except ValueError:
        return None
    named = Path(typed.strip().replace("\\", "/"))
    return named if named.name else None


def _is_back(version: Version) -> bool:
    return holds(version.origin, version.content())


def _copy_of(path: Path) -> Path:
    return unused(path.with_stem(f"{path.stem}-restored"))


def _write(path: Path, content: bytes) -> Path:
    make_folder(path.parent)
    write_user_file(path, content)
    return path
