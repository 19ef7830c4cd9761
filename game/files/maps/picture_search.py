"""Finds the picture that an exported map names by its place in another program's folders."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from game.files.images import PICTURE_SUFFIXES
from game.files.names import file_at, tidy_name

_MOST_FOLDERS = 6
"""Of a path's own, counting back from its file."""
_MOST_PARENTS = 3
_EXPORT_NAME = re.compile(r"^fvtt-scene-|-[a-z0-9]{16}$|\.\w+$", re.IGNORECASE)


def picture_name(reference: str) -> str:
    """As the file would be called on disk.

    >>> picture_name("https://host/maps/Old%20Keep.webp?v=2")
    'Old Keep.webp'
    """
    return tidy_name(_parts(unquote(reference))[-1][-100:])


def absence_of(reference: str) -> str:
    """What to tell the user when the picture is not found."""
    if not reference:
        return "it names no picture: put one of the same name beside it"
    never = ", and is never fetched from the web" * reference.lower().startswith("http")
    return f"its picture '{picture_name(reference)}' is missing{never}: put it beside this file"


def find_picture(file: Path, reference: str) -> Path | None:
    """Only in the file's folder, below it, or below one of the folders that hold it."""
    for spelling in dict.fromkeys((unquote(reference), reference)):
        if found := next(filter(None, _tried(file.parent, _parts(spelling))), None):
            return found
    return None


def find_backdrop(file: Path, reference: str) -> Path | None:
    """As `find_picture`, or else the picture beside the file that is named like it or the file.

    Packs often hold a still beside a video, or a JPEG where the scene names a WebP.
    """
    found = find_picture(file, reference) if reference else None
    if found and found.suffix.lower() in PICTURE_SUFFIXES:
        return found
    named = picture_name(reference).rpartition(".")[0]
    stems = filter(None, dict.fromkeys((named, file.stem, _EXPORT_NAME.sub("", file.stem))))
    names = (stem + suffix for stem in stems for suffix in PICTURE_SUFFIXES)
    names = (name for name in names if name.lower() != file.name.lower())
    return next(filter(None, (file_at(file.parent, name) for name in names)), found)


def _parts(reference: str) -> list[str]:
    """With no host, drive or step upwards, so that they lead only down from a folder."""
    path = reference.partition("?")[0] if re.search(r"\.\w+\?", reference) else reference
    parts = re.split(r"[/\\:]", path[-1000:])
    return [part for part in parts if part.strip(". ")][-_MOST_FOLDERS - 1 :] or [""]


def _tried(folder: Path, parts: list[str]) -> Iterator[Path | None]:
    """A module keeps its scenes in one folder and its pictures in another."""
    tails = ["/".join(parts[start:]) for start in range(len(parts))]
    yield from (file_at(folder, tail) for tail in tails)
    for parent in folder.absolute().parents[:_MOST_PARENTS]:
        yield from (file_at(parent, tail) for tail in tails[:-1])
