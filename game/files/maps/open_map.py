"""Opens any kind of map."""

from pathlib import Path

from game.files.disk import read_bytes
from game.files.images import LARGEST_PICTURE, PICTURE_SUFFIXES
from game.files.maps.formats import MAP_SUFFIXES as MAP_SUFFIXES
from game.files.maps.formats import format_of
from game.files.maps.game_map import LARGEST_MAP_FILE, GameMap


def open_map(path: Path, picture: Path | None = None) -> GameMap:
    """`picture` is for a map that `lacks_picture`. Raises FileError."""
    is_picture = path.suffix.lower() in PICTURE_SUFFIXES
    most = LARGEST_PICTURE if is_picture else LARGEST_MAP_FILE
    return _read(path, read_bytes(path, most), picture)


def by_words_alone(path: Path) -> GameMap:
    """A Tiled map, marked only by its terrain words. Raises FileError, as for any other map."""
    from game.files.maps.tiled.read import read_tiled

    return read_tiled(path, conventions=False).game_map()


def _read(path: Path, content: bytes, picture: Path | None) -> GameMap:
    from game.files.maps import pictures, uvtt  # The start screen need not wait for the readers.
    from game.files.maps.foundry.read import open_foundry
    from game.files.maps.tiled.read import read_tiled

    match format_of(path, content):
        case "tiled":
            return read_tiled(path, content).game_map()
        case "uvtt":
            return uvtt.open_uvtt(path, content, picture)
        case "foundry":
            return open_foundry(path, content, picture)
        case "picture":
            return pictures.open_picture(path)
