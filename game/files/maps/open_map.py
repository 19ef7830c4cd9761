"""Opens any kind of map."""

from pathlib import Path

from game.files.errors import FileError
from game.files.maps.game_map import GameMap

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAP_SUFFIXES = (*TILED_SUFFIXES, *UVTT_SUFFIXES, *PICTURE_SUFFIXES)


def open_map(path: Path) -> GameMap:
    """Raises FileError."""
    if path.suffix.lower() not in MAP_SUFFIXES:
        raise FileError(path, f"it is not a map: those end in {', '.join(MAP_SUFFIXES)}")
    return _read(path)


def _read(path: Path) -> GameMap:
    from game.files.maps import pictures, uvtt  # The start screen need not wait for the readers.
    from game.files.maps.tiled.read import read_tiled

    if (suffix := path.suffix.lower()) in TILED_SUFFIXES:
        return read_tiled(path).game_map()
    return uvtt.open_uvtt(path) if suffix in UVTT_SUFFIXES else pictures.open_picture(path)
