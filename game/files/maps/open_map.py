"""Opens any kind of map."""

from collections.abc import Callable
from pathlib import Path

from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.maps.pictures import open_picture
from game.files.maps.tiled.read import read_tiled
from game.files.maps.uvtt import open_uvtt

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_READERS: dict[str, Callable[[Path], GameMap]] = {
    **dict.fromkeys(TILED_SUFFIXES, lambda path: read_tiled(path).game_map()),
    **dict.fromkeys(UVTT_SUFFIXES, open_uvtt),
    **dict.fromkeys(PICTURE_SUFFIXES, open_picture),
}
MAP_SUFFIXES = tuple(_READERS)


def open_map(path: Path) -> GameMap:
    """Raises FileError."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise FileError(path, f"it is not a map: those end in {', '.join(MAP_SUFFIXES)}")
    return reader(path)
