"""Users' own token pictures, which are files beside the scenario that names them."""

from pathlib import Path

from game.files.disk import files_in, holds, read_bytes, write_beside_others
from game.files.errors import did_you_mean, quoted
from game.files.images import PictureError, read_header
from game.files.maps.game_map import picture_key
from game.files.scenarios.map_names import beside, reference_in
from game.files.scenarios.tables import Table

LARGEST_PICTURE = 30_000_000


def read_token_picture(figure: Table, pictures: dict[str, bytes]) -> str:
    """Adds the picture to `pictures` and returns its key."""
    typed = reference_in(figure, "picture")
    path = beside(figure.path, typed)
    if path is None:
        mend = did_you_mean(typed, (file.name for file in files_in(figure.path.parent)))
        raise figure.error(f"there is no picture {quoted(typed)} beside this file{mend}")
    content = read_bytes(path, LARGEST_PICTURE)
    if fault := picture_fault(content):
        raise figure.bad_value("picture", fault)
    pictures[key := picture_key(content)] = content
    return key


def picture_fault(content: bytes) -> str | None:
    """Why it cannot be a token's picture."""
    try:
        read_header(content)
    except PictureError as error:
        return str(error)
    return f"it is over {LARGEST_PICTURE // 10**6} MB" if len(content) > LARGEST_PICTURE else None


def write_token_picture(file: Path, content: bytes, typed_before: list[str]) -> str:
    """The name by which `file` can refer to this picture, which is written only if need be."""
    for typed in typed_before:
        if (path := beside(file, typed)) and holds(path, content):
            return typed
    stem, suffix = f"token-{picture_key(content)[:12]}", read_header(content).suffix
    return write_beside_others(file.parent / f"{stem}{suffix}", content).name
