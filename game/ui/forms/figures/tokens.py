"""A stat block's token, for one that is not on the mat yet, and choosing what is on it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from pygame import Rect

from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import Token
from game.draw.primitives import icons, theme
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import PICTURE_SUFFIXES, PictureError, checked_size
from game.files.maps.game_map import picture_key
from game.files.units.tokens import EMBLEMS, LARGEST_PICTURE, picture_fault
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.screen import ScreenHost


def token_of(stats: StatBlock, side: int, pictures: Mapping[str, bytes]) -> Token:
    emblem = stats.emblem or stats.name
    return Token(side, emblem, picture=pictures.get(stats.picture), crop=stats.crop)


def draw_emblems(
    gui: Gui, places: Iterable[Rect], size: int, worn: str | None, wear: Callable[[str], object]
) -> None:
    for place, name in zip(places, EMBLEMS, strict=False):
        chosen = name == worn
        hovered = gui.area(place, partial(wear, name), label=name, tooltip=name.title())
        gui.box(place, theme.HOVER if hovered else theme.WELL, theme.ACCENT if chosen else None)
        picture = icons.emblem(name, gui.px(size), theme.ACCENT if chosen else theme.TEXT)
        gui.surface.blit(picture, picture.get_rect(center=place.center))


def browse_pictures(
    app: ScreenHost, take: Callable[[Path], object], title: str = "Choose a picture for the token"
) -> None:
    app.push(FileBrowser(title, take, suffixes=PICTURE_SUFFIXES, purpose="tokens"))


def take_picture(path: Path, pictures: dict[str, bytes]) -> str:
    """Adds it to `pictures` and returns its key. Raises FileError."""
    if fault := picture_fault(content := read_bytes(path, LARGEST_PICTURE)):
        raise FileError(path, fault)
    try:
        checked_size(content)
    except PictureError:
        raise FileError(path, "the picture is damaged") from None
    pictures[key := picture_key(content)] = content
    return key
